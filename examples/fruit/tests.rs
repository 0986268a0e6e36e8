use breakout_minifb::{App, Input, Key};

use crate::jar::Jar;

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
