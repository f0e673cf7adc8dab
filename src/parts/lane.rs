//! Rollover lanes.

use super::lamp::{Lamp, LampShape};
use crate::{
    parts::{cabinet::Captured, kind::prelude::*},
    physics::CollisionState,
};

/// No level has this deck, so a ball on it lands as soon as the playfield has room for it.
const FALLING: Layer = Layer::Deck(u16::MAX);

keys! {
    /// A rollover lane, which scores once each time that a ball's centre crosses its line.
    struct Keys(placed: Placed, common: Common) {
        /// The two ends of a line across the lane.
        points: At<Vec<Point>>,
        /// Cuts it into a row of so many, whose ids end in `-1`, `-2` and so on.
        count: Count = 1,
        /// If given, only a ball that crosses this way counts.
        direction: Option<Heading>,
        /// Moves a ball that crosses it to this deck, or to the `playfield`, with its speed. A ball that
        /// would find no room on the deck stays where it is.
        onto: Option<Id> => "{deck playfield}",
        /// The colour of its light, which it has when it is in a bank.
        color: Srgba = "#ffd86b",
        /// Whether it scores when a game starts.
        on: bool = true,
        /// What a crossing is worth.
        score: Score = 500,
    }
}

/// Marks a part that scores whenever one of its sensors is tripped.
#[derive(Component, Reflect)]
#[reflect(Component)]
pub(super) struct Rollover;

/// Marks a lane that moves a ball to another layer.
#[derive(Component, Reflect)]
#[reflect(Component)]
pub(super) struct Crossover;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lane {
    ends: [DVec2; 2],
    /// The direction that counts, if only one does.
    way: Option<DVec2>,
    /// Whether it moves a ball to another layer.
    pub leads: bool,
}

impl Lane {
    fn tripwire(&self) -> Tripwire {
        Tripwire::Line { ends: self.ends, way: self.way }
    }

    fn lamp(&self) -> Lamp {
        Lamp::plain(self.middle(), LampShape::Round, 6.5, DVec2::NEG_Y)
    }
}

impl PartKeys for Keys {
    type Kind = Lane;

    fn common(&self) -> &Common {
        &self.common
    }

    fn build(&self, builder: &mut Builder, _: Range<usize>) -> Built<Lane> {
        let way = self.direction.map(|degrees| heading(degrees.0));
        let lanes = builder.row(&self.points, self.count.0).into_iter().map(|ends| Lane {
            ends,
            way,
            leads: self.onto.is_some(),
        });
        Built::new(lanes, self.color)
            .in_a_row()
            .scoring(self.score.0)
            .switched(self.on)
            .placed(&self.placed)
            .leading_onto(self.onto.as_ref())
    }
}

impl Kind for Lane {
    fn mirrored(&self, mirror: Mirror) -> Self {
        Self {
            ends: self.ends.map(|end| mirror.point(end)),
            way: self.way.map(|way| mirror.vector(way)),
            leads: self.leads,
        }
    }

    fn middle(&self) -> DVec2 {
        self.ends[0].midpoint(self.ends[1])
    }

    fn wall(&self) -> Option<&Wall> {
        None
    }

    fn trigger(&self) -> Trigger {
        Trigger::Tripwire(self.tripwire())
    }

    fn switching(&self) -> Switching {
        Switching::Idles
    }

    fn sound(&self) -> Option<Effect> {
        Some(Effect::Lane)
    }

    fn spawn(&self, entity: &mut EntityWorldMut) {
        Sensor::add_to(entity.insert(Rollover), self.tripwire());
        if self.leads {
            entity.insert(Crossover);
        }
    }

    fn saved_state(&self) -> Option<StateCodec> {
        None
    }
}

pub(super) fn roll_over(sensors: Res<Sensors>, lanes: Query<&Rollover>, mut switches: Switches) {
    for trip in sensors.trips.iter().filter(|trip| lanes.contains(trip.part)) {
        switches.fire(trip.part, Some(trip.ball));
    }
}

pub(super) fn cross_over(
    (sensors, collisions): (Res<Sensors>, Res<CollisionState>),
    lanes: Query<&Layers, With<Crossover>>,
    balls: Query<(&Ball, &Position, &Layer), (Without<Dragging>, Without<Captured>)>,
    mut commands: Commands,
) {
    for trip in &sensors.trips {
        let (Ok(layers), Ok((ball, at, &layer))) = (lanes.get(trip.part), balls.get(trip.ball))
        else {
            continue;
        };
        match layers.exit {
            to if to == layer => {}
            Layer::Playfield => drop(commands.entity(trip.ball).insert(FALLING)),
            deck if collisions.probe(deck).is_some_and(|probe| probe.fits(ball.radius, at.0)) => {
                commands.entity(trip.ball).insert(deck);
            }
            _ => {}
        }
    }
}

impl Draw for Lane {
    fn inset(&self, part: &Part, picture: &mut Picture) {
        let ([a, b], middle) = (self.ends, self.middle());
        let along = (b - a).perp().normalize_or_zero() * 17.0;
        picture.segment(middle - along, middle + along, 4.0, RIM);
        self.lamp().inset(part, picture);
    }

    /// The wire that the ball presses down, on each side of the lamp.
    fn body(&self, _: &Part, model: &mut Model) {
        let ([a, b], middle) = (self.ends, self.middle());
        for along in [-16.0, 16.0].map(|reach| (b - a).perp().normalize_or_zero() * reach) {
            let hump = [(1.0, 0.0), (0.75, 2.5), (0.5, 0.0)];
            model.wire(hump.map(|(share, up)| (middle + along * share).extend(up)), 0.8, CHROME);
        }
    }

    fn light(&self, part: &Part) -> Option<Glow> {
        self.lamp().light(part)
    }

    fn colliders(&self) -> Vec<(Collider, Polyline)> {
        vec![(Collider::Sensor, self.tripwire().outline())]
    }
}
