//! The debug view of the physics: colliders, contacts with their normals, and velocities.

use std::collections::VecDeque;

use bevy::{math::DVec2, prelude::*, sprite::Anchor};

use super::overlay::over;
use crate::{
    geometry::angle_of,
    level::{Level, picture::overlays},
    media::model::Eye,
    physics::{Ball, Contacts, Position, Rebound, Stage, Step, Tick, Velocity},
    player::DebugAids,
    table::{Table, TickCount},
    view::{
        TableView,
        sprites::{Colors, Depth, Pose, SpriteBaker},
    },
};

/// A velocity is drawn as far as the ball would go in this many seconds.
const AHEAD: f64 = 0.1;
/// The length of a drawn normal, in ball radii.
const NORMAL_RADII: f64 = 2.5;
/// The seconds that a contact is shown for.
const LINGER: f64 = 0.4;
const MOST_LINES: usize = 400;

#[derive(Component)]
struct Colliders;

#[derive(Component)]
struct Line;

/// The latest contacts: when, where, and the normal.
#[derive(Resource, Default)]
struct Touches(VecDeque<(u64, DVec2, DVec2)>);

pub(super) fn plugin(app: &mut App) {
    let note = || {
        note_contacts
            .after(Step::SegmentCollision)
            .before(Step::Reflection)
            .run_if(|aids: Res<DebugAids>| aids.colliders)
    };
    app.init_resource::<Touches>()
        .add_systems(Tick, note().in_set(Stage::Physics))
        .add_systems(Rebound, note())
        .add_systems(Update, (show_colliders, show_lines));
}

fn note_contacts(
    (contacts, now): (Res<Contacts>, Res<TickCount>),
    balls: Query<(&Ball, &Position)>,
    mut touches: ResMut<Touches>,
) {
    for contact in &contacts.list {
        if let Ok((ball, position)) = balls.get(contact.ball) {
            let at = position.0 - contact.normal * ball.radius;
            // A rolling ball touches in every tick, which would draw a solid band.
            touches.0.retain(|&(_, other, _)| other.distance(at) > 0.01);
            if let Some(last) = touches
                .0
                .back_mut()
                .filter(|(tick, other, _)| tick + 1 >= now.0 && other.distance(at) < ball.radius)
            {
                *last = (now.0, at, contact.normal);
            } else {
                touches.0.push_back((now.0, at, contact.normal));
            }
            if touches.0.len() > MOST_LINES / 4 {
                touches.0.pop_front();
            }
        }
    }
}

fn show_colliders(
    (table, aids, view): (If<Res<Table>>, Res<DebugAids>, Res<TableView>),
    old: Query<Entity, With<Colliders>>,
    mut painted_for: Local<Option<(Level, Eye)>>,
    mut baker: SpriteBaker,
    mut commands: Commands,
) {
    let wanted = aids.colliders.then(|| (table.level().clone(), view.eye));
    if std::mem::replace(&mut *painted_for, wanted.clone()) != wanted {
        old.iter().for_each(|sprite| commands.entity(sprite).despawn());
        if let Some((level, _)) = wanted {
            let picture = over(&level, &view, |picture| {
                overlays::dim(picture, 0.7);
                overlays::colliders(picture, &level);
            });
            commands.spawn((Colliders, baker.sprite(picture, Depth::Overlay)));
        }
    }
}

fn show_lines(
    (table, aids, view): (If<Res<Table>>, Res<DebugAids>, Res<TableView>),
    (touches, now, colors): (Res<Touches>, Res<TickCount>, Res<Colors>),
    (mut old, balls): (
        Query<(Entity, &mut Sprite, &mut Pose), With<Line>>,
        Query<(&Position, &Velocity)>,
    ),
    mut commands: Commands,
) {
    let mut spare = old.iter_mut();
    if !aids.colliders {
        return spare.for_each(|(line, ..)| commands.entity(line).despawn());
    }
    let (settings, pixel) = (table.level().settings(), f64::from(1.0 / view.pixels_per_mm));
    let mut line = |at: DVec2, span: DVec2, pixels: f64, color: Srgba| {
        let (color, end, at) = (colors.tint(color), view.to_plane(at + span), view.to_plane(at));
        let span = end - at;
        let (angle, scale) = (angle_of(span), DVec2::new(span.length(), pixels * pixel));
        if let Some((_, mut sprite, mut pose)) = spare.next() {
            return (sprite.color, *pose) = (color, Pose { at, angle, scale });
        }
        let above = Transform::from_xyz(0.0, 0.0, Depth::Overlay.z() + 0.5);
        commands.spawn((
            Line,
            Sprite::from_color(color, Vec2::ONE),
            Anchor::CENTER_LEFT,
            above,
            Pose { at, angle, scale },
        ));
    };
    for (position, velocity) in balls.iter().take(MOST_LINES) {
        line(position.0, velocity.0 * AHEAD, 2.0, Srgba::WHITE);
    }
    for &(_, at, normal) in
        touches.0.iter().filter(|(tick, ..)| tick + settings.ticks_in(LINGER) > now.0)
    {
        line(at, normal * NORMAL_RADII * settings.ball_radius, 2.0, Srgba::rgb(1.0, 0.6, 0.1));
        line(at - normal * 3.0 * pixel, normal * 6.0 * pixel, 6.0, Srgba::rgb(1.0, 0.15, 0.15));
    }
    spare.for_each(|(line, ..)| commands.entity(line).despawn());
}
