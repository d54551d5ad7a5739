//! Takes the path of a source; gives the compiled program, and the ways to describe it.

mod disk;
mod lines;
pub mod listing;

use std::io;
use std::panic;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use breadbin_compiler::{Compilation, Level, Loader, Options, Output, Sources};

use crate::failure::{Failure, Result};
use crate::host::{console, diagnostics, files};

pub use disk::Contents;
pub use lines::Lines;

/// The options of every command that compiles.
#[derive(clap::Args, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[command(next_help_heading = "Compiling")]
pub struct CompileArgs {
    /// Optimise: -O0 not at all, -O2 for speed (the default), -Os for size
    #[arg(short = 'O', value_name = "LEVEL", overrides_with = "level", hide_possible_values = true)]
    pub level: Option<LevelArg>,
    /// Stop on a bad subscript, a CHARAT off the screen, a stack overflow or a write over the program's code
    #[arg(long)]
    pub checked: bool,
}

#[derive(clap::ValueEnum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LevelArg {
    #[value(name = "0")]
    None,
    #[value(name = "2")]
    Speed,
    #[value(name = "s")]
    Size,
}

impl CompileArgs {
    pub fn options(self) -> Options {
        let mut options = Options::default();
        options.checked = self.checked;
        options.level = match self.level {
            Some(LevelArg::None) => Level::None,
            Some(LevelArg::Speed) | None => Level::Speed,
            Some(LevelArg::Size) => Level::Size,
        };
        options
    }
}

/// A compilation, whether or not it succeeded.
pub struct Attempt {
    pub compilation: Compilation,
    /// Every path that the compiler asked for, found or not.
    pub inputs: Vec<PathBuf>,
    checked: bool,
}

/// A program that compiled.
pub struct Build {
    pub output: Output,
    pub sources: Sources,
    pub lines: Lines,
    pub inputs: Vec<PathBuf>,
    pub checked: bool,
}

impl Attempt {
    /// Fails only when the main file cannot be read, or the compiler panics.
    pub fn new(source: &Path, options: &Options) -> Result<Self> {
        let loader = FileLoader { main: source, main_bytes: files::read(source)?, asked_for: Mutex::default() };
        // One program that trips the compiler must not end a whole `test` or `play --watch`.
        let compilation =
            panic::catch_unwind(|| breadbin_compiler::compile(source, &loader, options)).map_err(|_| {
                Failure::in_file(source, "the compiler has met a fault of its own; another -O level may get round it")
            })?;
        let inputs = loader.asked_for.into_inner().expect("no reader panicked");
        Ok(Self { compilation, inputs, checked: options.checked })
    }

    /// Compiles behind a spinner and shows the diagnostics.
    pub fn shown(source: &Path, options: &Options) -> Result<Self> {
        let attempt =
            console::with_progress(&format!("compiling {}", source.display()), || Self::new(source, options))?;
        console::report(&attempt.diagnostics());
        Ok(attempt)
    }

    pub fn diagnostics(&self) -> String {
        diagnostics::draw(&self.compilation.diagnostics, &self.compilation.sources)
    }

    pub fn finish(self) -> Result<Build> {
        let Compilation { output, sources, .. } = self.compilation;
        let output = output.ok_or(Failure::Reported)?;
        Ok(Build { output, lines: Lines::new(&sources), sources, inputs: self.inputs, checked: self.checked })
    }
}

struct FileLoader<'a> {
    main: &'a Path,
    /// Read once, as it may be a pipe.
    main_bytes: Vec<u8>,
    asked_for: Mutex<Vec<PathBuf>>,
}

impl Loader for FileLoader<'_> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.asked_for.lock().expect("no reader panicked").push(path.to_owned());
        if path == self.main { Ok(self.main_bytes.clone()) } else { files::read_limited(path) }
    }
}
