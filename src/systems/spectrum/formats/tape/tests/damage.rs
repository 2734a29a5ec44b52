//! Tapes that are damaged, endless or too large.

use super::{
    super::head::{Call, Loop},
    *,
};

#[track_caller]
fn refusal(file: &[u8]) -> String {
    Tape::parse(file.into()).unwrap_err().0
}

#[test]
fn a_damaged_end_leaves_the_good_blocks_and_a_warning() {
    let data = with_checksum(0xFF, &[7; 50]);
    let as_tap = tap(&[&header(), &data]);
    let as_tzx = tzx(&[standard(9, &header()), standard(9, &data)]);
    for file in [as_tap, as_tzx] {
        let tape = open(&file[..file.len() - 10]);
        assert_eq!(tape.data_blocks().collect::<Vec<_>>(), [header()]);
        assert!(
            tape.warnings()[0].contains("from block 2 on: it is cut short by at least 10 bytes")
        );
        assert!(refusal(&file[..18]).contains("cut short"));
    }
}

#[test]
fn padding_is_not_damage() {
    let [tzx, pzx, _, tap] = samples();
    for file in [tzx, pzx, tap] {
        for filler in [0, 0x1A] {
            let padded = open(&[&file[..], &[filler; 99]].concat());
            assert_eq!(padded.warnings(), [""; 0]);
            assert_eq!(padded.write(padded.format()).unwrap().bytes, file);
        }
    }
}

#[test]
fn empty_and_foreign_files_are_refused() {
    assert_eq!(refusal(&[]), "the file is empty");
    assert!(refusal(&tzx(&[])).contains("no blocks"));
    assert!(refusal(&[0; 1000]).contains("not a usable TAP"));
    assert!(refusal(&b"Some words. ".repeat(9000)).contains("not a usable TAP"));
}

#[test]
fn a_tzx_is_read_whatever_version_it_claims() {
    assert_eq!(play(&[&b"ZXTape!\x1A\x0A\x01"[..], &tone(5, 1)].concat())[0], pulse(LOW, 5));
}

#[test]
fn lengths_that_lie_are_refused() {
    for lie in [
        block(0x14, &[1, 1], &[8, 0, 0, 0xFF, 0xFF, 0xFF]),
        block(0x19, &[0xFFFF, 0xFFFF], &[]),
        sized(&[0x19], &[0, 0, 255, 255, 255, 255, 0, 1, 0, 0, 0, 0, 0, 0, 0]),
        block(0x26, &[0xFFFF], &[]),
    ] {
        assert!(refusal(&tzx(&[lie])).contains("cut short"));
    }
}

#[test]
fn limits_are_named() {
    assert!(refusal(&tzx(&[tone(1, 1), vec![0x22; 100_000]])).contains("100000 blocks"));
    let long_loop = [block(0x24, &[65535], &[]), tone(1, 1).repeat(4), block(0x25, &[], &[])];
    assert!(refusal(&tzx(&long_loop)).contains("200000 blocks"));
    assert!(refusal(&vec![1; SIZE_LIMIT + 1]).contains("32 MB"));
    let bomb = crate::media::zlib::deflate(&vec![1; SIZE_LIMIT + 1]);
    let body = [&[0, 0, 0x44, 0xAC, 0, 2, 0, 0, 0, 0], &bomb[..]].concat();
    assert!(refusal(&tzx(&[sized(&[0x18], &body)])).contains("32 MB"));
}

fn jump(blocks: i16) -> Vec<u8> {
    block(0x23, &[blocks.cast_unsigned()], &[])
}

#[test]
fn a_cycle_with_nothing_to_load_ends_the_tape() {
    for cycle in [vec![jump(0)], vec![tone(1, 1), jump(-1)], vec![block(0x26, &[1, 0], &[])]] {
        let tape = open(&tzx(&cycle));
        assert!(tape.warnings()[0].contains("endless with nothing to load"));
        assert!(signals_from(&tape, Head::default()).take(9).count() <= 2);
    }
}

#[test]
fn a_cycle_with_data_goes_round() {
    let tape = open(&tzx(&[turbo([9; 6], 8, 0, b"a"), jump(-1)]));
    assert_eq!(tape.warnings(), ["block 2: it makes the tape endless"]);
    assert_eq!(signals_from(&tape, Head::default()).take(999).count(), 999);
}

#[test]
fn cycles_that_only_winding_reaches_still_make_progress() {
    let tape = open(&tzx(&[jump(9), jump(0), sized(&[0x2A], &[]), jump(-1)]));
    assert_eq!(signals_from(&tape, Head::at_block(1)).count(), 0);
    assert!(tape.is_spent(&Head::at_block(1)));
    let signals: Vec<_> = signals_from(&tape, Head::at_block(2)).take(4).collect();
    assert_eq!(signals, [Signal::StopIf48K, pulse(LOW, 3500)].repeat(2));
}

#[test]
fn idle_blocks_cost_tape_time() {
    let idle = [block(0x24, &[1000], &[]), block(0x25, &[], &[]), tone(1, 1)];
    assert!(matches!(play(&tzx(&idle))[0], Signal::Pulse { t_states: 900..1100, .. }));
}

fn random_head(random: &mut fastrand::Rng) -> Head {
    let mut number = || match random.u8(..8) {
        0 => random.u32(..),
        1 => u32::MAX,
        _ => random.u32(..16),
    };
    let in_loop = Some(Loop { first_block: number(), passes_left: number() as u16 });
    Head {
        block: number(),
        run: number() / 4,
        position: number(),
        repeats: number(),
        symbol_pulses: number() as u8,
        remainder: number(),
        high: number() % 2 == 0,
        edge_due: number() % 2 == 0,
        in_loop,
        in_call: Some(Call { caller: number(), target: number() as u16, outer_loop: in_loop }),
    }
}

fn exercise(tape: &Tape, mut head: Head) {
    tape.next_rom_block(&head).map(|block| block.head_after(usize::MAX));
    for _ in 0..20 {
        _ = (tape.part(&head), tape.is_spent(&head));
        assert!((0.0..=1.0).contains(&tape.block_progress(&head)));
        assert!(!matches!(tape.next(&mut head), Signal::Pulse { t_states: 0, .. }));
    }
}

#[test]
fn any_head_is_harmless() {
    let mut random = fastrand::Rng::with_seed(1);
    for tape in samples().map(|file| open(&file)) {
        assert_eq!(tape.warnings(), [""; 0]);
        (0..2000).for_each(|_| exercise(&tape, random_head(&mut random)));
    }
}

#[test]
fn a_head_survives_being_stored() {
    let head = random_head(&mut fastrand::Rng::with_seed(2));
    assert_eq!(serde_json::from_str::<Head>(&serde_json::to_string(&head).unwrap()).unwrap(), head);
}

#[test]
fn any_corruption_is_harmless() {
    for sample in samples() {
        for file in crate::media::corruptions(&sample, 300) {
            if let Ok(tape) = Tape::parse(file.into()) {
                (0..tape.blocks().len()).for_each(|block| exercise(&tape, Head::at_block(block)));
            }
        }
    }
}

#[test]
fn text_and_filler_are_not_tapes() {
    let lines = |line: &str| [b"A long text".to_vec(), line.repeat(100_000).into()].concat();
    let padded = [&[1, 0, 2][..], &[b' '; 100_000]].concat();
    for file in [lines("\n"), lines("\r\n"), lines("  \n\n"), padded] {
        assert_eq!(likeness(&file), Likeness::None);
    }
}
