//! Plungers that cannot put a ball in play, found by trying them.

use bevy::math::DVec2;

use super::{Defect, Findings, place};
use crate::{
    lab::Machine,
    level::Level,
    parts::Shooter,
    physics::{Position, Velocity},
};

/// The seconds that a ball is followed for. One that is still away by then is in play.
const LONGEST: f64 = 8.0;
/// Only the first so many plungers are tried.
const MOST_PLUNGERS: usize = 4;

pub(super) fn find(findings: &mut Findings) {
    let level = findings.level;
    let plungers = level.parts_of::<Shooter>();
    let mut machine = Machine::new(level);
    for (part, plunger) in plungers.take(MOST_PLUNGERS) {
        let mut furthest =
            |share: f64| falls_back(&mut machine, level, plunger, share * plunger.speed.max(1.0));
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
            .find(|&speed| falls_back(&mut machine, level, plunger, speed).is_none());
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

/// How far the ball gets, if it comes back to the plunger.
fn falls_back(
    machine: &mut Machine,
    level: &Level,
    plunger: &Shooter,
    speed: f64,
) -> Option<DVec2> {
    let settings = level.settings();
    let ball = machine
        .restart_with_one_ball(level, (Position(plunger.at), Velocity(plunger.direction * speed)));
    let mut furthest = plunger.at;
    for _ in 0..(LONGEST * 30.0) as u32 {
        machine.run(1.0 / 30.0);
        let (&Position(at), velocity) =
            machine.world().get(ball).zip(machine.world().get::<Velocity>(ball))?;
        if at.distance(plunger.at) > furthest.distance(plunger.at) {
            furthest = at;
        } else if at.distance(plunger.at) < settings.ball_radius && velocity.length() < 100.0 {
            return Some(furthest);
        }
    }
    None
}
