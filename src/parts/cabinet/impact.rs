//! The switches that a hit closes, on bumpers, slingshots, targets and rubbers, and their kicks.

use bevy::{math::DVec2, prelude::*};

use super::{Ignored, Powered, Switches, Tilt};
use crate::{
    geometry::Capsule,
    physics::{Hit, Settings, Velocity},
};

/// The softest hit that closes most switches, in mm/s.
const LIGHT: f64 = 50.0;
/// The softest hit that closes a slingshot's switch, in mm/s.
const FIRM: f64 = 160.0;

/// The seconds before a switch can close again, so that one rattling hit counts once.
const RECOVERY: f64 = 0.03;

/// A hit within this many mm of the seam between two targets is on both.
const SEAM: f64 = 7.0;

#[derive(Component, Debug, Default, Reflect)]
#[reflect(Component)]
pub(crate) struct ImpactSwitch {
    softest_hit: f64,
    kick: f64,
    /// The one segment that works it, if not all do.
    face: Option<Capsule>,
    /// The way that a ball must be going, if it has a back.
    way: Option<DVec2>,
    /// The places where it meets a neighbour that has the same seam.
    seams: Vec<DVec2>,
    works_when_off: bool,
}

impl ImpactSwitch {
    pub fn all_over(kick: f64) -> Self {
        Self { softest_hit: LIGHT, kick, ..default() }
    }

    /// A slingshot's switch, which needs a firmer hit on one face.
    pub fn along(face: Option<Capsule>, kick: f64) -> Self {
        Self { softest_hit: FIRM, kick, face, ..default() }
    }

    /// A target's switch.
    pub fn facing(way: Option<DVec2>, seams: Vec<DVec2>) -> Self {
        Self { way, seams, ..Self::all_over(0.0) }
    }

    pub fn even_when_off(self) -> Self {
        Self { works_when_off: true, ..self }
    }

    /// The share of the kick at the place of a hit. A slingshot's is whole in the middle of its
    /// face and fades to nothing at the ends.
    fn strength(&self, point: DVec2, normal: DVec2) -> Option<f64> {
        let Some(face) = self.face else {
            return self.way.is_none_or(|way| way.dot(normal) < 0.0).then_some(1.0);
        };
        let along = (point - face.start).dot(face.axis) / face.length;
        let on_face = normal.dot(face.axis).abs() < 1e-6
            && face.nearest(point).distance(point) < face.radius + 0.01;
        on_face.then_some((4.0 * along * (1.0 - along)).max(0.0))
    }
}

pub(crate) fn any_hits(hits: Res<Messages<Hit>>) -> bool {
    !hits.is_empty()
}

pub(crate) fn answer_hits(
    (settings, tilt): (Res<Settings>, Res<Tilt>),
    mut hits: MessageReader<Hit>,
    parts: Query<(Entity, &ImpactSwitch, Option<&Powered>)>,
    mut balls: Query<&mut Velocity, Without<Ignored>>,
    mut switches: Switches,
) {
    let is_on = |powered: Option<&Powered>| powered.is_none_or(|powered| powered.0);
    for hit in hits.read().filter(|_| !tilt.0) {
        if let Ok((_, part, powered)) = parts.get(hit.other)
            && (part.works_when_off || is_on(powered))
            && hit.speed >= part.softest_hit
            && switches
                .ticks_since_fired(hit.other)
                .is_none_or(|ticks| ticks >= settings.ticks_in(RECOVERY))
            && let Some(strength) = part.strength(hit.point, hit.normal)
            && let Ok(mut velocity) = balls.get_mut(hit.ball)
        {
            velocity.0 += hit.normal * part.kick * strength;
            switches.fire(hit.other, Some(hit.ball));
            for seam in part.seams.iter().filter(|seam| seam.distance(hit.point) < SEAM) {
                let both = parts
                    .iter()
                    .filter(|(_, other, powered)| other.seams.contains(seam) && is_on(*powered));
                for (other, ..) in both {
                    if switches.ticks_since_fired(other) != Some(0) {
                        switches.fire(other, Some(hit.ball));
                    }
                }
            }
        }
    }
}
