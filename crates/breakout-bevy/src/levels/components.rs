//! A level's root, and what it spawns.

use std::collections::BTreeMap;

use bevy_asset::Handle;
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_reflect::Reflect;
use bevy_transform::components::Transform;
use breakout_maps::{Properties, Property};

use super::asset::LevelAsset;
use crate::components::declare::*;

/// Spawns a level's colliders and objects as this entity's children, once it is loaded.
///
/// When the asset or this handle changes, those are despawned and spawned again. Other children stay. With a
/// [`RigidBody`](crate::RigidBody) on the root, the level is that body's, and has its material.
#[derive(Component, FromTemplate, Clone, Debug, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug, PartialEq)]
#[require(Transform)]
pub struct LevelRoot(pub Handle<LevelAsset>);

flag! {
    /// Marks a [`LevelRoot`] whose level is spawned. Remove it to have the level spawned anew.
    LevelReady
}

/// A level has been spawned, for the first time or again.
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LevelSpawned {
    /// The entity with the [`LevelRoot`], which is the target.
    #[event_target]
    pub root: Entity,
}

component! {
    /// The name of the layer that an entity came from. Every child that a level spawns has it, and goes when the level reloads.
    #[derive(Default, Eq)]
    pub struct LevelLayer(pub String);
}

component! {
    /// An object of Tiled, or an entity of LDtk. Its `Transform` is at its middle, and it has a collider if the rules gave it one.
    #[derive(Default)]
    #[non_exhaustive]
    pub struct LevelObject {
        /// What a [reference](LevelProperty::Reference) knows it by.
        pub id: String,
        /// Its name. An LDtk entity has its identifier here and as its class.
        pub name: String,
        /// Its class.
        pub class: String,
        /// An LDtk entity's tags.
        pub tags: Vec<String>,
        /// The size of its box.
        pub size: Vec2,
        /// The points of a polygon or a polyline, in the frame of the level's root.
        pub points: Vec<Vec2>,
        /// Its properties or fields.
        pub properties: BTreeMap<String, LevelProperty>,
    }
}

impl LevelObject {
    /// Whether it has this name, class or tag, in any case.
    pub fn is(&self, word: &str) -> bool {
        [&self.name, &self.class].into_iter().chain(&self.tags).any(|own| own.eq_ignore_ascii_case(word))
    }

    /// A property that is a number, or a text that spells one.
    pub fn number(&self, name: &str) -> Option<f32> {
        match self.properties.get(name)? {
            LevelProperty::Int(number) => Some(*number as f32),
            LevelProperty::Float(number) => Some(*number as f32),
            _ => self.text(name)?.trim().parse().ok(),
        }
    }

    /// A property that is a text.
    pub fn text(&self, name: &str) -> Option<&str> {
        if let LevelProperty::Text(text) = self.properties.get(name)? { Some(text) } else { None }
    }
}

value! {
    /// The value of a property of Tiled or a field of LDtk. It is a [`Property`] that a scene can hold.
    #[reflect(no_field_bounds)]
    #[non_exhaustive]
    pub enum LevelProperty {
        /// A check box.
        Bool(bool),
        /// A whole number.
        Int(i64),
        /// Any other number.
        Float(f64),
        /// A text, a color, a choice from a list, or a file's path.
        Text(String),
        /// The middle of a cell, in the frame of the level's root.
        Point(Vec2),
        /// The [id](LevelObject::id) of an object.
        Reference(String),
        /// Several values.
        List(Vec<LevelProperty>),
        /// A value with members of its own.
        Class(BTreeMap<String, LevelProperty>),
    }
}

impl LevelProperty {
    pub(super) fn all_of(properties: &Properties) -> BTreeMap<String, Self> {
        properties.iter().filter_map(|(name, value)| Some((name.clone(), Self::of(value)?))).collect()
    }

    fn of(property: &Property) -> Option<Self> {
        Some(match property {
            Property::Bool(value) => Self::Bool(*value),
            Property::Int(value) => Self::Int(*value),
            Property::Float(value) => Self::Float(*value),
            Property::Text(text) => Self::Text(text.clone()),
            Property::Point(point) => Self::Point(*point),
            Property::Reference(id) => Self::Reference(id.clone()),
            Property::List(items) => Self::List(items.iter().filter_map(Self::of).collect()),
            Property::Class(members) => Self::Class(Self::all_of(members)),
            _ => return None,
        })
    }
}
