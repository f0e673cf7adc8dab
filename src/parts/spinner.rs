//! Spinners, which score as a ball passes and at every turn after that.

use crate::parts::kind::prelude::*;

/// A ball at this many mm/s starts it at one turn a second.
const SPEED_PER_TURN: f64 = 110.0;
/// Its highest rate, in turns a second.
const FASTEST: f64 = 30.0;
/// The share of its rate that a spinner loses in a second.
const DRAG: f64 = 1.1;
/// The turns a second that it also loses in a second, whatever its rate.
const FRICTION: f64 = 2.0;

keys! {
    /// A spinner. A ball that passes under it turns it, the more times the faster it goes.
    struct Keys(placed: Placed, common: Common) {
        /// The two ends of its axle.
        points: At<Vec<Point>>,
        /// The share of its speed that a ball loses as it passes.
        drag: Share = 0,
        /// Its colour.
        color: Srgba = "#ffd86b",
        /// Whether it turns when a game starts.
        on: bool = true,
        /// What each turn is worth.
        score: Score = 100,
    }
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component)]
pub(crate) struct Spinner {
    /// The ends of its axle.
    ends: [DVec2; 2],
    drag: f64,
}

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Reflect)]
#[reflect(Component)]
pub(super) struct Plate {
    /// In turns a second.
    rate: f64,
    /// How far it is through a turn, from 0 to 1.
    turn: f64,
}

impl Spinner {
    fn tripwire(&self) -> Tripwire {
        Tripwire::Line { ends: self.ends, way: None }
    }
}

impl PartKeys for Keys {
    type Kind = Spinner;

    fn common(&self) -> &Common {
        &self.common
    }

    fn build(&self, builder: &mut Builder, _: Range<usize>) -> Built<Spinner> {
        let axle = builder.row(&self.points, 1).into_iter();
        Built::new(axle.map(|ends| Spinner { ends, drag: self.drag.0 }), self.color)
            .scoring(self.score.0)
            .switched(self.on)
            .placed(&self.placed)
    }
}

impl Kind for Spinner {
    fn mirrored(&self, mirror: Mirror) -> Self {
        Self { ends: self.ends.map(|end| mirror.point(end)), ..*self }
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
        Some(Effect::Spinner)
    }

    fn spawn(&self, entity: &mut EntityWorldMut) {
        Sensor::add_to(entity.insert((*self, Plate::default())), self.tripwire());
    }

    fn saved_state(&self) -> Option<StateCodec> {
        Some(StateCodec::of::<Plate>())
    }
}

impl Saved for Plate {
    const KEY: &str = "spinners";
    type State = Self;

    fn save(&self) -> Self {
        *self
    }

    fn load(&mut self, state: Self) {
        *self = state;
    }
}

pub(super) fn spin(
    (beat, sensors): (Res<Beat>, Res<Sensors>),
    (spinners, mut balls): (Query<&Spinner>, Query<(&mut Velocity, &mut Roll)>),
    mut plates: InOrder<Plate, (Entity, &mut Plate)>,
    mut switches: Switches,
) {
    for trip in &sensors.trips {
        if let (Ok((_, mut plate)), Ok(spinner), Ok((mut velocity, mut roll))) =
            (plates.query.get_mut(trip.part), spinners.get(trip.part), balls.get_mut(trip.ball))
        {
            plate.rate = plate.rate.max(velocity.length() / SPEED_PER_TURN);
            (velocity.0, roll.0) =
                (velocity.0 * (1.0 - spinner.drag), roll.0 * (1.0 - spinner.drag));
            switches.fire(trip.part, Some(trip.ball));
        }
    }
    let Some(seconds) = beat.seconds() else {
        return;
    };
    for (part, mut plate) in plates.iter_mut().filter(|(_, plate)| plate.rate > 0.0) {
        let rate = plate.rate.min(FASTEST);
        plate.turn += rate * seconds;
        plate.rate = rate - (rate * DRAG + FRICTION) * seconds;
        if plate.turn >= 1.0 {
            plate.turn = plate.turn.fract();
            switches.coast(part);
        }
        if plate.rate <= 0.0 {
            *plate = default();
        }
    }
}

impl Draw for Spinner {
    fn inset(&self, _: &Part, picture: &mut Picture) {
        picture.segment(self.ends[0], self.ends[1], 1.5, STEEL);
        self.ends.into_iter().for_each(|end| picture.dome(end, 3.0, STEEL));
    }

    fn light(&self, part: &Part) -> Option<Picture> {
        Some(paint::long_light(&self.tripwire().outline(), 2.0, part.color))
    }

    fn moving(&self, part: &Part, _: f64) -> Option<Moving> {
        let [a, b] = self.ends;
        Some(Moving {
            picture: plate(a.distance(b), part.color),
            at: self.middle(),
            angle: angle_of((b - a).perp()),
            is_over_balls: true,
            motion: |entity| {
                let facing = libm::sin(std::f64::consts::TAU * entity.get::<Plate>()?.turn).abs();
                Some(Motion::Stretched(0.45 + 0.75 * facing))
            },
        })
    }

    fn colliders(&self) -> Vec<(Collider, Polyline)> {
        vec![(Collider::Sensor, self.tripwire().outline())]
    }
}

/// A spinner's plate, on an axle along y.
fn plate(axle: f64, color: Srgba) -> Picture {
    let corner = DVec2::new(8.0, axle * 0.38);
    let mut picture = Picture::new(-corner - 2.0, corner + 2.0);
    let corners = vec![-corner, corner.with_y(-corner.y), corner, corner.with_x(-corner.x)];
    let plate = [Polyline::new(corners, true)];
    picture.line(&plate[0], 2.0, STEEL);
    picture.area(&plate, &Fill(vec![lighter(color, 0.3), color, darker(color, 0.3)]));
    picture.dome(DVec2::ZERO, 4.5, Srgba::WHITE);
    picture
}
