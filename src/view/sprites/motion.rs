//! Places sprites where their bodies are, between the last two ticks.

use bevy::{ecs::system::SystemParam, math::DVec2, prelude::*};

use super::{
    figures::animate,
    pose::{Depth, Pose, place_sprites},
};
use crate::{
    geometry::angle_of,
    parts::{Saucer, kind::Motion},
    physics::{
        Dragging, Layer, Position, Settings, Velocity,
        clock::{Paced, PacedTick, TickClock},
    },
    table::{PartIndex, Table},
};

/// A trail shows this many seconds of travel.
const TRAIL: f64 = 0.028;
/// The longest trail, in ball radii.
const LONGEST_TRAIL: f64 = 5.0;

#[derive(Clone, Copy)]
pub(super) enum Body {
    Ball(Entity),
    Trail(Entity),
    /// A part, its pose at rest, and how its motion is read.
    Part(PartIndex, Pose, fn(EntityRef) -> Option<Motion>),
}

/// A sprite that moves with a body, and is despawned with it.
#[derive(Component)]
#[require(Pose)]
pub(super) struct Follows {
    body: Body,
    before_last_tick: Option<Pose>,
}

impl Follows {
    pub fn new(body: Body) -> Self {
        Self { body, before_last_tick: None }
    }
}

pub(super) fn plugin(app: &mut App) {
    // Only a frame's last tick matters, and the clock knows which that is.
    let is_last_tick = |clock: Res<TickClock>| clock.is_last_tick();
    app.add_systems(PacedTick, remember_poses.run_if(is_last_tick).in_set(Paced::Before))
        .add_systems(
            PostUpdate,
            (follow_bodies, animate, place_sprites).chain().before(TransformSystems::Propagate),
        );
}

#[derive(SystemParam)]
struct Bodies<'w, 's> {
    settings: Res<'w, Settings>,
    table: Option<Res<'w, Table>>,
    balls: Query<'w, 's, (&'static Position, &'static Velocity, &'static Layer, Has<Dragging>)>,
    parts: Query<'w, 's, EntityRef<'static>, (With<PartIndex>, Without<Follows>)>,
}

impl Bodies<'_, '_> {
    fn pose(&self, body: Body) -> Option<Pose> {
        let stretched = |length: f64| DVec2::new(length, 1.0);
        Some(match body {
            Body::Ball(ball) => {
                let (position, _, layer, _) = self.balls.get(ball).ok()?;
                let size = match layer {
                    Layer::Playfield => 1.0,
                    Layer::Ramp(_) | Layer::Deck(_) => 1.12,
                    Layer::Sunk => 0.9,
                };
                Pose { at: position.0, angle: 0.0, scale: DVec2::splat(size) }
            }
            Body::Trail(ball) => {
                let (position, velocity, ..) = self.balls.get(ball).ok()?;
                let length =
                    (velocity.length() * TRAIL / self.settings.ball_radius).min(LONGEST_TRAIL);
                Pose { at: position.0, angle: angle_of(velocity.0), scale: stretched(length) }
            }
            Body::Part(index, rest, motion) => {
                let entity = *self.table.as_ref()?.entities.get(index.0)?;
                match motion(self.parts.get(entity).ok()?)? {
                    Motion::Turned(angle) => Pose { angle, ..rest },
                    Motion::Stretched(length) => Pose { scale: stretched(length), ..rest },
                    Motion::Placed(at, angle) => Pose { at, angle, ..rest },
                }
            }
        })
    }

    /// The z of a ball's sprite, or of its trail's.
    fn z(&self, body: Body) -> Option<f32> {
        let (ball, usual, share) = match body {
            Body::Ball(ball) => (ball, Depth::Balls, 0.6),
            Body::Trail(ball) => (ball, Depth::Trails, 0.3),
            Body::Part(..) => return None,
        };
        Some(match self.balls.get(ball).ok()? {
            (.., true) => Depth::Overlay.z() - 0.1 + 0.1 * share,
            // A ball in a saucer is shown on that saucer's layer.
            (at, _, layer @ Layer::Sunk, _) => {
                let mut saucers =
                    self.table.iter().flat_map(|table| table.level().parts_of::<Saucer>());
                let saucer = saucers.find(|(_, saucer)| saucer.holds(layer, at));
                usual.z_on(saucer.map_or(*layer, |(part, _)| part.layers.on))
            }
            (_, _, &layer, _) => usual.z_on(layer),
        })
    }
}

fn remember_poses(bodies: Bodies, mut sprites: Query<&mut Follows>) {
    sprites.iter_mut().for_each(|mut follows| follows.before_last_tick = bodies.pose(follows.body));
}

fn follow_bodies(
    clock: Option<Res<TickClock>>,
    bodies: Bodies,
    mut sprites: Query<(Entity, &Follows, &mut Pose, &mut Transform)>,
    mut commands: Commands,
) {
    let share = clock.map_or(1.0, |clock| clock.overstep_fraction());
    for (sprite, follows, mut pose, mut transform) in &mut sprites {
        let Some(now) = bodies.pose(follows.body) else {
            if !matches!(follows.body, Body::Part(..)) {
                commands.entity(sprite).try_despawn();
            }
            continue;
        };
        let before = follows.before_last_tick.unwrap_or(now);
        *pose = Pose { at: before.at.lerp(now.at, share), ..now };
        match bodies.z(follows.body) {
            Some(z) => transform.translation.z = z,
            None => pose.angle = before.angle.lerp(now.angle, share),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use bevy::time::{TimePlugin, TimeUpdateStrategy};

    use super::*;
    use crate::{
        parts::cabinet::Nudge,
        physics::{Ball, TickPlugin},
        view::{TableView, sprites::shows::Playing},
    };

    #[test]
    fn a_sprite_moves_evenly_when_frames_and_ticks_do_not_line_up() {
        let mut app = App::new();
        app.add_plugins((TimePlugin, TickPlugin, plugin))
            .init_resource::<TableView>()
            .init_resource::<Nudge>()
            .init_resource::<Playing>()
            .insert_resource(Settings { gravity: DVec2::ZERO, tick_rate: 50.0, ..default() })
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(7)));
        let ball = app.world_mut().spawn((Ball::default(), Velocity::new(1000.0, 0.0))).id();
        let sprite =
            app.world_mut().spawn((Follows::new(Body::Ball(ball)), Transform::default())).id();

        let mut frame = || {
            app.update();
            app.world().get::<Pose>(sprite).unwrap().at.x
        };
        let places: Vec<_> = (0..30).map(|_| frame()).skip(4).collect();
        assert!(places.windows(2).all(|pair| (pair[1] - pair[0] - 7.0).abs() < 1e-6), "{places:?}");
    }
}
