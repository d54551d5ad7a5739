//! Takes a position; gives the hover text, the definition and the references of the name there.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use breadbin_compiler::index::DefinitionId;
use breadbin_compiler::{Span, manual};
use gen_lsp_types::{Hover, Location, MarkupContent, MarkupKind, ReferenceParams, TextDocumentPositionParams};

use super::cursor::{Context, Cursor};
use super::program::Program;
use super::workspace::Workspace;

pub fn hover(workspace: &Workspace, place: &TextDocumentPositionParams) -> Option<Hover> {
    let cursor = Cursor::new(workspace, place)?;
    let contents = match cursor.meaning().map(|id| cursor.definition(id)) {
        Some(definition) => {
            explanation(&definition.detail, &format!("Defined on `{}`.", cursor.program.line_name(definition.span)))
        }
        None => {
            let entry = manual::entry(cursor.spelling()).filter(|_| cursor.context() == Context::Basic)?;
            explanation(entry.form, &entry.text)
        }
    };
    Some(Hover { contents: contents.into(), range: Some(cursor.program.range(cursor.word)) })
}

/// A line of BASIC above a paragraph.
pub fn explanation(code: &str, text: &str) -> MarkupContent {
    MarkupContent { kind: MarkupKind::Markdown, value: format!("```basic\n{code}\n```\n\n{text}") }
}

pub fn definition(workspace: &Workspace, place: &TextDocumentPositionParams) -> Option<Location> {
    let cursor = Cursor::new(workspace, place)?;
    let span = cursor.definition(cursor.meaning()?).span;
    Some(Location::new(workspace.uri(cursor.program.path(span.file))?, cursor.program.range(span)))
}

pub fn references(workspace: &Workspace, params: &ReferenceParams) -> Option<Vec<Location>> {
    let cursor = Cursor::new(workspace, &params.text_document_position_params)?;
    let uses = Uses::gather(workspace, &cursor.program, cursor.meaning()?);
    let wanted = uses.places.iter().filter(|(_, place)| params.context.include_declaration || !place.defines);
    let locate = |((path, _), place): (&(PathBuf, u32), &Place)| {
        Some(Location::new(workspace.uri(path)?, place.program.range(place.span)))
    };
    Some(wanted.filter_map(locate).collect())
}

/// Where a name is spelled, in every program that shares a file with it.
#[derive(Default)]
pub struct Uses {
    /// By file and offset.
    pub places: BTreeMap<(PathBuf, u32), Place>,
    /// Those that have any of the places, by main file.
    pub programs: BTreeMap<PathBuf, Rc<Program>>,
}

pub struct Place {
    pub program: Rc<Program>,
    pub span: Span,
    defines: bool,
}

impl Uses {
    /// A place in a shared file belongs to a definition in each program, and that leads on to more places.
    pub fn gather(workspace: &Workspace, program: &Rc<Program>, definition: DefinitionId) -> Self {
        let mut uses = Self::default();
        let mut seen = BTreeSet::new();
        let mut pending = vec![(program.clone(), definition)];
        while let Some((program, definition)) = pending.pop() {
            if !seen.insert((program.main.clone(), definition)) {
                continue;
            }
            uses.programs.insert(program.main.clone(), program.clone());
            let occurrences = program.index.occurrences(definition);
            for in_one_file in occurrences.chunk_by(|one, next| one.file == next.file) {
                let path = program.path(in_one_file[0].file);
                for other in workspace.programs(path) {
                    let meanings = meanings(&other, path, in_one_file);
                    uses.programs.insert(other.main.clone(), other.clone());
                    pending.extend(meanings.into_iter().map(|meaning| (other.clone(), meaning)));
                }
                uses.places.extend(in_one_file.iter().map(|&span| {
                    let defines = span == program.index.definitions[definition].span;
                    ((path.to_owned(), span.start), Place { program: program.clone(), span, defines })
                }));
            }
        }
        uses
    }
}

/// What the names at these sorted places of a file mean to a program.
fn meanings(program: &Program, path: &Path, places: &[Span]) -> BTreeSet<DefinitionId> {
    let defined = program.index.definitions.iter_enumerated().map(|(id, definition)| (definition.span, id));
    let used = program.index.references.iter().map(|reference| (reference.span, reference.definition));
    let is_listed = |span: &Span| {
        places.binary_search_by_key(&span.start, |place| place.start).is_ok() && program.path(span.file) == path
    };
    defined.chain(used).filter(|(span, _)| is_listed(span)).map(|(_, id)| id).collect()
}
