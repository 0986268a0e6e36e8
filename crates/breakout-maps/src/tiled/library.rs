//! The tilesets and templates that a map refers to, each read once.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use glam::DVec2;

use super::drawn::inherit;
use super::properties::rebase_files;
use super::tileset::{ID_BITS, Tileset};
use super::{parse, schema};
use crate::error::Result;
use crate::files::{Files, Kind};
use crate::paths::{beside, rebase};

/// The tilesets of a map or of a template, sorted by their first global ids.
#[derive(Default)]
pub(super) struct Tilesets(Vec<(u32, Rc<Tileset>)>);

pub(super) struct Library<'a, 'b> {
    pub files: &'a mut Files<'b>,
    map: Holder,
    cell_size: DVec2,
    tilesets: HashMap<PathBuf, Rc<Tileset>>,
    templates: HashMap<PathBuf, Template>,
}

/// A file that refers to others.
#[derive(Clone)]
struct Holder {
    path: PathBuf,
    /// The same file as the map would refer to it.
    from_map: String,
}

struct Template {
    file: Holder,
    object: schema::Object,
    /// Its tileset is read only once an object shows its tile.
    unread: Option<schema::Tileset>,
    tilesets: Rc<Tilesets>,
    bytes: u64,
}

/// Tiled has these tiles built in for the rules of automapping, and a map can keep a reference to them.
const BUILT_IN: [&str; 2] = [":/automap-tiles.tsx", "qrc:/automap-tiles.tsx"];

impl Holder {
    fn follow(&self, reference: &str) -> Self {
        Self { path: beside(&self.path, reference), from_map: rebase(&self.from_map, reference) }
    }
}

impl Tilesets {
    /// The tileset of a global id, and the tile's id there. It needs no count of tiles, which old files lack.
    pub fn find(&self, gid: u32) -> Option<(&Tileset, u32)> {
        let (first, tileset) = self.0[..self.0.partition_point(|entry| entry.0 <= gid & ID_BITS)].last()?;
        Some((tileset, (gid & ID_BITS) - first))
    }
}

impl<'a, 'b> Library<'a, 'b> {
    pub fn new(files: &'a mut Files<'b>, map: &Path, cell_size: DVec2) -> Self {
        let map = Holder { path: map.into(), from_map: String::new() };
        Self { files, map, cell_size, tilesets: HashMap::new(), templates: HashMap::new() }
    }

    /// Those of the map.
    pub fn tilesets(&mut self, given: Vec<schema::Tileset>) -> Result<Tilesets> {
        let map = self.map.clone();
        let tilesets = given.into_iter().map(|tileset| Ok((tileset.first_gid, self.tileset(tileset, &map)?)));
        let mut tilesets: Vec<(u32, Rc<Tileset>)> = tilesets.collect::<Result<_>>()?;
        tilesets.sort_by_key(|entry| entry.0);
        Ok(Tilesets(tilesets))
    }

    /// An object of the map, with what its template gives it. If that is its tile, the template's tileset comes too.
    pub fn complete(&mut self, mut object: schema::Object) -> Result<(schema::Object, Option<Rc<Tilesets>>)> {
        let Some(reference) = object.template.take() else { return Ok((object, None)) };
        let (map, has_own_tile) = (self.map.clone(), object.gid.0 != 0);
        let template = self.template(&reference, &map)?;
        let object = inherit(object, template.object.clone());
        if has_own_tile {
            return Ok((object, None));
        }
        if let Some(given) = template.unread.take() {
            let file = template.file.clone();
            let tilesets = Tilesets(vec![(given.first_gid, self.tileset(given, &file)?)]);
            self.template(&reference, &map)?.tilesets = Rc::new(tilesets);
        }
        Ok((object, Some(Rc::clone(&self.templates[&beside(&map.path, &reference)].tilesets))))
    }

    fn tileset(&mut self, given: schema::Tileset, holder: &Holder) -> Result<Rc<Tileset>> {
        let Some(source) = given.source.as_deref().filter(|source| !BUILT_IN.contains(source)) else {
            return self.build(given, holder);
        };
        let file = holder.follow(source);
        if !self.tilesets.contains_key(&file.path) {
            let document = self.files.follow(&holder.path, source, Kind::Tileset)?;
            let given = parse::tileset(&document, &mut self.files.elements)?;
            let tileset = self.build(given, &file)?;
            self.tilesets.insert(file.path.clone(), tileset);
        }
        Ok(Rc::clone(&self.tilesets[&file.path]))
    }

    fn build(&mut self, mut given: schema::Tileset, file: &Holder) -> Result<Rc<Tileset>> {
        self.rebase(&mut given.properties, file)?;
        for tile in &mut given.tiles {
            self.rebase(&mut tile.properties, file)?;
            self.rebase(&mut tile.shapes.properties, file)?;
            for shape in &mut tile.shapes.objects {
                self.rebase(&mut shape.properties, file)?;
                // A collision shape shows no tile, so its template's tileset is not read, which could lead back here.
                if let Some(reference) = shape.template.take() {
                    *shape = inherit(std::mem::take(shape), self.template(&reference, file)?.object.clone());
                }
            }
        }
        Ok(Rc::new(Tileset::new(given, self.cell_size)))
    }

    /// Each use counts its bytes, as each makes a copy.
    fn template(&mut self, reference: &str, holder: &Holder) -> Result<&mut Template> {
        let file = holder.follow(reference);
        let template = match self.templates.remove(&file.path) {
            Some(template) => template,
            None => self.read_template(reference, holder)?,
        };
        self.files.bytes.spend(template.bytes).map_err(|fault| fault.in_file(&holder.path))?;
        Ok(self.templates.entry(template.file.path.clone()).or_insert(template))
    }

    fn read_template(&mut self, reference: &str, holder: &Holder) -> Result<Template> {
        let (file, before) = (holder.follow(reference), self.files.bytes.spent());
        let document = self.files.follow(&holder.path, reference, Kind::Template)?;
        let schema::Template { tileset, mut object } = parse::template(&document, &mut self.files.elements)?;
        self.rebase(&mut object.properties, &file)?;
        let bytes = self.files.bytes.spent() - before + file.path.as_os_str().len() as u64;
        Ok(Template { file, object, unread: tileset, tilesets: Rc::default(), bytes })
    }

    fn rebase(&mut self, properties: &mut schema::PropertyList, file: &Holder) -> Result<()> {
        if file.from_map.is_empty() {
            return Ok(());
        }
        rebase_files(&mut properties.items, &file.from_map, &mut self.files.bytes)
            .map_err(|fault| fault.in_file(&file.path))
    }
}
