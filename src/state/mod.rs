//! Orangery's own saved states. `docs/states.md` describes the format.

mod section;

use section::{pack, unpack};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_bytes::ByteBuf;

use crate::{
    machine::{Capture, Machine, Refusal},
    media::{Changes, HardDisk, size_limit, text::printable},
    video::Frame,
};

pub const MAGIC: &[u8; 8] = b"ORANGERY";
const VERSION: u32 = 1;

const MAX_SUMMARY_BYTES: u64 = 8 << 20;
const MAX_MACHINE_BYTES: u64 = 80 << 20;
const MAX_CHIPS_BYTES: usize = 8 << 20;
const MAX_HARD_DISKS: usize = 16;

/// A machine with its media, and whatever its user's session held.
#[derive(Clone, Debug)]
pub struct State {
    pub summary: Summary,
    pub capture: Capture<'static>,
}

/// The part of a state that a list of slots reads without the rest.
#[derive(Clone, Debug)]
pub struct Summary {
    /// As `--model` spells it.
    pub model: String,
    pub title: String,
    pub picture: Frame,
    session: ciborium::Value,
    /// The digests of the hard disks' base images that the state does not hold itself.
    pub bases: Vec<u64>,
}

/// Where the images go that a state's hard disks began as.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bases {
    Inside,
    /// In files of their own, which many states can share.
    Apart,
}

/// Gives the base image that has this digest.
pub type FindBase<'a> = &'a dyn Fn(u64) -> Result<HardDisk, Refusal>;

#[derive(Serialize, Deserialize)]
struct SummarySection {
    model: String,
    title: String,
    width: u16,
    height: u16,
    picture: ByteBuf,
    session: ciborium::Value,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    bases: Vec<u64>,
}

#[derive(Serialize, Deserialize)]
struct MachineSection {
    chips: ByteBuf,
    ram: ByteBuf,
    media: Vec<ByteBuf>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    hard_disks: Vec<StoredDisk>,
}

#[derive(Serialize, Deserialize)]
struct StoredDisk {
    base: Option<ByteBuf>,
    changes: Changes,
}

impl MachineSection {
    /// Both parts grow far beyond their stored size as they are read.
    fn checked(self) -> Result<Self, Refusal> {
        if self.chips.len() > MAX_CHIPS_BYTES {
            Err(Refusal(format!(
                "the chips' state is past the limit of {} MB",
                MAX_CHIPS_BYTES >> 20
            )))
        } else if self.hard_disks.len() > MAX_HARD_DISKS {
            Err(Refusal(format!(
                "the state has more than the limit of {MAX_HARD_DISKS} hard disks"
            )))
        } else {
            Ok(self)
        }
    }
}

impl State {
    pub fn new(machine: &dyn Machine, title: &str, session: &impl Serialize) -> Self {
        let summary = Summary {
            model: machine.profile().model.to_owned(),
            title: title.to_owned(),
            picture: machine.frame().clone(),
            session: ciborium::Value::serialized(session).expect("a session holds plain values"),
            bases: Vec::new(),
        };
        Self { summary, capture: machine.capture().into_owned() }
    }

    /// Refuses what [`decode`](Self::decode) would.
    pub fn encode(self, place: Bases) -> Result<Vec<u8>, Refusal> {
        let Summary { model, title, picture, session, .. } = self.summary;
        let Capture { chips, ram, media, hard_disks } = self.capture;
        let (width, height) = (picture.width() as u16, picture.height() as u16);
        let picture = picture.to_rgb().into();
        let apart = hard_disks.iter().filter(|_| place == Bases::Apart);
        let bases = apart.map(HardDisk::base_digest).collect();
        let summary = SummarySection { model, title, width, height, picture, session, bases };
        let stored = |disk: &HardDisk| StoredDisk {
            base: (place == Bases::Inside).then(|| disk.base().to_vec().into()),
            changes: disk.changes(),
        };
        let machine = MachineSection {
            chips: chips.into(),
            ram: ram.into_owned().into(),
            media: media.iter().map(|blob| blob.to_vec().into()).collect(),
            hard_disks: hard_disks.iter().map(stored).collect(),
        }
        .checked()?;
        let (summary, machine) =
            (pack(&summary, MAX_SUMMARY_BYTES)?, pack(&machine, MAX_MACHINE_BYTES)?);
        let mut bytes = MAGIC.to_vec();
        for field in [VERSION, summary.len() as u32, machine.len() as u32] {
            bytes.extend(field.to_le_bytes());
        }
        bytes.extend(summary);
        bytes.extend(machine);
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        if bytes.len() as u64 > size_limit(&bytes) {
            return Err(too_large(size_limit(&bytes)));
        }
        Ok(bytes)
    }

    pub fn decode(bytes: &[u8], find_base: FindBase) -> Result<Self, Refusal> {
        let [summary, machine] = sections(bytes)?;
        let MachineSection { chips, ram, media, hard_disks } =
            unpack::<MachineSection>(machine, MAX_MACHINE_BYTES)?.checked()?;
        let media = media.into_iter().map(|blob| blob.into_vec().into()).collect();
        let disk = |StoredDisk { base, changes }| {
            let inside = base.map(|base| Ok(HardDisk::new(base.into_vec())));
            let base = inside.unwrap_or_else(|| find_base(changes.base))?;
            base.with_changes(changes).map_err(|_| damaged("a hard disk cannot be read"))
        };
        let hard_disks = hard_disks.into_iter().map(disk).collect::<Result<_, _>>()?;
        let capture =
            Capture { chips: chips.into_vec(), ram: ram.into_vec().into(), media, hard_disks };
        Ok(Self { summary: Summary::unpack(summary)?, capture })
    }
}

impl Summary {
    /// From the bytes of a whole state.
    pub fn decode(bytes: &[u8]) -> Result<Self, Refusal> {
        Self::unpack(sections(bytes)?[0])
    }

    pub fn session<T: DeserializeOwned>(&self) -> Result<T, Refusal> {
        self.session.deserialized().map_err(|_| damaged("its session cannot be read"))
    }

    fn unpack(packed: &[u8]) -> Result<Self, Refusal> {
        let section: SummarySection = unpack(packed, MAX_SUMMARY_BYTES)?;
        let picture =
            Frame::from_rgb(section.width.into(), section.height.into(), &section.picture);
        Ok(Self {
            model: printable(&section.model),
            title: printable(&section.title),
            picture: picture.ok_or_else(|| damaged("its picture has the wrong size"))?,
            session: section.session,
            bases: section.bases,
        })
    }
}

/// Checks the envelope and opens it.
fn sections(bytes: &[u8]) -> Result<[&[u8]; 2], Refusal> {
    let cut_short = || damaged("it is cut short");
    let rest = bytes.strip_prefix(MAGIC).ok_or_else(|| Refusal::new("not an Orangery state"))?;
    let (fields, rest) = rest.split_first_chunk::<12>().ok_or_else(cut_short)?;
    let [version, summary_length, machine_length] =
        std::array::from_fn(|index| u32::from_le_bytes(fields.as_chunks().0[index]));
    if version != VERSION {
        return Err(Refusal(format!(
            "the state has format version {version}, and this Orangery reads version {VERSION}"
        )));
    }
    let (summary, rest) = rest.split_at_checked(summary_length as usize).ok_or_else(cut_short)?;
    let (machine, rest) = rest.split_at_checked(machine_length as usize).ok_or_else(cut_short)?;
    let checksum = crc32fast::hash(&bytes[..bytes.len() - rest.len()]).to_le_bytes();
    match rest.len() {
        ..4 => Err(cut_short()),
        _ if rest != checksum => Err(damaged("its checksum is wrong")),
        _ => Ok([summary, machine]),
    }
}

fn too_large(limit: u64) -> Refusal {
    Refusal(format!("the state would be larger than the limit of {} MB", limit >> 20))
}

fn damaged(cause: &str) -> Refusal {
    Refusal(format!("the state is damaged: {cause}"))
}

#[cfg(test)]
mod tests;
