use super::{boot_disk::BootDisk, *};
use crate::system::DiskBuilder;

const PROGRAM: &[u8] = include_bytes!("../../../../tapes/mines/Mines");
const ICON: &[u8] = include_bytes!("../../../../tapes/mines/Mines.info");

/// What the command line asks for.
#[derive(Default)]
struct Asked {
    arguments: Vec<String>,
    workbench: Option<Volume>,
}

/// Starts the first file.
fn plan(files: &[(&str, &[u8])], asked: &Asked) -> Result<Plan, Refusal> {
    Starter.plan(&Request {
        volume: &Volume::new("Test", Tree::of(files)),
        start: Some(files[0].0),
        arguments: &asked.arguments,
        from_shell: false,
        roms: &[],
        system: asked.workbench.as_ref(),
    })
}

fn system_disk(plan: &Plan) -> &dyn DiskBuilder {
    let DiskSource::Built { builder, .. } = &plan.disks[0].1 else { panic!("not a built disk") };
    &**builder
}

fn orders(plan: &Plan) -> Vec<String> {
    let text = system_disk(plan).files().file("S/Starter-Orders").unwrap();
    String::from_utf8_lossy(text).lines().map(str::to_owned).collect()
}

fn sectors(built: &dyn DiskBuilder) -> Blob {
    built.build(built.files()).unwrap().downcast::<Disk>().unwrap().sectors.clone()
}

#[test]
fn an_icon_means_workbench_unless_there_are_arguments() {
    let files = [("My Games/Mines", PROGRAM), ("My Games/Mines.info", ICON), ("c/Dir", PROGRAM)];
    let from_icon = orders(&plan(&files, &Asked::default()).unwrap());
    assert_eq!(from_icon[..2], ["assign Libs DF0:Libs", "assign Fonts DF0:Fonts"]);
    assert_eq!(
        from_icon[2..],
        ["assign C DH0:c", "drawer DH0:My Games", "program Mines", "stack 32768"]
    );
    let arguments = ["-s", "two words", "", "a\"*"].map(String::from).into();
    let from_shell = orders(&plan(&files, &Asked { arguments, ..Asked::default() }).unwrap());
    assert_eq!(from_shell[6], r#"arguments -s "two words" "" "a*"**""#);
}

#[test]
fn an_argument_cannot_add_an_order() {
    let request = Asked { arguments: vec!["x\nprogram y".into()], ..Asked::default() };
    assert!(plan(&[("a", PROGRAM)], &request).is_err());
}

#[test]
fn workbench_comes_before_the_programs_own_drawers() {
    let workbench = Some(Volume::new("", Tree::of(&[("libs/a.library", b"a"), ("Prefs/b", b"b")])));
    let files = [("x/Go", PROGRAM), ("x/libs/b.library", b"b"), ("libs/c.library", b"c")];
    let plan = plan(&files, &Asked { workbench, ..Asked::default() }).unwrap();
    let expected = ["add Libs DH10:libs", "add Libs DH0:x/libs", "add Libs DH0:libs"];
    assert_eq!(orders(&plan)[1..4], expected);
}

#[test]
fn what_is_open_during_the_change_of_disks_stays_in_its_place() {
    let files = [("Go", PROGRAM), ("s/Aaa", b"settings"), ("s/startup-sequence", b"theirs")];
    let plan = plan(&files, &Asked::default()).unwrap();
    assert!(system_disk(&plan).files().file("S/Aaa").is_some());
    let (before, after) = (sectors(&BootDisk::new(false)), sectors(system_disk(&plan)));
    let script = 883 * 512..885 * 512;
    assert!(before[script.clone()] == after[script]);
    assert!(amigados::is_bootable(&after));
}

#[test]
fn a_kickstart_is_given_the_font_for_80_columns_and_aros_is_left_alone() {
    let font_height = |is_aros| {
        let disk = BootDisk::new(is_aros);
        disk.files.file("devs/system-configuration").map(|it| (it[0], it.len()))
    };
    assert_eq!([false, true].map(font_height), [Some((8, 232)), None]);
}
