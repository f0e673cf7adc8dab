//! Watches simulated games, and counts.

use std::collections::{BTreeMap, BTreeSet};

use bevy::{math::DVec2, prelude::*};

use super::{
    Drains, Incident, StuckCycle,
    attempts::{self, Attempts},
};
use crate::{
    game::{Cue, Game, Journal, Phase, RuleSet},
    lab::Machine,
    level::Level,
    parts::cabinet::{Beat, Origin},
    physics::{Ball, Button, Flipper, Position, Tick},
    table::{BallId, BallLost, BallSearch, Fired, Loss, PartIndex, Plunger},
};

/// A game is given up after this many escapes.
const MOST_ESCAPES: usize = 20;
/// A game is given up after this many seconds with no hit and no ball search.
const LONGEST_LULL: f64 = 120.0;

/// The side of a cell of the heat map, in mm.
const CELL: f64 = 4.0;
/// The most cells along one side. A huge table gets larger ones.
const MOST_CELLS: f64 = 400.0;

#[derive(Resource, Default)]
pub(super) struct Tally {
    pub games: Vec<Played>,
    /// How often each part fired, by the part's number.
    pub hits: Vec<u64>,
    /// In how many games each mode started.
    pub modes: BTreeMap<String, u64>,
    pub drains: Drains,
    pub heat: Heat,
    /// The x of the lowest left and right flippers' pivots, and the y of the lower.
    posts: [f64; 3],
    now: Progress,
}

#[derive(Default)]
pub(super) struct Played {
    pub number: u64,
    pub score: u64,
    pub seconds: f64,
    pub is_finished: bool,
    pub ball_seconds: Vec<f64>,
    pub escapes: Vec<Incident>,
    pub searches: Vec<Incident>,
    pub cycles: Vec<StuckCycle>,
}

#[derive(Default)]
struct Progress {
    game: Option<Played>,
    longest: f64,
    ball_seconds: f64,
    lull: f64,
    modes: BTreeSet<String>,
    /// The x at which each ball was last above the flippers.
    last_above: BTreeMap<BallId, f64>,
}

/// How many beats a ball spent in each cell.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Heat {
    pub counts: Vec<u64>,
    pub columns: usize,
    pub side: f64,
}

impl Tally {
    pub fn machine(level: &Level) -> Machine {
        let (size, mut machine) = (level.size(), Machine::new(level));
        let lowest = |button: Button| {
            let own = level.parts_of::<Flipper>().filter(|(_, flipper)| flipper.button == button);
            let pivots = own.map(|(_, flipper)| flipper.pivot);
            pivots.max_by(|a, b| a.y.total_cmp(&b.y))
        };
        let posts = match (lowest(Button::Left), lowest(Button::Right)) {
            (Some(left), Some(right)) => [left.x, right.x, left.y.max(right.y)],
            _ => [size.x / 3.0, size.x * 2.0 / 3.0, size.y],
        };
        let side = CELL.max(size.max_element() / MOST_CELLS);
        let cells = (size / side).as_usizevec2() + 1;
        let heat = Heat { counts: vec![0; cells.element_product()], columns: cells.x, side };
        let world = machine.world_mut();
        world.insert_resource(Self {
            hits: vec![0; level.parts().len()],
            heat,
            posts,
            ..default()
        });
        world.init_resource::<Journal>();
        world.insert_resource(Attempts::new(level.parts().len()));
        let count = (count, attempts::follow).in_set(RuleSet::Listeners);
        world.resource_mut::<Schedules>().add_systems(Tick, count);
        machine
    }

    /// Starts to count a game. `modes` are those that it starts in.
    pub fn begin_game(&mut self, number: u64, longest: f64, modes: &[String]) {
        self.now = Progress { game: Some(Played { number, ..default() }), longest, ..default() };
        self.now.modes.extend(modes.iter().cloned());
    }

    pub fn is_playing(&self) -> bool {
        self.now.game.is_some()
    }
}

fn count(
    mut tally: ResMut<Tally>,
    (game, beat): (Res<Game>, Res<Beat>),
    (mut fired, mut lost): (MessageReader<Fired>, MessageReader<BallLost>),
    (mut searches, mut cues): (MessageReader<BallSearch>, MessageReader<Cue>),
    (parts, plungers): (Query<&PartIndex>, Query<&Plunger>),
    balls: Query<(&BallId, &Origin, &Ball, &Position)>,
) {
    let Tally { games, hits, modes, drains, heat, posts: [left, right, line], now } = &mut *tally;
    let Some(played) = &mut now.game else {
        return;
    };
    if let Some(seconds) = beat.seconds() {
        let mut is_in_play = false;
        for (&id, &origin, ball, &Position(at)) in &balls {
            if origin == Origin::Plunger && !plungers.iter().any(|plunger| plunger.holds(ball, at))
            {
                is_in_play = true;
                let cell = (at / heat.side).as_usizevec2();
                heat.counts
                    .get_mut(cell.y * heat.columns + cell.x)
                    .into_iter()
                    .for_each(|count| *count += 1);
                if at.y < *line {
                    now.last_above.insert(id, at.x);
                }
            }
        }
        now.ball_seconds += if is_in_play { seconds } else { 0.0 };
        (played.seconds, now.lull) = (played.seconds + seconds, now.lull + seconds);
    }
    for index in fired.read().filter_map(|hit| parts.get(hit.part).ok()) {
        hits[index.0] += 1;
        now.lull = 0.0;
    }
    let (number, seconds) = (played.number, played.seconds);
    let incident = |at: DVec2| Incident::new(number, seconds, at);
    for search in searches.read() {
        let (place, parts) = (incident(search.at), &search.cycle);
        let parts: Vec<_> = parts.iter().map(ToString::to_string).collect();
        played.searches.push(place);
        played.cycles.extend((!parts.is_empty()).then_some(StuckCycle { place, parts }));
        now.lull = 0.0;
    }
    for lost in lost.read() {
        match now.last_above.remove(&lost.ball).unwrap_or(lost.at.x) {
            _ if lost.how == Loss::Escaped => played.escapes.push(incident(lost.at)),
            _ if lost.origin != Origin::Plunger => {}
            x if x < *left => drains.left_outlane += 1,
            x if x > *right => drains.right_outlane += 1,
            _ => drains.middle += 1,
        }
    }
    for cue in cues.read() {
        match cue {
            Cue::TurnOver => played.ball_seconds.push(std::mem::take(&mut now.ball_seconds)),
            Cue::ModeStarted(mode) => drop(now.modes.insert(mode.clone())),
            Cue::Say(_)
            | Cue::Play(_)
            | Cue::Clip(_)
            | Cue::Show(_)
            | Cue::Goal(_)
            | Cue::Scored { .. } => {}
        }
    }
    (played.score, played.is_finished) = (game.score(), game.phase == Phase::Over);
    let is_hopeless = played.escapes.len() >= MOST_ESCAPES || now.lull > LONGEST_LULL;
    if played.is_finished || is_hopeless || played.seconds >= now.longest {
        played.ball_seconds.extend((!played.is_finished).then_some(now.ball_seconds));
        now.modes.iter().for_each(|mode| *modes.entry(mode.clone()).or_default() += 1);
        games.extend(now.game.take());
    }
}
