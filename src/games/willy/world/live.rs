//! The game that is being played: how far it has come, and showing it an edit.

use std::ops::Range;

use super::{
    Kind, NAME_LENGTH, Progress, Site,
    cavern::{self, SECOND_HALF},
    memory::{self, Memory},
    record::{spot_of, word},
    survey::{START_OPERANDS, set_up_actions},
};
use crate::{
    cheats::Writes,
    games::willy::Pilot,
    machine::{Action, Machine},
};

/// A BASIC loader runs in the ROM, and has its program where the engines have their buffers.
const ENGINE_RAM: u32 = 0x8000;
const FRAMES_TO_SET_UP: u32 = 100;
/// The screen, which has the room's name; and the empty room's colours and pixels.
const PICTURES: [Range<u16>; 3] = [0x4000..0x5B00, 0x5E00..0x6000, 0x7000..0x8000];
/// Jet Set Willy's eight guardians, and the byte that ends them.
const GUARDIAN_BUFFER: usize = 8 * 8 + 1;

impl Site {
    /// `machine` must be the one that was read.
    pub fn progress(&self, machine: &dyn Machine) -> Progress {
        let Some((number, layout)) = self.current_room(machine).zip(self.survey.layout) else {
            return Progress::default();
        };
        let field = |offset| self.memory.at(layout.willy.wrapping_add(offset));
        let step = field(if self.survey.kind == Kind::ManicMiner { 1 } else { 3 });
        let place =
            (i16::from(field(4) & 31) * 8 + i16::from(step & 3) * 2, i16::from(field(0) / 2));
        let collected = match self.survey.items {
            Some(table) => {
                let entries = table.entries(&self.memory).into_iter();
                entries.filter(|it| !it.is_left).map(|it| (it.room, it.spot)).collect()
            }
            None if self.survey.kind == Kind::ManicMiner => {
                let cavern = self.memory.bytes(memory::place(self.survey.name_buffer), SECOND_HALF);
                let items = self.survey.rules.items(&cavern[cavern::ITEMS - SECOND_HALF..]);
                items.filter(|it| it[0] == 0).map(|it| (number, spot_of(word(it, 1)))).collect()
            }
            None => Vec::new(),
        };
        Progress { willy: Some((number, place)), collected }
    }

    /// What else must be written for the running game to show these changes.
    pub fn refreshing(&self, machine: &dyn Machine, changes: &Writes) -> Writes {
        [self.room_anew(machine, changes), self.start_anew(machine, changes).unwrap_or_default()]
            .concat()
    }

    /// Jet Set Willy puts Willy at the start before it shows its title.
    fn start_anew(&self, machine: &dyn Machine, changes: &Writes) -> Option<Writes> {
        let (at, layout) = self.survey.start.zip(self.survey.layout)?;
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
            && machine.pc() >= ENGINE_RAM
            && pairs.clone().all(|(operand, it)| self.memory.at(operand) == self.memory.at(it))
            && !machine.fork().run_to(layout.main_loop, FRAMES_TO_SET_UP);
        is_waiting.then_some(writes)
    }

    /// The engine sets Willy's room up on two copies, without and with the changes, and whatever comes
    /// out differently is taken. So he stays where he is, and guardians go on their way unless one of them has changed.
    fn room_anew(&self, machine: &dyn Machine, changes: &Writes) -> Writes {
        let Some((number, layout)) = self.current_room(machine).zip(self.survey.layout) else {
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

        let plan = &self.survey.plan;
        let at = |offset: usize| {
            self.survey.name_buffer.wrapping_add(offset as u16).wrapping_sub(plan.name as u16)
        };
        let (bytes, lists) = match self.survey.kind {
            Kind::ManicMiner => (
                vec![at(SECOND_HALF)..at(cavern::START), at(cavern::CONVEYOR)..at(plan.size)],
                vec![
                    at(cavern::ITEMS)..at(cavern::PORTAL + 1),
                    at(cavern::HORIZONTALS)..at(cavern::VERTICALS),
                    at(cavern::VERTICALS)..at(cavern::SPRITES),
                ],
            ),
            Kind::Jsw64(_) => {
                (vec![at(0)..at(plan.size); 1], vec![at(0)..at(8 * plan.guardians + 1); 1])
            }
            _ => (
                vec![at(0)..at(plan.size); 1],
                vec![at(plan.size)..at(plan.size + GUARDIAN_BUFFER); 1],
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
        self.survey.code().contains(&(machine.pc() as u16)) && !machine.is_busy()
    }

    /// The room that the engine has in its buffer, if the engine is running.
    fn current_room(&self, machine: &dyn Machine) -> Option<u8> {
        let number = self.memory.at(self.survey.layout?.room) & self.survey.dialect.number_mask;
        let shown = self.memory.array::<NAME_LENGTH>(memory::place(self.survey.name_buffer));
        (machine.pc() >= ENGINE_RAM && self.world.rooms.get(&number)?.name.0 == shown)
            .then_some(number)
    }
}
