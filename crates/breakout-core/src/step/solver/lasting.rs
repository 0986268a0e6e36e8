//! Which pairs are in lasting contact, and so are the solver's and not the event queue's.

use glam::DVec2;

use super::graph::{Marks, Node};
use crate::contact::State;
use crate::math::tuning::{PARALLEL, REST_STEPS};
use crate::math::{max, max_norm};

/// Two bodies that are near each other as a step begins. The normal points toward `one`, which is dynamic.
#[derive(Clone, Copy)]
pub(super) struct Meeting<'a> {
    pub one: &'a Node,
    pub other: &'a Node,
    pub normal: DVec2,
    /// How fast they were closing, before this step's acceleration.
    pub closing: f64,
    /// In a crowd, bodies that close at up to this speed only jostle.
    pub jostling: f64,
    /// What the last step made of them.
    pub state: Option<State>,
    pub is_dynamic: bool,
    pub is_touching: bool,
    pub bounces: bool,
}

impl Meeting<'_> {
    /// A contact lasts if it goes on from the last step, or if it is at hand and too slow to be an impact.
    #[inline(always)]
    pub fn is_lasting(&self) -> bool {
        self.goes_on() || (self.is_at_hand() && self.is_slow())
    }

    #[inline(always)]
    fn is_in_crowd(&self) -> bool {
        // A steered body's first touch of something firm is an impact even in a crowd, as a game waits for that hit.
        let has_company = if self.is_dynamic {
            self.other.is(Marks::CROWDED)
        } else {
            self.is_touching | !self.one.is(Marks::STEERED)
        };
        self.one.is(Marks::CROWDED) & has_company
    }

    /// Only a lone body that is thrown at its floor bounces off that anew. What the game keeps steering together stays so.
    #[inline(always)]
    fn goes_on(&self) -> bool {
        let is_steered = (self.one.marks | self.other.marks).contains(Marks::STEERED);
        ((self.state == Some(State::Lasting))
            & (self.is_dynamic | self.one.is(Marks::CROWDED) | !self.bounces))
            | (is_steered
                & (self.is_in_crowd() | ((self.state == Some(State::Bounced)) & (self.closing > 0.0))))
    }

    /// A body that leans on something is also about to lean on the other side of a hollow.
    #[inline(always)]
    fn is_at_hand(&self) -> bool {
        let is_in_hollow = || {
            !self.is_dynamic && self.one.is(Marks::LEANING) && self.one.fall.as_dvec2().dot(self.normal) < 0.0
        };
        self.is_touching || self.is_in_crowd() || self.state == Some(State::Lasting) || is_in_hollow()
    }

    #[inline(always)]
    pub fn is_slow(&self) -> bool {
        let [one, other] =
            [self.one, self.other].map(|node| [node.before, node.fall].map(|it| max_norm(it.as_dvec2())));
        // What already leans on something does not fall away from what lands on it.
        let inward = |node: &Node, normal: DVec2| {
            let inward = node.fall.as_dvec2().dot(normal);
            if node.is(Marks::LEANING) { max(inward, 0.0) } else { inward }
        };
        // This step's own acceleration is one of those that make up the rest speed.
        let most = match self.is_in_crowd() {
            true => one[1] + other[1] + self.jostling,
            false => {
                (REST_STEPS - 1.0)
                    * max(inward(self.one, -self.normal) + inward(self.other, self.normal), 0.0)
            }
        };
        self.closing <= most + PARALLEL * (one[0] + one[1] + other[0] + other[1])
    }
}
