//! The few sparks that a big shot throws. They fly under the ball, and soon go out.

use std::f32::consts::TAU;

use bevy::{math::DVec2, prelude::*};

use super::{
    TableView,
    colors::Colors,
    pose::{Depth, Pose},
    shows::Playing,
};
use crate::{game::Cue, geometry::angle_of, media::drawing::lighter, table::Table};

/// A shot that scores this many points or more throws sparks.
const BIG: u64 = 5000;
const SPARKS: u8 = 9;
/// The most sparks at once.
const MOST: usize = 30;
/// The seconds that a spark lasts.
const LIFE: f32 = 0.38;
/// The speed that sparks leave at, in ball radii a second.
const SPEED: f32 = 17.0;
/// The pull on them, in ball radii a second squared.
const FALL: f32 = 70.0;
/// A spark is drawn as long as it flies in this many seconds.
const STREAK: f32 = 0.04;

#[derive(Component)]
#[require(Pose)]
pub(super) struct Spark {
    from: Vec3,
    /// In ball radii a second.
    velocity: Vec3,
    thrown: f64,
}

pub(super) fn throw(
    (view, playing): (Res<TableView>, Res<Playing>),
    (mut cues, sparks): (MessageReader<Cue>, Query<&Spark>),
    mut commands: Commands,
) {
    let shots = cues.read().filter_map(|cue| match *cue {
        Cue::Scored { points: BIG.., at } if !view.reduced_flashing => Some(at),
        _ => None,
    });
    let shots = Vec::from_iter(shots);
    let sparks = shots
        .iter()
        .flat_map(|at| (0..SPARKS).map(move |spark| (at, spark)))
        .take(MOST.saturating_sub(sparks.count()));
    for (at, spark) in sparks {
        // Multiples of the golden ratio are spread evenly, and look random.
        let chance = (0.618_034 * f32::from(spark) + playing.now.fract() as f32).fract();
        let out = Vec2::from(libm::sincosf(TAU * (f32::from(spark) + chance) / f32::from(SPARKS)));
        let velocity = SPEED * (out * (0.5 + 0.5 * chance)).extend(1.0 - 0.5 * chance);
        commands.spawn((
            Spark { from: at.as_vec2().extend(view.ball_height), velocity, thrown: playing.now },
            Sprite::sized(Vec2::ONE),
            Transform::from_xyz(0.0, 0.0, Depth::Trails.z()),
        ));
    }
}

pub(super) fn fly(
    (table, view, playing, colors): (If<Res<Table>>, Res<TableView>, Res<Playing>, Res<Colors>),
    mut sparks: Query<(Entity, &Spark, &mut Pose, &mut Sprite)>,
    mut commands: Commands,
) {
    for (entity, spark, mut pose, sprite) in &mut sparks {
        let age = (playing.now - spark.thrown) as f32;
        if !(0.0..LIFE).contains(&age) {
            commands.entity(entity).despawn();
        }
        let [tail, head] = [age, age + STREAK].map(|age| {
            let flown = spark.velocity * age - Vec3::Z * FALL * age * age / 2.0;
            view.eye.project(spark.from + flown * view.ball_height).as_dvec2()
        });
        let scale = DVec2::new(tail.distance(head), 0.11 * f64::from(view.ball_height));
        *pose = Pose { at: tail.midpoint(head), angle: angle_of(head - tail), scale };
        let heat = (1.0 - age / LIFE).clamp(0.0, 1.0);
        colors.paint(
            sprite,
            lighter(table.level().look().accent, heat).with_alpha((2.0 * heat).min(1.0)),
        );
    }
}
