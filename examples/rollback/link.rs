//! The connection to the other player. Each packet says who sent it, so a peer that cannot match this one is refused.

use std::io;
use std::net::{Ipv4Addr, SocketAddr, ToSocketAddrs, UdpSocket};
use std::sync::{Arc, OnceLock};

use ggrs::{Message, NonBlockingSocket};
use serde::{Deserialize, Serialize};

/// How often a goodbye is sent, as a packet may be lost.
const GOODBYES: usize = 3;

/// What two peers must check of each other.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Identity {
    pub physics_revision: u32,
    pub player: usize,
}

#[derive(Serialize, Deserialize)]
struct Packet {
    from: Identity,
    /// `None` says goodbye.
    message: Option<Message>,
}

/// Why the match cannot go on, once that is known.
pub type Ending = Arc<OnceLock<String>>;

pub struct Link {
    pub socket: UdpSocket,
    pub me: Identity,
    pub other: SocketAddr,
    pub ending: Ending,
}

impl Link {
    pub fn new(socket: UdpSocket, player: usize, other: SocketAddr) -> io::Result<Self> {
        socket.set_nonblocking(true)?;
        let me = Identity { physics_revision: breakout_core::PHYSICS_REVISION, player };
        Ok(Self { socket, me, other, ending: Ending::default() })
    }

    /// Listens only on the interface that leads to `other`.
    pub fn toward(mut other: SocketAddr, port: u16, player: usize) -> Result<Self, String> {
        let mut own = Ipv4Addr::LOCALHOST.into();
        if !other.ip().is_loopback() {
            // Connecting sends nothing. It only has the system choose a route.
            let probe = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0));
            let route = probe.and_then(|probe| probe.connect(other).and_then(|()| probe.local_addr()));
            own = route.map_err(|error| format!("cannot reach the peer {other}: {error}"))?.ip();
        }
        // A machine has many addresses, such as Debian's 127.0.1.1 for its name. Two peers on it meet at one of them.
        if own.is_loopback() || own == other.ip() {
            own = Ipv4Addr::LOCALHOST.into();
            other.set_ip(own);
        }
        let link = UdpSocket::bind((own, port)).and_then(|socket| Self::new(socket, player, other));
        link.map_err(|error| format!("cannot listen on {own}:{port}: {error}"))
    }

    fn send(&self, message: Option<Message>) {
        if let Ok(packet) = postcard::to_allocvec(&Packet { from: self.me, message }) {
            // One that cannot be sent is one more lost packet.
            let _ = self.socket.send_to(&packet, self.other);
        }
    }

    fn open(&self, Packet { from, message }: Packet) -> Result<Message, String> {
        let (ours, theirs) = (self.me.physics_revision, from.physics_revision);
        if ours != theirs {
            return Err(format!("the other player has physics revision {theirs}, and this game has {ours}"));
        }
        if from.player == self.me.player {
            return Err("both players chose the same side".into());
        }
        message.ok_or_else(|| "the other player has left".into())
    }
}

impl NonBlockingSocket<SocketAddr> for Link {
    fn send_to(&mut self, message: &Message, _: &SocketAddr) {
        self.send(Some(message.clone()));
    }

    fn receive_all_messages(&mut self) -> Vec<(SocketAddr, Message)> {
        let (mut buffer, mut messages) = ([0; 4_096], Vec::new());
        while let Ok((length, from)) = self.socket.recv_from(&mut buffer) {
            let packet = postcard::from_bytes(&buffer[..length]).ok().filter(|_| from == self.other);
            match packet.map(|packet| self.open(packet)) {
                Some(Ok(message)) => messages.push((from, message)),
                Some(Err(reason)) => _ = self.ending.set(reason),
                None => {}
            }
        }
        messages
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        (0..GOODBYES).for_each(|_| self.send(None));
    }
}

/// The IPv4 address of `HOST:PORT`.
pub fn look_up(peer: &str) -> Result<SocketAddr, String> {
    let mut addresses =
        peer.to_socket_addrs().map_err(|error| format!("cannot find the peer {peer:?}: {error}"))?;
    addresses.find(SocketAddr::is_ipv4).ok_or_else(|| format!("the peer {peer:?} has no IPv4 address"))
}
