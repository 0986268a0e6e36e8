//! Follows the paths that one file holds of another.

use std::path::{Component, Path, PathBuf};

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
