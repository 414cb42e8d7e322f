//! The `clew` command: prints the level of a recipe, converts a level file, or checks one.

use clap::{Arg, ArgMatches, Command};
use clew::{Accepts, Field, FileText, Format, GENERATORS, Generator, Level, Schema, Verdict};
use std::error::Error;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// clap's own status for a wrong command line, used for all bad input.
const REFUSED: u8 = 2;
/// No kind of file may be larger, so reading stops there.
const LARGEST_FILE: u64 = 256 << 20;

fn command() -> Command {
    let output = [
        Arg::new("format").long("format").short('f').default_value("json").help(Format::WORDS.join(", ")),
        Arg::new("output")
            .long("output")
            .short('o')
            .value_name("FILE")
            .help("Write here; a Tiled map gets its tileset beside it"),
        Arg::new("step")
            .long("step")
            .value_parser(clap::value_parser!(u32))
            .help("The level as it stood after this many steps"),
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

fn export(level: Level, arguments: &ArgMatches) -> Result<u8> {
    let format: Format = arguments
        .get_one::<String>("format")
        .map_or(Ok(Format::Json), |word| word.parse())
        .map_err(|error| format!("format: {error}"))?;
    let level = arguments.get_one::<u32>("step").map_or(Ok(level.clone()), |&step| level.at(step))?;
    let text = level.export(format)? + if format == Format::Json { "\n" } else { "" };
    let write =
        |path: &Path, bytes: &[u8]| std::fs::write(path, bytes).map_err(|cause| format!("{}: {cause}", path.display()));
    let Some(path) = arguments.get_one::<String>("output").map(PathBuf::from) else { return print(&text).map(|()| 0) };
    write(&path, text.as_bytes())?;
    let (name, image) = clew::tileset(level.grid());
    // One that is there already may have been repainted.
    if format == Format::Tiled && !path.with_file_name(name).exists() {
        write(&path.with_file_name(name), image)?;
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
