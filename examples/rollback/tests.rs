use breakout_core::{Rng, Vec2};
use ggrs::{GgrsError, GgrsRequest, SessionBuilder};

use crate::link::{Link, look_up};
use crate::peer::{Netplay, Peer, Timeline};
use crate::rules::Pong;

const FRAMES: usize = 10_000;

/// GGRS rolls back 7 frames in every frame, and compares the checksums. `meddle` runs before each step.
fn sync_test(mut meddle: impl FnMut(&mut Pong)) -> Result<Timeline, GgrsError> {
    let mut session = SessionBuilder::<Netplay>::new().with_check_distance(7).start_synctest_session()?;
    let (mut timeline, mut rng) = (Timeline::new().unwrap(), Rng::new(1));
    for _ in 0..FRAMES {
        for player in 0..2 {
            let fumble = (rng.below(5) == 0).then(|| rng.below(3) as i8 - 1);
            session.add_local_input(player, fumble.unwrap_or(timeline.pong.computer(player).unwrap()))?;
        }
        for request in session.advance_frame()? {
            if matches!(request, GgrsRequest::AdvanceFrame { .. }) {
                meddle(&mut timeline.pong);
            }
            timeline.obey(request).unwrap();
        }
    }
    Ok(timeline)
}

#[test]
fn ten_thousand_frames_play_the_same_after_every_rollback() {
    let Timeline { pong, rollbacks, checksums } = sync_test(|_| {}).unwrap();
    assert_eq!(checksums.len(), FRAMES);
    assert!(rollbacks > 9_900, "{rollbacks} rollbacks");
    assert!(pong.returns > 20 && pong.score.iter().all(|&points| points > 0), "too little happened");
}

#[test]
fn one_bit_that_a_replayed_frame_does_not_repeat_is_caught() {
    let mut visits = 0;
    let result = sync_test(|pong| {
        visits += u32::from(pong.world.steps() == 500);
        if pong.world.steps() == 500 && visits == 3 {
            let Vec2 { x, y } = pong.world.body(pong.ball).unwrap().velocity();
            pong.world.set_velocity(pong.ball, [x.next_up(), y]).unwrap();
        }
    });
    assert!(matches!(result, Err(GgrsError::MismatchedChecksum { current_frame: 501..510, .. })));
}

fn peers(edit_right: impl FnOnce(&mut Link)) -> [Peer; 2] {
    let [left, mut right] = crate::loopback::links().unwrap();
    edit_right(&mut right);
    [left, right].map(|link| Peer::new(link, |link| link).unwrap())
}

/// Tries for at least 20 seconds.
fn eventually<T>(mut attempt: impl FnMut() -> Option<T>) -> T {
    let attempt = |_| {
        std::thread::sleep(std::time::Duration::from_millis(2));
        attempt()
    };
    (0..10_000).find_map(attempt).expect("it never happened")
}

fn playing(mut peers: [Peer; 2]) -> [Peer; 2] {
    eventually(|| {
        peers.iter_mut().for_each(|peer| peer.tick(0).unwrap());
        peers.iter().all(|peer| peer.confirmed_frames > 10).then_some(())
    });
    peers
}

fn ending_of(peer: &mut Peer) -> String {
    eventually(|| peer.tick(0).err()).to_string()
}

#[test]
fn two_players_on_one_side_or_with_other_physics_are_both_refused() {
    let cases: [(fn(&mut Link), _); 2] = [
        (|link| link.me.player = 0, "the same side"),
        (|link| link.me.physics_revision += 1, "physics revision"),
    ];
    for (edit, cause) in cases {
        let [mut left, mut right] = peers(edit);
        let _ = right.tick(0);
        assert!(ending_of(&mut left).contains(cause));
        drop(left);
        assert!(ending_of(&mut right).contains(cause));
    }
}

#[test]
fn a_player_hears_that_the_other_is_silent_is_back_and_has_left() {
    let [mut left, mut right] = playing(peers(|_| {}));
    eventually(|| left.tick(0).ok().filter(|()| left.is_silent));
    eventually(|| right.tick(0).and(left.tick(0)).ok().filter(|()| !left.is_silent));
    drop(right);
    assert_eq!(ending_of(&mut left), "the other player has left");
}

#[test]
fn a_peer_may_be_named_by_its_host() {
    assert_eq!(look_up("localhost:7000"), Ok(([127, 0, 0, 1], 7000).into()));
    assert!(look_up("localhost").unwrap_err().starts_with("cannot find the peer"));
}

#[test]
fn peers_on_one_machine_listen_on_loopback_alone_and_meet_under_any_of_its_names() {
    for hosts in [["127.0.1.1", "127.0.1.1"], ["localhost", "127.0.1.1"]] {
        // The left player is told the right one's port once that has one. Until then it sends nothing.
        let mut left = Link::toward(look_up(&format!("{}:1", hosts[0])).unwrap(), 0, 0).unwrap();
        let port = left.socket.local_addr().unwrap().port();
        let right = Link::toward(look_up(&format!("{}:{port}", hosts[1])).unwrap(), 0, 1).unwrap();
        left.other.set_port(right.socket.local_addr().unwrap().port());
        assert!([&left, &right].iter().all(|link| link.socket.local_addr().unwrap().ip().is_loopback()));
        playing([left, right].map(|link| Peer::new(link, |link| link).unwrap()));
    }
}
