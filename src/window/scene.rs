//! The table's sprites.
//!
//! A sprite is an entity of its own that follows a body. Adding components to the body instead
//! would change the order in which the physics visits it, and with that the game.

use bevy::{color::Mix, math::DVec2, prelude::*};

use super::{
    lights::Shows,
    motion::{Body, Follows, Pose},
    studio::{Depth, Painted, Quality, Studio},
};
use crate::{
    level::{Level, parts::Shape},
    physics::Ball,
    picture,
    table::{PartIndex, Table},
};

/// Only so many balls have trails.
const MOST_TRAILS: usize = 16;

/// The room round the table, before the table's own colour tints it.
const ROOM: Srgba = Srgba::rgb(0.012, 0.012, 0.025);

/// Marks the sprites that are painted afresh when the table or the window changes.
#[derive(Component, Clone)]
struct Scenery;

/// The sprites that every ball gets copies of.
#[derive(Resource)]
struct BallSprites {
    ball: Painted,
    trail: Painted,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (paint_table, show_new_balls.run_if(resource_exists::<BallSprites>)).chain(),
    );
}

fn paint_table(
    (table, quality): (If<Res<Table>>, Res<Quality>),
    old: Query<Entity, With<Scenery>>,
    mut painted_for: Local<Option<(Level, f64)>>,
    mut studio: Studio,
    mut commands: Commands,
) {
    let level = table.level();
    let sitting = Some((level.clone(), studio.pixels_per_mm()));
    if std::mem::replace(&mut *painted_for, sitting.clone()) == sitting {
        return;
    }
    old.iter().for_each(|sprite| commands.entity(sprite).despawn());
    let colors = &level.look().playfield.0;
    commands.insert_resource(ClearColor(
        ROOM.mix(&colors[colors.len() / 2].with_alpha(1.0), 0.13).into(),
    ));

    if *quality == Quality::Hardware {
        commands.spawn((Scenery, studio.sprite(&picture::glow(level), Depth::Room)));
    }

    let (radius, mut ramps) = (level.settings().ball_radius, 0);
    let ball = studio.sprite(&picture::ball(radius), Depth::Balls);
    commands.spawn((Scenery, studio.sprite(&picture::table(level), Depth::Table)));
    for (number, part) in level.parts().iter().enumerate() {
        let index = PartIndex(number);
        if let Some(light) = picture::light(part) {
            commands.spawn((Scenery, studio.sprite(&light, Depth::Lights), Shows::Light(index)));
        }
        if let Some(body) = level.is_switched(part).then(|| picture::switched(part)).flatten() {
            commands.spawn((Scenery, studio.sprite(&body, Depth::Switched), Shows::Raised(index)));
        }
        if let Some((drawn, at, angle)) = picture::moving_part(part, radius) {
            let is_spinner = matches!(part.shape, Shape::Spinner { .. });
            let sprite =
                studio.sprite(&drawn, if is_spinner { Depth::Spinners } else { Depth::Flippers });
            commands.spawn((
                Scenery,
                sprite,
                Follows::new(Body::Part(index, Pose { at, angle, ..default() })),
            ));
        }
        if let Some(ramp) = picture::ramp(part) {
            let mut sprite = studio.sprite(&ramp, Depth::Ramps);
            sprite.2.translation.z = super::motion::ramp_z(ramps);
            commands.spawn((Scenery, sprite));
            ramps += 1;
        }
        if let Shape::Saucer(saucer) = &part.shape {
            for (place, &at) in (0..).zip(&saucer.park) {
                let pose = Pose { at, scale: DVec2::splat(0.95), ..default() };
                commands.spawn((Scenery, ball.clone(), Shows::Locked(index, place))).insert(pose);
            }
        }
    }
    let trail = studio.sprite(&picture::trail(radius), Depth::Trails);
    commands.insert_resource(BallSprites { ball, trail });
}

fn show_new_balls(
    (sprites, quality): (Res<BallSprites>, Res<Quality>),
    balls: Query<(Entity, Ref<Ball>)>,
    mut commands: Commands,
) {
    let has_trails = balls.count() <= MOST_TRAILS || *quality == Quality::Hardware;
    for (entity, _) in balls.iter().filter(|(_, ball)| ball.is_added() || sprites.is_changed()) {
        commands.spawn((Scenery, sprites.ball.clone(), Follows::new(Body::Ball(entity))));
        if has_trails {
            commands.spawn((Scenery, sprites.trail.clone(), Follows::new(Body::Trail(entity))));
        }
    }
}
