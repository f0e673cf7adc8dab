//! Adds a picture, a sound or a typeface that has been picked or dropped.

use bevy::math::DVec2;

use super::{
    files::Note,
    schema::Kind,
    shapes::{Mirror, add_with, table_size},
    state::{Editor, Tab},
    text::{Address, Change, Revision, change},
};
use crate::{
    format::{limits::MEDIUM_BYTES, literal::Keys},
    media::{
        Medium,
        audio::Recording,
        drawing::{Font, Image},
    },
    platform::bytes::Bytes,
};

/// The longer side of a new picture, in mm.
const PICTURE: f64 = 160.0;
/// A sound that is longer than this many seconds is taken for music.
const LONGEST_CLIP: f64 = 15.0;

/// What a file is being picked for.
pub(super) struct Wanted {
    /// The key that is to name it, unless it is for a new item.
    key: Option<Address>,
    pub medium: Medium,
    /// The version of the text that the key is in.
    revision: Revision,
    /// Whether the picker has been opened.
    pub is_asked: bool,
}

impl Editor {
    /// Asks for the file of a new picture or clip, or for the one that a `key` is to name.
    pub(super) fn pick_file(&mut self, kind: Option<Kind>, key: Option<Address>) {
        let is_sound = kind.is_some_and(|kind| matches!(kind.name(), "music" | "clip"));
        let medium = match key.as_ref().and_then(Address::last_key) {
            Some("typeface") => Medium::Font,
            _ if is_sound => Medium::Sound,
            _ => Medium::Picture,
        };
        self.wanted =
            Some(Wanted { key, medium, revision: self.work.document.revision(), is_asked: false });
        self.work.note = Some(Note::News("Choose a file, or drop one on the window.".into()));
    }

    pub(super) fn add_medium(&mut self, name: &str, bytes: &Bytes) {
        self.work.note = Some(match self.place_medium(name, bytes) {
            Ok(kept) => Note::News(format!("{kept} is now a part of this table.")),
            Err(cause) => Note::Trouble(cause),
        });
    }

    fn place_medium(&mut self, name: &str, bytes: &Bytes) -> Result<String, String> {
        let (revision, named) = (self.work.document.revision(), Medium::of_name(name));
        let wanted = self.wanted.take().filter(|wanted| {
            wanted.revision == revision && named.is_none_or(|own| own == wanted.medium)
        });
        let medium =
            wanted.as_ref().map(|wanted| wanted.medium).or(named).unwrap_or(Medium::Picture);
        let middle = DVec2::new(
            Mirror::of(self.snapshot()).0,
            (table_size(self.snapshot()).y * 0.6).round(),
        );
        let (kind, keys) = examine(medium, bytes).map_err(|cause| format!("{name} {cause}."))?;
        let name = self.work.keep_medium(name, bytes)?;
        let (snapshot, file) = (self.snapshot().clone(), name[..].into());
        match (wanted.and_then(|wanted| wanted.key), Kind::named(kind)) {
            (Some(key), _) => {
                // Music is either a recording or tracks.
                let tracks =
                    Vec::from_iter(key.item().map(|item| Address::from(item).key("tracks")));
                let new = change(&snapshot, &[key], &Change::Set(file))
                    .and_then(|new| change(&new, &tracks, &Change::Unset));
                self.work.document.step(new.map_err(|refusal| refusal.to_string())?);
            }
            (None, kind) => {
                let kind = kind.ok_or("This kind of file has no use in a level.")?;
                let key = if medium == Medium::Font { "typeface" } else { "file" };
                let keys = [(key.into(), file)].into_iter().chain(keys).collect();
                let (new, item) = add_with(&snapshot, kind, middle, keys)
                    .map_err(|refusal| refusal.to_string())?;
                self.tools.adopt(&mut self.work.document, new, [item]);
                self.tab = Tab::Selection;
            }
        }
        Ok(name)
    }
}

/// The kind of item that shows or plays a file, and its keys. An error is written to follow the file's
/// name.
fn examine(medium: Medium, bytes: &Bytes) -> Result<(&'static str, Keys), String> {
    if bytes.len() > MEDIUM_BYTES {
        return Err(format!("is larger than the {} MB that a file may be", MEDIUM_BYTES >> 20));
    }
    Ok(match medium {
        Medium::Picture => {
            let size = Image::open(bytes)?.size();
            let size = (size * PICTURE / size.max_element()).round().max(DVec2::ONE);
            ("picture", vec![("size".into(), size.into())])
        }
        Medium::Sound if Recording::open(bytes.clone())?.seconds() > LONGEST_CLIP => {
            ("music", Keys::new())
        }
        Medium::Sound => ("clip", Keys::new()),
        Medium::Font => Font::open(bytes).map(|_| ("text", Keys::new()))?,
    })
}
