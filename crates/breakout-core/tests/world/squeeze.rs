//! Bodies with too little room: wedged, pinched, crushed, or put inside each other.

use breakout_core::{Body, BodyId, Event, Shape, Tile, TileMap, Vec2, angle};
use proptest::prelude::*;

use crate::support::stage::Stage;
use crate::support::{any_point, one_of};

fn crushes(events: &[Event]) -> usize {
    events.iter().filter(|event| matches!(event, Event::Crushed(_))).count()
}

fn is_wedged(events: &[Event], id: BodyId) -> bool {
    events.iter().any(|event| matches!(event, Event::Wedged(notice) if notice.body.id == id))
}

proptest! {
    #![proptest_config(crate::support::seeded(60))]

    #[test]
    fn a_body_that_outgrows_a_corridor_stays_wedged_until_it_shrinks(seed: u64, growth in 1.01..6f32, thickness in prop::sample::select(vec![0.0, 1.0, 100.0f32])) {
        let mut stage = Stage::new(seed);
        let any = stage.rng.direction();
        let along = one_of(&mut stage.rng, &[Vec2::X, Vec2::Y, any]);
        for side in [along.perp(), -along.perp()] {
            let corners = [(-1.0, 0.0), (1.0, 0.0), (1.0, thickness), (-1.0, thickness)];
            let [a, b, c, d] = corners.map(|(end, depth)| stage.point(along * 4000.0 * end + side * (15.0 + depth)));
            let wall = if thickness == 0.0 { Shape::segment(a, b) } else { Shape::polygon([a, b, c, d]) };
            stage.add(Body::fixed(wall), Vec2::ZERO);
        }
        let at = any_point(&mut stage.rng, 7.0);
        let body = stage.add(Body::dynamic(stage.solid(seed, 4.0)).friction(0.5), at);
        stage.step();
        let (large, small) = (stage.solid(seed, 25.0 * growth), stage.solid(seed, 4.0));
        stage.world.edit(body, |body| body.shape(large))?;
        for _ in 0..20 {
            let velocity = any_point(&mut stage.rng, 1000.0);
            stage.steer(body, velocity);
            prop_assert!(is_wedged(&stage.step(), body));
            prop_assert!(stage.position(body).dot(along.perp()).abs() < 15.0);
        }
        stage.world.edit(body, |body| body.shape(small))?;
        prop_assert!(!is_wedged(&stage.run(0.2), body));
        prop_assert!(stage.position(body).dot(along.perp()).abs() < 13.0);
    }

    #[test]
    fn a_body_that_keeps_growing_stays_in_its_room_of_tiles(seed: u64, rate in 0.1..8f32) {
        let mut stage = Stage::new(seed);
        let rows = [".......", "#######", "#.....#", "#######", "......."];
        let map = TileMap::from_rows(rows, &[('#', Tile::full())], [32.0 * stage.unit; 2])?;
        let map = stage.world.add_map(map)?;
        let room = stage.world.map(map)?.cell_bounds([1, 2])?.min;
        let at = room + (Vec2::new(stage.rng.between(12.0, 148.0), 16.0)) * stage.unit;
        let body = stage.world.add(Body::dynamic(stage.solid(seed, 10.0)).at(at))?;
        for tick in 0..40 {
            let shape = stage.solid(seed, 10.0 + rate * tick as f32);
            stage.world.edit(body, |body| body.shape(shape))?;
            stage.step();
            let at = (stage.world.body(body)?.position() - room) / stage.unit;
            prop_assert!((0.0..160.0).contains(&at.x) && (0.0..32.0).contains(&at.y), "tick {tick}: {at}");
        }
    }

    #[test]
    fn a_pinched_body_is_never_squirted_far_past_its_top_speed(seed: u64, offset in 0.0..12f32, speed in 20.0..400f32) {
        let mut stage = Stage::weightless(seed);
        stage.add(Body::fixed(stage.rect([40.0, 4000.0])), [-20.0, 0.0]);
        let puck = Body::dynamic(stage.circle(15.0)).restitution(one_of(&mut stage.rng, &[0.0, 0.5, 1.0]));
        let gap = one_of(&mut stage.rng, &[0.0, 3.0]);
        let puck = stage.add(puck.max_speed(600.0 * stage.unit), [15.0 + gap, 0.0]);
        stage.add(Body::kinematic(stage.circle(25.0)).velocity(stage.point([-speed, 0.0])), [60.0, offset * offset / 12.0]);
        for _ in 0..stage.steps(40.0 / speed) {
            let before = stage.position(puck);
            let is_crushed = crushes(&stage.step()) > 0;
            // It may have to get out of the mallet too, which is at most their two radii.
            let moved = stage.position(puck).distance(before);
            prop_assert!(moved <= 1500.0 * stage.dt + 40.0, "{moved} {is_crushed}");
            prop_assert!(stage.velocity(puck).length() <= 1500.0 && stage.position(puck).x > 14.99);
        }
    }

    #[test]
    fn a_piston_crushes_a_heap_only_once_it_has_no_room(seed: u64, count in 1..40u32, speed in 30.0..200f32) {
        let mut stage = Stage::new(seed);
        let (width, restitution) = (stage.rng.between(40.0, 100.0), one_of(&mut stage.rng, &[0.0, 0.3]));
        stage.add_bin(width);
        let drop = |place: u32| {
            let at = [stage.rng.between(8.0, width - 8.0), -10.0 - 17.0 * place as f32];
            stage.add(Body::dynamic(stage.solid(seed, 8.0)).restitution(restitution), at)
        };
        let ids: Vec<BodyId> = (0..count).map(drop).collect();
        stage.run(3.0);
        let top = ids.iter().map(|&id| -stage.position(id).y).fold(0.0, f32::max) + 8.0;
        let piston = Body::kinematic(stage.rect([width, 2000.0])).velocity(stage.point([0.0, speed]));
        let piston = stage.add(piston, [width / 2.0, -top - 1001.0]);
        let area = count as f32 * [201.0, 125.4, 133.8, 166.3][seed as usize % 4];
        while crushes(&stage.step()) == 0 {
            let room = (-stage.position(piston).y - 1000.0 + speed * stage.dt) * width;
            prop_assert!(room > 0.6 * area, "it has {room} for {area}");
            prop_assert!(ids.iter().all(|&id| (0.0..width).contains(&stage.position(id).x) && stage.position(id).y < 0.0));
        }
    }

    #[test]
    fn nothing_is_crushed_with_nothing_firm_behind_it(seed: u64, speed in 50.0..900f32) {
        let mut stage = Stage::weightless(seed);
        let body = Body::dynamic(stage.solid(seed, 8.0)).restitution(one_of(&mut stage.rng, &[0.0, 0.5, 1.0]));
        for place in 0..80 {
            let mass = one_of(&mut stage.rng, &[1.0, 1.0, 100.0]);
            stage.add(body.mass(mass).drag(3.0), angle::direction(place as f32 * 2.399_963) * 11.0 * (place as f32 + 0.5).sqrt());
        }
        stage.add(Body::kinematic(stage.solid(seed / 4, 60.0)).velocity(stage.point([speed, 0.0])), [-180.0, 0.0]);
        let events = stage.run((400.0 / speed).min(2.0));
        prop_assert!(events.iter().all(|event| matches!(event, Event::Hit(_))));
    }

    #[test]
    fn a_body_that_grows_in_a_heap_eases_its_neighbors_aside(seed: u64, push_speed in 30.0..200f32) {
        let mut stage = Stage::new(seed);
        stage.add_bin(150.0);
        let drop = |place: u32| {
            let at = [15.0 + 24.0 * (place % 6) as f32 + stage.rng.between(-1.0, 1.0), -12.0 - 24.0 * (place / 6) as f32];
            let ball = Body::dynamic(stage.circle(stage.rng.clone().between(7.0, 11.0))).friction(0.3);
            stage.add(ball.max_push_speed(push_speed * stage.unit), at)
        };
        let ids: Vec<BodyId> = (0..36).map(drop).collect();
        prop_assert!(stage.settles_within(10.0));
        let (grown, shape) = (one_of(&mut stage.rng, &ids[..24]), stage.circle(25.0));
        stage.world.edit(grown, |body| body.shape(shape))?;
        for _ in 0..stage.steps(1.0) {
            let before: Vec<Vec2> = ids.iter().map(|&id| stage.position(id)).collect();
            stage.step();
            for (&id, before) in ids.iter().zip(before) {
                // It may fall faster, and leave a wall and other bodies in one step.
                let rise = (before.y - stage.position(id).y) / stage.dt;
                prop_assert!(rise <= 2.0 * push_speed + 60.0, "{rise}");
            }
        }
        prop_assert!(stage.settles_within(10.0));
        let clearance = |&id: &BodyId| stage.position(id).distance(stage.position(grown));
        prop_assert!(ids.iter().filter(|&&id| id != grown).all(|id| clearance(id) > 31.0));
    }
}
