//! The ranges of the library's numbers. Input past one is refused with an [`Error`](crate::Error).
//!
//! A later release may widen a limit, but never narrows one.

/// The farthest that a position lies from the origin, along each axis.
pub const MAX_COORDINATE: f32 = 1e7;

/// The greatest width, height or radius of a shape, and the farthest that a corner lies from its position
/// along each axis.
pub const MAX_SIZE: f32 = 2e7;

/// The greatest velocity along each axis, per second. It is also the longest cast.
pub const MAX_SPEED: f32 = 1e9;

/// The greatest acceleration along each axis, per second squared.
pub const MAX_ACCELERATION: f32 = 1e12;

/// The longest step, in seconds.
pub const MAX_STEP: f32 = 60.0;

/// The least mass.
pub const MIN_MASS: f32 = 1e-9;

/// The greatest mass.
pub const MAX_MASS: f32 = 1e12;

/// The least moment of inertia that a game may set.
pub const MIN_INERTIA: f32 = 1e-18;

/// The greatest moment of inertia that a game may set.
pub const MAX_INERTIA: f32 = 1e27;

/// The greatest friction, drag, gravity scale, frequency or damping ratio.
pub const MAX_COEFFICIENT: f32 = 1e6;

/// The most corners of a polygon.
pub const MAX_CORNERS: usize = 8;

/// The most bodies in a world. A tile map counts as one.
pub const MAX_BODIES: usize = 1 << 22;

/// The most joints in a world.
pub const MAX_JOINTS: usize = 1 << 22;

/// The most contacts of one dynamic body in one step. Past it, the body stalls until the next step.
pub const MAX_CONTACTS: u32 = 256;

/// The most columns, and the most rows, of a tile map.
pub const MAX_MAP_SIDE: u32 = 65_535;

/// The most cells of a tile map.
pub const MAX_MAP_CELLS: usize = 1 << 26;

/// The most different tiles in one map. The tiles that share a cell count as one.
pub const MAX_MAP_TILES: usize = 4096;

/// The greatest angle, either way, in radians.
pub const MAX_ANGLE: f32 = 1e6;

/// The greatest spin, either way, in radians per second. One step turns a body that does not tumble by at most half a turn.
pub const MAX_SPIN: f32 = 1e4;

/// The same for a circle that rolls or tumbles.
pub const MAX_ROLLING_SPIN: f32 = 1e14;

/// The most bodies that are attached to one, directly or through others.
pub const MAX_ATTACHED: usize = 1024;

/// The most attachments between a body and the one at the top.
pub const MAX_ATTACHMENT_DEPTH: usize = 8;

/// The most points of a chain.
pub const MAX_CHAIN_POINTS: usize = 1 << 20;

/// The most corners of an outline.
pub const MAX_OUTLINE_CORNERS: usize = 1 << 16;

/// The most tiles that share one cell.
pub const MAX_CELL_TILES: usize = 60;

/// How many cells a tile's shape may reach past its own.
pub const MAX_OVERHANG: f32 = 16.0;
