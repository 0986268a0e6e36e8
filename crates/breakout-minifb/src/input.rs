//! The keys and the mouse, as one tick sees them.

use breakout_core::Vec2;

/// A key or button that a game can read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Key {
    /// The left arrow, or A.
    Left,
    /// The right arrow, or D.
    Right,
    /// The up arrow, or W.
    Up,
    /// The down arrow, or S.
    Down,
    /// The space bar.
    Space,
    /// The left mouse button.
    Click,
    /// P.
    Pause,
    /// R.
    Restart,
    /// N.
    Next,
    /// X, or the left shift key.
    Action,
    /// C, or in a window the left control key.
    Attack,
}

/// What the player does in one tick. A tap too quick to last a tick is still seen, once.
///
/// A game that plays itself builds one:
///
/// ```
/// use breakout_minifb::{Input, Key};
///
/// let input = Input::new().hold(Key::Left, true).press(Key::Space, true);
/// assert_eq!(input.direction().x, -1.0);
/// assert!(input.is_pressed(Key::Space) && !input.is_pressed(Key::Left));
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Input {
    held: u16,
    pressed: u16,
    pointer: Option<Vec2>,
    pointer_moved: bool,
}

impl Input {
    /// No key, and no pointer.
    pub fn new() -> Self {
        Self::default()
    }

    /// Holds `key` down, if `condition` is true.
    pub fn hold(self, key: Key, condition: bool) -> Self {
        Self { held: self.held | bit(key, condition), ..self }
    }

    /// Presses `key` in this tick, if `condition` is true.
    pub fn press(self, key: Key, condition: bool) -> Self {
        Self { pressed: self.pressed | bit(key, condition), ..self }
    }

    /// Moves the pointer to `position`.
    pub fn point_at(self, position: impl Into<Vec2>) -> Self {
        Self { pointer: Some(position.into()), pointer_moved: true, ..self }
    }

    /// The input of a later tick in which nothing happens: no key is down, and the pointer lies where it is.
    pub fn at_rest(&self) -> Self {
        Self { pointer: self.pointer, ..Self::default() }
    }

    /// Whether `key` is down at any time in this tick.
    pub fn is_held(&self, key: Key) -> bool {
        (self.held | self.pressed) & bit(key, true) != 0
    }

    /// Whether `key` went down in this tick. Holding it does not repeat.
    pub fn is_pressed(&self, key: Key) -> bool {
        self.pressed & bit(key, true) != 0
    }

    /// The held arrows, as −1, 0 or 1 along each axis, with y down.
    pub fn direction(&self) -> Vec2 {
        let axis = |less, more| f32::from(self.is_held(more)) - f32::from(self.is_held(less));
        Vec2::new(axis(Key::Left, Key::Right), axis(Key::Up, Key::Down))
    }

    /// Where the mouse is, in the canvas's units from its top left, or `None` until it first moves.
    pub fn pointer(&self) -> Option<Vec2> {
        self.pointer
    }

    /// Whether the mouse moved in this tick.
    pub fn pointer_moved(&self) -> bool {
        self.pointer_moved
    }

    pub(crate) fn has_press(&self) -> bool {
        self.pressed != 0
    }

    /// Leaves out the keys of `stale`, which forgets each one once it is let go or pressed anew.
    pub(crate) fn without(&self, stale: &mut Self) -> Self {
        *stale = Self { held: (stale.held | stale.pressed) & self.held & !self.pressed, ..Self::default() };
        Self { held: self.held & !stale.held, ..self.clone() }
    }

    /// Hands over a tick's input, and keeps for the next one only where the pointer is.
    pub(crate) fn take(&mut self) -> Self {
        std::mem::replace(self, self.at_rest())
    }
}

fn bit(key: Key, set: bool) -> u16 {
    u16::from(set) << key as u16
}
