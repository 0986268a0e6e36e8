//! Turns components into the core's description of a body.

use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use breakout_core::Body;

use crate::components::{
    Collider, CollisionLayers, ConstantLinearAcceleration, Friction, GravityScale, HitPoints, LinearDamping,
    Mass, MaxLinearSpeed, MaxPushSpeed, Mutes, OneWay, Pierces, ReportsTouches, Restitution, Rolling,
    SeesStatic, Sensor, StopSpeed, SurfaceSpeed, Unseen, UserData, WornBy,
};

#[derive(QueryData)]
pub(crate) struct Settings {
    pub(super) acceleration: Option<&'static ConstantLinearAcceleration>,
    pub(super) hit_points: Option<&'static HitPoints>,
    has_collider: Has<Collider>,
    gravity_scale: Option<&'static GravityScale>,
    damping: Option<&'static LinearDamping>,
    max_speed: Option<&'static MaxLinearSpeed>,
    max_push_speed: Option<&'static MaxPushSpeed>,
    stop_speed: Option<&'static StopSpeed>,
    mass: Option<&'static Mass>,
    restitution: Option<&'static Restitution>,
    friction: Option<&'static Friction>,
    rolling: Option<&'static Rolling>,
    surface_speed: Option<&'static SurfaceSpeed>,
    layers: Option<&'static CollisionLayers>,
    one_way: Option<&'static OneWay>,
    worn_by: Option<&'static WornBy>,
    pierces: Option<&'static Pierces>,
    mutes: Option<&'static Mutes>,
    user_data: Option<&'static UserData>,
    is_sensor: Has<Sensor>,
    sees_static: Has<SeesStatic>,
    is_unseen: Has<Unseen>,
    reports_touches: Has<ReportsTouches>,
}

impl SettingsItem<'_, '_> {
    /// Sets every property, so that a component which was removed leaves its default.
    pub(super) fn describe(&self, body: Body) -> Body {
        let (restitution, friction) = (or_default(self.restitution), or_default(self.friction));
        // A body with no collider is only a point for its children to be attached to.
        let layers = if self.has_collider { or_default(self.layers) } else { CollisionLayers::NONE };
        let body = self.one_way.map_or(body.all_ways(), |direction| body.one_way(direction.0));
        body.acceleration(or_default(self.acceleration).0)
            .gravity_scale(or_default(self.gravity_scale).0)
            .drag(or_default(self.damping).0)
            .max_speed(self.max_speed.map(|speed| speed.0))
            .max_push_speed(self.max_push_speed.map(|speed| speed.0))
            .stop_speed(or_default(self.stop_speed).0)
            .mass(or_default(self.mass).0)
            .restitution(restitution.coefficient)
            .restitution_combine(restitution.combine_rule.into())
            .friction(friction.coefficient)
            .friction_combine(friction.combine_rule.into())
            .rolls(self.rolling.map(|rolling| rolling.inertia))
            .rolling_resistance(self.rolling.map_or(0.0, |rolling| rolling.resistance))
            .surface_speed(or_default(self.surface_speed).0)
            .layer(layers.memberships)
            .mask(layers.filters)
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

pub(super) fn or_default<T: Copy + Default>(component: Option<&T>) -> T {
    component.copied().unwrap_or_default()
}
