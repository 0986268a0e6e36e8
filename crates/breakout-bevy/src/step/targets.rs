//! Tells the core where kinematic bodies are to go in this step.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use breakout_core::limits::MAX_COEFFICIENT;
use breakout_core::{BodyId, BodyRef};

use super::simulate::Step;
use crate::components::{
    ConstantLinearAcceleration, LinearDamping, MaxLinearSpeed, MoveTo, RigidBody, TileCollider, TurnTo,
    or_default,
};
use crate::fault::Fault;
use crate::link::Link;
use crate::pose::turn_between;
use crate::warnings::Warnings;
use crate::world::{PhysicsWorld, Role, Source};

/// A tween that has been still for this many steps has ended.
const GLIDE_PAUSE: u32 = 8;

/// What changes a body's velocity from step to step.
#[derive(Clone, Copy)]
struct Pace {
    acceleration: Vec2,
    drag: f32,
    max_speed: f32,
}

impl Pace {
    fn of(body: BodyRef) -> Self {
        Self {
            acceleration: body.acceleration(),
            drag: body.drag(),
            max_speed: body.max_speed().unwrap_or(f32::INFINITY),
        }
    }

    fn next(&self, velocity: Vec2, dt: f32) -> Vec2 {
        ((velocity + self.acceleration * dt) / (1.0 + self.drag * dt)).clamp_length_max(self.max_speed)
    }

    /// As much of the way to a target as a step can go.
    fn toward(&self, from: Vec2, target: Vec2, dt: f32) -> Vec2 {
        let (way, most) = (target - from, self.max_speed * dt);
        if way.length() > most { from + way.clamp_length_max(most) } else { target }
    }
}

type Limits<'a> = AnyOf<(&'a ConstantLinearAcceleration, &'a LinearDamping, &'a MaxLinearSpeed)>;
type MovingMap = (With<TileCollider>, With<RigidBody>);

struct Driver<'a> {
    physics: &'a mut PhysicsWorld,
    dt: f32,
    /// The core keeps none of this for a tile map.
    paces_of_maps: BTreeMap<BodyId, Pace>,
    /// Where each body that has a target ends this step, if there are followers to care.
    goals: BTreeMap<BodyId, Vec2>,
}

pub(crate) fn set_targets(
    moved: Query<(Entity, &Link, &MoveTo)>,
    turned: Query<(Entity, &Link, &TurnTo)>,
    maps: Query<(Entity, &Link, Limits), MovingMap>,
    step: Res<Step>,
    mut physics: ResMut<PhysicsWorld>,
    mut warnings: ResMut<Warnings>,
) {
    let Some(dt) = step.length else { return };
    let mut driver =
        Driver { physics: &mut physics, dt, paces_of_maps: BTreeMap::new(), goals: BTreeMap::new() };
    for (row, id, (acceleration, drag, max_speed)) in driver.enabled(maps.iter()) {
        let pace = Pace {
            acceleration: or_default(acceleration).0,
            drag: or_default(drag).0,
            max_speed: or_default(max_speed).0,
        };
        warnings.check(driver.entity(row), driver.pace_map(row, id, pace));
    }
    driver.glide(&mut warnings);
    for (row, id, target) in driver.enabled(moved.iter()) {
        let result = match driver.physics.table.motions[row].role {
            Role::Follower => Err(Fault::NoEffect {
                component: "MoveTo",
                needed: "a kinematic RigidBody on the same entity",
            }),
            _ => driver.move_to(id, target.0 + driver.physics.table.records[row].body.pivot),
        };
        warnings.check(driver.entity(row), result);
    }
    for (row, id, target) in driver.enabled(turned.iter()) {
        warnings.check(driver.entity(row), driver.physics.core.turn_to(id, target.0));
    }
    driver.tow();
}

impl Driver<'_> {
    fn enabled<'a, T>(&self, found: impl Iterator<Item = (Entity, &'a Link, T)>) -> Vec<(usize, BodyId, T)> {
        let table = &self.physics.table;
        let mut bodies = table.bodies_in_order(found.map(|(entity, link, item)| (entity, link.row, item)));
        bodies.retain(|&(row, id, _)| !table.records[row].body.is_frozen && self.physics.core.contains(id));
        bodies
    }

    fn entity(&self, row: usize) -> Entity {
        self.physics.table.motions[row].entity
    }

    fn pace_map(&mut self, row: usize, id: BodyId, pace: Pace) -> Result<(), Fault> {
        if !((0.0..=MAX_COEFFICIENT).contains(&pace.drag)
            && pace.max_speed >= 0.0
            && pace.acceleration.is_finite())
        {
            return Err(Fault::Mismatch(
                "the acceleration, damping and top speed of a tile map must be finite, and the last two not negative",
            ));
        }
        let table = &self.physics.table;
        if table.motions[row].role == Role::Mover
            && matches!(table.records[row].body.source, Source::Tiles(..))
        {
            self.paces_of_maps.insert(id, pace);
            let velocity = self.physics.core.body(id)?.velocity();
            self.physics.core.set_velocity(id, pace.next(velocity, self.dt))?;
        }
        Ok(())
    }

    fn move_to(&mut self, id: BodyId, target: Vec2) -> Result<(), Fault> {
        let body = self.physics.core.body(id)?;
        // A target wakes all that rests on the body, even if it is there already.
        if body.position() == target && body.velocity() == Vec2::ZERO {
            return Ok(());
        }
        let pace = self.paces_of_maps.get(&id);
        let goal = pace.copied().unwrap_or_else(|| Pace::of(body)).toward(body.position(), target, self.dt);
        self.physics.core.move_to(id, if pace.is_some() { goal } else { target })?;
        if !self.physics.tows.is_empty() {
            self.goals.insert(id, goal);
        }
        Ok(())
    }

    /// Each of the steps that are left takes an equal share of the way.
    fn glide(&mut self, warnings: &mut Warnings) {
        let mut glides = std::mem::take(&mut self.physics.glides);
        glides.retain(|&id, glide| {
            let (Ok(body), Some(entity)) = (self.physics.core.body(id), self.physics.entity(id)) else {
                return false;
            };
            let Some(later_steps) = glide.steps_left.checked_sub(1) else {
                glide.idle_steps += 1;
                return glide.idle_steps < GLIDE_PAUSE;
            };
            let (position, angle, share_left) =
                (body.position(), body.angle(), later_steps as f32 / glide.steps_left as f32);
            if let Some(target) = glide.position {
                warnings.check(entity, self.move_to(id, target - (target - position) * share_left));
            }
            if let Some(target) = glide.angle {
                warnings.check(
                    entity,
                    self.physics.core.turn_to(id, target - turn_between(angle, target) * share_left),
                );
            }
            glide.steps_left = later_steps;
            if let Some(row) = self.physics.table.row(entity).filter(|_| later_steps == 0) {
                (*glide, self.physics.table.motions[row].is_ahead) = (Default::default(), false);
            }
            true
        });
        self.physics.glides = glides;
    }

    /// Sends each follower as far as its leader is about to go. The writeback mends what that cannot foresee.
    fn tow(&mut self) {
        let PhysicsWorld { core, tows, .. } = self.physics;
        for (&id, tow) in tows {
            let (Ok(leader), Ok(follower), Some(place)) =
                (core.body(tow.leader), core.body(id), tow.position(core))
            else {
                continue;
            };
            let way = match self.goals.get(&tow.leader) {
                Some(&goal) => goal - leader.position(),
                None => Pace::of(leader).next(leader.velocity(), self.dt) * self.dt,
            };
            if place + way != follower.position() {
                // Only a place past the limits is refused, and the leader is held within them.
                core.move_to(id, place + way).ok();
            }
        }
    }
}
