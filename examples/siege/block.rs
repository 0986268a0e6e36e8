//! What towers are made of. Lengths are pixels, with y down.

use std::f32::consts::PI;

use breakout_core::{Body, Combine, Shape, Vec2};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Material {
    Wood,
    Stone,
    Ice,
    /// The round fellows whom the player must knock out.
    Guard,
}

impl Material {
    /// Mass for each thousand square pixels.
    fn density(self) -> f32 {
        match self {
            Self::Wood | Self::Guard => 1.0,
            Self::Stone => 2.5,
            Self::Ice => 0.9,
        }
    }

    /// The energy that each square pixel absorbs before it breaks.
    fn toughness(self) -> f32 {
        match self {
            Self::Wood => 80.0,
            Self::Stone => 260.0,
            Self::Ice => 22.0,
            Self::Guard => 8.0,
        }
    }
}

#[derive(Clone, Copy)]
pub enum Figure {
    Slab(Vec2),
    /// A triangle of this width and height, with its point up.
    Wedge(Vec2),
    Ball(f32),
}

impl Figure {
    pub fn size(self) -> Vec2 {
        match self {
            Self::Slab(size) | Self::Wedge(size) => size,
            Self::Ball(radius) => Vec2::splat(2.0 * radius),
        }
    }

    pub fn area(self) -> f32 {
        self.size().element_product()
            * match self {
                Self::Slab(_) => 1.0,
                Self::Wedge(_) => 0.5,
                Self::Ball(_) => PI / 4.0,
            }
    }

    fn shape(self) -> Shape {
        match self {
            Self::Slab(size) => Shape::rect(size),
            Self::Wedge(size) => {
                Shape::polygon([[-0.5, 0.5], [0.0, -0.5], [0.5, 0.5]].map(|corner| size * Vec2::from(corner)))
            }
            Self::Ball(radius) => Shape::circle(radius),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Block {
    pub material: Material,
    pub figure: Figure,
}

impl Block {
    /// The energy that breaks it.
    pub fn strength(self) -> f32 {
        self.material.toughness() * self.figure.area()
    }

    pub fn body(self) -> Body {
        let mass = self.material.density() * self.figure.area() / 1000.0;
        let body = Body::dynamic(self.figure.shape()).tumbles(true).mass(mass);
        let body = match self.material {
            Material::Ice => body.friction(0.2).friction_combine(Combine::Min),
            _ => body.friction(0.6),
        };
        if matches!(self.figure, Figure::Ball(_)) { body.rolling_resistance(0.1) } else { body }
    }
}
