//! RISC OS 3.10 and real programs. Each CRC is that of the same part of Arculator's picture of the
//! scene. docs/accuracy.md says how to make those pictures again.

mod files;
mod programs;
mod workout;

use std::ops::Range;

use super::MODELS;
use crate::common::{Sandbox, corpus_file, pixel_crc, rises};

const COMMAND_LINE: &str = "until ready; key f12; frames 20";
const DESKTOP: u32 = 0x3D19_78EB;

fn run(sandbox: &Sandbox, model: &str, more: &[&str], commands: &str) -> String {
    let rom = corpus_file("archimedes/roms/riscos310.rom");
    sandbox.run(&[&["--rom", &rom, "--model", model], more].concat(), commands)
}

/// Commands that type each line, and then wait for it.
fn typing(lines: &[&str], frames: u32) -> String {
    lines
        .iter()
        .map(|line| format!("type \"{}\\n\"; frames {frames}\n", line.replace('"', "\\\"")))
        .collect()
}

fn disc(name: &str) -> String {
    corpus_file(&format!("archimedes/discs/{name}"))
}

fn crc(sandbox: &Sandbox, name: &str, columns: Range<usize>, rows: Range<usize>) -> u32 {
    let (width, pixels) = sandbox.picture(name);
    pixel_crc(rows.flat_map(|y| &pixels[y * width..][columns.clone()]))
}

/// What a BASIC expression comes to, after some statements.
fn evaluate(sandbox: &Sandbox, model: &str, more: &[&str], before: &str, line: &str) -> u32 {
    let (start, line) = (typing(&["BASIC"], 30), typing(&[line], 400));
    let printed =
        run(sandbox, model, more, &format!("{COMMAND_LINE}\n{start}{before}\n{line}peek $F000 4"));
    printed.split_whitespace().rev().fold(0, |sum, byte| sum << 8 | byte.parse::<u32>().unwrap())
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn the_self_test_passes_and_the_desktop_comes_up_with_any_memory() {
    for (model, memory) in
        MODELS.into_iter().flat_map(|it| ["1m", "2m", "4m"].map(|size| (it, size)))
    {
        let sandbox = Sandbox::new();
        let commands = "frames 20; screenshot rom.png; frames 50; screenshot ram.png; until ready; screenshot end.png";
        run(&sandbox, model, &["--set", &format!("ram={memory}")], commands);
        // A failed test would leave the screen red for half a minute.
        assert_eq!(
            ["rom.png", "ram.png"].map(|name| sandbox.picture(name).1[0]),
            [0xCC0077, 0x0077CC]
        );
        assert_eq!(crc(&sandbox, "end.png", 0..640, 0..512), DESKTOP, "{model} with {memory}");
    }
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn risc_os_finds_all_the_memory() {
    for megabytes in [1, 2, 4] {
        let (switch, line) = (format!("ram={megabytes}m"), "SYS &51 TO S%,N%:!&F000=S%*N%");
        assert_eq!(
            evaluate(&Sandbox::new(), "a3000", &["--set", &switch], "", line),
            megabytes << 20
        );
    }
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn basic_runs_within_three_percent_of_arculators_speed() {
    for (model, expected) in MODELS.into_iter().zip([144, 126]) {
        let line = "T=TIME:FOR I%=1 TO 100000:NEXT:!&F000=TIME-T";
        let found = evaluate(&Sandbox::new(), model, &[], "", line);
        assert!(100 * found.abs_diff(expected) <= 3 * expected, "{model}: {found}");
    }
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn the_pointer_lands_on_its_pixel_on_both_monitors() {
    for (monitor, height) in [("monitor=standard", 512), ("monitor=vga", 480)] {
        let before =
            format!("{}mouse 3 400; mouse 601 77; hold mouse-middle", typing(&["MOUSE ON"], 5));
        let line = "MOUSE X,Y,B:!&F000=X*&100000+Y*&100+B";
        let found = evaluate(&Sandbox::new(), "a3010", &["--set", monitor], &before, line);
        assert_eq!(
            [found >> 20, found >> 8 & 0xFFF, found & 0xFF],
            [2 * 601, 2 * (height - 78), 2]
        );
    }
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn the_joystick_module_reads_the_stick() {
    let line = "SYS \"Joystick_Read\",0 TO !&F000";
    let commands = format!(
        "{}hold joy-right; hold joy-up; hold joy-fire; frames 20",
        typing(&[&format!("REPEAT:{line}:UNTIL 0")], 5)
    );
    assert_eq!(evaluate(&Sandbox::new(), "a3010", &[], &commands, ""), 0x01_40_40);
}

/// RISC OS plays it a little flat: in Arculator too it is 434.8 Hz.
#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn the_a_above_middle_c_is_at_435_hertz() {
    for model in MODELS {
        let (sandbox, lines) = (Sandbox::new(), typing(&["BASIC", "SOUND 1,-15,89,100"], 20));
        run(&sandbox, model, &[], &format!("{COMMAND_LINE}\n{lines}record a.wav; frames 60"));
        let hertz = rises(&sandbox.sound("a.wav")[..48_000], 0);
        assert!(hertz.abs_diff(435) <= 1, "{model}: {hertz} Hz");
    }
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn a_click_on_the_drive_opens_the_disc() {
    for model in MODELS {
        let sandbox = Sandbox::new();
        let commands = "until ready; mouse 32 470; click; frames 400; screenshot filer.png";
        run(&sandbox, model, &[&disc("ide-utilities.zip"), "--no-autoload"], commands);
        assert_eq!(crc(&sandbox, "filer.png", 0..640, 0..460), 0x40B2_4D1A);
    }
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn a_file_saved_on_each_format_is_there_in_a_new_process() {
    let formats = ["format-l.adl", "format-d.adf", "format-e.adf", "format-f.adf"];
    for (model, name) in [("a3000", &formats[..3]), ("a3010", &formats)]
        .into_iter()
        .flat_map(|(model, names)| names.iter().map(move |name| (model, name)))
    {
        let (sandbox, disc) = (Sandbox::new(), disc(name));
        let more = [&disc, "--no-autoload", "--data-dir", "data"];
        run(
            &sandbox,
            model,
            &more,
            &format!("{COMMAND_LINE}\n{}", typing(&["Save Rom 3800000+3000"], 400)),
        );
        let load = typing(&["*Load Rom 10000"], 400);
        let line = "S%=0:FOR I%=0 TO &2FFF:S%-=I%?&10000=I%?&3800000:NEXT:!&F000=S%";
        assert_eq!(evaluate(&sandbox, model, &more, &load, line), 0x3000, "{name} on the {model}");
    }
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn a_disc_that_risc_os_formats_and_makes_bootable_boots() {
    for model in MODELS {
        let sandbox = Sandbox::new();
        let format = typing(&["Format 0 E Fresh Y"], 8000);
        let boot =
            typing(&["Echo MemoryA 9000 5EED { > !Boot }", "SetType !Boot Obey", "Opt 4 2"], 300);
        let commands = format!("{COMMAND_LINE}\n{format}{boot}disk save fresh.adf");
        run(&sandbox, model, &[&disc("format-l.adl")], &commands);
        assert_eq!(sandbox.read("fresh.adf").len(), 800 << 10);
        assert_eq!(
            run(&sandbox, model, &["fresh.adf"], "until ready; frames 50; peek $9000 2"),
            "237 94\n"
        );
    }
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn a_changed_setting_is_there_in_a_new_process() {
    let (sandbox, more) = (Sandbox::new(), ["--data-dir", "data"]);
    run(
        &sandbox,
        "a3000",
        &more,
        &format!("{COMMAND_LINE}\n{}", typing(&["Configure Delay 77"], 20)),
    );
    let line = "SYS 6,161,12 TO ,,!&F000";
    assert_eq!([&more[..], &[]].map(|more| evaluate(&sandbox, "a3000", more, "", line)), [77, 32]);
}

/// Leaves `demo.png`, once it has checked that there is music.
fn demo(file: &str, name: &str, frames: u32) -> Sandbox {
    let (sandbox, start) =
        (Sandbox::new(), typing(&[&format!("Filer_Run ADFS::0.$.{name}"), ""], 100));
    let commands = format!(
        "{COMMAND_LINE}\n{start}frames {frames}; record a.wav; frames 100; screenshot demo.png"
    );
    run(&sandbox, "a3000", &[&disc(file), "--no-autoload"], &commands);
    assert!(sandbox.sound("a.wav").iter().any(|sample| sample[0] > 500), "{name} is silent");
    sandbox
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn demos_show_their_own_modes() {
    assert_eq!(
        crc(&demo("megademo.zip", "!Megademo", 1850), "demo.png", 0..672, 0..448),
        0xC17D_D3CF
    );
    assert_eq!(
        crc(&demo("paolo-demos.zip", "!WaterDEMO", 1000), "demo.png", 120..520, 40..200),
        0xE118_60DA
    );
    let (width, pixels) = demo("paolo-demos.zip", "!ARMANIAC2", 1000).picture("demo.png");
    assert_eq!((width, pixels.len() / width), (768, 426));
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn djangos_raster_band_starts_and_ends_on_its_lines() {
    let sandbox = demo("chipo-django.zip", "!Django01", 1250);
    assert_eq!(crc(&sandbox, "demo.png", 0..640, 0..226), 0xE28A_11DB);
    assert_eq!(crc(&sandbox, "demo.png", 0..40, 226..404), 0x0A16_C040);
}
