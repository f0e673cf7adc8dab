//! A ball on a ramp. Each section of a ramp is a layer of its own, and a weak shot rolls back down.

use super::Ramp;
use crate::{
    cabinet::Passage,
    geometry::Capsule,
    part::prelude::*,
    physics::{Settings, Spin},
};

/// The true gravity on a rolling ball, in mm/s². The table's own is only its slope's share.
const GRAVITY: f64 = 9810.0 * 5.0 / 7.0;

/// The rails of a section run on into the next by this many of its widths.
const OVERLAP: f64 = 0.6;
/// The share of its length that climbs. The rest falls by the second share of the rise, so that
/// no ball stops on a stretch that runs across the table.
const CLIMB: f64 = 0.3;
const FALL: f64 = 0.6;

#[derive(Component, Reflect)]
#[reflect(Component)]
pub(in crate::parts) struct Track {
    /// Each segment of its middle, the pull along that in mm/s², and its layer.
    slopes: Vec<(Capsule, f64, Layer)>,
    width: f64,
    exit: DVec2,
    exit_speed: f64,
}

impl Track {
    fn new(part: &Ramp, first: Layer) -> Self {
        let (length, mut along) = (part.middle.length(), 0.0);
        // A branch starts at the top.
        let climb = if part.mouth.is_some() { CLIMB * length } else { 0.0 };
        let (lift, mut slopes) = (GRAVITY * part.rise, Vec::new());
        for (segment, (a, b)) in part.middle.segments().enumerate() {
            let (crest, layer) =
                (a.move_towards(b, (climb - along).max(0.0)), part.layer_of(first, segment));
            let pieces = [(a, crest, -lift / climb), (crest, b, FALL * lift / (length - climb))];
            let pieces = pieces.into_iter().filter(|(from, to, _)| from.distance(*to) > 1e-6);
            slopes
                .extend(pieces.map(|(from, to, pull)| (Capsule::new(from, to, 0.0), pull, layer)));
            along += a.distance(b);
        }
        Self { slopes, width: part.width, exit: part.end(), exit_speed: part.exit_speed }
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
        bounds.windows(2).flat_map(|it| ramp.rails.iter().map(move |rail| (it, rail)))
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

/// An edit may leave a ball on a ramp that has gone.
pub(in crate::parts) fn is_in_use(tracks: Query<&Track>, balls: Query<&Layer, With<Ball>>) -> bool {
    !tracks.is_empty() || balls.iter().any(|layer| matches!(layer, Layer::Ramp(_)))
}

type Kinematics<'a> = (&'a mut Position, &'a mut Velocity, &'a mut Spin, &'a mut Roll);

pub(in crate::parts) fn carry(
    (beat, sensors, settings): (Res<Beat>, Res<Sensors>, Res<Settings>),
    ramps: Query<(&Track, &Layers)>,
    mut balls: Query<(Entity, &Layer, Kinematics), Without<Dragging>>,
    mut switches: Switches,
    mut commands: Commands,
) {
    let rolls = f64::from(settings.playfield_grip > 0.0);
    if let Some(seconds) = beat.seconds() {
        for (ball, &layer, (position, mut velocity, _, mut roll)) in &mut balls {
            if !matches!(layer, Layer::Ramp(_)) || sensors.trips.iter().any(|it| it.ball == ball) {
                continue;
            }
            let slope = ramps.iter().find_map(|(ramp, _)| {
                let off = |(piece, ..): &&(Capsule, f64, Layer)| {
                    piece.nearest(position.0).distance_squared(position.0)
                };
                let own = ramp.slopes.iter().filter(|(.., on)| *on == layer);
                own.min_by(|a, b| off(a).total_cmp(&off(b)))
                    .filter(|it| off(it) < ramp.width * ramp.width)
            });
            match slope {
                Some((piece, pull, _)) => {
                    velocity.0 += piece.axis * pull * seconds;
                    // The rails grip well, so the ball's roll follows its track.
                    roll.0 = velocity.0 * rolls;
                }
                // An edit has taken the ramp from under it.
                None => drop(commands.entity(ball).insert(Layer::Playfield)),
            }
        }
    }
    for trip in &sensors.trips {
        if let (Some(passage), Ok((ramp, layers))) = (trip.leads_to, ramps.get(trip.part))
            && let Ok((.., (mut position, mut velocity, mut spin, mut roll))) =
                balls.get_mut(trip.ball)
        {
            position.0 = trip.at;
            commands.entity(trip.ball).insert(match passage {
                Passage::Up(layer) | Passage::Along(layer) => layer,
                Passage::Off => layers.exit,
            });
            if passage == Passage::Off {
                // It drops through a hole at the very end, so the level decides where it lands.
                let way = ramp.slopes.last().map_or(DVec2::ZERO, |(last, ..)| last.axis);
                let most =
                    if matches!(layers.exit, Layer::Ramp(_)) { f64::MAX } else { ramp.exit_speed };
                (position.0, velocity.0, spin.0) =
                    (ramp.exit, way * velocity.length().min(most), 0.0);
                roll.0 = velocity.0 * rolls;
                switches.fire(trip.part, Some(trip.ball));
            }
        }
    }
}
