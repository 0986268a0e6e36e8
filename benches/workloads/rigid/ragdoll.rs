//! A person of ten capsules and nine hinges, seen from the front, about 70 tall.

use breakout_core::{Vec2, angle};

use super::parts::{Figure, Hinge, Piece, RigidScene};

/// A capsule, with its parent's place in the doll. It is hinged to that at its first end.
struct Bone {
    parent: usize,
    ends: [[f32; 2]; 2],
    radius: f32,
    limits: [f32; 2],
}

const TORSO: Figure = Figure::Capsule { end: Vec2::new(0.0, 8.0), radius: 5.0 };

/// They follow the torso, which is at the origin. Only bones that share a hinge overlap.
const BONES: [Bone; 9] = [
    // The head.
    Bone { parent: 0, ends: [[0.0, -16.0], [0.0, -20.0]], radius: 4.5, limits: [-0.5, 0.5] },
    // The arms, each with its forearm.
    Bone { parent: 0, ends: [[7.0, -9.0], [16.0, -2.0]], radius: 2.5, limits: [-1.5, 0.8] },
    Bone { parent: 2, ends: [[16.0, -2.0], [25.0, 5.0]], radius: 2.5, limits: [-2.0, 0.1] },
    Bone { parent: 0, ends: [[-7.0, -9.0], [-16.0, -2.0]], radius: 2.5, limits: [-0.8, 1.5] },
    Bone { parent: 4, ends: [[-16.0, -2.0], [-25.0, 5.0]], radius: 2.5, limits: [-0.1, 2.0] },
    // The thighs, each with its shin.
    Bone { parent: 0, ends: [[4.0, 12.0], [6.0, 27.0]], radius: 3.0, limits: [-1.2, 0.3] },
    Bone { parent: 6, ends: [[6.0, 27.0], [8.0, 42.0]], radius: 3.0, limits: [-0.1, 2.0] },
    Bone { parent: 0, ends: [[-4.0, 12.0], [-6.0, 27.0]], radius: 3.0, limits: [-0.3, 1.2] },
    Bone { parent: 8, ends: [[-6.0, 27.0], [-8.0, 42.0]], radius: 3.0, limits: [-2.0, 0.1] },
];

impl RigidScene {
    pub(super) fn add_ragdoll(&mut self, at: Vec2, tilt: f32) {
        let torso = self.pieces.len();
        let place = |point: Vec2| at + angle::rotate(point, tilt);
        self.pieces.push(Piece { angle: tilt, ..Piece::new(TORSO, at) });
        for Bone { parent, ends, radius, limits } in BONES {
            let [first, second] = ends.map(Vec2::from);
            let (parent, child) = (Some(torso + parent), self.pieces.len());
            let figure = Figure::Capsule { end: (second - first) / 2.0, radius };
            self.pieces.push(Piece { angle: tilt, ..Piece::new(figure, place(first.midpoint(second))) });
            self.hinges.push(Hinge { parent, child, at: place(first), limits: Some(limits) });
        }
    }
}
