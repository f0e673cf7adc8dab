//! Links for the clipboard, packs to send, and files that are dropped on the window.

use std::path::{Path, PathBuf};

use bevy::{clipboard::Clipboard, prelude::*};

use crate::{
    format::terminal::tell,
    level::{Level, link},
    media::{Medium, pack},
    platform::disk,
    player::{
        Home, Screen, Tell,
        editor_link::give_file,
        opening::open_file,
        platform_request::{HasPlatform, PlatformRequest, RequestKind},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<HasPlatform>().add_observer(share).add_systems(Update, open_dropped_file);
}

/// Sharing is the only request that a desktop offers.
fn share(
    request: On<PlatformRequest>,
    home: Option<Res<Home>>,
    mut clipboard: ResMut<Clipboard>,
    mut commands: Commands,
) {
    if request.kind != RequestKind::Share {
        return;
    }
    let downloads =
        directories::UserDirs::new().and_then(|folders| folders.download_dir().map(PathBuf::from));
    let own = || home.map(|home| home.levels().with_file_name("packs"));
    let folder =
        downloads.filter(|folder| disk::is_folder(folder)).or_else(own).unwrap_or_default();
    let copy = |link: String| match clipboard.set_text(link.clone()) {
        Ok(()) => "The link is copied.",
        Err(_) => {
            tell(link);
            "The clipboard cannot be reached, so the link is in the terminal."
        }
    };
    let shared =
        request.level().and_then(|level| offer(&level, link::site(), copy, &folder, &request.stem));
    commands.trigger(Tell(
        shared.unwrap_or_else(|cause| format!("This table cannot be shared: {cause}.")),
    ));
}

/// Copies a link, if there is a `site`. Unless that is all a friend needs, a pack is saved in `folder`.
/// Returns what to tell the player.
fn offer(
    level: &Level,
    site: Option<String>,
    copy: impl FnOnce(String) -> &'static str,
    folder: &Path,
    stem: &str,
) -> Result<String, String> {
    let mut words = Vec::new();
    if let Some(link) = site.and_then(|site| link::to(level.text(), &site).ok()) {
        words = link::drawbacks(&link, level);
        words.insert(0, copy(link).into());
    }
    if words.len() != 1 {
        let bytes = level.to_pack()?;
        let is_free = |path: &PathBuf| {
            !disk::exists(path)
                || disk::read(path, bytes.len() as u64 + 1).is_ok_and(|old| old == bytes)
        };
        let path =
            disk::numbered_paths(folder, stem, pack::EXTENSION).find(is_free).unwrap_or_default();
        let written =
            disk::create_dir_all(folder).and_then(|()| disk::write_atomically(&path, &bytes));
        written.map_err(|error| disk::why_unwritable(&path, &error))?;
        words.push(format!("The whole table is saved as {}. Send that file: it plays when it is dropped on the game.", path.display()));
    }
    Ok(words.join(" "))
}

fn open_dropped_file(
    mut drops: MessageReader<FileDragAndDrop>,
    screen: Res<State<Screen>>,
    mut commands: Commands,
) {
    let dropped = drops.read().filter_map(|drop| match drop {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(path_buf.clone()),
        _ => None,
    });
    let is_medium = |path: &PathBuf| {
        *screen == Screen::Editor && Medium::of_name(&path.to_string_lossy()).is_some()
    };
    let (media, mut others): (Vec<_>, Vec<_>) = dropped.partition(is_medium);
    media.into_iter().for_each(|path| commands.queue(give_file(path)));
    if let Some(path) = others.pop() {
        commands.queue(move |world: &mut World| {
            if let Err(error) = open_file(world, &path) {
                tell(&error);
                world.trigger(Tell(error.lines().next().unwrap_or_default().into()));
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What the player is told, the link that is copied, and the packs that are saved.
    fn shared(level: &str, site: Option<&str>) -> (String, Option<String>, Vec<Level>) {
        let (level, folder, mut copied) =
            (Level::load(level).unwrap(), tempfile::tempdir().unwrap(), None);
        let mut share = || {
            let copy = |link| {
                copied = Some(link);
                "Copied."
            };
            offer(&level, site.map(String::from), copy, folder.path(), "mine").unwrap()
        };
        let words = [share(), share()].concat();
        let packs = disk::files_in(folder.path())
            .unwrap()
            .into_iter()
            .map(|path| Level::load(path).unwrap());
        let packs = Vec::from_iter(packs);
        assert!(packs.iter().all(|pack| *pack == level));
        (words, copied, packs)
    }

    #[test]
    fn with_no_site_a_friend_gets_a_pack_and_no_link() {
        let (words, copied, packs) = shared("abyss", None);
        assert!(words.contains("mine.pinball") && copied.is_none() && packs.len() == 1, "{words}");
    }

    #[test]
    fn a_link_that_is_enough_comes_alone_and_any_other_with_a_pack() {
        let (_, copied, packs) = shared("abyss", Some("https://example.org/"));
        assert_eq!((copied.as_deref(), packs.len()), (Some("https://example.org/#abyss"), 0));
        let (words, copied, packs) = shared("tests/media/level.toml", Some("https://example.org/"));
        assert!(
            words.contains("A link has no media") && copied.is_some() && packs.len() == 1,
            "{words}"
        );
    }
}
