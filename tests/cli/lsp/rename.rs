use std::collections::BTreeMap;

use serde_json::Value;

use super::editor::{Editor, items, range};
use super::{GAME, LIBRARY, PROJECT, SHAPES};

/// The new text of each file that changes, or the refusal. The sources are ASCII.
fn rename(editor: &mut Editor, quotation: &str, new_name: &str) -> Result<BTreeMap<String, String>, String> {
    let mut params = editor.at("game.bas", quotation);
    params["newName"] = new_name.into();
    let edit = editor.request("textDocument/rename", params).map_err(|error| error.message)?;
    let apply = |(uri, edits): (&String, &Value)| {
        let name = editor.name(uri);
        let mut lines: Vec<String> = editor.text(&name).split_inclusive('\n').map(str::to_owned).collect();
        for edit in items(edits).iter().rev() {
            let number = |end: &str, part: &str| edit["range"][end][part].as_u64().unwrap() as usize;
            let columns = number("start", "character")..number("end", "character");
            lines[number("start", "line")].replace_range(columns, edit["newText"].as_str().unwrap());
        }
        (name, lines.concat())
    };
    Ok(edit["changes"].as_object().unwrap().iter().map(apply).collect())
}

#[test]
fn every_use_changes_and_no_comment() {
    let editor = &mut Editor::with(PROJECT);
    let points = GAME.replace("score", "points").replace("SCORE", "points").replace("' points", "' score");
    assert_eq!(rename(editor, "{sc|ore}", "points"), Ok([("game.bas".into(), points)].into()));
    assert_eq!(rename(editor, "= tw|ice", "double").unwrap()["game.bas"], GAME.replace("twice", "double"));
    assert_eq!(rename(editor, "GOTO ag|ain", "top").unwrap()["game.bas"], GAME.replace("again", "top"));
    assert!(rename(editor, "FOR |i", "k").unwrap()["game.bas"].contains("CALL boxes(k).home()\nNEXT k\n"));
    assert_eq!(range(&editor.ask("prepareRename", "game.bas", "{sc|ore}")), "11:7-12");
}

#[test]
fn it_reaches_every_program_that_shares_the_name() {
    let demo = "INCLUDE \"my lib/shapes.bas\"\r\nDIM b AS box\r\nPRINT b.corner.y\r\n";
    let editor = &mut Editor::with(&[PROJECT, &[("demo.bas", demo)]].concat());
    let expected = [("game.bas", GAME), (LIBRARY, SHAPES), ("demo.bas", demo)];
    let expected = expected.map(|(name, text)| (name.to_owned(), text.replace("corner", "origin_point")));
    assert_eq!(rename(editor, ".cor|ner", "origin_point"), Ok(expected.into()));
}

#[test]
fn a_name_that_would_change_the_program_is_refused() {
    let editor = &mut Editor::with(PROJECT);
    for (quotation, new_name, refusal) in [
        ("DIM sc|ore", "print", "`print` is a keyword"),
        ("DIM sc|ore", "This", "`This` is a keyword"),
        ("DIM sc|ore", "peek", "`peek` is a built-in function"),
        ("DIM sc|ore", "2 fast", "`2 fast` is not a name"),
        ("DIM sc|ore", "", "`` is not a name"),
        ("DIM sc|ore", "BOXES", "error on line 4 of game.bas: `BOXES` is already defined"),
        ("DIM sc|ore", "sum", "clash with the `sum` on line 17 of game.bas"),
        ("DIM s|um", "score", "clash with the `score` on line 4 of game.bas"),
        ("DIM sc|ore", "score$", "would not be read as this name everywhere"),
        ("corner.|x", "y", "`y` is already defined"),
        ("PE|EK", "look", "`PEEK` is a built-in function, so it cannot be renamed"),
        ("G|OTO", "jump", "`GOTO` is a keyword, so it cannot be renamed"),
        ("10|24", "screen_base", "no name here"),
    ] {
        let message = rename(editor, quotation, new_name).unwrap_err();
        assert!(message.contains(refusal), "{new_name}: {message}");
    }
}

#[test]
fn standard_names_and_line_numbers_stay() {
    let editor = &mut Editor::game("INCLUDE \"trigono.bas\"\n10 PRINT SIN(1.0)\nGOTO 10\n");
    assert!(rename(editor, "S|IN", "wave").unwrap_err().contains("built"));
    assert!(rename(editor, "GOTO 1|0", "top").unwrap_err().contains("line number"));
}

#[test]
fn a_faulty_line_is_in_the_way_only_where_a_use_could_be_missed() {
    let source = "TYPE t\n  x AS BYTE\nEND TYPE\nDIM b AS t\nPRINT b.x\nPRINT (b.x +\n";
    let editor = &mut Editor::game(source);
    assert_eq!(rename(editor, "DIM |b", "c").unwrap()["game.bas"], source.replace('b', "c"));
    assert!(rename(editor, "|x AS", "y").unwrap_err().contains("line 6 of game.bas, which has an error"));
}
