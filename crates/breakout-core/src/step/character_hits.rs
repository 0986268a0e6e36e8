//! Reports the hits that characters have made since the last step, and wears out the hit counts.

use alloc::vec::Vec;

use crate::body::Key;
use crate::event::{Break, Event, Hit};
use crate::store::{SensorOverlaps, Store};

#[cold]
pub(super) fn report(store: &mut Store, sensors: &mut SensorOverlaps, events: &mut Vec<Event>) {
    for index in 0..store.character_hits.len() {
        let hit @ Hit { a, b, .. } = store.character_hits[index];
        let (Ok(one), Ok(other)) = (store.slot(a.id), store.slot(b.id)) else { continue };
        let tile = b.cell.map(|cell| Key::tile(other, cell.map(|index| index & 0xffff)));
        let keys =
            [Key::body(one), tile.filter(|&tile| store.find(tile).is_some()).unwrap_or(Key::body(other))];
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
