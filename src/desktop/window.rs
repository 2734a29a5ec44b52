//! The window: events in, pixels out.

use anyhow::{Result, anyhow};
use minifb::{ScaleMode, WindowOptions};

#[cfg(not(target_os = "linux"))]
use super::portable::Surface;
#[cfg(target_os = "linux")]
use super::x11::Surface;
use crate::ui::{Event, Screen, Size};

pub struct Window {
    /// Dropped before the window that it draws on.
    surface: Surface,
    window: minifb::Window,
    title: String,
    shows_pointer: bool,
    /// As last asked for, or as the host last reported.
    is_full_screen: bool,
}

impl Window {
    /// `size` is told the size of the display, where that is known.
    pub fn open(title: &str, size: impl FnOnce(Option<Size>) -> Size) -> Result<Self> {
        let refusal = |cause: &dyn std::fmt::Display| {
            anyhow!("cannot open a window ({cause}); `orangery run` needs none")
        };
        let mut surface = Surface::connect().map_err(|cause| refusal(&cause))?;
        let Size { width, height } = size(surface.display_size());
        let options =
            WindowOptions { resize: true, scale_mode: ScaleMode::UpperLeft, ..Default::default() };
        let mut window =
            minifb::Window::new(title, width, height, options).map_err(|cause| refusal(&cause))?;
        window.set_target_fps(0);
        surface.attach(&mut window)?;
        let title = title.to_owned();
        Ok(Self { surface, window, title, shows_pointer: true, is_full_screen: false })
    }

    pub fn is_open(&self) -> bool {
        self.window.is_open() && !self.surface.is_told_to_close()
    }

    pub fn size(&self) -> Size {
        let Size { width, height } = self.surface.size(&self.window);
        Size { width: width.max(1), height: height.max(1) }
    }

    pub fn events(&mut self) -> Vec<Event> {
        let mut events = self.surface.events(&mut self.window);
        for event in &events {
            if let Event::FullScreen(is_on) = *event {
                self.is_full_screen = is_on;
            }
        }
        // A key may act where the pointer is, so the move goes before those that follow the last click.
        let is_click = |event: &Event| matches!(event, Event::MouseDown(_) | Event::MouseUp(_));
        let at = events.iter().rposition(is_click).map_or(0, |click| click + 1);
        events.splice(at..at, self.surface.pointer_move(&self.window).map(Event::MouseMoved));
        events
    }

    pub fn clipboard(&self) -> Option<String> {
        self.surface.clipboard()
    }

    pub fn set_title(&mut self, title: String) {
        if title != self.title {
            self.window.set_title(&title);
            self.title = title;
        }
    }

    pub fn show_pointer(&mut self, is_shown: bool) {
        if is_shown != std::mem::replace(&mut self.shows_pointer, is_shown) {
            self.window.set_cursor_visibility(is_shown);
        }
    }

    pub fn set_full_screen(&mut self, is_on: bool) {
        if is_on != std::mem::replace(&mut self.is_full_screen, is_on) {
            self.surface.set_full_screen(&self.window, is_on);
        }
    }

    pub fn present(&mut self, screen: &Screen) -> Result<()> {
        self.surface.present(&mut self.window, screen)
    }
}
