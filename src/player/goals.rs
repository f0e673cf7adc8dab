//! The goals that the player has met on each table, and their file.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{notice::UserFiles, scores::table_key, state::Session};
use crate::{
    game::{Cue, Game},
    level::Level,
    storage::{Home, Kept},
    table::Table,
};

/// The ids of the goals that have been met, by table.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Goals {
    tables: BTreeMap<String, BTreeSet<String>>,
}

/// The goal of this title has been met for the first time.
#[derive(Event)]
pub(crate) struct GoalMet(pub String);

impl Kept for Goals {
    const NAME: &str = "goals";
    const FORMAT: u64 = 1;
}

impl Goals {
    /// The title of each of a table's goals, and whether it has been met.
    pub fn of<'a>(&self, level: &'a Level) -> Vec<(&'a str, bool)> {
        let (met, goals) = (self.tables.get(&table_key(level)), &level.rules().achievements);
        goals
            .iter()
            .map(|(id, title)| (&title[..], met.is_some_and(|it| it.contains(&id.0))))
            .collect()
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Goals>().add_systems(Startup, load).add_systems(Update, remember);
}

fn load(mut goals: ResMut<Goals>, mut files: UserFiles) {
    if let Some(loaded) = files.with(Home::goals, |path, tell| Goals::load(&path, tell)) {
        *goals = loaded;
    }
}

/// Only a person's game that ranks counts.
fn remember(
    (table, game, session): (If<Res<Table>>, If<Res<Game>>, Res<State<Session>>),
    mut cues: MessageReader<Cue>,
    (mut goals, mut files): (ResMut<Goals>, UserFiles),
    mut commands: Commands,
) {
    let met = cues.read().filter_map(|cue| if let Cue::Goal(id) = cue { Some(id) } else { None });
    for id in met.filter(|_| game.ranks && *session == Session::Play) {
        let (level, key) = (table.level(), table_key(table.level()));
        let add =
            |goals: &mut Goals| goals.tables.entry(key.clone()).or_default().insert(id.clone());
        if add(&mut goals) {
            files.with(Home::goals, |path, tell| Goals::update(&path, |it| _ = add(it), tell));
            let titles = level.rules().achievements.iter().filter(|(it, _)| it.0 == *id);
            titles.for_each(|(_, title)| commands.trigger(GoalMet(title.clone())));
        }
    }
}
