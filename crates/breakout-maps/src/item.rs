//! What the game's rules are asked about.

use std::fmt::Write;

use crate::level::{Properties, Property};

/// What an editor says about a layer, an object, a tileset, a tile, a collision shape or an IntGrid value.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Label {
    /// Its name or identifier. A tile has that of its tileset.
    pub name: String,
    /// Its class. An IntGrid value has the name of its group.
    pub class: String,
    /// The tags of an LDtk entity or tileset, or the enum values that an LDtk tile is tagged with.
    pub tags: Vec<String>,
    /// Its id in Tiled, a tile's id, which counts from 0 in its tileset, or the IntGrid value itself.
    pub number: u32,
    /// Its properties or fields. An LDtk tile has its custom data as the text `customData`. If that is a JSON object, its texts,
    /// numbers and booleans are here too.
    pub properties: Properties,
}

/// Something that may be solid: a tile or an object with no collision shapes, one collision shape of a tile, or an IntGrid value.
///
/// The rules are asked about each object, but only once for all the like cells of a layer. They are asked about the
/// automatic tiles on an IntGrid layer only if those have a tag or custom data.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Item<'a> {
    /// The groups that its layer is in, the outermost first.
    pub groups: &'a [Label],
    /// Its layer.
    pub layer: &'a Label,
    /// The object or entity, unless it is a cell of its layer.
    pub object: Option<&'a Label>,
    /// The tile of that cell or object.
    pub tile: Option<&'a Label>,
    /// The tileset of that tile.
    pub tileset: Option<&'a Label>,
    /// The collision shape of that tile. A tile that has none, or only points, fills the box of its picture.
    pub shape: Option<&'a Label>,
    /// The IntGrid value of that cell.
    pub value: Option<&'a Label>,
    /// Whether the author drew it in its layer, as is not so for LDtk's entities and automatic tiles.
    pub(crate) is_drawn: bool,
    /// The place of its layer among the level's.
    pub(crate) layer_index: usize,
}

impl Label {
    /// About how many bytes it takes to copy it.
    pub(crate) fn weight(&self) -> u64 {
        fn of_all(properties: &Properties) -> usize {
            properties.iter().map(|(name, value)| name.len() + of_one(value)).sum()
        }
        fn of_one(value: &Property) -> usize {
            size_of::<Property>()
                + match value {
                    Property::Text(text) | Property::Reference(text) => text.len(),
                    Property::List(items) => items.iter().map(of_one).sum(),
                    Property::Class(members) => of_all(members),
                    _ => 0,
                }
        }
        let tags: usize = self.tags.iter().map(|tag| size_of::<String>() + tag.len()).sum();
        (self.name.len() + self.class.len() + tags + of_all(&self.properties)) as u64
    }
}

impl<'a> Item<'a> {
    pub(crate) fn of(groups: &'a [Label], layer: &'a Label, layer_index: usize) -> Self {
        Self {
            groups,
            layer,
            object: None,
            tile: None,
            tileset: None,
            shape: None,
            value: None,
            is_drawn: true,
            layer_index,
        }
    }

    /// Its labels, the most particular first.
    pub(crate) fn labels(&self) -> impl Iterator<Item = &'a Label> {
        [self.object, self.shape, self.tile, self.tileset, self.value, Some(self.layer)]
            .into_iter()
            .flatten()
            .chain(self.groups.iter().rev())
    }

    /// Whether any of its labels has this name, class or tag, in any case.
    pub fn is(&self, word: &str) -> bool {
        let mut words =
            self.labels().flat_map(|label| [&label.name, &label.class].into_iter().chain(&label.tags));
        words.any(|it| it.eq_ignore_ascii_case(word))
    }

    /// A property, from the first that has it of its object, shape, tile, tileset, layer and groups.
    pub fn property(&self, name: &str) -> Option<&'a Property> {
        self.labels().find_map(|label| label.properties.get(name))
    }

    /// How a message names it.
    pub(crate) fn describe(&self) -> String {
        let mut text = format!("layer {:?}", self.layer.name);
        let parts =
            [("object", self.object), ("tile", self.tile), ("shape", self.shape), ("value", self.value)];
        for (sort, label) in parts {
            if let Some(Label { name, number, .. }) = label {
                let _ = write!(text, ", {sort} {number}");
                text.extend((!name.is_empty()).then(|| format!(" ({name:?})")));
            }
        }
        text
    }
}
