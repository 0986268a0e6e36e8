//! The bits that a world keeps of each body. They share a word, so that one test can ask about several.

use super::definition::Kind;

bitflags::bitflags! {
    /// Each group names its owner, which alone sets and clears those bits.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Flags: u32 {
        // What the body is: `bodies::table`. A vacant slot has no kind.
        const FIXED = 1;
        const KINEMATIC = 1 << 1;
        const DYNAMIC = 1 << 2;
        const SENSOR = 1 << 3;
        const ONE_WAY = 1 << 4;
        /// A tile map, which stands for its tiles.
        const MAP = 1 << 5;
        /// A chain, an outline or an arc, which stands for its pieces.
        const GROUND = 1 << 6;
        /// It has an acceleration, a force, drag or a top speed, so a step must read its cold half.
        const FORCED = 1 << 7;
        const BELT = 1 << 8;
        /// It has rules of its own.
        const RULED = 1 << 9;
        /// Those rules change which contacts it has, or their material.
        const FILTERED = 1 << 10;

        // What follows from its frame: `bodies::pose`.
        /// Its shape has points, and they are turned.
        const ANGLED = 1 << 11;
        /// It tumbles, or it turns or is swung round in this step. Between steps, that is the last one.
        const TURNING = 1 << 12;
        /// Its outline turns too, as that of a circle about its center does not.
        const CURVED = 1 << 13;
        const ATTACHED = 1 << 14;
        /// It has children and no parent.
        const ROOT = 1 << 15;
        /// Contacts and joints turn it. Only a body with no parent has this.
        const TUMBLES = 1 << 16;

        // `joint::table`.
        /// A joint holds it.
        const JOINTED = 1 << 17;

        // `bodies::sleep`.
        /// It is still, and steps skip it until something wakes it.
        const RESTING = 1 << 18;
        /// Its slot is in the list of those awake.
        const LISTED = 1 << 19;

        // What an edit asks of the next step, which clears each once it has seen to it.
        /// It may be inside a solid.
        const UNSETTLED = 1 << 20;
        /// It has a position to go to.
        const TARGETED = 1 << 21;
        /// The game has changed its velocity.
        const STEERED = 1 << 22;

        // `character_table`.
        /// It is moved between steps.
        const CHARACTER = 1 << 23;

        // `step`. None outlives a step.
        /// Its weight rests on something firm, directly or through a stack.
        const SUPPORTED = 1 << 24;
        /// It, or something that it touches, has moved, so it may not rest yet.
        const RESTLESS = 1 << 25;
        /// It is in lasting contact with another dynamic body.
        const CROWDED = 1 << 26;
        /// The solver has seen to all that its path can reach, so it needs no first prediction of its own.
        const CLEAR = 1 << 27;
        /// Its path is not its velocity.
        const SHIFTED = 1 << 28;
        /// It has stalled or reached a limit, and holds still.
        const HELD = 1 << 29;
        /// It has broken.
        const GONE = 1 << 30;
        /// Its position at the start of the step has been noted.
        const NOTED = 1 << 31;
    }
}

impl Flags {
    pub const MOVER: Self = Self::KINEMATIC.union(Self::DYNAMIC);
    pub const ANY_KIND: Self = Self::FIXED.union(Self::MOVER);
    pub const COMPOSITE: Self = Self::MAP.union(Self::GROUND);
    pub const FAMILY: Self = Self::ATTACHED.union(Self::ROOT);
    /// What the start of a step has to see to.
    pub const DEMANDS: Self = Self::FORCED.union(Self::UNSETTLED).union(Self::TARGETED);
    /// What the solids of a compound share with its root, and the end of a step clears.
    pub const THIS_STEP: Self = Self::STEERED
        .union(Self::SUPPORTED)
        .union(Self::RESTLESS)
        .union(Self::CROWDED)
        .union(Self::CLEAR)
        .union(Self::SHIFTED)
        .union(Self::HELD);

    pub const fn of(kind: Kind) -> Self {
        match kind {
            Kind::Fixed => Self::FIXED,
            Kind::Kinematic => Self::KINEMATIC,
            Kind::Dynamic => Self::DYNAMIC,
        }
    }

    /// These, or none.
    #[inline(always)]
    pub const fn when(self, condition: bool) -> Self {
        Self::from_bits_retain(self.bits() * condition as u32)
    }
}
