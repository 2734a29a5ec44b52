use super::*;

fn sample() -> State {
    let summary = Summary {
        model: "48k".into(),
        title: "A game".into(),
        picture: Frame::from_rgb(2, 1, &[1, 2, 3, 4, 5, 6]).unwrap(),
        session: 42.into(),
        bases: Vec::new(),
    };
    let capture = Capture {
        chips: vec![0xA0],
        ram: vec![7; 999].into(),
        media: vec![[8, 9].into()],
        hard_disks: Vec::new(),
    };
    State { summary, capture }
}

fn encode(state: State) -> Vec<u8> {
    state.encode(Bases::Inside).unwrap()
}

fn decode(bytes: &[u8]) -> Result<State, Refusal> {
    State::decode(bytes, &|_| Err(Refusal::new("no base")))
}

#[test]
fn a_hard_disk_with_its_base_apart_costs_only_what_was_written() {
    let mut random = fastrand::Rng::with_seed(1);
    let base = HardDisk::new((0..1 << 20).map(|_| random.u8(..)).collect::<Vec<_>>());
    let mut state = sample();
    state.capture.hard_disks.push(base.clone());
    state.capture.hard_disks[0].write(70_000, b"saved").unwrap();
    assert_eq!(decode(&encode(state.clone())).unwrap().capture, state.capture);

    let apart = state.clone().encode(Bases::Apart).unwrap();
    assert!(apart.len() < 10_000);
    assert_eq!(Summary::decode(&apart).unwrap().bases, [base.base_digest()]);
    assert_eq!(State::decode(&apart, &|_| Ok(base.clone())).unwrap().capture, state.capture);
    assert_eq!(decode(&apart).unwrap_err().0, "no base");
    assert!(State::decode(&apart, &|_| Ok(HardDisk::new(vec![0; 1 << 20]))).is_err());
}

#[test]
fn what_could_not_be_read_is_not_written() {
    assert!(
        pack(&ByteBuf::from(vec![0; 2 << 20]), 1 << 20).unwrap_err().0.contains("limit of 1 MB")
    );
}

#[test]
fn a_state_survives_encoding() {
    let State { summary, capture } = decode(&encode(sample())).unwrap();
    assert_eq!((&*summary.model, &*summary.title), ("48k", "A game"));
    assert_eq!(summary.picture.pixels(), [0x01_0203, 0x04_0506]);
    assert_eq!(summary.session(), Ok(42));
    assert_eq!(capture, sample().capture);
}

#[test]
fn every_cut_and_every_flipped_bit_is_refused() {
    let bytes = encode(sample());
    for length in MAGIC.len()..bytes.len() {
        assert_eq!(decode(&bytes[..length]).unwrap_err(), damaged("it is cut short"));
    }
    for bit in 0..bytes.len() * 8 {
        let mut flipped = bytes.clone();
        flipped[bit / 8] ^= 1 << (bit % 8);
        assert!(decode(&flipped).is_err(), "bit {bit}");
    }
}

#[test]
fn a_later_version_is_named() {
    let mut bytes = encode(sample());
    bytes[8] = 2;
    assert!(decode(&bytes).unwrap_err().0.contains("version 2"));
}

#[test]
fn a_section_that_unpacks_past_its_limit_is_refused() {
    let bomb = pack(&ByteBuf::from(vec![0; 2 << 20]), 3 << 20).unwrap();
    assert!(unpack::<ByteBuf>(&bomb, 1 << 20).unwrap_err().0.contains("more than 1 MB"));
}

#[test]
fn too_many_parts_are_neither_read_nor_written() {
    // An array of a million empty strings of bytes.
    let mut packer = flate2::write::DeflateEncoder::new(Vec::new(), flate2::Compression::fast());
    ciborium::into_writer(&vec![ByteBuf::new(); 1_000_000], &mut packer).unwrap();
    let refusal = unpack::<Vec<ByteBuf>>(&packer.finish().unwrap(), MAX_MACHINE_BYTES).unwrap_err();
    assert!(refusal.0.contains("limit of 500000 values"));

    let changes: [fn(&mut State); 4] = [
        |state| state.capture.media = vec![[].into(); 500_000],
        |state| state.summary.session = vec![ciborium::Value::Null; 500_000].into(),
        |state| state.capture.chips = vec![0; MAX_CHIPS_BYTES + 1],
        |state| state.capture.hard_disks = vec![HardDisk::new([]); MAX_HARD_DISKS + 1],
    ];
    for change in changes {
        let mut state = sample();
        change(&mut state);
        assert!(state.encode(Bases::Inside).unwrap_err().0.contains("limit"));
    }
}

#[test]
fn a_large_hard_disk_fits_inside() {
    let mut state = sample();
    state.capture.hard_disks.push(HardDisk::new(vec![0xE5; 40 << 20]));
    state.capture.hard_disks[0].write(30 << 20, &[1; 1 << 20]).unwrap();
    assert!(decode(&encode(state.clone())).unwrap().capture == state.capture);
}
