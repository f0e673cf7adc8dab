//! A bright ring round each ball, for a player who finds steel hard to follow.

use bevy::{math::DVec2, prelude::*};

use super::{
    TableView,
    baker::SpriteBaker,
    balls::BallSprite,
    pose::{Depth, Pose},
    stage::{Scenery, Stage},
};
use crate::{
    geometry::{Polyline, direction},
    media::drawing::Picture,
    table::Table,
};

/// The most balls that are marked.
const MOST: usize = 12;

#[derive(Component)]
pub(super) struct Marker;

/// A yellow ring on a black one, so that it stands out on any playfield.
fn ring(radius: f64) -> Picture {
    let points = (0..32)
        .map(|step| 1.2 * radius * direction(f64::from(step) * std::f64::consts::TAU / 32.0));
    let (circle, reach) = (Polyline::new(points.collect(), true), DVec2::splat(1.7 * radius));
    let mut picture = Picture::new(-reach, reach);
    picture.line(&circle, 0.8 * radius, Srgba::BLACK);
    picture.line(&circle, 0.44 * radius, Srgba::rgb(1.0, 0.95, 0.1));
    picture
}

/// Spawns a marker for each ball that lacks one.
pub(super) fn spawn(
    (table, view): (If<Res<Table>>, Res<TableView>),
    (balls, markers): (Query<&BallSprite>, Query<&Marker>),
    mut baker: SpriteBaker,
    mut commands: Commands,
) {
    let wanted = balls.iter().filter(|ball| view.marked_ball && ball.place().is_some()).take(MOST);
    for _ in wanted.skip(markers.count()) {
        let sprite = baker.sprite(ring(table.level().settings().ball_radius), Depth::Overlay);
        commands.spawn((Marker, Scenery, sprite, Visibility::Hidden));
    }
}

pub(super) fn follow(
    (stage, view): (If<Res<Stage>>, Res<TableView>),
    balls: Query<&BallSprite>,
    mut markers: Query<(&mut Pose, &mut Visibility), With<Marker>>,
) {
    let eye = stage.compositor.eye();
    let mut places = balls.iter().filter_map(BallSprite::place).filter(|_| view.marked_ball);
    for (mut pose, mut visibility) in &mut markers {
        let centre = places.next().map(|place| place.centre);
        visibility.set_if_neq(centre.map_or(Visibility::Hidden, |_| Visibility::Inherited));
        if let Some(centre) = centre {
            let scale = DVec2::splat(eye.scale_at(centre.y).into());
            *pose = Pose { at: eye.project(centre).as_dvec2(), angle: 0.0, scale };
        }
    }
}
