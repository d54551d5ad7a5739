//! A scratch folder to run `breadbin` in, and ways to say what must come of it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

pub const BREADBIN: &str = env!("CARGO_BIN_EXE_breadbin");
pub const HELLO: &str = "PRINT \"hello\"\n";
/// Prints each key that it gets.
pub const ECHO: &str = "DIM k$ AS STRING * 1\nPRINT \"type \";\nDO\n  GET k$\n  PRINT k$;\nLOOP\n";

pub struct Folder(TempDir);

pub struct Outcome {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// A PRG of these instructions, at $C000.
pub fn assembled(instructions: &[&str]) -> Vec<u8> {
    breadbin_assembler::assemble(&instructions.join("\n"), 0xC000).unwrap().prg()
}

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    /// Holds only `game.bas`.
    pub fn game(source: &str) -> Self {
        Self::with(&[("game.bas", source)])
    }

    /// Holds `game.prg` and `game.labels`.
    pub fn built(source: &Path) -> Self {
        let folder = Self::with(&[]);
        Outcome::of(folder.command(BREADBIN, "build -o game.prg --labels game.labels").arg(source)).exits(0);
        folder
    }

    pub fn example(name: &str) -> Self {
        Self::built(&repository().join(format!("examples/{name}/{name}.bas")))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    /// The names in a folder within this one, sorted.
    pub fn list(&self, name: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(name)).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// `arguments` are split as a shell would.
    pub fn command(&self, program: impl AsRef<Path>, arguments: &str) -> Command {
        let mut command = Command::new(program.as_ref());
        command.args(shlex::split(arguments).unwrap()).current_dir(&self.0).env_remove("CLICOLOR_FORCE");
        command
    }

    pub fn breadbin(&self, arguments: &str) -> Outcome {
        Outcome::of(&mut self.command(BREADBIN, arguments))
    }

    #[track_caller]
    pub fn stdout(&self, arguments: &str) -> String {
        self.breadbin(arguments).exits(0).stdout
    }

    #[track_caller]
    pub fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.stdout(&format!("{arguments} --json"))).unwrap()
    }
}

impl Outcome {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        Self { status: output.status.code().expect("no signal ended it"), stdout, stderr }
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "\n{}{}", self.stdout, self.stderr);
        self
    }

    /// On standard output.
    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert!(self.stdout.contains(text), "no `{text}` in:\n{}", self.stdout);
        self
    }

    /// On standard error.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "no `{text}` in:\n{}", self.stderr);
        self
    }
}
