//! Keeps a body from feeling the seams between solids that lie edge to edge.

use crate::bodies::{Bodies, Collider};
use crate::body::Flags;
use crate::geometry::{Convex, Manifold};

/// What is left of a body's manifold with a solid once the sides that the solid's `neighbors` bury are left out.
pub(super) fn exposed<'a>(
    manifold: &Manifold,
    body: &Collider<'_>,
    solid: &Collider<'_>,
    neighbors: impl Iterator<Item = Collider<'a>>,
) -> Option<Manifold> {
    let (convex, middle, tolerance) =
        (Convex::new(&solid.shape), body.shape.middle(), 2.0 * body.shape.tolerance(&solid.shape));
    // Of several that bury it, the one that faces most its way counts, whatever their order.
    let buried = neighbors.filter(|neighbor| neighbor.key != solid.key).filter_map(|neighbor| {
        let tolerance = tolerance + body.shape.tolerance(&neighbor.shape);
        let is_solid_enough = !neighbor.is_one_way() || solid.is_one_way();
        let outward = is_solid_enough
            .then(|| manifold.buried_by(&convex, &Convex::new(&neighbor.shape), middle, tolerance))??;
        Some((outward.dot(manifold.normal), neighbor.key, outward))
    });
    match buried.reduce(|best, next| if (next.0, next.1) > (best.0, best.1) { next } else { best }) {
        Some((.., outward)) => Manifold::over_face(&Convex::new(&body.shape), &convex, outward, tolerance),
        None => Some(*manifold),
    }
}

/// The same for the seams between the parts of either, if it is a dynamic compound. Both are placed at `time`.
#[inline(never)]
pub(super) fn exposed_on_compounds(
    bodies: &Bodies,
    manifold: &Manifold,
    [body, solid]: [&Collider<'_>; 2],
    time: f64,
) -> Option<Manifold> {
    let on = |manifold: &Manifold, body: &Collider<'_>, solid: &Collider<'_>| {
        if !solid.hot.is(Flags::FAMILY) || !solid.hot.is(Flags::DYNAMIC) {
            return Some(*manifold);
        }
        let area = body.shape.speculative_bounds();
        let parts =
            bodies.solids_of(bodies.body(bodies.root(solid.key.slot))).map(|part| bodies.placed(part, time));
        exposed(
            manifold,
            body,
            solid,
            parts.filter(|part| body.meets(part) && part.shape.bounds().meets(&area)),
        )
    };
    let manifold = on(manifold, body, solid)?;
    if body.hot.is(Flags::FAMILY) {
        on(&manifold.swapped(), solid, body).map(Manifold::swapped)
    } else {
        Some(manifold)
    }
}
