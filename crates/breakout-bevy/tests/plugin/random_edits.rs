//! Random edits of every sort, good and bad, in two apps. One of them is saved and restored before every step.

use bevy_ecs::entity_disabling::Disabled;
use breakout_core::Rng;

use crate::support::*;

fn toggle<C: Component>(mut entity: EntityWorldMut, component: C) {
    match entity.contains::<C>() {
        true => entity.remove::<C>(),
        false => entity.insert(component),
    };
}

fn edit(app: &mut App, entities: &mut Vec<Entity>, rng: &mut Rng) {
    let kind = [RigidBody::Dynamic, RigidBody::Dynamic, RigidBody::Kinematic, RigidBody::Static]
        [rng.below(4) as usize];
    let (way, number) = (rng.direction() * 30.0, [0.5, 0.9, 2.0, 0.0, -1.0, f32::NAN][rng.below(6) as usize]);
    if entities.len() < 14 {
        return entities.push(app.spawn((kind, Collider::rectangle(12.0, 8.0), at(way.x, way.y))));
    }
    let [entity, other, third] = [(); 3].map(|()| entities[rng.below(entities.len() as u32) as usize]);
    let is_above =
        std::iter::successors(Some(other), |&it| app.world().get::<ChildOf>(it).map(ChildOf::parent))
            .any(|it| it == entity);
    let mut target = app.entity(entity);
    let transform = target.get::<Transform>().copied().unwrap_or_default();
    match rng.below(36) {
        0 => target.despawn(),
        1..=3 if !is_above => toggle(target, ChildOf(other)),
        4 | 5 => toggle(target, kind),
        6 => _ = target.insert(kind),
        7 => toggle(target, Collider::circle(6.0)),
        8 => _ = target.insert(Collider::from(Ground::arc(20.0, 0.0, 2.0).unwrap())),
        9 => {
            target.remove::<Collider>();
            toggle(target, tiles(["#/", "##"]));
        }
        10 => toggle(target, Sensor),
        11 => toggle(target, HitPoints(rng.below(3))),
        12 => toggle(target, Disabled),
        13 => toggle(target, RigidBodyDisabled),
        14 => toggle(target, ColliderDisabled),
        15 | 16 => toggle(target, Tumbles),
        17 => toggle(target, Friction::new(number)),
        18 => toggle(target, AngularVelocity(number)),
        19 => _ = target.insert(LinearVelocity(way * number)),
        20 => toggle(target, MoveTo(way)),
        21 => toggle(target, TurnTo(number)),
        22 => toggle(target, Tether::to_body(other, 20.0)),
        23 => toggle(target, Ignores(other)),
        24 => toggle(target, CharacterController::default()),
        25 => toggle(target, ConstantForce(way * number)),
        26 => toggle(target, RevoluteJoint::new(other, third).with_anchor(way).with_angle_limits(-1.0, 1.0)),
        27 => toggle(target, SpringJoint::new(other, third).with_rest_length(20.0 * number)),
        28 => toggle(target, JointStrength::new(50.0)),
        29 => toggle(target, OneWay(way)),
        30 => _ = target.insert(transform.with_scale(Vec3::new(number, 1.0, 1.0))),
        31 => _ = target.insert(transform.with_rotation(Quat::from_rotation_z(number))),
        32 => {
            _ = target
                .insert(transform.with_rotation(Quat::from_rotation_y(number * std::f32::consts::FRAC_PI_2)))
        }
        33 => _ = target.insert(transform.with_translation(transform.translation + Vec3::X * number)),
        _ => _ = target.insert(at(way.x, way.y)),
    }
    entities.retain(|&entity| app.world().get_entity(entity).is_ok());
}

#[test]
fn restoring_before_every_step_changes_no_bit() {
    let seeds = std::env::var("CASES_TIMES").map_or(1, |times| times.parse().unwrap()) * 4;
    for seed in 0..seeds {
        let mut games = [(); 2].map(|()| (app_at(128.0), Vec::new(), Rng::new(seed)));
        for frame in 0..300 {
            let [plain, restored] = [0, 1].map(|index| {
                let (app, entities, rng) = &mut games[index];
                app.insert_resource(Gravity(vec2(0.0, -40.0)));
                (0..rng.below(3)).for_each(|_| edit(app, entities, rng));
                if index == 1 {
                    PhysicsSnapshot::save(app.world()).restore(app.world_mut());
                }
                app.update();
                let places: Vec<_> = entities
                    .iter()
                    .map(|&entity| format!("{:?}", app.world().get::<Transform>(entity)))
                    .collect();
                (app.physics().checksum(), places)
            });
            assert_eq!(plain, restored, "at frame {frame} of seed {seed}");
        }
    }
}
