//! What is solid when a game has no rules of its own.

use crate::item::{Item, Label};
use crate::level::Property;
use crate::role::Role;

/// The words that authors mark their solids with.
const MARKS: [&str; 4] = ["collides", "collide", "collision", "solid"];

impl Item<'_> {
    /// What it is with no rules. These are solid, and the rest is nothing:
    ///
    /// - The collision shapes of tiles.
    /// - The tiles, Tiled objects and IntGrid cells that are drawn in a layer whose name begins with "colli". LDtk's
    ///   entities and automatic tiles are not.
    /// - What is marked `collides`, `collide`, `collision` or `solid`, by a true [property](Self::property), a class, a tag or the
    ///   name of an IntGrid value.
    ///
    /// The case of a word makes no difference.
    pub fn by_default(&self) -> Role {
        let is_solid = self.shape.is_some()
            || (self.is_drawn && is_named_for_collision(self.layer))
            || MARKS.iter().any(|mark| self.is_marked(mark));
        if is_solid { Role::SOLID } else { Role::NOTHING }
    }

    fn is_marked(&self, mark: &str) -> bool {
        let mut properties = self.labels().flat_map(|label| &label.properties);
        self.kinds().any(|word| word.eq_ignore_ascii_case(mark))
            || properties
                .find(|(name, _)| name.eq_ignore_ascii_case(mark))
                .is_some_and(|(_, value)| says_yes(value))
    }

    /// Its classes and tags, and the name of its IntGrid value.
    pub(crate) fn kinds(&self) -> impl Iterator<Item = &String> {
        let words = self.labels().flat_map(|label| [&label.class].into_iter().chain(&label.tags));
        words.chain(self.value.map(|value| &value.name))
    }
}

pub(crate) fn is_mark(word: &str) -> bool {
    MARKS.iter().any(|mark| word.eq_ignore_ascii_case(mark))
}

fn is_named_for_collision(layer: &Label) -> bool {
    layer.name.get(..5).is_some_and(|start| start.eq_ignore_ascii_case("colli"))
}

/// Before Tiled had check boxes, authors typed the answer.
pub(crate) fn says_yes(value: &Property) -> bool {
    match value {
        Property::Text(text) => ["true", "yes", "1"].iter().any(|yes| text.trim().eq_ignore_ascii_case(yes)),
        _ => value.is_true() || value.number() == Some(1.0),
    }
}
