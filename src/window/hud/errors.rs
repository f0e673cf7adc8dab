//! What has gone wrong: the mistakes of a broken save, and trouble with the user's files.

use bevy::{prelude::*, text::LineBreak};

use super::style::{AMBER, BRIGHT, DIM, Fonts, column, ink};
use crate::{
    format::terminal::tell,
    level::{CurrentLevel, LevelError},
    player::Notices,
};

/// The most problems that are shown in the window. All of them are in the log.
const PROBLEMS_SHOWN: usize = 3;
const LOG: &str = if cfg!(target_family = "wasm") { "editor" } else { "terminal" };

/// The seconds that a notice stays for.
const NOTICE: f32 = 10.0;

#[derive(Component)]
pub(super) struct Errors;

#[derive(Component)]
pub(super) struct Expires(f32);

pub(super) fn show_notices(
    (mut notices, fonts, time): (ResMut<Notices>, Res<Fonts>, Res<Time<Real>>),
    old: Query<(Entity, &Expires)>,
    mut logged: Local<Notices>,
    mut commands: Commands,
) {
    if old.iter().any(|(_, expires)| expires.0 < time.elapsed_secs()) && !notices.is_changed() {
        notices.clear();
    }
    if !notices.is_changed() {
        return;
    }
    old.iter().for_each(|(panel, _)| commands.entity(panel).despawn());
    notices.iter().filter(|notice| !logged.contains(notice)).for_each(tell);
    logged.clone_from(&notices);
    if !notices.is_empty() {
        let words = fonts.regular(notices.join("\n"), 15.0, BRIGHT);
        let words = (words, TextLayout::linebreak(LineBreak::WordOrCharacter));
        let (expires, color) =
            (Expires(time.elapsed_secs() + NOTICE), ink(Srgba::new(0.3, 0.19, 0.02, 0.97)));
        commands.spawn((
            expires,
            along_top(),
            GlobalZIndex(2),
            BackgroundColor(color),
            children![words],
        ));
    }
}

/// A strip along the top, where it hides neither the flippers nor the plunger.
fn along_top() -> Node {
    Node {
        position_type: PositionType::Absolute,
        width: percent(100),
        padding: UiRect::axes(px(20), px(12)),
        ..column(3.0)
    }
}

pub(super) fn show(
    (current, fonts): (Option<Res<CurrentLevel>>, Res<Fonts>),
    old: Query<Entity, With<Errors>>,
    mut last: Local<Option<LevelError>>,
    mut commands: Commands,
) {
    let error = current.as_ref().and_then(|current| current.error());
    if last.as_ref() == error {
        return;
    }
    *last = error.cloned();
    old.iter().for_each(|errors| commands.entity(errors).despawn());
    let Some(error) = error else {
        return;
    };
    tell(format!("{error}\n"));

    commands
        .spawn((
            Errors,
            along_top(),
            GlobalZIndex(3),
            BackgroundColor(ink(Srgba::new(0.27, 0.03, 0.07, 0.97))),
        ))
        .with_children(|panel| {
            let mut line = |words| {
                panel.spawn((words, TextLayout::linebreak(LineBreak::WordOrCharacter)));
            };
            for problem in error.problems().iter().take(PROBLEMS_SHOWN) {
                line(fonts.bold(
                    format!("{}: {}", problem.location(error.file()), quoted(&problem.cause)),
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
                count => format!("The {LOG} lists {count} more. "),
            };
            line(fonts.regular(
                more + "The last good table plays on until the file is saved again.",
                14.0,
                DIM,
            ));
        });
}

/// Replaces backticks, which the font draws as accents, with quotation marks.
pub(crate) fn quoted(message: &str) -> String {
    let mut marks = ['‘', '’'].into_iter().cycle();
    message
        .chars()
        .map(|letter| if letter == '`' { marks.next().unwrap_or(letter) } else { letter })
        .collect()
}
