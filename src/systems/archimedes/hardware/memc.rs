//! MEMC1a, the memory controller: its control register, page translator and DMA pointers.
//!
//! It has no data bus, so each register takes its value from the address that is written.
//!
//! Source: the bit layouts that RISC OS's kernel uses. Not emulated: the test mode, and a second
//! MEMC.

use serde::{Deserialize, Serialize};

/// DMA reaches the lowest 512K, four words at a time.
pub const DMA_MASK: u32 = 0x7_FFF0;
pub const BURST_BYTES: u32 = 16;
pub const PAGES: usize = 128;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Control(u16);

impl Control {
    /// Pages are of 4K, doubled this many times.
    pub fn page_size_code(self) -> u32 {
        u32::from(self.0 >> 2 & 3)
    }

    pub fn page_size(self) -> u32 {
        0x1000 << self.page_size_code()
    }

    /// The clocks that an S cycle and an N cycle take in the high ROM.
    pub fn rom_cycles(self) -> [u16; 2] {
        [[4, 4], [3, 3], [2, 2], [1, 2]][usize::from(self.0 >> 6 & 3)]
    }

    pub fn refreshes(self, in_flyback: bool) -> bool {
        matches!((self.0 >> 8 & 3, in_flyback), (3, _) | (1, true))
    }

    pub fn has_video_dma(self) -> bool {
        self.0 & 1 << 10 != 0
    }

    pub fn has_sound_dma(self) -> bool {
        self.0 & 1 << 11 != 0
    }

    /// It gives user mode more rights.
    pub fn is_os_mode(self) -> bool {
        self.0 & 1 << 12 != 0
    }

    /// Whether the memory map is the same under both.
    pub fn maps_like(self, other: Self) -> bool {
        (self.0 ^ other.0) & 0x10CC == 0
    }
}

/// Where one physical page appears: the address that was written to the translator for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mapping(pub u32);

impl Mapping {
    /// Its place in the translator.
    fn entry(self) -> usize {
        self.0 as usize % PAGES
    }

    /// The bits that give the logical address.
    pub fn logical_bits(self, control: Control) -> u32 {
        self.0 & (0x7F_F000 & !(control.page_size() - 1) | 0xC00)
    }

    pub fn logical(self, control: Control) -> u32 {
        let bits = self.logical_bits(control);
        bits & !0xC00 | (bits & 0xC00) << 13
    }

    /// With larger pages, the top bits of the page's number come in the lowest address lines.
    pub fn physical(self, control: Control) -> u32 {
        let bits = self.entry() as u32;
        let page = match control.page_size_code() {
            0 => bits,
            1 => bits >> 1 | (bits & 1) << 6,
            2 => bits >> 2 | (bits & 3) << 5,
            _ => bits >> 3 | (bits & 1) << 4 | (bits & 4) << 3 | (bits & 2) << 5,
        };
        page * control.page_size()
    }

    /// Whether user mode may read, and write.
    pub fn user_rights(self, control: Control) -> (bool, bool) {
        let level =
            (self.0 >> 8 & 3).min(2) - u32::from(control.is_os_mode() && self.0 & 0x300 != 0);
        (level < 2, level == 0)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Memc {
    pub control: Control,
    /// After a reset the ROM is at address 0, until the upper half of the map is used.
    pub rom_is_low: bool,
    /// One for each physical page, in the order in which they were written.
    pub mappings: Vec<Mapping>,
    pub video_init: u32,
    pub video_start: u32,
    pub video_end: u32,
    pub cursor_init: u32,
    sound: SoundBuffer,
    next_sound: SoundBuffer,
    sound_pointer: u32,
    /// The SIRQ pin: the next sound buffer has yet to be given.
    pub wants_sound: bool,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct SoundBuffer {
    start: u32,
    /// The address of its last burst.
    end: u32,
}

impl Default for Memc {
    fn default() -> Self {
        Self {
            control: Control::default(),
            rom_is_low: true,
            mappings: (0..PAGES as u32).map(|entry| Mapping(0x7F_FF00 | entry)).collect(),
            video_init: 0,
            video_start: 0,
            video_end: 0,
            cursor_init: 0,
            sound: SoundBuffer::default(),
            next_sound: SoundBuffer::default(),
            sound_pointer: 0,
            wants_sound: true,
        }
    }
}

impl Memc {
    pub fn reset(&mut self) {
        (self.control, self.rom_is_low) = (Control::default(), true);
    }

    /// Whether a write there can change the frame that is under way.
    pub fn steers_video(address: u32) -> bool {
        matches!(address >> 17 & 7, 1 | 2 | 7)
    }

    pub fn write(&mut self, address: u32) {
        let pointer = address << 2 & DMA_MASK;
        match address >> 17 & 7 {
            0 => self.video_init = pointer,
            1 => self.video_start = pointer,
            2 => self.video_end = pointer,
            3 => self.cursor_init = pointer,
            4 => (self.next_sound.start, self.wants_sound) = (pointer, false),
            5 => self.next_sound.end = pointer,
            6 => self.swap_sound_buffers(),
            _ => self.control = Control(address as u16 & 0x3FFC),
        }
    }

    /// Gives the mapping that the new one replaces.
    pub fn translate(&mut self, new: Mapping) -> Mapping {
        let place = self.mappings.iter().rposition(|old| old.entry() == new.entry());
        let old = self.mappings.remove(place.unwrap_or(0));
        self.mappings.push(new);
        old
    }

    fn swap_sound_buffers(&mut self) {
        (self.sound, self.sound_pointer) = (self.next_sound, self.next_sound.start);
        self.wants_sound = true;
    }

    /// The address of the next burst of sound. A buffer with no successor plays again.
    pub fn next_sound_burst(&mut self) -> usize {
        let address = self.sound_pointer & DMA_MASK;
        match (address == self.sound.end, self.wants_sound) {
            (false, _) => self.sound_pointer = address + BURST_BYTES,
            (true, false) => self.swap_sound_buffers(),
            (true, true) => self.sound_pointer = self.sound.start,
        }
        address as usize
    }

    /// The runs of RAM that hold `length` bytes of video from `*pointer` on, which moves past them.
    pub fn video_runs(
        &self,
        pointer: &mut u32,
        mut length: u32,
        mut run: impl FnMut(usize, usize),
    ) {
        let (ring_end, limit) = ((self.video_end & DMA_MASK) + BURST_BYTES, DMA_MASK + BURST_BYTES);
        while length > 0 {
            let start = *pointer % limit;
            let end = (start + length).min(if start < ring_end { ring_end } else { limit });
            run(start as usize, end as usize);
            length -= end - start;
            *pointer = if end == ring_end { self.video_start & DMA_MASK } else { end };
        }
    }
}
