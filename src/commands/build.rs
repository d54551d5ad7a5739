//! `breadbin build`: a source in; a PRG, and whatever else is asked for, out.

use std::path::PathBuf;
use std::process::ExitCode;

use breadbin_compiler::Stage;

use crate::build::{Attempt, CompileArgs, listing};
use crate::failure::Result;
use crate::host::console::{self, harmless};
use crate::host::files::Outputs;

/// Compile a source to a PRG
#[derive(clap::Args)]
pub struct Args {
    /// The main source file
    source: PathBuf,
    /// Where to write the PRG [default: SOURCE with .prg]
    #[arg(short, long, value_name = "OUT.prg")]
    output: Option<PathBuf>,
    /// Report each use of what XC=BASIC 3 itself does not have
    #[arg(long)]
    portable: bool,
    /// Print each source line with its instructions and their cycles
    #[arg(long)]
    listing: bool,
    /// Print where the memory went
    #[arg(long)]
    map: bool,
    /// Write the labels for VICE's monitor
    #[arg(long, value_name = "FILE")]
    labels: Option<PathBuf>,
    /// Print the compiler's own form of the program after a stage
    #[arg(long, value_name = "STAGE")]
    emit: Option<StageArg>,
    #[command(flatten)]
    compile: CompileArgs,
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum StageArg {
    Lowered,
    Optimised,
    Bytes,
}

pub fn execute(args: &Args) -> Result<ExitCode> {
    let mut options = args.compile.options();
    options.portable = args.portable;
    options.emit = args.emit.map(|stage| match stage {
        StageArg::Lowered => Stage::Lowered,
        StageArg::Optimised => Stage::Optimised,
        StageArg::Bytes => Stage::Bytes,
    });
    let attempt = Attempt::shown(&args.source, &options)?;
    if let Some(emitted) = &attempt.compilation.emitted {
        console::print(&harmless(emitted))?;
    }
    let build = attempt.finish()?;

    let mut outputs = Outputs::sparing(&build.inputs);
    let prg_path = args.output.clone().unwrap_or_else(|| args.source.with_extension("prg"));
    outputs.add(&prg_path, build.output.prg.clone());
    if let Some(path) = &args.labels {
        outputs.add(path, listing::vice_labels(&build));
    }
    outputs.write()?;

    if args.listing {
        console::print(&listing::listing(&build))?;
    }
    if args.map {
        console::print(&listing::memory_map(&build))?;
    }
    Ok(ExitCode::SUCCESS)
}
