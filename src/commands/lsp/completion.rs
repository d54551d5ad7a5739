//! Takes a position; gives the names and words that could be typed there. The editor narrows them by what has been.

use std::collections::BTreeSet;

use breadbin_compiler::index::{Definition, DefinitionKind};
use breadbin_compiler::manual;
use gen_lsp_types::{CompletionItem, CompletionItemKind, TextDocumentPositionParams};

use super::cursor::{Context, Cursor, last_word};
use super::navigation::explanation;
use super::workspace::Workspace;

const BUILT_IN_TYPES: &[&str] = &["BYTE", "INT", "WORD", "LONG", "FLOAT", "DECIMAL", "STRING"];

/// What the text before the cursor calls for.
#[derive(Clone, Copy)]
enum Wanted {
    Member,
    Label,
    Type,
    /// After CALL: a SUB, or a variable that has one as a method.
    Callee,
    Addressed,
    NameInAssembly,
    Anything,
}

impl Wanted {
    fn at(cursor: &Cursor) -> Option<Self> {
        let previous = last_word(cursor.before().trim_end()).1.to_ascii_uppercase();
        Some(match (cursor.context(), previous.as_str()) {
            (Context::Other, _) => return None,
            (Context::NameInAssembly, _) => Self::NameInAssembly,
            _ if cursor.before().ends_with('.') => Self::Member,
            _ if cursor.before().ends_with('@') => Self::Addressed,
            (_, "GOTO" | "GOSUB") => Self::Label,
            (_, "AS") => Self::Type,
            (_, "CALL") => Self::Callee,
            _ => Self::Anything,
        })
    }

    fn takes_name(self, kind: DefinitionKind) -> bool {
        use DefinitionKind::{Constant, Label, Parameter, Sub, Type, Variable};
        match self {
            Self::Member | Self::Anything => !matches!(kind, Type | Label),
            Self::Label => kind == Label,
            Self::Type => kind == Type,
            Self::Callee => matches!(kind, Sub | Variable | Parameter),
            Self::Addressed => !matches!(kind, Type | Constant),
            Self::NameInAssembly => matches!(kind, Variable | Parameter | Constant),
        }
    }

    fn words(self) -> BTreeSet<&'static str> {
        let explained = manual::entries().iter().flat_map(|entry| &entry.words);
        match self {
            Self::Anything => explained.chain(breadbin_syntax::KEYWORDS).copied().collect(),
            Self::Type => BUILT_IN_TYPES.iter().copied().collect(),
            _ => BTreeSet::new(),
        }
    }
}

pub fn complete(workspace: &Workspace, place: &TextDocumentPositionParams) -> Option<Vec<CompletionItem>> {
    let cursor = Cursor::new(workspace, place)?;
    let Some(wanted) = Wanted::at(&cursor) else { return Some(Vec::new()) };
    let definitions = cursor.candidates().into_iter().map(|id| cursor.definition(id));
    let names = definitions.filter(|own| wanted.takes_name(own.kind)).map(name_item);
    let in_lower_case = cursor.spelling().starts_with(|first: char| first.is_ascii_lowercase());
    let words = wanted.words().into_iter().map(|word| word_item(word, in_lower_case));
    // An inner name hides an outer one, and overloads are offered once.
    let mut offered = BTreeSet::new();
    Some(names.chain(words).filter(|item| offered.insert(item.label.to_ascii_lowercase())).collect())
}

fn name_item(definition: &Definition) -> CompletionItem {
    let kind = match definition.kind {
        DefinitionKind::Variable | DefinitionKind::Parameter => CompletionItemKind::Variable,
        DefinitionKind::Constant => CompletionItemKind::Constant,
        DefinitionKind::Sub | DefinitionKind::Function => CompletionItemKind::Function,
        DefinitionKind::Type => CompletionItemKind::Struct,
        DefinitionKind::Field => CompletionItemKind::Field,
        DefinitionKind::Label => CompletionItemKind::Reference,
    };
    let (label, detail) = (definition.name.clone(), Some(definition.detail.clone()));
    CompletionItem { label, kind: Some(kind), detail, ..CompletionItem::default() }
}

fn word_item(word: &str, in_lower_case: bool) -> CompletionItem {
    let entry = manual::entry(word);
    let is_function = entry.is_some_and(|entry| entry.is_function);
    CompletionItem {
        label: if in_lower_case { word.to_ascii_lowercase() } else { word.to_owned() },
        kind: Some(if is_function { CompletionItemKind::Function } else { CompletionItemKind::Keyword }),
        documentation: entry.map(|entry| explanation(entry.form, &entry.text).into()),
        ..CompletionItem::default()
    }
}
