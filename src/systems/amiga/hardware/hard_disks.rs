//! A hard disk controller of our own design: a Zorro II board with a boot ROM.
//!
//! The ROM is `guest/driver`, which lists the registers. It passes Exec's requests on unchanged,
//! and they are carried out directly to or from RAM, in no time. Each partition is a unit, whose
//! number is ten times the drive's plus the partition's. SCSI commands are not emulated.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    autoconfig::Autoconfig,
    clock::{Clock, SECOND},
    memory::Memory,
};
use crate::{
    media::HardDisk,
    systems::amiga::formats::{
        disk::SECTOR_BYTES,
        hard_disk::{Layout, MAX_PARTITIONS, Partition},
    },
};

pub const DRIVES: usize = 2;

const ROM: &[u8] = include_bytes!("../guest/driver.bin");
/// Where it lies in the board's 64K.
pub const ROM_START: u16 = 0x100;
const OPEN: u16 = 0x80;
const PERFORM: u16 = 0x84;
const DESCRIBE: u16 = 0x88;

/// A file system may hold back a part of what it writes for this long.
const WRITE_PAUSE: Clock = 3 * SECOND;

/// The offsets of an `IOStdReq`'s fields.
mod io {
    pub const UNIT: usize = 24;
    pub const COMMAND: usize = 28;
    pub const ERROR: usize = 31;
    pub const ACTUAL: usize = 32;
    pub const LENGTH: usize = 36;
    pub const DATA: usize = 40;
    pub const OFFSET: usize = 44;
    pub const SIZE: usize = 48;
}

/// Those of Exec and of `trackdisk.device`, which every disk driver imitates.
mod command {
    pub const RESET: u16 = 1;
    pub const READ: u16 = 2;
    pub const WRITE: u16 = 3;
    pub const MOTOR: u16 = 9;
    pub const FORMAT: u16 = 11;
    pub const CHANGE_STATE: u16 = 14;
    pub const PROTECTION: u16 = 15;
    pub const ADD_CHANGE_INTERRUPT: u16 = 20;
    pub const REMOVE_CHANGE_INTERRUPT: u16 = 21;
    pub const GEOMETRY: u16 = 22;
    /// Asks for a check that the disk has not been changed.
    pub const EXTENDED: u16 = 0x8000;
}

/// The system's own error codes.
#[derive(Clone, Copy)]
enum Failure {
    NoUnit = -1,
    NoCommand = -3,
    BadLength = -4,
    BadAddress = -5,
    WriteProtected = 28,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Drive {
    #[serde(skip)]
    disk: Option<(HardDisk, Arc<Layout>)>,
    /// How many of its partitions the system has been told of since the reset.
    described: u8,
    report_write_at: Option<Clock>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct HardDisks {
    pub autoconfig: Autoconfig,
    pub drives: [Drive; DRIVES],
    /// The half of an address that has come first.
    high_word: u16,
}

impl Drive {
    pub fn disk(&self) -> Option<&HardDisk> {
        self.disk.as_ref().map(|(disk, _)| disk)
    }

    /// Changes nothing else, so that it also serves for restoring a state.
    pub fn connect(&mut self, disk: HardDisk) {
        let layout = Layout::of(disk.base()).into();
        self.disk = Some((disk, layout));
    }

    pub fn is_mounted(&self) -> bool {
        self.described > 0
    }

    /// True once after each burst of writing.
    pub fn has_finished_writing(&mut self, clock: Clock) -> bool {
        self.report_write_at.take_if(|&mut at| clock >= at).is_some()
    }

    fn partition(&self, number: usize) -> Option<&Partition> {
        self.disk.as_ref()?.1.partitions.get(number).filter(|_| number < self.described.into())
    }

    /// Returns what goes in `io_Actual`.
    fn perform(&mut self, request: &Request, bus: &mut Dma) -> Result<u32, Failure> {
        let number = request.partition();
        let partition = self.partition(number).ok_or(Failure::NoUnit)?;
        match request.command {
            command::READ | command::WRITE | command::FORMAT => {
                let (offset, length) = (request.offset as usize, request.length as usize);
                let fits =
                    offset.checked_add(length).is_some_and(|end| end <= partition.bytes.len());
                if !fits || !(offset | length).is_multiple_of(SECTOR_BYTES) {
                    return Err(Failure::BadLength);
                }
                self.transfer(partition.bytes.start + offset, request, bus)
            }
            command::GEOMETRY => {
                let geometry = big_endian(geometry(partition));
                let buffer = bus.memory.ram_at(request.data, geometry.len());
                buffer.ok_or(Failure::BadAddress)?.copy_from_slice(&geometry);
                Ok(0)
            }
            command::PROTECTION => Ok(if bus.write_protect { u32::MAX } else { 0 }),
            // A file system stops the motor when it has written all that it had.
            command::MOTOR if request.length == 0 => {
                self.report_write_at = self.report_write_at.and(Some(bus.clock));
                Ok(0)
            }
            command::RESET..=command::CHANGE_STATE
            | command::ADD_CHANGE_INTERRUPT
            | command::REMOVE_CHANGE_INTERRUPT => Ok(0),
            _ => Err(Failure::NoCommand),
        }
    }

    fn transfer(&mut self, at: usize, request: &Request, bus: &mut Dma) -> Result<u32, Failure> {
        let (disk, _) = self.disk.as_mut().ok_or(Failure::NoUnit)?;
        let buffer = bus.memory.ram_at(request.data, request.length as usize);
        let buffer = buffer.ok_or(Failure::BadAddress)?;
        let done = match request.command {
            command::READ => disk.read(at, buffer),
            _ if bus.write_protect => return Err(Failure::WriteProtected),
            _ => {
                self.report_write_at = Some(bus.clock + WRITE_PAUSE);
                disk.write(at, buffer)
            }
        };
        done.map(|()| request.length).ok_or(Failure::BadLength)
    }
}

/// The parts of the machine that the controller needs for a transfer.
pub struct Dma<'a> {
    pub memory: &'a mut Memory,
    pub write_protect: bool,
    pub clock: Clock,
}

struct Request {
    unit: u32,
    command: u16,
    length: u32,
    data: u32,
    offset: u32,
}

impl Request {
    fn at(address: u32, memory: &mut Memory) -> Option<Self> {
        let longs = memory.ram_at(address, io::SIZE)?.as_chunks().0;
        let long = |offset: usize| u32::from_be_bytes(longs[offset / 4]);
        Some(Self {
            unit: long(io::UNIT),
            command: (long(io::COMMAND) >> 16) as u16 & !command::EXTENDED,
            length: long(io::LENGTH),
            data: long(io::DATA),
            offset: long(io::OFFSET),
        })
    }

    fn drive(&self) -> usize {
        self.unit as usize / MAX_PARTITIONS
    }

    fn partition(&self) -> usize {
        self.unit as usize % MAX_PARTITIONS
    }
}

impl HardDisks {
    pub fn reset(&mut self) {
        self.autoconfig = Autoconfig::default();
        self.drives.iter_mut().for_each(|drive| drive.described = 0);
    }

    pub fn has_disk(&self) -> bool {
        self.drives.iter().any(|drive| drive.disk.is_some())
    }

    /// Returns whether that set the controller to work.
    pub fn write(&mut self, register: u16, value: u16, bus: &mut Dma) -> bool {
        let address = u32::from(self.high_word) << 16 | u32::from(value);
        match (register & !3, register & 2) {
            (_, 0) => self.high_word = value,
            (OPEN | PERFORM, _) => return self.answer(register & !3, address, bus).is_some(),
            (DESCRIBE, _) => return self.describe(address, bus.memory).is_some(),
            _ => {}
        }
        false
    }

    fn answer(&mut self, register: u16, address: u32, bus: &mut Dma) -> Option<()> {
        let request = Request::at(address, bus.memory)?;
        let outcome = match self.drives.get_mut(request.drive()) {
            Some(drive) if register == PERFORM => drive.perform(&request, bus),
            Some(drive) if drive.partition(request.partition()).is_some() => Ok(0),
            _ => Err(Failure::NoUnit),
        };
        let fields = bus.memory.ram_at(address, io::SIZE)?;
        fields[io::ERROR] = outcome.map_or_else(|failure| failure as u8, |_| 0);
        // A request that only opens the device may be too short to have this field.
        if register == PERFORM {
            let actual = outcome.unwrap_or(0);
            fields[io::ACTUAL..][..4].copy_from_slice(&actual.to_be_bytes());
        }
        Some(())
    }

    /// Fills in a packet for `MakeDosNode` after its two names, then a priority and a name.
    fn describe(&mut self, address: u32, memory: &mut Memory) -> Option<()> {
        let (number, drive, layout) = (0..).zip(&mut self.drives).find_map(|(number, drive)| {
            let layout = drive.disk.as_ref()?.1.clone();
            (usize::from(drive.described) < layout.partitions.len())
                .then_some((number, drive, layout))
        })?;
        let index = usize::from(drive.described);
        let partition = &layout.partitions[index];
        let unit = (usize::from(number) * MAX_PARTITIONS + index) as u32;
        let priority = i32::from(partition.boot_priority).cast_unsigned();
        let longs = [unit, 0].into_iter().chain(partition.environment()).chain([priority]);
        let mut packet = big_endian(longs);
        packet.extend(layout.device(number, index).chars().map(|it| it as u8).chain([0]));
        memory.ram_at(address.wrapping_add(8), packet.len())?.copy_from_slice(&packet);
        drive.described += 1;
        Some(())
    }
}

/// A byte of the board.
pub fn rom_byte(address: u16) -> u8 {
    ROM.get(usize::from(address.wrapping_sub(ROM_START))).copied().unwrap_or(0)
}

/// A `DriveGeometry`, for a fixed disk that takes any public memory.
fn geometry(partition: &Partition) -> [u32; 8] {
    let &Partition { surfaces, sectors_per_track: track, .. } = partition;
    let (sectors, cylinders) = (partition.sectors(), partition.cylinders());
    [SECTOR_BYTES as u32, sectors, cylinders, surfaces * track, surfaces, track, 1, 0]
}

fn big_endian(longs: impl IntoIterator<Item = u32>) -> Vec<u8> {
    longs.into_iter().flat_map(u32::to_be_bytes).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::systems::amiga::formats::hard_disk::tests::partitioned;

    const PARTITION: usize = 64 * SECTOR_BYTES;
    const CHIP_RAM: usize = 512 << 10;
    const REQUEST: usize = 0x100;

    fn poke(controller: &mut HardDisks, bus: &mut Dma, register: u16) {
        controller.write(register, 0, bus);
        controller.write(register + 2, REQUEST as u16, bus);
    }

    #[test]
    fn any_request_moves_just_its_bytes_within_its_partition_or_fails_and_moves_none() {
        let random = &mut fastrand::Rng::with_seed(1);
        let mut image = partitioned(&[&[1; PARTITION], &[2; PARTITION]]);
        let first = image.len() - 2 * PARTITION;
        let (mut controller, mut moved) = (HardDisks::default(), 0);
        controller.drives[0].connect(HardDisk::new(&image[..]));
        let memory = &mut Memory::new([CHIP_RAM, 0, 0], Default::default());
        memory.decode(false, None);
        let bus = &mut Dma { memory, write_protect: false, clock: 0 };
        (0..3).for_each(|_| poke(&mut controller, bus, DESCRIBE));
        random.fill(bus.memory.ram_mut());
        for _ in 0..2000 {
            let mut mostly = |usual: std::ops::Range<u32>, scale| match random.u8(..12) {
                0 => random.u32(..),
                1 => random.u32(..16).wrapping_neg().wrapping_mul(scale),
                _ => random.u32(usual) * scale,
            };
            let (unit, command) = (mostly(0..3, 1), mostly(2..4, 1) as u16);
            let (length, offset) = (mostly(0..20, 512), mostly(0..66, 512));
            let data = mostly(1..130, 4096) & 0xFF_FFFF;
            let fields = big_endian([unit, u32::from(command) << 16 | 9, 9, length, data, offset]);
            bus.memory.ram_mut()[REQUEST + io::UNIT..][..fields.len()].copy_from_slice(&fields);
            bus.write_protect = random.u8(..8) == 0;
            let mut ram = bus.memory.ram().to_vec();
            poke(&mut controller, bus, PERFORM);

            let (length, offset, data) = (length as usize, offset as usize, data as usize);
            let is_read = command == command::READ;
            // Chip RAM repeats through the first 2 MB.
            let is_valid = unit < 2
                && offset + length <= PARTITION
                && data < 2 << 20
                && data % CHIP_RAM + length <= CHIP_RAM
                && (is_read || !bus.write_protect);
            let answer = REQUEST + io::ERROR..REQUEST + io::LENGTH;
            if is_read || command == command::WRITE {
                assert_eq!(bus.memory.ram()[answer.start] == 0, is_valid);
            }
            if is_valid && (is_read || command == command::WRITE) {
                let on_disk = &mut image[first + unit as usize * PARTITION + offset..][..length];
                let in_ram = &mut ram[data % CHIP_RAM..][..length];
                let (to, from) = if is_read { (in_ram, on_disk) } else { (on_disk, in_ram) };
                to.copy_from_slice(from);
                assert_eq!(bus.memory.ram()[answer.clone()][1..], (length as u32).to_be_bytes());
                moved += 1;
            }
            ram[answer.clone()].copy_from_slice(&bus.memory.ram()[answer]);
            assert!(ram == bus.memory.ram());
            assert!(controller.drives[0].disk().unwrap().to_vec() == image);
        }
        assert!(moved > 300, "{moved}");
    }
}
