//! Checks that a handle names a body of the sort that a call applies to.

use super::World;
use crate::body::{BodyId, Kind, flag};
use crate::error::{Error, Result};

/// The bodies that a call applies to: flags of which they have one, flags that they lack, and their name for an error.
#[derive(Clone, Copy)]
pub(crate) struct Needed(u32, u32, &'static str);

impl Needed {
    pub const BODY: Self = Self(flag::ANY_KIND, flag::MAP, "a body that is not a tile map");
    pub const MOVER: Self = Self(flag::MOVER, flag::ATTACHED, "a kinematic or dynamic body");
    pub const SHAPED: Self =
        Self(flag::ANY_KIND, flag::COMPOSITE, "a body that is not a tile map or a ground");
    pub const TURNER: Self = Self(flag::MOVER, flag::MAP, "a kinematic or dynamic body");
    pub const FREE: Self = Self(flag::ANY_KIND, flag::ATTACHED, "a body with no parent");
    pub const ATTACHED: Self = Self(flag::ATTACHED, 0, "a body with a parent");
    pub const TETHERED: Self = Self(flag::DYNAMIC, flag::ATTACHED, "a dynamic body");
    pub const GROUND: Self = Self(flag::GROUND, 0, "a ground");
    pub const KINEMATIC: Self = Self(flag::KINEMATIC, flag::ATTACHED, "a kinematic body");
    pub const CHARACTER: Self = Self(flag::KINEMATIC, flag::COMPOSITE | flag::ATTACHED, "a kinematic body");
    pub const DYNAMIC: Self = Self(flag::DYNAMIC, 0, "a dynamic body");
    pub const MAP: Self = Self(flag::MAP, 0, "a tile map");
}

impl World {
    #[inline]
    pub(crate) fn slot_for(
        &self,
        action: &'static str,
        id: BodyId,
        Needed(flags, lacks, needed): Needed,
    ) -> Result<u32> {
        let slot = self.store.slot(id)?;
        let hot = &self.store.hot[slot as usize];
        let found = match hot.kind() {
            _ if hot.is(flags) && !hot.is(lacks) => return Ok(slot),
            _ if hot.is(flag::MAP) => "a tile map",
            _ if hot.is(lacks & flag::GROUND) => "a ground",
            _ if hot.is(lacks & flag::ATTACHED) => "attached to another",
            Kind::Fixed => "fixed",
            Kind::Kinematic => "kinematic",
            Kind::Dynamic => "dynamic",
        };
        Err(Error::WrongKind { action, needed, found, slot })
    }
}
