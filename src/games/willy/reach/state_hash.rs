//! Hashing the state of a game, so that the search can tell where it has already been.
//!
//! Every crumbled floor and every swing of a rope makes a new state, and there are far too many to
//! try them all. So the search goes first by a coarse hash, which covers Willy, the cells under his
//! feet, and the switches and walls that have changed. The fine hash adds crumbled floors, ropes
//! and JSW64's devices.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::{hooks::Hooks, simulator::Simulator};
use crate::games::willy::{
    buffers::{EMPTY_COLOURS, EMPTY_PIXELS},
    play::Willy,
    world::{CELL, COLUMNS, Cells, ROWS, Spot},
};

const CELLS: usize = ROWS * COLUMNS;

#[derive(Clone, Copy)]
pub struct StateHash {
    /// The coarse hash without `wear`.
    pub unworn: u64,
    /// How many rows of pixels have gone from the less worn of any crumbling cells under Willy.
    pub wear: usize,
    pub coarse: u64,
    pub fine: u64,
}

/// Why a cell of the empty room changes, as guessed when it first does so.
#[derive(Clone, Copy, PartialEq, Eq)]
enum CellRole {
    /// It changes whatever Willy does, as a conveyor does.
    Animated,
    Crumbling,
    /// A switch, or something that a switch changes.
    Switched,
}

pub struct StateHasher {
    roles: [Option<CellRole>; CELLS],
    ropes: Vec<u16>,
    devices: Vec<u16>,
}

impl StateHasher {
    pub fn new(hooks: &Hooks) -> Self {
        Self { roles: [None; CELLS], ropes: hooks.ropes.clone(), devices: hooks.devices.clone() }
    }

    /// Notes which cells changed during a move in which no key was pressed.
    pub fn watch(&mut self, simulator: &Simulator, before: &Willy) {
        self.classify_changes(simulator, before, CellRole::Animated).for_each(drop);
    }

    /// Hashes the state after a move, together with `extra`.
    pub fn state_hash(
        &mut self,
        simulator: &Simulator,
        before: &Willy,
        extra: impl Hash,
    ) -> StateHash {
        let [mut redrawn, mut recoloured, mut gone] = <[Cells; 3]>::default();
        for (cell, is_colour, role) in self.classify_changes(simulator, before, CellRole::Switched)
        {
            match (role, is_colour) {
                (CellRole::Switched, false) => redrawn.insert(cell),
                (CellRole::Switched, true) => recoloured.insert(cell),
                (_, true) => gone.insert(cell),
                (_, false) => {}
            }
        }
        let willy = simulator.willy();
        let swings = self.ropes.iter().map(|&at| (simulator.byte(at), simulator.byte(at + 1)));

        let (colours, wear) = self.footing(simulator, &willy).unwrap_or_default();
        let mut hasher = DefaultHasher::new();
        (redrawn, recoloured, extra).hash(&mut hasher);
        if let Some(segment) = willy.rope {
            // Two ropes may swing alike, but not within a quarter of the room.
            (segment, willy.x / 64).hash(&mut hasher);
            swings.clone().for_each(|it| it.hash(&mut hasher));
        } else {
            (willy, colours).hash(&mut hasher);
        }
        let unworn = hasher.finish();
        wear.hash(&mut hasher);
        let coarse = hasher.finish();

        (willy, gone).hash(&mut hasher);
        swings.for_each(|it| it.hash(&mut hasher));
        for address in self.devices.iter().flat_map(|&at| at..at.saturating_add(8)) {
            simulator.byte(address).hash(&mut hasher);
        }
        StateHash { unworn, wear, coarse, fine: hasher.finish() }
    }

    /// The colours of the cells under Willy, and their wear.
    fn footing(&self, simulator: &Simulator, willy: &Willy) -> Option<([u8; 2], usize)> {
        let cells = willy.cells_underfoot()?;
        let colour = |cell: Spot| cell.colour_address(EMPTY_COLOURS);
        let is_crumbling = |&cell: &Spot| {
            self.roles[cell.index()] == Some(CellRole::Crumbling)
                && !simulator.has_changed(colour(cell))
        };
        let wear = |cell: Spot| {
            let rows = (0..CELL as u16).map(|row| cell.pixel_address(EMPTY_PIXELS) + (row << 8));
            rows.take_while(|&address| simulator.byte(address) == 0).count()
        };
        let colours = cells.map(|cell| simulator.byte(colour(cell)));
        Some((colours, cells.into_iter().filter(is_crumbling).map(wear).min().unwrap_or(0)))
    }

    /// Each changed byte of the empty room: its cell, whether it is the colour, and the cell's role.
    fn classify_changes(
        &mut self,
        simulator: &Simulator,
        before: &Willy,
        otherwise: CellRole,
    ) -> impl Iterator<Item = (Spot, bool, CellRole)> {
        let underfoot = [before.cells_underfoot(), simulator.willy().cells_underfoot()];
        simulator.changed_buffers().filter_map(move |address| {
            let is_colour = EMPTY_COLOURS.contains(&address);
            let cell = match is_colour {
                true => Spot::from_colour_address(address),
                false => {
                    EMPTY_PIXELS.contains(&address).then(|| Spot::from_pixel_address(address))?
                }
            };
            let role = self.roles[cell.index()].get_or_insert_with(|| {
                let is_trodden = underfoot.iter().flatten().any(|cells| cells.contains(&cell));
                if is_trodden { CellRole::Crumbling } else { otherwise }
            });
            Some((cell, is_colour, *role))
        })
    }
}
