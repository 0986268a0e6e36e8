//! What a query sees.

use breakout_core::{Body, Filter, Kind, Party, Shape, Vec2, World};

#[test]
fn each_part_of_a_filter_leaves_out_what_it_names() {
    let (mut world, shape) = (World::new(), Shape::circle(4.0));
    let bodies = [
        Body::fixed(shape),
        Body::kinematic(shape),
        Body::dynamic(shape),
        Body::fixed(shape).one_way(Vec2::NEG_X),
        Body::fixed(shape).sensor(true),
    ];
    for (place, body) in (0u8..).zip(bodies) {
        world.add(body.at([10.0 * f32::from(place), 0.0]).user_data(place.into())).unwrap();
    }
    let (all, is_odd) = (Filter::new(), |party: Party| party.user_data % 2 == 1);
    for (filter, expected) in [
        (all, &[0, 1, 2, 3][..]),
        (all.sensors(true).solids(false), &[4]),
        (all.kinds(&[Kind::Fixed, Kind::Dynamic]), &[0, 2, 3]),
        (all.one_way(false), &[0, 1, 2]),
        (all.from_inside(false), &[1, 2, 3]),
        (all.test(&is_odd), &[1, 3]),
    ] {
        let mut hits = Vec::new();
        world.cast_ray_all([0.0, 0.0], [99.0, 0.0], filter, &mut hits).unwrap();
        assert_eq!(hits.iter().map(|hit| hit.body.user_data).collect::<Vec<_>>(), expected);
        let first = world.cast_shape(&Shape::circle(1.0), [0.0, 0.0], [99.0, 0.0], filter).unwrap();
        assert_eq!(first.map(|hit| hit.body.user_data), Some(expected[0]));
    }
}
