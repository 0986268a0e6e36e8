use std::io::Write;

use base64::Engine;
use breakout_core::{Body, Event, Shape, Tile};
use breakout_maps::{Property, Role};
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};

use super::*;

pub fn base64(cells: &[u32], compression: &str) -> String {
    let bytes: Vec<u8> = cells.iter().flat_map(|cell| cell.to_le_bytes()).collect();
    let mut out = Vec::new();
    match compression {
        "gzip" => GzEncoder::new(&mut out, Compression::fast()).write_all(&bytes).unwrap(),
        "zlib" => ZlibEncoder::new(&mut out, Compression::fast()).write_all(&bytes).unwrap(),
        "zstd" => {
            ruzstd::encoding::compress(&bytes[..], &mut out, ruzstd::encoding::CompressionLevel::Fastest)
        }
        _ => out = bytes,
    }
    base64::engine::general_purpose::STANDARD.encode(out)
}

pub fn packed(cells: &[u32], compression: &str) -> String {
    let text = base64(cells, compression);
    format!("<data encoding=\"base64\" compression=\"{compression}\">\n   {text}\n  </data>")
}

#[test]
fn every_encoding_gives_the_same_world() {
    let cells = [0, 2, 0x8000_0003, 1, 0, 1];
    let (world, level) = tiled(&format!("{TILES}{}", layer("0,2,2147483651,\n1,0,1\n")));
    assert_solid(&world, &[[8.0, 24.0], [17.0, 1.0], [47.0, 1.0]], &[[24.0, 24.0], [33.0, 1.0]]);
    assert_eq!(world.map(level.tile_maps[0].1).unwrap().compound([0, 1]).unwrap(), [Tile::full()]);
    let xml = r#"<data><tile/><tile gid="2"/><tile gid="-2147483645"/><tile gid="1"/><tile gid="0"/><tile gid="1"/></data>"#;
    for data in ["", "gzip", "zlib", "zstd"]
        .map(|compression| packed(&cells, compression))
        .iter()
        .chain([&xml.into()])
    {
        assert_eq!(tiled(&format!("{TILES}<layer>{data}</layer>")).0.checksum(), world.checksum(), "{data}");
    }
}

#[test]
fn all_eight_flips_put_a_corner_where_the_editor_draws_it() {
    // The block is 8 wide and 4 high. The flags are x, y and diagonal, from the top bit down.
    let spots = [[6, 2], [2, 6], [6, 14], [2, 10], [10, 2], [14, 6], [10, 14], [14, 10]]
        .map(|it| it.map(|n| n as f32));
    for (flags, spot) in (0u32..).zip(spots) {
        let (world, _) = tiled(&format!("{TILES}{}", layer(&format!("{},0,0,0,0,0", flags << 29 | 2))));
        let others: Vec<_> = spots.into_iter().filter(|&other| other != spot).collect();
        assert_solid(&world, &[spot], &others);
    }
}

#[test]
fn offsets_of_groups_layers_and_tall_tiles_add_up() {
    let tall = r#"<tileset firstgid="9" tilewidth="16" tileheight="48"><tileoffset x="3" y="-2"/>
        <tile id="0"><objectgroup><object width="4" height="4"/></objectgroup></tile></tileset>"#;
    let layer = layer("0,0,0,0,9,536870921").replace("name=", r#"offsetx="10" name="#);
    let (world, _) = tiled(&format!(
        r#"{TILES}{tall}<group offsetx="100"><imagelayer/><group offsety="50">{layer}</group></group>"#
    ));
    // Turned on its side, it still stands on its cell's bottom left corner.
    let corners =
        [[110.0 + 16.0 + 3.0, 50.0 + 32.0 - 48.0 - 2.0], [110.0 + 32.0 + 3.0, 50.0 + 32.0 - 16.0 - 2.0]];
    for [x, y] in corners {
        assert_solid(
            &world,
            &[[x + 0.1, y + 0.1], [x + 3.9, y + 3.9]],
            &[[x - 0.1, y + 1.0], [x + 1.0, y - 0.1]],
        );
    }
}

#[test]
fn chunks_make_one_map_unless_they_lie_far_apart() {
    let chunk = |x: i32, y: i32| format!(r#"<chunk x="{x}" y="{y}" width="2" height="1">1,5</chunk>"#);
    let infinite = |chunks: &str| {
        let inside = format!(
            r#"{TILES}<layer name="a"><data encoding="csv">{chunks}</data></layer><layer><data encoding="csv"/></layer>"#
        );
        loaded(&Loader::new(), &[("a.tmx", &map(&inside).replace("<map ", "<map infinite=\"1\" "))])
    };
    let near: String = (-30..30).map(|place| chunk(2 * place, place / 4)).collect();
    let (world, level) = infinite(&near);
    assert_eq!((level.tile_maps.len(), level.bounds.min), (1, Vec2::new(-960.0, -112.0)));
    assert_solid(&world, &[[-959.0, -111.0], [960.3, 111.7]], &[[-961.0, -111.0], [960.5, 120.0]]);
    let pair = [chunk(0, 0), chunk(0, 1).replace("1,5", "2,3")];
    assert_eq!(infinite(&pair.concat()).0.checksum(), infinite(&(pair[1].clone() + &pair[0])).0.checksum());
    let (world, level) = infinite(&(near + &chunk(400_000, 400_000)));
    assert!((2..20).contains(&level.tile_maps.len()));
    assert_solid(&world, &[[-959.0, -111.0], [6_400_008.0, 6_400_008.0]], &[]);
}

#[test]
fn more_different_tiles_than_a_map_holds_and_shapes_far_from_their_cells_still_load() {
    let cells: Vec<u32> = (1..=5000).collect();
    let text = map(&format!(r#"{TILES}<layer width="100" height="50">{}</layer>"#, packed(&cells, "zlib")));
    let loader = Loader::new().rules(|item| Role::SOLID.user_data(item.tile.unwrap().number.into()));
    let (world, level) = loaded(&loader, &[("a.tmx", &text)]);
    assert_eq!((level.bodies.len(), found(&world, [1590.0, 790.0], Filter::new())[0].user_data), (2, 4999));

    let far = TILES.replace(r#"x="0" y="0" width="8""#, r#"x="900" y="0" width="8""#);
    assert_solid(
        &tiled(&format!("{far}{}", layer("0,2,0,0,0,2"))).0,
        &[[917.0, 1.0], [933.0, 17.0]],
        &[[17.0, 1.0]],
    );
}

#[test]
fn every_sort_of_object_is_solid_where_it_is_drawn() {
    let (world, level) = tiled(
        r#"<objectgroup name="COLLISIONS" offsetx="1000">
        <object id="1" x="0" y="0" width="40" height="10" rotation="90"/>
        <object id="2" x="100" y="0" width="80" height="20"><ellipse/></object>
        <object id="3" x="200" y="0" width="20" height="20"><ellipse/></object>
        <object id="4" x="300" y="0" width="20" height="60"><capsule/></object>
        <object id="5" x="400" y="0"><polygon points="0,0 30,0 30,30 20,30 20,10 10,10 10,30 0,30 0,30"/></object>
        <object id="6" name="path" x="500" y="0"><polyline points="0,0 20,20 40,0"/></object>
        <object id="7" x="600" y="0"><point/></object>
        <object id="8" x="700" y="0" width="50" height="20"><text wrap="1">Hello</text></object>
        <object id="9" x="800" y="0"/>
        </objectgroup><objectgroup name="Decor"><object width="9" height="9"/></objectgroup>"#,
    );
    let solid = [
        [995.0, 35.0],
        [1102.0, 10.0],
        [1140.0, 1.0],
        [1210.0, 1.0],
        [1301.0, 48.0],
        [1405.0, 25.0],
        [1510.0, 10.0],
    ];
    let clear = [
        [1005.0, 5.0],
        [1104.0, 2.0],
        [1202.0, 2.0],
        [1301.0, 58.0],
        [1415.0, 25.0],
        [1520.0, 10.0],
        [1710.0, 5.0],
        [1.0, 1.0],
    ];
    assert_solid(&world, &solid, &clear);
    assert_eq!(
        level.objects.iter().map(|it| it.bodies.len()).collect::<Vec<_>>(),
        [1, 1, 1, 1, 1, 1, 0, 0, 0, 0]
    );
    assert_eq!(world.body(level.objects[2].bodies[0]).unwrap().shape(), Shape::circle(10.0));
    let text = &level.objects[7];
    assert_eq!([text.size, text.center], [Vec2::new(50.0, 20.0), Vec2::new(1725.0, 10.0)]);
    assert_eq!(level.object("PATH").unwrap().points[1], Vec2::new(1520.0, 20.0));
    assert_eq!((level.objects[0].center, level.warnings.len()), (Vec2::new(995.0, 20.0), 0));
}

#[test]
fn a_tile_object_is_scaled_flipped_and_turned_about_its_anchor() {
    let object = r#"<objectgroup><object gid="2147483650" x="100" y="100" width="32" height="64" rotation="90"/></objectgroup>"#;
    // Flipped and scaled, the block is the top right 16 by 16. A quarter turn takes the top to the right.
    assert_solid(
        &tiled(&format!("{TILES}{object}")).0,
        &[[149.0, 117.0], [163.0, 131.0]],
        &[[147.0, 120.0], [150.0, 115.0]],
    );
    let centered = TILES.replace("name=\"cave\"", "objectalignment=\"center\"");
    let (world, level) = tiled(&format!("{centered}{object}"));
    assert_solid(&world, &[[117.0, 101.0], [131.0, 115.0]], &[[115.0, 105.0]]);
    assert_eq!(level.objects[0].center, Vec2::new(100.0, 100.0));
}

#[test]
fn the_offset_of_a_tileset_is_scaled_and_turned_with_a_tile_object() {
    let (world, level) = tiled(
        r#"<tileset firstgid="1" tilewidth="16" tileheight="16"><tileoffset x="4" y="2"/></tileset>
        <objectgroup name="Collision"><object gid="2147483649" x="100" y="100" width="32" height="48" rotation="90"/></objectgroup>"#,
    );
    // Upright, the middle is 16 + 8 to the right of the position, and 24 - 6 above it.
    let center = Vec2::new(118.0, 124.0);
    assert_eq!([level.objects[0].center, world.body(level.bodies[0]).unwrap().position()], [center; 2]);
}

#[test]
fn shapes_on_an_isometric_grid_are_slanted_and_then_turned() {
    let with_shape = |shape: &str| {
        let tileset = format!(
            r#"<tileset firstgid="1" tilewidth="32" tileheight="48"><grid orientation="isometric" width="32" height="16"/>
            <tile id="0"><objectgroup>{shape}</objectgroup></tile></tileset>"#
        );
        tiled(&(tileset + &layer("1,0,0,0,0,0"))).0
    };
    // The diamond is at the bottom of the tall picture, which is the cell.
    let diamond = with_shape(r#"<object width="16" height="16"/>"#);
    assert_solid(
        &diamond,
        &[[1.0, 8.0], [31.0, 8.0], [16.0, 1.0], [16.0, 15.0]],
        &[[4.0, 4.0], [28.0, 12.0], [16.0, -1.0]],
    );
    let turned = with_shape(r#"<object x="16" width="8" height="8" rotation="90"/>"#);
    assert_solid(&turned, &[[28.0, 1.0], [28.0, 15.0], [25.0, 8.0]], &[[23.0, 8.0], [33.0, 8.0]]);
}

#[test]
fn the_editors_own_tileset_needs_no_file() {
    let built_in = r#"<tileset firstgid="90" source=":/automap-tiles.tsx"/>"#;
    let (world, level) = tiled(&format!("{TILES}{built_in}{}", layer("1,91,0,0,0,0")));
    assert_solid(&world, &[[8.0, 8.0]], &[[24.0, 8.0]]);
    assert_eq!(level.warnings, []);
}

#[test]
fn tilesets_and_templates_are_found_beside_their_own_files() {
    let level = map(r#"<tileset firstgid="50" source="..\art\cave.tsx"/><objectgroup name="Things">
        <object id="1" template="../kinds/block.tx" x="100" y="100">
          <properties><property name="hp" type="int" value="9"/><property name="says">two
lines</property><property name="key" type="object" value="2"/>
          <property name="at" type="class"><properties><property name="x" type="float" value="1.5"/></properties></property></properties>
        </object>
        <object id="2" template="../kinds/block.tx" name="pond" gid="53" x="200" y="100"/></objectgroup>"#);
    let template = r#"<template><tileset firstgid="7" source="../art/./cave.tsx"/><object name="block" type="crate" gid="7" width="32" height="32">
        <properties><property name="hp" type="int" value="1"/><property name="burns" type="bool" value="true"/></properties></object></template>"#;
    let (world, level) = loaded(
        &Loader::new(),
        &[("maps/a.tmx", &level), ("art/cave.tsx", TILES), ("kinds/block.tx", template)],
    );
    assert_solid(&world, &[[131.0, 69.0]], &[[210.0, 90.0]]);
    let (block, pond) =
        (&level.object("crate").unwrap().properties, &level.object("pond").unwrap().properties);
    assert_eq!(
        (block["hp"].number(), block["burns"].is_true(), block["says"].text()),
        (Some(9.0), true, Some("two\nlines"))
    );
    assert_eq!(block["at"], Property::Class([("x".into(), Property::Float(1.5))].into()));
    assert_eq!(
        (&block["key"], &pond["depth"]),
        (&Property::Reference(level.objects[1].id.clone()), &Property::Int(3))
    );
}

#[test]
fn the_games_rules_and_units_make_water_and_ledges() {
    let ledge = r#"<objectgroup name="Ledges"><object x="0" y="-16" width="48" height="4" rotation="0"/></objectgroup>"#;
    let text = map(&format!("{TILES}{}{ledge}", layer("4,4,4,3,1,1")));
    let loader = Loader::new().scale(1.0 / 16.0).origin([10.0, 2.0]).y_up(true).rules(|item| match () {
        () if item.is("Water") => {
            Role::SENSOR.pooled(true).user_data(item.property("depth").unwrap().number().unwrap() as u64)
        }
        () if item.is("ledges") => Role::ONE_WAY.layer(4),
        () => item.by_default().friction(0.5),
    });
    let (mut world, level) = loaded(&loader, &[("a.tmx", &text)]);
    assert_solid(&world, &[[10.1, 0.9], [10.9, 0.1], [12.5, 0.5]], &[[10.9, 0.9], [11.5, 1.5]]);
    assert_eq!(
        (level.bounds.min, level.bounds.max, level.cell_size),
        ([10.0, 0.0].into(), [13.0, 2.0].into(), Vec2::ONE)
    );
    let ray = |from: f32, by: f32| {
        world.cast_ray([11.0, from], [0.0, by], Filter::new().mask(4)).unwrap().map(|hit| hit.point.y)
    };
    assert_eq!((ray(4.0, -2.0), ray(2.0, 2.0)), (Some(3.0), None));

    let fish = world.add(Body::dynamic(Shape::circle(0.2)).at([9.0, 1.5]).velocity([5.0, 0.0])).unwrap();
    world.step(1.0).unwrap();
    let events: Vec<Event> = world.events().collect();
    assert!(
        matches!(events[..], [Event::Entered(entry), Event::Left(_)] if entry.sensor.user_data == 3),
        "{events:?}"
    );
    level.remove(&mut world);
    assert_eq!(world.bodies().map(|body| body.id()).collect::<Vec<_>>(), [fish]);
}

#[test]
fn a_bad_shape_is_mended_or_skipped_with_a_warning_that_names_it() {
    let (world, level) = tiled(&format!(
        r#"{TILES}{}<objectgroup name="Collision">
        <object id="7" name="bow" x="100" y="0"><polygon points="0,0 40,40 40,0 0,40"/></object>
        <object id="8" x="200" y="0"><polygon points="0,0 30,0 30,30 0,30 0,0 10,10 10,20 20,20 20,10 10,10"/></object>
        <object id="9" x="NaN" width="5" height="5"/>
        <object id="10"><polygon points="0,0 a,b"/></object>
        <object id="11" width="1e30" height="5"><ellipse/></object>
        <object id="12" x="300"><polygon points="0,0 NaN,4 9,9 inf,2"/></object></objectgroup>"#,
        layer("1,0,0,0,0,0")
    ));
    let solid = [[8.0, 8.0], [105.0, 20.0], [135.0, 20.0], [205.0, 15.0]];
    assert_solid(&world, &solid, &[[120.0, 5.0], [215.0, 15.0]]);
    let warnings: Vec<String> = level.warnings.iter().map(ToString::to_string).collect();
    assert!(warnings[0].contains(r#"layer "Collision", object 7 ("bow"): it crosses"#), "{warnings:?}");
    assert_eq!(warnings.len(), 6, "{warnings:?}");
    assert!(
        (7..).zip(&warnings).all(|(id, warning)| warning.contains(&format!("object {id}"))),
        "{warnings:?}"
    );
    assert!(tiled(&layer("1,0,0,0,0,0")).1.warnings[0].to_string().contains("tile 1 is in no tileset"));
}

#[test]
fn a_file_as_people_save_it_loads_alike() {
    let text =
        map(&format!(r#"<tileset firstgid="1" source="tuiles d'été.tsx"/>{}"#, layer("\n1,2,3,\n3,5,1\n")));
    let folder = tempfile::tempdir().unwrap();
    let forms: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.into(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.replace("?>", "?>\n<!DOCTYPE map SYSTEM \"map.dtd\">\n<!-- old -->").into(),
    ];
    let sums = forms.map(|form| {
        let (mut world, path) = (World::new(), folder.path().join("ma forêt 1.TMX"));
        std::fs::write(&path, form(&text)).unwrap();
        std::fs::write(folder.path().join("tuiles d'été.tsx"), form(TILES)).unwrap();
        assert_eq!(breakout_maps::load(&mut world, path).unwrap().areas[0].name, "ma forêt 1");
        world.checksum()
    });
    assert_eq!(sums, [tiled(&format!("{TILES}{}", layer("1,2,3,3,5,1"))).0.checksum(); 4]);
}
