//! The records of all entities, with what every step reads kept apart from the rest.

use bevy_ecs::entity::{Entity, EntityHashMap, EntityMapper, MapEntities};
use breakout_core::BodyId;

use super::record::{Motion, Record, Turning};

#[derive(Clone, Debug, Default)]
pub(crate) struct Table {
    pub motions: Vec<Motion>,
    pub turnings: Vec<Turning>,
    pub records: Vec<Record>,
    rows: EntityHashMap<u32>,
    free: Vec<u32>,
    pub(super) next_order: u64,
}

impl Table {
    pub fn row(&self, entity: Entity) -> Option<usize> {
        self.rows.get(&entity).map(|&row| row as usize)
    }

    /// The same without a search, if `hint` is right.
    #[inline]
    pub fn row_near(&self, entity: Entity, hint: u32) -> Option<usize> {
        match self.motions.get(hint as usize) {
            Some(motion) if motion.entity == entity => Some(hint as usize),
            _ => self.row_elsewhere(entity),
        }
    }

    #[cold]
    #[inline(never)]
    fn row_elsewhere(&self, entity: Entity) -> Option<usize> {
        self.row(entity)
    }

    /// Its entities with their rows, in the order of spawning.
    pub fn in_order(&self) -> Vec<(Entity, usize)> {
        let mut all: Vec<_> = self.rows.iter().map(|(&entity, &row)| (entity, row as usize)).collect();
        all.sort_unstable_by_key(|&(entity, row)| (self.records[row].order, entity));
        all
    }

    /// The row and the body of each entity that has one, in the order of spawning.
    pub fn bodies_in_order<T>(
        &self,
        found: impl Iterator<Item = (Entity, u32, T)>,
    ) -> Vec<(usize, BodyId, T)> {
        let with_body = |(entity, hint, item)| {
            let row = self.row_near(entity, hint)?;
            Some((row, self.motions[row].body()?, item))
        };
        let mut bodies: Vec<_> = found.filter_map(with_body).collect();
        bodies.sort_unstable_by_key(|&(row, ..)| self.records[row].order);
        bodies
    }

    pub fn entities(&self) -> impl Iterator<Item = Entity> {
        self.motions.iter().map(|motion| motion.entity).filter(|&entity| entity != Entity::PLACEHOLDER)
    }

    pub fn row_or_new(&mut self, entity: Entity) -> usize {
        self.row(entity).unwrap_or_else(|| {
            self.next_order = self.next_order.wrapping_add(1);
            self.insert(
                Motion::new(entity),
                Turning::default(),
                Record { order: self.next_order, ..Record::default() },
            )
        })
    }

    pub(super) fn insert(&mut self, motion: Motion, turning: Turning, record: Record) -> usize {
        let row = self.free.pop().map_or(self.motions.len(), |row| row as usize);
        if row == self.motions.len() {
            self.motions.push(motion);
            self.turnings.push(turning);
            self.records.push(record);
        } else {
            (self.motions[row], self.turnings[row], self.records[row]) = (motion, turning, record);
        }
        self.rows.insert(motion.entity, row as u32);
        row
    }

    pub(super) fn remove(&mut self, row: usize) {
        let entity = self.motions[row].entity;
        if self.row(entity) == Some(row) {
            self.rows.remove(&entity);
        }
        (self.motions[row], self.records[row]) = (Motion::new(Entity::PLACEHOLDER), Record::default());
        self.free.push(row as u32);
    }

    /// Returns the rows that have lost their entity to another. One that was spawned to stand for a mapped entity already has
    /// a new row, which must give way.
    pub(super) fn map_entities(&mut self, mapper: &mut impl EntityMapper) -> Vec<usize> {
        let (mut moved, mut displaced) = (Vec::new(), Vec::new());
        for (row, (motion, record)) in self.motions.iter_mut().zip(&mut self.records).enumerate() {
            let old = motion.entity;
            if old != Entity::PLACEHOLDER {
                motion.entity = mapper.get_mapped(old);
                record.map_entities(mapper);
            }
            if motion.entity != old {
                self.rows.remove(&old);
                moved.push(row);
            }
        }
        for row in moved {
            match self.motions[row].entity {
                entity if entity == Entity::PLACEHOLDER => displaced.push(row),
                entity => displaced.extend(self.rows.insert(entity, row as u32).map(|row| row as usize)),
            }
        }
        displaced
    }
}
