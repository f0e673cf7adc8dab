//! What shows the score: a dot-matrix display with its messages, or reels.

mod animations;
mod dots;
mod font;
mod matrix;
mod messages;
mod reels;
mod scenes;

use bevy::prelude::*;

pub(super) use self::messages::Messages;
use crate::{
    format::{numerals::grouped, terminal::cut},
    game::{Game, Phase},
    lab::GameSpeed,
    level::{Jingle, show::Occasion},
    physics::{Button, Controls},
    player::{GoalMet, HighScores, ScoreList},
    table::Table,
    view::sprites::{Announcement, Announcing},
};

/// The seconds that a flipper is held before the status report starts.
const HOLD: f32 = 3.0;
/// The seconds that each page of the status report stays.
const PAGE: f32 = 1.5;

/// The part of the window that the display fills. The display is despawned with this entity.
#[derive(Component)]
#[require(Transform, Visibility)]
pub(super) struct Bezel(pub Rect);

/// The status report.
#[derive(Resource, Default)]
pub(super) struct Report {
    held_for: f32,
    /// A name and its value, while a flipper has been held for long enough.
    pub page: Option<(String, String)>,
}

/// The systems in `Update` that answer a new [`Bezel`], and bring the display up to date.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Displaying;

pub(super) fn plugin(app: &mut App) {
    let systems = (queue_messages, report, matrix::build, reels::build, matrix::draw, reels::turn);
    app.init_resource::<Messages>()
        .init_resource::<Report>()
        .add_observer(announce_goal)
        .add_systems(Update, systems.chain().in_set(Displaying).after(Announcing));
}

fn announce_goal(goal: On<GoalMet>, table: Res<Table>, mut out: MessageWriter<Announcement>) {
    let show = table.level().shows().for_occasion(Occasion::Jingle(Jingle::Fanfare));
    out.write(Announcement {
        words: Some(format!("Goal complete: {}", goal.0)),
        show,
        bonus: None,
    });
}

fn queue_messages(
    (table, time): (If<Res<Table>>, Res<Time>),
    mut announcements: MessageReader<Announcement>,
    mut messages: ResMut<Messages>,
) {
    if table.is_changed() {
        *messages = default();
    }
    messages.advance(time.delta_secs());
    for mut announcement in announcements.read().cloned() {
        announcement.words = announcement.words.map(|words| cut(&words, 80));
        messages.add(announcement, table.level());
    }
}

fn report(
    (table, game): (If<Res<Table>>, If<Res<Game>>),
    (scores, speed): (Res<HighScores>, Res<GameSpeed>),
    (controls, time): (Res<Controls>, Res<Time>),
    mut report: ResMut<Report>,
) {
    let is_held = [Button::Left, Button::Right].into_iter().any(|button| controls.is_held(button));
    report.held_for = if is_held { report.held_for + time.delta_secs() } else { 0.0 };
    report.page = (report.held_for >= HOLD && game.phase == Phase::Playing).then(|| {
        let best = scores
            .on(table.level(), ScoreList { challenge: game.challenge, speed: *speed })
            .first();
        let mut pages = game.report(table.level());
        pages.extend(best.map(|best| ("High score".into(), grouped(best.score))));
        pages.swap_remove(((report.held_for - HOLD) / PAGE) as usize % pages.len())
    });
}
