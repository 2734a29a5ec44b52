//! Z80: versions 1 to 3 are read, and version 3 is written.

use super::{
    BANK_SIZE, BANKS_OF_48K, Hardware, Registers, Snapshot, SoundChip, interrupt_mode, push_words,
};
use crate::media::{FormatError, padding, reader::Reader};

// The lengths of the header that follows version 1's.
const VERSION_2: u16 = 23;
const VERSION_3: u16 = 54;
const VERSION_3_WITH_1FFD: u16 = 55;

const PACKED: u8 = 0x20;
const ISSUE_2: u8 = 0x04;
const KEMPSTON: u8 = 0x40;
const EXACT_R_AND_LDIR: u8 = 0x03;
const HAS_SOUND_CHIP: u8 = 0x04;
/// Makes a 48K a 16K, a 128K a +2, and a +3 a +2A.
const OTHER_MODEL: u8 = 0x80;

const NOT_PACKED: u16 = 0xFFFF;
const ESCAPE: u8 = 0xED;
const END_MARK: [u8; 4] = [0, ESCAPE, ESCAPE, 0];

pub fn read(bytes: &[u8], warnings: &mut Vec<String>) -> Result<Snapshot, FormatError> {
    let mut reader = Reader::new(bytes);
    let mut snapshot = Snapshot::blank(Hardware::Spectrum48);
    let flags = read_first_header(&mut reader, &mut snapshot)?;
    if snapshot.registers.pc == 0 {
        read_second_header(&mut reader, &mut snapshot, warnings)?;
        read_pages(&mut reader, &mut snapshot)?;
        return Ok(snapshot);
    }
    let memory = match flags & PACKED {
        0 => reader.take(3 * BANK_SIZE)?.to_vec(),
        _ => unpack(&mut reader, 3 * BANK_SIZE)?,
    };
    // Version 1 has no signature, so only its end tells it from any other file of 48K or more.
    let end = reader.position();
    let rest = &padding::trim_to(bytes, &[end])[end..];
    if !(rest.starts_with(&END_MARK) || END_MARK.starts_with(rest)) {
        return Err(FormatError::new("it holds more than 48K of memory"));
    }
    for (bank, bytes) in BANKS_OF_48K.into_iter().zip(memory.chunks(BANK_SIZE)) {
        snapshot.set_bank(bank, bytes);
    }
    Ok(snapshot)
}

/// Returns the flags byte.
fn read_first_header(reader: &mut Reader, snapshot: &mut Snapshot) -> Result<u8, FormatError> {
    let [fa, bc, hl, pc, sp] = reader.words()?;
    let [i, r, flags] = reader.array()?;
    let [de, bc_alt, de_alt, hl_alt, fa_alt, iy, ix] = reader.words()?;
    let [iff1, iff2, modes] = reader.array()?;
    let flags = if flags == 0xFF { 1 } else { flags };
    let plain = Registers { bc, de, hl, bc_alt, de_alt, hl_alt, ix, iy, ..Registers::default() };
    snapshot.registers = Registers {
        af: fa.swap_bytes(),
        af_alt: fa_alt.swap_bytes(),
        sp,
        pc,
        i,
        r: r & 0x7F | flags << 7,
        iff1: iff1 != 0,
        iff2: iff2 != 0,
        interrupt_mode: interrupt_mode(modes & 3)?,
        ..plain
    };
    snapshot.port_fe = flags >> 1 & 7;
    snapshot.issue2_keyboard = modes & ISSUE_2 != 0;
    Ok(flags)
}

fn read_second_header(
    reader: &mut Reader,
    snapshot: &mut Snapshot,
    warnings: &mut Vec<String>,
) -> Result<(), FormatError> {
    let version = reader.u16()?;
    if ![VERSION_2, VERSION_3, VERSION_3_WITH_1FFD].contains(&version) {
        return Err(FormatError(format!("no version has a second header of {version} bytes")));
    }
    let mut header = reader.section(version.into())?;
    snapshot.registers.pc = header.u16()?;
    let [machine, port_7ffd, interface_1, flags, selected] = header.array()?;
    let sound_chip = SoundChip { selected, registers: header.array()? };
    let machine =
        if version == VERSION_2 && matches!(machine, 3 | 4) { machine + 1 } else { machine };
    let hardware = hardware(machine, flags & OTHER_MODEL != 0, warnings)?;
    if matches!(machine, 1 | 5) && interface_1 == 0xFF {
        warnings.push("it has Interface 1's ROM paged in, which is not emulated".to_owned());
    }
    snapshot.hardware = hardware;
    snapshot.port_7ffd = if hardware.has_paging() { port_7ffd } else { 0 };
    snapshot.sound_chip =
        (hardware.has_paging() || flags & HAS_SOUND_CHIP != 0).then_some(sound_chip);
    if version != VERSION_2 {
        // One counter runs down through each quarter of the frame; the other is 3 in the first.
        let quarter = hardware.frame_t_states() / 4;
        let (down, quarters) = (u32::from(header.u16()?), (u32::from(header.u8()?) + 1) % 4);
        snapshot.t_states = (down < quarter).then(|| (quarters + 1) * quarter - down - 1);
    }
    if version == VERSION_3_WITH_1FFD && hardware.has_port_1ffd() {
        snapshot.port_1ffd = header.rest().last().copied().unwrap_or(0);
    }
    Ok(())
}

/// `id` is a machine's number in version 3, and `other` is the flag [`OTHER_MODEL`].
fn hardware(id: u8, other: bool, warnings: &mut Vec<String>) -> Result<Hardware, FormatError> {
    Ok(match (id, other) {
        (0..=3, false) => Hardware::Spectrum48,
        (0..=3, true) => Hardware::Spectrum16,
        (4..=6, false) => Hardware::Spectrum128,
        (4..=6, true) | (12, _) => Hardware::Plus2,
        (7 | 8, true) | (13, _) => Hardware::Plus2A,
        (7 | 8, false) => Hardware::Plus3,
        (9, _) => Hardware::Pentagon,
        (11, _) => Hardware::Spectrum48.in_place_of("Didaktik", warnings),
        (14, _) => Hardware::Spectrum48.in_place_of("Timex TC2048", warnings),
        _ => return Err(FormatError(format!("its machine, number {id}, is not emulated"))),
    })
}

fn page_of(bank: usize, hardware: Hardware) -> u8 {
    match bank {
        2 if !hardware.has_paging() => 4,
        0 if !hardware.has_paging() => 5,
        _ => bank as u8 + 3,
    }
}

/// Whatever follows the last page that the machine needs is left unread.
fn read_pages(reader: &mut Reader, snapshot: &mut Snapshot) -> Result<(), FormatError> {
    let hardware = snapshot.hardware;
    let mut found = [false; 8];
    while !reader.is_empty() && snapshot.check_banks(found).is_err() {
        let (length, page) = (reader.u16()?, reader.u8()?);
        let stored = if length == NOT_PACKED { BANK_SIZE } else { length.into() };
        let mut body = reader.section(stored)?;
        let mut banks = hardware.banks().iter().copied();
        let Some(bank) = banks.find(|&bank| page_of(bank, hardware) == page && !found[bank]) else {
            continue;
        };
        let in_bank = |cause: FormatError| cause.within(format_args!("RAM bank {bank}"));
        match length {
            NOT_PACKED => snapshot.set_bank(bank, body.rest()),
            _ => snapshot.set_bank(bank, &unpack(&mut body, BANK_SIZE).map_err(in_bank)?),
        }
        if !END_MARK.starts_with(body.rest()) {
            return Err(in_bank(FormatError::new("it unpacks to more than 16K")));
        }
        found[bank] = true;
    }
    snapshot.check_banks(found)
}

/// Two escapes come before a count and the byte to repeat.
fn unpack(reader: &mut Reader, length: usize) -> Result<Vec<u8>, FormatError> {
    let mut memory = Vec::with_capacity(length);
    while memory.len() < length {
        if reader.clone().take(2).is_ok_and(|next| next == [ESCAPE; 2]) {
            let [_, _, count, byte] = reader.array()?;
            memory.extend(std::iter::repeat_n(byte, count.into()));
        } else {
            memory.push(reader.u8()?);
        }
    }
    if memory.len() > length {
        return Err(FormatError::new("a run of bytes passes the end of memory"));
    }
    Ok(memory)
}

fn pack(mut memory: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    while let Some(&byte) = memory.first() {
        let run = memory.iter().take(255).take_while(|&&other| other == byte).count();
        let (code, used) = match (byte, run) {
            (ESCAPE, 2..) | (_, 5..) => (&[ESCAPE, ESCAPE, run as u8, byte][..], run),
            // A run straight after a lone escape would make three escapes in a row.
            (ESCAPE, _) => (&memory[..memory.len().min(2)], memory.len().min(2)),
            _ => (&memory[..run], run),
        };
        packed.extend(code);
        memory = &memory[used..];
    }
    packed
}

pub fn write(snapshot: &Snapshot) -> Vec<u8> {
    let r = &snapshot.registers;
    let mut bytes = Vec::new();
    push_words(&mut bytes, &[r.af.swap_bytes(), r.bc, r.hl, 0, r.sp]);
    bytes.extend([r.i, r.r & 0x7F, r.r >> 7 | (snapshot.port_fe & 7) << 1]);
    push_words(
        &mut bytes,
        &[r.de, r.bc_alt, r.de_alt, r.hl_alt, r.af_alt.swap_bytes(), r.iy, r.ix],
    );
    let issue_2 = if snapshot.issue2_keyboard { ISSUE_2 } else { 0 };
    bytes.extend([r.iff1.into(), r.iff2.into(), r.interrupt_mode | issue_2 | KEMPSTON]);
    let header = second_header(snapshot);
    push_words(&mut bytes, &[header.len() as u16]);
    bytes.extend(header);

    let banks = if snapshot.hardware.has_paging() { snapshot.hardware.banks() } else { &[2, 0, 5] };
    for &bank in banks {
        let packed = pack(snapshot.bank(bank));
        let (length, body) = match packed.len() {
            ..BANK_SIZE => (packed.len() as u16, &packed[..]),
            _ => (NOT_PACKED, snapshot.bank(bank)),
        };
        push_words(&mut bytes, &[length]);
        bytes.push(page_of(bank, snapshot.hardware));
        bytes.extend(body);
    }
    bytes
}

fn second_header(snapshot: &Snapshot) -> Vec<u8> {
    let (machine, model) = match snapshot.hardware {
        Hardware::Spectrum16 => (0, OTHER_MODEL),
        Hardware::Spectrum48 => (0, 0),
        Hardware::Spectrum128 => (4, 0),
        Hardware::Plus2 => (12, 0),
        Hardware::Plus2A => (13, 0),
        Hardware::Plus3 => (7, 0),
        Hardware::Pentagon => (9, 0),
    };
    let flags = EXACT_R_AND_LDIR | model | snapshot.sound_chip.map_or(0, |_| HAS_SOUND_CHIP);
    let port_7ffd = if snapshot.hardware.has_paging() { snapshot.port_7ffd } else { 0 };
    let sound_chip = snapshot.sound_chip.unwrap_or_default();
    let quarter = snapshot.hardware.frame_t_states() / 4;
    let t_states = snapshot.t_states.unwrap_or(super::DEFAULT_T_STATES);

    let mut header = snapshot.registers.pc.to_le_bytes().to_vec();
    header.extend([machine, port_7ffd, 0, flags, sound_chip.selected]);
    header.extend(sound_chip.registers);
    push_words(&mut header, &[(quarter - t_states % quarter - 1) as u16]);
    // The last two say that both halves of the first 16K are ROM.
    header.extend([((t_states / quarter + 3) % 4) as u8, 0, 0, 0, 0xFF, 0xFF]);
    header.resize(VERSION_3.into(), 0);
    header.extend(snapshot.hardware.has_port_1ffd().then_some(snapshot.port_1ffd));
    header
}
