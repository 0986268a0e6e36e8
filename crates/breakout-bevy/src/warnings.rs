//! Says what is wrong with an entity, once.

use std::mem::{Discriminant, discriminant};

use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use breakout_core::Error;

/// What is wrong with an entity's components.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error(transparent)]
    Refused(#[from] Error),
    #[error("{0}")]
    Mismatch(&'static str),
}

/// A fault without its values, so that a bad number which changes in every step is still one cause.
#[derive(PartialEq)]
struct Cause(Option<Discriminant<Error>>, &'static str);

impl Fault {
    fn cause(&self) -> Cause {
        let error = match self {
            Self::Refused(error) => error,
            Self::Mismatch(text) => return Cause(None, text),
        };
        let subject = match error {
            Error::NotFinite { field, .. }
            | Error::OutOfRange { field, .. }
            | Error::BadCount { field, .. }
            | Error::ZeroDirection { field, .. }
            | Error::Unsuited { field, .. } => field,
            Error::WrongKind { action, .. } | Error::Cycle { action, .. } => action,
            _ => "",
        };
        Cause(Some(discriminant(error)), subject)
    }
}

/// The warnings that have been given.
#[derive(Resource, Default)]
pub(crate) struct Warned {
    entities: EntityHashMap<Vec<Cause>>,
    world: Vec<Cause>,
}

impl Warned {
    pub fn forget(&mut self, entity: Entity) {
        self.entities.remove(&entity);
    }
}

#[derive(SystemParam)]
pub(crate) struct Warnings<'w, 's> {
    warned: ResMut<'w, Warned>,
    names: Query<'w, 's, &'static Name>,
}

impl Warnings<'_, '_> {
    /// Warns of an entity's fault, unless that has been done.
    pub fn check(&mut self, entity: Entity, result: Result<(), impl Into<Fault>>) {
        let Err(fault) = result.map_err(Into::into) else { return };
        if is_new(self.warned.entities.entry(entity).or_default(), &fault) {
            match self.names.get(entity) {
                Ok(name) => log::warn!("entity {entity} ({name}): {fault}"),
                Err(_) => log::warn!("entity {entity}: {fault}"),
            }
        }
    }

    /// The same for a fault that is no entity's.
    pub fn check_world(&mut self, result: Result<(), impl Into<Fault>>) {
        let Err(fault) = result.map_err(Into::into) else { return };
        if is_new(&mut self.warned.world, &fault) {
            log::warn!("{fault}");
        }
    }
}

fn is_new(known: &mut Vec<Cause>, fault: &Fault) -> bool {
    let cause = fault.cause();
    let is_new = !known.contains(&cause);
    if is_new {
        known.push(cause);
    }
    is_new
}
