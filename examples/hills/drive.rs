//! The rules of a drive: fuel, distance, flips and crashes.

use std::f32::consts::TAU;

use breakout_core::{Body, BodyId, BodyRef, Event, Result, Shape, Vec2, World};

use crate::car::Car;
use crate::terrain::{CHUNK_WIDTH, SEGMENT, Terrain};

pub const PIXELS_PER_METER: f32 = 32.0;
const SECONDS_OF_FUEL: f32 = 22.0;
/// The pedals do not tilt the car in a hop as short as this.
const HOP_SECONDS: f32 = 0.2;
/// How far the car gets from the world's origin, in chunks, before all is moved back.
const RECENTER_CHUNKS: i64 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Crashed,
    OutOfFuel,
}

#[derive(Clone)]
pub struct Drive {
    pub world: World,
    pub terrain: Terrain,
    pub car: Car,
    /// The next can of fuel.
    pub can: BodyId,
    /// From 0 to 1.
    pub fuel: f32,
    pub ending: Option<Ending>,
    pub cans: u64,
    pub flips: u64,
    /// The step in which the last flip was completed.
    pub flipped_at: Option<u64>,
    farthest_place: i64,
    /// How far the car has turned since it left the ground.
    turn_in_air: f32,
    seconds_in_air: f32,
    seconds_dry: f32,
}

impl Drive {
    /// Starts at the beginning of a chunk of the road.
    pub fn new(chunk: i64) -> Result<Self> {
        let (mut world, mut terrain) = (World::new(), Terrain { origin: chunk, ..Terrain::default() });
        world.set_gravity([0.0, 500.0])?;
        terrain.follow(&mut world, 0.0)?;
        let start = terrain.place_at(0.0);
        let car = Car::add(&mut world, terrain.point(start) - Vec2::Y * 60.0)?;
        // It is a tall column, so that a car cannot jump over it.
        let can = Body::fixed(Shape::rect([24.0, 4000.0])).sensor(true);
        let can = world.add(can.at(terrain.point(start + gap_after(0))))?;
        Ok(Self {
            world,
            terrain,
            car,
            can,
            fuel: 1.0,
            ending: None,
            cans: 0,
            flips: 0,
            flipped_at: None,
            farthest_place: start,
            turn_in_air: 0.0,
            seconds_in_air: 0.0,
            seconds_dry: 0.0,
        })
    }

    pub fn chassis(&self) -> BodyRef<'_> {
        self.world.body(self.car.chassis).expect("the car is never removed")
    }

    pub fn meters(&self) -> u64 {
        self.farthest_place.max(0) as u64 / (PIXELS_PER_METER / SEGMENT) as u64
    }

    pub fn step(&mut self, throttle: f32, dt: f32) -> Result<()> {
        self.recenter()?;
        let x = self.chassis().position().x;
        self.terrain.follow(&mut self.world, x)?;
        let throttle = if self.ending.is_none() && self.fuel > 0.0 { throttle } else { 0.0 };
        self.car.drive(&mut self.world, throttle)?;
        if self.seconds_in_air > HOP_SECONDS {
            self.car.tilt(&mut self.world, throttle)?;
        }
        self.world.step(dt)?;
        if self.ending.is_some() {
            return Ok(());
        }
        self.farthest_place = self.farthest_place.max(self.terrain.place_at(x));
        self.burn_fuel(throttle, dt);
        self.follow_jump(dt)?;
        self.world.events().try_for_each(|event| self.respond(event))
    }

    /// The road is endless and coordinates are not, and an `f32` is too coarse to draw with long before their limit.
    fn recenter(&mut self) -> Result<()> {
        let chunks = (self.chassis().position().x / CHUNK_WIDTH) as i64;
        if chunks.abs() < RECENTER_CHUNKS {
            return Ok(());
        }
        self.terrain.origin += chunks;
        let roots = self.world.bodies().filter(|body| body.parent().is_none());
        let places: Vec<_> = roots.map(|body| (body.id(), body.position())).collect();
        places
            .into_iter()
            .try_for_each(|(id, at)| self.world.teleport(id, at - Vec2::X * chunks as f32 * CHUNK_WIDTH))
    }

    /// A car that has run dry may still coast to the next can.
    fn burn_fuel(&mut self, throttle: f32, dt: f32) {
        self.fuel = (self.fuel - (0.4 + 0.6 * throttle.abs()) * dt / SECONDS_OF_FUEL).max(0.0);
        self.seconds_dry = if self.fuel == 0.0 { self.seconds_dry + dt } else { 0.0 };
        if self.seconds_dry > 2.0 && self.chassis().velocity().x < 10.0 {
            self.ending = Some(Ending::OutOfFuel);
        }
    }

    fn follow_jump(&mut self, dt: f32) -> Result<()> {
        let turn = self.turn_in_air + self.chassis().spin() * dt;
        (self.turn_in_air, self.seconds_in_air) =
            if self.car.is_airborne(&self.world)? { (turn, self.seconds_in_air + dt) } else { (0.0, 0.0) };
        // It takes off uphill and lands downhill, so a flip is less than a whole turn.
        if self.turn_in_air.abs() > 0.8 * TAU {
            self.turn_in_air -= TAU.copysign(turn);
            self.flips += 1;
            self.flipped_at = Some(self.world.steps());
            self.fuel = (self.fuel + 0.25).min(1.0);
        }
        Ok(())
    }

    fn respond(&mut self, event: Event) -> Result<()> {
        match event {
            Event::Touched(touch) if touch.body.id == self.car.head => self.ending = Some(Ending::Crashed),
            Event::Entered(entry) if entry.body.id == self.car.chassis => {
                (self.fuel, self.cans) = (1.0, self.cans + 1);
                let place = self.terrain.place_at(self.world.body(self.can)?.position().x);
                self.world.teleport(self.can, self.terrain.point(place + gap_after(self.cans)))?;
            }
            _ => {}
        }
        Ok(())
    }
}

/// How many places there are to the next can.
fn gap_after(cans: u64) -> i64 {
    (260 + 25 * cans as i64).min(800)
}
