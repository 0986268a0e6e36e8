//! Finds the entities that the game has edited since the last step.

use bevy_app::App;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::Vec2;
use bevy_transform::components::Transform;
use breakout_core::BodyId;

use super::link::Link;
use super::pose::{Pose, is_same};
use crate::components::*;
use crate::world::PhysicsWorld;

#[derive(Resource, Default)]
pub(crate) struct Changes {
    /// Entities to look at in full, in no order and with repeats.
    pub(super) edited: Vec<Entity>,
    /// New velocities, which a game may give to all its bodies in every step.
    pub(super) steered: Vec<Steering>,
}

pub(super) struct Steering {
    pub order: u64,
    pub entity: Entity,
    pub id: BodyId,
    pub velocity: Vec2,
}

/// With a query to each component, a step pays only for the components that are in use.
macro_rules! watch {
    ($($field:ident: $component:ty),* $(,)?) => {
        #[derive(SystemParam)]
        pub(crate) struct ChangedSettings<'w, 's> {
            $($field: Query<'w, 's, Entity, (Changed<$component>, With<Link>)>,)*
        }

        pub(crate) fn find_changed_settings(changed: ChangedSettings, mut changes: ResMut<Changes>) {
            $(changed.$field.iter().for_each(|entity| changes.edited.push(entity));)*
        }

        fn watch_removed_settings(app: &mut App) {
            $(app.add_observer(note_removal::<$component>);)*
        }
    };
}

watch! {
    rigid_body: RigidBody,
    collider: Collider,
    tiles: TileCollider,
    character: CharacterController,
    acceleration: ConstantLinearAcceleration,
    gravity_scale: GravityScale,
    damping: LinearDamping,
    max_speed: MaxLinearSpeed,
    max_push_speed: MaxPushSpeed,
    stop_speed: StopSpeed,
    mass: Mass,
    restitution: Restitution,
    friction: Friction,
    rolling: Rolling,
    surface_speed: SurfaceSpeed,
    layers: CollisionLayers,
    one_way: OneWay,
    hit_points: HitPoints,
    worn_by: WornBy,
    pierces: Pierces,
    mutes: Mutes,
    user_data: UserData,
    sensor: Sensor,
    sees_static: SeesStatic,
    unseen: Unseen,
    reports_touches: ReportsTouches,
}

/// Observers do this, because `RemovedComponents` forgets after two frames, which may pass with no step.
pub(crate) fn watch_removals(app: &mut App) {
    watch_removed_settings(app);
    app.add_observer(note_removal::<AngularVelocity>)
        .add_observer(note_removal::<Tether>)
        .add_observer(note_removal::<Ignores>)
        .add_observer(note_removal::<ChildOf>)
        .add_observer(note_removal::<Disabled>)
        .add_observer(remove_disabled_body);
}

type Linked<'w, 's> = Query<'w, 's, (), (With<Link>, Allow<Disabled>)>;

fn note_removal<C: Component>(removal: On<Remove<C>>, linked: Linked, mut changes: ResMut<Changes>) {
    if linked.contains(removal.entity) && changes.edited.last() != Some(&removal.entity) {
        changes.edited.push(removal.entity);
    }
}

fn remove_disabled_body(
    disabled: On<Add<Disabled>>,
    linked: Linked,
    mut physics: ResMut<PhysicsWorld>,
    mut changes: ResMut<Changes>,
) {
    if linked.contains(disabled.entity) {
        physics.remove(disabled.entity);
        changes.edited.push(disabled.entity);
    }
}

type Motion<'a> =
    (Entity, &'a mut Link, &'a Transform, Option<&'a LinearVelocity>, Option<&'a AngularVelocity>);
type MotionChanged = Or<(Changed<Transform>, Changed<LinearVelocity>, Changed<AngularVelocity>)>;

/// The plugin writes these components too, so only their values can tell an edit.
pub(crate) fn find_changed_motion(mut bodies: Query<Motion, MotionChanged>, mut changes: ResMut<Changes>) {
    bodies.iter_mut().for_each(|(entity, mut link, transform, velocity, spin)| {
        let Some(id) = link.id else { return changes.edited.push(entity) };
        let has_new_spin = spin.is_some_and(|spin| !is_same([spin.0], [link.spin]));
        if has_new_spin || !Pose::of(transform).is(&link.stepped) {
            changes.edited.push(entity);
        }
        if let Some(&LinearVelocity(velocity)) = velocity
            && !is_same(velocity.to_array(), link.velocity.to_array())
        {
            link.velocity = velocity;
            if link.shares_velocity {
                changes.steered.push(Steering { order: link.order, entity, id, velocity });
            } else if !link.is_mover {
                // A bad velocity may be all that has kept it static.
                changes.edited.push(entity);
            }
        }
    });
}
