//! Both peers in one process, over a bad connection of its own making.

use std::net::{Ipv4Addr, SocketAddr, UdpSocket};
use std::time::{Duration, Instant};

use breakout_core::Rng;
use breakout_minifb::Result;
use ggrs::{Message, NonBlockingSocket};

use crate::link::Link;
use crate::peer::Peer;

const FRAMES: usize = 3_600;
const MIN_ROLLBACKS: u64 = 100;
const TIME_LIMIT: Duration = Duration::from_secs(60);
const PERCENT_DROPPED: u32 = 10;

/// Drops some packets and holds the rest back, so that they overtake each other.
struct BadLink {
    link: Link,
    /// Each with how many more polls it waits for.
    held: Vec<(u32, Message, SocketAddr)>,
    rng: Rng,
}

impl NonBlockingSocket<SocketAddr> for BadLink {
    fn send_to(&mut self, message: &Message, address: &SocketAddr) {
        if self.rng.below(100) >= PERCENT_DROPPED {
            // A peer polls twice in a tick, so this is 2 to 6 ticks.
            self.held.push((4 + self.rng.below(9), message.clone(), *address));
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(SocketAddr, Message)> {
        self.held.iter_mut().for_each(|(wait, ..)| *wait -= 1);
        for (_, message, address) in self.held.extract_if(.., |(wait, ..)| *wait == 0) {
            self.link.send_to(&message, &address);
        }
        self.link.receive_all_messages()
    }
}

/// Both ends of real UDP on 127.0.0.1.
pub fn links() -> Result<[Link; 2]> {
    let (left, right) =
        (UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?, UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?);
    let (left_address, right_address) = (left.local_addr()?, right.local_addr()?);
    Ok([Link::new(left, 0, right_address)?, Link::new(right, 1, left_address)?])
}

/// Plays a minute of Pong, much faster than life, and fails unless the peers agree on every confirmed frame.
pub fn play() -> Result {
    let [left, right] = links()?;
    let spoil = |link: Link| BadLink { rng: Rng::new(link.me.player as u64 + 1), link, held: Vec::new() };
    let mut peers = [Peer::new(left, spoil)?, Peer::new(right, spoil)?];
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
