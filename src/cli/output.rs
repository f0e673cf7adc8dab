//! The files that commands write.

use std::{
    io,
    path::{Path, PathBuf},
};

use super::Failure;
use crate::{picture::Picture, storage::write_atomically};

/// The most pixels in a PNG, and along one side of it.
const MOST_PIXELS: f64 = 64e6;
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
        match path.extension().map(|it| it.to_ascii_lowercase()) {
            Some(extension) if extension == "svg" => Ok(Self::Svg(path)),
            Some(extension) if extension == "png" => Ok(Self::Png(path)),
            _ => Err("the name must end in .svg or .png".into()),
        }
    }

    pub fn save(
        &self,
        picture: &Picture,
        title: &str,
        pixels_per_mm: Option<f64>,
    ) -> Result<(), Failure> {
        let size = picture.max - picture.min;
        let (path, bytes) = match self {
            Self::Svg(path) => (path, Ok(picture.to_svg(title).into_bytes())),
            Self::Png(path) => {
                let scale = pixels_per_mm.unwrap_or(USUAL_SIDE / size.max_element());
                let most = (MOST_PIXELS / size.element_product())
                    .sqrt()
                    .min(LONGEST_SIDE / size.max_element());
                if scale > most {
                    let cause = format!(
                        "the picture would be too large: this table's `--scale` may be at most {most:.3}"
                    );
                    return Err(Failure::Other(cause));
                }
                (path, picture.to_png(scale))
            }
        };
        bytes
            .and_then(|bytes| write_atomically(path, &bytes))
            .map_err(|error| unwritable(path, &error))
    }
}

pub(super) fn unwritable(path: &Path, error: &io::Error) -> Failure {
    let cause = match error.kind() {
        io::ErrorKind::NotFound => "its folder does not exist".into(),
        _ => error.to_string(),
    };
    Failure::Other(format!("{} cannot be written: {cause}", path.display()))
}
