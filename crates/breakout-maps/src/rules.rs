//! What the game's rules are asked, and what they answer.

use std::fmt::Write;

use breakout_core::{Body, Combine, Shape, Tile};

use crate::level::{Properties, Property};

/// What an editor says about a layer, an object, a tile, a collision shape or an IntGrid value.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Label {
    /// Its name or identifier. A tile has that of its tileset.
    pub name: String,
    /// Its class. An IntGrid value has the name of its group.
    pub class: String,
    /// An entity's tags.
    pub tags: Vec<String>,
    /// Its id in Tiled, which for a tile counts from 0 in its tileset, or the IntGrid value itself.
    pub number: u32,
    /// Its properties or fields.
    pub properties: Properties,
}

/// Something that may be solid: a tile or an object with no collision shapes, one collision shape of a tile, or an IntGrid value.
///
/// The rules are asked about each object, but only once for all the like cells of a layer.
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
    /// The collision shape of that tile. A tile that has none fills the box of its picture.
    pub shape: Option<&'a Label>,
    /// The IntGrid value of that cell.
    pub value: Option<&'a Label>,
    pub(crate) is_entity: bool,
}

impl<'a> Item<'a> {
    pub(crate) fn of(groups: &'a [Label], layer: &'a Label) -> Self {
        Self { groups, layer, object: None, tile: None, shape: None, value: None, is_entity: false }
    }

    /// Its labels, the most particular first.
    fn labels(&self) -> impl Iterator<Item = &'a Label> {
        [self.object, self.shape, self.tile, self.value, Some(self.layer)]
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

    /// A property, from the first that has it of its object, shape, tile, layer and groups.
    pub fn property(&self, name: &str) -> Option<&'a Property> {
        self.labels().find_map(|label| label.properties.get(name))
    }

    /// What it is with no rules. The collision shapes of tiles are solid. So are Tiled's objects and LDtk's IntGrid cells, in a
    /// layer whose name begins with "colli" in any case. The rest is nothing.
    pub fn by_default(&self) -> Role {
        let is_named_so = self.layer.name.get(..5).is_some_and(|start| start.eq_ignore_ascii_case("colli"));
        let is_drawn_to_collide = self.value.is_some() || (self.object.is_some() && !self.is_entity);
        if self.shape.is_some() || (is_named_so && is_drawn_to_collide) { Role::SOLID } else { Role::NOTHING }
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

/// What an [`Item`] is in the world. Its methods are as those of a [`Tile`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Role {
    sort: Sort,
    restitution: f32,
    friction: f32,
    surface_speed: f32,
    combines: [Combine; 2],
    is_pooled: bool,
    layer: u32,
    mask: u32,
    user_data: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Sort {
    Nothing,
    Solid,
    OneWay,
    Sensor,
}

impl Role {
    /// It is left out of the world. An object is still [listed](crate::Level::objects).
    pub const NOTHING: Self = Self {
        sort: Sort::Nothing,
        restitution: 0.0,
        friction: 0.0,
        surface_speed: 0.0,
        combines: [Combine::Max; 2],
        is_pooled: false,
        layer: 1,
        mask: u32::MAX,
        user_data: 0,
    };

    /// Solid from all sides.
    pub const SOLID: Self = Self { sort: Sort::Solid, ..Self::NOTHING };

    /// Solid only from above, however it is flipped or turned.
    pub const ONE_WAY: Self = Self { sort: Sort::OneWay, ..Self::NOTHING };

    /// A sensor, such as a coin, a ladder or water.
    pub const SENSOR: Self = Self { sort: Sort::Sensor, ..Self::NOTHING };

    /// As [`Tile::restitution`].
    pub const fn restitution(self, restitution: f32) -> Self {
        Self { restitution, ..self }
    }

    /// As [`Tile::friction`].
    pub const fn friction(self, friction: f32) -> Self {
        Self { friction, ..self }
    }

    /// As [`Tile::surface_speed`], in the world's units.
    pub const fn surface_speed(self, surface_speed: f32) -> Self {
        Self { surface_speed, ..self }
    }

    /// As [`Tile::restitution_combine`].
    pub const fn restitution_combine(self, rule: Combine) -> Self {
        Self { combines: [rule, self.combines[1]], ..self }
    }

    /// As [`Tile::friction_combine`].
    pub const fn friction_combine(self, rule: Combine) -> Self {
        Self { combines: [self.combines[0], rule], ..self }
    }

    /// As [`Tile::pooled`]. An object is one sensor anyway.
    pub const fn pooled(self, is_pooled: bool) -> Self {
        Self { is_pooled, ..self }
    }

    /// As [`Tile::layer`].
    pub const fn layer(self, layer: u32) -> Self {
        Self { layer, ..self }
    }

    /// As [`Tile::mask`].
    pub const fn mask(self, mask: u32) -> Self {
        Self { mask, ..self }
    }

    /// As [`Tile::user_data`].
    pub const fn user_data(self, user_data: u64) -> Self {
        Self { user_data, ..self }
    }

    pub(crate) fn is_nothing(&self) -> bool {
        self.sort == Sort::Nothing
    }

    /// With no shape, it fills its cell.
    pub(crate) fn tile(&self, shape: Option<Shape>) -> Tile {
        shape
            .map_or(Tile::full(), Tile::shaped)
            .one_way(self.sort == Sort::OneWay)
            .sensor(self.sort == Sort::Sensor)
            .restitution(self.restitution)
            .friction(self.friction)
            .surface_speed(self.surface_speed)
            .restitution_combine(self.combines[0])
            .friction_combine(self.combines[1])
            .pooled(self.is_pooled)
            .layer(self.layer)
            .mask(self.mask)
            .user_data(self.user_data)
    }

    /// `down` is the sign of the world's y down the screen.
    pub(crate) fn describe(&self, body: Body, down: f32) -> Body {
        let body = if self.sort == Sort::OneWay { body.one_way([0.0, -down]) } else { body };
        body.sensor(self.sort == Sort::Sensor)
            .restitution(self.restitution)
            .friction(self.friction)
            .surface_speed(self.surface_speed * down + 0.0)
            .restitution_combine(self.combines[0])
            .friction_combine(self.combines[1])
            .layer(self.layer)
            .mask(self.mask)
            .user_data(self.user_data)
    }
}
