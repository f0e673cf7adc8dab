//! Level files: bytes become text, text becomes the file's own types, and those become a checked
//! [`Level`] or a [`LevelError`]. `docs/levels.md` describes the format.

mod asset;
mod check;
mod current;
mod error;
mod file;
mod limits;
mod materials;
pub(crate) mod parts;
mod source;
mod text;

use std::sync::Arc;

use bevy::{math::DVec2, prelude::*};

use self::parts::{Look, LooseBall, Part, Plunger, Shape};
pub use self::{
    asset::{LevelPlugin, LevelSourcePlugin},
    current::CurrentLevel,
    error::{LevelError, Place, Problem},
    parts::PartId,
    source::{BuiltIn, LevelSource},
};
use crate::physics::Settings;

/// A table as its file describes it, with every value checked. Cloning one is cheap.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct Level(Arc<Contents>);

impl PartialEq for Level {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0 == other.0
    }
}

#[derive(Debug, PartialEq)]
struct Contents {
    name: String,
    size: DVec2,
    settings: Settings,
    balls_per_game: u32,
    look: Look,
    balls: Vec<LooseBall>,
    parts: Vec<Part>,
}

impl Level {
    /// Reads the contents of a level file, in any of the encodings that editors save.
    ///
    /// # Errors
    ///
    /// If they are not a valid level.
    pub fn parse(contents: impl AsRef<[u8]>) -> Result<Self, LevelError> {
        let text = text::decode(contents.as_ref())?;
        let checked = file::read(&text).map_err(|mistake| vec![mistake]).and_then(check::level);
        checked
            .map(|contents| Self(Arc::new(contents)))
            .map_err(|mistakes| LevelError::in_text(&text, mistakes))
    }

    /// Reads a level file, or the built-in level of that name.
    ///
    /// # Errors
    ///
    /// If it cannot be read or is not a valid level.
    pub fn load(path_or_name: impl AsRef<std::path::Path>) -> Result<Self, LevelError> {
        LevelSource::find(path_or_name).load()
    }

    /// The name that players see.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The table's width and height, in mm.
    pub fn size(&self) -> DVec2 {
        self.0.size
    }

    /// The constants of its physics.
    pub fn settings(&self) -> Settings {
        self.0.settings
    }

    /// Whether it has a plunger. A level without one is a sandbox.
    pub fn is_game(&self) -> bool {
        self.plungers().next().is_some()
    }

    pub(crate) fn balls_per_game(&self) -> u32 {
        self.0.balls_per_game
    }

    #[cfg(feature = "window")]
    pub(crate) fn look(&self) -> &Look {
        &self.0.look
    }

    pub(crate) fn balls(&self) -> &[LooseBall] {
        &self.0.balls
    }

    pub(crate) fn parts(&self) -> &[Part] {
        &self.0.parts
    }

    pub(crate) fn plungers(&self) -> impl Iterator<Item = &Plunger> {
        self.parts().iter().filter_map(|part| match &part.shape {
            Shape::Plunger(plunger) => Some(plunger),
            _ => None,
        })
    }
}
