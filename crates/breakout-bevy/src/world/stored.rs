//! The resource through serde. It is wrapped in its version, and a layout that has been released never changes. That holds for
//! the records that it names too.

use std::borrow::Cow;

use bevy_ecs::entity::Entity;
use breakout_core::{BodyId, JointId, Snapshot, World};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::owners::Names;
use super::pools::{Pools, Stay, Swimmer};
use super::record::{Glide, Motion, Record, Tow, Turning};
use super::state::PhysicsWorld;

#[derive(Serialize, Deserialize)]
enum Stored<'a> {
    Version1 { now: State<'a>, before_pause: Option<State<'a>> },
}

#[derive(Serialize, Deserialize)]
struct State<'a> {
    core: Snapshot,
    /// In the order of spawning.
    entities: Vec<(Motion, Turning, Cow<'a, Record>)>,
    next_order: u64,
    names: Vec<(BodyId, Names)>,
    retired: Vec<BodyId>,
    leaving_bodies: Vec<BodyId>,
    leaving_joints: Vec<JointId>,
    glides: Vec<(BodyId, Glide)>,
    tows: Vec<(BodyId, Tow)>,
    pools: Vec<(Swimmer, Stay)>,
    has_stepped: bool,
    is_shown: bool,
}

impl<'a> State<'a> {
    fn of(world: &'a PhysicsWorld) -> Self {
        let table = &world.table;
        let entity = |(_, row): (Entity, usize)| {
            (table.motions[row], table.turnings[row], Cow::Borrowed(&table.records[row]))
        };
        let mut names: Vec<_> = world.owners.bodies.iter().map(|(&id, &names)| (id, names)).collect();
        names.sort_unstable_by_key(|&(id, _)| id);
        Self {
            core: world.core.snapshot(),
            entities: table.in_order().into_iter().map(entity).collect(),
            next_order: table.next_order,
            names,
            retired: world.owners.retired.clone(),
            leaving_bodies: world.leaving_bodies.clone(),
            leaving_joints: world.leaving_joints.clone(),
            glides: world.glides.clone().into_iter().collect(),
            tows: world.tows.clone().into_iter().collect(),
            pools: world.pools.0.clone().into_iter().collect(),
            has_stepped: world.has_stepped,
            is_shown: world.is_shown,
        }
    }

    fn load<E: de::Error>(self) -> Result<PhysicsWorld, E> {
        let mut world = PhysicsWorld {
            core: World::from_snapshot(&self.core).map_err(E::custom)?,
            glides: self.glides.into_iter().collect(),
            tows: self.tows.into_iter().collect(),
            pools: Pools(self.pools.into_iter().collect()),
            leaving_bodies: self.leaving_bodies,
            leaving_joints: self.leaving_joints,
            has_stepped: self.has_stepped,
            is_shown: self.is_shown,
            ..PhysicsWorld::default()
        };
        (world.owners.bodies, world.owners.retired) = (self.names.into_iter().collect(), self.retired);
        world.owners.has_leavers = !world.leaving_bodies.is_empty();
        if let Some(body) = world.core.bodies().find(|body| world.owners.get(body.id()).is_none()) {
            return Err(E::custom(format!("the stored physics has no entity for {:?}", body.id())));
        }
        world.table.next_order = self.next_order;
        for (motion, turning, record) in self.entities {
            if motion.entity == Entity::PLACEHOLDER || world.table.row(motion.entity).is_some() {
                return Err(E::custom(format!(
                    "the stored physics has entity {} twice, or it is no entity",
                    motion.entity
                )));
            }
            world.owners.joints.extend(record.joint.map(|joint| (joint.id, motion.entity)));
            world.table.insert(motion, turning, record.into_owned());
        }
        Ok(world)
    }
}

impl Serialize for PhysicsWorld {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Stored::Version1 { now: State::of(self), before_pause: self.before_pause.as_deref().map(State::of) }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for PhysicsWorld {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored::Version1 { now, before_pause } = Stored::deserialize(deserializer)?;
        Ok(Self { before_pause: before_pause.map(State::load).transpose()?.map(Box::new), ..now.load()? })
    }
}
