//! Forecasts, and the order in which they come true.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use crate::body::Key;
use crate::geometry::Impact;
use crate::memory::push_gently;

/// A contact to come, if neither path changes first.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(super) struct Forecast {
    pub slot: u32,
    pub versions: [u16; 2],
    /// What it meets, or itself if it reaches the limit of the coordinates.
    pub other: Key,
    /// With the time of the step.
    pub impact: Impact,
    /// How long the instant lasts, if the body meets nothing else in it. Otherwise it is negative.
    pub alone_for: f32,
}

impl Forecast {
    /// The same contact as the other body sees it.
    pub fn swapped(&self) -> Self {
        let impact = Impact { normal: -self.impact.normal, ..self.impact };
        Self { slot: self.other.slot, other: Key::body(self.slot), impact, ..*self }
    }
}

/// Forecasts by time, then slot, then age. Only those three are sorted, packed into one number.
///
/// Most forecasts are made at the start of a step, and to sort those once is quicker than a heap.
#[derive(Debug, Default)]
pub(super) struct Queue {
    /// The latest first.
    first: Vec<u128>,
    later: BinaryHeap<Reverse<u128>>,
    is_started: bool,
    /// How many of `first` were left when [`Queue::has_moved_on`] last asked.
    seen: usize,
    forecasts: Vec<Forecast>,
}

impl Queue {
    #[inline(always)]
    pub fn push(&mut self, forecast: Forecast) {
        // The bits of a time that is not negative sort as the time does.
        let (time, age) = (forecast.impact.time.abs().to_bits(), self.forecasts.len());
        let key = u128::from(time) << 64 | u128::from(forecast.slot) << 32 | age as u128;
        if self.is_started {
            self.later.push(Reverse(key));
        } else {
            push_gently(&mut self.first, key);
        }
        push_gently(&mut self.forecasts, forecast);
    }

    #[inline]
    pub fn is_started(&self) -> bool {
        self.is_started
    }

    #[inline]
    pub fn start(&mut self) {
        self.is_started = true;
        if self.first.len() > 1 {
            self.first.sort_unstable_by_key(|&key| Reverse(key));
        }
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Forecast> {
        let Some(key) = self.next_key() else {
            self.forecasts.clear();
            self.is_started = false;
            return None;
        };
        if self.first.last() == Some(&key) {
            self.first.pop();
        } else {
            self.later.pop();
        }
        Some(self.forecasts[key as u32 as usize])
    }

    /// Of the forecasts that the step started with, the one that has `count` others before it.
    #[inline(always)]
    pub fn ahead(&self, count: usize) -> Option<&Forecast> {
        self.forecasts.get(*self.first.iter().nth_back(count)? as u32 as usize)
    }

    /// Whether what lies [ahead](Self::ahead) has changed since the last call.
    #[inline(always)]
    pub fn has_moved_on(&mut self) -> bool {
        core::mem::replace(&mut self.seen, self.first.len()) != self.first.len()
    }

    /// Whether either body of a forecast meets something else in the same instant.
    #[inline]
    pub fn has_company(&self, forecast: &Forecast) -> bool {
        let is_at_once = |key: &u128| {
            f64::from_bits((key >> 64) as u64) <= forecast.impact.time + f64::from(forecast.alone_for)
        };
        let shares_a_body = |key: u128| {
            let next = &self.forecasts[key as u32 as usize];
            [next.slot, next.other.slot]
                .iter()
                .any(|&slot| slot == forecast.slot || slot == forecast.other.slot)
        };
        forecast.alone_for < 0.0 || self.next_key().filter(is_at_once).is_some_and(shares_a_body)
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
