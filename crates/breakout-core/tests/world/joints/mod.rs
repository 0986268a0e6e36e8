//! Joints: what each kind does, what they bear, and how a game handles them.

mod kinds;
mod loads;
mod play;
