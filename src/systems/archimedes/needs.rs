//! The ROM that a player may have to supply.

use crate::system::{Lack, Need};

pub fn explain(lack: Lack) -> Option<Need> {
    matches!(lack, Lack::Rom(_)).then(|| {
        Need::new(
            "The Archimedes",
            "RISC OS",
            &[
                "The Archimedes runs the ROM of RISC OS 3.1, as one file of 2 megabytes.",
                "RISC OS is Acorn's, and can be copied from an Archimedes of your own. ROO311 and \
                 ArcLibre are free replacements, which have not been tried with Orangery.",
            ],
        )
    })
}
