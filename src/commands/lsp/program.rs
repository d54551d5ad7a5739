//! Takes a main file; gives its analysis, with the compiler's byte offsets turned into editors' positions and back.
//!
//! The compiler's copy of a text differs from the editor's only in its line ends, and in characters that it has
//! swapped one for one. So a line and a column in UTF-16 units mean the same place in both.

use std::path::{Path, PathBuf};

use breadbin_compiler::index::Index;
use breadbin_compiler::{Analysis, Diagnostic, FileId, Options, Sources, Span};
use gen_lsp_types::{Position, Range};

use super::workspace::{Buffers, identity};

pub struct Program {
    pub main: PathBuf,
    pub sources: Sources,
    pub diagnostics: Vec<Diagnostic>,
    pub index: Index,
    files: Vec<File>,
}

struct File {
    identity: PathBuf,
    line_starts: Vec<usize>,
}

impl Program {
    pub fn analyse(main: &Path, buffers: &Buffers) -> Self {
        let Analysis { sources, diagnostics, index } = breadbin_compiler::analyse(main, buffers, &Options::default());
        let files = sources.files().iter().map(|file| {
            let later_lines = file.text.match_indices('\n').map(|(offset, _)| offset + 1);
            File { identity: identity(&file.path), line_starts: [0].into_iter().chain(later_lines).collect() }
        });
        Self { main: main.to_owned(), files: files.collect(), sources, diagnostics, index }
    }

    pub fn file(&self, path: &Path) -> Option<FileId> {
        self.files.iter().position(|file| file.identity == path).map(|index| FileId(index as u32))
    }

    pub fn path(&self, file: FileId) -> &Path {
        &self.files[file.0 as usize].identity
    }

    pub fn text(&self, file: FileId) -> &str {
        &self.sources.file(file).text
    }

    pub fn spelling(&self, span: Span) -> &str {
        &self.text(span.file)[span.start as usize..span.end as usize]
    }

    /// Such as `line 3 of maps.bas`.
    pub fn line_name(&self, span: Span) -> String {
        let name = self.path(span.file).file_name().unwrap_or_default();
        format!("line {} of {}", self.range(span).start.line + 1, name.display())
    }

    /// A position past the end of its line, or of the file, means that end.
    pub fn offset(&self, file: FileId, position: Position) -> u32 {
        let text = self.text(file);
        let start = self.files[file.0 as usize].line_starts.get(position.line as usize).map_or(text.len(), |&own| own);
        let mut column = 0;
        let before = text[start..].chars().take_while(|&character| {
            column += character.len_utf16();
            character != '\n' && column <= position.character as usize
        });
        (start + before.map(char::len_utf8).sum::<usize>()) as u32
    }

    pub fn range(&self, span: Span) -> Range {
        Range::new(self.position(span.file, span.start), self.position(span.file, span.end))
    }

    fn position(&self, file: FileId, offset: u32) -> Position {
        let (text, line_starts) = (self.text(file), &self.files[file.0 as usize].line_starts);
        let offset = text.floor_char_boundary(offset as usize);
        let line = line_starts.partition_point(|&start| start <= offset) - 1;
        Position::new(line as u32, text[line_starts[line]..offset].encode_utf16().count() as u32)
    }
}
