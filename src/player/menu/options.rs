//! What the pages show and set.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    game::Game,
    lab::{Aim, GameSpeed},
    level::{CurrentLevel, Level},
    player::{
        editions,
        editor_link::EditorLink,
        games::{
            index::ReplayIndex,
            recordings::Recording,
            results::{Ending, Tally},
            suspended::Suspended,
        },
        goals::Goals,
        holds::Stakes,
        input::Device,
        layout::Layout,
        levels::Playlist,
        platform_request::HasPlatform,
        practice::Drills,
        preferences::Preferences,
        scores::{HighScores, ScoreList},
        session::NextGame,
        state::Session,
    },
    table::Table,
};

#[derive(SystemParam)]
pub(in crate::player) struct Options<'w> {
    pub(super) preferences: ResMut<'w, Preferences>,
    pub(super) next: ResMut<'w, NextGame>,
    pub(super) playlist: ResMut<'w, Playlist>,
    pub(super) scores: ResMut<'w, HighScores>,
    pub(super) replays: ResMut<'w, ReplayIndex>,
    pub(super) suspended: ResMut<'w, Suspended>,
    pub(super) current: Option<Res<'w, CurrentLevel>>,
    pub(super) layout: Res<'w, Layout>,
    pub(super) device: Res<'w, Device>,
    pub(super) session: Res<'w, State<Session>>,
    pub(super) stakes: Stakes<'w>,
    pub(super) game: Option<Res<'w, Game>>,
    pub(super) ending: Option<Res<'w, Ending>>,
    pub(super) tally: Res<'w, Tally>,
    pub(super) goals: Res<'w, Goals>,
    pub(super) platform: Option<Res<'w, HasPlatform>>,
    table: Option<Res<'w, Table>>,
    recording: Option<Res<'w, Recording>>,
    speed: Res<'w, GameSpeed>,
    drills: Res<'w, Drills>,
    editor: Option<Res<'w, EditorLink>>,
}

impl Options<'_> {
    pub(super) fn level(&self) -> Option<&Level> {
        self.table.as_deref().map(Table::level)
    }

    /// The place in the playlist of the table that is selected. A replay's is found by its name.
    pub(super) fn selected(&self) -> Option<usize> {
        let named = || {
            let name = self.level()?.name();
            self.playlist.entries.iter().position(|entry| entry.title == name)
        };
        self.playlist.place_of(self.current.as_deref()).or_else(named)
    }

    /// The high scores that the next game would go in.
    pub(super) fn next_list(&self) -> ScoreList {
        ScoreList { challenge: self.next.challenge, speed: self.preferences.speed }
    }

    /// The high scores of the game on the table, or in the chooser of the next.
    pub(super) fn list_on_table(&self) -> ScoreList {
        match self.game.as_ref().filter(|_| *self.session != Session::Attract) {
            Some(game) => ScoreList { challenge: game.challenge, speed: *self.speed },
            None => self.next_list(),
        }
    }

    /// Whether leaving the table would lose a game, because it cannot be suspended.
    pub(super) fn would_lose_game(&self) -> bool {
        self.stakes.has_game()
            && !self.recording.as_ref().is_some_and(|recording| recording.is_kept())
    }

    /// Whether there is an editor, and a mouse and the room to use it.
    pub(super) fn may_edit(&self) -> bool {
        const LEAST: Vec2 = Vec2::new(640.0, 400.0);
        self.editor.is_some()
            && *self.device == Device::Keyboard
            && self.layout.window.cmpge(LEAST).all()
    }

    /// The shots that can be practised, once they have been found.
    pub(super) fn drills(&self) -> Option<&[Aim]> {
        self.drills.of(self.level()?)
    }

    pub(super) fn earlier_editions(&self) -> Vec<String> {
        self.level()
            .map(|level| editions::earlier(level, &self.scores, &self.goals))
            .unwrap_or_default()
    }
}
