//! Drawing, with no window.

use std::f32::consts::PI;

use breakout_core::{Aabb, Body, Shape, World};
use breakout_minifb::{Align, Canvas, Color};

fn drawn(draw: impl FnOnce(&mut Canvas)) -> Canvas {
    let mut canvas = Canvas::new(100, 100);
    canvas.clear(Color::BLACK);
    draw(&mut canvas);
    canvas
}

/// How many pixels' worth of white is on the canvas.
fn area(draw: impl FnOnce(&mut Canvas)) -> f32 {
    let canvas = drawn(draw);
    let level =
        |color| (0..256).find(|level| Color::rgb(level * 0x01_01_01) == color).unwrap() as f32 / 255.0;
    (0..100 * 100).map(|index| level(canvas.pixel(index % 100, index / 100).unwrap())).sum()
}

#[test]
fn shapes_cover_their_own_area() {
    let white = Color::WHITE;
    let bounds = Aabb::from_corner([10.3, 20.6], [40.5, 30.25]);
    let triangle = [[10.0, 10.0], [70.0, 20.0], [30.0, 60.0]];
    for (index, (found, expected)) in [
        (area(|it| it.rect(bounds, white)), 40.5 * 30.25),
        (area(|it| it.rect(bounds, white.opacity(0.5))), 40.5 * 30.25 / 2.0),
        (area(|it| it.gradient(bounds, white, Color::BLACK)), 40.5 * 30.25 / 2.0),
        (area(|it| it.rounded_rect(bounds, 10.0, white)), 40.5 * 30.25 - (4.0 - PI) * 100.0),
        (area(|it| it.circle([50.2, 49.7], 20.0, white)), PI * 400.0),
        (area(|it| it.circle([0.0, 100.0], 20.0, white)), PI * 100.0),
        (area(|it| it.ring([50.0, 50.0], 20.0, 2.0, white)), PI * 80.0),
        (area(|it| it.capsule([20.0, 70.0], [60.0, 40.0], 5.0, white)), 500.0 + PI * 25.0),
        (area(|it| it.capsule([50.0, 50.0], [50.0, 50.0], 10.0, white)), PI * 100.0),
        (area(|it| it.line([-1e4, 30.0], [1e4, 30.0], white)), 100.0),
        (area(|it| it.polygon(triangle, white)), 1400.0),
        (area(|it| it.shape(&Shape::polygon(triangle), [20.0, 30.0], white)), 1400.0),
        (area(|it| it.shape(&Shape::rect([20.0, 10.0]), [100.0, 50.0], white)), 100.0),
        (area(|it| it.shape(&Shape::circle(20.0), [100.0, 50.0], white)), PI * 200.0),
        (area(|it| it.shape(&Shape::segment([-200.0, 0.0], [200.0, 0.0]), [0.0, 50.0], white)), 100.0),
        (area(|it| it.polygon(triangle.into_iter().rev(), white)), 1400.0),
    ]
    .into_iter()
    .enumerate()
    {
        assert!((found / expected - 1.0).abs() < 0.01, "shape {index} covers {found}, not {expected}");
    }
}

#[test]
fn an_edge_through_a_pixel_blends_it() {
    let canvas = drawn(|it| it.rect(Aabb::new([0.0, 0.0], [5.5, 5.0]), Color::WHITE));
    assert_eq!([4, 5, 6].map(|x| canvas.pixel(x, 0).unwrap()), [0xffffff, 0x808080, 0].map(Color::rgb));
}

#[test]
fn the_origin_scrolls_what_is_drawn() {
    let scrolled = drawn(|it| {
        it.set_origin([1000.0, -20.0]);
        it.circle([1030.0, 10.0], 9.0, Color::RED);
    });
    assert_eq!([30, 50].map(|x| scrolled.pixel(x, 30).unwrap()), [Color::RED, Color::BLACK]);
}

#[test]
fn bad_numbers_draw_nothing() {
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, -1e30] {
        let (point, white) = ([bad, bad], Color::WHITE);
        let covered = area(|it| {
            it.rect(Aabb::from_corner(point, [5.0, 5.0]), white);
            it.rounded_rect(Aabb::from_corner(point, [5.0, 5.0]), bad, white);
            it.circle(point, 5.0, white);
            it.circle([50.0, 50.0], -bad.abs(), white);
            it.ring(point, 5.0, 1.0, white);
            it.line(point, [bad, 5.0], white);
            it.polygon([point, [bad, 5.0], [bad, 9.0]], white);
            it.polygon([[0.0; 2]; 0], white);
            it.text("x", point, Align::Left, 16.0, white);
            it.text("x", [50.0, 50.0], Align::Left, -bad.abs(), white);
        });
        assert_eq!(covered, 0.0, "{bad}");
    }
}

#[test]
fn text_has_latin_1_and_marks_what_the_font_lacks() {
    let written = |text| drawn(|it| it.text(text, [50.0, 50.0], Align::Center, 20.0, Color::WHITE));
    assert!(written("é") != written("e") && written("é") != written("?") && written("?") != written(" "));
    assert!(written("游") == written("?"));
}

#[test]
fn text_is_placed_by_its_alignment() {
    let written = |x, align| drawn(|it| it.text("abcd", [x, 50.0], align, 16.0, Color::WHITE));
    assert!(written(30.0, Align::Left) == written(44.0, Align::Center));
    assert!(written(30.0, Align::Left) == written(58.0, Align::Right));
    assert!(written(30.0, Align::Left) != written(30.0, Align::Right));
}

#[test]
fn a_saved_picture_has_the_same_pixels() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("frame.png");
    let mut canvas = Canvas::new(2, 1);
    canvas.clear(Color::rgb(0x01_02_03));
    canvas.rect(Aabb::new([1.0, 0.0], [2.0, 1.0]), Color::rgb(0x04_05_06));
    canvas.save_png(&path).unwrap();

    let mut channels = [0; 6];
    let file = std::io::Cursor::new(std::fs::read(path).unwrap());
    png::Decoder::new(file).read_info().unwrap().next_frame(&mut channels).unwrap();
    assert_eq!(channels, [1, 2, 3, 4, 5, 6]);
}

#[test]
fn debug_lines_outline_the_bodies_in_view() {
    let mut world = World::new();
    world.add(Body::kinematic(Shape::rect([21.0, 21.0])).at([1050.0, 50.0])).unwrap();
    let canvas = drawn(|it| {
        it.set_origin([1000.0, 0.0]);
        it.debug_lines(&world);
    });
    assert_eq!([39, 50, 60].map(|x| canvas.pixel(x, 50).unwrap()), [Color::BLUE, Color::BLACK, Color::BLUE]);
}

#[test]
fn a_body_is_drawn_part_way_through_its_move_and_its_turn() {
    let mut world = World::new();
    let bar =
        Body::kinematic(Shape::rect([60.0, 11.0])).at([30.5, 50.0]).velocity([40.0, 0.0]).spin(0.99 * PI);
    let bar = world.add(bar).unwrap();
    world.step(1.0).unwrap();
    let canvas = drawn(|it| it.body(world.body(bar).unwrap(), 0.5, Color::RED));
    let [tip, edge, beside] = [[50, 25], [55, 50], [70, 50]].map(|[x, y]| canvas.pixel(x, y).unwrap());
    assert_eq!([tip, beside], [Color::RED, Color::BLACK]);
    assert!(edge != Color::RED && edge != Color::BLACK);
}
