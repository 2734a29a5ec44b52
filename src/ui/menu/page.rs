//! What a page of the menu holds, apart from how it is drawn or worked.

use std::rc::Rc;

use crate::{ui::Intent, video::Frame};

#[derive(Default)]
pub struct Page {
    pub title: String,
    pub subtitle: String,
    pub layout: Layout,
    /// Shown above the rows.
    pub picture: Option<Rc<Frame>>,
    /// Paragraphs above the rows.
    pub prose: Vec<String>,
    /// The text box of a page that takes typing.
    pub search: Option<Field>,
    pub rows: Vec<Row>,
    /// The row to select at first.
    pub start: usize,
}

/// A box for typing in.
pub struct Field {
    pub text: String,
    /// Shown while it is empty.
    pub hint: &'static str,
}

impl Page {
    pub fn new(title: impl Into<String>, subtitle: impl Into<String>, rows: Vec<Row>) -> Self {
        Self { title: title.into(), subtitle: subtitle.into(), rows, ..Self::default() }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layout {
    #[default]
    List,
    /// Two close-set columns.
    Table,
    /// A grid of pictures.
    Cards,
}

impl Layout {
    pub fn columns(self, is_narrow: bool) -> usize {
        match self {
            Self::List => 1,
            Self::Table if is_narrow => 1,
            Self::Table => 2,
            Self::Cards if is_narrow => 3,
            Self::Cards => 4,
        }
    }
}

#[derive(Default)]
pub struct Row {
    pub control: Control,
    pub sign: &'static str,
    pub label: String,
    /// Shown at the right.
    pub detail: String,
    /// The hotkey that does the same.
    pub key: Option<String>,
    /// Shown at the foot while the row is selected.
    pub about: String,
    pub picture: Option<Rc<Frame>>,
    /// What Delete does.
    pub removal: Option<Intent>,
}

#[derive(Default)]
pub enum Control {
    /// Only to be read.
    #[default]
    Text,
    Heading,
    Button(Intent),
    Toggle(bool, Intent),
    /// Steps through values, and shows the present one as its detail or as a bar.
    Stepper {
        less: Intent,
        more: Intent,
        enter: Option<Intent>,
        bar: Option<f32>,
    },
    Slot {
        load: Option<Intent>,
        save: Option<Intent>,
    },
}

impl Row {
    pub fn new(label: impl Into<String>, control: Control) -> Self {
        Self { label: label.into(), control, ..Self::default() }
    }

    pub fn text(label: impl Into<String>) -> Self {
        Self::new(label, Control::Text)
    }

    pub fn heading(label: &str) -> Self {
        Self::new(label.to_uppercase(), Control::Heading)
    }

    pub fn button(sign: &'static str, label: impl Into<String>, intent: Intent) -> Self {
        Self { sign, ..Self::new(label, Control::Button(intent)) }
    }

    pub fn toggle(label: impl Into<String>, on: bool, intent: Intent) -> Self {
        Self::new(label, Control::Toggle(on, intent))
    }

    /// Goes round `values`, from the present one.
    pub fn choice<T: Copy + PartialEq>(
        label: impl Into<String>,
        (values, present): (&[T], T),
        intent: impl Fn(T) -> Intent,
    ) -> Self {
        let at = values.iter().position(|&value| value == present).unwrap_or(0);
        let step =
            |by| intent(values.get((at + by) % values.len().max(1)).copied().unwrap_or(present));
        let (less, more) = (step(values.len().saturating_sub(1)), step(1));
        Self::new(label, Control::Stepper { less, enter: Some(more.clone()), more, bar: None })
    }

    pub fn detail(self, detail: impl Into<String>) -> Self {
        Self { detail: detail.into(), ..self }
    }

    pub fn about(self, about: impl Into<String>) -> Self {
        Self { about: about.into(), ..self }
    }

    pub fn key(self, key: Option<String>) -> Self {
        Self { key, ..self }
    }

    pub fn is_selectable(&self) -> bool {
        !matches!(self.control, Control::Text | Control::Heading)
    }

    pub fn intent(&self, part: Part) -> Option<&Intent> {
        match (&self.control, part) {
            (Control::Button(intent) | Control::Toggle(_, intent), Part::Whole) => Some(intent),
            (Control::Stepper { less, .. }, Part::Less) => Some(less),
            (Control::Stepper { more, .. }, Part::More) => Some(more),
            (Control::Stepper { enter, .. }, Part::Whole) => enter.as_ref(),
            (Control::Slot { load, save }, Part::Whole) => load.as_ref().or(save.as_ref()),
            (Control::Slot { save, .. }, Part::Save) => save.as_ref(),
            (_, Part::Remove) => self.removal.as_ref(),
            _ => None,
        }
    }
}

/// The ways to work a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Whole,
    Less,
    More,
    Save,
    Remove,
}
