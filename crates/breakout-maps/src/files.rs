//! Reads a level's files, from a disk or through the caller's resolver. A level may come from a stranger, so it gets only files
//! of the kinds that levels refer to.

use std::fmt;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::error::{Budget, Error, ErrorKind, Fault, Result};
use crate::limits::{MAX_BYTES, MAX_ELEMENTS};
use crate::paths::beside;

pub(crate) type Resolver<'a> = dyn FnMut(&Path, Kind) -> io::Result<Vec<u8>> + 'a;

pub(crate) struct Files<'a> {
    resolver: &'a mut Resolver<'a>,
    pub bytes: Budget,
    pub elements: Budget,
}

/// What a file is to a level.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    /// The one that the game asked for.
    Main,
    Tileset,
    Template,
    LdtkLevel,
}

/// The text of a file.
pub(crate) struct Document {
    pub path: PathBuf,
    pub kind: Kind,
    pub text: String,
}

impl Kind {
    fn name(self) -> &'static str {
        match self {
            Self::Main => "map",
            Self::Tileset => "tileset",
            Self::Template => "template",
            Self::LdtkLevel => "level",
        }
    }

    /// The error says what the name should end in.
    fn check_extension(self, path: &Path) -> Result<(), String> {
        let allowed: &[&str] = match self {
            Self::Main => return Ok(()),
            Self::Tileset => &["tsx", "tsj", "json", "xml"],
            Self::Template => &["tx", "tj", "json", "xml"],
            Self::LdtkLevel => &["ldtkl"],
        };
        let is_allowed =
            allowed.iter().any(|one| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(one)));
        if is_allowed { Ok(()) } else { Err(format!("does not end in .{}", allowed.join(" or ."))) }
    }
}

impl<'a> Files<'a> {
    pub fn new(resolver: &'a mut Resolver<'a>) -> Self {
        Self {
            resolver,
            bytes: Budget::new("bytes", MAX_BYTES),
            elements: Budget::new("elements", MAX_ELEMENTS),
        }
    }

    pub fn read_main(&mut self, path: &Path) -> Result<Document> {
        self.read(path.into(), Kind::Main, "the level")
    }

    /// Reads the file that `holder` refers to.
    pub fn follow(&mut self, holder: &Path, reference: &str, kind: Kind) -> Result<Document> {
        let (path, role) = (beside(holder, reference), format!("a {} of {}", kind.name(), holder.display()));
        let refuse = |cause: &str| {
            Fault(ErrorKind::Unsupported, format!("it is not opened as {role}, as {cause}")).in_file(&path)
        };
        // To open such a path, Windows would log in to another computer, or open a device.
        if ["//", "/??"].iter().any(|start| reference.replace('\\', "/").starts_with(start)) {
            return Err(refuse("its path is that of a network share or a device"));
        }
        kind.check_extension(&path).map_err(|cause| refuse(&format!("its name {cause}")))?;
        self.read(path, kind, &role)
    }

    fn read(&mut self, path: PathBuf, kind: Kind, role: &str) -> Result<Document> {
        let bytes = (self.resolver)(&path, kind).map_err(|error| {
            let is_large = error.kind() == io::ErrorKind::FileTooLarge;
            let kind = if is_large { ErrorKind::TooLarge } else { ErrorKind::Unreadable };
            Fault(kind, format!("cannot read {role}: {error}")).in_file(&path)
        })?;
        self.bytes.spend(bytes.len() as u64).map_err(|fault| fault.in_file(&path))?;
        Ok(Document { path, kind, text: encoding_rs::UTF_8.decode(&bytes).0.into_owned() })
    }
}

impl Document {
    /// Its first character that is no white space, which tells XML from JSON.
    pub fn start(&self) -> Option<char> {
        self.text.trim_start().chars().next()
    }

    /// Says that it is not of its kind, and nothing of what it is.
    pub fn refuse_as_other(&self) -> Error {
        let editor = if self.kind == Kind::LdtkLevel { "LDtk" } else { "Tiled" };
        Fault::malformed(format!("it is no {editor} {}", self.kind.name())).in_file(&self.path)
    }

    /// A parser's own words may quote the file. They are left out for a file that a level named, which could be anyone's.
    pub fn parse_fault(&self, summary: &str, parser_says: impl fmt::Display) -> Fault {
        let words = parser_says.to_string();
        // What serde says that it missed or expected is the schema's own.
        match words.rsplit_once(", expected ").filter(|_| words.starts_with("invalid ")) {
            _ if self.kind == Kind::Main || words.starts_with("missing field") => {
                Fault::malformed(&words).of(summary)
            }
            Some((_, expected)) => Fault::malformed(format!("expected {expected}")).of(summary),
            None => Fault::malformed(summary),
        }
    }
}

pub(crate) fn read_from_disk(path: &Path, kind: Kind) -> io::Result<Vec<u8>> {
    // To open a pipe would wait for ever.
    let about = fs::metadata(path)?;
    if !about.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    if path.is_symlink() {
        kind.check_extension(&fs::canonicalize(path)?)
            .map_err(|cause| io::Error::other(format!("it is a link to a file whose name {cause}")))?;
    }
    if about.len() > MAX_BYTES {
        let cause = format!("it has more than {MAX_BYTES} bytes, which is the limit");
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, cause));
    }
    let mut bytes = Vec::with_capacity(about.len() as usize);
    File::open(path)?.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
