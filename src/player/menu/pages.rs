//! The rows of each page.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::model::{Choice, Menu, Page, Row};
use crate::{
    format::terminal::cut,
    game::Challenge,
    lab::{Aim, Feed},
    level::{CurrentLevel, Level, LevelSource},
    physics::Flipper,
    player::{
        bindings::Action,
        camera::View,
        editions,
        editor_link::EditorLink,
        goals::Goals,
        layout::Layout,
        levels::Playlist,
        platform_request::{HasPlatform, RequestKind},
        practice::Drills,
        preferences::Preferences,
        rotation::Rotation,
        scores::HighScores,
        session::NextGame,
    },
    table::Table,
};

/// What the rows show and set.
#[derive(SystemParam)]
pub(in crate::player) struct Options<'w> {
    pub(super) preferences: ResMut<'w, Preferences>,
    pub(super) next: ResMut<'w, NextGame>,
    pub(super) playlist: ResMut<'w, Playlist>,
    pub(super) current: Option<Res<'w, CurrentLevel>>,
    pub(super) layout: Res<'w, Layout>,
    pub(super) scores: ResMut<'w, HighScores>,
    pub(super) table: Option<Res<'w, Table>>,
    drills: Res<'w, Drills>,
    goals: Res<'w, Goals>,
    editor: Option<Res<'w, EditorLink>>,
    platform: Option<Res<'w, HasPlatform>>,
}

impl Options<'_> {
    /// `menu` with its rows up to date, and scrolled to its cursor.
    pub(super) fn laid_out(&self, mut menu: Menu) -> Menu {
        if menu.page == Page::Editions {
            let editions = self.earlier_editions();
            menu.edition =
                menu.edition.filter(|key| editions.contains(key)).or(editions.into_iter().next());
        }
        menu.rows = rows(self, &menu);
        menu.cursor = menu.cursor.min(menu.rows.len().saturating_sub(1));
        let shown = self.layout.menu_rows();
        let first = menu.first_shown.min(menu.rows.len().saturating_sub(shown));
        menu.first_shown = first.clamp(menu.cursor.saturating_sub(shown - 1), menu.cursor);
        menu.areas = (0..shown).map(|row| self.layout.menu_row(row)).collect();
        menu
    }

    /// The shots that can be practised, once they have been found.
    pub(super) fn drills(&self) -> Option<&[Aim]> {
        self.drills.of(self.table.as_ref()?.level())
    }

    pub(super) fn earlier_editions(&self) -> Vec<String> {
        let of_table =
            |table: &Res<Table>| editions::earlier(table.level(), &self.scores, &self.goals);
        self.table.as_ref().map(of_table).unwrap_or_default()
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
    let players = set("Players", options.next.players.to_string(), Choice::Players);
    let challenge = options.next.challenge.map_or("Classic", Challenge::title);
    let challenge = set("Game mode", challenge.into(), Choice::Challenge);
    let rules = plain("Rules and goals", Choice::Go(Page::Rules));
    let editions = options.earlier_editions();
    let earlier =
        (!editions.is_empty()).then(|| plain("Earlier scores", Choice::Go(Page::Editions)));
    let settings = plain("Settings", Choice::Go(Page::Settings));
    // A web page is not quit, and has no other way to its files.
    let last = match cfg!(target_family = "wasm") {
        true => plain("Files", Choice::PlatformRequest(RequestKind::ShowFiles)),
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
            tables
                .chain([challenge, players, rules])
                .chain(earlier)
                .chain([settings, last])
                .collect()
        }
        Page::Paused => {
            let may_edit = options.editor.is_some() && !options.layout.is_touch;
            let edit = may_edit.then(|| plain("Edit this table", Choice::Edit));
            let share = plain("Share this table", Choice::PlatformRequest(RequestKind::Share));
            let share = options.platform.is_some().then_some(share);
            let first = [
                plain("Resume", Choice::Back),
                plain("New game", Choice::NewGame),
                challenge,
                players,
                rules,
            ];
            let has_shots =
                |level: &Level| level.is_game() && level.parts_of::<Flipper>().next().is_some();
            let practice = options.table.as_ref().filter(|table| has_shots(table.level()));
            let practice = practice.map(|_| plain("Practise a shot", Choice::Go(Page::Practice)));
            let choose = plain("Choose a table", Choice::Go(Page::Tables));
            first
                .into_iter()
                .chain(earlier)
                .chain(practice)
                .chain([choose])
                .chain(edit)
                .chain(share)
                .chain([settings, last])
                .collect()
        }
        Page::Settings => {
            let [music, effects] = preferences.volumes().map(|volume| volume.to_string());
            let camera = View::chosen(preferences, &options.layout).name();
            let rotation = match preferences.rotation {
                Rotation::None => "Off",
                Rotation::Left => "Left",
                Rotation::Right => "Right",
            };
            let first = [
                set("Effects volume", effects, Choice::Volume),
                set("Music volume", music, Choice::MusicVolume),
                set("Camera", camera.into(), Choice::Camera),
                set("Rotate screen", rotation.into(), Choice::Rotation),
            ];
            let full_screen = can_fill_screen()
                .then(|| toggle("Full screen", preferences.full_screen, Choice::FullScreen));
            let calm =
                toggle("Reduced flashing", preferences.reduced_flashing, Choice::ReducedFlashing);
            let keys = (!options.layout.is_touch).then(|| plain("Keys", Choice::Go(Page::Keys)));
            first
                .into_iter()
                .chain(full_screen)
                .chain([calm])
                .chain(keys)
                .chain([plain("Back", Choice::Back)])
                .collect()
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
        Page::Rules => vec![plain("Back", Choice::Back)],
        Page::Editions => {
            let place = editions.iter().position(|key| Some(key) == menu.edition.as_ref());
            let value = format!("{} of {}", place.map_or(0, |place| place + 1), editions.len());
            vec![
                set("Earlier edition", value, Choice::Edition),
                challenge,
                plain("Back", Choice::Back),
            ]
        }
        Page::Practice => {
            let drill = |(place, aim): (usize, &Aim)| {
                let running = if aim.delivery.feed == Feed::Cradle { "" } else { ", running" };
                let label = format!("{}{running}", cut(aim.part.as_str(), 18));
                set(&label, format!("{} ms", aim.window_ms), Choice::Drill(place))
            };
            let mut rows = match options.drills() {
                None => vec![plain("Finding the shots…", Choice::Nothing)],
                Some([]) => vec![plain("No flip makes a shot", Choice::Nothing)],
                Some(aims) => aims.iter().enumerate().map(drill).collect(),
            };
            rows.push(plain("Back", Choice::Back));
            rows
        }
        Page::Initials => Vec::new(),
    }
}

/// Whether the window can fill the screen. An iPhone's browser cannot, and nor can a frame that is
/// not allowed to.
fn can_fill_screen() -> bool {
    #[cfg(target_family = "wasm")]
    return crate::platform::page::can_fill_screen();
    #[cfg(not(target_family = "wasm"))]
    true
}
