//! Level files: bytes become text, text becomes keys, and those are built into a checked [`Level`]
//! or a [`LevelError`]. `docs/levels.md` describes the format.

mod asset;
mod build;
mod current;
pub(crate) mod edition;
mod files;
mod keys;
pub(crate) mod link;
pub(crate) mod look;
pub(crate) mod picture;
pub(crate) mod rules;
pub(crate) mod show;
pub(crate) mod soundtrack;
mod source;
pub(crate) mod watcher;

use std::{
    collections::HashMap,
    sync::{Arc, OnceLock},
};

use bevy::{math::DVec2, prelude::*};

pub(crate) use self::source::{name_in, read_file};
pub use self::{
    asset::LevelSourcePlugin,
    current::{CurrentLevel, LevelPlugin},
    rules::{Jingle, Light},
    source::{BuiltIn, LevelSource},
};
use self::{
    look::{Look, LooseBall},
    rules::{Rules, Test},
    show::{CardLine, Shows},
    soundtrack::Soundtrack,
};
pub use crate::format::{
    error::{LevelError, Place, Problem, Severity},
    ids::PartId,
};
use crate::{
    format::{self, text, values::FileName},
    media::{Folder, Media, Medium, pack},
    parts::{
        Shooter,
        kind::{Kind, Part},
    },
    physics::Settings,
    platform::bytes::Bytes,
};

/// The JSON Schema (draft 7) of a level file, with each key's description, unit and default.
pub fn schema() -> String {
    format::schema::<keys::File>()
}

/// A table as its file describes it, with every value checked. Cloning one is cheap.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct Level {
    contents: Arc<Contents>,
    text: Arc<str>,
    /// Where its media were read from.
    folder: Folder,
    media: Media,
    edition: Arc<OnceLock<edition::Edition>>,
}

impl PartialEq for Level {
    fn eq(&self, other: &Self) -> bool {
        (Arc::ptr_eq(&self.contents, &other.contents) || self.contents == other.contents)
            && self.media == other.media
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
    shows: Shows,
    card: Vec<CardLine>,
    soundtrack: Soundtrack,
    files: Vec<(FileName, Medium)>,
}

impl Level {
    /// Reads the contents of a level file, in any of the encodings that editors save, or those of a
    /// pack. Only a pack brings its media.
    ///
    /// # Errors
    ///
    /// If they are not a valid level.
    pub fn parse(contents: impl AsRef<[u8]>) -> Result<Self, LevelError> {
        Self::parse_in(contents.as_ref(), Folder::None)
    }

    /// Reads a level whose media are in `folder`, or a pack.
    pub(crate) fn parse_in(bytes: &[u8], folder: Folder) -> Result<Self, LevelError> {
        let (text, folder) = if pack::is_pack(bytes) {
            let packed = pack::level(bytes).map_err(|cause| LevelError::of_file(cause, None))?;
            (text::decode(&packed)?, Folder::Pack(Bytes(bytes.into())))
        } else {
            (text::decode(bytes)?, folder)
        };
        match format::read(&text).and_then(|(file, problems)| build::level(&file, problems)) {
            Ok(contents) => {
                let media = Media::read(&contents.files, &folder);
                Ok(Self {
                    contents: Arc::new(contents),
                    text: text.into(),
                    folder,
                    media,
                    edition: default(),
                })
            }
            Err(problems) => Err(LevelError::in_text(&text, problems)),
        }
    }

    /// Reads a level file with its media, a pack, or the built-in level of that name.
    ///
    /// # Errors
    ///
    /// If it cannot be read or is not a valid level.
    pub fn load(path_or_name: impl AsRef<std::path::Path>) -> Result<Self, LevelError> {
        LevelSource::find(path_or_name).load()
    }

    /// The name that players see.
    pub fn name(&self) -> &str {
        &self.contents.name
    }

    /// The table's width and height, in mm.
    pub fn size(&self) -> DVec2 {
        self.contents.size
    }

    /// The constants of its physics.
    pub fn settings(&self) -> Settings {
        self.contents.settings
    }

    /// Whether it has a plunger. A level without one is a sandbox.
    pub fn is_game(&self) -> bool {
        self.plungers().next().is_some()
    }

    /// The text that it was read from, with `\n` ending its lines.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// One line about it, which may be empty.
    pub fn about(&self) -> &str {
        &self.contents.about
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.contents.rules
    }

    pub(crate) fn tests(&self) -> &[Test] {
        &self.contents.tests
    }

    /// A copy of the level that is only for drawing. It has only the parts and balls whose offset
    /// in the text is `kept`, and has its art only if `has_art`.
    pub(crate) fn thinned(&self, kept: impl Fn(usize) -> bool, has_art: bool) -> Self {
        let mut contents = Contents { by_id: HashMap::new(), ..Contents::clone(&self.contents) };
        contents.parts.retain(|part| kept(part.span.0.start));
        contents.balls.retain(|ball| kept(ball.span.0.start));
        contents.look.art.retain(|_| has_art);
        Self { contents: Arc::new(contents), ..self.clone() }
    }

    /// A copy of the level in which these parts start on or off, and a game can switch them.
    pub(crate) fn with_parts_switched(&self, switches: &[(PartId, bool)]) -> Self {
        let mut contents = Contents::clone(&self.contents);
        for (id, is_on) in switches {
            contents
                .parts
                .iter_mut()
                .filter(|part| part.id == *id)
                .for_each(|part| part.on = *is_on);
            contents.rules.switched.insert(id.clone());
        }
        Self { contents: Arc::new(contents), ..self.clone() }
    }

    pub(crate) fn part(&self, id: &PartId) -> Option<&Part> {
        self.part_index(id).map(|index| &self.contents.parts[index])
    }

    pub(crate) fn part_index(&self, id: &PartId) -> Option<usize> {
        self.contents.by_id.get(id).copied()
    }

    pub(crate) fn look(&self) -> &Look {
        &self.contents.look
    }

    pub(crate) fn shows(&self) -> &Shows {
        &self.contents.shows
    }

    pub(crate) fn card(&self) -> &[CardLine] {
        &self.contents.card
    }

    pub(crate) fn soundtrack(&self) -> &Soundtrack {
        &self.contents.soundtrack
    }

    pub(crate) fn balls(&self) -> &[LooseBall] {
        &self.contents.balls
    }

    pub(crate) fn parts(&self) -> &[Part] {
        &self.contents.parts
    }

    /// The parts of one kind.
    pub(crate) fn parts_of<K: Kind>(&self) -> impl Iterator<Item = (&Part, &K)> {
        self.parts().iter().filter_map(|part| Some((part, part.get()?)))
    }

    pub(crate) fn plungers(&self) -> impl Iterator<Item = &Shooter> {
        self.parts_of().map(|(_, plunger)| plunger)
    }
}
