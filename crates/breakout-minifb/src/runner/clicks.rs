//! Every press and release of the mouse button, on X11. minifb keeps only the button's last state, which loses a quick click.

use raw_window_handle::{HasWindowHandle, RawWindowHandle};
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{ConnectionExt, CreateWindowAux, EventMask, WindowClass};
use x11rb::rust_connection::RustConnection;

use crate::error::Result;

const LEFT_BUTTON: u8 = 1;
/// Larger than any window.
const COVER: u16 = i16::MAX as u16;

pub(super) struct Clicks(RustConnection);

impl Clicks {
    /// Only one client can hear a window's presses, so this covers it with an unseen child. A window that is not X11's has none.
    pub fn of(window: &minifb::Window) -> Result<Option<Self>> {
        let Ok(RawWindowHandle::Xlib(handle)) = window.window_handle().map(|it| it.as_raw()) else {
            return Ok(None);
        };
        let (connection, _) = x11rb::connect(None)?;
        let (child, parent) = (connection.generate_id()?, u32::try_from(handle.window)?);
        let events = CreateWindowAux::new().event_mask(EventMask::BUTTON_PRESS | EventMask::BUTTON_RELEASE);
        connection
            .create_window(0, child, parent, 0, 0, COVER, COVER, 0, WindowClass::INPUT_ONLY, 0, &events)?
            .check()?;
        connection.map_window(child)?.check()?;
        Ok(Some(Self(connection)))
    }

    /// Tells `set_button` of each change since the last call.
    pub fn each(&self, mut set_button: impl FnMut(bool)) -> Result {
        while let Some(event) = self.0.poll_for_event()? {
            match event {
                Event::ButtonPress(press) if press.detail == LEFT_BUTTON => set_button(true),
                Event::ButtonRelease(release) if release.detail == LEFT_BUTTON => set_button(false),
                _ => {}
            }
        }
        Ok(())
    }
}
