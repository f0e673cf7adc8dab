//! Adds up the score, and follows each ball with the next.

use bevy::prelude::*;

use super::{Game, Phase};
use crate::{
    physics::Settings,
    table::{self, BallLost, Fired, Loss, Origin},
};

/// The seconds between one ball's draining and the next one's arrival.
const PAUSE: f64 = 0.8;

pub(super) fn keep_score_and_serve(
    game: Option<ResMut<Game>>,
    settings: Res<Settings>,
    mut fired: MessageReader<Fired>,
    mut lost: MessageReader<BallLost>,
    mut commands: Commands,
) {
    let Some(mut game) = game.filter(|game| game.phase != Phase::Over) else {
        return;
    };
    let mut serve = |origin| commands.queue(move |world: &mut World| table::serve(world, origin));

    for fired in fired.read() {
        game.score = game.score.saturating_add(fired.score);
    }
    match game.phase {
        Phase::BetweenBalls { ticks_left: 0 | 1 } => {
            game.phase = Phase::Playing;
            serve(Origin::Plunger);
        }
        Phase::BetweenBalls { ticks_left } => {
            game.phase = Phase::BetweenBalls { ticks_left: ticks_left - 1 }
        }
        Phase::Playing | Phase::Over => {}
    }
    for lost in lost.read() {
        match (lost.how, lost.origin) {
            (Loss::Escaped, origin) => {
                game.escapes = game.escapes.saturating_add(1);
                serve(origin);
            }
            (Loss::Drained, Origin::Plunger) => {
                game.balls_left = game.balls_left.saturating_sub(1);
                game.phase = match game.balls_left {
                    0 => Phase::Over,
                    _ => Phase::BetweenBalls { ticks_left: settings.ticks_in(PAUSE) },
                };
            }
            (Loss::Drained, Origin::Loose(_)) => {}
        }
    }
}
