//! The `clew` command: prints the level of a recipe, converts a level file, or checks one.

use clap::{Arg, ArgMatches, Command};
use clew::{Accepts, ExportOptions, Field, FileText, Format, GENERATORS, Generator, Level, Schema, Tileset, Verdict};
use std::error::Error;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::str::FromStr;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// clap's own status for a wrong command line, used for all bad input.
const REFUSED: u8 = 2;
/// No kind of file may be larger, so reading stops there.
const LARGEST_FILE: u64 = 256 << 20;

fn command() -> Command {
    let number = |name| Arg::new(name).long(name).value_name("N").value_parser(clap::value_parser!(u32));
    let tile_size = number("tile-size").alias("tileSize").help("The side of a square tile in pixels [8 to 128; 32]");
    let output = [
        Arg::new("format").long("format").short('f').default_value("json").help(Format::WORDS.join(", ")),
        Arg::new("output")
            .long("output")
            .short('o')
            .value_name("FILE")
            .help("Write here; a Tiled map gets its tileset beside it"),
        number("step").help("The level as it stood after this many steps"),
        Arg::new("walls").long("walls").value_name("NAME").help("For tiled and tmx [lines, tiles]"),
        number("scale").help("For godot, and walls as tiles: how many tiles a cell becomes each way [1 to 32]"),
        tile_size.clone(),
    ];
    let file =
        |what| Arg::new("file").required(true).value_name("FILE").help(format!("{what}, or - for standard input"));
    let generators = GENERATORS.iter().map(|generator| {
        let about = format!("Print a {}", generator.title.to_lowercase());
        Command::new(generator.name).about(about).args(generator.fields.iter().map(flag)).args(&output)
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
                .arg(file("A level or a recipe"))
                .args(&output),
        )
        .subcommand(
            Command::new("check")
                .about("Prove a level file. Exit status: 0 safe, 1 trap, 2 bad input, 3 unwinnable, 4 undecided")
                .arg(file("A level or a recipe")),
        )
        .subcommand(
            Command::new("tileset")
                .about("Write the picture that a Tiled map with walls as tiles refers to")
                .arg(tile_size)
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
        Accepts::Json { .. } => ("FILE", String::new()),
    };
    Arg::new(field.name)
        .long(field.name)
        .value_name(value)
        .allow_hyphen_values(true)
        .help([field.help, &allowed].concat())
}

fn read(path: &str) -> Result<String> {
    let text = || -> Result<String> {
        let source: Box<dyn Read> = if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
        let mut bytes = Vec::new();
        source.take(LARGEST_FILE + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > LARGEST_FILE {
            return Err("larger than the limit of 256 MB".into());
        }
        Ok(bytes.text()?.into_owned())
    };
    text().map_err(|cause| format!("{path}: {cause}").into())
}

fn level(name: &str, arguments: &ArgMatches) -> Result<Level> {
    let Some(generator) = Generator::named(name) else {
        return Ok(clew::open(read(arguments.get_one::<String>("file").map_or("-", String::as_str))?)?);
    };
    let mut recipe = serde_json::Map::from_iter([("generator".into(), name.into())]);
    for field in generator.fields {
        if let Some(value) = arguments.get_one::<String>(field.name) {
            let value = if matches!(field.accepts, Accepts::Json { .. }) { read(value)? } else { value.clone() };
            recipe.insert(field.name.into(), value.into());
        }
    }
    Ok(clew::generate(serde_json::to_string(&recipe)?)?)
}

fn print(text: &str) -> Result<()> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => Err(cause.into()),
        _ => Ok(()),
    }
}

fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    std::fs::write(path, bytes).map_err(|cause| format!("{}: {cause}", path.display()).into())
}

/// The value of a flag that is one of some words.
fn word<T: FromStr<Err = clew::Error>>(arguments: &ArgMatches, flag: &str) -> Result<Option<T>> {
    let given = arguments.get_one::<String>(flag);
    given.map(|word| word.parse().map_err(|error| format!("{flag}: {error}").into())).transpose()
}

fn export(level: Level, arguments: &ArgMatches) -> Result<u8> {
    let format = word(arguments, "format")?.unwrap_or(Format::Json);
    let number = |flag| arguments.get_one::<u32>(flag).copied();
    let options =
        ExportOptions { walls: word(arguments, "walls")?, scale: number("scale"), tile_size: number("tile-size") };
    let level = number("step").map_or(Ok(level.clone()), |step| level.at(step))?;
    let text = level.export_with(format, &options)? + if format == Format::Json { "\n" } else { "" };
    let Some(path) = arguments.get_one::<String>("output").map(PathBuf::from) else { return print(&text).map(|()| 0) };
    write(&path, text.as_bytes())?;
    if matches!(format, Format::Tiled | Format::Tmx) {
        let (name, image) = match options.tileset()? {
            Some(tileset) => (tileset.file_name(), tileset.png()),
            None => {
                let (name, image) = clew::tileset(level.grid());
                (name.into(), image.into())
            }
        };
        // One that is there already may have been repainted.
        if !path.with_file_name(&name).exists() {
            write(&path.with_file_name(name), &image)?;
        }
    }
    Ok(0)
}

fn check(level: &Level) -> Result<u8> {
    for warning in level.warnings() {
        eprintln!("clew: {warning}");
    }
    let proof = level.prove();
    print(&(serde_json::to_string(&proof)? + "\n"))?;
    Ok(match proof.verdict {
        Verdict::Safe => 0,
        Verdict::Trap => 1,
        Verdict::Unwinnable => 3,
        Verdict::Undecided => 4,
    })
}

fn run(name: &str, arguments: &ArgMatches) -> Result<u8> {
    match name {
        "schema" => {
            let schema: Schema = arguments.get_one::<String>("name").map_or("", String::as_str).parse()?;
            print(&schema.to_json()).map(|()| 0)
        }
        "tileset" => {
            let tileset = Tileset::new(arguments.get_one("tile-size").copied().unwrap_or(Tileset::USUAL_SIZE))?;
            let folder = Path::new(arguments.get_one::<String>("folder").map_or(".", String::as_str));
            write(&folder.join(tileset.file_name()), &tileset.png()).map(|()| 0)
        }
        "check" => check(&level(name, arguments)?),
        _ => export(level(name, arguments)?, arguments),
    }
}

fn main() -> ExitCode {
    let matches = command().get_matches();
    let Some((name, arguments)) = matches.subcommand() else { return REFUSED.into() };
    match run(name, arguments) {
        Ok(status) => status.into(),
        Err(error) => {
            eprintln!("clew: {error}");
            REFUSED.into()
        }
    }
}
