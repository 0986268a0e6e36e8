//! Pong on GGRS. All that rollback asks of the game is `clone`, `clone_from`, a checksum and a step.

use std::net::SocketAddr;
use std::time::Duration;

use breakout_core::Checksum;
use breakout_minifb::Result;
use ggrs::{
    Config, DesyncDetection, GgrsEvent, GgrsRequest, NonBlockingSocket, P2PSession, PlayerType,
    PredictRepeatLast, SessionBuilder, SessionState,
};

use crate::link::{Ending, Link};
use crate::rules::Pong;

const DT: f32 = 1.0 / 60.0;
/// How long the other player may be silent.
const PATIENCE: Duration = Duration::from_secs(5);

pub struct Netplay;

impl Config for Netplay {
    type Input = i8;
    type InputPredictor = PredictRepeatLast;
    type State = Pong;
    type Address = SocketAddr;
}

fn checksum(pong: &Pong) -> u64 {
    Checksum::new()
        .u64(pong.world.checksum())
        .u64(pong.score[0])
        .u64(pong.score[1])
        .u64(pong.returns)
        .finish()
}

/// A game that saves, restores and steps as GGRS tells it to.
pub struct Timeline {
    pub pong: Pong,
    pub rollbacks: u64,
    /// The checksum after each frame so far.
    pub checksums: Vec<u64>,
}

impl Timeline {
    pub fn new() -> Result<Self> {
        Ok(Self { pong: Pong::new()?, rollbacks: 0, checksums: Vec::new() })
    }

    pub fn obey(&mut self, request: GgrsRequest<Netplay>) -> Result {
        match request {
            GgrsRequest::SaveGameState { cell, frame } => {
                cell.save(frame, Some(self.pong.clone()), Some(checksum(&self.pong).into()));
            }
            GgrsRequest::LoadGameState { cell, frame } => {
                self.pong.clone_from(&*cell.data().ok_or("GGRS asked for a frame that was never saved")?);
                self.checksums.truncate(frame as usize);
                self.rollbacks += 1;
            }
            GgrsRequest::AdvanceFrame { inputs } => {
                // The other peer could send any number.
                self.pong.step([inputs[0].0.signum(), inputs[1].0.signum()], DT)?;
                self.checksums.push(checksum(&self.pong));
            }
        }
        Ok(())
    }
}

/// One end of a match.
pub struct Peer {
    pub timeline: Timeline,
    /// 0 for the left paddle, and 1 for the right.
    pub player: usize,
    /// How many frames were played with both players' real input, and so will never be rolled back.
    pub confirmed_frames: usize,
    /// Whether nothing has come from the other player for half a second.
    pub is_silent: bool,
    session: P2PSession<Netplay>,
    ending: Ending,
    ticks_to_wait: u32,
}

impl Peer {
    /// `wrap` may put something between GGRS and the link.
    pub fn new<Socket: NonBlockingSocket<SocketAddr> + 'static>(
        link: Link,
        wrap: impl FnOnce(Link) -> Socket,
    ) -> Result<Self> {
        let (player, other, ending) = (link.me.player, link.other, link.ending.clone());
        let session = SessionBuilder::new()
            .with_input_delay(1)
            .with_disconnect_timeout(PATIENCE)
            .with_desync_detection_mode(DesyncDetection::On { interval: 30 })
            .add_player(PlayerType::Local, player)?
            .add_player(PlayerType::Remote(other), 1 - player)?
            .start_p2p_session(wrap(link))?;
        Ok(Self {
            timeline: Timeline::new()?,
            player,
            confirmed_frames: 0,
            is_silent: false,
            session,
            ending,
            ticks_to_wait: 0,
        })
    }

    pub fn is_connected(&self) -> bool {
        self.session.current_state() == SessionState::Running
    }

    /// Plays a frame, unless this peer has to wait for the other.
    pub fn tick(&mut self, steer: i8) -> Result {
        self.session.poll_remote_clients();
        if let Some(reason) = self.ending.get() {
            return Err(reason.as_str().into());
        }
        for event in self.session.events() {
            match event {
                GgrsEvent::WaitRecommendation { skip_frames } => self.ticks_to_wait = skip_frames,
                GgrsEvent::NetworkInterrupted { .. } => self.is_silent = true,
                GgrsEvent::NetworkResumed { .. } => self.is_silent = false,
                GgrsEvent::Disconnected { .. } => {
                    return Err(format!("the other player has been silent for {PATIENCE:?}").into());
                }
                GgrsEvent::DesyncDetected { frame, .. } => {
                    return Err(format!("the peers disagree at frame {frame}").into());
                }
                _ => {}
            }
        }
        if self.ticks_to_wait > 0 {
            self.ticks_to_wait -= 1;
        } else if self.is_connected() {
            self.session.add_local_input(self.player, steer)?;
            self.session.advance_frame()?.into_iter().try_for_each(|request| self.timeline.obey(request))?;
            self.confirmed_frames =
                (self.session.confirmed_frame() + 1).min(self.session.current_frame()) as usize;
        }
        Ok(())
    }
}
