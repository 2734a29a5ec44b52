//! The samples of a WAV file, as recorders really write it.
//!
//! Crates for WAV refuse, or misread, a length that was never filled in and samples that are
//! narrower than their containers. Both are common in recordings of cassettes.

use crate::media::{FormatError, reader::Reader};

const PCM: u16 = 1;
const FLOAT: u16 = 3;
const EXTENSIBLE: u16 = 0xFFFE;
/// A program that writes to a pipe gives a length of 0, or of about 2 GB or more.
const MIN_PLACEHOLDER_LENGTH: usize = 0x7FFF_0000;

pub struct Sound<'a> {
    frames: &'a [u8],
    layout: Layout,
    pub sample_rate: u32,
    pub cut_short: bool,
}

#[derive(Clone, Copy)]
struct Layout {
    channels: usize,
    is_float: bool,
    /// The bytes that a sample is stored in.
    container: usize,
    /// How many of those it needs.
    width: usize,
}

impl<'a> Sound<'a> {
    pub fn open(file: &'a [u8]) -> Result<Self, FormatError> {
        let mut reader = Reader::new(file);
        let _signature_and_length = reader.take(12)?;
        let mut format = None;
        let length = loop {
            let (tag, length) = (reader.array()?, reader.u32()? as usize);
            match &tag {
                b"data" => break length,
                b"fmt " => format = Some(read_format(reader.section(length)?)?),
                _ => _ = reader.take(length)?,
            }
            // Chunks start at even offsets.
            reader.take(length % 2)?;
        };
        let (mut layout, sample_rate) = format.ok_or(FormatError::new("its format is missing"))?;
        let is_known = (1..MIN_PLACEHOLDER_LENGTH).contains(&length);
        let rest = reader.rest();
        let frames = rest.get(..length).filter(|_| is_known).unwrap_or(rest);
        // The format puts padding in the low bytes, where it is zero. ALSA puts it in the high ones.
        let padding = layout.container - layout.width;
        let is_padded = |sample: &[u8]| sample[..padding].iter().all(|&byte| byte == 0);
        if padding == 0 || frames.chunks_exact(layout.container).all(is_padded) {
            layout.width = layout.container;
        }
        Ok(Self { frames, layout, sample_rate, cut_short: is_known && rest.len() < length })
    }

    pub fn channels(&self) -> usize {
        self.layout.channels
    }

    /// One channel's samples, from -1 to 1.
    pub fn channel(&self, channel: usize) -> impl Iterator<Item = f32> {
        let Layout { channels, is_float, container, width } = self.layout;
        let tame = |sample: f32| if sample.is_finite() { sample.clamp(-4.0, 4.0) } else { 0.0 };
        self.frames.chunks_exact(channels * container).map(move |frame| {
            match frame[channel * container..][..width] {
                [byte] => (f32::from(byte) - 128.0) / 128.0,
                [a, b, c, d] if is_float => tame(f32::from_le_bytes([a, b, c, d])),
                [a, b, c, d, e, f, g, h] => {
                    tame(f64::from_le_bytes([a, b, c, d, e, f, g, h]) as f32)
                }
                [.., low, high] => f32::from(i16::from_le_bytes([low, high])) / 32768.0,
                [] => 0.0,
            }
        })
    }
}

/// Returns the layout and the sample rate.
fn read_format(mut chunk: Reader) -> Result<(Layout, u32), FormatError> {
    let [mut coding, channels] = chunk.words()?;
    let (rate, _bytes_per_second) = (chunk.u32()?, chunk.u32()?);
    let [frame_size, bits] = chunk.words()?;
    if coding == EXTENSIBLE {
        let _size_valid_bits_and_speakers = chunk.take(8)?;
        coding = chunk.u16()?;
    }
    if !matches!(coding, PCM | FLOAT) {
        return Err(FormatError(format!("its samples are compressed, with codec {coding}")));
    }
    let (channels, width) = (usize::from(channels), usize::from(bits).div_ceil(8));
    let container = usize::from(frame_size).checked_div(channels).unwrap_or(0).max(width);
    let is_float = coding == FLOAT;
    let is_supported = if is_float {
        matches!((width, container), (4, 4) | (8, 8))
    } else {
        width > 0 && container <= 4
    };
    if channels == 0 {
        return Err(FormatError::new("it has no channels"));
    } else if !is_supported || !(4000..=768_000).contains(&rate) {
        return Err(FormatError(format!("{bits}-bit samples at {rate} Hz are not supported")));
    }
    Ok((Layout { channels, is_float, container, width }, rate))
}
