use breakout_core::{Rng, Vec2};
use ggrs::{GgrsError, GgrsRequest, SessionBuilder};

use crate::peer::{Netplay, Timeline};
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
