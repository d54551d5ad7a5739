//! Takes the command line; runs the command that it names. Each has a file here.

mod build;
mod run;

use std::process::ExitCode;

use clap::Parser;

use crate::failure::Result;

/// Compile XC=BASIC 3 for the Commodore 64, run it without ROM files, and test its screens
#[derive(Parser)]
#[command(name = "breadbin", version)]
enum Command {
    Build(build::Args),
    Run(run::Args),
}

pub fn dispatch() -> Result<ExitCode> {
    match Command::parse() {
        Command::Build(args) => build::execute(&args),
        Command::Run(args) => run::execute(&args),
    }
}
