//! Takes a document; gives its outline, with members under their TYPE and locals under their routine.

use std::collections::{BTreeMap, BTreeSet};

use breadbin_compiler::index::{Definition, DefinitionId, DefinitionKind, Visibility};
use gen_lsp_types::{DocumentSymbol, DocumentSymbolParams, Range, SymbolKind};

use super::cursor::is_named;
use super::program::Program;
use super::workspace::{Workspace, path_of};

/// The definitions of a file, by the TYPE or routine that holds them.
type Members = BTreeMap<Option<DefinitionId>, Vec<DefinitionId>>;

pub fn outline(workspace: &Workspace, params: &DocumentSymbolParams) -> Option<Vec<DocumentSymbol>> {
    let path = path_of(&params.text_document.uri);
    let program = workspace.program(&path)?;
    let file = program.file(&path)?;
    let mut members = Members::new();
    // A file that is included twice defines its names twice.
    let mut seen = BTreeSet::new();
    for (id, definition) in program.index.definitions.iter_enumerated() {
        if definition.span.file == file && is_named(definition) && seen.insert(definition.span) {
            let owner = match definition.scope {
                Visibility::Local(owner) | Visibility::Member(owner) => Some(owner),
                Visibility::Everywhere | Visibility::File(_) => None,
            };
            members.entry(owner).or_default().push(id);
        }
    }
    Some(symbols(&program, &members, None).unwrap_or_default())
}

fn symbols(program: &Program, members: &Members, owner: Option<DefinitionId>) -> Option<Vec<DocumentSymbol>> {
    let symbol = |&id: &DefinitionId| {
        let definition = &program.index.definitions[id];
        let (name, extent) = (program.range(definition.span), program.range(definition.extent));
        #[expect(deprecated, reason = "the struct has no default to leave the old field to")]
        DocumentSymbol {
            name: definition.name.clone(),
            detail: Some(definition.detail.clone()),
            kind: kind(definition),
            tags: None,
            deprecated: None,
            // Editors refuse an outline in which a name lies outside its extent.
            range: Range::new(extent.start.min(name.start), extent.end.max(name.end)),
            selection_range: name,
            children: symbols(program, members, Some(id)),
        }
    };
    let mut symbols: Vec<_> = members.get(&owner)?.iter().map(symbol).collect();
    symbols.sort_by_key(|symbol| symbol.selection_range);
    Some(symbols)
}

fn kind(definition: &Definition) -> SymbolKind {
    match (definition.kind, definition.scope) {
        (DefinitionKind::Variable | DefinitionKind::Parameter, _) => SymbolKind::Variable,
        (DefinitionKind::Constant, _) => SymbolKind::Constant,
        (DefinitionKind::Sub | DefinitionKind::Function, Visibility::Member(_)) => SymbolKind::Method,
        (DefinitionKind::Sub | DefinitionKind::Function, _) => SymbolKind::Function,
        (DefinitionKind::Type, _) => SymbolKind::Struct,
        (DefinitionKind::Field, _) => SymbolKind::Field,
        (DefinitionKind::Label, _) => SymbolKind::Key,
    }
}
