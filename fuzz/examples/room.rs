//! A Willy game's room as text: whatever is read is written and read back, and each engine either
//! refuses it or holds and draws it.

#![no_main]

use std::sync::LazyLock;

use orangery::internals::{
    games::willy::world::{Drawing, GameImage, Original, Rigour, text},
    machine::{Action, Drive},
    media::Medium,
    system::System,
    systems::spectrum::{Family, formats::tape::Tape},
};
use orangery_fuzz::accepted;

static IMAGES: LazyLock<[GameImage; 2]> = LazyLock::new(|| {
    let tapes: [&[u8]; 2] = [
        include_bytes!("../../roms-test/willy/jsw48.tap"),
        include_bytes!("../../roms-test/willy/jsw64-v.tap"),
    ];
    tapes.map(|bytes| {
        let mut machine = Family.build("128k", &[]).unwrap();
        let tape = Medium::Tape(std::sync::Arc::new(Tape::parse(bytes.into()).unwrap()));
        machine.apply(&Action::Insert(Drive::Tape, tape)).unwrap();
        machine.apply(&Action::Autoload).unwrap();
        Original::of(machine).unwrap().image().clone()
    })
});

libfuzzer_sys::fuzz_target!(|source: &str| {
    if let Some(edits) = accepted(text::parse_edits(source)) {
        for game in &*IMAGES {
            accepted(game.changed_to(&edits.applied_to(&game.world), Rigour::Lenient));
        }
    }
    let Some(parsed) = accepted(text::parse_room(source)) else { return };
    for game in &*IMAGES {
        let mut world = game.world.clone();
        world.rooms.insert(1, parsed.room.clone());
        let Some(GameImage { world, .. }) = accepted(game.changed_to(&world, Rigour::Strict))
        else {
            continue;
        };
        let room = &world.rooms[&1];
        world.draw(1, room, &Drawing { moves: 300, ..Drawing::default() });
        let printed = text::print_room(world.limits.kind, room);
        assert_eq!(text::parse_room(&printed).unwrap().room, *room);
    }
});
