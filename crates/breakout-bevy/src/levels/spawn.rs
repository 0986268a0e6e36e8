//! Turns a level into entities.

use bevy_asset::{AssetEvent, AssetId, Assets};
use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::{Quat, Vec2};
use bevy_platform::collections::HashSet;
use bevy_transform::components::Transform;
use breakout_core::{BodyId, BodyRef, Combine};
use breakout_maps::Object;

use super::asset::LevelAsset;
use super::components::{LevelLayer, LevelObject, LevelProperty, LevelReady, LevelRoot, LevelSpawned};
use crate::components::*;
use crate::frame::{rotation, tidied, turned};
use crate::pose::rotation_by;
use crate::shapes::Geometry;

#[derive(SystemParam)]
pub(super) struct Levels<'w, 's> {
    roots: Query<'w, 's, (Entity, &'static LevelRoot, Has<LevelReady>)>,
    assets: Res<'w, Assets<LevelAsset>>,
    events: MessageReader<'w, 's, AssetEvent<LevelAsset>>,
    /// The asset that each root shows. One that came from a scene, with its children, shows the one that it names.
    shown: Local<'s, EntityHashMap<AssetId<LevelAsset>>>,
}

pub(super) fn spawn_levels(mut levels: Levels, mut commands: Commands) {
    let modified = |event: &AssetEvent<LevelAsset>| {
        if let AssetEvent::Modified { id } = *event { Some(id) } else { None }
    };
    let modified: Vec<_> = levels.events.read().filter_map(modified).collect();
    levels.shown.retain(|&root, _| levels.roots.contains(root));
    for (root, LevelRoot(handle), is_ready) in &levels.roots {
        let is_stale = levels.shown.insert(root, handle.id()).is_some_and(|shown| shown != handle.id())
            || modified.contains(&handle.id());
        if is_ready && !is_stale {
            continue;
        }
        let Some(asset) = levels.assets.get(handle) else {
            // The old level stays until the new one is there.
            commands.entity(root).try_remove::<LevelReady>();
            continue;
        };
        commands.queue(move |world: &mut World| clear(world, root));
        asset.spawn_under(root, &mut commands);
        commands.entity(root).try_insert(LevelReady);
        commands.write_message(LevelSpawned { root });
        commands.trigger(LevelSpawned { root });
    }
}

fn clear(world: &mut World, root: Entity) {
    let children = world.get::<Children>(root).map(|children| children.to_vec()).unwrap_or_default();
    // From the end, where a child is quickest to take out of its parent's list.
    for child in children.into_iter().rev() {
        if world.get::<LevelLayer>(child).is_some() {
            world.despawn(child);
        }
    }
}

impl LevelAsset {
    fn spawn_under(&self, root: Entity, commands: &mut Commands) {
        let of_objects: HashSet<BodyId> =
            self.level.objects.iter().flat_map(|object| &object.bodies).copied().collect();
        for layer in &self.level.layers {
            for body in layer
                .bodies
                .iter()
                .filter(|&id| !of_objects.contains(id))
                .filter_map(|&id| self.world.body(id).ok())
            {
                let mut entity = commands.spawn((Name::new(layer.name.clone()), ChildOf(root)));
                match self.world.map(body.id()) {
                    Ok(map) => {
                        let first = map
                            .cell_bounds([0, 0])
                            .map_or(Vec2::ZERO, |cell| Vec2::new(cell.min.x, cell.max.y));
                        entity.insert((TileCollider::new(map.clone()), placed(first, 0.0)));
                    }
                    Err(_) => self.add_collider(
                        entity.insert(placed(body.position(), 0.0)),
                        body,
                        body.position(),
                        0.0,
                    ),
                }
                entity.insert(LevelLayer(layer.name.clone()));
            }
        }
        self.level.objects.iter().for_each(|object| self.spawn_object(object, root, commands));
    }

    /// Its `LevelObject` comes last, so that an observer of that finds the entity whole.
    fn spawn_object(&self, object: &Object, root: Entity, commands: &mut Commands) {
        let Object { id, name, class, tags, size, points, center, angle, .. } = object.clone();
        let label = Name::new(if name.is_empty() { class.clone() } else { name.clone() });
        let entity = commands
            .spawn((label, LevelLayer(object.layer.clone()), placed(center, angle), ChildOf(root)))
            .id();
        for (index, body) in object.bodies.iter().filter_map(|&id| self.world.body(id).ok()).enumerate() {
            let collider = if index == 0 { entity } else { commands.spawn(ChildOf(entity)).id() };
            self.add_collider(&mut commands.entity(collider), body, center, angle);
        }
        let properties = LevelProperty::all_of(&object.properties);
        commands.entity(entity).insert(LevelObject { id, name, class, tags, size, points, properties });
    }

    /// Gives an entity that is at `origin` and `angle` a copy of a body. What is the default is left out, so that the root's
    /// material holds.
    fn add_collider(&self, entity: &mut EntityCommands, body: BodyRef, origin: Vec2, angle: f32) {
        fn add<C: Component + Default + PartialEq>(entity: &mut EntityCommands, component: C) {
            if component != C::default() {
                entity.insert(component);
            }
        }
        let geometry = self
            .world
            .ground(body.id())
            .map_or(Geometry::Shape(body.shape()), |ground| Geometry::Ground(ground.clone()));
        match geometry
            .shifted(body.position() - origin)
            .and_then(|geometry| geometry.stretched(tidied(rotation(-angle)), false))
        {
            Ok(geometry) => _ = entity.insert(Collider(geometry)),
            Err(error) => {
                return log::warn!("the collider of a level's object at {origin} is left out: {error}");
            }
        }
        add(entity, CollisionLayers::new(body.layer(), body.mask()));
        add(entity, UserData(body.user_data()));
        if body.is_sensor() {
            entity.insert(Sensor);
            return;
        }
        add(
            entity,
            Restitution::new(body.restitution()).with_combine_rule(rule_of(body.restitution_combine())),
        );
        add(entity, Friction::new(body.friction()).with_combine_rule(rule_of(body.friction_combine())));
        add(entity, SurfaceSpeed(body.surface_speed()));
        if let Some(direction) = body.one_way() {
            entity.insert(OneWay(turned(direction, -angle)));
        }
    }
}

fn placed(position: Vec2, angle: f32) -> Transform {
    Transform::from_translation(position.extend(0.0)).with_rotation(Quat::from_array(rotation_by(angle)))
}

fn rule_of(rule: Combine) -> CoefficientCombine {
    use CoefficientCombine::*;
    [Average, Multiply, Min].into_iter().find(|&own| Combine::from(own) == rule).unwrap_or(Max)
}
