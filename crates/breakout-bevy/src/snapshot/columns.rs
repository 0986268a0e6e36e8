//! The components of a snapshot, a column to each sort.

use bevy_ecs::entity::{EntityHashSet, EntityMapper};
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;

use crate::components::list::for_all_components;
use crate::components::*;
use crate::hierarchy::all_with;
use crate::link::Link;

type Rows<C> = Vec<(Entity, C)>;

macro_rules! columns {
    ($($name:ident: $reach:ident, $need:ident;)*) => {
        #[derive(Clone, Debug)]
        #[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
        pub(super) enum Column {
            Transform(Rows<Transform>),
            /// Each child with its parent.
            ChildOf(Rows<Entity>),
            Disabled(Rows<()>),
            $($name(Rows<$name>),)*
        }

        impl Column {
            /// Those that are not empty.
            pub fn save_all(world: &World, entities: &[Entity]) -> Vec<Self> {
                let mut columns = vec![
                    Self::Transform(rows_among(world, entities, |transform: &Transform| *transform)),
                    Self::ChildOf(rows_among(world, entities, ChildOf::parent)),
                    Self::Disabled(rows_among(world, entities, |_: &Disabled| ())),
                ];
                $(columns.extend(all_rows(world).map(Self::$name));)*
                columns
            }

            pub fn map_entities(&mut self, mapper: &mut impl EntityMapper) {
                match self {
                    Self::Transform(rows) => map_rows(rows, mapper, |_, _| {}),
                    Self::ChildOf(rows) => map_rows(rows, mapper, |parent, mapper| *parent = mapper.get_mapped(*parent)),
                    Self::Disabled(rows) => map_rows(rows, mapper, |_, _| {}),
                    $(Self::$name(rows) => map_rows(rows, mapper, <$name as Component>::map_entities),)*
                }
            }

            /// Gives `entities` the components that they had, and takes away the rest.
            pub fn restore_all(world: &mut World, entities: &EntityHashSet, columns: &[Self]) {
                for column in columns {
                    match column {
                        Self::Transform(rows) => write(world, rows.iter().copied()),
                        Self::ChildOf(rows) => rows.iter().for_each(|&(child, parent)| set_parent(world, child, parent)),
                        Self::Disabled(rows) => rows.iter().for_each(|&(entity, ())| insert_if_new(world, entity, Disabled)),
                        $(Self::$name(rows) => write(world, rows.iter().cloned()),)*
                    }
                }
                // Only now, as one component may have brought another that it requires.
                macro_rules! prune {
                    ($sort:ident) => {
                        let rows = columns.iter().find_map(|column| if let Self::$sort(rows) = column { Some(rows) } else { None });
                        prune::<$sort>(world, entities, rows.into_iter().flatten().map(|row| row.0).collect());
                    };
                }
                prune!(ChildOf);
                prune!(Disabled);
                $(prune!($name);)*
            }
        }

        pub(super) fn strip(mut entity: EntityWorldMut) {
            entity$(.remove::<$name>())*.remove::<Link>();
        }
    };
}

for_all_components!(columns);

fn rows_among<C: Component, T>(world: &World, entities: &[Entity], value: impl Fn(&C) -> T) -> Rows<T> {
    entities.iter().filter_map(|&entity| Some((entity, value(world.get(entity)?)))).collect()
}

fn all_rows<C: Component + Clone>(world: &World) -> Option<Rows<C>> {
    let row = |entity| {
        let found = world.get_entity(entity).ok().filter(EntityRef::contains::<Link>)?;
        Some((entity, found.get::<C>()?.clone()))
    };
    Some(all_with::<C>(world).filter_map(row).collect::<Vec<_>>()).filter(|rows| !rows.is_empty())
}

fn map_rows<T, M: EntityMapper>(rows: &mut Rows<T>, mapper: &mut M, map_value: impl Fn(&mut T, &mut M)) {
    for (entity, value) in rows {
        *entity = mapper.get_mapped(*entity);
        map_value(value, mapper);
    }
}

fn write<C: Component<Mutability = bevy_ecs::component::Mutable>>(
    world: &mut World,
    rows: impl Iterator<Item = (Entity, C)>,
) {
    for (entity, value) in rows {
        match world.get_mut::<C>(entity) {
            Some(mut component) => *component = value,
            None => insert_if_new(world, entity, value),
        }
    }
}

fn insert_if_new(world: &mut World, entity: Entity, component: impl Component) {
    if let Ok(mut entity) = world.get_entity_mut(entity) {
        entity.insert_if_new(component);
    }
}

fn set_parent(world: &mut World, child: Entity, parent: Entity) {
    if let Some(mut child) =
        world.get_entity_mut(child).ok().filter(|child| child.get() != Some(&ChildOf(parent)))
    {
        child.insert(ChildOf(parent));
    }
}

fn prune<C: Component>(world: &mut World, entities: &EntityHashSet, kept: Vec<Entity>) {
    let found: Vec<_> = all_with::<C>(world).filter(|entity| entities.contains(entity)).collect();
    if found.len() == kept.len() {
        return;
    }
    let kept = EntityHashSet::from_iter(kept);
    for entity in found.into_iter().filter(|entity| !kept.contains(entity)) {
        if let Ok(mut entity) = world.get_entity_mut(entity) {
            entity.remove::<C>();
        }
    }
}
