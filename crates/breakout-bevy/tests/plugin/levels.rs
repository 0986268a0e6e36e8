//! Tiled and LDtk files as assets, from a folder in memory.

use std::path::Path;

use bevy_asset::io::memory::{Dir, MemoryAssetReader};
use bevy_asset::io::{AssetSourceBuilder, AssetSourceId};
use bevy_asset::{AssetApp, AssetPlugin, AssetServer, Handle, LoadState};
use breakout_maps::{Loader, Role};

use crate::support::*;

const TILESET: &str = r#"<tileset name="rock" tilewidth="10" tileheight="10" tilecount="2" columns="2">
  <tile id="1"><objectgroup><object x="0" y="10"><polygon points="0,0 10,0 10,-10"/></object></objectgroup></tile>
</tileset>"#;

fn map(row: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="4" height="2" tilewidth="10" tileheight="10">
  <tileset firstgid="1" source="../sets/rock.tsx"/>
  <layer name="Collision" width="4" height="2"><data encoding="csv">0,0,0,0,{row}</data></layer>
  <objectgroup name="Things">
    <object id="1" name="start" x="5" y="5"><properties><property name="lives" type="int" value="3"/></properties><point/></object>
    <object id="2" type="coin" x="20" y="0" width="4" height="4"><ellipse/></object>
    <object id="3" type="ledge" x="100" y="0" width="40" height="2" rotation="30"/>
    <object id="4" type="solid" x="200" y="0"><polygon points="0,0 30,0 10,10 0,30"/></object>
  </objectgroup>
</map>"#
    )
}

fn loader() -> Loader<'static> {
    Loader::new().rules(|item| match () {
        () if item.is("coin") => Role::SENSOR.user_data(5),
        () if item.is("ledge") => Role::ONE_WAY.friction(0.5).layer(2),
        () if item.tile.is_some() => item.by_default().friction(0.25),
        () => item.by_default(),
    })
}

fn app_reading(files: &[(&str, &str)]) -> (App, Dir) {
    let (mut app, folder) = (App::new(), Dir::default());
    files.iter().for_each(|(path, text)| folder.insert_asset_text(Path::new(path), text));
    let root = folder.clone();
    let source = AssetSourceBuilder::new(move || Box::new(MemoryAssetReader { root: root.clone() }));
    app.register_asset_source(AssetSourceId::Default, source)
        .add_plugins((TaskPoolPlugin::default(), AssetPlugin::default(), TimePlugin))
        .add_plugins((PhysicsPlugin::default(), LevelPlugin::new(loader())))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
        .record::<LevelSpawned>();
    (app, folder)
}

fn server(app: &App) -> &AssetServer {
    app.world().resource()
}

#[track_caller]
fn wait(app: &mut App, is_done: impl Fn(&App) -> bool) {
    let mut frames = (0..5000).map(|_| {
        std::thread::sleep(std::time::Duration::from_millis(1));
        app.update();
        is_done(app)
    });
    assert!(frames.any(|is_done| is_done), "it never happened");
}

fn spawn_level(app: &mut App, path: &'static str, transform: Transform) -> Entity {
    let count = app.recorded::<LevelSpawned>().len();
    let root = app.spawn((LevelRoot(server(app).load(path)), transform));
    wait(app, |app| app.recorded::<LevelSpawned>().len() > count);
    root
}

fn object(app: &mut App, word: &str) -> (Entity, LevelObject) {
    let mut objects = app.world_mut().query::<(Entity, &LevelObject)>();
    objects
        .iter(app.world())
        .find(|(_, object)| object.is(word))
        .map(|(entity, object)| (entity, object.clone()))
        .unwrap()
}

#[test]
fn a_map_is_felt_as_the_bare_loader_has_it_under_any_scale() {
    let text = map("1,2,0,1");
    let (mut app, _) = app_reading(&[("maps/a.tmx", &text), ("sets/rock.tsx", TILESET)]);
    for scale in [1.0, 3.0] {
        let root = spawn_level(&mut app, "maps/a.tmx", Transform::from_scale(Vec3::splat(scale)));
        let mut bare = breakout_core::World::new();
        let read = |path: &Path| Ok(if path.ends_with("a.tmx") { text.as_str() } else { TILESET }.into());
        loader().y_up(true).scale(scale).load_with(&mut bare, "maps/a.tmx", read).unwrap();
        let mut hits = 0;
        for x in (0..240).map(|x| (x as f32 + 0.5) * scale) {
            let (from, by) = (vec2(x, 50.0), vec2(0.0, -500.0));
            let ours =
                app.physics().cast_ray(from, by, SpatialQueryFilter::default().with_sensors(true)).unwrap();
            let theirs = bare.cast_ray(from, by, breakout_core::Filter::new().sensors(true)).unwrap();
            assert_eq!(ours.map(|hit| hit.body.user_data), theirs.map(|hit| hit.body.user_data), "at {x}");
            ours.zip(theirs).inspect(|(ours, theirs)| assert_near(ours.point, theirs.point));
            hits += usize::from(ours.is_some());
        }
        assert!(hits > 90, "{hits}");
        app.entity(root).despawn();
    }
}

#[test]
fn objects_are_entities_that_an_observer_finds_whole() {
    let (mut app, _) = app_reading(&[("maps/a.tmx", &map("1,1,1,1")), ("sets/rock.tsx", TILESET)]);
    app.add_observer(
        |new: On<Add<LevelObject>>, sensors: Query<(), With<Sensor>>, mut commands: Commands| {
            if sensors.contains(new.entity) {
                commands.entity(new.entity).insert((RigidBody::Kinematic, LinearVelocity(vec2(0.0, 64.0))));
            }
        },
    );
    spawn_level(&mut app, "maps/a.tmx", Transform::IDENTITY);
    let [(start, about), (coin, _), (ledge, _)] =
        ["start", "coin", "ledge"].map(|word| object(&mut app, word));
    assert_eq!((app.translation(start), about.number("lives")), (vec2(5.0, -5.0), Some(3.0)));
    assert!(app.physics().body(start).is_none() && app.get::<LevelLayer>(start).0 == "Things");
    assert_eq!((app.body(coin).velocity().y, app.body(coin).user_data()), (64.0, 5));
    assert_eq!((app.body(ledge).friction(), app.body(ledge).layer()), (0.5, 2));
    assert_near(
        Vec2::from_angle(app.body(ledge).angle()).rotate(app.body(ledge).one_way().unwrap()),
        Vec2::Y,
    );
}

#[test]
fn a_changed_file_is_spawned_again_and_a_broken_one_leaves_the_level_as_it_is() {
    let (mut app, folder) = app_reading(&[("maps/a.tmx", &map("1,0,0,0")), ("sets/rock.tsx", TILESET)]);
    let root = spawn_level(&mut app, "maps/a.tmx", Transform::IDENTITY);
    let own = app.spawn((Collider::circle(1.0), at(0.0, 99.0), ChildOf(root)));
    folder.insert_asset_text(Path::new("maps/a.tmx"), &map("0,0,0,1"));
    server(&app).reload("maps/a.tmx");
    wait(&mut app, |app| app.recorded::<LevelSpawned>().len() == 2);
    let state = |app: &App| {
        (
            [5.0, 35.0].map(|x| app.entities_at(x, -15.0).len()),
            app.entities_at(0.0, 99.0),
            app.physics().core().len(),
        )
    };
    assert_eq!(state(&app), ([0, 1], vec![own], 5));

    folder.insert_asset_text(Path::new("maps/a.tmx"), "<map");
    server(&app).reload("maps/a.tmx");
    let handle = app.get::<LevelRoot>(root).0;
    wait(&mut app, |app| server(app).load_state(&handle).is_failed());
    assert_eq!(state(&app), ([0, 1], vec![own], 5));

    app.entity(root).remove::<LevelReady>();
    wait(&mut app, |app| app.recorded::<LevelSpawned>().len() == 3);
    assert_eq!(state(&app), ([0, 1], vec![own], 5));
}

#[test]
fn a_tileset_that_is_missing_or_outside_the_assets_is_named_in_the_error() {
    let (mut app, _) = app_reading(&[("maps/a.tmx", &map("1,0,0,0")), ("a.tmx", &map("1,0,0,0"))]);
    for (path, cause) in [("maps/a.tmx", "not found"), ("a.tmx", "outside")] {
        let handle: Handle<LevelAsset> = server(&app).load(path);
        wait(&mut app, |app| server(app).load_state(&handle).is_failed());
        let LoadState::Failed(error) = server(&app).load_state(&handle) else { unreachable!() };
        assert!(error.to_string().contains("rock.tsx") && error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn an_ldtk_project_reads_its_levels_files_and_takes_settings() {
    let head =
        |name: &str, x: i32| format!(r#""identifier": "{name}", "worldX": {x}, "pxWid": 20, "pxHei": 10"#);
    let levels = [("A", 0), ("B", 100)];
    let listed = levels
        .map(|(name, x)| format!(r#"{{{}, "externalRelPath": "w/{name}.ldtkl"}}"#, head(name, x)))
        .join(",");
    let project = format!(
        r#"{{"jsonVersion": "1.5.3", "defaultGridSize": 10, "worldLayout": "Free", "levels": [{listed}],
        "defs": {{"layers": [{{"uid": 1, "identifier": "Collision", "intGridValues": [{{"value": 1}}]}}], "tilesets": [], "entities": []}}}}"#
    );
    let layer = r#"{"__identifier": "Collision", "__type": "IntGrid", "__cWid": 2, "__cHei": 1, "__gridSize": 10, "layerDefUid": 1, "intGridCsv": [1, 0]}"#;
    let [a, b] = levels.map(|(name, x)| format!(r#"{{{}, "layerInstances": [{layer}]}}"#, head(name, x)));
    let (mut app, _) =
        app_reading(&[("w.ldtk", &project), ("b.ldtk", &project), ("w/A.ldtkl", &a), ("w/B.ldtkl", &b)]);
    let root = spawn_level(&mut app, "w.ldtk", Transform::IDENTITY);
    let solids = |app: &App| [5.0, 15.0, 105.0, 215.0].map(|x| app.entities_at(x, -5.0).len());
    assert_eq!(solids(&app), [1, 0, 1, 0]);

    let only_b =
        |settings: &mut LevelSettings| (settings.level, settings.scale) = (Some("B".into()), Some(2.0));
    let handle = server(&app).load_builder().with_settings(only_b).load("b.ldtk");
    app.entity(root).insert(LevelRoot(handle));
    wait(&mut app, |app| app.recorded::<LevelSpawned>().len() == 2);
    assert_eq!(solids(&app), [0, 0, 0, 1]);
}
