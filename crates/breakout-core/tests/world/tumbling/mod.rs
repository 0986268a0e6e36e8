//! Bodies that tumble, and the soundness of the solver that they brought.

mod mass;
mod motion;
mod soundness;
