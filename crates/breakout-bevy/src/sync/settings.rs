//! Turns components into the core's description of a body.

use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_math::{Mat2, Vec2};
use breakout_core::{Body, Kind};

use crate::components::*;
use crate::shapes::handedness;

#[derive(QueryData)]
pub(super) struct Settings {
    pub hit_points: Option<&'static HitPoints>,
    pub one_way: Option<&'static OneWay>,
    pub layers: Option<&'static CollisionLayers>,
    pub user_data: Option<&'static UserData>,
    pub rolling: Option<&'static Rolling>,
    pub is_sensor: Has<Sensor>,
    pub is_collider_disabled: Has<ColliderDisabled>,
    pub tumbles: Has<Tumbles>,
    acceleration: Option<&'static ConstantLinearAcceleration>,
    force: Option<&'static ConstantForce>,
    gravity_scale: Option<&'static GravityScale>,
    damping: Option<&'static LinearDamping>,
    max_speed: Option<&'static MaxLinearSpeed>,
    max_push_speed: Option<&'static MaxPushSpeed>,
    stop_speed: Option<&'static StopSpeed>,
    mass: Option<&'static Mass>,
    inertia: Option<&'static AngularInertia>,
    center_of_mass: Option<&'static CenterOfMass>,
    angular_damping: Option<&'static AngularDamping>,
    worn_by: Option<&'static WornBy>,
    pierces: Option<&'static Pierces>,
    mutes: Option<&'static Mutes>,
    sees_static: Has<SeesStatic>,
    is_unseen: Has<Unseen>,
    reports_touches: Has<ReportsTouches>,
}

/// What a child collider has from its owner, unless it has its own.
#[derive(Clone, Copy)]
pub(super) struct Surface {
    pub restitution: Restitution,
    pub friction: Friction,
    pub speed: f32,
    pub is_frozen: bool,
}

impl Surface {
    pub fn of(entity: EntityRef, owner: Option<EntityRef>) -> Self {
        fn nearest<C: Component + Copy + Default>(entity: EntityRef, owner: Option<EntityRef>) -> C {
            or_default(entity.get().or_else(|| owner?.get()))
        }
        let body = owner.unwrap_or(entity);
        Self {
            restitution: nearest(entity, owner),
            friction: nearest(entity, owner),
            speed: nearest::<SurfaceSpeed>(entity, owner).0,
            is_frozen: body.contains::<RigidBodyDisabled>() && body.contains::<RigidBody>(),
        }
    }
}

/// What a body's settings depend on, apart from its own components.
#[derive(Clone, Copy)]
pub(super) struct Circumstances {
    pub kind: Kind,
    pub surface: Surface,
    pub linear: Mat2,
    /// Whether it has a collider with a size.
    pub has_shape: bool,
    /// Whether its collider is a circle, but its shape is not.
    pub is_deformed: bool,
}

impl SettingsItem<'_, '_> {
    /// A constant force is an acceleration, so that a body which it holds against a wall comes to rest.
    pub fn acceleration(&self, kind: Kind) -> Vec2 {
        let own = or_default(self.acceleration).0;
        let pushed = |force: &ConstantForce| own + force.0 / or_default(self.mass).0;
        self.force.filter(|_| kind == Kind::Dynamic).map_or(own, pushed)
    }

    /// Sets every property, so that a component which was removed leaves its default.
    pub fn describe(&self, body: Body, circumstances: Circumstances) -> Body {
        let Circumstances { kind, surface, linear, has_shape, is_deformed } = circumstances;
        // A body with no collider is only a point for its children to be attached to.
        let layers = if has_shape && !self.is_collider_disabled {
            or_default(self.layers)
        } else {
            CollisionLayers::NONE
        };
        let body = self
            .one_way
            .map_or(body.all_ways(), |direction| body.one_way(stretched_normal(direction.0, linear)));
        let limit = |speed: f32| Some(speed).filter(|&speed| speed != f32::INFINITY);
        body.mass(or_default(self.mass).0)
            .acceleration(self.acceleration(kind))
            .gravity_scale(or_default(self.gravity_scale).0)
            .drag(or_default(self.damping).0)
            .max_speed(limit(or_default(self.max_speed).0))
            .max_push_speed(limit(or_default(self.max_push_speed).0))
            .stop_speed(or_default(self.stop_speed).0)
            .restitution(surface.restitution.coefficient)
            .restitution_combine(surface.restitution.combine_rule.into())
            .friction(surface.friction.coefficient)
            .friction_combine(surface.friction.combine_rule.into())
            .surface_speed(surface.speed * handedness(linear) + 0.0)
            .tumbles(self.tumbles || (is_deformed && self.rolling.is_some()))
            .inertia(self.inertia.map(|inertia| inertia.0))
            .center_of_mass(self.center_of_mass.map(|center| center.0))
            .angular_drag(or_default(self.angular_damping).0)
            .rolls(self.rolling.filter(|_| !is_deformed).map(|rolling| rolling.inertia))
            .rolling_resistance(self.rolling.map_or(0.0, |rolling| rolling.resistance))
            .layer(layers.memberships)
            .mask(if surface.is_frozen { 0 } else { layers.filters })
            .hits(self.hit_points.map(|points| points.0))
            .worn_by(or_default(self.worn_by).0)
            .pierces(or_default(self.pierces).0)
            .mutes(or_default(self.mutes).0)
            .user_data(or_default(self.user_data).0)
            .sensor(self.is_sensor)
            .sees_fixed(self.sees_static)
            .unseen(self.is_unseen)
            .reports_touches(self.reports_touches)
    }
}

/// The normal of a face once that is stretched.
pub(super) fn stretched_normal(normal: Vec2, linear: Mat2) -> Vec2 {
    let along_face = linear * normal.perp();
    if linear == Mat2::IDENTITY || along_face == Vec2::ZERO {
        normal
    } else {
        -along_face.perp() * handedness(linear)
    }
}
