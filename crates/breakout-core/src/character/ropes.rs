//! Keeps a character within the reach of its ropes and rods. The step sees to the bodies at their other ends.

use glam::DVec2;

use crate::bodies::Bodies;
use crate::body::Flags;
use crate::character_table::CharacterState;
use crate::joint::{JointKind, Joints};
use crate::math::tuning::JOINT_SLOP;
use crate::math::{max, min};

/// What its ropes add to a character's motion.
#[derive(Clone, Copy, Default)]
pub(super) struct Pull {
    pub motion: DVec2,
    /// The part of that by which a shortened rope draws it in, which is no velocity of its own.
    pub reeled: DVec2,
}

/// As in the step, a rope pulls along the way that it lies at the start, which keeps the energy of a swing.
#[inline(never)]
pub(super) fn pull(
    bodies: &Bodies,
    joints: &Joints,
    slot: u32,
    state: &CharacterState,
    own: DVec2,
    dt: f64,
) -> Pull {
    let (mut pull, slop) = (Pull::default(), JOINT_SLOP * bodies.body(slot).shape.min_extent());
    let hangs = state.settings.up != DVec2::ZERO && state.floor.is_none();
    for (member, (joint, other)) in
        bodies.family(slot).flat_map(|it| joints.partners(it).map(move |joint| (it, joint)))
    {
        let (joint, other) = (&joints.get(joint).joint, other.map(|other| (other, bodies.root(other))));
        if !matches!(joint.kind, JointKind::Rope | JointKind::Rod)
            || other.is_some_and(|other| other.1 == slot)
        {
            continue;
        }
        let ([first, second], length) = (joint.points(bodies), f64::from(joint.length.unwrap_or(0.0)));
        let span = if joint.slots()[1] == Some(member) { second - first } else { first - second };
        let (Some(outward), distance) = (span.try_normalize(), span.length()) else { continue };
        let load = other.map(|other| other.1).filter(|&root| bodies.hot[root].is(Flags::DYNAMIC));
        let anchor_path = other.map_or(DVec2::ZERO, |other| bodies.last_path(other.0));
        let reeled = if load.is_some() && !hangs {
            0.0
        } else {
            max((span + anchor_path).length() - length - slop, 0.0)
        };
        let reeled = min(reeled, max(distance - length, 0.0));
        let mut motion = own + pull.motion;
        if reeled > 0.0 {
            let swing = outward.perp()
                * (outward.perp_dot(motion) * (min(distance / (distance - reeled), 2.0) - 1.0));
            (motion, pull.motion) = (motion + swing, pull.motion + swing);
        }
        let (end, across) = (span + motion, outward.perp_dot(motion));
        let mut excess = end.dot(outward) - libm::sqrt(max(length * length - across * across, 0.0));
        if let Some(load) = load {
            // The step has made way for the motion that it foresaw. Of the rest, a light load takes nearly all in the next.
            let [mine, theirs] = [slot, load].map(|slot| f64::from(bodies.cold[slot].mass));
            let surprise = (motion - state.foreseen.as_dvec2() * dt).dot(outward);
            excess -= min(max(surprise, min(excess, 0.0)), max(excess, 0.0)) * (mine / (mine + theirs));
            // On its feet it is held back, and never pulled.
            let along = motion.dot(outward);
            excess = if hangs { excess } else { min(max(excess, min(along, 0.0)), max(along, 0.0)) };
        }
        if excess > 0.0 || joint.kind == JointKind::Rod {
            pull.motion -= outward * excess;
            pull.reeled -= outward * min(reeled, max(excess, 0.0));
        }
    }
    pull
}
