//! The home of the examples and benchmarks, and of the tests of the code in the manual.

#[cfg(doctest)]
#[doc = include_str!("../docs/engines.md")]
mod engines {}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
mod readme {}

#[cfg(doctest)]
#[doc = include_str!("../docs/tutorial.md")]
mod tutorial {}

#[cfg(doctest)]
#[doc = include_str!("../docs/chapter.md")]
mod chapter {}

#[cfg(doctest)]
#[doc = include_str!("../docs/determinism.md")]
mod determinism {}

#[cfg(doctest)]
#[doc = include_str!("../docs/game.md")]
mod game {}

#[cfg(doctest)]
#[doc = include_str!("../docs/replays.md")]
mod replays {}

#[cfg(doctest)]
#[doc = include_str!("../docs/step.md")]
mod step {}

#[cfg(doctest)]
#[doc = include_str!("../docs/queries.md")]
mod queries {}

#[cfg(doctest)]
#[doc = include_str!("../docs/tiles.md")]
mod tiles {}

#[cfg(doctest)]
#[doc = include_str!("../docs/recipes.md")]
mod recipes {}

#[cfg(doctest)]
#[doc = include_str!("../docs/turning.md")]
mod turning {}

#[cfg(doctest)]
#[doc = include_str!("../docs/joints.md")]
mod joints {}

#[cfg(doctest)]
#[doc = include_str!("../docs/contacts.md")]
mod contacts {}

#[cfg(doctest)]
#[doc = include_str!("../docs/maps.md")]
mod maps {}

#[cfg(doctest)]
#[doc = include_str!("../crates/breakout-core/README.md")]
#[doc = include_str!("../crates/breakout-maps/README.md")]
mod crate_readmes {}
