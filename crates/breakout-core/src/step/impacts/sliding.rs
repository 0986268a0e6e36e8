//! What still approaches once the bounces are done. A body slides exactly along all that is firm, or is found to have no room.

use glam::DVec2;

use super::cluster::{Contact, Instant, Member, Status};
use super::points::{Layer, Point};
use crate::body::Flags;
use crate::math::Twist;
use crate::math::tuning::{TURN_WEDGE_GAIN, WEDGE_GAIN};
use crate::step::room::{self, Slider};

impl Instant<'_, '_, '_> {
    pub fn slide_all(&mut self) {
        for index in 0..self.cluster.contacts.len() {
            let contact = self.cluster.contacts[index];
            let approaches = |layer: Layer| self.cluster.is_approaching(&contact, layer);
            let is_lifted = contact.has_stayed
                && contact.points.is_some_and(|place| self.cluster.points[place].lifts[1] > 0.0);
            if contact.status == Status::Active
                && let Some((upper, _)) = self.cluster.upper(&contact)
                && (is_lifted || approaches(Layer::Path) || approaches(Layer::Velocity))
            {
                self.slide_on_supports(upper);
                if self.cluster.contacts[index].status == Status::Active && !self.is_free_elastic(&contact) {
                    self.stay(index);
                }
            }
        }
        // Dynamic bodies that have stayed together may sink a little, and the next step's solver has them.
        for index in 0..self.cluster.contacts.len() {
            let contact = self.cluster.contacts[index];
            let are_free = [contact.a, contact.b].iter().all(|&place| self.cluster.members[place].is_free());
            if contact.status == Status::Active
                && are_free
                && contact.has_stayed
                && self.cluster.upper(&contact).is_none()
            {
                [contact.a, contact.b]
                    .into_iter()
                    .for_each(|place| self.cluster.members[place].is_crowded = true);
            }
        }
    }

    /// Whether a pair is elastic and nothing drives it, so that it must keep its energy however crowded it is.
    fn is_free_elastic(&self, contact: &Contact) -> bool {
        let is_driven = |place: usize| {
            let member = &self.cluster.members[place];
            member.acceleration != DVec2::ZERO || self.flight.bodies.hot_of(member.key).is(Flags::STEERED)
        };
        contact.restitution == 1.0 && !is_driven(contact.a) && !is_driven(contact.b)
    }

    /// The active contacts at which a member alone gives way: each one's place, normal and other side.
    fn supports(&self, place: usize) -> impl Iterator<Item = (usize, DVec2, &Member)> {
        self.cluster.contacts.iter().enumerate().filter_map(move |(index, contact)| {
            let is_its = contact.status == Status::Active && (contact.a == place || contact.b == place);
            let (_, normal) =
                is_its.then(|| self.cluster.upper(contact))?.filter(|upper| upper.0 == place)?;
            Some((index, normal, &self.cluster.members[contact.a + contact.b - place]))
        })
    }

    fn slide_on_supports(&mut self, place: usize) {
        while self.cluster.members[place].is_free() {
            let mut slide =
                |layer: Layer| self.slide(place, layer, true).or_else(|| self.slide(place, layer, false));
            if let (Some(velocity), Some(path)) = (slide(Layer::Velocity), slide(Layer::Path)) {
                self.cluster.members[place].motions = [velocity, path];
                return;
            }
            self.make_way(place);
        }
    }

    fn slide(&mut self, place: usize, layer: Layer, lifts: bool) -> Option<Twist> {
        let (member, bodies) = (&self.cluster.members[place], &*self.flight.bodies);
        let gyration = if member.inverse_inertia > 0.0 {
            libm::sqrt(member.inverse_mass / member.inverse_inertia)
        } else {
            0.0
        };
        let mut slider =
            Slider { gyration, wedge_gain: WEDGE_GAIN, top_speed: bodies.cold[member.key.slot].max_speed };
        if self.is_contained(place) {
            slider.top_speed = f32::INFINITY;
        }
        if layer == Layer::Path && self.turning_support(place).is_some() {
            slider.wedge_gain = TURN_WEDGE_GAIN;
        }
        let mut surfaces = core::mem::take(&mut self.cluster.surfaces);
        surfaces.clear();
        for (index, normal, lower) in self.supports(place) {
            let contact = &self.cluster.contacts[index];
            let Some(points) = contact.points.map(|place| &self.cluster.points[place]) else {
                surfaces.push(slider.surface(normal, 0.0, lower.motion(layer).linear.dot(normal)));
                continue;
            };
            let side = usize::from(contact.b == place);
            for (point, lift) in points.points[..points.count]
                .iter()
                .map(|point| (point, points.lifts[layer as usize] * f64::from(lifts && point.room == 0.0)))
            {
                let speed = lower.motion(layer).at(point.arms[1 - side]).dot(normal)
                    + point.driven[layer as usize].dot(contact.normal);
                surfaces.push(slider.surface(
                    normal,
                    point.arms[side].perp_dot(normal),
                    speed - point.room + lift,
                ));
            }
        }
        let slid = slider.slide(self.cluster.members[place].motion(layer), &surfaces);
        self.cluster.surfaces = surfaces;
        slid
    }

    fn is_contained(&self, place: usize) -> bool {
        let mut walls = self.supports(place).map(|(.., lower)| lower.key.slot).peekable();
        walls.peek().is_some_and(|&slot| self.flight.bodies.hot[slot].is(Flags::KINEMATIC))
            && room::is_container(self.flight.bodies, walls)
    }

    /// A solid of a member that the game turns into one of its supports.
    fn turning_support(&self, place: usize) -> Option<u32> {
        let turns_in =
            |contact: &Contact, point: &Point| (point.driven[1] - point.driven[0]).dot(contact.normal) > 0.0;
        let mut contacts = self.supports(place).map(|(index, ..)| &self.cluster.contacts[index]);
        contacts.find_map(|contact| {
            let slot = contact.keys[usize::from(contact.b == place)].slot;
            let is_driven = contact.points.is_some() && self.flight.bodies.is_driven(slot);
            let is_firm = !self.flight.bodies.hot_of(contact.keys[1]).is(Flags::DYNAMIC);
            (is_driven
                && (!is_firm || self.cluster.points_of(contact).iter().any(|point| turns_in(contact, point))))
            .then_some(slot)
        })
    }

    /// With no room left, the body's own turn gives way first, then a character or a dynamic body, and then whatever
    /// presses fastest. In a container it stalls instead, and is carried.
    #[cold]
    fn make_way(&mut self, place: usize) {
        if let Some(slot) = self.turning_support(place) {
            self.flight.stop_turn(slot);
            self.cluster.changed.push(self.cluster.members[place].key.slot);
            return self.replace_points(place);
        }
        if self.is_contained(place) {
            return self.stall(place);
        }
        let weakness = |&(index, normal, lower): &(usize, DVec2, &Member)| {
            let contact = &self.cluster.contacts[index];
            let driven = self
                .cluster
                .points_of(contact)
                .iter()
                .map(|point| point.driven[1].dot(contact.normal))
                .reduce(crate::math::max);
            let hot = self.flight.bodies.hot_of(lower.key);
            (
                !hot.is(Flags::FIXED),
                hot.is(Flags::DYNAMIC) || self.flight.bodies.is_character(lower.key.slot),
                lower.path().dot(normal) + driven.unwrap_or(0.0),
            )
        };
        let weakest = self
            .supports(place)
            .reduce(|one, other| if weakness(&other) > weakness(&one) { other } else { one });
        let Some((index, _, &lower)) = weakest else { return };
        self.cluster.contacts[index].status = Status::Dropped;
        let Contact { a, b, keys, .. } = self.cluster.contacts[index];
        if !lower.is_free() {
            return self.flight.crush(self.cluster.members[place].key.slot, keys[usize::from(a == place)]);
        }
        // It is a body on a lift. The two overlap until the next step's solver finds the crush.
        self.flight.passes.start_crush(self.cluster.members[a].key.slot, keys[1]);
        self.stay(index);
        [a, b].into_iter().for_each(|place| self.cluster.members[place].is_crowded = true);
    }

    /// Works out a member's contacts again, after its turn has ended.
    pub fn replace_points(&mut self, place: usize) {
        for index in 0..self.cluster.contacts.len() {
            let contact = self.cluster.contacts[index];
            let Some(points) = contact.points.filter(|_| contact.a == place || contact.b == place) else {
                continue;
            };
            let (bodies, now) = (&*self.flight.bodies, self.flight.now());
            let center = bodies.center_at(self.cluster.members[contact.a].key.slot, now);
            for point in &mut self.cluster.points[points].points {
                let [own, other] =
                    contact.keys.map(|key| bodies.driven_velocity(key.slot, center + point.arms[0], now));
                point.driven = [
                    if bodies.hot_of(contact.keys[1]).is(Flags::DYNAMIC) { other - own } else { other },
                    other - own,
                ];
            }
        }
    }
}
