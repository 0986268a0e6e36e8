//! The world: its bodies, its step, its queries and its saved states.

mod attach;
mod cast;
mod checksum;
mod debug;
mod edit;
mod filter;
mod forces;
mod grounds;
mod joint_view;
mod joints;
mod maps;
mod needed;
mod overlap;
mod query;
#[cfg(feature = "serde")]
mod snapshot;
mod turn;
mod view;

pub use cast::CastHit;
pub use debug::{DebugKind, DebugLine};
pub use filter::Filter;
pub use joint_view::JointRef;
pub use joints::RopeHit;
pub(crate) use needed::Needed;
pub use query::{Nearest, Touch};
#[cfg(feature = "serde")]
pub use snapshot::Snapshot;
#[cfg(feature = "serde")]
pub(crate) use snapshot::StoredSettings;
pub use view::BodyRef;

use glam::Vec2;

use crate::bodies::Bodies;
use crate::body::{BodyId, Flags};
use crate::character_table::{Characters, MoveLog};
use crate::contact::{Contacts, Passes, Touches};
use crate::error::{Result, check_range, check_vector};
use crate::event::{Events, Log};
use crate::hook::{Contact, Hook, Response};
use crate::joint::Joints;
use crate::math::limits::{MAX_ACCELERATION, MAX_STEP};
use crate::memory::{Scratch, restorable};
use crate::sensor::SensorOverlaps;
use crate::step::Stages;
use crate::tables::Tables;

restorable! {
    /// Bodies that move and collide. It needs no tuning: any unit of length works, with y up or down.
    ///
    /// ```
    /// use breakout_core::{Body, Event, Shape, World};
    ///
    /// let mut world = World::new();
    /// let wall = world.add(Body::fixed(Shape::rect([2.0, 200.0])).at([150.0, 0.0]))?;
    /// let ball = world.add(Body::dynamic(Shape::circle(5.0)).velocity([12_000.0, 0.0]).restitution(1.0))?;
    ///
    /// world.step(1.0 / 60.0)?;
    /// assert!(matches!(world.events().next(), Some(Event::Hit(hit)) if hit.b.id == wall));
    /// assert_eq!(world.body(ball)?.velocity().x, -12_000.0);
    /// # Ok::<(), breakout_core::Error>(())
    /// ```
    ///
    /// The same calls give the same bits on every platform. To save a world, clone it; to restore it, use
    /// [`clone_from`](Clone::clone_from), which allocates nothing once the world has been that large. A copy
    /// goes on exactly as the original would, with the same handles, but has no [events](Self::events) until
    /// it steps. With the `serde` feature, a world is stored as its `Snapshot`.
    #[derive(Debug, Default)]
    pub struct World {
        pub(crate) bodies: Bodies,
        pub(crate) contacts: Contacts,
        pub(crate) passes: Passes,
        touches: Touches,
        pub(crate) joints: Joints,
        pub(crate) sensors: SensorOverlaps,
        pub(crate) characters: Characters,
        steps: u64,
        log: Log,
        stages: Scratch<Stages>,
        pub(crate) moves: Scratch<MoveLog>,
    }
}

impl World {
    /// An empty world with no gravity.
    pub fn new() -> Self {
        Self::default()
    }

    /// Moves everything on by `dt` seconds, with each contact at its exact time.
    ///
    /// A body that starts clear never passes through a fixed body that blocks it, and every step ends.
    /// A step of 0 moves nothing and is not counted, but reports the entries and exits that are waiting from between steps.
    /// Once a world is in a steady state, a step allocates nothing.
    pub fn step(&mut self, dt: f32) -> Result<()> {
        self.take_step(dt, None)
    }

    /// Takes a [step](Self::step) in which `hook` decides each contact at its exact time.
    ///
    /// It is asked once about each hit, in time order, and never about one that does not come true. A pair in lasting contact
    /// is asked about once, as it lands or first pushes. Pairs that a [rule](crate::Body::pierces) has decided are left out.
    ///
    /// An answer that is refused, such as a NaN, counts as [`Response::BOUNCE`]. The step is then still taken in full, and
    /// returns the first such error.
    ///
    /// ```
    /// use breakout_core::{Body, Response, Shape, World};
    ///
    /// let mut world = World::new();
    /// let bumper = world.add(Body::fixed(Shape::circle(10.0)).at([20.0, 0.0]))?;
    /// let ball = world.add(Body::dynamic(Shape::circle(5.0)).velocity([10.0, 0.0]))?;
    /// world.step_with(1.0, |contact| match contact.b.id == bumper {
    ///     true => Response::BOUNCE.velocity(contact.a.id, contact.normal * 100.0),
    ///     false => Response::BOUNCE,
    /// })?;
    /// assert_eq!(world.body(ball)?.position().x, -45.0);
    /// # Ok::<(), breakout_core::Error>(())
    /// ```
    pub fn step_with(&mut self, dt: f32, mut hook: impl FnMut(&Contact) -> Response) -> Result<()> {
        self.take_step(dt, Some(&mut hook))
    }

    #[inline]
    fn take_step(&mut self, dt: f32, hook: Option<Hook<'_>>) -> Result<()> {
        let dt = f64::from(check_range("the time step dt", dt, 0.0, MAX_STEP)?);
        self.steps = self.steps.wrapping_add(u64::from(dt > 0.0));
        let (tables, stages, log) = self.parts();
        stages.step(tables, log.begin(), dt, hook)
    }

    #[inline(always)]
    fn parts(&mut self) -> (Tables<'_>, &mut Stages, &mut Log) {
        let Self { bodies, contacts, passes, touches, joints, sensors, characters, stages, log, .. } = self;
        (Tables { bodies, contacts, passes, touches, joints, sensors, characters }, &mut stages.0, log)
    }

    /// What happened in the last step, in time order. The world may be changed while they are read.
    #[inline]
    pub fn events(&self) -> Events {
        self.log.events()
    }

    /// How many steps of more than no time it has taken.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The acceleration of every dynamic body, per second squared.
    pub fn gravity(&self) -> Vec2 {
        self.bodies.gravity
    }

    /// Sets the acceleration of every dynamic body, per second squared.
    pub fn set_gravity(&mut self, gravity: impl Into<Vec2>) -> Result<()> {
        let gravity = check_vector("gravity", gravity.into(), MAX_ACCELERATION)?;
        if gravity != self.bodies.gravity {
            self.bodies.gravity = gravity;
            for slot in 0..self.bodies.hot.len() as u32 {
                if self.bodies.hot[slot].is(Flags::DYNAMIC) {
                    self.bodies.wake(slot);
                }
            }
        }
        Ok(())
    }

    /// How many bodies it has. A tile map or a ground counts as one.
    pub fn len(&self) -> usize {
        self.bodies.counts().all
    }

    /// Whether it has no bodies.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether a handle's body is still there.
    #[inline]
    pub fn contains(&self, id: BodyId) -> bool {
        self.bodies.slot(id).is_ok()
    }

    /// A body, for reading.
    #[inline]
    pub fn body(&self, id: BodyId) -> Result<BodyRef<'_>> {
        Ok(BodyRef::new(self, self.bodies.slot(id)?))
    }

    /// All its bodies, in the order of their handles.
    pub fn bodies(&self) -> impl Iterator<Item = BodyRef<'_>> {
        let slots = (0u32..).zip(self.bodies.hot.iter()).filter(|(_, hot)| hot.is(Flags::ANY_KIND));
        slots.map(|(slot, _)| BodyRef::new(self, slot))
    }
}
