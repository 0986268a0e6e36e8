use bevy_ecs::entity::Entity;

/// Why a query or a character's move was refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum PhysicsError {
    /// The entity has no body. A new one gets its body in [`Prepare`](crate::PhysicsSystems::Prepare).
    #[error("entity {0} has no body")]
    NoBody(Entity),
    /// The entity has no valid [`CharacterController`](crate::CharacterController).
    #[error("entity {0} is not a character")]
    NoCharacter(Entity),
    /// The core refused the input.
    #[error(transparent)]
    Refused(#[from] breakout_core::Error),
}
