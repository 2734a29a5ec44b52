//! Writing a volume as the sectors of a double-density floppy, or of a hard disk.

use std::{collections::HashMap, sync::Arc};

use super::{
    Error, Format, Volume,
    block::{self, Block, field, kind, long, set_long},
    date,
    names::{MAX_COMMENT, MAX_NAME},
};
use crate::media::{
    Blob,
    tree::{Entry, is_within, split_path},
};

/// After its checksum, a page of the bitmap has a bit for each block, set if that is free.
const BLOCKS_PER_PAGE: usize = 8 * (block::BYTES - 4);
/// The root lists this many pages. Kickstart 1.3's file system knows of no others.
const PAGES_IN_ROOT: usize = 25;
/// Further pages are listed in blocks whose last long leads to the next.
const PAGES_IN_EXTENSION: usize = block::BYTES / 4 - 1;
/// What a hard disk leaves free for a program's own files: 4 MB.
const SPARE_BLOCKS: usize = 8192;
/// The blocks that an empty floppy has for files and drawers.
pub const FREE_BLOCKS: usize = block::ON_FLOPPY - block::RESERVED - 2;

/// How many blocks an entry takes on a disk, not counting a drawer's contents.
pub fn blocks_for(entry: &Entry, format: Format) -> usize {
    let data = entry.data.as_ref().map_or(0, |data| data.len().div_ceil(format.data_per_block()));
    data + data.div_ceil(block::TABLE_SLOTS).max(1)
}

impl Volume {
    /// The disk does not boot.
    pub fn write(&self) -> Result<Vec<u8>, Error> {
        self.write_starting_with(&[])
    }

    /// Puts the paths in `first`, and the drawers above them, next to the root in that order. There
    /// they are quickest to read, and their place does not depend on the other files.
    pub fn write_starting_with(&self, first: &[&str]) -> Result<Vec<u8>, Error> {
        let blocks = self.blocks_needed(self.format);
        if blocks > FREE_BLOCKS {
            return Err(Error::Full { blocks });
        }
        let mut sectors = vec![0; block::ON_FLOPPY * block::BYTES];
        self.lay_out(self.format, &mut sectors, first);
        Ok(sectors)
    }

    /// An image with no partition table, and with room to spare. One that is too large for the
    /// old file system has the fast one.
    pub fn write_hard_disk(&self) -> Blob {
        let size = |format| {
            let blocks = self.blocks_needed(format) + SPARE_BLOCKS;
            (blocks + blocks / BLOCKS_PER_PAGE).next_multiple_of(32)
        };
        let is_small = size(Format::Old) <= PAGES_IN_ROOT * BLOCKS_PER_PAGE;
        let format = if is_small { self.format } else { Format::Fast };
        let mut image: Blob = std::iter::repeat_n(0, size(format) * block::BYTES).collect();
        self.lay_out(format, Arc::make_mut(&mut image), &[]);
        image
    }

    fn blocks_needed(&self, format: Format) -> usize {
        self.files.iter().map(|(_, entry)| blocks_for(entry, format)).sum()
    }

    fn lay_out(&self, format: Format, zeros: &mut [u8], first: &[&str]) {
        let mut entries: Vec<_> = self.files.iter().collect();
        entries.sort_by_cached_key(|(path, _)| {
            first.iter().position(|first| is_within(first, path)).unwrap_or(usize::MAX)
        });
        let mut writer = Writer::new(&self.name, format, zeros.as_chunks_mut().0);
        let pages = writer.add_bitmap();
        let mut drawers = HashMap::from([("", writer.root())]);
        for (path, entry) in entries {
            let (drawer, name) = split_path(path);
            drawers.insert(path, writer.add(drawers[drawer], name, entry));
        }
        writer.finish(&pages);
    }
}

struct Writer<'a> {
    format: Format,
    /// An even number of them.
    blocks: &'a mut [Block],
    /// How many have been handed out.
    used: usize,
    /// The blocks that have a checksum in the usual place.
    summed: Vec<usize>,
}

impl<'a> Writer<'a> {
    fn new(name: &str, format: Format, blocks: &'a mut [Block]) -> Self {
        let middle = blocks.len() / 2;
        let flags = u8::from(format == Format::Fast);
        blocks[0][..4].copy_from_slice(&[b'D', b'O', b'S', flags]);
        set_long(&mut blocks[0], 8, middle as u32);
        let root = &mut blocks[middle];
        set_long(root, field::TYPE, kind::HEADER);
        set_long(root, field::SIZE, block::TABLE_SLOTS as u32);
        set_long(root, field::BITMAP_VALID, u32::MAX);
        set_long(root, field::SUBTYPE, kind::ROOT);
        block::set_text(root, field::NAME, MAX_NAME, name);
        // A machine without a clock takes its date from its boot disk.
        let made = Some(jiff::civil::datetime(1990, 1, 1, 0, 0, 0, 0));
        for offset in [field::DATE, field::VOLUME_ALTERED, field::VOLUME_CREATED] {
            date::write(made, root, offset);
        }
        Self { format, blocks, used: 0, summed: vec![middle] }
    }

    fn root(&self) -> usize {
        self.blocks.len() / 2
    }

    /// The `index`th block to be handed out: upwards from the root, then from the first track.
    fn nth_free(&self, index: usize) -> usize {
        let number = self.root() + 1 + index;
        number.checked_sub(self.blocks.len()).map_or(number, |over| block::RESERVED + over)
    }

    /// Returns the numbers of its pages, in which nothing is yet free.
    fn add_bitmap(&mut self) -> Vec<usize> {
        let count = (self.blocks.len() - block::RESERVED).div_ceil(BLOCKS_PER_PAGE);
        let pages: Vec<_> = (0..count).map(|_| self.allocate()).collect();
        let (in_root, others) = pages.split_at(count.min(PAGES_IN_ROOT));
        self.list(self.root(), field::BITMAP, in_root);
        let (mut holder, mut offset) = (self.root(), field::BITMAP_EXTENSION);
        for pages in others.chunks(PAGES_IN_EXTENSION) {
            let extension = self.allocate();
            self.set(holder, offset, extension);
            self.list(extension, 0, pages);
            (holder, offset) = (extension, 4 * PAGES_IN_EXTENSION);
        }
        pages
    }

    fn list(&mut self, number: usize, offset: usize, values: &[usize]) {
        for (index, &value) in values.iter().enumerate() {
            self.set(number, offset + 4 * index, value);
        }
    }

    fn allocate(&mut self) -> usize {
        self.used += 1;
        self.nth_free(self.used - 1)
    }

    fn set(&mut self, number: usize, offset: usize, value: usize) {
        set_long(&mut self.blocks[number], offset, value as u32);
    }

    fn allocate_table(&mut self, kind: u32, subtype: u32, parent: usize) -> usize {
        let number = self.allocate();
        set_long(&mut self.blocks[number], field::TYPE, kind);
        set_long(&mut self.blocks[number], field::SUBTYPE, subtype);
        self.set(number, field::KEY, number);
        self.set(number, field::PARENT, parent);
        self.summed.push(number);
        number
    }

    /// Returns the number of the entry's header.
    fn add(&mut self, drawer: usize, name: &str, entry: &Entry) -> usize {
        let subtype = if entry.data.is_some() { kind::FILE } else { kind::DRAWER };
        let number = self.allocate_table(kind::HEADER, subtype, drawer);
        let header = &mut self.blocks[number];
        block::set_text(header, field::NAME, MAX_NAME, name);
        block::set_text(header, field::COMMENT, MAX_COMMENT, &entry.attributes.comment);
        set_long(header, field::PROTECTION, entry.attributes.protection);
        date::write(entry.attributes.modified, header, field::DATE);
        self.link(drawer, name, number);
        if let Some(data) = &entry.data {
            self.add_data(number, data);
        }
        number
    }

    /// The fast file system expects each hash chain in the order of its blocks.
    fn link(&mut self, drawer: usize, name: &str, header: usize) {
        let (mut holder, mut offset) = (drawer, block::hash_slot(name));
        loop {
            let next = long(&self.blocks[holder], offset) as usize;
            if next == 0 || next > header {
                self.set(header, field::HASH_CHAIN, next);
                return self.set(holder, offset, header);
            }
            (holder, offset) = (next, field::HASH_CHAIN);
        }
    }

    fn add_data(&mut self, header: usize, data: &[u8]) {
        self.set(header, field::FILE_SIZE, data.len());
        let (mut table, mut previous) = (header, header);
        for (index, chunk) in data.chunks(self.format.data_per_block()).enumerate() {
            let slot = index % block::TABLE_SLOTS;
            if slot == 0 && index > 0 {
                let extension = self.allocate_table(kind::EXTENSION, kind::FILE, header);
                self.set(table, field::EXTENSION, extension);
                table = extension;
            }
            let number = self.allocate();
            self.set(table, block::data_slot(slot), number);
            self.set(table, field::COUNT, slot + 1);
            self.blocks[number][self.format.data_offset()..][..chunk.len()].copy_from_slice(chunk);
            if index == 0 || self.format == Format::Old {
                self.set(previous, field::NEXT_DATA, number);
            }
            if self.format == Format::Old {
                set_long(&mut self.blocks[number], field::TYPE, kind::DATA);
                self.set(number, field::KEY, header);
                self.set(number, field::COUNT, index + 1);
                self.set(number, field::SIZE, chunk.len());
                self.summed.push(number);
            }
            previous = number;
        }
    }

    fn finish(self, pages: &[usize]) {
        for index in self.used..self.blocks.len() - block::RESERVED - 1 {
            let bit = self.nth_free(index) - block::RESERVED;
            let page = &mut self.blocks[pages[bit / BLOCKS_PER_PAGE]];
            let offset = 4 + 4 * (bit % BLOCKS_PER_PAGE / 32);
            set_long(page, offset, long(page, offset) | 1 << (bit % 32));
        }
        let pages = pages.iter().map(|&page| (page, 0));
        for (number, offset) in pages.chain(self.summed.iter().map(|&it| (it, field::CHECKSUM))) {
            let block = &mut self.blocks[number];
            set_long(block, offset, block::sum(block).wrapping_neg());
        }
    }
}
