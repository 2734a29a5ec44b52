//! Random programs and damaged captures.

use ciborium::Value;
use fastrand::Rng;

use super::*;
use crate::{
    input::Key,
    machine::Inspect,
    media::{HardDisk, Medium},
    systems::tests::numbers_in,
};

/// A loop of accesses to every chip and to the screen and sound, with delays and interrupts.
fn chip_exercising_code(random: &mut Rng) -> Vec<u8> {
    // Overlay off, a stack, and for interrupts a handler that clears the VIA's and masks the rest.
    let mut words = vec![0x13FC, 0x4F, 0xEF, 0xFFFE, 0x13FC, 0x7F, 0xEF, 0xE7FE, 0x4FF8, 0x4000];
    words.extend([0x600E, 0x13FC, 0x7F, 0xEF, 0xFBFE, 0x0057, 0x0700, 0x4E73]);
    words.extend((25..32).flat_map(|vector| [0x21FC, 0x40, 0x1E, 4 * vector]));
    let start = words.len();
    for _ in 0..600 {
        let address = match random.u8(..8) {
            0 | 1 => VIA + 512 * [0, 2, 4, 5, 6, 8, 9, 10, 11, 13, 14][random.usize(..11)],
            2 | 3 => IWM + 512 * random.u32(..16),
            4 => [0x9F_FFF8, 0xBF_FFF9][random.usize(..2)] + 2 * random.u32(..4),
            5 => [0x58_0000 + random.u32(..0x280), PORT + random.u32(..128)][random.usize(..2)],
            6 => SOUND + random.u32(..740),
            _ => SCREEN + random.u32(..21_888),
        };
        let [high, low] = [(address >> 16) as u16, address as u16];
        words.extend(match random.u8(..8) {
            0..3 => vec![0x13FC, random.u16(..256), high, low],
            3..5 => vec![0xD239, high, low],
            5 => vec![0x13C1, high, low],
            6 => vec![0x7000 | random.u16(..128), 0x51C8, 0xFFFE],
            _ => vec![0x46FC, 0x2000],
        });
    }
    words.extend([0x6000, (2 * start as isize - 2 * words.len() as isize - 2) as u16]);
    words.into_iter().flat_map(u16::to_be_bytes).collect()
}

fn loaded(seed: u64, code: impl FnOnce(&mut Rng) -> Vec<u8>) -> Macintosh {
    let mut mac = with_code(Model::ALL[seed as usize % 2], &code(&mut Rng::with_seed(seed)));
    for action in [
        Action::SetSwitch("ram", "1m"),
        Action::Insert(Drive::Floppy(0), disk::medium(&vec![1; SIDE_BYTES])),
        Action::Insert(Drive::HardDisk(0), Medium::HardDisk(HardDisk::new(vec![2; 9000]))),
        Action::Input(Input::Press(Key::Left)),
        Action::Input(Input::PointAt { x: 400, y: 3 }),
    ] {
        mac.apply(&action).unwrap();
    }
    mac
}

fn random_code(random: &mut Rng) -> Vec<u8> {
    std::iter::repeat_with(|| random.u8(..)).take(100_000).collect()
}

#[test]
fn running_stepping_and_restoring_all_end_alike() {
    for seed in 0..16 {
        let mut whole = loaded(seed, if seed < 12 { chip_exercising_code } else { random_code });
        let (mut stepped, mut cut) = (whole.clone(), whole.clone());
        let mut random = Rng::with_seed(seed);
        for frame in 0..5 {
            whole.run(Goal::default());
            while stepped.step(&mut |_| {}) != Stop::FrameEnd {}
            if cut.run(Goal { cycle: Some(random.u32(..FRAME - 1000)), pc: None }) == Stop::Cycle {
                let mut restored = Macintosh::without_rom(cut.board.model);
                restored.restore(&cut.capture(), Some(cut.frame())).unwrap();
                cut = restored;
                cut.run(Goal::default());
            }
            for other in [&stepped, &cut] {
                assert!(other.capture() == whole.capture(), "seed {seed}, frame {frame}");
                assert!(other.frame() == whole.frame() && other.samples() == whole.samples());
            }
        }
    }
}

#[test]
fn a_stopped_processor_wakes_on_the_same_cycle_run_or_stepped() {
    let mut whole = with_code(Model::Classic, &[0x4E, 0x72, 0x20, 0x00]);
    whole.set_via(14, 0x82);
    let mut stepped = whole.clone();
    for _ in 0..2 {
        whole.run(Goal::default());
        while stepped.step(&mut |_| {}) != Stop::FrameEnd {}
        assert!(whole.capture() == stepped.capture());
    }
    assert!(!whole.cpu.is_stopped());
}

#[test]
fn the_reset_instruction_restarts_the_machine() {
    let mut mac = with_code(Model::Plus, &[0x4E, 0x71, 0x4E, 0x70]);
    mac.set_via(3, 0x7F);
    assert!(!mac.board.memory.overlay());
    (0..2).for_each(|_| _ = mac.step(&mut |_| {}));
    assert!(mac.board.memory.overlay() && mac.pc() == 0x40_0008);
}

#[test]
fn a_capture_with_any_number_changed_is_refused_or_runs() {
    const EXTREMES: [u64; 7] = [0, 0xFF, 0x7FFF, 0xFFFF, 0xFFFF_FFFF, 1 << 60, u64::MAX];
    for seed in 0..2 {
        let mut mac = loaded(seed, chip_exercising_code).with_floppy();
        mac.wait(2 * FRAME + 5000);
        let capture = mac.capture().into_owned();
        let original: Value = capture.decode_chips().unwrap();
        for (index, extreme) in (0..).flat_map(|index| EXTREMES.map(|extreme| (index, extreme))) {
            let mut chips = original.clone();
            let mut numbers = numbers_in(&mut chips, 4);
            let Some(number) = numbers.get_mut(index) else { break };
            **number = extreme.into();
            let chips = Capture::new(&chips, &[], Vec::new()).chips;
            let changed = Capture {
                chips,
                ram: capture.ram[..].into(),
                media: capture.media.clone(),
                hard_disks: capture.hard_disks.clone(),
            };
            if mac.restore(&changed, None).is_ok() {
                assert_eq!(mac.run(Goal::default()), Stop::FrameEnd);
                _ = (mac.status(), mac.is_busy());
            }
        }
    }
}
