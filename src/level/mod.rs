//! Level files: bytes become text, text becomes keys, and those are built into a checked [`Level`]
//! or a [`LevelError`]. `docs/levels.md` describes the format.

mod asset;
mod build;
mod current;
mod keys;
mod look;
pub(crate) mod rules;
mod source;
pub(crate) mod watcher;

use std::{collections::HashMap, sync::Arc};

use bevy::{math::DVec2, prelude::*};

pub(crate) use self::source::read_file;
pub use self::{
    asset::LevelSourcePlugin,
    current::{CurrentLevel, LevelPlugin},
    rules::{Jingle, Light},
    source::{BuiltIn, LevelSource},
};
use self::{
    look::{Look, LooseBall},
    rules::{Rules, Test},
};
pub use crate::format::{
    error::{LevelError, Place, Problem, Severity},
    ids::PartId,
};
use crate::{
    format::{self, text},
    part::{Kind, Part, Switching},
    parts::Shooter,
    physics::Settings,
};

/// The JSON Schema (draft 7) of a level file, with each key's description, unit and default.
pub fn schema() -> String {
    format::schema::<keys::File>()
}

/// A table as its file describes it, with every value checked. Cloning one is cheap.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct Level(Arc<Contents>, Arc<str>);

impl PartialEq for Level {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0 == other.0
    }
}

#[derive(Clone, Debug, PartialEq)]
struct Contents {
    name: String,
    about: String,
    size: DVec2,
    settings: Settings,

    look: Look,
    balls: Vec<LooseBall>,
    parts: Vec<Part>,
    /// The number of the first part with each id.
    by_id: HashMap<PartId, usize>,
    rules: Rules,
    tests: Vec<Test>,
}

impl Level {
    /// Reads the contents of a level file, in any of the encodings that editors save.
    ///
    /// # Errors
    ///
    /// If they are not a valid level.
    pub fn parse(contents: impl AsRef<[u8]>) -> Result<Self, LevelError> {
        let text = text::decode(contents.as_ref())?;
        match format::read(&text).and_then(|(file, problems)| build::level(&file, problems)) {
            Ok(contents) => Ok(Self(Arc::new(contents), text.into())),
            Err(problems) => Err(LevelError::in_text(&text, problems)),
        }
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

    /// The text that it was read from, with `\n` ending its lines.
    pub fn text(&self) -> &str {
        &self.1
    }

    /// One line about it, which may be empty.
    pub fn about(&self) -> &str {
        &self.0.about
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.0.rules
    }

    pub(crate) fn tests(&self) -> &[Test] {
        &self.0.tests
    }

    /// Whether a game can change how a part works.
    pub(crate) fn is_switched(&self, part: &Part) -> bool {
        match part.kind.switching() {
            Switching::Lights => false,
            Switching::Sinks | Switching::Idles => {
                !part.on || self.rules().switched.contains(&part.id)
            }
            Switching::Always | Switching::OffWhenFired | Switching::DownWhenHit => true,
        }
    }

    /// Whether a game can take a part out of the ball's way.
    pub(crate) fn can_sink(&self, part: &Part) -> bool {
        self.is_switched(part) && part.kind.switching() != Switching::Idles
    }

    /// A level to draw, not to play: it has only what starts at the bytes of the text that are
    /// `kept`, and perhaps no art.
    pub(crate) fn thinned(&self, kept: impl Fn(usize) -> bool, has_art: bool) -> Self {
        let mut contents = Contents { by_id: HashMap::new(), ..Contents::clone(&self.0) };
        contents.parts.retain(|part| kept(part.span.0.start));
        contents.balls.retain(|ball| kept(ball.span.0.start));
        contents.look.paint.retain(|_| has_art);
        contents.look.lettering.retain(|_| has_art);
        Self(Arc::new(contents), self.1.clone())
    }

    pub(crate) fn part(&self, id: &PartId) -> Option<&Part> {
        self.part_index(id).map(|index| &self.0.parts[index])
    }

    pub(crate) fn part_index(&self, id: &PartId) -> Option<usize> {
        self.0.by_id.get(id).copied()
    }

    pub(crate) fn look(&self) -> &Look {
        &self.0.look
    }

    pub(crate) fn balls(&self) -> &[LooseBall] {
        &self.0.balls
    }

    pub(crate) fn parts(&self) -> &[Part] {
        &self.0.parts
    }

    /// The parts of one kind.
    pub(crate) fn parts_of<K: Kind>(&self) -> impl Iterator<Item = (&Part, &K)> {
        self.parts().iter().filter_map(|part| Some((part, part.get()?)))
    }

    pub(crate) fn plungers(&self) -> impl Iterator<Item = &Shooter> {
        self.parts_of().map(|(_, plunger)| plunger)
    }
}
