//! Indices that know what they are indices of.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut, Index, IndexMut};

pub(crate) trait Id: Copy {
    fn at(index: usize) -> Self;

    fn index(self) -> usize;

    /// The first so many.
    fn all(count: usize) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
        (0..count).map(Self::at)
    }
}

macro_rules! ids {
    ($($(#[$about:meta])* $scope:vis struct $name:ident;)*) => {$(
        $(#[$about])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $scope struct $name(pub u32);

        impl $crate::id::Id for $name {
            fn at(index: usize) -> Self {
                Self(index as u32)
            }

            fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
                self.0.fmt(formatter)
            }
        }
    )*};
}

pub(crate) use ids;

ids! {
    /// A room's index in its level. It indexes a plan's `rooms`.
    #[derive(Serialize, Deserialize, JsonSchema)]
    #[serde(transparent)]
    #[schemars(inline)]
    pub struct RoomId;

    /// A door's index in its level. It indexes a plan's `doors`.
    #[derive(Serialize, Deserialize, JsonSchema)]
    #[serde(transparent)]
    #[schemars(inline)]
    pub struct DoorId;
}

/// Each thing of a list, after its id.
pub(crate) fn with_ids<I: Id, T>(things: &[T]) -> impl DoubleEndedIterator<Item = (I, &T)> + Clone {
    things.iter().enumerate().map(|(index, thing)| (I::at(index), thing))
}

/// A `T` for each room, door or other thing, which only that thing's id can index.
#[derive(Clone)]
pub(crate) struct ById<I, T>(Vec<T>, PhantomData<I>);

impl<I: Id, T> ById<I, T> {
    pub fn filled(value: T, count: usize) -> Self
    where
        T: Clone,
    {
        vec![value; count].into()
    }

    /// Adds one, and returns its id.
    pub fn add(&mut self, thing: T) -> I {
        self.0.push(thing);
        I::at(self.0.len() - 1)
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = I> + Clone + use<I, T> {
        I::all(self.0.len())
    }

    pub fn with_ids(&self) -> impl DoubleEndedIterator<Item = (I, &T)> + Clone {
        with_ids(&self.0)
    }
}

impl<I, T> Default for ById<I, T> {
    fn default() -> Self {
        Vec::new().into()
    }
}

impl<I, T> From<Vec<T>> for ById<I, T> {
    fn from(things: Vec<T>) -> Self {
        Self(things, PhantomData)
    }
}

impl<I, T> FromIterator<T> for ById<I, T> {
    fn from_iter<Things: IntoIterator<Item = T>>(things: Things) -> Self {
        Vec::from_iter(things).into()
    }
}

impl<I, T> Deref for ById<I, T> {
    type Target = Vec<T>;

    fn deref(&self) -> &Vec<T> {
        &self.0
    }
}

impl<I, T> DerefMut for ById<I, T> {
    fn deref_mut(&mut self) -> &mut Vec<T> {
        &mut self.0
    }
}

impl<I: Id, T> Index<I> for ById<I, T> {
    type Output = T;

    fn index(&self, id: I) -> &T {
        &self.0[id.index()]
    }
}

impl<I: Id, T> IndexMut<I> for ById<I, T> {
    fn index_mut(&mut self, id: I) -> &mut T {
        &mut self.0[id.index()]
    }
}

/// Lets an id index the plain lists of the thing that it names.
macro_rules! indexes {
    ($id:ty => $thing:ty) => {
        indexes!($id => $thing, [$thing]);
        indexes!($id => $thing, Vec<$thing>);
    };
    ($id:ty => $thing:ty, $list:ty) => {
        impl Index<$id> for $list {
            type Output = $thing;

            fn index(&self, id: $id) -> &$thing {
                &self[id.0 as usize]
            }
        }

        impl IndexMut<$id> for $list {
            fn index_mut(&mut self, id: $id) -> &mut $thing {
                &mut self[id.0 as usize]
            }
        }
    };
}

indexes!(RoomId => crate::Room);
indexes!(DoorId => crate::Door);
