//! Describing the Spectrum's files.

mod disk;

use serde_json::{Map, Value, json};

use super::formats::{
    basic, cartridge,
    rzx::{Incomplete, Recording},
    screen,
    snapshot::{Hardware, Snapshot},
    tape::{Block, FileKind, Header, T_STATES_PER_SECOND, Tape},
};
use crate::{
    media::text::counted,
    system::{Detail, Found, Report},
};

const FRAMES_PER_SECOND: usize = 50;

/// From 32768 up, a program's starting line means that it has none.
const NO_LINE: u16 = 0x8000;

pub fn describe(found: &Found, detail: Detail) -> Report {
    match found.medium() {
        None => Report::new("a bare machine".into(), Vec::new(), json!({ "kind": "machine" })),
        Some(_) if found.format == cartridge::NAME => Report::new(
            "Interface 2 cartridge, 16K".into(),
            Vec::new(),
            json!({ "kind": "cartridge" }),
        ),
        Some(medium) if let Some(it) = medium.downcast() => tape(&it, detail == Detail::Json),
        Some(medium) if let Some(it) = medium.downcast() => snapshot(found.format, &it),
        Some(medium) if let Some(it) = medium.downcast() => recording(&it),
        Some(medium) if let Some(it) = medium.downcast() => disk::describe(found.format, &it),
        Some(medium) if let Some(it) = medium.downcast() => incomplete_recording(&it),
        _ => Report::new("SCR screen, 256×192".into(), Vec::new(), json!({ "kind": "screen" })),
    }
}

fn minutes(seconds: u64) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// To the millisecond.
fn seconds(t_states: u64) -> f64 {
    (t_states / u64::from(T_STATES_PER_SECOND / 1000)) as f64 / 1000.0
}

fn tape(tape: &Tape, as_json: bool) -> Report {
    let (mut details, mut blocks, mut t_states) = (Vec::new(), Vec::new(), 0_u64);
    let (mut last_header, mut listings) = (None, Vec::new());
    for (number, block) in (1..).zip(tape.blocks()) {
        let header = tape.data_of(block).and_then(Header::parse);
        let start = minutes(seconds(t_states) as u64);
        let about = header.as_ref().map(header_details).unwrap_or_default();
        details.push(format!("{number:>3}  {start:>5}  {block:<22} {about}"));
        details.extend(block.notes().iter().map(|note| match &*note.label {
            "" => format!("{:16}{}", "", note.text),
            label => format!("{:14}{label}: {}", "", note.text),
        }));
        blocks.extend(
            as_json.then(|| block_json(number, block, tape.data_of(block), header.clone())),
        );
        if let Some(data) = tape.data_of(block)
            && let Some(header) = std::mem::replace(&mut last_header, header)
            && let Some(lines) = basic::program(&header, data).map(basic::list)
            && !lines.is_empty()
        {
            blocks.last_mut().into_iter().for_each(|json| json["basic"] = json!(lines));
            listings.extend([String::new(), format!("{header}, in block {number}")]);
            listings.extend(lines);
        }
        t_states = t_states.saturating_add(block.t_states());
    }
    details.append(&mut listings);
    let machine = tape.hardware_hint().map(Hardware::name);
    let summary = format!(
        "{} tape, {}, {}{}",
        tape.format().name(),
        counted(tape.blocks().len(), "block"),
        minutes(seconds(t_states) as u64),
        machine.map(|name| format!(", for the {name}")).unwrap_or_default(),
    );
    let mut json = json!({ "kind": "tape", "seconds": seconds(t_states), "machine": machine });
    json["blocks"] = blocks.into();
    Report::new(summary, details, json)
}

fn header_details(header: &Header) -> String {
    let length = counted(header.length.into(), "byte");
    match (header.kind, header.parameters[0]) {
        (FileKind::Program, line @ ..NO_LINE) => format!("{length}, runs from line {line}"),
        (FileKind::Bytes, address) => format!("{length} at {address}"),
        _ => length,
    }
}

fn block_json(number: usize, block: &Block, data: Option<&[u8]>, header: Option<Header>) -> Value {
    let mut json = json!({
        "number": number,
        "kind": block.kind(),
        "description": block.to_string(),
        "seconds": seconds(block.t_states()),
    });
    if let Some(data) = data {
        json["bytes"] = data.len().into();
    }
    if let Some(header) = header {
        json["header"] = json!(header);
    }
    if !block.notes().is_empty() {
        json["notes"] = json!(block.notes());
    }
    json
}

fn snapshot(format: &str, snapshot: &Snapshot) -> Report {
    let r = &snapshot.registers;
    let names = ["PC", "SP", "AF", "BC", "DE", "HL", "IX", "IY", "AF'", "BC'", "DE'", "HL'"];
    let values =
        [r.pc, r.sp, r.af, r.bc, r.de, r.hl, r.ix, r.iy, r.af_alt, r.bc_alt, r.de_alt, r.hl_alt];
    let pairs = names.into_iter().zip(values);
    let shown: Vec<_> = pairs.clone().map(|(name, value)| format!("{name}={value:04X}")).collect();
    let small = [
        ("I", r.i),
        ("R", r.r),
        ("IM", r.interrupt_mode),
        ("IFF1", r.iff1.into()),
        ("IFF2", r.iff2.into()),
    ];
    let registers: Map<_, _> = (pairs.chain(small.map(|(name, value)| (name, value.into()))))
        .map(|(name, value)| (name.to_owned(), value.into()))
        .collect();

    let border = snapshot.port_fe & 7;
    let paging = snapshot.hardware.has_paging().then_some(snapshot.port_7ffd);
    let facts = [
        Some(format!("Border {border}, IM {}", r.interrupt_mode)),
        Some(format!("interrupts {}", if r.iff1 { "on" } else { "off" })),
        r.halted.then(|| "halted".to_owned()),
        snapshot.t_states.map(|t_states| format!("T-state {t_states}")),
        paging.map(|port| format!("port 7FFD={port:02X}")),
    ];
    let details = vec![
        shown[..8].join(" "),
        format!("{} I={:02X} R={:02X}", shown[8..].join(" "), r.i, r.r),
        facts.into_iter().flatten().collect::<Vec<_>>().join(", "),
    ];
    let machine = snapshot.hardware.name();
    let json = json!({
        "kind": "snapshot",
        "machine": machine,
        "registers": registers,
        "halted": r.halted,
        "t_states": snapshot.t_states,
        "border": border,
        "port_7ffd": paging,
    });
    Report::new(format!("{format} snapshot of a {machine}"), details, json)
}

fn recording(recording: &Recording) -> Report {
    let machines: Vec<_> = recording.snapshots().map(|it| it.hardware.name()).collect();
    let (frames, creator) = (recording.frame_count(), recording.creator());
    let length = minutes((frames / FRAMES_PER_SECOND) as u64);
    let summary =
        format!("RZX recording of a {}, {}, {length}", machines[0], counted(frames, "frame"));
    let mut details = vec![counted(machines.len(), "snapshot")];
    details.extend((!creator.is_empty()).then(|| format!("Made with {creator}")));
    let json = json!({
        "kind": "recording",
        "machine": machines[0],
        "frames": frames,
        "snapshots": machines.len(),
        "creator": creator,
    });
    Report::new(summary, details, json)
}

fn incomplete_recording(recording: &Incomplete) -> Report {
    let with_any_snapshot = recording.starting_from(&Snapshot::showing(&[0; screen::SIZE], 0));
    let frames = with_any_snapshot.map_or(0, |it| it.frame_count());
    let length = minutes((frames / FRAMES_PER_SECOND) as u64);
    let name = recording.snapshot_name();
    let start = format!("It starts from {}", name.unwrap_or("a snapshot that it does not name"));
    let json = json!({ "kind": "recording", "frames": frames, "snapshot_file": name });
    Report::new(format!("RZX recording, {}, {length}", counted(frames, "frame")), vec![start], json)
}
