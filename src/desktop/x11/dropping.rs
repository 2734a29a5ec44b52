//! Files that are dragged on to the window, by version 5 of the XDND protocol.

use std::{
    ffi::{CStr, OsString, c_ulong},
    os::unix::ffi::OsStringExt,
    path::PathBuf,
};

use x11_dl::xlib;

use super::Surface;
use crate::ui::Event;

const VERSION: c_ulong = 5;
const URI_LIST: &CStr = c"text/uri-list";
/// In `XdndEnter`: the source has more than the three types that the message holds.
const HAS_TYPE_LIST: c_ulong = 1;

impl Surface {
    pub(super) fn accept_drops(&self) {
        let version = VERSION;
        // SAFETY: the display is open, and Xlib reads one long.
        unsafe {
            (self.xlib.XChangeProperty)(
                self.display,
                self.window,
                self.atom(c"XdndAware"),
                xlib::XA_ATOM,
                32,
                xlib::PropModeReplace,
                (&raw const version).cast(),
                1,
            )
        };
    }

    /// Answers a message from the source of a drag. Only the drop itself makes an event.
    pub(super) fn follow_drag(&mut self, message: &xlib::XClientMessageEvent) -> Option<Event> {
        let [source, flags, rest @ ..]: [c_ulong; 5] =
            std::array::from_fn(|index| message.data.get_long(index) as c_ulong);
        let is = |name| message.message_type == self.atom(name);
        let has_files = self.dragging_files == Some(source);
        // Copying is the one action that leaves the file where it is.
        let action = |accepts: bool| if accepts { self.atom(c"XdndActionCopy") } else { 0 };
        let mut paths = Vec::new();
        if is(c"XdndEnter") {
            let types = match flags & HAS_TYPE_LIST {
                0 => rest.to_vec(),
                _ => self.ignoring_errors(|| self.atoms_in(source, c"XdndTypeList")),
            };
            self.dragging_files = types.contains(&self.atom(URI_LIST)).then_some(source);
        } else if is(c"XdndPosition") {
            let status = [self.window, has_files.into(), 0, 0, action(has_files)];
            self.send(source, 0, source, c"XdndStatus", status);
        } else if is(c"XdndDrop") {
            let [time, ..] = rest;
            if has_files && let Some(list) = self.selection(c"XdndSelection", URI_LIST, time) {
                paths = paths_in(&list);
            }
            let is_taken = !paths.is_empty();
            let outcome = [self.window, is_taken.into(), action(is_taken), 0, 0];
            self.send(source, 0, source, c"XdndFinished", outcome);
        }
        (!paths.is_empty()).then_some(Event::Dropped(paths))
    }
}

/// The files in a list of URIs (RFC 2483), which may also hold comments and web addresses.
fn paths_in(list: &[u8]) -> Vec<PathBuf> {
    let path = |output: &[u8]| {
        let (scheme, mut path) = output.split_at_checked(5)?;
        // The host, if one is named, is this one (RFC 8089).
        if let Some(host) = path.strip_prefix(b"//") {
            path = &host[host.iter().position(|&byte| byte == b'/')?..];
        }
        (scheme.eq_ignore_ascii_case(b"file:") && path.starts_with(b"/"))
            .then(|| OsString::from_vec(percent_decoded(path)).into())
    };
    list.split(|byte| b"\r\n\0".contains(byte)).filter_map(path).collect()
}

/// A `%` that starts no escape stands for itself, since some programs escape nothing.
fn percent_decoded(mut text: &[u8]) -> Vec<u8> {
    let digit = |byte: &u8| char::from(*byte).to_digit(16);
    let mut bytes = Vec::new();
    while let [first, rest @ ..] = text {
        text = rest;
        if let (b'%', [high, low, rest @ ..]) = (first, rest)
            && let (Some(high), Some(low)) = (digit(high), digit(low))
        {
            bytes.push((high << 4 | low) as u8);
            text = rest;
        } else {
            bytes.push(*first);
        }
    }
    bytes
}

#[cfg(test)]
mod tests {
    use std::os::unix::ffi::OsStrExt;

    use super::*;

    #[test]
    fn a_list_gives_its_files_however_they_are_spelled() {
        let list =
            b"# a comment\r\nfile:///a%20b/caf%C3%a9.tap\r\nfile://host/c\nFILE:/100% d%2\r\n\
            https://example.org/e\r\nfile://\r\nfile:f\r\n\0";
        assert_eq!(paths_in(list), ["/a b/café.tap", "/c", "/100% d%2"].map(PathBuf::from));
    }

    #[test]
    fn any_name_comes_back_from_its_escapes_and_any_text_is_taken() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let name: Vec<u8> = (0..random.usize(..9)).map(|_| random.u8(1..)).collect();
            let escaped: String = name.iter().map(|byte| format!("%{byte:02X}")).collect();
            let paths = paths_in(format!("file:///{escaped}").as_bytes());
            assert_eq!(paths[0].as_os_str().as_bytes()[1..], name);
            let tail = name.iter().map(|byte| b"/%a1\n"[usize::from(byte % 5)]);
            let text: Vec<u8> = b"file:".iter().copied().chain(tail).collect();
            assert!(paths_in(&text).iter().all(|path| path.is_absolute()));
        }
    }
}
