//! The home of the examples and benchmarks, and of the tests of the code in the manual.

#[cfg(doctest)]
#[doc = include_str!("../docs/engines.md")]
mod engines {}
