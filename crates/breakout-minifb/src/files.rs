//! Reading files up to a limit, and writing them so that a failure destroys nothing.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::error::Result;

/// What is being written. Only a file of the same kind, or an empty one, is ever replaced.
#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Picture,
    Replay,
}

impl Kind {
    fn may_replace(self, older: &File) -> io::Result<()> {
        let mut start = Vec::new();
        older.take(16).read_to_end(&mut start)?;
        let (fits, name) = match self {
            Self::Picture => (start.starts_with(b"\x89PNG\r\n\x1a\n"), "a PNG picture"),
            // The version that follows is no character of a text that begins with this word.
            Self::Replay => (matches!(start.strip_prefix(b"BREAKOUT"), Some([1..b'\t', ..])), "a replay"),
        };
        if fits || start.is_empty() {
            return Ok(());
        }
        Err(io::Error::other(format!("it exists, and is not {name}. Choose another name")))
    }
}

/// The contents of a file, cut one byte past `limit`, so that its reader can refuse it.
pub(crate) fn read(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes));
    read.map_err(|error| format!("cannot read {}: {error}", path.display()))?;
    Ok(bytes)
}

/// Fails as [`write()`] would, so that nobody plays a whole game first. It changes no file.
pub(crate) fn check_writable(path: &Path, kind: Kind) -> Result {
    if is_stream(path) { Ok(()) } else { name_the_file(path, draft(&resolved(path), kind).map(drop)) }
}

/// Writes beside the file, and then takes its place, so that an older one is either kept or replaced whole.
pub(crate) fn write(path: &Path, kind: Kind, bytes: &[u8]) -> Result {
    let replace = || {
        let target = resolved(path);
        let mut draft = draft(&target, kind)?;
        draft.as_file_mut().write_all(bytes)?;
        draft.as_file().sync_all()?;
        draft.persist(target).map(drop).map_err(|failure| failure.error)
    };
    name_the_file(path, if is_stream(path) { fs::write(path, bytes) } else { replace() })
}

/// Whether writing one would replace the other.
pub(crate) fn are_the_same(a: &Path, b: &Path) -> bool {
    !is_stream(a) && resolved(a) == resolved(b)
}

/// A device or a pipe, which must be written to and not replaced.
pub(crate) fn is_stream(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// The path with its links followed, as far as it exists.
fn resolved(path: &Path) -> PathBuf {
    let in_its_folder = || Some(folder(path).canonicalize().ok()?.join(file_name(path)?));
    path.canonicalize().ok().or_else(in_its_folder).unwrap_or_else(|| path.into())
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// `None` for a path that can only be a folder's.
fn file_name(path: &Path) -> Option<&std::ffi::OsStr> {
    let text = path.as_os_str().as_encoded_bytes();
    path.file_name().filter(|name| text.ends_with(name.as_encoded_bytes()))
}

/// An empty file beside `target`, with the permissions that it has or would get.
fn draft(target: &Path, kind: Kind) -> io::Result<NamedTempFile> {
    let permissions = match OpenOptions::new().read(true).write(true).open(target) {
        Ok(older) => Some(kind.may_replace(&older).and_then(|()| older.metadata())?.permissions()),
        Err(error) if error.kind() == io::ErrorKind::NotFound && file_name(target).is_some() => None,
        Err(error) => return Err(error),
    };
    let draft = tempfile::Builder::new().make_in(folder(target), |path| File::create_new(path))?;
    permissions.map_or(Ok(()), |permissions| draft.as_file().set_permissions(permissions))?;
    Ok(draft)
}

fn name_the_file(path: &Path, result: io::Result<()>) -> Result {
    Ok(result.map_err(|error| format!("cannot write {}: {error}", path.display()))?)
}
