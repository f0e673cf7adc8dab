//! A ball on a sloped playfield, which slides until friction has made it roll.

use bevy::{math::DVec2, prelude::*};

use super::{
    Ball, Dragging, Flipper, Hit, Joint, Layer, Roll, Settings, Velocity, Wall,
    flipper::drive_flippers,
    rebound::rebound,
    schedule::{Core, Drive, Stage, Tick, Touching},
    solver::RIM_RESPONSE,
};

/// A ball at rest has stopped turning when its roll is below this, in mm/s.
const STILL: f64 = 1e-6;

pub(super) fn plugin(app: &mut App) {
    let systems = (
        playfield_friction.in_set(Drive).after(drive_flippers),
        scrub.in_set(Touching).after(rebound),
    );
    app.register_type::<Roll>().add_systems(Tick, systems.in_set(Stage::Physics).in_set(Core));
}

/// Applies one tick of Coulomb friction where each ball touches the playfield. For a solid sphere of
/// unit mass, with velocity v and roll u:
///
/// ```text
/// j = clamp((u − v) / 3.5, μ g cos θ Δt)        v ← v + j        u ← u − 2.5 j
/// ```
///
/// That keeps v + 0.4 u, so a ball with no spin rolls on at 5/7 of its speed, and a rolling one gains
/// 5/7 of gravity.
fn playfield_friction(
    settings: Res<Settings>,
    mut balls: Query<(&mut Velocity, &mut Roll, &Layer, Has<Dragging>), With<Ball>>,
) {
    if !settings.is_realistic() {
        return;
    }
    let (most, kept) = (settings.playfield_grip / settings.tick_rate, settings.kept_from_drag());
    for (mut velocity, mut roll, &layer, is_dragged) in &mut balls {
        let is_still = velocity.0 == DVec2::ZERO && roll.length_squared() < STILL * STILL;
        if is_still || is_dragged || layer == Layer::Sunk {
            roll.0 = DVec2::ZERO;
        } else {
            let impulse = ((roll.0 - velocity.0) / (1.0 + RIM_RESPONSE)).clamp_length_max(most);
            velocity.0 += impulse;
            roll.0 = (roll.0 - impulse * RIM_RESPONSE) * kept;
        }
    }
}

/// A ball that rolls into something rubs upwards on it. The friction of that impact takes away roll
/// along the normal, and never reverses it.
fn scrub(
    settings: Res<Settings>,
    hits: Res<Messages<Hit>>,
    others: Query<AnyOf<(&Wall, &Flipper, &Joint)>>,
    mut balls: Query<&mut Roll>,
) {
    for hit in hits.iter_current_update_messages().filter(|_| settings.is_realistic()) {
        let surface = others.get(hit.other).ok().and_then(|(wall, flipper, joint)| {
            wall.map(Wall::surface)
                .or(flipper.map(|flipper| flipper.surface))
                .or(joint.map(|joint| joint.surface))
        });
        if let (Some(surface), Ok(mut roll)) = (surface, balls.get_mut(hit.ball)) {
            let normal_impulse = (1.0 + surface.restitution_at(hit.speed)) * hit.speed;
            let most = RIM_RESPONSE * surface.friction * normal_impulse;
            let lost = roll.dot(hit.normal).max(-most).min(most);
            roll.0 -= hit.normal * lost;
        }
    }
}
