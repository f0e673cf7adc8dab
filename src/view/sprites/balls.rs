//! The sprites of the balls and their trails. Each is an entity of its own, so a ball holds nothing of
//! its picture.

use bevy::{
    math::{DVec2, DVec3},
    prelude::*,
    sprite::Anchor,
};

use super::{
    baker::{BakedSprite, Quality, SpriteBaker},
    lights::Lamps,
    patches::{PatchSprite, Patches, ShowsPatch},
    pieces::PieceSprite,
    pose::{Depth, Pose},
    shows::Playing,
    stage::{Scenery, Stage},
};
use crate::{
    game::Game,
    geometry::angle_of,
    level::{Level, picture},
    media::model::{BallPlace, NearbyLight},
    parts::{Saucer, height_of},
    physics::{
        Ball, Layer, Position, Velocity,
        clock::{Paced, PacedTick, TickClock, is_last_tick},
    },
    table::Table,
};

/// The most balls that are drawn one by one. The rest of a crowd share a picture.
const MOST_DRAWN: usize = 12;
/// With more balls than this, a software renderer draws no trails.
const MOST_TRAILS: usize = 16;
/// A trail shows this many seconds of travel.
const TRAIL: f64 = 0.028;
/// The longest trail, in ball radii.
const LONGEST_TRAIL: f64 = 5.0;
/// How fast a ball is seen to drop to a lower floor, in its radii a second.
const DROPPING: f32 = 36.0;
/// How far a ball lies down in a saucer, in its radii.
const SEATED: f32 = 0.75;

/// What a ball's sprite shows.
#[derive(Clone, Copy)]
pub(super) enum Holder {
    Ball(Entity),
    /// The ball that is locked in the saucer with this number, after `place` others.
    Lock {
        saucer: usize,
        place: u32,
        at: DVec3,
    },
}

#[derive(Component)]
#[require(Sprite, Pose, Visibility::Hidden)]
pub(super) struct BallSprite {
    holder: Holder,
    trail: Option<Entity>,
    before_last_tick: Option<DVec2>,
    /// Where the ball is seen, and the time at which it is there.
    place: Option<(BallPlace, f64)>,
}

impl BallSprite {
    /// Where a ball that is in play is seen.
    pub fn place(&self) -> Option<BallPlace> {
        self.place.filter(|_| matches!(self.holder, Holder::Ball(_))).map(|(place, _)| place)
    }

    pub fn new(holder: Holder) -> Self {
        Self { holder, trail: None, before_last_tick: None, place: None }
    }
}

/// The picture that a crowd shares is of a ball that is drawn this large.
#[derive(Component, Clone, Copy)]
pub(super) struct InCrowd(f32);

/// The sprites that balls get copies of.
pub(super) struct Shared {
    trail: BakedSprite,
    crowd: (Sprite, Anchor, InCrowd),
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PacedTick, remember.run_if(is_last_tick).in_set(Paced::Before));
}

pub(super) fn spawn(
    (table, stage, quality): (If<Res<Table>>, If<Res<Stage>>, Res<Quality>),
    balls: Query<(Entity, Ref<Ball>)>,
    mut painters: ParamSet<(SpriteBaker, Patches)>,
    mut shared: Local<Option<Shared>>,
    mut commands: Commands,
) {
    let (level, compositor) = (table.level(), &stage.compositor);
    shared.take_if(|_| stage.is_changed());
    let shared = shared.get_or_insert_with(|| {
        let radius = level.settings().ball_radius;
        let centre = (level.size() / 2.0).extend(radius).as_vec3();
        let patch = compositor.plain_ball(BallPlace { centre, radius: centre.z, floor: 0.0 });
        let origin =
            (compositor.eye().project(centre) - patch.place().center()) / patch.place().size();
        let (_, sprite, ..) = painters.p1().sprite(patch, 0.0);
        let crowd = (
            sprite,
            Anchor(origin.with_y(-origin.y)),
            InCrowd(compositor.eye().scale_at(centre.y)),
        );
        Shared { trail: painters.p0().sprite(picture::trail(radius), Depth::Trails), crowd }
    });
    let has_trails = balls.count() <= MOST_TRAILS || *quality == Quality::Hardware;
    let old = balls.iter().filter(|(_, ball)| !ball.is_added() && !stage.is_changed()).count();
    let new = balls.iter().filter(|(_, ball)| ball.is_added() || stage.is_changed());
    for (count, (ball, _)) in (old..).zip(new) {
        let trail = has_trails.then(|| commands.spawn((Scenery, shared.trail.clone())).id());
        let mut sprite =
            commands.spawn((Scenery, BallSprite { trail, ..BallSprite::new(Holder::Ball(ball)) }));
        match count < MOST_DRAWN {
            true => sprite.insert(ShowsPatch::default()),
            false => sprite.insert(shared.crowd.clone()),
        };
    }
}

fn remember(balls: Query<&Position>, mut sprites: Query<&mut BallSprite>) {
    for mut sprite in &mut sprites {
        if let Holder::Ball(ball) = sprite.holder {
            sprite.before_last_tick = balls.get(ball).ok().map(|position| position.0);
        }
    }
}

/// Finds where each ball is between the last two ticks, and lays its trail.
pub(super) fn follow(
    (table, stage, game): (If<Res<Table>>, If<Res<Stage>>, Option<Res<Game>>),
    (clock, playing): (Option<Res<TickClock>>, Res<Playing>),
    balls: Query<(&Ball, &Position, &Velocity, &Layer)>,
    mut sprites: Query<(Entity, &mut BallSprite, &mut Visibility)>,
    mut trails: Query<&mut Pose, Without<BallSprite>>,
    mut commands: Commands,
) {
    let (level, eye, now) = (table.level(), stage.compositor.eye(), playing.now);
    let share = clock.map_or(1.0, |clock| clock.overstep_fraction());
    for (entity, mut sprite, mut visibility) in &mut sprites {
        let place = match sprite.holder {
            Holder::Lock { saucer, place, at } => {
                let locked = game.as_ref().zip(level.parts().get(saucer));
                let is_locked = locked
                    .is_some_and(|(game, saucer)| game.player().locked_in(&saucer.id) > place);
                let (radius, at) = (level.settings().ball_radius as f32, at.as_vec3());
                is_locked.then_some(BallPlace {
                    centre: at + Vec3::Z * 0.8 * radius,
                    radius,
                    floor: at.z,
                })
            }
            Holder::Ball(ball) if let Ok((ball, position, velocity, &layer)) = balls.get(ball) => {
                let at = sprite.before_last_tick.unwrap_or(position.0).lerp(position.0, share);
                let mut place = resting(level, layer, position, at, ball.radius as f32);
                if let Some((before, then)) = sprite.place {
                    let dropped =
                        before.centre.z - DROPPING * place.radius * (now - then).abs() as f32;
                    place.centre.z = place.centre.z.max(dropped);
                }
                if let Some(mut trail) = sprite.trail.and_then(|trail| trails.get_mut(trail).ok()) {
                    let behind = (velocity.0 * TRAIL).clamp_length_max(LONGEST_TRAIL * ball.radius);
                    let [from, to] = [place.centre - behind.as_vec2().extend(0.0), place.centre]
                        .map(|point| eye.project(point).as_dvec2());
                    let scale = DVec2::new(
                        from.distance(to) / ball.radius,
                        eye.scale_at(place.centre.y).into(),
                    );
                    *trail = Pose { at: to, angle: angle_of(to - from), scale };
                }
                Some(place)
            }
            Holder::Ball(_) => {
                sprite
                    .trail
                    .into_iter()
                    .chain([entity])
                    .for_each(|gone| commands.entity(gone).try_despawn());
                None
            }
        };
        visibility.set_if_neq(place.map_or(Visibility::Hidden, |_| Visibility::Inherited));
        sprite.place = place.map(|place| (place, now));
    }
}

/// Where a ball is that rests on its `layer`, when it is seen `at` a place near its `position`.
fn resting(level: &Level, layer: Layer, position: &Position, at: DVec2, radius: f32) -> BallPlace {
    let (floor, depth) = match layer {
        Layer::Sunk => {
            let saucer =
                level.parts_of::<Saucer>().find(|(_, saucer)| saucer.holds(&layer, position));
            (saucer.map_or(0.0, |(part, _)| part.floor), SEATED)
        }
        _ => (height_of(level.parts(), layer, at), 0.0),
    };
    BallPlace {
        centre: at.as_vec2().extend(floor as f32 + radius * (1.0 - depth)),
        radius,
        floor: floor as f32,
    }
}

pub(super) fn draw(
    (stage, lamps, playing): (If<Res<Stage>>, Res<Lamps>, Res<Playing>),
    pieces: Query<&PieceSprite>,
    mut balls: Query<(&BallSprite, PatchSprite, &mut Transform), Without<InCrowd>>,
    mut crowd: Query<(&BallSprite, &InCrowd, &mut Pose, &mut Transform)>,
    mut patches: Patches,
) {
    let (compositor, eye) = (&stage.compositor, stage.compositor.eye());
    // A ball that is higher, or nearer to the player, is drawn over another.
    let z = |centre: Vec3| {
        Depth::Balls
            .z_within(0.1 + (centre.z + (eye.scale_at(centre.y) - 1.0) * 50.0 + 50.0) / 500.0)
    };
    let lights = Vec::from_iter(stage.lights.iter().filter_map(|&(lamp, light)| {
        let tint = lamps.tint(lamp)?;
        let color = if lamp.is_white { tint } else { light.color.with_alpha(tint.alpha) };
        Some(NearbyLight { color, ..light })
    }));
    let obstacles = Vec::from_iter(pieces.iter().filter_map(PieceSprite::obstacle));
    for (ball, (mut shown, mut sprite, mut pose), mut transform) in &mut balls {
        let Some((place, _)) = ball.place else { continue };
        let patch = compositor.ball(place, &lights, playing.lighting(), &obstacles);
        patches.show(patch, (&mut shown, &mut sprite, &mut pose));
        transform.translation.z = z(place.centre);
    }
    for (ball, InCrowd(size), mut pose, mut transform) in &mut crowd {
        let Some((BallPlace { centre, .. }, _)) = ball.place else { continue };
        let scale = DVec2::splat((eye.scale_at(centre.y) / size).into());
        *pose = Pose { at: eye.project(centre).as_dvec2(), angle: 0.0, scale };
        transform.translation.z = z(centre);
    }
}
