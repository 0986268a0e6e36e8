//! Breakout in a window.
