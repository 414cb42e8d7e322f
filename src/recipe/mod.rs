//! Recipes. `recipe!` declares one generator's, and all else here works from that declaration.

mod field;

pub use field::{Accepts, Field};
pub(crate) use field::{FieldValue, check_range, or_its_text};

use crate::error::Segment;
use crate::json::Object;
use crate::{Error, Result};
use serde::Serialize;

/// A field's JSON may be this large, in megabytes.
pub(crate) const LARGEST_FIELD: usize = 1;

/// What `recipe!` implements. Serializing gives the fields that are not absent.
pub(crate) trait Declared: Default + Serialize {
    /// The first is the seed.
    const FIELDS: &[Field];

    fn seed(&self) -> &str;

    /// Takes its fields out of an object.
    fn take_from(object: &mut Object) -> Result<Self>;

    /// Trims the seed, and checks each field by itself.
    fn tidy(&mut self) -> Result<()>;
}

/// Declares the struct of a generator's recipe. Each field has one line of help, a default, what it accepts, and
/// perhaps the fields that it `resets`. A `seed` is added, which may reset some too.
macro_rules! recipe {
    (
        $(#[$about:meta])*
        pub struct $name:ident $((seed resets $($seed_resets:ident),*))? { $($fields:tt)* }
    ) => {
        recipe! { @whole $(#[$about])* $name {
            /// Any text; the same seed gives the same level
            seed: String = "clew".into(), $crate::Accepts::Text $(, resets $($seed_resets),*)?;
            $($fields)*
        } }
    };
    (@whole $(#[$about:meta])* $name:ident {
        $(#[doc = $help:literal] $field:ident: $type:ty = $default:expr, $accepts:expr $(, resets $($resets:ident),*)?;)*
    }) => {
        $(#[$about])*
        #[derive(Clone, Debug, serde::Serialize)]
        pub struct $name {$(
            #[doc = $help]
            #[serde(skip_serializing_if = "crate::recipe::FieldValue::is_absent")]
            pub $field: $type,
        )*}

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default),* }
            }
        }

        #[allow(non_upper_case_globals)]
        const _: () = {
            use $crate::error::Locate;
            use $crate::recipe::{Declared, Field, FieldValue};

            $(const $field: Field = Field {
                name: stringify!($field),
                help: $help.trim_ascii(),
                accepts: $accepts,
                resets: &[$($(stringify!($resets)),*)?],
            };)*

            impl Declared for $name {
                const FIELDS: &[Field] = &[$($field),*];

                fn seed(&self) -> &str {
                    &self.seed
                }

                fn take_from(object: &mut $crate::json::Object) -> $crate::Result<Self> {
                    let mut recipe = Self::default();
                    $(if let Some(node) = object.take($field.name) {
                        recipe.$field = FieldValue::read(node, &$field).at($field.name)?;
                    })*
                    Ok(recipe)
                }

                fn tidy(&mut self) -> $crate::Result<()> {
                    self.seed = self.seed.trim().into();
                    $(self.$field.check(&$field).at($field.name)?;)*
                    Ok(())
                }
            }

            impl schemars::JsonSchema for $name {
                fn schema_name() -> std::borrow::Cow<'static, str> {
                    stringify!($name).into()
                }

                fn json_schema(schemas: &mut schemars::SchemaGenerator) -> schemars::Schema {
                    let fields = vec![$(($field, <$type>::schema(&$field, schemas))),*];
                    $crate::recipe::schema(<Self as $crate::generators::Generate>::NAME, fields)
                }
            }
        };
    };
}

pub(crate) use recipe;

/// Reads a recipe's fields, and refuses any others.
pub(crate) fn read<R: Declared>(mut object: Object) -> Result<R> {
    let recipe = R::take_from(&mut object)?;
    if let Some(unknown) = object.first_left() {
        let names: Vec<_> = R::FIELDS.iter().map(|field| field.name).collect();
        return Err(refusal!(Unknown, "unknown field; the fields are generator, {}", names.join(", ")).at(unknown));
    }
    Ok(recipe)
}

/// A fault inside a field that holds JSON gets its line there, since that JSON may have come as text.
pub(crate) fn locate_in_json(mut error: Error, object: &Object, fields: &[Field]) -> Error {
    let Some(path) = error.open_path() else { return error };
    for field in fields {
        if matches!(field.accepts, Accepts::Json { .. })
            && path.first() == Some(&Segment::from(field.name))
            && let Some(node) = object.get(field.name)
        {
            path.remove(0);
            return node.embedded(field.name, LARGEST_FIELD, |_| Err::<(), _>(error)).unwrap_err();
        }
    }
    error
}

pub(crate) fn schema(generator: &str, fields: Vec<(Field, schemars::Schema)>) -> schemars::Schema {
    let mut properties = serde_json::Map::new();
    properties.insert("generator".into(), serde_json::json!({ "const": generator }));
    for (field, mut schema) in fields {
        schema.insert("description".into(), field.help.into());
        properties.insert(field.name.into(), schema.into());
    }
    schemars::json_schema!({
        "type": "object", "properties": properties, "required": ["generator"], "additionalProperties": false
    })
}
