//! Playing in a window, with sound and gamepads.

mod gamepads;
#[cfg(any(test, not(target_os = "linux")))]
mod keys;
mod pacer;
#[cfg(not(target_os = "linux"))]
mod portable;
mod rescue;
mod sound;
mod window;
mod workers;
#[cfg(target_os = "linux")]
mod x11;

use std::{
    ops::ControlFlow,
    path::Path,
    thread,
    time::{Duration, Instant},
};

use anyhow::Result;

use self::{gamepads::Gamepads, pacer::Pacer, rescue::Guarded, sound::Speaker, window::Window};
use crate::{
    emulator::Emulator,
    headless::{interrupt, prompt::Request},
    store::{self, Folders},
    ui::{Event, Places, Player, Screen, Sound},
};

/// How long a machine that is running fast may go without the window being shown.
const MAX_BURST: Duration = Duration::from_millis(18);
/// No slice of work is begun in the spare time with less than this left.
const SLICE: Duration = Duration::from_millis(2);

/// Works on the emulator from outside, such as for a debugger. It is called between any two
/// showings of the window, paused or not.
pub type Remote = Box<dyn FnMut(&mut Emulator) -> Request>;

/// Plays until the window is closed.
pub fn play(mut player: Player, remote: Option<Remote>) -> Result<()> {
    interrupt::catch();
    workers::serve(&player.jobs());
    let mut window = Window::open(&player.title(), |display| player.preferred_size(display))?;
    window.set_full_screen(player.wants_full_screen());
    if remote.is_some() {
        player.decline_to_resume();
    }
    let mut player = Guarded::new(player);
    let outcome = run(&mut player, &mut window, remote);
    player.close().and(outcome)
}

fn run(player: &mut Guarded, window: &mut Window, mut remote: Option<Remote>) -> Result<()> {
    let (mut speaker, mut gamepads) = (Speaker::open(), Gamepads::open());
    let (mut screen, mut pacer) = (Screen::default(), Pacer::new(Instant::now()));
    while window.is_open() {
        let started = Instant::now();
        let (mut events, size) = (window.events(), window.size());
        gamepads.poll(&mut events);
        if player.with(|player| handle_input(player, events, remote.as_mut())).is_break() {
            break;
        }
        if player.with(Player::take_paste_request) {
            let text = window.clipboard();
            player.with(|player| player.paste(text));
        }
        let period = player.with(|player| {
            let period = player.tick(|| started.elapsed() < MAX_BURST);
            play_sound(player, &mut speaker);
            player.show(&mut screen, size);
            period
        });
        window.set_title(player.with(|player| player.title()));
        window.show_pointer(player.with(|player| player.shows_pointer()));
        window.set_full_screen(player.with(|player| player.wants_full_screen()));
        window.present(&screen)?;
        let now = Instant::now();
        let due = now + pacer.wait_after(period, now);
        player.with(|player| player.use_spare_time(|| Instant::now() + SLICE < due));
        thread::sleep(due.saturating_duration_since(Instant::now()));
    }
    Ok(())
}

/// Passes on what the user and the remote have asked for. Breaks if that is to quit.
fn handle_input(
    player: &mut Player,
    events: Vec<Event>,
    remote: Option<&mut Remote>,
) -> ControlFlow<()> {
    events.into_iter().for_each(|event| player.handle(event));
    match remote.map(|remote| remote(player.emulator())) {
        Some(Request::Pause) => player.set_paused(true),
        Some(Request::Run) => player.set_paused(false),
        Some(Request::Quit) => return ControlFlow::Break(()),
        None if interrupt::take() => return ControlFlow::Break(()),
        Some(Request::Nothing) | None => {}
    }
    if player.has_quit() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}

fn play_sound(player: &mut Player, speaker: &mut Speaker) {
    if speaker.finds_no_device() {
        player.emulator().notify("no sound device can be used, so playing silently");
    }
    match player.sound() {
        Some(Sound { samples, speed, gain }) => speaker.play(samples, speed, gain),
        None => speaker.rest(),
    }
}

/// The window's files are in `data_dir` if that is given, and otherwise in the user's usual folders.
pub fn places(data_dir: Option<&Path>) -> Places {
    let Some(Folders { config, data, .. }) = store::usual().folders(data_dir) else {
        return Places::default();
    };
    let user = directories::UserDirs::new();
    let home = user.as_ref().map(|user| user.home_dir().into());
    let pictures = user
        .filter(|_| data_dir.is_none())
        .and_then(|user| Some(user.picture_dir()?.join("Orangery")));
    Places {
        settings: Some(config.join("settings.toml")),
        recent: Some(data.join("recent.json")),
        captures: pictures.unwrap_or_else(|| data.join("captures")),
        home,
    }
}
