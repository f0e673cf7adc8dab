//! The rows of each page.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::model::{Choice, Menu, Page, Row};
use crate::{
    level::{CurrentLevel, LevelSource},
    player::{
        bindings::Action,
        editor_link::EditorLink,
        errand::{ErrandKind, RunsErrands},
        layout::View,
        levels::Playlist,
        preferences::Preferences,
        session::Players,
    },
};

/// What the rows show and set.
#[derive(SystemParam)]
pub(in crate::player) struct Options<'w> {
    pub(super) preferences: ResMut<'w, Preferences>,
    pub(super) players: ResMut<'w, Players>,
    pub(super) playlist: ResMut<'w, Playlist>,
    pub(super) current: Option<Res<'w, CurrentLevel>>,
    pub(super) view: Res<'w, View>,
    editor: Option<Res<'w, EditorLink>>,
    errands: Option<Res<'w, RunsErrands>>,
}

impl Options<'_> {
    /// `menu` with its rows up to date, and scrolled to its cursor.
    pub(super) fn laid_out(&self, mut menu: Menu) -> Menu {
        menu.rows = rows(self, &menu);
        menu.cursor = menu.cursor.min(menu.rows.len().saturating_sub(1));
        let shown = self.view.menu_rows();
        let first = menu.first_shown.min(menu.rows.len().saturating_sub(shown));
        menu.first_shown = first.clamp(menu.cursor.saturating_sub(shown - 1), menu.cursor);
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
    let settings = plain("Settings", Choice::Go(Page::Settings));
    // A page is not quit, and has no other way to its files.
    let last = match cfg!(target_family = "wasm") {
        true => plain("Files", Choice::Errand(ErrandKind::ShowFiles)),
        false => plain("Quit", Choice::Quit),
    };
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
            tables.chain([players, settings, last]).collect()
        }
        Page::Paused => {
            let may_edit = options.editor.is_some() && !options.view.is_touch;
            let edit = may_edit.then(|| plain("Edit this table", Choice::Edit));
            let share = plain("Share this table", Choice::Errand(ErrandKind::Share));
            let share = options.errands.is_some().then_some(share);
            let first = [
                plain("Resume", Choice::Back),
                plain("New game", Choice::NewGame),
                players,
                plain("Choose a table", Choice::Go(Page::Tables)),
            ];
            first.into_iter().chain(edit).chain(share).chain([settings, last]).collect()
        }
        Page::Settings => {
            let first = [
                set("Volume", preferences.volume.min(10).to_string(), Choice::Volume),
                toggle("Full screen", preferences.full_screen, Choice::FullScreen),
                toggle("Reduced flashing", preferences.reduced_flashing, Choice::ReducedFlashing),
            ];
            let keys = (!options.view.is_touch).then(|| plain("Keys", Choice::Go(Page::Keys)));
            first.into_iter().chain(keys).chain([plain("Back", Choice::Back)]).collect()
        }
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
