//! The order in which a tape's blocks are played, and tapes that would never end.

use std::collections::HashMap;

use super::{
    Head, Kind, Tape,
    run::{Flow, Run},
};
use crate::media::FormatError;

/// The most blocks that a tape may play before it ends or repeats.
pub const MAX_ROUTE: usize = 200_000;

pub struct Route {
    pub blocks: Vec<usize>,
    /// Where in `blocks` the part starts that would be played for ever.
    pub cycle_start: Option<usize>,
}

impl Tape {
    pub(super) fn route(&self) -> Result<Route, FormatError> {
        let mut head = Head::default();
        let (mut blocks, mut visited) = (Vec::new(), HashMap::new());
        let can_cycle = (0..self.blocks.len()).any(|block| self.branches(block));
        while head.block() < self.blocks.len() {
            if can_cycle && let Some(start) = visited.insert(head, blocks.len() as u32) {
                return Ok(Route { blocks, cycle_start: Some(start as usize) });
            }
            if blocks.len() == MAX_ROUTE {
                return Err(FormatError(format!(
                    "the tape's loops and calls play more than the limit of {MAX_ROUTE} blocks"
                )));
            }
            blocks.push(head.block());
            self.leave_block(&mut head);
        }
        Ok(Route { blocks, cycle_start: None })
    }

    fn branches(&self, block: usize) -> bool {
        matches!(self.flow_of(block as u32), Some(Flow::Jump(_) | Flow::Call(_)))
    }

    /// A tape may loop for ever, to offer its levels again. If the loop has nothing to load, this
    /// makes the tape end there instead.
    pub(super) fn break_empty_cycle(&mut self) -> Result<(), FormatError> {
        let Route { blocks, cycle_start: Some(start) } = self.route()? else { return Ok(()) };
        let cycle = &blocks[start..];
        let offers_data = cycle.iter().map(|&index| &self.blocks[index]).any(|block| {
            block.has_sound() && (block.data.is_some() || block.kind() == Kind::Recording)
        });
        let Some(&branch) = cycle.iter().rfind(|&&block| self.branches(block)) else {
            return Ok(());
        };
        let mut warning = format!("block {}: it makes the tape endless", branch + 1);
        if !offers_data {
            self.blocks[branch].runs = vec![Run::Flow(Flow::Jump(u32::MAX))];
            warning += " with nothing to load, so the tape ends there";
        }
        self.warnings.push(warning);
        Ok(())
    }
}
