//! Hordes and heaps: they keep their bodies apart and inside, gain no energy, and never stall.

use std::collections::BTreeSet;

use breakout_core::{Body, BodyId, Event, Kind, Vec2, World, angle, geometry};
use proptest::prelude::*;

use crate::support::stage::Stage;
use crate::support::{any_shape, one_of};

/// The deepest overlap of two dynamic bodies, in pixels.
fn deepest_overlap(stage: &Stage) -> f32 {
    let bodies: Vec<_> = stage.world.bodies().filter(|body| body.kind() == Kind::Dynamic).collect();
    let pairs = bodies
        .iter()
        .enumerate()
        .flat_map(|(index, one)| bodies[..index].iter().map(move |other| (one, other)));
    let near = pairs.filter(|(one, other)| one.position().distance(other.position()) < 30.0 * stage.unit);
    let overlaps = near
        .filter_map(|(a, b)| geometry::overlap(&a.shape(), a.position(), &b.shape(), b.position()).unwrap());
    overlaps.fold(0.0, |deepest, overlap| deepest.max(overlap.depth / stage.unit))
}

fn spiral(place: u32, pitch: f32) -> Vec2 {
    angle::direction(place as f32 * 2.399_963) * pitch * (place as f32 + 4.0).sqrt()
}

/// Bodies of radius 4 to 7 that are about to fall into a bin.
fn heap(seed: u64, columns: u32, rows: u32) -> (Stage, Vec<BodyId>) {
    let mut stage = Stage::new(seed);
    let (friction, restitution) =
        (one_of(&mut stage.rng, &[0.0, 0.3, 1.0]), one_of(&mut stage.rng, &[0.0, 0.0, 0.4]));
    let is_mixed = stage.rng.below(3) == 0;
    stage.add_bin(15.5 * columns as f32 + 8.0);
    let add = |place: u32| {
        let (radius, jitter) = (stage.rng.between(4.0, 7.0), stage.rng.between(-0.5, 0.5));
        let (column, row) = (place % columns, place / columns);
        let at = [8.0 + 15.5 * column as f32 + 7.5 * (row % 2) as f32 + jitter, -8.0 - 15.0 * row as f32];
        let body = Body::dynamic(stage.solid(if is_mixed { place.into() } else { seed }, radius));
        stage.add(body.friction(friction).restitution(restitution).mass(radius * radius), at)
    };
    let ids = (0..columns * rows).map(add).collect();
    (stage, ids)
}

fn state(world: &World, ids: &[BodyId]) -> Vec<(Vec2, Vec2, bool)> {
    let bodies = ids.iter().map(|&id| world.body(id).unwrap());
    bodies.map(|body| (body.position(), body.velocity(), body.is_resting())).collect()
}

/// In a few of them, a body is left to slide to and fro with nothing to slow it.
#[test]
fn nearly_every_heap_with_no_friction_is_still_within_ten_seconds() {
    let heaps = (0..).map(|seed| heap(seed, 3 + seed as u32 % 8, 6 + seed as u32 % 7));
    let smooth = heaps.filter(|(stage, ids)| stage.world.body(ids[0]).unwrap().friction() == 0.0);
    assert!(
        smooth.take(40).filter_map(|(mut stage, _)| stage.settles_within(10.0).then_some(())).count() >= 38
    );
}

#[test]
fn a_thousand_balls_are_still_within_ten_seconds_with_friction_or_without() {
    for friction in [0.0, 0.3] {
        let (mut stage, ids) = heap(8, 25, 40);
        ids.iter().for_each(|&id| stage.world.edit(id, |body| body.friction(friction).mass(1.0)).unwrap());
        stage.dt = crate::support::DT;
        assert!(stage.settles_within(10.0) && deepest_overlap(&stage) < 0.4, "{}", deepest_overlap(&stage));
    }
}

proptest! {
    #![proptest_config(crate::support::seeded(6))]

    #[test]
    fn no_crowd_presses_a_body_through_a_wall_of_no_thickness(seed: u64, power in 2.0..5f32, count in 10..120u32) {
        let mut stage = Stage::weightless(seed);
        let corners = crate::support::ring(&mut stage.rng, [220.0, 220.0]);
        let walls: Vec<(Vec2, Vec2)> = corners.iter().copied().zip(corners.iter().copied().cycle().skip(1)).collect();
        for &(from, to) in &walls {
            stage.add(Body::fixed(stage.segment(from, to)), Vec2::ZERO);
        }
        let add = |place: u32| {
            let shape = if seed % 2 == 0 { any_shape(&mut stage.rng, 9.0 * stage.unit) } else { stage.solid(seed / 2, 6.0) };
            let body = Body::dynamic(shape).mass(one_of(&mut stage.rng, &[0.01, 1.0, 1000.0]));
            let body = body.restitution(one_of(&mut stage.rng, &[0.0, 0.0, 1.0])).friction(one_of(&mut stage.rng, &[0.0, 0.5]));
            stage.add(body, spiral(place, 6.0))
        };
        let ids: Vec<BodyId> = (0..count).map(add).collect();
        let (is_steered, mut lure) = (stage.rng.below(2) == 0, Vec2::ZERO);
        for tick in 0..90 {
            lure = if tick % 30 == 0 { one_of(&mut stage.rng, &corners) * 1.5 } else { lure };
            for &id in ids.iter().filter(|_| is_steered) {
                stage.steer(id, (lure - stage.position(id)).normalize() * 10f32.powf(power) * 0.2);
            }
            stage.world.set_gravity(stage.point(lure.normalize() * 10f32.powf(power) * 10.0 * f32::from(!is_steered)))?;
            stage.step();
            for &id in &ids {
                let body = stage.world.body(id)?;
                let middle = stage.position(id) + (body.bounds().center() - body.position()) / stage.point(Vec2::ONE);
                prop_assert!(walls.iter().all(|&(from, to)| (to - from).normalize().perp_dot(middle - from) > -0.01), "tick {tick}");
            }
        }
    }
}

proptest! {
    #![proptest_config(crate::support::seeded(24))]

    #[test]
    fn a_heap_gains_no_energy_and_comes_to_rest(seed: u64, columns in 2..12u32, rows in 2..16u32) {
        let (mut stage, ids) = heap(seed, columns, rows);
        // The step's velocity is that of its middle, which the last term allows for.
        let energy = |stage: &Stage| -> f64 {
            let of = |&id: &BodyId| {
                let (mass, velocity) = (stage.world.body(id).unwrap().mass(), stage.velocity(id));
                f64::from(mass) * f64::from(0.5 * velocity.length_squared() - 1000.0 * stage.position(id).y + 500.0 * velocity.y * stage.dt)
            };
            ids.iter().map(of).sum()
        };
        let mass: f32 = ids.iter().map(|&id| stage.world.body(id).unwrap().mass()).sum();
        let (start, mut least) = (energy(&stage), energy(&stage));
        for tick in 0..stage.steps(2.0) {
            stage.step();
            // Parting overlaps lifts the heap, and the slack is a lift of all of it by a pixel.
            prop_assert!(energy(&stage) <= (start * 1.00001).min(least + f64::from(mass) * 1000.0), "tick {tick}: {} {least} {start}", energy(&stage));
            least = least.min(energy(&stage));
        }
        prop_assert!(stage.settles_within(8.0) || stage.world.body(ids[0])?.friction() == 0.0);
        prop_assert!(deepest_overlap(&stage) <= 0.4, "{}", deepest_overlap(&stage));
    }

    #[test]
    fn a_horde_flows_round_a_player_and_reports_a_pair_once_a_step(seed: u64, count in 5..200u32, speed in 30.0..120f32) {
        let mut stage = Stage::weightless(seed);
        let player = stage.add(Body::kinematic(stage.circle(12.0)), Vec2::ZERO);
        let foe = Body::dynamic(stage.solid(seed, 8.0)).restitution(one_of(&mut stage.rng, &[0.0, 0.0, 0.5, 1.0]));
        let foes: Vec<BodyId> = (0..count).map(|place| stage.add(foe, spiral(place, 11.0))).collect();
        let is_steered = stage.rng.below(3) > 0;
        for tick in 0..stage.steps(2.0) {
            stage.steer(player, angle::direction(1.0 + tick as f32 * stage.dt) * 70.0);
            for &foe in &foes {
                let chase = (stage.position(player) - stage.position(foe)).normalize_or_zero() * speed;
                let acceleration = stage.point(chase * 5.0);
                match is_steered {
                    true => stage.steer(foe, chase),
                    false => stage.world.edit(foe, |body| body.acceleration(acceleration).drag(5.0))?,
                }
            }
            let mut pairs = BTreeSet::new();
            for event in stage.step() {
                let Event::Hit(hit) = event else { panic!("tick {tick}: {event:?}") };
                prop_assert!(pairs.insert([hit.a.id.min(hit.b.id), hit.a.id.max(hit.b.id)]) || !is_steered, "tick {tick}");
            }
            prop_assert!(tick % 8 > 0 || deepest_overlap(&stage) <= 4.0, "tick {tick}: {}", deepest_overlap(&stage));
        }
        prop_assert!(foes.iter().any(|&foe| stage.position(foe).distance(stage.position(player)) < 60.0));
    }

    #[test]
    fn a_heap_far_away_changes_nothing(seed: u64, columns in 1..8u32, rows in 1..8u32) {
        let (mut alone, ids) = heap(seed, columns, rows);
        let mut world = alone.world.clone();
        let away = alone.point([5000.0, 0.0]);
        world.add(Body::fixed(alone.rect([400.0, 40.0])).at(away))?;
        for place in 0..60 {
            let at = away + alone.point(spiral(place, 7.0) - Vec2::Y * 100.0);
            world.add(Body::dynamic(alone.solid(place.into(), 6.0)).at(at).friction(0.5))?;
        }
        for tick in 0..alone.steps(1.5) {
            let events = alone.step();
            world.step(alone.dt)?;
            prop_assert!(state(&alone.world, &ids) == state(&world, &ids), "tick {tick}");
            prop_assert!(world.events().filter(|event| matches!(event, Event::Hit(hit) if ids.contains(&hit.a.id))).eq(events));
        }
    }

    #[test]
    fn a_moving_heap_goes_on_from_a_snapshot_bit_for_bit(seed: u64, seconds in 0.1..2.5f32, way in 0..3) {
        let (mut stage, ids) = heap(seed, 8, 8);
        stage.run(seconds);
        let mut restored: World = match way {
            0 => stage.world.clone(),
            1 => serde_json::from_slice(&serde_json::to_vec(&stage.world)?)?,
            _ => postcard::from_bytes(&postcard::to_allocvec(&stage.world)?)?,
        };
        for tick in 0..90 {
            if tick == 60 {
                [&mut stage.world, &mut restored].into_iter().for_each(|world| world.remove(ids[3]).unwrap());
            }
            restored.step(stage.dt)?;
            prop_assert!(restored.events().eq(stage.step()) && restored.checksum() == stage.world.checksum(), "tick {tick}");
        }
    }
}
