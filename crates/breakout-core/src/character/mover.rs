//! One move of a character: it slides leg by leg, along all that it meets.

use glam::DVec2;

use super::movement::Movement;
use super::probe::{Probe, Riding, Surface};
use crate::body::flag;
use crate::math::limits::{MAX_COORDINATE, MAX_SPEED};
use crate::math::planes::{Plane, nearest_allowed};
use crate::math::tuning::{MAX_SQUIRT, MOVE_LEGS, MOVE_SURFACES, PARALLEL};
use crate::math::{max, max_norm, min};
use crate::store::{Leg, SensorOverlaps};

#[derive(Clone, Copy)]
pub(super) struct Outcome {
    pub at: DVec2,
    pub movement: Movement,
    /// Dynamic bodies, with their new velocities.
    pub pushes: [Option<(u32, DVec2)>; MOVE_SURFACES],
}

pub(super) struct Mover<'a> {
    pub probe: Probe<'a>,
    sensors: &'a mut SensorOverlaps,
    pub up: DVec2,
    pub dt: f64,
    pub time: f64,
    /// Its own motion, and that of the platform which carries it.
    pub own: DVec2,
    pub carried: DVec2,
    /// How far walking has raised it, which going over a crest must undo.
    pub climbed: f64,
    /// The velocity that it keeps because what it pushes gives way.
    pub following: DVec2,
    pub floor: Option<Surface>,
    /// What it has met at the place where it is, the latest first.
    pub surfaces: [Option<Surface>; MOVE_SURFACES],
    pub outcome: Outcome,
}

impl<'a> Mover<'a> {
    #[inline(always)]
    pub fn new(probe: Probe<'a>, sensors: &'a mut SensorOverlaps, velocity: DVec2, dt: f64) -> Self {
        let movement = Movement {
            velocity: velocity.as_vec2(),
            floor: None,
            wall: None,
            ceiling: None,
            crushed_by: None,
        };
        let outcome = Outcome { at: probe.body.shape.at, movement, pushes: Default::default() };
        let (up, own, zero) = (probe.settings.up, velocity * dt, DVec2::ZERO);
        let surfaces = Default::default();
        Self {
            probe,
            sensors,
            up,
            dt,
            time: 0.0,
            own,
            carried: zero,
            climbed: 0.0,
            following: zero,
            floor: None,
            surfaces,
            outcome,
        }
    }

    #[inline(always)]
    pub fn run(&mut self, was_on_floor: bool, drops: bool) -> &Outcome {
        if drops || self.fast_path(was_on_floor).is_none() {
            self.run_in_full(was_on_floor, drops);
        }
        if self.dt > 0.0 {
            let limit = DVec2::splat(f64::from(MAX_SPEED));
            self.outcome.movement.velocity =
                (self.own / self.dt + self.following).clamp(-limit, limit).as_vec2();
        }
        &self.outcome
    }

    #[inline(never)]
    fn run_in_full(&mut self, was_on_floor: bool, drops: bool) {
        if was_on_floor && self.up != DVec2::ZERO {
            self.find_floor(drops);
        }
        self.probe.riding = Riding::Only(self.floor.map(|floor| floor.key));
        let start = self.outcome.at;
        self.slide();
        self.time = 1.0;
        self.land(start);
        self.get_unstuck();
        self.report_floor();
    }

    pub fn level(&self, vector: DVec2) -> DVec2 {
        vector - self.up * vector.dot(self.up)
    }

    fn slide(&mut self) {
        let mut has_left_fixed = false;
        for _ in 0..MOVE_LEGS {
            let motion = self.motion();
            let path = motion * (1.0 - self.time);
            let surface = self.probe.cast(self.outcome.at, path, [self.time, 1.0]);
            if self.probe.is_in_fixed.take() && !core::mem::replace(&mut has_left_fixed, true) {
                self.get_out_of(flag::FIXED);
                continue;
            }
            let share = surface.map_or(1.0, |surface| surface.impact.time);
            let has_room = self.go(path * share);
            self.climbed += (motion - self.carried).dot(self.up) * (1.0 - self.time) * share;
            self.time += (1.0 - self.time) * share;
            let Some(surface) = surface.filter(|_| has_room) else { return };
            if max_norm(path) * share > self.probe.epsilon {
                self.surfaces = Default::default();
            }
            if self.probe.is_walkable(&surface.impact) || !self.step_up(&surface) {
                self.meet(surface);
            }
        }
    }

    /// Its motion from here on: along the floor, and into nothing that it has met.
    fn motion(&mut self) -> DVec2 {
        let rise = self
            .floor
            .map_or(0.0, |floor| -self.own.dot(floor.impact.normal) / self.up.dot(floor.impact.normal));
        // The edge of a step is stepped over: its tangent would throw a round foot high into the air.
        let is_on_edge = self.floor.is_some_and(|floor| !self.probe.is_walkable(&floor.impact));
        let wanted = self.carried + self.own + self.up * if is_on_edge { min(rise, 0.0) } else { rise };
        if self.surfaces.iter().all(Option::is_none) {
            return wanted;
        }
        loop {
            let (mut planes, mut count, mut fastest) = ([Plane::default(); MOVE_SURFACES], 0, 0.0);
            for Surface { impact, motion, .. } in self.surfaces.iter().flatten() {
                planes[count] = Plane { normal: impact.normal, offset: motion.dot(impact.normal) };
                (count, fastest) = (count + 1, max(fastest, max_norm(*motion)));
            }
            let allowed = nearest_allowed(wanted, &planes[..count], 0.0);
            match allowed.filter(|&motion| max_norm(motion) <= 2.0 * max_norm(wanted) + MAX_SQUIRT * fastest)
            {
                Some(motion) if self.floor.is_none() && count > 0 => {
                    self.own = motion;
                    return motion;
                }
                Some(motion) => return motion,
                None if !self.give_way() => return DVec2::ZERO,
                None => {}
            }
        }
    }

    /// With no room left, it goes through dynamic bodies, which the next step moves aside. Failing that, what
    /// moves goes through it. It says whether there was either.
    fn give_way(&mut self) -> bool {
        let is_loose =
            |surface: &Surface| surface.flags & flag::DYNAMIC != 0 && surface.motion == DVec2::ZERO;
        let is_pressing = |surface: &Surface| surface.motion.dot(surface.impact.normal) > 0.0;
        if self.surfaces.iter().flatten().any(is_loose) {
            self.probe.ignores_loose = true;
            self.surfaces = self.surfaces.map(|surface| surface.filter(|surface| !is_loose(surface)));
            return true;
        }
        let Some(presser) = self.surfaces.into_iter().flatten().find(is_pressing) else { return false };
        self.outcome.movement.crushed_by = Some(self.probe.store.party(presser.key));
        self.probe.ignores_moving = true;
        self.surfaces = self.surfaces.map(|surface| surface.filter(|surface| surface.motion == DVec2::ZERO));
        true
    }

    fn meet(&mut self, surface: Surface) {
        self.surfaces.rotate_right(1);
        self.surfaces[0] = Some(surface);
        let normal = surface.impact.normal;
        // A floor that it is only pressed into, while it stands on another, is not what it walks on.
        if surface.is_floor
            && (self.floor.is_none() || self.surfaces.iter().flatten().all(|surface| surface.is_floor))
        {
            self.stand_on(surface);
        }
        if surface.is_floor {
            return;
        }
        let (rise, touch) = (normal.dot(self.up), Some(self.probe.describe(&surface)));
        let is_ceiling = rise < -PARALLEL && rise <= PARALLEL - self.probe.settings.level;
        *if is_ceiling { &mut self.outcome.movement.ceiling } else { &mut self.outcome.movement.wall } =
            touch;
        if surface.flags & flag::DYNAMIC != 0 {
            self.push(&surface);
        }
        // Walking into a steep slope must not turn into climbing it, so it stops level motion as a wall would.
        let (walk, across) = (self.level(self.own), self.level(normal));
        if (self.floor.is_some() || rise > PARALLEL) && walk.dot(across) < 0.0 {
            let room = (surface.motion - self.carried).dot(across) / walk.dot(across);
            self.own -= walk * (1.0 - min(max(room, 0.0), 1.0));
        }
    }

    /// Gives a dynamic body its share, by mass, of the speed at which the character closes on it.
    fn push(&mut self, surface: &Surface) {
        let (slot, store) = (surface.key.slot, self.probe.store);
        let level = self.level(-surface.impact.normal).try_normalize().filter(|_| self.floor.is_some());
        let (direction, velocity) =
            (level.unwrap_or(-surface.impact.normal), store.hot[slot as usize].velocity);
        let is_new = self.outcome.pushes.iter().flatten().all(|push| push.0 != slot);
        let Some(place) =
            self.outcome.pushes.iter_mut().find(|push| push.is_none()).filter(|_| is_new && self.dt > 0.0)
        else {
            return;
        };
        let [mine, theirs] =
            [self.probe.body.key.slot, slot].map(|slot| f64::from(store.cold[slot as usize].mass));
        let closing = ((self.own + self.carried) / self.dt - velocity).dot(direction);
        let pushed = velocity + direction * (max(closing, 0.0) * mine / (mine + theirs));
        *place = Some((slot, pushed)).filter(|_| max_norm(pushed) <= f64::from(MAX_SPEED));
        let speed = min((pushed - self.carried / self.dt).dot(direction), self.own.dot(direction) / self.dt);
        self.following = direction * max(speed, 0.0);
    }

    /// Moves it along a clear path, past the sensors. It says whether the limit of the coordinates allowed that.
    pub fn go(&mut self, path: DVec2) -> bool {
        let (at, limit) = (self.outcome.at, f64::from(MAX_COORDINATE));
        let share = |axis: usize| {
            if (at + path)[axis].abs() > limit {
                (limit.copysign(path[axis]) - at[axis]) / path[axis]
            } else {
                1.0
            }
        };
        let share =
            if max_norm(at + path) <= limit { 1.0 } else { min(max(min(share(0), share(1)), 0.0), 1.0) };
        if path != DVec2::ZERO && !self.sensors.is_idle(self.probe.store) {
            let leg = Leg {
                body: self.probe.body_at(at),
                velocity: path * share,
                start: 0.0,
                end: 1.0,
                is_in_step: false,
            };
            self.sensors.follow(self.probe.store, &leg);
        }
        self.outcome.at += path * share;
        share == 1.0
    }

    fn report_floor(&mut self) {
        let mut floor = self.floor.map(|floor| self.probe.describe(&floor));
        // Two slopes that are each too steep make a floor where they meet, or it could never jump out.
        let mut slopes =
            self.surfaces.iter().flatten().filter(|surface| surface.impact.normal.dot(self.up) > PARALLEL);
        if let (None, Some(one)) = (floor, slopes.next())
            && slopes.any(|other| self.level(other.impact.normal).dot(one.impact.normal) < 0.0)
            && self.own.dot(self.up) <= 0.0
        {
            floor = Some(crate::world::Touch { normal: self.up.as_vec2(), ..self.probe.describe(one) });
        }
        self.outcome.movement.floor = floor;
    }
}
