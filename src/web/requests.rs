//! Answers what the visitor asks of the page: links, and files to open.

use std::{
    collections::BTreeMap,
    hash::BuildHasher,
    path::{Path, PathBuf},
};

use bevy::{platform::hash::FixedHasher, prelude::*};
use serde::{Deserialize, de::IgnoredAny};

use super::sharing::{Listed, download};
use crate::{
    editor::{Composed, EditLevel},
    format::text::{decode, tidied},
    level::{
        Level, LevelSource,
        link::{self, Linked},
        read_file,
    },
    media::{Medium, pack},
    physics::Button,
    platform::{
        bytes::Bytes,
        disk::{self, TEMPORARY, why_unwritable},
        page,
    },
    player::{
        Home, PlayerSystems, Screen, Shove, Tell,
        bindings::Key,
        editor_link::MediumGiven,
        key_caps::KeysType,
        opening::{OpenLevel, is_replay, open_file},
        platform_request::stem_for,
        preferences,
        storage::FileKind,
    },
    window::locate::{Located, Sought},
};

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Request {
    /// The address has a new fragment.
    Link(String),
    /// A file of this name has been dropped or picked.
    Upload(String),
    /// The file of this name that a short link leads to has arrived.
    Fetched(String),
    /// An input method has given this text.
    Composed(String),
    /// Plays a stored table or replay.
    Open(PathBuf),
    /// Edits a stored table, or the one that a draft is of.
    Edit(PathBuf),
    /// Downloads the table that heads the list of files.
    Download(IgnoredAny),
    Tell(String),
    /// The browser has left full screen by itself, as it does at Esc.
    LeftFullScreen(IgnoredAny),
    /// Whether the system asks for reduced motion.
    Calm(bool),
    /// The letter that each key types, by Bevy's name for the key.
    Keyboard(BTreeMap<String, String>),
    /// The phone has been shoved this way.
    Nudge(Way),
    /// A script asks where something is.
    Locate(Sought),
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Way {
    Left,
    Right,
    Up,
}

/// What starts the fragment for one of the visitor's own tables. The name of its file follows.
pub(super) const OWN: &str = "own=";

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, answer.before(PlayerSystems));
    app.add_observer(|located: On<Located>| {
        page::located(located.0.map(|point| point.to_array().into()))
    });
}

/// Answers one request in each frame, so that each finds the states that the last has left.
fn answer(world: &mut World) {
    let Some(request) = page::next_request().and_then(|json| serde_json::from_str(&json).ok())
    else {
        return;
    };
    let outcome = match request {
        Request::Link(fragment) => {
            follow_link(&fragment).map(|source| world.trigger(OpenLevel(source)))
        }
        Request::Upload(name) => upload(world, &name, &page::request_bytes()),
        Request::Fetched(name) => {
            hold_table(&name, &page::request_bytes()).map(|source| world.trigger(OpenLevel(source)))
        }
        Request::Composed(text) => return world.trigger(Composed(text)),
        Request::Open(path) => play(world, &path),
        Request::Edit(path) => return world.trigger(EditLevel(LevelSource::find(path))),
        Request::Download(_) => {
            return world.get_resource().into_iter().for_each(|Listed(table)| download(table));
        }
        Request::Locate(sought) => return world.insert_resource(sought),
        Request::Tell(words) => return world.trigger(Tell(words)),
        Request::LeftFullScreen(_) => return leave_full_screen(world),
        Request::Calm(is_calm) => {
            return preferences::change(move |settings| {
                if std::mem::replace(&mut settings.system_is_calm, is_calm) != is_calm {
                    settings.reduced_flashing = is_calm;
                }
            })
            .apply(world);
        }
        Request::Keyboard(letters) => {
            let typed = |(name, text): (String, String)| {
                Some((Key::try_from(name).ok()?, text.chars().next()?))
            };
            return world.trigger(KeysType(letters.into_iter().filter_map(typed).collect()));
        }
        Request::Nudge(way) => {
            return world.trigger(Shove(match way {
                Way::Left => Button::NudgeLeft,
                Way::Right => Button::NudgeRight,
                Way::Up => Button::NudgeUp,
            }));
        }
    };
    outcome.unwrap_or_else(|refusal| page::alert(&refusal));
}

/// The browser keeps that Esc from the page, so this does what the key would have done.
fn leave_full_screen(world: &mut World) {
    preferences::change(|settings| settings.full_screen = false).apply(world);
    if *world.resource::<State<Screen>>() == Screen::Playfield {
        world.resource_mut::<NextState<Screen>>().set(Screen::Menu);
    }
}

/// Plays a stored table or replay, even from the editor, which keeps its work meanwhile.
fn play(world: &mut World, path: &Path) -> Result<(), String> {
    if *world.resource::<State<Screen>>() == Screen::Editor
        && !disk::read(path, 64).is_ok_and(|start| is_replay(&start))
    {
        LevelSource::File(path.into()).load().map_err(|error| error.to_string())?;
        world.resource_mut::<NextState<Screen>>().set(Screen::Playfield);
        world.run_schedule(StateTransition);
    }
    open_file(world, path)
}

/// The level that a link leads to. It is never put among the visitor's own.
pub(super) fn follow_link(fragment: &str) -> Result<LevelSource, String> {
    if let Some(name) = fragment.strip_prefix(OWN) {
        let path = Home::at("").levels().join(name);
        let refusal = "This address is of a table that is stored in another browser, or has been deleted. \
            To send a table, use Share in the menu.";
        return disk::exists(&path).then_some(LevelSource::File(path)).ok_or(refusal.into());
    }
    match link::read(fragment).map_err(|error| format!("This link cannot be opened: {error}."))? {
        Linked::BuiltIn(level) => Ok(LevelSource::BuiltIn(level)),
        Linked::File(bytes) => hold_table("link", &bytes),
    }
}

/// Holds a level or a pack for this visit. `name` is what its mistakes are reported under.
fn hold_table(name: &str, bytes: &[u8]) -> Result<LevelSource, String> {
    let level = Level::parse(bytes)
        .map_err(|error| format!("This link's table has mistakes.\n\n{}", error.named(name)))?;
    let (contents, extension) = if pack::is_pack(bytes) {
        (bytes, pack::EXTENSION)
    } else {
        (level.text().as_bytes(), "toml")
    };
    hold(&format!("{}.{extension}", stem_for(level.name())), contents).map(LevelSource::File)
}

/// Opens a file from the visitor. A table is added to their own, and a replay is only watched.
fn upload(world: &mut World, name: &str, bytes: &[u8]) -> Result<(), String> {
    if *world.resource::<State<Screen>>() == Screen::Editor && Medium::of_name(name).is_some() {
        world.trigger(MediumGiven { name: name.into(), bytes: Bytes(bytes.into()) });
        return Ok(());
    }
    if is_replay(bytes) {
        let path = hold(name, tidied(bytes).as_bytes())?;
        let opened =
            open_file(world, &path).map_err(|error| error.replace(&*path.to_string_lossy(), name));
        let _ = disk::remove_file(path);
        return opened;
    }
    let (contents, extension) = match pack::is_pack(bytes) {
        true => (bytes.to_vec(), pack::EXTENSION),
        false => (decode(bytes).map_err(|error| error.named(name).to_string())?.into(), "toml"),
    };
    // The editor opens a level that has mistakes, but nothing that is no level at all.
    if *world.resource::<State<Screen>>() != Screen::Editor
        || !matches!(FileKind::of(&contents), Some(FileKind::Level | FileKind::Pack))
    {
        Level::parse(&contents).map_err(|error| error.named(name).to_string())?;
    }
    let path = own_path(world.resource(), name, extension, &contents);
    let path = match disk::write_atomically(&path, &contents) {
        Ok(()) => path,
        Err(error) => {
            // The page shows it, since the editor's own notes go with the table that is replaced.
            let words = format!("{name} lasts only for this visit: {error}.");
            page::warn(&words);
            page::toast(&words);
            hold(name, &contents)?
        }
    };
    world.trigger(OpenLevel(LevelSource::File(path)));
    Ok(())
}

/// A name among the visitor's tables that is free, or that already has these `contents`.
fn own_path(home: &Home, name: &str, extension: &str, contents: &[u8]) -> PathBuf {
    let stem = Path::new(name).file_stem().unwrap_or_default().to_string_lossy();
    let folder = home.levels();
    disk::numbered_paths(&folder, &stem, extension)
        .find(|path| !read_file(path).is_ok_and(|old| old != contents))
        .unwrap_or_default()
}

/// Holds a file for this visit. Its path depends on its contents, so a draft finds it on the next.
fn hold(name: &str, contents: &[u8]) -> Result<PathBuf, String> {
    let path =
        Path::new(TEMPORARY).join(format!("{:x}", FixedHasher.hash_one(contents))).join(name);
    disk::write_atomically(&path, contents).map_err(|error| why_unwritable(&path, &error))?;
    Ok(path)
}
