use std::collections::BTreeMap;
use std::sync::OnceLock;

use bevy_ecs::entity::{EntityMapper, MapEntities};
use bevy_ecs::prelude::*;
#[cfg(feature = "reflect")]
use bevy_reflect::{ReflectDeserialize, ReflectSerialize, std_traits::ReflectDefault};
use breakout_core::{BodyId, BodyRef, Checksum, JointId, JointRef};

use super::owners::Owners;
use super::pools::Pools;
use super::record::{Glide, Motion, Tow};
use super::table::Table;
use crate::error::PhysicsError;

/// The core's world, and the entities that its bodies and joints stand for. Read it here, and change it through components.
///
/// A clone holds all of the physics' own state. To roll back, put the clone in its place along with the components of that
/// moment, and then [map](MapEntities) any entities that were spawned again. [`PhysicsSnapshot`](crate::PhysicsSnapshot)
/// does all of that in one call.
#[derive(Resource, Clone, Debug, Default)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(feature = "reflect", reflect(opaque, Resource, Clone, Debug, Default, Serialize, Deserialize))]
#[component(map_entities)]
pub struct PhysicsWorld {
    pub(crate) core: breakout_core::World,
    pub(crate) owners: Owners,
    pub(crate) table: Table,
    pub(crate) glides: BTreeMap<BodyId, Glide>,
    pub(crate) tows: BTreeMap<BodyId, Tow>,
    pub(crate) pools: Pools,
    /// What was despawned or disabled since the last step. The core's bits follow the order of removal, so these leave it
    /// together, in an order that does not follow the game's queries.
    pub(super) leaving_bodies: Vec<BodyId>,
    pub(super) leaving_joints: Vec<JointId>,
    /// Whether the last fixed update had a step. A game that pauses the physics must not see that step over and over.
    pub(crate) has_stepped: bool,
    /// Whether the `Transform`s are interpolated now.
    pub(crate) is_shown: bool,
    /// While virtual time is paused, this world is a preview for queries, and this is the one that the game goes on from.
    pub(crate) before_pause: Option<Box<Self>>,
    pub(crate) local: Unshared,
}

/// What a clone does not take along.
#[derive(Debug, Default)]
pub(crate) struct Unshared {
    /// The number that the plugin gave it when it last looked. A world without that number has been put in place by the game.
    pub stamp: u64,
    pub has_moved_characters: bool,
    /// The core without what is leaving, once someone has asked for it.
    view: OnceLock<Box<breakout_core::World>>,
}

impl Clone for Unshared {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl PhysicsWorld {
    /// The core's world, for whatever it can tell. Between a despawn and the next step, the first call makes a copy of it.
    pub fn core(&self) -> &breakout_core::World {
        if self.leaving_bodies.is_empty() && self.leaving_joints.is_empty() {
            return &self.core;
        }
        self.local.view.get_or_init(|| {
            let mut core = Box::new(self.core.clone());
            remove_in_order(&mut core, &mut self.leaving_bodies.clone(), &mut self.leaving_joints.clone());
            core
        })
    }

    /// A hash of the core's world and of the characters, for noticing that two games have drifted apart. It is the same on
    /// every platform, and does not depend on the numbers of entities.
    pub fn checksum(&self) -> u64 {
        let characters = self.table.records.iter().filter_map(|record| record.body.character.as_ref());
        let sum = characters.fold(0u64, |sum, character| sum.wrapping_add(character.checksum()));
        Checksum::new().u64(self.core().checksum()).u64(sum).finish()
    }

    /// An entity's body, if it has one. Its position is in the world's frame, and is never interpolated.
    pub fn body(&self, entity: Entity) -> Option<BodyRef<'_>> {
        let id = self.table.motions[self.table.row(entity)?].body()?;
        self.core.body(id).ok().filter(|_| !self.owners.hides(id))
    }

    /// An entity's joint, if it has one now.
    pub fn joint(&self, entity: Entity) -> Option<JointRef<'_>> {
        let joint = self.core.joint(self.table.records[self.table.row(entity)?].joint?.id).ok()?;
        joint.bodies().into_iter().flatten().all(|id| !self.owners.hides(id)).then_some(joint)
    }

    /// The entity of a body, if that body is still there.
    pub fn entity(&self, id: BodyId) -> Option<Entity> {
        self.owners
            .get(id)
            .map(|names| names.entity)
            .filter(|_| self.core.contains(id) && !self.owners.hides(id))
    }

    /// The entity of the body that a collider is a part of. That is the collider's own, unless it is a child collider.
    pub fn owner(&self, collider: Entity) -> Option<Entity> {
        Some(self.owners.get(self.body(collider)?.id())?.owner)
    }

    /// Forgets all that has happened, as for a new level. The next step makes every body and joint anew from its components, so
    /// the game goes on as it would in a new app with the same entities. Each entry into a sensor still gets its exit.
    ///
    /// This also happens by itself when the last body is gone.
    pub fn reset(&mut self) {
        self.before_pause = None;
        (0..self.table.motions.len()).for_each(|row| self.dismiss(row));
    }

    pub(crate) fn id(&self, entity: Entity) -> Result<BodyId, PhysicsError> {
        self.body(entity).map(|body| body.id()).ok_or(PhysicsError::NoBody(entity))
    }

    /// The entity of a joint, or of the body whose tether it is.
    pub(crate) fn entity_of_joint(&self, id: JointId) -> Option<Entity> {
        let [first, second] = self.core.joint(id).ok()?.bodies();
        let is_gone = self.leaving_joints.contains(&id)
            || [first, second].into_iter().flatten().any(|id| self.owners.hides(id));
        self.owners.of_joint(id).or_else(|| self.entity(second?)).filter(|_| !is_gone)
    }

    /// Hides an entity's body and joint at once, and leaves them for [`Self::remove_leavers`].
    pub(crate) fn dismiss(&mut self, row: usize) {
        if let Some(id) = self.clear_body(row) {
            self.leaving_bodies.push(id);
            self.owners.has_leavers = true;
            self.owners.bodies.entry(id).and_modify(|names| names.is_leaving = true);
        }
        if let Some(joint) = self.table.records[row].joint.take() {
            self.leaving_joints.push(joint.id);
            self.owners.joints.remove(&joint.id);
        }
        self.local.view.take();
    }

    pub(crate) fn forget(&mut self, entity: Entity) {
        if let Some(row) = self.table.row(entity) {
            self.dismiss(row);
            self.table.remove(row);
        }
    }

    pub(crate) fn remove_leavers(&mut self) {
        if !(self.leaving_bodies.is_empty() && self.leaving_joints.is_empty()) {
            remove_in_order(&mut self.core, &mut self.leaving_bodies, &mut self.leaving_joints);
            self.owners.retired.append(&mut self.leaving_bodies);
            self.leaving_joints.clear();
            self.owners.has_leavers = false;
            self.local.view.take();
        }
    }

    pub(crate) fn remove_body(&mut self, row: usize) {
        if let Some(id) = self.clear_body(row) {
            self.retire(id);
        }
    }

    pub(crate) fn retire(&mut self, id: BodyId) {
        // The only error is a stale handle, whose body is gone already.
        self.core.remove(id).ok();
        self.owners.retired.push(id);
    }

    fn clear_body(&mut self, row: usize) -> Option<BodyId> {
        let motion = &mut self.table.motions[row];
        let id = motion.body()?;
        *motion = Motion::new(motion.entity);
        self.owners.retired.extend(std::mem::take(&mut self.table.records[row].body).tile_bodies());
        self.glides.remove(&id);
        self.tows.remove(&id);
        Some(id)
    }

    pub(crate) fn name_joint(&mut self, id: JointId, entity: Entity) {
        self.owners.joints.insert(id, entity);
    }

    pub(crate) fn remove_joint(&mut self, row: usize) {
        if let Some(joint) = self.table.records[row].joint.take() {
            self.core.remove_joint(joint.id).ok();
            self.owners.joints.remove(&joint.id);
        }
    }

    /// Forgets the entities of bodies that are gone, once no event can name them.
    pub(crate) fn forget_retired(&mut self) {
        if !self.core.is_empty() {
            self.owners.forget_retired();
        }
    }

    /// Whether it has had bodies, and has none now.
    pub(crate) fn is_spent(&self) -> bool {
        self.core.is_empty() && !self.owners.bodies.is_empty()
    }

    /// Replaces an empty core, whose handles and free slots would make the next level differ from the first.
    pub(crate) fn renew(&mut self) {
        for row in 0..self.table.motions.len() {
            self.remove_joint(row);
            self.remove_body(row);
        }
        (self.core, self.owners, self.pools) = Default::default();
    }
}

/// The core gives out the slot that was freed last. So the highest go first, and what is spawned next takes them in rising order.
fn remove_in_order(core: &mut breakout_core::World, bodies: &mut [BodyId], joints: &mut [JointId]) {
    joints.sort_unstable();
    bodies.sort_unstable();
    joints.iter().rev().for_each(|&id| _ = core.remove_joint(id));
    bodies.iter().rev().for_each(|&id| _ = core.remove(id));
}

impl MapEntities for PhysicsWorld {
    fn map_entities<M: EntityMapper>(&mut self, mapper: &mut M) {
        self.owners.map_entities(mapper);
        for row in self.table.map_entities(mapper) {
            self.dismiss(row);
            self.table.remove(row);
        }
        if let Some(world) = &mut self.before_pause {
            MapEntities::map_entities(&mut **world, mapper);
        }
        self.local.stamp = 0;
    }
}
