//! The ROM and the System that a player may have to supply.

use super::hardware::Model;
use crate::system::{Lack, Need};

pub const NO_SYSTEM: &str = "it needs a Macintosh System to run on: a System 6 or 7 disk (such as \
                             6.0.8's System Startup or 7.0.1's Disk Tools), or a Classic's ROM, \
                             which holds one for the Classic. Run `orangery roms add FILE`, or \
                             give --system DISK";

pub fn explain(lack: Lack) -> Option<Need> {
    match lack {
        Lack::Rom(model) => {
            let size = match Model::spelled(model) {
                Model::Plus => {
                    "The ROM of a Macintosh Plus is a file of 128K. The ROM of a Macintosh Classic \
                     is 512K, and is handier because it has a System in it."
                }
                Model::Classic => "The ROM of a Macintosh Classic is a file of 512K.",
            };
            let source = "The ROM is Apple's, and there is no free one, so it has to be copied \
                          from a Macintosh of your own.";
            Some(Need::new("The Macintosh", "its ROM", &[size, source]))
        }
        Lack::Refused(refusal) => (refusal.0 == NO_SYSTEM).then(|| {
            let disk = "This program comes without a System. An image of a System 6 or 7 disk will \
                        do, such as System Startup of 6.0.8 or Disk Tools of 7.0.1. Apple gave \
                        both away, and collections of old Macintosh software have them.";
            let rom = "The ROM of a Macintosh Classic will do too, since it has a System in it.";
            Need::new("The Macintosh", "a System", &[disk, rom])
        }),
    }
}
