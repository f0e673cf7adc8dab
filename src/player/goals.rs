//! The goals that the player has met on each table, and their file.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{edition_key::EditionKey, state::Session, user_files::UserFiles};
use crate::{
    game::{Cue, Game},
    level::Level,
    player::storage::{Home, Kept},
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
        let (edition, goals) = (EditionKey::of(level), &level.rules().goals);
        goals.iter().map(|(id, title)| (&title[..], self.is_met(&edition, &id.0))).collect()
    }

    /// A goal that was met on a built-in table's first edition stays met on the later ones.
    fn is_met(&self, edition: &EditionKey, id: &str) -> bool {
        let first = edition.first().and_then(|key| self.tables.get(key));
        edition.find(&self.tables, "").into_iter().chain(first).any(|met| met.contains(id))
    }

    /// The goals that were met on the edition that has this key. Each has its title if the `level` still
    /// has it, and otherwise its id.
    pub fn under<'a>(&'a self, key: &str, level: &'a Level) -> Vec<(&'a str, bool)> {
        let title = |id: &'a String| {
            let goal = level.rules().goals.iter().find(|(own, _)| own.0 == *id);
            (goal.map_or(id, |(_, title)| title).as_str(), true)
        };
        self.tables.get(key).into_iter().flatten().map(title).collect()
    }

    pub(super) fn keys(&self) -> impl Iterator<Item = &str> {
        self.tables.keys().map(String::as_str)
    }

    /// Files all the goals of an edition under its own key, and perhaps one more.
    pub(super) fn add(&mut self, files: &mut UserFiles, edition: EditionKey, id: Option<String>) {
        let add = move |goals: &mut Self| {
            let met = edition.take(&mut goals.tables, "").into_iter().flatten().chain(id.clone());
            goals.tables.insert(edition.key(), met.collect());
        };
        add(self);
        files.change(Home::goals, add);
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Goals>().add_systems(Startup, load).add_systems(Update, remember);
}

fn load(mut goals: ResMut<Goals>, mut files: UserFiles) {
    if let Some(loaded) = files.load(Home::goals) {
        *goals = loaded;
    }
}

/// Records the goals that are met. Only a person's game that ranks counts.
fn remember(
    (table, game, session): (If<Res<Table>>, If<Res<Game>>, Res<State<Session>>),
    mut cues: MessageReader<Cue>,
    (mut goals, mut files): (ResMut<Goals>, UserFiles),
    mut commands: Commands,
) {
    let met = cues.read().filter_map(|cue| if let Cue::Goal(id) = cue { Some(id) } else { None });
    for id in met.filter(|_| game.ranks && *session == Session::Play) {
        let (level, edition) = (table.level(), EditionKey::of(table.level()));
        if !goals.is_met(&edition, id) {
            goals.add(&mut files, edition, Some(id.clone()));
            let titles = level.rules().goals.iter().filter(|(own, _)| own.0 == *id);
            titles.for_each(|(_, title)| commands.trigger(GoalMet(title.clone())));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_was_met_on_a_first_edition_stays_met_on_that_table_alone() {
        let goals: Goals =
            serde_json::from_str(include_str!("../../tests/formats/goals-1.json")).unwrap();
        let met = |level: &Level| {
            let met = goals.of(level).into_iter().filter(|(_, is_met)| *is_met);
            Vec::from_iter(met.map(|(title, _)| title.to_owned()))
        };
        let abyss = Level::load("abyss").unwrap();
        assert_eq!(met(&abyss), ["Dive to the reef", "Wake the kraken"]);
        let other = Level::parse(abyss.text().replace("\"Abyss\"", "\"Other\"")).unwrap();
        assert_eq!(met(&other), [""; 0]);
    }
}
