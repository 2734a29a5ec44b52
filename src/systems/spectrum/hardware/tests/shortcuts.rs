//! Running freely, with every shortcut, against stepping with none.

use std::{
    alloc::{GlobalAlloc, Layout, System},
    cell::Cell,
};

use fastrand::Rng;

use super::*;
use crate::systems::spectrum::hardware::memory::Paging;

pub const MODELS: [Model; 3] = [Model::Spectrum48, Model::Spectrum128, Model::Plus2A];

#[track_caller]
pub fn assert_same_course(mut free: Spectrum, frames: u32, random: &mut Rng) -> Spectrum {
    let mut stepped = free.clone();
    for frame in 0..frames {
        // Stopping on the way, and being saved and restored there, must make no difference.
        let goal = Goal { cycle: Some(random.u32(..200_000)), pc: None };
        if free.run(goal) != Stop::FrameEnd {
            if random.u8(..4) == 0 {
                let picture = free.frame().clone();
                free.restore(&free.capture().into_owned(), Some(&picture)).unwrap();
            }
            free.frames(1);
        }
        stepped.step_frame();
        assert_eq!((free.cpu, free.now()), (stepped.cpu, stepped.now()), "frame {frame}");
        assert!(free.capture() == stepped.capture(), "state, frame {frame}");
        assert!(free.frame() == stepped.frame(), "picture, frame {frame}");
        assert!(free.samples() == stepped.samples(), "sound, frame {frame}");
    }
    free
}

fn with_random_memory(model: Model, random: &mut Rng) -> Spectrum {
    let mut spectrum = running(model, &[]);
    random.fill(spectrum.board.memory.ram_mut());
    spectrum.out(0x7FFD, random.u8(..32));
    spectrum
}

/// Something that has a closed form, with random operands, to stand at `here`.
fn idiom(random: &mut Rng, here: u16) -> Vec<u8> {
    let mut address = || match random.u8(..4) {
        0 => 0x4000 + random.u16(..6912),
        1 => here.wrapping_add(random.u16(..2000)).wrapping_sub(1000),
        _ => random.u16(..),
    };
    let ([l, h], [e, d]) = (address().to_le_bytes(), address().to_le_bytes());
    let (low, high) = (random.u8(..), random.u8(..4));
    // Fields of opcodes. Halves that are not the pair's own make a loop that has no closed form.
    let (register, pair) = (random.u8(..8) << 3, random.u8(..3) << 4);
    let half = (pair >> 3) + random.u8(..2);
    let other_half = if random.u8(..8) == 0 { half } else { half ^ 1 };
    let count_down = [0x01 | pair, low, high, 0x0B | pair, 0x78 | half, 0xB0 | other_half];
    match random.u8(..11) {
        0 => vec![0x06, low, 0x10, 0xFE],
        1 => vec![0x06 | register, low, 0x05 | register, 0x20, 0xFD],
        2 => [&count_down[..], &[0x20, 0xFB]].concat(),
        7 => [&count_down[..], &[0xC2], &(here + 3).to_le_bytes()].concat(),
        3 => vec![0x3E, low, 0xED, 0x47, 0xD3, 0xFE],
        4 if high == 0 => vec![0xFB, HALT],
        5 => vec![0x21, l, h, 0x54, 0x5D, 0x13, 0x01, low, high, 0xED, 0xB0],
        // A copy that runs into its own output, or would the other way round.
        6 => vec![0x21, l, h, 0x11, l ^ e & 7, h, 0x01, low, high, 0xED, 0xB0 | d & 8],
        _ => vec![0x21, l, h, 0x11, e, d, 0x01, low, high, 0xED, 0xB0 | low & 8],
    }
}

#[test]
fn copies_delays_and_halts_end_as_they_would_step_by_step() {
    for seed in 0..80 {
        let mut random = Rng::with_seed(seed);
        let model = MODELS[seed as usize % MODELS.len()];
        let mut spectrum = with_random_memory(model, &mut random);
        let origin = [0x6000, 0x7FE0, 0x9000, 0xBFE0, 0xE000][random.usize(..5)];
        let mut code = Vec::new();
        for _ in 0..40 {
            code.extend(idiom(&mut random, origin + code.len() as u16));
        }
        spectrum.put(origin, &code);
        spectrum.cpu.pc = origin;
        assert_same_course(spectrum, 6, &mut random);
    }
}

#[test]
fn writes_round_the_beam_show_as_they_would_step_by_step() {
    // PUSH DE; LD (HL),E; INC (HL); ADD HL,BC; INC DE; and a change of screen by the other BC.
    let swap_screens = [0xD9, 0xEE, 0x08, 0xED, 0x79, 0xD9];
    let parts: [&[u8]; 6] = [&[0xD5], &[0x73], &[0x34], &[0x09], &[0x13], &swap_screens];
    for seed in 0..30 {
        let mut random = Rng::with_seed(seed);
        let mut spectrum = with_random_memory(MODELS[seed as usize % MODELS.len()], &mut random);
        // EXX : LD BC,7FFDh : EXX : LD A,17h, which puts the second screen at C000h.
        let mut code = vec![0xD9, 0x01, 0xFD, 0x7F, 0xD9, 0x3E, 0x17];
        for _ in 0..300 {
            let screen = random.choice([0x4000, 0xC000]).unwrap();
            for load in [0x21, 0x31] {
                let address: u16 = screen + random.choice([0x40, 0x1840]).unwrap();
                code.push(load);
                code.extend((address + random.u16(..0x280)).to_le_bytes());
            }
            code.extend([0x01, random.u8(..33), 0]);
            code.extend((0..12).flat_map(|_| random.choice(parts).unwrap()));
        }
        code.extend([0xC3, 0x00, 0x80]);
        spectrum.put(ORIGIN, &code);
        assert_same_course(spectrum, 4, &mut random);
    }
}

#[test]
fn each_opcode_runs_freely_as_it_steps() {
    const PREFIXES: [&[u8]; 7] =
        [&[], &[0xCB], &[0xED], &[0xDD], &[0xFD], &[0xDD, 0xCB, 5], &[0xFD, 0xCB, 0xFB]];
    // NOP, and CP n, which leaves flags in F that SCF and CCF can tell from older ones.
    const LEADS: [&[u8]; 2] = [&[0x00], &[0xFE, 0x28]];
    let mut random = Rng::with_seed(7);
    for (model, lead) in MODELS.into_iter().flat_map(|model| LEADS.map(|lead| (model, lead))) {
        let mut free = with_random_memory(model, &mut random);
        let mut stepped = free.clone();
        for (prefix, opcode) in PREFIXES.iter().flat_map(|it| (0..=255).map(move |op| (it, op))) {
            // Half of the addresses are at the seam between two quarters.
            let [pc, sp, bc, de, hl, ix, iy, af] = std::array::from_fn(|_| match random.bool() {
                true => (random.u16(..) & 0xC000).wrapping_sub(random.u16(..3)),
                false => random.u16(..),
            });
            let pc = pc.wrapping_sub(lead.len() as u16).clamp(0x4000, 0xFFF9);
            let ([a, f], i) = (af.to_be_bytes(), random.u8(..));
            let (time, bank) = (random.u32(100..60_000), random.u8(..32));
            for spectrum in [&mut free, &mut stepped] {
                spectrum.board.memory.set_paging(Paging { port_7ffd: bank, port_1ffd: 0 });
                spectrum.put(pc, &[lead, prefix, &[opcode]].concat());
                spectrum.cpu =
                    Z80 { pc, sp, bc, de, hl, ix, iy, a, f, i, halted: false, ..spectrum.cpu };
                spectrum.board.time = time;
            }
            for _ in 0..random.u8(2..=3) {
                stepped.step(&mut |_| {});
            }
            free.run(Goal { cycle: Some(stepped.board.time), pc: None });
            let case = format!("{lead:02X?} {prefix:02X?} {opcode:02X} on the {model:?}");
            assert_eq!((free.cpu, free.now()), (stepped.cpu, stepped.now()), "{case}");
            assert!(free.board.memory.bytes == stepped.board.memory.bytes, "{case}");
        }
    }
}

#[test]
fn random_code_and_port_writes_panic_nothing() {
    for seed in 0..60 {
        let mut random = Rng::with_seed(seed);
        let mut spectrum = with_random_memory(MODELS[seed as usize % MODELS.len()], &mut random);
        for _ in 0..4 {
            (spectrum.cpu.pc, spectrum.cpu.halted) = (random.u16(0x4000..), false);
            (0..50).for_each(|_| spectrum.out(random.u16(..), random.u8(..) & !0x20));
            spectrum = assert_same_course(spectrum, 1, &mut random);
        }
    }
}

#[test]
fn no_shortcut_runs_past_a_goal() {
    // LD A,200 : DEC A : JR NZ,$-1
    let mut spectrum = running(Model::Spectrum48, &[0x3E, 200, 0x3D, 0x20, 0xFD]);
    for left in (190..200).rev() {
        spectrum.run_to_pc(ORIGIN + 3, 1);
        assert_eq!(spectrum.cpu.a, left);
        spectrum.step(&mut |_| {});
    }
}

thread_local!(static ALLOCATIONS: Cell<u64> = const { Cell::new(0) });

struct Counting;

// SAFETY: every request goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller keeps the contract, which is the same.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the pointer came from `System.alloc`, with this layout.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn the_loop_allocates_nothing() {
    let mut spectrum = with_random_memory(Model::Spectrum128, &mut Rng::with_seed(3));
    let before = ALLOCATIONS.get();
    for frame in 0..200 {
        (spectrum.cpu.pc, spectrum.cpu.halted) = (ORIGIN + 50 * frame, false);
        spectrum.frames(1);
    }
    assert_eq!(ALLOCATIONS.get(), before);
    drop(spectrum.capture());
    assert!(ALLOCATIONS.get() > before, "the counter counts");
}
