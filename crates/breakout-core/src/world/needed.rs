//! Checks that a handle names a body of the sort that a call applies to.

use super::World;
use crate::body::{BodyId, Flags, Kind};
use crate::error::{Error, Result};

/// The bodies that a call applies to: flags of which they have one, flags that they lack, and their name for an error.
#[derive(Clone, Copy)]
pub(crate) struct Needed(Flags, Flags, &'static str);

impl Needed {
    pub const BODY: Self = Self(Flags::ANY_KIND, Flags::MAP, "a body that is not a tile map");
    pub const MOVER: Self = Self(Flags::MOVER, Flags::ATTACHED, "a kinematic or dynamic body");
    pub const SHAPED: Self =
        Self(Flags::ANY_KIND, Flags::COMPOSITE, "a body that is not a tile map or a ground");
    pub const TURNER: Self = Self(Flags::MOVER, Flags::MAP, "a kinematic or dynamic body");
    pub const FREE: Self = Self(Flags::ANY_KIND, Flags::ATTACHED, "a body with no parent");
    pub const ATTACHED: Self = Self(Flags::ATTACHED, Flags::empty(), "a body with a parent");
    pub const TETHERED: Self = Self(Flags::DYNAMIC, Flags::ATTACHED, "a dynamic body");
    pub const GROUND: Self = Self(Flags::GROUND, Flags::empty(), "a ground");
    pub const KINEMATIC: Self = Self(Flags::KINEMATIC, Flags::ATTACHED, "a kinematic body");
    pub const CHARACTER: Self =
        Self(Flags::KINEMATIC, Flags::COMPOSITE.union(Flags::ATTACHED), "a kinematic body");
    pub const DYNAMIC: Self = Self(Flags::DYNAMIC, Flags::empty(), "a dynamic body");
    pub const MAP: Self = Self(Flags::MAP, Flags::empty(), "a tile map");
}

impl World {
    #[inline]
    pub(crate) fn slot_for(
        &self,
        action: &'static str,
        id: BodyId,
        Needed(flags, lacks, needed): Needed,
    ) -> Result<u32> {
        let slot = self.bodies.slot(id)?;
        let hot = &self.bodies.hot[slot];
        let found = match hot.kind() {
            _ if hot.is(flags) && !hot.is(lacks) => return Ok(slot),
            _ if hot.is(Flags::MAP) => "a tile map",
            _ if hot.is(lacks & Flags::GROUND) => "a ground",
            _ if hot.is(lacks & Flags::ATTACHED) => "attached to another",
            Kind::Fixed => "fixed",
            Kind::Kinematic => "kinematic",
            Kind::Dynamic => "dynamic",
        };
        Err(Error::WrongKind { action, needed, found, slot })
    }
}
