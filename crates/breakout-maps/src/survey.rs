//! Notes what the rules were shown and what they left out, to tell the game why its ground is missing.

use std::collections::{BTreeMap, BTreeSet};

use crate::defaults::{is_mark, says_yes};
use crate::error::Warning;
use crate::item::Item;
use crate::level::{Layer, Property};
use crate::role::Role;

/// How many names of one sort a warning lists, and how many characters of each.
const MAX_NAMES: usize = 40;
const MAX_NAME_LENGTH: usize = 80;

/// Parts of the names that a layer of ground tends to have, the likeliest first.
const GROUND_WORDS: [&str; 7] = ["colli", "solid", "wall", "terrain", "platform", "ground", "block"];

/// Words that are no marks to the default rules, but that an author may have meant as one.
const NEAR_MARKS: [&str; 7] =
    ["collisions", "collider", "colliders", "collidable", "collideable", "colliding", "solids"];

#[derive(Default)]
pub(crate) struct Survey {
    pub layers: Vec<Layer>,
    /// The places of the layers that have a tile, an object or a cell with an outline, and whether any is a cell.
    filled: BTreeMap<usize, bool>,
    properties: Names,
    kinds: Names,
    values: Names,
    /// Each near mark of what was left out, with the first item that had it.
    misses: Vec<(String, String)>,
}

/// The first few different names.
#[derive(Default)]
struct Names {
    seen: BTreeSet<String>,
    has_more: bool,
}

impl Names {
    fn add(&mut self, name: &str) {
        let name = &name[..name.floor_char_boundary(MAX_NAME_LENGTH)];
        if !name.is_empty() && !self.seen.contains(name) {
            self.has_more = self.seen.len() == MAX_NAMES;
            self.seen.extend((!self.has_more).then(|| name.into()));
        }
    }

    fn sentence(&self, sort: &str) -> String {
        let names: Vec<String> = self.seen.iter().map(|name| format!("{name:?}")).collect();
        let more = if self.has_more { " and more" } else { "" };
        if names.is_empty() { String::new() } else { format!(" {sort}: {}{more}.", names.join(", ")) }
    }
}

impl Survey {
    /// It returns the layer's place.
    pub fn add_layer(&mut self, name: &str) -> usize {
        self.layers.push(Layer { name: name.into(), has_solids: false, bodies: Vec::new() });
        self.layers.len() - 1
    }

    pub fn note(&mut self, item: &Item<'_>, role: Role) {
        *self.filled.entry(item.layer_index).or_default() |= item.object.is_none();
        for label in item.labels() {
            label.properties.keys().for_each(|name| self.properties.add(name));
            [&label.class].into_iter().chain(&label.tags).for_each(|word| self.kinds.add(word));
        }
        if let Some(value) = item.value {
            self.values.add(&if value.name.is_empty() {
                value.number.to_string()
            } else {
                value.name.clone()
            });
        }
        if role.is_nothing() && item.by_default().is_nothing() && self.misses.len() < MAX_NAMES {
            let miss = near_marks(item).find(|word| self.misses.iter().all(|miss| miss.0 != *word));
            self.misses.extend(miss.map(|word| (word.into(), item.describe())));
        }
    }

    pub fn warnings(&self) -> Vec<Warning> {
        if !self.layers.iter().any(|layer| layer.has_solids) {
            return vec![self.nothing_is_solid()];
        }
        let warning = |(word, item): &(String, String)| {
            Warning::new(&format!(
                "{item}: it has {word:?}, but is not solid. If it should be, set `collides` to true, or give it a rule"
            ))
        };
        self.misses.iter().map(warning).collect()
    }

    fn nothing_is_solid(&self) -> Warning {
        let mut layers = Names::default();
        self.layers.iter().for_each(|layer| layers.add(&layer.name));
        let sorts = [
            (&layers, "Layers"),
            (&self.properties, "Properties"),
            (&self.kinds, "Classes and tags"),
            (&self.values, "IntGrid values"),
        ];
        let seen: String = sorts.iter().map(|(names, sort)| names.sentence(sort)).collect();
        let advice = match self.likely_ground() {
            Some(name) => format!(
                "To make a layer solid, load with `Loader::new().rules(|item| if item.layer.name == {name:?} {{ Role::SOLID }} else {{ item.by_default() }})`"
            ),
            None => "No layer has a tile, a cell or a shape to make solid".into(),
        };
        Warning::whole(format!("nothing in it is solid.{seen} {advice}"))
    }

    fn likely_ground(&self) -> Option<&str> {
        let rank = |&(name, has_cells): &(&str, bool)| {
            let name = name.to_lowercase();
            let is_scenery = ["back", "fore", "deco", "sky"].iter().any(|word| name.contains(word));
            (
                is_scenery,
                GROUND_WORDS.iter().position(|word| name.contains(word)).unwrap_or(usize::MAX),
                !has_cells,
            )
        };
        let names = self.filled.iter().map(|(&index, &has_cells)| (&*self.layers[index].name, has_cells));
        names.filter(|(name, _)| name.len() <= 4 * MAX_NAME_LENGTH).min_by_key(rank).map(|(name, _)| name)
    }
}

/// What an item has that looks as if it should make it solid.
fn near_marks<'a>(item: &'a Item<'_>) -> impl Iterator<Item = &'a str> {
    // The name of an IntGrid layer is about its values, and not about the tiles that picture them.
    let is_picture = item.tile.is_some() && !item.is_drawn;
    let layers = item.groups.iter().chain([item.layer]).filter(move |_| !is_picture).map(|layer| &layer.name);
    let properties =
        item.labels().flat_map(|label| &label.properties).filter_map(|(name, value)| match value {
            Property::Text(text) if is_mark(text) => Some(text),
            // A true mark was overruled on purpose.
            _ if says_no(value) || (is_mark(name) && says_yes(value)) => None,
            _ => Some(name),
        });
    layers.chain(item.kinds()).chain(properties).map(String::as_str).filter(|word| is_near_mark(word))
}

/// As `Collidable`, `isSolid` and `has_collision` are.
fn is_near_mark(word: &str) -> bool {
    let after =
        |prefix: &str| word.split_at_checked(prefix.len()).filter(|it| it.0.eq_ignore_ascii_case(prefix));
    let stem = ["is", "has", "can"]
        .into_iter()
        .find_map(after)
        .map_or(word, |it| it.1.strip_prefix(['_', '-', ' ']).unwrap_or(it.1));
    is_mark(stem) || NEAR_MARKS.iter().any(|mark| stem.eq_ignore_ascii_case(mark))
}

fn says_no(value: &Property) -> bool {
    match value {
        Property::Text(text) => {
            ["false", "no", "none", "0"].iter().any(|no| text.trim().eq_ignore_ascii_case(no))
        }
        _ => *value == Property::Bool(false) || value.number() == Some(0.0),
    }
}
