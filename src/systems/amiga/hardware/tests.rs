//! Seeded tests: nothing panics, and no shortcut, pause or saved state changes the emulation.

use std::sync::Arc;

use ciborium::Value;
use fastrand::Rng;

use super::*;
use crate::{
    input::{Input, Key},
    machine::{Controls, Inspect},
    media::Medium,
    systems::{
        amiga::formats::disk::{DISK_BYTES, Disk},
        tests::values_in,
    },
};

const ROM_START: u32 = 0xFC_0000;
const CUSTOM: u32 = 0xDF_F000;
const LIST: u32 = 0x1000;
const IN_CHIP_RAM: u32 = 0x7_0000;
const JMP: u16 = 0x4EF9;

/// A few of the 68000's instructions.
#[derive(Default)]
struct Code(Vec<u16>);

impl Code {
    fn long(&mut self, value: u32) {
        self.0.extend([(value >> 16) as u16, value as u16]);
    }

    fn store(&mut self, address: u32, value: u16) {
        self.0.extend([0x33FC, value]);
        self.long(address);
    }

    /// Keeps what it reads, so that a difference cannot pass unseen.
    fn note(&mut self, address: u32) {
        self.0.push(0xD279);
        self.long(address);
        self.0.push(0xE359);
    }

    fn pause(&mut self, turns: u16) {
        self.0.extend([0x303C, turns, 0x51C8, 0xFFFE]);
    }

    /// The same machine, but the code is in chip RAM, where each fetch needs the chip bus.
    fn machine_in_chip_ram(mut self, random: &mut Rng) -> Amiga {
        let mut rom = Code(vec![JMP]);
        rom.long(IN_CHIP_RAM);
        self.0.extend(&rom.0);
        let mut amiga = rom.machine(random);
        for (index, word) in (IN_CHIP_RAM as usize..).step_by(2).zip(self.0) {
            amiga.board.memory.set_word(index, word);
        }
        amiga
    }

    /// A machine with noise in its chip RAM and on its disk, whose ROM runs this code over and over.
    /// Every exception starts it again, but for an interrupt, which is noted.
    fn machine(self, random: &mut Rng) -> Amiga {
        let mut rom = Code::default();
        rom.long(0x1111_4EF9);
        rom.long(ROM_START + 0x100);
        rom.note(CUSTOM + 0x006);
        rom.store(CUSTOM + 0x09A, 0x4000);
        rom.0.push(0x4E73);
        rom.0.resize(0x80, 0);
        rom.0.extend([0x4FF9, 0x00C1, 0x0000, 0x46FC, 0x2000]);
        rom.store(0xBF_E200, 0x0303);
        rom.0.extend(self.0);
        rom.0.push(JMP);
        rom.long(ROM_START + 0x100);
        rom.0.resize(128 << 10, 0);
        let rom: Vec<u8> = rom.0.into_iter().flat_map(u16::to_be_bytes).collect();
        let mut amiga =
            Amiga::with_roms(Kickstart::choose(&[Rom::parse(&rom).unwrap()]).unwrap().images());
        let chip = &mut amiga.board.memory.ram_mut()[..512 << 10];
        random.fill(chip);
        for (vector, place) in chip[..256].chunks_mut(4).enumerate() {
            let handler = if (25..32).contains(&vector) { 8 } else { 0x100 };
            place.copy_from_slice(&(ROM_START + handler).to_be_bytes());
        }
        let mut sectors = vec![0; DISK_BYTES];
        random.fill(&mut sectors[..50_000]);
        let medium = Medium::Floppy(Arc::new(Disk::from_sectors(sectors).unwrap()));
        amiga.apply(&Action::Insert(Drive::Floppy(0), medium)).unwrap();
        if random.u8(..3) == 0 {
            amiga.apply(&Action::SetSwitch("video", "ntsc")).unwrap();
        }
        amiga
    }
}

/// A register and a value, chosen so that most leave the chips at work.
fn random_write(random: &mut Rng) -> (u16, u16) {
    let value = random.u16(..);
    match random.u8(..16) {
        0 => (0x096, value | 0x8200),
        1 => (0x058, value & 0x03CF | 0x41),
        2 => (0x09A, value | 0xC000),
        3 => (0x08E, value & 0x3FFF),
        4 => (0x090, value & 0x3FFF | 0x80),
        5 => (0x092, value & 0x7F),
        6 => (0x0A6 + 0x10 * random.u16(..4), value & 0x3FF),
        7 => (0x100 + 2 * random.u16(..3), value),
        8 => (0x180 + 2 * random.u16(..32), value),
        9 => (0x180, value & 0x1801),
        _ => (2 * random.u16(0x10..0x100), value),
    }
}

/// The processor and the copper both write at random to the chips.
fn random_writer(seed: u64) -> Amiga {
    let (random, mut code) = (&mut Rng::with_seed(seed), Code::default());
    let longest_pause = [4, 100, 3000][seed as usize % 3];
    for _ in 0..400 {
        let (register, value) = random_write(random);
        let cia = [0xBF_E000, 0xBF_D000][random.usize(..2)];
        match random.u8(..20) {
            0 => code.store(cia + 0x100 * random.u32(1..16), value | 0x0101),
            1 => code.note(cia + 0x100 * random.u32(..16)),
            2 | 3 => code.note(CUSTOM + 2 * random.u32(..0x10)),
            4 => code.store(2 * random.u32(0x4000..0x4_0000), value),
            5 => (0..2).for_each(|_| code.store(CUSTOM + 0x024, value & 0xC0FF)),
            6 => [(0x80, 0), (0x82, LIST as u16)]
                .into_iter()
                .for_each(|(at, half)| code.store(CUSTOM + at, half)),
            7..=10 => code.pause(random.u16(..longest_pause)),
            _ => code.store(CUSTOM + u32::from(register), value),
        }
    }
    let mut amiga = code.machine(random);
    for (line, index) in (0..250).zip((LIST as usize..).step_by(8)) {
        let (register, value) = random_write(random);
        let wait = [line << 8 | random.u16(..0xE4) | 1, 0xFFFE];
        for (offset, word) in wait.into_iter().chain([register.max(0x8C), value]).enumerate() {
            amiga.board.memory.set_word(index + 2 * offset, word);
        }
    }
    amiga
}

/// Shows sprites that begin near their own DMA slots, while the copper changes colours.
fn sprite_shower(seed: u64) -> Amiga {
    const SPRITES: u16 = 0xC000;
    let (random, mut code) = (&mut Rng::with_seed(seed), Code::default());
    let window = [(0x8E, 0x2C40), (0x90, 0x2CC1), (0x92, 0x38), (0x94, 0xD0), (0x104, 0x24)];
    let start = [(0x100, 0x2200), (0x80, 0), (0x82, LIST as u16), (0x96, 0x83A0)];
    for (register, value) in window.into_iter().chain(start) {
        code.store(CUSTOM + register, value);
    }
    code.pause(u16::MAX);
    let mut amiga = code.machine(random);
    let mut put = |address: u32, words: &[u16]| {
        for (index, &word) in (address as usize..).step_by(2).zip(words) {
            amiga.board.memory.set_word(index, word);
        }
    };
    let mut list = Vec::new();
    for number in 0..8 {
        let sprite = SPRITES + 0x400 * number;
        put(sprite.into(), &[0x3000 | random.u16(0x20..0x38), 0xF000]);
        list.extend([0x120 + 4 * number, 0, 0x122 + 4 * number, sprite]);
    }
    list.extend([0x3001, 0xFFFE]);
    for _ in 0..5000 {
        // A write to BPL1DAT ends the border, which would hide them.
        let register = if random.u8(..4) == 0 { 0x110 } else { 0x180 + 2 * random.u16(..32) };
        list.extend([register, random.u16(..)]);
    }
    list.extend([0xFFFF, 0xFFFE]);
    put(LIST, &list);
    amiga
}

fn run_frames(amiga: &mut Amiga, frames: u64) {
    (0..frames).for_each(|_| assert_eq!(amiga.run(Goal::default()), Stop::FrameEnd));
}

#[track_caller]
fn assert_same(one: &Amiga, other: &Amiga, seed: u64) {
    assert!(one.capture() == other.capture(), "the states differ with seed {seed}");
    assert!(one.frame() == other.frame(), "the pictures differ with seed {seed}");
    assert!(one.samples() == other.samples(), "the sounds differ with seed {seed}");
}

/// The Hardware Reference Manual gives 263 lines of 227.5 colour clocks, at 3.579545 MHz.
#[test]
fn an_ntsc_field_has_its_length_and_the_standard_can_change_at_any_moment() {
    for seed in 0..8 {
        let (mut amiga, random) = (sleeper(seed), &mut Rng::with_seed(seed));
        for position in ["ntsc", "pal", "ntsc"] {
            amiga.run(Goal { cycle: Some(random.u32(..142_000)), pc: None });
            amiga.apply(&Action::SetSwitch("video", position)).unwrap();
            let mut fresh = Amiga::with_roms(Default::default());
            fresh.restore(&amiga.capture(), Some(amiga.frame())).unwrap();
            run_frames(&mut amiga, 1);
        }
        let mut code = Code::default();
        code.0.push(0x60FE);
        let mut amiga = code.machine(random);
        amiga.apply(&Action::SetSwitch("video", "ntsc")).unwrap();
        run_frames(&mut amiga, 1);
        let start = amiga.frame_start;
        run_frames(&mut amiga, 2);
        assert_eq!(amiga.frame_start - start, 263 * 455);
        assert_eq!((amiga.frame().height(), amiga.samples().len() / 10), (474, 80));
    }
}

#[test]
fn random_code_cannot_panic() {
    for seed in 0..60 {
        let (random, mut code) = (&mut Rng::with_seed(seed), Code::default());
        for register in 0..7 {
            code.0.push(0x41F9 | register << 9);
            code.long([CUSTOM, 0xBF_D000, 0xE8_0000, random.u32(..)][random.usize(..4)]);
        }
        // Each time round, it jumps to another place in the noise.
        code.0.extend([0x0679, 0x0016, 0x00C0, 0x0002, 0x2F39, 0x00C0, 0x0000, 0x4E75]);
        let mut amiga = code.machine(random);
        run_frames(&mut amiga, 4);
        assert_eq!(amiga.now().frame, 4);
    }
}

#[test]
fn pauses_and_saved_states_do_not_change_the_emulation() {
    for seed in 0..12 {
        let (mut straight, random) = (random_writer(seed), &mut Rng::with_seed(seed));
        let mut divided = straight.clone();
        run_frames(&mut straight, 6);
        while divided.now().frame < 6 {
            match random.u8(..60) {
                0 => {
                    let mut fresh = Amiga::with_roms(Default::default());
                    fresh.restore(&divided.capture(), Some(divided.frame())).unwrap();
                    divided = fresh;
                }
                1..20 => _ = divided.step(&mut |_| {}),
                _ => {
                    let cycle = Some(divided.now().cycle + random.u32(..3000));
                    divided.run(Goal { cycle, pc: None });
                }
            }
        }
        assert_same(&straight, &divided, seed);
    }
}

/// Stepping fetches and draws a few slots at a time, and never sleeps or skips a loop. A plain
/// board also gives out each slot by itself, and keeps the blitter and the sound up to date.
#[test]
fn shortcuts_give_what_the_plain_path_does() {
    let mixed = [random_writer, sleeper, poller, poller, poller].into_iter().cycle().take(60);
    for (machine, seed) in mixed.chain([sprite_shower as fn(_) -> _; 4]).zip(100..) {
        let mut quick = machine(seed);
        let mut plain = quick.clone();
        plain.board.is_plain = true;
        plain.board.resume();
        for frame in 1..=5 {
            run_frames(&mut quick, 1);
            while plain.now().frame < frame {
                plain.step(&mut |_| {});
            }
            assert_same(&quick, &plain, seed);
        }
    }
}

/// Loops that wait, with the chips' base in A6. Those marked `true` can be skipped. The others
/// look like them, but depend on something that changes between events.
fn waiting_loops(line: u16, slot: u16) -> [(bool, Vec<u16>); 10] {
    [
        // BTST #6,DMACONR; BNE
        (true, vec![0x082E, 6, 2, 0x66F8]),
        // CMPI.B #line,VHPOSR; BNE
        (true, vec![0x0C2E, line, 6, 0x66F8]),
        // MOVE.L VPOSR,D0; ANDI.L #$700,D0; BNE
        (true, vec![0x202E, 4, 0x0280, 0, 0x0700, 0x66F4]),
        // MOVE.W VHPOSR,D2; AND.W #$0300,D2; BNE
        (true, vec![0x342E, 6, 0xC47C, 0x0300, 0x66F6]),
        // MOVE.W INTREQR,D0; BTST #6,D0; BEQ
        (true, vec![0x302E, 0x1E, 0x0800, 6, 0x67F6]),
        // BTST #6,$BFE001; BEQ out; BTST #6,DMACONR; BNE
        (true, vec![0x0839, 6, 0xBF, 0xE001, 0x6708, 0x082E, 6, 2, 0x66EE]),
        // MOVE.W VHPOSR,D2; AND.W #$0380,D2; CMPI.W #$80,D2; BNE
        (false, vec![0x342E, 6, 0xC47C, 0x0380, 0x0C42, 0x80, 0x66F2]),
        // CMPI.B #slot,VHPOSR+1; BCS
        (false, vec![0x0C2E, slot, 7, 0x65F8]),
        // BTST #7,VHPOSR+1; BEQ
        (false, vec![0x082E, 7, 7, 0x67F8]),
        // ADDQ.L #1,D3; BTST #6,DMACONR; BNE
        (false, vec![0x5283, 0x082E, 6, 2, 0x66F6]),
    ]
}

/// Shows a picture, plays sound and starts blits over both, and waits in loops between them.
fn poller(seed: u64) -> Amiga {
    let (random, mut code) = (&mut Rng::with_seed(seed), Code(vec![0x4DF9]));
    code.long(CUSTOM);
    let write = |code: &mut Code, register: u32, value| code.store(CUSTOM + register, value);
    let point = |code: &mut Code, register: u32, address: u32| {
        write(code, register, (address >> 16) as u16);
        write(code, register + 2, address as u16);
    };
    for (register, value) in [(0x08E, 0x1C81), (0x090, 0x2CC1), (0x092, 0x38), (0x094, 0xD0)] {
        write(&mut code, register, value);
    }
    (0..32).for_each(|colour| write(&mut code, 0x180 + 2 * colour, random.u16(..)));
    for channel in (0x0A0..0x0E0).step_by(0x10) {
        point(&mut code, channel, random.u32(0x3_0000..0x3_1000));
        for (offset, values) in [(4, 1..40), (6, 60..500), (8, 1..65)] {
            write(&mut code, channel + offset, random.u16(values));
        }
    }
    for _ in 0..60 {
        let target = random.u32(0x1_8000..0x1_8800) * 2;
        write(&mut code, 0x096, random.u16(..) & 0x040F);
        write(&mut code, 0x096, random.u16(..) & 0x040F | 0x8340);
        write(&mut code, 0x100, random.u16(..) & 0xFC00);
        let shown = [target, 0x5_0000, 0x5_0000][random.usize(..3)];
        (0..6).for_each(|plane| point(&mut code, 0x0E0 + 4 * plane, shown + 100 * plane));
        // Over a blit that is still running, these writes may send it anywhere.
        code.0.extend([0x082E, 6, 2, 0x66F8]);
        write(&mut code, 0x040, random.u16(..) & [0xFFFF, 0xFF80][random.usize(..2)]);
        write(&mut code, 0x042, random.u16(..) & [0xF01E, 0xF002, 0xF05F][random.usize(..3)]);
        (0..2).for_each(|mask| write(&mut code, 0x044 + 2 * mask, random.u16(..)));
        for channel in 0..4 {
            let offset = if channel == 3 { 0 } else { random.i32(-8..8) << random.u32(..8) };
            point(&mut code, 0x048 + 4 * channel, target.wrapping_add_signed(offset));
            write(&mut code, 0x060 + 2 * channel, random.i16(-80..40) as u16);
        }
        write(&mut code, 0x09C, 0x7FFF);
        write(&mut code, 0x058, random.u16(1..50) << 6 | random.u16(1..30));
        let nearby = target + 2 * random.u32(..200);
        match random.u8(..5) {
            0 => (0..20).for_each(|word| code.note(nearby + 2 * word)),
            1 => (0..20).for_each(|word| code.store(nearby + 2 * word, random.u16(..))),
            2 => (0..20).for_each(|_| code.note(CUSTOM + 0x002)),
            // MOVE.W nearby,D4; then BTST #6,DMACONR; BEQ out; CMP.W nearby,D4; BEQ back
            3 => {
                let [high, low] = [(nearby >> 16) as u16, nearby as u16];
                code.0.extend([0x3839, high, low, 0x082E, 6, 2, 0x6708, 0xB879, high, low, 0x67F0]);
            }
            _ => code.pause(random.u16(..300)),
        }
        code.note(CUSTOM + 0x006);
        let loops = waiting_loops(random.u16(..0x100), random.u16(..0xC0));
        // The wait for one line takes most of a frame.
        let chosen = random.usize(..loops.len());
        code.0.extend(&loops[if chosen == 1 && random.u8(..4) > 0 { 0 } else { chosen }].1);
        for _ in 0..random.u8(..8) {
            write(&mut code, 0x180 + 2 * random.u32(..4), random.u16(..4) * 0x555);
        }
        (0..3).for_each(|at| code.note(CUSTOM + [0x002, 0x006, 0x01E][at]));
    }
    if random.u8(..4) == 0 { code.machine(random) } else { code.machine_in_chip_ram(random) }
}

#[test]
fn only_loops_that_cannot_end_before_the_next_event_are_skipped() {
    for (index, (is_skippable, words)) in waiting_loops(0xF0, 0xC0).into_iter().enumerate() {
        let mut code = Code(vec![0x4DF9]);
        code.long(CUSTOM);
        // With no DMA, the blit never ends.
        code.store(CUSTOM + 0x058, 0);
        let head = IN_CHIP_RAM + 2 * code.0.len() as u32;
        code.0.extend(words);
        let mut amiga = code.machine_in_chip_ram(&mut Rng::with_seed(0));
        amiga.run(Goal { cycle: None, pc: Some(head) });
        // To the start of line 2, and from there once round the loop.
        let start = 2 * (amiga.board.chips.agnus.beam.line_length() as u32 * 2 + 8);
        amiga.board.cycles = 2 * amiga.frame_start + u64::from(start);
        amiga.step(&mut |_| {});
        amiga.run(Goal { cycle: None, pc: Some(head) });
        let before = amiga.board.cycles;
        amiga.polling.skip(&mut amiga.cpu, &mut amiga.board, u64::MAX);
        assert_eq!(amiga.board.cycles > before, is_skippable, "loop {index}");
    }
}

/// Sets up a display and a blit at random, then changes one word of memory after each interrupt.
fn sleeper(seed: u64) -> Amiga {
    let (random, mut code) = (&mut Rng::with_seed(seed), Code::default());
    for (register, value) in [
        (0x08E, 0x2C00 | random.u16(..0x100)),
        (0x090, 0x2C00 | random.u16(..0x100)),
        (0x092, random.u16(0x10..0x60)),
        (0x094, random.u16(0x80..0xF0)),
        (0x100, random.u16(..) & 0xBC00 | 0x1000),
        (0x102, random.u16(..)),
        (0x096, 0x8340),
    ] {
        code.store(CUSTOM + register, value);
    }
    (0..32).for_each(|colour| code.store(CUSTOM + 0x180 + 2 * colour, random.u16(..)));
    for _ in 0..10 {
        (0..12).for_each(|half| code.store(CUSTOM + 0x0E0 + 2 * half, 2));
        for (register, value) in
            [(0x040, random.u16(..)), (0x054, 2), (0x056, 0x1000), (0x058, 0x0808)]
        {
            code.store(CUSTOM + register, value);
        }
        for awaited in [0x40, 0x20] {
            code.store(CUSTOM + 0x09A, 0x7FFF);
            code.store(CUSTOM + 0x09A, 0xC000 | awaited);
            code.0.extend([0x4E72, 0x2000, 0x46FC, 0x2700]);
            code.store(CUSTOM + 0x09C, 0x7FFF);
        }
        code.store(0x2_0000 + 2 * random.u32(..0x1000), random.u16(..));
    }
    code.machine(random)
}

#[test]
fn a_state_in_the_middle_of_a_disk_read_and_a_blit_resumes_identically() {
    let (random, mut code) = (&mut Rng::with_seed(1), Code::default());
    for (register, value) in [(0xBF_D100, 0x7F7F), (0xBF_D300, 0xFFFF), (0xBF_D100, 0x7777)] {
        code.store(register, value);
    }
    let disk = [
        (0x096, 0x8250),
        (0x07E, 0x4489),
        (0x09E, 0x9500),
        (0x020, 4),
        (0x024, 0x8400),
        (0x024, 0x8400),
    ];
    let blit = [(0x040, 0x3FCA), (0x04C, 1), (0x050, 2), (0x054, 6), (0x058, 0)];
    disk.into_iter().chain(blit).for_each(|(register, value)| code.store(CUSTOM + register, value));
    code.0.push(0x60FE);
    let mut first = code.machine(random);
    run_frames(&mut first, 1);
    first.run(Goal { cycle: Some(54_321), pc: None });
    let at_work = |amiga: &Amiga| {
        let chips = &amiga.board.chips;
        [chips.disk.is_transferring(), chips.agnus.blitter.is_busy()]
    };
    assert!(at_work(&first) == [true; 2] && first.board.chips.disk.pointer > 0x4_0000);
    let mut second = Amiga::with_roms(Default::default());
    second.restore(&first.capture(), None).unwrap();
    run_frames(&mut first, 6);
    run_frames(&mut second, 6);
    assert_eq!(at_work(&second), [false; 2]);
    assert_same(&first, &second, 1);
}

fn damageable(chips: &mut Value) -> Vec<&mut Value> {
    values_in(chips, 8, |it| {
        matches!(it, Value::Integer(_) | Value::Null | Value::Bool(_) | Value::Bytes(_))
    })
}

#[test]
fn no_value_in_a_state_can_panic() {
    let (mut amiga, random) = (random_writer(1), &mut Rng::with_seed(1));
    run_frames(&mut amiga, 2);
    amiga.apply(&Action::Input(Input::PointAt { x: 301, y: 200 })).unwrap();
    amiga.run(Goal { cycle: Some(141_000), pc: None });
    let mut capture = amiga.capture().into_owned();
    let intact: Value = capture.decode_chips().unwrap();
    let (mut taken, mut refused) = (0, 0);
    for index in 0.. {
        let mut chips = intact.clone();
        let Some(value) = damageable(&mut chips).into_iter().nth(index) else { break };
        let candidates = match value {
            Value::Bool(flag) => vec![Value::Bool(!*flag)],
            Value::Bytes(bytes) => {
                vec![Value::Bytes(bytes.iter().map(|_| random.u8(..)).collect())]
            }
            _ => [u64::MAX, u32::MAX.into(), 0xFFFF, 0x7FFF, 0xFF].map(Value::from).to_vec(),
        };
        // The largest that fits the field.
        for candidate in candidates {
            let mut chips = intact.clone();
            *damageable(&mut chips)[index] = candidate;
            capture.chips.clear();
            ciborium::into_writer(&chips, &mut capture.chips).unwrap();
            if amiga.restore(&capture, None).is_ok() {
                run_frames(&mut amiga, 1);
                amiga.run(Goal { cycle: Some(14_000), pc: None });
                taken += 1;
                break;
            }
            refused += 1;
        }
    }
    assert!(taken > 200 && refused > 200, "{taken} taken, {refused} refused");
}

#[test]
fn a_state_with_parts_missing_is_refused() {
    let mut amiga = random_writer(2);
    let intact = amiga.capture().into_owned();
    let damages: [fn(&mut Capture); 4] = [
        |capture| capture.ram.to_mut().truncate(1000),
        |capture| capture.media.truncate(2),
        |capture| capture.media[1] = Arc::new([0; 10]),
        |capture| capture.chips.truncate(100),
    ];
    for damage in damages {
        let mut capture = intact.clone();
        damage(&mut capture);
        assert!(amiga.restore(&capture, None).is_err());
        assert!(amiga.capture() == intact);
    }
}

#[test]
fn every_printable_character_has_its_keys() {
    let amiga = Amiga::with_roms(Default::default());
    let caps: Vec<Key> = amiga.key_caps().concat().iter().map(|cap| cap.key).collect();
    for character in ' '..='~' {
        let chord = amiga.chords_for(character).concat();
        assert!(!chord.is_empty() && chord.iter().all(|key| caps.contains(key)), "{character}");
    }
    assert_eq!(amiga.chords_for('"'), [[Key::Shift, Key::Char('\'')]]);
    // In the US keymap, Alt+F is the dead acute accent.
    assert_eq!(amiga.chords_for('é'), [vec![Key::Alt, Key::Char('f')], vec![Key::Char('e')]]);
    assert!(amiga.chords_for('€').is_empty());
}
