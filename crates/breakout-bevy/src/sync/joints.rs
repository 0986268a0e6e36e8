//! Makes one entity's joint match its components.

use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use breakout_core::{BodyId, BodyRef, Joint, JointKind, Kind};

use super::controls::{is_no_body, joinable};
use crate::components::*;
use crate::fault::Fault;
use crate::frame::turned;
use crate::pose::turn_between;
use crate::warnings::Warnings;
use crate::world::{JointRecord, PhysicsWorld};

macro_rules! joints {
    ($($name:ident),*) => {
        pub(super) type IsJoint = Or<(With<DragJoint>, $(With<$name>),*)>;

        pub(super) fn blueprints(entity: EntityRef) -> impl Iterator<Item = Blueprint> {
            let drag = entity.get::<DragJoint>().map(DragJoint::blueprint);
            [$(entity.get::<$name>().map($name::blueprint),)* drag].into_iter().flatten()
        }

        /// Replaces a joint's anchors in the world with those on its bodies.
        pub(super) fn set_anchors(mut entity: EntityWorldMut, anchors: [Vec2; 2]) {
            let [anchor1, anchor2] = anchors.map(JointAnchor::Local);
            $(if let Some(mut joint) = entity.get_mut::<$name>() {
                (joint.anchor1, joint.anchor2) = (anchor1, anchor2);
                return;
            })*
            if let Some(mut drag) = entity.get_mut::<DragJoint>() {
                drag.anchor = anchor2;
            }
        }
    };
}

joints!(FixedJoint, RevoluteJoint, PrismaticJoint, DistanceJoint, SpringJoint, WheelJoint);

/// One end of a joint. The default is the world.
#[derive(Clone, Copy, Default)]
struct End {
    id: Option<BodyId>,
    origin: Vec2,
    angle: f32,
    pivot: Vec2,
}

impl End {
    fn of(physics: &PhysicsWorld, entity: Option<Entity>) -> Option<Self> {
        let Some(entity) = entity else { return Some(Self::default()) };
        let body = physics.core.body(joinable(physics, entity)?).ok()?;
        let pivot = physics.table.records[physics.table.row(entity)?].body.pivot;
        Some(Self { id: Some(body.id()), origin: body.position() - pivot, angle: body.angle(), pivot })
    }

    fn local(&self, anchor: JointAnchor) -> Vec2 {
        match anchor {
            JointAnchor::Local(offset) => offset,
            JointAnchor::FromGlobal(point) => turned(point - self.origin, -self.angle),
        }
    }
}

/// Returns the anchors that the joint's component is to get.
pub(super) fn apply_joint(
    world: &World,
    entity: EntityRef,
    is_enabled: bool,
    physics: &mut PhysicsWorld,
    row: usize,
    warnings: &mut Warnings,
) -> Option<[Vec2; 2]> {
    let mut warn = |fault| _ = warnings.check(entity.id(), Err::<(), Fault>(fault));
    let mut all = blueprints(entity);
    let blueprint = all.next().filter(|_| is_enabled && !entity.contains::<JointDisabled>());
    if all.next().is_some() {
        warn(Fault::Mismatch("it has several joints, and only one counts. Give each an entity of its own"));
    }
    let ends = blueprint.as_ref().map(|blueprint| blueprint.bodies.map(|body| End::of(physics, body)));
    let (Some(blueprint), Some([Some(first), Some(second)])) = (&blueprint, ends) else {
        physics.remove_joint(row);
        let mut bodies = blueprint.iter().flat_map(|blueprint| blueprint.bodies).flatten();
        if bodies.any(|body| is_no_body(body, physics, world.entities())) {
            warn(Fault::Mismatch("its joint names an entity that has no RigidBody or collider"));
        }
        return None;
    };
    let anchors = [first.local(blueprint.anchors[0]), second.local(blueprint.anchors[1])];
    if let Err(error) = make_or_edit(entity, blueprint, [first, second], anchors, physics, row) {
        warn(error.into());
        return None;
    }
    check_effect(blueprint, [first, second], anchors, physics).unwrap_or_else(warn);
    (blueprint.anchors != anchors.map(JointAnchor::Local)).then_some(anchors)
}

fn make_or_edit(
    entity: EntityRef,
    blueprint: &Blueprint,
    [first, second]: [End; 2],
    anchors: [Vec2; 2],
    physics: &mut PhysicsWorld,
    row: usize,
) -> breakout_core::Result<()> {
    let Blueprint { kind, axis, reference_angle, spring, .. } = *blueprint;
    let strength: JointStrength = or_default(entity.get());
    let [force, torque] =
        [strength.force, strength.torque].map(|most| if most == f32::MAX { f32::INFINITY } else { most });
    let configure = |joint: Joint, start_angle: f32| {
        let [least, most] = blueprint.limits.unwrap_or([f32::NEG_INFINITY, f32::INFINITY]);
        blueprint
            .length
            .map_or(joint, |length| joint.length(length))
            .local_anchors(anchors[0] - first.pivot, anchors[1] - second.pivot)
            .limits(least - start_angle, most - start_angle)
            .motor(blueprint.motor[0], blueprint.motor[1])
            .springiness(spring.frequency, spring.damping_ratio)
            .target(spring.target - start_angle)
            .breaks_at(force)
            .breaks_at_torque(torque)
            .collides(!entity.contains::<JointCollisionDisabled>())
    };
    let known = physics.table.records[row].joint.filter(|known| {
        let is_alike =
            |joint: breakout_core::JointRef| joint.kind() == kind && joint.bodies() == [first.id, second.id];
        (known.axis, known.reference_angle) == (axis, reference_angle)
            && physics.core.joint(known.id).is_ok_and(is_alike)
    });
    if let Some(known) = known {
        return physics.core.edit_joint(known.id, |joint| configure(joint, known.start_angle));
    }
    let (a, b, at, direction) = (first.id, second.id, Vec2::ZERO, turned(axis, first.angle));
    let joint = match (kind, b) {
        (JointKind::Drag, Some(body)) => Joint::drag(body, at, 0.0),
        (JointKind::Rope, _) => Joint::rope(a, b, at, at),
        (JointKind::Rod, _) => Joint::rod(a, b, at, at),
        (JointKind::Spring, _) => Joint::spring(a, b, at, at),
        (JointKind::Hinge, _) => Joint::hinge(a, b, at),
        (JointKind::Slider, _) => Joint::slider(a, b, at, direction),
        (JointKind::Wheel, _) => Joint::wheel(a, b, at, direction),
        _ => Joint::weld(a, b, at),
    };
    let start_angle = if kind == JointKind::Hinge {
        turn_between(first.angle + reference_angle, second.angle)
    } else {
        0.0
    };
    let id = physics.core.add_joint(configure(joint, start_angle))?;
    physics.remove_joint(row);
    physics.name_joint(id, entity.id());
    physics.table.records[row].joint = Some(JointRecord { id, axis, reference_angle, start_angle });
    Ok(())
}

/// A body does not tumble unless it is told to, which is easy to forget.
fn check_effect(
    blueprint: &Blueprint,
    ends: [End; 2],
    anchors: [Vec2; 2],
    physics: &PhysicsWorld,
) -> Result<(), Fault> {
    let roots = ends.map(|end| physics.core.body(physics.core.body(end.id?).ok()?.root()).ok());
    let is_dynamic = |root: &BodyRef| root.kind() == Kind::Dynamic;
    let is_locked = roots.map(|root| root.is_some_and(|root| is_dynamic(&root) && !root.tumbles()));
    let needs_a_turn = blueprint.motor[1] > 0.0
        || blueprint.spring.frequency > 0.0
        || (0..2).any(|side| is_locked[side] && anchors[side] != Vec2::ZERO);
    Err(Fault::Mismatch(match blueprint.kind {
        _ if !roots.iter().flatten().any(is_dynamic) => {
            "its joint moves nothing, as neither of its bodies is dynamic"
        }
        _ if roots[0].map(|root| root.id()) == roots[1].map(|root| root.id()) => {
            "its joint moves nothing, as its ends are parts of one body"
        }
        JointKind::Wheel if is_locked[1] => {
            "the wheel of its WheelJoint cannot turn, as that needs Tumbles or Rolling"
        }
        JointKind::Hinge if needs_a_turn && !roots.iter().flatten().any(BodyRef::tumbles) => {
            "its RevoluteJoint cannot turn, as that needs Tumbles or Rolling on one of its bodies"
        }
        _ => return Ok(()),
    }))
}
