//! When a body crosses the edge of a sensor, along one leg of its path.

use glam::DVec2;

use crate::bodies::{Among, Bodies, Collider};
use crate::body::Flags;
use crate::geometry::{Pair, Separation, Swing};
use crate::math::tuning::SENSOR_SAMPLES;
use crate::math::{max, min};

/// A straight stretch of a body's path, with the times of a step.
pub(crate) struct Leg<'a> {
    /// The body at the start of the stretch, before any turn of this step.
    pub body: Collider<'a>,
    pub velocity: DVec2,
    pub start: f64,
    pub end: f64,
    /// During a step, when each slot's present leg began. Between steps all else stands, and every crossing has time 0.
    pub starts: Option<&'a [f64]>,
}

/// A body and a sensor, over the time in which both go straight.
pub(super) struct Passing<'a> {
    /// Both at the start, before any turn of this step.
    pub body: Collider<'a>,
    pub sensor: Collider<'a>,
    /// Whether the two count at all.
    meets: bool,
    /// The body's, relative to the sensor.
    velocity: DVec2,
    /// The sensor's own.
    drift: DVec2,
    start: f64,
    duration: f64,
    is_in_step: bool,
}

impl<'a> Leg<'a> {
    /// How it passes another body, which is the sensor of the two unless this one `is_sensor`.
    #[inline]
    pub(super) fn passing(&self, bodies: &Bodies, other: Collider<'a>, is_sensor: bool) -> Passing<'a> {
        let drift = if self.starts.is_some() { other.hot.velocity } else { DVec2::ZERO };
        // What came before the other's last turn was followed then.
        let has_legs = is_sensor || other.hot.is(Flags::ATTACHED);
        let start = self
            .starts
            .filter(|_| has_legs)
            .map_or(self.start, |starts| max(self.start, starts[other.key.slot as usize]));
        let own = if start > self.start {
            self.body.moved(self.velocity * (start - self.start))
        } else {
            self.body
        };
        let (other, velocity) = (other.moved(drift * start), self.velocity - drift);
        let (body, sensor, velocity) =
            if is_sensor { (other, own, -velocity) } else { (own, other, velocity) };
        let rules = bodies.rules(body.key);
        let is_seen = if sensor.is_sensor() {
            !rules.unseen
        } else {
            rules.sees_fixed && body.is_sensor() && sensor.hot.is(Flags::FIXED)
        };
        Passing {
            meets: is_seen && body.meets(&sensor) && !body.hot.is(Flags::GONE),
            drift: if is_sensor { self.velocity } else { drift },
            body,
            sensor,
            velocity,
            start,
            duration: self.end - start,
            is_in_step: self.starts.is_some(),
        }
    }

    /// Visits what it may pass.
    #[inline]
    pub(super) fn search(&self, bodies: &'a Bodies, among: Among, mut visit: impl FnMut(Collider<'a>)) {
        if self.starts.is_some() && self.body.hot.is(Flags::CURVED) {
            return bodies.near(&bodies.path_bounds(self.body.key.slot, self.start, self.end), among, visit);
        }
        bodies.along(&self.body.shape, self.velocity * (self.end - self.start), among, |other| {
            visit(other);
            1.0
        });
    }
}

impl Passing<'_> {
    /// Gives `cross` the times from the start at which the body enters and leaves, in turn.
    #[inline]
    pub fn crossings(&self, bodies: &Bodies, is_inside: bool, mut cross: impl FnMut(f64)) {
        if self.is_in_step && (self.body.hot.flags | self.sensor.hot.flags) & Flags::CURVED != Flags::empty()
        {
            self.turning_crossings(bodies, is_inside, cross);
        } else {
            self.straight_crossings(is_inside, |since| cross(min(max(since, 0.0), self.duration)));
        }
    }

    /// The time of the step, and the point, of such a crossing.
    #[inline]
    pub fn place(&self, bodies: &Bodies, since: f64) -> (f64, DVec2) {
        let turns = |it: &Collider<'_>| self.is_in_step && it.hot.is(Flags::CURVED);
        let (mut body, mut sensor) = (
            self.body.shape.moved((self.velocity + self.drift) * since),
            self.sensor.shape.moved(self.drift * since),
        );
        for (shape, collider) in
            [(&mut body, &self.body), (&mut sensor, &self.sensor)].into_iter().filter(|side| turns(side.1))
        {
            *shape = bodies.swing(collider.key.slot).place(*shape, self.start + since);
        }
        let pair = Pair::new(&body, &sensor);
        let Separation { gap, normal, .. } = pair.separation();
        let is_on_edge = gap.abs() <= body.thickness + sensor.thickness && since > 0.0;
        let point = if is_on_edge { body.contact_point(&sensor, normal, gap) } else { body.middle() };
        (if self.is_in_step { self.start + since } else { 0.0 }, point)
    }

    /// It takes this depth to enter and half of it to stay, so a body on the edge does not flicker.
    #[inline]
    fn depth(&self) -> f64 {
        let (body, sensor) = (&self.body.shape, &self.sensor.shape);
        min(body.tolerance(sensor), 0.5 * (body.thickness + sensor.thickness))
    }

    #[inline]
    fn straight_crossings(&self, is_inside: bool, mut cross: impl FnMut(f64)) {
        let (pair, depth, duration) =
            (Pair::new(&self.body.shape, &self.sensor.shape), self.depth(), self.duration);
        let inside = |depth: f64| pair.time_inside(self.velocity, depth).filter(|_| self.meets);
        let mut entered = 0.0;
        if !is_inside {
            let Some((enters, _)) =
                inside(depth).filter(|&(enters, leaves)| enters < duration && leaves > 0.0)
            else {
                return;
            };
            cross(enters);
            entered = enters;
        }
        let leaves = inside(0.5 * depth)
            .filter(|span| span.0 <= duration)
            .map_or(entered, |span| max(span.1, entered));
        if leaves <= duration {
            cross(leaves);
        }
    }

    /// If either turns, it goes on by as much as their distance allows, and then halves its way to each crossing.
    #[inline(never)]
    fn turning_crossings(&self, bodies: &Bodies, mut is_inside: bool, mut cross: impl FnMut(f64)) {
        let swing = |it: &Collider<'_>| {
            if it.hot.is(Flags::CURVED) { bodies.swing(it.key.slot) } else { Swing::default() }
        };
        let ([body, sensor], swings) =
            ([self.body.shape, self.sensor.shape], [swing(&self.body), swing(&self.sensor)]);
        let speed =
            self.velocity.length() + swings[0].top_speed(body.reach()) + swings[1].top_speed(sensor.reach());
        let [most, least] = SENSOR_SAMPLES.map(|samples| self.duration / samples);
        let (least, depth) =
            (min(max(0.5 * (body.thickness + sensor.thickness) / speed, least), most), self.depth());
        let clearance = |time: f64, is_inside: bool| {
            let [body, sensor] = [
                swings[0].place(body.moved(self.velocity * time), self.start + time),
                swings[1].place(sensor, self.start + time),
            ];
            let gap = if self.meets { Pair::new(&body, &sensor).separation().gap } else { f64::INFINITY };
            if is_inside { -gap - 0.5 * depth } else { gap + depth }
        };
        let (mut before, mut time) = (0.0, 0.0);
        loop {
            let room = clearance(time, is_inside);
            if room < 0.0 {
                let halve = |[early, late]: [f64; 2], _| match (early + late) * 0.5 {
                    middle if clearance(middle, is_inside) < 0.0 => [early, middle],
                    middle => [middle, late],
                };
                cross((0..8).fold([before, time], halve)[1]);
                is_inside = !is_inside;
            }
            if time == self.duration {
                return;
            }
            (before, time) = (time, min(time + max(room / speed, least), self.duration));
        }
    }
}
