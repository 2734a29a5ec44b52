//! A rough way through a turbo block, for a spare machine that is only asked whether a tape suits it.
//!
//! Nearly every loader shifts a byte's bits into L, after a marker bit, as the ROM does. Once one has
//! been seen to, seven bits of each byte are put straight there, and the tape is wound past them.
//! Memory ends up the same, but time does not, so no machine that is played on does this.

use crate::systems::spectrum::hardware::deck::Deck;

/// The bytes in a row that a loader must be seen to collect so.
const PROOF: u8 = 8;
const MARKER: u8 = 1;
const LAST_BIT: u8 = 7;

#[derive(Clone, Copy, Default)]
pub struct Skimmer {
    /// The loader's address, and how many bytes it has collected in L.
    loader: u16,
    bytes_seen: u8,
}

impl Skimmer {
    /// When the loader at `pc` is about to wait for an edge, with `collected` in L. Gives L anew.
    #[inline(never)]
    pub fn skim(&mut self, deck: &mut Deck, pc: u16, collected: u8) -> u8 {
        let Some((byte, bit)) = deck.tape.bit_begun(deck.head()) else { return collected };
        let all_but_last = MARKER << LAST_BIT | byte >> 1;
        if std::mem::replace(&mut self.loader, pc) != pc {
            self.bytes_seen = 0;
        }
        match bit {
            0 if collected == MARKER && self.bytes_seen >= PROOF => {
                deck.skip_bits(LAST_BIT);
                return all_but_last;
            }
            LAST_BIT if collected == all_but_last => {
                self.bytes_seen = self.bytes_seen.saturating_add(1);
            }
            LAST_BIT => self.bytes_seen = 0,
            _ => {}
        }
        collected
    }
}
