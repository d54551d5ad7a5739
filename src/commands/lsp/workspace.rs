//! Takes the editor's buffers and folders; gives the analysed programs that a file is part of.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use breadbin_compiler::Loader;
use gen_lsp_types::Uri;

use super::includes::Includes;
use super::program::Program;
use crate::host::files;

/// How many folders above a file its main file is looked for, whatever the editor calls the project.
const FOLDERS_UP: usize = 3;

/// Texts that stand in for the files on disk, by [`identity`].
#[derive(Clone, Default)]
pub struct Buffers(pub BTreeMap<PathBuf, String>);

impl Loader for Buffers {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        match self.0.get(&identity(path)) {
            Some(text) => Ok(text.clone().into_bytes()),
            // A device or a pipe could keep the editor waiting for ever.
            None if !path.metadata()?.is_file() => Err(io::Error::other("it is not a file")),
            None => files::read_limited(path),
        }
    }
}

/// One path for all the ways to name a file, which need not have been saved yet.
pub fn identity(path: &Path) -> PathBuf {
    let unsaved = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(unsaved).unwrap_or_else(|| path.to_owned())
}

/// A buffer with no file, such as `untitled:1`, goes by its URI.
pub fn path_of(uri: &Uri) -> PathBuf {
    let path = uri.to_file_path().ok().filter(|_| uri.scheme() == "file");
    path.map_or_else(|| PathBuf::from(uri.as_str()), |path| identity(&path))
}

struct Document {
    uri: Uri,
    version: i32,
}

#[derive(Default)]
pub struct Workspace {
    folders: BTreeSet<PathBuf>,
    documents: BTreeMap<PathBuf, Document>,
    buffers: Buffers,
    includes: Includes,
    /// By main file, until anything changes.
    analysed: RefCell<BTreeMap<PathBuf, Rc<Program>>>,
}

impl Workspace {
    pub fn new(folders: impl Iterator<Item = PathBuf>) -> Self {
        Self { folders: folders.map(|folder| identity(&folder)).collect(), ..Self::default() }
    }

    pub fn set_text(&mut self, uri: &Uri, version: i32, mut text: String) {
        // The compiler drops a byte-order mark, but an editor that sends one counts it as a column.
        if text.starts_with('\u{FEFF}') {
            text.replace_range(..'\u{FEFF}'.len_utf8(), " ");
        }
        let path = path_of(uri);
        self.includes.note(&path, &text);
        self.buffers.0.insert(path.clone(), text);
        self.documents.insert(path, Document { uri: uri.clone(), version });
        self.analysed.get_mut().clear();
    }

    pub fn close(&mut self, uri: &Uri) {
        let path = path_of(uri);
        self.buffers.0.remove(&path);
        self.documents.remove(&path);
        self.look_at_disk();
    }

    /// Forgets what was read from disk, and finds out again which file includes which.
    pub fn look_at_disk(&mut self) {
        let nearby: BTreeSet<&Path> =
            self.open_files().flat_map(|file| file.ancestors().skip(1).take(1 + FOLDERS_UP)).collect();
        self.includes = Includes::survey(&self.folders, &nearby, &self.buffers);
        self.analysed.get_mut().clear();
    }

    pub fn buffers(&self) -> &Buffers {
        &self.buffers
    }

    pub fn open_files(&self) -> impl Iterator<Item = &Path> {
        self.documents.keys().map(PathBuf::as_path)
    }

    pub fn version(&self, file: &Path) -> Option<i32> {
        self.documents.get(file).map(|document| document.version)
    }

    /// The editor's own name for a file. The files that are built into the compiler have none.
    pub fn uri(&self, file: &Path) -> Option<Uri> {
        self.documents.get(file).map(|document| document.uri.clone()).or_else(|| Uri::from_file_path(file).ok())
    }

    /// The program through which a file is best seen.
    pub fn program(&self, file: &Path) -> Option<Rc<Program>> {
        self.programs(file).next()
    }

    /// Each program that includes a file, those with an open main file first; or else the file as its own program.
    pub fn programs<'a>(&'a self, file: &'a Path) -> impl Iterator<Item = Rc<Program>> {
        let mut mains = self.includes.possible_includers(file);
        mains.sort_by_cached_key(|main| (self.includes.may_be_included(main), !self.documents.contains_key(*main)));
        let mut found: Vec<Rc<Program>> = Vec::new();
        mains.into_iter().chain([file]).filter_map(move |main| {
            if found.iter().any(|program| program.file(main).is_some()) {
                return None;
            }
            let program = self.analyse(main);
            program.file(file)?;
            found.push(program.clone());
            Some(program)
        })
    }

    fn analyse(&self, main: &Path) -> Rc<Program> {
        let mut analysed = self.analysed.borrow_mut();
        analysed.entry(main.to_owned()).or_insert_with(|| Rc::new(Program::analyse(main, &self.buffers))).clone()
    }
}
