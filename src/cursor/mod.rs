//! The cursor that grammars, pieces, recipes and saves are read with.

mod fields;
mod node;
mod values;

pub(crate) use fields::Fields;
pub(crate) use node::{Node, read};

pub(crate) trait Word: crate::words::Word {
    fn read(node: Node) -> Self {
        let word = Self::WORDS[node.choice(Self::WORDS)];
        serde_json::from_value(word.into()).expect("it is one of the words")
    }
}

impl<T: crate::words::Word> Word for T {}
