//! Full screen, which is asked of the window manager as the Extended Window Manager Hints describe.

use std::{
    ffi::{CStr, c_ulong},
    mem,
};

use x11_dl::xlib;

use super::Surface;
use crate::ui::{Event, Size};

const STATE: &CStr = c"_NET_WM_STATE";
const FULL_SCREEN: &CStr = c"_NET_WM_STATE_FULLSCREEN";
/// Who is asking.
const APPLICATION: c_ulong = 1;

impl Surface {
    pub fn set_full_screen(&mut self, window: &minifb::Window, is_on: bool) {
        // SAFETY: the display is open.
        let root = unsafe { (self.xlib.XDefaultRootWindow)(self.display) };
        let state = self.atom(FULL_SCREEN);
        if self.atoms_in(root, c"_NET_SUPPORTED").contains(&state) {
            let mask = xlib::SubstructureRedirectMask | xlib::SubstructureNotifyMask;
            self.send(root, mask, self.window, STATE, [is_on.into(), state, 0, APPLICATION, 0]);
        } else if let Some(size) = self.display_size().filter(|_| is_on) {
            // On a display with no window manager, a window places itself.
            self.windowed = Some((window.get_position(), self.size(window)));
            self.place((0, 0), size);
        } else if let Some((corner, size)) = self.windowed.take() {
            self.place(corner, size);
        }
    }

    fn place(&self, (x, y): (isize, isize), size: Size) {
        let (width, height) = (size.width as u32, size.height as u32);
        // SAFETY: the display is open, and the window is there.
        unsafe {
            (self.xlib.XMoveResizeWindow)(self.display, self.window, x as _, y as _, width, height)
        };
    }

    /// Tells of the window manager's changes, whoever asked for them.
    pub(super) fn property_changed(&mut self, event: xlib::XPropertyEvent) -> Option<Event> {
        if event.atom != self.atom(STATE) {
            return None;
        }
        let is_on = self.atoms_in(self.window, STATE).contains(&self.atom(FULL_SCREEN));
        (is_on != mem::replace(&mut self.is_full_screen, is_on)).then_some(Event::FullScreen(is_on))
    }
}
