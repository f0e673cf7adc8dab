//! What the backglass says of a game.

use bevy::prelude::*;

use crate::{
    format::{
        numerals::{clock, grouped},
        terminal::cut,
    },
    game::{Game, Phase},
    level::{Level, look::Scoreboard},
};

/// The words on the backglass. Any of them may be empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Status {
    pub name: String,
    pub accent: Srgba,
    /// Whether reels show the score, so that all else must be said in words.
    pub has_reels: bool,
    /// Each player's number and score, if there are several players.
    pub players: Vec<String>,
    /// The index of the player who is up.
    pub up: usize,
    pub ball: String,
    pub bonus: String,
    pub headline: String,
    pub hint: String,
    /// The modes that are running besides the headline's.
    pub modes: String,
    /// The high score, or what stands in its place.
    pub best: String,
    /// What sets this game apart from an ordinary one, in a word or two.
    pub caveat: String,
}

impl Status {
    pub fn of(level: &Level, game: Option<&Game>) -> Self {
        let has_reels = level.look().display == Scoreboard::Reels;
        let (name, accent) = (cut(level.name(), 60), level.look().accent.with_alpha(1.0));
        let status = Self { name, accent, has_reels, ..default() };
        let Some(game) = game else {
            let hint = "Drag a ball, and let go to throw it".into();
            return Self { headline: "Sandbox".into(), hint, ..status };
        };
        let scores = (1..)
            .zip(game.players())
            .map(|(number, player)| format!("{number}: {}", grouped(player.score)));
        let players = scores.filter(|_| game.players().len() > 1).collect();
        let status = Self { players, up: game.up(), ..status };
        if game.phase == Phase::Over {
            return Self { ball: "Game over".into(), ..status };
        }
        let (hint, left) = game.hint(level).unwrap_or((level.about().into(), None));
        let mut titles = Vec::from_iter(game.titles(level));
        let headline = match titles.pop() {
            _ if game.is_tilted() => "Tilt".into(),
            // A dot matrix has a countdown of its own.
            newest => timed(
                newest.map_or("", |(title, _)| title),
                newest.and_then(|(_, own)| own).or(left).filter(|_| has_reels),
            ),
        };
        let times = Some(game.playfield(level.rules())).filter(|&times| times > 1);
        let modes = titles.into_iter().rev().map(|(title, left)| timed(title, left));
        let modes = times.map(|times| format!("Playfield × {times}")).into_iter().chain(modes);
        let modes = Vec::from_iter(modes).join(" · ");
        Self {
            ball: ball(game),
            bonus: bonus(game),
            headline,
            hint: cut(&hint, 140),
            modes,
            ..status
        }
    }
}

/// A mode's title, with the seconds that it has left.
fn timed(title: &str, left: Option<f64>) -> String {
    let seconds = left.map(|left| format!(" {:.0}", left.ceil())).unwrap_or_default();
    (cut(title, 60) + &seconds).trim_start().into()
}

fn ball(game: &Game) -> String {
    let player = game.player();
    let ball =
        if game.phase == Phase::Playing { game.ball() } else { game.balls - player.balls_left };
    match (game.time_left(), player.extra_balls) {
        (Some(left), _) => format!("Time {}", clock(left)),
        (None, 0) => format!("Ball {} of {}", ball.max(1), game.balls),
        (None, extra) => format!("Ball {} of {} + {extra}", ball.max(1), game.balls),
    }
}

fn bonus(game: &Game) -> String {
    match game.bonus() {
        _ if game.ball_save() > 0.0 => format!("Ball save {:.0}", game.ball_save().ceil()),
        (0, 1) => String::new(),
        (bonus, multiplier) => format!("Bonus {} × {multiplier}", grouped(bonus)),
    }
}
