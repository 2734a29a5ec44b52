//! Loops that wait for a key or an interrupt: skipped, against stepped.

use fastrand::Rng;

use super::{
    shortcuts::{MODELS, assert_same_course},
    *,
};
use crate::systems::spectrum::formats::tape::tests::{tap, with_checksum};

const EI: u8 = 0xFB;
const JP: u8 = 0xC3;

/// Each leaves the machine as it found it, once it has run before.
const IDLE: [&[u8]; 9] = [
    // XOR A : IN A,(FEh) : CPL : AND 1Fh : JR Z,$+3 : INC E
    &[0xAF, 0xDB, 0xFE, 0x2F, 0xE6, 0x1F, 0x28, 1, 0x1C],
    // LD BC,7FFEh : IN D,(C), at a port that looks contended
    &[0x01, 0xFE, 0x7F, 0xED, 0x50],
    // XOR A : IN A,(1Fh)
    &[0xAF, 0xDB, 0x1F],
    // LD A,(FRAMES)
    &[0x3A, 0x78, 0x5C],
    // PUSH HL : EX (SP),IX : EX (SP),IX : POP HL
    &[0xE5, 0xDD, 0xE3, 0xDD, 0xE3, 0xE1],
    // LD A,5 : OUT (FEh),A
    &[0x3E, 5, 0xD3, 0xFE],
    // LD B,20 : DJNZ $
    &[0x06, 20, 0x10, 0xFE],
    // LD HL,5B80h : INC (HL) : DEC (HL)
    &[0x21, 0x80, 0x5B, 0x34, 0x35],
    // CALL 0052h, where the ROM has a RET
    &[0xCD, 0x52, 0x00],
];

/// Each comes back to the same registers most times, and still may not be skipped.
const BUSY: [&[u8]; 6] = [
    // LD HL,5B81h : INC (HL) : XOR A
    &[0x21, 0x81, 0x5B, 0x34, 0xAF],
    // LD HL,5900h : INC (HL) : DEC (HL), which the beam may catch
    &[0x21, 0x00, 0x59, 0x34, 0x35],
    // LD A,R : CP 9 : JR NC,$+3 : INC E : XOR A
    &[0xED, 0x5F, 0xFE, 9, 0x30, 1, 0x1C, 0xAF],
    // XOR A : IN A,(FFh) : INC A : JR Z,$+3 : INC E : XOR A, on the floating bus
    &[0xAF, 0xDB, 0xFF, 0x3C, 0x28, 1, 0x1C, 0xAF],
    // LD A,12h : OUT (FEh),A : XOR A : OUT (FEh),A
    &[0x3E, 0x12, 0xD3, 0xFE, 0xAF, 0xD3, 0xFE],
    // LD BC,7FFDh : LD A,18h : OUT (C),A : LD A,10h : OUT (C),A, which shows the other screen
    &[0x01, 0xFD, 0x7F, 0x3E, 0x18, 0xED, 0x79, 0x3E, 0x10, 0xED, 0x79],
];

fn looping(model: Model, origin: u16, body: &[u8]) -> Spectrum {
    let mut spectrum = running(model, &[]);
    spectrum.put(origin, &[body, &[JP], &origin.to_le_bytes()].concat());
    (spectrum.cpu.pc, spectrum.cpu.iy) = (origin, 0x5C3A);
    spectrum
}

#[test]
fn a_random_waiting_loop_ends_as_it_would_step_by_step() {
    for seed in 0..150 {
        let mut random = Rng::with_seed(seed);
        let mut parts: Vec<_> = (0..random.u8(..5)).map(|_| random.choice(IDLE).unwrap()).collect();
        parts.extend(random.choice(BUSY).filter(|_| random.u8(..3) == 0));
        parts.extend(random.bool().then_some(&[EI][..]));
        random.shuffle(&mut parts);
        let origin = random.choice([0x6000, 0x7FF8, 0x9000, 0xBFF8]).unwrap();
        let mut spectrum = looping(MODELS[seed as usize % MODELS.len()], origin, &parts.concat());
        random.fill(&mut spectrum.board.memory.screen_mut()[..6912]);
        spectrum.cpu.sp = random.choice([0x5F00, 0xBF00]).unwrap();
        spectrum.cpu.i = random.choice([0x3F, 0x3F, 0xC0]).unwrap();
        if random.bool() {
            spectrum = spectrum.with_tape(tap(&[&with_checksum(0, b"unwanted")]));
        }
        for key in [Key::Space, Key::Left] {
            spectrum = assert_same_course(spectrum, 2, &mut random);
            spectrum.hold(key);
        }
        assert_same_course(spectrum, 1, &mut random);
    }
}

#[test]
fn only_a_loop_that_changes_nothing_is_skipped() {
    let cases = IDLE.map(|body| (body, true)).into_iter().chain(BUSY.map(|body| (body, false)));
    for (body, is_idle) in cases {
        let mut spectrum = looping(Model::Spectrum128, 0x6000, body);
        spectrum.set("joystick", "kempston");
        spectrum.run(Goal { cycle: Some(3000), pc: None });
        let Spectrum { cpu, board, .. } = &mut spectrum;
        IdleLoops::new().look(cpu, board, 60_000);
        assert_eq!(board.time > 50_000, is_idle, "{body:02X?}");
    }
}
