//! How a mass that is spread evenly over some shapes lies.

use core::f64::consts::PI;

use glam::DVec2;

use super::convex::Convex;
use super::placed::PlacedShape;

/// Sums over shapes, by their areas, by their lengths and by their number. The first of those that is not zero counts.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct MassShares([Moments; 3]);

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
    pub fn add(&mut self, shape: &PlacedShape<'_>, share: f64) {
        let (convex, [area, length, count]) = (Convex::new(shape), &mut self.0);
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
    }

    /// The center of mass, and the moment of inertia about it over the mass.
    pub fn center_and_spread(&self) -> (DVec2, f64) {
        let Moments { measure, first, second } =
            self.0.into_iter().find(|it| it.measure > 0.0).unwrap_or(self.0[2]);
        let center = first / measure;
        (center, second / measure - center.length_squared())
    }
}
