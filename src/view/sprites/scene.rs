//! The table's sprites. Each is an entity of its own that follows a body, so the parts and balls
//! hold nothing of their picture.

use bevy::{math::DVec2, prelude::*};

use super::{
    baker::{BakedSprite, Quality, SpriteBaker},
    figures::Puppet,
    lights::{Dimmable, Shows},
    motion::{Body, Follows},
    pose::{Depth, Pose},
};
use crate::{
    format::ids::FigureId,
    level::{Level, picture},
    parts::{
        Saucer, Toy,
        kind::{Moving, Part},
    },
    physics::Ball,
    table::{PartIndex, Table},
};

/// With more balls than this, a software renderer draws no trails.
const MOST_TRAILS: usize = 16;

/// Marks the sprites that are painted afresh when the table changes.
#[derive(Component, Clone)]
struct Scenery;

/// The sprites that every ball gets copies of.
#[derive(Resource)]
struct BallSprites {
    ball: BakedSprite,
    trail: BakedSprite,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (paint_table, show_new_balls.run_if(resource_exists::<BallSprites>)).chain(),
    );
}

fn paint_table(
    table: If<Res<Table>>,
    old: Query<Entity, With<Scenery>>,
    mut painted_for: Local<Option<Level>>,
    mut baker: SpriteBaker,
    mut commands: Commands,
) {
    let level = table.level();
    if painted_for.replace(level.clone()).as_ref() == Some(level) {
        return;
    }
    old.iter().for_each(|sprite| commands.entity(sprite).despawn());
    let radius = level.settings().ball_radius;
    let ball = baker.sprite(picture::ball(radius), Depth::Balls);
    commands.spawn((Scenery, Dimmable, baker.sprite(picture::table(level), Depth::Table)));
    for (number, figure) in (0_u16..).zip(&level.look().figures) {
        if let Some(art) = picture::carried(level, &figure.id.0) {
            let mut sprite = baker.sprite(art, Depth::Figures);
            sprite.2.translation.z += f32::from(number) / 256.0;
            commands.spawn((Scenery, sprite, Puppet(figure.id.clone(), Some(figure.clone()))));
        }
    }
    let patterns = level.shows().0.iter().flat_map(|show| &show.lights);
    let colored = Vec::from_iter(
        patterns.filter(|lights| lights.color.is_some()).map(|lights| &lights.lamps),
    );
    for (number, part) in level.parts().iter().enumerate() {
        let index = PartIndex(number);
        let mut sprite = |picture, depth: Depth, layer| {
            let is_floor = depth == Depth::Table;
            let mut sprite = baker.sprite(picture, if is_floor { Depth::Ramps } else { depth });
            sprite.2.translation.z = depth.z_on(layer);
            (Scenery, sprite)
        };
        let layer = part.layers.on;
        if let Some(light) = part.light() {
            commands.spawn((sprite(light, Depth::Lights, layer), Shows::Light(index)));
        }
        let is_colored = colored.iter().any(|lamps| lamps.is_empty() || lamps.contains(&part.id));
        let white = || Part { color: Srgba::WHITE, ..part.clone() }.light();
        if let Some(light) = is_colored.then(white).flatten() {
            commands.spawn((sprite(light, Depth::Lights, layer), Shows::Colored(index)));
        }
        if let Some(body) = level.rules().can_sink(part).then(|| part.raised()).flatten() {
            commands.spawn((sprite(body, Depth::Switched, layer), Shows::Raised(index)));
        }
        if let Some(Moving { picture, at, angle, is_over_balls, motion }) =
            picture::moving(level, part)
        {
            let depth = if is_over_balls { Depth::OverBalls } else { Depth::UnderBalls };
            let body = Body::Part(index, Pose { at, angle, ..default() }, motion);
            let mut sprite = commands.spawn((sprite(picture, depth, layer), Follows::new(body)));
            sprite.insert_if(Puppet(FigureId(part.id.0.clone()), None), || part.is::<Toy>());
        }
        if let Some(floor) = picture::overhead(level, part) {
            commands.spawn((sprite(floor, Depth::Table, part.layers.own), Dimmable));
        }
        if let Some(saucer) = part.get::<Saucer>() {
            for (place, &at) in (0..).zip(&saucer.park) {
                let pose = Pose { at, scale: DVec2::splat(0.95), ..default() };
                commands.spawn((Scenery, ball.clone(), Shows::Locked(index, place))).insert(pose);
            }
        }
    }
    let trail = baker.sprite(picture::trail(radius), Depth::Trails);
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
