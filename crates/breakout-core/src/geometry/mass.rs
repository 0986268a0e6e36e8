//! How a mass that is spread evenly over some shapes lies.

use core::f64::consts::PI;
use core::ops::{Add, Sub};

use glam::DVec2;

use super::convex::Convex;
use super::placed::PlacedShape;

/// Sums over shapes, by their areas, by their lengths and by their number. The first of those that is not zero counts.
///
/// They are kept in fixed point, with no rounding. So a shape can be taken out again, and the order makes no difference.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct MassShares([[Fixed; 4]; 3]);

/// A whole part, and a fraction in [`UNIT`]s.
type Fixed = [i128; 2];

/// The least that counts. It is far under the least body's moments, and leaves room for the fractions' sum.
const UNIT: f64 = 1.0 / (1u128 << 100) as f64;

/// A measure, with its first and second moments about the origin.
#[derive(Clone, Copy, Debug, Default)]
struct Moments {
    measure: f64,
    first: DVec2,
    second: f64,
}

impl Moments {
    /// `spread` is its mean square distance from its `center`.
    fn add(&mut self, measure: f64, center: DVec2, spread: f64) {
        self.measure += measure;
        self.first += center * measure;
        self.second += (spread + center.length_squared()) * measure;
    }
}

impl MassShares {
    /// `share` stands in for the half that a disc has of its radius squared.
    pub fn of(shape: &PlacedShape<'_>, share: f64) -> Self {
        let (convex, mut moments) = (Convex::new(shape), [Moments::default(); 3]);
        let [area, length, count] = &mut moments;
        let (at, radius) = (convex.at, convex.radius);
        match *convex.corners() {
            [only] => area.add(PI * radius * radius, at + only, share * radius * radius),
            [start, end] => {
                let (middle, span) = (at + start.midpoint(end), start.distance(end));
                length.add(span, middle, span * span / 12.0);
                area.add(2.0 * radius * span, middle, (span * span + 4.0 * radius * radius) / 12.0);
                // The two half discs, whose centers of mass lie past the ends.
                let spread = 0.5 * radius * radius + 0.25 * span * span + span * 4.0 * radius / (3.0 * PI);
                area.add(PI * radius * radius, middle, spread);
            }
            ref corners => {
                for pair in corners[1..].windows(2) {
                    let (one, other) = (pair[0] - corners[0], pair[1] - corners[0]);
                    let spread = (one.length_squared() + other.length_squared() - one.dot(other)) / 18.0;
                    area.add(0.5 * one.perp_dot(other), at + corners[0] + (one + other) / 3.0, spread);
                }
            }
        }
        count.add(1.0, at + convex.corner(0), 0.0);
        let fixed = |value: f64| [value as i128, ((value - libm::trunc(value)) / UNIT) as i128];
        Self(moments.map(|it| [it.measure, it.first.x, it.first.y, it.second].map(fixed)))
    }

    /// The center of mass, and the moment of inertia about it over the mass.
    pub fn center_and_spread(&self) -> (DVec2, f64) {
        let sums = self.0.map(|sums| sums.map(|[whole, fraction]| whole as f64 + fraction as f64 * UNIT));
        let [measure, x, y, second] = sums.into_iter().find(|sums| sums[0] > 0.0).unwrap_or(sums[2]);
        let center = DVec2::new(x, y) / measure;
        (center, second / measure - center.length_squared())
    }

    fn combined(mut self, other: Self, combine: fn(i128, i128) -> i128) -> Self {
        let own = self.0.as_flattened_mut().as_flattened_mut();
        own.iter_mut()
            .zip(other.0.as_flattened().as_flattened())
            .for_each(|(own, &other)| *own = combine(*own, other));
        self
    }
}

impl Add for MassShares {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.combined(other, i128::wrapping_add)
    }
}

impl Sub for MassShares {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.combined(other, i128::wrapping_sub)
    }
}
