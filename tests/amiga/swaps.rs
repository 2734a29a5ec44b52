//! Changing the floppy under a running system.

use orangery::{Emulator, Options};

use super::programs::{assemble, open_library};
use crate::common::{Sandbox, corpus_file};

const PATH: u32 = 0x200;
/// The low byte of Open()'s mode, which the program clears when it has its answer.
const ORDER: u32 = 240;
const HAS_OPENED: u32 = 241;
const OLD_FILE: u8 = 0xED;
const NEW_FILE: u8 = 0xEE;
const MAX_WAIT_FRAMES: u32 = 500;

/// Opens and closes a file whenever it is told to, and asks for no missing volume.
fn opener() -> String {
    let dos = open_library("dos");
    format!(
        "move.l 4.w,a6; move.l 276(a6),a0; move.l #-1,184(a0)
        {dos}
        done: clr.b {ORDER}.w
        wait: moveq #4,d1; jsr -198(a6); move.l #0x300,d2; move.b {ORDER}.w,d2; beq wait
        move.l #{PATH},d1; jsr -30(a6); move.l d0,d1; sne {HAS_OPENED}.w; beq done
        jsr -36(a6); bra done"
    )
}

struct Amiga(Emulator);

impl Amiga {
    fn execute(&mut self, commands: &str) -> String {
        self.0.execute(commands).unwrap()
    }

    fn waits_until(&mut self, is_so: impl Fn(&mut Self) -> bool) -> bool {
        (0..MAX_WAIT_FRAMES / 5).any(|_| self.execute("frames 5").is_empty() && is_so(self))
    }

    fn opens(&mut self, path: &str, mode: u8) -> bool {
        let order = (PATH..).zip(path.bytes().chain([0])).chain([(ORDER, mode)]);
        order.for_each(|(address, byte)| self.0.poke(address, byte).unwrap());
        assert!(
            self.waits_until(|amiga| amiga.0.peek(ORDER).unwrap() == 0),
            "{path} got no answer"
        );
        self.0.peek(HAS_OPENED).unwrap() != 0
    }
}

/// Changes the disk in DF1 at seeded moments, which cover the 2.5 seconds between AROS's looks at the
/// drive. Ten seconds later the system must find a drawer that only the new disk has. A write would
/// empty a cache that might be stale, so only some turns have one.
fn swaps_are_noticed(count: usize, options: Options) {
    let sandbox = Sandbox::new();
    let path = |name: &str| sandbox.path(name).display().to_string();
    for (name, size) in [("a", 1), ("b", 9000)] {
        sandbox.write(&format!("{name}/Filler"), vec![1; size]);
        sandbox.write(&format!("{name}/On-{name}/Filler"), "");
        sandbox.orangery(&["convert", name, &format!("{name}.adf")]).success();
    }
    assemble(&sandbox, "opener", &opener());
    let mut amiga = Amiga(Emulator::open(sandbox.path("opener"), options).unwrap());
    let mut random = fastrand::Rng::with_seed(1);
    for turn in 0..=count {
        let (name, pause) = (["a", "b"][turn % 2], random.u32(10..135));
        let disk = path(&format!("{name}.adf"));
        amiga.execute(&format!("frames {pause}; disk insert {disk:?} 1; frames {MAX_WAIT_FRAMES}"));
        assert!(amiga.opens(&format!("DF1:On-{name}/Filler"), OLD_FILE), "swap {turn}");
        if random.bool() {
            assert!(amiga.opens(&format!("DF1:On-{name}/Written"), NEW_FILE), "swap {turn}");
            assert!(amiga.waits_until(|amiga| !amiga.execute("status").contains("motor on")));
            amiga.execute(&format!("disk save {:?} 1", path("now.adf")));
            let listed = sandbox.info("now.adf");
            assert!(listed.contains(&format!("On-{name}/Written")), "swap {turn}: {listed}");
        }
    }
}

#[test]
fn debians_aros_notices_every_swap() {
    swaps_are_noticed(8, Options::default());
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn corpus_both_builds_of_aros_notice_200_swaps() {
    let half = |half| corpus_file(&format!("amiga/roms/aros-{half}.bin"));
    swaps_are_noticed(200, Options::default().rom(half("rom")).rom(half("ext")));
    swaps_are_noticed(200, Options::default());
}
