//! The words on the backglass that change as a game goes on.

use bevy::prelude::*;

use super::{
    news::Ticker,
    style::{BRIGHT, DIM, cut},
};
use crate::{
    game::{Game, Phase},
    lab::Playback,
    level::Level,
    numerals::grouped,
    player::{HighScores, View, layout::Glass},
    table::Table,
};

#[derive(Component, Clone, Copy, PartialEq)]
pub(super) enum Readout {
    Score,
    Player(usize),
    Ball,
    Bonus,
    Headline,
    Goal,
    Timer,
    /// The modes that are running besides the headline's.
    Modes,
    Best,
}

pub(super) fn update(
    (table, game, playback): (If<Res<Table>>, Option<Res<Game>>, Option<Res<Playback>>),
    (ticker, scores, view): (Res<Ticker>, Res<HighScores>, Res<View>),
    mut readouts: Query<(&Readout, &mut Text, &mut TextFont, &mut TextColor, &mut Node)>,
) {
    let level = table.level();
    for (&readout, mut text, mut font, mut color, mut node) in &mut readouts {
        let words = match (readout, &game, &playback) {
            (Readout::Goal, None, _) if view.is_touch => {
                "Drag a ball, and let go to throw it".into()
            }
            (Readout::Goal, None, _) => "Drag a ball with the mouse, and let go to throw it".into(),
            (Readout::Headline, None, _) => "Sandbox".into(),
            (_, None, _) => String::new(),
            (Readout::Best, _, Some(playback)) => {
                let replay = &playback.replay;
                let result =
                    Vec::from_iter(replay.scores().iter().copied().map(grouped)).join(" and ");
                let warning = match playback.difference() {
                    Some(_) if !replay.has_same_physics() => {
                        "\nIt stops here, where its game met a fault that has been corrected".into()
                    }
                    Some(difference) => format!(
                        "\nIt has differed from its recording since {:.1} s",
                        difference.seconds
                    ),
                    None => String::new(),
                };
                format!(
                    "Replay: {:.1} of {:.1} s. Recorded result: {result}{warning}",
                    playback.seconds(),
                    replay.seconds()
                )
            }
            (Readout::Best, Some(game), _) if !game.ranks => {
                "Practice: this game will not rank".into()
            }
            (Readout::Best, ..) => {
                let best = scores.of(level).first();
                best.map(|it| {
                    format!("High score  {}  {}", grouped(it.score), cut(&it.initials, 3))
                })
                .unwrap_or_default()
            }
            (Readout::Headline, ..) if ticker.words().is_some() => {
                cut(ticker.words().unwrap_or_default(), 60)
            }
            (_, Some(game), _) => of_game(readout, game, level),
        };
        if let (Readout::Player(player), Some(game)) = (readout, &game) {
            color.set_if_neq(TextColor(if player == game.up() { BRIGHT } else { DIM }));
        }
        let display = if words.is_empty() { Display::None } else { Display::Flex };
        node.reborrow().map_unchanged(|node| &mut node.display).set_if_neq(display);
        if text.0 != words {
            if readout == Readout::Score {
                let (room, largest) = match view.glass_form {
                    Glass::Tall | Glass::Wide => (480.0, 50.0),
                    Glass::Short => (420.0, 50.0),
                    Glass::Strip => (215.0, 24.0),
                };
                font.font_size = (room / words.len() as f32).min(largest).floor().into();
            }
            text.0 = words;
        }
    }
}

fn of_game(readout: Readout, game: &Game, level: &Level) -> String {
    let (player, is_over) = (game.player(), game.phase == Phase::Over);
    match readout {
        Readout::Score => grouped(game.score()),
        Readout::Player(number) => {
            format!(
                "{}: {}",
                number + 1,
                grouped(game.players().get(number).map_or(0, |it| it.score))
            )
        }
        Readout::Ball | Readout::Headline if is_over => "Game over".into(),
        Readout::Ball => {
            let ball = if game.phase == Phase::Playing {
                game.ball()
            } else {
                game.balls - player.balls_left
            };
            let ball = ball.max(1);
            let extra = if player.extra_balls > 0 {
                format!(" + {}", player.extra_balls)
            } else {
                String::new()
            };
            let up = match game.players().len() {
                1 => String::new(),
                _ => format!("P{}  ", game.up() + 1),
            };
            format!("{up}Ball {ball} of {}{extra}", game.balls)
        }
        Readout::Bonus if game.ball_save() > 0.0 => {
            format!("Ball save {:.0}", game.ball_save().ceil())
        }
        Readout::Bonus => match game.bonus() {
            (0, 1) => String::new(),
            (bonus, multiplier) => format!("Bonus {} × {multiplier}", grouped(bonus)),
        },
        _ if is_over => String::new(),
        Readout::Headline if game.is_tilted() => "Tilt".into(),
        Readout::Headline => cut(game.title(level).unwrap_or_default(), 60),
        Readout::Goal => cut(&game.goal(level).map_or(level.about().into(), |(goal, _)| goal), 140),
        Readout::Timer => game
            .goal(level)
            .and_then(|(_, left)| left)
            .map(|it| format!("{:.0}", it.ceil()))
            .unwrap_or_default(),
        Readout::Modes => {
            let mut modes: Vec<_> = game.titles(level).collect();
            modes.pop();
            let shown = modes.iter().rev().map(|(title, left)| {
                cut(title, 30) + &left.map(|it| format!(" {:.0}", it.ceil())).unwrap_or_default()
            });
            let times = Some(game.playfield(level.rules())).filter(|&it| it > 1);
            Vec::from_iter(times.map(|it| format!("Playfield × {it}")).into_iter().chain(shown))
                .join("  ·  ")
        }
        Readout::Best => String::new(),
    }
}
