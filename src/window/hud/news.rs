//! What the game announces: messages for the backglass, and scores that float up from a hit.

use std::collections::VecDeque;

use bevy::{math::DVec2, prelude::*};

use super::style::{BRIGHT, Fonts, ink};
use crate::{game::Cue, numerals::grouped, player::View, table::Table};

/// The seconds that a message is shown for, and if another is waiting.
const MESSAGE: f32 = 2.2;
const HURRIED: f32 = 0.9;
const MOST_MESSAGES: usize = 3;

/// The seconds that a score floats for, and how far it rises in mm.
const FLOAT: f32 = 0.9;
const RISE: f64 = 45.0;
const MOST_FLOATING: usize = 8;
/// From this many points a score is large.
const LARGE: u64 = 10_000;

#[derive(Resource, Default)]
pub(super) struct Ticker {
    messages: VecDeque<String>,
    shown_for: f32,
    scores: Vec<(DVec2, u64)>,
}

impl Ticker {
    pub fn words(&self) -> Option<&str> {
        self.messages.front().map(String::as_str)
    }
}

#[derive(Component)]
struct Floating {
    from: DVec2,
    points: u64,
    age: f32,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Ticker>()
        .add_systems(Update, (turn_over, collect, launch_scores, float_scores).chain());
}

fn collect(mut cues: MessageReader<Cue>, mut ticker: ResMut<Ticker>) {
    for cue in cues.read() {
        match cue {
            Cue::Say(words) if ticker.messages.back() != Some(words) => {
                ticker.messages.push_back(words.clone())
            }
            Cue::Scored { points, at } if ticker.scores.len() < MOST_FLOATING => {
                ticker.scores.push((*at, *points))
            }
            _ => {}
        }
        if ticker.messages.len() > MOST_MESSAGES {
            ticker.messages.pop_front();
        }
    }
}

fn turn_over(time: Res<Time>, table: If<Res<Table>>, mut ticker: ResMut<Ticker>) {
    if table.is_changed() {
        *ticker = default();
    }
    ticker.shown_for =
        if ticker.messages.is_empty() { 0.0 } else { ticker.shown_for + time.delta_secs() };
    if ticker.shown_for > if ticker.messages.len() > 1 { HURRIED } else { MESSAGE } {
        ticker.messages.pop_front();
        ticker.shown_for = 0.0;
    }
}

/// Quick hits on one part, such as a spinner's, add up in one number.
fn launch_scores(
    (table, fonts): (If<Res<Table>>, Res<Fonts>),
    mut ticker: ResMut<Ticker>,
    mut floating: Query<(&mut Floating, &mut Text)>,
    mut commands: Commands,
) {
    for (from, points) in ticker.scores.drain(..) {
        let is_crowded = floating.count() >= MOST_FLOATING;
        if let Some((mut score, mut text)) =
            floating.iter_mut().find(|(it, _)| it.from == from && it.age < FLOAT / 2.0)
        {
            *score = Floating { from, points: score.points.saturating_add(points), age: 0.0 };
            text.0 = grouped(score.points);
        } else if !is_crowded {
            let (size, color) = if points < LARGE {
                (13.0, BRIGHT)
            } else {
                (21.0, ink(table.level().look().accent))
            };
            commands.spawn((
                Floating { from, points, age: 0.0 },
                fonts.bold(grouped(points), size, color),
                TextShadow { offset: Vec2::splat(1.5), color: Color::BLACK },
                TextLayout::no_wrap(),
                Node { position_type: PositionType::Absolute, ..default() },
            ));
        }
    }
}

fn float_scores(
    (time, view): (Res<Time>, Res<View>),
    mut floating: Query<(
        Entity,
        &mut Floating,
        &mut UiTransform,
        &ComputedNode,
        &mut TextColor,
        &mut TextShadow,
    )>,
    mut commands: Commands,
) {
    for (entity, mut score, mut transform, node, mut color, mut shadow) in &mut floating {
        score.age += time.delta_secs();
        let share = score.age / FLOAT;
        if share >= 1.0 {
            commands.entity(entity).despawn();
            continue;
        }
        // It has no size until it has been laid out, a frame from now.
        let half = node.size() * node.inverse_scale_factor() / 2.0;
        let middle = view
            .to_window(score.from - DVec2::Y * (15.0 + RISE * f64::from(share).sqrt()))
            / view.glass_scale;
        let corner = (middle - half)
            .min(view.table.max / view.glass_scale - 2.0 * half)
            .max(view.table.min / view.glass_scale);
        transform.translation = Val2::px(corner.x, corner.y);
        let opacity = if half.x > 0.0 { (3.0 * (1.0 - share)).min(1.0) } else { 0.0 };
        color.set_alpha(opacity);
        shadow.color.set_alpha(opacity);
    }
}
