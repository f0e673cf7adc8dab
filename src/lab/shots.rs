//! The shots that each flipper can make, found by making them.

use bevy::{math::DVec2, prelude::*};

use super::Machine;
use crate::{
    geometry::{Polyline, tolerance::CONTACT_MARGIN},
    level::{Level, PartId},
    parts::kind::Part,
    physics::{Ball, Flipper, Hit, Layer, Position, Roll, Spin, Velocity},
    table::Fired,
};

const SHOTS: u32 = 64;
/// The most flippers of a table that are tried.
const MOST_FLIPPERS: usize = 24;
/// The longest that a shot is followed, in seconds.
const LONGEST: f64 = 2.5;
/// The seconds that a captive ball gets to run up its lane.
const CAPTIVE_RUN: f64 = 0.3;
/// A shot is over once a wall has turned the ball back by this share of its speed.
const SPENT: f64 = 0.6;

/// The shots of one flipper, from the earliest flip to the latest.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fan {
    /// The flipper.
    pub flipper: PartId,
    /// Its shots.
    pub shots: Vec<Shot>,
}

/// A flip of a ball that has rolled down from the cradle.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shot {
    /// How far the ball is from the pivot when the button is pressed, in mm along the bat.
    pub along: f64,
    /// The scoring parts that it sets off, until it first strikes something squarely.
    pub hits: Vec<PartId>,
    pub(crate) path: Polyline,
}

/// A sentence about the flippers that [`fans`] leaves out, if it leaves out any.
pub(crate) fn unfanned(level: &Level) -> Option<String> {
    let count = level.parts_of::<Flipper>().count();
    let words =
        format!("the shots of only the first {MOST_FLIPPERS} of {count} flippers are tried");
    (count > MOST_FLIPPERS).then_some(words)
}

/// The fan of each of a level's flippers, up to the 24th.
pub fn fans(level: &Level) -> Vec<Fan> {
    let mut machine = Machine::new(level);
    let flippers = level.parts_of::<Flipper>();
    let fan = |(part, flipper): (&Part, &Flipper)| {
        let places = (1..=SHOTS)
            .map(|step| flipper.length * (0.1 + 0.95 * f64::from(step) / f64::from(SHOTS)));
        Fan {
            flipper: part.id.clone(),
            shots: places
                .map(|along| shoot(&mut machine, level, (flipper, part.layers.on), along))
                .collect(),
        }
    };
    flippers.take(MOST_FLIPPERS).map(fan).collect()
}

fn shoot(
    machine: &mut Machine,
    level: &Level,
    (flipper, on): (&Flipper, Layer),
    along: f64,
) -> Shot {
    let (settings, (normal, downhill)) = (level.settings(), flipper.resting_face());
    let at = flipper.pivot
        + downhill * along
        + normal * (flipper.base_radius + settings.ball_radius + CONTACT_MARGIN);
    // On a slope it has rolled on the playfield too, which takes another 0.4 of its inertia.
    let rolls = settings.is_realistic();
    let pull = settings.gravity.dot(downhill).max(0.0);
    let speed = (2.0 * along * pull * 5.0 / if rolls { 9.0 } else { 7.0 }).sqrt();
    let (velocity, spin) =
        (downhill * speed, Spin(-flipper.sense() * speed / settings.ball_radius));
    let roll = Roll(if rolls { velocity } else { DVec2::ZERO });
    let ball =
        machine.restart_with_one_ball(level, (Position(at), on, Velocity(velocity), spin, roll));
    machine.press(flipper.button);
    let (mut hits, mut points) = (Vec::new(), vec![at]);
    for tick in 0..settings.ticks_in(LONGEST) {
        let before =
            machine.world().get::<Velocity>(ball).map_or(0.0, |velocity| velocity.length());
        machine.tick();
        let world = machine.world();
        let fired = machine.messages::<Fired>().filter(|fired| fired.ball.is_some());
        hits.extend(fired.filter_map(|fired| world.get::<PartId>(fired.part).cloned()));
        let Some((&Position(at), &layer)) = world.get(ball).zip(world.get::<Layer>(ball)) else {
            break;
        };

        let is_away = tick > settings.ticks_in(0.1);
        let stops = |hit: &Hit| {
            let on_flipper = world.get::<Flipper>(hit.other).is_some();
            if on_flipper {
                is_away
            } else {
                hit.speed > SPENT * before && !matches!(layer, Layer::Ramp(_))
            }
        };
        let is_over = layer == Layer::Sunk || machine.messages::<Hit>().any(stops);
        if is_over
            || points
                .last()
                .is_some_and(|last: &DVec2| last.distance(at) > settings.ball_radius / 2.0)
        {
            points.push(at);
        }
        if is_over {
            break;
        }
    }
    // A captive ball that it has struck scores a moment later.
    if machine.messages::<Hit>().any(|hit| machine.world().get::<Ball>(hit.other).is_some()) {
        for _ in 0..settings.ticks_in(CAPTIVE_RUN) {
            machine.tick();
            let fired =
                machine.messages::<Fired>().filter(|fired| fired.ball.is_some_and(|by| by != ball));
            hits.extend(
                fired.filter_map(|fired| machine.world().get::<PartId>(fired.part).cloned()),
            );
        }
    }
    machine.release(flipper.button);
    Shot { along, hits, path: Polyline::new(points, false) }
}
