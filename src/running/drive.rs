//! Takes a folder or a disk image; gives drive 8's files, and afterwards writes back what the program saved.
//!
//! The emulator sees only a list of names and bytes. A name from the program becomes a host name by
//! [`host_name`] alone, which gives no separator and no leading dot, so nothing outside the folder can be reached.

use std::fs;
use std::path::{Path, PathBuf};

use breadbin_emulator::{DiskFile, FileKind};

use crate::failure::{Failure, Result};
use crate::host::console;
use crate::host::files::{self, Outputs};

/// The capacity of a 1541 disk. A larger file in the folder is not one for the C64.
const LARGEST_FILE: u64 = 664 * 254;
const MOST_FILES: usize = 2000;
const EXTENSIONS: [(FileKind, &str); 3] =
    [(FileKind::Program, "prg"), (FileKind::Sequential, "seq"), (FileKind::User, "usr")];

pub struct Drive {
    path: PathBuf,
    /// What was there at the start, each with the host file that it came from.
    files: Vec<(DiskFile, PathBuf)>,
}

impl Drive {
    pub fn open(path: &Path) -> Result<Self> {
        Ok(Self { path: path.to_owned(), files: read_folder(path)? })
    }

    pub fn files(&self) -> Vec<DiskFile> {
        self.files.iter().map(|(file, _)| file.clone()).collect()
    }

    /// Adds the files that are new or changed. One that the program scratched stays in the folder.
    pub fn write_back(&self, disk: &[DiskFile], outputs: &mut Outputs) {
        for file in disk {
            let earlier = self.files.iter().find(|(earlier, _)| earlier.name == file.name);
            match earlier {
                Some((earlier, _)) if earlier.bytes == file.bytes => {}
                Some((_, path)) => outputs.add(path, file.bytes.clone()),
                None => {
                    let path = self.path.join(host_name(file));
                    // The program could not see it, so it is a link, a folder or too large.
                    if path.symlink_metadata().is_ok() {
                        console::warning(&format!("the program saved {}, but that name is taken", path.display()));
                    } else {
                        outputs.add(&path, file.bytes.clone());
                    }
                }
            }
        }
    }
}

/// The plain files of a folder. Links are left out, as they may lead anywhere.
fn read_folder(folder: &Path) -> Result<Vec<(DiskFile, PathBuf)>> {
    let fail = |error| Failure::io("use as drive 8", folder, &error);
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder).map_err(fail)? {
        let entry = entry.map_err(fail)?;
        let hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        if !hidden && entry.metadata().is_ok_and(|metadata| metadata.is_file() && metadata.len() <= LARGEST_FILE) {
            paths.push(entry.path());
        }
        if paths.len() > MOST_FILES {
            return Err(Failure::Call(format!(
                "{} has over {MOST_FILES} files, too many for drive 8",
                folder.display()
            )));
        }
    }
    paths.sort();
    let (mut disk, mut aliases) = (Vec::new(), Vec::new());
    for path in paths {
        let file = DiskFile { bytes: files::read(&path)?, ..name_on_disk(&path) };
        // Programs written for VICE's folder drive ask for "font.prg", and others for "font".
        let whole_name = disk_name(&path.file_name().unwrap_or_default().to_string_lossy());
        if whole_name != file.name {
            aliases.push((DiskFile { name: whole_name, ..file.clone() }, path.clone()));
        }
        disk.push((file, path));
    }
    Ok([disk, aliases].concat())
}

/// An empty file with the name and kind that a host file has on a disk: `.prg`, `.seq` and `.usr` give the kind.
pub fn name_on_disk(path: &Path) -> DiskFile {
    let (name, kind) = match EXTENSIONS.iter().find(|(_, extension)| files::has_extension(path, extension)) {
        Some(&(kind, _)) => (path.file_stem(), kind),
        None => (path.file_name(), FileKind::Program),
    };
    DiskFile { name: disk_name(&name.unwrap_or_default().to_string_lossy()), kind, bytes: Vec::new() }
}

/// Letters of either case become the unshifted ones, and `%C1` the code $C1.
fn disk_name(host_name: &str) -> Vec<u8> {
    let mut rest = host_name.as_bytes();
    let mut name = Vec::new();
    while let [first, after @ ..] = rest {
        let digits = after.get(..2).filter(|digits| *first == b'%' && digits.iter().all(u8::is_ascii_hexdigit));
        let code = digits.and_then(|digits| u8::from_str_radix(str::from_utf8(digits).ok()?, 16).ok());
        name.push(code.unwrap_or(first.to_ascii_uppercase()));
        rest = if code.is_some() { &after[2..] } else { after };
    }
    name
}

fn host_name(file: &DiskFile) -> String {
    let spell = |(index, &code): (usize, &u8)| match code {
        b'A'..=b'Z' | b'0'..=b'9' => char::from(code.to_ascii_lowercase()).to_string(),
        b'.' | b' ' | b'-' | b'_' | b'+' if index > 0 => char::from(code).to_string(),
        _ => format!("%{code:02X}"),
    };
    let (_, extension) = EXTENSIONS.iter().find(|(kind, _)| *kind == file.kind).expect("every kind is listed");
    format!("{}.{extension}", file.name.iter().enumerate().map(spell).collect::<String>())
}

#[test]
fn every_name_stays_in_the_folder_and_comes_back() {
    let names = (0..=255).map(|code| vec![code, b'A', code]).chain([b"../../X".to_vec(), b"C:\\%41".to_vec()]);
    for name in names {
        let file = DiskFile { name, kind: FileKind::Sequential, bytes: Vec::new() };
        let host = host_name(&file);
        assert!(!host.contains(['/', '\\', ':', '\0']) && !host.starts_with('.'), "{host}");
        assert_eq!(name_on_disk(Path::new(&host)), file);
    }
}
