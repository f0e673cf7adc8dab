//! The words on the backglass that change as a game goes on.

use bevy::prelude::*;

use super::style::{BRIGHT, DIM, cut};
use crate::{
    format::numerals::{clock, grouped},
    game::{Game, Phase},
    lab::Playback,
    level::{Level, look::Scoreboard},
    player::{HighScores, Layout},
    table::Table,
    window::display::{Messages, Report},
};

#[derive(Component, Clone, Copy, PartialEq)]
pub(super) enum Readout {
    Player(usize),
    Ball,
    Bonus,
    Headline,
    Hint,
    Timer,
    /// The modes that are running besides the headline's.
    Modes,
    Best,
}

pub(super) fn update(
    (table, game, playback): (If<Res<Table>>, Option<Res<Game>>, Option<Res<Playback>>),
    (scores, layout): (Res<HighScores>, Res<Layout>),
    (messages, report): (Res<Messages>, Res<Report>),
    mut readouts: Query<(&Readout, &mut Text, &mut TextColor, &mut Node)>,
) {
    let level = table.level();
    // Reels show only the score, so the headline shows what a dot matrix would.
    let message = messages.current().and_then(|message| message.announcement.words.clone());
    let page = report.page.as_ref().map(|(name, value)| format!("{name}: {value}"));
    let news = message.or(page).filter(|_| level.look().display == Scoreboard::Reels);
    for (&readout, mut text, mut color, mut node) in &mut readouts {
        let words = match (readout, &game, &playback) {
            (Readout::Hint, None, _) if layout.is_touch => {
                "Drag a ball, and let go to throw it".into()
            }
            (Readout::Hint, None, _) => "Drag a ball with the mouse, and let go to throw it".into(),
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
            (Readout::Best, Some(game), _) => {
                let best = scores.of(level, game.challenge).first();
                best.map(|best| {
                    format!("High score  {}  {}", grouped(best.score), cut(&best.initials, 3))
                })
                .unwrap_or_default()
            }
            (Readout::Headline, ..) if let Some(news) = &news => news.clone(),
            (_, Some(game), _) => of_game(readout, game, level),
        };
        if let (Readout::Player(player), Some(game)) = (readout, &game) {
            color.set_if_neq(TextColor(if player == game.up() { BRIGHT } else { DIM }));
        }
        let display = if words.is_empty() { Display::None } else { Display::Flex };
        node.reborrow().map_unchanged(|node| &mut node.display).set_if_neq(display);
        if text.0 != words {
            text.0 = words;
        }
    }
}

fn of_game(readout: Readout, game: &Game, level: &Level) -> String {
    let (player, is_over) = (game.player(), game.phase == Phase::Over);
    match readout {
        Readout::Player(number) => {
            format!(
                "{}: {}",
                number + 1,
                grouped(game.players().get(number).map_or(0, |player| player.score))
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
            match game.time_left() {
                Some(left) => format!("{up}Time {}", clock(left)),
                None => format!("{up}Ball {ball} of {}{extra}", game.balls),
            }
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
        Readout::Hint => cut(&game.hint(level).map_or(level.about().into(), |(hint, _)| hint), 140),
        Readout::Timer => game
            .hint(level)
            .and_then(|(_, left)| left)
            .map(|left| format!("{:.0}", left.ceil()))
            .unwrap_or_default(),
        Readout::Modes => {
            let mut modes: Vec<_> = game.titles(level).collect();
            modes.pop();
            let shown = modes.iter().rev().map(|(title, left)| {
                cut(title, 30)
                    + &left.map(|left| format!(" {:.0}", left.ceil())).unwrap_or_default()
            });
            let times = Some(game.playfield(level.rules())).filter(|&times| times > 1);
            Vec::from_iter(
                times.map(|times| format!("Playfield × {times}")).into_iter().chain(shown),
            )
            .join("  ·  ")
        }
        Readout::Best => String::new(),
    }
}
