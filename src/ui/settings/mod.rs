//! The player's settings, and the TOML file that keeps them.

mod bindings;

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, Result, anyhow, bail};
pub use bindings::{Binding, Bindings, Button, ButtonUse, HostKey, Hotkey};
use serde::{
    Deserialize, Deserializer,
    de::{DeserializeOwned, IntoDeserializer},
};
use toml::Spanned;
use toml_edit::{DocumentMut, Item};

use crate::{
    input::{Key, UnknownKey},
    media::text,
    store::{self, Store},
    systems,
};

/// What a new file holds: every default, as a comment.
const TEMPLATE: &str = include_str!("defaults.toml");
const MAX_BYTES: u64 = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Scaling {
    Whole,
    Fill,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Look {
    Plain,
    /// Scanlines and a soft glow.
    Television,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Arrows {
    Auto,
    Joystick,
    Cursor,
}

/// Whether a key that bears a character goes by that or by its place on the keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Letters {
    Auto,
    Label,
    Place,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "toml::Value")]
pub struct Between<const MIN: u8, const MAX: u8>(pub u8);

impl<const MIN: u8, const MAX: u8> TryFrom<toml::Value> for Between<MIN, MAX> {
    type Error = String;

    fn try_from(value: toml::Value) -> Result<Self, String> {
        let number = value.as_integer().and_then(|number| u8::try_from(number).ok());
        let number = number.filter(|number| (MIN..=MAX).contains(number));
        number.map(Self).ok_or(format!("expected a whole number from {MIN} to {MAX}"))
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields, default)]
pub struct Settings {
    pub scale: Between<1, 12>,
    #[serde(deserialize_with = "in_any_case")]
    pub scaling: Scaling,
    pub full_screen: bool,
    #[serde(deserialize_with = "in_any_case")]
    pub look: Look,
    /// Whether each frame is mixed with the one before.
    pub blend: bool,
    pub volume: Between<0, 100>,
    pub fast_forward: Between<2, 100>,
    #[serde(deserialize_with = "in_any_case")]
    pub arrows: Arrows,
    #[serde(deserialize_with = "in_any_case")]
    pub letters: Letters,
    pub offer_resume: bool,
    switches: BTreeMap<String, Spanned<String>>,
    pub hotkeys: BTreeMap<Hotkey, Bindings>,
    /// Whether the player chose the host keys.
    #[serde(skip)]
    pub has_own_host_keys: bool,
    #[serde(deserialize_with = "by_any_name")]
    pub keys: BTreeMap<HostKey, Key>,
    pub gamepad: BTreeMap<Button, ButtonUse>,
}

/// Nothing is bound here: the usual bindings come from the template.
impl Default for Settings {
    fn default() -> Self {
        Self {
            scale: Between(3),
            scaling: Scaling::Fill,
            full_screen: false,
            look: Look::Plain,
            blend: false,
            volume: Between(80),
            fast_forward: Between(5),
            arrows: Arrows::Auto,
            letters: Letters::Auto,
            offer_resume: true,
            switches: BTreeMap::new(),
            hotkeys: BTreeMap::new(),
            has_own_host_keys: false,
            keys: BTreeMap::new(),
            gamepad: BTreeMap::new(),
        }
    }
}

impl Settings {
    /// The settings that the template gives once its commented defaults are uncommented.
    fn usual() -> Self {
        let is_example = |line: &&str| line.split(' ').nth(1) == Some("=");
        let lines = TEMPLATE.lines().map(|l| l.strip_prefix("# ").filter(is_example).unwrap_or(l));
        toml::from_str(&lines.collect::<Vec<_>>().join("\n")).expect("the template is sound")
    }

    pub fn parse(text: &str) -> Result<Self> {
        let mut own: Self = from_toml(text)?;
        let Self { mut hotkeys, mut gamepad, .. } = Self::usual();
        for Bindings(usual) in hotkeys.values_mut() {
            usual.retain(|&binding| !own.takes(binding));
        }
        own.has_own_host_keys = own.hotkeys.contains_key(&Hotkey::Host);
        hotkeys.append(&mut own.hotkeys);
        gamepad.append(&mut own.gamepad);
        Ok(Self { hotkeys, gamepad, ..own })
    }

    fn takes(&self, binding: Binding) -> bool {
        self.hotkeys.values().any(|Bindings(taken)| taken.contains(&binding))
            || (!binding.with_host && self.keys.contains_key(&binding.key))
    }
}

/// A mistake is named by its line.
pub fn from_toml<T: DeserializeOwned>(text: &str) -> Result<T> {
    toml::from_str(text).map_err(|error| {
        let line = line_at(text, error.span().map_or(0, |span| span.start));
        let cause = error.message().replacen("unknown variant", "unknown word", 1);
        let cause = cause.replacen("unknown field", "unknown setting", 1);
        anyhow!("line {line}: {}", text::printable(&cause))
    })
}

fn in_any_case<'a, D: Deserializer<'a>, T: Deserialize<'a>>(word: D) -> Result<T, D::Error> {
    T::deserialize(String::deserialize(word)?.to_lowercase().into_deserializer())
}

fn by_any_name<'a, D: Deserializer<'a>>(table: D) -> Result<BTreeMap<HostKey, Key>, D::Error> {
    #[derive(Deserialize)]
    #[serde(try_from = "String")]
    struct Named(Key);

    impl TryFrom<String> for Named {
        type Error = UnknownKey;

        fn try_from(name: String) -> Result<Self, UnknownKey> {
            systems::key(&name).map(Self)
        }
    }

    let keys = BTreeMap::<HostKey, Named>::deserialize(table)?;
    Ok(keys.into_iter().map(|(host_key, Named(key))| (host_key, key)).collect())
}

fn line_at(text: &str, offset: usize) -> usize {
    text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1
}

/// One setting, as the menu changes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Scaling(Scaling),
    FullScreen(bool),
    Look(Look),
    Blend(bool),
    Volume(u8),
    FastForward(u8),
    Arrows(Arrows),
    Letters(Letters),
    OfferResume(bool),
    Switch { name: &'static str, position: &'static str },
}

impl Change {
    fn write(self, document: &mut DocumentMut) {
        let word = |variant: &dyn std::fmt::Debug| format!("{variant:?}").to_lowercase().into();
        let (item, mut value): (&mut Item, toml_edit::Value) = match self {
            Self::Scaling(scaling) => (&mut document["scaling"], word(&scaling)),
            Self::FullScreen(is_on) => (&mut document["full-screen"], is_on.into()),
            Self::Look(look) => (&mut document["look"], word(&look)),
            Self::Blend(is_on) => (&mut document["blend"], is_on.into()),
            Self::Volume(volume) => (&mut document["volume"], i64::from(volume).into()),
            Self::FastForward(times) => (&mut document["fast-forward"], i64::from(times).into()),
            Self::Arrows(arrows) => (&mut document["arrows"], word(&arrows)),
            Self::Letters(letters) => (&mut document["letters"], word(&letters)),
            Self::OfferResume(offer) => (&mut document["offer-resume"], offer.into()),
            Self::Switch { name, position } => {
                (&mut document["switches"].or_insert(toml_edit::table())[name], position.into())
            }
        };
        if let Some(old) = item.as_value() {
            *value.decor_mut() = old.decor().clone();
        }
        *item = Item::Value(value);
    }
}

/// Settings and their file. Comments and layout survive a change, and a file with a mistake in it
/// is never written to.
pub struct SettingsFile {
    place: Option<(Arc<dyn Store>, PathBuf)>,
    text: String,
    settings: Settings,
}

impl SettingsFile {
    /// The usual settings, kept nowhere.
    pub fn transient() -> Self {
        Self { place: None, text: TEMPLATE.to_owned(), settings: Settings::usual() }
    }

    /// Reads the file, or makes it for the player to find.
    pub fn open(store: &Arc<dyn Store>, path: &Path) -> Result<Self> {
        let (text, settings) = read(&**store, path)?;
        if !store.exists(path)
            && let Err(error) = store.keep(path, text.as_bytes())
        {
            log::debug!("{error:#}");
        }
        Ok(Self { place: Some((store.clone(), path.to_owned())), text, settings })
    }

    pub fn get(&self) -> &Settings {
        &self.settings
    }

    pub fn path(&self) -> Option<&Path> {
        self.place.as_ref().map(|(_, path)| path.as_path())
    }

    /// The position wanted for a switch, out of those that it has.
    pub fn switch(&self, name: &str, positions: &[&'static str]) -> Result<Option<&'static str>> {
        let Some(wanted) = self.settings.switches.get(name) else { return Ok(None) };
        match positions.iter().find(|known| known.eq_ignore_ascii_case(wanted.get_ref())) {
            Some(&position) => Ok(Some(position)),
            None => bail!(
                "{}: line {}: {name} is one of {}",
                self.path().map(store::name).unwrap_or_default(),
                line_at(&self.text, wanted.span().start),
                positions.join(", ")
            ),
        }
    }

    /// The change takes effect even if it cannot be kept.
    pub fn change(&mut self, change: Change) -> Result<()> {
        // The player may have edited the file meanwhile.
        let on_disk = self.place.as_ref().map(|(store, path)| read(&**store, path)).transpose();
        if let Ok(Some((text, _))) = &on_disk {
            self.text.clone_from(text);
        }
        let mut document: DocumentMut = self.text.parse()?;
        change.write(&mut document);
        self.text = document.to_string();
        self.settings = Settings::parse(&self.text)?;
        on_disk?;
        self.place.as_ref().map_or(Ok(()), |(store, path)| store.keep(path, self.text.as_bytes()))
    }
}

fn read(store: &dyn Store, path: &Path) -> Result<(String, Settings)> {
    let text = match store.exists(path) {
        true => text::decode(&store.read_within(path, |_| MAX_BYTES)?)
            .replace("\r\n", "\n")
            .replace('\r', "\n"),
        false => TEMPLATE.to_owned(),
    };
    let settings = Settings::parse(&text).with_context(|| store::name(path))?;
    Ok((text, settings))
}

#[cfg(test)]
mod tests;
