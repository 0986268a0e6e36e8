//! Hands a step's events to the game.

use bevy_app::App;
use bevy_ecs::observer::CachedObservers;
use bevy_ecs::prelude::*;
use breakout_core::{Break, Crossing, Crush, Event as CoreEvent, Notice, Snap, Touching};

use crate::events::*;
use crate::world::{Owners, PhysicsWorld, Pools};

/// This step's events, in time order, until they are sent.
#[derive(Resource, Default)]
pub(crate) struct Reports(pub Vec<Report>);

macro_rules! reports {
    ($($event:ident),*) => {
        #[derive(Clone, Copy)]
        pub(crate) enum Report {
            Hit(Hit),
            $($event($event),)*
        }

        pub(crate) fn add_messages(app: &mut App) {
            app.add_message::<Hit>()$(.add_message::<$event>())*;
        }

        impl Report {
            /// Each observer's commands take effect before the next event.
            fn send(self, world: &mut World) {
                match self {
                    Self::Hit(hit) => send_hit(hit, world),
                    $(Self::$event(event) => {
                        world.write_message(event);
                        world.trigger(event);
                        world.flush();
                    })*
                }
            }
        }
    };
}

reports!(Broken, JointBroken, SensorEntered, SensorLeft, Touched, Parted, Crushed, Wedged, Stalled, Limited);

impl Reports {
    /// Names the entities of the core's events, while those of bodies that are gone are still known.
    pub fn collect(&mut self, physics: &mut PhysicsWorld) {
        let PhysicsWorld { core, owners, pools, .. } = physics;
        self.0.extend(core.events().filter_map(|event| report_of(event, owners, pools)));
        physics.forget_retired();
    }
}

pub(crate) fn hit_of(hit: breakout_core::Hit, owners: &Owners) -> Hit {
    let breakout_core::Hit { time, a, b, point, normal, speed, impulse, .. } = hit;
    let (a, b) = (owners.party(a), owners.party(b));
    Hit { time, a, b, point, normal, speed, impulse, observed: a.entity }
}

fn report_of(event: CoreEvent, owners: &Owners, pools: &mut Pools) -> Option<Report> {
    let name = |party| owners.party(party);
    Some(match event {
        CoreEvent::Hit(hit) => Report::Hit(hit_of(hit, owners)),
        // A map that is in parts breaks once, and not tile by tile.
        CoreEvent::Broken(Break { body, .. })
            if owners.get(body.id).is_some_and(|names| names.tile.is_some()) =>
        {
            return None;
        }
        CoreEvent::Broken(Break { time, body, by, position, .. }) => {
            Report::Broken(Broken { time, body: name(body), by: name(by), position })
        }
        CoreEvent::Snapped(Snap { time, joint, point, force, torque, .. }) => {
            Report::JointBroken(JointBroken { time, joint: owners.of_joint(joint)?, point, force, torque })
        }
        // A tile map is not attached in the core, which therefore lets it meet the rest of its owner.
        CoreEvent::Entered(Crossing { sensor, body, .. })
        | CoreEvent::Left(Crossing { sensor, body, .. })
            if (sensor.cell.is_some() || body.cell.is_some()) && name(sensor).owner == name(body).owner =>
        {
            return None;
        }
        CoreEvent::Entered(Crossing { time, sensor, body, point, .. }) => {
            let body = name(body);
            Report::SensorEntered(SensorEntered {
                time,
                sensor: pools.enter(name(sensor), body, owners)?,
                body,
                point,
            })
        }
        CoreEvent::Left(Crossing { time, sensor, body, point, .. }) => {
            let body = name(body);
            Report::SensorLeft(SensorLeft {
                time,
                sensor: pools.leave(name(sensor), body, owners)?,
                body,
                point,
            })
        }
        CoreEvent::Touched(Touching { time, body, other, .. }) => {
            Report::Touched(Touched { time, body: name(body), other: name(other) })
        }
        CoreEvent::Parted(Touching { time, body, other, .. }) => {
            Report::Parted(Parted { time, body: name(body), other: name(other) })
        }
        CoreEvent::Crushed(Crush { time, body, by, .. }) => {
            Report::Crushed(Crushed { time, body: name(body), by: name(by) })
        }
        CoreEvent::Wedged(Notice { time, body, .. }) => Report::Wedged(Wedged { time, body: name(body) }),
        CoreEvent::Stalled(Notice { time, body, .. }) => Report::Stalled(Stalled { time, body: name(body) }),
        CoreEvent::Limited(Notice { time, body, .. }) => Report::Limited(Limited { time, body: name(body) }),
        _ => return None,
    })
}

pub(crate) fn send_reports(world: &mut World) {
    let mut reports = std::mem::take(&mut world.resource_mut::<Reports>().0);
    let hit = |report: &Report| if let Report::Hit(hit) = *report { Some(hit) } else { None };
    let mut rest = reports.as_slice();
    while let Some(first) = rest.first() {
        // Hits are by far the most, and with no observers a row of them is one write.
        let count = if hit_observers(world).is_none() { rest.iter().map_while(hit).count() } else { 0 };
        if count == 0 {
            first.send(world);
        } else {
            world.write_message_batch(rest[..count].iter().filter_map(hit));
        }
        rest = &rest[count.max(1)..];
    }
    reports.clear();
    world.resource_mut::<Reports>().0 = reports;
}

fn hit_observers(world: &World) -> Option<&CachedObservers> {
    world.observers().try_get_observers(world.event_key::<Hit>()?)
}

/// Every trigger also runs the observers of the whole app, so a side is triggered twice only if its collider and its owner
/// both have observers.
fn send_hit(hit: Hit, world: &mut World) {
    world.write_message(hit);
    for side in [hit, hit.swapped()] {
        let is_observed =
            |entity| hit_observers(world).is_some_and(|all| all.entity_observers().contains_key(&entity));
        let to_owner = side.a.owner != side.a.entity && is_observed(side.a.owner);
        let to_collider = !to_owner || is_observed(side.a.entity);
        for observed in
            [to_collider.then_some(side.a.entity), to_owner.then_some(side.a.owner)].into_iter().flatten()
        {
            world.trigger(Hit { observed, ..side });
            world.flush();
        }
    }
}
