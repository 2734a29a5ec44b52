//! Reading the text, pictures and sound that a run leaves.

use std::io::Cursor;

use super::Sandbox;

impl Sandbox {
    /// A PNG's width, and its pixels as `0x00RRGGBB`.
    #[track_caller]
    pub fn picture(&self, name: &str) -> (usize, Vec<u32>) {
        let mut decoder = png::Decoder::new(Cursor::new(self.read(name)));
        decoder.set_transformations(png::Transformations::EXPAND);
        let mut reader = decoder.read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let layout = reader.next_frame(&mut bytes).unwrap();
        let pixel = |samples: &[u8]| match *samples {
            [red, green, blue, ..] => u32::from_be_bytes([0, red, green, blue]),
            _ => u32::from(samples[0]) * 0x01_0101,
        };
        (layout.width as usize, bytes.chunks(layout.color_type.samples()).map(pixel).collect())
    }

    /// A WAV's samples, left and right.
    pub fn sound(&self, name: &str) -> Vec<[i16; 2]> {
        let reader = hound::WavReader::open(self.path(name)).unwrap();
        let values: Vec<i16> = reader.into_samples().map(Result::unwrap).collect();
        values.as_chunks().0.to_vec()
    }
}

/// The CRC-32 of the pixels as RGB bytes.
pub fn pixel_crc<'a>(pixels: impl IntoIterator<Item = &'a u32>) -> u32 {
    let mut bytes = Vec::new();
    pixels.into_iter().for_each(|pixel| bytes.extend_from_slice(&pixel.to_be_bytes()[1..]));
    crc32fast::hash(&bytes)
}

/// How often one side of the sound rises through zero. Over one second, that is its pitch in hertz.
pub fn rises(sound: &[[i16; 2]], side: usize) -> usize {
    sound.windows(2).filter(|pair| pair[0][side] < 0 && pair[1][side] >= 0).count()
}

/// The number on each line that `choose` or `tape list` has marked as the current one.
pub fn marked(printed: &str) -> Vec<&str> {
    printed.lines().filter_map(|line| line.strip_prefix('>')?.split_whitespace().next()).collect()
}

#[track_caller]
pub fn assert_has(text: &str, words: &str) {
    assert!(text.contains(words), "{words:?} is not in:\n{text}");
}
