//! Reports the hits that characters have made since the last step, and wears out the hit counts.

use alloc::vec::Vec;

use crate::event::{Break, Event, Hit};
use crate::store::{SensorOverlaps, Store};

#[cold]
pub(super) fn report(store: &mut Store, sensors: &mut SensorOverlaps, events: &mut Vec<Event>) {
    for index in 0..store.character_hits.len() {
        let hit @ Hit { a, b, .. } = store.character_hits[index];
        let (Ok(one), Ok(other)) = (store.slot(a.id), store.slot(b.id)) else { continue };
        events.push(Event::Hit(hit));
        for (slot, body, by) in [(one, a, b), (other, b, a)] {
            let hits = &mut store.cold[slot as usize].hits;
            if core::mem::replace(hits, hits.saturating_sub(1)) == 1 {
                let position = store.hot[slot as usize].at.as_vec2();
                events.push(Event::Broken(Break { time: 0.0, body, by, position }));
                sensors.remove_body(store, slot);
            }
        }
    }
    store.character_hits.clear();
}
