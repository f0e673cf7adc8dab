//! The files that commands write, and their progress bars.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use bevy::math::DVec2;
use indicatif::{ProgressBar, ProgressStyle};

use super::Failure;
use crate::{
    level::schema,
    media::drawing::{Picture, Pixels},
    platform::disk::{why_unwritable, write_atomically},
    player::storage::{FileKind, Guard},
};

/// The name of the schema's file. It goes beside a new level, where editors find it with no
/// network.
const SCHEMA: &str = "pinball.schema.json";

/// The most pixels in a PNG.
const MOST_PIXELS: f64 = 64e6;
/// The most pixels along one side of a PNG.
const LONGEST_SIDE: f64 = 16_000.0;

/// The pixels along the longer side of a PNG, unless a scale is given.
const USUAL_SIDE: f64 = 2000.0;

#[derive(Clone)]
pub(super) enum PictureFile {
    Svg(PathBuf),
    Png(PathBuf),
}

impl PictureFile {
    pub fn named(path: PathBuf) -> Result<Self, String> {
        match path.extension().map(|extension| extension.to_ascii_lowercase()) {
            Some(extension) if extension == "svg" => Ok(Self::Svg(path)),
            Some(extension) if extension == "png" => Ok(Self::Png(path)),
            _ => Err("the name must end in .svg or .png".into()),
        }
    }

    pub fn claim(&self, guard: &mut Guard) -> Result<(), Failure> {
        let (path, kind) = match self {
            Self::Svg(path) => (path, FileKind::Svg),
            Self::Png(path) => (path, FileKind::Png),
        };
        guard.claim(path, kind).map_err(Failure::Other)
    }

    pub fn save(
        &self,
        picture: &Picture,
        title: &str,
        pixels_per_mm: Option<f64>,
    ) -> Result<(), Failure> {
        match self {
            Self::Svg(path) => write(path, Ok(picture.to_svg(title).into_bytes())),
            Self::Png(_) => self.save_pixels(picture.max - picture.min, pixels_per_mm, |scale| {
                picture.paint(scale)
            }),
        }
    }

    /// Saves a picture of this `size` in mm, which can only be painted, and has no form as SVG.
    pub fn save_pixels(
        &self,
        size: DVec2,
        pixels_per_mm: Option<f64>,
        paint: impl FnOnce(f64) -> Pixels,
    ) -> Result<(), Failure> {
        let Self::Png(path) = self else {
            return Err(Failure::Other(
                "only the plan can be an SVG: name a .png, or leave out `--view`".into(),
            ));
        };
        let scale = pixels_per_mm.unwrap_or(USUAL_SIDE / size.max_element());
        let most =
            (MOST_PIXELS / size.element_product()).sqrt().min(LONGEST_SIDE / size.max_element());
        if scale > most {
            let cause = format!(
                "the picture would be too large: this table's `--scale` may be at most {most:.3}"
            );
            return Err(Failure::Other(cause));
        }
        write(path, paint(scale).into_png())
    }
}

fn write(path: &Path, bytes: io::Result<Vec<u8>>) -> Result<(), Failure> {
    bytes.and_then(|bytes| write_atomically(path, &bytes)).map_err(|error| unwritable(path, &error))
}

/// What becomes of a file that is in the way.
pub(super) enum Existing {
    /// The file is kept, and the user is given this advice.
    Keep(&'static str),
    Replace,
}

/// Writes a new level that points at the schema, and the schema beside it. Returns a sentence that
/// names them.
pub(super) fn write_level(file: &Path, text: &str, existing: Existing) -> Result<String, Failure> {
    let text = format!("#:schema ./{SCHEMA}\n{text}");
    let written = match existing {
        Existing::Keep(_) => create(file, &text),
        Existing::Replace => write_atomically(file, text.as_bytes()),
    };
    written.map_err(|error| match existing {
        Existing::Keep(advice) if error.kind() == io::ErrorKind::AlreadyExists => {
            Failure::Other(format!("{} already exists: {advice}", file.display()))
        }
        _ => unwritable(file, &error),
    })?;
    let beside = file.with_file_name(SCHEMA);
    let and_schema = match create(&beside, &schema()) {
        Ok(()) => format!(", and {} for your text editor", beside.display()),
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => String::new(),
        Err(error) => return Err(unwritable(&beside, &error)),
    };
    Ok(format!("Wrote {}{and_schema}.", file.display()))
}

/// Creates a file. It never replaces one, and leaves no partial one.
fn create(path: &Path, text: &str) -> io::Result<()> {
    File::create_new(path)?.write_all(text.as_bytes()).inspect_err(|_| drop(fs::remove_file(path)))
}

pub(super) fn unwritable(path: &Path, error: &io::Error) -> Failure {
    Failure::Other(why_unwritable(path, error))
}

/// A bar that counts up to so many `things`. It draws itself only on a terminal.
pub(super) fn progress_bar(length: u64, things: &str) -> ProgressBar {
    let style =
        ProgressStyle::with_template(&format!("{{bar:40}} {{pos}}/{{len}} {things}, {{eta}} left"));
    ProgressBar::new(length).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}
