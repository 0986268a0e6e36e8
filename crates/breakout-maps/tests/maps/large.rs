use super::*;

#[path = "../../../../benches/levels/mod.rs"]
mod levels;

#[test]
fn a_million_tiles_load_in_under_100_mb() {
    for form in levels::FORMS {
        let (text, mut world) = (levels::level(form, 1000), World::new());
        let memory = allocation_counter::measure(|| {
            _ = load_into(&mut world, &Loader::new(), &[("big", &text)]).unwrap()
        });
        println!("{form}: {} bytes", memory.bytes_max);
        assert!(memory.bytes_max < 100_000_000 && world.len() == 1, "{form}: {memory:?}");
        assert_solid(&world, &[[15_990.0, 15_999.0]], &[[8.0, 8.0]]);
    }
}

#[test]
fn a_flood_of_tiny_elements_is_refused_before_it_fills_the_memory() {
    let flood = "0,".repeat(breakout_maps::limits::MAX_ELEMENTS as usize);
    let text = format!(r#"{{"type": "map", "properties": [{{"value": {{"data": [{flood}0]}}}}]}}"#);
    let memory = allocation_counter::measure(|| {
        let error = load_into(&mut World::new(), &Loader::new(), &[("a.tmj", &text)]).unwrap_err();
        assert!(error.to_string().contains("more than 4194304 elements"), "{error}");
    });
    assert!(memory.bytes_max < 3 * text.len() as u64, "{memory:?}");
}

#[test]
fn a_layer_cannot_multiply_a_large_property_by_its_objects() {
    let (property, objects) = (property("a", "string", &"a".repeat(1 << 20)), "<object/>".repeat(600));
    let text = map(&format!("<objectgroup>{property}{objects}</objectgroup>"));
    let error = load_into(&mut World::new(), &Loader::new(), &[("a.tmx", &text)]).unwrap_err();
    assert!(error.to_string().contains("bytes of names and properties"), "{error}");
}
