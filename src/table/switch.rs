//! The parts that a hit sets off: bumpers, slingshots and targets.

use bevy::{math::DVec2, prelude::*};

use crate::{
    geometry::Capsule,
    level::parts::Scorer,
    physics::{Hit, Settings, Velocity},
    table::TickCount,
};

/// The softest hit, in mm/s, that closes a bumper's or a target's switch, and a slingshot's.
const LIGHT: f64 = 50.0;
const FIRM: f64 = 160.0;

/// The seconds before a switch can close again, so that one rattling hit counts once.
const RECOVERY: f64 = 0.03;

/// Makes a wall score, and perhaps kick, when it is struck hard enough.
#[derive(Component, Debug)]
pub struct Switch {
    softest_hit: f64,
    kick: f64,
    score: u64,
    /// The one segment that works it, if not all do.
    face: Option<Capsule>,
    last_fired: Option<TickCount>,
}

/// A ball set off a part. It lasts until the parts next run.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fired {
    /// The part.
    pub part: Entity,
    /// The ball.
    pub ball: Entity,
    /// What the part is worth.
    pub score: u64,
}

impl Switch {
    /// When it was last set off.
    pub fn last_fired(&self) -> Option<TickCount> {
        self.last_fired
    }

    /// A bumper or a target, which works all over.
    pub(super) fn all_over(&Scorer { kick, score, .. }: &Scorer) -> Self {
        Self { softest_hit: LIGHT, kick, score, face: None, last_fired: None }
    }

    /// A slingshot, which works along its first segment.
    pub(super) fn slingshot(scorer: &Scorer) -> Self {
        Self { softest_hit: FIRM, face: scorer.wall.capsules().next(), ..Self::all_over(scorer) }
    }

    /// The share of the kick at the place of a hit. A slingshot's is whole in the middle of its
    /// face and fades to nothing at the ends.
    fn strength(&self, point: DVec2, normal: DVec2) -> Option<f64> {
        let Some(face) = self.face else {
            return Some(1.0);
        };
        let along = (point - face.start).dot(face.axis) / face.length;
        let on_face = normal.dot(face.axis).abs() < 1e-6
            && face.nearest(point).distance(point) < face.radius + 0.01;
        on_face.then_some((4.0 * along * (1.0 - along)).max(0.0))
    }
}

pub(super) fn fire_switches(
    (settings, now): (Res<Settings>, Res<TickCount>),
    mut hits: MessageReader<Hit>,
    mut switches: Query<&mut Switch>,
    mut balls: Query<&mut Velocity>,
    mut fired: ResMut<Messages<Fired>>,
) {
    fired.clear();
    for hit in hits.read() {
        if let Ok(mut switch) = switches.get_mut(hit.other)
            && hit.speed >= switch.softest_hit
            && switch.last_fired.is_none_or(|then| now.0 - then.0 >= settings.ticks_in(RECOVERY))
            && let Some(strength) = switch.strength(hit.point, hit.normal)
            && let Ok(mut velocity) = balls.get_mut(hit.ball)
        {
            velocity.0 += hit.normal * switch.kick * strength;
            switch.last_fired = Some(*now);
            fired.write(Fired { part: hit.other, ball: hit.ball, score: switch.score });
        }
    }
}
