use breakout_core::{Body, Character, Event, Shape};
use breakout_maps::{ErrorKind, Property, Role};
use serde_json::{Value, json};

use super::*;

/// Two cells of 8 by two: water or nothing, over rock.
pub fn level(name: &str, [x, y, depth]: [i32; 3]) -> Value {
    let layer = |name: &str, sort: &str, uid: u32| json!({ "__identifier": name, "__type": sort, "__cWid": 2, "__cHei": 2, "__gridSize": 8, "layerDefUid": uid, "intGridCsv": [] });
    let (mut cells, mut things) = (layer("Collisions", "IntGrid", 1), layer("Things", "Entities", 2));
    cells["intGridCsv"] = json!([2, 2, 1, 1]);
    things["__pxTotalOffsetX"] = json!(1);
    things["entityInstances"] = json!([{
        "__identifier": "Door", "__pivot": [0.5, 1], "__tags": ["locked"], "iid": name, "px": [8, 8], "width": 4, "height": 6,
        "fieldInstances": [
            { "__identifier": "path", "__type": "Array<Point>", "__value": [{ "cx": 1, "cy": 0 }] },
            { "__identifier": "speed", "__type": "Float", "__value": 2 },
            { "__identifier": "to", "__type": "EntityRef", "__value": { "entityIid": "far" } },
            { "__identifier": "unset", "__type": "Int", "__value": null },
        ],
    }]);
    json!({ "identifier": name, "worldX": x, "worldY": y, "worldDepth": depth, "pxWid": 16, "pxHei": 16, "layerInstances": [things, cells] })
}

pub fn project(layout: &str, levels: Vec<Value>) -> Value {
    let values = json!([{ "value": 2, "identifier": "water" }, { "value": 1, "identifier": "rock" }]);
    json!({ "jsonVersion": "1.5.3", "defaultGridSize": 8, "worldLayout": layout, "defs": { "layers": [{ "uid": 1, "intGridValues": values }] }, "levels": levels })
}

fn dry() -> Loader<'static> {
    Loader::new().rules(|item| if item.is("water") { Role::SENSOR.pooled(true) } else { item.by_default() })
}

#[test]
fn one_level_or_one_depth_or_the_whole_world_loads() {
    let text =
        project("Free", vec![level("A", [-16, 0, 0]), level("B", [0, 0, 0]), level("Cellar", [3, 40, 1])])
            .to_string();
    let spots = [[-8.0, 12.0], [8.0, 12.0], [18.0, 55.0]];
    for (loader, solid) in
        [(dry(), 0..3), (dry().depth(0), 0..2), (dry().depth(1), 2..3), (dry().level("B"), 1..2)]
    {
        let (world, level) = loaded(&loader, &[("w.ldtk", &text)]);
        assert_solid(
            &world,
            &spots[solid.clone()],
            &[&spots[..solid.start], &spots[solid.end..], &[[8.0, 4.0]]].concat(),
        );
        assert_eq!(level.areas.len(), solid.len());
    }
    assert_solid(&loaded(&Loader::new(), &[("w.ldtk", &text)]).0, &[[8.0, 4.0]], &[[2.0, 50.0]]);
    let error = load_into(&mut World::new(), &dry().level("Attic"), &[("w.ldtk", &text)]).unwrap_err();
    assert!(
        error.kind() == ErrorKind::Unsuited
            && error.to_string().contains(r#""Attic". Its first levels are ["A", "B""#)
    );
}

#[test]
fn entities_come_with_their_places_and_fields_and_may_be_solid() {
    let text = project("Free", vec![level("A", [100, 200, 0])]).to_string();
    let loader = Loader::new()
        .scale(0.5)
        .y_up(true)
        .rules(|item| if item.is("locked") { Role::SOLID } else { Role::NOTHING });
    let (world, level) = loaded(&loader, &[("w.ldtk", &text)]);
    let door = level.object("door").unwrap();
    assert_eq!(
        [door.position, door.center, door.size],
        [[54.5, -104.0], [54.5, -102.5], [2.0, 3.0]].map(Vec2::from)
    );
    let fields: Vec<Property> = door.properties.values().cloned().collect();
    let path = Property::List(vec![Property::Point(Vec2::new(56.5, -102.0))]);
    assert_eq!(fields, [path, Property::Float(2.0), Property::Reference("far".into())]);
    assert_eq!(found(&world, door.center, Filter::new())[0].id, door.bodies[0]);
}

#[test]
fn levels_in_files_of_their_own_in_a_row_and_from_old_versions_load() {
    let (mut second, mut stub) = (level("B", [-1, -1, 0]), level("B", [-1, -1, 0]));
    (stub["layerInstances"], stub["externalRelPath"]) = (Value::Null, json!("w/B.ldtkl"));
    second["layerInstances"][1]["intGridCsv"] = Value::Null;
    second["layerInstances"][1]["intGrid"] = json!([{ "coordId": 0, "v": -1 }, { "coordId": 1, "v": 0 }]);
    let mut text = project("Free", vec![]);
    text["worlds"] = json!([{ "identifier": "W", "worldLayout": "LinearVertical", "levels": [level("A", [-1, -1, 0]), stub] }]);
    let files = [
        ("maps/w.ldtk", &*format!("\u{feff}{text:#}").replace('\n', "\r\n")),
        ("maps/w/B.ldtkl", &second.to_string()),
    ];
    assert_solid(&loaded(&dry(), &files).0, &[[4.0, 12.0], [12.0, 20.0]], &[[4.0, 20.0]]);
    let error = load_into(&mut World::new(), &dry(), &files[..1]).unwrap_err();
    assert_eq!((error.kind(), error.file()), (ErrorKind::Unreadable, Path::new("maps/w/B.ldtkl")));
}

#[test]
fn an_old_entity_has_its_tags_size_and_pivot_from_its_definition() {
    let mut text = project("Free", vec![level("A", [0, 0, 0])]);
    text["defs"]["entities"] =
        json!([{ "uid": 5, "tags": ["solid"], "width": 6, "height": 4, "pivotX": 0.5, "pivotY": 1 }]);
    text["levels"][0]["layerInstances"][0]["entityInstances"] =
        json!([{ "__identifier": "Crate", "defUid": 5, "px": [7, 4] }]);
    let (_, level) = loaded(&Loader::new(), &[("w.ldtk", &text.to_string())]);
    let entity = &level.objects[0];
    assert_eq!([entity.center, entity.size], [Vec2::new(8.0, 2.0), Vec2::new(6.0, 4.0)]);
    assert!(entity.tags == ["solid"] && entity.bodies.len() == 1);
}

#[test]
fn no_seam_is_felt_between_levels_however_they_are_loaded() {
    let names = ["A", "B", "C", "D", "E", "F"];
    let text = project(
        "Free",
        (0..).zip(names).map(|(place, name)| level(name, [16 * place + 1000, 777, 0])).collect(),
    )
    .to_string();
    for (is_whole, scale) in [(true, 1.0), (false, 1.0), (true, 0.013), (false, 0.013)] {
        let (mut world, loader) = (World::new(), dry().scale(scale));
        let loaders =
            if is_whole { vec![loader] } else { names.map(|name| loader.clone().level(name)).into() };
        loaders.iter().for_each(|loader| _ = load_into(&mut world, loader, &[("w.ldtk", &text)]).unwrap());
        world.set_gravity([0.0, 500.0 * scale]).unwrap();
        let (shape, run) = (Shape::rect([4.0 * scale; 2]), Vec2::X * 60.0 * scale);
        let [start, behind] = [1012.0, 1003.0].map(|x| Vec2::new(x, 783.0) * scale);
        let sled = world.add(Body::dynamic(shape).at(start).velocity(run)).unwrap();
        let mut hero = Character::new(world.add(Body::kinematic(shape).at(behind)).unwrap(), Vec2::NEG_Y);
        let mut entries = 0;
        for _ in 0..75 {
            world.step(1.0 / 60.0).unwrap();
            entries += world
                .events()
                .filter(|it| matches!(it, Event::Entered(entry) if entry.body.id == sled))
                .count();
            assert!(
                hero.move_and_slide(&mut world, run + Vec2::Y * scale, 1.0 / 60.0).unwrap().wall.is_none()
            );
        }
        assert_eq!((world.body(sled).unwrap().velocity().x, entries), (run.x, if is_whole { 1 } else { 6 }));
    }
}
