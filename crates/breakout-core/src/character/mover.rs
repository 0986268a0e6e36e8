//! Plans one move: the body slides leg by leg, along all that it meets. It changes nothing in the world.

use alloc::vec::Vec;

use glam::{DVec2, Vec2};

use super::order::{Cause, Need, Plan, velocity_of};
use super::probe::{Probe, Riding, Surface};
use crate::bodies::Among;
use crate::body::{Flags, Key};
use crate::event::Hit;
use crate::geometry::{Pair, PlacedShape};
use crate::math::limits::MAX_COORDINATE;
use crate::math::tuning::{MOVE_LEGS, MOVE_SURFACES, PARALLEL};
use crate::math::{max, max_norm, min};
use crate::world::Touch;

/// The parts of the log that a plan writes or reads.
pub(super) struct Notes<'a> {
    pub legs: &'a mut Vec<(u32, DVec2, DVec2)>,
    pub contacts: &'a mut Vec<(Hit, bool)>,
    pub waiting: &'a [u32],
    pub unyielding: &'a [u32],
}

pub(super) struct Mover<'a, 'plan> {
    pub probe: Probe<'a>,
    pub notes: Notes<'a>,
    pub plan: &'plan mut Plan,
    pub up: DVec2,
    pub time: f64,
    /// Its own motion, and that of the platform which carries it.
    pub own: DVec2,
    pub carried: DVec2,
    /// How far walking has raised it, which going over a crest must undo.
    pub climbed: f64,
    /// The motion that it keeps because what it met gives way.
    pub following: DVec2,
    /// How far corners may still shift it.
    pub correction: f64,
    pub floor: Option<Surface>,
    /// What it has met at the place where it is, the latest first.
    pub surfaces: [Option<Surface>; MOVE_SURFACES],
}

impl<'a, 'plan> Mover<'a, 'plan> {
    /// Fills in the plan, and returns the motion to go on with.
    #[inline(never)]
    pub fn run(probe: Probe<'a>, notes: Notes<'a>, plan: &'plan mut Plan) -> DVec2 {
        let (own, carried) = match probe.order.cause {
            Cause::Walk { own, .. } => (own, DVec2::ZERO),
            Cause::Carry(path) => (DVec2::ZERO, path),
            Cause::Ride | Cause::Shove(_) => (DVec2::ZERO, DVec2::ZERO),
        };
        let mut mover = Self {
            up: probe.settings.up,
            correction: probe.settings.options.corner_correction.into(),
            probe,
            notes,
            plan,
            time: 0.0,
            own,
            carried,
            climbed: 0.0,
            following: DVec2::ZERO,
            floor: None,
            surfaces: Default::default(),
        };
        mover.go_all_the_way();
        mover.own + mover.following
    }

    fn go_all_the_way(&mut self) {
        let platform = self.set_out();
        self.probe.riding = Riding::Only(self.floor.map(|floor| self.probe.bodies.root(floor.key.slot)));
        self.wait_for_company();
        let start = self.plan.at;
        if self.plan.need.is_none() {
            self.slide();
        }
        if self.plan.need.is_some() || matches!(self.probe.order.cause, Cause::Carry(_)) {
            return;
        }
        self.time = 1.0;
        self.land(start);
        self.get_unstuck();
        self.report(platform);
    }

    /// Finds what it starts on. Top-down, it returns the platform that it is over.
    fn set_out(&mut self) -> Option<Key> {
        if matches!(self.probe.order.cause, Cause::Carry(_)) {
            return None;
        }
        if self.up == DVec2::ZERO {
            return self.board_platform();
        }
        self.probe.is_rising = self.own.dot(self.up) > PARALLEL * max_norm(self.own);
        self.probe.dropping = self.probe.state.dropping.filter(|_| !self.probe.is_rising);
        let is_lifted =
            matches!(self.probe.order.cause, Cause::Shove(plane) if plane.normal.dot(self.up) > PARALLEL);
        if self.probe.order.was_on_floor && !is_lifted {
            self.find_floor();
        } else {
            self.keep_sliding();
        }
        None
    }

    /// Top-down, it goes with the kinematic body that held its middle as the step began.
    fn board_platform(&mut self) -> Option<Key> {
        let (probe, mut platform) = (&self.probe, None::<Key>);
        let middle = PlacedShape::rect(probe.body.shape.middle(), DVec2::ZERO);
        let among = Among::solids_and_sensors(probe.settings.carriers()).only_kinematic();
        // Where a platform was, and how far its point under the middle has gone since.
        let carry = |key: Key| {
            let (swing, path) = (probe.bodies.last_swing(key.slot), probe.bodies.last_path(key.slot));
            let then = swing.place(probe.bodies.collider(key).shape.moved(-path), -1.0);
            if probe.order.rides {
                (then, path + swing.travel(middle.at - then.at, -1.0, 0.0))
            } else {
                (probe.bodies.collider(key).shape, DVec2::ZERO)
            }
        };
        probe.bodies.near(&middle.bounds(), among, |other| {
            let holds_it = Pair::new(&middle, &carry(other.key).0).touch().is_some();
            if holds_it && !probe.bodies.is_character(other.key.slot) && probe.heeds(&other) {
                platform = Some(platform.map_or(other.key, |key| min(key, other.key)));
            }
        });
        self.carried = platform.map_or(DVec2::ZERO, |key| carry(key).1);
        platform
    }

    /// A character that it stands on, or walks up to as both are carried, must have ridden the platforms first.
    fn wait_for_company(&mut self) {
        let mut behind = self.floor.map(|floor| floor.key.slot).filter(|&slot| self.must_wait_for(slot));
        if behind.is_none() && self.carried != DVec2::ZERO && self.own != DVec2::ZERO {
            self.probe.each_in_the_way(self.plan.at, self.own, [0.0; 2], |Surface { key, .. }| {
                if self.must_wait_for(key.slot) {
                    behind = Some(behind.map_or(key.slot, |slot| min(slot, key.slot)));
                }
                1.0
            });
        }
        self.plan.need = behind.map(|slot| Need::CatchUp(self.probe.bodies.root(slot)));
    }

    /// Whether a slot holds a character that it cannot meet yet, as one of the two has still to ride the platforms.
    fn must_wait_for(&self, slot: u32) -> bool {
        let Probe { bodies, scene, order, .. } = self.probe;
        let slot = bodies.root(slot);
        let walks_as_it_rides =
            order.rides && self.carried != DVec2::ZERO && matches!(order.cause, Cause::Walk { .. });
        (order.may_ask && walks_as_it_rides && scene.characters.states.get(slot).is_some())
            || self.is_behind(slot)
    }

    /// Whether a slot holds a character that has yet to ride the platforms, and can be made to.
    pub fn is_behind(&self, slot: u32) -> bool {
        let Probe { scene, order, .. } = self.probe;
        order.may_ask && scene.characters.is_behind(slot, order.step) && !self.notes.waiting.contains(&slot)
    }

    fn slide(&mut self) {
        let (mut has_left_fixed, mut stalls) = (false, 0.0);
        for _ in 0..MOVE_LEGS {
            let Some(motion) = self.motion() else { return };
            let path = motion * (1.0 - self.time);
            let surface = self.probe.cast(self.plan.at, path, [self.time, 1.0]);
            if self.probe.is_in_fixed.take() && !core::mem::replace(&mut has_left_fixed, true) {
                self.plan.at += self.way_out(Flags::FIXED).unwrap_or(DVec2::ZERO);
                continue;
            }
            let share = surface.map_or(1.0, |surface| surface.impact.time);
            let has_room = self.go(path * share);
            self.climbed += (motion - self.carried).dot(self.up) * (1.0 - self.time) * share;
            self.time += (1.0 - self.time) * share;
            let Some(surface) = surface.filter(|_| has_room) else { return };
            // A sole that lies flat on a floor that turns may meet it again at once, by rounding. The landing takes back this hop.
            let is_stalled = max_norm(path) * share <= self.probe.epsilon
                && self.floor.is_some_and(|floor| floor.key == surface.key)
                && self.probe.bodies.hot_of(surface.key).is(Flags::TURNING);
            stalls = if is_stalled { stalls + 1.0 } else { 0.0 };
            if stalls > 2.0 {
                let hop = self.up * (stalls * self.probe.epsilon);
                let hop = hop * self.free_share(self.plan.at, hop);
                self.go(hop);
                self.climbed += hop.dot(self.up);
            }
            if surface.impact.normal == DVec2::ZERO {
                // The sweep of a turning platform has yet to be finished.
                continue;
            }
            if self.must_wait_for(surface.key.slot) {
                self.plan.need = Some(Need::CatchUp(self.probe.bodies.root(surface.key.slot)));
                return;
            }
            if max_norm(path) * share > self.probe.epsilon {
                self.surfaces = Default::default();
            }
            if self.probe.is_walkable(&surface.impact)
                || !(self.step_up(&surface) || self.round_corner(&surface))
            {
                self.meet(surface, motion);
            }
        }
    }

    pub fn meet(&mut self, surface: Surface, motion: DVec2) {
        self.surfaces.rotate_right(1);
        self.surfaces[0] = Some(surface);
        let (normal, touch) = (surface.impact.normal, self.probe.describe(&surface));
        let rise = normal.dot(self.up);
        let is_ceiling = rise < -PARALLEL && rise <= PARALLEL - self.probe.settings.level;
        if !(surface.is_floor && self.floor.is_some()) {
            let was_pressed = if surface.is_floor {
                self.probe.order.was_on_floor
            } else {
                self.probe.state.pressed[usize::from(is_ceiling)]
            };
            self.note_contact(&surface, touch, (surface.motion - motion).dot(normal), was_pressed);
        }
        if surface.is_floor {
            // A floor that it is only pressed into, while it stands on another, is not what it walks on.
            if self.floor.is_none() || self.surfaces.iter().flatten().all(|surface| surface.is_floor) {
                self.land_on(surface);
            }
            return;
        }
        *if is_ceiling { &mut self.plan.movement.ceiling } else { &mut self.plan.movement.wall } =
            Some(touch);
        let is_dynamic = self.probe.bodies.hot_of(surface.key).is(Flags::DYNAMIC);
        if is_dynamic {
            self.lean_on(&surface);
        }
        if is_ceiling && !self.probe.settings.options.slides_on_ceilings {
            self.own -= self.up * max(self.own.dot(self.up), 0.0);
        }
        // Walking into a steep slope must not turn into climbing it, so it stops level motion as a wall would.
        let (walk, across) = (self.probe.level(self.own), self.probe.level(normal));
        if (self.floor.is_some() || rise > PARALLEL) && walk.dot(across) < 0.0 {
            let room = (surface.motion - self.carried).dot(across) / walk.dot(across);
            self.own -= walk * (1.0 - min(max(room, 0.0), 1.0));
        }
        if is_dynamic && self.floor.is_none() {
            self.stay_for_the_blow(&surface);
        }
    }

    /// To go on pressing where the last move did is lasting contact, and no hit.
    fn note_contact(&mut self, surface: &Surface, touch: Touch, closing: f64, was_pressed: bool) {
        let (Probe { bodies, order, settings, body, epsilon, .. }, contacts) =
            (&self.probe, &mut *self.notes.contacts);
        let is_listed = contacts.iter().any(|(hit, _)| hit.b == touch.body);
        if !matches!(order.cause, Cause::Walk { .. }) || order.dt == 0.0 || is_listed {
            return;
        }
        let bounded = |value: f64| min(max(value, 0.0), f32::MAX.into()) as f32;
        let hit = Hit {
            time: (self.time * order.dt) as f32,
            a: bodies.party(body.key),
            b: touch.body,
            point: touch.point,
            normal: touch.normal,
            speed: bounded(closing / order.dt),
            impulse: bounded(closing / order.dt * f64::from(bodies.cold[order.slot].mass)),
        };
        let is_new = !was_pressed || closing * self.time > *epsilon;
        let strikes = settings.options.strikes != 0
            && bodies.collider(surface.key).traits.layer & settings.options.strikes != 0;
        contacts.push((hit, is_new && strikes));
    }

    /// Moves it along a clear path. It says whether the limit of the coordinates allowed that.
    pub fn go(&mut self, path: DVec2) -> bool {
        let (at, limit) = (self.plan.at, f64::from(MAX_COORDINATE));
        let share = |axis: usize| {
            if (at + path)[axis].abs() > limit {
                (limit.copysign(path[axis]) - at[axis]) / path[axis]
            } else {
                1.0
            }
        };
        let share =
            if max_norm(at + path) <= limit { 1.0 } else { min(max(min(share(0), share(1)), 0.0), 1.0) };
        if path != DVec2::ZERO {
            self.notes.legs.push((self.probe.order.slot, at, path * share));
        }
        self.plan.at += path * share;
        share == 1.0
    }

    /// The share of a path from `from` that is clear, with everything where it is now.
    pub fn free_share(&self, from: DVec2, path: DVec2) -> f64 {
        self.probe.cast(from, path, [self.time; 2]).map_or(1.0, |surface| surface.impact.time)
    }

    fn report(&mut self, platform: Option<Key>) {
        let (probe, plan) = (&self.probe, &mut *self.plan);
        plan.floor = self.floor.map(|floor| floor.key);
        plan.movement.floor = self.floor.map(|floor| probe.describe(&floor));
        plan.dropping = probe.dropping.filter(|_| self.floor.is_none());
        if probe.order.dt == 0.0 {
            return;
        }
        if let Some(carrier) = plan.floor.or(platform) {
            let pace =
                self.floor.map_or_else(|| probe.pace_of(carrier, plan.at), |floor| probe.pace_on(&floor));
            plan.movement.floor_velocity = velocity_of(pace, probe.order.dt);
            let carries = platform.is_some() || plan.movement.floor_velocity != Vec2::ZERO;
            plan.movement.carried_by = carries.then(|| probe.bodies.party(carrier));
        }
        let walk = probe.level(self.own);
        let is_slope =
            |it: &Surface| it.impact.normal.dot(self.up) > PARALLEL && walk.dot(it.impact.normal) > 0.0;
        if self.floor.is_none() && self.surfaces.iter().flatten().any(is_slope) {
            plan.slide = velocity_of(walk, probe.order.dt);
        }
    }
}
