//! Plungers that cannot put a ball in play, found by trying them.

use bevy::{math::DVec2, prelude::*};

use super::{Defect, Findings, place, ramps::crossing};
use crate::{
    geometry::Capsule,
    lab::Machine,
    level::{Level, PartId},
    media::drawing::bounds,
    parts::{Captive, Ramp, Shooter, Toy},
    physics::{Ball, Layer, Position, Velocity},
};

/// The seconds that a ball is followed for. One that is still away by then is in play.
const LONGEST: f64 = 8.0;
/// A ball that climbs this many radii again, after it has fallen, has been sent back by the table.
const CLIMB_RADII: f64 = 4.0;
/// The most plungers that are tried.
const MOST_PLUNGERS: usize = 4;

/// The most toys and captive balls in one trial, since they are slow to play. Those first on the
/// ball's way are kept.
const MOST_MOVERS: usize = 16;

pub(super) fn find(findings: &mut Findings) {
    let level = findings.level;
    if level.plungers().count() > MOST_PLUNGERS {
        let cause = format!("only the first {MOST_PLUNGERS} plungers were tried");
        findings.omit(cause, "try the others with `pinball trace`");
    }
    let mut trial = Trial::new(level);
    for (part, plunger) in level.parts_of::<Shooter>().take(MOST_PLUNGERS) {
        trial.choose_movers(plunger);
        let mut furthest = |share: f64| trial.falls_back(plunger, share * plunger.speed.max(1.0));
        // A full plunge may just happen to bounce back in.
        let Some(at) = furthest(1.0)
            .filter(|_| [0.93, 0.85, 0.7].into_iter().all(|share| furthest(share).is_some()))
        else {
            continue;
        };
        let speeds =
            std::iter::successors(Some(plunger.speed.max(100.0)), |speed| Some(speed * 1.15));
        let enough = speeds
            .take_while(|&speed| speed <= level.settings().max_speed)
            .find(|&speed| trial.falls_back(plunger, speed).is_none());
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

/// A table on which plunges are played.
struct Trial<'a> {
    level: &'a Level,
    machine: Machine,
    /// The ramps that cross themselves, which have a finding of their own.
    crossed: Vec<Layer>,
    /// The toys and the captive balls, each with a disc that holds all of its moves.
    movers: Vec<(PartId, Capsule)>,
    /// The ids of those that are left in a plunge.
    kept: Vec<PartId>,
    /// Where the ball went in the last plunge.
    path: Vec<DVec2>,
}

impl<'a> Trial<'a> {
    fn new(level: &'a Level) -> Self {
        let radius = level.settings().ball_radius;
        let crossed = level.parts_of::<Ramp>().filter(|(_, ramp)| crossing(ramp, radius).is_some());
        let movers = level.parts().iter().filter_map(|part| {
            let (id, (min, max)) = match part.get::<Captive>() {
                Some(captive) => {
                    (part.id.captive(), bounds([captive.rest, captive.end].into_iter(), radius))
                }
                None => (part.id.clone(), part.get::<Toy>()?.bounds()),
            };
            Some((id, Capsule::new(min.midpoint(max), min.midpoint(max), min.distance(max) / 2.0)))
        });
        Self {
            level,
            machine: Machine::new(level),
            crossed: crossed.map(|(part, _)| part.layers.own).collect(),
            movers: movers.collect(),
            kept: Vec::new(),
            path: Vec::new(),
        }
    }

    fn choose_movers(&mut self, plunger: &Shooter) {
        self.kept.clear();
        if self.movers.len() <= MOST_MOVERS {
            return self.kept.extend(self.movers.iter().map(|(id, _)| id.clone()));
        }
        self.falls_back(plunger, plunger.speed);
        let radius = self.level.settings().ball_radius;
        let met = self.movers.iter().filter_map(|(id, disc)| {
            let mut steps = self.path.windows(2).map(|step| Capsule::new(step[0], step[1], 0.0));
            let meets = |step: Capsule| {
                step.nearest(disc.start).distance(disc.start) < disc.radius + radius
            };
            Some((steps.position(meets)?, id))
        });
        let mut met = Vec::from_iter(met);
        met.sort();
        self.kept.extend(met.into_iter().take(MOST_MOVERS).map(|(_, id)| id.clone()));
    }

    /// Starts the table again, with one ball that has been shot and the movers that are kept.
    fn shoot(&mut self, plunger: &Shooter, speed: f64) -> Entity {
        let motion = (Position(plunger.at), Velocity(plunger.direction * speed));
        let ball = self.machine.restart_with_one_ball(self.level, motion);
        let world = self.machine.world_mut();
        let mut movers = world.query_filtered::<(Entity, &PartId), Or<(With<Toy>, With<Ball>)>>();
        let spare =
            movers.iter(world).filter(|&(mover, id)| mover != ball && !self.kept.contains(id));
        for mover in Vec::from_iter(spare.map(|(mover, _)| mover)) {
            world.despawn(mover);
        }
        ball
    }

    /// How far the ball gets, if it just falls back to the plunger.
    fn falls_back(&mut self, plunger: &Shooter, speed: f64) -> Option<DVec2> {
        let (settings, ball) = (self.level.settings(), self.shoot(plunger, speed));
        let Self { machine, crossed, path, .. } = self;
        *path = vec![plunger.at];
        let (mut furthest, reach) = (plunger.at, CLIMB_RADII * settings.ball_radius);
        let height = |at: DVec2| -at.dot(settings.gravity.normalize_or_zero());
        // The greatest height so far, and the least since then.
        let (mut top, mut dip) = (height(plunger.at), plunger.at);
        for _ in 0..(LONGEST * 30.0) as u32 {
            machine.run(1.0 / 30.0);
            let (&Position(at), velocity) =
                machine.world().get(ball).zip(machine.world().get::<Velocity>(ball))?;
            path.push(at);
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
}
