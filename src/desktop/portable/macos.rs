//! What minifb does not do on macOS, asked of AppKit itself.

use std::{cell::RefCell, mem, path::PathBuf};

use objc2::{
    DefinedClass, MainThreadMarker, MainThreadOnly, define_class, msg_send,
    rc::Retained,
    runtime::{NSObject, NSObjectProtocol, ProtocolObject},
};
use objc2_app_kit::{
    NSApplication, NSDragOperation, NSDraggingDestination, NSDraggingInfo, NSPasteboardTypeFileURL,
    NSWindow, NSWindowCollectionBehavior, NSWindowDelegate, NSWindowStyleMask,
};
use objc2_foundation::{NSArray, NSString, NSURL};

use crate::{
    input::Key,
    ui::{Event, Point, Size},
};

pub fn unreported_keys() -> [(Key, bool); 0] {
    []
}

/// minifb's own answer never changes on macOS.
pub fn has_focus(_: &mut minifb::Window) -> bool {
    let application = MainThreadMarker::new().map(NSApplication::sharedApplication);
    application.is_none_or(|application| application.isActive())
}

pub struct Native {
    window: Retained<NSWindow>,
    /// The window holds it only weakly.
    delegate: Retained<Delegate>,
    was_full_screen: bool,
}

impl Native {
    pub fn attach(window: &minifb::Window) -> Option<Self> {
        let delegate = Delegate::alloc(MainThreadMarker::new()?).set_ivars(RefCell::default());
        // SAFETY: this is NSObject's own `init`.
        let delegate: Retained<Delegate> = unsafe { msg_send![super(delegate), init] };
        // SAFETY: minifb's handle is an instance of its subclass of NSWindow.
        let window = unsafe { Retained::retain(window.get_window_handle().cast::<NSWindow>()) }?;
        window.setCollectionBehavior(NSWindowCollectionBehavior::FullScreenPrimary);
        window.setDelegate(Some(ProtocolObject::from_ref(&*delegate)));
        window.registerForDraggedTypes(&NSArray::from_slice(&[file_url()]));
        Some(Self { window, delegate, was_full_screen: false })
    }

    fn is_full_screen(&self) -> bool {
        self.window.styleMask().contains(NSWindowStyleMask::FullScreen)
    }

    pub fn set_full_screen(&mut self, is_on: bool) {
        if is_on != self.is_full_screen() {
            self.window.toggleFullScreen(None);
        }
    }

    /// The window's size and the pointer's place, when minifb has them wrong: it always allows for
    /// a title bar, and learns of a size only at the end of a drag.
    pub fn full_screen_geometry(&self) -> Option<(Size, Point)> {
        let (size, at) =
            (self.window.frame().size, self.window.mouseLocationOutsideOfEventStream());
        let pointer = Point { x: at.x as i32, y: (size.height - at.y) as i32 };
        let size = Size { width: size.width as usize, height: size.height as usize };
        self.is_full_screen().then_some((size, pointer))
    }

    pub fn events(&mut self) -> impl Iterator<Item = Event> {
        let is_on = self.is_full_screen();
        let has_changed = is_on != mem::replace(&mut self.was_full_screen, is_on);
        let dropped = self.delegate.ivars().take().into_iter().map(Event::Dropped);
        dropped.chain(has_changed.then_some(Event::FullScreen(is_on)))
    }
}

fn file_url() -> &'static NSString {
    // SAFETY: it is a constant of AppKit's.
    unsafe { NSPasteboardTypeFileURL }
}

fn paths_in(drag: &ProtocolObject<dyn NSDraggingInfo>) -> Vec<PathBuf> {
    let items = drag.draggingPasteboard().pasteboardItems().unwrap_or_default();
    let urls = items.iter().filter_map(|item| item.stringForType(file_url()));
    // The Finder names a file by its number.
    let paths = urls.filter_map(|url| NSURL::URLWithString(&url)?.filePathURL()?.path());
    paths.map(|path| path.to_string().into()).collect()
}

define_class!(
    /// A window passes drags on to its delegate, and minifb gives it none.
    // SAFETY: NSObject asks nothing of a subclass, and this one has no `Drop`.
    #[unsafe(super(NSObject))]
    #[thread_kind = MainThreadOnly]
    #[ivars = RefCell<Vec<Vec<PathBuf>>>]
    struct Delegate;

    // SAFETY: the protocol asks nothing more of an NSObject.
    unsafe impl NSObjectProtocol for Delegate {}

    // SAFETY: all of the protocol's methods are optional.
    unsafe impl NSWindowDelegate for Delegate {}

    // SAFETY: the methods have the protocol's signatures.
    unsafe impl NSDraggingDestination for Delegate {
        #[unsafe(method(draggingEntered:))]
        fn entered(&self, _: &ProtocolObject<dyn NSDraggingInfo>) -> NSDragOperation {
            NSDragOperation::Copy
        }

        #[unsafe(method(performDragOperation:))]
        fn dropped(&self, drag: &ProtocolObject<dyn NSDraggingInfo>) -> bool {
            let paths = paths_in(drag);
            self.ivars().borrow_mut().push(paths);
            true
        }
    }
);
