//! A ball on a ramp. Each section of a ramp is a layer of its own, and a weak shot rolls back down.

use super::{
    Ramp,
    heights::{CLIMB, FALL},
    rolling::{Incline, Rider},
};
use crate::{
    geometry::Capsule,
    parts::{
        cabinet::{Behaviour, Captured, ClimbWork, Passage},
        kind::prelude::*,
    },
    physics::{Settings, Spin},
};

/// The true gravity on a rolling ball, in mm/s². The table's own is only its slope's share.
const GRAVITY: f64 = 9810.0 * 5.0 / 7.0;

/// The rails of a section run on into the next by this many of its widths.
const OVERLAP: f64 = 0.6;

#[derive(Component, Reflect)]
#[reflect(Component)]
pub(in crate::parts) struct Track {
    slopes: Vec<Slope>,
    width: f64,
    exit: DVec2,
    exit_speed: f64,
}

/// A straight piece of a ramp's middle.
#[derive(Reflect)]
struct Slope {
    piece: Capsule,
    layer: Layer,
    /// The [`ClimbWork`] of a ball at each end.
    lifts: [f64; 2],
    /// The acceleration along it while [`Behaviour::ramps_make_energy`], in mm/s².
    unpaid_pull: f64,
}

impl Track {
    fn new(part: &Ramp, first: Layer) -> Self {
        let (length, profile, mut along) = (part.middle.length(), part.profile(), 0.0);
        // A branch starts at the top.
        let climb = if part.mouth.is_some() { CLIMB * length } else { 0.0 };
        let (lift, mut slopes) = (GRAVITY * part.rise, Vec::new());
        for (segment, (a, b)) in part.middle.segments().enumerate() {
            let (crest, layer) =
                (a.move_towards(b, (climb - along).max(0.0)), part.layer_of(first, segment));
            let pieces = [(a, crest, -lift / climb), (crest, b, FALL * lift / (length - climb))];
            let pieces = pieces.into_iter().filter(|(from, to, _)| from.distance(*to) > 1e-6);
            slopes.extend(pieces.map(|(from, to, unpaid_pull)| Slope {
                piece: Capsule::new(from, to, 0.0),
                layer,
                lifts: [from, to].map(|at| GRAVITY * profile.at((along + a.distance(at)) / length)),
                unpaid_pull,
            }));
            along += a.distance(b);
        }
        Self { slopes, width: part.width, exit: part.end(), exit_speed: part.exit_speed }
    }

    /// The piece under a ball, if the ball is on this ramp.
    fn slope_under(&self, layer: Layer, at: DVec2) -> Option<&Slope> {
        let off = |slope: &&Slope| slope.piece.nearest(at).distance_squared(at);
        let own = self.slopes.iter().filter(|slope| slope.layer == layer);
        own.min_by(|a, b| off(a).total_cmp(&off(b)))
            .filter(|slope| off(slope) < self.width * self.width)
    }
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
        (layer_of(last - 1), ramp.across(last, 1.0), Passage::Off),
    ];
    let cuts = ramp.cuts.iter().flat_map(|&cut| {
        [(cut - 1, 1.0, cut), (cut, -1.0, cut - 1)].map(|(from, onward, to)| {
            (layer_of(from), ramp.across(cut, onward), Passage::Along(layer_of(to)))
        })
    });
    let sensors =
        ends.into_iter().chain(cuts).map(|(on, wire, to)| Sensor::new(part, on, wire, Some(to)));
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
}

/// Whether there is a ramp, or a ball that an edit has left on a ramp that has gone.
pub(in crate::parts) fn is_in_use(tracks: Query<&Track>, balls: Query<&Layer, With<Ball>>) -> bool {
    !tracks.is_empty() || balls.iter().any(|layer| matches!(layer, Layer::Ramp(_)))
}

pub(in crate::parts) fn is_crossed(sensors: Res<Sensors>) -> bool {
    sensors.trips.iter().any(|trip| trip.leads_to.is_some())
}

type Kinematics<'a> = (&'a mut Position, &'a mut Velocity, &'a mut Roll, Option<&'a mut ClimbWork>);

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
            let most = if is_raised { f64::MAX } else { ramp.exit_speed };
            rider.set(last.piece.axis * rider.velocity.length().min(most));
            spin.0 = 0.0;
            switches.fire(trip.part, Some(trip.ball));
        }
    }
}
