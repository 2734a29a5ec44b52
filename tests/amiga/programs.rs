//! Small Amiga programs made for a test, and the ROMs to run them on.

use crate::common::{Sandbox, corpus_file, make_boot_disk};

const FAST_RAM: u32 = 0x20_0000;
/// A program that has left an address at 240 waits here, so that its memory is not freed.
pub const WAIT: &str = "move.l 4.w,a6; moveq #0,d0; jmp -318(a6)";

/// `MOVEQ #0,D0; RTS`: a program that returns at once, and so leaves the shell's prompt in its drawer.
pub const RETURN: &[u8] = &[0x70, 0x00, 0x4E, 0x75];

/// Commands that write an empty file from the shell. AROS's shell makes the file for a redirection
/// even if it has no such command.
pub fn write_file(name: &str) -> String {
    format!(r#"type "echo >{name}\n"; frames 250"#)
}

/// Writes `boot.adf`, which boots and starts this program.
pub fn make_disk_that_starts(sandbox: &Sandbox, source: &str) {
    assemble(sandbox, "program", source);
    let program = sandbox.read("program");
    make_boot_disk(sandbox, &[("S/Startup-Sequence", b"program\n"), ("program", &program)]);
}

/// What the user is told while this program runs. It starts with Exec's base in A6.
pub fn warnings(sandbox: &Sandbox, source: &str, seconds: u32) -> String {
    assemble(sandbox, "program", &format!("move.l 4.w,a6; {source}"));
    sandbox.try_run(&["program", "--data-dir", "data"], &format!("frames {}", 50 * seconds)).stderr
}

/// The arguments that choose the ROM of 2015 and that of 2026.
pub fn builds() -> [Vec<String>; 2] {
    let rom = |half| ["--rom".into(), corpus_file(&format!("amiga/roms/aros-{half}.bin"))];
    [Vec::new(), [rom("rom"), rom("ext")].concat()]
}

pub fn with<'a>(build: &'a [String], arguments: &[&'a str]) -> Vec<&'a str> {
    build.iter().map(String::as_str).chain(arguments.iter().copied()).collect()
}

/// Leaves its base in A6.
pub fn open_library(name: &str) -> String {
    format!(
        "move.l 4.w,a6; lea 1f(pc),a1; jsr -408(a6); move.l d0,a6; bra 2f
        1: .asciz \"{name}.library\"; .even; 2:"
    )
}

pub fn executable(code: &[u8]) -> Vec<u8> {
    let longs = code.len() as u32 / 4;
    let header = [0x3F3, 0, 1, 0, 0, longs, 0x3E9, longs].map(u32::to_be_bytes);
    [header.as_flattened(), code, &0x3F2_u32.to_be_bytes()].concat()
}

/// The source may hold no absolute address of its own.
pub fn assemble(sandbox: &Sandbox, name: &str, source: &str) {
    sandbox.write("program.s", format!("{source}\n.balign 4\n"));
    let options = ["-m68000", "--register-prefix-optional", "-o", "program.o", "program.s"];
    sandbox.tool("m68k-linux-gnu-as", &options);
    sandbox.tool("m68k-linux-gnu-objcopy", &["-O", "binary", "program.o"]);
    sandbox.write(name, executable(&sandbox.read("program.o")));
}

/// The fast RAM of a machine whose program has left an address at 240.
pub struct Results {
    ram: Vec<u8>,
    pub address: u32,
}

impl Results {
    pub fn of(sandbox: &Sandbox, arguments: &[&str], frames: usize) -> Self {
        let commands =
            format!("frames {frames}; dump 240 4 address; dump {FAST_RAM} {FAST_RAM} ram");
        let outcome = sandbox.try_run(&[arguments, &["--data-dir", "data"]].concat(), &commands);
        let is_only_unseen = outcome.stderr.lines().all(|it| it.contains("shown nothing"));
        assert!(outcome.status == Some(0) && is_only_unseen, "{outcome:?}");
        let address = u32::from_be_bytes(sandbox.read("address").try_into().unwrap());
        assert!((FAST_RAM..2 * FAST_RAM).contains(&address), "the program has not finished");
        Self { ram: sandbox.read("ram"), address }
    }

    pub fn bytes(&self, address: u32) -> &[u8] {
        &self.ram[(address - FAST_RAM) as usize..]
    }

    pub fn long(&self, address: u32) -> u32 {
        u32::from_be_bytes(*self.bytes(address).first_chunk().unwrap())
    }
}
