//! The ways in which X's clients tell one another things: properties, messages and selections.

use std::{
    ffi::{CStr, c_int, c_long, c_ulong},
    ptr, slice, thread,
    time::{Duration, Instant},
};

use x11_dl::xlib::{self, Atom, Window};

use super::Surface;

/// The owner of a selection may have hung.
const SELECTION_TIMEOUT: Duration = Duration::from_secs(1);
/// In X's units of four bytes: more than any machine takes.
const MAX_LENGTH: c_long = 1 << 18;

/// What Xlib gives a property's items as, by their number of bits.
trait Item: Copy {
    const BITS: c_int;
}

impl Item for u8 {
    const BITS: c_int = 8;
}

impl Item for c_ulong {
    const BITS: c_int = 32;
}

extern "C" fn ignore_error(_: *mut xlib::Display, _: *mut xlib::XErrorEvent) -> c_int {
    0
}

impl Surface {
    /// Xlib caches atoms, so only the first call for a name asks the server.
    pub(super) fn atom(&self, name: &CStr) -> Atom {
        // SAFETY: the display is open, and the name ends with a zero.
        unsafe { (self.xlib.XInternAtom)(self.display, name.as_ptr(), xlib::False) }
    }

    /// Another client's window can vanish at any moment, and Xlib would end the process over it.
    pub(super) fn ignoring_errors<T>(&self, requests: impl FnOnce() -> T) -> T {
        // SAFETY: the display is open, and the handler touches nothing.
        unsafe {
            let usual = (self.xlib.XSetErrorHandler)(Some(ignore_error));
            let result = requests();
            (self.xlib.XSync)(self.display, xlib::False);
            (self.xlib.XSetErrorHandler)(usual);
            result
        }
    }

    pub(super) fn atoms_in(&self, window: Window, property: &CStr) -> Vec<Atom> {
        self.property(window, self.atom(property), xlib::XA_ATOM).unwrap_or_default()
    }

    fn property<T: Item>(&self, window: Window, property: Atom, kind: Atom) -> Option<Vec<T>> {
        let (mut found, mut bits, mut length, mut left, mut data) = (0, 0, 0, 0, ptr::null_mut());
        // SAFETY: Xlib fills these in. `data` has `length` items of the type for `bits` until freed.
        unsafe {
            (self.xlib.XGetWindowProperty)(
                self.display,
                window,
                property,
                0,
                MAX_LENGTH,
                xlib::False,
                kind,
                &raw mut found,
                &raw mut bits,
                &raw mut length,
                &raw mut left,
                &raw mut data,
            );
            let data = ptr::NonNull::new(data)?.as_ptr();
            let items = (found == kind && bits == T::BITS)
                .then(|| slice::from_raw_parts(data.cast(), length as usize).to_vec());
            (self.xlib.XFree)(data.cast());
            items
        }
    }

    /// Sends a message about `window` to the clients that listen to `mask` on `to`, or with no mask
    /// to the one that made it.
    pub(super) fn send(
        &self,
        to: Window,
        mask: c_long,
        window: Window,
        kind: &CStr,
        data: [c_ulong; 5],
    ) {
        let mut event = xlib::XEvent::from(xlib::XClientMessageEvent {
            type_: xlib::ClientMessage,
            serial: 0,
            send_event: xlib::True,
            display: self.display,
            window,
            message_type: self.atom(kind),
            format: 32,
            data: data.into(),
        });
        // SAFETY: the display is open, and the event is whole.
        self.ignoring_errors(|| unsafe {
            (self.xlib.XSendEvent)(self.display, to, xlib::False, mask, &raw mut event)
        });
    }

    /// Asks a selection's owner for it, as the ICCCM describes. `None` if it has nothing of this
    /// kind, or so much that it would send it in pieces.
    pub(super) fn selection(&self, name: &CStr, kind: &CStr, time: xlib::Time) -> Option<Vec<u8>> {
        let Self { ref xlib, display, .. } = *self;
        let (name, kind) = (self.atom(name), self.atom(kind));
        // The answer goes to the connection that made the window, which for the main one is minifb's.
        // SAFETY: the display is open, and the new window is never shown or used again.
        unsafe {
            let window = (xlib.XCreateSimpleWindow)(display, self.window, 0, 0, 1, 1, 0, 0, 0);
            (xlib.XConvertSelection)(display, name, kind, name, window, time);
            let bytes = self.await_answer(window).and_then(|it| self.property(window, it, kind));
            (xlib.XDestroyWindow)(display, window);
            bytes
        }
    }

    /// Waits for the selection's owner, and returns the property that holds its answer.
    fn await_answer(&self, window: Window) -> Option<Atom> {
        let Self { ref xlib, display, .. } = *self;
        let (asked, mut event) = (Instant::now(), xlib::XEvent { pad: [0; 24] });
        // SAFETY: the display is open, and the event is ours to write to.
        while unsafe {
            (xlib.XCheckTypedWindowEvent)(display, window, xlib::SelectionNotify, &raw mut event)
        } == 0
        {
            if asked.elapsed() > SELECTION_TIMEOUT {
                return None;
            }
            thread::sleep(Duration::from_millis(2));
        }
        Some(xlib::XSelectionEvent::from(event).property).filter(|&it| it != 0)
    }
}
