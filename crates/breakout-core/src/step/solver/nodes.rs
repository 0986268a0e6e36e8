//! Makes the solver's nodes: first the *seeds*, which have a contact from the last step or may need one, then those they meet.

use alloc::vec::Vec;

use glam::{DVec2, Vec2};

use super::graph::{FIRM, Graph, Marks, Node};
use crate::bodies::Bodies;
use crate::body::{Flags, Hot};
use crate::contact::{Contact, Contacts, Passes, State};
use crate::geometry::Convex;
use crate::joint::Joints;
use crate::math::limits::MAX_SPEED;
use crate::math::{Aabb, Twist, max, slowed_to};
use crate::memory::{cover, push_gently};
use crate::step::integrate::accelerated;

#[derive(Debug, Default)]
pub(super) struct Nodes {
    /// By slot, its node, or `FIRM` if it has none.
    pub by_slot: Vec<u32>,
    /// By node, its outline, if that has corners and is not a plain rectangle.
    pub outlines: Vec<Convex>,
    /// By node, the bounds of its own solid with their margin.
    pub areas: Vec<Aabb>,
    /// By slot, the marks of a seed whose node is yet to be made.
    marks: Vec<Marks>,
}

/// Lists the jointed bodies that are awake, and those that a kinematic body may pull.
#[inline(never)]
pub(super) fn add_jointed(bodies: &Bodies, joints: &Joints, newcomers: &mut Vec<u32>) {
    for &slot in bodies.awake().iter().filter(|&&slot| bodies.hot[slot].is(Flags::JOINTED)) {
        let is_dynamic = |slot: &u32| bodies.hot[*slot].is(Flags::DYNAMIC);
        match Some(bodies.root(slot)).filter(is_dynamic) {
            Some(root) => newcomers.push(root),
            None => newcomers.extend(
                joints
                    .partners(slot)
                    .filter_map(|(_, other)| other)
                    .map(|other| bodies.root(other))
                    .filter(is_dynamic),
            ),
        }
    }
}

impl Nodes {
    /// Starts the graph anew with the seeds, in the order of their slots, and gives each one's proxy its margin.
    #[inline(never)]
    pub fn start(
        &mut self,
        bodies: &mut Bodies,
        contacts: &mut Contacts,
        passes: &Passes,
        newcomers: &mut Vec<u32>,
        graph: &mut Graph,
        dt: f64,
    ) {
        cover(&mut self.by_slot, bodies.hot.len(), FIRM);
        cover(&mut self.marks, bodies.hot.len(), Marks::empty());
        for slot in newcomers.drain(..) {
            wake(bodies, slot, dt);
            self.marks[slot as usize] |= Marks::SEED;
        }
        contacts.tidy(bodies);
        if self.mark_contacts(bodies, contacts.awake()) {
            // A body that is in contact with an awake one wakes too.
            contacts.put_to_sleep(bodies);
            for slot in contacts.awake().iter().flat_map(|contact| [contact.pair.0, contact.pair.1.slot]) {
                if bodies.hot[slot].is_free() {
                    wake(bodies, slot, dt);
                }
            }
            self.mark_contacts(bodies, contacts.awake());
        }
        bodies.tidy_awake();
        graph.nodes.clear();
        graph.nodes.push(Node { max_push_speed: f32::INFINITY, ..Node::default() });
        self.areas.clear();
        self.areas.push(Aabb { min: Vec2::ZERO, max: Vec2::ZERO });
        graph.constraints.clear();
        graph.levers.clear();
        graph.links.clear();
        graph.neighbors.clear();
        for index in 0..bodies.awake().len() {
            let slot = bodies.awake()[index];
            let marks = core::mem::take(&mut self.marks[slot as usize]);
            if !marks.is_empty() {
                let node = self.add(bodies, graph, describe(bodies, passes, slot, marks, dt));
                bodies.set_dynamic_proxy(slot, self.areas[node as usize]);
                bodies.each_attached(slot, |bodies, part| {
                    if bodies.hot[part].is(Flags::DYNAMIC) {
                        bodies.set_dynamic_proxy(part, bodies.margin_bounds(part));
                    }
                });
            }
        }
    }

    /// Marks the awake, dynamic bodies of some contacts, and says whether any other body of theirs sleeps.
    fn mark_contacts(&mut self, bodies: &Bodies, contacts: &[Contact]) -> bool {
        let mut has_sleeper = false;
        for &Contact { pair: (slot, other), state, .. } in contacts {
            let flags = [slot, other.slot].map(|slot| bodies.hot[slot].flags);
            let is_crowd = state != State::Bounced && (flags[0] & flags[1]).contains(Flags::DYNAMIC);
            let marks =
                Marks::SEED | Marks::LEANING.when(state == State::Lasting) | Marks::CROWDED.when(is_crowd);
            for (slot, flags) in [slot, other.slot].into_iter().zip(flags) {
                let state = flags & (Flags::DYNAMIC | Flags::SENSOR | Flags::RESTING);
                self.marks[bodies.root(slot) as usize] |= marks.when(state == Flags::DYNAMIC);
                has_sleeper |= state == Flags::DYNAMIC | Flags::RESTING;
            }
        }
        has_sleeper
    }

    #[inline(always)]
    pub fn add(&mut self, bodies: &Bodies, graph: &mut Graph, node: Node) -> u32 {
        let number = graph.nodes.len();
        self.name(bodies, &node, number as u32);
        if !bodies.hot[node.slot].is_plain() {
            if self.outlines.len() <= number {
                self.outlines.resize((number + 1).next_power_of_two(), Convex::default());
            }
            self.outlines[number].set(&bodies.body(node.slot).shape);
        }
        push_gently(&mut self.areas, bodies.margin_bounds(node.slot));
        push_gently(&mut graph.nodes, node);
        number as u32
    }

    /// The outline of a node with this record, if it has one.
    #[inline(always)]
    pub fn outline(&self, node: u32, hot: &Hot) -> Option<&Convex> {
        self.outlines.get(node as usize).filter(|_| !hot.is_plain())
    }

    pub fn clear(&mut self, bodies: &Bodies, graph: &Graph) {
        graph.nodes[1..].iter().for_each(|node| self.name(bodies, node, FIRM));
    }

    /// The solids of a compound share one node.
    #[inline(always)]
    fn name(&mut self, bodies: &Bodies, node: &Node, number: u32) {
        self.by_slot[node.slot as usize] = number;
        if node.is(Marks::COMPLEX) {
            let solids = bodies.family(node.slot).filter(|&slot| bodies.hot[slot].is(Flags::DYNAMIC));
            solids.for_each(|slot| self.by_slot[slot as usize] = number);
        }
    }
}

/// The node of a dynamic root. One that sleeps is described as it would be if it were woken.
#[inline(always)]
pub(super) fn describe(bodies: &Bodies, passes: &Passes, slot: u32, marks: Marks, dt: f64) -> Node {
    let (hot, cold) = (&bodies.hot[slot], &bodies.cold[slot]);
    let (fall, sleeps) = (bodies.acceleration(slot) * dt, hot.is(Flags::RESTING));
    let before = if sleeps { DVec2::ZERO } else { hot.velocity * (1.0 + f64::from(cold.drag) * dt) - fall };
    let is_complex = hot.is(Flags::ROOT
        | Flags::JOINTED
        | Flags::BELT
        | Flags::FILTERED
        | Flags::ONE_WAY
        | Flags::UNSETTLED)
        || passes.has_body(slot);
    let mut node = Node {
        velocity: Twist {
            linear: if sleeps { woken_velocity(bodies, slot, dt) } else { hot.velocity },
            spin: 0.0,
        },
        inverse_mass: 1.0 / f64::from(cold.mass),
        center: hot.at,
        before: before.as_vec2(),
        fall: fall.as_vec2(),
        extent: bodies
            .girth(slot)
            .map_or_else(|| bodies.body(slot).shape.min_extent() as f32, |girth| girth.extent),
        friction: cold.friction,
        restitution: cold.restitution,
        max_push_speed: cold.max_push_speed,
        slot,
        generation: cold.generation,
        marks: marks
            | Marks::LEANING.when(sleeps && fall != DVec2::ZERO)
            | Marks::STEERED.when(hot.is(Flags::STEERED))
            | Marks::CALM.when(cold.calm_steps > 0)
            | Marks::WEDGED.when(hot.is(Flags::UNSETTLED))
            | Marks::COMPLEX.when(is_complex),
        ..Node::default()
    };
    if hot.is(Flags::TURNING | Flags::ROOT | Flags::JOINTED) {
        describe_frame(bodies, &mut node);
    }
    node
}

#[inline(never)]
fn describe_frame(bodies: &Bodies, node: &mut Node) {
    let (slot, hot) = (node.slot, &bodies.hot[node.slot]);
    (node.inverse_inertia, node.center) = (bodies.inverse_inertia(slot), bodies.center_at(slot, 0.0));
    if node.inverse_inertia > 0.0 {
        let turning = &bodies.frame(slot).turning;
        (node.velocity.spin, node.resistance) = (turning.spin, turning.resistance);
        if hot.is(Flags::CURVED | Flags::ROOT) {
            (node.reach, node.marks) = (bodies.reach(slot) as f32, node.marks | Marks::TIPS);
        }
    }
    if (node.inverse_inertia == 0.0 || hot.is(Flags::ROOT))
        && bodies.family(slot).any(|member| bodies.is_driven(member))
    {
        node.marks |= Marks::COMPLEX | Marks::DRIVEN;
    }
    if hot.is(Flags::ROOT) {
        node.extent =
            bodies.solids_of(bodies.body(slot)).map(|part| part.shape.min_extent() as f32).fold(0.0, max);
    }
    node.marks |= (Marks::JOINTED | Marks::SOLVED).when(bodies.is_jointed(slot));
}

fn woken_velocity(bodies: &Bodies, slot: u32, dt: f64) -> DVec2 {
    slowed_to(accelerated(bodies, slot, dt), MAX_SPEED.into())
}

/// Wakes a body, if it sleeps, in time for this step's acceleration.
pub(super) fn wake(bodies: &mut Bodies, slot: u32, dt: f64) {
    let root = bodies.root(slot);
    if bodies.hot[root].is(Flags::RESTING) {
        bodies.hot[root].velocity = woken_velocity(bodies, root, dt);
        bodies.wake(root);
    }
}
