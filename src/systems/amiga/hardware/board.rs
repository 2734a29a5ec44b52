//! The main board: every chip but the processor, the wires between them, and what falls due when.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::{
    agnus::{Agnus, Backlog},
    autoconfig::{Autoconfig, Expansion},
    cia::Cia,
    clock::{Clock, NEVER, SECOND},
    crashes::Crashes,
    denise::{Denise, Row, Screen, TOP},
    drive::Drive,
    hard_disks::{self, Dma, HardDisks},
    keyboard::Keyboard,
    memory::Memory,
    paula::{Audio, DiskController, Interrupt, Interrupts, Serial},
    pointer::Pointer,
    ports::Ports,
    rom::Images,
    switches::Switches,
};

const CIA_A: usize = 0;
const CIA_B: usize = 1;
// CIA A's port A.
const OVERLAY: u8 = 0x01;
const LAMP_OFF: u8 = 0x02;
/// CIA A counts the ends of the vertical sync pulses.
const SYNC_END_LINE: u16 = 5;
/// No system ROM takes longer than this to turn to its disk.
const BOOT: Clock = 15 * SECOND;
/// A drive counts as working for this long after it last moved its head or any data.
const DRIVE_PAUSE: Clock = SECOND / 2;
const HARD_DISK_PAUSE: Clock = SECOND / 25;
const ROM_VERSION: u32 = 0xF8_000C;
/// Kickstart 1.3. A board's ROM crashes 1.2, which is why the A590 has a switch to hide its own.
const FIRST_TO_BOOT_BOARDS: u16 = 34;

/// All of the board that a state holds, but for memory and disks.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Chips {
    #[serde(rename = "settings")]
    pub switches: Switches,
    /// The slot that the chips have reached.
    pub clock: Clock,
    pub agnus: Agnus,
    pub denise: Denise,
    pub interrupts: Interrupts,
    pub audio: Audio,
    pub disk: DiskController,
    pub serial: Serial,
    pub adkcon: u16,
    pub cias: [Cia; 2],
    pub autoconfig: Autoconfig,
    pub drives: [Drive; 4],
    #[serde(default)]
    pub hard_disks: HardDisks,
    pub keyboard: Keyboard,
    pub ports: Ports,
    pub pointer: Pointer,
    pub working_until: Clock,
    /// Counts down the frames since there was last any sound.
    pub sounding: u8,
    /// When the fields ended that have not been handed out yet. The blitter can keep the processor
    /// inside one instruction for several.
    pub field_ends: VecDeque<Clock>,
}

impl Chips {
    /// The CIAs' lines are levels, so Paula sees a request for as long as it lasts.
    #[inline]
    pub fn pass_on_cia_interrupts(&mut self) {
        for (cia, source) in self.cias.iter().zip([Interrupt::CiaA, Interrupt::CiaB]) {
            if cia.is_interrupting() {
                self.interrupts.request(source, self.clock);
            }
        }
    }

    /// The power lamp, which also switches the sound's filter.
    pub fn lamp_is_bright(&self) -> bool {
        self.cias[CIA_A].output(0) & LAMP_OFF == 0
    }
}

#[derive(Clone)]
pub struct Board {
    /// The processor's time, which runs ahead of the other chips'.
    pub cycles: u64,
    /// The cycle before which the interrupt level cannot change.
    pub deadline: u64,
    /// Before this, only refresh and bitplanes use the chip bus.
    pub quiet_until: Clock,
    pub backlog: Backlog,
    pub next_event: Clock,
    /// The first slot that the blitter may use, or `NEVER` if it is not active.
    pub blitter_due: Clock,
    /// When either CIA may next interrupt.
    cias_due: Clock,
    pub memory: Memory,
    pub chips: Chips,
    pub screen: Screen,
    pub crashes: Crashes,
    /// For tests: makes every slot an event, which leaves no room for any shortcut.
    pub is_plain: bool,
}

impl Board {
    pub fn new(roms: Images) -> Self {
        let chips = Chips::default();
        let memory = Memory::new(chips.switches.ram_sizes(), roms);
        let screen = Screen::new(chips.switches.standard);
        let mut board = Self {
            cycles: 0,
            deadline: 0,
            quiet_until: 0,
            backlog: Backlog::default(),
            next_event: 0,
            blitter_due: NEVER,
            cias_due: 0,
            memory,
            chips,
            screen,
            crashes: Crashes::default(),
            is_plain: false,
        };
        board.reset();
        board
    }

    #[inline(always)]
    pub fn takes_shortcuts(&self) -> bool {
        !(cfg!(test) && self.is_plain)
    }

    /// The reset line. It leaves memory, the beam, and registers that have no reset of their own.
    pub fn reset(&mut self) {
        self.catch_up(self.cycles / 2);
        self.stop_dma();
        let chips = &mut self.chips;
        chips.agnus.reset();
        chips.audio.reset(chips.clock);
        (chips.interrupts, chips.disk, chips.serial, chips.adkcon) = Default::default();
        (chips.cias, chips.autoconfig, chips.pointer) = Default::default();
        chips.drives.iter_mut().for_each(Drive::reset);
        chips.hard_disks.reset();
        chips.working_until = chips.clock + BOOT;
        self.resume();
    }

    /// Becomes the machine that the switch now asks for. A reset has to follow.
    pub fn change_standard(&mut self) {
        let (standard, chips) = (self.chips.switches.standard, &mut self.chips);
        chips.agnus.change_standard(standard, chips.clock);
        chips.audio.mixer.change_standard(standard);
        (chips.denise, self.screen) = (Denise::default(), Screen::new(standard));
        self.resume();
    }

    /// Recomputes everything that is derived from the chips' state.
    pub fn resume(&mut self) {
        self.decode_addresses();
        self.follow_cias();
        self.schedule_blitter();
        self.reschedule();
        self.plan_ahead();
    }

    pub fn decode_addresses(&mut self) {
        let overlay = self.chips.cias[CIA_A].output(0) & OVERLAY != 0;
        self.memory.decode(overlay, self.chips.autoconfig.page);
        if self.chips.switches.hard_disks {
            self.memory.decode_hard_disks(self.chips.hard_disks.autoconfig.page);
        }
        if !self.chips.switches.unpatched {
            self.memory.decode_aros_patches();
        }
    }

    /// The board that answers at $E80000. The fast RAM comes first.
    pub fn unconfigured(&self) -> Expansion {
        let size = self.memory.sizes()[2];
        if size > 0 && self.chips.autoconfig.page.is_none() {
            return Expansion::Memory { size };
        }
        let version = self.memory.word(self.memory.locate(ROM_VERSION).1);
        let boots = self.chips.hard_disks.has_disk() && version >= FIRST_TO_BOOT_BOARDS;
        Expansion::HardDisks { rom: boots.then_some(hard_disks::ROM_START) }
    }

    pub fn configure(&mut self, address: u32, value: u8) {
        match self.unconfigured() {
            Expansion::Memory { .. } => self.chips.autoconfig.write(address, value),
            Expansion::HardDisks { .. } => self.chips.hard_disks.autoconfig.write(address, value),
        }
        self.decode_addresses();
    }

    pub fn write_hard_disks(&mut self, address: u32, value: u16) {
        // The bitplanes that are already due must not see what it writes.
        self.fetch_bitplanes(self.slot());
        let Chips { hard_disks, switches, clock, working_until, .. } = &mut self.chips;
        let (memory, write_protect) = (&mut self.memory, switches.write_protect);
        let bus = &mut Dma { memory, write_protect, clock: *clock };
        if hard_disks.write(address as u16, value, bus) {
            *working_until = (*clock + HARD_DISK_PAUSE).max(*working_until);
        }
    }

    /// Brings all that can be seen from outside up to the processor's time.
    pub fn settle(&mut self) {
        self.catch_up(self.cycles / 2);
        self.chips.audio.catch_up(self.chips.clock, &mut self.chips.interrupts);
        self.draw(0);
    }

    #[inline]
    pub fn reschedule(&mut self) {
        let chips = &self.chips;
        let paula = chips.interrupts.due.min(chips.audio.due()).min(chips.serial.due());
        self.next_event = paula.min(chips.agnus.due()).min(self.cias_due);
        if !self.takes_shortcuts() {
            self.next_event = self.next_event.min(self.chips.clock + 1);
        }
    }

    #[inline(never)]
    pub fn handle_events(&mut self) {
        let clock = self.chips.clock;
        if clock >= self.chips.interrupts.due {
            self.chips.interrupts.reach_pins();
        }
        if clock >= self.chips.agnus.beam.line_end() {
            self.start_line();
        } else if clock >= self.chips.agnus.due() {
            self.serve_booked_slot();
        }
        let (takes_shortcuts, chips) = (self.takes_shortcuts(), &mut self.chips);
        if clock >= chips.audio.due() || !takes_shortcuts {
            chips.audio.catch_up(clock, &mut chips.interrupts);
        }
        if clock >= chips.serial.due() {
            chips.serial.send_next(clock, &mut chips.interrupts);
        }
        if clock >= self.cias_due {
            chips.cias.iter_mut().for_each(|cia| cia.catch_up(clock));
            self.follow_cias();
        }
        self.reschedule();
    }

    fn start_line(&mut self) {
        self.fetch_rest_of_line();
        self.turn_disk();
        let chips = &mut self.chips;
        let audio_requests = chips.audio.take_requests(chips.clock, &mut chips.interrupts);
        chips.agnus.start_line(chips.disk.words_wanted(), audio_requests);
        let beam = &chips.agnus.beam;
        chips.denise.queue_row(Row::new(beam.line, beam.interlaced.then_some(!beam.long_field)));
        match beam.line {
            0 => {
                chips.denise.finish_old_line(&mut self.screen);
                chips.interrupts.request(Interrupt::VerticalBlank, chips.clock);
                chips.field_ends.push_back(chips.clock);
            }
            SYNC_END_LINE => chips.cias[CIA_A].count_event(),
            TOP => chips.steer_pointer(),
            _ => {}
        }
        chips.cias[CIA_B].count_event();
        if !chips.cias[CIA_A].drives_serial_line()
            && let Some(byte) = chips.keyboard.send(chips.clock)
        {
            chips.cias[CIA_A].receive(byte);
        }
        chips.pass_on_cia_interrupts();
    }

    /// Brings the disk controller up to date.
    pub fn turn_disk(&mut self) {
        let Chips { clock, disk, drives, interrupts, switches, working_until, .. } =
            &mut self.chips;
        let drive = drives.iter_mut().find(|drive| drive.is_on_line(*clock));
        if drive.is_some() && disk.is_transferring() {
            *working_until = *clock + DRIVE_PAUSE;
        }
        let protected = drive.is_some() && switches.write_protect;
        if disk.catch_up(*clock, drive, protected, interrupts) {
            self.chips.cias[CIA_B].pulse_flag();
            self.chips.pass_on_cia_interrupts();
        }
    }

    fn follow_cias(&mut self) {
        self.chips.pass_on_cia_interrupts();
        self.cias_due = self.chips.cias[CIA_A].due().min(self.chips.cias[CIA_B].due());
    }

    pub fn read_cia(&mut self, cia: usize, register: usize) -> u8 {
        if (cia, register) == (CIA_A, 0) {
            return self.buttons_and_drive_status();
        }
        let chips = &mut self.chips;
        chips.cias[cia].catch_up(chips.clock);
        chips.pass_on_cia_interrupts();
        let value = chips.cias[cia].read(register);
        self.follow_cias();
        value
    }

    /// CIA A's port A.
    pub fn buttons_and_drive_status(&self) -> u8 {
        let Chips { drives, switches, clock, ports, cias, .. } = &self.chips;
        let selected = drives.iter().enumerate().filter(|(_, drive)| drive.selected);
        let lines = selected.map(|(number, it)| it.status(number, switches.write_protect, *clock));
        cias[CIA_A].port_a(!lines.fold(ports.fire_buttons(), |all, lines| all | lines))
    }

    pub fn write_cia(&mut self, number: usize, register: usize, value: u8) {
        let (clock, cia) = (self.chips.clock, &mut self.chips.cias[number]);
        let (before, handshaking) = ([cia.output(0), cia.output(1)], cia.drives_serial_line());
        cia.catch_up(clock);
        cia.write(register, value);
        let after = [cia.output(0), cia.output(1)];
        if number == CIA_A && handshaking && !cia.drives_serial_line() {
            self.chips.keyboard.handshake(clock);
        }
        if number == CIA_A && (before[0] ^ after[0]) & OVERLAY != 0 {
            self.decode_addresses();
        }
        if number == CIA_B && before[1] != after[1] {
            self.control_drives(before[1], after[1]);
        }
        self.follow_cias();
    }

    fn control_drives(&mut self, before: u8, lines: u8) {
        self.turn_disk();
        let chips = &mut self.chips;
        for (number, drive) in chips.drives.iter_mut().enumerate().take(chips.switches.drives()) {
            if drive.control(number, before, lines, chips.clock) {
                chips.working_until = chips.working_until.max(chips.clock + DRIVE_PAUSE);
            }
        }
    }
}
