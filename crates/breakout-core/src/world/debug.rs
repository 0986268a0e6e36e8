//! A world as lines, for any renderer.

use core::f32::consts::FRAC_PI_8;

use glam::Vec2;

use super::overlap::check_area;
use super::{Filter, World};
use crate::bodies::{Among, Collider};
use crate::body::Flags;
use crate::error::Result;
use crate::event::Event;
use crate::geometry::PlacedShape;
use crate::joint::JointKind;
use crate::math::limits::MAX_CORNERS;
use crate::math::{Aabb, angle, max};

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
    /// Any other joint: the way from each body to its anchor, and from one anchor to the other.
    Joint,
}

/// A normal is drawn this share of the view's longer side long.
const NORMAL_LENGTH: f32 = 0.025;

impl World {
    /// Gives `draw` the outlines, joints, contacts and normals in `view`, in no set order. A circle that is turned shows a radius.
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
        self.bodies.near(&view, Among::solids_and_sensors(u32::MAX), |collider| {
            let kind = kind_of(&collider);
            outline(&collider.shape, |from, to| draw(DebugLine { from, to, kind }));
            let (frame, from) = (self.bodies.frame(collider.key.slot), collider.shape.at.as_vec2());
            if collider.shape.is_circle() && (frame.angle != 0.0 || collider.hot.is(Flags::TUMBLES)) {
                draw(DebugLine { from, to: from + (frame.rotation * collider.shape.radius).as_vec2(), kind });
            }
            if collider.hot.is(Flags::DYNAMIC | Flags::CHARACTER) && !collider.hot.is(Flags::SENSOR) {
                self.visit_touches(collider.key.slot, Filter::new(), |touch| {
                    contact(touch.point, touch.normal).into_iter().for_each(&mut draw)
                });
            }
        });
        for joint in self.joints() {
            let (anchors, is_rope) = (joint.anchors(), joint.kind() == JointKind::Rope);
            let arm = |side: usize| {
                joint.bodies()[side]
                    .filter(|_| !is_rope)
                    .map(|id| [self.bodies.hot[id.slot].at.as_vec2(), anchors[side]])
            };
            for [from, to] in [Some(anchors), arm(0), arm(1)].into_iter().flatten() {
                if view.meets(&Aabb { min: from.min(to), max: from.max(to) }) && (is_rope || from != to) {
                    draw(DebugLine {
                        from,
                        to,
                        kind: if is_rope { DebugKind::Tether } else { DebugKind::Joint },
                    });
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
        () if hot.is(Flags::FIXED) => DebugKind::Fixed,
        () if hot.is(Flags::KINEMATIC) => DebugKind::Kinematic,
        () if hot.is(Flags::RESTING) => DebugKind::Resting,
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
