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
