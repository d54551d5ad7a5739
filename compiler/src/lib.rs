//! XC=BASIC source in; PRG bytes, debug information and diagnostics out.

mod analysis;
mod check;
mod diagnostic;
pub mod index;
pub mod interpret;
mod ir;
mod lower;
pub mod manual;
mod optimise;
mod options;
mod output;
mod source;
pub mod tree;

pub use check::{Analysis, analyse, check};
pub use diagnostic::{Diagnostic, Severity};
pub use options::{Level, Options, Stage};
pub use output::{Check, Code, Label, Output, Region, RegionKind, Routine};
pub use source::{FileId, Loader, SourceFile, Sources, Span};

/// Everything that a compilation gives. There is an output exactly when no diagnostic is an error.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Compilation {
    pub sources: Sources,
    pub diagnostics: Vec<Diagnostic>,
    pub output: Option<Output>,
    /// The stage that [`Options::emit`] asked for, as text.
    pub emitted: Option<String>,
}

/// Compiles the program whose main file is `main`.
pub fn compile(_main: &std::path::Path, _loader: &(dyn Loader + Sync), _options: &Options) -> Compilation {
    todo!("the pipeline is not connected yet")
}
