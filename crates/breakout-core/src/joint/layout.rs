//! Each kind lays out its own coordinates.

use super::coordinates::Layout;
use super::definition::{Joint, JointKind};
use super::{distance, drag, hinge, slider, weld, wheel};

impl Joint {
    #[inline]
    pub(crate) fn layout(&self) -> Layout {
        match self.kind {
            JointKind::Rope | JointKind::Rod | JointKind::Spring => distance::layout(self),
            JointKind::Hinge => hinge::layout(self),
            JointKind::Slider => slider::layout(self),
            JointKind::Weld => weld::layout(),
            JointKind::Wheel => wheel::layout(self),
            JointKind::Drag => drag::layout(self),
        }
    }
}
