//! A scene through the plugin, and the same one on the bare core.

use bevy_ecs::system::SystemParam;
use breakout_core::{Body, Character, Combine, Event as CoreEvent, Rng};

use crate::support::*;

#[test]
fn a_scene_with_everything_gives_the_bare_cores_bits() -> breakout_core::Result<()> {
    let (mut app, mut bare) = (app(), breakout_core::World::new());
    app.record::<Hit>().record::<Broken>().record::<SensorEntered>();
    app.insert_resource(Gravity(vec2(0.0, -400.0)));
    bare.set_gravity([0.0, -400.0])?;

    let cage = Ground::chain([[-200.0, 400.0], [-200.0, -32.0], [200.0, -32.0], [200.0, 400.0]])?;
    app.spawn((Collider::from(cage.clone()), Friction::new(0.4)));
    bare.add_ground(&cage, |body| body.friction(0.4))?;
    let legend = [('#', Tile::full()), ('/', Tile::slope(0.0, 1.0))];
    let map = TileMap::from_rows(["....../#", "########"], &legend, [16.0, 16.0])?;
    let level = app.spawn((TileCollider::new(map.clone()), at(-200.0, 0.0)));
    let level_id = bare.add_map(map.y_up(true).at([-200.0, 0.0]))?;
    app.spawn((Collider::circle(30.0), Sensor, at(50.0, 60.0)));
    bare.add(Body::fixed(Shape::circle(30.0)).sensor(true).at([50.0, 60.0]))?;
    for x in [-120.0, -40.0, 40.0, 120.0] {
        app.spawn((Collider::rectangle(60.0, 10.0), HitPoints(3), at(x, 150.0)));
        bare.add(Body::fixed(Shape::rect([60.0, 10.0])).hits(3).at([x, 150.0]))?;
    }
    let mill = app.spawn((
        RigidBody::Kinematic,
        Collider::rectangle(50.0, 4.0),
        AngularVelocity(2.0),
        at(0.0, 90.0),
    ));
    let mill_id = bare.add(Body::kinematic(Shape::rect([50.0, 4.0])).spin(2.0).at([0.0, 90.0]))?;
    let paddle = app.spawn((RigidBody::Kinematic, Collider::rectangle(40.0, 6.0), at(100.0, 20.0)));
    let paddle_id = bare.add(Body::kinematic(Shape::rect([40.0, 6.0])).at([100.0, 20.0]))?;
    let hero = app.spawn((CharacterController::default(), Collider::rectangle(10.0, 14.0), at(-190.0, 0.0)));
    let mut hero_bare =
        Character::new(bare.add(Body::kinematic(Shape::rect([10.0, 14.0])).at([-190.0, 0.0]))?, Vec2::Y);
    let walk = move |mut mover: MoveAndSlide, mut fall: Local<f32>| {
        *fall = mover.move_and_slide(hero, vec2(40.0, *fall - 8.0)).unwrap().velocity.y;
    };
    app.add_systems(FixedPostUpdate, walk.in_set(PhysicsSystems::MoveCharacters));

    let (mut rng, mut balls) = (Rng::new(7), Vec::new());
    for index in 0..40 {
        let (place, velocity) =
            (vec2(-180.0 + 9.0 * index as f32, rng.between(200.0, 380.0)), rng.direction() * 200.0);
        let parts =
            (RigidBody::Dynamic, Collider::circle(4.0), Restitution::new(0.6), LinearVelocity(velocity));
        let entity = app.spawn((parts, at(place.x, place.y)));
        let mut body = Body::dynamic(Shape::circle(4.0)).restitution(0.6).at(place).velocity(velocity);
        // Some are in another archetype, which must not change the order.
        if index % 3 == 0 {
            app.entity(entity).insert((Rolling::new(0.5), Mass(2.0)));
            body = body.rolls(0.5).mass(2.0);
        }
        balls.push((entity, bare.add(body)?));
    }
    app.spawn((Collider::circle(6.0), at(25.0, 0.0), ChildOf(mill)));
    let knob = bare.add(Body::kinematic(Shape::circle(6.0)).at([0.0, 90.0]))?;
    bare.attach(knob, mill_id, [25.0, 0.0], 0.0)?;
    app.entity(balls[1].0).insert(Tether::to_point(vec2(-150.0, 300.0), 110.0));
    bare.set_tether(balls[1].1, breakout_core::Tether::to_point([-150.0, 300.0], 110.0))?;

    let (mut fall, mut counts) = (0.0, [0; 3]);
    for step in 0..400 {
        let (entity, id) = balls[step / 10];
        match step % 50 {
            10 => {
                app.entity(entity).insert(LinearVelocity(vec2(30.0, 500.0)));
                bare.set_velocity(id, [30.0, 500.0])?;
            }
            20 => {
                app.edit_transform(entity, |transform| transform.translation = Vec3::new(0.0, 390.0, 1.0));
                bare.teleport(id, [0.0, 390.0])?;
            }
            30 => {
                app.entity(entity).insert(Collider::circle(6.0));
                bare.edit(id, |body| body.shape(Shape::circle(6.0)))?;
            }
            40 => {
                app.entity(entity).despawn();
                bare.remove(id)?;
            }
            _ => {}
        }
        if step == 200 {
            app.entity(level).get_mut::<TileCollider>().unwrap().set_tile(UVec2::new(2, 1), Tile::EMPTY);
            bare.set_tile(level_id, [2, 1], Tile::EMPTY)?;
        }
        let target = vec2(99.0 - 0.25 * step as f32, 20.0);
        app.entity(paddle).insert(MoveTo(target));
        bare.move_to(paddle_id, target)?;

        app.update();
        bare.step(DT)?;
        fall = hero_bare.move_and_slide(&mut bare, [40.0, fall - 8.0], DT)?.velocity.y;
        assert_eq!(app.physics().core().checksum(), bare.checksum(), "at step {step}");
        for event in bare.events() {
            counts[0] += usize::from(matches!(event, CoreEvent::Hit(_)));
            counts[1] += usize::from(matches!(event, CoreEvent::Broken(_)));
            counts[2] += usize::from(matches!(event, CoreEvent::Entered(_)));
        }
    }
    for (entity, body) in balls.iter().filter_map(|&(entity, id)| Some((entity, bare.body(id).ok()?))) {
        assert_eq!(
            (app.translation(entity), app.get::<LinearVelocity>(entity).0),
            (body.position(), body.velocity())
        );
    }
    assert_eq!(app.translation(hero), bare.body(hero_bare.body())?.position());
    let found =
        [app.recorded::<Hit>().len(), app.recorded::<Broken>().len(), app.recorded::<SensorEntered>().len()];
    assert_eq!(found, counts);
    assert!(counts.iter().all(|&count| count > 0), "{counts:?}");
    Ok(())
}

#[test]
fn each_component_sets_its_property_and_its_removal_brings_back_the_default() {
    fn check<B: Bundle>(components: impl Fn() -> B, describe: impl Fn(Body) -> Body) {
        let (mut app, plain) = (app(), Body::dynamic(Shape::circle(4.0)));
        // With no time in a step, no body moves or slows.
        app.add_systems(FixedUpdate, |mut time: ResMut<bevy_time::Time>| time.advance_by(Default::default()));
        let late = app.spawn((RigidBody::Dynamic, Collider::circle(4.0)));
        app.update();
        app.entity(late).insert(components());
        let early = app.spawn((RigidBody::Dynamic, Collider::circle(4.0), components()));
        app.update();
        assert_ne!(describe(plain), plain);
        assert_eq!([late, early].map(|entity| app.body(entity).to_body()), [describe(plain); 2]);
        app.entity(late).remove::<B>();
        app.update();
        assert_eq!(app.body(late).to_body(), plain, "without {}", std::any::type_name::<B>());
    }
    check(|| ConstantLinearAcceleration(Vec2::X), |body| body.acceleration(Vec2::X));
    check(|| AngularVelocity(2.0), |body| body.spin(2.0));
    check(|| GravityScale(2.0), |body| body.gravity_scale(2.0));
    check(|| LinearDamping(2.0), |body| body.drag(2.0));
    check(|| MaxLinearSpeed(2.0), |body| body.max_speed(2.0));
    check(|| MaxPushSpeed(2.0), |body| body.max_push_speed(2.0));
    check(|| StopSpeed(2.0), |body| body.stop_speed(2.0));
    check(|| Mass(2.0), |body| body.mass(2.0));
    check(
        || Restitution::new(0.5).with_combine_rule(CoefficientCombine::Average),
        |body| body.restitution(0.5).restitution_combine(Combine::Mean),
    );
    check(
        || Friction::new(0.5).with_combine_rule(CoefficientCombine::Multiply),
        |body| body.friction(0.5).friction_combine(Combine::Product),
    );
    check(|| Rolling::new(0.4).with_resistance(0.1), |body| body.rolls(0.4).rolling_resistance(0.1));
    check(|| SurfaceSpeed(2.0), |body| body.surface_speed(2.0));
    check(|| CollisionLayers::new(2, 4), |body| body.layer(2).mask(4));
    check(OneWay::default, |body| body.one_way(Vec2::Y));
    check(|| HitPoints(2), |body| body.hits(2));
    check(|| WornBy(2), |body| body.worn_by(2));
    check(|| Pierces(2), |body| body.pierces(2));
    check(|| Mutes(2), |body| body.mutes(2));
    check(|| UserData(2), |body| body.user_data(2));
    check(|| Sensor, |body| body.sensor(true));
    check(|| SeesStatic, |body| body.sees_fixed(true));
    check(|| Unseen, |body| body.unseen(true));
    check(|| ReportsTouches, |body| body.reports_touches(true));
}

#[derive(Component)]
struct Ghost;

#[derive(SystemParam)]
struct Ghosts<'w, 's>(Query<'w, 's, (), With<Ghost>>);

impl CollisionHooks for Ghosts<'_, '_> {
    fn respond(&mut self, contact: &Contact) -> Response {
        match self.0.contains(contact.b.entity) {
            true => Response::PASS,
            false => Response::BOUNCE.velocity(contact.a.id, contact.normal * 10.0),
        }
    }
}

#[test]
fn a_hook_reads_components_and_gives_the_bare_hooks_bits() -> breakout_core::Result<()> {
    let (mut app, mut bare) =
        (app_with(PhysicsPlugin::default().with_collision_hooks::<Ghosts>()), breakout_core::World::new());
    app.spawn((Collider::circle(4.0), Ghost, at(20.0, 0.0)));
    app.spawn((Collider::circle(4.0), at(50.0, 0.0)));
    let entity = app.spawn(ball(vec2(6400.0, 0.0)));
    let ghost = bare.add(Body::fixed(Shape::circle(4.0)).at([20.0, 0.0]))?;
    bare.add(Body::fixed(Shape::circle(4.0)).at([50.0, 0.0]))?;
    bare.add(Body::dynamic(Shape::circle(4.0)).restitution(1.0).velocity([6400.0, 0.0]))?;

    app.update();
    bare.step_with(DT, |contact| match contact.b.id == ghost {
        true => Response::PASS,
        false => Response::BOUNCE.velocity(contact.a.id, contact.normal * 10.0),
    })?;
    assert_eq!(app.get::<LinearVelocity>(entity).0, vec2(-10.0, 0.0));
    assert!(app.body(entity).position().x > 40.0);
    assert_eq!(app.physics().core().checksum(), bare.checksum());
    Ok(())
}
