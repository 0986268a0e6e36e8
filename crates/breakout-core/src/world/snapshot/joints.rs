//! Joints, as they are stored since version 3.

use alloc::vec;
use alloc::vec::Vec;

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::exact::{exact, inexact};
use super::require::require;
use super::version_1::ExactPair;
use crate::bodies::Bodies;
use crate::body::BodyId;
use crate::contact::Passes;
use crate::error::{Result, check_count, check_range};
use crate::joint::{Joint, JointKind, Joints, Memory, Motor, Record, Spring};
use crate::math::limits::{MAX_JOINTS, MAX_SIZE};
use crate::math::tuning::PARALLEL;
use crate::world::joints::place;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StoredJoints {
    /// Each slot's generation, and its joint.
    pub slots: Vec<(u32, Option<StoredJoint>)>,
    /// The vacant slots. The last is used next.
    pub free: Vec<u32>,
}

/// A limit or a strength that is infinite is stored as none.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StoredJoint {
    kind: StoredKind,
    bodies: [Option<BodyId>; 2],
    anchors: [ExactPair; 2],
    axis: ExactPair,
    /// The angle between its bodies at which its own is zero, and about what its own is.
    angles: ExactPair,
    length: Option<f32>,
    limits: [Option<f32>; 2],
    motor: [f32; 2],
    springiness: [f32; 2],
    target: f32,
    strength: [Option<f32>; 2],
    collides: bool,
    tether: bool,
    force: [f32; 2],
    torque: f32,
    means: [f32; 3],
    last_length: Option<f32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(remote = "JointKind", rename_all = "snake_case")]
enum KindNames {
    Rope,
    Rod,
    Spring,
    Hinge,
    Slider,
    Weld,
    Wheel,
    Drag,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(transparent)]
struct StoredKind(#[serde(with = "KindNames")] JointKind);

impl StoredJoints {
    pub(super) fn new(joints: &Joints) -> Self {
        let (slots, free) = joints.parts();
        Self {
            slots: slots
                .iter()
                .map(|(generation, record)| (*generation, record.as_ref().map(StoredJoint::new)))
                .collect(),
            free: free.to_vec(),
        }
    }

    pub(super) fn load(&self, bodies: &mut Bodies, passes: &mut Passes) -> Result<Joints> {
        check_count("joints", self.slots.len(), 0, MAX_JOINTS)?;
        let mut is_free = vec![false; self.slots.len()];
        for &slot in &self.free {
            require(
                is_free.get_mut(slot as usize).is_some_and(|is_free| !core::mem::replace(is_free, true)),
                slot,
                "no such joint is vacant, or it is so twice",
            )?;
        }
        let load = |(slot, (generation, joint)): (u32, &(u32, Option<StoredJoint>))| {
            let states = [joint.is_some(), is_free[slot as usize], *generation == u32::MAX];
            require(
                states.iter().filter(|&&state| state).count() == 1,
                slot,
                "a joint must be either there, vacant or worn out",
            )?;
            Ok((*generation, joint.as_ref().map(|joint| joint.load(bodies, slot)).transpose()?))
        };
        let slots = (0..).zip(&self.slots).map(load).collect::<Result<_>>()?;
        Ok(Joints::from_parts(bodies, passes, slots, self.free.clone()))
    }
}

impl StoredJoint {
    pub(super) fn new(Record { joint, memory, is_tether }: &Record) -> Self {
        let finite = |number: f32| number.is_finite().then_some(number);
        Self {
            kind: StoredKind(joint.kind),
            bodies: joint.ends,
            anchors: joint.anchors.map(exact),
            axis: exact(joint.axis),
            angles: exact(DVec2::new(joint.reference.unwrap_or(0.0), memory.angle)),
            length: joint.length,
            limits: joint.limits.map(finite),
            motor: [joint.motor.speed, joint.motor.most],
            springiness: [joint.spring.frequency, joint.spring.damping_ratio],
            target: joint.target,
            strength: joint.strength.map(finite),
            collides: joint.collides,
            tether: *is_tether,
            force: memory.force.into(),
            torque: memory.torque,
            means: memory.means,
            last_length: memory.length,
        }
    }

    fn load(&self, bodies: &Bodies, slot: u32) -> Result<Record> {
        let (angles, axis) = (inexact(self.angles), inexact(self.axis));
        let joint = Joint {
            kind: self.kind.0,
            ends: self.bodies,
            anchors: self.anchors.map(inexact),
            is_local: true,
            axis,
            reference: Some(angles.x),
            length: self.length,
            limits: [self.limits[0].unwrap_or(f32::NEG_INFINITY), self.limits[1].unwrap_or(f32::INFINITY)],
            motor: Motor { speed: self.motor[0], most: self.motor[1] },
            spring: Spring { frequency: self.springiness[0], damping_ratio: self.springiness[1] },
            target: self.target,
            strength: self.strength.map(|strength| strength.unwrap_or(f32::INFINITY)),
            collides: self.collides,
        };
        let numbers =
            self.force.into_iter().chain(self.means).chain([self.torque, angles.x as f32, angles.y as f32]);
        numbers.into_iter().try_for_each(|number| {
            check_range("a joint's force, spin or angle", number, -1e24, 1e24).map(drop)
        })?;
        check_range("a joint's last length", self.last_length.unwrap_or(0.0), 0.0, MAX_SIZE)?;
        require((axis.length() - 1.0).abs() < PARALLEL, slot, "a joint's axis is no unit vector")?;
        require(
            !self.tether || (joint.kind == JointKind::Rope && joint.ends[1].is_some()),
            slot,
            "a tether is no rope on a body",
        )?;
        let memory = Memory {
            force: self.force.into(),
            torque: self.torque,
            angle: angles.y,
            means: self.means,
            length: self.last_length,
        };
        Ok(Record { joint: place(bodies, joint)?, memory, is_tether: self.tether })
    }
}
