//! What minifb does not do on Windows, asked of the system itself.

use std::{cell::RefCell, ffi::OsString, os::windows::ffi::OsStringExt, path::PathBuf, ptr};

use windows_sys::Win32::{
    Foundation::{HWND, LPARAM, LRESULT, WPARAM},
    Graphics::Gdi::{GetMonitorInfoW, MONITOR_DEFAULTTONEAREST, MONITORINFO, MonitorFromWindow},
    UI::{
        Input::KeyboardAndMouse::{GetKeyState, VK_LMENU, VK_LWIN, VK_RMENU, VK_RWIN},
        Shell::{
            DefSubclassProc, DragAcceptFiles, DragFinish, DragQueryFileW, HDROP, SetWindowSubclass,
        },
        WindowsAndMessaging::{
            GWL_STYLE, GetWindowLongW, GetWindowPlacement, HWND_TOP, SWP_FRAMECHANGED, SWP_NOMOVE,
            SWP_NOSIZE, SetWindowLongW, SetWindowPlacement, SetWindowPos, WINDOWPLACEMENT,
            WM_DROPFILES, WS_OVERLAPPEDWINDOW,
        },
    },
};

use crate::{
    input::Key,
    ui::{Event, Point, Size},
};

thread_local! {
    /// The files of each drop. Messages are handled on the window's own thread.
    static DROPPED: RefCell<Vec<Vec<PathBuf>>> = const { RefCell::new(Vec::new()) };
}

/// The keys that minifb does not report, each with whether it is down. Windows answers as of the
/// message that is being handled.
pub fn unreported_keys() -> [(Key, bool); 4] {
    let keys = [
        (Key::Alt, VK_LMENU),
        (Key::RightAlt, VK_RMENU),
        (Key::Meta, VK_LWIN),
        (Key::RightMeta, VK_RWIN),
    ];
    // SAFETY: the call takes a number and returns one.
    keys.map(|(key, code)| (key, unsafe { GetKeyState(code.into()) } < 0))
}

pub fn has_focus(window: &mut minifb::Window) -> bool {
    window.is_active()
}

pub struct Native {
    window: HWND,
    /// While in full screen, the style and the place to go back to.
    windowed: Option<(i32, WINDOWPLACEMENT)>,
}

impl Native {
    /// It must not outlive the window.
    pub fn attach(window: &minifb::Window) -> Option<Self> {
        let window = window.get_window_handle();
        // SAFETY: the window is there, and is this thread's. The procedure keeps no pointer.
        unsafe { DragAcceptFiles(window, SetWindowSubclass(window, Some(on_message), 0, 0)) };
        Some(Self { window, windowed: None })
    }

    /// A window with no frame that covers its monitor is in full screen.
    pub fn set_full_screen(&mut self, is_on: bool) {
        let window = self.window;
        // SAFETY: the window is there, and each structure that is filled in gives its own size.
        unsafe {
            if let Some((style, place)) = self.windowed.take() {
                SetWindowLongW(window, GWL_STYLE, style);
                SetWindowPlacement(window, &raw const place);
                SetWindowPos(
                    window,
                    HWND_TOP,
                    0,
                    0,
                    0,
                    0,
                    SWP_NOMOVE | SWP_NOSIZE | SWP_FRAMECHANGED,
                );
            }
            let mut place = WINDOWPLACEMENT {
                length: size_of::<WINDOWPLACEMENT>() as u32,
                ..Default::default()
            };
            let mut info =
                MONITORINFO { cbSize: size_of::<MONITORINFO>() as u32, ..Default::default() };
            let monitor = MonitorFromWindow(window, MONITOR_DEFAULTTONEAREST);
            if is_on
                && GetWindowPlacement(window, &raw mut place) != 0
                && GetMonitorInfoW(monitor, &raw mut info) != 0
            {
                let (style, all) = (GetWindowLongW(window, GWL_STYLE), info.rcMonitor);
                let (width, height) = (all.right - all.left, all.bottom - all.top);
                SetWindowLongW(window, GWL_STYLE, style & !(WS_OVERLAPPEDWINDOW as i32));
                SetWindowPos(window, HWND_TOP, all.left, all.top, width, height, SWP_FRAMECHANGED);
                self.windowed = Some((style, place));
            }
        }
    }

    /// The window's size and the pointer's place, when minifb has them wrong.
    pub fn full_screen_geometry(&self) -> Option<(Size, Point)> {
        None
    }

    pub fn events(&mut self) -> impl Iterator<Item = Event> {
        DROPPED.take().into_iter().map(Event::Dropped)
    }
}

/// Sees the window's messages before minifb does.
unsafe extern "system" fn on_message(
    window: HWND,
    message: u32,
    first: WPARAM,
    second: LPARAM,
    _: usize,
    _: usize,
) -> LRESULT {
    if message != WM_DROPFILES {
        // SAFETY: the message is passed on as it came.
        return unsafe { DefSubclassProc(window, message, first, second) };
    }
    let (files, mut paths) = (first as HDROP, Vec::new());
    // SAFETY: this message brings a list of files, which is ours until it is finished with. Each
    // buffer has room for its name and a zero.
    unsafe {
        for index in 0..DragQueryFileW(files, u32::MAX, ptr::null_mut(), 0) {
            let length = DragQueryFileW(files, index, ptr::null_mut(), 0);
            let mut name = vec![0; length as usize + 1];
            DragQueryFileW(files, index, name.as_mut_ptr(), length + 1);
            paths.push(OsString::from_wide(&name[..length as usize]).into());
        }
        DragFinish(files);
    }
    DROPPED.with_borrow_mut(|dropped| dropped.push(paths));
    0
}
