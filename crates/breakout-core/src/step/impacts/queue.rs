//! Times of impact, and the order in which they come true.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::flight::Flight;
use super::toi::Earliest;
use crate::body::Key;
use crate::geometry::Impact;
use crate::math::min;
use crate::memory::{cover, make_room, prefetch, push_gently};

/// An impact to come, if neither path changes first.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(super) struct Toi {
    pub slot: u32,
    pub versions: [u16; 2],
    /// What it meets, or itself if it reaches the limit of the coordinates.
    pub other: Key,
    /// With the time of the step.
    pub impact: Impact,
    /// How long the instant lasts, if the body meets nothing else in it. Otherwise it is negative.
    pub alone_for: f32,
}

impl Toi {
    /// The same impact as the other body sees it.
    pub fn swapped(&self) -> Self {
        let impact = Impact { normal: -self.impact.normal, ..self.impact };
        Self { slot: self.other.slot, other: Key::body(self.slot), impact, ..*self }
    }
}

/// Times of impact by time, then slot, then age. Only those three are sorted, packed into one number.
///
/// Most are found at the start of a step, and to sort those once is quicker than a heap.
#[derive(Debug, Default)]
pub(super) struct Queue {
    /// The latest first.
    first: Vec<u128>,
    later: BinaryHeap<Reverse<u128>>,
    is_started: bool,
    /// How many of `first` were left when [`Queue::has_moved_on`] last asked.
    seen: usize,
    tois: Vec<Toi>,
    /// By slot. It goes up whenever a body's path changes, which voids the predictions about it. The budget of
    /// impacts keeps it from wrapping. Only a [noted](super::flight::Flight::note) body has any.
    versions: Vec<u16>,
}

impl Queue {
    #[inline]
    pub fn open(&mut self, flight: &Flight<'_, '_>) {
        cover(&mut self.versions, flight.bodies.hot.len(), 0);
    }

    pub fn make_room(&mut self, count: usize) {
        make_room(&mut self.first, count);
        make_room(&mut self.tois, count);
        self.later.reserve(count);
    }

    #[inline]
    pub fn close(&mut self, flight: &Flight<'_, '_>) {
        flight.paths.starts.iter().for_each(|&(slot, _)| self.versions[slot as usize] = 0);
    }

    #[inline(always)]
    pub fn version(&self, slot: u32) -> u16 {
        self.versions[slot as usize]
    }

    #[inline(always)]
    pub fn prefetch_version(&self, slot: u32) {
        prefetch(&self.versions[slot as usize]);
    }

    #[inline(always)]
    pub fn void(&mut self, slot: u32) {
        self.versions[slot as usize] = self.version(slot).wrapping_add(1);
    }

    #[inline(always)]
    pub fn push_earliest(&mut self, flight: &Flight<'_, '_>, slot: u32, earliest: &Earliest) {
        let Earliest { key, impact, instant, next_time } = *earliest;
        if impact.time < f64::INFINITY {
            let is_alone = min(next_time, flight.remaining()) > impact.time + instant;
            self.push(flight, slot, key, impact, if is_alone { instant as f32 } else { -1.0 });
        }
    }

    /// Adds an impact whose time counts from now.
    #[inline(always)]
    pub fn push(&mut self, flight: &Flight<'_, '_>, slot: u32, other: Key, impact: Impact, alone_for: f32) {
        let impact = Impact { time: min(flight.now() + impact.time, flight.dt()), ..impact };
        // No path has changed before the queue starts, and a large world's versions are slow to read.
        let versions = if self.is_started { [self.version(slot), self.version(other.slot)] } else { [0; 2] };
        let toi = Toi { slot, versions, other, impact, alone_for };
        // The bits of a time that is not negative sort as the time does.
        let (time, age) = (toi.impact.time.abs().to_bits(), self.tois.len());
        let key = u128::from(time) << 64 | u128::from(toi.slot) << 32 | age as u128;
        if self.is_started {
            self.later.push(Reverse(key));
        } else {
            push_gently(&mut self.first, key);
        }
        push_gently(&mut self.tois, toi);
    }

    #[inline]
    pub fn start(&mut self) {
        self.is_started = true;
        if self.first.len() > 1 {
            self.first.sort_unstable_by_key(|&key| Reverse(key));
        }
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Toi> {
        let Some(key) = self.next_key() else {
            self.tois.clear();
            self.is_started = false;
            return None;
        };
        if self.first.last() == Some(&key) {
            self.first.pop();
        } else {
            self.later.pop();
        }
        Some(self.tois[key as u32 as usize])
    }

    /// Of the predictions that the step started with, the one that has `count` others before it.
    #[inline(always)]
    pub fn ahead(&self, count: usize) -> Option<&Toi> {
        self.tois.get(*self.first.iter().nth_back(count)? as u32 as usize)
    }

    /// Whether what lies [ahead](Self::ahead) has changed since the last call.
    #[inline(always)]
    pub fn has_moved_on(&mut self) -> bool {
        core::mem::replace(&mut self.seen, self.first.len()) != self.first.len()
    }

    pub fn peek(&self) -> Option<&Toi> {
        self.tois.get(self.next_key()? as u32 as usize)
    }

    /// The time of the next prediction, which may be void. It is infinite if there is none.
    #[inline]
    pub fn next_time(&self) -> f64 {
        self.next_key().map_or(f64::INFINITY, |key| f64::from_bits((key >> 64) as u64))
    }

    #[inline]
    fn next_key(&self) -> Option<u128> {
        let key = self
            .first
            .last()
            .map_or(u128::MAX, |&key| key)
            .min(self.later.peek().map_or(u128::MAX, |key| key.0));
        (key < u128::MAX).then_some(key)
    }
}
