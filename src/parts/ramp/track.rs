//! A ball on a ramp. Each ramp is a layer of its own, with a slope that a weak shot rolls back down.

use super::Ramp;
use crate::{
    cabinet::Passage,
    geometry::Capsule,
    part::prelude::*,
    physics::{Order, Spin},
};

/// The true gravity on a rolling ball, in mm/s². The table's own is only its slope's share.
const GRAVITY: f64 = 9810.0 * 5.0 / 7.0;
/// The share of its length that climbs. The rest falls by the second share of the rise, so that
/// no ball stops on a stretch that runs across the table.
const CLIMB: f64 = 0.3;
const FALL: f64 = 0.6;

#[derive(Component, Reflect)]
#[reflect(Component)]
pub(in crate::parts) struct Track {
    layer: Layer,
    /// Each segment of its middle, and the pull along that in mm/s².
    slopes: Vec<(Capsule, f64)>,
    width: f64,
    exit: DVec2,
    exit_speed: f64,
}

impl Track {
    fn new(part: &Ramp, layer: Layer) -> Self {
        let (length, mut along) = (part.middle.length(), 0.0);
        let (climb, lift) = (CLIMB * length, GRAVITY * part.rise);
        let mut slopes = Vec::new();
        for (a, b) in part.middle.segments() {
            let crest = a.move_towards(b, (climb - along).max(0.0));
            let pieces = [(a, crest, -lift / climb), (crest, b, FALL * lift / (length - climb))];
            let pieces = pieces.into_iter().filter(|(from, to, _)| from.distance(*to) > 1e-6);
            slopes.extend(pieces.map(|(from, to, pull)| (Capsule::new(from, to, 0.0), pull)));
            along += a.distance(b);
        }
        let exit = part.middle.points.last().copied().unwrap_or_default();
        Self { layer, slopes, width: part.width, exit, exit_speed: part.exit_speed }
    }
}

pub(super) fn spawn(ramp: &Ramp, entity: &mut EntityWorldMut) {
    let (part, layer) = (entity.id(), Layer::Ramp(entity.resource::<Order<Track>>().len() as u16));
    let ends = [
        (Layer::Playfield, ramp.across(0, 1.0), Passage::Up(layer)),
        (layer, ramp.across(0, -1.0), Passage::Back),
        (layer, ramp.across(ramp.middle.points.len() - 1, 1.0), Passage::Off),
    ];
    let sensors = ends.map(|(layer, wire, next)| Sensor::new(part, layer, wire, Some(next)));
    entity.resource_mut::<Sensors>().all.extend(sensors);
    entity.insert(Track::new(ramp, layer));
    for rail in &ramp.rails {
        entity.with_child((rail.clone(), layer));
    }
}

/// An edit may leave a ball on a ramp that has gone.
pub(in crate::parts) fn is_in_use(tracks: Query<&Track>, balls: Query<&Layer, With<Ball>>) -> bool {
    !tracks.is_empty() || balls.iter().any(|layer| matches!(layer, Layer::Ramp(_)))
}

pub(in crate::parts) fn carry(
    (beat, sensors): (Res<Beat>, Res<Sensors>),
    ramps: Query<&Track>,
    mut balls: Query<(Entity, &Layer, &mut Position, &mut Velocity, &mut Spin), Without<Dragging>>,
    mut switches: Switches,
    mut commands: Commands,
) {
    if let Some(seconds) = beat.seconds() {
        for (ball, &layer, position, mut velocity, _) in &mut balls {
            if !matches!(layer, Layer::Ramp(_)) || sensors.trips.iter().any(|it| it.ball == ball) {
                continue;
            }
            let slope = ramps.iter().find(|ramp| ramp.layer == layer).and_then(|ramp| {
                let off = |(piece, _): &&(Capsule, f64)| {
                    piece.nearest(position.0).distance_squared(position.0)
                };
                let nearest = ramp.slopes.iter().min_by(|a, b| off(a).total_cmp(&off(b)));
                nearest.filter(|it| off(it) < ramp.width * ramp.width)
            });
            match slope {
                Some((piece, pull)) => velocity.0 += piece.axis * pull * seconds,
                // An edit has taken the ramp from under it.
                None => drop(commands.entity(ball).insert(Layer::Playfield)),
            }
        }
    }
    for trip in &sensors.trips {
        if let (Some(passage), Ok(ramp)) = (trip.leads_to, ramps.get(trip.part))
            && let Ok((_, _, mut position, mut velocity, mut spin)) = balls.get_mut(trip.ball)
        {
            position.0 = trip.at;
            commands.entity(trip.ball).insert(match passage {
                Passage::Up(layer) => layer,
                Passage::Back | Passage::Off => Layer::Playfield,
            });
            if passage == Passage::Off {
                // It drops through a hole at the very end, so the level decides where it lands.
                let way = ramp.slopes.last().map_or(DVec2::ZERO, |(last, _)| last.axis);
                (position.0, velocity.0, spin.0) =
                    (ramp.exit, way * velocity.length().min(ramp.exit_speed), 0.0);
                switches.fire(trip.part, Some(trip.ball));
            }
        }
    }
}
