//! The rows of each page, and what choosing one does.

use bevy::prelude::*;

use super::{Menu, Page, close};
use crate::{
    level::{CurrentLevel, LevelSource},
    player::{
        Preferences,
        bindings::Action,
        levels::Playlist,
        preferences,
        session::{self, Players},
        workbench::{self, Workbench},
    },
};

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
    Players,
    Volume,
    FullScreen,
    ReducedFlashing,
    Bind(Action),
    UsualKeys,
    Quit,
}

impl Row {
    /// Whether left and right step through its values.
    pub fn is_stepped(&self) -> bool {
        matches!(self.choice, Choice::Players | Choice::Volume)
    }
}

pub(super) fn rows(world: &World, menu: &Menu) -> Vec<Row> {
    let preferences = world.resource::<Preferences>();
    let set = |label: &str, value: String, choice| Row {
        label: label.into(),
        value,
        table: None,
        choice,
    };
    let plain = |label: &str, choice| set(label, String::new(), choice);
    let toggle =
        |label, is_on: bool, choice| set(label, if is_on { "On" } else { "Off" }.into(), choice);
    let players = set("Players", world.resource::<Players>().0.to_string(), Choice::Players);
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
            let tables = world.resource::<Playlist>().sources.iter().enumerate().map(table);
            tables.chain([players, settings, quit]).collect()
        }
        Page::Paused => {
            let edit = world
                .contains_resource::<Workbench>()
                .then(|| plain("Edit this table", Choice::Edit));
            let first = [
                plain("Go on", Choice::Back),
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
                [plain("Use the usual keys", Choice::UsualKeys), plain("Back", Choice::Back)];
            preferences.keys.0.keys().map(binding).chain(rest).collect()
        }
        Page::Initials => Vec::new(),
    }
}

pub(super) fn choose(world: &mut World, choice: Choice, steps_back: bool) {
    let Preferences { volume, full_screen, reduced_flashing, .. } = *world.resource();
    match choice {
        Choice::Table(_)
            if world.get_resource::<CurrentLevel>().is_some_and(|it| it.error().is_none()) =>
        {
            close(world)
        }
        Choice::NewGame => {
            close(world);
            session::restart(world);
        }
        Choice::Edit => workbench::switch(world),
        Choice::Players => {
            let Players(players) = &mut *world.resource_mut();
            *players = (*players + if steps_back { 2 } else { 0 }) % 4 + 1;
        }
        Choice::Volume => {
            let volume =
                if steps_back { volume.min(10).saturating_sub(1) } else { volume.min(9) + 1 };
            preferences::change(world, |it| it.volume = volume);
        }
        Choice::FullScreen => preferences::change(world, |it| it.full_screen = !full_screen),
        Choice::ReducedFlashing => {
            preferences::change(world, |it| it.reduced_flashing = !reduced_flashing)
        }
        Choice::UsualKeys => preferences::change(world, |it| it.keys = default()),
        Choice::Quit => drop(world.write_message(AppExit::Success)),
        Choice::Table(_) | Choice::Go(_) | Choice::Back | Choice::Bind(_) => {}
    }
}
