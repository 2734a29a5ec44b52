//! To and from the snapshots that emulators share.

use super::{
    Model, Spectrum, ay::Ay, memory::Paging, model::MemoryMap, signs::Signs, switches::Switches,
};
use crate::{
    cpu::z80::{Last, Z80},
    machine::Refusal,
    systems::spectrum::formats::snapshot::{
        BANK_SIZE, DEFAULT_T_STATES, Registers, Rom, RomKind, Snapshot, UlaPlus,
    },
};

impl Spectrum {
    pub(super) fn snapshot(&self) -> Snapshot {
        let board = &self.board;
        let Paging { port_7ffd, port_1ffd } = board.memory.paging();
        Snapshot {
            hardware: board.model.design().hardware,
            registers: registers_of(&self.cpu),
            t_states: Some(board.time % board.timing.frame),
            ram: [0, 1, 2, 3, 4, 5, 6, 7].map(|bank| board.memory.bank(bank)).concat(),
            port_fe: board.port_fe,
            port_7ffd,
            port_1ffd,
            sound_chip: board.ay.as_ref().map(Ay::contents),
            issue2_keyboard: board.switches.issue2_keyboard,
            late_timings: board.switches.late_timing,
            joystick: board.switches.joystick,
            beta: board.disks.as_ref().and_then(|it| it.beta(board.memory.trdos_is_paged())),
            rom: self.snapshot_rom.clone(),
            ula_plus: Some(board.ula_plus).filter(|chip| *chip != UlaPlus::default()),
            has_mouse: board.mouse.in_use,
        }
    }

    pub(super) fn check_fits(&self, snapshot: &Snapshot) -> Result<(), Refusal> {
        let (own, theirs) = (self.board.model, Model::from(snapshot.hardware));
        let all_ram =
            theirs.design().map == MemoryMap::PagedWithAllRam && snapshot.port_1ffd & 1 != 0;
        let needed =
            if all_ram { theirs.design().map } else { theirs.design().map.min(MemoryMap::Paged) };
        if own.design().map < needed || snapshot.is_in_trdos() && own != theirs {
            let (own, theirs) = (own.profile().name, theirs.profile().name);
            return Err(Refusal(format!("a snapshot of a {theirs} does not fit a {own}")));
        }
        if snapshot.is_in_trdos() { self.check_has_trdos() } else { Ok(()) }
    }

    /// Puts a snapshot's ROM in place of the machine's own, or with `None` takes it out.
    pub(super) fn fit_snapshot_rom(&mut self, rom: Option<Rom>) {
        let (model, memory) = (self.board.model, &mut self.board.memory);
        memory.fit_rom(0, self.rom.as_deref().or(model.built_in_rom()).unwrap_or_default());
        match &rom {
            // It disables the machine's ROM, whichever page is asked for.
            Some(Rom { kind: RomKind::Cartridge, image }) => {
                memory.fit_rom(0, &image.repeat(model.design().rom_pages));
            }
            // A smaller model's ROM is the last of this one's.
            Some(Rom { kind: RomKind::Custom, image }) => {
                let image = &image[image.len().saturating_sub(model.rom_size())..];
                memory.fit_rom(((model.rom_size() - image.len()) / BANK_SIZE) as u8, image);
            }
            None => {}
        }
        self.snapshot_rom = rom;
    }

    pub(super) fn load_snapshot(&mut self, snapshot: &Snapshot) {
        self.forget_loading();
        set_registers(&mut self.cpu, &snapshot.registers);
        self.fit_snapshot_rom(snapshot.rom.clone());

        let board = &mut self.board;
        (board.ula_plus, board.mouse.in_use) =
            (snapshot.ula_plus.unwrap_or_default(), snapshot.has_mouse);
        board.display.set_palette(board.palette());
        board.signs = Signs::after_reset();
        for &(bank, _) in board.memory.banks() {
            if let Some(bytes) = snapshot.ram.chunks_exact(BANK_SIZE).nth(bank.into()) {
                board.memory.bank_mut(bank).copy_from_slice(bytes);
            }
        }
        let Snapshot { port_7ffd, port_1ffd, issue2_keyboard, late_timings, .. } = *snapshot;
        board.memory.set_paging(match Model::from(snapshot.hardware).design().map {
            MemoryMap::Fixed16K | MemoryMap::Fixed48K => Paging::AS_48K,
            // On a +2A, the second of two ROMs is the last of four.
            MemoryMap::Paged => Paging { port_7ffd, port_1ffd: port_7ffd >> 2 & 4 },
            MemoryMap::PagedWithAllRam => Paging { port_7ffd, port_1ffd },
        });
        board.set_switches(Switches {
            issue2_keyboard,
            late_timing: late_timings,
            ..board.switches
        });

        // Time never goes back, so an earlier T-state is in the next frame.
        let time = snapshot.t_states.unwrap_or(DEFAULT_T_STATES) % board.timing.frame;
        if time < board.time {
            board.end_frame(board.time);
        }
        board.write_ula(snapshot.port_fe, board.time);
        if snapshot.sound_chip.is_some() || board.ay.is_some() {
            board.fill_ay(snapshot.sound_chip.unwrap_or_default());
        }
        board.time = time;
        board.page_trdos(snapshot.is_in_trdos());
        if let Some(disks) = &mut board.disks {
            disks.restart(snapshot.beta.unwrap_or_default(), time);
            disks.set_port_1ffd(port_1ffd, time);
        }
        board.redraw();
    }
}

fn registers_of(cpu: &Z80) -> Registers {
    let Z80 { bc, de, hl, af_alt, bc_alt, de_alt, hl_alt, ix, iy, sp, memptr, i, .. } = *cpu;
    Registers {
        af: cpu.af(),
        bc,
        de,
        hl,
        af_alt,
        bc_alt,
        de_alt,
        hl_alt,
        ix,
        iy,
        sp,
        pc: cpu.instruction_address(),
        memptr,
        i,
        r: cpu.r(),
        iff1: cpu.iff1,
        iff2: cpu.iff2,
        interrupt_mode: cpu.interrupt_mode as u8,
        halted: cpu.halted,
        after_ei: matches!(cpu.last, Last::Ei | Last::Prefix),
        flags_set: cpu.last.set_flags(),
    }
}

fn set_registers(cpu: &mut Z80, from: &Registers) {
    cpu.set_af(from.af);
    cpu.set_r(from.r);
    (cpu.bc, cpu.de, cpu.hl, cpu.af_alt) = (from.bc, from.de, from.hl, from.af_alt);
    (cpu.bc_alt, cpu.de_alt, cpu.hl_alt) = (from.bc_alt, from.de_alt, from.hl_alt);
    (cpu.ix, cpu.iy, cpu.sp, cpu.memptr) = (from.ix, from.iy, from.sp, from.memptr);
    (cpu.pc, cpu.halted) = (from.pc.wrapping_add(from.halted.into()), from.halted);
    (cpu.i, cpu.iff1, cpu.iff2) = (from.i, from.iff1, from.iff2);
    cpu.interrupt_mode = from.interrupt_mode.into();
    cpu.last = match (from.after_ei, from.flags_set) {
        (true, _) => Last::Ei,
        (false, true) => Last::SetFlags,
        (false, false) => Last::Other,
    };
}
