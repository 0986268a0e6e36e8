//! The tilesets and templates that a map refers to, each read once.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use glam::DVec2;

use super::drawn::inherit;
use super::schema;
use super::tileset::{ID_BITS, Tileset};
use super::xml::parse;
use crate::error::Result;
use crate::files::{Files, beside};

/// The tilesets of a map or of a template, sorted by their first global ids.
#[derive(Default)]
pub(super) struct Tilesets(Vec<(u32, Rc<Tileset>)>);

pub(super) struct Library<'a, 'b> {
    pub files: &'a mut Files<'b>,
    cell_size: DVec2,
    tilesets: HashMap<PathBuf, Rc<Tileset>>,
    templates: HashMap<PathBuf, Template>,
}

struct Template {
    object: schema::Object,
    tilesets: Rc<Tilesets>,
    bytes: u64,
}

impl Tilesets {
    /// The tileset of a global id, and the tile's id there. It needs no count of tiles, which old files lack.
    pub fn find(&self, gid: u32) -> Option<(&Tileset, u32)> {
        let (first, tileset) = self.0[..self.0.partition_point(|entry| entry.0 <= gid & ID_BITS)].last()?;
        Some((tileset, (gid & ID_BITS) - first))
    }
}

impl<'a, 'b> Library<'a, 'b> {
    pub fn new(files: &'a mut Files<'b>, cell_size: DVec2) -> Self {
        Self { files, cell_size, tilesets: HashMap::new(), templates: HashMap::new() }
    }

    pub fn tilesets(&mut self, given: Vec<schema::Tileset>, file: &Path) -> Result<Tilesets> {
        let tilesets = given.into_iter().map(|tileset| Ok((tileset.first_gid, self.tileset(tileset, file)?)));
        let mut tilesets: Vec<(u32, Rc<Tileset>)> = tilesets.collect::<Result<_>>()?;
        tilesets.sort_by_key(|entry| entry.0);
        Ok(Tilesets(tilesets))
    }

    fn tileset(&mut self, given: schema::Tileset, file: &Path) -> Result<Rc<Tileset>> {
        let Some(path) = given.source.as_deref().map(|source| beside(file, source)) else {
            return self.build(given, file);
        };
        if !self.tilesets.contains_key(&path) {
            let text = self.files.read(&path, &format!("a tileset of {}", file.display()))?;
            let tileset = self.build(parse(&text, "tileset", &path)?, &path)?;
            self.tilesets.insert(path.clone(), tileset);
        }
        Ok(Rc::clone(&self.tilesets[&path]))
    }

    fn build(&mut self, mut given: schema::Tileset, file: &Path) -> Result<Rc<Tileset>> {
        // A collision shape shows no tile, so its template's tileset is not read, which could lead back here.
        for shape in given.tiles.iter_mut().flat_map(|tile| &mut tile.shapes.objects) {
            if let Some(reference) = &shape.template {
                *shape = inherit(shape.clone(), self.read_template(&beside(file, reference), file)?.0.object);
            }
        }
        Ok(Rc::new(Tileset::new(given, self.cell_size)))
    }

    fn read_template(&mut self, path: &Path, file: &Path) -> Result<(schema::Template, u64)> {
        let text = self.files.read(path, &format!("a template of {}", file.display()))?;
        Ok((parse(&text, "template", path)?, text.len() as u64))
    }

    /// An object with what its template gives it. If that is its tile, the template's tilesets come too.
    pub fn complete(
        &mut self,
        object: schema::Object,
        file: &Path,
    ) -> Result<(schema::Object, Option<Rc<Tilesets>>)> {
        let Some(path) = object.template.as_deref().map(|reference| beside(file, reference)) else {
            return Ok((object, None));
        };
        if !self.templates.contains_key(&path) {
            let (schema::Template { tileset, object }, bytes) = self.read_template(&path, file)?;
            let tilesets = Rc::new(self.tilesets(tileset.into_iter().collect(), &path)?);
            self.templates.insert(path.clone(), Template { object, tilesets, bytes });
        }
        let template = &self.templates[&path];
        self.files.bytes.spend(template.bytes).map_err(|fault| fault.in_file(file))?;
        let tilesets = object.gid.is_none().then(|| Rc::clone(&template.tilesets));
        Ok((inherit(object, template.object.clone()), tilesets))
    }
}
