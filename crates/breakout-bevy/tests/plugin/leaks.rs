//! Random spawning, editing, reparenting and despawning, checked after every step.

use std::collections::HashMap;

use bevy_ecs::entity_disabling::Disabled;
use breakout_core::Rng;

use crate::support::*;

/// How many times each pair has begun, less how many times it has ended.
#[derive(Resource, Default)]
struct Open {
    pairs: HashMap<(bool, Party, Party), i32>,
    begun: [usize; 2],
}

impl Open {
    fn count(&mut self, is_touch: bool, one: Party, other: Party, change: i32) {
        let count = self.pairs.entry((is_touch, one, other)).or_default();
        *count += change;
        assert!((0..=1).contains(count), "{one:?} and {other:?} are at {count}");
        self.begun[usize::from(is_touch)] += usize::from(change > 0);
    }
}

fn lineage(world: &World, entity: Entity) -> impl Iterator<Item = Entity> {
    std::iter::successors(Some(entity), |&entity| world.get::<ChildOf>(entity).map(ChildOf::parent))
}

/// Whether an entity should have a body and, if so, the entity that it should be attached to.
fn expected(world: &World, entity: Entity) -> Option<Option<Entity>> {
    let is_rigid = |entity: &Entity| world.get::<RigidBody>(*entity).is_some();
    let is_body = |entity: &Entity| is_rigid(entity) || world.get::<Collider>(*entity).is_some();
    let is_off = world.get::<Disabled>(entity).is_some() || world.get(entity) == Some(&HitPoints(0));
    if is_off || !is_body(&entity) {
        return None;
    }
    if is_rigid(&entity) || !lineage(world, entity).any(|above| is_rigid(&above)) {
        return Some(None);
    }
    let anchor = lineage(world, entity).skip(1).find(is_body)?;
    let owner = lineage(world, entity).find(is_rigid)?;
    // The parts of a static body are not attached in the core.
    expected(world, anchor).map(|_| Some(anchor).filter(|_| world.get(owner) != Some(&RigidBody::Static)))
}

fn edit_at_random(app: &mut App, entities: &mut Vec<Entity>, rng: &mut Rng) {
    let kind = [RigidBody::Dynamic, RigidBody::Kinematic, RigidBody::Static][rng.below(3) as usize];
    let (place, velocity) = (at(rng.between(-30.0, 30.0), rng.between(-30.0, 30.0)), rng.direction() * 100.0);
    if entities.len() < 25 {
        return entities.push(app.spawn((kind, Collider::circle(8.0), LinearVelocity(velocity), place)));
    }
    let [entity, other] = [(); 2].map(|()| entities[rng.below(entities.len() as u32) as usize]);
    // The core attaches at most eight deep.
    let depth = |entity| lineage(app.world(), entity).count();
    let can_adopt = lineage(app.world(), other).all(|above| above != entity)
        && entities.iter().all(|&each| {
            lineage(app.world(), each).all(|above| above != entity) || depth(each) + depth(other) < 8
        });
    let mut target = app.entity(entity);
    match rng.below(20) {
        0 => target.despawn(),
        1..=3 if can_adopt => drop(target.insert(ChildOf(other))),
        4 => drop(target.remove::<ChildOf>()),
        5 | 6 => drop(target.remove::<RigidBody>()),
        7 => drop(target.insert((kind, LinearVelocity(velocity)))),
        8 => drop(target.remove::<Collider>()),
        9 => drop(target.insert(Collider::rectangle(12.0, 6.0))),
        10 => drop(target.insert(Sensor)),
        11 => drop(target.remove::<Sensor>()),
        12 => drop(target.insert(HitPoints(rng.below(3)))),
        13 => drop(target.insert(Disabled)),
        14 | 15 => drop(target.remove::<Disabled>()),
        16 => drop(target.insert(ReportsTouches)),
        17 => drop(target.remove_with_requires::<(RigidBody, Collider)>()),
        _ => drop(target.insert(place)),
    }
    entities.retain(|&entity| app.world().get_entity(entity).is_ok());
}

#[test]
fn no_body_leaks_and_every_entry_gets_its_exit() {
    for seed in 0..6 {
        let (mut app, mut rng, mut entities) = (app(), Rng::new(seed), Vec::new());
        app.init_resource::<Open>()
            .add_observer(|it: On<SensorEntered>, mut open: ResMut<Open>| {
                open.count(false, it.sensor, it.body, 1)
            })
            .add_observer(|it: On<SensorLeft>, mut open: ResMut<Open>| {
                open.count(false, it.sensor, it.body, -1)
            })
            .add_observer(|it: On<Touched>, mut open: ResMut<Open>| open.count(true, it.body, it.other, 1))
            .add_observer(|it: On<Parted>, mut open: ResMut<Open>| open.count(true, it.body, it.other, -1));
        for step in 0..300 {
            for _ in 0..rng.below(8) {
                edit_at_random(&mut app, &mut entities, &mut rng);
            }
            app.update();
            let physics = app.physics();
            for &entity in &entities {
                let found =
                    physics.body(entity).map(|body| body.parent().map(|id| physics.entity(id).unwrap()));
                assert_eq!(found, expected(app.world(), entity), "{entity} at step {step} of seed {seed}");
            }
            let bodies = entities.iter().filter(|&&entity| physics.body(entity).is_some()).count();
            assert_eq!(physics.core().len(), bodies, "at step {step} of seed {seed}");
        }
        for entity in entities {
            app.world_mut().try_despawn(entity).ok();
        }
        assert!(app.physics().core().is_empty());
        app.update();
        let open = app.world().resource::<Open>();
        assert!(open.begun.iter().all(|&count| count > 0), "seed {seed} had only {:?}", open.begun);
        let unended: Vec<_> = open.pairs.iter().filter(|&(_, &count)| count != 0).collect();
        assert!(unended.is_empty(), "seed {seed} left {unended:?}");
    }
}

#[test]
fn a_clone_of_an_entity_has_a_body_of_its_own() {
    let mut app = app();
    let original = app.spawn((ball(Vec2::X), Sensor));
    app.update();
    let copy = app.entity(original).clone_and_spawn();
    app.update();
    assert_ne!(app.body(original).id(), app.body(copy).id());
    app.entity(copy).despawn();
    assert_eq!((app.physics().core().len(), app.body(original).velocity()), (1, Vec2::X));
}
