use std::any::TypeId;

use bevy_ecs::reflect::{AppTypeRegistry, ReflectComponent};
use bevy_ecs::template::Template;
use bevy_reflect::serde::{ReflectDeserializer, ReflectSerializer};
use bevy_reflect::{GetPath, ReflectFromReflect, TypeRegistration};
use serde::de::DeserializeSeed;

use crate::support::*;

#[test]
fn an_edit_by_reflection_reaches_the_world() {
    let mut app = app();
    let entity = app.spawn(ball(Vec2::ZERO));
    app.update();
    let registry = app.world().resource::<AppTypeRegistry>().clone();
    let component =
        registry.read().get_type_data::<ReflectComponent>(TypeId::of::<Restitution>()).unwrap().clone();
    *component.reflect_mut(app.entity(entity)).unwrap().path_mut::<f32>("coefficient").unwrap() = 0.25;
    app.update();
    assert_eq!(app.body(entity).restitution(), 0.25);
}

#[test]
fn every_component_is_registered_and_comes_back_from_a_scenes_text() {
    let app = crate::stored::museum();
    let (world, mut sorts) = (app.world(), std::collections::HashSet::new());
    let registry = world.resource::<AppTypeRegistry>().read();
    let is_ours =
        |registration: &&TypeRegistration| registration.type_info().type_path().starts_with("breakout_bevy");
    let components =
        || registry.iter().filter(is_ours).filter_map(|it| Some((it, it.data::<ReflectComponent>()?)));
    for (registration, component) in components() {
        for value in world.iter_entities().filter_map(|entity| component.reflect(entity)) {
            let text = serde_json::to_string(&ReflectSerializer::new(value.as_partial_reflect(), &registry))
                .unwrap();
            let read = ReflectDeserializer::new(&registry)
                .deserialize(&mut serde_json::Deserializer::from_str(&text))
                .unwrap();
            let read = registration.data::<ReflectFromReflect>().unwrap().from_reflect(&*read).unwrap();
            match read.downcast_ref::<PhysicsWorld>() {
                Some(physics) => assert_eq!(physics.checksum(), app.physics().checksum()),
                None => assert_eq!(read.reflect_partial_eq(value.as_partial_reflect()), Some(true), "{text}"),
            }
            sorts.insert(registration.type_id());
        }
    }
    // The 58 components, and two resources.
    assert_eq!((sorts.len(), components().count()), (60, 60));
}

#[test]
fn a_joints_template_has_the_joints_defaults() {
    fn build<T: Template>(world: &mut World, template: T) -> T::Output {
        world.spawn_empty().build_template(&template).unwrap()
    }
    let mut world = World::new();
    let [one, other] = [(); 2].map(|()| world.spawn_empty().id());
    macro_rules! check {
        ($($joint:ident),*) => {$(
            let mut template = <$joint as FromTemplate>::Template::default();
            (template.body1, template.body2) = (one.into(), other.into());
            assert_eq!(build(&mut world, template), $joint::new(one, other));
        )*};
    }
    check!(FixedJoint, RevoluteJoint, PrismaticJoint, DistanceJoint, SpringJoint, WheelJoint);
}
