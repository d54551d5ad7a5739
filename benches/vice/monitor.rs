//! Runs a PRG in x64sc up to a mark, through its monitor, beside the same run in our emulator.

use std::fs::File;

use crate::support::{BREADBIN, Folder, Outcome};

pub const OPEN_ROMS: &str = "/usr/share/open-roms/C64";

#[derive(Clone, Copy, PartialEq)]
pub enum Display {
    On,
    /// With the timer interrupt, as under `--quiet-cpu`.
    Off,
}

/// The cycle of each of the first `count` marks of `game.prg`, from an arbitrary zero. `then` goes to the monitor last.
pub fn marks_in_vice(folder: &Folder, display: Display, count: usize, then: &[&str]) -> Vec<u64> {
    // The screen and colours that `run` starts with, which autostart and the Open ROMs do not give.
    let mut script = vec!["delete", "f 0400 07e7 20", "> d020 0e 06", "> a0 00 00 00"];
    if display == Display::Off {
        // The display goes off only with the next frame, so a delay loop comes before the program.
        script.extend(["> d011 0b", "> dc0d 7f", "> 0340 a0 20 ca d0 fd 88 d0 fa 4c 0d 08", "r pc=0340"]);
    }
    script.push("watch store d7fe if (@cpu:$0001 & $07) > $04");
    script.extend(["x", "stopwatch"].repeat(count));
    script.extend(then);
    folder.write("script", script.join("\n") + "\nquit\n");
    folder.write("game.labels", "break 080d\n");

    let headless = "-default -console +sound -warp -nativemonitor -limitcycles 200000000";
    let mut vice = folder.command(BREADBIN, &format!("vice game.prg --roms {OPEN_ROMS} -- {headless}"));
    let log = Outcome::of(vice.stdin(File::open(folder.path("script")).unwrap())).exits(0).stdout;
    let cycle = |rest: &str| rest.split_whitespace().next().unwrap().parse().unwrap();
    let marks: Vec<u64> = log.split("Stopwatch:").skip(1).map(cycle).collect();
    assert_eq!(marks.len(), count, "{log}");
    marks
}

/// Also leaves the picture at the last mark in `here.png`.
pub fn marks_here(folder: &Folder, display: Display, count: usize) -> Vec<u64> {
    let quiet = if display == Display::Off { "--quiet-cpu" } else { "" };
    let report = folder.json(&format!("run game.prg --no-idle --marks {count} --png here.png {quiet}"));
    serde_json::from_value(report["marks"].clone()).unwrap()
}
