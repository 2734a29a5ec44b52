//! Keys, mouse buttons and drawing on X, through a connection of our own to minifb's window.
//!
//! minifb reports only keys whose symbols an American keyboard has, and not where they are. It
//! keeps only the buttons' latest state, so a click that is over within a frame is lost; it does
//! not ask to hear of exposure; it throws other clients' messages away; and it copies and sends
//! every pixel to show one. Xlib has no safe interface, hence the `unsafe`.

mod dropping;
mod exchange;
mod full_screen;
mod keyboard;
mod places;

use std::{ffi::c_int, mem, process, ptr};

use anyhow::{Context, Result, bail, ensure};
use minifb::HasWindowHandle;
use raw_window_handle::{HasDisplayHandle, RawDisplayHandle, RawWindowHandle};
use x11_dl::xlib::{self, Xlib};

use self::keyboard::Keyboard;
use super::rescue;
use crate::{
    headless::complain,
    ui::{Area, Event, MouseButton, Point, Screen, Size},
};

pub struct Surface {
    xlib: Xlib,
    /// Open for as long as this lives, and used from no other thread.
    display: *mut xlib::Display,
    /// minifb's connection, which is open for as long as its window is.
    minifb: *mut xlib::Display,
    window: xlib::Window,
    keyboard: Option<Keyboard>,
    exposed: bool,
    pointer_on_root: Option<Point>,
    is_told_to_close: bool,
    /// As the window manager last reported.
    is_full_screen: bool,
    /// Where the window was before it made itself as large as the display.
    windowed: Option<((isize, isize), Size)>,
    /// The source of the last drag, if that offered files.
    dragging_files: Option<xlib::Window>,
}

/// Xlib ends the process if this returns.
extern "C" fn on_lost_display(_: *mut xlib::Display) -> c_int {
    rescue::close_player();
    complain("the display has gone away");
    process::exit(1)
}

impl Surface {
    pub fn connect() -> Result<Self> {
        let xlib = Xlib::open().ok().context("libX11 is missing")?;
        // SAFETY: these are the first calls to Xlib, and a null name means $DISPLAY.
        let display = unsafe {
            (xlib.XInitThreads)();
            (xlib.XSetIOErrorHandler)(Some(on_lost_display));
            (xlib.XOpenDisplay)(ptr::null())
        };
        ensure!(!display.is_null(), "there is no display");
        Ok(Self {
            xlib,
            display,
            minifb: ptr::null_mut(),
            window: 0,
            keyboard: None,
            exposed: true,
            pointer_on_root: None,
            is_told_to_close: false,
            is_full_screen: false,
            windowed: None,
            dragging_files: None,
        })
    }

    pub fn display_size(&self) -> Option<Size> {
        // SAFETY: the display is open.
        let (width, height) = unsafe {
            let screen = (self.xlib.XDefaultScreen)(self.display);
            (
                (self.xlib.XDisplayWidth)(self.display, screen),
                (self.xlib.XDisplayHeight)(self.display, screen),
            )
        };
        Some(Size { width: width.try_into().ok()?, height: height.try_into().ok()? })
    }

    /// Only one connection may hear a window's buttons, so minifb's gives them up first.
    pub fn attach(&mut self, window: &mut minifb::Window) -> Result<()> {
        let handles = (
            window.display_handle().map(|it| it.as_raw()),
            window.window_handle().map(|it| it.as_raw()),
        );
        let (Ok(RawDisplayHandle::Xlib(display)), Ok(RawWindowHandle::Xlib(handle))) = handles
        else {
            bail!("the window is not an X window");
        };
        self.minifb = display.display.context("the window has no display")?.as_ptr().cast();
        self.window = handle.window;
        self.accept_drops();
        let keys = xlib::KeyPressMask | xlib::KeyReleaseMask | xlib::FocusChangeMask;
        let buttons = xlib::ButtonPressMask | xlib::ButtonReleaseMask;
        // SAFETY: both displays are open, and the window is there while it is borrowed. The
        // keyboard is closed before the display.
        unsafe {
            (self.xlib.XSelectInput)(self.minifb, self.window, xlib::StructureNotifyMask);
            (self.xlib.XSync)(self.minifb, xlib::False);
            self.keyboard = Some(Keyboard::open(&self.xlib, self.display, self.window)?);
            (self.xlib.XSelectInput)(
                self.display,
                self.window,
                keys | buttons | xlib::ExposureMask | xlib::PropertyChangeMask,
            );
            (self.xlib.XSync)(self.display, xlib::False);
        }
        Ok(())
    }

    pub fn is_told_to_close(&self) -> bool {
        self.is_told_to_close
    }

    /// The clipboard's text, if it holds any.
    pub fn clipboard(&self) -> Option<String> {
        let bytes = self.selection(c"CLIPBOARD", c"UTF8_STRING", xlib::CurrentTime)?;
        Some(String::from_utf8_lossy(&bytes).into_owned())
    }

    pub fn size(&self, window: &minifb::Window) -> Size {
        let (width, height) = window.get_size();
        Size { width, height }
    }

    /// Where the pointer is, perhaps outside the window, if it has moved. One that rests while the
    /// window moves under it, as for full screen, must not choose what it comes to lie on.
    pub fn pointer_move(&mut self, _: &minifb::Window) -> Option<Point> {
        let (mut root, mut child, mut buttons) = (0, 0, 0);
        let (mut on_root, mut point) = (Point::default(), Point::default());
        // SAFETY: the display is open, and Xlib fills these in.
        let is_on_this_screen = unsafe {
            (self.xlib.XQueryPointer)(
                self.display,
                self.window,
                &raw mut root,
                &raw mut child,
                &raw mut on_root.x,
                &raw mut on_root.y,
                &raw mut point.x,
                &raw mut point.y,
                &raw mut buttons,
            )
        };
        let has_moved = self.pointer_on_root.replace(on_root) != Some(on_root);
        (is_on_this_screen != 0 && has_moved).then_some(point)
    }

    /// Other clients' messages go to the connection that made the window. They are taken from there,
    /// and minifb gets a turn only if something else is left, such as a new size.
    fn take_messages(&mut self, window: &mut minifb::Window, events: &mut Vec<Event>) {
        let mut event = xlib::XEvent { pad: [0; 24] };
        // SAFETY: the connection is open while its window is borrowed, and the event is ours.
        while unsafe {
            (self.xlib.XCheckTypedEvent)(self.minifb, xlib::ClientMessage, &raw mut event)
        } != 0
        {
            let message = xlib::XClientMessageEvent::from(event);
            if message.message_type == self.atom(c"WM_PROTOCOLS") {
                let protocol = message.data.get_long(0) as xlib::Atom;
                self.is_told_to_close |= protocol == self.atom(c"WM_DELETE_WINDOW");
            } else {
                events.extend(self.follow_drag(&message));
            }
        }
        // SAFETY: the connection is open.
        if unsafe { (self.xlib.XQLength)(self.minifb) } > 0 {
            window.update();
        }
    }

    fn next_event(&mut self) -> Option<xlib::XEvent> {
        let mut event = xlib::XEvent { pad: [0; 24] };
        // SAFETY: the display is open, and the event is ours to write to.
        unsafe {
            ((self.xlib.XPending)(self.display) > 0).then(|| {
                (self.xlib.XNextEvent)(self.display, &raw mut event);
                event
            })
        }
    }

    pub fn events(&mut self, window: &mut minifb::Window) -> Vec<Event> {
        let mut events = Vec::new();
        self.take_messages(window, &mut events);
        while let Some(event) = self.next_event() {
            match (event.get_type(), &mut self.keyboard) {
                (xlib::KeyPress | xlib::KeyRelease | xlib::MappingNotify, Some(keyboard)) => {
                    keyboard.take(&self.xlib, event, &mut events);
                }
                (xlib::ButtonPress | xlib::ButtonRelease, _) => button(event.into(), &mut events),
                (xlib::FocusOut, _) => events.push(Event::FocusLost),
                (xlib::Expose, _) => self.exposed = true,
                (xlib::PropertyNotify, _) => events.extend(self.property_changed(event.into())),
                _ => {}
            }
        }
        events
    }

    pub fn present(&mut self, _: &mut minifb::Window, screen: &Screen) -> Result<()> {
        let whole = [Area::from(screen.size())];
        let areas = if mem::take(&mut self.exposed) { &whole } else { screen.changes() };
        if areas.is_empty() {
            return Ok(());
        }
        let Self { xlib, display, window, .. } = self;
        let Size { width, height } = screen.size();
        ensure!(screen.pixels().len() == width * height, "the picture is not the window's size");
        // SAFETY: the image describes the screen's pixels, which Xlib only reads, and within which
        // every area lies. It gives them up before it is destroyed, or Xlib would free them.
        unsafe {
            let number = (xlib.XDefaultScreen)(*display);
            let image = (xlib.XCreateImage)(
                *display,
                (xlib.XDefaultVisual)(*display, number),
                (xlib.XDefaultDepth)(*display, number) as u32,
                xlib::ZPixmap,
                0,
                screen.pixels().as_ptr().cast_mut().cast(),
                width as u32,
                height as u32,
                32,
                4 * width as c_int,
            );
            ensure!(!image.is_null(), "the display cannot show the picture");
            let pen = (xlib.XDefaultGC)(*display, number);
            for &area @ Area { left, top, .. } in areas {
                let (width, height) = (area.width() as u32, area.height() as u32);
                (xlib.XPutImage)(
                    *display, *window, pen, image, left, top, left, top, width, height,
                );
            }
            (*image).data = ptr::null_mut();
            (xlib.XDestroyImage)(image);
            (xlib.XFlush)(*display);
        }
        Ok(())
    }
}

fn button(event: xlib::XButtonEvent, events: &mut Vec<Event>) {
    let is_down = event.type_ == xlib::ButtonPress;
    let change = if is_down { Event::MouseDown } else { Event::MouseUp };
    events.push(Event::MouseMoved(Point { x: event.x, y: event.y }));
    events.push(match event.button {
        xlib::Button1 => change(MouseButton::Left),
        xlib::Button2 => change(MouseButton::Middle),
        xlib::Button3 => change(MouseButton::Right),
        xlib::Button4 if is_down => Event::Scroll(-1),
        xlib::Button5 if is_down => Event::Scroll(1),
        _ => return,
    });
}

impl Drop for Surface {
    fn drop(&mut self) {
        if let Some(keyboard) = self.keyboard.take() {
            keyboard.close(&self.xlib);
        }
        // SAFETY: the display is open, and is not used again.
        unsafe { (self.xlib.XCloseDisplay)(self.display) };
    }
}
