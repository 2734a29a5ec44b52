//! Playing in a browser. This is only what the page in `web/` calls; the page itself sees to
//! storage, sound, input and time.

mod files;
mod link;
mod picture;
mod report;

use std::path::Path;

use anyhow::Result;
use serde::de::{DeserializeOwned, IntoDeserializer, value};
use serde_json::json;
use wasm_bindgen::prelude::*;

use self::{files::Files, link::Link, picture::Picture};
use crate::{
    api,
    emulator::Emulator,
    input::Key,
    machine::KeyCap,
    media, open,
    ui::{Event, MouseButton, Places, Player, Point, Purpose, Size, settings::HostKey},
};

/// What is written here, the page hands over as a download.
const DOWNLOADS: &str = "/downloads";

#[wasm_bindgen]
extern "C" {
    /// In milliseconds.
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

fn thrown(error: anyhow::Error) -> JsError {
    JsError::new(&format!("{error:#}"))
}

/// A button or a hotkey, as the settings spell it.
fn named<T: DeserializeOwned>(name: &str) -> Result<T, value::Error> {
    T::deserialize(name.into_deserializer())
}

/// A key, as the settings spell it, or else by a number of the page's own.
fn host_key(name: &str) -> Result<HostKey, JsError> {
    match name.strip_prefix("extra-") {
        Some(number) => Ok(HostKey::Extra(number.parse()?)),
        None => Ok(named(name)?),
    }
}

/// The length of the longest file that is read, given its first 12 bytes.
#[wasm_bindgen(js_name = sizeLimit)]
pub fn size_limit(first_bytes: &[u8]) -> f64 {
    media::size_limit(first_bytes) as f64
}

#[wasm_bindgen(js_name = isBuiltIn)]
pub fn is_built_in(name: &str) -> bool {
    open::built_in_programs().any(|program| program.name.eq_ignore_ascii_case(name))
}

/// Whether a file holds anything that can be opened.
#[wasm_bindgen(js_name = isReadable)]
pub fn is_readable(file: &str) -> bool {
    open::Source::read(&Files::store(), Path::new(file).into()).is_ok()
}

/// Copies the ROMs and system disks in a file to a folder, and gives a line for each.
#[wasm_bindgen(js_name = addRoms)]
pub fn add_roms(file: &str, folder: &str) -> Result<Vec<String>, JsError> {
    open::library::add(&Files::store(), file.as_ref(), folder.as_ref()).map_err(thrown)
}

/// Does what `orangery run` does, and returns what it prints.
#[wasm_bindgen]
pub fn run(link: &str, commands: &str) -> Result<String, JsError> {
    let run = || {
        let link = Link::from_json(link)?;
        let mut emulator = Emulator::open(link.origin(), link.options()?)?;
        let printed = api::execute(&mut emulator, commands);
        emulator.close().and(printed)
    };
    run().map_err(thrown)
}

#[wasm_bindgen]
pub struct Host {
    player: Player,
    picture: Picture,
    /// What the picker was last opened for.
    purpose: Purpose,
}

/// Starting, and letting time pass.
#[wasm_bindgen]
impl Host {
    /// `build` tells this build of Orangery from any other.
    #[wasm_bindgen(constructor)]
    pub fn new(link: &str, build: &str) -> Result<Self, JsError> {
        let start = || {
            let (link, data) = (Link::from_json(link)?, Path::new(link::DATA));
            let places = Places {
                settings: Some(data.join("settings.toml")),
                recent: Some(data.join("recent.json")),
                captures: DOWNLOADS.into(),
                home: None,
            };
            Player::start(link.origin(), link.options_for_playing(build)?, places)
        };
        Ok(Self {
            player: start().map_err(thrown)?,
            picture: Picture::default(),
            purpose: Purpose::Open,
        })
    }

    /// Says how long the tick should last. A machine that is running fast stops at `deadline`.
    pub fn tick(&mut self, deadline: f64) -> f64 {
        self.player.tick(|| now() < deadline).as_secs_f64() * 1000.0
    }

    /// Makes the library's pictures, and the like, until `deadline`.
    pub fn work(&mut self, deadline: f64) {
        let jobs = self.player.jobs();
        self.player.use_spare_time(|| now() < deadline);
        while jobs.work() && now() < deadline {}
    }

    /// The last tick's sound, with left and right interleaved.
    pub fn sound(&self) -> Option<Sound> {
        let sound = self.player.sound()?;
        let level = |&level: &i16| f32::from(level) / 32768.0 * sound.gain;
        let samples = sound.samples.as_flattened().iter().map(level).collect();
        Some(Sound { samples, speed: sound.speed })
    }

    /// Gives the left, top, width and height of what has changed among the [`pixels`](Self::pixels).
    pub fn show(&mut self, width: usize, height: usize, is_small: bool) -> Vec<i32> {
        self.picture.screen.set_small(is_small);
        self.player.show(&mut self.picture.screen, Size { width, height });
        let area = self.picture.update();
        vec![area.left, area.top, area.width() as i32, area.height() as i32]
    }

    /// Where the pixels are in the module's memory.
    pub fn pixels(&self) -> *const u32 {
        self.picture.rgba.as_ptr()
    }

    /// What the page shows around the picture, as JSON.
    pub fn status(&self) -> String {
        let (player, emulator) = (&self.player, self.player.game());
        let machine = emulator.machine();
        let buttons = [Key::MouseLeft, Key::MouseMiddle, Key::MouseRight];
        let status = json!({
            "title": emulator.title(),
            "machine": machine.profile().name,
            "file": emulator.path().map(Path::to_string_lossy),
            "mouseButtons": buttons.map(|it| machine.reads_mouse() && machine.has_key(it)),
            "isInMenu": player.is_in_menu(),
            "isInLibrary": player.is_in_library(),
            "isPlaying": player.is_playing(),
            "waitsForRom": player.waits_for_rom(),
            "isMuted": player.is_muted(),
            "showsPointer": player.shows_pointer(),
            "mouseIsTheMachines": player.mouse_is_the_machines(),
            "wantsFullScreen": player.wants_full_screen(),
        });
        status.to_string()
    }

    /// The machine's keyboard, row by row, as JSON.
    #[wasm_bindgen(js_name = keyCaps)]
    pub fn key_caps(&self) -> String {
        let cap = |KeyCap { key, label, legends, width }| {
            let is_modifier = key.is_modifier();
            json!({ "key": key, "label": label, "legends": legends, "width": width, "isModifier": is_modifier })
        };
        let rows = self.player.game().machine().key_caps().into_iter();
        json!(rows.map(|row| row.into_iter().map(cap).collect()).collect::<Vec<Vec<_>>>())
            .to_string()
    }

    pub fn execute(&mut self, commands: &str) -> Result<String, JsError> {
        api::execute(self.player.emulator(), commands).map_err(thrown)
    }

    pub fn warn(&mut self, text: &str) {
        self.player.emulator().notify(text);
    }

    pub fn confirm(&mut self, text: &str) {
        self.player.emulator().confirm(text);
    }

    pub fn keep(&mut self) {
        self.player.keep();
    }

    #[wasm_bindgen(js_name = loadLatestSave)]
    pub fn load_latest_save(&mut self) -> bool {
        self.player.load_latest_save()
    }
}

/// What the player does.
#[wasm_bindgen]
impl Host {
    #[wasm_bindgen(js_name = keyDown)]
    pub fn key_down(&mut self, place: &str, character: Option<char>) -> Result<(), JsError> {
        self.player.handle(Event::KeyDown(host_key(place)?, character));
        Ok(())
    }

    #[wasm_bindgen(js_name = deadKeyDown)]
    pub fn dead_key_down(&mut self, place: &str) -> Result<(), JsError> {
        self.player.handle(Event::DeadKeyDown(host_key(place)?));
        Ok(())
    }

    #[wasm_bindgen(js_name = keyUp)]
    pub fn key_up(&mut self, place: &str) -> Result<(), JsError> {
        self.player.handle(Event::KeyUp(host_key(place)?));
        Ok(())
    }

    #[wasm_bindgen(js_name = keyLabel)]
    pub fn key_label(&mut self, place: &str, label: char) -> Result<(), JsError> {
        self.player.handle(Event::KeyLabel(host_key(place)?, Some(label)));
        Ok(())
    }

    #[wasm_bindgen(js_name = machineKey)]
    pub fn machine_key(&mut self, key: &str, is_down: bool) -> Result<(), JsError> {
        self.player.hold_key(key.parse()?, is_down);
        Ok(())
    }

    pub fn hotkey(&mut self, hotkey: &str, is_down: bool) -> Result<(), JsError> {
        self.player.hold_hotkey(named(hotkey)?, is_down);
        Ok(())
    }

    /// Presses or releases a gamepad's button.
    pub fn button(&mut self, button: &str, is_down: bool) -> Result<(), JsError> {
        let event = if is_down { Event::ButtonDown } else { Event::ButtonUp };
        self.player.handle(event(named(button)?));
        Ok(())
    }

    #[wasm_bindgen(js_name = mouseMoved)]
    pub fn mouse_moved(&mut self, x: i32, y: i32) {
        self.player.handle(Event::MouseMoved(Point { x, y }));
    }

    /// Buttons are counted from the left.
    #[wasm_bindgen(js_name = mouseButton)]
    pub fn mouse_button(&mut self, number: usize, is_down: bool) {
        let event = if is_down { Event::MouseDown } else { Event::MouseUp };
        let buttons = [MouseButton::Left, MouseButton::Middle, MouseButton::Right];
        buttons.get(number).into_iter().for_each(|&button| self.player.handle(event(button)));
    }

    pub fn scroll(&mut self, notches: i32) {
        self.player.handle(Event::Scroll(notches));
    }

    #[wasm_bindgen(js_name = focusLost)]
    pub fn focus_lost(&mut self) {
        self.player.handle(Event::FocusLost);
    }

    #[wasm_bindgen(js_name = fullScreen)]
    pub fn full_screen(&mut self, is_on: bool) {
        self.player.handle(Event::FullScreen(is_on));
    }

    pub fn dropped(&mut self, file: &str) {
        self.player.handle(Event::Dropped(vec![file.into()]));
    }

    /// What to pick: a `folder`, a `rom` or a `file`.
    #[wasm_bindgen(js_name = takeFileRequest)]
    pub fn take_file_request(&mut self) -> Option<String> {
        self.purpose = self.player.take_file_request()?;
        let kind = match self.purpose {
            Purpose::Library => "folder",
            Purpose::Rom => "rom",
            _ => "file",
        };
        Some(kind.into())
    }

    pub fn picked(&mut self, file: &str) {
        self.player.give(file.into(), self.purpose);
    }

    #[wasm_bindgen(js_name = keepRom)]
    pub fn keep_rom(&mut self, file: &str) {
        self.player.give(file.into(), Purpose::Rom);
    }

    #[wasm_bindgen(js_name = takePasteRequest)]
    pub fn take_paste_request(&mut self) -> bool {
        self.player.take_paste_request()
    }

    pub fn paste(&mut self, text: Option<String>) {
        self.player.paste(text);
    }
}

#[wasm_bindgen(getter_with_clone)]
pub struct Sound {
    #[wasm_bindgen(readonly)]
    pub samples: Vec<f32>,
    /// 1 is the machine's own speed.
    #[wasm_bindgen(readonly)]
    pub speed: f64,
}
