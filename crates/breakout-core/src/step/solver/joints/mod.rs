//! The joints of an island. Passes would let a light link stretch under a heavy load, so each mechanism is solved exactly: first by
//! itself, and then again after each pass over the contacts.

mod contacts;
mod energy;
mod factor;
mod law;
mod linkage;
mod order;
mod rows;
mod shifts;
mod solver;
mod stiffening;
mod tables;
mod velocities;

pub(super) use solver::JointSolver;
