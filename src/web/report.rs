//! Tells the page how the game stands, for its title, for its keys and for screen readers.

use bevy::prelude::*;
use serde::Serialize;

use super::requests::OWN;
use crate::{
    game::{Game, Phase},
    lab::Playback,
    level::{CurrentLevel, LevelSource},
    physics::{Button, Controls},
    platform::{disk, page},
    player::{
        Device, Menu, Pace, Page, Preferences, Screen, Session,
        bindings::{Action, Key},
        editor_link::EditorLink,
    },
    table::Table,
};

const MODIFIERS: [(KeyCode, &str); 6] = [
    (KeyCode::ControlLeft, "ControlLeft"),
    (KeyCode::ControlRight, "ControlRight"),
    (KeyCode::AltLeft, "AltLeft"),
    (KeyCode::AltRight, "AltRight"),
    (KeyCode::SuperLeft, "MetaLeft"),
    (KeyCode::SuperRight, "MetaRight"),
];

#[derive(Default, PartialEq, Serialize)]
struct Report {
    table: String,
    screen: Shown,
    /// What the address should end in to come back to this table. A linked table has "link", and one that
    /// is being edited has nothing.
    address: String,
    /// Whether the chooser is open, or a page that it leads to.
    choosing: bool,
    /// The title of the menu's page, and what else it says.
    summary: String,
    /// The label of the widget that has the focus.
    row: String,
    /// That widget's value.
    value: String,
    score: u64,
    /// Whether the left and the right flipper buttons are down.
    flippers: [bool; 2],
    /// The Ctrl, Alt and Cmd keys that work one of the table's buttons, by the page's names for them.
    modifiers: Vec<&'static str>,
    /// Whether a gamepad is in use.
    gamepad: bool,
    /// Whether the editor has work that is not saved.
    unsaved: bool,
}

#[derive(Default, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
enum Shown {
    #[default]
    Playing,
    Paused,
    GameOver,
    Menu,
    Initials,
    Editor,
    Replay,
    ReplayOver,
    ReplayDiffers,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Last, report);
}

fn report(
    (table, game, controls): (If<Res<Table>>, Option<Res<Game>>, Res<Controls>),
    (screen, session, pace): (Res<State<Screen>>, Res<State<Session>>, Option<Res<State<Pace>>>),
    (menu, playback, current): (
        Option<Res<Menu>>,
        Option<Res<Playback>>,
        Option<Res<CurrentLevel>>,
    ),
    (preferences, editor, device): (Res<Preferences>, Res<EditorLink>, Res<Device>),
    mut last: Local<Option<Report>>,
) {
    let screen = match (&menu, playback) {
        _ if *screen == Screen::Editor => Shown::Editor,
        (Some(menu), _) if menu.page() == Page::Initials => Shown::Initials,
        (Some(menu), _) if menu.page() == Page::GameOver => Shown::GameOver,
        (Some(_), _) => Shown::Menu,
        (_, Some(playback)) if playback.difference().is_some() => Shown::ReplayDiffers,
        (_, Some(playback)) if playback.is_over() => Shown::ReplayOver,
        _ if pace.is_some_and(|pace| *pace == Pace::Paused) => Shown::Paused,
        _ if *session == Session::Replay => Shown::Replay,
        _ if game.as_ref().is_some_and(|game| game.phase == Phase::Over) => Shown::GameOver,
        _ => Shown::Playing,
    };
    let is_button =
        |code| preferences.keys.action(Key::Keyboard(code)).and_then(Action::button).is_some();
    let report = Report {
        table: table.level().name().into(),
        screen,
        row: menu.as_deref().and_then(Menu::selected).unwrap_or_default().into(),
        value: menu.as_deref().and_then(Menu::selected_value).unwrap_or_default().into(),
        summary: menu.map(|menu| menu.summary().into()).unwrap_or_default(),
        choosing: *session == Session::Attract,
        address: current.map_or_else(String::new, |current| match current.source() {
            LevelSource::BuiltIn(level) => level.name.into(),
            LevelSource::File(path) if disk::is_temporary(path) => "link".into(),
            LevelSource::File(path) => {
                format!("{OWN}{}", path.file_name().unwrap_or_default().display())
            }
        }),
        score: game.map_or(0, |game| game.score()),
        flippers: [Button::Left, Button::Right].map(|button| controls.is_held(button)),
        modifiers: MODIFIERS
            .iter()
            .filter(|(code, _)| is_button(*code))
            .map(|(_, name)| *name)
            .collect(),
        gamepad: *device == Device::Gamepad,
        unsaved: editor.has_unsaved_work,
    };
    if last.as_ref() != Some(&report) {
        page::report(&serde_json::to_string(last.insert(report)).unwrap_or_default());
    }
}
