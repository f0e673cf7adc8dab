//! Plungers that cannot put a ball in play, found by trying them.

use bevy::math::DVec2;

use super::{Defect, Findings, place, ramps::crossing};
use crate::{
    lab::Machine,
    level::Level,
    parts::{Ramp, Shooter},
    physics::{Layer, Position, Velocity},
};

/// The seconds that a ball is followed for. One that is still away by then is in play.
const LONGEST: f64 = 8.0;
/// A ball that climbs this many radii again, after it has fallen, has been sent back by the table.
const CLIMB_RADII: f64 = 4.0;
/// Only the first so many plungers are tried.
const MOST_PLUNGERS: usize = 4;

pub(super) fn find(findings: &mut Findings) {
    let level = findings.level;
    let plungers = level.parts_of::<Shooter>();
    let mut machine = Machine::new(level);
    let is_crossed =
        |&(_, ramp): &(_, &Ramp)| crossing(ramp, level.settings().ball_radius).is_some();
    let crossed = level.parts_of::<Ramp>().filter(is_crossed).map(|(part, _)| part.layers.own);
    let table = (level, &Vec::from_iter(crossed)[..]);
    for (part, plunger) in plungers.take(MOST_PLUNGERS) {
        let mut furthest =
            |share: f64| falls_back(&mut machine, table, plunger, share * plunger.speed.max(1.0));
        // A full plunge may just happen to bounce back in.
        let Some(at) = furthest(1.0)
            .filter(|_| [0.93, 0.85, 0.7].into_iter().all(|it| furthest(it).is_some()))
        else {
            continue;
        };
        let speeds =
            std::iter::successors(Some(plunger.speed.max(100.0)), |speed| Some(speed * 1.15));
        let enough = speeds
            .take_while(|&speed| speed <= level.settings().max_speed)
            .find(|&speed| falls_back(&mut machine, table, plunger, speed).is_none());
        let help = match enough {
            Some(speed) => format!("raise its `speed` to {} or more", (speed / 50.0).ceil() * 50.0),
            None => "no `speed` is enough: look for something across the lane, or a gate the wrong way round".into(),
        };
        let cause = format!(
            "`{}` cannot clear its lane: after a full pull the ball gets to {} and falls back",
            part.id,
            place(at)
        );
        findings.add_at(Defect::WeakPlunger, at, &[part], cause, &help);
    }
}

/// How far the ball gets, if it just falls back to the plunger. A ramp that crosses itself has a
/// finding of its own.
fn falls_back(
    machine: &mut Machine,
    (level, crossed): (&Level, &[Layer]),
    plunger: &Shooter,
    speed: f64,
) -> Option<DVec2> {
    let settings = level.settings();
    let ball = machine
        .restart_with_one_ball(level, (Position(plunger.at), Velocity(plunger.direction * speed)));
    let (mut furthest, reach) = (plunger.at, CLIMB_RADII * settings.ball_radius);
    let height = |at: DVec2| -at.dot(settings.gravity.normalize_or_zero());
    // The greatest height so far, and the least since then.
    let (mut top, mut dip) = (height(plunger.at), plunger.at);
    for _ in 0..(LONGEST * 30.0) as u32 {
        machine.run(1.0 / 30.0);
        let (&Position(at), velocity) =
            machine.world().get(ball).zip(machine.world().get::<Velocity>(ball))?;
        if height(at) > top && top - height(dip) < reach {
            (top, dip) = (height(at), at);
        } else if height(at) < height(dip) {
            dip = at;
        } else if height(at) - height(dip) > reach && dip.distance(plunger.at) > reach {
            return None;
        }
        if machine.world().get(ball).is_some_and(|layer| crossed.contains(layer)) {
            return None;
        }
        if at.distance(plunger.at) > furthest.distance(plunger.at) {
            furthest = at;
        } else if at.distance(plunger.at) < settings.ball_radius && velocity.length() < 100.0 {
            return Some(furthest);
        }
    }
    None
}
