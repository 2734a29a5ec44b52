//! All of a Spectrum, for states and rewinding. The field names here, and in the types below them,
//! are part of the state format.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Model, Spectrum,
    ay::Ay,
    bus_latch::BusLatch,
    deck::{Deck, Transport},
    disks::Disks,
    display::{HEIGHT, WIDTH},
    loading::{Handover, Listener, Progress, Typist},
    memory::Paging,
    microphone::Microphone,
    mouse::Mouse,
    paste::Paste,
    recording::InputLog,
    switches::Switches,
};
use crate::{
    audio::Synth,
    cpu::z80::Z80,
    input::Key,
    machine::{Capture, Refusal},
    media::{Blob, FormatError},
    systems::spectrum::formats::{
        rzx::Recording,
        snapshot::{Rom, RomKind, UlaPlus},
        tape::Tape,
    },
    video::Frame,
};

/// Beyond any frame, even a replayed one of 65,535 slow instructions.
const MAX_T_STATE: u32 = 1 << 24;

#[derive(Serialize, Deserialize)]
struct Chips {
    model: Model,
    switches: Switches,
    frames: u64,
    t_state: u32,
    cpu: Z80,
    paging: Paging,
    port_fe: u8,
    snowing: bool,
    sound: Synth,
    ay: Option<Ay>,
    held_keys: Vec<Key>,
    keyboard_scanned: Option<u64>,
    kempston_read: Option<u64>,
    deck: Option<Transport>,
    listener: Listener,
    typist: Typist,
    handover: Handover,
    input_log: InputLog,
    #[serde(default)]
    trdos_is_paged: bool,
    #[serde(default)]
    disks: Option<Box<Disks>>,
    #[serde(default)]
    mouse: Mouse,
    #[serde(default)]
    ula_plus: UlaPlus,
    #[serde(default)]
    bus_latch: BusLatch,
    #[serde(default)]
    paste: Option<Paste>,
    /// If there is one, its image follows the disks' tracks in the media.
    #[serde(default)]
    snapshot_rom: Option<RomKind>,
    #[serde(default)]
    microphone: Microphone,
    /// If anything has been saved, its tape is the last of the media.
    #[serde(default)]
    saves: Option<SavesState>,
}

#[derive(Serialize, Deserialize)]
struct SavesState {
    progress: Progress,
    /// While the saved tape is in the deck.
    transport: Option<Transport>,
}

impl Spectrum {
    /// The media are the ROM, the tape and the recording, each empty if built in or absent, and
    /// then the tracks of any disks.
    pub(super) fn to_capture(&self) -> Capture<'_> {
        let (board, mut tracks) = (&self.board, Vec::new());
        let chips = Chips {
            model: board.model,
            switches: board.switches,
            frames: board.frames,
            t_state: board.time,
            cpu: self.cpu,
            paging: board.memory.paging(),
            port_fe: board.port_fe,
            snowing: self.snowing,
            sound: board.synth.clone(),
            ay: board.ay.clone(),
            held_keys: self.held_keys.clone(),
            keyboard_scanned: self.keyboard_scanned,
            kempston_read: board.kempston_read,
            deck: self.own_deck().map(|deck| deck.transport),
            listener: board.listener,
            typist: self.typist.clone(),
            handover: self.handover,
            input_log: board.input_log.clone(),
            trdos_is_paged: board.memory.trdos_is_paged(),
            disks: board.disks.as_ref().map(|disks| disks.capture(&mut tracks)),
            mouse: board.mouse,
            ula_plus: board.ula_plus,
            bus_latch: if board.contention.latches() {
                board.bus_latch
            } else {
                BusLatch::default()
            },
            paste: self.paste.clone(),
            snapshot_rom: self.snapshot_rom.as_ref().map(|rom| rom.kind),
            microphone: board.microphone.clone(),
            saves: self.saves.tape.as_ref().map(|_| {
                let progress = self.saves.progress;
                let deck = board.deck.as_ref().filter(|_| progress.is_in_deck);
                SavesState { progress, transport: deck.map(|deck| deck.transport) }
            }),
        };
        let tape = self.tape().map(|tape| tape.source());
        let media = [self.rom.as_ref(), tape, self.recording().map(|recording| recording.source())];
        let mut media: Vec<_> = media.map(|blob| blob.cloned().unwrap_or_default()).into();
        media.extend(tracks);
        media.extend(self.snapshot_rom.as_ref().map(|rom| rom.image.clone()));
        media.extend(self.saves.tape.as_ref().map(|tape| tape.source().clone()));
        Capture::new(&chips, board.memory.ram(), media)
    }

    fn tape(&self) -> Option<&Arc<Tape>> {
        self.own_deck().map(|deck| &deck.tape)
    }

    fn recording(&self) -> Option<&Arc<Recording>> {
        match &self.board.input_log {
            InputLog::Replaying(player) => player.recording.as_ref(),
            _ => None,
        }
    }

    /// A new machine, which shares this one's parsed media where they are the same.
    pub(super) fn restored(
        &self,
        capture: &Capture,
        picture: Option<&Frame>,
    ) -> Result<Self, Refusal> {
        let mut chips: Chips = capture.decode_chips()?;
        let mut media = &capture.media[..];
        let saved_tape = chips.saves.as_ref().and_then(|_| media.split_off_last());
        let take_rom = |kind| Rom::new(kind, media.split_off_last()?.clone());
        let snapshot_rom = chips
            .snapshot_rom
            .map(take_rom)
            .map(|rom| rom.ok_or_else(|| damaged("ROM")))
            .transpose()?;
        if let Some(disks) = &mut chips.disks {
            disks.restore(chips.model, &mut media).ok_or_else(|| damaged("disks"))?;
        }
        let [rom, tape, recording] = media else { return Err(damaged("media")) };
        let mut spectrum = Self::new(chips.model, Some(rom.clone()).filter(|rom| !rom.is_empty()))?;
        spectrum.fit_snapshot_rom(snapshot_rom);
        let board = &mut spectrum.board;
        if chips.model != self.board.model || capture.ram.len() != board.memory.ram().len() {
            return Err(damaged("memory"));
        }
        let ay_fits = |ay: &Ay| ay.fits(chips.t_state);
        if chips.frames >= 1 << 48 || chips.t_state > MAX_T_STATE || !chips.ay.iter().all(ay_fits) {
            return Err(damaged("clock"));
        }

        board.memory.ram_mut().copy_from_slice(&capture.ram);
        board.memory.set_paging(chips.paging);
        board.page_trdos(chips.trdos_is_paged);
        board.set_switches(chips.switches);
        board.disks = chips.disks.or(board.disks.take());
        if let Some(transport) = chips.deck {
            let tape = reuse(self.tape(), tape, Tape::source, Tape::parse)?;
            let deck = board.deck.insert(Deck::new(tape, chips.model));
            deck.transport = transport;
        }
        if let (Some(SavesState { progress, transport }), Some(file)) = (chips.saves, saved_tape) {
            let tape = reuse(self.saves.tape.as_ref(), file, Tape::source, Tape::parse)?;
            if let Some(transport) = transport {
                spectrum.saves.shelved = board.deck.take();
                board.deck.insert(Deck::new(tape.clone(), chips.model)).transport = transport;
            }
            (spectrum.saves.tape, spectrum.saves.progress) = (Some(tape), progress);
            spectrum.saves.progress.is_in_deck = transport.is_some();
        }
        board.microphone = chips.microphone;
        if let InputLog::Replaying(player) = &mut chips.input_log {
            player.recording =
                Some(reuse(self.recording(), recording, Recording::source, Recording::parse)?);
        }
        (board.frames, board.time, board.port_fe) = (chips.frames, chips.t_state, chips.port_fe);
        (board.synth, board.ay, board.input_log) = (chips.sound, chips.ay, chips.input_log);
        (board.kempston_read, board.listener) = (chips.kempston_read, chips.listener);
        (board.mouse, board.ula_plus, board.bus_latch) =
            (chips.mouse, chips.ula_plus, chips.bus_latch);
        board.display.set_palette(board.palette());
        match picture {
            Some(picture) if picture.size() != (WIDTH, HEIGHT) => return Err(damaged("picture")),
            Some(picture) => board.show(picture.clone()),
            None => board.redraw(),
        }

        (spectrum.cpu, spectrum.snowing, spectrum.typist) =
            (chips.cpu, chips.snowing, chips.typist);
        (spectrum.held_keys, spectrum.keyboard_scanned) = (chips.held_keys, chips.keyboard_scanned);
        spectrum.paste = chips.paste;
        spectrum.set_handover(chips.handover);
        spectrum.update_keyboard();
        Ok(spectrum)
    }
}

fn damaged(part: &str) -> Refusal {
    Refusal(format!("the Spectrum's {part} cannot be restored from it"))
}

fn reuse<T>(
    current: Option<&Arc<T>>,
    wanted: &Blob,
    source: fn(&T) -> &Blob,
    parse: fn(Blob) -> Result<T, FormatError>,
) -> Result<Arc<T>, Refusal> {
    match current {
        Some(current) if Arc::ptr_eq(source(current), wanted) => Ok(current.clone()),
        _ => parse(wanted.clone()).map(Arc::new).map_err(|error| Refusal(error.to_string())),
    }
}
