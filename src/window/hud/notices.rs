//! What is laid over the table: a banner when play has stopped, and the errors of a broken save.

use std::io::{self, Write};

use bevy::{prelude::*, text::LineBreak};

use super::{
    backglass::grouped,
    style::{self, AMBER, BRIGHT, DIM, Fonts, WELL, column},
};
use crate::{
    game::{Game, Phase},
    level::{CurrentLevel, LevelError},
    player::{Pace, View},
};

/// The rest of a file's problems are only in the terminal.
const PROBLEMS_SHOWN: usize = 3;

#[derive(Component)]
struct Banner;

#[derive(Component)]
struct Errors;

#[derive(Clone, Copy, PartialEq)]
enum Stop {
    Paused,
    GameOver { score: u64 },
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (show_banner, show_errors));
}

fn show_banner(
    (pace, game, view, fonts): (Res<Pace>, Option<Res<Game>>, Res<View>, Res<Fonts>),
    old: Query<Entity, With<Banner>>,
    mut last: Local<Option<(Stop, View)>>,
    mut commands: Commands,
) {
    let over = game
        .filter(|game| game.phase == Phase::Over)
        .map(|game| Stop::GameOver { score: game.score });
    let shown = over.or((*pace == Pace::Paused).then_some(Stop::Paused)).map(|stop| (stop, *view));
    if std::mem::replace(&mut *last, shown) == shown {
        return;
    }
    old.iter().for_each(|banner| commands.entity(banner).despawn());
    let Some((stop, _)) = shown else {
        return;
    };
    // An author's game is paused while they are in their editor, so that banner keeps out of the way.
    let (place, title, words) = match stop {
        Stop::Paused => (
            AlignItems::Start,
            fonts.bold("Paused", 20.0, BRIGHT),
            "Flip, click or press P to go on".into(),
        ),
        Stop::GameOver { score } => (
            AlignItems::Center,
            fonts.bold("Game over", 36.0, AMBER),
            format!("{} points\nPress N for a new game", grouped(score)),
        ),
    };
    let frame = Node {
        align_items: place,
        justify_content: JustifyContent::Center,
        padding: UiRect::all(px(10)),
        ..style::covering(view.table, view.glass_scale)
    };
    let card = Node {
        align_items: AlignItems::Center,
        padding: UiRect::axes(px(22), px(9)),
        border_radius: BorderRadius::all(px(10)),
        ..column(2.0)
    };
    let words = (fonts.regular(words, 15.0, BRIGHT), TextLayout::justify(Justify::Center));
    commands.spawn((
        Banner,
        frame,
        children![(card, BackgroundColor(WELL.with_alpha(0.95)), children![title, words])],
    ));
}

fn show_errors(
    (current, fonts): (Res<CurrentLevel>, Res<Fonts>),
    old: Query<Entity, With<Errors>>,
    mut last: Local<Option<LevelError>>,
    mut commands: Commands,
) {
    if last.as_ref() == current.error() {
        return;
    }
    *last = current.error().cloned();
    old.iter().for_each(|errors| commands.entity(errors).despawn());
    let Some(error) = current.error() else {
        return;
    };
    // The terminal may be gone, and the window shows the error all the same.
    let _ = writeln!(io::stderr(), "{error}\n");

    // At the top, where it hides neither the flippers nor the plunger.
    let panel = Node {
        position_type: PositionType::Absolute,
        width: percent(100),
        padding: UiRect::axes(px(20), px(12)),
        ..column(3.0)
    };
    commands
        .spawn((
            Errors,
            panel,
            GlobalZIndex(1),
            BackgroundColor(Color::srgba(0.27, 0.03, 0.07, 0.97)),
        ))
        .with_children(|panel| {
            let mut line = |words| {
                panel.spawn((words, TextLayout::linebreak(LineBreak::WordOrCharacter)));
            };
            for problem in error.problems().iter().take(PROBLEMS_SHOWN) {
                line(fonts.bold(
                    format!("{}: {}", error.location(problem), quoted(&problem.cause)),
                    17.0,
                    BRIGHT,
                ));
                problem.place.iter().for_each(|place| {
                    line(fonts.regular(
                        format!("{}  |  {}", place.line, place.excerpt),
                        16.0,
                        AMBER,
                    ))
                });
                problem
                    .help
                    .iter()
                    .for_each(|help| line(fonts.regular(quoted(help), 16.0, BRIGHT)));
            }
            let more = match error.problems().len().saturating_sub(PROBLEMS_SHOWN) {
                0 => String::new(),
                count => format!("The terminal lists {count} more. "),
            };
            line(fonts.regular(
                more + "The last good table plays on until the file is saved again.",
                14.0,
                DIM,
            ));
        });
}

/// With quotation marks for backticks, which the font draws as an accent on the next letter.
fn quoted(message: &str) -> String {
    let mut marks = ['‘', '’'].into_iter().cycle();
    message
        .chars()
        .map(|letter| if letter == '`' { marks.next().unwrap_or(letter) } else { letter })
        .collect()
}
