//! What a character is tied to.

use breakout_core::{Body, BodyId, Joint, Vec2};

use super::play::{Play, from_above, from_the_side};
use crate::support::rigid::{GRAVITY, tumbler};
use crate::support::{DT, assert_near};

#[test]
fn it_swings_from_a_rope_reels_it_in_and_leaves_with_the_swings_speed() {
    from_the_side(|play| {
        let mut hero = play.hero(2.0, [-80.0, 60.0]);
        let rope = play.join(|play| Joint::rope(None, hero.id, Vec2::ZERO, play.point([-80.0, 60.0])));
        let (mut farthest, mut fastest, unit) = (0f32, 0f32, play.unit);
        for frame in 0..400 {
            play.frame(&mut hero, None);
            assert_near(play.position(hero.id).length(), 100.0, 0.05);
            if frame > 250 {
                farthest = farthest.max(play.position(hero.id).x);
                fastest = fastest.max(hero.velocity.length());
            }
        }
        assert_near(farthest, 80.0, 2.0);
        assert_near(fastest, (80.0 * GRAVITY).sqrt(), 6.0);
        assert!(play.world.joint(rope).unwrap().force().length() > GRAVITY * unit);
        play.world.edit_joint(rope, |rope| rope.length(80.0 * unit)).unwrap();
        play.frame(&mut hero, None);
        assert!((play.position(hero.id).length() - 80.0).abs() < 0.05 && hero.velocity.length() < 400.0);
        play.world.remove_joint(rope).unwrap();
        let swing = hero.velocity;
        play.frame(&mut hero, None);
        assert!(hero.velocity.abs_diff_eq(swing + Vec2::Y * GRAVITY * DT, 0.01));
    });
}

#[test]
fn a_ball_that_it_tows_has_its_velocity() {
    from_above(|play| {
        for mass in [1.0, 50.0] {
            play.start_over();
            let (mut hero, ball) = (play.hero(mass, [0.0; 2]), play.ball(Body::dynamic, 5.0, [-40.0, 0.0]));
            play.join(|play| Joint::rope(hero.id, ball, Vec2::ZERO, play.point([-40.0, 0.0])));
            play.walk(&mut hero, 150.0, 60);
            assert_near(play.velocity(ball).x, 150.0, 1.0);
            assert_near(play.position(hero.id).x - play.position(ball).x, 40.0, 0.5);
        }
    });
    from_the_side(|play| {
        play.add_floor();
        let (mut hero, ball) = (play.hero(50.0, [0.0, -10.0]), play.ball(tumbler, 10.0, [-40.0, -10.0]));
        play.join(|play| Joint::rope(hero.id, ball, play.point([0.0, -10.0]), play.point([-40.0, -10.0])));
        play.walk(&mut hero, 40.0, 120);
        assert_near(play.position(hero.id).x, 80.0, 0.5);
        assert_near(play.velocity(ball).x, 40.0, 1.0);
    });
}

/// The widest that a character and a dynamic body of its mass ever part, when `tie` gives each the same joints.
fn difference_from_dynamic(play: &mut Play, mass: f32, frames: u32, tie: impl Fn(&mut Play, BodyId)) -> f32 {
    play.start_over();
    let twin = Body::dynamic(play.figure(10.0)).mass(mass);
    let twin = play.add(twin, [0.0; 2]);
    tie(play, twin);
    let places: Vec<Vec2> = (0..frames)
        .map(|_| {
            play.tick();
            play.position(twin)
        })
        .collect();
    play.start_over();
    let mut hero = play.hero(mass, [0.0; 2]);
    tie(play, hero.id);
    let difference = |place: Vec2| {
        play.frame(&mut hero, None);
        play.position(hero.id).distance(place)
    };
    places.into_iter().map(difference).fold(0.0, f32::max)
}

#[test]
fn every_joint_to_the_world_moves_it_as_it_would_a_dynamic_body() {
    let joints: [fn(&Play, BodyId) -> Joint; 10] = [
        |play, id| Joint::spring(None, id, play.point([0.0, -50.0]), Vec2::ZERO).springiness(1.0, 0.2),
        |play, id| Joint::spring(id, None, Vec2::ZERO, play.point([30.0, -50.0])).springiness(40.0, 1.0),
        |play, id| {
            let spring = Joint::spring(None, id, play.point([0.0, -50.0]), Vec2::ZERO);
            spring.springiness(0.3, 0.0).limits(0.0, 90.0 * play.unit)
        },
        |play, id| Joint::rod(None, id, play.point([30.0, 40.0]), Vec2::ZERO),
        |play, id| Joint::hinge(None, id, play.point([0.0, -10.0])),
        |_, id| Joint::weld(id, None, Vec2::ZERO),
        |play, id| Joint::slider(None, id, Vec2::ZERO, play.point([3.0, 1.0])).limits(0.0, 90.0 * play.unit),
        |play, id| {
            let slider = Joint::slider(id, None, Vec2::ZERO, play.point([1.0, 1.0]));
            slider.motor(50.0 * play.unit, 2500.0 * play.unit)
        },
        |play, id| Joint::wheel(None, id, Vec2::ZERO, play.point([1.0, 2.0])).springiness(1.0, 0.7),
        |play, id| {
            Joint::drag(id, Vec2::ZERO, 9000.0 * play.unit)
                .local_anchors(play.point([60.0, -20.0]), Vec2::ZERO)
        },
    ];
    from_the_side(|play| {
        let differences = joints.map(|joint| {
            difference_from_dynamic(play, 3.0, 60, |play, id| _ = play.join(|play| joint(play, id)))
        });
        assert!(differences.iter().all(|&difference| difference < 3.0), "{differences:?}");
    });
}

#[test]
fn it_swings_from_the_end_of_a_hinged_chain() {
    from_the_side(|play| {
        let differences = [1.0, 30.0].map(|mass| {
            difference_from_dynamic(play, mass, 120, |play, id| {
                let mut last = None;
                for place in [4.0, 3.0, 2.0, 1.0] {
                    let link = |shape| tumbler(shape).mask(0);
                    let link = play.ball(link, 8.0, Vec2::new(12.0, -16.0) * (place - 0.5));
                    play.join(|play| Joint::hinge(last, link, play.point(Vec2::new(12.0, -16.0) * place)));
                    last = Some(link);
                }
                play.join(|_| Joint::hinge(last, id, Vec2::ZERO));
            })
        });
        assert!(differences.iter().all(|&difference| difference < 15.0), "{differences:?}");
    });
}

#[test]
fn a_light_load_on_any_joint_leaves_its_walk_and_its_jump_alone() {
    type Tie = fn(BodyId, BodyId, Vec2, Vec2) -> Joint;
    let joints: [Tie; 5] = [
        |hero, load, at, _| Joint::hinge(hero, load, at),
        |hero, load, at, _| Joint::weld(load, hero, at),
        |hero, load, at, to| Joint::rod(hero, load, at, to),
        |hero, load, at, to| Joint::spring(hero, load, at, to),
        |hero, load, _, to| Joint::slider(hero, load, to, Vec2::X).limits(0.0, 0.0),
    ];
    from_the_side(|play| {
        for (index, joint) in joints.into_iter().enumerate() {
            play.start_over();
            play.add_floor();
            let mut hero = play.standing(100.0, [0.0, -10.0]);
            let load = play.ball(|shape| tumbler(shape).mask(0), 3.0, [0.0, -2.0]);
            play.join(|play| joint(hero.id, load, play.point([0.0, -15.0]), play.point([0.0, -2.0])));
            play.walk(&mut hero, 60.0, 30);
            hero.velocity.y = -300.0;
            play.walk(&mut hero, 60.0, 17);
            let at = play.position(hero.id);
            assert!(at.distance(Vec2::new(47.0, -52.5)) < 2.0, "joint {index}: {at}");
            assert!(play.position(load).distance(at) < 40.0, "joint {index}: {}", play.position(load));
        }
    });
}
