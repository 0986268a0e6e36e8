//! Which pairs are in lasting contact, and so are the solver's and not the event queue's.

use glam::DVec2;

use super::graph::{Node, mark};
use crate::math::tuning::{PARALLEL, REST_STEPS};
use crate::math::{max, max_norm};
use crate::store::Bond;

/// Two bodies that are near each other as a step begins. The normal points toward `one`, which is dynamic.
#[derive(Clone, Copy)]
pub(super) struct Meeting<'a> {
    pub one: &'a Node,
    pub other: &'a Node,
    pub normal: DVec2,
    pub is_dynamic: bool,
    pub is_touching: bool,
    pub is_overlapping: bool,
    /// What the last step made of them.
    pub bond: Option<Bond>,
    /// In a crowd, bodies that close at up to this speed only jostle.
    pub jostling: f64,
}

impl Meeting<'_> {
    #[inline(always)]
    pub fn is_lasting(&self) -> bool {
        let Self { one, other, normal, is_dynamic, is_touching, is_overlapping, bond, jostling } = *self;
        let (was_lasting, is_steered) =
            (bond == Some(Bond::Lasting), one.is(mark::STEERED) | other.is(mark::STEERED));
        // A steered body's first touch of something firm is an impact even in a crowd, as a game waits for that hit.
        let is_in_crowd = one.is(mark::CROWDED)
            & if is_dynamic { other.is(mark::CROWDED) } else { is_touching | !is_steered };
        if (was_lasting & (is_dynamic | one.is(mark::CROWDED))) | (is_in_crowd & (is_steered | is_touching)) {
            return true;
        }
        let [one_before, other_before] = [one, other].map(|node| node.before.as_dvec2());
        let (closing, bounces) =
            ((other_before - one_before).dot(normal), max(one.restitution, other.restitution) > 0.0);
        let drives = max_norm(one.drive.as_dvec2()) + max_norm(other.drive.as_dvec2());
        let rounding = PARALLEL * (max_norm(one_before) + max_norm(other_before) + drives);
        if is_in_crowd {
            return closing <= drives + jostling + rounding;
        }
        // A pair that has sunk together has missed its bounce. Only one that the game has just put so still gets it.
        if is_overlapping && (one.marks | other.marks) & (mark::LEANING | mark::PARTING) != 0 {
            return true;
        }
        // What already leans on something does not fall away from what lands on it.
        let inward = |node: &Node, normal: DVec2| {
            let inward = node.drive.as_dvec2().dot(normal);
            if node.is(mark::LEANING) { max(inward, 0.0) } else { inward }
        };
        // This step's own acceleration is one of those that make up the rest speed.
        let is_slow =
            closing <= (REST_STEPS - 1.0) * max(inward(one, -normal) + inward(other, normal), 0.0) + rounding;
        match bond {
            Some(Bond::Lasting) => is_slow || !bounces,
            Some(Bond::Driven) if is_steered && closing > 0.0 => true,
            _ => is_touching && is_slow,
        }
    }
}
