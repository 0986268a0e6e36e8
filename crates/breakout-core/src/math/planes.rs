//! The nearest point that several half-planes allow: sliding along many surfaces, or leaving many solids.

use glam::DVec2;

use super::tuning::{PARALLEL, ROUNDING};
use super::{max, max_norm, min};

/// The points `p` with `p · normal >= offset`. The normal has length 1.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Plane {
    pub normal: DVec2,
    pub offset: f64,
}

/// The point nearest to `wanted` that all `planes` allow, if there is one. Planes that face each other may
/// miss by `slack`.
pub(crate) fn nearest_allowed(wanted: DVec2, planes: &[Plane], slack: f64) -> Option<DVec2> {
    let mut point = wanted;
    for (index, plane) in planes.iter().enumerate() {
        if point.dot(plane.normal) < plane.offset {
            point = nearest_on_edge(wanted, plane, &planes[..index], slack)?;
        }
    }
    Some(point)
}

fn nearest_on_edge(wanted: DVec2, edge: &Plane, others: &[Plane], slack: f64) -> Option<DVec2> {
    let (base, along) = (edge.normal * edge.offset, edge.normal.perp());
    let slack = slack + ROUNDING * (max_norm(wanted) + max_norm(base));
    let (mut least, mut most) = (f64::NEG_INFINITY, f64::INFINITY);
    for other in others {
        let (shortfall, gain) = (other.offset - base.dot(other.normal), along.dot(other.normal));
        if gain > PARALLEL {
            least = max(least, shortfall / gain);
        } else if gain < -PARALLEL {
            most = min(most, shortfall / gain);
        } else if shortfall > slack + PARALLEL * max_norm(base) {
            return None;
        }
    }
    (least <= most + slack).then(|| base + along * min(max(wanted.dot(along), least), most))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plane(x: f64, y: f64, offset: f64) -> Plane {
        Plane { normal: DVec2::new(x, y), offset }
    }

    #[test]
    fn it_slides_along_one_plane_and_stops_in_a_wedge() {
        let (left, right) = (plane(0.8, 0.6, 0.0), plane(-0.8, 0.6, 0.0));
        let down = DVec2::new(0.0, -5.0);
        assert!(nearest_allowed(down, &[left], 0.0).unwrap().abs_diff_eq(DVec2::new(2.4, -3.2), 1e-12));
        assert_eq!(nearest_allowed(down, &[left, right], 0.0), Some(DVec2::ZERO));
    }

    #[test]
    fn planes_that_leave_no_room_allow_nothing() {
        let planes = [plane(1.0, 0.0, 1.0), plane(-1.0, 0.0, 0.0)];
        assert_eq!(nearest_allowed(DVec2::ZERO, &planes, 0.5), None);
    }
}
