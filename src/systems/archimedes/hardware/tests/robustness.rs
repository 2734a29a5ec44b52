//! Random programs and damaged captures.

use std::sync::Arc;

use ciborium::Value;

use super::*;
use crate::{
    machine::{Action, Capture, Drive, Goal, Inspect, Machine, Stop},
    media::Medium,
    systems::{archimedes::formats::disc::Disc, tests::numbers_in},
};

/// A ROM that writes random values to the chips and reads them, with random instructions between.
/// Every exception returns with interrupts off; an interrupt skips an instruction.
fn random_rom(random: &mut fastrand::Rng) -> Vec<u8> {
    const PIECES: u32 = 2048;
    let mut words = vec![0xEA00_0006]; // B start
    words.extend([0xE39E_F303; 7]); // ORRS PC,R14,#&C000000
    words.extend([0xE59F_F000, 0, 0x380_002C]); // start: LDR PC,=high
    // Put a copy of the vectors in a page at address 0.
    words.extend([0xE3A0_A50E, 0xE89A_00FF, 0xE3A0_B402, 0xE88B_00FF, 0xE58A_A000, 0xE33F_F003]);
    let top = words.len() as u32;
    for _ in 0..PIECES {
        let (address, data) = match random.u8(..10) {
            0 if random.u8(..4) == 0 => (VIDC, random.u32(..)),
            // A timing register, near enough to its usual value for there to be a picture.
            0 | 1 => {
                let register = random.u32(0x20..0x30);
                let usual = [200, 0, 0, 0, 100, 100, 0, 40][register as usize % 8];
                (VIDC, register << 26 | (usual + random.u32(..80)) << 14)
            }
            2 => (MEMC | random.u32(..7 << 17), 0),
            3 => (CONTROL | random.u32(..1 << 13) & !0xC, 0),
            4 | 5 => (IOC | random.u32(..0x80), random.u32(..)),
            6 => (
                0x335_0000 | [0x18, 0x40, 0x48, 0x70][random.usize(..4)],
                [0x08_0000, random.u32(..)][random.usize(..2)],
            ),
            7 => (
                [0x331_0000 | random.u32(..16), 0x301_2000, 0x302_A000][random.usize(..3)],
                random.u32(..),
            ),
            8 => [(0x301_0FC8, 0x1C_0000), (0x301_0FD4, random.u32(..))][random.usize(..8).min(1)],
            _ => (PHYSICAL_RAM + 0x1000 + random.u32(..0x1000), random.u32(..)),
        };
        // LDR R0,=address; LDR R1,=data; STR R1,[R0]; LDRB R1,[R0]; B over the constants, twice.
        words.extend([
            0xE59F_0010,
            0xE59F_1010,
            0xE580_1000,
            0xE5D0_1000,
            0xEA00_0002,
            0xEA00_0001,
            address,
            data,
        ]);
        // Data processing or a multiply, into R0 to R7.
        words.push(random.u32(..) & 0xF3F7_7FFF & if random.bool() { !0 } else { !0x03C0_0060 });
        // TEQP PC,#3 lets interrupts in again.
        words.extend([0xE33F_F003, 0xE1A0_0000]);
    }
    words.push(0xEA00_0000 | top.wrapping_sub(words.len() as u32 + 2) & 0xFF_FFFF);
    words.resize(ROM_SIZE / 4, 0);
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn with_disc(seed: u64, rom: Vec<u8>) -> Archimedes {
    let mut machine = Archimedes::new(Model::ALL[seed as usize % 2], rom.into());
    let disc = Medium::Floppy(Arc::new(Disc::parse(&vec![0xE5; 800 << 10]).unwrap()));
    for action in [Action::SetSwitch("ram", "1m"), Action::Insert(Drive::Floppy(0), disc)] {
        machine.apply(&action).unwrap();
    }
    machine
}

fn random_machine(seed: u64) -> Archimedes {
    with_disc(seed, random_rom(&mut fastrand::Rng::with_seed(seed)))
}

fn finish_frame(machine: &mut Archimedes) {
    while machine.run(Goal::default()) != Stop::FrameEnd {}
}

#[test]
fn running_stepping_and_restoring_all_end_alike() {
    for seed in 0..6 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut whole = random_machine(seed);
        let (mut stepped, mut cut) = (whole.clone(), whole.clone());
        for frame in 0..5 {
            finish_frame(&mut whole);
            while stepped.step(&mut |_| {}) != Stop::FrameEnd {}
            let mut cycle = 0;
            while cut.run(Goal { cycle: Some(cycle), pc: None }) != Stop::FrameEnd {
                let mut restored = Archimedes::new(cut.board.model, [].into());
                restored.restore(&cut.capture(), Some(cut.frame())).unwrap();
                (cut, cycle) = (restored, cycle + random.u32(..150_000));
            }
            for other in [&stepped, &cut] {
                assert!(other.capture() == whole.capture(), "seed {seed}, frame {frame}");
                assert!(other.frame() == whole.frame() && other.samples() == whole.samples());
            }
        }
    }
}

/// Random code in eight pages of random rights, with jumps across their edges, stores into the
/// pipeline's reach, changes of mode and of the map, and a timer's interrupts.
fn paged_machine(random: &mut fastrand::Rng) -> Archimedes {
    const WORDS: u32 = 8 * 1024;
    let mut machine = Archimedes::new(Model::ALL[random.usize(..2)], [].into());
    let board = &mut machine.board;
    board.store(CONTROL | VIDEO_DMA, 0);
    let mapping = |page: u32, level: u32| TRANSLATOR | page << 12 | level << 8 | page;
    (0..8).for_each(|page| board.store(mapping(page, 0), 0));
    for place in 0..WORDS {
        let branch = |target: u32| 0x0A00_0000 | target.wrapping_sub(place + 2) & 0xFF_FFFF;
        let word = match random.u8(..32) {
            // The vectors acknowledge the timer, and go to another place each time.
            _ if place < 8 => 0xE5CB_A014,   // STRB R10,[R11,#&14]
            _ if place == 8 => 0xE28A_AC01,  // ADD R10,R10,#&100
            _ if place == 9 => 0xE3CA_A902,  // BIC R10,R10,#&8000
            _ if place == 10 => 0xE3CA_F003, // BIC PC,R10,#3
            0 => random.u32(..15) << 28 | branch(random.u32(..WORDS)),
            1 | 2 => random.u32(..15) << 28 | branch(place + random.u32(1..4)),
            3 => 0xE33F_F000 | [0, 2, 3, 0x302][random.usize(..4)], // TEQP PC,#status
            4 => 0xEF00_0000,                                       // SWI
            5 => 0xE50F_C000 | random.u32(..8),                     // STR R12,[PC,#-n]
            6 => 0xE58F_C000 | random.u32(..8),                     // STR R12,[PC,#n]
            7 => 0xE789_0008,                                       // STR R0,[R9,R8]
            8 => 0xE228_8C00 | random.u32(..4),                     // EOR R8,R8,#level
            9 => 0xE000_0090 | random.u32(..) & 0x0037_7707,        // MUL or MLA
            _ => random.u32(..) & 0xF3F7_7FEF,                      // data processing into R0 to R7
        };
        board.store(4 * place, word);
    }
    for (register, value) in [(0x40, 199), (0x48, 0), (0x18, 0x20)] {
        board.store_byte(IOC + register, value);
    }
    // R12 is ADD R0,R0,#1.
    let registers = [("R9", mapping(3, 0)), ("R10", 0xFF), ("R11", IOC), ("R12", 0xE280_0001)];
    for (name, value) in registers.into_iter().chain([("PC", 0)]) {
        machine.apply(&Action::SetRegister(name, value)).unwrap();
    }
    machine
}

#[test]
fn fetching_from_an_open_page_is_the_same_as_translating_each_address() {
    let mut visited = std::collections::BTreeSet::new();
    for seed in 0..12 {
        let mut running = paged_machine(&mut fastrand::Rng::with_seed(seed));
        let mut stepped = running.clone();
        finish_frame(&mut running);
        while stepped.step(&mut |_| {}) != Stop::FrameEnd {
            visited.insert(stepped.pc());
        }
        assert!(running.capture() == stepped.capture(), "seed {seed}");
    }
    assert!(visited.len() > 4000, "the programs reached only {} addresses", visited.len());
}

#[test]
fn random_code_cannot_stop_time() {
    let (mut sizes, mut has_sounded) = (std::collections::BTreeSet::new(), false);
    for seed in 0..16 {
        let mut random = fastrand::Rng::with_seed(seed);
        let noise = std::iter::repeat_with(|| random.u8(..)).take(ROM_SIZE).collect();
        for mut machine in [random_machine(100 + seed), with_disc(seed, noise)] {
            for _ in 0..12 {
                finish_frame(&mut machine);
                sizes.insert(machine.frame().size());
                has_sounded |= machine.board.chips.vidc.sound.is_audible();
            }
            assert!((96_000..500_000).contains(&(machine.board.now / MICROSECOND)));
        }
    }
    assert!(sizes.len() > 10 && has_sounded, "the programs reached too little: {sizes:?}");
}

#[test]
fn a_capture_with_any_number_changed_is_refused_or_runs() {
    let (mut refused, mut ran) = (0, 0);
    for seed in 0..2 {
        let mut machine = random_machine(seed);
        (0..2).for_each(|_| finish_frame(&mut machine));
        machine.run(Goal { cycle: Some(30_000), pc: None });
        let capture = machine.capture().into_owned();
        let chips: Value = capture.decode_chips().unwrap();
        for (place, extremes) in (0..).map(|place| (place, [u64::MAX, 0xFFFF_FFFF, 0xFFFF, 0xFF])) {
            // The largest value that the field's type takes, and zero.
            let mut attempt = |number: u64| {
                let mut chips = chips.clone();
                **numbers_in(&mut chips, 8).get_mut(place)? = number.into();
                let damaged = Capture::new(&chips, &capture.ram, capture.media.clone());
                let is_taken = machine.restore(&damaged, None).is_ok();
                if is_taken {
                    machine.run(Goal { cycle: Some(50_000), pc: None });
                    machine.status();
                }
                *(if is_taken { &mut ran } else { &mut refused }) += 1;
                Some(is_taken)
            };
            if attempt(0).is_none() {
                break;
            }
            _ = extremes.into_iter().any(|number| attempt(number) == Some(true));
        }
    }
    assert!(refused > 500 && ran > 500, "{refused} refused, {ran} ran");
}
