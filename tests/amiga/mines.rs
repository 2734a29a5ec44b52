//! Mines, played by reading the screen.

use super::{
    player::{END, Item, Player},
    screen::Cell,
};
use crate::common::Sandbox;

/// Logic alone gets across about one field in two.
const MAX_GAMES: usize = 30;

#[test]
fn a_game_is_won_another_lost_and_a_third_found_again_with_the_scores() {
    play(&Sandbox::new(), &[]);
}

pub fn play(sandbox: &Sandbox, arguments: &[&str]) {
    let mut player = Player::start(sandbox, arguments);
    assert!(player.screen.field().iter().all(|&cell| cell == Cell::Seen(0)));
    player.pick(Item::Scores);
    let no_scores = player.screen.message();

    player.click(END);
    player.act("frames 65");
    assert_eq!([(0, 0), END].map(|it| player.screen.cell(it)), [Cell::Lit, Cell::Unseen]);
    mark_a_cell(&mut player);
    win(&mut player);
    lose(&mut player, sandbox);

    player.pick(Item::NewGame);
    player.shift_click(END);
    player.pick(Item::Scores);
    let (field, scores) = (player.screen.field(), player.screen.message());
    assert!(field.contains(&Cell::MarkedMine) && scores != no_scores);
    player.quit();
    assert_eq!(wins_and_losses(sandbox), [1, 1]);

    let mut player = Player::start(sandbox, arguments);
    player.pick(Item::Scores);
    assert_eq!(player.screen.field(), field);
    assert!(player.screen.message() == scores);
    // The game goes on, and the numbers on show are still true of the mines.
    player.shift_click(END);
    assert_eq!(player.screen.cell(END), Cell::MarkedOk);
    player.walk();
}

fn mark_a_cell(player: &mut Player) {
    for marker in [Cell::MarkedMine, Cell::MarkedOk, Cell::Unseen] {
        player.shift_click(END);
        assert_eq!(player.screen.cell(END), marker);
    }
}

fn win(player: &mut Player) {
    let has_won = (0..MAX_GAMES).any(|_| {
        player.pick(Item::NewGame);
        player.walk()
    });
    assert!(has_won);
    player.act("frames 50");
    let field = player.screen.field();
    let count = |kind| field.iter().filter(|&&cell| cell == kind).count();
    assert_eq!((player.screen.cell(END), count(Cell::Lit), count(Cell::Mine)), (Cell::Lit, 2, 15));
}

fn lose(player: &mut Player, sandbox: &Sandbox) {
    let mine = (0..MAX_GAMES).find_map(|_| {
        player.pick(Item::NewGame);
        player.deduce()[1].first().copied()
    });
    let mine = mine.unwrap();
    player.act("record quiet.wav; frames 25; record stop; record boom.wav");
    player.click(mine);
    player.act("frames 50; record stop");
    assert_eq!(player.screen.cell(mine), Cell::Lit);
    assert_eq!(player.screen.field().iter().filter(|&&cell| cell == Cell::Mine).count(), 14);
    for side in 0..2 {
        let loud =
            |file| sandbox.sound(file).iter().filter(|it| it[side].unsigned_abs() > 1000).count();
        assert!(loud("quiet.wav") == 0 && loud("boom.wav") > 4000, "{}", loud("boom.wav"));
    }
}

/// From `S:.MineScores` on the kept system disk.
fn wins_and_losses(sandbox: &Sandbox) -> [u16; 2] {
    let disk = sandbox.kept_named("disks", "disk.adf");
    sandbox.orangery(&["convert", disk.to_str().unwrap(), "kept"]).success();
    let saved = sandbox.read("kept/S/.MineScores");
    [12, 14].map(|offset| u16::from_be_bytes([saved[offset], saved[offset + 1]]))
}
