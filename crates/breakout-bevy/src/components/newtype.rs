/// Declares a component that is one value, and dereferences to it.
macro_rules! newtype {
    ($(#[$attribute:meta])* $name:ident($value:ty) $(= $default:expr)?) => {
        #[derive(Component, Clone, Copy, Debug, PartialEq)]
        #[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect), reflect(Component, Clone, Debug, PartialEq))]
        $(#[$attribute])*
        pub struct $name(pub $value);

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

        $(impl Default for $name {
            fn default() -> Self {
                Self($default)
            }
        })?
    };
}

/// Declares a component that holds nothing.
macro_rules! flag {
    ($(#[$attribute:meta])* $name:ident) => {
        #[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
        #[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect), reflect(Component, Clone, Debug, PartialEq))]
        $(#[$attribute])*
        pub struct $name;
    };
}

pub(super) use {flag, newtype};
