use breakout_core::{Event, Vec2, limits};

use crate::autoplay;
use crate::drive::{Drive, Ending};
use crate::terrain::CHUNK_WIDTH;

const DT: f32 = 1.0 / 60.0;

fn hold(drive: &mut Drive, throttle: f32, ticks: u32) {
    (0..ticks).for_each(|_| drive.step(throttle, DT).unwrap());
}

#[test]
fn a_parked_car_settles_on_its_springs_and_sleeps_until_it_is_driven() {
    let mut drive = Drive::new(0).unwrap();
    hold(&mut drive, 0.0, 240);
    assert!(drive.chassis().is_resting());
    for axle in drive.car.axles {
        assert!((-8.0..-2.0).contains(&drive.world.joint(axle).unwrap().slide()));
    }
    hold(&mut drive, 1.0, 60);
    assert!(drive.chassis().velocity().x > 200.0, "{}", drive.chassis().velocity());
}

#[test]
fn the_world_stays_small_and_near_its_origin_however_far_the_road_goes() {
    let past_the_limit = 2 * (f64::from(limits::MAX_COORDINATE) / f64::from(CHUNK_WIDTH)) as i64;
    for start in [0, past_the_limit] {
        let mut drive = Drive::new(start).unwrap();
        let bodies = drive.world.len();
        for tick in 0..3000 {
            drive.step(autoplay::throttle(&drive).unwrap(), DT).unwrap();
            let at = drive.chassis().position();
            assert!(at.x.abs() < 9.0 * CHUNK_WIDTH && drive.world.len() == bodies, "{start}, {tick}");
            assert!(at.y < drive.terrain.point(drive.terrain.place_at(at.x)).y, "{start}, {tick}");
            assert!(!drive.world.events().any(|event| matches!(event, Event::Stalled(_))), "{start}, {tick}");
        }
        assert!(drive.terrain.origin >= start + 16 && drive.cans >= 3, "{start}: {:?}", drive.ending);
    }
}

#[test]
fn the_throttle_flips_a_car_that_is_high_in_the_air() {
    let mut drive = Drive::new(0).unwrap();
    for body in [drive.car.chassis, drive.car.wheels[0], drive.car.wheels[1]] {
        drive.world.set_velocity(body, Vec2::NEG_Y * 500.0).unwrap();
    }
    hold(&mut drive, 1.0, 40);
    assert_eq!(drive.flips, 0);
    hold(&mut drive, 1.0, 30);
    assert_eq!((drive.flips, drive.ending), (1, None));
}

#[test]
fn a_car_that_backs_up_the_cliff_falls_on_its_driver() {
    let mut drive = Drive::new(0).unwrap();
    hold(&mut drive, -1.0, 600);
    assert_eq!(drive.ending, Some(Ending::Crashed));
}

#[test]
fn a_car_with_no_fuel_does_not_move_and_its_drive_ends() {
    let mut drive = Drive::new(0).unwrap();
    drive.fuel = 0.0;
    hold(&mut drive, 1.0, 180);
    assert_eq!((drive.meters(), drive.ending), (0, Some(Ending::OutOfFuel)));
}
