//! SZX: tagged chunks, which hold all that a [`Snapshot`] does. Version 1.5 is written.

use super::{
    BANK_SIZE, Beta, HALT, Hardware, Joystick, Registers, Rom, RomKind, Snapshot, SoundChip,
    UlaPlus, interrupt_mode, push_words,
};
use crate::{
    media::{FormatError, padding, reader::Reader, zlib},
    systems::spectrum::formats::creator,
};

pub const SIGNATURE: &[u8] = b"ZXST";

/// In the order of their numbers.
const MACHINES: [Hardware; 6] = [
    Hardware::Spectrum16,
    Hardware::Spectrum48,
    Hardware::Spectrum128,
    Hardware::Plus2,
    Hardware::Plus2A,
    Hardware::Plus3,
];
const PENTAGON: u8 = 7;

const LATE_TIMINGS: u8 = 1;
const AFTER_EI: u8 = 1;
const HALTED: u8 = 2;
const FLAGS_SET: u8 = 4;
const COMPRESSED: u16 = 1;
const ISSUE_2: u8 = 1;
const SOUND_CHIP_ADDED_TO_48K: u8 = 2;
const BETA_CONNECTED: u8 = 1;
const BETA_PAGED: u8 = 4;
const MOTOR_ON: u8 = 0x08;
const DRIVES: u8 = 2;
const KEMPSTON_MOUSE: u8 = 2;
const PALETTE_ON: u8 = 1;
const NO_JOYSTICK: u8 = 8;
const JOYSTICKS: [(u8, Joystick); 4] = [
    (0, Joystick::Kempston),
    (2, Joystick::Cursor),
    (3, Joystick::Sinclair1),
    (4, Joystick::Sinclair2),
];

/// What the chunks have given so far.
struct Reading<'a> {
    snapshot: Snapshot,
    minor_version: u8,
    banks_found: [bool; 8],
    roms_found: Vec<RomKind>,
    has_registers: bool,
    has_ports: bool,
    /// libspectrum wrote A and F the wrong way round up to its version 0.5.0.
    swap_a_and_f: bool,
    warnings: &'a mut Vec<String>,
}

pub fn read(bytes: &[u8], warnings: &mut Vec<String>) -> Result<Snapshot, FormatError> {
    let mut reader = Reader::new(bytes);
    if reader.take(SIGNATURE.len())? != SIGNATURE {
        return Err(FormatError::new("it does not start with ZXST"));
    }
    let [major, minor_version, machine, flags] = reader.array()?;
    if major != 1 {
        return Err(FormatError(format!("version {major}.{minor_version} is unknown")));
    }
    let blank = Snapshot::blank(hardware(machine, warnings)?);
    let mut reading = Reading {
        snapshot: Snapshot { late_timings: flags & LATE_TIMINGS != 0, ..blank },
        minor_version,
        banks_found: [false; 8],
        roms_found: Vec::new(),
        has_registers: false,
        has_ports: false,
        swap_a_and_f: false,
        warnings,
    };
    let end = padding::start(bytes);
    while reader.position() < end {
        let (tag, length) = (reader.array()?, reader.u32()?);
        let outcome = reader.section(length as usize).and_then(|body| reading.chunk(tag, body));
        outcome.map_err(|cause| {
            cause.within(format_args!(
                "chunk {}",
                tag.escape_ascii().to_string().trim_end_matches("\\x00")
            ))
        })?;
    }
    reading.finish()
}

fn hardware(id: u8, warnings: &mut Vec<String>) -> Result<Hardware, FormatError> {
    Ok(match id {
        0..=5 => MACHINES[usize::from(id)],
        6 => Hardware::Plus3.in_place_of("+3e", warnings),
        PENTAGON => Hardware::Pentagon,
        8 => Hardware::Spectrum48.in_place_of("Timex TC2048", warnings),
        15 => Hardware::Spectrum48.in_place_of("48K for NTSC", warnings),
        16 => Hardware::Spectrum128.in_place_of("128Ke", warnings),
        _ => return Err(FormatError(format!("its machine, number {id}, is not emulated"))),
    })
}

impl Reading<'_> {
    fn chunk(&mut self, tag: [u8; 4], mut body: Reader) -> Result<(), FormatError> {
        let snapshot = &mut self.snapshot;
        match &tag {
            b"Z80R" => self.registers(&mut body)?,
            b"RAMP" => self.bank(&mut body)?,
            b"SPCR" => {
                let [border, port_7ffd, port_1ffd, port_fe] = body.array()?;
                let port_fe = if self.minor_version >= 1 { port_fe } else { 0 };
                snapshot.port_fe = port_fe & !7 | border & 7;
                snapshot.port_7ffd = if snapshot.hardware.has_paging() { port_7ffd } else { 0 };
                snapshot.port_1ffd = if snapshot.hardware.has_port_1ffd() { port_1ffd } else { 0 };
                self.has_ports = true;
            }
            b"AY\0\0" => {
                let [_flags, selected] = body.array()?;
                snapshot.sound_chip = Some(SoundChip { selected, registers: body.array()? });
            }
            b"B128" => {
                let [flags, _, _, _, _drives, port_ff, registers @ ..] = body.array::<9>()?;
                let is_paged = flags & BETA_PAGED != 0;
                if snapshot.hardware == Hardware::Pentagon {
                    snapshot.beta = Some(Beta { is_paged, port_ff, registers });
                } else if is_paged {
                    self.leave_out("a Beta interface");
                }
            }
            b"KEYB" => snapshot.issue2_keyboard = body.u8()? & ISSUE_2 != 0,
            b"JOY\0" => {
                // Flags, then each player's joystick.
                let players = body.rest().get(4..).unwrap_or_default();
                let known = JOYSTICKS.iter().find(|(number, _)| players.contains(number));
                snapshot.joystick = known.map_or(Joystick::None, |it| it.1);
            }
            b"CRTR" => {
                let remarks = String::from_utf8_lossy(body.rest());
                let version = remarks.split_once("libspectrum: 0.").map_or("9", |(_, rest)| rest);
                self.swap_a_and_f =
                    matches!(version.as_bytes(), [b'0'..=b'4', b'.', ..] | [b'5', b'.', b'0', ..]);
            }
            b"ROM\0" => {
                let (flags, _size) = (body.u16()?, body.u32()?);
                self.rom(RomKind::Custom, flags, body.rest())?;
            }
            b"IF2R" => {
                let _packed_size = body.u32()?;
                self.rom(RomKind::Cartridge, COMPRESSED, body.rest())?;
            }
            b"PLTT" => {
                let [flags, register] = body.array()?;
                let is_on = flags & PALETTE_ON != 0;
                snapshot.ula_plus = Some(UlaPlus { is_on, register, palette: body.array()? });
            }
            b"AMXM" => snapshot.has_mouse = body.u8()? == KEMPSTON_MOUSE,
            b"TAPE" => self.leave_out("a tape"),
            _ => {}
        }
        Ok(())
    }

    /// Only the first of each kind is unpacked, and a cartridge hides the other.
    fn rom(&mut self, kind: RomKind, flags: u16, data: &[u8]) -> Result<(), FormatError> {
        if self.roms_found.contains(&kind) {
            return Ok(());
        }
        self.roms_found.push(kind);
        let image = match flags & COMPRESSED {
            0 => data.into(),
            _ => zlib::inflate(data, 2 * Rom::MAX_SIZE)?.into(),
        };
        match Rom::new(kind, image) {
            None => self.leave_out("a ROM of an odd size"),
            Some(_) if kind == RomKind::Custom && self.snapshot.rom.is_some() => {}
            rom => self.snapshot.rom = rom,
        }
        Ok(())
    }

    fn leave_out(&mut self, what: &str) {
        let warning = format!("it comes with {what}, which is left out");
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    fn registers(&mut self, body: &mut Reader) -> Result<(), FormatError> {
        let [af, bc, de, hl, af_alt, bc_alt, de_alt, hl_alt, ix, iy, sp, pc] = body.words()?;
        let [i, r, iff1, iff2, mode] = body.array()?;
        let t_states = body.u32()?;
        let ([_interrupt_left, flags], memptr) = (body.array()?, body.u16()?);
        let flags = if self.minor_version >= 1 { flags } else { 0 };
        let plain = Registers { af, bc, de, hl, ix, iy, sp, pc, i, r, ..Registers::default() };
        self.snapshot.registers = Registers {
            af_alt,
            bc_alt,
            de_alt,
            hl_alt,
            memptr: if self.minor_version >= 4 { memptr } else { 0 },
            iff1: iff1 != 0,
            iff2: iff2 != 0,
            interrupt_mode: interrupt_mode(mode)?,
            halted: flags & HALTED != 0,
            after_ei: flags & AFTER_EI != 0,
            flags_set: flags & FLAGS_SET != 0,
            ..plain
        };
        self.snapshot.t_states = Some(t_states % self.snapshot.hardware.frame_t_states());
        self.has_registers = true;
        Ok(())
    }

    fn bank(&mut self, body: &mut Reader) -> Result<(), FormatError> {
        let (flags, bank) = (body.u16()?, usize::from(body.u8()?));
        if !self.snapshot.hardware.banks().contains(&bank) || self.banks_found[bank] {
            return Ok(());
        }
        let bytes = match flags & COMPRESSED {
            0 => body.take(BANK_SIZE)?.to_vec(),
            _ => zlib::inflate(body.rest(), BANK_SIZE)?,
        };
        self.snapshot.set_bank(bank, Reader::new(&bytes).take(BANK_SIZE)?);
        self.banks_found[bank] = true;
        Ok(())
    }

    fn finish(self) -> Result<Snapshot, FormatError> {
        let mut snapshot = self.snapshot;
        if !self.has_registers {
            return Err(FormatError::new("the registers are missing"));
        }
        if !self.has_ports && snapshot.hardware.has_paging() {
            return Err(FormatError::new("the paging is missing"));
        }
        snapshot.check_banks(self.banks_found)?;
        let Registers { pc, halted, af, af_alt, .. } = snapshot.registers;
        if self.swap_a_and_f {
            (snapshot.registers.af, snapshot.registers.af_alt) =
                (af.swap_bytes(), af_alt.swap_bytes());
        }
        // Some emulators save the address after the HALT.
        let is_halt =
            |address| snapshot.ram_index(address).map(|index| snapshot.ram[index] == HALT);
        if halted && is_halt(pc) == Some(false) && is_halt(pc.wrapping_sub(1)) == Some(true) {
            snapshot.registers.pc = pc.wrapping_sub(1);
        }
        Ok(snapshot)
    }
}

fn flag(is_set: bool, bit: u8) -> u8 {
    if is_set { bit } else { 0 }
}

pub fn write(snapshot: &Snapshot) -> Vec<u8> {
    let hardware = snapshot.hardware;
    let machine = MACHINES.iter().position(|&it| it == hardware).map_or(PENTAGON, |it| it as u8);
    let mut bytes =
        [SIGNATURE, &[1, 5, machine, flag(snapshot.late_timings, LATE_TIMINGS)]].concat();
    let mut chunk = |tag: &[u8; 4], parts: &[&[u8]]| {
        let body = parts.concat();
        bytes.extend([tag, &(body.len() as u32).to_le_bytes(), &body[..]].concat());
    };
    chunk(b"CRTR", &[&creator(32), &[0]]);
    chunk(b"Z80R", &[&register_bytes(snapshot)]);
    let port_7ffd = if hardware.has_paging() { snapshot.port_7ffd } else { 0 };
    let ports = [snapshot.port_fe & 7, port_7ffd, snapshot.port_1ffd, snapshot.port_fe];
    chunk(b"SPCR", &[&ports, &[0; 4]]);
    chunk(b"KEYB", &[&[flag(snapshot.issue2_keyboard, ISSUE_2), 0, 0, 0, NO_JOYSTICK]]);
    let joystick =
        JOYSTICKS.iter().find(|it| it.1 == snapshot.joystick).map_or(NO_JOYSTICK, |it| it.0);
    chunk(b"JOY\0", &[&[0; 4], &[joystick, NO_JOYSTICK]]);
    if let Some(chip) = snapshot.sound_chip {
        let flags = flag(!hardware.has_paging(), SOUND_CHIP_ADDED_TO_48K);
        chunk(b"AY\0\0", &[&[flags, chip.selected], &chip.registers]);
    }
    if let Some(Beta { is_paged, port_ff, registers }) = snapshot.beta {
        let flags = BETA_CONNECTED | flag(is_paged, BETA_PAGED);
        chunk(b"B128", &[&[flags, 0, 0, 0, DRIVES, port_ff], &registers, &[0]]);
    }
    if hardware == Hardware::Plus3 {
        chunk(b"+3\0\0", &[&[DRIVES, (snapshot.port_1ffd & MOTOR_ON != 0).into()]]);
    }
    if let Some(Rom { kind, image }) = &snapshot.rom {
        let (packed, size) =
            (zlib::deflate(image), |bytes: &[u8]| (bytes.len() as u32).to_le_bytes());
        match kind {
            RomKind::Cartridge => chunk(b"IF2R", &[&size(&packed), &packed]),
            RomKind::Custom => chunk(b"ROM\0", &[&COMPRESSED.to_le_bytes(), &size(image), &packed]),
        }
    }
    if let Some(chip) = snapshot.ula_plus {
        chunk(b"PLTT", &[&[flag(chip.is_on, PALETTE_ON), chip.register], &chip.palette, &[0]]);
    }
    if snapshot.has_mouse {
        chunk(b"AMXM", &[&[KEMPSTON_MOUSE], &[0; 6]]);
    }
    for &bank in hardware.banks() {
        let packed = zlib::deflate(snapshot.bank(bank));
        chunk(b"RAMP", &[&COMPRESSED.to_le_bytes(), &[bank as u8], &packed]);
    }
    bytes
}

fn register_bytes(snapshot: &Snapshot) -> Vec<u8> {
    let r = &snapshot.registers;
    let t_states = snapshot.t_states.unwrap_or(super::DEFAULT_T_STATES);
    let interrupt_length: u32 = if snapshot.hardware.has_paging() { 36 } else { 32 };
    let flags = flag(r.after_ei, AFTER_EI) | flag(r.halted, HALTED) | flag(r.flags_set, FLAGS_SET);
    let mut bytes = Vec::new();
    push_words(&mut bytes, &[r.af, r.bc, r.de, r.hl, r.af_alt, r.bc_alt, r.de_alt, r.hl_alt]);
    push_words(&mut bytes, &[r.ix, r.iy, r.sp, r.pc]);
    bytes.extend([r.i, r.r, r.iff1.into(), r.iff2.into(), r.interrupt_mode]);
    bytes.extend(t_states.to_le_bytes());
    bytes.extend([interrupt_length.saturating_sub(t_states) as u8, flags]);
    push_words(&mut bytes, &[r.memptr]);
    bytes
}
