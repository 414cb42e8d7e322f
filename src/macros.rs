//! The macros that every module uses.

/// Builds an error from its code and a reason, written as for `format!`.
macro_rules! refusal {
    ($code:ident, $($reason:tt)*) => { $crate::Error::new($crate::ErrorCode::$code, format_args!($($reason)*)) };
}

/// Returns an error unless the condition holds. `at` names the field that is then at fault.
macro_rules! ensure {
    ($holds:expr, $code:ident $(at $field:expr)?, $($reason:tt)*) => {
        if !$holds {
            return Err(refusal!($code, $($reason)*)$(.at($field))?);
        }
    };
}

/// Declares an enum together with the words that stand for it in files, where they may come in any letter case.
macro_rules! words {
    (
        $(#[$about:meta])*
        $scope:vis enum $name:ident { $($(#[$each:meta])* $variant:ident = $word:literal,)* }
    ) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, schemars::JsonSchema)]
        $scope enum $name { $($(#[$each])* #[schemars(rename = $word)] $variant,)* }

        impl $name {
            /// Every value, in the order of `WORDS`.
            pub const ALL: &[Self] = &[$(Self::$variant),*];
            /// How files spell the values.
            pub const WORDS: &[&str] = &[$($word),*];

            /// How files spell this value.
            pub fn word(self) -> &'static str {
                Self::WORDS[self as usize]
            }
        }

        impl $crate::words::Word for $name {
            const WORDS: &[&str] = Self::WORDS;
        }

        impl std::str::FromStr for $name {
            type Err = $crate::Error;

            fn from_str(word: &str) -> $crate::Result<Self> {
                Ok(Self::ALL[$crate::words::choose(word, Self::WORDS)?])
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
                serializer.serialize_str(self.word())
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
                Ok(Self::ALL[deserializer.deserialize_str($crate::words::OneOf(Self::WORDS))?])
            }
        }
    };
}

/// Gives a type a schema that stands in place, with no name of its own.
macro_rules! inline_schema {
    ([$($generics:tt)*] $type:ty, |$generator:pat_param| $schema:expr) => {
        impl<$($generics)*> schemars::JsonSchema for $type {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> std::borrow::Cow<'static, str> {
                std::any::type_name::<Self>().into()
            }

            fn json_schema($generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
                $schema
            }
        }
    };
}

/// Declares the fields that one generator adds to the shared model. Each type must convert into a `Raw`.
macro_rules! own_fields {
    ($(#[$about:meta])* struct $name:ident { $($(#[$each:meta])* $field:ident: $type:ty,)* }) => {
        $(#[$about])*
        #[derive(schemars::JsonSchema)]
        pub(super) struct $name { $($(#[$each])* pub $field: $type,)* }

        impl From<$name> for $crate::Extra {
            fn from(own: $name) -> Self {
                static NAMES: std::sync::LazyLock<Vec<$crate::Name>> =
                    std::sync::LazyLock::new(|| vec![$(stringify!($field).into()),*]);
                Self(NAMES.iter().cloned().zip([$(own.$field.into()),*]).collect())
            }
        }
    };
}
