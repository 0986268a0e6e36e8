//! What the game's rules answer.

use breakout_core::{Body, Combine, Shape, Tile};

/// What an [`Item`](crate::Item) is in the world. Its methods are as those of a [`Tile`].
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

    pub(crate) fn blocks(&self) -> bool {
        matches!(self.sort, Sort::Solid | Sort::OneWay)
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
