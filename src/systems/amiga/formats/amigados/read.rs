//! Reading a volume. What is damaged is noted and passed over, so the rest can still be had.

use std::collections::HashSet;

use super::{
    Error, Format, Volume,
    block::{self, Block, field, kind, long},
    date,
    names::{MAX_COMMENT, MAX_NAME, add, legal_name},
};
use crate::media::tree::{Attributes, Entry, Tree};

/// Links and cross-linked files may repeat this many bytes of data.
const MAX_REPEATED: usize = 3 * block::ON_FLOPPY * block::BYTES;

/// Gives a volume's block by its number.
type Blocks<'a> = &'a dyn Fn(usize) -> Option<&'a Block>;

/// Whether the block has a root's type and subtype. Its checksum is not checked.
pub fn is_root(block: &Block) -> bool {
    (long(block, field::TYPE), long(block, field::SUBTYPE)) == (kind::HEADER, kind::ROOT)
}

impl Volume {
    /// Reads a floppy disk's volume.
    pub fn read(sectors: &[u8]) -> Result<Self, Error> {
        let blocks = sectors.as_chunks().0;
        // The root is in the middle, not counting any cylinders past the eightieth.
        let is_high_density = blocks.len() >= 2 * block::ON_FLOPPY;
        let root = if is_high_density { block::ON_FLOPPY } else { block::ON_FLOPPY / 2 };
        Self::read_blocks(&|number| blocks.get(number), blocks.len(), root)
    }

    pub fn read_blocks(blocks: Blocks, count: usize, root: usize) -> Result<Self, Error> {
        let format = match blocks(0).and_then(|boot| boot.first_chunk()) {
            Some([b'D', b'O', b'S', 0 | 2 | 4]) => Format::Old,
            Some([b'D', b'O', b'S', 1 | 3 | 5]) => Format::Fast,
            _ => return Err(Error::NotDos),
        };
        let root = (root < count).then(|| blocks(root)).flatten();
        let root = root.filter(|root| is_root(root)).ok_or(Error::NotDos)?;
        if block::sum(root) != 0 {
            return Err(Error::BadRoot);
        }
        let name = block::text(root, field::NAME, MAX_NAME);
        let mut reader = Reader {
            blocks,
            count,
            volume: Self { format, ..Self::new(&name, Tree::default()) },
            seen: HashSet::new(),
            allowance: count * block::BYTES + MAX_REPEATED,
            drawers: vec![(String::new(), root)],
        };
        while let Some((path, drawer)) = reader.drawers.pop() {
            reader.read_drawer(&path, drawer);
        }
        Ok(reader.volume)
    }
}

struct Reader<'a> {
    blocks: Blocks<'a>,
    count: usize,
    volume: Volume,
    /// The headers met so far: meeting one again would be a loop.
    seen: HashSet<u32>,
    /// How many more bytes of files may be read.
    allowance: usize,
    /// The drawers still to be read, each with its path and a final `/`.
    drawers: Vec<(String, &'a Block)>,
}

/// Why a file or drawer cannot be read.
type Fault = &'static str;

impl<'a> Reader<'a> {
    fn read_drawer(&mut self, path: &str, drawer: &Block) {
        let mut is_whole = true;
        for slot in 0..block::TABLE_SLOTS {
            let mut number = long(drawer, field::TABLE + 4 * slot);
            while number != 0 {
                match self.typed_block(number, kind::HEADER) {
                    Ok(header) if self.seen.insert(number) => {
                        self.read_entry(path, header);
                        number = long(header, field::HASH_CHAIN);
                    }
                    _ => (is_whole, number) = (false, 0),
                }
            }
        }
        if !is_whole {
            let name = &self.volume.name;
            self.volume.damage.push(format!("part of the drawer {name}:{path} is unreadable"));
        }
    }

    fn read_entry(&mut self, drawer: &str, header: &'a Block) {
        let name = legal_name(&block::text(header, field::NAME, MAX_NAME));
        let path = format!("{drawer}{name}");
        if let Err(fault) = self.add(&path, header) {
            self.volume.damage.push(format!("{path}: {fault}"));
        }
    }

    fn add(&mut self, path: &str, header: &'a Block) -> Result<(), Fault> {
        let data = match long(header, field::SUBTYPE) {
            kind::DRAWER => None,
            kind::FILE => Some(self.read_file(header)?),
            kind::FILE_LINK => {
                let target = self.typed_block(long(header, field::LINK_TARGET), kind::HEADER)?;
                Some(self.read_file(target)?)
            }
            _ => return Err("it is a link that cannot be followed"),
        };
        let is_drawer = data.is_none();
        let comment = block::text(header, field::COMMENT, MAX_COMMENT);
        let attributes = Attributes {
            protection: long(header, field::PROTECTION),
            modified: date::read(header, field::DATE),
            comment: comment.replace(char::is_control, " "),
            ..Attributes::default()
        };
        let entry = Entry { data: data.map(Into::into), resource_fork: None, attributes };
        add(&mut self.volume.files, path, entry).map_err(|refusal| refusal.why)?;
        if is_drawer {
            self.drawers.push((format!("{path}/"), header));
        }
        Ok(())
    }

    fn read_file(&mut self, header: &'a Block) -> Result<Vec<u8>, Fault> {
        let size = long(header, field::FILE_SIZE) as usize;
        if size > self.allowance.min(self.count * block::BYTES) {
            return Err("it is larger than the disk could hold");
        }
        self.allowance -= size;
        let format = self.volume.format;
        let mut data = Vec::with_capacity(size + block::BYTES);
        let mut table = header;
        for index in 0..size.div_ceil(format.data_per_block()) {
            let slot = index % block::TABLE_SLOTS;
            if slot == 0 && index > 0 {
                table = self.typed_block(long(table, field::EXTENSION), kind::EXTENSION)?;
            }
            let number = long(table, block::data_slot(slot));
            let block = match format {
                Format::Old => self.typed_block(number, kind::DATA)?,
                Format::Fast => self.block(number)?,
            };
            data.extend_from_slice(&block[format.data_offset()..]);
        }
        data.truncate(size);
        Ok(data)
    }

    fn block(&self, number: u32) -> Result<&'a Block, Fault> {
        let number = number as usize;
        let block = (block::RESERVED..self.count).contains(&number).then(|| (self.blocks)(number));
        block.flatten().ok_or("one of its blocks is not on the disk")
    }

    fn typed_block(&self, number: u32, kind: u32) -> Result<&'a Block, Fault> {
        let block = self.block(number)?;
        let is_valid = long(block, field::TYPE) == kind && block::sum(block) == 0;
        is_valid.then_some(block).ok_or("one of its blocks is damaged")
    }
}
