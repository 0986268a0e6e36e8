use bevy_math::Mat2;
use breakout_core::{Ground, Result, Shape};

use super::stretch::{is_oval, oval_outline, stretch_ground, stretch_shape};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Geometry {
    Shape(Shape),
    Ground(Ground),
}

impl Geometry {
    /// Whether it is a ground once it is stretched. A static oval is, as a ground can follow its curve more closely.
    pub fn gives_ground(&self, linear: Mat2, is_static: bool) -> bool {
        match self {
            Self::Shape(shape) => is_static && is_oval(shape, linear),
            Self::Ground(_) => true,
        }
    }

    #[cfg(feature = "levels")]
    pub fn shifted(self, by: bevy_math::Vec2) -> Result<Self> {
        Ok(match self {
            _ if by == bevy_math::Vec2::ZERO => self,
            Self::Shape(shape) => Self::Shape(shape.shifted(by)),
            Self::Ground(ground) => {
                let points = ground.points().iter().map(|&point| point + by);
                Self::Ground(if ground.is_outline() {
                    Ground::outline(points)
                } else {
                    Ground::chain(points)
                }?)
            }
        })
    }

    pub fn stretched(&self, linear: Mat2, is_static: bool) -> Result<Self> {
        Ok(match self {
            Self::Ground(ground) => Self::Ground(stretch_ground(ground, linear)?),
            Self::Shape(shape) if self.gives_ground(linear, is_static) => {
                Self::Ground(oval_outline(shape, linear)?)
            }
            Self::Shape(shape) => Self::Shape(stretch_shape(shape, linear)),
        })
    }
}
