use super::*;
use crate::{machine::InputFrame, media::corruptions};

fn snapshot() -> Snapshot {
    Snapshot { t_states: Some(0), ..Snapshot::showing(&[0x55; 6912], 2) }
}

fn with_snapshot() -> Writer {
    let mut writer = Writer::new();
    writer.snapshot(&snapshot());
    writer
}

fn input_block(count: u32, flags: u32, frames: &[u8]) -> Vec<u8> {
    let [length, count, t_states, flags] =
        [frames.len() as u32 + 18, count, 224, flags].map(u32::to_le_bytes);
    [&[0x80], &length[..], &count, &[0], &t_states, &flags, frames].concat()
}

fn frames_of(part: &Part) -> Vec<InputFrame> {
    let Part::Input(block) = part else { panic!("{part:?} is not input") };
    let frames = (0..).map_while(|index| block.frame(index));
    frames.map(|(fetches, inputs)| InputFrame { fetches, inputs: inputs.to_vec() }).collect()
}

fn parse(file: &[u8]) -> Result<Recording, FormatError> {
    Recording::parse(file.into())
}

#[test]
fn a_count_of_65535_repeats_the_inputs_before() {
    let frames = [9, 0, 2, 0, 0xBF, 0xFF, 8, 1, 0xFF, 0xFF, 7, 0, 0, 0];
    let recording =
        parse(&[with_snapshot().finish(), input_block(3, 0, &frames)].concat()).unwrap();
    let expected = [(9, vec![0xBF, 0xFF]), (264, vec![0xBF, 0xFF]), (7, vec![])];
    assert_eq!(
        frames_of(&recording.parts()[1]),
        expected.map(|(fetches, inputs)| InputFrame { fetches, inputs })
    );
}

fn random_frames() -> Vec<InputFrame> {
    let mut random = fastrand::Rng::with_seed(5);
    let frame =
        |_| InputFrame { fetches: random.u16(..), inputs: vec![random.u8(..2); random.usize(..3)] };
    (0..200).map(frame).collect()
}

fn two_takes() -> Vec<u8> {
    let mut writer = with_snapshot();
    writer.input(0, &random_frames());
    writer.snapshot(&snapshot());
    writer.input(5, &random_frames()[..9]);
    writer.finish()
}

#[test]
fn what_is_written_is_read_back() {
    let recording = parse(&two_takes()).unwrap();
    assert_eq!((recording.creator(), recording.frame_count()), ("Orangery", 209));
    assert!(matches!(&recording.parts()[2], Part::Snapshot(read) if **read == snapshot()));
    assert_eq!(frames_of(&recording.parts()[1]), random_frames());
}

#[test]
fn a_damaged_end_leaves_the_earlier_parts_and_padding_is_not_damage() {
    let file = two_takes();
    let padded = parse(&[&file[..], &[0x1A; 99]].concat()).unwrap();
    assert_eq!((padded.frame_count(), padded.warnings().len()), (209, 0));
    let recording = parse(&file[..file.len() - 1]).unwrap();
    assert_eq!((recording.frame_count(), recording.warnings().len()), (200, 1));
}

#[test]
fn what_cannot_be_played_is_refused_with_its_cause() {
    let noisy = [&[0, 0, 0xFE, 0xFF][..], &[0; 0xFFFE], &[0, 0, 0, 0]].concat();
    for (start, block, cause) in [
        (Writer::new(), input_block(0, 0, &[]), "no snapshot"),
        (with_snapshot(), input_block(0, 1, &[]), "encrypted"),
        (with_snapshot(), input_block(u32::MAX, 0, &[0; 4]), "frame 2 of 4294967295"),
        (with_snapshot(), input_block(2, 2, &zlib::deflate(&noisy)).repeat(1100), "64 MB"),
    ] {
        let message = parse(&[start.finish(), block].concat()).unwrap_err().0;
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn any_corruption_is_harmless() {
    for recording in corruptions(&two_takes(), 300).filter_map(|file| parse(&file).ok()) {
        assert!(matches!(recording.parts()[0], Part::Snapshot(_)));
        assert!(recording.frame_count() <= 209);
    }
}
