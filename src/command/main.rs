//! The `clew` command: prints the level of a recipe, converts a level file, or checks one.

mod arguments;
mod output;

use clap::ArgMatches;
use clew::{
    Accepts, BookOptions, Design, FileText, Finding, FindingCode, Generator, Level, ProofOptions, Schema, Tileset,
    Verdict,
};
use output::{export, print, write};
use std::error::Error;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::process::ExitCode;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// clap's own status for a wrong command line, used for all bad input.
const REFUSED: u8 = 2;
/// No kind of file may be larger, so reading stops there.
const LARGEST_FILE: u64 = 256 << 20;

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
            let value = match field.accepts {
                Accepts::Json { .. } => read(value)?,
                Accepts::Rows { .. } if value.contains(['.', '/', '\\']) && !value.contains('\n') || value == "-" => {
                    read(value)?
                }
                _ => value.clone(),
            };
            recipe.insert(field.name.into(), value.into());
        }
    }
    Ok(clew::generate(serde_json::to_string(&recipe)?)?)
}

/// The status is that of the first file that fails.
fn check_all(arguments: &ArgMatches) -> Result<u8> {
    let denied = arguments.get_many::<String>("deny").into_iter().flatten().map(|code| code.parse());
    let denied: Vec<FindingCode> = denied.collect::<clew::Result<_>>().map_err(|error| format!("deny: {error}"))?;
    let options = ProofOptions { effort: arguments.get_one("effort").copied().unwrap_or(1) };
    let mut status = 0;
    for path in arguments.get_many::<String>("file").into_iter().flatten() {
        let own = check(path, options, &denied).unwrap_or_else(refused);
        if status == 0 {
            status = own;
        }
    }
    Ok(status)
}

fn check(path: &str, options: ProofOptions, denied: &[FindingCode]) -> Result<u8> {
    let text = read(path)?;
    let design = Design::read(&text).map_err(|error| format!("{path}: {error}"))?;
    design.warnings().iter().for_each(|warning| eprintln!("clew: {warning}"));
    let (proof, findings) = design.reviewing(options)?.finish();
    for Finding { code, message, line, .. } in &findings {
        eprintln!("{path}:{} {}: {message}", line.map(|line| format!("{line}:")).unwrap_or_default(), code.word());
    }
    print(serde_json::to_string(&proof)? + "\n")?;
    Ok(match proof.verdict {
        Verdict::Safe if findings.iter().any(|finding| denied.contains(&finding.code)) => 5,
        Verdict::Safe => 0,
        Verdict::Trap => 1,
        Verdict::Unwinnable => 3,
        Verdict::Undecided => 4,
    })
}

fn book(arguments: &ArgMatches) -> Result<()> {
    let output = arguments.get_one::<String>("output").map(Path::new);
    if output.and_then(Path::extension).is_some_and(|ending| ending.eq_ignore_ascii_case("pdf")) {
        return Err("a book is HTML. Write it to a .html file, and print that to PDF from a browser".into());
    }
    let usual = BookOptions::default();
    let challenge = arguments.get_one::<String>("challenge").map(|word| word.parse()).transpose();
    let html = clew::book(&BookOptions {
        count: arguments.get_one("count").copied().unwrap_or(usual.count),
        per_sheet: arguments.get_one("per-sheet").copied().unwrap_or(usual.per_sheet),
        challenge: challenge.map_err(|error| format!("challenge: {error}"))?.unwrap_or(usual.challenge),
        seed: arguments.get_one("seed").cloned().unwrap_or(usual.seed),
        title: arguments.get_one("title").cloned().unwrap_or(usual.title),
    })?;
    output.map_or_else(|| print(&html), |path| write(path, html.as_bytes()))
}

fn run(name: &str, arguments: &ArgMatches) -> Result<u8> {
    match name {
        "schema" => {
            let schema: Schema = arguments.get_one::<String>("name").map_or("", String::as_str).parse()?;
            print(schema.to_json()).map(|()| 0)
        }
        "tileset" => {
            let tileset = Tileset::new(arguments.get_one("tile-size").copied().unwrap_or(Tileset::USUAL_SIZE))?;
            let folder = Path::new(arguments.get_one::<String>("folder").map_or(".", String::as_str));
            write(&folder.join(tileset.file_name()), &tileset.png()).map(|()| 0)
        }
        "book" => book(arguments).map(|()| 0),
        "check" => check_all(arguments),
        _ => export(level(name, arguments)?, arguments).map(|()| 0),
    }
}

fn refused(error: Box<dyn Error>) -> u8 {
    eprintln!("clew: {error}");
    REFUSED
}

fn main() -> ExitCode {
    let matches = arguments::command().get_matches();
    let Some((name, arguments)) = matches.subcommand() else { return REFUSED.into() };
    run(name, arguments).unwrap_or_else(refused).into()
}
