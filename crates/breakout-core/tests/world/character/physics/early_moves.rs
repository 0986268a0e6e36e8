//! What one character's move does to another, before that one's own.

use breakout_core::{Body, Filter, Kind, Party, Vec2};

use super::play::{Hero, Play, from_the_side};
use crate::support::{assert_near, assert_refused};

fn registered(play: &mut Play, at: [f32; 2]) -> Hero {
    let mut hero = play.hero(1.0, at);
    hero.character.register(&mut play.world).unwrap();
    hero
}

/// A flat rider, which stays on a head of any shape.
fn rider(play: &mut Play, y: f32) -> Hero {
    let mut rider = play.hero_of(play.rect([14.0, 20.0]), 1.0, [0.0, y]);
    rider.character.register(&mut play.world).unwrap();
    rider
}

#[test]
fn a_lift_raises_a_stack_from_the_first_step() {
    from_the_side(|play| {
        let lift = play.block(Body::kinematic, [100.0, 10.0], [0.0, 5.0]);
        play.steer(lift, [30.0, -120.0]);
        let (mut lower, upper) = (registered(play, [0.0, -10.0]), rider(play, -30.0));
        assert!(lower.character.is_on_floor() && upper.character.is_on_floor());
        play.walk(&mut lower, 0.0, 10);
        assert!(
            play.position(upper.id).distance(Vec2::new(5.0, -50.0)) < 0.01,
            "{}",
            play.position(upper.id)
        );
    });
}

#[test]
fn a_ram_pushes_a_row_with_one_that_has_never_moved() {
    from_the_side(|play| {
        play.add_floor();
        let width = 2.0 * play.half_width(10.0);
        let ram = play.block(Body::kinematic, [width, 18.0], [-width, -10.0]);
        play.steer(ram, [60.0, 0.0]);
        let mut near = registered(play, [0.0, -10.0]);
        let mut far = play.hero_of(play.rect([width, 20.0]), 1.0, [width, -10.0]);
        far.character.register(&mut play.world).unwrap();
        play.walk(&mut near, 0.0, 10);
        assert_near(play.position(far.id).x, width + 10.0, 0.01);
    });
}

#[test]
fn a_heavy_floor_lifts_it_in_the_first_step() {
    from_the_side(|play| {
        let raft = play.block(|shape| Body::dynamic(shape).mass(1000.0), [80.0, 10.0], [0.0, 5.0]);
        play.steer(raft, [0.0, -300.0]);
        let mut hero = registered(play, [0.0, -10.0]);
        play.walk(&mut hero, 0.0, 6);
        assert_near(play.velocity(raft).y, -200.0, 1.0);
        assert_near(play.position(hero.id).y, play.position(raft).y - 15.0, 0.01);
    });
}

#[test]
fn to_register_checks_the_body_and_the_settings() {
    from_the_side(|play| {
        let (hero, mut other) = (play.hero(1.0, [0.0; 2]), play.hero(1.0, [50.0, 0.0]));
        assert_refused(&mut play.world, "step_height", |world| {
            hero.character.step_height(-1.0).register(world)
        });
        play.world.edit(other.id, |body| body.kind(Kind::Dynamic)).unwrap();
        assert_refused(&mut play.world, "a kinematic body", |world| other.character.register(world));
    });
}

#[test]
fn it_jumps_as_high_with_riders_on_its_head_whoever_moves_first() {
    from_the_side(|play| {
        for (order, speed) in [([0, 1, 2], 0.0), ([2, 1, 0], 60.0), ([1, 2, 0], 0.0), ([1, 0, 2], 60.0)] {
            play.start_over();
            play.add_floor();
            let mut stack = [registered(play, [0.0, -10.0]), rider(play, -30.0), rider(play, -50.0)];
            stack[0].velocity.y = -300.0;
            for frame in 1..=45 {
                play.tick();
                for index in order {
                    play.slide(&mut stack[index], if index == 0 { speed } else { 0.0 }, Filter::new());
                }
                let [base, _, top] = stack.each_ref().map(|it| play.position(it.id));
                assert!((base - top).distance(Vec2::Y * 40.0) < 0.01, "{order:?}, {frame}: {base}, {top}");
                assert!(frame != 17 || (base.y + 52.5).abs() < 0.01, "{order:?}: it has risen to {base}");
            }
            assert_near(play.position(stack[0].id).y, -10.0, 0.01);
        }
    });
}

#[test]
fn a_move_that_is_brought_forward_keeps_the_filter() {
    const GATES: u32 = 2;
    from_the_side(|play| {
        for (sort, is_carried) in (0..4).flat_map(|sort| [(sort, false), (sort, true)]) {
            play.start_over();
            let ferry = play.block(Body::kinematic, [400.0, 10.0], [0.0, 5.0]);
            let (gate, gate_y) =
                (|shape| Body::fixed(shape).layer(GATES), if is_carried { -32.0 } else { -10.0 });
            let gate = [play.block(gate, [6.0, 10.0], [30.0, gate_y])];
            let is_no_gate = |party: Party| party.id != gate[0];
            let filter = [
                Filter::new().mask(!GATES),
                Filter::new().skip(&gate),
                Filter::new().kinds(&[Kind::Kinematic]),
                Filter::new().test(&is_no_gate),
            ][sort];
            let (mut lower, mut upper) = (registered(play, [0.0, -10.0]), rider(play, -30.0));
            play.steer(ferry, [120.0, 0.0]);
            for _ in 0..30 {
                play.tick();
                let order = if is_carried { [&mut lower, &mut upper] } else { [&mut upper, &mut lower] };
                order.into_iter().for_each(|it| _ = play.slide(it, 0.0, filter));
                #[cfg(feature = "serde")]
                {
                    play.world = breakout_core::World::from_snapshot(&play.world.snapshot()).unwrap();
                }
            }
            for (hero, y) in [(lower, -10.0), (upper, -30.0)] {
                let at = play.position(hero.id);
                assert!(at.distance(Vec2::new(60.0, y)) < 0.01, "filter {sort}: {at}");
            }
        }
    });
}

#[test]
fn a_move_with_no_filter_ends_the_last_ones() {
    from_the_side(|play| {
        play.add_floor();
        let gate = [play.block(Body::fixed, [6.0, 10.0], [20.0, -32.0])];
        let (mut lower, mut upper) = (registered(play, [0.0, -10.0]), rider(play, -30.0));
        play.slide(&mut upper, 0.0, Filter::new().skip(&gate));
        play.slide(&mut upper, 0.0, Filter::new());
        play.walk(&mut lower, 60.0, 12);
        assert_near(play.position(upper.id).x, 10.0, 0.01);
    });
}
