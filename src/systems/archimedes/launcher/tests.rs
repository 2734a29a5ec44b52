use super::*;

fn tree(paths: &[&str]) -> Tree {
    let mut files = Tree::default();
    paths.iter().for_each(|path| files.add_file(path, path.as_bytes()).unwrap());
    Starter.admit(&files).0
}

fn cover_disc() -> Tree {
    tree(&[
        "!System/!Run,feb",
        "!System/Modules/Shared,ffa",
        "Games/!Game/!Run,feb",
        "Games/!Game/!RunImage,ffb",
        "Games/!Game/!Editor/!Run,feb",
        "Games/!Levels/!Boot,feb",
        "Games/My level,1c0",
        "Tools/!Tool/!Run,feb",
        "Tools/Listing,ffb",
        "Tools/Code,8000-8004",
        "Tools/Data,0-0",
        "Tools/Rom,3800000-3800000",
    ])
}

/// Those after the five that set `!System` and the scrap folder up.
fn orders(start: Option<&str>, arguments: &[String]) -> Vec<String> {
    let (files, system) = (&cover_disc(), &Tree::default());
    let text = Orders { home: Home::Floppy, files, system, start, arguments }.text().unwrap();
    text::decode(&text).lines().skip(5).map(String::from).collect()
}

#[test]
fn applications_come_before_their_helpers_and_loose_programs() {
    let found: Vec<_> =
        programs(&cover_disc()).into_iter().map(|it| (it.path, it.is_minor)).collect();
    let major = ["Games/!Game", "Tools/!Tool"].map(|path| (path.to_owned(), false));
    let minor =
        ["!System", "Games/!Game/!Editor", "Games/!Levels/!Boot", "Tools/Code", "Tools/Listing"];
    assert_eq!(found, [&major[..], &minor.map(|path| (path.to_owned(), true))].concat());
    let loose = programs(&tree(&["Code,8000-8004", "Loader,ffb", "ReadMe"]));
    let loose: Vec<_> = loose.iter().map(|it| (&*it.path, it.is_minor)).collect();
    assert_eq!(loose, [("Loader", false), ("Code", true)]);
}

#[test]
fn a_program_is_found_by_any_of_its_spellings() {
    let files = cover_disc();
    for typed in ["!game", "Game", "Games/!Game/", "Games.!Game", "ADFS::Cover.$.Games.!Game"] {
        assert_eq!(Starter.find(&files, typed), Some("Games/!Game"), "{typed}");
    }
    assert_eq!(Starter.find(&files, "Games/My level,1c0"), Some("Games/My level"));
    assert_eq!(Starter.find(&files, "draw"), Some("!Draw"));
    assert_eq!(Starter.find(&files, "Tools"), None);
}

#[test]
fn the_filer_sees_the_applications_on_the_way_and_no_others() {
    let expected = [
        "Dir ADFS::0.$.Games",
        "Filer_Boot ADFS::0.$.Games.!Game",
        "Filer_Boot ADFS::0.$.Games.!Levels",
        "Filer_Run ADFS::0.$.Games.My\u{A0}level",
    ];
    assert_eq!(orders(Some("Games/My level"), &[]), expected);
    assert_eq!(orders(None, &[]), ["Dir ADFS::0.$", "Filer_OpenDir ADFS::0.$"]);
    let with_arguments = orders(Some("Tools/Code"), &["-x".into(), "a b".into()]);
    assert_eq!(with_arguments.last().unwrap(), "Run ADFS::0.$.Tools.Code -x \"a b\"");
}

#[test]
fn a_file_with_its_type_in_its_name_displaces_a_bare_copy() {
    let files = tree(&["Code", "Code,8000-8004"]);
    assert_eq!(files.find("Code").unwrap().1.attributes.addresses, Some([0x8000, 0x8004]));
}

#[test]
fn a_folder_that_is_an_application_keeps_its_name() {
    let inside = tree(&["!Run,feb"]);
    for name in ["!Game", "Game"] {
        assert!(Starter.enclose(name, &inside).unwrap().file("!Game/!Run").is_some());
    }
    assert_eq!(Starter.enclose("!Game", &tree(&["!Game/!Run,feb"])), None);
}

#[test]
fn the_users_system_is_merged_with_the_programs() {
    let users = tree(&["Disc/!SYSTEM/Modules/Shared,ffa", "Disc/!SYSTEM/Modules/Mine,ffa"]);
    let disc = system_files(Some(&users), &cover_disc());
    assert!(disc.file("!System/Modules/Shared").unwrap().starts_with(b"Disc/"));
    assert!(["!System/Modules/Mine", "!System/!Run"].iter().all(|path| disc.file(path).is_some()));
}
