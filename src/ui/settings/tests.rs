use std::fs;

use super::*;

fn file_of(bytes: impl AsRef<[u8]>) -> (tempfile::TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("settings.toml");
    fs::write(&path, bytes).unwrap();
    (folder, path)
}

fn keys(settings: &Settings, hotkey: Hotkey) -> Vec<String> {
    settings.hotkeys[&hotkey].0.iter().map(|binding| binding.key.to_string()).collect()
}

#[test]
fn the_template_states_the_true_defaults() {
    assert_eq!(Settings::parse("").unwrap(), Settings::usual());
    assert_eq!(keys(&Settings::usual(), Hotkey::Help), ["f1"]);
}

#[test]
fn each_kind_of_mistake_is_named_by_its_line() {
    for (mistake, cause) in [
        ("volume = 101", "from 0 to 100"),
        ("volume = \"loud\"", "from 0 to 100"),
        ("volme = 3", "volme"),
        ("scaling = whole", "quoted"),
        ("arrows = \"mouse\"", "joystick"),
        ("hotkeys.help = \"f13\"", "f13"),
        ("hotkeys.help = [\"f1\", \"ctrl+h\"]", "host+"),
        ("hotkeys.jump = \"f1\"", "jump"),
        ("keys.w = \"sideways\"", "sideways"),
        ("keys.joy-up = \"w\"", "joy-up"),
        ("gamepad.south = \"dance\"", "dance"),
    ] {
        let message = Settings::parse(&format!("# Mine\nscale = 2\n{mistake}\n")).unwrap_err();
        let message = message.to_string();
        assert!(message.starts_with("line 3: ") && message.contains(cause), "{mistake}: {message}");
    }
}

#[test]
fn a_wrong_switch_position_is_named_by_its_line() {
    let (_folder, path) = file_of("[switches]\nstick = \"Left\"\nlamp = \"dim\"\n");
    let file = SettingsFile::open(&store::usual(), &path).unwrap();
    assert_eq!(file.switch("stick", &["left", "right"]).unwrap(), Some("left"));
    let message = file.switch("lamp", &["on", "off"]).unwrap_err().to_string();
    assert!(message.ends_with("line 3: lamp is one of on, off"), "{message}");
}

#[test]
fn a_key_that_the_player_takes_loses_its_usual_use() {
    let settings =
        Settings::parse("scaling = \"WHOLE\"\nhotkeys.rewind = \"Tab\"\nkeys.f12 = \"space\"")
            .unwrap();
    assert_eq!(settings.scaling, Scaling::Whole);
    assert_eq!(keys(&settings, Hotkey::Rewind), ["tab"]);
    assert_eq!(keys(&settings, Hotkey::FastForward), ["page-down"]);
    assert_eq!(keys(&settings, Hotkey::Menu), ["esc", "menu"]);
}

#[test]
fn a_change_keeps_the_comments() {
    let (_folder, path) = file_of("# Mine\nvolume = 10 # quiet\n");
    let mut file = SettingsFile::open(&store::usual(), &path).unwrap();
    file.change(Change::Volume(20)).unwrap();
    file.change(Change::Switch { name: "stick", position: "left" }).unwrap();
    let expected = "# Mine\nvolume = 20 # quiet\n\n[switches]\nstick = \"left\"\n";
    assert_eq!(fs::read_to_string(&path).unwrap(), expected);
}

#[test]
fn every_change_is_there_the_next_time() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new/settings.toml");
    let mut file = SettingsFile::open(&store::usual(), &path).unwrap();
    let scaling = Change::Scaling(Scaling::Whole);
    let arrows = Change::Arrows(Arrows::Cursor);
    for change in [scaling, arrows, Change::FastForward(9), Change::OfferResume(false)] {
        file.change(change).unwrap();
    }
    let again = SettingsFile::open(&store::usual(), &path).unwrap().settings;
    assert_eq!(
        (again.scaling, again.arrows, again.fast_forward.0, again.offer_resume),
        (Scaling::Whole, Arrows::Cursor, 9, false)
    );
}

#[test]
fn a_file_with_a_mistake_is_left_alone() {
    let (_folder, path) = file_of("volume = 10\n");
    let mut file = SettingsFile::open(&store::usual(), &path).unwrap();
    fs::write(&path, "volume = ten\n").unwrap();
    assert!(SettingsFile::open(&store::usual(), &path).is_err());
    assert!(file.change(Change::Volume(50)).is_err());
    assert_eq!(file.get().volume.0, 50);
    assert_eq!(fs::read_to_string(&path).unwrap(), "volume = ten\n");
}

#[test]
fn a_file_is_read_however_an_editor_saved_it() {
    let text = "# Caf\u{e9}\r\nvolume = 10\r\n";
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin = text.chars().map(|character| character as u8).collect();
    for bytes in [format!("\u{feff}{text}").into_bytes(), utf16, latin] {
        let (_folder, path) = file_of(bytes);
        assert_eq!(SettingsFile::open(&store::usual(), &path).unwrap().get().volume.0, 10);
    }
}

#[test]
fn a_damaged_file_is_read_or_refused_with_a_line() {
    let mut random = fastrand::Rng::with_seed(3);
    let sound = "volume = 10\n[hotkeys]\nhelp = [\"f1\", \"host+h\"]\n[gamepad]\nsouth = \"a\"\n";
    for _ in 0..300 {
        let mut bytes = sound.as_bytes().to_vec();
        bytes[random.usize(..sound.len())] = random.u8(..);
        if let Err(error) = Settings::parse(&text::decode(&bytes)) {
            let message = error.to_string();
            assert!(message.starts_with("line ") && !message.contains(char::is_control));
        }
    }
}

#[test]
fn a_key_may_be_named_as_its_own_machine_names_it() {
    let settings = Settings::parse("keys.f6 = \"Right-Amiga\"\ngamepad.west = \"amiga\"").unwrap();
    assert_eq!(settings.keys[&HostKey::Shared(Key::F(6))], Key::RightMeta);
    assert_eq!(settings.gamepad[&Button::West], ButtonUse::Key(Key::Meta));
}

/// `tests/stored.rs` tells how the first release made it.
#[test]
fn a_released_file_means_what_it_meant() {
    let (_folder, path) = file_of(include_str!("../../../tests/fixtures/settings-v1.toml"));
    let file = SettingsFile::open(&store::usual(), &path).unwrap();
    let it = file.get();
    assert_eq!((it.scale.0, it.volume.0, it.fast_forward.0), (2, 60, 10));
    assert_eq!((it.scaling, it.arrows, it.offer_resume), (Scaling::Fill, Arrows::Joystick, false));
    assert_eq!(file.switch("joystick", &["kempston", "sinclair1"]).unwrap(), Some("sinclair1"));
    assert_eq!(keys(it, Hotkey::QuickSave), ["f7"]);
    assert_eq!(keys(it, Hotkey::TrainingAids), [""; 0]);
    assert_eq!(it.keys[&HostKey::Shared(Key::Char('w'))], Key::Char('p'));
    assert_eq!(it.gamepad[&Button::North], ButtonUse::Hotkey(Hotkey::QuickSave));
}
