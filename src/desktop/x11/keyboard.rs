//! The X server's keyboard: where each key is, what is printed on it, and what it types.

use std::{
    collections::BTreeMap,
    ffi::{c_int, c_uint, c_ulong, c_void},
    ptr,
};

use anyhow::{Result, ensure};
use x11_dl::xlib::{self, Xlib};

use super::places;
use crate::ui::{Event, settings::HostKey};

/// From `XKB.h`, which x11-dl leaves out.
const XKB_USE_CORE_KBD: c_uint = 0x100;
const XKB_KEY_NAMES_MASK: c_uint = 1 << 9;

/// Ctrl, Alt and Super. AltGr is another modifier.
const COMMAND_MODIFIERS: c_uint = xlib::ControlMask | xlib::Mod1Mask | xlib::Mod4Mask;

pub struct Keyboard {
    display: *mut xlib::Display,
    /// Xlib's own input method, which composes what follows a dead key.
    method: xlib::XIM,
    context: xlib::XIC,
    /// Each key code's place. Empty until the layout has been read.
    places: BTreeMap<u8, HostKey>,
}

impl Keyboard {
    /// # Safety
    ///
    /// The display must have this window, and stay open until [`close`](Self::close).
    pub unsafe fn open(
        xlib: &Xlib,
        display: *mut xlib::Display,
        window: xlib::Window,
    ) -> Result<Self> {
        // SAFETY: the display is open. Each of the context's values follows its name and has the
        // type that Xlib reads, and a null ends the list.
        unsafe {
            // A held key then repeats without being released in between.
            (xlib.XkbSetDetectableAutoRepeat)(display, xlib::True, ptr::null_mut());
            // The desktop's input method would keep the keys that steer to itself.
            (xlib.XSetLocaleModifiers)(c"@im=none".as_ptr());
            let method = (xlib.XOpenIM)(display, ptr::null_mut(), ptr::null_mut(), ptr::null_mut());
            ensure!(!method.is_null(), "X has no input method");
            let context = (xlib.XCreateIC)(
                method,
                xlib::XNInputStyle_0.as_ptr(),
                (xlib::XIMPreeditNothing | xlib::XIMStatusNothing) as c_ulong,
                xlib::XNClientWindow_0.as_ptr(),
                window,
                ptr::null::<c_void>(),
            );
            ensure!(!context.is_null(), "X has no input context");
            (xlib.XSetICFocus)(context);
            Ok(Self { display, method, context, places: BTreeMap::new() })
        }
    }

    pub fn close(self, xlib: &Xlib) {
        // SAFETY: both are open, and are not used again.
        unsafe {
            (xlib.XDestroyIC)(self.context);
            (xlib.XCloseIM)(self.method);
        }
    }

    /// Takes a press, a release or a change of layout.
    pub fn take(&mut self, xlib: &Xlib, event: xlib::XEvent, events: &mut Vec<Event>) {
        if event.get_type() == xlib::MappingNotify {
            // SAFETY: the event is of this kind, and its display is open.
            unsafe { (xlib.XRefreshKeyboardMapping)(&mut event.into()) };
            return self.places.clear();
        }
        if self.places.is_empty() {
            self.read_layout(xlib, events);
        }
        let key = xlib::XKeyEvent::from(event);
        let place = self.places.get(&(key.keycode as u8)).copied();
        match (event.get_type(), place) {
            (xlib::KeyRelease, _) => events.extend(place.map(Event::KeyUp)),
            // The outcome of composing comes as a press of no key.
            (_, None) => events.extend(self.text(xlib, key).map(Event::Typed)),
            (_, Some(place)) if self.composes(xlib, event) => {
                events.push(Event::DeadKeyDown(place))
            }
            (_, Some(place)) => events.push(Event::KeyDown(place, self.text(xlib, key))),
        }
    }

    fn composes(&self, xlib: &Xlib, mut press: xlib::XEvent) -> bool {
        // SAFETY: the event is ours to write to, and its display is open.
        unsafe { (xlib.XFilterEvent)(&raw mut press, 0) != xlib::False }
    }

    fn text(&self, xlib: &Xlib, mut press: xlib::XKeyEvent) -> Option<char> {
        let is_command = press.state & COMMAND_MODIFIERS != 0;
        press.state &= !COMMAND_MODIFIERS;
        let (mut bytes, mut keysym, mut status) = ([0_u8; 16], 0, 0);
        // SAFETY: the context is open, and Xlib writes no more than the buffer's length.
        let length = unsafe {
            (xlib.Xutf8LookupString)(
                self.context,
                &raw mut press,
                bytes.as_mut_ptr().cast(),
                bytes.len() as c_int,
                &raw mut keysym,
                &raw mut status,
            )
        };
        let character = str::from_utf8(bytes.get(..length as usize)?).ok()?.chars().next()?;
        (character.is_ascii_alphabetic() || !is_command && !character.is_control())
            .then_some(character)
    }

    fn read_layout(&mut self, xlib: &Xlib, events: &mut Vec<Event>) {
        for (code, name) in self.key_names(xlib) {
            // SAFETY: the display is open.
            let keysym = unsafe { (xlib.XkbKeycodeToKeysym)(self.display, code, 0, 0) } as c_uint;
            let place = places::place(&name, keysym).unwrap_or(HostKey::Extra(code));
            self.places.insert(code, place);
            if place.has_character() {
                // The first keysyms are Latin-1.
                events.push(Event::KeyLabel(place, u8::try_from(keysym).ok().map(char::from)));
            }
        }
    }

    /// Each key's code and XKB name. Codes differ from server to server, but names do not.
    fn key_names(&self, xlib: &Xlib) -> Vec<(u8, String)> {
        // SAFETY: the display is open, each pointer is checked before it is read, and the array of
        // names has an entry for every code up to the highest.
        unsafe {
            let keyboard = (xlib.XkbGetMap)(self.display, 0, XKB_USE_CORE_KBD);
            if keyboard.is_null() {
                return Vec::new();
            }
            (xlib.XkbGetNames)(self.display, XKB_KEY_NAMES_MASK, keyboard);
            let keys = (*keyboard).names.as_ref().map(|it| it.keys).filter(|it| !it.is_null());
            let name = |code: u8| {
                let name = keys.map_or([0; 4], |keys| (*keys.add(code.into())).name);
                name.iter().take_while(|&&it| it != 0).map(|&it| char::from(it as u8)).collect()
            };
            let codes = (*keyboard).min_key_code..=(*keyboard).max_key_code;
            let names = codes.map(|code| (code, name(code))).collect();
            (xlib.XkbFreeKeyboard)(keyboard, 0, xlib::True);
            names
        }
    }
}
