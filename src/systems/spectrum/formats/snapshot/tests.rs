use super::*;
use crate::media::{corruptions, zlib};

const FORMATS: [Format; 3] = [Format::Sna, Format::Z80, Format::Szx];

/// Every field is set, and memory is rich in the runs and escapes that packing must get right.
fn random_snapshot(hardware: Hardware, seed: u64) -> Snapshot {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut snapshot = Snapshot::blank(hardware);
    for &bank in hardware.banks() {
        let mut bytes = Vec::new();
        while bytes.len() < BANK_SIZE {
            let byte = [0, 0xED, random.u8(..)][random.usize(..3)];
            bytes.extend(vec![byte; [1, 1, 2, 5, random.usize(..600)][random.usize(..5)]]);
        }
        snapshot.set_bank(bank, &bytes[..BANK_SIZE]);
    }
    let [af, bc, de, hl, af_alt, bc_alt, de_alt, hl_alt, ix, iy, pc, memptr] =
        std::array::from_fn(|_| random.u16(..));
    let [iff1, iff2, after_ei, flags_set] = std::array::from_fn(|_| random.bool());
    let [i, r, selected, port_7ffd] = std::array::from_fn(|_| random.u8(..));
    let (sp, interrupt_mode) = (random.u16(0x4002..0x8000), random.u8(..3));
    let main = Registers { af, bc, de, hl, ix, iy, sp, pc, i, r, ..Registers::default() };
    let rest = Registers { memptr, iff1, iff2, after_ei, flags_set, interrupt_mode, ..main };
    Snapshot {
        registers: Registers { af_alt, bc_alt, de_alt, hl_alt, ..rest },
        t_states: Some(random.u32(..hardware.frame_t_states())),
        port_fe: random.u8(..32),
        port_7ffd: if hardware.has_paging() { port_7ffd } else { 0 },
        port_1ffd: if hardware.has_port_1ffd() { random.u8(..8) } else { 0 },
        sound_chip: Some(SoundChip { selected, registers: std::array::from_fn(|_| random.u8(..)) }),
        issue2_keyboard: random.bool(),
        late_timings: random.bool(),
        ..snapshot
    }
}

#[track_caller]
fn read(format: Format, bytes: &[u8]) -> Snapshot {
    Snapshot::read(format, bytes).unwrap().0
}

#[test]
fn each_format_gives_back_all_that_it_can_hold() {
    use Hardware::*;
    let models =
        [Spectrum16, Spectrum48, Spectrum128, Plus2, Plus2A, Plus3, Pentagon].into_iter().cycle();
    for (seed, hardware) in (0..40).zip(models) {
        let mut expected = random_snapshot(hardware, seed);
        let [sna, z80, szx] = FORMATS.map(|format| read(format, &expected.write(format).bytes));
        assert!(szx == expected, "SZX, seed {seed}");

        let r = &mut expected.registers;
        (r.memptr, r.after_ei, r.flags_set, expected.late_timings) = (0, false, false, false);
        expected.port_fe &= 7;
        assert!(z80 == expected, "Z80, seed {seed}");

        expected.registers.iff1 = expected.registers.iff2;
        if !hardware.has_paging() {
            let at = expected.ram_index(expected.registers.sp - 2).unwrap();
            expected.ram[at..at + 2].copy_from_slice(&expected.registers.pc.to_le_bytes());
        }
        assert_eq!(sna.registers, expected.registers);
        assert_eq!((sna.port_fe, sna.port_7ffd), (expected.port_fe, expected.port_7ffd));
        assert!(sna.ram == expected.ram, "SNA, seed {seed}");
    }
}

#[test]
fn only_szx_holds_a_rom_a_palette_and_a_mouse() {
    for (kind, size) in [(RomKind::Cartridge, BANK_SIZE), (RomKind::Custom, 2 * BANK_SIZE)] {
        let snapshot = Snapshot {
            rom: Rom::new(kind, (0..size).map(|at| (at / 100) as u8).collect()),
            ula_plus: Some(UlaPlus { is_on: true, register: 9, palette: [77; 64] }),
            has_mouse: true,
            ..random_snapshot(Hardware::Spectrum128, 1)
        };
        let file = snapshot.write(Format::Szx).bytes;
        assert!(snapshot.rom.is_some() && read(Format::Szx, &file) == snapshot);
        let warning = &snapshot.write(Format::Z80).warnings[0];
        assert!(warning.contains("the ROM or cartridge, the ULAplus palette"), "{warning}");
    }
}

#[test]
fn a_rom_of_an_odd_size_is_left_out() {
    let mut file = random_snapshot(Hardware::Spectrum48, 1).write(Format::Szx).bytes;
    file.extend(b"ROM\0\x07\0\0\0\0\0\x01\0\0\0\xF3");
    let (snapshot, warnings) = Snapshot::read(Format::Szx, &file).unwrap();
    assert!(snapshot.rom.is_none() && warnings[0].contains("odd size"));
}

#[test]
fn what_a_format_cannot_hold_is_warned_of() {
    let mut snapshot = Snapshot::blank(Hardware::Spectrum128);
    assert_eq!(FORMATS.map(|format| snapshot.write(format).warnings.len()), [0; 3]);
    (snapshot.registers.halted, snapshot.registers.iff2, snapshot.t_states) = (true, true, Some(9));
    let [sna, z80, szx] = FORMATS.map(|format| snapshot.write(format).warnings.concat());
    assert_eq!(
        sna,
        "SNA cannot hold the T-state count, IFF1 apart from IFF2, the halted flag; SZX can"
    );
    assert_eq!((&*z80, &*szx), ("Z80 cannot hold the halted flag; SZX can", ""));
}

#[test]
fn a_48k_sna_has_pc_on_the_stack_of_the_file_only() {
    let mut snapshot = Snapshot::blank(Hardware::Spectrum48);
    snapshot.registers =
        Registers { pc: 0x1234, sp: 0, iff1: true, iff2: true, ..Registers::default() };
    let Written { bytes, warnings } = snapshot.write(Format::Sna);
    assert_eq!((bytes.len(), bytes[19], &bytes[23..25]), (49179, 4, &[0xFE, 0xFF][..]));
    assert_eq!(bytes[49177..], [0x34, 0x12]);
    assert!(warnings[0].contains("65534"));
    assert_eq!(read(Format::Sna, &bytes).registers, snapshot.registers);

    snapshot.registers.sp = 0x4001;
    let as_128k = read(Format::Sna, &snapshot.write(Format::Sna).bytes);
    assert_eq!((as_128k.registers, as_128k.port_7ffd), (snapshot.registers, 0x30));
}

#[test]
fn a_128k_sna_has_two_lengths() {
    for (port_7ffd, length) in [(0, 131_103), (2, 147_487), (5, 147_487), (7, 131_103)] {
        let snapshot = Snapshot { port_7ffd, ..random_snapshot(Hardware::Spectrum128, 1) };
        let bytes = snapshot.write(Format::Sna).bytes;
        assert_eq!(bytes.len(), length);
        assert!(read(Format::Sna, &bytes).ram == snapshot.ram);
    }
}

fn z80_header(pc: u16, flags: u8) -> Vec<u8> {
    let mut header = vec![0; 30];
    (header[0], header[1], header[11], header[12]) = (0xAA, 0xFF, 0x05, flags);
    header[6..8].copy_from_slice(&pc.to_le_bytes());
    header
}

#[test]
fn z80_version_1_is_read_packed_or_plain() {
    let memory = [vec![0xED, 0], vec![7; 49150]].concat();
    let runs = [[0xED, 0xED, 250, 7].repeat(196), vec![0xED, 0xED, 150, 7]].concat();
    let packed = [z80_header(0x8000, 0x25), vec![0xED, 0], runs, vec![0, 0xED, 0xED, 0]].concat();
    // Flags of 255 are to be read as 1.
    for (file, border) in [(packed, 2), ([z80_header(0x8000, 0xFF), memory.clone()].concat(), 0)] {
        let snapshot = read(Format::Z80, &file);
        let Registers { af, pc, r, .. } = snapshot.registers;
        assert_eq!((af, pc, r, snapshot.port_fe), (0xAAFF, 0x8000, 0x85, border));
        assert!(BANKS_OF_48K.map(|bank| snapshot.bank(bank)).concat() == memory);
    }
}

#[test]
fn z80_version_2_has_its_own_machine_numbers_and_unpacked_pages() {
    let mut file =
        [z80_header(0, 0), vec![23, 0, 0x34, 0x12, 3, 0x17, 0, 0, 200], vec![9; 16]].concat();
    for bank in 0..8 {
        file.extend([&[0xFF, 0xFF, bank + 3, 0xED, 0xED][..], &[bank; BANK_SIZE - 2]].concat());
    }
    let snapshot = read(Format::Z80, &file);
    assert_eq!((snapshot.hardware, snapshot.port_7ffd), (Hardware::Spectrum128, 0x17));
    assert_eq!((snapshot.registers.pc, snapshot.t_states), (0x1234, None));
    assert_eq!(snapshot.sound_chip, Some(SoundChip { selected: 200, registers: [9; 16] }));
    assert_eq!(snapshot.bank(6)[..4], [0xED, 0xED, 6, 6]);
}

#[test]
fn z80_counts_t_states_down_in_quarters() {
    for (t_states, counters) in [(0, [0x3F, 0x44, 3]), (17472, [0x3F, 0x44, 0]), (69887, [0, 0, 2])]
    {
        let snapshot =
            Snapshot { t_states: Some(t_states), ..Snapshot::blank(Hardware::Spectrum48) };
        assert_eq!(snapshot.write(Format::Z80).bytes[55..58], counters);
    }
}

#[test]
fn a_halted_szx_has_pc_at_the_halt_whichever_way_it_was_saved() {
    for pc in [0x8000, 0x8001] {
        let mut snapshot = Snapshot::blank(Hardware::Spectrum48);
        snapshot.ram[2 * BANK_SIZE] = 0x76;
        snapshot.registers = Registers { pc, halted: true, ..Registers::default() };
        let registers = read(Format::Szx, &snapshot.write(Format::Szx).bytes).registers;
        assert_eq!((registers.pc, registers.halted), (0x8000, true));
    }
}

#[test]
fn other_machines_are_named() {
    let mut file = Snapshot::blank(Hardware::Spectrum128).write(Format::Szx).bytes;
    file[6] = 16;
    assert!(Snapshot::read(Format::Szx, &file).unwrap().1[0].contains("128Ke"));
    file[6] = 10;
    assert!(Snapshot::read(Format::Szx, &file).unwrap_err().0.contains("not emulated"));
}

#[test]
fn a_bank_that_unpacks_past_16k_is_refused() {
    let bomb = [&[1, 0, 5], &zlib::deflate(&[0; 1 << 20])[..]].concat();
    let file = [b"ZXST\x01\x04\x01\0RAMP", &(bomb.len() as u32).to_le_bytes()[..], &bomb].concat();
    assert!(Snapshot::read(Format::Szx, &file).unwrap_err().0.contains("limit"));
}

#[test]
fn padding_changes_nothing() {
    let written = |hardware| FORMATS.map(|it| (it, random_snapshot(hardware, 3).write(it).bytes));
    let files = [Hardware::Spectrum48, Hardware::Spectrum128].into_iter().flat_map(written);
    let version_1 = [z80_header(0x8000, 0), vec![7; 3 * BANK_SIZE]].concat();
    for (format, file) in files.chain([(Format::Z80, version_1)]) {
        for (record, filler) in [(128, 0x1A), (1024, 0)] {
            let mut padded = file.clone();
            padded.resize(file.len().next_multiple_of(record), filler);
            assert!(read(format, &padded) == read(format, &file), "{format:?}, {record}");
        }
    }
}

#[test]
fn any_cut_is_refused_and_any_corruption_is_harmless() {
    for format in FORMATS {
        let file = random_snapshot(Hardware::Spectrum48, 2).write(format).bytes;
        for length in (0..200).chain((200..file.len()).step_by(97)).chain([file.len() - 1]) {
            assert!(Snapshot::read(format, &file[..length]).is_err(), "{format:?} cut at {length}");
        }
        for file in corruptions(&file, 100) {
            if let Ok((snapshot, _)) = Snapshot::read(format, &file) {
                assert_eq!(
                    read(format, &snapshot.write(format).bytes).registers,
                    snapshot.registers
                );
            }
        }
    }
}
