//! Dropping files on the window, from a drag source that follows version 5 of XDND.

use std::{
    ffi::{CStr, CString, c_int, c_ulong},
    os::unix::ffi::OsStrExt,
    ptr,
};

use x11_dl::xlib::{self, Xlib};

use crate::{
    common::tap_with_code,
    desk::{Desk, wait_until},
};

const URI_LIST: &CStr = c"text/uri-list";

struct Source {
    xlib: Xlib,
    /// Open for as long as this lives, which must be less long than the desk.
    display: *mut xlib::Display,
    window: xlib::Window,
    target: xlib::Window,
}

impl Source {
    fn new(desk: &Desk) -> Self {
        let (xlib, name) = (Xlib::open().unwrap(), CString::new(&*desk.display).unwrap());
        // SAFETY: the name ends with a zero, and the display is used only if it has opened.
        unsafe {
            (xlib.XInitThreads)();
            let display = (xlib.XOpenDisplay)(name.as_ptr());
            assert!(!display.is_null());
            let root = (xlib.XDefaultRootWindow)(display);
            let window = (xlib.XCreateSimpleWindow)(display, root, 0, 0, 1, 1, 0, 0, 0);
            Self { xlib, display, window, target: desk.window.parse().unwrap() }
        }
    }

    fn atom(&self, name: &CStr) -> xlib::Atom {
        // SAFETY: the display is open, and the name ends with a zero.
        unsafe { (self.xlib.XInternAtom)(self.display, name.as_ptr(), xlib::False) }
    }

    /// Of bytes, or of atoms.
    fn set_property<T>(
        &self,
        window: xlib::Window,
        name: xlib::Atom,
        kind: xlib::Atom,
        items: &[T],
    ) {
        let bits = if size_of::<T>() == 1 { 8 } else { 32 };
        let (data, count) = (items.as_ptr().cast(), items.len() as c_int);
        // SAFETY: the display is open, and Xlib reads `count` items.
        unsafe {
            (self.xlib.XChangeProperty)(self.display, window, name, kind, bits, 0, data, count)
        };
    }

    fn target_is_aware(&self) -> bool {
        let mut count = 0;
        // SAFETY: the display is open, and the list has `count` atoms until it is freed.
        unsafe {
            let list = (self.xlib.XListProperties)(self.display, self.target, &raw mut count);
            let is_aware = (0..count as usize).any(|at| *list.add(at) == self.atom(c"XdndAware"));
            (self.xlib.XFree)(list.cast());
            is_aware
        }
    }

    fn send(&self, to: xlib::Window, mut event: xlib::XEvent) {
        // SAFETY: the display is open, and the event is whole.
        unsafe { (self.xlib.XSendEvent)(self.display, to, xlib::False, 0, &raw mut event) };
    }

    fn tell(&self, kind: &CStr, [a, b, c, d]: [c_ulong; 4]) {
        let message = xlib::XClientMessageEvent {
            type_: xlib::ClientMessage,
            serial: 0,
            send_event: xlib::True,
            display: ptr::null_mut(),
            window: self.target,
            message_type: self.atom(kind),
            format: 32,
            data: [self.window, a, b, c, d].into(),
        };
        self.send(self.target, message.into());
    }

    fn next(&self, kind: c_int) -> xlib::XEvent {
        let mut event = xlib::XEvent { pad: [0; 24] };
        // SAFETY: the display is open, and the event is ours to write to.
        wait_until("the window answers", || unsafe {
            (self.xlib.XCheckTypedEvent)(self.display, kind, &raw mut event) != 0
        });
        event
    }

    /// Whether the window's answer of this kind says yes.
    fn is_accepted(&self, kind: &CStr) -> bool {
        let answer = xlib::XClientMessageEvent::from(self.next(xlib::ClientMessage));
        assert_eq!(answer.message_type, self.atom(kind));
        assert_eq!(answer.data.get_long(0) as xlib::Window, self.target);
        answer.data.get_long(1) & 1 == 1
    }

    fn enter(&self, types: &[&CStr]) {
        assert!(self.target_is_aware());
        let types: Vec<_> = types.iter().map(|it| self.atom(it)).collect();
        self.set_property(self.window, self.atom(c"XdndTypeList"), xlib::XA_ATOM, &types);
        let kind = |index| types.get(index).copied().unwrap_or(0);
        self.tell(
            c"XdndEnter",
            [5 << 24 | c_ulong::from(types.len() > 3), kind(0), kind(1), kind(2)],
        );
        self.tell(c"XdndPosition", [0, 100 << 16 | 100, 0, self.atom(c"XdndActionCopy")]);
    }

    /// Whether the window took them.
    fn drop_uris(&self, types: &[&CStr], uris: &[String]) -> bool {
        // SAFETY: the display is open.
        unsafe {
            (self.xlib.XSetSelectionOwner)(
                self.display,
                self.atom(c"XdndSelection"),
                self.window,
                0,
            )
        };
        self.enter(types);
        if !self.is_accepted(c"XdndStatus") {
            self.tell(c"XdndLeave", [0; 4]);
            return false;
        }
        self.tell(c"XdndDrop", [0; 4]);
        let request = xlib::XSelectionRequestEvent::from(self.next(xlib::SelectionRequest));
        assert_eq!(request.target, self.atom(URI_LIST));
        let list = uris.join("\r\n") + "\r\n";
        self.set_property(request.requestor, request.property, request.target, list.as_bytes());
        let answer = xlib::XSelectionEvent {
            type_: xlib::SelectionNotify,
            serial: 0,
            send_event: xlib::True,
            display: request.display,
            requestor: request.requestor,
            selection: request.selection,
            target: request.target,
            property: request.property,
            time: request.time,
        };
        self.send(request.requestor, answer.into());
        self.is_accepted(c"XdndFinished")
    }
}

impl Drop for Source {
    fn drop(&mut self) {
        // SAFETY: the display is open, and is not used again.
        unsafe { (self.xlib.XCloseDisplay)(self.display) };
    }
}

/// Drops files of the sandbox on the window, as a file manager does.
pub fn drop_files(desk: &Desk, names: &[&str]) {
    let escaped = |&byte: &u8| match byte {
        b'/' | b'.' | b'a'..=b'z' => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    let uri = |name: &&str| {
        let path: String =
            desk.sandbox.path(name).as_os_str().as_bytes().iter().map(escaped).collect();
        format!("file://{path}")
    };
    let types = [c"UTF8_STRING", c"TEXT", c"text/plain", URI_LIST];
    assert!(Source::new(desk).drop_uris(&types, &names.iter().map(uri).collect::<Vec<_>>()));
}

/// A tape that leaves this number at 40000.
fn tape(number: u8) -> Vec<u8> {
    tap_with_code(&[0x3E, number, 0x32, 0x40, 0x9C, 0x18, 0xFE])
}

fn desk_with_demo() -> Desk {
    let mut desk = Desk::managed((1280, 720));
    desk.start(&["demo"]);
    desk
}

#[test]
fn a_dropped_file_opens_whatever_its_name() {
    let mut desk = desk_with_demo();
    desk.sandbox.write("my games/Café 100% #1.tap", tape(1));
    drop_files(&desk, &["my games/Café 100% #1.tap"]);
    desk.wait_for_title("Café 100% #1");
    drop_files(&desk, &["gone.tap"]);
    desk.wait_for("gone.tap");
    assert!(desk.title().contains("Café"));
    desk.quit();
}

#[test]
fn what_is_no_file_is_refused_and_a_source_may_vanish() {
    let mut desk = desk_with_demo();
    let source = Source::new(&desk);
    assert!(!source.drop_uris(&[c"text/plain"], &[]));
    assert!(!source.drop_uris(&[URI_LIST], &["mailto:nobody".into()]));
    source.enter(&[c"TEXT", c"STRING", c"text/plain", URI_LIST]);
    source.tell(c"XdndDrop", [0; 4]);
    drop(source);
    desk.act("key F5", "Saved in the quick slot");
    desk.quit();
}

#[test]
fn of_several_files_one_game_opens_and_a_folder_joins_the_library() {
    let mut desk = desk_with_demo();
    let names = ["all/quest-side-2.tap", "all/quest-side-1.tap", "all/rally.tap", "all/maze.tap"];
    (1..).zip(names).for_each(|(number, name)| desk.sandbox.write(name, tape(number)));
    desk.sandbox.write("cheats.pok", "NEndless fuel\nZ 8 40001 1 0\nY\n");

    drop_files(&desk, &["cheats.pok", names[0], names[1]]);
    desk.wait_for_title("quest");
    wait_until("side 1 has loaded", || desk.peek(40000) == 2);
    assert!(desk.ask("cheat list").contains("Endless fuel"));
    assert_eq!(desk.said("Only the first"), 0);

    drop_files(&desk, &names[2..]);
    desk.wait_for("Only the first");
    desk.wait_for_title("maze");

    drop_files(&desk, &["all"]);
    desk.wait_for("The library lists 3 games");
    desk.quit();
}
