//! Our emulator beside VICE: the kernels' cycles, the examples' frame rates, and the time that each takes to emulate.
//!
//! `cargo bench --bench vice`, with VICE and the Open ROMs installed.

mod monitor;
#[path = "../../tests/cli/support.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod support;

use std::time::Instant;

use monitor::{Display, OPEN_ROMS, marks_here, marks_in_vice};
use support::{BREADBIN, Folder, Outcome, repository};

const PAL_CYCLES_A_SECOND: u64 = 985_248;
const DEMO_SECONDS: u64 = 20;
/// More than any example draws in that time.
const DEMO_FRAMES: usize = 520;
const TIMED_CYCLES: u64 = 100_000_000;

fn main() {
    kernel_cycles();
    frame_rates();
    emulation_speed();
}

fn kernel_cycles() {
    println!("| Kernel | Display off: ours less VICE's | Display on: ours ÷ VICE's |\n|---|--:|--:|");
    for entry in walkdir::WalkDir::new(repository().join("benches/kernels")).sort_by_file_name() {
        let path = entry.unwrap().into_path();
        if path.extension().is_some_and(|extension| extension == "bas") {
            let folder = Folder::built(&path);
            let [off, on] = [Display::Off, Display::On].map(|display| {
                [marks_here(&folder, display, 2), marks_in_vice(&folder, display, 2, &[])]
                    .map(|marks| (marks[1] - marks[0]) as f64)
            });
            println!("| {} | {} | {:.4} |", path.file_stem().unwrap().display(), off[0] - off[1], on[0] / on[1]);
        }
    }
}

fn frame_rates() {
    println!("\n| Example | Frames a second in VICE | In our emulator |\n|---|--:|--:|");
    for name in ["mazewar", "raycaster", "raylab", "castle"] {
        let folder = Folder::example(name);
        let rate = |marks: Vec<u64>| {
            let end = marks[0] + DEMO_SECONDS * PAL_CYCLES_A_SECOND;
            marks[1..].partition_point(|&mark| mark <= end) as f64 / DEMO_SECONDS as f64
        };
        let in_vice = rate(marks_in_vice(&folder, Display::On, DEMO_FRAMES, &[]));
        println!("| {name} | {in_vice:.2} | {:.2} |", rate(marks_here(&folder, Display::On, DEMO_FRAMES)));
    }
}

fn emulation_speed() {
    println!("\n| Emulator | Million cycles a second |\n|---|--:|");
    let folder = Folder::example("maze");
    let roms = ["kernal", "basic", "chargen"].map(|rom| format!("-{rom} {OPEN_ROMS}/{rom}")).join(" ");
    let vice =
        format!("-default -console +sound -warp {roms} -autostartprgmode 1 -limitcycles {TIMED_CYCLES} game.prg");
    let ours = format!("run game.prg --no-idle --max-cycles {TIMED_CYCLES}");
    for (name, program, arguments) in [("breadbin", BREADBIN, &ours), ("x64", "x64", &vice), ("x64sc", "x64sc", &vice)]
    {
        let seconds = |_| {
            let start = Instant::now();
            Outcome::of(&mut folder.command(program, arguments));
            start.elapsed().as_secs_f64()
        };
        let quickest = (0..3).map(seconds).fold(f64::MAX, f64::min);
        println!("| {name} | {:.0} |", TIMED_CYCLES as f64 / quickest / 1e6);
    }
}
