//! Places sprites where their bodies are, between the last two ticks.

use bevy::{ecs::system::SystemParam, math::DVec2, prelude::*, window::PrimaryWindow};

use crate::{
    physics::{Flipper, Position, Settings, Swing},
    picture::PLUNGER_LENGTH,
    player::View,
    table::{Plunger, Switch, TickCount},
};

/// The seconds that a part's flash takes to fade.
const FLASH: f64 = 0.22;

/// The share of its length that a plunger's spring loses at full pull.
const SQUEEZE: f64 = 0.55;

/// Where a sprite's origin is on the table.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Pose {
    at: DVec2,
    angle: f64,
    /// The share of its length that it has lost.
    squeeze: f64,
}

/// A sprite that moves with a body, and goes when that does.
#[derive(Component)]
#[require(Pose)]
pub(super) struct Follows {
    body: Entity,
    before_last_tick: Option<Pose>,
}

impl Follows {
    pub fn new(body: Entity) -> Self {
        Self { body, before_last_tick: None }
    }
}

/// A sprite that lights up when the switch of this entity fires.
#[derive(Component)]
pub(super) struct Flash(pub Entity);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(FixedPreUpdate, remember_poses).add_systems(
        PostUpdate,
        ((follow_bodies, place_sprites).chain().before(TransformSystems::Propagate), fade_flashes),
    );
}

#[derive(SystemParam)]
struct Bodies<'w, 's> {
    settings: Res<'w, Settings>,
    query: Query<
        'w,
        's,
        AnyOf<(&'static Position, &'static Flipper, &'static Swing, &'static Plunger)>,
    >,
}

impl Bodies<'_, '_> {
    fn pose(&self, body: Entity) -> Option<Pose> {
        Some(match self.query.get(body).ok()? {
            (Some(position), ..) => Pose { at: position.0, ..default() },
            (_, Some(flipper), Some(swing), _) => {
                Pose { at: flipper.pivot, angle: flipper.angle(swing), squeeze: 0.0 }
            }
            (.., plunger) => {
                let (part, pull) = plunger.map(|plunger| (plunger.part, plunger.pull()))?;
                let at = part.at - part.direction * PLUNGER_LENGTH * self.settings.ball_radius;
                Pose {
                    at,
                    angle: libm::atan2(part.direction.y, part.direction.x),
                    squeeze: SQUEEZE * pull,
                }
            }
        })
    }
}

/// Only a frame's last tick matters, and the clock knows which that is.
fn remember_poses(time: Res<Time<Fixed>>, bodies: Bodies, mut sprites: Query<&mut Follows>) {
    if time.overstep() < time.timestep() {
        sprites
            .iter_mut()
            .for_each(|mut follows| follows.before_last_tick = bodies.pose(follows.body));
    }
}

fn follow_bodies(
    time: Res<Time<Fixed>>,
    bodies: Bodies,
    mut sprites: Query<(Entity, &Follows, &mut Pose)>,
    mut commands: Commands,
) {
    let share = time.overstep_fraction_f64().min(1.0);
    for (sprite, follows, mut pose) in &mut sprites {
        let Some(now) = bodies.pose(follows.body) else {
            commands.entity(sprite).despawn();
            continue;
        };
        let before = follows.before_last_tick.unwrap_or(now);
        *pose = Pose {
            at: before.at.lerp(now.at, share),
            angle: before.angle.lerp(now.angle, share),
            ..now
        };
    }
}

/// The one place where y is turned over: Bevy's points up from the middle of the window.
fn place_sprites(
    view: Res<View>,
    window: Single<&Window, With<PrimaryWindow>>,
    mut sprites: Query<(&Pose, &mut Transform)>,
) {
    // The table's corner is put on a whole pixel, or its picture would blur.
    let corner = view.table.min * window.scale_factor();
    let snap = (corner.round() - corner) / window.scale_factor();
    for (pose, mut transform) in &mut sprites {
        let from_middle = view.to_window(pose.at) + snap - view.window / 2.0;
        transform.set_if_neq(Transform {
            translation: Vec3::new(from_middle.x, -from_middle.y, transform.translation.z),
            rotation: Quat::from_rotation_z(-pose.angle as f32),
            scale: (Vec2::new(1.0 - pose.squeeze as f32, 1.0) * view.pixels_per_mm).extend(1.0),
        });
    }
}

fn fade_flashes(
    (now, settings): (Res<TickCount>, Res<Settings>),
    switches: Query<&Switch>,
    mut flashes: Query<(&Flash, &mut Sprite)>,
) {
    for (Flash(part), mut sprite) in &mut flashes {
        let fired = switches.get(*part).ok().and_then(Switch::last_fired);
        let left = fired
            .map_or(0.0, |then| 1.0 - (now.0 - then.0) as f64 / settings.tick_rate / FLASH)
            .max(0.0);
        sprite.color.set_alpha((left * left) as f32);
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
            .init_resource::<TickCount>()
            .insert_resource(Settings { gravity: DVec2::ZERO, tick_rate: 50.0, ..default() })
            .insert_resource(Time::<Fixed>::from_hz(50.0))
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(7)))
            .add_systems(FixedUpdate, |world: &mut World| world.run_schedule(Tick));
        let ball = app.world_mut().spawn((Ball::default(), Velocity::new(1000.0, 0.0))).id();
        let sprite = app.world_mut().spawn(Follows::new(ball)).id();

        let mut frame = || {
            app.update();
            app.world().get::<Pose>(sprite).unwrap().at.x
        };
        let places: Vec<_> = (0..30).map(|_| frame()).skip(4).collect();
        assert!(places.windows(2).all(|pair| (pair[1] - pair[0] - 7.0).abs() < 1e-6), "{places:?}");
    }
}
