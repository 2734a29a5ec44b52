//! The floppy drive and its controller, as each model wires them. The controllers are in `chips`.
//!
//! Not emulated: a second drive.

use serde::{Deserialize, Serialize};

use super::{
    Model,
    clock::{Clock, MICROSECOND, NEVER},
    ioc::{self, Pins},
};
use crate::{
    chips::{
        floppy_drive::{FloppyDrive, next_index},
        upd765::Upd765,
        wd_fdc::WdFdc,
    },
    media::track::Density,
};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Controller {
    Wd1772(WdFdc),
    Upd765(Upd765),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Floppy {
    pub controller: Controller,
    pub drive: FloppyDrive,
    /// The controller has asked for data since this was last cleared.
    pub has_moved_data: bool,
    /// In microseconds, as the controllers' times are.
    next_index: u64,
}

impl Floppy {
    pub fn new(model: Model) -> Self {
        let controller = match model {
            Model::A3000 => Controller::Wd1772(WdFdc::default()),
            Model::A3010 => Controller::Upd765(Upd765::in_pc()),
        };
        Self {
            controller,
            drive: FloppyDrive::default(),
            has_moved_data: false,
            next_index: next_index(0),
        }
    }

    pub fn reset(&mut self, model: Model) {
        self.controller = Self::new(model).controller;
        (self.drive.is_selected, self.drive.motor_is_on) = (false, false);
    }

    fn controller_due(&self) -> u64 {
        let due = match &self.controller {
            Controller::Wd1772(chip) => chip.due(),
            Controller::Upd765(chip) => chip.due(),
        };
        due.unwrap_or(NEVER)
    }

    pub fn is_working(&self) -> bool {
        self.drive.is_ready() && self.controller_due() != NEVER
    }

    pub fn due(&self) -> Clock {
        self.controller_due().min(self.next_index).saturating_mul(MICROSECOND)
    }

    /// Does what is due, and gives the bits to latch in IOC's IRQ register A.
    pub fn advance(&mut self) -> u8 {
        if self.next_index < self.controller_due() {
            self.next_index = next_index(self.next_index);
            let is_wired = matches!(self.controller, Controller::Upd765(_));
            return ioc::INDEX * u8::from(is_wired && self.drive.is_ready());
        }
        match &mut self.controller {
            Controller::Wd1772(chip) => chip.advance(&mut self.drive),
            Controller::Upd765(chip) => chip.advance(std::slice::from_mut(&mut self.drive)),
        }
        self.has_moved_data |= self.pins().fiq & ioc::FLOPPY_DATA != 0;
        0
    }

    pub fn pins(&self) -> Pins {
        let ((data, done), irq) = match &self.controller {
            Controller::Wd1772(chip) => (chip.requests(), self.drive.disk_has_changed()),
            Controller::Upd765(chip) => ((chip.requests().0, false), chip.requests().1),
        };
        let fiq = (ioc::FLOPPY_DATA * u8::from(data)) | (ioc::FLOPPY_DONE * u8::from(done));
        Pins { irq_b: ioc::FLOPPY * u8::from(irq), fiq }
    }

    /// The A3000's latch A, whose outputs are active low.
    pub fn set_drive_latch(&mut self, value: u8) {
        let drive = &mut self.drive;
        [drive.is_selected, drive.upper_side, drive.motor_is_on] =
            [0x01, 0x10, 0x20].map(|bit| value & bit == 0);
    }

    /// The A3000's latch B.
    pub fn set_controller_latch(&mut self, value: u8) {
        if let Controller::Wd1772(chip) = &mut self.controller {
            let (single_density, not_reset) = (value & 0x02 != 0, value & 0x08 != 0);
            if !not_reset {
                *chip = WdFdc::default();
            }
            chip.density = if single_density { Density::Single } else { Density::Double };
        }
    }
}
