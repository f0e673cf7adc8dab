//! What an open menu holds.

use std::time::Duration;

use bevy::prelude::*;

use super::signing::Signing;
use crate::player::{bindings::Action, platform_request::RequestKind, scores::ScoreList, ui::Mark};

/// The open menu. This resource exists only on [`Screen::Menu`](crate::player::Screen::Menu).
#[derive(Resource, Clone, Debug, PartialEq)]
pub struct Menu {
    pub(super) page: Page,
    /// The pages that lead here, each with its focus.
    pub(super) trail: Vec<(Page, Option<Choice>)>,
    /// The widget that the keys work. With none, the page chooses one.
    pub(super) focus: Option<Choice>,
    pub(super) scroll: Scroll,
    pub(super) widgets: Vec<Widget>,
    /// All that is drawn, in logical pixels.
    pub(crate) marks: Vec<Mark>,
    pub(super) summary: String,
    /// The action that the next key will be bound to.
    pub(super) binding: Option<Action>,
    /// The action that has just lost a key to another.
    pub(super) displaced: Option<Action>,
    pub(super) signing: Option<Signing>,
    /// The high scores that are shown or signed.
    pub(super) list: ScoreList,
    /// The key of the earlier edition whose scores are shown.
    pub(super) edition: Option<String>,
    pub(super) deafness: Deafness,
    /// When and where a click last turned the page.
    pub(super) turned_by: Option<(Duration, Vec2)>,
}

/// The pages of the menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Page {
    /// The chooser's list of tables.
    Tables,
    /// The chooser's card of the selected table, which has Play.
    Table,
    /// What can be done with a paused game or replay.
    Paused,
    /// The mode and the players of the next game on this table.
    NewGame,
    /// The offer to go on with a game that was left.
    Suspended,
    /// The results of the game that has just ended.
    GameOver,
    /// The sound, the picture and the controls.
    Settings,
    /// The key bindings.
    Keys,
    /// The initials for a high score.
    Initials,
    /// The table's rule card and its goals.
    Rules,
    /// The table's high scores.
    Scores,
    /// The replays that are kept.
    Replays,
    /// The shots that can be practised.
    Practice,
}

/// Something on a page that can be chosen.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Widget {
    pub label: String,
    /// Its value and its details, in words.
    pub value: String,
    pub choice: Choice,
    /// Where it is, unless it has been scrolled out of sight.
    pub area: Option<Rect>,
    /// Where a press steps its value back. Only a stepper has this.
    pub step_back: Option<Rect>,
    /// The line that the arrows find it on. One with none is only for the pointer.
    pub line: Option<usize>,
    /// Its place in the page's list, if it is in that.
    pub row: Option<usize>,
}

/// How far the page's list is scrolled.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Scroll {
    /// The first row that is shown.
    pub first: usize,
    /// The largest that `first` can be.
    pub most: usize,
    /// Whether the player has just scrolled, so that the focus must follow the list, and not the list the
    /// focus.
    pub leads: bool,
}

/// What choosing a widget does. No two widgets of a page have the same.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Choice {
    /// Selects the table that has this place in the list.
    Table(usize),
    Go(Page),
    Back,
    /// Shows the list from this row on.
    ScrollTo(usize),
    /// The row with this number, which only says something.
    Read(usize),
    Resume,
    Play,
    GoOn,
    /// Gives up the game that waits on this table.
    GiveUp,
    /// Watches the replay that has this place in the index, for the row with this number.
    Watch {
        replay: usize,
        row: usize,
    },
    WatchLastGame,
    WatchAgain,
    /// Practises the shot that has this place in the list.
    Drill(usize),
    Edit,
    PlatformRequest(RequestKind),
    Quit,
    Players,
    Mode,
    ListMode,
    ListSpeed,
    Edition,
    Set(Setting),
    Bind(Action),
    DefaultKeys,
    Type(char),
    Erase,
    /// Puts the caret at this letter of the initials.
    Caret(usize),
    Sign,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Setting {
    Volume,
    MusicVolume,
    Camera,
    Speed,
    MarkedBall,
    ReducedFlashing,
    Vibration,
    MotionNudge,
    TouchGuide,
    Rotation,
    FullScreen,
}

/// What a key means in any menu.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Move {
    Up,
    Down,
    Left,
    Right,
    /// To the widget before this one, whether that is above it or beside it.
    Previous,
    Next,
    Confirm,
    Back,
    /// It takes a letter out of a field, and anywhere else goes back.
    Erase,
}

/// A page that opens by itself ignores input for a moment, since the player is probably still flipping.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Deafness {
    until: Duration,
    /// Each flip puts `until` off, but not past this.
    latest: Duration,
}

impl Deafness {
    const QUIET: Duration = Duration::from_millis(700);
    const LONGEST: Duration = Duration::from_millis(2500);

    /// Whether a press is to be ignored.
    pub fn swallows(&mut self, now: Duration, is_flip: bool) -> bool {
        let is_deaf = now < self.until;
        if is_deaf && is_flip {
            self.until = (now + Self::QUIET).min(self.latest);
        }
        is_deaf
    }
}

impl From<Duration> for Deafness {
    fn from(now: Duration) -> Self {
        Self { until: now + Self::QUIET, latest: now + Self::LONGEST }
    }
}

impl Menu {
    pub(super) fn new(page: Page, list: ScoreList) -> Self {
        Self {
            page,
            list,
            trail: Vec::new(),
            focus: None,
            scroll: default(),
            widgets: Vec::new(),
            marks: Vec::new(),
            summary: String::new(),
            binding: None,
            displaced: None,
            signing: None,
            edition: None,
            deafness: default(),
            turned_by: None,
        }
    }

    /// The page that is shown.
    pub fn page(&self) -> Page {
        self.page
    }

    /// The page's title, and whatever else a screen reader should say as it opens.
    pub fn summary(&self) -> &str {
        &self.summary
    }

    /// The label of the row or the button that has the focus, if one has.
    pub fn selected(&self) -> Option<&str> {
        self.focused().map(|widget| widget.label.as_str())
    }

    /// The value of the row that has the focus, such as "On", with whatever else it says.
    pub fn selected_value(&self) -> Option<&str> {
        self.focused().map(|widget| widget.value.as_str())
    }

    /// Where the row or the button with this label is, in logical pixels from the window's top left
    /// corner. It is `None` for a row that has been scrolled out of sight.
    pub fn area_of(&self, label: &str) -> Option<Rect> {
        self.widgets.iter().filter(|widget| widget.label == label).find_map(|widget| widget.area)
    }

    /// The label of each of its rows and buttons.
    pub fn labels(&self) -> impl Iterator<Item = &str> {
        self.widgets.iter().map(|widget| widget.label.as_str())
    }

    pub(super) fn focused(&self) -> Option<&Widget> {
        self.widgets.iter().find(|widget| Some(widget.choice) == self.focus)
    }

    /// Turns to a page, from which Back comes here again.
    pub(super) fn go(&mut self, page: Page) {
        self.trail.push((self.page, self.focus));
        self.turn_to(page, None);
    }

    pub(super) fn turn_to(&mut self, page: Page, focus: Option<Choice>) {
        // The chooser's list stays in view beside its card.
        if ![self.page, page].iter().all(|page| matches!(page, Page::Tables | Page::Table)) {
            self.scroll = default();
        }
        (self.page, self.focus, self.binding, self.displaced) = (page, focus, None, None);
    }
}

/// Opens the menu at a page. The chooser suspends the game on the table, and the others leave it be.
#[derive(Event)]
pub(in crate::player) struct OpenMenu(pub Page);
