//! What the targets of the map loader share. An input is a level and then the files that it refers to, with a zero byte between.

use std::io::ErrorKind;

use breakout_core::{Body, Shape, World};
use breakout_maps::{Item, Loader, Role};

/// Joins files into one input.
pub fn input(files: &[&str]) -> Vec<u8> {
    files.join("\0").into()
}

/// Loads by the default rules, and by ones that make something of every item. Only a level that begins with `start` is of the
/// target's format.
pub fn load(name: &str, start: u8, bytes: &[u8]) {
    if bytes.iter().find(|byte| b"<{".contains(byte)).is_some_and(|&first| first != start) {
        return;
    }
    let files: Vec<&[u8]> = bytes.split(|&byte| byte == 0).collect();
    for loader in [Loader::new(), Loader::new().scale(0.03).y_up(true).rules(everything)] {
        let mut world = World::new();
        // A file whose name begins with a digit is the one in that place.
        let outcome = loader.load_with(&mut world, name, |path| {
            let first = path.file_name().and_then(|name| name.to_str()?.chars().next()?.to_digit(10));
            files.get(first.unwrap_or(0) as usize).map(|file| file.to_vec()).ok_or(ErrorKind::NotFound.into())
        });
        let level = match outcome {
            Ok(level) => level,
            Err(error) => {
                assert!(!error.to_string().contains(char::is_control));
                assert_eq!(world.checksum(), World::new().checksum());
                continue;
            }
        };
        assert!(level.warnings.iter().all(|warning| !warning.to_string().contains(char::is_control)));
        assert!(level.layers.iter().any(|layer| layer.has_solids) || !level.warnings.is_empty());
        assert!(level.layers.iter().all(|layer| !layer.has_solids || !layer.bodies.is_empty()));
        let in_layers: usize = level.layers.iter().map(|layer| layer.bodies.len()).sum();
        assert_eq!([level.bodies.len(), in_layers], [world.len(); 2]);

        world.add(Body::dynamic(Shape::circle(0.2)).velocity([9.0, 7.0])).unwrap();
        world.step(0.1).unwrap();
        level.remove(&mut world);
        assert_eq!(world.len(), 1);
    }
}

fn everything(item: &Item<'_>) -> Role {
    let number = item.tile.or(item.value).or(item.object).map_or(0, |label| label.number);
    [Role::SOLID, Role::ONE_WAY, Role::SENSOR.pooled(true)][number as usize % 3].user_data(number.into())
}
