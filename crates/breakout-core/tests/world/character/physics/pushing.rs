//! What a character walks into.

use breakout_core::{Body, BodyId, Kind, Vec2, angle};

use super::play::{Form, Play, from_above, from_the_side};
use crate::support::assert_near;
use crate::support::rigid::tumbler;

#[test]
fn it_pushes_a_row_of_chasers_at_the_speed_that_the_masses_give() {
    from_above(|play| {
        for (mass, speed) in [(1000.0, 119.5), (6.0, 63.3), (0.5, 0.0)] {
            play.start_over();
            let (mut hero, front) = (play.hero(mass, [0.0; 2]), play.half_width(10.0));
            let row = [7.0, 21.0, 35.0].map(|x| play.block(Body::dynamic, [14.0; 2], [front + x, 0.0]));
            for _ in 0..120 {
                row.iter().for_each(|&id| play.steer(id, [-50.0, 0.0]));
                play.frame(&mut hero, 120.0);
            }
            assert_near(play.position(hero.id).x, 2.0 * speed, 6.0);
            assert!(play.hits_on(hero.id) <= 2, "{} hits", play.hits_on(hero.id));
        }
    });
}

#[test]
fn a_heavy_one_pushes_back_a_chaser_of_its_own_shape() {
    from_above(|play| {
        for aside in [0.0, 3.0] {
            play.start_over();
            let (mut hero, enemy) = (play.hero(500.0, [0.0; 2]), Body::dynamic(play.figure(8.0)));
            let enemy = play.add(enemy, [25.0, aside]);
            for _ in 0..60 {
                play.steer(enemy, [-70.0, 0.0]);
                hero.velocity.y = 0.0;
                play.frame(&mut hero, 100.0);
            }
            assert!(play.position(hero.id).distance(Vec2::X * 100.0) < 5.0, "{}", play.position(hero.id));
        }
    });
}

/// Where a hero ends that walks for `frames` out of the middle of a horde, which chases it at 50. It is a character, or else is steered.
fn wade(play: &mut Play, kind: Kind, count: u16, mass: f32, speed: f32, frames: u32) -> Vec2 {
    play.start_over();
    let mut hero = play.hero(mass, [0.0; 2]);
    play.world.edit(hero.id, |body| body.kind(kind)).unwrap();
    let spot = |index: u16| angle::direction(f32::from(index) * 2.4) * (10.0 * f32::from(index + 8).sqrt());
    let horde: Vec<BodyId> = (0..count).map(|index| play.ball(Body::dynamic, 8.0, spot(index))).collect();
    for _ in 0..frames {
        for &id in &horde {
            let way = (play.position(hero.id) - play.position(id)).normalize();
            play.steer(id, way * 50.0);
        }
        if kind == Kind::Dynamic {
            play.steer(hero.id, [speed, 0.0]);
            play.tick();
        } else {
            hero.velocity = Vec2::ZERO;
            play.frame(&mut hero, speed);
        }
    }
    play.position(hero.id)
}

#[test]
fn a_heavy_one_wades_through_a_horde_and_an_idle_one_is_not_nudged() {
    from_above(|play| {
        let end = wade(play, Kind::Kinematic, 60, 2000.0, 100.0, 60);
        assert!((85.0..=100.01).contains(&end.length()), "{end}");
        assert_eq!(wade(play, Kind::Kinematic, 30, 2000.0, 0.0, 30), Vec2::ZERO);
    });
}

fn assert_wades_as_a_body_does(count: u16, mass: f32, slack: f32) {
    let play = &mut Play::new(Form::Circle, [1.0; 2], 0.0);
    let [character, body] =
        [Kind::Kinematic, Kind::Dynamic].map(|kind| wade(play, kind, count, mass, 120.0, 120).x);
    println!("a mass of {mass} among {count}: {character}, and as a dynamic body {body}");
    assert_near(character, body, slack);
}

#[test]
fn it_wades_as_fast_as_a_dynamic_body_of_its_mass() {
    assert_wades_as_a_body_does(400, 20_000.0, 6.0);
}

#[test]
#[ignore = "takes several seconds"]
fn it_does_so_through_three_thousand() {
    [200.0, 2000.0, 20_000.0].into_iter().for_each(|mass| assert_wades_as_a_body_does(3000, mass, 12.0));
}

#[test]
fn a_row_of_crates_that_it_pushes_ends_exactly_at_the_wall() {
    from_the_side(|play| {
        play.add_floor();
        play.block(Body::fixed, [20.0, 200.0], [210.0, 0.0]);
        let row = [30.0, 60.0, 90.0, 120.0].map(|x| play.block(Body::dynamic, [24.0; 2], [x, -12.0]));
        let mut hero = play.hero(1.0, [0.0, -10.0]);
        play.walk(&mut hero, 100.0, 300);
        assert_near(play.position(row[0]).x, 116.0, 0.005);
        assert_near(play.position(hero.id).x + play.half_width(10.0), 104.0, 0.005);
    });
}

#[test]
fn it_pushes_a_tall_crate_over_unless_its_flat_side_reaches_the_ground() {
    from_the_side(|play| {
        play.add_floor();
        let tall = play.block(|shape| tumbler(shape).friction(1.0), [8.0, 40.0], [30.0, -20.0]);
        let mut hero = play.hero_of(play.figure(18.0), 5.0, [0.0, -18.0]);
        play.walk(&mut hero, 40.0, 120);
        assert_eq!(play.angle(tall).abs() > 1.5, play.form != Form::Box, "{}", play.angle(tall));
    });
}

#[test]
fn a_dash_hits_a_bullet_once_and_bounces_it_as_a_kinematic_body_would() {
    from_above(|play| {
        for start in 0..24u8 {
            play.start_over();
            let mut hero = play.hero(1.0, [0.0; 2]);
            let bullet = Body::dynamic(if start % 2 == 0 { play.circle(2.0) } else { play.figure(2.0) });
            // Two corners that meet have no one normal.
            let bullet = if play.form == Form::Nut { bullet.shape(play.rect([4.0; 2])) } else { bullet };
            let bullet = play.add(bullet.restitution(1.0), [60.0 + 0.7 * f32::from(start), 0.0]);
            play.steer(bullet, [-100.0, 0.0]);
            play.walk(&mut hero, 900.0, 12);
            assert_near(play.velocity(bullet).x, 1900.0, 0.1);
            assert_eq!(play.hits_on(hero.id), 1);
        }
    });
}

#[test]
fn a_ball_that_it_clips_leaves_as_from_a_kinematic_body() {
    from_above(|play| {
        for aside in [-9.0, -4.0, 2.0, 7.0] {
            let [off_character, off_kinematic] = [true, false].map(|is_character| {
                play.start_over();
                let mut hero = play.hero(1000.0, [0.0; 2]);
                let ball = play.ball(|shape| Body::dynamic(shape).restitution(1.0), 5.0, [31.0, aside]);
                if is_character {
                    for _ in 0..30 {
                        hero.velocity.y = 0.0;
                        play.frame(&mut hero, 200.0);
                    }
                } else {
                    play.steer(hero.id, [200.0, 0.0]);
                    play.run(0.5);
                }
                play.velocity(ball)
            });
            assert!(
                off_character.distance(off_kinematic) < 10.0,
                "{aside}: {off_character}, {off_kinematic}"
            );
        }
    });
}

#[test]
fn it_takes_along_a_crate_on_its_head() {
    from_the_side(|play| {
        for mass in [0.2, 50.0] {
            play.start_over();
            play.add_floor();
            let mut hero = play.hero(mass, [0.0, -10.0]);
            let tumbles = matches!(play.form, Form::Box | Form::Nut);
            let load = play.block(|shape| tumbler(shape).tumbles(tumbles), [12.0; 2], [0.0, -26.0]);
            play.walk(&mut hero, 40.0, 120);
            assert_near(play.position(hero.id).x, 80.0, 0.5);
            assert_near(play.position(load).x, 80.0, 3.0);
        }
    });
}

#[test]
fn a_heavy_body_does_not_push_it_into_a_wall() {
    from_the_side(|play| {
        play.add_floor();
        play.block(Body::fixed, [20.0, 200.0], [10.0 + play.half_width(10.0), 0.0]);
        let ram = play.block(|shape| Body::dynamic(shape).mass(1000.0), [30.0; 2], [-40.0, -15.0]);
        let mut hero = play.standing(1.0, [0.0, -10.0]);
        for _ in 0..40 {
            play.steer(ram, [200.0, 0.0]);
            play.frame(&mut hero, 0.0);
            assert!(play.position(hero.id).distance(Vec2::new(0.0, -10.0)) < 0.01);
        }
    });
}
