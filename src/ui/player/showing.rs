//! Putting together all that the window shows.

use super::{Player, running::Motion};
use crate::{
    machine::ReplayStatus,
    ui::{
        Area, Point, Screen, Size, aids, hud, keyboard,
        paint::{Placement, Rect, Scene},
        settings::Hotkey,
        theme::{BERRY, LEAF, ORANGE, SAGE},
    },
};

const MARGIN: f32 = 12.0;
const BADGE_HEIGHT: f32 = 36.0;
/// The `scale` setting counts in these.
const LINES: usize = 240;

fn menu_button(scene: &Scene) -> Rect {
    scene.bounds().inset(MARGIN, MARGIN).cut_bottom(BADGE_HEIGHT).cut_left(96.0)
}

impl Player {
    pub fn title(&self) -> String {
        let title = if self.gallery.is_open { "Library".into() } else { self.emulator.title() };
        format!("{title} - Orangery")
    }

    /// The whole multiple of the picture nearest to the size asked for, but no more than fits.
    pub fn preferred_size(&self, display: Option<Size>) -> Size {
        let machine = self.emulator.machine();
        let size = |scale: usize| {
            Placement::size_at(machine.frame(), machine.frame().pixel_aspect(), scale as f32)
        };
        let (wanted, height) =
            (usize::from(self.setup.settings.get().scale.0) * LINES, size(1).height.max(1));
        let fits = |size: &Size| {
            display.is_none_or(|it| size.width <= it.width && size.height <= it.height)
        };
        (2..=(wanted + height / 2) / height).rev().map(size).find(fits).unwrap_or(size(1))
    }

    pub fn show(&mut self, screen: &mut Screen, size: Size) {
        if self.is_idle() && size == screen.size() {
            return screen.keep();
        }
        let mut scene = Scene::new(size);
        let mut room = scene.bounds();
        if self.keyboard.is_some() {
            room.cut_bottom(keyboard::HEIGHT);
        }
        let (machine, scaling) = (self.emulator.machine(), self.setup.settings.get().scaling);
        (self.size, self.is_small) = (size, screen.is_small());
        self.placement = Placement::fitted(
            machine.frame(),
            machine.frame().pixel_aspect(),
            scene.area(room),
            scaling,
        );
        aids::draw(&mut scene, self.placement, &self.emulator.overlay());
        if let Some(keyboard) = &self.keyboard {
            keyboard.draw(&mut scene, self.controls.keys.pressed());
        }
        if let Some(progress) = self.emulator.boot_progress() {
            hud::starting(&mut scene, &self.context().title(), progress);
        }
        if self.gallery.is_open {
            room = self.draw_library(&mut scene);
        }
        if let Some(workshop) = &mut self.workshop.open {
            room = workshop.draw(&mut scene);
        }
        if let Some(menu) = &mut self.menu {
            scene.compact(self.is_small, room);
            menu.draw(&mut scene, self.setup.context(&self.emulator));
            // Clear of the hints at the menu's foot.
            room = scene.bounds();
            room.cut_left(room.width / 2.0 + 60.0);
        }
        room = room.inset(MARGIN, MARGIN);
        if !self.is_in_ui() {
            self.show_badges(&mut scene, room.cut_top(BADGE_HEIGHT));
            self.show_progress(&mut scene, &mut room);
            self.show_offers(&mut scene, &mut room);
        }
        room = scene.compact(self.is_small, room);
        self.notices.draw(&mut scene, &mut room);
        let (machine, settings) = (self.emulator.machine(), self.setup.settings.get());
        screen.set_look(settings.look);
        screen.set_blending(settings.blend.then(|| machine.now().frame));
        screen.show(machine.frame(), self.placement, scene);
    }

    fn show_badges(&self, scene: &mut Scene, mut row: Rect) {
        let mut badge = |sign, colour, text: &str| hud::badge(scene, &mut row, sign, colour, text);
        match self.emulator.cheats_on() {
            0 => {}
            1 => badge("♥", BERRY, ""),
            count => badge("♥", BERRY, &count.to_string()),
        }
        match self.pace.motion {
            Motion::Backwards => badge("◀◀", ORANGE, "Rewinding"),
            Motion::Fast => {
                let times = self.setup.settings.get().fast_forward.0;
                badge("▶▶", ORANGE, &format!("{times} times"));
            }
            _ if self.pace.paused => badge("❚❚", ORANGE, "Paused"),
            _ => {}
        }
        if self.setup.slowness > 1 {
            badge("◔", LEAF, &format!("1/{} speed", self.setup.slowness));
        }
        if self.emulator.is_recording() {
            badge("●", BERRY, "Recording");
        }
        if let Some(ReplayStatus::Playing { frame, frames }) = self.emulator.machine().replay() {
            badge(
                "▶",
                LEAF,
                &format!("Replay {}%", u64::from(frame) * 100 / u64::from(frames.max(1))),
            );
        }
        if self.setup.muted {
            badge("♪", SAGE, "Muted");
        }
        if self.shows_menu_button() {
            let mut button = menu_button(scene);
            hud::badge(scene, &mut button, "☰", ORANGE, "Menu");
        }
    }

    fn show_progress(&mut self, scene: &mut Scene, room: &mut Rect) {
        // A deck that loads fast runs on for a moment after the program has stopped listening.
        let machine = self.emulator.machine();
        let deck =
            machine.deck().filter(|it| it.playing && (machine.is_busy() || machine.loads_slowly()));
        self.tape_index.take_if(|index| deck.is_none_or(|deck| !index.is_of(deck.tape)));
        if let Some(deck) = deck {
            let index = self.tape_index.get_or_insert_with(|| hud::TapeIndex::new(deck.tape));
            index.draw(scene, room, deck);
        }
    }

    fn show_offers(&mut self, scene: &mut Scene, room: &mut Rect) {
        let key = self.context().keymap().label(Hotkey::Accept).unwrap_or_else(|| "Click".into());
        let skip = "No colour card? Skip the code";
        self.offer_areas = [
            self.offer().map(|(words, _)| hud::offer(scene, room, &key, &words)),
            self.offers_to_skip_codes.then(|| hud::offer(scene, room, "Space", skip)),
        ];
    }

    fn shows_menu_button(&self) -> bool {
        let is_inside = self.mouse.at.is_some_and(|point| Area::from(self.size).contains(point));
        self.mouse.awake > 0
            && is_inside
            && self.keyboard.is_none()
            && !self.mouse_is_the_machines()
    }

    pub(super) fn is_on_menu_button(&self, point: Point) -> bool {
        let scene = Scene::new(self.size);
        self.keyboard.is_none() && scene.area(menu_button(&scene)).contains(point)
    }

    /// The host's pointer gets out of the way when it is idle, or the machine draws its own.
    pub fn shows_pointer(&self) -> bool {
        let is_wanted = self.is_in_ui() || self.keyboard.is_some() || self.mouse.awake > 0;
        is_wanted && !self.mouse_is_the_machines()
    }
}
