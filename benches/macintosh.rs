//! Whole Macintosh frames, with picture and sound. A real machine makes 60 a second, and
//! `scripts/compare-speed` sets a boot beside MAME, which is not a library.
//!
//! With `ORANGERY_CORPUS` set, it also times Apple's ROM booting from a floppy.

use std::{env, fs, hint::black_box, path::Path};

use criterion::{BatchSize, Criterion, Throughput, criterion_group, criterion_main};
use orangery::internals::{
    input::{Input, Key},
    machine::{Action, Drive, Goal, Machine, Stop},
    systems::macintosh::{
        formats::disk,
        hardware::{Macintosh, Model},
    },
};

/// Turns the overlay off and the sound on, then adds to all of the screen and the sound for ever.
fn screen_and_sound_writer() -> Macintosh {
    let words: [&[u16]; 10] = [
        &[0, 0x4000, 0x40, 8],
        &[0x13FC, 0x4F, 0xEF, 0xFFFE], // move.b #$4F, port A
        &[0x13FC, 0x7F, 0xEF, 0xE7FE], // move.b #$7F, its direction
        &[0x13FC, 0x87, 0xEF, 0xE5FE], // move.b #$87, port B's direction
        &[0x41F9, 0x3F, 0xA700],       // lea screen, a0
        &[0x303C, 0x163F],             // move.w #5695, d0
        &[0xD288],                     // add.l a0, d1
        &[0xD398],                     // add.l d1, (a0)+
        &[0x51C8, 0xFFFA],             // dbra d0
        &[0x60EC],
    ];
    let mut rom: Vec<u8> = words.concat().into_iter().flat_map(u16::to_be_bytes).collect();
    rom.resize(Model::Plus.rom_size(), 0);
    Macintosh::new(Model::Plus, rom.into()).unwrap()
}

/// The built-in game, which is about to draw this many levels in turn.
fn sokoban(levels: usize) -> Macintosh {
    let rom: &[u8] = include_bytes!("../tapes/sokoban/sokoban.rom");
    let mut macintosh = Macintosh::new(Model::Plus, rom.into()).unwrap();
    run(&mut macintosh, 60);
    for input in [Input::Press(Key::Char('n')), Input::ReleaseAll].iter().cycle().take(2 * levels) {
        macintosh.apply(&Action::Input(*input)).unwrap();
    }
    macintosh
}

fn system_on_floppy() -> Option<Macintosh> {
    let corpus = env::var_os("ORANGERY_CORPUS")?;
    let read = |name| fs::read(Path::new(&corpus).join("macintosh").join(name)).unwrap();
    let mut macintosh = Macintosh::new(Model::Plus, read("roms/plus.rom").into()).unwrap();
    let floppy = disk::medium(&read("systems/system-6.0.5.dsk"));
    macintosh.apply(&Action::Insert(Drive::Floppy(0), floppy)).unwrap();
    Some(macintosh)
}

fn run(macintosh: &mut Macintosh, frames: u64) {
    for _ in 0..frames {
        assert_eq!(macintosh.run(Goal::default()), Stop::FrameEnd);
        black_box((macintosh.frame(), macintosh.samples()));
    }
}

fn whole_frames(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("frame/macplus");
    for (name, start, skipped, frames) in [
        ("all-pixels-and-samples-change", Some(screen_and_sound_writer()), 5, 100),
        ("sokoban-drawing", Some(sokoban(24)), 5, 200),
        ("sokoban-idle", Some(sokoban(0)), 5, 200),
        ("floppy-boot", system_on_floppy(), 400, 500),
        ("finder-idle", system_on_floppy(), 2500, 100),
    ] {
        let Some(mut start) = start else { continue };
        run(&mut start, skipped);
        group.sample_size(10).throughput(Throughput::Elements(frames));
        group.bench_function(name, |bencher| {
            bencher.iter_batched_ref(
                || start.clone(),
                |macintosh| run(macintosh, frames),
                BatchSize::PerIteration,
            );
        });
    }
}

criterion_group!(benches, whole_frames);
criterion_main!(benches);
