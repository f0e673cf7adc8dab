//! The rules debugger's panel: the modes, the counters and timers, and the latest of the log.

use bevy::{prelude::*, text::LineBreak};

use super::{
    quoted,
    style::{self, AMBER, BRIGHT, DIM, EDGE, Fonts, WELL, column, cut, ink, row},
};
use crate::{
    format::ids::ModeId,
    game::{Game, Journal, Tone},
    level::Level,
    player::{DebugAids, Layout, Screen, ToggleMode},
    table::Table,
};

const GREEN: Color = ink(Srgba::rgb(0.47, 0.92, 0.59));
const RED: Color = ink(Srgba::rgb(1.0, 0.5, 0.5));

/// The most modes that are listed.
const MODES: usize = 24;
/// The most counters and timers that are listed.
const ROWS: usize = 30;
/// The most lines of the log that are shown.
const LINES: usize = 28;
/// The most letters of an id that are shown.
const LETTERS: usize = 22;

const SIZE: f32 = 13.0;

#[derive(Component)]
pub(super) struct Debugger;

#[derive(Component)]
pub(super) struct ModeButton(ModeId);

/// A text of the panel that changes during a game.
#[derive(Component)]
pub(super) enum Field {
    Mode(ModeId),
    /// The names in one of two columns of counters, or their values.
    Status {
        column: usize,
        is_value: bool,
    },
    /// The line of the log that is this far from the latest.
    Log(usize),
}

pub(super) fn build(
    (aids, screen, layout): (Res<DebugAids>, Res<State<Screen>>, Res<Layout>),
    (table, fonts): (If<Res<Table>>, Res<Fonts>),
    old: Query<Entity, With<Debugger>>,
    mut last: Local<Option<(Layout, Level)>>,
    mut commands: Commands,
) {
    let is_open = aids.rules && *screen == Screen::Playfield && table.level().is_game();
    let shown = is_open.then(|| (*layout, table.level().clone()));
    if std::mem::replace(&mut *last, shown) == *last {
        return;
    }
    old.iter().for_each(|panel| commands.entity(panel).despawn());
    if !is_open {
        return;
    }
    let frame = Node {
        flex_direction: FlexDirection::Column,
        row_gap: px(8),
        padding: UiRect::all(px(10)),
        overflow: Overflow::clip(),
        ..style::covering(layout.debugger(), layout.glass_scale)
    };
    let words = |color| fonts.regular("", SIZE, color);
    let mut panel = commands.spawn((Debugger, frame, BackgroundColor(WELL), GlobalZIndex(1)));
    panel.with_children(|panel| {
        panel.spawn(fonts.bold(
            "Click a part to hit it, or a mode to start or stop it",
            SIZE,
            AMBER,
        ));
        let wrapping =
            Node { flex_wrap: FlexWrap::Wrap, row_gap: px(4), flex_shrink: 0.0, ..row(4.0) };
        panel.spawn(wrapping).with_children(|modes| {
            for id in table.level().rules().modes.iter().take(MODES).map(|mode| &mode.id) {
                let padding = UiRect::axes(px(7), px(2));
                let node = Node { padding, border_radius: BorderRadius::all(px(5)), ..default() };
                let button = (ModeButton(id.clone()), Interaction::None, BackgroundColor(EDGE));
                modes.spawn((node, button, children![(Field::Mode(id.clone()), words(DIM))]));
            }
        });
        let columns = Node { align_items: AlignItems::Start, flex_shrink: 0.0, ..row(6.0) };
        panel.spawn(columns).with_children(|columns| {
            for (column, is_value) in [(0, false), (0, true), (1, false), (1, true)] {
                let node = Node { width: percent(if is_value { 22 } else { 28 }), ..default() };
                let text = (words(if is_value { BRIGHT } else { DIM }), TextLayout::no_wrap());
                columns.spawn((Field::Status { column, is_value }, text, node));
            }
        });
        let log = Node {
            flex_direction: FlexDirection::ColumnReverse,
            flex_grow: 1.0,
            flex_basis: px(0),
            min_height: px(0),
            overflow: Overflow::clip(),
            border: UiRect::top(px(1)),
            ..column(0.0)
        };
        panel.spawn((log, BorderColor::all(EDGE))).with_children(|log| {
            for age in 0..LINES {
                let layout = TextLayout::linebreak(LineBreak::WordOrCharacter);
                log.spawn((
                    Field::Log(age),
                    words(DIM),
                    layout,
                    Node { flex_shrink: 0.0, ..default() },
                ));
            }
        });
    });
}

pub(super) fn update(
    (table, game, journal): (If<Res<Table>>, If<Res<Game>>, If<Res<Journal>>),
    mut fields: Populated<(&Field, &mut Text, &mut TextColor)>,
) {
    let mut status = game.status(table.level());
    status.truncate(ROWS);
    for (field, mut text, mut color) in fields.iter_mut() {
        let (words, ink) = match field {
            Field::Mode(id) => {
                let is_running = game.player().is_running(&id.0);
                let status = table.level().rules().mode(id).map(|mode| game.mode_status(mode));
                (
                    cut(&status.unwrap_or_default(), 2 * LETTERS),
                    if is_running { GREEN } else { DIM },
                )
            }
            &Field::Status { column, is_value } => {
                let rows = status.chunks(status.len().div_ceil(2)).nth(column).unwrap_or_default();
                let cells = rows
                    .iter()
                    .map(|(name, value)| cut(if is_value { value } else { name }, LETTERS));
                (Vec::from_iter(cells).join("\n"), color.0)
            }
            Field::Log(age) => {
                let line = journal.log.iter().flatten().rev().nth(*age);
                line.map_or((String::new(), DIM), |line| {
                    let (indent, color) = match line.tone {
                        Tone::Event => ("", BRIGHT),
                        Tone::Fired => ("    ", GREEN),
                        Tone::Stopped => ("    ", RED),
                        Tone::Said => ("    ", AMBER),
                    };
                    (format!("{indent}{}", quoted(&cut(&line.words, 140))), color)
                })
            }
        };
        color.set_if_neq(TextColor(ink));
        if text.0 != words {
            text.0 = words;
        }
    }
}

pub(super) fn click(
    buttons: Populated<(&ModeButton, &Interaction), Changed<Interaction>>,
    mut commands: Commands,
) {
    for (button, _) in buttons.iter().filter(|(_, state)| **state == Interaction::Pressed) {
        commands.trigger(ToggleMode(button.0.clone()));
    }
}
