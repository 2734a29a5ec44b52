//! The lazy, changes-only picture against one that is drawn cell by cell as the beam goes.

use super::*;
use crate::{systems::spectrum::hardware::memory::bank_index, video::Rgb};

fn rgb(colour: u8, bright: bool) -> Rgb {
    let level = if bright { 0xFF } else { 0xD7 };
    let [blue, red, green] = [1, 2, 4].map(|bit| if colour & bit == 0 { 0 } else { level });
    red << 16 | green << 8 | blue
}

fn cell(screen: &[u8], border: u8, inverted: bool, line: usize, column: usize) -> [Rgb; 8] {
    if !(24..216).contains(&line) || !(4..36).contains(&column) {
        return [rgb(border, false); 8];
    }
    let (y, x) = (line - 24, column - 4);
    let (bitmap, attribute) =
        (screen[y / 64 * 2048 + y % 8 * 256 + y / 8 % 8 * 32 + x], screen[6144 + y / 8 * 32 + x]);
    std::array::from_fn(|pixel| {
        let ink = (bitmap << pixel >= 0x80) != (inverted && attribute >= 0x80);
        rgb(if ink { attribute } else { attribute >> 3 }, attribute & 0x40 != 0)
    })
}

#[test]
fn random_changes_show_from_the_cell_that_the_beam_is_in() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut spectrum = running(Model::Spectrum128, &[]);
    let board = &mut spectrum.board;
    for frame in 0..36 {
        let mut expected = Vec::new();
        for (line, column) in (0..240).flat_map(|line| (0..40).map(move |column| (line, column))) {
            let time = 14_362 - 24 * 228 - 16 + line * 228 + column * 4 + random.u32(..4);
            let near_beam = 6144 + (line as usize).saturating_sub(24) / 8 * 32 + random.usize(..32);
            let screen_start = bank_index(board.memory.paging().screen_bank());
            match random.u32(..if frame % 3 == 0 { 40 } else { 4000 }) {
                0 => board.write_ula(random.u8(..), time),
                1..4 => board.store(screen_start + random.usize(..6912), random.u8(..), time),
                4..8 => board.store(screen_start + near_beam, random.u8(..), time),
                8 if line % 8 == 0 => drop(board.output(0x3FFD, random.u8(..) & 8, time - 1)),
                _ => {}
            }
            let (screen, inverted) = (board.memory.screen(), frame % 32 >= 16);
            expected.extend(cell(screen, board.port_fe, inverted, line as usize, column as usize));
        }
        board.time = board.timing.frame;
        board.end_frame(board.time);
        assert!(board.display.frame().pixels() == expected, "frame {frame}");
    }
}

#[test]
fn a_border_that_is_painted_late_looks_the_same_at_any_moment() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut boards = [(); 2].map(|()| running(Model::Spectrum48, &[]).board);
    for frame in 1..60 {
        let mut time = 0;
        while time < 70_000 {
            time += random.u32(..2000);
            let (change, index, value) = (random.u8(..20), random.usize(..6912), random.u8(..));
            for board in &mut boards {
                match change {
                    0 => board.draw(time),
                    1..8 => board.store(bank_index(5) + index, value, time),
                    _ => board.write_ula(value & 7, time),
                }
            }
            if frame % 3 == 0 {
                assert!(boards[0].display.frame() == boards[1].display.frame(), "{frame}:{time}");
            }
        }
        for (board, keeps) in boards.iter_mut().zip([false, random.u8(..5) > 0]) {
            board.draw(u32::MAX);
            board.display.keep_stripes(keeps);
            board.display.begin_frame(frame);
        }
    }
}

#[test]
fn the_pentagons_border_changes_at_any_t_state() {
    for late in 0..9 {
        let mut spectrum = running(Model::Pentagon, &[]);
        let board = &mut spectrum.board;
        // On the line above the paper.
        board.write_ula(1, 17_986 - 224 + late);
        board.draw(u32::MAX);
        let line = &board.display.frame().pixels()[23 * 320..][..320];
        let change = 32 + 2 * late as usize;
        assert_eq!(line, [vec![0; change], vec![rgb(1, false); 320 - change]].concat());
    }
}

#[test]
fn snow_falls_only_while_i_points_at_contended_memory() {
    let picture = |model, i, snow| {
        // LD A,0 : JR $-2, whose refreshes drift against the ULA's fetches.
        let mut spectrum = running(model, &[0x3E, 0x00, 0x18, 0xFC]);
        spectrum.put(0x4000, &std::array::from_fn::<u8, 6912, _>(|offset| offset as u8 & 0x7F));
        spectrum.set("snow", snow);
        spectrum.cpu.i = i;
        spectrum.frames(2);
        spectrum.frame().clone()
    };
    let clean = picture(Model::Spectrum48, 0x3F, "on");
    assert!(picture(Model::Spectrum48, 0x40, "on") != clean);
    assert!(picture(Model::Spectrum48, 0x40, "off") == clean);
    assert!(picture(Model::Plus2A, 0x40, "on") == clean);
}
