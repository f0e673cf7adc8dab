//! Places sprites where their bodies are, between the last two ticks.

use bevy::{ecs::system::SystemParam, math::DVec2, prelude::*, window::PrimaryWindow};

use super::studio::Depth;
use crate::{
    physics::{Dragging, Flipper, Layer, Position, Settings, Swing, Velocity},
    player::{Preferences, View, pace::Ticking},
    table::{Cabinet, PartIndex, Plunger, Spinner, Table},
};

/// The share of its length that a plunger's spring loses at full pull.
const SQUEEZE: f64 = 0.55;
/// A trail shows this many seconds of travel, up to this many radii.
const TRAIL: f64 = 0.028;
const LONGEST_TRAIL: f64 = 5.0;
/// The table is shown moved by this many seconds of a nudge's speed.
const SHAKE: f64 = 0.035;

/// Where a sprite's origin is on the table, and how it is turned and stretched.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub(super) struct Pose {
    pub at: DVec2,
    pub angle: f64,
    pub scale: DVec2,
}

impl Default for Pose {
    fn default() -> Self {
        Self { at: DVec2::ZERO, angle: 0.0, scale: DVec2::ONE }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Body {
    Ball(Entity),
    Trail(Entity),
    /// With its pose at rest.
    Part(PartIndex, Pose),
}

/// A sprite that moves with a body, and goes when that does.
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
    let is_last_tick = |time: Res<Time<Fixed>>| time.overstep() < time.timestep();
    app.add_systems(FixedUpdate, remember_poses.run_if(is_last_tick).before(Ticking)).add_systems(
        PostUpdate,
        (follow_bodies, place_sprites).chain().before(TransformSystems::Propagate),
    );
}

/// Each ramp lies over those before it, with room between for its ball.
pub(super) fn ramp_z(ramp: u16) -> f32 {
    Depth::Ramps.z() + f32::from(ramp) * RAMP_STEP
}
const RAMP_STEP: f32 = 1.0 / 4096.0;

#[derive(SystemParam)]
struct Bodies<'w, 's> {
    settings: Res<'w, Settings>,
    table: Option<Res<'w, Table>>,
    balls: Query<'w, 's, (&'static Position, &'static Velocity, &'static Layer, Has<Dragging>)>,
    parts: Query<
        'w,
        's,
        AnyOf<(&'static Flipper, &'static Swing, &'static Plunger, &'static Spinner)>,
    >,
}

impl Bodies<'_, '_> {
    fn pose(&self, body: Body) -> Option<Pose> {
        let stretched = |length: f64| DVec2::new(length, 1.0);
        Some(match body {
            Body::Ball(ball) => {
                let (position, _, layer, _) = self.balls.get(ball).ok()?;
                let size = match layer {
                    Layer::Playfield => 1.0,
                    Layer::Ramp(_) => 1.12,
                    Layer::Sunk => 0.9,
                };
                Pose { at: position.0, angle: 0.0, scale: DVec2::splat(size) }
            }
            Body::Trail(ball) => {
                let (position, velocity, ..) = self.balls.get(ball).ok()?;
                let length =
                    (velocity.length() * TRAIL / self.settings.ball_radius).min(LONGEST_TRAIL);
                Pose {
                    at: position.0,
                    angle: libm::atan2(velocity.y, velocity.x),
                    scale: stretched(length),
                }
            }
            Body::Part(index, rest) => {
                match self.parts.get(*self.table.as_ref()?.entities.get(index.0)?).ok()? {
                    (Some(flipper), Some(swing), ..) => {
                        Pose { angle: flipper.angle(swing), ..rest }
                    }
                    (.., Some(plunger), _) => {
                        Pose { scale: stretched(1.0 - SQUEEZE * plunger.pull()), ..rest }
                    }
                    (.., spinner) => {
                        let facing = libm::sin(std::f64::consts::TAU * spinner?.turn).abs();
                        Pose { scale: stretched(0.45 + 0.75 * facing), ..rest }
                    }
                }
            }
        })
    }

    /// How high a ball or its trail is.
    fn z(&self, body: Body) -> Option<f32> {
        let (ball, usual, share) = match body {
            Body::Ball(ball) => (ball, Depth::Balls, 0.6),
            Body::Trail(ball) => (ball, Depth::Trails, 0.3),
            Body::Part(..) => return None,
        };
        Some(match self.balls.get(ball).ok()? {
            (.., true) => Depth::Study.z() - 0.1 + 0.1 * share,
            (_, _, &Layer::Ramp(ramp), _) => ramp_z(ramp) + share * RAMP_STEP,
            _ => usual.z(),
        })
    }
}

fn remember_poses(bodies: Bodies, mut sprites: Query<&mut Follows>) {
    sprites.iter_mut().for_each(|mut follows| follows.before_last_tick = bodies.pose(follows.body));
}

fn follow_bodies(
    time: Res<Time<Fixed>>,
    bodies: Bodies,
    mut sprites: Query<(Entity, &Follows, &mut Pose, &mut Transform)>,
    mut commands: Commands,
) {
    let share = time.overstep_fraction_f64().min(1.0);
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

/// The one place where y is turned over: Bevy's points up from the middle of the window.
fn place_sprites(
    (view, cabinet, preferences): (Res<View>, Res<Cabinet>, Res<Preferences>),
    window: Single<&Window, With<PrimaryWindow>>,
    mut sprites: Query<(&Pose, &mut Transform)>,
) {
    // The table's corner is put on a whole pixel, or its picture would blur.
    let corner = view.table.min * window.scale_factor();
    let snap = (corner.round() - corner) / window.scale_factor();
    let shove = cabinet.shove.filter(|_| !preferences.reduced_flashing).unwrap_or_default().0;
    for (pose, mut transform) in &mut sprites {
        let from_middle =
            view.to_window(pose.at - DVec2::from(shove) * SHAKE) + snap - view.window / 2.0;
        transform.set_if_neq(Transform {
            translation: Vec3::new(from_middle.x, -from_middle.y, transform.translation.z),
            rotation: Quat::from_rotation_z(-pose.angle as f32),
            scale: (pose.scale.as_vec2() * view.pixels_per_mm).extend(1.0),
        });
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use bevy::time::{TimePlugin, TimeUpdateStrategy};

    use super::*;
    use crate::physics::{Ball, PhysicsPlugin, Tick, Velocity};

    #[test]
    fn a_sprite_moves_evenly_when_frames_and_ticks_do_not_line_up() {
        let mut app = App::new();
        app.add_plugins((TimePlugin, PhysicsPlugin, plugin))
            .init_resource::<View>()
            .init_resource::<Cabinet>()
            .init_resource::<Preferences>()
            .insert_resource(Settings { gravity: DVec2::ZERO, tick_rate: 50.0, ..default() })
            .insert_resource(Time::<Fixed>::from_hz(50.0))
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(7)))
            .add_systems(
                FixedUpdate,
                (|world: &mut World| world.run_schedule(Tick)).in_set(Ticking),
            );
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
