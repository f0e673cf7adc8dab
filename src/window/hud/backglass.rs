//! The panel by the table: its name, the score, the balls left and the controls.

use bevy::{prelude::*, text::LineBreak};

use super::style::{self, AMBER, BRIGHT, DIM, EDGE, Fonts, PANEL, WELL, column, row};
use crate::{
    game::{Game, Phase},
    physics::Button,
    player::{
        View,
        bindings::{Action, BINDINGS},
    },
    table::Table,
};

/// A longer name is cut, to leave room for the rest.
const LONGEST_NAME: usize = 36;

#[derive(Component)]
struct Backglass;

#[derive(Component)]
struct Score;

/// All that the panel shows but the score, which changes too often to rebuild it for.
#[derive(PartialEq)]
struct Shown {
    view: View,
    name: String,
    balls: Option<Balls>,
}

#[derive(Clone, Copy, PartialEq)]
struct Balls {
    left: u32,
    of: u32,
    over: bool,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (build, show_score).chain());
}

fn build(
    (table, game, view, fonts): (If<Res<Table>>, Option<Res<Game>>, Res<View>, Res<Fonts>),
    old: Query<Entity, With<Backglass>>,
    mut scale: ResMut<UiScale>,
    mut last: Local<Option<Shown>>,
    mut commands: Commands,
) {
    let shown = Shown {
        view: *view,
        name: shortened(table.level().name()),
        balls: game.map(|game| Balls {
            left: game.balls_left,
            of: game.balls,
            over: game.phase == Phase::Over,
        }),
    };
    if last.as_ref() == Some(&shown) {
        return;
    }
    old.iter().for_each(|panel| commands.entity(panel).despawn());
    scale.0 = view.glass_scale;

    let wide = view.glass.width() > view.glass.height();
    let panel = Node {
        flex_direction: if wide { FlexDirection::Row } else { FlexDirection::Column },
        justify_content: JustifyContent::SpaceBetween,
        column_gap: px(24),
        padding: UiRect::all(px(if wide { 12 } else { 22 })),
        border: UiRect::all(px(1)),
        border_radius: BorderRadius::all(px(12)),
        overflow: Overflow::clip(),
        ..style::covering(view.glass, view.glass_scale)
    };
    commands
        .spawn((Backglass, panel, BackgroundColor(PANEL), BorderColor::all(EDGE)))
        .with_children(|panel| {
            let half = Node {
                width: if wide { percent(50) } else { auto() },
                ..column(if wide { 6.0 } else { 14.0 })
            };
            panel.spawn(half.clone()).with_children(|half| status(half, &fonts, &shown, wide));
            let half = Node { row_gap: px(if wide { 2 } else { 9 }), ..half };
            panel.spawn(half).with_children(|half| help(half, &fonts, shown.balls.is_some()));
        });
    *last = Some(shown);
}

fn status(parent: &mut ChildSpawnerCommands, fonts: &Fonts, shown: &Shown, wide: bool) {
    let size = if wide || shown.name.chars().count() > 12 { 22.0 } else { 38.0 };
    parent.spawn((
        fonts.bold(&shown.name, size, BRIGHT),
        TextLayout::linebreak(LineBreak::WordOrCharacter),
    ));
    let Some(balls) = shown.balls else {
        parent.spawn(fonts.regular(
            "A sandbox. Drag a ball with the mouse, and let go to throw it.",
            16.0,
            DIM,
        ));
        return;
    };
    let display = Node {
        height: px(if wide { 64 } else { 84 }),
        justify_content: JustifyContent::End,
        padding: UiRect::horizontal(px(14)),
        border: UiRect::all(px(1)),
        border_radius: BorderRadius::all(px(8)),
        ..row(0.0)
    };
    parent.spawn((
        display,
        BackgroundColor(WELL),
        BorderColor::all(EDGE),
        children![(Score, fonts.bold("", 46.0, AMBER))],
    ));
    parent.spawn(row(7.0)).with_children(|line| {
        let words = if balls.over {
            "Game over".into()
        } else {
            format!("Ball {} of {}", balls.of - balls.left + 1, balls.of)
        };
        line.spawn((fonts.bold(words, 18.0, BRIGHT), Node { flex_grow: 1.0, ..default() }));
        for ball in (0..balls.of.min(5)).rev() {
            let dot = Node {
                width: px(16),
                height: px(16),
                border_radius: BorderRadius::MAX,
                ..default()
            };
            line.spawn((dot, BackgroundColor(if ball < balls.left { BRIGHT } else { EDGE })));
        }
    });
}

fn help(parent: &mut ChildSpawnerCommands, fonts: &Fonts, is_game: bool) {
    let mut line = |words: &str, keys: &mut dyn Iterator<Item = &str>| {
        parent.spawn(row(5.0)).with_children(|line| {
            line.spawn((fonts.regular(words, 15.0, DIM), Node { flex_grow: 1.0, ..default() }));
            for key in keys {
                let cap = Node {
                    padding: UiRect::axes(px(8), px(2)),
                    border_radius: BorderRadius::all(px(5)),
                    ..default()
                };
                line.spawn((cap, BackgroundColor(EDGE), children![fonts.bold(key, 13.0, BRIGHT)]));
            }
        });
    };
    for binding in &BINDINGS {
        let words = match binding.action {
            Action::Hold(Button::Left) => "Left flipper",
            Action::Hold(Button::Right) => "Right flipper",
            Action::Hold(Button::Plunger) if is_game => "Plunger (hold)",
            Action::Hold(Button::Plunger) => continue,
            Action::Pause => "Pause",
            Action::NewGame if is_game => "New game",
            Action::NewGame => "Start again",
            Action::NextLevel => "Next level",
        };
        line(words, &mut binding.keys.iter().map(|&(_, name)| name));
    }
    line("Throw a ball", &mut ["Drag"].into_iter());
}

fn show_score(game: If<Res<Game>>, display: Single<(&mut Text, &mut TextFont), With<Score>>) {
    let (mut text, mut font) = display.into_inner();
    let score = grouped(game.score);
    if text.0 != score {
        font.font_size = (440.0 / score.len() as f32).min(46.0).into();
        text.0 = score;
    }
}

fn shortened(name: &str) -> String {
    let mut letters = name.chars().map(|letter| if letter.is_control() { ' ' } else { letter });
    let kept: String = letters.by_ref().take(LONGEST_NAME).collect();
    if letters.next().is_some() { kept + "…" } else { kept }
}

/// With commas between the thousands.
pub(super) fn grouped(score: u64) -> String {
    if score < 1000 {
        score.to_string()
    } else {
        format!("{},{:03}", grouped(score / 1000), score % 1000)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn thousands_are_grouped() {
        assert_eq!(
            [0, 999, 1000, 12_005_040].map(super::grouped),
            ["0", "999", "1,000", "12,005,040"]
        );
    }
}
