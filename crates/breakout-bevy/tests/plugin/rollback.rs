//! Saving the physics, putting it back, and starting it anew.

use bevy_ecs::entity::MapEntities;

use crate::playground::{self, Game};
use crate::support::*;

fn trace(app: &mut App, frames: usize) -> Vec<u64> {
    let frame = |_| {
        app.update();
        playground::checksum(app.world())
    };
    (0..frames).map(frame).collect()
}

#[test]
fn a_snapshot_of_interpolated_transforms_goes_on_with_the_same_bits_time_and_again() {
    let mut app = app_at(128.0);
    playground::start(&mut app, FixedPostUpdate, 12);
    app.frames(101);
    let (snapshot, game) = (PhysicsSnapshot::save(app.world()), app.world().resource::<Game>().clone());
    let first = trace(&mut app, 100);
    for _ in 0..2 {
        let (mut restored, mut game) = (snapshot.restore(app.world_mut()), game.clone());
        assert!(!restored.spawned.is_empty() && !restored.newer.is_empty());
        restored.newer.iter().for_each(|&entity| _ = app.world_mut().try_despawn(entity));
        MapEntities::map_entities(&mut game, &mut restored.spawned);
        app.insert_resource(game);
        assert_eq!(trace(&mut app, 100), first);
    }
}

fn heap(app: &mut App) -> Vec<Entity> {
    app.insert_resource(Gravity(vec2(0.0, -500.0)));
    (0..8)
        .map(|index| {
            app.spawn((
                tumbling_box(),
                Friction::new(0.3),
                HitPoints(6),
                at(3.0 * (index % 3) as f32, 12.0 * index as f32),
            ))
        })
        .collect()
}

fn floor() -> impl Bundle {
    (Collider::rectangle(400.0, 10.0), at(0.0, -20.0))
}

fn places(app: &App, entities: &[Entity]) -> Vec<Transform> {
    entities.iter().map(|&entity| app.get(entity)).collect()
}

#[test]
fn a_clone_of_the_resource_alone_brings_back_transforms_velocities_and_hit_points() {
    let mut app = app_with(PhysicsPlugin::default());
    app.spawn(floor());
    let boxes = heap(&mut app);
    app.frames(15);
    let saved = app.physics().clone();
    let ends = [(); 2].map(|()| {
        app.frames(60);
        let end = (app.physics().checksum(), places(&app, &boxes), app.get::<HitPoints>(boxes[1]));
        app.insert_resource(saved.clone());
        end
    });
    assert_eq!(ends[0], ends[1]);
    assert!(ends[0].2.0 < 6);
}

/// The order of `bevy_ggrs`, where the components of an entity that is spawned again arrive before the resource is mapped.
#[test]
fn the_resource_can_be_mapped_to_an_entity_that_was_spawned_again_with_its_components() {
    type Saved = (Transform, LinearVelocity, AngularVelocity, HitPoints);
    let mut app = app();
    app.spawn(floor());
    let mut boxes = heap(&mut app);
    app.frames(15);
    let saved = app.physics().clone();
    let components: Vec<Saved> =
        boxes.iter().map(|&it| (app.get(it), app.get(it), app.get(it), app.get(it))).collect();
    app.frames(30);
    let first = (app.physics().checksum(), places(&app, &boxes));

    let old = boxes[2];
    app.entity(old).despawn();
    app.update();
    app.insert_resource(saved);
    boxes[2] = app.spawn((tumbling_box(), Friction::new(0.3)));
    boxes.iter().zip(components).for_each(|(&entity, components)| _ = app.entity(entity).insert(components));
    MapEntities::map_entities(&mut *app.world_mut().resource_mut::<PhysicsWorld>(), &mut (old, boxes[2]));
    app.frames(30);
    assert_eq!((app.physics().checksum(), places(&app, &boxes)), first);
}

#[test]
fn the_order_of_despawning_changes_no_bit() {
    let [one, other] = [[1, 4, 6], [6, 1, 4]].map(|order| {
        let mut app = app();
        app.spawn(floor());
        let boxes = heap(&mut app);
        app.frames(10);
        order.into_iter().for_each(|index| app.entity(boxes[index]).despawn());
        assert_eq!(app.physics().core().len(), 6);
        heap(&mut app);
        app.frames(10);
        app.physics().checksum()
    });
    assert_eq!(one, other);
}

#[test]
fn a_level_plays_alike_after_a_reset_or_once_its_last_body_has_gone() {
    for keeps_floor in [true, false] {
        let mut app = app();
        app.record::<SensorEntered>().record::<SensorLeft>();
        let mut lasting = Vec::new();
        let runs = [(); 3].map(|()| {
            if lasting.is_empty() {
                lasting = vec![app.spawn(floor()), app.spawn((Collider::circle(40.0), Sensor))];
            }
            let boxes = heap(&mut app);
            app.frames(60);
            let end = (app.physics().checksum(), places(&app, &boxes));
            boxes.into_iter().for_each(|entity| app.entity(entity).despawn());
            match keeps_floor {
                true => app.world_mut().resource_mut::<PhysicsWorld>().reset(),
                false => lasting.drain(..).for_each(|entity| app.entity(entity).despawn()),
            }
            end
        });
        assert!(runs[1] == runs[0] && runs[2] == runs[0]);
        app.update();
        assert_eq!(app.recorded::<SensorLeft>().len(), app.recorded::<SensorEntered>().len());
    }
}
