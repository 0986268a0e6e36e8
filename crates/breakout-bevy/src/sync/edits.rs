//! Brings the game's edits to the world, in the order of spawning.

use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_transform::components::Transform;

use super::changes::Changes;
use super::entry::Entry;
use super::link::{Link, Placement};
use crate::components::{Gravity, RigidBody};
use crate::warnings::Warnings;
use crate::world::PhysicsWorld;

pub(crate) fn set_gravity(gravity: Res<Gravity>, mut physics: ResMut<PhysicsWorld>, mut warnings: Warnings) {
    warnings.check_world(physics.core.set_gravity(gravity.0));
}

type Entries<'w, 's> = Query<'w, 's, Entry>;
type Places<'w, 's> = Query<'w, 's, (&'static Link, &'static Placement, Has<ChildOf>)>;
type Attached<'w, 's> = Query<'w, 's, (Entity, &'static Link, &'static Placement), IsAttached>;
type IsAttached = (With<ChildOf>, With<Transform>, Without<RigidBody>);

/// An entity's turn. Free bodies come first, and then attached ones from the top down, so that each finds its parent.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Turn {
    depth: u32,
    order: u64,
    entity: Entity,
    anchor: Option<Entity>,
}

pub(crate) fn apply_edits(
    mut queries: ParamSet<(Entries, Places, Attached)>,
    mut changes: ResMut<Changes>,
    mut physics: ResMut<PhysicsWorld>,
    mut warnings: Warnings,
    mut turns: Local<Vec<Turn>>,
    mut done: Local<EntityHashSet>,
) {
    while !changes.edited.is_empty() {
        let places = queries.p1();
        turns.extend(changes.edited.drain(..).filter_map(|entity| turn_of(entity, &places)));
        turns.sort_unstable();
        turns.dedup();
        done.clear();
        for turn in turns.drain(..) {
            done.insert(turn.entity);
            let anchor = turn.anchor.and_then(|anchor| {
                let pivot = queries.p1().get(anchor).map_or(Vec2::ZERO, |(link, ..)| link.pivot);
                Some((physics.id(anchor).ok()?, pivot))
            });
            if let Ok(mut entry) = queries.p0().get_mut(turn.entity) {
                entry.apply(&mut physics, anchor, &mut warnings);
            }
        }
        // A body that came or went takes its children along, a level in each round. An edited one may now take a child that
        // it refused.
        for (entity, link, placement) in &queries.p2() {
            let anchor = placement.applied.anchor;
            let may_fit_now = link.id.is_none() && anchor.is_some_and(|anchor| done.contains(&anchor));
            if may_fit_now || anchor.and_then(|anchor| physics.id(anchor).ok()) != placement.anchor_id {
                changes.edited.push(entity);
            }
        }
    }
}

fn turn_of(entity: Entity, places: &Places) -> Option<Turn> {
    let (link, placement, has_parent) = places.get(entity).ok()?;
    let anchor = placement.wanted.anchor.filter(|_| has_parent);
    Some(Turn { depth: anchor.map_or(0, |_| placement.wanted.depth), order: link.order, entity, anchor })
}

pub(crate) fn apply_steering(
    mut changes: ResMut<Changes>,
    mut physics: ResMut<PhysicsWorld>,
    mut warnings: Warnings,
    links: Query<&Link>,
) {
    changes.steered.sort_unstable_by_key(|steering| (steering.order, steering.entity));
    for steering in changes.steered.drain(..) {
        // An edit in this same step may have replaced the body, or made it one that has no velocity.
        if links.get(steering.entity).is_ok_and(|link| link.shares_velocity && link.id == Some(steering.id)) {
            warnings.check(steering.entity, physics.core.set_velocity(steering.id, steering.velocity));
        }
    }
}
