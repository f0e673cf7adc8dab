//! Pictures and sound, with no GPU and no device.
//!
//! [`drawing`], [`model`] and [`audio`] make and decode them. The rest of this module reads the files that a
//! level names, from its folder or its pack.

pub(crate) mod audio;
pub(crate) mod drawing;
mod folder;
pub(crate) mod model;
pub(crate) mod pack;

use std::{collections::BTreeMap, sync::Arc};

pub(crate) use self::folder::Folder;
use crate::{
    format::{limits, values::FileName},
    media::{
        audio::Recording,
        drawing::{Font, Image},
    },
    platform::bytes::Bytes,
};

/// What a key needs its file to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Medium {
    Picture,
    Sound,
    Font,
}

impl Medium {
    /// The extensions that its files usually have.
    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Picture => &["png", "jpg", "jpeg", "webp", "svg"],
            Self::Sound => &["wav", "ogg", "mp3", "flac"],
            Self::Font => &["ttf", "otf"],
        }
    }

    /// What a file seems to be, by its name.
    pub fn of_name(name: &str) -> Option<Self> {
        let extension = name.rsplit_once('.')?.1.to_ascii_lowercase();
        [Self::Picture, Self::Sound, Self::Font]
            .into_iter()
            .find(|medium| medium.extensions().contains(&&extension[..]))
    }
}

#[derive(Clone, Debug, PartialEq)]
enum File {
    Picture(Image),
    Sound(Recording),
    Font(Font),
}

/// Each file that a level names, or the reason that it cannot be used. A reason is written to
/// follow the file's name.
#[derive(Clone, Debug)]
pub(crate) struct Media(Arc<BTreeMap<(String, Medium), Result<File, String>>>);

impl PartialEq for Media {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0 == other.0
    }
}

/// How much of each limit the files so far have used.
#[derive(Clone, Copy, Default)]
struct Totals {
    bytes: usize,
    pixels: u64,
    seconds: f64,
}

impl Media {
    /// Reads the files and their headers, and decodes nothing.
    pub fn read(names: &[(FileName, Medium)], folder: &Folder) -> Self {
        let (mut files, mut totals) = (BTreeMap::new(), Totals::default());
        for (FileName { name, .. }, medium) in names {
            files
                .entry((name.clone(), *medium))
                .or_insert_with(|| totals.read(folder, name, *medium));
        }
        Self(files.into())
    }

    fn get(&self, file: &FileName, medium: Medium) -> Option<&Result<File, String>> {
        self.0.get(&(file.name.clone(), medium))
    }

    pub fn picture(&self, file: &FileName) -> Option<&Image> {
        match self.get(file, Medium::Picture)? {
            Ok(File::Picture(image)) => Some(image),
            _ => None,
        }
    }

    pub fn sound(&self, file: &FileName) -> Option<&Recording> {
        match self.get(file, Medium::Sound)? {
            Ok(File::Sound(recording)) => Some(recording),
            _ => None,
        }
    }

    pub fn font(&self, file: &FileName) -> Option<&Font> {
        match self.get(file, Medium::Font)? {
            Ok(File::Font(font)) => Some(font),
            _ => None,
        }
    }

    /// Why a file was refused as it was read.
    pub fn refusal(&self, file: &FileName, medium: Medium) -> Option<&str> {
        self.get(file, medium)?.as_ref().err().map(String::as_str)
    }

    /// What is wrong with a file, once all of it has been decoded.
    pub fn fault(&self, file: &FileName, medium: Medium) -> Option<String> {
        match self.get(file, medium)? {
            Ok(File::Picture(image)) => image.verify().err(),
            Ok(File::Sound(recording)) => recording.decode().err(),
            Ok(File::Font(_)) => None,
            Err(refusal) => Some(refusal.clone()),
        }
    }
}

impl Totals {
    fn read(&mut self, folder: &Folder, name: &str, medium: Medium) -> Result<File, String> {
        let has_room = self.bytes <= limits::MEDIA_BYTES;
        let bytes = if has_room { folder.read(name)? } else { Vec::new() };
        // A file that is refused counts too, which bounds all that is read.
        self.bytes += bytes.len();
        if self.bytes > limits::MEDIA_BYTES {
            return Err(format!("takes the media past {} MB in all", limits::MEDIA_BYTES >> 20));
        }
        if bytes.len() > limits::MEDIUM_BYTES {
            return Err(format!(
                "is larger than the {} MB that a file may be",
                limits::MEDIUM_BYTES >> 20
            ));
        }
        let bytes = Bytes(bytes.into());
        if medium == Medium::Font {
            return Font::open(&bytes).map(File::Font);
        }
        if medium == Medium::Sound {
            let recording = Recording::open(bytes)?;
            if self.seconds + recording.seconds() > limits::RECORDED_SECONDS {
                return Err(format!(
                    "takes the recordings past {} s in all",
                    limits::RECORDED_SECONDS
                ));
            }
            self.seconds += recording.seconds();
            return Ok(File::Sound(recording));
        }
        let image = Image::open(&bytes)?;
        let pixels = self.pixels + image.pixels();
        if pixels > limits::PIXELS {
            return Err(format!(
                "takes the pictures past {} million pixels",
                limits::PIXELS / 1_000_000
            ));
        }
        self.pixels = pixels;
        Ok(File::Picture(image))
    }
}
