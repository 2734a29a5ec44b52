//! The ROMs that a player may have to supply.

use super::hardware::Model;
use crate::system::{Lack, Need};

pub const NO_TRDOS: &str = "this needs a Pentagon 128 with TR-DOS's ROM (16K, usually trdos.rom): \
                            keep that with `orangery roms add FILE`, or give --rom FILE";

pub fn explain(lack: Lack) -> Option<Need> {
    match lack {
        Lack::Rom(model) => {
            let model = Model::spelled(model);
            let files = match model {
                Model::Plus2 => "two files of 16K, usually called plus2-0.rom and plus2-1.rom",
                _ => "four files of 16K, usually called plus3-0.rom to plus3-3.rom",
            };
            Some(Need::new(
                format!("The {}", model.profile().name),
                "its ROM",
                &[
                    &format!("It is {files}, or the same in one file."),
                    "Amstrad allows it to be distributed. It is in the roms folder of the Fuse \
                     emulator's source, and in Debian's spectrum-roms package.",
                ],
            ))
        }
        Lack::Refused(refusal) => (refusal.0 == NO_TRDOS).then(|| {
            Need::new(
                "This disk",
                "TR-DOS",
                &[
                    "TR-DOS is the ROM of the Pentagon's disk drive: one file of 16K, usually \
                     called trdos.rom.",
                    "It comes with some other emulators, such as Unreal-NG.",
                ],
            )
        }),
    }
}
