//! All the tables of a world, for what has to change several together.

use crate::bodies::Bodies;
use crate::body::Flags;
use crate::character_table::Characters;
use crate::contact::{Contacts, Passes, Touches};
use crate::joint::Joints;
use crate::sensor::SensorOverlaps;

pub(crate) struct Tables<'a> {
    pub bodies: &'a mut Bodies,
    pub contacts: &'a mut Contacts,
    pub passes: &'a mut Passes,
    pub touches: &'a mut Touches,
    pub joints: &'a mut Joints,
    pub sensors: &'a mut SensorOverlaps,
    pub characters: &'a mut Characters,
}

impl Tables<'_> {
    /// Removes a body between steps, after all that is attached to it.
    pub fn remove(&mut self, slot: u32) {
        while let Some(child) = self.bodies.first_child(slot) {
            self.remove(child);
        }
        self.bodies.disturb_around(slot);
        if self.bodies.hot[slot].flags.contains(Flags::ATTACHED | Flags::DYNAMIC) {
            self.bodies.wake(slot);
        }
        self.sensors.forget(self.bodies, slot, 0.0);
        self.vacate(slot);
    }

    /// Takes a body that has no children, and is in no sensor, out of every table.
    pub fn vacate(&mut self, slot: u32) {
        self.joints.remove_all_of(self.bodies, self.passes, slot);
        self.passes.forget(self.bodies, slot);
        self.characters.states.remove(slot);
        self.contacts.note_removal();
        self.bodies.vacate(slot);
    }
}
