//! What a load gives back.

use std::collections::BTreeMap;

use breakout_core::{Aabb, BodyId, Vec2, World};

use crate::error::Warning;

/// A level that is in a world. Its places and sizes are in the world's units.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Level {
    /// All that it added to the world.
    pub bodies: Vec<BodyId>,
    /// Those of them that are tile maps, each with the name of its layer. A layer is one map, unless its parts lie far apart,
    /// overlap or have more than 4,096 different tiles.
    pub tile_maps: Vec<(String, BodyId)>,
    /// Its layers in the order of the file, each with what it gave. Groups are left out, and an LDtk layer is here once for all levels.
    pub layers: Vec<Layer>,
    /// Tiled's objects or LDtk's entities, solid or not, in the order of the file.
    pub objects: Vec<Object>,
    /// The Tiled map, or each LDtk level that was loaded.
    pub areas: Vec<Area>,
    /// The box that holds those.
    pub bounds: Aabb,
    /// The size of a cell of the map's grid, or of the project's default one.
    pub cell_size: Vec2,
    /// What was mended or skipped, of which only the first hundred are kept. Then what looks meant to be solid but is not, or
    /// that nothing is solid.
    pub warnings: Vec<Warning>,
}

/// What became of a layer.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Layer {
    /// Its name or identifier.
    pub name: String,
    /// Whether it gave anything solid or one-way. A sensor is neither.
    pub has_solids: bool,
    /// All that it added to the world, sensors too.
    pub bodies: Vec<BodyId>,
}

/// A Tiled map, or one level of an LDtk project.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Area {
    /// The name of the map's file without its extension, or the level's identifier.
    pub name: String,
    /// The map's class. A level of LDtk has none.
    pub class: String,
    /// Where it lies. That of an infinite map holds its chunks and objects.
    pub bounds: Aabb,
    /// The level's depth. A Tiled map has 0.
    pub depth: i32,
    /// The map's properties, or the level's fields.
    pub properties: Properties,
}

/// An object of Tiled, or an entity of LDtk.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Object {
    /// What a [reference](Property::Reference) knows it by: Tiled's number, or LDtk's `iid`.
    pub id: String,
    /// Its name. An entity has its identifier here and as its class.
    pub name: String,
    /// Its class, which older versions of Tiled call its type. With none of its own, it has its tile's.
    pub class: String,
    /// An entity's tags.
    pub tags: Vec<String>,
    /// The name of its layer.
    pub layer: String,
    /// Its place among the level's [areas](Level::areas).
    pub area: usize,
    /// The point that the editor places it by: a corner, or an entity's pivot.
    pub position: Vec2,
    /// The middle of its box.
    pub center: Vec2,
    /// The size of its box, before that is turned.
    pub size: Vec2,
    /// How far it is turned, in radians from +x toward +y.
    pub angle: f32,
    /// The points of a polygon or a polyline, in the world, as for a path to patrol.
    pub points: Vec<Vec2>,
    /// Its own properties, over those of its template and its tile.
    pub properties: Properties,
    /// What the rules made of it in the world.
    pub bodies: Vec<BodyId>,
}

/// Properties or fields, by name. One that has no value is left out, as is a reference to no object.
pub type Properties = BTreeMap<String, Property>;

/// The value of a property of Tiled, or of a field of LDtk.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Property {
    /// A check box.
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// Any other number.
    Float(f64),
    /// A text, a color, a choice from a list, or a file's path. That leads from the folder of the map or project.
    Text(String),
    /// The middle of a cell, in the world.
    Point(Vec2),
    /// The [id](Object::id) of an object.
    Reference(String),
    /// Several values.
    List(Vec<Property>),
    /// A value with members of its own.
    Class(Properties),
}

impl Property {
    /// Whether it is a check box that is ticked, or the text `true`, which is all that old versions of Tiled had.
    pub fn is_true(&self) -> bool {
        *self == Self::Bool(true) || self.text() == Some("true")
    }

    /// Its value if it is a number, or a text that spells one.
    pub fn number(&self) -> Option<f64> {
        match *self {
            Self::Int(number) => Some(number as f64),
            Self::Float(number) => Some(number),
            _ => self.text()?.trim().parse().ok(),
        }
    }

    /// Its value if it is a text.
    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }
}

impl Level {
    /// The first object with this name or class, in any case.
    pub fn object(&self, word: &str) -> Option<&Object> {
        self.objects
            .iter()
            .find(|object| [&object.name, &object.class].iter().any(|it| it.eq_ignore_ascii_case(word)))
    }

    /// Takes out of the world all of its bodies that are still there.
    pub fn remove(&self, world: &mut World) {
        self.bodies.iter().for_each(|&body| _ = world.remove(body));
    }
}
