//! Choices among names, matched in any letter case.

use super::{Node, brief};
use crate::Result;

pub(crate) fn position(word: &str, choices: &[&str]) -> Option<usize> {
    choices.iter().position(|choice| choice.eq_ignore_ascii_case(word.trim()))
}

/// The place of `word` among `choices`.
pub(crate) fn choose(word: &str, choices: &[&str]) -> Result<usize> {
    position(word, choices).ok_or_else(|| match choices {
        [] => error!("\"{}\" is not defined", brief(word)),
        _ => error!("\"{}\" is not one of {}", brief(word), choices.join(", ")),
    })
}

/// Declares an enum together with the words that stand for it in files.
macro_rules! words {
    ($(#[$doc:meta])* $scope:vis enum $name:ident { $($(#[$each:meta])* $variant:ident = $word:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        $scope enum $name { $($(#[$each])* $variant,)* }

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

        impl $crate::json::Word for $name {
            fn read(node: $crate::json::Node) -> Self {
                Self::ALL[node.choice(Self::WORDS)]
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::Error;

            fn from_str(word: &str) -> $crate::Result<Self> {
                $crate::json::choose(word, Self::WORDS).map(|index| Self::ALL[index])
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
                serializer.serialize_str(self.word())
            }
        }
    };
}

/// An enum declared by `words!`.
pub(crate) trait Word {
    fn read(node: Node) -> Self;
}
