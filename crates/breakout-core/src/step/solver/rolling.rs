//! Rolling resistance: a torque of up to a share of all that presses on a ball, against its spin.

use super::adjacency::Adjacency;
use super::graph::{Graph, Island};
use crate::store::Store;

/// It goes by the last step's impulses. Where the torque is enough to stop a ball and hold it, that ball does not turn in
/// this step, so that it comes to rest exactly.
#[inline]
pub(super) fn resist(store: &Store, graph: &mut Graph, adjacency: &Adjacency, island: &Island<'_>) {
    for &number in island.nodes {
        let node = graph.nodes[number as usize];
        if node.turnability == 0.0 {
            continue;
        }
        let contacts =
            adjacency.edges(&graph.contacts, number).map(|edge| &graph.contacts[edge.contact as usize]);
        let (pushed, rubbed) = contacts.filter(|contact| !contact.other.is_rope()).fold(
            (0.0, 0.0),
            |(pushed, rubbed), contact| {
                (pushed + f64::from(contact.normal_impulse), rubbed + f64::from(contact.tangent_impulse))
            },
        );
        // Both are impulses at the rim, over the mass.
        let (turnability, most) = (
            f64::from(node.turnability),
            f64::from(store.rig(node.slot).turning.resistance) * pushed * node.inverse_mass,
        );
        let needed = node.rim * (1.0 + 1.0 / turnability) - rubbed * node.inverse_mass;
        let node = &mut graph.nodes[number as usize];
        if needed.abs() < most {
            (node.rim, node.turnability) = (0.0, 0.0);
        } else {
            node.rim -= most.copysign(needed) * turnability;
        }
    }
}
