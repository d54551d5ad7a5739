//! The ignored tests need VICE and the Open ROMs: `cargo test --workspace -- --ignored vice`.

use std::fs::File;

use serde_json::{Value, json};

use crate::drive::READER;
use crate::support::{BREADBIN, Folder, HELLO, Outcome, repository};

const HEADLESS: &str = "--roms /usr/share/open-roms/C64 -- -default -console +sound -warp -limitcycles 100000000";

#[test]
fn a_missing_vice_is_named() {
    let folder = Folder::game(HELLO);
    Outcome::of(folder.command(BREADBIN, "vice game.bas").env("PATH", folder.path("."))).exits(2).says("no x64sc");
}

/// Autostarts `game.prg` as a user would, with the clock that `run` gives, and stops where it first asks for a key.
/// Gives the screen, and the colour of each cell that is not blank.
fn first_screen_in_vice(folder: &Folder) -> Value {
    folder.write("game.labels", folder.text("game.labels") + "break 080d\n");
    let script = [
        "delete",
        "> a0 00 00 00",
        "> dc0e 11",
        "break ffe4",
        "x",
        "bank io",
        "bsave \"io\" 0 d000 dfff",
        "bank ram",
        "bsave \"ram\" 0 0000 fffe",
        "quit\n",
    ];
    folder.write("script", script.join("\n"));
    let mut vice = folder.command(BREADBIN, &format!("vice game.prg {HEADLESS} -nativemonitor"));
    let log = Outcome::of(vice.stdin(File::open(folder.path("script")).unwrap())).exits(0).stdout;
    assert!(!log.contains("ERROR --"), "VICE refused a label or a command:\n{log}");
    let (io, ram) = (folder.bytes("io"), folder.bytes("ram"));
    let screen = usize::from(!io[0xD00] & 3) * 0x4000 + usize::from(io[0x18] >> 4) * 0x400;
    visible(&ram[screen..][..1000], &io[0x800..][..1000])
}

fn first_screen_here(folder: &Folder) -> Value {
    let report = folder.json("run game.prg");
    let numbers = |field: &str, digits: usize| -> Vec<u8> {
        let text: String = report[field].as_array().unwrap().iter().map(|row| row.as_str().unwrap()).collect();
        (0..1000).map(|cell| u8::from_str_radix(&text[cell * digits..][..digits], 16).unwrap()).collect()
    };
    visible(&numbers("screen", 2), &numbers("colour", 1))
}

fn visible(codes: &[u8], colours: &[u8]) -> Value {
    let cells = codes.iter().zip(colours).enumerate().filter(|(_, (code, _))| **code != b' ');
    let cells: Vec<_> = cells.map(|(place, (code, colour))| json!([place, code, colour & 15])).collect();
    assert!(cells.len() > 40, "the screen is nearly blank");
    json!(cells)
}

#[test]
#[ignore = "needs VICE"]
fn vice_shows_the_maze_that_we_show() {
    let folder = Folder::with(&[]);
    let mut build = folder.command(BREADBIN, "build -o game.prg --labels game.labels");
    Outcome::of(build.arg(repository().join("examples/maze/maze.bas"))).exits(0);
    assert_eq!(first_screen_in_vice(&folder), first_screen_here(&folder));
}

#[test]
#[ignore = "needs VICE"]
fn vice_shows_a_crunched_game_that_we_show() {
    let folder = Folder::with(&[]);
    folder.stdout("new gems");
    folder.stdout("build gems/gems.bas --crunch -o game.prg --labels game.labels");
    assert_eq!(first_screen_in_vice(&folder), first_screen_here(&folder));
}

#[test]
#[ignore = "needs VICE"]
fn vice_runs_a_source_with_its_labels() {
    let folder = Folder::game("POKE $D7FF, 7\n");
    folder.breadbin(&format!("vice game.bas {HEADLESS} -debugcart")).exits(7).prints(" .main");
}

#[test]
#[ignore = "needs VICE"]
fn vice_validates_and_autostarts_a_disk() {
    let folder = Folder::with(&[("game.bas", &format!("POKE $D7FF, 7\n{READER}")), ("score.seq", "1200\r")]);
    folder.stdout("build game.bas --d64 game.d64");
    let image = folder.bytes("game.d64");
    Outcome::of(&mut folder.command("c1541", "game.d64 -validate -list")).exits(0).prints("\"score\"");
    assert!(folder.bytes("game.d64") == image, "validating changed the disk");
    folder.breadbin(&format!("vice game.d64 {HEADLESS} -debugcart")).exits(7);
}
