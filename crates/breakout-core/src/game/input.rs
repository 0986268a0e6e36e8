//! What goes into a game, and what comes of it.

/// What the player does in one tick. The default is nothing.
///
/// ```
/// let mut input = breakout_core::game::Input::default();
/// input.left = true;
/// input.launch = true;
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Input {
    /// Moves the paddle left, on every tick that it is set.
    pub left: bool,
    /// Moves the paddle right, on every tick that it is set.
    pub right: bool,
    /// The x that the paddle's center moves toward, unless `left` or `right` is set.
    pub pointer: Option<i16>,
    /// Launches the balls on the paddle, and fires the weapon. Under the second [rules](super::Rules), it also goes on from
    /// the level where a game was lost, after a second.
    pub launch: bool,
    /// Pauses or resumes. Set it for one tick for each press.
    pub pause: bool,
    /// Starts the game again. Set it for one tick for each press.
    pub restart: bool,
    /// Gives up the level for the next one, in the modern game. Set it for one tick for each press.
    pub skip: bool,
}

impl Input {
    /// The pointer, unless a key overrules it.
    pub(super) fn steering_pointer(self) -> Option<f32> {
        self.pointer.filter(|_| !self.left && !self.right).map(f32::from)
    }
}

/// How a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Outcome {
    /// It is not over.
    Playing,
    /// No level is left.
    Won,
    /// No life is left.
    Lost,
    /// No level is left, but one was skipped. Under the first [rules](super::Rules), that is a win.
    Finished,
}
