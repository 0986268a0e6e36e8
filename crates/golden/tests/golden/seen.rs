//! A hash of what a game can read of a world. Unlike `World::checksum`, it means the same in every release.

use breakout_core::{BodyId, BodyRef, Checksum, Form, Shape, World};

pub fn seen(world: &World) -> u64 {
    let start = Checksum::new().vec2(world.gravity()).u64(world.steps());
    world.bodies().fold(start, |sum, body| add_parts(add_body(sum, &body), world, body.id())).finish()
}

fn add_shape(sum: Checksum, shape: &Shape) -> Checksum {
    match shape.form() {
        Form::Rect { size, .. } => sum.vec2(size),
        Form::Circle { radius, .. } => sum.f32(radius),
        Form::Capsule { start, end, radius, .. } => sum.vec2(start).vec2(end).f32(radius),
        Form::Polygon { corners, .. } => corners.iter().copied().fold(sum, Checksum::vec2),
        other => panic!("{other:?}"),
    }
}

fn add_body(sum: Checksum, body: &BodyRef<'_>) -> Checksum {
    let handle = |id: Option<BodyId>| id.map_or(u64::MAX, BodyId::to_bits);
    let sum = add_shape(sum, &body.shape());
    let rope = body.tether();
    let vectors = [
        body.position(),
        body.interpolated(0.0),
        body.velocity(),
        body.acceleration(),
        body.one_way().unwrap_or_default(),
        rope.and_then(|rope| rope.point()).unwrap_or_default(),
    ];
    let numbers = [
        body.angle(),
        body.interpolated_angle(0.0),
        body.spin(),
        body.rolls().unwrap_or(-1.0),
        body.rolling_resistance(),
        body.surface_speed(),
        body.gravity_scale(),
        body.drag(),
        body.max_speed().unwrap_or(-1.0),
        body.max_push_speed().unwrap_or(-1.0),
        body.mass(),
        body.restitution(),
        body.friction(),
        body.stop_speed(),
        rope.map_or(-1.0, |rope| rope.length()),
    ];
    let counts = [
        body.kind() as u32,
        body.layer(),
        body.mask(),
        body.hits().unwrap_or(0),
        body.pierces(),
        body.worn_by(),
        body.mutes(),
        body.restitution_combine() as u32,
        body.friction_combine() as u32,
    ];
    let switches = [body.is_sensor(), body.reports_touches(), body.sees_fixed(), body.is_unseen()];
    let handles = [Some(body.id()), body.parent(), body.ignores(), rope.and_then(|rope| rope.body())];
    let sum = vectors.into_iter().fold(sum, |sum, vector| sum.vec2(vector + 0.0));
    let sum = numbers.into_iter().fold(sum, |sum, number| sum.f32(number + 0.0));
    let words = counts.into_iter().chain(switches.map(u32::from)).map(u64::from);
    words.chain(handles.map(handle)).fold(sum, Checksum::u64).u64(body.user_data())
}

/// The points of a ground, and the tiles of a map.
fn add_parts(sum: Checksum, world: &World, id: BodyId) -> Checksum {
    let sum =
        world.ground(id).map_or(sum, |ground| ground.points().iter().copied().fold(sum, Checksum::vec2));
    let Ok(map) = world.map(id) else { return sum };
    map.cells().fold(sum, |sum, cell| {
        let shapes = map.shapes(cell).unwrap();
        let user_data = map.all_user_data(cell).unwrap().next().unwrap();
        shapes.fold(sum.u64(user_data), |sum, shape| add_shape(sum, &shape))
    })
}
