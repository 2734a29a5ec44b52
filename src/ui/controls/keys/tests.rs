use super::*;

const GAME: Reading = Reading { typing: false, key_up_frames: 5, unread: false };
const TYPING: Reading = Reading { typing: true, key_up_frames: 5, unread: false };
const A: Key = Key::Char('a');
const B: Key = Key::Char('b');

/// The keys, and what the machine had down in each frame.
struct Trial {
    keys: Keys,
    reading: Reading,
    frames: Vec<Vec<Key>>,
}

impl Trial {
    fn new(reading: Reading) -> Self {
        Self { keys: Keys::default(), reading, frames: Vec::new() }
    }

    fn press(&mut self, key: Key) -> &mut Self {
        self.keys.press(
            Source::Picture(key),
            Chord { keys: vec![key], exact: false },
            self.reading,
        );
        self
    }

    fn release(&mut self, key: Key) -> &mut Self {
        self.keys.release(Source::Picture(key));
        self
    }

    fn tap(&mut self, key: Key) -> &mut Self {
        self.press(key).release(key)
    }

    fn run(&mut self, frames: usize) -> &mut Self {
        for _ in 0..frames {
            let mut down = self.frames.last().cloned().unwrap_or_default();
            self.keys.next_frame(self.reading, false, &mut |input| match input {
                Input::Press(key) => down.push(key),
                Input::Release(key) => down.retain(|&other| other != key),
                _ => panic!("{input:?}"),
            });
            self.frames.push(down);
        }
        self
    }

    /// The presses that a program sees if it looks once in five frames.
    fn seen(&self, phase: usize) -> Vec<Vec<Key>> {
        let mut looks: Vec<_> = self.frames.iter().skip(phase).step_by(5).cloned().collect();
        looks.dedup();
        looks.retain(|keys| !keys.is_empty());
        looks
    }
}

#[test]
fn taps_within_one_frame_are_all_seen_by_a_game_that_looks_once_in_five() {
    let mut random = fastrand::Rng::with_seed(5);
    for reading in [GAME, TYPING] {
        let typed: Vec<Key> = (0..40).map(|_| Key::Char(random.char('a'..='c'))).collect();
        let mut trial = Trial::new(reading);
        for &key in &typed {
            trial.tap(key).run(random.usize(0..3));
        }
        trial.run(500);
        for phase in 0..5 {
            assert_eq!(trial.seen(phase), typed.iter().map(|&key| vec![key]).collect::<Vec<_>>());
        }
    }
}

#[test]
fn a_tap_waits_a_while_to_be_read() {
    let mut trial = Trial::new(Reading { unread: true, ..GAME });
    trial.tap(A).run(15).reading = GAME;
    trial.run(1).reading.unread = true;
    trial.tap(B).run(40);
    let frames_of = |key| trial.frames.iter().filter(|keys| keys.contains(&key)).count();
    assert_eq!((frames_of(A), frames_of(B)), (15, 25));
}

#[test]
fn a_held_key_goes_down_and_up_with_no_delay() {
    let mut trial = Trial::new(GAME);
    trial.press(A).press(B).run(10).release(A).run(1);
    assert_eq!(trial.frames[0], [A, B]);
    assert_eq!(trial.frames[10], [B]);
}

#[test]
fn steering_does_not_wait_behind_a_hammered_key() {
    let mut trial = Trial::new(GAME);
    for _ in 0..100 {
        trial.tap(A);
    }
    trial.press(Key::JoyLeft).press(B).run(200);
    assert!(trial.frames[0].contains(&Key::JoyLeft));
    assert!(trial.frames[2].contains(&B));
    assert!(trial.frames[150..].iter().all(|keys| !keys.contains(&A)));
}

#[test]
fn shift_stays_with_the_letter_that_it_was_held_for() {
    let mut trial = Trial::new(TYPING);
    trial.tap(B).press(Key::Shift).tap(A).release(Key::Shift).tap(B).run(40);
    assert_eq!(trial.seen(0), [vec![B], vec![Key::Shift, A], vec![B]]);
}

#[test]
fn shift_is_lifted_for_a_symbol_that_the_machine_types_without_it() {
    let mut trial = Trial::new(TYPING);
    trial.press(Key::Shift).run(3);
    let quote = Chord { keys: vec![Key::Symbol, A], exact: true };
    trial.keys.press(Source::Picture(B), quote, TYPING);
    trial.run(1).release(B).run(10);
    assert_eq!(trial.frames[3], [Key::Symbol, A]);
    assert_eq!(trial.frames[13], [Key::Shift]);
}

#[test]
fn overlapping_letters_each_have_the_keyboard_to_themselves() {
    let mut trial = Trial::new(TYPING);
    trial.press(A).press(B).run(3).release(A).run(1).release(B).run(20);
    assert!(trial.frames.contains(&vec![A]) && trial.frames.contains(&vec![B]));
}

#[test]
fn overlapping_keys_do_not_share_their_shifts() {
    let mut trial = Trial::new(TYPING);
    let colon = Chord { keys: vec![Key::Shift, Key::Char(';')], exact: true };
    trial.press(Key::Shift).press(A).release(Key::Shift).run(2).press(B).run(1);
    assert_eq!(trial.frames[2], [A, B]);
    trial.release(A).release(B).run(20);
    trial.keys.press(Source::Picture(Key::Char('.')), colon, TYPING);
    trial.run(2).press(A).run(10);
    assert!(trial.frames[23..].iter().all(|keys| keys.len() != 3));
    assert_eq!(trial.frames.last().unwrap(), &[A]);
}

#[test]
fn the_joystick_does_not_wait_for_the_cursor_key_that_goes_with_it() {
    let mut trial = Trial::new(TYPING);
    let both = Chord { keys: vec![Key::Left, Key::JoyLeft], exact: false };
    trial.tap(A).tap(B).keys.press(Source::Picture(Key::Left), both, TYPING);
    trial.run(20);
    assert_eq!(trial.frames[0], [A, Key::JoyLeft]);
    assert!(trial.frames[19].contains(&Key::Left));
}
