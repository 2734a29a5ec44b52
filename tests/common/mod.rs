//! Running the `orangery` program as its users do.

#![allow(dead_code, unused_imports, reason = "the window's tests use only a part of this")]

mod inputs;
mod outputs;

use std::{
    env,
    ffi::OsStr,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use serde_json::Value;
use tempfile::TempDir;

pub use self::{inputs::*, outputs::*};

/// Commands that take the built-in demo from its menu into its main loop.
pub const PLAY_DEMO: &str = r#"until text "ENTER to play"; key enter; until pc 32771"#;

/// An empty folder that is both the working folder and the home of each run.
pub struct Sandbox(TempDir);

#[derive(Debug)]
pub struct Outcome {
    /// `None` if a signal ended it.
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// The program, with no display and none of the user's own files in reach.
    pub fn command(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_orangery"));
        command.current_dir(self.0.path()).env("HOME", self.0.path());
        for name in ["XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "RUST_LOG"] {
            command.env_remove(name);
        }
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    pub fn orangery(&self, arguments: &[impl AsRef<OsStr>]) -> Outcome {
        let output = self.command().args(arguments).output().unwrap();
        Outcome {
            status: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// `orangery run ARGUMENTS -e COMMANDS`.
    pub fn try_run(&self, arguments: &[&str], commands: &str) -> Outcome {
        self.orangery(&[&["run", "-e", commands], arguments].concat())
    }

    /// What [`try_run`](Self::try_run) prints, which must succeed.
    #[track_caller]
    pub fn run(&self, arguments: &[&str], commands: &str) -> String {
        self.try_run(arguments, commands).success()
    }

    /// The same, with no warning either.
    #[track_caller]
    pub fn run_quietly(&self, arguments: &[&str], commands: &str) -> String {
        self.try_run(arguments, commands).quiet_success()
    }

    /// `orangery convert`, which must succeed with no warning.
    #[track_caller]
    pub fn convert(&self, from: &str, to: &str) {
        assert_eq!(self.orangery(&["convert", from, to]).quiet_success(), "");
    }

    /// What `orangery info` prints.
    #[track_caller]
    pub fn info(&self, file: &str) -> String {
        self.orangery(&["info", file]).success()
    }

    /// What `orangery info --json` says of the first thing in the file.
    #[track_caller]
    pub fn info_json(&self, file: &str) -> Value {
        let text = self.orangery(&["info", file, "--json"]).success();
        serde_json::from_str::<Value>(&text).unwrap()["contents"][0].take()
    }

    /// Runs another program in the sandbox, and gives what it prints. It must succeed.
    #[track_caller]
    pub fn tool(&self, name: &str, arguments: &[impl AsRef<OsStr>]) -> Vec<u8> {
        let mut command = Command::new(name);
        command.args(arguments).current_dir(self.0.path()).env("HOME", self.0.path());
        let output =
            command.output().unwrap_or_else(|error| panic!("{name}: {error}; see scripts/setup"));
        assert!(output.status.success(), "{command:?}: {output:?}");
        output.stdout
    }

    /// Assembles one of `roms-test/SYSTEM`, and gives the name of its file.
    #[track_caller]
    pub fn build_test_rom(&self, system: &str, name: &str) -> String {
        let build = project_file(&format!("roms-test/{system}/build"));
        self.tool(&build, &[self.0.path(), Path::new(name)]);
        format!("{name}.rom")
    }

    /// The files of every game in the folder `data/KIND`, in order.
    #[track_caller]
    pub fn kept(&self, kind: &str) -> Vec<PathBuf> {
        let list = |folder: PathBuf| folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
        let mut files: Vec<_> = list(self.path("data").join(kind)).flat_map(list).collect();
        files.sort();
        files
    }

    #[track_caller]
    pub fn kept_named(&self, kind: &str, name: &str) -> PathBuf {
        self.kept(kind).into_iter().find(|file| file.ends_with(name)).expect(name)
    }
}

impl Outcome {
    /// Standard output.
    #[track_caller]
    pub fn success(self) -> String {
        assert_eq!(self.status, Some(0), "{}", self.stderr);
        self.stdout
    }

    /// The same, with no warning either.
    #[track_caller]
    pub fn quiet_success(self) -> String {
        assert_eq!(self.stderr, "");
        self.success()
    }

    /// Checks for this status, and for one line on standard error that has these words.
    #[track_caller]
    pub fn fails(&self, status: i32, words: &str) {
        assert_eq!(self.status, Some(status), "{self:?}");
        assert_eq!(self.stderr.lines().count(), 1, "{self:?}");
        assert_has(&self.stderr, words);
    }
}

/// A file of this repository.
pub fn project_file(name: &str) -> String {
    format!("{}/{name}", env!("CARGO_MANIFEST_DIR"))
}

/// A file of the corpus.
pub fn corpus_file(name: &str) -> String {
    let corpus = env::var_os("ORANGERY_CORPUS").expect("ORANGERY_CORPUS names the corpus");
    absolute(corpus, name)
}

/// One of the corpus's lists and pictures, which lie beside the vectors.
pub fn reference_file(name: &str) -> String {
    let vectors = env::var_os("ORANGERY_VECTORS").expect("ORANGERY_VECTORS is set");
    absolute(vectors, &format!("../corpus/{name}"))
}

fn absolute(folder: impl AsRef<Path>, name: &str) -> String {
    std::path::absolute(folder.as_ref().join(name)).unwrap().to_str().unwrap().to_owned()
}
