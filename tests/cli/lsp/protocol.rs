use lsp_server::ErrorCode;
use serde_json::{Value, json};

use super::editor::Editor;
use super::{GAME, PROJECT};

#[track_caller]
fn refuses(editor: &mut Editor, method: &str, params: Value, code: ErrorCode) {
    assert_eq!(editor.request(method, params).unwrap_err().code, code as i32);
}

#[test]
fn it_starts_and_ends_as_the_protocol_says() {
    let editor = &mut Editor::start(&[]);
    refuses(editor, "textDocument/hover", json!({}), ErrorCode::ServerNotInitialized);
    let greeting = editor.request("initialize", json!({ "capabilities": {} })).unwrap();
    assert_eq!(greeting["capabilities"]["textDocumentSync"]["change"], 1);
    refuses(editor, "initialize", json!({}), ErrorCode::InvalidRequest);
    assert_eq!(editor.request("shutdown", Value::Null).unwrap(), Value::Null);
    refuses(editor, "textDocument/hover", json!({}), ErrorCode::InvalidRequest);
    editor.notify("exit", Value::Null);
    assert_eq!(editor.finish(), Some(0));
}

#[test]
fn it_ends_when_the_editor_goes_away() {
    assert_eq!(Editor::game("PRINT 1\n").finish(), Some(1));
}

#[test]
fn it_outlives_malformed_messages() {
    let editor = &mut Editor::with(PROJECT);
    refuses(editor, "textDocument/hover", json!({ "position": "here" }), ErrorCode::InvalidParams);
    refuses(editor, "textDocument/formatting", json!({}), ErrorCode::MethodNotFound);
    editor.notify("textDocument/didChange", json!([1, 2]));
    editor.notify("$/cancelRequest", json!({ "id": 1 }));
    editor.send_bytes(b"Content-Length: 5\r\n\r\n{\"id\"");
    editor.send_bytes(b"Content-Length: 2\r\n\r\n\xFF\xFE");
    editor.send_bytes(b"hello\n");
    assert!(editor.ask("hover", "game.bas", "DIM sc|ore").is_object());
    assert_eq!(editor.log.len(), 4, "{:?}", editor.log);
}

#[test]
fn a_place_that_does_not_exist_has_no_answer() {
    let mut editor = Editor::game("PRINT \"😀\"");
    for (name, line, character) in [("game.bas", 0, 8), ("game.bas", 0, 99), ("game.bas", 99, 0), ("gone.bas", 0, 0)] {
        let mut params = editor.document(name);
        params["position"] = json!({ "line": line, "character": character });
        assert_eq!(editor.request("textDocument/hover", params).unwrap(), Value::Null);
    }
}

#[test]
fn it_answers_all_the_while_that_a_program_is_typed() {
    let mut editor = Editor::with(PROJECT);
    for length in (0..GAME.len()).step_by(3) {
        editor.change("game.bas", &GAME[..length]);
        let end = editor.at("game.bas", &format!("{}|", &GAME[..length]));
        assert!(editor.request("textDocument/completion", end.clone()).unwrap().is_array());
        assert!(editor.request("textDocument/documentSymbol", end.clone()).unwrap().is_array());
        editor.request("textDocument/hover", end).unwrap();
    }
    assert!(editor.log.is_empty(), "{:?}", editor.log);
}
