//! The game in play: its progress, and making an edit show at once.

use std::ops::Range;

use super::{
    GameImage, Kind, NAME_LENGTH, Progress, Spot,
    cavern::{self, SECOND_HALF},
    format::{START_OPERANDS, set_up_actions},
    memory::{self, Memory},
    record::word,
};
use crate::{
    cheats::Writes,
    games::willy::{
        Driver,
        buffers::{CODE_START, EMPTY_COLOURS, EMPTY_PIXELS, SCREEN},
    },
    machine::{Action, Machine},
};

const FRAMES_TO_SET_UP: u32 = 100;
/// The screen is among these because it has the room's name.
const PICTURES: [Range<u16>; 3] = [SCREEN, EMPTY_COLOURS, EMPTY_PIXELS];
/// Jet Set Willy's eight guardians, and the byte that ends them.
const GUARDIAN_BUFFER: usize = 8 * 8 + 1;

impl GameImage {
    /// `machine` must be the one that was read.
    pub fn progress(&self, machine: &dyn Machine) -> Progress {
        let Some((number, layout)) = self.current_room(machine).zip(self.format.layout) else {
            return Progress::default();
        };
        let willy = layout.willy_in(|address| self.memory.at(address));
        let collected = match self.format.items {
            Some(table) => {
                let entries = table.entries(&self.memory).into_iter();
                entries.filter(|it| !it.is_left).map(|it| (it.room, it.spot)).collect()
            }
            None if self.format.kind == Kind::ManicMiner => {
                let cavern = self.memory.bytes(memory::place(self.format.name_buffer), SECOND_HALF);
                let items = self.format.caverns.items(&cavern[cavern::ITEMS - SECOND_HALF..]);
                items
                    .filter(|it| it[0] == 0)
                    .map(|it| (number, Spot::from_colour_address(word(it, 1))))
                    .collect()
            }
            None => Vec::new(),
        };
        Progress { willy: Some((number, (willy.x.into(), willy.y.into()))), collected }
    }

    /// The further writes that make the running game show `changes`.
    pub fn refresh_writes(&self, machine: &dyn Machine, changes: &Writes) -> Writes {
        [
            self.room_refresh(machine, changes),
            self.start_refresh(machine, changes).unwrap_or_default(),
        ]
        .concat()
    }

    /// Jet Set Willy copies the start to its variables before it shows its title, so at the title
    /// those must be changed too.
    fn start_refresh(&self, machine: &dyn Machine, changes: &Writes) -> Option<Writes> {
        let (at, layout) = self.format.start.zip(self.format.layout)?;
        let variables =
            [layout.willy, layout.room, layout.willy.wrapping_add(4), layout.willy.wrapping_add(5)];
        let pairs = START_OPERANDS.map(|offset| at + offset).into_iter().zip(variables);
        let new =
            |operand| changes.iter().find(|it| it.0 == memory::address_of(memory::place(operand)));
        let writes = pairs.clone().filter_map(|(operand, it)| {
            Some((memory::address_of(memory::place(it)), new(operand)?.1))
        });
        let writes: Writes = writes.collect();
        let is_waiting = !writes.is_empty()
            && machine.pc() >= CODE_START.into()
            && pairs.clone().all(|(operand, it)| self.memory.at(operand) == self.memory.at(it))
            && !machine.fork().run_to(layout.main_loop, FRAMES_TO_SET_UP);
        is_waiting.then_some(writes)
    }

    /// Has the engine set Willy's room up on two forks, one with the changes and one without, and
    /// copies whatever differs. So Willy stays where he is, and the guardians carry on unless one
    /// of them has changed.
    fn room_refresh(&self, machine: &dyn Machine, changes: &Writes) -> Writes {
        let Some((number, layout)) = self.current_room(machine).zip(self.format.layout) else {
            return Writes::new();
        };
        let set_up = |changes: &Writes| {
            let mut fork = machine.fork();
            let pokes = changes.iter().map(|&(address, value)| Action::Poke(address, value));
            pokes.chain(set_up_actions(&layout, number)).for_each(|action| fork.act(action));
            fork.run_to(layout.main_loop, FRAMES_TO_SET_UP).then(|| Memory::of(&*fork))
        };
        let Some((before, after)) = set_up(&Writes::new()).zip(set_up(changes)) else {
            return Writes::new();
        };

        let record_format = &self.format.record;
        let at = |offset: usize| {
            self.format
                .name_buffer
                .wrapping_add(offset as u16)
                .wrapping_sub(record_format.name as u16)
        };
        let (bytes, lists) = match self.format.kind {
            Kind::ManicMiner => (
                vec![
                    at(SECOND_HALF)..at(cavern::START),
                    at(cavern::CONVEYOR)..at(record_format.size),
                ],
                vec![
                    at(cavern::ITEMS)..at(cavern::PORTAL + 1),
                    at(cavern::HORIZONTALS)..at(cavern::VERTICALS),
                    at(cavern::VERTICALS)..at(cavern::SPRITES),
                ],
            ),
            Kind::Jsw64(_) => (
                vec![at(0)..at(record_format.size); 1],
                vec![at(0)..at(8 * record_format.guardians + 1); 1],
            ),
            _ => (
                vec![at(0)..at(record_format.size); 1],
                vec![at(record_format.size)..at(record_format.size + GUARDIAN_BUFFER); 1],
            ),
        };
        let differs = |&address: &u16| before.at(address) != after.at(address);
        let singly = PICTURES.into_iter().chain(bytes).flatten().filter(differs);
        let whole = lists.into_iter().filter(|list| list.clone().any(|it| differs(&it))).flatten();
        singly
            .chain(whole)
            .map(|it| (memory::address_of(memory::place(it)), after.at(it)))
            .collect()
    }

    /// Whether the engine is in control, rather than a loader.
    pub fn is_running(&self, machine: &dyn Machine) -> bool {
        self.format.code().contains(&(machine.pc() as u16)) && !machine.is_busy()
    }

    /// The room that the engine has in its buffer, if the engine is running.
    fn current_room(&self, machine: &dyn Machine) -> Option<u8> {
        let number = self.memory.at(self.format.layout?.room) & self.format.quirks.number_mask;
        let shown = self.memory.array::<NAME_LENGTH>(memory::place(self.format.name_buffer));
        (machine.pc() >= CODE_START.into() && self.world.rooms.get(&number)?.name.0 == shown)
            .then_some(number)
    }
}
