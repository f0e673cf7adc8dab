//! What an open menu holds.

use std::time::Duration;

use bevy::prelude::*;

use crate::{
    game::Challenge,
    level::{Level, LevelSource},
    player::{bindings::Action, platform_request::RequestKind, scores::HighScore},
};

/// The open menu. This resource exists only on [`Screen::Menu`](crate::player::Screen::Menu).
#[derive(Resource, Clone, Debug, PartialEq)]
pub struct Menu {
    pub(super) page: Page,
    /// The pages that lead here, each with its cursor.
    pub(super) trail: Vec<(Page, usize)>,
    pub(crate) rows: Vec<Row>,
    pub(crate) cursor: usize,
    pub(crate) first_shown: usize,
    /// Where each row that is shown is in the window.
    pub(super) areas: Vec<Rect>,
    /// The action that the next key will be bound to.
    pub(crate) binding: Option<Action>,
    pub(crate) signing: Option<Signing>,
    /// The key of the earlier edition whose scores and goals are shown.
    pub(crate) edition: Option<String>,
}

/// The pages of the menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Page {
    /// The table chooser.
    Tables,
    /// What can be done with a paused game.
    Paused,
    /// The volumes and the picture.
    Settings,
    /// The key bindings.
    Keys,
    /// The initials for a high score.
    Initials,
    /// The table's rule card and its goals.
    Rules,
    /// The high scores and the goals from before a change to how the table plays.
    Editions,
    /// The shots that can be practised.
    Practice,
}

/// What a key means in any menu.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Move {
    Up,
    Down,
    Left,
    Right,
    Confirm,
    Back,
    /// It takes a letter out of a field, and anywhere else goes back.
    Erase,
}

impl Menu {
    pub(super) fn new(page: Page) -> Self {
        Self {
            page,
            trail: Vec::new(),
            rows: Vec::new(),
            cursor: 0,
            first_shown: 0,
            areas: Vec::new(),
            binding: None,
            signing: None,
            edition: None,
        }
    }

    /// The page that is shown.
    pub fn page(&self) -> Page {
        self.page
    }

    /// The words of the row that the cursor is on, if it has any rows.
    pub fn selected(&self) -> Option<&str> {
        self.labels().nth(self.cursor)
    }

    /// Where the row with these words is, in logical pixels from the window's top left corner. It is
    /// `None` for a row that has been scrolled out of sight.
    pub fn area_of(&self, label: &str) -> Option<Rect> {
        let shown = self.labels().skip(self.first_shown).position(|own| own == label)?;
        self.areas.get(shown).copied()
    }

    /// The words of each of its rows.
    pub fn labels(&self) -> impl Iterator<Item = &str> {
        self.rows.iter().map(|row| row.label.as_str())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Row {
    pub label: String,
    pub value: String,
    /// The table that it stands for, if it does.
    pub table: Option<LevelSource>,
    pub(super) choice: Choice,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Choice {
    Table(usize),
    Go(Page),
    Back,
    NewGame,
    Edit,
    /// Practises the shot that has this place in the list.
    Drill(usize),
    /// A row that only says something.
    Nothing,
    PlatformRequest(RequestKind),
    Players,
    Challenge,
    Edition,
    MusicVolume,
    Volume,
    Camera,
    Rotation,
    FullScreen,
    ReducedFlashing,
    Bind(Action),
    DefaultKeys,
    Quit,
}

impl Row {
    /// Whether left and right step through its values.
    pub fn is_stepped(&self) -> bool {
        use Choice::*;
        matches!(
            self.choice,
            Players | Challenge | Edition | MusicVolume | Volume | Camera | Rotation
        )
    }
}

/// The entry of initials.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Signing {
    /// The list of high scores that they are in.
    pub list: (Level, Option<Challenge>),
    /// The high scores that are still to be signed, starting with the current one.
    pub entries: Vec<HighScore>,
    pub letters: [char; 3],
    pub place: usize,
    /// Whether the last key typed or erased a letter, after which confirming finishes.
    pub(super) is_typing: bool,
    pub(super) opened_at: Duration,
}

/// Opens the menu at a page. The chooser gives up the game on the table, and the others leave it be.
#[derive(Event)]
pub(in crate::player) struct OpenMenu(pub Page);
