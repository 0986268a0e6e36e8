//! Finds the entities that the game may have edited since the last step.

use bevy_ecs::change_detection::Tick;
use bevy_ecs::component::ComponentId;
use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::entity_disabling::{DefaultQueryFilters, Disabled};
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use bevy_transform::components::Transform;

use crate::components::list::{Reach, for_all_components};
use crate::components::*;
use crate::easing::undo_easing;
use crate::link::Link;
use crate::pose::is_same;
use crate::world::{PhysicsWorld, Role, Source};

#[derive(Resource, Default)]
pub(crate) struct Changes {
    pub(super) edited: EntityHashSet,
    /// Entities to look at with all their descendants.
    pub(super) families: EntityHashSet,
    /// Those to look at in every step: a fault may have lost its cause, or a step may have changed a shape or a place.
    pub(super) restless: EntityHashSet,
    pub(super) includes_all: bool,
    /// When the transforms were last read.
    pub(super) transforms_read: Tick,
    /// The rows of bodies with new velocities, which a game may give to all of them in every step.
    pub(super) steered: Vec<usize>,
    /// Whether a step of some length comes next.
    pub(super) will_move: bool,
    /// The disabling components that are being watched.
    pub(super) disabling: Vec<ComponentId>,
}

impl Changes {
    pub(super) fn wake_restless(&mut self) {
        self.families.extend(self.restless.drain());
    }
}

/// Adds the entities whose component of one sort has changed.
type Scan = Box<dyn FnMut(&World, &mut EntityHashSet) + Send + Sync>;

#[derive(Resource)]
struct Scans(Vec<(Reach, Scan)>);

fn scan<C: Component>(world: &mut World) -> Scan {
    let mut query = world.query::<(Entity, Ref<C>)>();
    Box::new(move |world, found| match query.contiguous_iter(world) {
        Ok(tables) => {
            for (entities, components) in tables {
                let (_, ticks) = bevy_ecs::change_detection::ContiguousRef::split(components);
                if ticks.summary_tick_is_changed() != Some(false) {
                    found.extend(
                        entities
                            .iter()
                            .zip(ticks.is_changed_iter())
                            .filter(|&(_, is_changed)| is_changed)
                            .map(|(&entity, _)| entity),
                    );
                }
            }
        }
        // A disabling component is in a sparse set.
        Err(_) => found.extend(
            query.iter(world).filter(|(_, component)| component.is_changed()).map(|(entity, _)| entity),
        ),
    })
}

/// Observers see components come and go, because `RemovedComponents` forgets after two frames, which may pass with no step.
pub(super) fn watch(world: &mut World) {
    let (mut scans, mut ids) = (Vec::new(), Vec::new());
    macro_rules! watch {
        ($($name:ident: $reach:ident, $need:ident;)*) => {$(
            ids.push(world.register_component::<$name>());
            watch!($name, $reach);
        )*};
        ($name:ident, Nothing) => {};
        ($name:ident, $reach:ident) => {
            scans.push((Reach::$reach, scan::<$name>(world)))
        };
    }
    for_all_components!(watch);
    world.insert_resource(Scans(scans));
    world.spawn(Observer::new(note_addition).with_components(ids.clone()));
    world.spawn(Observer::new(note_removal).with_components(ids));
    world.add_observer(|new: On<Insert<ChildOf>>, mut world: DeferredWorld| {
        note_new_place(new.entity, &mut world)
    });
    world.add_observer(|removal: On<Remove<(ChildOf, Transform)>>, mut world: DeferredWorld| {
        if removal.trigger().new_archetype.is_some() {
            note_new_place(removal.entity, &mut world);
        }
    });
    watch_disabling(world);
}

fn note_addition(addition: On<Add<()>>, mut changes: ResMut<Changes>) {
    changes.families.insert(addition.entity);
}

fn note_removal(removal: On<Remove<()>>, mut changes: ResMut<Changes>) {
    if removal.trigger().new_archetype.is_some() {
        changes.families.insert(removal.entity);
    } else {
        changes.families.remove(&removal.entity);
    }
}

fn note_new_place(entity: Entity, world: &mut DeferredWorld) {
    if world.get::<Link>(entity).is_some() || world.get::<Children>(entity).is_some() {
        world.resource_mut::<Changes>().families.insert(entity);
    }
}

/// A game or another plugin may register a disabling component at any time.
fn watch_disabling(world: &mut World) {
    let known = &world.resource::<Changes>().disabling;
    let all =
        world.get_resource::<DefaultQueryFilters>().into_iter().flat_map(DefaultQueryFilters::disabling_ids);
    let new: Vec<_> = all.filter(|id| !known.contains(id)).collect();
    if new.is_empty() {
        return;
    }
    let mut changes = world.resource_mut::<Changes>();
    changes.disabling.extend(&new);
    changes.includes_all = true;
    world.spawn(Observer::new(dismiss_disabled).with_components(new.clone()));
    let note_enabled = |enabled: On<Remove<()>>, mut world: DeferredWorld| {
        if enabled.trigger().new_archetype.is_some() {
            note_new_place(enabled.entity, &mut world);
        }
    };
    world.spawn(Observer::new(note_enabled).with_components(new));
}

fn dismiss_disabled(disabled: On<Add<()>>, mut world: DeferredWorld) {
    let entity = disabled.entity;
    let Some(row) = world.get_resource::<PhysicsWorld>().and_then(|physics| physics.table.row(entity)) else {
        return;
    };
    world.resource_mut::<Changes>().families.insert(entity);
    let transform = world.get::<Transform>(entity).copied();
    let mut physics = world.resource_mut::<PhysicsWorld>();
    // It comes back where its body was, and not where it was drawn.
    let exact = transform.and_then(|transform| undo_easing(&mut physics, row, &transform));
    physics.dismiss(row);
    if let (Some(exact), Some(mut transform)) = (exact, world.get_mut::<Transform>(entity)) {
        exact.write(&mut transform);
    }
}

pub(super) fn find_changed_settings(world: &mut World) {
    watch_disabling(world);
    let mut scans = std::mem::take(&mut world.resource_mut::<Scans>().0);
    let mut changes = std::mem::take(&mut *world.resource_mut::<Changes>());
    for (reach, scan) in &mut scans {
        scan(world, if *reach == Reach::Family { &mut changes.families } else { &mut changes.edited });
    }
    *world.resource_mut::<Changes>() = changes;
    world.resource_mut::<Scans>().0 = scans;
}

type Written<'w, 's, C> = Query<'w, 's, (Entity, &'static Link, &'static C), (Changed<C>, Allow<Disabled>)>;
type MovedGroup = (Changed<Transform>, With<Children>, Without<Link>, Allow<Disabled>);

/// The plugin writes these components too, so only their values can tell an edit.
pub(super) fn find_changed_motion(
    (velocities, spins): (Written<LinearVelocity>, Written<AngularVelocity>),
    groups: Query<Entity, MovedGroup>,
    physics: Res<PhysicsWorld>,
    mut changes: ResMut<Changes>,
) {
    let (table, changes) = (&physics.table, &mut *changes);
    changes.families.extend(groups);
    velocities.iter().for_each(|(entity, link, velocity)| {
        let Some(row) = table.row_near(entity, link.row) else { return };
        match table.motions[row].role {
            Role::Mover if !is_same(velocity.to_array(), table.motions[row].velocity.to_array()) => {
                changes.steered.push(row)
            }
            Role::Mover | Role::Character => {}
            _ => _ = changes.edited.insert(entity),
        }
    });
    spins.iter().for_each(|(entity, link, spin)| {
        let Some(row) = table.row_near(entity, link.row) else { return };
        let motion = &table.motions[row];
        if !motion.role.is_free() {
            changes.edited.insert(entity);
        } else if !is_same([spin.0], [motion.spin]) {
            changes.steered.push(row);
            // A grid of tiles needs another body before it can spin.
            if matches!(table.records[row].body.source, Source::Tiles(..)) {
                changes.edited.insert(entity);
            }
        }
    });
}
