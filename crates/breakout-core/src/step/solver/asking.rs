//! Asks the game's hook about each pair that has pushed for the first time. The answer holds from the end of this solution on.

use glam::DVec2;

use super::graph::{Graph, History, mark};
use crate::body::Key;
use crate::hook::Action;
use crate::step::tick::Tick;

#[inline(never)]
pub(super) fn ask_about_new_contacts(tick: &mut Tick<'_>, graph: &mut Graph) {
    for contact in graph
        .contacts
        .iter_mut()
        .filter(|it| it.history == History::New && it.is_pressing() && !it.other.is_rope())
    {
        let (store, keys) = (&*tick.store, [Key::body(contact.slot), contact.other]);
        let [body, solid] = keys.map(|key| store.collider(key));
        let velocities = [body.hot.velocity, store.surface_velocity(&body, &solid, contact.normal, 0.0)];
        let response = tick.ask(keys, contact.normal, velocities);
        if let Some(friction) = response.friction {
            (contact.friction, contact.history) = (friction, History::Answered);
        }
        let [one, other] = [contact.a, contact.b].map(|node| graph.nodes[node as usize]);
        let mut send = |node: u32, velocity: DVec2| {
            let node = &mut graph.nodes[node as usize];
            (node.velocity, node.marks) =
                (velocity, node.marks & !(mark::SUPPORTED | mark::GROUNDED) | mark::EXPOSED | mark::DRIVEN);
        };
        let pair = [contact.a, contact.b].into_iter().take(2 - usize::from(contact.is_firm()));
        if response.passes() {
            contact.release();
            tick.store.start_passing(contact.slot, contact.other);
            // Each goes on as if nothing had held it. The event queue sees to all else that it meets.
            pair.zip(velocities).for_each(|(node, velocity)| send(node, velocity));
        } else if response.action == Action::Stop {
            let share = other.inverse_mass / (one.inverse_mass + other.inverse_mass);
            let common =
                if contact.is_firm() { velocities[1] } else { other.velocity.lerp(one.velocity, share) };
            pair.for_each(|node| send(node, common));
        }
        if let Some((body, velocity)) = response.velocity {
            send(if body.slot == contact.slot { contact.a } else { contact.b }, velocity.as_dvec2());
        }
    }
}
