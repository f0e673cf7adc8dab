//! Follows each flip that the autoplayer aims, and counts what comes of it.

use bevy::{math::DVec2, prelude::*};
use serde::Serialize;

use crate::{
    parts::{
        Captive,
        cabinet::{Passage, Powered, Sensors},
    },
    physics::{Flipper, Layer, Position, Settings, Velocity},
    table::{BallId, BallLost, Fired, PartIndex, Table, TickCount},
};

/// A flip is over after this many seconds. A flipper that meets the ball before then is still making it.
const STROKE: f64 = 0.25;
/// A flip that changes the ball's velocity by this many mm/s has struck it.
const STRUCK: f64 = 600.0;
/// A shot that takes longer than this many seconds is luck.
const LONGEST_SHOT: f64 = 4.0;

/// What came of the flips that were aimed at one part.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ShotTally {
    /// The flips that struck the ball.
    pub attempts: u64,
    /// Those that set the part off, before the ball had bounced off any other.
    pub makes: u64,
    /// Those that went up the ramp, and rolled back out.
    pub rejects: u64,
    /// The makes after which the ball drained before it came to a flipper.
    pub drains_after_makes: u64,
    /// The misses after which it did.
    pub drains_after_misses: u64,
}

impl std::ops::Add for ShotTally {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            attempts: self.attempts + other.attempts,
            makes: self.makes + other.makes,
            rejects: self.rejects + other.rejects,
            drains_after_makes: self.drains_after_makes + other.drains_after_makes,
            drains_after_misses: self.drains_after_misses + other.drains_after_misses,
        }
    }
}

#[derive(Resource)]
pub(super) struct Attempts {
    /// By the part's number.
    pub tallies: Vec<ShotTally>,
    open: Vec<Attempt>,
}

struct Attempt {
    ball: Entity,
    id: BallId,
    part: PartIndex,
    /// When it was aimed, and later when the ball was struck.
    since: TickCount,
    /// The ball's velocity when it was aimed.
    velocity: DVec2,
    stage: Stage,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Aimed,
    OnItsWay,
    Made,
    Missed,
}

impl Attempts {
    pub fn new(parts: usize) -> Self {
        Self { tallies: vec![default(); parts], open: Vec::new() }
    }

    pub fn begin_game(&mut self) {
        self.open.clear();
    }

    /// Notes that a flip is about to be made. It counts once it strikes the ball, unless its part
    /// is off or down.
    pub fn aim(world: &mut World, ball: Entity, part: PartIndex) {
        if world.get(world.resource::<Table>().entities[part.0]) == Some(&Powered(false)) {
            return;
        }
        let Some((&id, &Velocity(velocity))) = world.get(ball).zip(world.get(ball)) else { return };
        let since = *world.resource();
        world.resource_mut::<Self>().open.push(Attempt {
            ball,
            id,
            part,
            since,
            velocity,
            stage: Stage::Aimed,
        });
    }
}

pub(super) fn follow(
    attempts: ResMut<Attempts>,
    (table, settings, now, sensors): (Res<Table>, Res<Settings>, Res<TickCount>, Res<Sensors>),
    (fired, lost): (Res<Messages<Fired>>, Res<Messages<BallLost>>),
    (flippers, parts, balls): (Query<&Flipper>, Query<&PartIndex>, Query<(&Position, &Velocity)>),
) {
    let Attempts { tallies, open } = attempts.into_inner();
    open.retain_mut(|attempt| {
        let (tally, ball) = (&mut tallies[attempt.part.0], attempt.ball);
        let age = (now.0 - attempt.since.0) as f64 * settings.tick_seconds();
        let motion = balls.get(ball).ok();
        let is_on_flipper = |Position(at): &Position| {
            flippers.iter().any(|flipper| {
                let offset = at - flipper.pivot;
                offset.length() < flipper.length + settings.ball_radius
                    && offset.dot(flipper.resting_face().0) > 0.0
            })
        };
        if attempt.stage == Stage::Aimed {
            let is_flipped =
                motion.is_some_and(|(_, velocity)| velocity.distance(attempt.velocity) > STRUCK);
            if is_flipped {
                (attempt.stage, attempt.since, tally.attempts) =
                    (Stage::OnItsWay, *now, tally.attempts + 1);
            }
            return is_flipped || age < STROKE;
        }
        if attempt.stage == Stage::OnItsWay {
            let set_off = || {
                let fired = fired.iter_current_update_messages();
                fired.filter_map(|fired| Some((*parts.get(fired.part).ok()?, fired.ball? == ball)))
            };
            let is_struck = |(part, by_ball): (PartIndex, bool)| {
                by_ball && table.level().parts()[part.0].is_struck()
            };
            let is_rejected = sensors.trips.iter().any(|trip| {
                let is_out = matches!(
                    trip.leads_to,
                    Some(Passage::Along(Layer::Playfield | Layer::Deck(_)))
                );
                is_out && trip.ball == ball && parts.get(trip.part) == Ok(&attempt.part)
            });
            // A captive ball scores on behalf of the ball that struck it.
            let is_captive = table.level().parts()[attempt.part.0].is::<Captive>();
            if set_off().any(|(part, by_ball)| part == attempt.part && (by_ball || is_captive)) {
                (attempt.stage, tally.makes) = (Stage::Made, tally.makes + 1);
            } else if is_rejected || age > LONGEST_SHOT || set_off().any(is_struck) {
                (attempt.stage, tally.rejects) =
                    (Stage::Missed, tally.rejects + u64::from(is_rejected));
            }
        }
        let is_lost = lost.iter_current_update_messages().any(|lost| lost.ball == attempt.id);
        match attempt.stage {
            Stage::Made => tally.drains_after_makes += u64::from(is_lost),
            Stage::Aimed | Stage::OnItsWay | Stage::Missed => {
                tally.drains_after_misses += u64::from(is_lost)
            }
        }
        let is_back = age > STROKE && motion.is_some_and(|(at, _)| is_on_flipper(at));
        !is_lost && !is_back
    });
}
