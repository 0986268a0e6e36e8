//! The nearest point that several half-planes allow: sliding along many surfaces, or leaving many solids.

use glam::{DVec2, DVec3};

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
pub(crate) fn nearest_allowed(
    wanted: DVec2,
    planes: &[impl Into<Plane> + Copy],
    slack: f64,
) -> Option<DVec2> {
    let mut point = wanted;
    for (index, &plane) in planes.iter().enumerate() {
        let plane: Plane = plane.into();
        if point.dot(plane.normal) < plane.offset {
            point = nearest_on_edge(wanted, &plane, &planes[..index], slack)?;
        }
    }
    Some(point)
}

fn nearest_on_edge(
    wanted: DVec2,
    edge: &Plane,
    others: &[impl Into<Plane> + Copy],
    slack: f64,
) -> Option<DVec2> {
    let (base, along) = (edge.normal * edge.offset, edge.normal.perp());
    let slack = slack + ROUNDING * (max_norm(wanted) + max_norm(base));
    let (mut least, mut most) = (f64::NEG_INFINITY, f64::INFINITY);
    for other in others.iter().map(|&other| other.into()) {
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

/// The same in three dimensions, which for a body that tumbles are its velocity and its spin. The normal has any length.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct HalfSpace {
    pub normal: DVec3,
    pub offset: f64,
}

impl From<HalfSpace> for Plane {
    #[inline(always)]
    fn from(HalfSpace { normal, offset }: HalfSpace) -> Self {
        Self { normal: normal.truncate(), offset }
    }
}

/// As [`nearest_allowed`].
pub(crate) fn nearest_allowed_in_space(wanted: DVec3, spaces: &[HalfSpace]) -> Option<DVec3> {
    let size = spaces.iter().fold(wanted.length(), |size, space| max(size, space.offset.abs()));
    let is_outside =
        |point: DVec3, space: &HalfSpace| point.dot(space.normal) < space.offset - ROUNDING * size;
    let mut point = wanted;
    for (index, first) in spaces.iter().enumerate() {
        if !is_outside(point, first) {
            continue;
        }
        let on_first = wanted
            + first.normal * ((first.offset - wanted.dot(first.normal)) / first.normal.length_squared());
        point = on_first;
        for (inner, second) in spaces[..index].iter().enumerate() {
            if is_outside(point, second) {
                point = nearest_on_line(on_first, [first, second], &spaces[..inner], PARALLEL * size)?;
            }
        }
    }
    Some(point)
}

/// The point nearest to `wanted`, which lies on the edge of the first, where the edges of two half spaces meet.
fn nearest_on_line(
    wanted: DVec3,
    [first, second]: [&HalfSpace; 2],
    others: &[HalfSpace],
    slack: f64,
) -> Option<DVec3> {
    let (along, shortfall) = (first.normal.cross(second.normal), second.offset - wanted.dot(second.normal));
    if along.length_squared()
        <= PARALLEL * PARALLEL * first.normal.length_squared() * second.normal.length_squared()
    {
        return (shortfall <= slack).then_some(wanted);
    }
    let across = along.cross(first.normal);
    let (base, along) = (wanted + across * (shortfall / across.dot(second.normal)), along.normalize());
    let (mut least, mut most) = (f64::NEG_INFINITY, f64::INFINITY);
    for other in others {
        let (shortfall, gain) = (other.offset - base.dot(other.normal), along.dot(other.normal));
        if gain.abs() > PARALLEL * other.normal.length() {
            (least, most) = if gain > 0.0 {
                (max(least, shortfall / gain), most)
            } else {
                (least, min(most, shortfall / gain))
            };
        } else if shortfall > slack {
            return None;
        }
    }
    (least <= most + slack).then(|| base + along * min(max(0.0, least), most))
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
    fn in_space_it_slides_along_a_crease_and_stops_in_a_corner() {
        let spaces = [DVec3::X, DVec3::Y * 2.0, DVec3::ONE].map(|normal| HalfSpace { normal, offset: 0.0 });
        let wanted = DVec3::new(-1.0, -2.0, -3.0);
        assert_eq!(nearest_allowed_in_space(wanted, &spaces[..2]), Some(DVec3::Z * -3.0));
        assert!(
            nearest_allowed_in_space(wanted, &spaces).unwrap().abs_diff_eq(DVec3::new(1.0, 0.0, -1.0), 1e-12)
        );
        assert_eq!(
            nearest_allowed_in_space(wanted, &[spaces[0], HalfSpace { normal: -DVec3::X, offset: 1.0 }]),
            None
        );
    }

    #[test]
    fn planes_that_leave_no_room_allow_nothing() {
        let planes = [plane(1.0, 0.0, 1.0), plane(-1.0, 0.0, 0.0)];
        assert_eq!(nearest_allowed(DVec2::ZERO, &planes, 0.5), None);
    }
}
