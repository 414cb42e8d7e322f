//! Writing a level out.

use crate::{Result, arguments};
use clap::ArgMatches;
use clew::{ExportOptions, Format, Level};
use std::io::{self, IsTerminal, Write};
use std::path::Path;

/// What `--format` can name.
#[derive(Clone, Copy, PartialEq)]
pub enum Output {
    Text(Format),
    Png,
    Pack,
}

impl Output {
    pub fn words() -> Vec<&'static str> {
        [Format::WORDS, &["png", "pack"]].concat()
    }

    fn named(word: &str) -> Result<Self> {
        match word.trim().to_lowercase().as_str() {
            "png" => Ok(Self::Png),
            "pack" => Ok(Self::Pack),
            _ => word.parse().map(Self::Text).map_err(|error| format!("format: {error}; or png, pack").into()),
        }
    }

    fn suggested_by(path: &Path) -> Result<Self> {
        Ok(match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
            "tmj" => Self::Text(Format::Tiled),
            "tscn" => Self::Text(Format::Godot),
            "md" => Self::Text(Format::Key),
            "gv" => Self::Text(Format::Dot),
            "dd2vtt" => Self::Text(Format::Uvtt),
            ending @ ("pdf" | "jpg" | "jpeg" | "webp" | "zip") => {
                return Err(
                    format!("Clew writes no {ending}. Use png, svg or pack, or print html from a browser").into()
                );
            }
            ending => Self::named(ending).unwrap_or(Self::Text(Format::Json)),
        })
    }
}

pub fn print(bytes: impl AsRef<[u8]>) -> Result<()> {
    match io::stdout().write_all(bytes.as_ref()) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => Err(cause.into()),
        _ => Ok(()),
    }
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    std::fs::write(path, bytes).map_err(|cause| format!("{}: {cause}", path.display()).into())
}

pub fn export(level: Level, arguments: &ArgMatches) -> Result<()> {
    let path = arguments.get_one::<String>("output").map(Path::new);
    let output = match arguments.get_one::<String>("format") {
        Some(word) => Output::named(word)?,
        None => path.map_or(Ok(Output::Text(Format::Json)), Output::suggested_by)?,
    };
    let options = arguments::export_options(arguments)?;
    let level = arguments.get_one("step").map_or(Ok(level.clone()), |&step| level.at(step))?;
    let bytes = match output {
        Output::Pack => {
            return write_pack(&level, &options, path.ok_or("a pack is several files; name a folder with --output")?);
        }
        Output::Png if path.is_none() && io::stdout().is_terminal() => {
            return Err("name the PNG's file with --output".into());
        }
        Output::Png => level.png(&options)?,
        Output::Text(Format::Uvtt) => level.tabletop(&options)?.into(),
        Output::Text(Format::Json) => (level.export_with(Format::Json, &options)? + "\n").into(),
        Output::Text(format) => level.export_with(format, &options)?.into(),
    };
    let Some(path) = path else { return print(bytes) };
    write(path, &bytes)?;
    if matches!(output, Output::Text(Format::Tiled | Format::Tmx)) {
        write_tileset(&level, &options, path)?;
    }
    Ok(())
}

fn write_pack(level: &Level, options: &ExportOptions, folder: &Path) -> Result<()> {
    if folder.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip")) {
        return Err("the command writes a pack as a folder, not a zip; name one without .zip".into());
    }
    let files = level.pack(options)?;
    for other in ["key.md", "table.dd2vtt"] {
        let is_stale = folder.join(other).exists() && files.iter().all(|&(name, _)| name != other);
        if is_stale {
            return Err(
                format!("{} holds another level's {other}; remove it, or name a new folder", folder.display()).into()
            );
        }
    }
    std::fs::create_dir_all(folder).map_err(|cause| format!("{}: {cause}", folder.display()))?;
    files.iter().try_for_each(|(name, bytes)| write(&folder.join(name), bytes))
}

fn write_tileset(level: &Level, options: &ExportOptions, map: &Path) -> Result<()> {
    let (name, image) = match options.tileset()? {
        Some(tileset) => (tileset.file_name(), tileset.png()),
        None => {
            let (name, image) = clew::tileset(level.grid());
            (name.into(), image.into())
        }
    };
    let path = map.with_file_name(name);
    // One that is there already may have been repainted.
    if path.exists() { Ok(()) } else { write(&path, &image) }
}
