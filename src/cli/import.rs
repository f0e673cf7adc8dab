//! `pinball import`

use std::path::PathBuf;

use super::{
    Failure,
    output::{Existing, unwritable, write_level},
    words::as_argument,
};
use crate::{
    format::terminal::{printable, tell},
    lab::import::{Imported, import},
    level::read_file,
    media::drawing::xml::with_deep_stack,
    platform::disk::{self, write_atomically},
    player::storage::{FileKind, Guard},
};

/// The most skipped things that are listed. The rest are only counted.
const MOST_LISTED: usize = 100;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// An SVG file, from Inkscape or the like
    drawing: PathBuf,
    /// The level file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Scale the drawing to be this many mm wide [default: the size of its page]
    #[arg(long, value_name = "MM", value_parser = super::positive)]
    width: Option<f64>,
    /// Keep the layer named `art`, or else the whole drawing, as a picture beside FILE
    #[arg(long)]
    art: bool,
    /// Replace FILE if it is a level
    #[arg(long)]
    force: bool,
}

pub(super) fn run(
    Arguments { drawing, output, width, art, force }: &Arguments,
) -> Result<(), Failure> {
    let source = printable(&drawing.display().to_string());
    let failure = |cause: String| Failure::Other(format!("{source}: {}", printable(&cause)));
    let bytes =
        read_file(drawing).map_err(|error| failure(format!("the file cannot be read: {error}")))?;
    let mut guard = Guard::reading([drawing.clone()]);
    guard.claim(output, FileKind::Level).map_err(failure)?;
    let name = drawing.file_stem().unwrap_or_default().to_string_lossy();
    let stem = output.file_stem().unwrap_or_default().to_string_lossy();
    let art_name = art.then(|| format!("{stem}-art.svg"));
    let art_path = art_name.as_ref().map(|name| output.with_file_name(name));
    if let Some(path) = &art_path {
        guard.claim(path, FileKind::Svg).map_err(failure)?;
        if disk::exists(path) && !force {
            let path = path.display();
            return Err(failure(format!("its art would replace {path}: choose another name")));
        }
    }
    let Imported { text, art, size, walls, skipped, doubt } =
        with_deep_stack(|| import(&bytes, &name, *width, art_name.as_deref()))
            .ok_or_else(|| failure("the drawing cannot be read".into()))?
            .map_err(|error| failure(error.to_string()))?;
    let existing = match force {
        true => Existing::Replace,
        false => Existing::Keep("choose another name, or add `--force` to replace it"),
    };
    let mut wrote = write_level(output, &text, existing)?;
    if let Some((path, art)) = art_path.zip(art) {
        write_atomically(&path, art.as_bytes()).map_err(|error| unwritable(&path, &error))?;
        wrote += &format!(" Its art is in {}.", path.display());
    }

    let mut lines: Vec<_> = (skipped.iter().take(MOST_LISTED))
        .map(|skip| format!("{source}:{}: skipped {}", skip.line, printable(&skip.what)))
        .collect();
    if skipped.len() > MOST_LISTED {
        lines.push(format!("{source}: skipped {} more", skipped.len() - MOST_LISTED));
    }
    lines.push(format!(
        "{wrote}\nIt is {} × {} mm, and has {walls} wall{}. Add its parts with `pinball edit {}`.",
        size.x,
        size.y,
        if walls == 1 { "" } else { "s" },
        as_argument(output)
    ));
    lines.extend(doubt.map(|doubt| format!("note: {doubt}, and `--force`.")));
    tell(lines.join("\n"));
    Ok(())
}
