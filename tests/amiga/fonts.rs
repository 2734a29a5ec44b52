//! Our diskfont.library, on fonts made here and beside Commodore's on its Workbench's fonts.

use std::fmt::Write;

use super::programs::{Results, WAIT, assemble, builds, with};
use crate::common::{Sandbox, corpus_file};

/// A name, a height and a style.
type Font<'a> = (&'a str, u16, u8);

#[derive(Debug, PartialEq)]
struct Answers {
    /// For each font asked for, its height, style, width and baseline.
    opened: Vec<Option<[u8; 4]>>,
    on_disk: Vec<(String, u16)>,
    /// What NewFontContents() makes of the first font's drawer.
    sizes: Vec<(String, u16)>,
}

fn ask(sandbox: &Sandbox, arguments: &[&str], wanted: &[Font]) -> Answers {
    let mut source = "
        move.l 4.w,a6; lea dos(pc),a1; moveq #0,d0; jsr -552(a6); move.l d0,a5
        lea diskfont(pc),a1; moveq #0,d0; jsr -552(a6); move.l d0,a6
        lea results(pc),a4
        exg a5,a6; lea fonts(pc),a0; move.l a0,d1; moveq #-2,d2; jsr -84(a6); exg a5,a6
        move.l d0,a0; lea name0(pc),a1; jsr -42(a6); move.l d0,(a4)+
        lea results+100(pc),a0; move.l #4000,d0; moveq #2,d1; jsr -36(a6)\n"
        .to_owned();
    for (index, (name, height, style)) in wanted.iter().enumerate() {
        let attributes = u32::from(*height) << 16 | u32::from(*style) << 8;
        writeln!(
            source,
            "move.l #{attributes},-(sp); pea name{index}(pc); move.l sp,a0; jsr -30(a6)
            addq.l #8,sp; move.l d0,(a4)+; bra 1f; name{index}: .asciz \"{name}\"; .even; 1:"
        )
        .unwrap();
    }
    write!(
        source,
        "lea results(pc),a4; move.l a4,240.w; {WAIT}
        dos: .asciz \"dos.library\"; diskfont: .asciz \"diskfont.library\"; fonts: .asciz \"FONTS:\"
        .even; results: .space 4100"
    )
    .unwrap();
    assemble(sandbox, "Program/ask", &source);
    let results = Results::of(sandbox, &[&["Program"], arguments].concat(), 2500);
    let word = |address| (results.long(address) >> 16) as u16;
    let text = |address| {
        results.bytes(address).iter().take_while(|&&it| it != 0).map(|&it| char::from(it)).collect()
    };
    let (contents, list) = (results.long(results.address), results.address + 100);
    let opened = (1..=wanted.len() as u32).map(|index| {
        let font = Some(results.long(results.address + 4 * index)).filter(|&it| it != 0)?;
        // The system may set the top bit of the style, to say that it has tags.
        Some([21, 22, 25, 27].map(|field| results.bytes(font)[field] & 0x7F))
    });
    let listed = (0..word(list).into()).map(|index: u32| list + 2 + 10 * index);
    let sizes = (0..word(contents + 2).into()).map(|index: u32| contents + 4 + 260 * index);
    let mut answers = Answers {
        opened: opened.collect(),
        on_disk: listed.map(|at| (text(results.long(at + 2)), word(at + 6))).collect(),
        sizes: sizes.map(|at| (text(at), word(at + 256))).collect(),
    };
    answers.on_disk.sort();
    answers.sizes.sort();
    answers
}

/// `mine.font` in a drawer of no special name, with sizes whose only letter is an empty one.
fn write_font(sandbox: &Sandbox, heights: &[u8]) {
    let mut contents = vec![0x0F, 0, 0, heights.len() as u8];
    for &height in heights {
        contents.extend(format!("mine/{height}").bytes().chain([0; 256]).take(256));
        contents.extend([0, height, 0, 2]);
        let font = format!(
            "moveq #0,d0; rts; .space 14; .word 0x0F80, 1; .space 56
            .word {height}, 0, 7, {height}-1, 1, 0, 0x2020; .long 0; .word 0; .long 0, 0, 0"
        );
        assemble(sandbox, &format!("Program/Extras/mine/{height}"), &font);
    }
    sandbox.write("Program/Extras/mine.font", contents);
}

#[test]
fn a_font_anywhere_among_the_files_opens_in_its_nearest_size() {
    let sandbox = Sandbox::new();
    write_font(&sandbox, &[10, 20]);
    let wanted =
        [("mine.font", 10, 0), ("mine.font", 20, 0), ("mine.font", 12, 0), ("no.font", 8, 0)];
    let answers = ask(&sandbox, &["--start", "ask"], &wanted);
    let [small, large] = [10, 20].map(|height| Some([height, 0, 7, height - 1]));
    assert_eq!(answers.opened, [small, large, small, None]);
    assert_eq!(answers.on_disk, [("mine.font".into(), 10), ("mine.font".into(), 20)]);
    assert_eq!(answers.sizes, [("mine/10".into(), 10), ("mine/20".into(), 20)]);
}

#[test]
#[ignore = "needs ORANGERY_CORPUS"]
fn the_library_on_the_corpus_workbench_gives_the_same_answers() {
    let sandbox = Sandbox::new();
    sandbox.orangery(&["convert", &corpus_file("amiga/disks/workbench-1.3.adf"), "wb/"]).success();
    sandbox.write("theirs/libs/diskfont.library", sandbox.read("wb/libs/diskfont.library"));
    std::fs::create_dir(sandbox.path("Program")).unwrap();
    std::fs::rename(sandbox.path("wb/fonts"), sandbox.path("Program/fonts")).unwrap();
    let wanted = [
        ("ruby.font", 12, 0),
        ("garnet.font", 16, 0),
        ("opal.font", 9, 2),
        ("sapphire.font", 15, 0),
        ("diamond.font", 30, 0),
        ("emerald.font", 5, 0),
        ("none.font", 8, 0),
    ];
    for build in builds() {
        let ours = ask(&sandbox, &with(&build, &[]), &wanted);
        assert_eq!(ours.on_disk.len(), 14);
        assert_eq!(ours, ask(&sandbox, &with(&build, &["--system", "theirs"]), &wanted));
    }
}
