//! The games that the tests edit. Those in Jet Set Willy's layouts are in `roms-test/willy`.

use super::Bench;
use crate::common::{Sandbox, project_file, tap_with_code};

pub const JSW64: [&str; 6] = ["jsw64-v", "jsw64-w", "jsw64-x", "jsw64-y", "jsw64-z", "jsw64-yy"];
/// In the stand-in engine.
pub const ROOM: u32 = 0x8420;

pub fn layouts() -> impl Iterator<Item = &'static str> {
    ["jsw48", "jsw128"].into_iter().chain(JSW64)
}

pub fn tape(layout: &str) -> String {
    project_file(&format!("roms-test/willy/{layout}.tap"))
}

impl Bench {
    pub fn playing(layout: &str) -> Self {
        let mut bench = Self::open(tape(layout));
        bench.run(START);
        bench
    }

    pub fn in_caverns() -> Self {
        let sandbox = Sandbox::new();
        sandbox.write("caverns.tap", caverns());
        let mut bench = Self::open(sandbox.path("caverns.tap"));
        bench.run("until ready; frames 5");
        bench
    }
}

pub const START: &str = r#"until text "ENTER to start" max 2000; key enter; frames 20"#;

/// Twenty caverns in Manic Miner's layout, as SkoolKit describes it, with no more of an engine than
/// copies one to its buffers. Vertical guardians begin at cavern 8, and cavern 13's fall.
pub fn caverns() -> Vec<u8> {
    #[rustfmt::skip]
    let code = [
        // $8400: DI; LD SP,$9CFE
        &[0xF3, 0x31, 0xFE, 0x9C][..],
        // $8404: HL = $B000 + 1024 * the cavern at $8500; its halves go to $5E00 and $8000
        &[0x3A, 0x00, 0x85, 0x87, 0x87, 0xC6, 0xB0, 0x67, 0x2E, 0x00],
        &[0x11, 0x00, 0x5E, 0x01, 0x00, 0x02, 0xED, 0xB0, 0x11, 0x00, 0x80, 0x01, 0x00, 0x02, 0xED, 0xB0],
        // $841E: LD IX,name; LD C,32; LD DE,$5000; CALL nothing
        &[0xDD, 0x21, 0x00, 0x80, 0x0E, 32, 0x11, 0x00, 0x50, 0xCD, 0x4C, 0x84],
        // $842A: the main loop
        &[0x21, 0x00, 0x5E, 0x11, 0x00, 0x5C, 0x01, 0x00, 0x02, 0xED, 0xB0],
        &[0x3A, 0x00, 0x85, 0xFE, 13, 0xCC, 0x48, 0x84, 0x3A, 0x00, 0x85, 0xFE, 8, 0xD4, 0x4C, 0x84],
        &[0xC3, 0x2A, 0x84],
        // $8448: LD IY,guardians; RET
        &[0xFD, 0x21, 0xDD, 0x80, 0xC9],
        // Never run: the end of a death, and a step of a jump.
        &[0x7B, 0x3D, 0xFE, 0x3F, 0x20, 0xFA, 0x21, 0x01, 0x85, 0x7E, 0xB7, 0xCA, 0x00, 0x84, 0x35, 0xC3, 0x04, 0x84],
        &[0xD6, 8, 0x21, 0x68, 0x80, 0x86, 0x77],
    ];
    let mut memory = vec![0; 0x8000];
    let mut put = |address: usize, bytes: &[u8]| {
        memory[address - 0x8000..][..bytes.len()].copy_from_slice(bytes)
    };
    put(0x8000, &[0xC3, 0x00, 0x84]);
    put(0x8400, &code.concat());
    for number in 0..20 {
        let at = 0xB000 + 1024 * number;
        put(at + 15 * 32, &[0x42; 32]);
        put(at + 10 * 32 + number, &[0x16, 0x02, 0x04, 0x44, 0x05, 0x31]);
        put(at + 512, format!("{:^32}", format!("Cellar {number}")).as_bytes());
        for (index, colour) in
            [0x00, 0x42, 0x02, 0x16, 0x04, 0x44, 0x05, 0x07].into_iter().enumerate().skip(1)
        {
            put(at + 544 + 9 * index, &[colour, 0xFF, 0x81, 0x81, 0x81, 0x81, 0x81, 0x81, 0xFF]);
        }
        // Willy at row 13, column 2; a conveyor at row 10; a red border; an item at row 9, column 5.
        put(at + 616, &[208, 0, 0, 0, 0xA2, 0x5D, 0, 1, 0x42 + number as u8, 0x78, 1, 2, 0]);
        put(at + 629, &[3, 0x25, 0x5D, 0x68, 255, 255]);
        put(at + 654, &[255, 14]);
        put(
            at + 688,
            &[0xBD, 0x5D, 0xBD, 0x68, 0x18, 0x3C, 0x7E, 0xFF, 0xFF, 0x7E, 0x3C, 0x18, 63, 252],
        );
        put(at + 702, &[0xC6, 0xE8, 0x5C, 0x60, 5, 0xE4, 0xEF, 255]);
        put(at + 733, &[0x43, 1, 8, 20, 2, 4, 100, 255]);
        put(at + 768, &[0x3C; 256]);
    }
    tap_with_code(&memory)
}
