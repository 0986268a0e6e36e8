//! What the second rules decide at the instant of a contact.

use super::state::State;
use crate::game::levels::{Bonus, BrickKind};
use crate::{Contact, Party, Response};

impl State {
    pub fn respond(&self, &Contact { a, b, .. }: &Contact) -> Response {
        match () {
            () if self.has(Bonus::Energy) && self.is_burnable(a, b) => Response::PIERCE,
            () if b.id == self.paddle && self.has(Bonus::Sticky) => Response::STOP,
            () => Response::BOUNCE,
        }
    }

    /// Whether `ball` is a ball, and `target` a brick that an energy ball goes through.
    pub fn is_burnable(&self, ball: Party, target: Party) -> bool {
        self.balls().any(|(_, it)| it.id == ball.id)
            && self.brick_of(target).is_some_and(|(_, brick)| brick.kind() != BrickKind::Indestructible)
    }
}
