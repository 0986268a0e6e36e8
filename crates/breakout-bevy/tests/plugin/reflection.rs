use std::any::TypeId;

use bevy_ecs::reflect::{AppTypeRegistry, ReflectComponent};
use bevy_reflect::GetPath;

use crate::support::*;

#[test]
fn an_edit_by_reflection_reaches_the_world() {
    let mut app = app();
    app.register_type::<Restitution>();
    let entity = app.spawn(ball(Vec2::ZERO));
    app.update();
    let registry = app.world().resource::<AppTypeRegistry>().clone();
    let component =
        registry.read().get_type_data::<ReflectComponent>(TypeId::of::<Restitution>()).unwrap().clone();
    *component.reflect_mut(app.entity(entity)).unwrap().path_mut::<f32>("coefficient").unwrap() = 0.25;
    app.update();
    assert_eq!(app.body(entity).restitution(), 0.25);
}
