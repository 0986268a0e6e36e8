//! The home of the examples and benchmarks, and of the tests of the code in the manual.
