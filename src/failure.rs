//! Why a command gave up: a message for the user, and the exit status that says whose fault it was.

use std::fmt::Display;
use std::io;
use std::path::Path;
use std::process::ExitCode;

use crate::host::console;

pub type Result<T> = std::result::Result<T, Failure>;

#[derive(Debug)]
pub enum Failure {
    /// The program or a test is at fault.
    Program(String),
    /// The call is: an option, a path, or something missing from this computer.
    Call(String),
    /// The program is at fault, and its diagnostics have been shown.
    Reported,
}

impl Failure {
    /// `verb` completes "cannot ...".
    pub fn io(verb: &str, path: &Path, error: &io::Error) -> Self {
        let cause = match error.kind() {
            io::ErrorKind::NotFound => "no such file or folder".to_string(),
            io::ErrorKind::IsADirectory => "it is a folder".to_string(),
            _ => error.to_string(),
        };
        Self::Call(format!("cannot {verb} {}: {cause}", path.display()))
    }

    /// The contents of a file are at fault.
    pub fn in_file(path: &Path, cause: impl Display) -> Self {
        Self::Program(format!("{}: {cause}", path.display()))
    }

    pub fn message(&self) -> &str {
        match self {
            Self::Program(message) | Self::Call(message) => message,
            Self::Reported => "the program does not compile",
        }
    }

    /// With ANSI colours, and empty if it has been shown.
    pub fn draw(&self) -> String {
        match self {
            Self::Program(message) | Self::Call(message) => console::draw_error(message),
            Self::Reported => String::new(),
        }
    }

    pub fn report(&self) {
        console::report(&self.draw());
    }

    pub fn status(&self) -> ExitCode {
        match self {
            Self::Program(_) | Self::Reported => ExitCode::from(1),
            Self::Call(_) => ExitCode::from(2),
        }
    }
}
