//! Orangery's own saved states. `docs/states.md` describes the format.

use std::io::Read;

use flate2::{Compression, read::DeflateDecoder, write::DeflateEncoder};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_bytes::ByteBuf;

use crate::{
    machine::{Capture, Machine, Refusal},
    media::text::printable,
    video::Frame,
};

const MAGIC: &[u8; 8] = b"ORANGERY";
const VERSION: u32 = 1;

const SUMMARY_LIMIT: u64 = 8 << 20;
const MACHINE_LIMIT: u64 = 80 << 20;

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
}

#[derive(Serialize, Deserialize)]
struct SummarySection {
    model: String,
    title: String,
    width: u16,
    height: u16,
    picture: ByteBuf,
    session: ciborium::Value,
}

#[derive(Serialize, Deserialize)]
struct MachineSection {
    chips: ByteBuf,
    ram: ByteBuf,
    media: Vec<ByteBuf>,
}

impl State {
    pub fn new(machine: &dyn Machine, title: &str, session: &impl Serialize) -> Self {
        let summary = Summary {
            model: machine.profile().model.to_owned(),
            title: title.to_owned(),
            picture: machine.frame().clone(),
            session: ciborium::Value::serialized(session).expect("a session holds plain values"),
        };
        Self { summary, capture: machine.capture().into_owned() }
    }

    pub fn encode(self) -> Vec<u8> {
        let Summary { model, title, picture, session } = self.summary;
        let (width, height) = (picture.width() as u16, picture.height() as u16);
        let picture = rgb_bytes(&picture).into();
        let summary = pack(&SummarySection { model, title, width, height, picture, session });
        let machine = pack(&MachineSection {
            chips: self.capture.chips.into(),
            ram: self.capture.ram.into_owned().into(),
            media: self.capture.media.iter().map(|blob| blob.to_vec().into()).collect(),
        });
        let mut bytes = MAGIC.to_vec();
        for field in [VERSION, summary.len() as u32, machine.len() as u32] {
            bytes.extend(field.to_le_bytes());
        }
        bytes.extend(summary);
        bytes.extend(machine);
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    pub fn decode(bytes: &[u8]) -> Result<Self, Refusal> {
        let [summary, machine] = sections(bytes)?;
        let MachineSection { chips, ram, media } = unpack(machine, MACHINE_LIMIT)?;
        let media = media.into_iter().map(|blob| blob.into_vec().into()).collect();
        let capture = Capture { chips: chips.into_vec(), ram: ram.into_vec().into(), media };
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
        let section: SummarySection = unpack(packed, SUMMARY_LIMIT)?;
        let picture = frame_from_rgb(section.width.into(), section.height.into(), &section.picture);
        Ok(Self {
            model: printable(&section.model),
            title: printable(&section.title),
            picture: picture.ok_or_else(|| damaged("its picture has the wrong size"))?,
            session: section.session,
        })
    }
}

/// Three bytes a pixel: red, green, blue.
pub fn rgb_bytes(frame: &Frame) -> Vec<u8> {
    let rgb = |pixel: &u32| [(pixel >> 16) as u8, (pixel >> 8) as u8, *pixel as u8];
    frame.pixels().iter().map(rgb).collect::<Vec<_>>().into_flattened()
}

/// The inverse of [`rgb_bytes`]; `None` unless there is exactly a picture's worth.
pub fn frame_from_rgb(width: usize, height: usize, bytes: &[u8]) -> Option<Frame> {
    let pixels = width.checked_mul(height).filter(|&pixels| pixels > 0)?;
    (pixels.checked_mul(3)? == bytes.len()).then(|| {
        let mut frame = Frame::new(width, height);
        for (pixel, &[red, green, blue]) in frame.pixels_mut().iter_mut().zip(bytes.as_chunks().0) {
            *pixel = u32::from_be_bytes([0, red, green, blue]);
        }
        frame
    })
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

fn pack(section: &impl Serialize) -> Vec<u8> {
    let mut packer = DeflateEncoder::new(Vec::new(), Compression::new(2));
    ciborium::into_writer(section, &mut packer).expect("sections hold plain values");
    packer.finish().expect("writing to memory cannot fail")
}

fn unpack<T: DeserializeOwned>(packed: &[u8], limit: u64) -> Result<T, Refusal> {
    let mut unpacked = Vec::new();
    let unreadable = || damaged("a section cannot be read");
    DeflateDecoder::new(packed).take(limit).read_to_end(&mut unpacked).map_err(|_| unreadable())?;
    if unpacked.len() as u64 == limit {
        return Err(Refusal(format!("the state unpacks to more than {} MB", limit >> 20)));
    }
    ciborium::from_reader(&unpacked[..]).map_err(|_| unreadable())
}

fn damaged(cause: &str) -> Refusal {
    Refusal(format!("the state is damaged: {cause}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample() -> State {
        let summary = Summary {
            model: "48k".into(),
            title: "A game".into(),
            picture: frame_from_rgb(2, 1, &[1, 2, 3, 4, 5, 6]).unwrap(),
            session: 42.into(),
        };
        let capture =
            Capture { chips: vec![0xA0], ram: vec![7; 999].into(), media: vec![[8, 9].into()] };
        State { summary, capture }
    }

    #[test]
    fn a_state_survives_encoding() {
        let State { summary, capture } = State::decode(&sample().encode()).unwrap();
        assert_eq!((&*summary.model, &*summary.title), ("48k", "A game"));
        assert_eq!(summary.picture.pixels(), [0x01_0203, 0x04_0506]);
        assert_eq!(summary.session(), Ok(42));
        assert_eq!(capture, sample().capture);
    }

    #[test]
    fn every_cut_and_every_flipped_bit_is_refused() {
        let bytes = sample().encode();
        for length in MAGIC.len()..bytes.len() {
            assert_eq!(State::decode(&bytes[..length]).unwrap_err(), damaged("it is cut short"));
        }
        for bit in 0..bytes.len() * 8 {
            let mut flipped = bytes.clone();
            flipped[bit / 8] ^= 1 << (bit % 8);
            assert!(State::decode(&flipped).is_err(), "bit {bit}");
        }
    }

    #[test]
    fn a_later_version_is_named() {
        let mut bytes = sample().encode();
        bytes[8] = 2;
        assert!(State::decode(&bytes).unwrap_err().0.contains("version 2"));
    }

    #[test]
    fn a_section_that_unpacks_past_its_limit_is_refused() {
        let bomb = pack(&ByteBuf::from(vec![0; 2 << 20]));
        assert!(unpack::<ByteBuf>(&bomb, 1 << 20).unwrap_err().0.contains("more than 1 MB"));
    }
}
