//! Writing a game as a TAP file that the ROM's own loader reads.
//!
//! BASIC loads the upper 32K as one ordinary file, where other editors look for it, and then a few
//! instructions that load a 128K game's other banks and start it.

use super::memory::{self, Memory};
use crate::{
    games::willy::buffers::{BANK, SCREEN},
    machine::Machine,
    systems::spectrum::formats::{
        basic::{ENTER, tokenise},
        tape::{FileKind, checksum},
    },
};

/// Where the starting code loads. The engines later overwrite it with a buffer.
const STARTER: u16 = 0x7E00;
const UPPER_RAM: u16 = 0x8000;
const TOP_BANK: u16 = 0xC000;
const OTHER_BANKS: [u8; 5] = [1, 3, 4, 6, 7];

const FIRST_LINE: u16 = 10;
const HEADER: u8 = 0;
const DATA: u8 = 0xFF;
/// In the paging port: the 48K ROM.
const BASIC_ROM: u8 = 0x10;

/// The registers with which the game starts.
#[derive(Clone, Copy)]
pub struct EntryState {
    pub pc: u16,
    pub sp: u16,
    pub bank: u8,
    /// `BC`, `DE`, `HL`, `IX` and `IY`.
    pub pairs: [u16; 5],
    /// `I`, if it is in interrupt mode 2.
    pub vectors: Option<u8>,
    pub takes_interrupts: bool,
}

impl EntryState {
    pub fn of(machine: &dyn Machine) -> Self {
        let registers = machine.registers();
        let value =
            |name| registers.iter().find(|it| it.name == name).map_or(0, |it| it.value as u16);
        Self {
            pc: value("PC"),
            sp: value("SP"),
            bank: machine.pin(u32::from(TOP_BANK).into()).bank.unwrap_or_default(),
            pairs: ["BC", "DE", "HL", "IX", "IY"].map(value),
            vectors: (value("IM") == 2).then(|| value("I") as u8),
            takes_interrupts: value("IFF1") != 0,
        }
    }
}

pub fn write(title: &str, memory: &Memory, entry: &EntryState, is_128k: bool) -> Vec<u8> {
    let (mut starter, mut later_blocks) = (Vec::new(), Vec::new());
    if is_128k {
        let banks = OTHER_BANKS
            .map(|bank| (bank, TOP_BANK, memory.bytes(memory::in_bank(bank.into(), 0), BANK)));
        // JSW64 has its title's tune loaded into the screen.
        let screen =
            (entry.bank, SCREEN.start, memory.bytes(memory::place(SCREEN.start), SCREEN.len()));
        let used = banks.into_iter().filter(|(.., bytes)| bytes.iter().any(|&it| it != 0));
        for (bank, address, bytes) in used.chain([screen]) {
            starter.extend(page_and_load(bank, address, bytes.len() as u16));
            later_blocks.extend(block(DATA, bytes));
        }
    }
    starter.extend(start(entry));

    let text = format!(
        r#"CLEAR VAL "{}": LOAD ""CODE: LOAD ""CODE: RANDOMIZE USR VAL "{STARTER}""#,
        STARTER - 1
    );
    let line = [tokenise(text.as_bytes()), vec![ENTER]].concat();
    let program =
        [&FIRST_LINE.to_be_bytes()[..], &(line.len() as u16).to_le_bytes(), &line].concat();
    let upper =
        [UPPER_RAM, TOP_BANK].map(|address| memory.bytes(memory::place(address), BANK)).concat();
    [
        file(FileKind::Program, title, [FIRST_LINE, program.len() as u16], &program),
        file(FileKind::Bytes, title, [UPPER_RAM, 0x8000], &upper),
        file(FileKind::Bytes, "start", [STARTER, 0x8000], &starter),
        later_blocks,
    ]
    .concat()
}

fn page_and_load(bank: u8, address: u16, length: u16) -> Vec<u8> {
    [
        // DI; LD BC,$7FFD; LD A,bank; OUT (C),A
        &[0xF3, 0x01, 0xFD, 0x7F, 0x3E, BASIC_ROM | bank, 0xED, 0x79][..],
        // LD IX,address; LD DE,length; LD A,flag; SCF; CALL LD-BYTES
        &with_word(&[0xDD, 0x21], address),
        &with_word(&[0x11], length),
        &[0x3E, DATA, 0x37, 0xCD, 0x56, 0x05],
        // JR C,on; RST 8 for "Tape loading error"
        &[0x38, 0x02, 0xCF, 0x1A],
    ]
    .concat()
}

fn start(entry: &EntryState) -> Vec<u8> {
    // DI, and perhaps LD A,vectors; LD I,A; IM 2
    let mut code = vec![0xF3];
    code.extend(entry.vectors.into_iter().flat_map(|page| [0x3E, page, 0xED, 0x47, 0xED, 0x5E]));
    let loads: [&[u8]; 6] = [&[0x01], &[0x11], &[0x21], &[0xDD, 0x21], &[0xFD, 0x21], &[0x31]];
    let values = entry.pairs.into_iter().chain([entry.sp]);
    code.extend(loads.into_iter().zip(values).flat_map(|(opcode, value)| with_word(opcode, value)));
    // EI; JP
    code.extend(entry.takes_interrupts.then_some(0xFB));
    code.extend(with_word(&[0xC3], entry.pc));
    code
}

fn with_word(opcode: &[u8], word: u16) -> Vec<u8> {
    [opcode, &word.to_le_bytes()].concat()
}

fn file(kind: FileKind, name: &str, parameters: [u16; 2], data: &[u8]) -> Vec<u8> {
    let name = name.bytes().filter(|it| (b' '..=b'~').contains(it)).chain([b' '; 10]).take(10);
    let words = [data.len() as u16].into_iter().chain(parameters).flat_map(u16::to_le_bytes);
    let header: Vec<u8> = [kind as u8].into_iter().chain(name).chain(words).collect();
    [block(HEADER, &header), block(DATA, data)].concat()
}

fn block(flag: u8, data: &[u8]) -> Vec<u8> {
    [&(data.len() as u16 + 2).to_le_bytes()[..], &[flag], data, &[checksum(data) ^ flag]].concat()
}
