//! Whether an engine really did the work.

mod rigid;

use std::fmt;

use breakout_core::{Aabb, Vec2, angle, detect};
use serde_json::{Value, json};

use crate::workloads::Work;
use crate::workloads::parts::{Matter, Outline};
use crate::workloads::run::{Answer, Outcome, Run, State};
use crate::workloads::scene::Scene;
use crate::workloads::walkers::{CELL, COLUMNS, Course, ROWS};
pub use rigid::Soundness;

/// Engines round differently, and Box2D stops a cast a little short.
const FRACTION_TOLERANCE: f32 = 0.005;
const NORMAL_TOLERANCE: f32 = 0.1;
/// A graze can go either way, so one answer in this many may differ.
const ANSWERS_PER_GRAZE: usize = 200;
/// The most that the mean and the deepest overlap may be, as shares of the smaller radius.
const HORDE_OVERLAP: [f32; 2] = [0.1, 0.5];
const RESTING_OVERLAP: [f32; 2] = [0.02, 0.1];

pub enum Check {
    /// `changed` counts speeds that are off by over 1%.
    Balls {
        escaped: usize,
        changed: usize,
    },
    /// `passes` counts the times that a ball went through a bar.
    Blades {
        escaped: usize,
        passes: usize,
    },
    /// Balls that hit each other trade speed, so what they must keep is their energy.
    Gas {
        escaped: usize,
        changed: usize,
        energy: f64,
    },
    /// The mean and the deepest overlap of the pairs that overlap, as shares of the smaller radius or half width.
    Crowd {
        escaped: usize,
        overlap: [f32; 2],
        /// The most that those may be.
        bound: Option<[f32; 2]>,
        fastest: f32,
    },
    Rigid(Soundness),
    /// One that is inside a tile has escaped too.
    Walkers {
        escaped: usize,
        airborne: usize,
    },
    Answers {
        total: usize,
        hits: usize,
        differing: usize,
    },
    Restored(bool),
}

impl Check {
    pub fn new(work: &Work, outcome: &Outcome, reference: &Outcome) -> Self {
        match (work, outcome, reference) {
            (Work::Steps(scene) | Work::Churn(scene) | Work::Breaking(scene), Outcome::States(states), _) => {
                Self::of_scene(scene, states)
            }
            (Work::Walkers(course), Outcome::States(states), _) => Self::Walkers {
                escaped: states.iter().filter(|state| !is_in_the_open(course, state.at)).count(),
                airborne: states.iter().filter(|state| !(0.0..20.0).contains(&state.velocity.y)).count(),
            },
            (_, Outcome::Answers(answers), Outcome::Answers(expected)) => Self::Answers {
                total: answers.len(),
                hits: answers
                    .iter()
                    .filter(|it| !matches!(it, Answer::Miss | Answer::Found { count: 0, .. }))
                    .count(),
                differing: answers.iter().zip(expected).filter(|&(&a, &b)| !agree(a, b)).count(),
            },
            (_, &Outcome::Restored(is_restored), _) => Self::Restored(is_restored),
            _ => unreachable!("an adapter gave the wrong kind of outcome"),
        }
    }

    /// Watches a new run, step by step. A ball has gone through a bar if it is beside it before and after, on different sides.
    pub fn of_blades(scene: &Scene, run: &mut dyn Run, steps: u64) -> Self {
        let (field, mut escaped, mut passes) = (Aabb::new(Vec2::ZERO, scene.field), 0, 0);
        let mut sides: Vec<f32> = vec![0.0; scene.movers.len() * scene.bars.len()];
        for _ in 0..steps {
            run.passes(1);
            let Outcome::States(states) = run.outcome() else { unreachable!("a scene has states") };
            escaped = states.iter().filter(|state| !field.contains(state.at)).count();
            for ((bar, turn), sides) in
                scene.bars.iter().zip(run.bar_angles()).zip(sides.chunks_mut(states.len()))
            {
                for (state, side) in states.iter().zip(sides) {
                    let at = angle::rotate(state.at - bar.block.center, -turn);
                    let is_beside = at.length() < bar.block.size.x / 2.0;
                    let now = if is_beside { at.y.signum() } else { 0.0 };
                    passes += usize::from(std::mem::replace(side, now) * now < 0.0);
                }
            }
        }
        Self::Blades { escaped, passes }
    }

    fn of_scene(scene: &Scene, states: &[State]) -> Self {
        let field = Aabb::new(Vec2::ZERO, scene.field);
        let escaped = states.iter().filter(|state| !field.contains(state.at)).count();
        let ratios = states.iter().zip(&scene.movers);
        let ratios = ratios.map(|(now, start)| f64::from(now.velocity.length() / start.velocity.length()));
        let changed = ratios.clone().filter(|ratio| !(0.99..=1.01).contains(ratio)).count();
        match scene.matter {
            Matter::LoneBalls => Self::Balls { escaped, changed },
            Matter::Gas => {
                let energy = ratios.map(|ratio| ratio * ratio).sum::<f64>() / states.len() as f64;
                Self::Gas { escaped, changed, energy }
            }
            Matter::Crates | Matter::Heap | Matter::Horde => {
                let fastest = states.iter().map(|state| state.velocity.length()).fold(0.0, f32::max);
                let bound = match (scene.matter, scene.orbiter) {
                    (Matter::Horde, _) => Some(HORDE_OVERLAP),
                    (_, None) => Some(RESTING_OVERLAP),
                    // A heap that is stirred is never at rest.
                    (_, Some(_)) => None,
                };
                Self::Crowd { escaped, overlap: overlap(scene, states), bound, fastest }
            }
        }
    }

    /// Whether the time may be compared: nothing left the field, and the answers agree.
    pub fn is_sound(&self) -> bool {
        match *self {
            Self::Balls { escaped, .. }
            | Self::Blades { escaped, .. }
            | Self::Gas { escaped, .. }
            | Self::Crowd { escaped, .. }
            | Self::Rigid(Soundness { escaped, .. })
            | Self::Walkers { escaped, .. } => escaped == 0,
            Self::Answers { total, differing, .. } => differing * ANSWERS_PER_GRAZE <= total,
            Self::Restored(is_restored) => is_restored,
        }
    }

    /// Whether it is as sound as ours must be, in a workload that has a bound.
    pub fn is_within_bound(&self) -> bool {
        match self {
            Self::Crowd { overlap, bound: Some(bound), .. } => {
                overlap[0] <= bound[0] && overlap[1] <= bound[1]
            }
            Self::Rigid(soundness) => soundness.is_within_bound(),
            _ => true,
        }
    }

    pub fn json(&self) -> Value {
        match *self {
            Self::Balls { escaped, changed } => json!({ "escaped": escaped, "changed_speed": changed }),
            Self::Blades { escaped, passes } => json!({ "escaped": escaped, "passes": passes }),
            Self::Gas { escaped, changed, energy } => {
                json!({ "escaped": escaped, "changed_speed": changed, "energy": energy })
            }
            Self::Crowd { escaped, overlap: [mean, deepest], fastest, .. } => json!({
                "escaped": escaped, "mean_overlap": mean, "deepest_overlap": deepest, "fastest": fastest
            }),
            Self::Rigid(ref soundness) => soundness.json(),
            Self::Walkers { escaped, airborne } => json!({ "escaped": escaped, "airborne": airborne }),
            Self::Answers { total, hits, differing } => {
                json!({ "queries": total, "hits": hits, "differing": differing })
            }
            Self::Restored(is_restored) => json!({ "restored": is_restored }),
        }
    }
}

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Balls { escaped, changed } => write!(f, "{escaped} escaped, {changed} changed speed"),
            Self::Blades { escaped, passes } => write!(f, "{escaped} escaped, {passes} through a bar"),
            Self::Gas { escaped, energy, .. } => {
                write!(f, "{escaped} escaped, {:.0}% energy", energy * 100.0)
            }
            Self::Crowd { escaped, overlap, fastest, .. } => {
                let [mean, deepest] = overlap.map(|share| share * 100.0);
                write!(f, "{escaped} escaped, overlap {mean:.1}% and {deepest:.1}%, top speed {fastest:.1}")
            }
            Self::Rigid(ref soundness) => soundness.fmt(f),
            Self::Walkers { escaped, airborne } => write!(f, "{escaped} escaped, {airborne} in the air"),
            Self::Answers { hits, differing, .. } => write!(f, "{hits} hits, {differing} differ"),
            Self::Restored(is_restored) => f.write_str(if is_restored { "restored" } else { "not restored" }),
        }
    }
}

fn agree(a: Answer, b: Answer) -> bool {
    match (a, b) {
        (Answer::Hit { fraction, normal }, Answer::Hit { fraction: other, normal: other_normal }) => {
            (fraction - other).abs() <= FRACTION_TOLERANCE
                && normal.zip(other_normal).is_none_or(|(a, b)| a.distance(b) <= NORMAL_TOLERANCE)
        }
        _ => a == b,
    }
}

fn is_in_the_open(course: &Course, at: Vec2) -> bool {
    detect::cell(at, [CELL; 2]).is_some_and(|[column, row]| {
        (0..COLUMNS as i32).contains(&column)
            && (0..ROWS as i32).contains(&row)
            && !course.solid[row as usize * COLUMNS + column as usize]
    })
}

fn overlap(scene: &Scene, states: &[State]) -> [f32; 2] {
    let depth = |(one, other): (usize, usize)| {
        let (a, b, apart) = (scene.movers[one], scene.movers[other], states[one].at - states[other].at);
        let distance = if a.outline == Outline::Square { apart.abs().max_element() } else { apart.length() };
        (a.size + b.size - 2.0 * distance) / a.size.min(b.size)
    };
    let pairs = (0..states.len()).flat_map(|one| (0..one).map(move |other| (one, other)));
    let depths: Vec<f32> = pairs.map(depth).filter(|&depth| depth > 0.0).collect();
    [depths.iter().sum::<f32>() / depths.len().max(1) as f32, depths.iter().copied().fold(0.0, f32::max)]
        .map(f32::abs)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ball_outside_the_field_fails_and_a_slowed_one_is_counted() {
        let check = |at: [f32; 2], speed: f32| {
            Check::of_scene(&Scene::classic(), &[State { at: at.into(), velocity: Vec2::X * speed }])
        };
        assert_eq!(check([10.0, 10.0], 302.0).to_string(), "0 escaped, 0 changed speed");
        assert_eq!(check([10.0, 10.0], 296.0).to_string(), "0 escaped, 1 changed speed");
        assert!(!check([641.0, 10.0], 300.0).is_sound());
        assert!(!check([f32::NAN, 10.0], 300.0).is_sound());
    }

    #[test]
    fn a_horde_may_overlap_more_than_a_heap_at_rest() {
        let is_within = |mut scene: Scene, share: f32| {
            scene.movers.iter_mut().for_each(|mover| mover.size = 2.0);
            let states = [10.0, 12.0 - share].map(|x| State { at: Vec2::new(x, 10.0), velocity: Vec2::ZERO });
            Check::of_scene(&scene, &states).is_within_bound()
        };
        assert!(is_within(Scene::heap(), 0.01) && !is_within(Scene::heap(), 0.03));
        assert!(is_within(Scene::horde(2), 0.09) && !is_within(Scene::horde(2), 0.11));
    }

    #[test]
    fn hits_agree_only_in_both_time_and_normal() {
        let hit = |fraction, normal| Answer::Hit { fraction, normal };
        let expected = hit(0.5, Some(Vec2::X));
        assert!(agree(hit(0.501, None), expected));
        assert!(!agree(hit(0.52, Some(Vec2::X)), expected));
        assert!(!agree(hit(0.5, Some(Vec2::NEG_X)), expected));
        assert!(!agree(Answer::Miss, expected));
    }
}
