//! Everything that names each generator in turn, written once from the table.

macro_rules! generators {
    ($($module:ident => $variant:ident($recipe:ident),)*) => {
        $(
            mod $module;
            pub use $module::*;

            impl From<$recipe> for Recipe {
                fn from(recipe: $recipe) -> Self {
                    Self::$variant(recipe)
                }
            }

            impl IntoRecipe for $recipe {
                fn into_recipe(self) -> Result<Recipe> {
                    Recipe::from(self).into_recipe()
                }
            }
        )*

        /// Every generator.
        pub const GENERATORS: &[Generator] = &[$(Generator {
            name: $recipe::NAME,
            title: $recipe::TITLE,
            fields: $recipe::FIELDS,
            defaults: || $recipe::default().into(),
            traits: $recipe::TRAITS,
            skin: $recipe::SKIN,
        }),*];

        /// All that decides a level.
        #[derive(Clone, Debug, JsonSchema)]
        #[schemars(untagged)]
        #[allow(missing_docs)]
        #[non_exhaustive]
        pub enum Recipe {
            $($variant($recipe),)*
        }

        impl Recipe {
            /// The name of its generator.
            pub fn generator(&self) -> &'static str {
                match self {
                    $(Self::$variant(_) => $recipe::NAME,)*
                }
            }

            /// Its seed.
            pub fn seed(&self) -> &str {
                match self {
                    $(Self::$variant(recipe) => recipe.seed(),)*
                }
            }

            fn read(generator: &Generator, fields: crate::json::Object) -> Result<Self> {
                match generator.name {
                    $($recipe::NAME => crate::recipe::read(fields).map(Self::$variant),)*
                    _ => unreachable!("every generator is in the table"),
                }
            }

            fn complete(&mut self) -> Result<()> {
                match self {
                    $(Self::$variant(recipe) => recipe.tidy().and_then(|()| recipe.complete()),)*
                }
            }

            fn start(&self) -> Result<Box<dyn Builder>> {
                let seed = crate::seed_number(self.seed());
                match self {
                    $(Self::$variant(recipe) => recipe.start(seed),)*
                }
            }
        }

        impl Serialize for Recipe {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
                #[derive(Serialize)]
                struct Named<'a, R> {
                    generator: &'a str,
                    #[serde(flatten)]
                    fields: &'a R,
                }
                let generator = self.generator();
                match self {
                    $(Self::$variant(fields) => Named { generator, fields }.serialize(serializer),)*
                }
            }
        }

        /// The schemas of the fields that generators add to rooms, and of those that they add to steps.
        pub(crate) fn own_fields(schemas: &mut SchemaGenerator) -> [Vec<Schema>; 2] {
            let rooms = [$($recipe::room_fields(schemas)),*];
            let steps = [$($recipe::step_fields(schemas)),*];
            [rooms, steps].map(|own| own.into_iter().flatten().collect())
        }
    };
}

pub(super) use generators;
