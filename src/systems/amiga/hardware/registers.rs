//! The chip registers at $DFF000: which chip each belongs to, and what must catch up first.

use super::{
    board::Board,
    clock::Clock,
    denise::{Denise, Mode},
    memory::set_pointer_half,
};

const DMACONR: u16 = 0x002;
const VPOSR: u16 = 0x004;
const VHPOSR: u16 = 0x006;
const JOY0DAT: u16 = 0x00A;
const JOY1DAT: u16 = 0x00C;
const CLXDAT: u16 = 0x00E;
const ADKCONR: u16 = 0x010;
const POT0DAT: u16 = 0x012;
const POT1DAT: u16 = 0x014;
const POTGOR: u16 = 0x016;
const SERDATR: u16 = 0x018;
const DSKBYTR: u16 = 0x01A;
const INTENAR: u16 = 0x01C;
const INTREQR: u16 = 0x01E;
const DSKPTH: u16 = 0x020;
const DSKPTL: u16 = 0x022;
const DSKLEN: u16 = 0x024;
const VPOSW: u16 = 0x02A;
const COPCON: u16 = 0x02E;
const SERDAT: u16 = 0x030;
const SERPER: u16 = 0x032;
const POTGO: u16 = 0x034;
const JOYTEST: u16 = 0x036;
const BLTCON0: u16 = 0x040;
const BLTSIZE: u16 = 0x058;
const BLTADAT: u16 = 0x074;
const DSKSYNC: u16 = 0x07E;
const COP1LCH: u16 = 0x080;
const COP2LCL: u16 = 0x086;
const COPJMP1: u16 = 0x088;
const COPJMP2: u16 = 0x08A;
pub const DIWSTRT: u16 = 0x08E;
pub const DIWSTOP: u16 = 0x090;
const DDFSTRT: u16 = 0x092;
const DDFSTOP: u16 = 0x094;
const DMACON: u16 = 0x096;
pub const CLXCON: u16 = 0x098;
const INTENA: u16 = 0x09A;
const INTREQ: u16 = 0x09C;
const ADKCON: u16 = 0x09E;
const AUD0LCH: u16 = 0x0A0;
const AUD3DAT: u16 = 0x0DA;
const BPL1PTH: u16 = 0x0E0;
const BPL6PTL: u16 = 0x0F6;
pub const BPLCON0: u16 = 0x100;
pub const BPLCON1: u16 = 0x102;
pub const BPLCON2: u16 = 0x104;
const BPL1MOD: u16 = 0x108;
const BPL2MOD: u16 = 0x10A;
pub const BPL1DAT: u16 = 0x110;
pub const BPL6DAT: u16 = 0x11A;
const SPR0PTH: u16 = 0x120;
const SPR7PTL: u16 = 0x13E;
pub const SPR0POS: u16 = 0x140;
const SPR7DATB: u16 = 0x17E;
pub const COLOR00: u16 = 0x180;
const COLOR31: u16 = 0x1BE;

// DMACONR.
const BLITTER_BUSY: u16 = 0x4000;
const BLITTER_ZERO: u16 = 0x2000;
/// In ADKCON.
const WORD_SYNC: u16 = 0x0400;
/// Slots from a write to its effect on bitplane DMA.
const POINTER_LATENCY: usize = 2;
const WINDOW_LATENCY: usize = 4;

/// The top bit says whether the other ones in `value` are to be set or cleared.
#[inline]
pub fn set_or_clear(register: &mut u16, value: u16) {
    *register = if value & 0x8000 != 0 { *register | value & 0x7FFF } else { *register & !value };
}

impl Board {
    /// What a register gives at `clock`, if reading it changes nothing.
    #[inline]
    pub fn peek_register(&self, register: u16, clock: Clock) -> Option<u16> {
        let chips = &self.chips;
        Some(match register {
            DMACONR => {
                let blitter = &chips.agnus.blitter;
                (u16::from(blitter.is_busy()) * BLITTER_BUSY)
                    | (u16::from(blitter.all_zero()) * BLITTER_ZERO)
                    | chips.agnus.dma
            }
            VPOSR => chips.agnus.beam.position(clock)[0],
            VHPOSR => chips.agnus.beam.position(clock)[1],
            JOY0DAT => chips.ports.mouse(),
            ADKCONR => chips.adkcon,
            POT0DAT | POT1DAT => 0,
            POTGOR => chips.ports.pot_pins(),
            SERDATR => chips.serial.status() | (chips.interrupts.requested & 0x0800) << 3,
            INTENAR => chips.interrupts.enabled,
            INTREQR => chips.interrupts.requested,
            _ => return None,
        })
    }

    /// The bits of such a register that may change between two events.
    #[inline]
    pub fn unsteady_bits(&self, register: u16) -> u16 {
        let agnus = &self.chips.agnus;
        match register {
            DMACONR if agnus.blitter_is_active() && agnus.blitter.all_zero() => BLITTER_ZERO,
            VHPOSR => 0x00FF,
            _ => 0,
        }
    }

    /// Makes the processor's access to a register.
    #[inline]
    pub fn read_register(&mut self, register: u16) -> u16 {
        match register {
            JOY1DAT => self.in_own_slot(|Self { chips, .. }| {
                chips.ports.joystick_read = Some(chips.clock);
                chips.ports.joystick()
            }),
            CLXDAT => self.in_own_slot(|board| {
                board.draw(0);
                std::mem::take(&mut board.chips.denise.collisions.seen) | 0x8000
            }),
            DSKBYTR => self.in_own_slot(|board| {
                board.turn_disk();
                board.reschedule();
                board.chips.disk.read_byte()
            }),
            // The chips have no read line, so a strobe answers to any access.
            COPJMP1 | COPJMP2 => {
                self.in_own_slot(|board| board.write_register(register, 0));
                0xFFFF
            }
            _ => {
                self.share_bus();
                if register == DMACONR && self.chips.agnus.blitter.all_zero() {
                    self.work_off_backlog();
                }
                self.peek_register(register, self.cycles / 2 - 1).unwrap_or(0xFFFF)
            }
        }
    }

    #[inline(always)]
    pub fn write_register(&mut self, register: u16, value: u16) {
        let slot = self.slot();
        let is_put_off = matches!(register, COLOR00..=COLOR31)
            && self.takes_shortcuts()
            && self.chips.denise.owed_at(self.chips.clock) == 0
            && self.chips.denise.put_off_colour(register, value, slot);
        if !is_put_off {
            self.write_register_now(register, value);
        }
    }

    #[inline(never)]
    fn write_register_now(&mut self, register: u16, value: u16) {
        let (slot, agnus) = (self.slot(), &mut self.chips.agnus);
        match register {
            COLOR00..=COLOR31 | BPLCON1 | BPLCON2 | BPL1DAT..=BPL6DAT | CLXCON => {
                self.write_denise(register, value)
            }
            BLTSIZE => {
                agnus.blitter.start(value);
                agnus.blitter_wakes = self.chips.clock + 2;
                agnus.schedule_copper(slot + 1);
                self.schedule_blitter();
            }
            BLTCON0..=BLTADAT => agnus.blitter.write(register, value),
            SPR0POS..=SPR7DATB => self.write_sprite(register, value),
            SPR0PTH..=SPR7PTL => {
                let sprite = &mut agnus.sprites[usize::from(register / 4 % 8)];
                set_pointer_half(&mut sprite.pointer, register, value);
            }
            COP1LCH..=COP2LCL => {
                set_pointer_half(
                    &mut agnus.copper.lists[usize::from(register / 4 % 2)],
                    register,
                    value,
                );
            }
            COPJMP1 | COPJMP2 => {
                agnus.copper.jump(register == COPJMP2);
                agnus.schedule_copper(slot + 1);
            }
            COPCON => agnus.copper.danger = value & 2 != 0,
            VPOSW => agnus.beam.long_field = value & 0x8000 != 0,
            BPL1PTH..=BPL6PTL | BPL1MOD | BPL2MOD => self.write_bitplane_pointer(register, value),
            BPLCON0 | DIWSTRT..=DDFSTOP => self.write_window(register, value),
            DMACON => self.write_dmacon(value),
            POTGO => self.chips.ports.set_potgo(value),
            JOYTEST => self.chips.ports.set_counters(value),
            _ => self.write_paula(register, value),
        }
    }

    #[inline]
    fn write_denise(&mut self, register: u16, value: u16) {
        self.draw(Denise::latency(register));
        let slot = self.slot();
        self.chips.denise.write(register, value, slot);
    }

    pub fn write_sprite(&mut self, register: u16, value: u16) {
        self.write_denise(register, value);
        let (slot, agnus) = (self.slot(), &mut self.chips.agnus);
        let sprite = &mut agnus.sprites[usize::from(register / 8 % 8)];
        match register & 6 {
            0 => sprite.set_position(value, agnus.beam.line),
            2 => sprite.set_control(value, agnus.beam.line),
            _ => return,
        }
        agnus.book_sprite_slots(slot + 1);
        self.reschedule();
    }

    fn write_bitplane_pointer(&mut self, register: u16, value: u16) {
        self.fetch_bitplanes(self.slot() + POINTER_LATENCY);
        let bitplanes = &mut self.chips.agnus.bitplanes;
        if register >= BPL1MOD {
            bitplanes.modulos[usize::from(register == BPL2MOD)] = value as i16 & !1;
        } else {
            let pointer = &mut bitplanes.pointers[usize::from(register - BPL1PTH) / 4];
            set_pointer_half(pointer, register, value);
        }
    }

    fn write_window(&mut self, register: u16, value: u16) {
        if !matches!(register, DDFSTRT | DDFSTOP) {
            self.write_denise(register, value);
        }
        let (slot, agnus) = (self.slot(), &mut self.chips.agnus);
        match register {
            BPLCON0 => agnus.mode = Mode(value),
            DDFSTRT => agnus.fetch_edges[0] = value as u8 & 0xFC,
            DDFSTOP => agnus.fetch_edges[1] = value as u8 & 0xFC,
            DIWSTRT => agnus.window_lines[0] = value >> 8,
            // The missing ninth bit is the opposite of the eighth.
            _ => agnus.window_lines[1] = value >> 8 | !value >> 7 & 0x100,
        }
        agnus.compare_window_lines();
        agnus.bitplanes.change(agnus.window(), slot + WINDOW_LATENCY);
    }

    pub fn stop_dma(&mut self) {
        self.write_dmacon(0x7FFF);
    }

    fn write_dmacon(&mut self, value: u16) {
        self.turn_disk();
        let (slot, chips) = (self.slot(), &mut self.chips);
        let agnus = &mut chips.agnus;
        set_or_clear(&mut agnus.dma, value & 0x87FF);
        agnus.bitplanes.change(agnus.window(), slot + POINTER_LATENCY);
        agnus.book_sprite_slots(slot + POINTER_LATENCY);
        agnus.schedule_copper(slot + 1);
        chips.audio.set_dma(agnus.enabled_dma(), chips.clock, &mut chips.interrupts);
        chips.disk.dma = agnus.enabled_dma() & super::agnus::DISK_DMA != 0;
        self.schedule_blitter();
        self.reschedule();
    }

    fn write_paula(&mut self, register: u16, value: u16) {
        if matches!(register, DSKLEN | DSKSYNC | ADKCON) {
            self.turn_disk();
        }
        let chips = &mut self.chips;
        let (clock, interrupts) = (chips.clock, &mut chips.interrupts);
        match register {
            INTENA => interrupts.write_enables(value, clock),
            INTREQ => {
                interrupts.write_requests(value, clock);
                chips.pass_on_cia_interrupts();
            }
            AUD0LCH..=AUD3DAT => chips.audio.write(register, value, clock, interrupts),
            ADKCON => {
                set_or_clear(&mut chips.adkcon, value);
                chips.audio.set_attached(chips.adkcon as u8, clock, interrupts);
                chips.disk.word_sync = chips.adkcon & WORD_SYNC != 0;
            }
            DSKPTH | DSKPTL => set_pointer_half(&mut chips.disk.pointer, register, value),
            DSKLEN => chips.disk.set_length(value, clock, interrupts),
            DSKSYNC => chips.disk.sync = value,
            SERDAT => chips.serial.write(value, clock, interrupts),
            SERPER => chips.serial.period = value,
            _ => return,
        }
        self.reschedule();
    }
}
