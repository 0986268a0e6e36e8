//! GGRS's sync test, with its requests served as `bevy_ggrs` serves them: entities first, then clones of the resources, and
//! then a mapping of the entities that were spawned again.

use bevy_ecs::entity::{EntityHashMap, EntityHashSet, MapEntities};
use bevy_ecs::schedule::ScheduleLabel;
use ggrs::{GgrsRequest, PlayerType, SessionBuilder};

use crate::playground::{self, Game};
use crate::support::*;

const ROLLBACK_FRAMES: usize = 7;

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct Advance;

struct Config;

impl ggrs::Config for Config {
    type Input = u8;
    type InputPredictor = ggrs::PredictRepeatLast;
    type State = ();
    type Address = ();
}

struct Saved {
    entities: Vec<Entity>,
    physics: PhysicsSnapshot,
    game: Game,
}

fn entities(world: &mut World) -> Vec<Entity> {
    let mut all = world.query_filtered::<Entity, Or<(With<Transform>, With<DistanceJoint>)>>();
    all.iter(world).collect()
}

/// Returns how many entities it had to spawn again.
fn load(world: &mut World, saved: &Saved) -> usize {
    let known: EntityHashSet = saved.entities.iter().copied().collect();
    entities(world)
        .into_iter()
        .filter(|entity| !known.contains(entity))
        .for_each(|entity| _ = world.try_despawn(entity));
    let gone: Vec<_> = known.into_iter().filter(|&entity| world.get_entity(entity).is_err()).collect();
    let mut map: EntityHashMap<_> =
        gone.into_iter().map(|entity| (entity, world.spawn_empty().id())).collect();
    let (mut physics, mut game) = (saved.physics.clone(), saved.game.clone());
    MapEntities::map_entities(&mut physics, &mut map);
    MapEntities::map_entities(&mut game, &mut map);
    let restored = physics.restore(world);
    assert!(restored.spawned.is_empty() && restored.newer.is_empty());
    world.insert_resource(game);
    map.len()
}

fn run(frames: u32, crates: usize) {
    let mut app = app_with(PhysicsPlugin::new(Advance));
    playground::start(&mut app, Advance, crates);
    let builder =
        SessionBuilder::<Config>::new().with_num_players(1).unwrap().with_check_distance(ROLLBACK_FRAMES);
    let mut session = builder.add_player(PlayerType::Local, 0).unwrap().start_synctest_session().unwrap();
    let (mut saves, mut respawned, mut steps) = (std::collections::BTreeMap::new(), 0, 0);
    for frame in 0..frames {
        session.add_local_input(0, (frame / 45 % 4) as u8).unwrap();
        let world = app.world_mut();
        for request in session.advance_frame().expect("no checksum differs") {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    cell.save(frame, None, Some(playground::checksum(world).into()));
                    let saved = Saved {
                        entities: entities(world),
                        physics: PhysicsSnapshot::save(world),
                        game: world.resource::<Game>().clone(),
                    };
                    saves.insert(frame % 16, saved);
                }
                GgrsRequest::LoadGameState { frame, .. } => respawned += load(world, &saves[&(frame % 16)]),
                GgrsRequest::AdvanceFrame { inputs } => {
                    world.resource_mut::<Game>().input =
                        (f32::from(inputs[0].0 & 2) - 1.0, inputs[0].0 & 1 == 1);
                    world.resource_mut::<Time>().advance_by(std::time::Duration::from_secs(1) / 60);
                    world.run_schedule(Advance);
                    steps += 1;
                }
            }
        }
        app.update();
    }
    let [_, hits, breaks, snaps] = app.world().resource::<Game>().heard;
    println!(
        "{frames} frames, {steps} steps, {respawned} entities spawned again, {} hits, {breaks} breaks, {snaps} snaps",
        hits / 2
    );
    assert!(steps > 7 * frames && respawned > 0 && hits > 0 && snaps > 0);
}

#[test]
fn a_small_game_passes_the_sync_test() {
    run(120, 12);
}

#[test]
#[ignore = "takes minutes"]
fn a_hundred_tumbling_bodies_pass_the_sync_test_for_a_minute() {
    run(3600, 100);
}
