//! The `breadbin` command line. The compiler and the emulator are pure, so every file, terminal and process is here.
//!
//! `commands` has one file a command. They share `build` (a source becomes a PRG), `running` (a PRG runs),
//! `scene` (a run is tested), `render` (a screen becomes text or an image) and `host` (files and the terminal).

mod build;
mod commands;
mod failure;
mod host;
mod render;
mod running;
mod scene;

use std::process::ExitCode;

fn main() -> ExitCode {
    commands::dispatch().unwrap_or_else(|failure| {
        failure.report();
        failure.status()
    })
}
