//! Reports the hits and the stopped turns of characters since the last step, and wears out the hit counts.

use alloc::vec::Vec;

use crate::bodies::Bodies;
use crate::body::{Flags, Key, Party};
use crate::event::{Break, Event, Hit, Notice};
use crate::tables::Tables;

#[cold]
pub(super) fn report(tables: &mut Tables<'_>, events: &mut Vec<Event>) {
    let stopped = tables.characters.hits.stopped_turns.drain(..);
    let stopped = stopped.filter(|body| tables.bodies.slot(body.id).is_ok());
    events.extend(stopped.map(|body| Event::Wedged(Notice { time: 0.0, body })));
    for index in 0..tables.characters.hits.strikes.len() {
        let bodies = &mut *tables.bodies;
        let hit @ Hit { a, b, .. } = tables.characters.hits.strikes[index];
        let (Ok(one), Ok(other)) = (bodies.slot(a.id), bodies.slot(b.id)) else { continue };
        let keys = [Key::body(one), key_of(bodies, other, b)];
        events.extend((!bodies.is_muted(keys)).then_some(Event::Hit(hit)));
        let breaks = [bodies.wear(keys[0], keys[1]), bodies.wear(keys[1], keys[0])];
        for ((slot, body, by), breaks) in [(one, a, b), (other, b, a)].into_iter().zip(breaks) {
            if breaks && tables.bodies.slot(body.id).is_ok() {
                let position = tables.bodies.hot[slot].at.as_vec2();
                events.push(Event::Broken(Break { time: 0.0, body, by, position }));
                tables.remove(slot);
            }
        }
    }
    tables.characters.hits.strikes.clear();
}

/// The tile that a party names, if it is still there, or else its whole body.
fn key_of(bodies: &Bodies, slot: u32, party: Party) -> Key {
    let map = bodies.hot[slot].is(Flags::MAP).then(|| bodies.map(slot));
    let tile = map.zip(party.cell).and_then(|(map, cell)| {
        map.tiles_in(map.map.check_cell(cell).ok()?)
            .find(|&tile| map.body(tile).cold.user_data == party.user_data)
    });
    tile.map_or(Key::body(slot), |tile| Key::piece(slot, tile))
}
