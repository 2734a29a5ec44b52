//! Keys, mouse buttons and drawing through minifb, for systems without X.

#[cfg_attr(windows, path = "windows.rs")]
#[cfg_attr(not(windows), path = "macos.rs")]
mod native;

use std::{cell::RefCell, rc::Rc};

use anyhow::Result;

use self::native::Native;
use super::keys::{Keys, Platform};
use crate::ui::{Event, MouseButton, Point, Screen, Size};

const PLATFORM: Platform = if cfg!(windows) { Platform::Windows } else { Platform::MacOs };

const BUTTONS: [(minifb::MouseButton, MouseButton); 3] = [
    (minifb::MouseButton::Left, MouseButton::Left),
    (minifb::MouseButton::Middle, MouseButton::Middle),
    (minifb::MouseButton::Right, MouseButton::Right),
];

/// Gathers key events as they happen: polling would miss a short tap.
struct Listener(Rc<RefCell<Keys>>);

impl minifb::InputCallback for Listener {
    fn set_key_state(&mut self, code: minifb::Key, is_down: bool) {
        let mut keys = self.0.borrow_mut();
        keys.poll(native::unreported_keys());
        keys.key(code, is_down);
    }

    fn add_char(&mut self, code_point: u32) {
        self.0.borrow_mut().character(code_point);
    }
}

pub struct Surface {
    keys: Rc<RefCell<Keys>>,
    native: Option<Native>,
    /// Where the pointer last was, and the size that the window had then.
    pointer: Option<(Size, Point)>,
    held: [bool; 3],
    /// Scrolling that has not yet added up to a notch.
    scrolled: f32,
}

impl Surface {
    pub fn connect() -> Result<Self> {
        let keys = Rc::new(RefCell::new(Keys::new(PLATFORM)));
        Ok(Self { keys, native: None, pointer: None, held: [false; 3], scrolled: 0.0 })
    }

    pub fn display_size(&self) -> Option<Size> {
        None
    }

    pub fn attach(&mut self, window: &mut minifb::Window) -> Result<()> {
        window.set_input_callback(Box::new(Listener(Rc::clone(&self.keys))));
        self.native = Native::attach(window);
        Ok(())
    }

    pub fn clipboard(&self) -> Option<String> {
        arboard::Clipboard::new().ok()?.get_text().ok()
    }

    pub fn is_told_to_close(&self) -> bool {
        self.keys.borrow().is_told_to_close()
    }

    pub fn set_full_screen(&mut self, _: &minifb::Window, is_on: bool) {
        if let Some(native) = &mut self.native {
            native.set_full_screen(is_on);
        }
    }

    fn full_screen_geometry(&self) -> Option<(Size, Point)> {
        self.native.as_ref()?.full_screen_geometry()
    }

    pub fn size(&self, window: &minifb::Window) -> Size {
        let (width, height) = window.get_size();
        self.full_screen_geometry().map_or(Size { width, height }, |(size, _)| size)
    }

    /// Where the pointer is, if it has moved. One that rests while the window changes its size, as
    /// for full screen, must not choose what it comes to lie on.
    pub fn pointer_move(&mut self, window: &minifb::Window) -> Option<Point> {
        let (x, y) = window.get_mouse_pos(minifb::MouseMode::Pass)?;
        let at =
            self.full_screen_geometry().map_or(Point { x: x as i32, y: y as i32 }, |(_, at)| at);
        let size = self.size(window);
        let before = self.pointer.replace((size, at));
        before.is_none_or(|before| before.0 == size && before.1 != at).then_some(at)
    }

    pub fn events(&mut self, window: &mut minifb::Window) -> Vec<Event> {
        window.update();
        self.keys.borrow_mut().poll(native::unreported_keys());
        let has_focus = native::has_focus(window);
        let mut events = self.keys.borrow_mut().take(has_focus);
        self.mouse_buttons(window, &mut events);
        events.extend(self.native.iter_mut().flat_map(Native::events));
        events
    }

    fn mouse_buttons(&mut self, window: &minifb::Window, events: &mut Vec<Event>) {
        for (held, (code, button)) in self.held.iter_mut().zip(BUTTONS) {
            if *held != window.get_mouse_down(code) {
                *held = !*held;
                events.push(if *held { Event::MouseDown(button) } else { Event::MouseUp(button) });
            }
        }
        self.scrolled -= window.get_scroll_wheel().map_or(0.0, |(_, up)| up.clamp(-1.0, 1.0));
        if self.scrolled.abs() >= 1.0 {
            events.push(Event::Scroll(std::mem::take(&mut self.scrolled) as i32));
        }
    }

    pub fn present(&mut self, window: &mut minifb::Window, screen: &Screen) -> Result<()> {
        if !screen.changes().is_empty() {
            let Size { width, height } = screen.size();
            window.update_with_buffer(screen.pixels(), width, height)?;
        }
        Ok(())
    }
}
