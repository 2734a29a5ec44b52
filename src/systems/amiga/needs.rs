//! The ROM that a player may have to supply.

use super::roms::AROS_DOWNLOADS;
use crate::system::{Lack, Need};

pub fn explain(lack: Lack) -> Option<Need> {
    let aros = format!(
        "AROS is free. Download AROS-DATE-amiga-m68k-boot-iso.zip from {AROS_DOWNLOADS} and choose \
         it as it is. It is also in Debian's fs-uae package."
    );
    let kickstart = "Kickstart is Commodore's own, and runs more programs. Version 1.3 is the best \
                     for games. It is sold as part of Amiga Forever, or can be copied from your \
                     own Amiga.";
    matches!(lack, Lack::Rom(_))
        .then(|| Need::new("The Amiga", "a ROM", &["Either of two will do.", &aros, kickstart]))
}
