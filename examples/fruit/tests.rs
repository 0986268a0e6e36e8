use breakout_minifb::{App, Input, Key};

use crate::jar::{JAR, Jar};

const DT: f32 = 1.0 / 60.0;

fn tap(jar: &mut Jar, x: f32, ticks: u32) {
    jar.tick(&Input::new().point_at([x, 300.0]).press(Key::Click, true), DT).unwrap();
    (0..ticks).for_each(|_| jar.tick(&Input::new(), DT).unwrap());
}

#[test]
fn a_tap_drops_a_fruit_where_it_is() {
    let mut jar = Jar::new(1).unwrap();
    for x in [100.0, 380.0, 200.0] {
        tap(&mut jar, x, 32);
        let newest = jar.fruits().map(|fruit| fruit.position()).min_by(|a, b| a.y.total_cmp(&b.y)).unwrap();
        assert!((newest.x - x).abs() < 2.0, "{newest} for {x}");
    }
}

#[test]
fn fruit_that_is_dropped_on_one_spot_builds_no_tower() {
    for seed in 0..10 {
        let mut jar = Jar::new(seed).unwrap();
        (0..8).for_each(|_| tap(&mut jar, JAR.center().x, 150));
        let on_the_floor = jar.fruits().filter(|fruit| fruit.bounds().max.y > JAR.max.y - 1.0).count();
        assert!(2 * on_the_floor > jar.fruits().count(), "{seed}: {on_the_floor}");
    }
}
