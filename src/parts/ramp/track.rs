//! A ball on a ramp. Each section of a ramp is a layer of its own, and a weak shot rolls back down.

use super::{
    End, Ramp,
    heights::{CLIMB, FALL},
    rolling::{Incline, Rider},
};
use crate::{
    geometry::{Capsule, angle_between},
    parts::{
        cabinet::{Behaviour, Captured, ClimbWork, Passage, Trip},
        kind::prelude::*,
    },
    physics::{FreeBalls, Settings, Spin},
};

/// The true gravity on a rolling ball, in mm/s². The table's own is only its slope's share.
const GRAVITY: f64 = 9810.0 * 5.0 / 7.0;

/// The rails of a section run on into the next by this many of its widths.
const OVERLAP: f64 = 0.6;

/// A ramp's `friction` is the share of its speed that a ball loses in this many mm of straight track.
const FRICTION_LENGTH: f64 = 100.0;
/// A ball over a hole has been stopped when it is going on more slowly than this, in mm/s.
const STOPPED: f64 = 1.0;

#[derive(Component, Reflect)]
#[reflect(Component)]
pub(in crate::parts) struct Track {
    slopes: Vec<Slope>,
    width: f64,
    exit: DVec2,
    ending: End,
    /// The most speed that a ball keeps as it leaves for a floor, in mm/s.
    exit_speed: f64,
}

/// A straight piece of a ramp's middle.
#[derive(Reflect)]
struct Slope {
    piece: Capsule,
    layer: Layer,
    /// The [`ClimbWork`] of a ball at each end.
    lifts: [f64; 2],
    /// The rate at which friction takes a ball's speed, per mm.
    drag: f64,
    /// The acceleration along it while [`Behaviour::ramps_make_energy`], in mm/s².
    unpaid_pull: f64,
}

impl Track {
    fn new(part: &Ramp, first: Layer) -> Self {
        let (length, profile, mut along) = (part.middle.length(), part.profile(), 0.0);
        // A branch starts at the top.
        let climb = if part.mouth.is_some() { CLIMB * length } else { 0.0 };
        let (lift, mut slopes) = (GRAVITY * part.rise, Vec::new());
        let turns = turns(&part.middle);
        for (segment, (a, b)) in part.middle.segments().enumerate() {
            let bends =
                profile.bends().map(|share| a.move_towards(b, (share * length - along).max(0.0)));
            let points = Vec::from_iter([a].into_iter().chain(bends).chain([b]));
            let curvature = turns[segment].midpoint(turns[segment + 1]) / a.distance(b);
            let pieces =
                points.windows(2).enumerate().filter(|(_, ends)| ends[0].distance(ends[1]) > 1e-6);
            slopes.extend(pieces.map(|(place, ends)| {
                Slope {
                    piece: Capsule::new(ends[0], ends[1], 0.0),
                    layer: part.layer_of(first, segment),
                    lifts: [ends[0], ends[1]]
                        .map(|at| GRAVITY * profile.at((along + a.distance(at)) / length)),
                    drag: part.friction * (1.0 / FRICTION_LENGTH + curvature),
                    unpaid_pull: if place == 0 && climb > 0.0 {
                        -lift / climb
                    } else {
                        FALL * lift / (length - climb)
                    },
                }
            }));
            along += a.distance(b);
        }
        let exit_speed = match part.ending {
            End::Brake => part.exit_speed,
            End::Hole => 0.0,
            End::Open => f64::MAX,
        };
        let width = part.rails[0].points()[0].distance(part.middle.points[0]).max(part.width);
        Self { slopes, width, exit: part.end(), ending: part.ending, exit_speed }
    }

    /// The piece under a ball, if the ball is on this ramp.
    fn slope_under(&self, layer: Layer, at: DVec2) -> Option<&Slope> {
        let off = |slope: &&Slope| slope.piece.nearest(at).distance_squared(at);
        let own = self.slopes.iter().filter(|slope| slope.layer == layer);
        own.min_by(|a, b| off(a).total_cmp(&off(b)))
            .filter(|slope| off(slope) < self.width * self.width)
    }
}

/// The radians that a line turns by at each of its points.
fn turns(line: &Polyline) -> Vec<f64> {
    let corners =
        line.points.windows(3).map(|at| angle_between(at[1] - at[0], at[2] - at[1]).abs());
    [0.0].into_iter().chain(corners).chain([0.0]).collect()
}

impl Slope {
    fn incline(&self, at: DVec2) -> Incline {
        let (Capsule { start, axis, length, .. }, [first, last]) = (self.piece, self.lifts);
        let lift = first.lerp(last, self.piece.nearest(at).distance(start) / length);
        Incline { axis, pull: (first - last) / length, lift }
    }
}

pub(super) fn spawn(ramp: &Ramp, entity: &mut EntityWorldMut) {
    let (part, layers, last) = (entity.id(), Layers::of(entity), ramp.middle.points.len() - 1);
    let layer_of = |segment| ramp.layer_of(layers.own, segment);
    let ends = [
        (layers.on, ramp.across(0, 1.0), Passage::Up(layers.own)),
        (layers.own, ramp.across(0, -1.0), Passage::Along(layers.on)),
    ];
    let off = (ramp.ending != End::Hole)
        .then(|| (layer_of(last - 1), ramp.across(last, 1.0), Passage::Off));
    let cuts = ramp.cuts.iter().flat_map(|&cut| {
        [(cut - 1, 1.0, cut), (cut, -1.0, cut - 1)].map(|(from, onward, to)| {
            (layer_of(from), ramp.across(cut, onward), Passage::Along(layer_of(to)))
        })
    });
    let sensors = ends
        .into_iter()
        .chain(off)
        .chain(cuts)
        .map(|(on, wire, to)| Sensor::new(part, on, wire, Some(to)));
    entity.resource_mut::<Sensors>().all.extend(sensors);
    entity.insert(Track::new(ramp, layers.own));

    let bounds = Vec::from_iter([0].into_iter().chain(ramp.cuts.iter().copied()).chain([last]));
    for (section, rail) in
        bounds.windows(2).flat_map(|section| ramp.rails.iter().map(move |rail| (section, rail)))
    {
        let (points, overlap) = (rail.points(), OVERLAP * ramp.width);
        let before = Polyline::new(points[..=section[0]].iter().rev().copied().collect(), false);
        let after = Polyline::new(points[section[1]..].into(), false);
        let run = (before.up_to(overlap).points.into_iter().rev())
            .chain(points[section[0]..=section[1]].iter().copied())
            .chain(after.up_to(overlap).points);
        let wall = Wall { line: Polyline::new(run.collect(), false), ..rail.clone() };
        entity.with_child((wall, layer_of(section[0])));
    }
    if let Some(pad) = ramp.stop() {
        entity.with_child((pad, layer_of(last - 1)));
    }
}

/// Whether a ball is on a ramp, or has just been taken off one. An edit may have removed that ramp.
pub(in crate::parts) fn is_in_use(balls: Query<(&Layer, Has<ClimbWork>), With<Ball>>) -> bool {
    balls.iter().any(|(layer, has_climbed)| has_climbed || matches!(layer, Layer::Ramp(_)))
}

pub(in crate::parts) fn is_crossed(sensors: Res<Sensors>) -> bool {
    sensors.trips.iter().any(|trip| trip.leads_to.is_some())
}

type Kinematics<'a> = (&'a mut Position, &'a mut Velocity, &'a mut Roll, Option<&'a mut ClimbWork>);

/// Trips the end of each ramp whose pad has stopped a ball over its hole.
pub(in crate::parts) fn drop_through(
    ramps: Query<(Entity, &Track)>,
    balls: FreeBalls<(Entity, &Ball, &Layer, &Position, &Velocity)>,
    mut sensors: ResMut<Sensors>,
) {
    for (ball, size, &layer, &Position(at), velocity) in
        balls.iter().filter(|(_, _, layer, ..)| matches!(layer, Layer::Ramp(_)))
    {
        let is_stopped_over_hole = |track: &Track, last: &Slope| {
            last.layer == layer
                && at.distance(track.exit) < track.width
                && (at - track.exit).dot(last.piece.axis).abs() < size.radius / 2.0
                && velocity.dot(last.piece.axis) < STOPPED
        };
        let mut holes = ramps.iter().filter(|(_, track)| track.ending == End::Hole);
        if let Some((part, _)) = holes.find(|(_, track)| {
            track.slopes.last().is_some_and(|last| is_stopped_over_hole(track, last))
        }) {
            sensors.trips.push(Trip { part, ball, at, leads_to: Some(Passage::Off) });
        }
    }
}

/// Speeds and slows each ball that is on a ramp.
pub(in crate::parts) fn climb(
    (beat, sensors): (Res<Beat>, Res<Sensors>),
    (settings, behaviour): (Res<Settings>, Res<Behaviour>),
    ramps: Query<&Track>,
    mut balls: Query<(Entity, &Layer, Has<Captured>, Kinematics), Without<Dragging>>,
    mut commands: Commands,
) {
    let Some(seconds) = beat.seconds() else { return };
    for (ball, &layer, is_captured, (position, mut velocity, mut roll, lift)) in &mut balls {
        if !matches!(layer, Layer::Ramp(_)) {
            if lift.is_some() {
                commands.entity(ball).try_remove::<ClimbWork>();
            }
            continue;
        }
        if sensors.trips.iter().any(|trip| trip.ball == ball) {
            continue;
        }
        let mut rider = Rider { velocity: &mut velocity, roll: &mut roll, settings: &settings };
        match (ramps.iter().find_map(|ramp| ramp.slope_under(layer, position.0)), lift) {
            (None, _) if is_captured => {}
            // An edit has taken the ramp from under it.
            (None, _) => drop(commands.entity(ball).insert(Layer::Playfield)),
            (Some(slope), _) if behaviour.ramps_make_energy() => {
                rider.set(*rider.velocity + slope.piece.axis * slope.unpaid_pull * seconds);
            }
            (Some(slope), Some(mut lift)) => {
                rider.grip();
                rider.climb(&mut lift, slope.incline(position.0), seconds);
                rider.slow(slope.drag, seconds);
            }
            // An up-kicker has raised it.
            (Some(slope), None) => {
                commands.entity(ball).insert(ClimbWork(slope.incline(position.0).lift));
            }
        }
    }
}

/// Moves each ball that has crossed an end of a ramp, or of one of its sections, to its next layer.
pub(in crate::parts) fn pass(
    (sensors, settings, behaviour): (Res<Sensors>, Res<Settings>, Res<Behaviour>),
    ramps: Query<(&Track, &Layers)>,
    mut balls: Query<(&Layer, &mut Spin, Kinematics), (Without<Dragging>, Without<Captured>)>,
    mut switches: Switches,
    mut commands: Commands,
) {
    for trip in &sensors.trips {
        let (Some(passage), Ok((ramp, layers)), Ok((&from, mut spin, ball))) =
            (trip.leads_to, ramps.get(trip.part), balls.get_mut(trip.ball))
        else {
            continue;
        };
        let (mut position, mut velocity, mut roll, lift) = ball;
        let mut rider = Rider { velocity: &mut velocity, roll: &mut roll, settings: &settings };
        // It drops through a hole at the very end, so the level decides where it lands.
        let (to, at, slope) = match passage {
            Passage::Up(layer) | Passage::Along(layer) => (layer, trip.at, None),
            Passage::Off => (layers.exit, ramp.exit, ramp.slopes.last()),
        };
        let [was_raised, is_raised] = [from, to].map(|layer| matches!(layer, Layer::Ramp(_)));
        let mut ball = commands.entity(trip.ball);
        if !behaviour.ramps_make_energy() {
            rider.grip();
            rider.shift(at - position.0);
            if !was_raised {
                ball.insert(ClimbWork(0.0));
            } else if let Some(lift) = lift.filter(|_| !is_raised) {
                rider.gain(lift.0 - slope.map_or(0.0, |last| last.lifts[1]));
                ball.remove::<ClimbWork>();
            }
        }
        position.0 = at;
        ball.insert(to);
        if let Some(last) = slope {
            let most =
                if is_raised && ramp.ending != End::Hole { f64::MAX } else { ramp.exit_speed };
            rider.set(last.piece.axis * rider.velocity.length().min(most));
            spin.0 = 0.0;
            switches.fire(trip.part, Some(trip.ball));
        }
    }
}
