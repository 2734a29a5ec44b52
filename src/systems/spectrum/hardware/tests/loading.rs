//! Loading small tapes of our own in the ways that real programs do.

use std::sync::Arc;

use super::*;
use crate::{
    cpu::z80::flag,
    machine::{DeckCommand, Drive, Output},
    media::Medium,
    systems::spectrum::formats::tape::{
        Tape,
        tests::{tap, with_checksum},
    },
};

const LD_BYTES: u16 = 0x0556;
pub const TARGET: u16 = 0xC000;
pub const DATA: &[u8] = b"The quick brown fox";

/// One turbo block with the ROM's pilot, these bit lengths and no pause.
pub fn turbo_tzx(zero: u16, block: &[u8]) -> Vec<u8> {
    let [low, high] = (block.len() as u16).to_le_bytes();
    let timings = [2168, 667, 735, zero, 2 * zero, 2400].map(u16::to_le_bytes).concat();
    [b"ZXTape!\x1A\x01\x14\x11", &timings[..], &[8, 0, 0, low, high, 0], block].concat()
}

/// `LD IX,target : LD DE,length : LD A,flag : SCF : CALL routine`, 13 bytes.
pub fn call_loader(routine: u16, flag: u8, length: u8) -> Vec<u8> {
    let ([low, high], [ixl, ixh]) = (routine.to_le_bytes(), TARGET.to_le_bytes());
    vec![0xDD, 0x21, ixl, ixh, 0x11, length, 0, 0x3E, flag, 0x37, 0xCD, low, high]
}
const AFTER_CALL: u16 = ORIGIN + 13;

impl Spectrum {
    pub(super) fn with_tape(mut self, file: Vec<u8>) -> Self {
        let medium = Medium::Tape(Arc::new(Tape::parse(file.into()).unwrap()));
        self.apply(&Action::Insert(Drive::Tape, medium)).unwrap();
        // Where the ROM's interrupt routine and its border colour expect to find them.
        (self.cpu.iy, self.board.time) = (0x5C3A, 100);
        self
    }

    /// Copies the ROM's loader to `page`, with `patches` by their ROM addresses.
    pub(super) fn with_loader_at(mut self, page: u8, patches: &[(u16, &[u8])]) -> Self {
        let mut code = self.get(0x0500, 0x105);
        for at in 0x56..code.len() - 2 {
            if matches!(code[at], 0xCD | 0xD2) && code[at + 2] == 0x05 {
                code[at + 2] = page;
            }
        }
        for &(address, bytes) in patches {
            let at = usize::from(address - 0x0500);
            code.splice(at..code.len().min(at + bytes.len()), bytes.iter().copied());
        }
        self.put(u16::from(page) << 8, &code);
        self
    }

    #[track_caller]
    fn assert_loaded(&self) {
        assert_eq!(
            (self.cpu.f & flag::CARRY, self.get(TARGET, DATA.len() as u32)),
            (1, DATA.to_vec())
        );
    }
}

#[test]
fn a_rom_block_takes_no_frames_and_leaves_what_the_slow_way_leaves() {
    let good = with_checksum(0xFF, DATA);
    let bad_checksum = [&good[..good.len() - 1], &[0x55]].concat();
    for (case, first, flag, length, verify) in [
        ("exact", &good, 0xFF, 19, false),
        ("longer than asked for", &good, 0xFF, 7, false),
        ("shorter than asked for", &good, 0xFF, 40, false),
        ("nothing asked for", &good, 0xFF, 0, false),
        ("another flag", &good, 0x42, 19, false),
        ("a bad checksum", &bad_checksum, 0xFF, 19, false),
        ("a failed verify", &good, 0xFF, 19, true),
    ] {
        let mut code = call_loader(LD_BYTES, flag, length);
        code[9] = if verify { 0xA7 } else { 0x37 };
        let [fast, slow] = ["on", "off"].map(|fast_load| {
            let mut spectrum = running(Model::Spectrum48, &code).with_tape(tap(&[first, &good]));
            spectrum.set("fast-load", fast_load);
            // The ROM's common exit, before it enables interrupts.
            spectrum.run_to_pc(0x053F, 300);
            (spectrum.cpu.fetches, spectrum.cpu.r_origin) = (0, 0);
            spectrum
        });
        assert_eq!((fast.now().frame, fast.cpu), (0, slow.cpu), "{case}");
        assert!(fast.get(0x4000, 0xC000) == slow.get(0x4000, 0xC000), "{case}");
        assert_eq!(fast.board.port_fe, slow.board.port_fe, "{case}");
        let next_pulses = |spectrum: &Spectrum| {
            let deck = spectrum.board.deck.as_ref().unwrap();
            let mut deck = deck.clone();
            deck.advance(spectrum.board.time, |_, _| {});
            *deck.head()
        };
        assert_eq!(next_pulses(&fast), next_pulses(&slow), "{case}");
    }
}

#[test]
fn the_rom_loader_can_be_entered_past_its_start() {
    let mut spectrum = running(Model::Spectrum48, &call_loader(0x9000, 0xFF, 19))
        .with_tape(tap(&[&with_checksum(0xFF, DATA)]));
    // INC D : EX AF,AF' : DEC D : JP 0562h
    spectrum.put(0x9000, &[0x14, 0x08, 0x15, 0xC3, 0x62, 0x05]);
    spectrum.run_to_pc(AFTER_CALL, 1);
    spectrum.assert_loaded();
}

#[test]
fn the_shortcut_does_not_fire_in_another_rom() {
    let mut spectrum =
        running(Model::Spectrum128, &[]).with_tape(tap(&[&with_checksum(0xFF, DATA)]));
    spectrum.out(0x7FFD, 0);
    (spectrum.cpu.pc, spectrum.cpu.ix, spectrum.cpu.de) = (0x056C, TARGET, 19);
    spectrum.step(&mut |_| {});
    assert!(!spectrum.deck().unwrap().has_played);
}

#[test]
fn a_tape_plays_at_the_same_real_speed_on_every_model() {
    for model in [Model::Spectrum48, Model::Spectrum128] {
        let mut spectrum = running(model, &[HALT]).with_tape(tap(&[&with_checksum(0, DATA)]));
        spectrum.apply(&Action::Deck(DeckCommand::Play)).unwrap();
        let mut edges = 0;
        let second = model.pace().cycles_per_second;
        spectrum.board.deck.unwrap().advance(second, |_, _| edges += 1);
        // A pilot is 807 Hz.
        assert!((1613..=1616).contains(&edges), "{model:?}: {edges}");
    }
}

#[test]
fn the_last_pulse_of_a_tape_is_not_lost() {
    let mut spectrum = running(Model::Spectrum48, &call_loader(LD_BYTES, 0xFF, 19))
        .with_tape(turbo_tzx(855, &with_checksum(0xFF, DATA)));
    spectrum.set("fast-load", "off");
    spectrum.run_to_pc(AFTER_CALL, 200);
    spectrum.assert_loaded();
}

/// `XOR A : IN A,(FEh)`, then `test`, and back while the zero flag is set.
fn key_wait(test: &[u8]) -> Vec<u8> {
    [&[0xAF, 0xDB, 0xFE], test, &[0x28, 0xFB - test.len() as u8]].concat()
}

#[test]
fn waiting_for_a_key_is_not_loading() {
    // With the key bits masked, and comparing the whole byte as careless programs do.
    for test in [&[0x2F, 0xE6, 0x1F][..], &[0xFE, 0xBF]] {
        let mut spectrum = running(Model::Spectrum48, &key_wait(test))
            .with_tape(tap(&[&with_checksum(0xFF, DATA)]));
        spectrum.frames(5);
        assert!(
            spectrum.cpu.pc < ORIGIN + 8
                && !spectrum.deck().unwrap().has_played
                && !spectrum.is_busy()
        );
    }
}

#[test]
fn the_tape_waits_through_a_menu_and_starts_again() {
    for (routine, fast_load) in [(LD_BYTES, "on"), (LD_BYTES, "off"), (0x9056, "on")] {
        let menu = [vec![DI], key_wait(&[0x2F, 0xE6, 0x1F])].concat();
        let code = [call_loader(routine, 1, 5), menu, call_loader(routine, 2, 19)].concat();
        let tape = tap(&[&with_checksum(1, b"first"), &with_checksum(2, DATA)]);
        let mut spectrum =
            running(Model::Spectrum48, &code).with_loader_at(0x90, &[]).with_tape(tape);
        spectrum.set("fast-load", fast_load);
        spectrum.frames(1000);
        let deck = spectrum.deck().unwrap();
        assert!(deck.has_played && !deck.playing && spectrum.get(TARGET, 5) == b"first");
        spectrum.hold(Key::Enter);
        spectrum.run_to_pc(ORIGIN + code.len() as u16, 400);
        spectrum.assert_loaded();
    }
}

#[test]
fn a_load_is_not_over_while_the_tape_leaves_time_for_decrypting() {
    // Ten seconds of tone between two blocks.
    let second = &turbo_tzx(855, &with_checksum(2, DATA))[10..];
    let tone = [0x12, 0x58, 0x1B, 0x88, 0x13];
    let tape = [&turbo_tzx(855, &with_checksum(1, DATA))[..], &tone, second].concat();
    let code = [call_loader(LD_BYTES, 1, 19), vec![DI, HALT]].concat();
    let mut spectrum = running(Model::Spectrum48, &code).with_tape(tape);
    let playing = [450, 250].map(|frames| {
        spectrum.frames(frames);
        spectrum.deck().unwrap().playing
    });
    assert_eq!(playing, [true, false]);
}

#[test]
fn a_deck_that_the_user_stops_stays_stopped() {
    let mut spectrum = running(Model::Spectrum48, &call_loader(LD_BYTES, 0xFF, 19))
        .with_tape(tap(&[&with_checksum(0xFF, DATA)]));
    spectrum.apply(&Action::Deck(DeckCommand::Stop)).unwrap();
    spectrum.frames(300);
    assert_eq!(spectrum.get(TARGET, 1), [0]);
    spectrum.apply(&Action::Deck(DeckCommand::Play)).unwrap();
    spectrum.run_to_pc(AFTER_CALL, 3);
    spectrum.assert_loaded();
}

#[test]
fn the_handover_comes_just_before_the_loaded_program() {
    for routine in [LD_BYTES, 0x9056] {
        let code = [call_loader(routine, 0xFF, 19), vec![DI, HALT]].concat();
        let spectrum = running(Model::Spectrum48, &code).with_loader_at(0x90, &[]);
        let mut spectrum = spectrum.with_tape(tap(&[&with_checksum(0xFF, DATA)]));
        let stops = (0..400).filter_map(|_| {
            (spectrum.run(Goal::default()) == Stop::Loaded).then_some(spectrum.cpu.pc)
        });
        assert_eq!(stops.collect::<Vec<_>>(), [AFTER_CALL]);
    }
}

#[test]
fn a_tape_of_only_a_screen_is_loaded_as_code() {
    let header = [&[3][..], b"picture   ", &[0x00, 0x1B, 0x00, 0x40, 0x00, 0x80]].concat();
    let screen = vec![0x2A; 6912];
    for model in [Model::Spectrum48, Model::Spectrum128] {
        let tape = tap(&[&with_checksum(0, &header), &with_checksum(0xFF, &screen)]);
        let mut spectrum = Spectrum::new(model, None).unwrap().with_tape(tape);
        spectrum.apply(&Action::Autoload).unwrap();
        spectrum.frames(700);
        assert!(spectrum.get(0x4000, 6912) == screen, "{model:?}: {:#?}", spectrum.text());
    }
}

#[test]
fn a_saved_block_is_sent_out() {
    let mut spectrum = running(Model::Spectrum48, &call_loader(0x04C2, 0x42, 19));
    spectrum.put(TARGET, DATA);
    spectrum.frames(1);
    assert_eq!(spectrum.take_output(), Some(Output::SavedBlock(with_checksum(0x42, DATA))));
}
