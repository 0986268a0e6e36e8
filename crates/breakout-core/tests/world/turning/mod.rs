//! Angles and spin, attached bodies, grounds, rolling, belts and ropes.

mod errors;
mod families;
mod grounds;
mod rolling;
mod ropes;
mod spin;
