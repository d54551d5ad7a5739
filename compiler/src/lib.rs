//! XC=BASIC source in; PRG bytes, debug information and diagnostics out.

mod analysis;
mod backend;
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
mod pipeline;
mod source;
mod tree;

pub use check::{Analysis, analyse};
pub use diagnostic::{Diagnostic, Severity};
pub use options::{Level, Options, Stage};
pub use output::{Check, Code, Label, Output, Region, RegionKind, Routine};
pub use pipeline::{Compilation, compile};
pub use source::{FileId, Loader, SourceFile, Sources, Span};
