//! The subcommands and their flags.

use crate::Result;
use crate::output::Output;
use clap::{Arg, ArgAction, ArgMatches, Command};
use clew::{Accepts, ExportOptions, Field, FindingCode, GENERATORS, Schema};
use serde_json::Value;

pub fn command() -> Command {
    let file =
        |what| Arg::new("file").required(true).value_name("FILE").help(format!("{what}, or - for standard input"));
    let generators = GENERATORS.iter().map(|generator| {
        let about = format!("Print a level: {}", generator.title.to_lowercase());
        Command::new(generator.name)
            .about(about)
            .args(generator.fields.iter().map(flag))
            .args(output_flags(generator.fields))
    });
    Command::new("clew")
        .version(env!("CARGO_PKG_VERSION"))
        .about("Seeded levels that are proved impossible to get stuck in")
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands(generators)
        .subcommand(
            Command::new("export")
                .about("Print a level or recipe file in another format")
                .arg(file("A level, a graph or a recipe"))
                .args(output_flags(&[])),
        )
        .subcommand(
            Command::new("check")
                .about("Prove and review levels. Exit status: 0 safe, 1 trap, 2 bad input, 3 unwinnable, 4 undecided, 5 denied")
                .arg(file("Levels, graphs or recipes").num_args(1..))
                .arg(number("effort").help("How many times the usual work it may do [1 to 1000]"))
                .arg(Arg::new("deny").long("deny").value_name("CODES").value_delimiter(',').action(ArgAction::Append).help(format!("Findings that fail even a safe level [{}]", FindingCode::WORDS.join(", ")))),
        )
        .subcommand(
            Command::new("book")
                .about("Print a puzzle book of labyrinths, as HTML to print from a browser")
                .arg(number("count").help("How many labyrinths [1 to 200; 20]"))
                .arg(number("per-sheet").alias("perSheet").help("How many share a sheet [1, 2, 4, 6; 1]"))
                .arg(Arg::new("challenge").long("challenge").value_name("WORD").help("How hard [easy, mixed, hard; mixed]"))
                .arg(Arg::new("seed").long("seed").value_name("TEXT").help("The same seed gives the same book"))
                .arg(Arg::new("title").long("title").value_name("TEXT").help("It heads the first sheet"))
                .arg(Arg::new("output").long("output").short('o').value_name("FILE").help("Write here")),
        )
        .subcommand(
            Command::new("tileset")
                .about("Write the picture that a Tiled map with walls as tiles refers to")
                .arg(number("tile-size").alias("tileSize").help("The side of a square tile in pixels [8 to 128; 32]"))
                .arg(Arg::new("folder").default_value(".").value_name("FOLDER").help("Where to write it")),
        )
        .subcommand(
            Command::new("schema")
                .about("Print a JSON Schema")
                .arg(Arg::new("name").required(true).value_name("NAME").help(Schema::WORDS.join(", "))),
        )
}

fn flag(field: &Field) -> Arg {
    let (value, allowed) = match field.accepts {
        Accepts::Text => ("TEXT", String::new()),
        Accepts::Number { least, most } => ("N", format!(" [{least} to {most}]")),
        Accepts::Choice { choices } => ("NAME", format!(" [{}]", choices.join(", "))),
        Accepts::Rows { choices } => ("NAME|FILE", format!(" [{}]", choices.join(", "))),
        _ => ("FILE", String::new()),
    };
    Arg::new(field.name)
        .long(field.name)
        .value_name(value)
        .allow_hyphen_values(true)
        .help([field.help, &allowed].concat())
}

fn number(name: &'static str) -> Arg {
    Arg::new(name).long(name).value_name("N").value_parser(clap::value_parser!(u32))
}

/// The name and the schema of each of an export's options. The command makes a tabletop's image itself.
fn options() -> impl Iterator<Item = (String, Value)> {
    let settings = schemars::generate::SchemaSettings::default().with(|settings| settings.inline_subschemas = true);
    let mut schema = settings.into_generator().into_root_schema_for::<ExportOptions>().to_value();
    let fields: serde_json::Map<_, _> = serde_json::from_value(schema["properties"].take()).unwrap_or_default();
    fields.into_iter().filter(|(name, _)| name != "image")
}

/// An option with the name of a recipe's field, as `grid` may be, is `--show-grid` there.
fn output_flags(fields: &[Field]) -> Vec<Arg> {
    let formats = format!("{} [as the output's name ends, or else json]", Output::words().join(", "));
    let mut flags = vec![
        Arg::new("format").long("format").short('f').value_name("NAME").help(formats),
        Arg::new("output")
            .long("output")
            .short('o')
            .value_name("FILE")
            .help("Write here. A pack is a folder, and a Tiled map gets its tileset beside it"),
        number("step").help("The level as it stood after this many steps"),
    ];
    for (name, schema) in options() {
        let mut long = String::new();
        for letter in name.chars() {
            long.extend(letter.is_uppercase().then_some('-'));
            long.push(letter.to_ascii_lowercase());
        }
        let help = schema["description"].as_str().unwrap_or_default().replace('`', "");
        let flag = Arg::new(format!("option-{name}")).help(help);
        let flag = match fields.iter().any(|field| field.name == name) {
            true => flag.long(format!("show-{long}")),
            false => flag.long(&long).aliases((long != name).then_some(&name)),
        };
        let flag = match schema["type"][0].as_str() {
            Some("integer") => flag.value_name("N").value_parser(clap::value_parser!(u32)),
            Some("boolean") => {
                let off = format!("no-{long}");
                flags.push(
                    Arg::new(&off).long(&off).action(ArgAction::SetTrue).conflicts_with(flag.get_id()).hide(true),
                );
                let values = clap::builder::BoolishValueParser::new();
                flag.value_name("true|false").num_args(0..=1).default_missing_value("true").value_parser(values)
            }
            _ => flag.value_name("TEXT"),
        };
        flags.push(flag);
    }
    flags.into_iter().map(|flag| flag.help_heading("Output")).collect()
}

pub fn export_options(arguments: &ArgMatches) -> Result<ExportOptions> {
    let mut given = serde_json::Map::new();
    for (name, schema) in options() {
        let id = format!("option-{name}");
        let value: Option<Value> = match schema["type"][0].as_str() {
            Some("integer") => arguments.get_one::<u32>(&id).copied().map(Into::into),
            Some("boolean") if arguments.get_flag(&format!("no-{name}")) => Some(false.into()),
            Some("boolean") => arguments.get_one::<bool>(&id).copied().map(Into::into),
            _ => arguments.get_one::<String>(&id).cloned().map(Into::into),
        };
        given.extend(value.map(|value| (name, value)));
    }
    Ok(serde_json::to_string(&given)?.parse()?)
}
