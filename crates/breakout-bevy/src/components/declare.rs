//! Macros that give every component the same traits.

pub(crate) use bevy_ecs::entity::MapEntities;
#[cfg(feature = "reflect")]
pub(crate) use bevy_reflect::std_traits::ReflectDefault;

/// Declares a type that components hold.
macro_rules! value {
    ($($item:tt)*) => {
        #[derive(Clone, Debug, PartialEq)]
        #[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect), reflect(Clone, Debug, PartialEq))]
        #[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
        $($item)*
    };
}

/// Declares a component that has a default. Its summary tick lets a step skip a whole table in which none has changed.
macro_rules! component {
    ($($item:tt)*) => {
        value! {
            #[derive(Component)]
            #[component(summary_tick)]
            #[cfg_attr(feature = "reflect", reflect(Component, Default))]
            $($item)*
        }
    };
}

/// Declares a component that names entities. It has a template in place of a default, so that a scene can name them.
macro_rules! linking_component {
    ($($item:tt)*) => {
        value! {
            #[derive(Component, FromTemplate, MapEntities)]
            #[component(summary_tick)]
            #[cfg_attr(feature = "reflect", reflect(Component))]
            $($item)*
        }
    };
}

/// Declares a component that is one value, and dereferences to it.
macro_rules! newtype {
    ($(#[$attribute:meta])* $name:ident($value:ty) = $default:expr) => {
        component! {
            $(#[$attribute])*
            #[derive(Copy)]
            pub struct $name(pub $value);
        }

        impl std::ops::Deref for $name {
            type Target = $value;

            fn deref(&self) -> &$value {
                &self.0
            }
        }

        impl std::ops::DerefMut for $name {
            fn deref_mut(&mut self) -> &mut $value {
                &mut self.0
            }
        }

        impl Default for $name {
            fn default() -> Self {
                Self($default)
            }
        }
    };
}

/// Declares a component that holds nothing.
macro_rules! flag {
    ($(#[$attribute:meta])* $name:ident) => {
        component! {
            $(#[$attribute])*
            #[derive(Copy, Default, Eq)]
            pub struct $name;
        }
    };
}

pub(crate) use {component, flag, linking_component, newtype, value};

pub(crate) fn or_default<T: Copy + Default>(component: Option<&T>) -> T {
    component.copied().unwrap_or_default()
}
