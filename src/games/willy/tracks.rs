//! The paths of a room's guardians, for showing.

use super::world::{Attribute, Guardian, MOVES_IN_CYCLE, Pixel, Pose, Room, WIDTH, World};
use crate::video::Rgb;

/// A guardian that goes further than this in one move has wrapped round.
const MAX_STRIDE: i16 = 16;
const WHITE: Attribute = Attribute(Attribute::WHITE);

/// In the room's pixels.
pub type Line = Vec<Pixel>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Track {
    pub kind: TrackKind,
    pub colour: Rgb,
    /// For a sprite, the path of its middle. For a rope, the outline of the area that it sweeps.
    pub lines: Vec<Line>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TrackKind {
    Guardian,
    Arrow,
    Rope,
}

impl Track {
    pub fn all_in(world: &World, room: &Room) -> Vec<Self> {
        room.guardians.iter().filter_map(|guardian| Self::of(world, guardian)).collect()
    }

    fn of(world: &World, guardian: &Guardian) -> Option<Self> {
        let poses: Vec<_> = world.poses(guardian).take(MOVES_IN_CYCLE).collect();
        let (kind, colour, lines) = match guardian {
            Guardian::Patrol(patrol) => {
                (TrackKind::Guardian, patrol.colour, stretches(&poses, patrol.route.is_sideways()))
            }
            Guardian::Arrow(arrow) => {
                (TrackKind::Arrow, WHITE, vec![vec![(0, arrow.y), (WIDTH as i16, arrow.y)]])
            }
            Guardian::Rope(rope) => {
                let mut leans = poses;
                leans.sort_by_key(|pose| pose.frame as i8);
                leans.dedup();
                let ropes: Vec<Line> =
                    leans.iter().map(|&it| world.rope_segments(rope, it).collect()).collect();
                let ends = ropes.iter().filter_map(|it| it.last());
                let edge = ropes
                    .first()?
                    .iter()
                    .step_by(4)
                    .chain(ends)
                    .chain(ropes.last()?.iter().step_by(4).rev());
                (TrackKind::Rope, WHITE, vec![edge.copied().collect()])
            }
            Guardian::Other(_) => return None,
        };
        Some(Self { kind, colour: colour.rgb()[1], lines })
    }
}

/// The ends of each straight stretch that a sprite goes along.
fn stretches(poses: &[Pose], is_sideways: bool) -> Vec<Line> {
    // A horizontal guardian is ten pixels wide, so that it can move within its two cells.
    let middle = |(x, y): Pixel| (x + if is_sideways { 5 } else { 8 }, y + 8);
    let mut points: Line = poses.iter().map(|pose| middle((pose.x, pose.y))).collect();
    points.sort_unstable();
    points.dedup();
    let joins = |a: &Pixel, b: &Pixel| (a.0 - b.0).abs().max((a.1 - b.1).abs()) <= MAX_STRIDE;
    points.chunk_by(joins).map(|run| vec![run[0], run[run.len() - 1]]).collect()
}
