//! When two moments of a game count as the same.
//!
//! Every crumbled floor and every swing of a rope makes a new state, and there are far too many to
//! try them all. So a search goes first by a narrow likeness: Willy, what is under his feet, and
//! which switches and walls have changed. The wide one tells the rest apart.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::{replica::Replica, shortcuts::Code};
use crate::games::willy::{
    play::{EMPTY_COLOURS, EMPTY_PIXELS, Willy, pixels_of},
    world::{CELL, COLUMNS, ROWS},
};

const CELLS: usize = ROWS * COLUMNS;

#[derive(Clone, Copy)]
pub struct Likeness {
    /// The narrow one but for `wear`.
    pub unworn: u64,
    /// How far the sounder of any crumbling cells under Willy has worn.
    pub wear: usize,
    pub narrow: u64,
    pub wide: u64,
}

/// What a cell of the empty room was doing when it first changed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// It changes whatever Willy does, as a conveyor does.
    Restless,
    Crumbling,
    /// A switch, or what one works.
    Worked,
}

pub struct Judge {
    roles: [Option<Role>; CELLS],
    ropes: Vec<u16>,
    devices: Vec<u16>,
}

/// One bit for each cell of the empty room.
#[derive(Default, Hash)]
struct CellSet([u64; CELLS / 64]);

impl CellSet {
    fn insert(&mut self, cell: usize) {
        self.0[cell / 64] |= 1 << (cell % 64);
    }
}

impl Judge {
    pub fn new(code: &Code) -> Self {
        Self { roles: [None; CELLS], ropes: code.ropes.clone(), devices: code.devices.clone() }
    }

    /// Takes in a move in which no key was pressed.
    pub fn watch(&mut self, replica: &Replica, before: &Willy) {
        self.sort_changes(replica, before, Role::Restless).for_each(drop);
    }

    /// Of the moment after a move, with anything else that is to count.
    pub fn likeness(&mut self, replica: &Replica, before: &Willy, besides: impl Hash) -> Likeness {
        let [mut redrawn, mut recoloured, mut gone] = <[CellSet; 3]>::default();
        for (cell, is_colour, role) in self.sort_changes(replica, before, Role::Worked) {
            match (role, is_colour) {
                (Role::Worked, false) => redrawn.insert(cell),
                (Role::Worked, true) => recoloured.insert(cell),
                (_, true) => gone.insert(cell),
                (_, false) => {}
            }
        }
        let willy = replica.willy();
        let swings = self.ropes.iter().map(|&at| (replica.byte(at), replica.byte(at + 1)));

        let (colours, wear) = self.footing(replica, &willy).unwrap_or_default();
        let mut hasher = DefaultHasher::new();
        (redrawn, recoloured, besides).hash(&mut hasher);
        if let Some(segment) = willy.rope {
            // Two ropes may swing alike, but not within a quarter of the room.
            (segment, willy.x / 64).hash(&mut hasher);
            swings.clone().for_each(|it| it.hash(&mut hasher));
        } else {
            (willy, colours).hash(&mut hasher);
        }
        let unworn = hasher.finish();
        wear.hash(&mut hasher);
        let narrow = hasher.finish();

        (willy, gone).hash(&mut hasher);
        swings.for_each(|it| it.hash(&mut hasher));
        for address in self.devices.iter().flat_map(|&at| at..at.saturating_add(8)) {
            replica.byte(address).hash(&mut hasher);
        }
        Likeness { unworn, wear, narrow, wide: hasher.finish() }
    }

    /// The colours under Willy, and the wear.
    fn footing(&self, replica: &Replica, willy: &Willy) -> Option<([u8; 2], usize)> {
        let cells = willy.cells_underfoot()?;
        let colour = |cell: usize| EMPTY_COLOURS + cell as u16;
        let is_crumbling = |&cell: &usize| {
            self.roles[cell] == Some(Role::Crumbling) && !replica.has_changed(colour(cell))
        };
        let wear = |cell| {
            let rows = (0..CELL as u16).map(|row| EMPTY_PIXELS + pixels_of(cell) + (row << 8));
            rows.take_while(|&address| replica.byte(address) == 0).count()
        };
        let colours = cells.map(|cell| replica.byte(colour(cell)));
        Some((colours, cells.into_iter().filter(is_crumbling).map(wear).min().unwrap_or(0)))
    }

    /// Each changed byte of the empty room: its cell, whether it is the colour, and the cell's role.
    fn sort_changes(
        &mut self,
        replica: &Replica,
        before: &Willy,
        otherwise: Role,
    ) -> impl Iterator<Item = (usize, bool, Role)> {
        let underfoot = [before.cells_underfoot(), replica.willy().cells_underfoot()];
        replica.changed_buffers().filter_map(move |address| {
            let is_colour = (EMPTY_COLOURS..EMPTY_COLOURS + CELLS as u16).contains(&address);
            let cell = match is_colour {
                true => address - EMPTY_COLOURS,
                false => address.checked_sub(EMPTY_PIXELS).map(|it| it >> 11 << 8 | it & 0xFF)?,
            };
            let cell = usize::from(cell);
            let role = self.roles[cell].get_or_insert_with(|| {
                let is_trodden = underfoot.iter().flatten().any(|cells| cells.contains(&cell));
                if is_trodden { Role::Crumbling } else { otherwise }
            });
            Some((cell, is_colour, *role))
        })
    }
}
