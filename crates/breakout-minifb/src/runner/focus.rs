//! Tells when a window has lost the focus.

pub(super) struct Focus {
    is_reported: bool,
    is_held: bool,
}

impl Focus {
    /// On macOS, minifb 0.29 says that a window is active when it is not, which would pause a game as it gained the focus.
    pub fn on(system: &str) -> Self {
        Self { is_reported: system != "macos", is_held: false }
    }

    /// Takes what minifb says in each frame.
    pub fn was_lost(&mut self, is_active: bool) -> bool {
        std::mem::replace(&mut self.is_held, is_active) && !is_active && self.is_reported
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_loss_is_told_once_and_never_on_macos() {
        let losses = |system| {
            let mut focus = Focus::on(system);
            [false, true, false, false].map(|is_active| focus.was_lost(is_active))
        };
        assert_eq!(losses("linux"), [false, false, true, false]);
        assert_eq!(losses("macos"), [false; 4]);
    }
}
