use super::*;

#[test]
fn a_machine_that_is_still_booting_is_not_saved() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("early.state");
    let options = Options { is_interactive: true, ..Options::default() };
    let mut emulator = Emulator::open(Some(Path::new("mines").into()), options).unwrap();
    let refusal = emulator.execute(&Command::Save(file.clone())).unwrap_err().to_string();
    assert_eq!(refusal, "there is nothing to save until the program starts");
    assert!(!file.exists());
}

/// As the window opens it, with the boot cached in `store`.
fn open_interactively(store: &Arc<dyn Store>, file: &str) -> Emulator {
    let cache = crate::open::BootCacheOptions { folder: "cache".into(), build: String::new() };
    let options = Options {
        store: store.clone(),
        is_interactive: true,
        data_folder: Some("data".into()),
        boot_cache: Some(cache),
        ..Options::default()
    };
    Emulator::open(Some(Path::new(file).into()), options).unwrap()
}

#[test]
fn an_exit_slot_that_another_instance_wrote_meanwhile_is_set_aside() {
    let store: Arc<dyn Store> = Arc::new(crate::store::Memory::default());
    let [mut one, mut other] = [(); 2].map(|()| open_interactively(&store, "demo"));
    let slots = || store.paths_in(&store.paths_in("data/slots".as_ref())[0]);
    (0..2).for_each(|_| one.save_on_exit().unwrap());
    let theirs = store.read(&slots()[0]).unwrap();
    assert_eq!(slots().len(), 1);
    other.run_frame().unwrap();
    other.save_on_exit().unwrap();
    assert!(
        slots()[0].ends_with("exit-earlier-1.state") && store.read(&slots()[0]).unwrap() == theirs
    );
    assert!(other.take_notices()[0].text.contains("exit-earlier-1.state"));
}

fn run(emulator: &mut Emulator, commands: &str) {
    for command in command::split(commands) {
        emulator.execute(&command.parse().unwrap()).unwrap();
    }
}

fn last_notice(emulator: &mut Emulator) -> String {
    emulator.take_notices().pop().unwrap().text
}

fn store_with(files: &[(&str, &[u8])]) -> Arc<dyn Store> {
    let store: Arc<dyn Store> = Arc::new(crate::store::Memory::default());
    files.iter().for_each(|(name, bytes)| store.keep(name.as_ref(), bytes).unwrap());
    store
}

#[test]
fn a_load_says_what_it_does_to_the_cheats() {
    let mut emulator = open_interactively(&store_with(&[]), "demo");
    run(&mut emulator, "until ready; slot save; cheat Infinite lives on");
    assert_eq!(emulator.cheats_on(), 1);
    run(&mut emulator, "slot load");
    assert_eq!(last_notice(&mut emulator), "Loaded the quick slot, which turns Infinite lives off");
    assert_eq!(emulator.cheats_on(), 0);
    run(&mut emulator, "undo");
    assert_eq!(last_notice(&mut emulator), "Took the load back, which turns Infinite lives on");
    run(&mut emulator, "slot save; slot load");
    assert_eq!(last_notice(&mut emulator), "Loaded the quick slot");
}

#[test]
fn a_rebuilt_game_keeps_its_aids_and_its_slots_and_hands_those_on() {
    let tape = include_bytes!("../../roms-test/willy/jsw48.tap");
    let store = store_with(&[("game.tap", tape)]);
    let mut emulator = open_interactively(&store, "game.tap");
    run(&mut emulator, "until ready; aid grid on; slot save 1");
    store.write("game.tap".as_ref(), &[tape, &[2, 0, 0xFF, 0xFF][..]].concat()).unwrap();
    emulator.reopen().unwrap();
    run(&mut emulator, "slot load 1; slot save 2");
    assert!(emulator.aid_is_on(Aid::Grid));
    emulator.close().unwrap();
    run(&mut open_interactively(&store, "game.tap"), "slot load 1; slot load 2");
}

#[test]
fn any_kind_of_game_keeps_the_model_that_was_chosen_for_it() {
    let store = store_with(&[("a.scr", &[0; 6912])]);
    for (file, model) in [("demo", "48k"), ("basic", "128k"), ("a.scr", "16k"), ("savers", "a3010")]
    {
        let mut emulator = open_interactively(&store, file);
        assert_ne!(emulator.machine().profile().model, model);
        run(&mut emulator, &format!("model {model}"));
        assert_eq!(open_interactively(&store, file).machine().profile().model, model);
    }
}

#[test]
fn a_side_is_offered_where_it_would_be_a_guess_to_put_it_in() {
    let tape = include_bytes!("../../roms-test/spectrum/adventure.tap");
    let other = include_bytes!("../../roms-test/spectrum/ay.tap");
    let store = store_with(&[("games/g side 1.tap", tape), ("games/g side 2.tap", other)]);
    let mut emulator = open_interactively(&store, "games/g side 1.tap");
    run(&mut emulator, "until ready");
    assert_eq!(emulator.offer(), None);
    // A loader of data, whose flag no block has, passes the whole tape again.
    run(&mut emulator, "key enter; poke 50000 $3E $77 $11 5 0 $37 $CD $56 5 $18 $F5");
    run(&mut emulator, "register pc 50000; frames 1000");
    let offer = emulator.offer().unwrap();
    assert_eq!((&*offer.action, emulator.chosen()), ("Put in side 2", Some(0)));
    emulator.execute(&offer.command).unwrap();
    assert_eq!((emulator.offer(), emulator.chosen()), (None, Some(1)));
}

#[test]
fn an_added_file_is_not_written_over() {
    let store = store_with(&[("levels.txt", b"#####\n#@$.#\n#####\n")]);
    let mut options = Options { store, ..Options::default() };
    options.program.added.push("levels.txt".into());
    let mut emulator = Emulator::open(Some(Path::new("sokoban").into()), options).unwrap();
    let refusal = emulator.execute(&"dump 0 1 levels.txt".parse().unwrap()).unwrap_err();
    assert!(refusal.to_string().contains("this file is open"));
}
