use std::time::Duration;

pub use bevy_app::prelude::*;
pub use bevy_ecs::prelude::*;
pub use bevy_math::{Quat, UVec2, Vec2, Vec3, vec2};
pub use bevy_time::{Time, TimePlugin, TimeUpdateStrategy, Virtual};
pub use bevy_transform::prelude::*;
pub use breakout_bevy::prelude::*;
use breakout_core::BodyRef;

/// Bevy's default fixed step.
pub const DT: f32 = 1.0 / 64.0;

/// An app that takes one step in each frame, and does not interpolate.
pub fn app() -> App {
    app_with(PhysicsPlugin::default().with_interpolation(false))
}

pub fn app_with(plugin: PhysicsPlugin) -> App {
    let mut app = App::new();
    app.add_plugins((TimePlugin, plugin)).insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    // The first update only starts the clock.
    app.update();
    app
}

pub fn at(x: f32, y: f32) -> Transform {
    Transform::from_xyz(x, y, 0.0)
}

/// An elastic ball of radius 4.
pub fn ball(velocity: Vec2) -> impl Bundle {
    (RigidBody::Dynamic, Collider::circle(4.0), Restitution::new(1.0), LinearVelocity(velocity))
}

/// An app that interpolates, with this many frames a second.
pub fn app_at(frames_per_second: f64) -> App {
    let mut app = app_with(PhysicsPlugin::default());
    app.set_frame_time(1.0 / frames_per_second);
    app
}

pub fn tiles<const ROWS: usize>(rows: [&str; ROWS]) -> TileCollider {
    let legend = [('#', Tile::full()), ('/', Tile::slope(0.0, 1.0))];
    TileCollider::new(TileMap::from_rows(rows, &legend, [10.0, 10.0]).unwrap())
}

/// One tile more than a map that turns may have.
pub fn too_many_tiles() -> TileCollider {
    tiles([&"#".repeat(1025)])
}

/// A square of side 10 that tumbles.
pub fn tumbling_box() -> impl Bundle {
    (RigidBody::Dynamic, Collider::rectangle(10.0, 10.0), Tumbles)
}

#[track_caller]
pub fn assert_within(found: f32, expected: f32, slack: f32) {
    assert!((found - expected).abs() <= slack, "{found} is not within {slack} of {expected}");
}

#[track_caller]
pub fn assert_near(found: Vec2, expected: Vec2) {
    assert!(found.abs_diff_eq(expected, 1e-3), "{found} is not {expected}");
}

#[derive(Resource)]
struct Log<M: Message>(Vec<M>);

pub trait Stage {
    fn spawn(&mut self, bundle: impl Bundle) -> Entity;
    fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_>;
    fn frames(&mut self, count: usize);
    fn set_frame_time(&mut self, seconds: f64);
    fn physics(&self) -> &PhysicsWorld;
    fn body(&self, entity: Entity) -> BodyRef<'_>;
    fn get<C: Component + Clone>(&self, entity: Entity) -> C;
    fn translation(&self, entity: Entity) -> Vec2;
    /// The solids and sensors that hold a point.
    fn entities_at(&self, x: f32, y: f32) -> Vec<Entity>;
    fn edit_transform(&mut self, entity: Entity, change: impl FnOnce(&mut Transform));
    /// Keeps all messages of a type from now on, for [`Stage::recorded`].
    fn record<M: Message + Clone>(&mut self) -> &mut Self;
    fn recorded<M: Message>(&self) -> &[M];
}

impl Stage for App {
    fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world_mut().spawn(bundle).id()
    }

    fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.world_mut().entity_mut(entity)
    }

    fn frames(&mut self, count: usize) {
        (0..count).for_each(|_| self.update());
    }

    fn set_frame_time(&mut self, seconds: f64) {
        self.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(seconds)));
    }

    fn physics(&self) -> &PhysicsWorld {
        self.world().resource()
    }

    #[track_caller]
    fn body(&self, entity: Entity) -> BodyRef<'_> {
        self.physics().body(entity).expect("the entity has a body")
    }

    fn get<C: Component + Clone>(&self, entity: Entity) -> C {
        self.world().get::<C>(entity).unwrap().clone()
    }

    fn translation(&self, entity: Entity) -> Vec2 {
        self.get::<Transform>(entity).translation.truncate()
    }

    fn entities_at(&self, x: f32, y: f32) -> Vec<Entity> {
        let found =
            self.physics().overlap_point(vec2(x, y), SpatialQueryFilter::default().with_sensors(true));
        found.unwrap().iter().map(|party| party.entity).collect()
    }

    fn edit_transform(&mut self, entity: Entity, change: impl FnOnce(&mut Transform)) {
        change(&mut self.world_mut().get_mut::<Transform>(entity).unwrap());
    }

    fn record<M: Message + Clone>(&mut self) -> &mut Self {
        let keep =
            |mut reader: MessageReader<M>, mut log: ResMut<Log<M>>| log.0.extend(reader.read().cloned());
        self.insert_resource(Log::<M>(Vec::new())).add_systems(Update, keep)
    }

    fn recorded<M: Message>(&self) -> &[M] {
        &self.world().resource::<Log<M>>().0
    }
}
