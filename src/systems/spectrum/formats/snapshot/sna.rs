//! SNA: the registers and a plain copy of memory.
//!
//! The 48K form has no field for PC, which is on the stack. The 128K form has the 48K that is
//! paged in, followed by PC, the paging port and the other banks.

use super::{
    BANK_SIZE, BANKS_OF_48K, Beta, Hardware, Registers, Snapshot, interrupt_mode, push_words,
};
use crate::media::{FormatError, Written, padding, reader::Reader};

const SIZE_48K: usize = 27 + 3 * BANK_SIZE;
const SIZE_128K: usize = SIZE_48K + 4 + 5 * BANK_SIZE;
/// With bank 2 or 5 paged in at the top, that bank is stored twice.
const SIZE_128K_LONG: usize = SIZE_128K + BANK_SIZE;

const IFF2: u8 = 0x04;
/// The 48K ROM paged in, and paging locked.
const PAGING_AS_48K: u8 = 0x30;

pub fn read(bytes: &[u8]) -> Result<Snapshot, FormatError> {
    let bytes = padding::trim_to(bytes, &[SIZE_48K, SIZE_128K, SIZE_128K_LONG]);
    let mut snapshot = Snapshot::blank(match bytes.len() {
        SIZE_48K => Hardware::Spectrum48,
        SIZE_128K | SIZE_128K_LONG => Hardware::Spectrum128,
        length => {
            return Err(FormatError(format!(
                "it has {length} bytes, not {SIZE_48K}, {SIZE_128K} or {SIZE_128K_LONG}"
            )));
        }
    });
    let mut reader = Reader::new(bytes);
    snapshot.registers = read_registers(&mut reader)?;
    snapshot.port_fe = reader.u8()? & 7;
    let paged_in = reader.take(3 * BANK_SIZE)?;
    if snapshot.hardware.has_paging() {
        (snapshot.registers.pc, snapshot.port_7ffd) = (reader.u16()?, reader.u8()?);
        if reader.u8()? == 1 {
            snapshot.hardware = Hardware::Pentagon;
            snapshot.beta = Some(Beta { is_paged: true, ..Beta::default() });
        }
    }
    let banks = paged_banks(snapshot.port_7ffd);
    for (bank, bytes) in banks.into_iter().zip(paged_in.chunks(BANK_SIZE)) {
        snapshot.set_bank(bank, bytes);
    }
    if snapshot.hardware.has_paging() {
        for bank in (0..8).filter(|bank| !banks.contains(bank)) {
            snapshot.set_bank(bank, reader.take(BANK_SIZE)?);
        }
    } else {
        let sp = snapshot.registers.sp;
        let word = word_indices(&snapshot, sp)
            .ok_or(FormatError::new("its stack, which should hold PC, is in ROM"))?;
        snapshot.registers.pc = u16::from_le_bytes(word.map(|index| snapshot.ram[index]));
        snapshot.registers.sp = sp.wrapping_add(2);
    }
    Ok(snapshot)
}

fn read_registers(reader: &mut Reader) -> Result<Registers, FormatError> {
    let i = reader.u8()?;
    let [hl_alt, de_alt, bc_alt, af_alt, hl, de, bc, iy, ix] = reader.words()?;
    let [interrupts, r] = reader.array()?;
    let [af, sp] = reader.words()?;
    let (iff1, iff2) = (interrupts & IFF2 != 0, interrupts & IFF2 != 0);
    let interrupt_mode = interrupt_mode(reader.u8()? & 3)?;
    let main = Registers { af, bc, de, hl, ix, iy, sp, i, r, ..Registers::default() };
    Ok(Registers { af_alt, bc_alt, de_alt, hl_alt, iff1, iff2, interrupt_mode, ..main })
}

fn paged_banks(port_7ffd: u8) -> [usize; 3] {
    [5, 2, usize::from(port_7ffd & 7)]
}

fn word_indices(snapshot: &Snapshot, address: u16) -> Option<[usize; 2]> {
    Some([snapshot.ram_index(address)?, snapshot.ram_index(address.wrapping_add(1))?])
}

pub fn write(snapshot: &Snapshot) -> Written {
    if snapshot.hardware.has_paging() {
        return write_128k(snapshot, snapshot.port_7ffd).into();
    }
    let sp = snapshot.registers.sp.wrapping_sub(2);
    let Some(indices) = word_indices(snapshot, sp) else {
        let warning = "the stack is in ROM, so PC cannot be pushed: it is saved as a 128K SNA";
        let bytes = write_128k(snapshot, PAGING_AS_48K);
        return Written { bytes, warnings: vec![warning.to_owned()] };
    };
    let mut pushed = snapshot.clone();
    pushed.registers.sp = sp;
    for (index, byte) in indices.into_iter().zip(snapshot.registers.pc.to_le_bytes()) {
        pushed.ram[index] = byte;
    }
    let warning = (pushed.ram != snapshot.ram).then(|| {
        format!("a 48K SNA keeps PC on the stack, so in the file it replaces the two bytes at {sp}")
    });
    Written {
        bytes: write_paged_in(&pushed, BANKS_OF_48K),
        warnings: warning.into_iter().collect(),
    }
}

fn write_paged_in(snapshot: &Snapshot, banks: [usize; 3]) -> Vec<u8> {
    let r = &snapshot.registers;
    let mut bytes = vec![r.i];
    push_words(&mut bytes, &[r.hl_alt, r.de_alt, r.bc_alt, r.af_alt, r.hl, r.de, r.bc, r.iy, r.ix]);
    bytes.extend([if r.iff2 { IFF2 } else { 0 }, r.r]);
    push_words(&mut bytes, &[r.af, r.sp]);
    bytes.extend([r.interrupt_mode, snapshot.port_fe & 7]);
    for bank in banks {
        bytes.extend(snapshot.bank(bank));
    }
    bytes
}

fn write_128k(snapshot: &Snapshot, port_7ffd: u8) -> Vec<u8> {
    let banks = paged_banks(port_7ffd);
    let mut bytes = write_paged_in(snapshot, banks);
    push_words(&mut bytes, &[snapshot.registers.pc]);
    bytes.extend([port_7ffd, snapshot.is_in_trdos().into()]);
    for bank in (0..8).filter(|bank| !banks.contains(bank)) {
        bytes.extend(snapshot.bank(bank));
    }
    bytes
}
