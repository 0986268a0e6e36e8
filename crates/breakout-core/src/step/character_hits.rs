//! Reports the hits that characters have made since the last step, and wears out the hit counts.

use alloc::vec::Vec;

use crate::body::{Key, Party, flag};
use crate::event::{Break, Event, Hit};
use crate::store::{SensorOverlaps, Store};

#[cold]
pub(super) fn report(store: &mut Store, sensors: &mut SensorOverlaps, events: &mut Vec<Event>) {
    for index in 0..store.character_hits.len() {
        let hit @ Hit { a, b, .. } = store.character_hits[index];
        let (Ok(one), Ok(other)) = (store.slot(a.id), store.slot(b.id)) else { continue };
        let keys = [Key::body(one), key_of(store, other, b)];
        events.extend((!store.is_muted(keys)).then_some(Event::Hit(hit)));
        let breaks = [store.wear(keys[0], keys[1]), store.wear(keys[1], keys[0])];
        for ((slot, body, by), breaks) in [(one, a, b), (other, b, a)].into_iter().zip(breaks) {
            if breaks && store.slot(body.id).is_ok() {
                let position = store.hot[slot as usize].at.as_vec2();
                events.push(Event::Broken(Break { time: 0.0, body, by, position }));
                sensors.remove_body(store, slot);
            }
        }
    }
    store.character_hits.clear();
}

/// The tile that a party names, if it is still there, or else its whole body.
fn key_of(store: &Store, slot: u32, party: Party) -> Key {
    let map = store.hot[slot as usize].is(flag::MAP).then(|| store.map(slot));
    let tile = map.zip(party.cell).and_then(|(map, cell)| {
        map.tiles_in(map.map.check_cell(cell).ok()?)
            .find(|&tile| map.body(tile).cold.user_data == party.user_data)
    });
    tile.map_or(Key::body(slot), |tile| Key::piece(slot, tile))
}
