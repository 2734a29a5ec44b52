//! The board: the chips round the processor, the ULA's port, and the decoding of all the ports.
//!
//! Source: the comp.sys.sinclair FAQ, checked against Fuse by test programs. Not emulated:
//! Interface 1, the Multiface and printers.

use super::{
    ay::Ay,
    bus_latch::BusLatch,
    contention::{Contention, PortHolds},
    deck::Deck,
    disks::Disks,
    display::{Display, Fetch, HEIGHT, Palette, WIDTH},
    keyboard::Keyboard,
    loading::{EdgeLoops, Listener, Skimmer},
    memory::{Memory, Paging},
    microphone::Microphone,
    model::{MemoryMap, Model, Timing, VideoChip},
    mouse::Mouse,
    plan::Plan,
    recording::InputLog,
    screen_writes::ScreenWrites,
    shortcuts::LoopTimes,
    signs::Signs,
    stops::Stops,
    switches::{Joystick, Switches},
    ula_plus,
};
use crate::{
    audio::Synth,
    systems::spectrum::formats::snapshot::{Beta, SoundChip, UlaPlus},
    video::Frame,
};

const BORDER: u8 = 0x07;
const MIC: u8 = 0x08;
const EAR: u8 = 0x10;
/// The tape's bit in a read of the ULA.
pub const EAR_INPUT: u8 = 0x40;

/// By the EAR and MIC bits, in proportion to an issue 3 board's 0.34, 0.66, 3.56 and 3.70 volts.
const SPEAKER_LEVELS: [i16; 4] = [0, 952, 9583, 10_000];
const TAPE_LOUDNESS: i16 = 2500;

#[derive(Clone)]
pub struct Board {
    pub model: Model,
    pub timing: Timing,
    pub switches: Switches,
    /// Frames completed.
    pub frames: u64,
    /// T-states into this frame.
    pub time: u32,
    /// When the processor, if it is running freely, hands back.
    pub deadline: u32,
    /// When it has to. Before this it only pauses, which a hurried loader need not.
    pub final_deadline: u32,
    pub plan: Plan,
    pub memory: Memory,
    pub contention: Contention,
    pub loop_times: LoopTimes,
    pub stops: Stops,
    pub display: Display,
    pub screen_writes: ScreenWrites,
    /// The last write to the ULA.
    pub port_fe: u8,
    pub synth: Synth,
    pub ay: Option<Ay>,
    pub keyboard: Keyboard,
    /// The frame in which the Kempston port was last read.
    pub kempston_read: Option<u64>,
    pub mouse: Mouse,
    pub ula_plus: UlaPlus,
    pub bus_latch: BusLatch,
    pub signs: Signs,
    pub deck: Option<Deck>,
    pub microphone: Microphone,
    pub disks: Option<Box<Disks>>,
    pub listener: Listener,
    /// Only while a loader is being hurried along.
    pub edge_loops: Option<Box<EdgeLoops>>,
    /// Only on a spare machine.
    pub skimmer: Option<Skimmer>,
    pub input_log: InputLog,
}

impl Board {
    pub fn new(model: Model, rom: &[u8]) -> Self {
        let timing = model.design().timing;
        let contention = Contention::new(timing);
        Self {
            model,
            timing,
            switches: Switches::default(),
            frames: 0,
            time: 0,
            deadline: 0,
            final_deadline: 0,
            plan: Plan::new(),
            memory: Memory::new(model.design(), rom),
            loop_times: LoopTimes::new(&contention),
            contention,
            stops: Stops::new(),
            display: Display::new(Frame::new(WIDTH, HEIGHT), timing, Palette::SINCLAIR, 0, 0),
            screen_writes: ScreenWrites::new(),
            port_fe: 0,
            synth: Synth::new(timing.per_second),
            ay: model.has_128k().then(|| Ay::new(0)),
            keyboard: Keyboard::default(),
            kempston_read: None,
            mouse: Mouse::default(),
            ula_plus: UlaPlus::default(),
            bus_latch: BusLatch::default(),
            signs: Signs::default(),
            deck: None,
            microphone: Microphone::default(),
            disks: Disks::of(model),
            listener: Listener::default(),
            edge_loops: None,
            skimmer: None,
            input_log: InputLog::Off,
        }
    }

    #[inline]
    pub fn set_deadline(&mut self, deadline: u32) {
        self.deadline = deadline;
        self.plan.revise(deadline, &self.memory);
    }

    pub fn set_switches(&mut self, switches: Switches) {
        self.catch_up_ay();
        let old = std::mem::replace(&mut self.switches, switches);
        if (old.late_timing, old.ula_plus) != (switches.late_timing, switches.ula_plus) {
            self.draw(self.time);
            self.timing = self.model.design().timing;
            self.timing.first_pixel += u32::from(switches.late_timing);
            self.timing.interrupt += u32::from(switches.late_timing);
            self.contention = Contention::new(self.timing);
            self.show(self.display.frame().clone());
        }
    }

    /// Takes `picture` as what has been drawn so far.
    pub fn show(&mut self, picture: Frame) {
        self.display = Display::new(picture, self.timing, self.palette(), self.frames, self.time);
    }

    /// Draws all of the screen at once, for when memory has been replaced.
    pub fn redraw(&mut self) {
        self.display.begin_frame(self.frames);
        self.display.note_all_changed();
        self.draw(u32::MAX);
        self.show(self.display.frame().clone());
    }

    pub fn draw(&mut self, time: u32) {
        self.display.draw_paper(time, self.memory.screen());
        self.display.draw_border(time, self.port_fe & BORDER);
    }

    /// Changes a byte, by its index in memory, after drawing whatever has already shown it.
    pub fn store(&mut self, index: usize, value: u8, time: u32) {
        if let Some(offset) = self.memory.screen_offset(index) {
            self.display.prepare_for_change(offset, time, self.memory.screen());
        }
        self.memory.bytes[index] = value;
    }

    #[inline(always)]
    pub fn port_holds(&self, port: u16) -> PortHolds {
        self.contention.port_holds(port, self.memory.is_contended(port))
    }

    /// A port cycle from `time`: gives the byte, which is sampled in its last T-state, and its end.
    #[inline(never)]
    pub fn input(&mut self, port: u16, time: u32) -> (u8, u32) {
        let [_, end] = self.contention.port_cycle(time, self.port_holds(port));
        let live =
            if port & 1 == 0 { self.read_ula(port, end - 1) } else { self.read(port, end - 1) };
        let value = self.input_log.pass(live);
        // The 128K's paging latch ignores RD and WR, so it takes whatever a read finds on the bus.
        if port & 0x8002 == 0 && matches!(self.model, Model::Spectrum128 | Model::Plus2) {
            self.page(Paging { port_7ffd: value, ..self.memory.paging() }, end - 1);
        }
        (value, end)
    }

    #[inline(always)]
    pub fn read_ula(&mut self, port: u16, time: u32) -> u8 {
        self.keyboard.seen = true;
        let gap = self.play_tape(time);
        let ear = self.deck.as_ref().and_then(Deck::level).unwrap_or_else(|| self.ear_feedback());
        let value = self.ula_input(port, ear);
        if let Some(deck) = &self.deck {
            self.listener.note_read(time, value, gap, deck);
            if self.listener.wants_attention() {
                self.set_deadline(0);
            }
        }
        value
    }

    #[inline]
    pub fn ula_input(&self, port: u16, ear: bool) -> u8 {
        0xA0 | self.keyboard.read(port) | if ear { EAR_INPUT } else { 0 }
    }

    /// With no signal, the input follows the output, which shares its pin.
    fn ear_feedback(&self) -> bool {
        let outputs = if self.switches.issue2_keyboard { EAR | MIC } else { EAR };
        self.timing.chip == VideoChip::Ula && self.port_fe & outputs != 0
    }

    /// Brings the deck up to `time`, and says whether it came to a gap.
    #[inline(always)]
    pub fn play_tape(&mut self, time: u32) -> bool {
        let Some(deck) = &mut self.deck else { return false };
        deck.advance(time, |time, high| {
            if !self.switches.fast_load {
                self.synth.step(time, [if high { TAPE_LOUDNESS } else { -TAPE_LOUDNESS }; 2]);
            }
        })
    }

    /// Devices look at only a few address lines each.
    #[inline(never)]
    fn read(&mut self, port: u16, time: u32) -> u8 {
        if let Some(disks) = &mut self.disks
            && let Some(value) = disks.read(port, time, self.memory.trdos_is_paged())
        {
            if self.switches.fast_load {
                disks.skip_to_sector(time);
            }
            return value;
        }
        self.signs.note_read(port);
        // The gate array leaves A14 out as well when the sound chip is read.
        let ay_lines = if self.timing.chip == VideoChip::GateArray { 0x8000 } else { 0xC000 };
        if let Some(ay) = self.ay.as_ref().filter(|_| port & (ay_lines | 2) == ay_lines) {
            ay.read()
        } else if self.switches.mouse
            && let Some(value) = self.mouse.read(port)
        {
            value
        } else if port == ula_plus::DATA_PORT && self.switches.ula_plus {
            self.read_ula_plus()
        } else if is_kempston(port) && self.switches.joystick == Joystick::Kempston {
            (self.kempston_read, self.keyboard.seen) = (Some(self.frames), true);
            self.keyboard.kempston()
        } else {
            self.floating_bus(port, time)
        }
    }

    /// Whether nothing but the Kempston joystick answers at this port.
    pub fn is_only_joystick(&self, port: u16) -> bool {
        let is_shadowed = self.memory.trdos_is_paged() || self.switches.mouse && port & 0x80 != 0;
        port & 3 == 3
            && is_kempston(port)
            && self.switches.joystick == Joystick::Kempston
            && !is_shadowed
    }

    /// Where nothing answers, the processor reads what is being fetched for the picture.
    fn floating_bus(&self, port: u16, time: u32) -> u8 {
        let offset = Fetch::at(time, &self.timing).and_then(|fetch| fetch.offset());
        let fetched = offset.map(|offset| self.memory.screen()[offset]);
        match self.timing.chip {
            VideoChip::Ula => fetched.unwrap_or(0xFF),
            VideoChip::GateArray if port & 0xF003 == 1 && !self.memory.paging().is_locked() => {
                fetched.unwrap_or_else(|| self.latched_byte(time)) | 1
            }
            // A common addition to the Pentagon, which Fuse has too.
            VideoChip::Discrete if port as u8 == 0xFF => fetched.unwrap_or(0xFF),
            VideoChip::GateArray | VideoChip::Discrete => 0xFF,
        }
    }

    /// A port cycle from `time`, which acts after its first T-state. Gives its end.
    #[inline(never)]
    pub fn output(&mut self, port: u16, value: u8, time: u32) -> u32 {
        let [time, end] = self.contention.port_cycle(time, self.port_holds(port));
        if port & 1 == 0 {
            self.write_ula(value, time);
        } else if matches!(port, ula_plus::REGISTER_PORT | ula_plus::DATA_PORT)
            && self.switches.ula_plus
        {
            self.write_ula_plus(port, value, time);
        }
        if port & 2 == 0 {
            self.write_128k_ports(port, value, time);
        } else if port & 1 != 0 {
            self.write_disk_ports(port, value, time);
        }
        end
    }

    #[inline(never)]
    fn write_disk_ports(&mut self, port: u16, value: u8, time: u32) {
        if let Some(disks) = &mut self.disks {
            disks.write(port, value, time, self.memory.trdos_is_paged());
        }
    }

    #[inline]
    pub fn write_ula(&mut self, value: u8, time: u32) {
        let old = std::mem::replace(&mut self.port_fe, value);
        if (old ^ value) & BORDER != 0 {
            self.display.draw_border(time, old & BORDER);
            if self.timing.chip == VideoChip::Discrete {
                self.display.split_border(time, value & BORDER);
            }
        }
        if (old ^ value) & (EAR | MIC) != 0 {
            let level = |port: u8| SPEAKER_LEVELS[usize::from(port >> 3 & 3)];
            self.synth.step(time, [level(value) - level(old); 2]);
            if (old ^ value) & EAR == 0 {
                self.microphone.edge(time);
            }
        }
    }

    #[inline(never)]
    fn write_128k_ports(&mut self, port: u16, value: u8, time: u32) {
        self.signs.note_write(port, value, &self.memory);
        let paging = self.memory.paging();
        match (port >> 12, &mut self.ay, self.model.design().map) {
            (0xC.., Some(ay), _) => ay.select(value),
            (0x8.., Some(ay), _) => ay.write(value, time, self.switches.stereo, &mut self.synth),
            (..8, _, MemoryMap::Paged) | (4..8, _, MemoryMap::PagedWithAllRam) => {
                self.page(Paging { port_7ffd: value, ..paging }, time);
            }
            (1, _, MemoryMap::PagedWithAllRam) => {
                self.page(Paging { port_1ffd: value, ..paging }, time);
                self.disks.iter_mut().for_each(|disks| disks.set_port_1ffd(value, time));
            }
            (3, ..) => self.write_disk_ports(port, value, time),
            _ => {}
        }
    }

    fn page(&mut self, paging: Paging, time: u32) {
        let old = self.memory.paging();
        if old.is_locked() {
            return;
        }
        if old.screen_bank() != paging.screen_bank() {
            self.show_writes();
            self.display.draw_paper(time, self.memory.screen());
            self.display.note_all_changed();
        }
        self.memory.set_paging(paging);
        self.plan.revise(self.deadline, &self.memory);
    }

    fn catch_up_ay(&mut self) {
        if let Some(ay) = &mut self.ay {
            ay.catch_up(self.time, self.switches.stereo, &mut self.synth);
        }
    }

    /// Fits a sound chip if there is none: 48K machines could have one as an add-on.
    pub fn fill_ay(&mut self, contents: SoundChip) {
        self.catch_up_ay();
        self.ay.get_or_insert_with(|| Ay::new(self.time)).fill(contents);
    }

    pub fn reset(&mut self) {
        self.draw(self.time);
        (self.ula_plus, self.mouse.in_use) = (UlaPlus::default(), false);
        self.display.set_palette(self.palette());
        self.memory.set_paging(Paging::default());
        self.page_trdos(false);
        self.disks.iter_mut().for_each(|disks| disks.restart(Beta::default(), self.time));
        self.write_ula(0, self.time);
        if self.ay.is_some() {
            self.fill_ay(SoundChip::default());
        }
    }

    pub fn end_frame(&mut self, length: u32) {
        self.draw(u32::MAX);
        self.play_tape(length);
        if let Some(deck) = &mut self.deck {
            deck.end_frame(length);
        }
        if let Some(ay) = &mut self.ay {
            ay.end_frame(length, self.switches.stereo, &mut self.synth);
        }
        self.synth.end_frame(length);
        if let Some(disks) = &mut self.disks {
            disks.end_frame(length, self.synth.samples());
        }
        self.listener = Listener::default();
        self.review_edge_loops();
        self.display.keep_stripes(self.edge_loops.is_some());
        self.mouse.end_frame();
        if self.contention.latches() {
            self.end_latch_frame(length);
        }
        self.time -= length;
        self.frames += 1;
        self.display.begin_frame(self.frames);
    }
}

/// With A1 low, the paging latch or the sound chip would be reached as well.
pub fn is_only_ula(port: u16) -> bool {
    port & 3 == 2
}

/// Kempston's own interface wants A5 to A7 low. Some programs use 0xDF, at which copies of it
/// that look only at A5 answer too.
fn is_kempston(port: u16) -> bool {
    matches!(port as u8, ..0x20 | 0xDF)
}
