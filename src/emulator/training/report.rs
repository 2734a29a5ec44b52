//! The aids and routes as text.

use crate::{
    emulator::notices::Reply,
    games::{
        JumpArc, Overlay,
        willy::{
            Track, TrackKind,
            reach::{Findings, Route, Verdict, Way},
            world::{COLUMNS, CellKind, Cells, ROWS},
        },
    },
};

pub fn overlay(overlay: &Overlay) -> Reply {
    let Overlay { grid, room, arc, cells, tracks, reach, .. } = overlay;
    let mut lines = Reply::new();
    lines.extend(grid.then(|| format!("grid: {COLUMNS}x{ROWS} cells")));
    lines.extend(room.map(|number| format!("room: {number}")));
    lines.extend(arc.as_ref().map(jump));
    lines.extend(cells.as_deref().map(kinds));
    lines.extend(tracks.iter().flatten().map(track));
    lines.extend(
        reach
            .iter()
            .flat_map(|it| it.as_ref().map_or_else(|why| vec![format!("reach: {why}")], findings)),
    );
    lines
}

/// The route as a script, which disables the guardians' collisions and restores them at its end.
pub fn route(route: &Route) -> Reply {
    let pokes = |is_undoing: bool| {
        route.collisions.iter().map(move |it| {
            let bytes = it.bytes.iter().map(|&byte| if is_undoing { byte } else { 0 });
            format!("poke {} {}", it.address, joined(bytes, " "))
        })
    };
    let legs = route.legs.iter().map(|(keys, moves)| match joined(keys.held(), "+").as_str() {
        "" => format!("advance {moves}"),
        keys => format!("hold {keys}; advance {moves}; release all"),
    });
    let start = format!("release all; until pc {}", route.main_loop);
    [start].into_iter().chain(pokes(false)).chain(legs).chain(pokes(true)).collect()
}

fn jump(arc: &JumpArc) -> String {
    format!("arc: {} {}", points(&arc.points), if arc.is_fatal { "fatal" } else { "safe" })
}

fn kinds(cells: &[(CellKind, Cells)]) -> String {
    let counts =
        cells.iter().map(|(kind, cells)| format!("{} {}", cells.iter().count(), kind.name()));
    format!("cells: {}", joined(counts, ", "))
}

fn track(track: &Track) -> String {
    let (name, ends) = match track.kind {
        TrackKind::Guardian => ("guardian", usize::MAX),
        TrackKind::Arrow => ("arrow", usize::MAX),
        TrackKind::Rope => ("rope", 1),
    };
    let lines = track.lines.iter().map(|line| points(&line[..line.len().min(ends)]));
    format!("path: {name} {}", joined(lines, "; "))
}

fn findings(findings: &Findings) -> Reply {
    let reached = findings.items_in_reach();
    let (noun, missed) =
        (if reached == 1 { "item" } else { "items" }, findings.items.len() - reached);
    let items = findings
        .items
        .iter()
        .map(|&(spot, it)| format!("item {},{}: {}", spot.column, spot.row, verdict(it)));
    let exits = findings.exits.iter().map(|exit| {
        let kind = if exit.way == Way::Portal { "" } else { "exit " };
        let room = exit.room.map(|number| format!(" to room {number}")).unwrap_or_default();
        format!("{kind}{}{room}: {}", exit.way.name(), verdict(exit.verdict))
    });
    let counts = format!("reach: {reached} {noun} in reach, {missed} out of reach");
    [counts].into_iter().chain(items).chain(exits).collect()
}

fn verdict(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::InReach => "in reach",
        Verdict::Fatal => "in reach, at the cost of a life",
        Verdict::OutOfReach => "out of reach",
        Verdict::NotFound => "no route found before the search gave up",
    }
}

fn points<T: std::fmt::Display>(points: &[(T, T)]) -> String {
    joined(points.iter().map(|(x, y)| format!("{x},{y}")), " ")
}

fn joined(parts: impl Iterator<Item = impl ToString>, separator: &str) -> String {
    parts.map(|it| it.to_string()).collect::<Vec<_>>().join(separator)
}
