//! Toys: bodies that a motor slides, swings or spins. The sweep treats one as it does a flipper.

use std::f64::consts::{PI, TAU};

use super::flipper::outline;
use crate::{
    geometry::{Bat, Capsule, direction},
    media::drawing::bounds,
    parts::kind::prelude::*,
    physics::{Joint, Settings, Surface, Swing},
};

/// A toy backs off after a trapped ball has held it up for this many seconds.
const PATIENCE: f64 = 0.15;
/// The seconds that it backs off for.
const BACKING: f64 = 0.5;

/// The speeds, in mm/s and rad/s, at which a toy catches up when an edit has left it off its
/// course.
const CATCHING_UP: [f64; 2] = [300.0, 4.0];

/// A move smaller than this, in mm or radians, is rounding.
const STILL: f64 = 1e-9;

/// The number of poses in which its outline is shown.
const POSES: u32 = 12;

keys! {
    /// A toy, which slides along its line and back, or round it if that is closed. It can swing and
    /// spin too. It scores when struck, and stalls rather than crush a ball.
    struct Keys(line: Line, solid: Solid, placed: Placed, common: Common) {
        /// Its pivot, if it has no line to slide along.
        at: Option<At<Point>>,
        /// Half its width.
        radius: Radius = 14,
        /// How far it reaches ahead of its pivot, to the centre of its end. With none it is round.
        length: Thickness = 0,
        /// How far it reaches behind its pivot.
        tail: Thickness = 0,
        /// The way that it points.
        direction: Heading = 0,
        /// How fast it slides.
        speed: Speed = 60,
        /// How far it swings either way.
        swing: Turn = 0,
        /// How long a swing there and back takes.
        period: Moment = 2,
        /// How fast it turns clockwise.
        spin: TurnRate = 0,
        /// The speed that it adds to a ball that strikes it.
        kick: Speed = 0,
        /// Whether it moves when a game starts. One that is off stands still.
        on: bool = true,
        /// Whether it sinks out of the ball's way while it is off. It rises once no ball is over it.
        retracts: bool = false,
        /// What a hit is worth.
        score: Score = 1000,
        /// Whether the art that is `part_of` it stands up to face the player.
        stands: bool = false,
    }
}

#[derive(Component, Clone, Debug, PartialEq, Reflect)]
#[reflect(opaque, Component)]
pub(crate) struct Toy {
    /// Its shape about the origin.
    bat: Bat,
    surface: Surface,
    /// The corners of one whole trip, each with the mm to there.
    course: Vec<(f64, DVec2)>,
    speed: f64,
    /// The way that it points, in radians.
    angle: f64,
    /// How far it swings either way, in radians.
    swing: f64,
    /// How fast it turns, in radians a second.
    spin: f64,
    period: f64,
    kick: f64,
    pub stands: bool,
    pub retracts: bool,
}

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Reflect)]
#[reflect(opaque, Component)]
pub(crate) struct Motor {
    /// The seconds that it has run forwards for.
    clock: f64,
    /// The seconds that this tick is to add to `clock`.
    step: f64,
    /// Where the toy is.
    at: [f64; 2],
    angle: f64,
    /// The seconds that it has been held up for.
    stalled: f64,
    /// The seconds that it will still run backwards for.
    backing: f64,
}

impl Toy {
    /// Its pivot and its angle after its motor has run for `clock` seconds.
    fn pose(&self, clock: f64) -> (DVec2, f64) {
        let trip = self.course.last().map_or(0.0, |&(along, _)| along);
        let along = if trip > 0.0 { (self.speed * clock).rem_euclid(trip) } else { 0.0 };
        let next = self.course.partition_point(|&(before, _)| before <= along);
        let (before, from) = self.course[next.saturating_sub(1)];
        let at =
            self.course.get(next).map_or(from, |&(_, to)| from.move_towards(to, along - before));
        (at, self.angle + self.swing * libm::sin(TAU * clock / self.period) + self.spin * clock)
    }

    /// Its whole body, if that never leaves one place. `is_driven` is whether it is ever on.
    pub fn still_body(&self, is_driven: bool) -> Option<Capsule> {
        let Bat { heel, length, base_radius, .. } = self.bat;
        let turns = (self.swing != 0.0 || self.spin != 0.0) && length - heel > STILL;
        let [tail, nose] =
            [heel, length].map(|along| self.middle() + direction(self.angle) * along);
        (!is_driven || !turns && !self.slides()).then(|| Capsule::new(tail, nose, base_radius))
    }

    /// The disc that it always covers, if its pivot stays in one place.
    pub fn hub(&self) -> Option<Capsule> {
        (!self.slides()).then(|| Capsule::new(self.middle(), self.middle(), self.bat.base_radius))
    }

    /// The corners of a box that holds it in every pose.
    pub fn bounds(&self) -> (DVec2, DVec2) {
        bounds(self.course.iter().map(|&(_, at)| at), self.bat.reach())
    }

    /// The seconds that its slowest motion takes to repeat, or zero if it has none.
    fn cycle(&self) -> f64 {
        let trip = self.course.last().map_or(0.0, |&(along, _)| along) / self.speed;
        let cycles = [trip, TAU / self.spin.abs(), self.period * self.swing.abs().ceil().min(1.0)];
        cycles.into_iter().filter(|cycle| cycle.is_finite()).fold(0.0, f64::max)
    }

    fn is_moving(&self, powered: Option<&Powered>) -> bool {
        self.cycle() > 0.0 && powered != Some(&Powered(false))
    }

    fn slides(&self) -> bool {
        self.speed > 0.0 && self.course.last().is_some_and(|&(trip, _)| trip > 0.0)
    }

    fn joint(&self, motor: &Motor, slide: DVec2, turn: f64) -> Joint {
        Joint {
            bat: Bat { pivot: motor.at.into(), ..self.bat },
            rest_angle: motor.angle,
            turn,
            slide: Some(slide),
            // A tick's move is a lift of 1, so it never meets this stop.
            stroke: 2.0,
            inertia: f64::INFINITY,
            surface: self.surface,
        }
    }
}

impl PartKeys for Keys {
    type Kind = Toy;

    fn common(&self) -> &Common {
        &self.common
    }

    fn build(&self, builder: &mut Builder, table: Range<usize>) -> Built<Toy> {
        let material = builder.material(&self.solid, Some("target"));
        let line = builder.place_or_line(self.at.as_ref(), &self.line, false, table);
        let mut trip = line.points.clone();
        match line.closed {
            true => trip.extend(line.points.first()),
            false => trip.extend(line.points.iter().rev().skip(1)),
        }
        let course = trip.iter().scan((0.0, trip.first()), |(along, last), at| {
            *along += last.replace(at).map_or(0.0, |last| last.distance(*at));
            Some((*along, *at))
        });
        let (radius, length) = (self.radius.0, self.length.0.max(STILL));
        let toy = Toy {
            bat: Bat {
                pivot: DVec2::ZERO,
                heel: -self.tail.0,
                length,
                base_radius: radius,
                tip_radius: radius,
            },
            surface: material.surface,
            course: course.collect(),
            speed: self.speed.0,
            angle: self.direction.0.to_radians(),
            swing: self.swing.0.to_radians(),
            spin: self.spin.0.to_radians(),
            period: self.period.0,
            kick: self.kick.0,
            stands: self.stands,
            retracts: self.retracts,
        };
        let built = Built::of((!trip.is_empty()).then_some(toy), material);
        built.scoring(self.score.0).switched(self.on).placed(&self.placed)
    }
}

impl Kind for Toy {
    fn mirrored(&self, mirror: Mirror) -> Self {
        let course = self.course.iter().map(|&(along, at)| (along, mirror.point(at))).collect();
        Self { course, angle: PI - self.angle, swing: -self.swing, spin: -self.spin, ..*self }
    }

    fn middle(&self) -> DVec2 {
        self.course[0].1
    }

    fn wall(&self) -> Option<&Wall> {
        None
    }

    fn trigger(&self) -> Trigger {
        Trigger::Colliders
    }

    fn switching(&self) -> Switching {
        if self.retracts { Switching::Sinks } else { Switching::Idles }
    }

    fn sound(&self) -> Option<Effect> {
        Some(Effect::Target)
    }

    fn spawn(&self, entity: &mut EntityWorldMut) {
        let motor = Motor { at: self.middle().into(), angle: self.angle, ..default() };
        let switch = ImpactSwitch::all_over(self.kick).even_when_off();
        entity.insert((self.clone(), motor, self.joint(&motor, DVec2::ZERO, 0.0), switch));
    }

    fn saved_state(&self) -> Option<StateCodec> {
        Some(StateCodec::of::<Motor>())
    }
}

impl Saved for Motor {
    const KEY: &str = "toys";
    type State = Self;

    fn save(&self) -> Self {
        *self
    }

    fn load(&mut self, state: Self) {
        *self = state;
    }

    fn is_plausible(state: &Self) -> bool {
        [state.clock, state.at[0], state.at[1], state.angle].iter().all(|value| value.abs() < 1e9)
    }
}

/// The toys that are moving.
pub(crate) fn moving_toys(world: &mut World) -> Vec<Toy> {
    let mut toys = world.query::<(&Toy, Option<&Powered>)>();
    toys.iter(world)
        .filter(|(toy, powered)| toy.is_moving(*powered))
        .map(|(toy, _)| toy.clone())
        .collect()
}

/// Moves each moving toy on at once, by a `share` of its cycle and so many `seconds` more.
pub(crate) fn wind_toys(world: &mut World, share: f64, seconds: f64) {
    let mut toys = world.query::<(&Toy, Option<&Powered>, &mut Motor)>();
    for (toy, _, mut motor) in
        toys.iter_mut(world).filter(|(toy, powered, _)| toy.is_moving(*powered))
    {
        motor.clock += share * toy.cycle() + seconds;
        let (at, angle) = toy.pose(motor.clock);
        (motor.at, motor.angle) = (at.into(), angle);
    }
}

/// Sets each toy off towards its pose at the end of this tick.
pub(super) fn drive(
    settings: Res<Settings>,
    mut toys: Query<(&Toy, Option<&Powered>, &mut Motor, &mut Joint, &mut Swing)>,
) {
    let seconds = settings.tick_seconds();
    for (toy, powered, mut motor, mut joint, mut swing) in &mut toys {
        motor.step = match powered {
            Some(Powered(false)) => 0.0,
            _ if motor.backing > 0.0 => -seconds,
            _ => seconds,
        };
        let (at, angle) = toy.pose(motor.clock + motor.step);
        let fastest_turn = toy.spin.abs() + toy.swing.abs() * TAU / toy.period + CATCHING_UP[1];
        let slide =
            (at - DVec2::from(motor.at)).clamp_length_max((toy.speed + CATCHING_UP[0]) * seconds);
        let turn = ((angle - motor.angle + PI).rem_euclid(TAU) - PI)
            .clamp(-fastest_turn * seconds, fastest_turn * seconds);
        let is_moving = slide.length() > STILL || turn.abs() > STILL;
        *joint = toy.joint(&motor, slide, turn);
        *swing = Swing::setting_off(if is_moving { settings.tick_rate } else { 0.0 });
    }
}

/// Notes how far the sweep has let each toy get.
pub(super) fn follow(settings: Res<Settings>, mut toys: Query<(&Joint, &Swing, &mut Motor)>) {
    let seconds = settings.tick_seconds();
    for (joint, swing, mut motor) in &mut toys {
        let slide = joint.slide.unwrap_or_default();
        let is_meant_to_move = slide.length() > STILL || joint.turn.abs() > STILL;
        let share = if is_meant_to_move { swing.lift() } else { 1.0 };
        (motor.at, motor.angle) =
            ((joint.bat.pivot + slide * swing.lift()).into(), joint.angle(swing));
        motor.clock += motor.step * share;
        motor.backing = (motor.backing - seconds).max(0.0);
        motor.stalled = if share < 0.99 { motor.stalled + seconds } else { 0.0 };
        if motor.stalled > PATIENCE {
            (motor.stalled, motor.backing) = (0.0, if motor.step > 0.0 { BACKING } else { 0.0 });
        }
    }
}

impl Draw for Toy {
    /// The slot that it runs in.
    fn inset(&self, _: &Part, picture: &mut Picture) {
        let slot = Polyline::new(self.course.iter().map(|&(_, at)| at).collect(), false);
        picture.line(&slot, 8.0, darker(STEEL, 0.4));
        picture.line(&slot, 5.0, RIM);
    }

    fn moving(&self, part: &Part, _: f64) -> Option<Moving> {
        let (Bat { heel, length, base_radius: radius, .. }, height) = (self.bat, part.height);
        let line = Polyline::new(vec![DVec2::X * heel, DVec2::X * length], false);
        let mut model = Model::default();
        let shell = [[0.92, 0.1], [1.0, 0.3], [1.0, 0.6], [0.88, 0.85], [0.6, 1.0], [0.0, 1.05]];
        model.sweep(
            &line,
            radius,
            &shell.map(|[out, up]| [out, up * height]),
            Finish::Lens.of(part.color),
        );
        model.band(
            &line,
            1.03 * radius,
            [0.3 * height, 0.55 * height],
            Finish::Matte.of(darker(part.color, 0.7)),
        );
        fittings::nut(&mut model, DVec3::Z * height, (0.3 * radius).min(0.3 * height), CHROME);
        let motion = Motion::Driven(|entity, rest| {
            entity.get::<Motor>().map(|motor| rest.placed(motor.at.into(), motor.angle))
        });
        Some(Moving { model, rest: Posture::STILL.placed(self.middle(), self.angle), motion })
    }

    fn colliders(&self) -> Vec<(Collider, Polyline)> {
        let cycle = self.cycle();
        let in_pose = |pose| {
            let (at, angle) = self.pose(cycle * f64::from(pose) / f64::from(POSES));
            (
                Collider::Moving,
                outline(self.bat, 0.0).mapped(|point| at + direction(angle).rotate(point)),
            )
        };
        (0..if cycle > 0.0 { POSES } else { 1 }).map(in_pose).collect()
    }
}
