//! Takes the Spectrum's ROMs from the `rustzx-core` crate, so that the repository holds none.

use std::{env, fs, path::PathBuf};

use rustzx_core::{
    EmulationMode, Emulator, RustzxSettings,
    host::{
        BufferCursor, Duration, FrameBuffer, FrameBufferSource, Host, HostContext, Snapshot,
        Stopwatch, StubDebugInterface, StubIoExtender,
    },
    zx::{
        machine::ZXMachine,
        video::colors::{ZXBrightness, ZXColor},
    },
};

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // The Z80 needs to know how large its stack frames may be.
    println!("cargo::rustc-check-cfg=cfg(unoptimised)");
    if env::var("OPT_LEVEL").is_ok_and(|level| level == "0") {
        println!("cargo::rustc-cfg=unoptimised");
    }

    let mut rom_48 = paged_rom(&machine(ZXMachine::Sinclair48K));
    // That crate's copy mends the NMI routine; Sinclair's has JR NZ here.
    rom_48[0x006D] = 0x20;
    check(&rom_48, "5ea7c2b824672e914525d1d5c419d71b84a426a2");

    let mut machine_128 = machine(ZXMachine::Sinclair128K);
    let editor = paged_rom(&machine_128);
    check(&editor, "4f4b11ec22326280bdb96e3baf9db4b4cb1d02c5");
    // A blank 128K SNA whose port 0x7FFD selects the second ROM.
    let mut sna = vec![0; 131_103];
    sna[49_181] = 0x10;
    machine_128.load_snapshot(Snapshot::Sna(BufferCursor::new(sna))).expect("a valid SNA");
    let basic = paged_rom(&machine_128);
    check(&basic, "80080644289ed93d71a1103992a154cc9802b2fa");

    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    for (name, rom) in [("48.rom", rom_48), ("128.rom", [editor, basic].concat())] {
        fs::write(folder.join(name), rom).expect("OUT_DIR is writable");
    }
}

fn machine(machine: ZXMachine) -> Emulator<NoHost> {
    let settings = RustzxSettings {
        machine,
        emulation_mode: EmulationMode::FrameCount(1),
        tape_fastload_enabled: false,
        kempston_enabled: false,
        mouse_enabled: false,
        load_default_rom: true,
    };
    Emulator::new(settings, NoHost).expect("the ROMs are embedded")
}

fn paged_rom(machine: &Emulator<NoHost>) -> Vec<u8> {
    (0..0x4000).map(|address| machine.peek(address)).collect()
}

fn check(rom: &[u8], sha1: &str) {
    assert_eq!(sha1_smol::Sha1::from(rom).digest().to_string(), sha1, "not the original ROM");
}

/// The machines are never run, so their host does nothing.
struct NoHost;

impl Host for NoHost {
    type Context = Self;
    type TapeAsset = BufferCursor<Vec<u8>>;
    type FrameBuffer = Self;
    type EmulationStopwatch = Self;
    type IoExtender = StubIoExtender;
    type DebugInterface = StubDebugInterface;
}

impl HostContext<Self> for NoHost {
    fn frame_buffer_context(&self) {}
}

impl FrameBuffer for NoHost {
    type Context = ();

    fn new(_: usize, _: usize, _: FrameBufferSource, (): ()) -> Self {
        Self
    }

    fn set_color(&mut self, _: usize, _: usize, _: ZXColor, _: ZXBrightness) {}
}

impl Stopwatch for NoHost {
    fn new() -> Self {
        Self
    }

    fn measure(&self) -> Duration {
        Duration::ZERO
    }
}
