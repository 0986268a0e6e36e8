//! A car: a chassis with a driver, on two sprung wheels with motors.

use breakout_core::{Body, BodyId, Filter, Joint, JointId, Result, Shape, Vec2, World};

pub const WHEEL_RADIUS: f32 = 17.0;
/// From the chassis's position.
pub const AXLES: [Vec2; 2] = [Vec2::new(-36.0, 22.0), Vec2::new(38.0, 22.0)];
pub const HEAD: Vec2 = Vec2::new(-6.0, -32.0);
pub const HEAD_RADIUS: f32 = 10.0;

const HULL: [[f32; 2]; 6] =
    [[-52.0, -13.0], [24.0, -13.0], [54.0, -4.0], [54.0, 6.0], [40.0, 11.0], [-48.0, 11.0]];
/// Of each wheel.
const TOP_SPIN: f32 = 38.0;
const ENGINE_TORQUE: f32 = 32_000.0;
const BRAKE_TORQUE: f32 = 2_500.0;
/// With which the pedals tilt it in the air.
const AIR_TORQUE: f32 = 130_000.0;

#[derive(Clone)]
pub struct Car {
    pub chassis: BodyId,
    pub head: BodyId,
    pub wheels: [BodyId; 2],
    pub axles: [JointId; 2],
}

impl Car {
    pub fn add(world: &mut World, at: Vec2) -> Result<Self> {
        let chassis = Body::dynamic(Shape::polygon(HULL)).tumbles(true).mass(6.0).friction(0.5);
        let chassis = world.add(chassis.center_of_mass(Vec2::new(2.0, 6.0)).at(at))?;
        let head =
            world.add(Body::dynamic(Shape::circle(HEAD_RADIUS)).friction(0.5).reports_touches(true))?;
        world.attach(head, chassis, HEAD, 0.0)?;
        let [rear, front] = AXLES.map(|axle| {
            let wheel = Body::dynamic(Shape::circle(WHEEL_RADIUS)).tumbles(true).friction(1.3);
            let wheel = world.add(wheel.at(at + axle))?;
            let joint =
                Joint::wheel(chassis, wheel, at + axle, Vec2::Y).springiness(3.5, 0.7).limits(-12.0, 5.0);
            world.add_joint(joint).map(|joint| (wheel, joint))
        });
        let (rear, front) = (rear?, front?);
        Ok(Self { chassis, head, wheels: [rear.0, front.0], axles: [rear.1, front.1] })
    }

    pub fn is_airborne(&self, world: &World) -> Result<bool> {
        let mut touches = Vec::new();
        for part in [self.wheels[0], self.wheels[1], self.chassis, self.head] {
            world.touching(part, Filter::new(), &mut touches)?;
            if !touches.is_empty() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// A `throttle` of 1 is forward and of -1 back. At 0 the engine brakes a little.
    pub fn drive(&self, world: &mut World, throttle: f32) -> Result<()> {
        let torque = if throttle == 0.0 { BRAKE_TORQUE } else { ENGINE_TORQUE };
        for axle in self.axles {
            world.edit_joint(axle, |axle| axle.motor(throttle * TOP_SPIN, torque))?;
        }
        Ok(())
    }

    /// Forward lifts the nose.
    pub fn tilt(&self, world: &mut World, throttle: f32) -> Result<()> {
        world.apply_torque(self.chassis, -throttle * AIR_TORQUE)
    }
}
