//! Both peers in one process, over a bad connection of its own making.

use std::net::{Ipv4Addr, SocketAddr, UdpSocket};
use std::time::{Duration, Instant};

use breakout_core::Rng;
use breakout_minifb::Result;
use ggrs::{Message, NonBlockingSocket};

use crate::peer::Peer;

const FRAMES: usize = 3_600;
const MIN_ROLLBACKS: u64 = 100;
const TIME_LIMIT: Duration = Duration::from_secs(60);
const PERCENT_DROPPED: u32 = 10;

/// Real UDP on 127.0.0.1, which drops some packets and holds the rest back, so that they overtake each other.
struct BadSocket {
    socket: UdpSocket,
    /// Each with how many more polls it waits for.
    held: Vec<(u32, Vec<u8>, SocketAddr)>,
    rng: Rng,
}

impl BadSocket {
    fn open(seed: u64) -> Result<Self> {
        let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?;
        socket.set_nonblocking(true)?;
        Ok(Self { socket, held: Vec::new(), rng: Rng::new(seed) })
    }
}

impl NonBlockingSocket<SocketAddr> for BadSocket {
    fn send_to(&mut self, message: &Message, address: &SocketAddr) {
        if self.rng.below(100) >= PERCENT_DROPPED
            && let Ok(packet) = postcard::to_allocvec(message)
        {
            // A peer polls twice in a tick, so this is 2 to 6 ticks.
            self.held.push((4 + self.rng.below(9), packet, *address));
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(SocketAddr, Message)> {
        self.held.iter_mut().for_each(|(wait, ..)| *wait -= 1);
        for (_, packet, address) in self.held.extract_if(.., |(wait, ..)| *wait == 0) {
            // One that cannot be sent is one more dropped packet.
            let _ = self.socket.send_to(&packet, address);
        }
        let (mut buffer, mut messages) = ([0; 4_096], Vec::new());
        while let Ok((length, from)) = self.socket.recv_from(&mut buffer) {
            messages.extend(postcard::from_bytes(&buffer[..length]).map(|message| (from, message)));
        }
        messages
    }
}

/// Plays a minute of Pong, much faster than life, and fails unless the peers agree on every confirmed frame.
pub fn play() -> Result {
    let (left, right) = (BadSocket::open(1)?, BadSocket::open(2)?);
    let (left_address, right_address) = (left.socket.local_addr()?, right.socket.local_addr()?);
    let mut peers = [Peer::new(0, left, right_address)?, Peer::new(1, right, left_address)?];
    let start = Instant::now();
    while peers.iter().any(|peer| peer.confirmed_frames < FRAMES) {
        if start.elapsed() > TIME_LIMIT {
            return Err(format!("the peers did not confirm {FRAMES} frames in {TIME_LIMIT:?}").into());
        }
        for peer in &mut peers {
            peer.tick(peer.timeline.pong.computer(peer.player)?)?;
        }
        std::thread::sleep(Duration::from_micros(200));
    }

    let frames = peers[0].confirmed_frames.min(peers[1].confirmed_frames);
    let [left, right] = peers.each_ref().map(|peer| &peer.timeline.checksums[..frames]);
    let rollbacks: u64 = peers.iter().map(|peer| peer.timeline.rollbacks).sum();
    let frame = frames - 1;
    let checksums = [left[frame], right[frame]].map(|checksum| format!("{checksum:016x}"));
    println!("{}", serde_json::json!({ "frame": frame, "rollbacks": rollbacks, "checksums": checksums }));
    if left != right {
        return Err("the peers disagree".into());
    }
    if rollbacks < MIN_ROLLBACKS {
        return Err(format!("{rollbacks} rollbacks are too few to prove anything").into());
    }
    Ok(())
}
