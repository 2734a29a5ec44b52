//! Making the files that the tests open.

use std::io::{Cursor, Write};

use super::Sandbox;

/// A ZIP archive of these files.
pub fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// The text as Windows saves "Unicode": little-endian, after a byte order mark.
pub fn utf16(text: &str) -> Vec<u8> {
    [0xFEFF].into_iter().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect()
}

/// One block of a TAP file: its length, flag, data and checksum.
pub fn tap_block(flag: u8, data: &[u8]) -> Vec<u8> {
    let checksum = data.iter().fold(flag, |sum, byte| sum ^ byte);
    [&(data.len() as u16 + 2).to_le_bytes()[..], &[flag], data, &[checksum]].concat()
}

/// A header and its data, as `SAVE` writes them.
pub fn tap_file(kind: u8, name: &str, parameters: [u16; 2], data: &[u8]) -> Vec<u8> {
    let mut header = vec![kind];
    header.extend(format!("{name:10}").bytes());
    header.extend([data.len() as u16, parameters[0], parameters[1]].map(u16::to_le_bytes).concat());
    [tap_block(0, &header), tap_block(0xFF, data)].concat()
}

/// A BASIC program that runs from its first line. Each line is its number and its tokens.
pub fn tap_basic(name: &str, lines: &[(u8, &[u8])]) -> Vec<u8> {
    let line = |&(number, text): &(u8, &[u8])| {
        [&[0, number, text.len() as u8 + 1, 0], text, b"\r"].concat()
    };
    let program: Vec<_> = lines.iter().flat_map(line).collect();
    tap_file(0, name, [lines[0].0.into(), program.len() as u16], &program)
}

/// A tape whose BASIC loader loads `code` at 32768 and calls it.
pub fn tap_with_code(code: &[u8]) -> Vec<u8> {
    // CLEAR VAL "32767": LOAD ""CODE : RANDOMIZE USR VAL "32768"
    let line = b"\xFD\xB0\"32767\":\xEF\"\"\xAF:\xF9\xC0\xB0\"32768\"";
    [tap_basic("loader", &[(10, line)]), tap_file(3, "code", [32768, 32768], code)].concat()
}

/// Finds dos.library among the ROM's modules and returns its start.
const BOOT_CODE: &[u8] =
    b"\x43\xFA\x00\x10\x4E\xAE\xFF\xA0\x20\x40\x20\x68\x00\x16\x70\x00\x4E\x75dos.library\0";

/// Writes `boot.adf`, which holds these files and boots into AmigaDOS.
pub fn make_boot_disk(sandbox: &Sandbox, files: &[(&str, &[u8])]) {
    files.iter().for_each(|(name, bytes)| sandbox.write(&format!("Boot/{name}"), bytes));
    sandbox.orangery(&["convert", "Boot", "boot.adf"]).success();
    let mut disk = sandbox.read("boot.adf");
    disk[12..][..BOOT_CODE.len()].copy_from_slice(BOOT_CODE);
    set_boot_checksum(&mut disk);
    sandbox.write("boot.adf", disk);
}

/// Makes the longs of an Amiga disk's boot block, with their carries, add up to all ones.
pub fn set_boot_checksum(disk: &mut [u8]) {
    disk[4..8].fill(0);
    let longs = disk[..1024].as_chunks().0.iter().map(|&long| u64::from(u32::from_be_bytes(long)));
    let sum = longs.sum::<u64>() % u64::from(u32::MAX);
    disk[4..8].copy_from_slice(&(!sum as u32).to_be_bytes());
}

/// An Archimedes ROM whose loop at $3800010 calls a routine that counts in R0 and at $2001000.
pub fn counting_arm_rom() -> Vec<u8> {
    arm_rom(&[
        0xE51F_F004, // LDR PC,start
        0x0380_0008, // start
        0xE3A0_1402, // MOV R1,#$2000000
        0xE281_1A01, // ADD R1,R1,#$1000
        0xEB00_0000, // loop: BL count
        0xEAFF_FFFD, // B loop
        0xE280_0001, // count: ADD R0,R0,#1
        0xE581_0000, // STR R0,[R1]
        0xE1B0_F00E, // MOVS PC,R14
    ])
}

pub fn arm_rom(program: &[u32]) -> Vec<u8> {
    let mut rom: Vec<_> = program.iter().flat_map(|word| word.to_le_bytes()).collect();
    rom.resize(2 << 20, 0);
    rom
}
