//! Finding where and how a game stores its rooms. The engine's own routine for setting a room up is
//! traced on a fork, to see what it reads. The rest is recognised from pieces of its code.

use super::{
    Kind, NAME_LENGTH,
    cavern::SpecialCaverns,
    items::ItemTable,
    memory::{self, Memory, Place},
    record::{RecordFormat, SPECIFICATIONS},
};
use crate::{
    games::willy::{
        Engine, Layout,
        buffers::BANK,
        engine::Family,
        pattern::{__, Image, Pattern},
    },
    machine::{AccessKind, Action, Address, Machine},
};

/// JSW64 tells editors its variant by a letter here, and has its rooms in these banks.
const VARIANT: u16 = 0x85C9;
const ROOM_BANKS: [usize; 4] = [1, 3, 4, 6];
const JSW64_BUFFER: u16 = 0x8000;
/// The printer buffer's top, which no engine has another use for.
const SPARE_STACK: u32 = 0x5BFE;
/// Enough for a set-up that first clears the screen.
const MAX_STEPS: usize = 20_000;
const CLASS_TRIED: u8 = 1;

/// A new game: `LD A,height; LD (willy),A; LD A,first; LD (room),A; LD HL,cell; LD (position),HL`.
const START: &Pattern = &[0x3E, __, 0x32, __, __, 0x3E, __, 0x32, __, __, 0x21, __, __, 0x22];
/// The offsets in [`START`] of the height, the room, and the two bytes of the cell.
pub const START_OPERANDS: [u16; 4] = [1, 6, 11, 12];
/// `LD A,(IX+0); CP 255; RET Z; AND 3`: a mover that knows only four kinds.
const FOUR_KINDS: &Pattern = &[0xDD, 0x7E, 0, 0xFE, 0xFF, 0xC8, 0xE6, 3];
/// `LD B,(IX+4); LD D,(IX+6); LD E,(IX+7)`: a horizontal guardian with a speed.
const GEOFF_1: &Pattern = &[0xDD, 0x46, 4, 0xDD, 0x56, 6, 0xDD, 0x5E, 7];
/// `DEC (IX+6); RET NZ; LD A,(IX+7); LD (IX+6),A`: a guardian that counts its moves.
const GEOFF_2: &Pattern = &[0xDD, 0x35, 6, 0xC0, 0xDD, 0x7E, 7, 0xDD, 0x77, 6];
/// `LD (IX+9),0`: a rope that works in the next guardian's bytes.
const ROPE_OVERRUN: &Pattern = &[0xDD, 0x36, 9, 0];
/// `LD HL,tiles; LD BC,length; CPIR`
const TILE_SCAN: &Pattern = &[0x21, __, __, 0x01, __, 0, 0xED, 0xB1];
/// `ADD A,(IX+1); LD L,A; SET 7,L; LD H,page`
const ROPE_TABLE: &Pattern = &[0xDD, 0x86, 1, 0x6F, 0xCB, 0xFD, 0x26];
/// `LD H,high; LD L,A; SET 7,L; ADD HL,HL` thrice. A font of the game's own may do without the `SET`.
const FONT: &Pattern = &[0x26, __, 0x6F, __, __, 0x29, 0x29, 0x29, 0x06, 8];
/// `RRCA; RRCA; RRCA; OR E; LD E,A; LD D,page`
const WILLY_SPRITE: &Pattern = &[0x0F, 0x0F, 0x0F, 0xB3, 0x5F, 0x16];
/// Where the ROM's character 0 would be.
pub const ROM_FONT: u16 = 0x3C00;

/// How an engine's code differs from its relatives', as far as drawing and moving go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Quirks {
    /// The bits of a room's number that count.
    pub number_mask: u8,
    pub guardian_code: GuardianCode,
    pub lookup: TileLookup,
    pub ropes_overrun: bool,
}

/// Which version of the code moves the guardians.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GuardianCode {
    ManicMiner,
    JetSetWilly,
    /// Later JSW128s, and JSW64.
    Elliott,
    Geoff1,
    Geoff2,
}

/// How a cell's pixels are found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TileLookup {
    /// They follow the first byte among the tiles that equals its colour, even if that byte is a
    /// row of pixels.
    Scan,
    /// The first tile of its colour.
    ByColour,
    ByTile,
}

#[derive(Clone)]
pub struct GameFormat {
    pub kind: Kind,
    pub record: RecordFormat,
    pub quirks: Quirks,
    /// By room number.
    pub slots: Vec<Slot>,
    /// The address of the name in the engine's copy of the current room.
    pub name_buffer: u16,
    /// `None` only for JSW64, whose rooms can be read without recognising its code.
    pub layout: Option<Layout>,
    pub items: Option<ItemTable>,
    /// Where [`START`] is.
    pub start: Option<u16>,
    pub caverns: SpecialCaverns,
    pub rope_page: Option<u8>,
    pub willy_page: Option<u8>,
    pub font: u16,
}

#[derive(Clone, Copy)]
pub struct Slot {
    pub record: Place,
    /// The address of the table that its guardians' classes are in.
    pub classes: Option<u16>,
}

/// The machine's memory, for finding the engine's code in.
pub fn code_of(machine: &dyn Machine, layout: Option<Layout>) -> Image {
    Image::of(machine).anchored_at(layout.map_or(JSW64_BUFFER, |it| it.main_loop))
}

impl GameFormat {
    pub fn of(machine: &dyn Machine, memory: &Memory) -> Option<Self> {
        let engine = Engine::recognise(machine);
        let layout = engine.as_ref().and_then(Engine::layout);
        let name_buffer = engine.as_ref().and_then(Engine::room_name);
        let (kind, slots, name_buffer) = match jsw64(machine, memory, name_buffer) {
            Some(found) => found,
            None => follow_set_up(machine, layout?, name_buffer?)?,
        };
        let code = code_of(machine, layout);
        let guardian_code = match kind {
            Kind::ManicMiner => GuardianCode::ManicMiner,
            Kind::Jsw64(_) => GuardianCode::Elliott,
            _ if code.contains(GEOFF_2) => GuardianCode::Geoff2,
            _ if code.contains(GEOFF_1) => GuardianCode::Geoff1,
            Kind::Jsw128 if !code.contains(FOUR_KINDS) => GuardianCode::Elliott,
            _ => GuardianCode::JetSetWilly,
        };
        let scans = |at: u16| code.word(at + 1) == name_buffer + NAME_LENGTH as u16;
        let lookup = match guardian_code {
            _ if code.find_all(TILE_SCAN).any(scans) => TileLookup::Scan,
            GuardianCode::Geoff2 => TileLookup::ByTile,
            _ => TileLookup::ByColour,
        };
        let number_mask = if slots.len().is_power_of_two() { slots.len() - 1 } else { 255 } as u8;
        let ropes_overrun = code.contains(ROPE_OVERRUN);
        let sets_room = |&at: &u16| layout.is_some_and(|it| it.room == code.word(at + 8));
        let font = code.find(FONT).map(|at| {
            let is_halved = code.has(at + 3, &[0xCB, 0xFD]);
            (u16::from(code.byte(at + 1)) << 8 | u16::from(is_halved) << 7) << 3
        });
        Some(Self {
            kind,
            record: RecordFormat::of(kind),
            quirks: Quirks { number_mask, guardian_code, lookup, ropes_overrun },
            slots,
            name_buffer,
            layout,
            items: ItemTable::find(kind, &code),
            start: code.find(START).filter(sets_room),
            caverns: layout.map(|it| SpecialCaverns::find(&code, &it)).unwrap_or_default(),
            rope_page: code.byte_in(ROPE_TABLE, 7),
            willy_page: code.byte_in(WILLY_SPRITE, 6),
            font: font.unwrap_or(ROM_FONT),
        })
    }
}

pub fn claims_to_be_jsw64(machine: &dyn Machine) -> bool {
    let peek = |place| machine.peek(memory::address_of(place));
    let has_letter = peek(memory::place(VARIANT)).is_some_and(|it| (b'V'..=b'[').contains(&it));
    has_letter && peek(memory::in_bank(ROOM_BANKS[0], 0)).is_some()
}

/// The letter alone might be chance, so the engine or the rooms' names must bear it out.
fn jsw64(
    machine: &dyn Machine,
    memory: &Memory,
    name_buffer: Option<u16>,
) -> Option<(Kind, Vec<Slot>, u16)> {
    let kind = claims_to_be_jsw64(machine).then(|| Kind::Jsw64(memory.at(VARIANT).into()))?;
    let record_format = RecordFormat::of(kind);
    let records = ROOM_BANKS
        .iter()
        .flat_map(|bank| (bank * BANK..(bank + 1) * BANK).step_by(record_format.size));
    let slots: Vec<_> = records.map(|record| Slot { record, classes: None }).collect();
    let expected = JSW64_BUFFER + record_format.name as u16;
    let is_room = |slot: &&Slot| {
        let record = memory.bytes(slot.record, record_format.size);
        record_format.name_in(record).is_readable() && record_format.guardian_list(record).is_some()
    };
    let is_sure =
        name_buffer.map_or_else(|| slots.iter().filter(is_room).count() > 1, |it| it == expected);
    is_sure.then_some((kind, slots, expected))
}

fn follow_set_up(
    machine: &dyn Machine,
    layout: Layout,
    name_buffer: u16,
) -> Option<(Kind, Vec<Slot>, u16)> {
    let is_manic = layout.family == Family::ManicMiner;
    let record_format = RecordFormat::of(if is_manic { Kind::ManicMiner } else { Kind::Jsw48 });
    // Jet Set Willy's guardians are copied to just after the room. Other layouts are not known.
    let guardian_buffer = name_buffer.checked_add(0x80).filter(|it| is_manic || it % 0x100 == 0)?;
    let mut fork = machine.fork();
    let mut slots: Vec<Slot> = Vec::new();
    for number in 0..=u8::MAX {
        for action in set_up_actions(&layout, number) {
            fork.apply(&action).ok()?;
        }
        let Some(name) = source_of(&mut *fork, name_buffer) else { break };
        let (Some(bank), offset) = (name.bank, name.offset as usize % BANK) else { break };
        let record = (usize::from(bank) * BANK + offset).wrapping_sub(record_format.name);
        let fits = offset >= record_format.name
            && offset - record_format.name + record_format.size <= BANK;
        if !fits || slots.iter().any(|slot| slot.record == record) {
            break;
        }
        let mut classes = None;
        if !is_manic && slots.first().is_none_or(|first| first.classes.is_some()) {
            fork.apply(&Action::Poke(memory::address_of(record + SPECIFICATIONS), CLASS_TRIED))
                .ok()?;
            let class =
                source_of(&mut *fork, guardian_buffer).map(|it| fork.unpin(it).offset as u16);
            classes = class.map(|address| address.wrapping_sub(8 * u16::from(CLASS_TRIED)));
        }
        slots.push(Slot { record, classes });
    }
    let is_banked = ROOM_BANKS.contains(&(slots.first()?.record / BANK));
    let kind = match is_manic {
        true => Kind::ManicMiner,
        false if is_banked => Kind::Jsw128,
        false => Kind::Jsw48,
    };
    Some((kind, slots, name_buffer))
}

/// The actions that make a fork set this room up, whatever it was doing.
pub fn set_up_actions(layout: &Layout, number: u8) -> [Action; 4] {
    [
        Action::Poke(u32::from(layout.room).into(), number),
        Action::SetRegister("IFF1", 0),
        Action::SetRegister("SP", SPARE_STACK),
        Action::SetRegister("PC", layout.room_setup.into()),
    ]
}

/// Runs until a byte is written at `target`, and returns where it was copied from.
fn source_of(machine: &mut dyn Machine, target: u16) -> Option<Address> {
    let (mut read, mut written) = (None, None);
    for _ in 0..MAX_STEPS {
        machine.step(&mut |event| match event.access() {
            Some(access) if access.kind == AccessKind::Read => read = Some(access),
            Some(access)
                if access.kind == AccessKind::Write && access.address == u32::from(target) =>
            {
                written = Some(access.value);
            }
            _ => {}
        });
        if let Some(value) = written {
            return read.filter(|it| it.value == value).map(|it| machine.pin(it.address.into()));
        }
    }
    None
}
