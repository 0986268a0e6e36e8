//! The one list of the components, from which they are watched, checked, registered and saved.

/// What a change to a component's value leads to. Adding or removing one always has its entity looked at.
/// The list has `Nothing` for one that each step reads or writes anyway.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Reach {
    Entity,
    /// Its descendants depend on it too.
    Family,
}

/// What an entity must be for a component to have an effect.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Need {
    Nothing,
    Body,
    RigidBody,
    Collider,
    Shape,
    Solid,
    SolidShape,
    Surface,
    Mover,
    Velocity,
    Spin,
    Kinematic,
    Dynamic,
    Weight,
    Tumbling,
    MovingSensor,
    HitPoints,
    Root,
    Joint,
}

/// Calls a macro with each component, its [`Reach`] and its [`Need`]. A stored snapshot numbers them in this order, so a new
/// one goes at the end.
macro_rules! for_all_components {
    ($apply:ident) => {
        $apply! {
            RigidBody: Family, Nothing;
            Collider: Entity, Nothing;
            TileCollider: Entity, Nothing;
            CharacterController: Entity, Shape;
            RigidBodyDisabled: Family, RigidBody;
            ColliderDisabled: Entity, Collider;
            LinearVelocity: Nothing, Velocity;
            AngularVelocity: Nothing, Spin;
            ConstantLinearAcceleration: Entity, Mover;
            GravityScale: Entity, Dynamic;
            LinearDamping: Entity, Mover;
            MaxLinearSpeed: Entity, Mover;
            MaxPushSpeed: Entity, Body;
            StopSpeed: Entity, Dynamic;
            MoveTo: Nothing, Body;
            TurnTo: Nothing, Body;
            Tether: Nothing, Body;
            Teleports: Nothing, Kinematic;
            NoTransformEasing: Nothing, Body;
            Mass: Entity, Weight;
            Restitution: Family, Surface;
            Friction: Family, Surface;
            SurfaceSpeed: Family, Surface;
            Tumbles: Entity, Dynamic;
            Rolling: Entity, Dynamic;
            AngularInertia: Entity, Tumbling;
            CenterOfMass: Entity, Tumbling;
            AngularDamping: Entity, Tumbling;
            AccumulatedForces: Nothing, Nothing;
            ConstantForce: Entity, Dynamic;
            ConstantLocalForce: Nothing, Dynamic;
            ConstantLocalLinearAcceleration: Nothing, Dynamic;
            ConstantTorque: Nothing, Tumbling;
            ConstantAngularAcceleration: Nothing, Tumbling;
            CollisionLayers: Entity, Collider;
            OneWay: Entity, Solid;
            Pierces: Entity, SolidShape;
            Ignores: Nothing, Root;
            HitPoints: Entity, SolidShape;
            WornBy: Entity, HitPoints;
            Sensor: Entity, Collider;
            SeesStatic: Entity, MovingSensor;
            Unseen: Entity, Shape;
            ReportsTouches: Entity, SolidShape;
            Mutes: Entity, SolidShape;
            UserData: Entity, Body;
            CollidingEntities: Nothing, Body;
            FixedJoint: Entity, Nothing;
            RevoluteJoint: Entity, Nothing;
            PrismaticJoint: Entity, Nothing;
            DistanceJoint: Entity, Nothing;
            SpringJoint: Entity, Nothing;
            WheelJoint: Entity, Nothing;
            DragJoint: Entity, Nothing;
            JointDisabled: Entity, Joint;
            JointCollisionDisabled: Entity, Joint;
            JointStrength: Entity, Joint;
            JointForces: Nothing, Joint;
        }
    };
}

pub(crate) use for_all_components;
