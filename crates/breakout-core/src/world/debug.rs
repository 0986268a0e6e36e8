//! A world as lines, for any renderer.

use core::f32::consts::FRAC_PI_8;

use glam::{DVec2, Vec2};

use super::overlap::check_area;
use super::{Filter, World};
use crate::body::flag;
use crate::error::Result;
use crate::event::Event;
use crate::geometry::PlacedShape;
use crate::math::limits::MAX_CORNERS;
use crate::math::{Aabb, angle, max};
use crate::store::{Among, Collider};

/// One line of a debug drawing, in the world's coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DebugLine {
    /// One end.
    pub from: Vec2,
    /// The other.
    pub to: Vec2,
    /// What it shows, to pick a color by.
    pub kind: DebugKind,
}

/// What a [`DebugLine`] shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DebugKind {
    /// The outline of a fixed solid or a tile.
    Fixed,
    /// The outline of a kinematic solid.
    Kinematic,
    /// The outline of a dynamic solid that is awake.
    Dynamic,
    /// The outline of a dynamic solid that is resting.
    Resting,
    /// The outline of a sensor.
    Sensor,
    /// A short stroke along the surface, where two bodies touch now or hit in the last step.
    Contact,
    /// The normal of such a contact.
    Normal,
    /// A rope.
    Tether,
}

/// A normal is drawn this share of the view's longer side long.
const NORMAL_LENGTH: f32 = 0.025;

impl World {
    /// Gives `draw` the outlines, contacts and normals in `view`, in no set order. A circle that is turned shows a radius.
    ///
    /// ```
    /// use breakout_core::{Aabb, Body, Shape, World};
    ///
    /// let mut world = World::new();
    /// world.add(Body::fixed(Shape::rect([40.0, 20.0])).at([100.0, 100.0]))?;
    /// let mut length = 0.0;
    /// world.debug_lines(Aabb::new([0.0, 0.0], [640.0, 480.0]), |line| length += line.from.distance(line.to))?;
    /// assert_eq!(length, 120.0);
    /// # Ok::<(), breakout_core::Error>(())
    /// ```
    pub fn debug_lines(&self, view: Aabb, mut draw: impl FnMut(DebugLine)) -> Result<()> {
        check_area(view)?;
        let length = NORMAL_LENGTH * max(view.size().x, view.size().y);
        let contact = |point: Vec2, normal: Vec2| {
            let across = normal.perp() * (length * 0.25);
            let stroke = DebugLine { from: point - across, to: point + across, kind: DebugKind::Contact };
            [stroke, DebugLine { from: point, to: point + normal * length, kind: DebugKind::Normal }]
        };
        self.store.near(&view, Among::solids_and_sensors(u32::MAX), |collider| {
            let kind = kind_of(&collider);
            outline(&collider.shape, |from, to| draw(DebugLine { from, to, kind }));
            let (rig, from) = (self.store.rig(collider.key.slot), collider.shape.at.as_vec2());
            if collider.shape.is_circle() && (rig.angle != 0.0 || rig.turning.inertia.is_some()) {
                draw(DebugLine { from, to: from + (rig.rotation * collider.shape.radius).as_vec2(), kind });
            }
            if collider.hot.is(flag::DYNAMIC | flag::DRIVEN) && !collider.hot.is(flag::SENSOR) {
                self.visit_touches(collider.key.slot, Filter::new(), |touch| {
                    contact(touch.point, touch.normal).into_iter().for_each(&mut draw)
                });
            }
        });
        for &slot in &self.store.roped {
            if let Some(span) = self.store.span(slot, 0.0) {
                let [from, to] = [DVec2::ZERO, span.to_anchor]
                    .map(|way| (self.store.hot[slot as usize].at + way).as_vec2());
                if view.meets(&Aabb { min: from.min(to), max: from.max(to) }) {
                    draw(DebugLine { from, to, kind: DebugKind::Tether });
                }
            }
        }
        for event in self.events() {
            if let Event::Hit(hit) = event
                && view.contains(hit.point)
            {
                contact(hit.point, hit.normal).into_iter().for_each(&mut draw);
            }
        }
        Ok(())
    }
}

fn kind_of(collider: &Collider<'_>) -> DebugKind {
    let hot = collider.hot;
    match () {
        () if collider.is_sensor() => DebugKind::Sensor,
        () if hot.is(flag::FIXED) => DebugKind::Fixed,
        () if hot.is(flag::KINEMATIC) => DebugKind::Kinematic,
        () if hot.is(flag::RESTING) => DebugKind::Resting,
        () => DebugKind::Dynamic,
    }
}

fn outline(collider: &PlacedShape<'_>, mut draw: impl FnMut(Vec2, Vec2)) {
    let (at, radius) = (collider.at.as_vec2(), collider.radius as f32);
    let (mut points, mut count) = ([Vec2::ZERO; MAX_CORNERS], 0);
    collider.each_corner(|corner| (points[count], count) = (corner.as_vec2(), count + 1));
    let corners = &points[..count];
    if radius == 0.0 || corners.len() > 2 {
        let ends = corners.iter().cycle().skip(1);
        return corners.iter().zip(ends).for_each(|(&from, &to)| draw(at + from, at + to));
    }
    // Two half circles, one around each end, joined by straight sides.
    let (start, end) = (corners[0], corners[corners.len() - 1]);
    let across = (end - start).try_normalize().unwrap_or(Vec2::X).perp() * radius;
    let arc = |center: Vec2, from: Vec2| {
        (0..=8u8).map(move |step| at + center + angle::rotate(from, f32::from(step) * FRAC_PI_8))
    };
    let mut last = at + end + across;
    for next in arc(start, across).chain(arc(end, -across)) {
        draw(core::mem::replace(&mut last, next), next);
    }
}
