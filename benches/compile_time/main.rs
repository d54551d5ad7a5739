//! The compiler's processor time and peak memory: on the maze example, and from 500 to 5,000 lines in several shapes.
//!
//! `cargo bench --bench compile_time`

mod programs;
#[path = "../../tests/cli/support.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod support;

use std::path::Path;
use std::process::Stdio;

use support::{BREADBIN, Folder, repository};
use wait4::Wait4;

const RUNS: usize = 5;

struct Cost {
    milliseconds: f64,
    megabytes: f64,
    prg_bytes: usize,
}

/// Of the quickest run, which other work on the host has disturbed least.
fn cost(folder: &Folder, source: &Path) -> Cost {
    let run = |_| {
        let mut build = folder.command(BREADBIN, "build -o game.prg");
        let used = build.arg(source).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap().wait4().unwrap();
        assert!(used.status.success(), "{} does not compile", source.display());
        Cost {
            milliseconds: (used.rusage.utime + used.rusage.stime).as_secs_f64() * 1e3,
            megabytes: used.rusage.maxrss as f64 / 1e6,
            prg_bytes: folder.bytes("game.prg").len(),
        }
    };
    (0..RUNS).map(run).min_by(|one, other| one.milliseconds.total_cmp(&other.milliseconds)).unwrap()
}

fn main() {
    let folder = Folder::with(&[]);
    let Cost { milliseconds, megabytes, .. } = cost(&folder, &repository().join("examples/maze/maze.bas"));
    println!("The maze example: {milliseconds:.0} ms, {megabytes:.0} MB\n");
    println!("| Shape            | 500 lines, ms | 5,000 lines, ms | Times | 500, MB | 5,000, MB | 5,000, PRG bytes |");
    println!("|------------------|--------------:|----------------:|------:|--------:|----------:|-----------------:|");
    for shape in programs::SHAPES {
        let [small, large] = [500, 5_000].map(|lines| {
            let name = format!("{} {lines}.bas", shape.0);
            folder.write(&name, programs::program(shape, lines));
            cost(&folder, &folder.path(&name))
        });
        println!(
            "| {:16} | {:13.0} | {:15.0} | {:5.1} | {:7.0} | {:9.0} | {:16} |",
            shape.0,
            small.milliseconds,
            large.milliseconds,
            large.milliseconds / small.milliseconds,
            small.megabytes,
            large.megabytes,
            large.prg_bytes
        );
    }
}
