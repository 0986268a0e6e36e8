//! How soundly an engine ran a scene of tumbling bodies. It is judged by the poses and velocities that it reports.

use std::f32::consts::PI;
use std::fmt;

use breakout_core::{Shape, Vec2, angle, geometry};
use serde_json::{Value, json};

use crate::workloads::ours::rigid::shape;
use crate::workloads::parts::WALL;
use crate::workloads::rigid::{Figure, Hinge, RigidScene, Subject};
use crate::workloads::run::{Outcome, Rotation, Run, State};

pub struct Soundness {
    /// The most pieces that were outside the room at once.
    pub escaped: usize,
    /// The most pieces that were asleep at once.
    pub asleep: usize,
    pub measure: Measure,
    pub bound: f32,
}

/// What a scene is judged by, over all of its steps.
#[derive(Clone, Copy)]
pub enum Measure {
    /// The depths of the pairs that overlap after each step, walls included, in units of length.
    Overlap { sum: f64, count: usize, deepest: f32 },
    /// The greatest change in kinetic energy, as a share of that at the start.
    Energy { change: f32 },
    /// The widest that a hinge has opened.
    Gap { widest: f32 },
}

impl Soundness {
    /// Watches a new run, step by step.
    pub fn watch(scene: &RigidScene, run: &mut dyn Run, steps: u64) -> Self {
        let mut soundness = Self::new(scene.subject);
        for _ in 0..steps {
            run.passes(1);
            let Outcome::States(states) = run.outcome() else { unreachable!("a scene has states") };
            let turn = run.bar_angles().first().copied().unwrap_or(0.0);
            soundness.note(&Moment { scene, states, rotations: run.rotations(), turn });
            soundness.asleep = soundness.asleep.max(run.asleep());
        }
        soundness
    }

    fn new(subject: Subject) -> Self {
        let (measure, bound) = match subject {
            Subject::Drum | Subject::Collapse => (Measure::Overlap { sum: 0.0, count: 0, deepest: 0.0 }, 0.3),
            Subject::Asteroids => (Measure::Energy { change: 0.0 }, 0.02),
            Subject::Ragdolls => (Measure::Gap { widest: 0.0 }, 2.0),
            Subject::Wrecking => (Measure::Gap { widest: 0.0 }, 0.25),
        };
        Self { escaped: 0, asleep: 0, measure, bound }
    }

    fn note(&mut self, moment: &Moment<'_>) {
        self.escaped = self.escaped.max(moment.escaped());
        match &mut self.measure {
            Measure::Overlap { sum, count, deepest } => {
                for depth in moment.depths() {
                    (*sum, *count, *deepest) = (*sum + f64::from(depth), *count + 1, deepest.max(depth));
                }
            }
            Measure::Energy { change } => {
                let now = moment.energy_change();
                if now.abs() > change.abs() {
                    *change = now;
                }
            }
            Measure::Gap { widest } => {
                *widest = moment.scene.hinges.iter().map(|hinge| moment.gap(hinge)).fold(*widest, f32::max);
            }
        }
    }

    fn value(&self) -> f32 {
        match self.measure {
            Measure::Overlap { sum, count, .. } => (sum / count.max(1) as f64) as f32,
            Measure::Energy { change } => change,
            Measure::Gap { widest } => widest,
        }
    }

    pub fn is_within_bound(&self) -> bool {
        self.value().abs() <= self.bound
    }

    pub fn json(&self) -> Value {
        let mut line = match self.measure {
            Measure::Overlap { deepest, .. } => {
                json!({ "mean_overlap": self.value(), "deepest_overlap": deepest })
            }
            Measure::Energy { change } => json!({ "energy": 1.0 + change }),
            Measure::Gap { widest } => json!({ "widest_gap": widest }),
        };
        line["escaped"] = self.escaped.into();
        line["asleep"] = self.asleep.into();
        line
    }
}

impl fmt::Display for Soundness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} escaped, {} asleep, ", self.escaped, self.asleep)?;
        match self.measure {
            Measure::Overlap { deepest, .. } => write!(f, "overlap {:.3} and {deepest:.1}", self.value()),
            Measure::Energy { change } => write!(f, "{:.1}% energy", (1.0 + change) * 100.0),
            Measure::Gap { widest } => write!(f, "widest gap {widest:.3}"),
        }
    }
}

/// A scene after a step.
struct Moment<'a> {
    scene: &'a RigidScene,
    states: Vec<State>,
    rotations: Vec<Rotation>,
    /// The angle of the walls.
    turn: f32,
}

impl Moment<'_> {
    /// A soft contact may let a piece sink and come back, so it has escaped only once it is half way through a wall.
    /// So has one with a number that is not finite, which spares the measures from looking for those.
    fn escaped(&self) -> usize {
        let is_inside = |(state, rotation): &(&State, &Rotation)| {
            angle::rotate(state.at, -self.turn).abs().cmple((self.scene.room + WALL) / 2.0).all()
                && (state.velocity + rotation.angle + rotation.spin).is_finite()
        };
        self.scene.pieces.len() - self.states.iter().zip(&self.rotations).filter(is_inside).count()
    }

    fn depths(&self) -> Vec<f32> {
        let depth = |(a, a_at): &(Shape, Vec2), (b, b_at): &(Shape, Vec2)| {
            Some(geometry::overlap(a, *a_at, b, *b_at).ok()??.depth)
        };
        let walls = self.scene.walls.iter();
        let walls =
            walls.map(|it| (Shape::rect(it.size).turned(self.turn), angle::rotate(it.center, self.turn)));
        let pieces = self.scene.pieces.iter().zip(&self.states).zip(&self.rotations);
        let pieces = pieces.map(|((piece, state), it)| (shape(piece.figure).turned(it.angle), state.at));
        let marked = walls.map(|wall| (wall, true)).chain(pieces.map(|piece| (piece, false)));
        let mut solids: Vec<_> =
            marked.filter_map(|(it, is_wall)| Some((it.0.bounds(it.1).ok()?, it, is_wall))).collect();
        solids.sort_by(|a, b| a.0.min.x.total_cmp(&b.0.min.x));
        let mut depths = Vec::new();
        for (index, (bounds, solid, is_wall)) in solids.iter().enumerate() {
            let beside = solids[index + 1..].iter().take_while(|other| other.0.min.x < bounds.max.x);
            let near = beside.filter(|other| other.0.overlaps(*bounds) && !(*is_wall && other.2));
            depths.extend(near.filter_map(|other| depth(solid, &other.1)));
        }
        depths
    }

    fn energy_change(&self) -> f32 {
        let (mut before, mut now) = (0.0, 0.0);
        for ((piece, state), Rotation { spin, .. }) in
            self.scene.pieces.iter().zip(&self.states).zip(&self.rotations)
        {
            let Figure::Regular { sides, radius } = piece.figure else {
                unreachable!("asteroids are polygons")
            };
            let inertia_per_mass = radius * radius * (2.0 + (2.0 * PI / f32::from(sides)).cos()) / 6.0;
            before += f64::from(piece.mass * piece.velocity.length_squared());
            now += f64::from(piece.mass * (state.velocity.length_squared() + inertia_per_mass * spin * spin));
        }
        (now / before - 1.0) as f32
    }

    fn gap(&self, hinge: &Hinge) -> f32 {
        let [on_parent, on_child] = self.scene.anchors(hinge);
        let place =
            |piece: usize, anchor| self.states[piece].at + angle::rotate(anchor, self.rotations[piece].angle);
        hinge
            .parent
            .map_or(on_parent, |parent| place(parent, on_parent))
            .distance(place(hinge.child, on_child))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The soundness of a scene's start, once that has been changed.
    fn judge(scene: &RigidScene, change: impl FnOnce(&mut Moment<'_>)) -> Soundness {
        let states = scene.pieces.iter().map(|it| State { at: it.at, velocity: it.velocity }).collect();
        let rotations = scene.pieces.iter().map(|it| Rotation { angle: it.angle, spin: 0.0 }).collect();
        let (mut moment, mut soundness) =
            (Moment { scene, states, rotations, turn: 0.0 }, Soundness::new(scene.subject));
        change(&mut moment);
        soundness.note(&moment);
        soundness
    }

    #[test]
    fn every_scene_starts_sound() {
        let scenes = [RigidScene::drum, RigidScene::collapse, RigidScene::asteroids, RigidScene::ragdolls];
        for scene in scenes.map(|build| build()).into_iter().chain([RigidScene::wrecking([10, 5], 20)]) {
            let soundness = judge(&scene, |_| ());
            assert!(soundness.escaped == 0 && soundness.value().abs() < 1e-3, "{soundness}");
        }
    }

    #[test]
    fn a_box_that_is_sunk_in_the_floor_is_out_of_bounds() {
        let soundness = judge(&RigidScene::collapse(), |moment| moment.states[0].at.y += 0.5);
        assert_eq!(soundness.to_string(), "0 escaped, 0 asleep, overlap 0.500 and 0.5");
        assert!(!soundness.is_within_bound());
    }

    #[test]
    fn spin_counts_as_energy_and_a_loss_is_out_of_bounds_too() {
        // A hexagon's inertia is 5/12 of its radius squared.
        let spun = judge(&RigidScene::asteroids(), |it| it.rotations.iter_mut().for_each(|it| it.spin = 4.0));
        assert!((spun.value() - 81.0 * 5.0 / 12.0 * 16.0 / 14_400.0).abs() < 1e-4 && !spun.is_within_bound());
        let slowed =
            judge(&RigidScene::asteroids(), |it| it.states.iter_mut().for_each(|it| it.velocity *= 0.98));
        assert!(!slowed.is_within_bound());
    }

    #[test]
    fn a_link_that_turns_about_its_middle_opens_its_hinges() {
        let soundness = judge(&RigidScene::wrecking([1, 1], 20), |moment| moment.rotations[3].angle = PI);
        assert!((soundness.value() - 12.0).abs() < 1e-3 && !soundness.is_within_bound());
    }

    #[test]
    fn the_room_turns_with_the_drum_and_a_nan_has_escaped() {
        assert!(judge(&RigidScene::drum(), |moment| moment.turn = PI / 4.0).escaped > 0);
        assert_eq!(judge(&RigidScene::drum(), |moment| moment.rotations[0].angle = f32::NAN).escaped, 1);
    }
}
