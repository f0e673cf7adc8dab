//! Spinners, which score as a ball passes and at every turn after that.

use crate::{media::drawing::star, parts::kind::prelude::*};

/// A ball at this many mm/s starts it at one turn a second.
const SPEED_PER_TURN: f64 = 110.0;
/// Its highest rate, in turns a second.
const FASTEST: f64 = 30.0;
/// The share of its rate that a spinner loses in a second.
const DRAG: f64 = 1.1;
/// The turns a second that it also loses in a second, whatever its rate.
const FRICTION: f64 = 2.0;

/// The angle below level at which its plate hangs, in radians. It leans so that it shows from above.
const HANGING: f32 = 1.0;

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
    fn usual_height(&self) -> f64 {
        2.2
    }

    fn body(&self, part: &Part, model: &mut Model) {
        self.ends
            .into_iter()
            .for_each(|end| model.pillar(end, 2.2, [0.0, part.height + 4.0], CHROME));
        model.wire(self.ends.map(|end| end.extend(part.height)), 1.0, CHROME);
    }

    fn light(&self, part: &Part) -> Option<Glow> {
        Some(Glow::new(self.middle().extend(part.height / 2.0), 10.0, part.color))
    }

    /// The plate, which turns over on an axle along its own y.
    fn moving(&self, part: &Part, _: f64) -> Option<Moving> {
        let ([a, b], mut model) = (self.ends, Model::default());
        let half = DVec2::new(0.42 * part.height, a.distance(b) * 0.38);
        let mut plate = Picture::new(-half, half);
        plate.flood(&Fill(vec![lighter(STEEL, 0.5)]));
        plate.rectangle(1.2 - half, half - 1.2, &Fill(vec![part.color]));
        let size = 0.72 * half.min_element();
        plate.disc(DVec2::ZERO, size, darker(part.color, 0.65));
        plate.area(&[star(DVec2::ZERO, DVec2::NEG_X * size, 4, 0.4)], &Fill(vec![NYLON]));
        model.stand(plate, DVec3::X * 0.25 * half.x, [0.0; 2], Finish::Lens);
        let ahead = (b - a).perp() * (b - a).x.signum();
        let rest = Posture { at: Vec3::Z * part.height as f32, pitch: HANGING, ..Posture::STILL };
        let motion = Motion::Driven(|entity, rest| {
            let turn = std::f64::consts::TAU * entity.get::<Plate>()?.turn;
            Some(Posture { pitch: rest.pitch + turn as f32, ..rest })
        });
        Some(Moving { model, rest: rest.placed(self.middle(), angle_of(ahead)), motion })
    }

    fn colliders(&self) -> Vec<(Collider, Polyline)> {
        vec![(Collider::Sensor, self.tripwire().outline())]
    }
}
