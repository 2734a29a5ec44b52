//! Address decoding for all that is not memory. Expansion cards, Econet and the A3000's serial and
//! printer ports are not fitted.

use super::{
    board::{Board, Chips},
    clock::MICROSECOND,
    floppy::Controller,
    host_card::{PORT, PORT_END},
    memc::{Mapping, Memc},
    memory::{HIGH_ROM, IO, LOW_ROM, PHYSICAL_RAM},
    model::Model,
};
use crate::cpu::arm::{Abort, Bus, Cycle, Privilege, Width};

/// These three are written where the ROMs are read.
const VIDC: u32 = LOW_ROM;
const MEMC: u32 = 0x360_0000;
const TRANSLATOR: u32 = HIGH_ROM;

enum Device {
    Ioc(usize),
    Wd1772(u8),
    /// The A3000's latches, or the A3010's IOEB.
    Latches(u32),
    /// One of the 82C711's, numbered as on a PC.
    Port(u32),
    FloppyDma {
        is_last: bool,
    },
    Nothing,
}

fn decode(model: Model, address: u32) -> Device {
    let (selects_ioc, bank) = (address & 1 << 21 != 0, address >> 16 & 7);
    match (model, address) {
        _ if selects_ioc && bank == 0 => Device::Ioc(address as usize & 0x7C),
        _ if selects_ioc && bank == 5 => Device::Latches(address & 0xFFFC),
        (Model::A3000, _) if selects_ioc && bank == 1 => Device::Wd1772((address >> 2 & 3) as u8),
        (Model::A3010, 0x301_0000..0x301_2000) => Device::Port(address >> 2 & 0x3FF),
        (Model::A3010, 0x301_2000..0x302_C000) => {
            Device::FloppyDma { is_last: address >= 0x302_A000 }
        }
        _ => Device::Nothing,
    }
}

impl Board {
    /// Whether this access has just moved the ROM from address 0, and so must be made again.
    fn leaves_reset_map(&mut self, address: u32) -> bool {
        let leaves = self.chips.memc.rom_is_low && address >= PHYSICAL_RAM;
        if leaves {
            self.chips.memc.rom_is_low = false;
            self.memory.remap(&self.chips.memc);
        }
        leaves
    }

    #[cold]
    #[inline(never)]
    pub fn read_unmapped(
        &mut self,
        address: u32,
        width: Width,
        cycle: Cycle,
        privilege: Privilege,
    ) -> Result<u32, Abort> {
        self.close_page();
        if self.leaves_reset_map(address) {
            return self.read(address, width, cycle, privilege);
        }
        self.now += 2 * self.model.cycle();
        let word = match (address, privilege) {
            (IO..LOW_ROM, Privilege::Supervisor) => {
                self.catch_up();
                let value = self.read_device(decode(self.model, address));
                self.synchronise();
                value.into()
            }
            (LOW_ROM.., _) => self.chips.host_card.read_rom(address).map_or(!0, u32::from_le_bytes),
            _ => return Err(Abort),
        };
        Ok(if width == Width::Byte { word >> (8 * (address & 3)) & 0xFF } else { word })
    }

    #[cold]
    #[inline(never)]
    pub fn write_unmapped(
        &mut self,
        address: u32,
        data: u32,
        width: Width,
        cycle: Cycle,
        privilege: Privilege,
    ) -> Result<(), Abort> {
        self.close_page();
        if self.leaves_reset_map(address) {
            return self.write(address, data, width, cycle, privilege);
        }
        self.now += 2 * self.model.cycle();
        if address < IO || privilege == Privilege::User {
            return Err(Abort);
        } else if address >= TRANSLATOR {
            self.write_translator(Mapping(address));
            return Ok(());
        }
        self.catch_up();
        match address {
            PORT..PORT_END if self.chips.host_card.rom.is_some() => {
                _ = self.call_host(address, data)
            }
            // Devices are written from the upper half of the data bus.
            ..VIDC => self.write_device(decode(self.model, address), (data >> 16) as u8),
            VIDC..MEMC => {
                self.draw_to(self.chips.vidc.position(self.now));
                self.screen.write(&mut self.chips.vidc, data);
            }
            _ => self.write_memc(address),
        }
        self.synchronise();
        Ok(())
    }

    fn write_translator(&mut self, new: Mapping) {
        let memc = &mut self.chips.memc;
        let old = memc.translate(new);
        self.memory.remap_page(memc, old);
        self.memory.remap_page(memc, new);
    }

    fn write_memc(&mut self, address: u32) {
        if Memc::steers_video(address) {
            self.draw_to(self.chips.vidc.position(self.now));
        }
        let Chips { memc, vidc, .. } = &mut self.chips;
        let before = memc.control;
        memc.write(address);
        if !memc.control.maps_like(before) {
            self.memory.remap(memc);
        }
        // VIDC has been asking for sound all along, so the first burst comes at once.
        if memc.control.has_sound_dma() && !before.has_sound_dma() {
            vidc.sound.next_burst = self.now;
        }
    }

    fn read_device(&mut self, device: Device) -> u8 {
        let (pins, time) = (self.pins(), self.now / MICROSECOND);
        let Chips { ioc, ioeb, keyboard, floppy, vidc, rtc, switches, .. } = &mut self.chips;
        match (device, &mut floppy.controller) {
            (Device::Ioc(0), _) => {
                let is_ready = floppy.drive.is_ready() || self.model != Model::A3000;
                let lines = 0x3A | u8::from(rtc.data_line()) | u8::from(is_ready) << 2;
                let index = self.model == Model::A3010 && floppy.drive.is_at_index(time);
                ioc.control & lines | u8::from(!index) << 6 | u8::from(!vidc.beam.in_display) << 7
            }
            (Device::Ioc(4), _) => keyboard.read(),
            (Device::Ioc(register), _) => ioc.read(register, pins),
            (Device::Wd1772(register), Controller::Wd1772(chip)) => {
                chip.read(register, time, &floppy.drive)
            }
            (Device::Latches(offset), Controller::Upd765(_)) => {
                let in_sync = vidc.position(self.now) < vidc.timing.sync_pixels();
                ioeb.read(offset, switches.monitor, in_sync)
            }
            (Device::Port(port), Controller::Upd765(chip)) => {
                ioeb.read_port(port).unwrap_or_else(|| match port {
                    0x3F0..0x3F8 => chip.read(port as u8 & 7, &floppy.drive),
                    _ => 0xFF,
                })
            }
            (Device::FloppyDma { is_last }, Controller::Upd765(chip)) => {
                chip.acknowledge(None, is_last)
            }
            _ => 0xFF,
        }
    }

    fn write_device(&mut self, device: Device, value: u8) {
        let (now, time) = (self.now, self.now / MICROSECOND);
        let Chips { ioc, ioeb, keyboard, floppy, vidc, rtc, .. } = &mut self.chips;
        match (device, &mut floppy.controller) {
            (Device::Ioc(0), _) => {
                ioc.control = value;
                rtc.drive(value & 2 != 0, value & 1 != 0, now);
            }
            (Device::Ioc(4), _) => keyboard.write(value, now),
            (Device::Ioc(register), _) => ioc.write(register, value, now),
            (Device::Wd1772(register), Controller::Wd1772(chip)) => {
                chip.write(register, value, time)
            }
            (Device::Latches(0x18), Controller::Wd1772(_)) => floppy.set_controller_latch(value),
            (Device::Latches(0x40), Controller::Wd1772(_)) => floppy.set_drive_latch(value),
            (Device::Latches(0x48), Controller::Upd765(_)) => {
                (vidc.timing.clock, ioeb.inverts_sync) = (value & 3, value & 4 != 0);
            }
            (Device::Port(port), Controller::Upd765(chip)) => {
                ioeb.write_port(port, value);
                if let 0x3F0..0x3F8 = port {
                    chip.write(port as u8 & 7, value, time, &mut floppy.drive);
                }
            }
            (Device::FloppyDma { is_last }, Controller::Upd765(chip)) => {
                chip.acknowledge(Some(value), is_last);
            }
            _ => {}
        }
    }
}
