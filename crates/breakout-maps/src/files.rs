//! Reads a level's files, from a disk or through the caller's resolver.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use crate::error::{Budget, ErrorKind, Fault, Result};
use crate::limits::MAX_BYTES;

pub(crate) struct Files<'a> {
    resolver: &'a mut dyn FnMut(&Path) -> io::Result<Vec<u8>>,
    pub bytes: Budget,
}

impl<'a> Files<'a> {
    pub fn new(resolver: &'a mut dyn FnMut(&Path) -> io::Result<Vec<u8>>) -> Self {
        Self { resolver, bytes: Budget::new("bytes", MAX_BYTES) }
    }

    /// `role` says what the file is to the level.
    pub fn read(&mut self, path: &Path, role: &str) -> Result<String> {
        let bytes = (self.resolver)(path).map_err(|error| {
            let is_large = error.kind() == io::ErrorKind::FileTooLarge;
            let kind = if is_large { ErrorKind::TooLarge } else { ErrorKind::Unreadable };
            Fault(kind, format!("cannot read {role}: {error}")).in_file(path)
        })?;
        self.bytes.spend(bytes.len() as u64).map_err(|fault| fault.in_file(path))?;
        Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
    }
}

pub(crate) fn read_from_disk(path: &Path) -> io::Result<Vec<u8>> {
    // To open a pipe would wait for ever.
    let about = std::fs::metadata(path)?;
    if !about.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    if about.len() > MAX_BYTES {
        let cause = format!("it has more than {MAX_BYTES} bytes, which is the limit");
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, cause));
    }
    let mut bytes = Vec::with_capacity(about.len() as usize);
    File::open(path)?.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The file that another refers to. As in the editors, `..` takes off the folder before it, which an asset server needs.
pub(crate) fn beside(file: &Path, reference: &str) -> PathBuf {
    let mut path = PathBuf::new();
    for part in file.with_file_name("").join(reference.replace('\\', "/")).components() {
        match (part, path.components().next_back()) {
            (Component::CurDir, _) => {}
            (Component::ParentDir, Some(Component::Normal(_))) => _ = path.pop(),
            _ => path.push(part),
        }
    }
    path
}

/// A path that leads from the file `holder`, as it leads from where `holder` does. It is the same text on every platform.
pub(crate) fn rebase(holder: &str, path: &str) -> String {
    // A colon is that of a drive or of a URL.
    if path.is_empty()
        || path.starts_with(['/', '\\'])
        || path.split('/').next().is_some_and(|it| it.contains(':'))
    {
        return path.into();
    }
    let mut parts: Vec<&str> = Vec::new();
    let folder = holder.rsplit_once(['/', '\\']).map(|(folder, _)| folder);
    for part in folder.into_iter().chain([path]).flat_map(|path| path.split(['/', '\\'])) {
        match (part, parts.last()) {
            (".", _) => {}
            ("..", Some(&last)) if !matches!(last, "" | "..") => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    if parts.is_empty() { ".".into() } else { parts.join("/") }
}
