//! Jet Set Willy's lists of guardians. A room names classes in a table that other rooms share, so a
//! changed guardian is given a class that no room is using.

use std::collections::BTreeSet;

use super::{
    Guardian, Kind, Part,
    entity::{END, Entity, INSTANCE},
    format::{GameFormat, Slot},
    memory::{self, Memory},
    record::{self, SPECIFICATIONS},
    refusal::Outcome,
};

/// The last class marks the end of a list, and many lists are padded with the first.
pub const CLASSES: u8 = 128;
const ENTITY: usize = size_of::<Entity>();

/// One of a room's guardians, with the address of its class if it has one.
pub type Listed = (Option<u16>, Entity);

impl GameFormat {
    pub fn class(&self, memory: &Memory, table: u16, number: u8) -> (u16, Entity) {
        let address = table.wrapping_add(8 * u16::from(number % CLASSES));
        (address, std::array::from_fn(|index| memory.at(address.wrapping_add(index as u16))))
    }

    /// A room's list of guardians, including blank entries.
    pub fn listed(&self, memory: &Memory, slot: Slot) -> Vec<Listed> {
        let record = memory.bytes(slot.record, self.record.size);
        let mut listed: Vec<Listed> = match (self.kind, slot.classes) {
            (Kind::Jsw64(_), _) => {
                let list = self.record.guardian_list(record).map_or(&[][..], |at| &record[at..]);
                list.as_chunks().0.iter().map(|&bytes| (None, bytes)).collect()
            }
            (_, Some(table)) => {
                let instance = |&[class, own]: &[u8; 2]| {
                    let (address, mut bytes) = self.class(memory, table, class);
                    bytes[INSTANCE] = own;
                    (Some(address), bytes)
                };
                record[SPECIFICATIONS..].as_chunks().0.iter().map(instance).collect()
            }
            _ => Vec::new(),
        };
        listed.truncate(listed.iter().position(|(_, bytes)| bytes[0] == END).unwrap_or(usize::MAX));
        listed
    }

    /// `taken` holds the addresses of the classes that rooms use, and is added to.
    pub fn write_guardians(
        &self,
        memory: &mut Memory,
        slot: Slot,
        (earlier, guardians): (&[Listed], &[Guardian]),
        taken: &mut BTreeSet<u16>,
    ) -> Outcome {
        let entities = self.entities(earlier, guardians)?;
        if let Kind::Jsw64(_) = self.kind {
            let is_usual =
                self.record.guardian_list(memory.bytes(slot.record, self.record.size)) == Some(0);
            Part::Guardian(0).needs(
                is_usual,
                "this room keeps its guardians in a place of its own, which is left alone",
            )?;
            let bytes: Vec<u8> =
                entities.iter().flat_map(|(_, bytes)| *bytes).chain([END]).collect();
            memory.put(slot.record, &bytes);
            return Ok(());
        }
        let unknown =
            Part::Guardian(0).refusal("it is not clear where this game keeps its guardians");
        let table =
            slot.classes.filter(|&it| memory::place(it) < memory::place(0)).ok_or(unknown)?;
        let mut pairs = [END, 0].repeat(self.record.guardians);
        for (index, (part, entity)) in entities.into_iter().enumerate() {
            let full = || part.refusal("all 126 of the game's classes of guardian are in use");
            let pair = self.class_for(memory, table, entity, earlier, taken).ok_or_else(full)?;
            record::put(&mut pairs, 2 * index, &pair);
        }
        memory.put(slot.record + SPECIFICATIONS, &pairs);
        Ok(())
    }

    /// Encodes the guardians. Unchanged ones keep their exact bytes.
    fn entities(&self, earlier: &[Listed], guardians: &[Guardian]) -> Outcome<Vec<(Part, Entity)>> {
        let (guardian_code, limit) = (self.quirks.guardian_code, self.record.guardians);
        let (mut entities, mut reason) =
            (Vec::new(), format!("a room holds {limit} guardians, ropes and arrows"));
        for (index, guardian) in guardians.iter().enumerate() {
            let part = Part::Guardian(index);
            let follows_rope = index > 0 && matches!(guardians[index - 1], Guardian::Rope(_));
            if follows_rope && self.quirks.ropes_overrun && !matches!(guardian, Guardian::Arrow(_))
            {
                entities.push((part, [0; ENTITY]));
                reason = format!(
                    "a room holds {limit} guardians, and a rope counts twice unless it is last or an arrow follows it"
                );
            }
            let same =
                earlier.iter().find(|(_, bytes)| guardian_code.decode(*bytes) == Some(*guardian));
            entities.push((
                part,
                same.map_or_else(|| guardian_code.encode(guardian), |(_, bytes)| *bytes),
            ));
            part.needs(entities.len() <= limit, &reason)?;
        }
        Ok(entities)
    }

    /// Returns a class and the room's instance byte for it. It prefers an identical class, then an
    /// empty one, then one that holds an unused guardian. Anything else in the table may be a
    /// patch's code, and is left alone.
    fn class_for(
        &self,
        memory: &mut Memory,
        table: u16,
        entity: Entity,
        earlier: &[Listed],
        taken: &mut BTreeSet<u16>,
    ) -> Option<[u8; 2]> {
        let guardian_code = self.quirks.guardian_code;
        let classes: Vec<_> =
            (0..CLASSES - 1).map(|it| (it, self.class(memory, table, it))).collect();
        // In Geoff mode the low bits of an arrow's own byte delay it, so another class may serve.
        let own = entity[INSTANCE];
        let instances = std::iter::once(own).chain((0..16).map(|low| own & 0xF0 | low));
        let mut pairs = instances.flat_map(|own| classes.iter().map(move |class| (class, own)));
        let same = pairs.find(|&(&(_, (_, mut bytes)), own)| {
            bytes[INSTANCE] = own;
            bytes[0] != END && guardian_code.decode(bytes) == guardian_code.decode(entity)
        });
        if let Some((&(number, (address, _)), own)) = same {
            taken.insert(address);
            return Some([number, own]);
        }
        let free = || classes[1..].iter().filter(|(_, (address, _))| !taken.contains(address));
        let empty = free().find(|(_, (_, bytes))| *bytes == [0; ENTITY]);
        let was_listed = |address: u16| earlier.iter().any(|it| it.0 == Some(address));
        let unused =
            || free().find(|(_, (address, bytes))| was_listed(*address) || self.is_class(*bytes));
        let &(number, (address, _)) = empty.or_else(unused)?;
        for (index, byte) in (0..).zip(entity) {
            memory.set(
                address.wrapping_add(index),
                if usize::from(index) == INSTANCE { 0 } else { byte },
            );
        }
        taken.insert(address);
        Some([number, own])
    }

    /// Whether these bytes of a table are beyond doubt a guardian's.
    pub fn is_class(&self, bytes: Entity) -> bool {
        bytes[INSTANCE] == 0
            && match self.quirks.guardian_code.decode(bytes) {
                Some(Guardian::Patrol(it)) => {
                    it.animation.page >= 0x80 && it.y <= 112 && it.min <= it.max && it.max < 256
                }
                Some(Guardian::Rope(it)) => it.length <= 64 && it.swing <= 64,
                Some(Guardian::Arrow(_)) => bytes[0] & 0x78 == 0,
                _ => false,
            }
    }
}

/// Clears the instance byte of a class that no room lists any more, so that [`GameFormat::is_class`]
/// will recognise it later.
pub fn release(memory: &mut Memory, class: u16) {
    memory.set(class.wrapping_add(INSTANCE as u16), 0);
}
