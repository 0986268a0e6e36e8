//! Hands the solver's result to the world: the contacts to remember, paths and velocities, and sleep.

use alloc::vec::Vec;

use glam::DVec2;

use super::graph::{Contact, Graph, History, Island, Node, mark};
use crate::body::{Key, flag};
use crate::math::limits::MAX_SPEED;
use crate::math::tuning::{ALLOWANCE, CALM_SPEED, CALM_STEPS, MARGIN};
use crate::math::{max, max_norm, min, slowed_to};
use crate::memory::{make_room, push_gently};
use crate::step::tick::Tick;
use crate::store::{Bond, CachedContact, Store};

#[derive(Debug, Default)]
pub(super) struct Outcome {
    /// The contacts that were found out of the cache's order.
    strays: Vec<CachedContact>,
}

impl Outcome {
    pub fn make_room(&mut self, bodies: usize) {
        make_room(&mut self.strays, bodies);
    }

    /// Replaces the awake contacts of the cache with those that press or overlap, and marks their nodes.
    #[inline(never)]
    pub fn cache_contacts(&mut self, tick: &mut Tick<'_>, graph: &mut Graph) {
        let (store, per_dt, mut last) = (&mut *tick.store, tick.per_dt, 0);
        store.contacts.awake.clear();
        for &slot in &store.roped {
            if let Some(Some(rope)) = store
                .rigs
                .get_mut(slot)
                .map(|rig| &mut rig.rope)
                .filter(|_| !store.hot[slot as usize].is(flag::RESTING))
            {
                rope.force = 0.0;
            }
        }
        for contact in &graph.contacts {
            let marks = (mark::PRESSED * u16::from(!contact.is_firm()))
                | (mark::SLANTED * u16::from(!contact.is_upright));
            [contact.a, contact.b]
                .into_iter()
                .for_each(|node| graph.nodes[node as usize].mark_if(contact.is_pressing(), marks));
            let (one, other) = (&graph.nodes[contact.a as usize], &graph.nodes[contact.b as usize]);
            if (one.marks | other.marks) & mark::RIGGED != 0 {
                self.cache_rigged(store, contact, per_dt);
                continue;
            }
            let generation = if contact.is_firm() {
                store.cold[contact.other.slot as usize].generation
            } else {
                other.generation
            };
            let mut cached = CachedContact {
                pair: (one.slot, contact.other),
                bond: [Bond::Overlap, Bond::Lasting][usize::from(contact.is_pressing())],
                generations: one.generation.wrapping_add(generation),
                force: [contact.normal_impulse, contact.tangent_impulse]
                    .map(|impulse| Contact::bounded(f64::from(impulse) * per_dt)),
                friction: kept_friction(contact),
            };
            let is_turned = !contact.is_firm() && other.slot < one.slot;
            let list =
                if is_turned || one.slot < last { &mut self.strays } else { &mut store.contacts.awake };
            if is_turned {
                cached.pair = (other.slot, Key::body(one.slot));
            }
            // To write each and drop some takes no branch.
            push_gently(list, cached);
            list.truncate(list.len() - usize::from(!(contact.is_pressing() | contact.is_overlapping())));
            last = max(last, one.slot);
        }
        store.drop_woken_contacts();
        store.contacts.insert_all(&mut self.strays);
    }

    /// A rope keeps its own force, and a compound's contacts are those of its solids.
    #[inline(never)]
    fn cache_rigged(&mut self, store: &mut Store, contact: &Contact, per_dt: f64) {
        let force = [contact.normal_impulse, contact.tangent_impulse]
            .map(|impulse| Contact::bounded(f64::from(impulse) * per_dt));
        if contact.other.is_rope() {
            store.rig_mut(contact.slot).rope.iter_mut().for_each(|rope| rope.force = force[0]);
        } else if contact.is_pressing() || contact.is_overlapping() {
            let bond = if contact.is_pressing() { Bond::Lasting } else { Bond::Overlap };
            let pair = store.pair_id(Key::body(contact.slot), contact.other);
            push_gently(
                &mut self.strays,
                CachedContact { force, friction: kept_friction(contact), ..store.new_contact(pair, bond) },
            );
        }
    }
}

#[inline(always)]
fn kept_friction(contact: &Contact) -> f32 {
    if contact.history == History::Answered { contact.friction } else { -1.0 }
}

/// Two seeds that may sink into each other by more than the allowance need the event queue after all.
#[inline(never)]
pub(super) fn expose_fast_neighbors(graph: &mut Graph, dt: f64) {
    for &[a, b] in &graph.neighbors {
        let (one, other) = (&graph.nodes[a as usize], &graph.nodes[b as usize]);
        let allowance = ALLOWANCE * f64::from(min(one.girth, other.girth));
        if ((other.path() - one.path()) * dt).length_squared() > allowance * allowance {
            graph.nodes[a as usize].marks |= mark::EXPOSED;
        }
    }
}

/// Sets the paths and velocities of an island's bodies, or stills them all for sleep.
#[inline(never)]
pub(super) fn move_bodies(tick: &mut Tick<'_>, graph: &Graph, island: &Island<'_>) {
    let nodes = || island.nodes.iter().map(|&node| &graph.nodes[node as usize]);
    let (marks, drive) = nodes().fold((0, 0.0), |(marks, drive), node| {
        (marks | node.marks, max(drive, node.drive.abs().max_element()))
    });
    let is_still = |node: &Node| {
        let is_restless = tick.store.hot[node.slot as usize].is(flag::RESTLESS);
        node.velocity == DVec2::ZERO && node.shift == DVec2::ZERO && node.rim == 0.0 && !is_restless
    };
    let is_still = marks & mark::DRIVEN == 0 && nodes().all(is_still);
    let may_calm = marks & (mark::GROUNDED | mark::DRIVEN) == mark::GROUNDED && drive > 0.0;
    let mut is_calm = may_calm && marks & mark::LANDING == 0;
    for node in nodes().filter(|node| may_calm || node.is(mark::CALM)) {
        // An upright island is exact, so its slow motion is real, unless it is what a heap has left it with.
        let may_be_noise =
            may_calm && (marks & mark::SLANTED != 0 || node.is(mark::CALM)) && !node.is(mark::STEERED);
        let steps = &mut tick.store.cold[node.slot as usize].calm_steps;
        let is_slow = max(max_norm(node.path()), node.rim.abs()) <= CALM_SPEED * f64::from(drive);
        *steps = steps.saturating_add(1) * u8::from(may_be_noise & is_slow);
        is_calm &= *steps >= CALM_STEPS;
    }
    if is_still || is_calm {
        nodes().for_each(|node| still(tick, node));
    } else {
        nodes().for_each(|node| set_going(tick, node));
    }
}

fn still(tick: &mut Tick<'_>, node: &Node) {
    tick.store.cold[node.slot as usize].calm_steps = 0;
    tick.store.set_rim_speed(node.slot, 0.0);
    let hot = &mut tick.store.hot[node.slot as usize];
    // A zero that it already has keeps its sign.
    hot.velocity = if hot.velocity == DVec2::ZERO { hot.velocity } else { DVec2::ZERO };
    hot.flags = hot.flags & !flag::RESTLESS | flag::SUPPORTED;
    if node.is(mark::PRESSED) {
        tick.detach_velocity(node.slot, DVec2::ZERO, flag::CONSTRAINED);
    }
}

#[inline(always)]
fn set_going(tick: &mut Tick<'_>, node: &Node) {
    let velocity = tick.within_speed_limit(node.slot, node.velocity);
    tick.store.set_rim_speed(node.slot, node.rim);
    let hot = &mut tick.store.hot[node.slot as usize];
    hot.flags |= flag::RESTLESS
        | (flag::SHOVED * u32::from(node.is(mark::DEEP)))
        | (flag::SUPPORTED * u32::from(node.is(mark::SUPPORTED)));
    if !node.is(mark::PRESSED) && node.shift == DVec2::ZERO {
        hot.velocity = velocity;
        return;
    }
    hot.velocity = slowed_to(velocity + node.shift, f64::from(MAX_SPEED));
    let margin = MARGIN * f64::from(node.girth);
    let is_clear = (node.marks & (mark::SEED | mark::EXPOSED) == mark::SEED)
        & ((hot.velocity * tick.dt).length_squared() <= margin * margin);
    tick.detach_velocity(node.slot, velocity, flag::CONSTRAINED | (flag::CLEAR * u32::from(is_clear)));
}
