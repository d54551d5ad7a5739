use serde_json::Value;

use crate::support::Folder;

const GAME: &str = "\
DIM total AS FLOAT
SUB work (n AS BYTE) STATIC
  total = total + SQR(CFLOAT(n))
END SUB
FOR frame AS BYTE = 1 TO 5
  POKE $D7FE, 0
  CALL work(frame)
  IF frame = 3 THEN MEMSET 1024, 1000, 32
NEXT frame
POKE 1024, CBYTE(total)
";

fn sum(parts: &Value) -> u64 {
    parts.as_array().unwrap().iter().map(|part| part["cycles"].as_u64().unwrap()).sum()
}

#[test]
fn the_parts_add_up_and_the_library_is_charged_to_its_caller() {
    let folder = Folder::game(GAME);
    for level in ["-O0", "-O2", "-Os"] {
        let [profile, run] = ["profile", "run"].map(|command| folder.json(&format!("{command} game.bas {level}")));
        let cycles = run["cycles"].as_u64().unwrap();
        assert_eq!(
            [sum(&profile["routines"]), sum(&profile["lines"]), profile["cycles"].as_u64().unwrap()],
            [cycles; 3]
        );
        let square_root = profile["lines"].as_array().unwrap().iter().find(|line| line["line"] == 3).unwrap();
        assert!(square_root["library_cycles"].as_u64().unwrap() > 2000, "{square_root}");
        assert!(profile["routines"].as_array().unwrap().iter().any(|routine| routine["name"] == "work"));

        let marks: Vec<u64> = serde_json::from_value(run["marks"].clone()).unwrap();
        assert_eq!(profile["frames"]["mean"], (marks[4] - marks[0]) / 4);
        assert_eq!(profile["frames"]["worst"], marks[3] - marks[2]);
    }
}

#[test]
fn the_table_quotes_the_lines() {
    let folder = Folder::game(GAME);
    let outcome = folder.breadbin("profile game.bas --top 2").exits(0);
    outcome.prints("4 frames: mean").prints("game.bas:3  total = total + SQR").prints("other lines)");
    folder.stdout("build game.bas");
    folder.breadbin("profile game.prg").exits(2).says("needs the source");
}
