//! What a person's game came to: its scores, its goals and its shots.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::recordings;
use crate::{
    game::{Cue, Game, RuleSet},
    lab::{GameSpeed, Replay},
    level::Level,
    physics::Tick,
    player::{
        preferences::Preferences,
        scores::{HighScores, ScoreList},
        sightlines::is_shot,
        state::Session,
        storage::timestamp,
        user_files::UserFiles,
    },
    table::{Fired, PartIndex, Table},
};

/// What lies below this share of a table's length is no shot, but a way down, such as an inlane.
const LOWEST_SHOT: f64 = 0.72;

/// The goals and the shots of the game so far, of all its players together.
#[derive(Resource, Default)]
pub(in crate::player) struct Tally {
    /// The ids of the goals, in the order in which they were met.
    pub goals: Vec<String>,
    /// How often each shot has been made, by its id. The parts of a row count as one.
    pub shots: BTreeMap<String, u32>,
}

/// The game on the table has ended. This resource lasts until the table is left, or another starts.
#[derive(Resource)]
pub(crate) struct Ending {
    /// The time that its high scores bear.
    pub time: String,
    pub list: ScoreList,
    /// A game that the debugger has changed has no replay.
    pub replay: Option<Replay>,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Tally>()
        .add_systems(Tick, count.in_set(RuleSet::Listeners))
        .add_systems(OnExit(Session::Play), |mut commands: Commands| {
            commands.remove_resource::<Ending>()
        });
}

fn count(
    (table, parts): (If<Res<Table>>, Query<&PartIndex>),
    (mut fired, mut cues): (MessageReader<Fired>, MessageReader<Cue>),
    mut tally: ResMut<Tally>,
) {
    let level: &Level = table.level();
    let hit = fired.read().filter(|fired| !fired.is_coasting);
    for part in hit.filter_map(|fired| level.parts().get(parts.get(fired.part).ok()?.0)) {
        if is_shot(part) && part.middle().y < LOWEST_SHOT * level.size().y {
            let numbering = |letter: char| letter.is_ascii_digit() || "-#".contains(letter);
            let row = part.id.as_str().trim_end_matches(numbering);
            *tally.shots.entry(row.into()).or_default() += 1;
        }
    }
    for cue in cues.read() {
        if let Cue::Goal(id) = cue
            && !tally.goals.contains(id)
        {
            tally.goals.push(id.clone());
        }
    }
}

/// Writes the scores and the replay in the very tick that ends the game, before any initials are asked for.
pub(in crate::player) fn end_game(world: &mut World) {
    let (challenge, speed) = (world.resource::<Game>().challenge, *world.resource::<GameSpeed>());
    let (time, list) = (timestamp(), ScoreList { challenge, speed });
    // It cannot fail: there is a game, and its other parameters are added with the player's plugin.
    let _ = world.run_system_cached_with(enter_scores, (time.clone(), list));
    let replay = recordings::close(world);
    world.insert_resource(Ending { time, list, replay });
}

fn enter_scores(
    In((time, list)): In<(String, ScoreList)>,
    (table, game, preferences): (Res<Table>, Res<Game>, Res<Preferences>),
    (mut scores, mut files): (ResMut<HighScores>, UserFiles),
) {
    scores.enter(&mut files, (table.level(), list), &game, (&preferences.initials, &time));
}
