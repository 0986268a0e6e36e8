use core::f32::consts::FRAC_PI_2;

use glam::Vec2;

use crate::body::{Body, Combine};
use crate::error::{Result, check_count, check_range};
use crate::math::limits::MAX_OVERHANG;
use crate::math::max_each;
use crate::shape::Shape;

/// What fills one cell of a [`TileMap`](crate::TileMap).
///
/// "Up" is toward the map's first row, whichever way the world's y points.
///
/// ```
/// use breakout_core::{Shape, Tile};
///
/// let ramp = Tile::slope(0.0, 1.0);
/// let ledge = Tile::full().one_way(true);
/// let coin = Tile::shaped(Shape::circle(4.0)).sensor(true).user_data(100);
/// assert!(![ramp, ledge, coin].contains(&Tile::EMPTY));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Tile {
    pub(crate) form: TileForm,
    pub(crate) pose: TilePose,
    pub(crate) is_one_way: bool,
    pub(crate) is_sensor: bool,
    pub(crate) restitution: f32,
    pub(crate) friction: f32,
    pub(crate) surface_speed: f32,
    pub(crate) combines: [Combine; 2],
    pub(crate) is_pooled: bool,
    pub(crate) layer: u32,
    pub(crate) mask: u32,
    pub(crate) user_data: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TileForm {
    Empty,
    Full,
    Slope([f32; 2]),
    CeilingSlope([f32; 2]),
    Shaped(Shape),
}

/// A mirroring, and then clockwise quarter turns. It is also their layout in version 2 of a snapshot.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct TilePose {
    pub mirrored: bool,
    pub quarters: u8,
}

impl Tile {
    /// Nothing.
    pub const EMPTY: Self = Self {
        form: TileForm::Empty,
        pose: TilePose { mirrored: false, quarters: 0 },
        is_one_way: false,
        is_sensor: false,
        restitution: 0.0,
        friction: 0.0,
        surface_speed: 0.0,
        combines: [Combine::Max; 2],
        is_pooled: false,
        layer: 1,
        mask: u32::MAX,
        user_data: 0,
    };

    /// The whole cell.
    pub const fn full() -> Self {
        Self { form: TileForm::Full, ..Self::EMPTY }
    }

    /// Ground that stands `left` high at the cell's left side and `right` high at its right, each as a share
    /// of the cell from 0 to 1.
    pub const fn slope(left: f32, right: f32) -> Self {
        Self { form: TileForm::Slope([left, right]), ..Self::EMPTY }
    }

    /// A [slope](Self::slope) that hangs from the top of the cell.
    pub const fn ceiling_slope(left: f32, right: f32) -> Self {
        Self { form: TileForm::CeilingSlope([left, right]), ..Self::EMPTY }
    }

    /// Any shape, in the world's units and axes, placed at the cell's center. It may overhang the cell, but then every search
    /// of its map looks that much farther. For a concave one, give the cell a tile for each of its
    /// [convex parts](Shape::convex_parts).
    pub const fn shaped(shape: Shape) -> Self {
        Self { form: TileForm::Shaped(shape), ..Self::EMPTY }
    }

    /// The same tile with another [shape](Self::shaped), which is neither mirrored nor turned.
    pub const fn with_shape(self, shape: Shape) -> Self {
        Self { form: TileForm::Shaped(shape), pose: Self::EMPTY.pose, ..self }
    }

    /// Swaps its left and right. A one-way tile still faces up, and a belt runs as it did.
    pub const fn mirrored(self) -> Self {
        let TilePose { mirrored, quarters } = self.pose;
        Self { pose: TilePose { mirrored: !mirrored, quarters: (4 - quarters) % 4 }, ..self }
    }

    /// Swaps its top and bottom.
    pub const fn flipped(self) -> Self {
        self.mirrored().turned(2)
    }

    /// Turns it by quarter turns, clockwise as the map is read. A slope still fills a cell that is not square.
    pub const fn turned(self, quarters: i32) -> Self {
        let quarters = (self.pose.quarters + quarters.rem_euclid(4) as u8) % 4;
        Self { pose: TilePose { quarters, ..self.pose }, ..self }
    }

    /// Makes it solid only from above, as [`Body::one_way`] does.
    pub const fn one_way(self, is_one_way: bool) -> Self {
        Self { is_one_way, ..self }
    }

    /// As [`Body::sensor`]. Each cell reports its own entries and exits, unless it is [pooled](Self::pooled).
    pub const fn sensor(self, is_sensor: bool) -> Self {
        Self { is_sensor, ..self }
    }

    /// As [`Body::restitution`].
    pub const fn restitution(self, restitution: f32) -> Self {
        Self { restitution, ..self }
    }

    /// As [`Body::friction`].
    pub const fn friction(self, friction: f32) -> Self {
        Self { friction, ..self }
    }

    /// As [`Body::surface_speed`], but its top runs toward +x whichever way the world's y points.
    pub const fn surface_speed(self, surface_speed: f32) -> Self {
        Self { surface_speed, ..self }
    }

    /// As [`Body::restitution_combine`].
    pub const fn restitution_combine(self, rule: Combine) -> Self {
        Self { combines: [rule, self.combines[1]], ..self }
    }

    /// As [`Body::friction_combine`].
    pub const fn friction_combine(self, rule: Combine) -> Self {
        Self { combines: [self.combines[0], rule], ..self }
    }

    /// Makes the pooled sensor tiles of a map that have the same user data count as one sensor, as water does. A body enters
    /// with the first cell that it overlaps, and leaves with the last. Default: `false`.
    pub const fn pooled(self, is_pooled: bool) -> Self {
        Self { is_pooled, ..self }
    }

    /// As [`Body::layer`].
    pub const fn layer(self, layer: u32) -> Self {
        Self { layer, ..self }
    }

    /// As [`Body::mask`].
    pub const fn mask(self, mask: u32) -> Self {
        Self { mask, ..self }
    }

    /// As [`Body::user_data`].
    pub const fn user_data(self, user_data: u64) -> Self {
        Self { user_data, ..self }
    }

    /// Whether it is solid only from above.
    pub const fn is_one_way(&self) -> bool {
        self.is_one_way
    }

    /// Whether it is a sensor.
    pub const fn is_sensor(&self) -> bool {
        self.is_sensor
    }

    /// The fixed body that it amounts to in a cell at the origin. `down` is the y of one row onward: 1 or -1.
    pub(super) fn body(&self, cell_size: Vec2, down: f32) -> Result<Option<Body>> {
        let TilePose { mirrored, quarters } = self.pose;
        check_count("quarter turns of a tile", quarters.into(), 0, 3)?;
        let half = if quarters % 2 == 0 { cell_size } else { Vec2::new(cell_size.y, cell_size.x) } * 0.5;
        let shape = match self.form {
            TileForm::Empty => return Ok(None),
            TileForm::Full => Shape::rect(half * 2.0),
            TileForm::Slope(heights) => slope(half.x, half.y * down, heights)?,
            TileForm::CeilingSlope(heights) => slope(half.x, -half.y * down, heights)?,
            TileForm::Shaped(shape) => shape,
        };
        let shape = if mirrored { shape.mirrored() } else { shape };
        let shape = if quarters > 0 { shape.turned(f32::from(quarters) * FRAC_PI_2 * down) } else { shape };
        let (reach, most) = (reach(&shape)?, cell_size * (0.5 + MAX_OVERHANG));
        check_range("the reach of a tile's shape along x", reach.x, 0.0, most.x)?;
        check_range("the reach of a tile's shape along y", reach.y, 0.0, most.y)?;
        let body =
            Body::fixed(shape).sensor(self.is_sensor).restitution(self.restitution).friction(self.friction);
        let body = body
            .layer(self.layer)
            .mask(self.mask)
            .user_data(self.user_data)
            .surface_speed(self.surface_speed * down);
        let body = if self.is_one_way { body.one_way([0.0, -down]) } else { body };
        let mut body = body.restitution_combine(self.combines[0]).friction_combine(self.combines[1]);
        body.rules.pooled = self.is_pooled;
        body.validate()?;
        Ok(Some(body))
    }
}

/// How far a shape reaches from its position, along each axis.
pub(super) fn reach(shape: &Shape) -> Result<Vec2> {
    shape.bounds(Vec2::ZERO).map(|bounds| max_each(-bounds.min, bounds.max))
}

/// A slope that rises from the cell's edge at the y of `base`.
fn slope(half_width: f32, base: f32, [left, right]: [f32; 2]) -> Result<Shape> {
    let top = |height: f32| {
        check_range("the height of a slope", height, 0.0, 1.0).map(|_| base - 2.0 * base * height)
    };
    let (left, right) = ([-half_width, top(left)?], [half_width, top(right)?]);
    let is_flat = left[1] == base && right[1] == base;
    Ok(if is_flat {
        Shape::segment(left, right)
    } else {
        Shape::polygon([[-half_width, base], [half_width, base], right, left])
    })
}
