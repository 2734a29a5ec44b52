//! Hurrying a loader from edge to edge, against stepping through it.

use fastrand::Rng;

use super::{
    loading::{DATA, TARGET, call_loader, turbo_tzx},
    shortcuts::{MODELS, assert_same_course},
    *,
};
use crate::systems::spectrum::formats::tape::tests::{tap, with_checksum};

/// Edge loops of other shapes, to stand at the ROM's 05EDh. Each ends as the ROM's does.
fn edge_loops() -> Vec<Vec<u8>> {
    let found = [0x79, 0x2F, 0x4F, 0xE6, 0x07, 0xD3, 0xFE, 0x37, 0xC9];
    let loops: [&[u8]; 4] = [
        // The ROM's.
        &[0x04, 0xC8, 0x3E, 0x7F, 0xDB, 0xFE, 0x1F, 0xD0, 0xA9, 0xE6, 0x20, 0x28, 0xF3],
        // No test for BREAK, and the port's high byte is whatever A holds.
        &[0x04, 0xC8, 0x00, 0x00, 0xDB, 0xFE, 0x1F, 0x00, 0xA9, 0xE6, 0x20, 0x28, 0xF3],
        // A jump over the way out, and BIT.
        &[0x04, 0x20, 0x01, 0xC9, 0xDB, 0xFE, 0x0F, 0xA9, 0xCB, 0x6F, 0x28, 0xF4],
        // A loop that copies its counter, and so may not be skipped.
        &[0x04, 0xC8, 0x78, 0xF6, 0x7F, 0xDB, 0xFE, 0x1F, 0xA9, 0xE6, 0x20, 0x28, 0xF3],
    ];
    loops.map(|code| [code, &found].concat()).into()
}

#[test]
fn skipping_through_any_edge_loop_is_exact() {
    let mut random = Rng::with_seed(4);
    for (index, edge_loop) in edge_loops().iter().enumerate() {
        for (model, page) in [(Model::Spectrum48, 0x90), (Model::Spectrum128, 0x70)] {
            let code =
                [call_loader(u16::from(page) << 8 | 0x56, 0xFF, 19), vec![DI, HALT]].concat();
            // Contended code is slower, so it gets a shorter delay and a lower threshold for a 1.
            let slower: &[(u16, &[u8])] =
                &[(0x05E8, &[0x10]), (0x05CF, &[0xC8]), (0x0588, &[0xBC])];
            let patches = [
                &[(0x05ED, &edge_loop[..]), (0x0573, &[1])][..],
                if page < 0x80 { slower } else { &[] },
            ];
            let spectrum = running(model, &code).with_loader_at(page, &patches.concat());
            let spectrum = spectrum.with_tape(turbo_tzx(855, &with_checksum(0xFF, DATA)));
            let done = assert_same_course(spectrum, 90, &mut random);
            assert!(
                done.cpu.halted && done.get(TARGET, 19) == DATA,
                "loop {index} in page {page:02X}"
            );
        }
    }
}

/// A wait for an edge, of a random shape, which then starts again.
fn random_edge_loop(random: &mut Rng, origin: u16) -> Vec<u8> {
    // NOP; RRA; CPL; INC A; LD E,n; LD L,H; OR E; LD A,(nn); BIT 0,C.
    let fillers: [&[u8]; 9] = [
        &[0],
        &[0x1F],
        &[0x2F],
        &[0x3C],
        &[0x1E, 7],
        &[0x6C],
        &[0xB3],
        &[0x3A, 0, 0x5B],
        &[0xCB, 0x41],
    ];
    // INC B and DEC D, with or without a RET Z, and DJNZ to the next address.
    let counters: [&[u8]; 6] = [&[0x04, 0xC8], &[0x15, 0xC8], &[0x04], &[0x15], &[0x10, 0], &[]];
    let mut parts: Vec<_> = (0..random.u8(..4)).map(|_| fillers[random.usize(..9)]).collect();
    parts.push(counters[random.usize(..6)]);
    // LD A,7Fh makes the port look contended.
    parts.push(if random.bool() { &[0x3E, 0x7F] } else { &[] });
    random.shuffle(&mut parts);
    // IN A,(FEh) : XOR C : AND 40h : JR Z,origin
    let mut code = [&parts.concat()[..], &[0xDB, 0xFE, 0xA9, 0xE6, 0x40, 0x28]].concat();
    code.push(!(code.len() as u8));
    // LD A,C : CPL : LD C,A : OUT (FEh),A : JP origin
    [&code[..], &[0x79, 0x2F, 0x4F, 0xD3, 0xFE, 0xC3], &origin.to_le_bytes()].concat()
}

#[test]
fn a_run_through_a_random_edge_loop_is_exact_wherever_it_stops() {
    for seed in 0..400 {
        let mut random = Rng::with_seed(seed);
        let origin = [0x6000, 0x7FFA, 0x9008, 0xBFF8][random.usize(..4)];
        let mut free = running(MODELS[seed as usize % MODELS.len()], &[])
            .with_tape(tap(&[&with_checksum(0, DATA)]));
        free.put(origin, &random_edge_loop(&mut random, origin));
        // Every return leads back to the loop.
        free.put(0xA000, &origin.to_le_bytes().repeat(100));
        (free.cpu.pc, free.cpu.sp) = (origin, 0xA000);
        let mut stepped = free.clone();
        while free.now().frame < 3 {
            let cycle = free.now().cycle + random.u32(1..3000);
            free.run(Goal { cycle: Some(cycle), pc: None });
            while stepped.now() < free.now() {
                stepped.step(&mut |_| {});
            }
            assert_eq!((free.cpu, free.now()), (stepped.cpu, stepped.now()), "seed {seed}");
        }
        assert!(free.deck().unwrap().has_played, "seed {seed}");
    }
}

/// About to load 250 random bytes with a copy of the ROM's loader, and then halt. Also gives them.
fn loading_at_length(
    model: Model,
    patches: &[(u16, &[u8])],
    random: &mut Rng,
) -> (Spectrum, Vec<u8>) {
    let data: Vec<_> = (0..250).map(|_| random.u8(..)).collect();
    let code = [call_loader(0x9056, 0xFF, 250), vec![DI, HALT]].concat();
    let patches = [&[(0x0573, &[1][..])], patches].concat();
    let spectrum = running(model, &code).with_loader_at(0x90, &patches);
    (spectrum.with_tape(turbo_tzx(855, &with_checksum(0xFF, &data))), data)
}

#[test]
fn the_passages_between_edges_are_exact_even_if_the_loader_changes() {
    // What follows an edge: the ROM's own; a count of edges in memory; a change to the loader's
    // delay, of 20 or 22 turns; and a write to the screen. Each then does as the ROM's does.
    let extras: [&[u8]; 4] = [
        &[],
        &[0x3A, 0x00, 0x5B, 0x3C, 0x32, 0x00, 0x5B],
        &[0x78, 0xE6, 0x02, 0xF6, 0x14, 0x32, 0xE8, 0x90],
        &[0x78, 0x32, 0x00, 0x59],
    ];
    let found = [0x79, 0x2F, 0x4F, 0xE6, 0x07, 0xF6, 0x08, 0xD3, 0xFE, 0x37, 0xC9];
    for (seed, extra) in (0..).zip(extras.repeat(2)) {
        let mut random = Rng::with_seed(seed);
        let ending = [extra, &found].concat();
        let model = MODELS[seed as usize / extras.len()];
        let (spectrum, data) = loading_at_length(model, &[(0x05FA, &ending)], &mut random);
        let done = assert_same_course(spectrum, 160, &mut random);
        assert!(done.cpu.halted && done.get(TARGET, 250) == data, "seed {seed}");
    }
}

#[test]
fn skimming_loads_the_same_bytes_in_less_time() {
    // RR L in place of RL L, with the marker at the other end, takes the bits in the other order.
    let reversed: &[(u16, &[u8])] = &[(0x05C9, &[0x80]), (0x05D2, &[0x1D])];
    for (patches, can_be_skimmed) in [(&[][..], true), (reversed, false)] {
        let [whole, skimmed] = [false, true].map(|skims| {
            let mut spectrum = loading_at_length(MODELS[0], patches, &mut Rng::with_seed(1)).0;
            if skims {
                spectrum.skim_tapes();
            }
            spectrum.run_to_pc(ORIGIN + 14, 200);
            spectrum
        });
        assert_eq!(whole.cpu.de, 0);
        assert_eq!(whole.get(TARGET, 250), skimmed.get(TARGET, 250));
        assert_eq!(skimmed.now().frame + 50 < whole.now().frame, can_be_skimmed);
    }
}
