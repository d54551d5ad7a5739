//! Takes the command line; runs the command that it names. Each has a file or a folder here.

mod build;
mod completions;
mod lsp;
mod new;
mod play;
mod profile;
mod run;
mod test;
mod vice;
mod xcbasic3;

use std::env;
use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use clap::Parser;

use crate::failure::Result;

/// Compile XC=BASIC 3 for the Commodore 64, run it without ROM files, and test its screens
#[derive(Parser)]
#[command(name = "breadbin", version, after_help = "To begin:\n  breadbin new gems\n  breadbin play gems/gems.bas")]
enum Command {
    New(new::Args),
    Build(build::Args),
    Run(run::Args),
    Play(play::Args),
    Test(test::Args),
    Profile(profile::Args),
    Vice(vice::Args),
    Lsp(lsp::Args),
    /// Compile with the options of XC=BASIC 3's own compiler
    #[command(disable_help_flag = true)]
    Xcbasic3 {
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        args: Vec<OsString>,
    },
    Completions(completions::Args),
}

pub fn dispatch() -> Result<ExitCode> {
    let mut arguments = env::args_os();
    let called_as = arguments.next().unwrap_or_default();
    if Path::new(&called_as).file_stem().is_some_and(|name| name == xcbasic3::NAME) {
        return Ok(xcbasic3::execute(arguments));
    }
    match Command::parse() {
        Command::New(args) => new::execute(&args),
        Command::Build(args) => build::execute(&args),
        Command::Run(args) => run::execute(&args),
        Command::Play(args) => play::execute(&args),
        Command::Test(args) => test::execute(&args),
        Command::Profile(args) => profile::execute(&args),
        Command::Vice(args) => vice::execute(&args),
        Command::Lsp(args) => lsp::execute(&args),
        Command::Xcbasic3 { args } => Ok(xcbasic3::execute(args)),
        Command::Completions(args) => completions::execute(&args),
    }
}
