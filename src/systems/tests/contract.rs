//! What every registered model must do, on memory full of random code.

use std::collections::BTreeSet;

use fastrand::Rng;

use crate::{
    input::Input,
    machine::{Action, Drive, Goal, Machine, Stop},
    open::roms::Roms,
    rewind::History,
    state::{Bases, State},
    store,
    system::Model,
    systems,
};

const SEEDS: u64 = 3;
/// Long enough for a ROM to have put RAM in its place, and for a picture to have changed size.
const FRAMES: u32 = 12;

/// Calls `check` with each model's machine and a name for it, for each seed.
fn for_every_model(seeds: u64, check: impl Fn(Model, Box<dyn Machine>, &mut Rng, &str)) {
    for model in systems::models() {
        for seed in 0..seeds {
            let random = &mut Rng::with_seed(seed);
            let case = format!("{}, seed {seed}", model.spelling());
            check(model, random_machine(model, random), random, &case);
        }
    }
}

/// With its real ROM if that is at hand, and a random one if not.
fn random_machine(model: Model, random: &mut Rng) -> Box<dyn Machine> {
    let roms = Roms::new(&store::usual(), &[], None).unwrap().find(model).ok();
    let images = roms.as_ref().map_or(&[][..], |set| &set.images);
    let mut machine = model.system.build(model.spelling(), images).unwrap();
    machine.run_frames(FRAMES);
    let mut capture = machine.capture().into_owned();
    random.fill(capture.ram.to_mut());
    for rom in capture.media.iter_mut().filter(|_| roms.is_none()) {
        *rom = (0..rom.len()).map(|_| random.u8(..)).collect();
    }
    machine.restore(&capture, None).unwrap();
    machine.run_frames(2);
    machine
}

/// What a user might do. A jump gets the processor out of any loop or halt that it has found.
fn random_actions(machine: &dyn Machine, random: &mut Rng) -> [Action; 3] {
    let area = random.choice(machine.ram()).unwrap();
    let address = area.start.plus(random.u32(..area.bytes.len() as u32) & !3);
    let key = random.choice(machine.key_caps().concat()).unwrap().key;
    [
        Action::Input(if random.bool() { Input::Press(key) } else { Input::ReleaseAll }),
        Action::Poke(address, random.u8(..)),
        Action::SetRegister("PC", address.offset),
    ]
}

fn apply_random_actions(machines: &mut [&mut dyn Machine], random: &mut Rng) {
    for action in random_actions(machines[0], random) {
        machines.iter_mut().for_each(|machine| _ = machine.apply(&action));
    }
}

fn into_the_frame(machine: &dyn Machine, random: &mut Rng) -> Goal {
    Goal { cycle: Some(random.u32(..machine.frame().pace().cycles_per_frame)), pc: None }
}

#[track_caller]
fn assert_same(one: &dyn Machine, other: &dyn Machine, case: &str) {
    assert_eq!(one.now(), other.now(), "{case}");
    assert_eq!(one.registers(), other.registers(), "{case}");
    assert!(one.capture() == other.capture(), "{case}: the states differ");
    assert!(one.frame() == other.frame(), "{case}: the pictures differ");
    assert_eq!(one.frame().pace(), other.frame().pace(), "{case}");
}

#[test]
fn run_equals_step() {
    for_every_model(SEEDS, |_, mut running, random, case| {
        let (mut stepping, mut visited) = (running.fork(), BTreeSet::new());
        for _ in 0..FRAMES {
            apply_random_actions(&mut [&mut *running, &mut *stepping], random);
            if running.run(into_the_frame(&*running, random)) != Stop::FrameEnd {
                running.run_frames(1);
            }
            while stepping.step(&mut |_| {}) != Stop::FrameEnd {
                visited.insert(stepping.pc());
            }
            assert_same(&*running, &*stepping, case);
            assert!(running.samples() == stepping.samples(), "{case}: the sound differs");
        }
        assert!(visited.len() > FRAMES as usize, "{case}: hardly any code ran");
    });
}

#[test]
fn a_state_resumes_identically() {
    for_every_model(SEEDS, |model, mut unbroken, random, case| {
        apply_random_actions(&mut [&mut *unbroken], random);
        unbroken.run(into_the_frame(&*unbroken, random));
        let bytes = State::new(&*unbroken, "", &()).encode(Bases::Inside).unwrap();
        let state = State::decode(&bytes, &|_| unreachable!("the bases are inside")).unwrap();
        let mut resumed = model.restore(&state.capture, &state.summary.picture).unwrap();
        assert_same(&*unbroken, &*resumed, case);
        for _ in 0..FRAMES {
            apply_random_actions(&mut [&mut *unbroken, &mut *resumed], random);
            unbroken.run_frames(1);
            resumed.run_frames(1);
            assert_same(&*unbroken, &*resumed, case);
            assert!(unbroken.samples() == resumed.samples(), "{case}: the sound differs");
        }
    });
}

#[test]
fn rewind_is_exact() {
    for_every_model(1, |_, mut machine, random, case| {
        let (mut history, mut past) = (History::new(&*machine), Vec::new());
        // Far enough for several checkpoints on a real machine.
        for frame in 0..220 {
            if machine.run(into_the_frame(&*machine, random)) == Stop::FrameEnd {
                history.frame_ended(&*machine);
            }
            for action in random_actions(&*machine, random) {
                if machine.apply(&action).is_ok() {
                    history.log(machine.now(), action);
                }
            }
            past.extend((frame % 55 == 1).then(|| machine.fork()));
            machine.run_frames(1);
            history.frame_ended(&*machine);
        }
        for then in past.iter().rev() {
            machine = history.go_back(&*machine, then.now()).unwrap();
            assert_same(&*machine, &**then, case);
        }
    });
}

#[test]
fn random_code_cannot_panic_or_stop_the_frames() {
    for_every_model(SEEDS, |_, mut machine, random, case| {
        let first = machine.now().frame;
        for _ in 0..40 {
            apply_random_actions(&mut [&mut *machine], random);
            machine.run_frames(1);
            _ = (machine.status(), machine.text(), machine.is_busy());
        }
        assert_eq!(machine.now().frame, first + 40, "{case}");
    });
}

#[test]
fn a_refused_action_or_state_changes_nothing() {
    for_every_model(1, |_, mut machine, _, case| {
        let before = machine.fork();
        for action in [
            Action::Eject(Drive::Floppy(200)),
            Action::SetSwitch("no-such-switch", "on"),
            Action::SetRegister("NO-SUCH-REGISTER", 1),
        ] {
            assert!(machine.apply(&action).is_err(), "{case}: {action:?}");
        }
        let mut cut_short = before.capture();
        cut_short.ram.to_mut().pop();
        assert!(machine.restore(&cut_short, None).is_err(), "{case}");
        assert_same(&*machine, &*before, case);
    });
}

#[test]
fn a_system_lists_what_its_machines_have() {
    for model in systems::models() {
        let machine = model.system.build(model.spelling(), &[]).unwrap();
        assert_eq!(machine.profile().model, model.spelling());
        assert_eq!(systems::models().filter(|other| *other == model).count(), 1);
        for switch in machine.switches() {
            assert!(model.system.switches().iter().any(|it| it.name == switch.name), "{switch:?}");
        }
    }
}
