//! The rows of each page.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::model::{Choice, Menu, Page, Row};
use crate::{
    level::{CurrentLevel, LevelSource},
    player::{
        bindings::Action, editor_link::EditorLink, layout::MENU_ROWS, levels::Playlist,
        preferences::Preferences, session::Players,
    },
};

/// What the rows show and set.
#[derive(SystemParam)]
pub(in crate::player) struct Options<'w> {
    pub(super) preferences: ResMut<'w, Preferences>,
    pub(super) players: ResMut<'w, Players>,
    pub(super) playlist: ResMut<'w, Playlist>,
    pub(super) current: Option<Res<'w, CurrentLevel>>,
    editor: Option<Res<'w, EditorLink>>,
}

impl Options<'_> {
    /// `menu` with its rows up to date, and scrolled to its cursor.
    pub(super) fn laid_out(&self, mut menu: Menu) -> Menu {
        menu.rows = rows(self, &menu);
        menu.cursor = menu.cursor.min(menu.rows.len().saturating_sub(1));
        menu.first_shown =
            menu.first_shown.clamp(menu.cursor.saturating_sub(MENU_ROWS - 1), menu.cursor);
        menu
    }
}

fn rows(options: &Options, menu: &Menu) -> Vec<Row> {
    let preferences = &options.preferences;
    let set = |label: &str, value: String, choice| Row {
        label: label.into(),
        value,
        table: None,
        choice,
    };
    let plain = |label: &str, choice| set(label, String::new(), choice);
    let toggle =
        |label, is_on: bool, choice| set(label, if is_on { "On" } else { "Off" }.into(), choice);
    let players = set("Players", options.players.0.to_string(), Choice::Players);
    let (settings, quit) =
        (plain("Settings", Choice::Go(Page::Settings)), plain("Quit", Choice::Quit));
    match menu.page {
        Page::Tables => {
            let table = |(place, source): (usize, &LevelSource)| {
                let name = match source {
                    LevelSource::BuiltIn(level) => level.name.into(),
                    LevelSource::File(path) => {
                        path.file_name().unwrap_or_default().to_string_lossy()
                    }
                };
                Row { table: Some(source.clone()), ..plain(&name, Choice::Table(place)) }
            };
            let tables = options.playlist.sources.iter().enumerate().map(table);
            tables.chain([players, settings, quit]).collect()
        }
        Page::Paused => {
            let edit = options.editor.is_some().then(|| plain("Edit this table", Choice::Edit));
            let first = [
                plain("Resume", Choice::Back),
                plain("New game", Choice::NewGame),
                players,
                plain("Choose a table", Choice::Go(Page::Tables)),
            ];
            first.into_iter().chain(edit).chain([settings, quit]).collect()
        }
        Page::Settings => vec![
            set("Volume", preferences.volume.min(10).to_string(), Choice::Volume),
            toggle("Full screen", preferences.full_screen, Choice::FullScreen),
            toggle("Reduced flashing", preferences.reduced_flashing, Choice::ReducedFlashing),
            plain("Keys", Choice::Go(Page::Keys)),
            plain("Back", Choice::Back),
        ],
        Page::Keys => {
            let binding = |&action: &Action| {
                let caps = preferences.keys.caps(action).collect::<Vec<_>>().join("   ");
                let value = if menu.binding == Some(action) {
                    "Press a key or a button".into()
                } else {
                    caps
                };
                set(action.words(), value, Choice::Bind(action))
            };
            let rest =
                [plain("Restore defaults", Choice::DefaultKeys), plain("Back", Choice::Back)];
            preferences.keys.0.keys().map(binding).chain(rest).collect()
        }
        Page::Initials => Vec::new(),
    }
}
