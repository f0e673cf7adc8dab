//! Scores that float up from a hit. They pass under the ball.

use bevy::{math::DVec2, prelude::*, sprite::Text2dShadow};

use super::style::Fonts;
use crate::{
    format::numerals::grouped,
    game::Cue,
    table::Table,
    view::{
        TableView,
        sprites::{Colors, Depth},
    },
};

/// The seconds that a score floats for.
const FLOAT: f32 = 0.9;
/// How far a score rises, in mm.
const RISE: f64 = 45.0;
/// Two scores that start within this many mm of each other would overlap.
const NEAR: f64 = 35.0;
/// The most scores that float at once.
const MOST: usize = 8;
/// A score of this many points or more is drawn large.
const LARGE: u64 = 10_000;

#[derive(Component)]
struct Floating {
    from: DVec2,
    points: u64,
    age: f32,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (launch, float).chain());
}

/// Spawns a floating score for each hit. Quick hits that are close together, such as a spinner's, add up
/// in one.
fn launch(
    (table, fonts, colors, view): (If<Res<Table>>, Res<Fonts>, Res<Colors>, Res<TableView>),
    mut cues: MessageReader<Cue>,
    mut floating: Query<(&mut Floating, &mut Text2d)>,
    mut commands: Commands,
) {
    let (mut count, mut hits) = (floating.count(), Vec::<(DVec2, u64)>::new());
    for cue in cues.read() {
        let &Cue::Scored { points, at } = cue else { continue };
        match hits.iter_mut().find(|(from, _)| from.distance(at) < NEAR) {
            Some((_, sum)) => *sum = sum.saturating_add(points),
            None => hits.push((at, points)),
        }
    }
    for (from, points) in hits {
        if let Some((mut score, mut text)) = floating
            .iter_mut()
            .find(|(score, _)| score.from.distance(from) < NEAR && score.age < FLOAT / 2.0)
        {
            *score = Floating { from, points: score.points.saturating_add(points), age: 0.0 };
            text.0 = grouped(score.points);
        } else if count < MOST {
            count += 1;
            let accent = table.level().look().accent;
            let (size, color) = if points < LARGE { (13.0, Srgba::WHITE) } else { (21.0, accent) };
            // Each size is another set of glyphs to paint, so there are only a few.
            let scale = view.pixels_per_mm * view.eye.scale_at(from.y as f32);
            let size = size * (2.0 * scale).round().clamp(2.0, 6.0) / 2.0;
            let (_, font, color) = fonts.bold("", size, colors.tint(color));
            commands.spawn((
                Floating { from, points, age: 0.0 },
                (Text2d(grouped(points)), font, color),
                Text2dShadow { offset: Vec2::new(1.5, -1.5), color: Color::BLACK },
            ));
        }
    }
}

fn float(
    (time, view): (Res<Time>, Res<TableView>),
    mut floating: Query<(Entity, &mut Floating, &mut Transform, &mut TextColor, &mut Text2dShadow)>,
    mut commands: Commands,
) {
    for (entity, mut score, mut transform, mut color, mut shadow) in &mut floating {
        score.age += time.delta_secs();
        let share = score.age / FLOAT;
        if share >= 1.0 {
            commands.entity(entity).despawn();
            continue;
        }
        let at = score.from - DVec2::Y * (15.0 + RISE * f64::from(share).sqrt());
        transform.translation = view.to_world(view.to_window(at)).extend(Depth::Trails.z());
        let opacity = (3.0 * (1.0 - share)).min(1.0);
        color.set_alpha(opacity);
        shadow.color.set_alpha(opacity);
    }
}
