//! A body's frame: its angle and spin, its parent and its inertia. Only the bodies that have any of these have one.

use glam::{DVec2, Vec2};

use crate::body::Turning;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    /// A child's angle and spin are relative to its parent.
    pub turning: Turning,
    /// The angle that the next step turns it to.
    pub target: Option<f32>,
    /// How far the last step turned it.
    pub turned: f64,
    /// At the time `t` of a step, its angle is `turning.angle + rate * t`. Between steps the rate is 0.
    pub rate: f64,
    pub link: Option<Link>,

    // The rest follows from the frames and shapes of its family.
    /// The body at the top, and the next of those under that, by slot.
    pub root: u32,
    pub next: Option<u32>,
    pub kin: Kin,
    /// Its angle in the world, with the cosine and sine of that, and its position from the root's.
    pub angle: f64,
    pub rotation: DVec2,
    pub arm: DVec2,
    /// For a body that tumbles: its center of mass before it is turned, and one over its moment of inertia about that.
    pub center: DVec2,
    pub inverse_inertia: f64,
    pub girth: Girth,
}

/// What lets an edit of one part cost in proportion to what is attached to that, and not to its whole family.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Kin {
    /// One of its children, and the next child of its parent, in no set order.
    pub child: Option<u32>,
    pub sibling: Option<u32>,
    /// For a root that has any: the last of those under it, and their number.
    pub last: u32,
    pub count: u32,
}

impl Kin {
    pub const NONE: Self = Self { child: None, sibling: None, last: 0, count: 0 };
}

/// The measures of the own solid of a body that tumbles, which no turn changes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Girth {
    /// How far its core reaches from its center of mass, and how far its surface does.
    pub core: f32,
    pub radius: f32,
    /// Its [least extent](crate::geometry::PlacedShape::min_extent).
    pub extent: f32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    pub parent: u32,
    /// In the parent's frame.
    pub offset: Vec2,
}

impl Frame {
    pub const NONE: Self = Self {
        turning: Turning::NONE,
        target: None,
        turned: 0.0,
        rate: 0.0,
        link: None,
        root: 0,
        next: None,
        kin: Kin::NONE,
        angle: 0.0,
        rotation: DVec2::X,
        arm: DVec2::ZERO,
        center: DVec2::ZERO,
        inverse_inertia: 0.0,
        girth: Girth { core: 0.0, radius: 0.0, extent: 0.0 },
    };

    /// The way from its position to its center of mass.
    #[inline(always)]
    pub fn center_arm(&self) -> DVec2 {
        self.rotation.rotate(self.center)
    }
}
