//! How a character keeps to the floor: finding it, leaving it, stepping up, and snapping down.

use glam::{DVec2, Vec2};

use super::mover::Mover;
use super::order::Cause;
use super::probe::{Probe, Surface, is_real_drop};
use crate::body::Flags;
use crate::math::tuning::{MOVE_EPSILON, PARALLEL};
use crate::math::{max, max_norm, min};

impl Probe<'_> {
    /// The floor within `depth` below. A steep slope is one too, and level, where something keeps the character from sliding down it.
    pub(super) fn floor_below(&self, at: DVec2, depth: f64, time: f64) -> Option<Surface> {
        let (mut below, up) = (self.cast_down(at, depth, time)?, self.settings.up);
        if !below.is_floor {
            let normal = below.impact.normal;
            let downhill = (normal * normal.dot(up) - up).try_normalize()?;
            let drop = depth * below.impact.time;
            let stop =
                self.cast(at - up * drop, downhill * (depth - drop + MOVE_EPSILON * self.epsilon), [time; 2]);
            stop.filter(|stop| self.level(stop.impact.normal).dot(normal) < 0.0)?;
            (below.impact.normal, below.is_floor) = (up, true);
        }
        Some(below)
    }
}

impl Mover<'_, '_> {
    pub(super) fn find_floor(&mut self) {
        self.probe.take_seat();
        // It stands on a tip even as it jumps off.
        let is_rising = core::mem::take(&mut self.probe.is_rising);
        let mut floor = self.probe.floor_below(self.plan.at, self.probe.epsilon, 0.0);
        if let (Some(ledge), Cause::Walk { drops: true, .. }) = (floor, self.probe.order.cause)
            && self.probe.bodies.collider(ledge.key).is_one_way()
        {
            floor = self.drop_through(&ledge);
        }
        self.probe.is_rising = is_rising;
        match floor {
            Some(floor) if is_rising => self.jump_from(&floor),
            Some(floor) => self.stand_on(floor),
            None => {}
        }
    }

    /// It returns the floor that still holds it, if any.
    fn drop_through(&mut self, ledge: &Surface) -> Option<Surface> {
        // Once it is a little way in, every one-way solid under it lets it be.
        let tolerance = self.probe.body.shape.tolerance(&self.probe.bodies.collider(ledge.key).shape);
        let depth = 4.0 * max(self.probe.epsilon, tolerance) * (1.0 + self.probe.settings.fall);
        self.probe.ignores_one_way = true;
        let share = self.probe.cast_down(self.plan.at, depth, 0.0).map_or(1.0, |below| below.impact.time);
        self.probe.ignores_one_way = false;
        self.go(self.up * (-depth * share));
        self.probe.dropping = Some((ledge.key, ledge.impact.normal.as_vec2()));
        let floor = self.probe.floor_below(self.plan.at, self.probe.epsilon, 0.0);
        match floor {
            Some(_) => self.probe.dropping = None,
            None => self.own += self.probe.level(self.inheritance(ledge)),
        }
        floor
    }

    /// A jump adds to the speed at which it was climbing, or the slope would swallow it.
    fn jump_from(&mut self, floor: &Surface) {
        let walk = self.follow(floor, self.probe.level(self.own));
        let is_slope = !self.probe.bodies.collider(floor.key).shape.is_pointed(floor.impact.normal);
        let climb = if is_slope { walk.dot(self.up) } else { 0.0 };
        self.own += self.inheritance(floor);
        if climb > 0.0 {
            let ahead = self.probe.cast(self.plan.at, walk * (self.probe.epsilon / max_norm(walk)), [0.0; 2]);
            match ahead.filter(|surface| !surface.is_floor) {
                Some(wall) => self.meet(wall, self.own),
                None => self.own += self.up * climb,
            }
        }
    }

    /// The part of a floor's motion that a character takes with it.
    fn inheritance(&self, floor: &Surface) -> DVec2 {
        if !self.probe.settings.options.inherits_velocity {
            return DVec2::ZERO;
        }
        let pace = self.probe.pace_on(floor);
        self.probe.level(pace) + self.up * max(pace.dot(self.up), 0.0)
    }

    /// Its own motion, turned along the floor if it is on one.
    pub(super) fn along_floor(&self) -> DVec2 {
        self.floor.map_or(self.own, |floor| self.follow(&floor, self.own))
    }

    fn follow(&self, floor: &Surface, walk: DVec2) -> DVec2 {
        let (normal, cosine) = (floor.impact.normal, floor.impact.normal.dot(self.up));
        let rise = -walk.dot(normal) / cosine;
        // A corner's tangent leads off into the air. It is stepped over on the way up, and snapping follows it down.
        if !self.probe.is_walkable(&floor.impact)
            || (floor.impact.at_corner() && self.probe.body.shape.radius > 0.0 && rise < 0.0)
        {
            return walk;
        }
        (walk + self.up * rise) * if self.probe.settings.options.constant_speed { cosine } else { 1.0 }
    }

    fn stand_on(&mut self, floor: Surface) {
        let is_carried =
            floor.motion == DVec2::ZERO || self.probe.is_carried_by(&self.probe.bodies.collider(floor.key));
        let lift = || self.up * (floor.motion.dot(floor.impact.normal) / self.up.dot(floor.impact.normal));
        self.carried = if is_carried { floor.motion + self.probe.belt_of(&floor) } else { lift() };
        (self.own, self.floor, self.probe.is_rising) = (self.probe.level(self.own), Some(floor), false);
    }

    /// Stands on a floor. From the air, its velocity becomes relative to that.
    pub(super) fn land_on(&mut self, floor: Surface) {
        if self.floor.is_none() && matches!(self.probe.order.cause, Cause::Walk { .. }) {
            self.climbed = 0.0;
            self.own -= self.probe.level(self.inheritance(&floor));
        }
        self.stand_on(floor);
    }

    /// A game that sets the level velocity anew in each frame must not slow a slide, or that would depend on the frame rate.
    pub(super) fn keep_sliding(&mut self) {
        let (slide, fall) = (self.probe.state.slide, -self.own.dot(self.up));
        if slide == Vec2::ZERO || fall <= 0.0 {
            return;
        }
        let Some(downhill) = self.probe.level(slide.as_dvec2()).try_normalize() else { return };
        let lost = slide.as_dvec2().dot(downhill) * self.probe.order.dt - self.own.dot(downhill);
        let below = self.probe.cast_down(self.plan.at, fall, 0.0);
        if lost > 0.0 && below.is_some_and(|below| !below.is_floor && below.impact.normal.dot(downhill) > 0.0)
        {
            self.own += downhill * lost;
        }
    }

    /// Goes up, on and down, if that lands it on a ledge that is low enough.
    pub(super) fn step_up(&mut self, wall: &Surface) -> bool {
        let Some(floor) = self.floor else { return false };
        if self.probe.settings.step_height == 0.0 || self.own.dot(wall.impact.normal) >= 0.0 {
            return false;
        }
        // It goes only a little way on, and walks the rest: the ledge may be narrow, or lead to another.
        let least = MOVE_EPSILON * self.probe.epsilon / max_norm(self.own);
        let stride = max(min(1.0 - self.time, self.probe.body.shape.thickness / self.own.length()), least);
        [stride, max(stride / 16.0, least)].into_iter().any(|stride| self.step_over(&floor, stride))
    }

    /// The step's height counts from the plane of the floor, and it goes on by the share `stride` of its own motion.
    fn step_over(&mut self, floor: &Surface, stride: f64) -> bool {
        let (probe, at, most) = (&self.probe, self.plan.at, f64::from(self.probe.settings.step_height));
        let is_plane =
            probe.is_walkable(&floor.impact) && !(floor.impact.at_corner() && probe.body.shape.radius > 0.0);
        let normal = if is_plane { floor.impact.normal } else { self.up };
        let height = |offset: DVec2| offset.dot(normal) / self.up.dot(normal);
        let lift = most + probe.epsilon;
        let lift = lift * self.free_share(at, self.up * lift);
        let ahead = (self.own - self.up * min(height(self.own), 0.0)) * stride;
        let share = self.free_share(at + self.up * lift, ahead);
        let top = at + self.up * lift + ahead * share;
        let depth = (top - at).dot(self.up);
        let landing = probe.cast_down(top, depth, self.time);
        let Some(ledge) = landing.filter(|ledge| ledge.is_floor && max_norm(ahead) * share > probe.epsilon)
        else {
            return false;
        };
        let drop = self.up * (-depth * ledge.impact.time);
        if height(top + drop + probe.offset_of(&ledge) - at - probe.offset_of(floor))
            > most + 2.0 * probe.epsilon
        {
            return false;
        }
        for leg in [self.up * lift, ahead * share, drop] {
            self.go(leg);
        }
        // That stride took no time, so the rest of the walk is spread over the time that is left.
        let spent = self.own * min(stride * share / (1.0 - self.time), 1.0);
        (self.following, self.own) = (self.following + spent, self.own - spent);
        (self.surfaces, self.climbed) = (Default::default(), 0.0);
        self.stand_on(ledge);
        true
    }

    /// Finds the floor at the end of the move. If it was walking, it is drawn down to one that has fallen away.
    pub(super) fn land(&mut self, start: DVec2) {
        let is_borne =
            self.surfaces.iter().flatten().any(|surface| surface.impact.normal.dot(self.up) > PARALLEL);
        if self.up == DVec2::ZERO || (self.floor.is_none() && self.own.dot(self.up) != 0.0 && !is_borne) {
            return;
        }
        if self.floor.is_some() && self.probe.dropping.is_none() && self.probe.is_near_mover.get() {
            let rise = self.probe.dip_at(self.plan.at);
            if is_real_drop(rise, self.probe.epsilon) {
                self.go(self.up * (rise * self.free_share(self.plan.at, self.up * rise)));
            }
        }
        let [snap, depth] = self.floor.map_or([self.probe.epsilon; 2], |floor| {
            // A floor that turns also falls away under the character.
            let turn = self.probe.bodies.last_swing(floor.key.slot).top_rate();
            let tilt = turn
                * (self.carried.length()
                    + self.own.length()
                    + 2.0 * self.probe.body.shape.extent().1.length());
            // A belt carries it up the tangent of a corner, even while it walks against that and stays where it is.
            let belt = self.probe.belt_of(&floor);
            let (walked, climbed) =
                (self.plan.at - start - self.carried + belt, self.climbed + max(belt.dot(self.up), 0.0));
            [climbed, climbed + tilt].map(|climbed| self.probe.snap_depth(walked, climbed))
        });
        // That must not draw it down to the ground far below a floor that spins.
        let is_in_reach = |floor: &Surface| {
            depth * floor.impact.time <= snap || self.probe.bodies.hot_of(floor.key).is(Flags::TURNING)
        };
        if let Some(mut floor) = self.probe.floor_below(self.plan.at, depth, 1.0).filter(is_in_reach) {
            let drop = depth * floor.impact.time;
            self.go(self.up * if is_real_drop(drop, self.probe.epsilon) { -drop } else { 0.0 });
            floor.met_at = self.plan.at + self.probe.bodies.frame(floor.part).arm;
            self.land_on(floor);
        } else if let Some(floor) = self.floor.take() {
            self.own += self.inheritance(&floor);
        }
    }
}
