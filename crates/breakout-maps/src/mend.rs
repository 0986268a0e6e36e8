//! Fills a polygon that crosses or touches itself, by the even-odd rule.

use breakout_core::{Shape, Vec2};
use glam::DVec2;

/// The work grows with the cube of the corners, so a larger tangle is not mended.
const MAX_CORNERS: usize = 256;
const MAX_BANDS: usize = 512;

/// Cuts it into level bands at every corner and crossing. In each, every other gap between two sides is a trapezoid of the inside.
pub(crate) fn fill_even_odd(corners: &[Vec2]) -> Option<Vec<Shape>> {
    if corners.len() > MAX_CORNERS {
        return None;
    }
    let ends = corners.iter().zip(corners.iter().cycle().skip(1));
    let sides: Vec<[DVec2; 2]> = ends.map(|(from, to)| [from.as_dvec2(), to.as_dvec2()]).collect();
    let mut heights: Vec<f32> = corners.iter().map(|corner| corner.y).collect();
    for (place, &one) in sides.iter().enumerate() {
        heights.extend(
            sides[..place].iter().filter_map(|&other| crossing(one, other)).map(|point| point.y as f32),
        );
    }
    heights.sort_by(f32::total_cmp);
    heights.dedup();
    if heights.len() > MAX_BANDS {
        return None;
    }
    let mut parts = Vec::new();
    for band in heights.windows(2) {
        let middle = 0.5 * (f64::from(band[0]) + f64::from(band[1]));
        let mut cut: Vec<[DVec2; 2]> =
            sides.iter().copied().filter(|[from, to]| (from.y < middle) != (to.y < middle)).collect();
        cut.sort_by(|&one, &other| x_at(one, middle).total_cmp(&x_at(other, middle)));
        for pair in cut.chunks_exact(2) {
            let [top, bottom] = [band[0], band[1]].map(|y| {
                let [left, right] = [pair[0], pair[1]].map(|side| x_at(side, y.into()) as f32);
                [Vec2::new(left, y), Vec2::new(right.max(left), y)]
            });
            let mut corners = vec![top[0], top[1], bottom[1], bottom[0]];
            corners.dedup();
            parts.extend(Some(Shape::polygon(corners)).filter(|part| part.bounds(Vec2::ZERO).is_ok()));
        }
    }
    Some(parts)
}

fn x_at([from, to]: [DVec2; 2], y: f64) -> f64 {
    from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y)
}

fn crossing([from, to]: [DVec2; 2], [other_from, other_to]: [DVec2; 2]) -> Option<DVec2> {
    let (way, other_way, apart) = (to - from, other_to - other_from, other_from - from);
    let shares = [other_way, way].map(|way_of| apart.perp_dot(way_of) / way.perp_dot(other_way));
    shares.iter().all(|&share| share > 0.0 && share < 1.0).then(|| from + way * shares[0])
}
