//! What can be wrong with an entity's components.

use std::mem::{Discriminant, discriminant};

use breakout_core::Error;

#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error(transparent)]
    Refused(#[from] Error),
    #[error("{0}")]
    Mismatch(&'static str),
    #[error("its {component} has no effect, as that needs {needed}")]
    NoEffect { component: &'static str, needed: &'static str },
}

/// A fault without its values, so that a bad number which changes in every step is still one cause.
#[derive(PartialEq)]
pub(crate) struct Cause(Option<Discriminant<Error>>, &'static str);

impl Fault {
    pub fn cause(&self) -> Cause {
        let error = match self {
            Self::Refused(error) => error,
            Self::Mismatch(subject) | Self::NoEffect { component: subject, .. } => {
                return Cause(None, subject);
            }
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
