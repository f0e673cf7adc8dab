//! Saucers. The ball in one is sunk at its very centre, which is how it is recognised.

use crate::{
    cabinet::{BallId, Ignored, Origin, Tilt, Trip, spawn_ball},
    drawing::Ink,
    part::prelude::*,
    physics::{CollisionState, Settings, Spin},
};

/// How far its kick may stray, in degrees either way.
const SCATTER: f64 = 2.0;
/// The seconds from one kick until the next locked ball comes up, and from then until its kick.
const RELOAD: f64 = 0.45;
/// The seconds that a kicked ball has to get out, before it is caught again.
const LEAVING: f64 = 2.0;

/// The longest that a rule can hold a ball, and that a ball waits for room at an exit, in seconds.
const LONGEST_HOLD: f64 = 30.0;
const LONGEST_BLOCKED: f64 = 5.0;

keys! {
    /// A saucer, which catches a ball and kicks it out again. Rules can lock balls in it.
    struct Keys(placed: Placed, common: Common) {
        /// Its centre.
        at: Point,
        /// It catches a ball whose centre is this near, unless a wall is in the way.
        radius: Radius = 14,
        /// A faster ball rolls over it.
        catch_speed: Speed = 4000,
        /// How long it holds a ball.
        hold: Moment = 1,
        /// Where the ball comes out, once there is room, as from a subway or an up-kicker.
        exit: Option<Point>,
        /// The deck or the ramp that its `exit` is on, if that is not on the playfield.
        onto: Option<Id>,
        /// The way that it kicks.
        direction: Heading = 90,
        /// How fast it kicks.
        speed: Speed = 700,
        /// Where the balls that are locked in it are shown.
        park: Vec<Point>,
        /// The colour of its rim.
        color: Srgba = "#ffd86b",
        /// Whether it catches when a game starts.
        on: bool = true,
        /// What a catch is worth.
        score: Score = 1000,
    }
}

#[derive(Component, Clone, Debug, PartialEq, Reflect)]
#[reflect(Component)]
#[require(Cup)]
pub(crate) struct Saucer {
    pub at: DVec2,
    pub radius: f64,
    pub exit: Option<DVec2>,
    /// The velocity that it kicks a ball out with.
    kick: DVec2,
    catch_speed: f64,
    /// In seconds.
    hold: f64,
    /// Where locked balls are shown.
    pub park: Vec<DVec2>,
}

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Reflect)]
#[reflect(opaque, Component)]
pub(crate) struct Cup {
    /// The seconds until it next does anything.
    wait: f64,
    /// The locked balls that it has still to set free.
    pub owed: u32,
    /// The ball that it has kicked and that is still inside it, and the seconds since the kick.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    leaving: Option<(u64, f64)>,
    /// The seconds that its ball has waited for room at the exit.
    #[serde(default)]
    blocked: f64,
}

impl Cup {
    /// Keeps its ball for as long as a rule may, or lets it go.
    pub fn hold(&mut self, is_held: bool) {
        self.wait = if is_held { LONGEST_HOLD } else { 0.0 };
    }
}

/// Puts a ball in a saucer from wherever it is, for the debugger and for tests.
pub(crate) fn put_in_saucer(world: &mut World, saucer: Entity, ball: Entity) {
    let Some(&Saucer { at, hold, .. }) = world.get(saucer) else { return };
    world.get_mut::<Cup>(saucer).into_iter().for_each(|mut cup| cup.wait = hold);
    world.entity_mut(ball).insert((Position(at), Velocity::default(), Layer::Sunk));
}

impl Saucer {
    /// Where it kicks a ball from.
    pub fn outlet(&self) -> DVec2 {
        self.exit.unwrap_or(self.at)
    }

    pub fn holds(&self, layer: &Layer, position: &Position) -> bool {
        *layer == Layer::Sunk && position.0 == self.at
    }

    fn tripwire(&self) -> Tripwire {
        Tripwire::Circle { centre: self.at, radius: self.radius }
    }
}

impl PartKeys for Keys {
    type Kind = Saucer;

    fn common(&self) -> &Common {
        &self.common
    }

    fn build(&self, _: &mut Builder, _: Range<usize>) -> Built<Saucer> {
        let saucer = Saucer {
            at: self.at.0,
            radius: self.radius.0,
            exit: self.exit.map(|it| it.0).or(self.onto.as_ref().map(|_| self.at.0)),
            kick: heading(self.direction.0) * self.speed.0,
            catch_speed: self.catch_speed.0,
            hold: self.hold.0,
            park: self.park.iter().map(|place| place.0).collect(),
        };
        Built::new([saucer], self.color)
            .scoring(self.score.0)
            .switched(self.on)
            .placed(&self.placed)
            .leading_onto(self.onto.as_ref())
    }
}

impl Kind for Saucer {
    fn mirrored(&self, mirror: Mirror) -> Self {
        let park = self.park.iter().map(|&it| mirror.point(it)).collect();
        let (at, exit) = (mirror.point(self.at), self.exit.map(|it| mirror.point(it)));
        Self { at, exit, kick: mirror.vector(self.kick), park, ..*self }
    }

    fn middle(&self) -> DVec2 {
        self.at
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

    fn noise(&self) -> Option<Effect> {
        Some(Effect::Saucer)
    }

    fn spawn(&self, entity: &mut EntityWorldMut) {
        Sensor::add_to(entity.insert(self.clone()), self.tripwire());
    }

    fn saved_state(&self) -> Option<StateCodec> {
        Some(StateCodec::of::<Cup>())
    }
}

impl Saved for Cup {
    const KEY: &str = "saucers";
    type State = Self;

    fn save(&self) -> Self {
        *self
    }

    fn load(&mut self, state: Self) {
        *self = state;
    }
}

type Kinematics = (&'static mut Position, &'static mut Velocity, &'static mut Spin);
type Balls<'w, 's> = FreeBalls<'w, 's, (Entity, &'static Layer, Kinematics)>;

pub(super) fn catch_and_kick(
    (beat, tilt, settings): (Res<Beat>, Res<Tilt>, Res<Settings>),
    (collisions, mut rng, mut sensors): (Res<CollisionState>, ResMut<GameRng>, ResMut<Sensors>),
    mut saucers: InOrder<Saucer, (Entity, &Saucer, &Layers, Option<&Powered>, &mut Cup)>,
    (mut balls, catchable): (Balls, Query<(&Ball, Option<&BallId>), Without<Ignored>>),
    mut switches: Switches,
    mut commands: Commands,
) {
    let (seconds, mut caught) = (beat.seconds().unwrap_or(0.0), Vec::new());
    let id_of = |ball| catchable.get(ball).ok().and_then(|(_, id)| Some(id?.0));
    for (part, saucer, layers, powered, mut cup) in saucers.iter_mut() {
        cup.wait = (cup.wait - seconds).max(0.0);
        // A ball that another saucer has just delivered here is still sunk, and is caught next tick.
        let held = balls.iter().find(|(ball, layer, (position, ..))| {
            saucer.holds(layer, position) && !sensors.delivered.contains(ball)
        });
        if let Some(ball) = held.map(|(ball, ..)| ball) {
            let has_room = |&exit: &DVec2| {
                let radius = settings.ball_radius;
                let mut others = balls.iter().filter(|(other, layer, _)| {
                    **layer == layers.exit || sensors.delivered.contains(other)
                });
                others.all(|(.., (at, ..))| at.distance(exit) >= 2.0 * radius)
                    && collisions.probe(layers.exit).is_some_and(|it| it.fits(radius, exit))
            };
            let (is_due, exit) = (cup.wait == 0.0 || tilt.0, saucer.exit.filter(has_room));
            let Ok((.., (mut position, mut velocity, _))) = balls.query.get_mut(ball) else {
                continue;
            };
            *velocity = default();
            if is_due && exit != saucer.exit && cup.blocked < LONGEST_BLOCKED {
                cup.blocked += seconds;
            } else if is_due {
                // If its exit has stayed blocked, the ball comes back out where it went in.
                (position.0, velocity.0) =
                    (exit.unwrap_or(saucer.at), rng.scatter(saucer.kick, SCATTER));
                commands.entity(ball).insert(exit.map_or(layers.on, |_| layers.exit));
                sensors.delivered.extend(exit.map(|_| ball));
                (cup.wait, cup.leaving, cup.blocked) =
                    (RELOAD, id_of(ball).map(|id| (id, 0.0)), 0.0);
            }
            continue;
        }

        let lying = || {
            let inside = balls.iter().filter(|(_, layer, (at, ..))| {
                **layer == layers.on && saucer.tripwire().surrounds(at.0)
            });
            inside.map(|(ball, _, (at, ..))| (ball, at.0))
        };
        let leaving = cup.leaving.map(|(id, since)| (id, since + seconds));
        let is_leaving =
            |ball| leaving.is_some_and(|(id, since)| since < LEAVING && id_of(ball) == Some(id));
        cup.leaving = leaving.filter(|_| lying().any(|(ball, _)| is_leaving(ball)));

        let own = |it: &&Trip| it.part == part;
        let entering = sensors.trips.iter().filter(own).map(|it| (it.ball, it.at));
        let inside = sensors.occupied.iter().filter(own).map(|it| (it.ball, it.at)).chain(lying());
        let can_drop_in = |&(ball, at): &(Entity, DVec2)| {
            let (Ok((size, _)), Ok((.., (_, velocity, _)))) =
                (catchable.get(ball), balls.query.get(ball))
            else {
                return false;
            };
            velocity.length() <= saucer.catch_speed
                && !tilt.0
                && powered.is_none_or(|it| it.0)
                && !caught.contains(&ball)
                && collisions
                    .probe(layers.on)
                    .is_some_and(|it| it.can_roll(size.radius, at, saucer.at))
        };
        let arrival =
            entering.chain(inside.filter(|&(ball, _)| !is_leaving(ball))).find(can_drop_in);
        if let Some(Ok((ball, _, (mut position, mut velocity, mut spin)))) =
            arrival.map(|(ball, _)| balls.query.get_mut(ball))
        {
            (position.0, *velocity, *spin) = (saucer.at, default(), default());
            commands.entity(ball).insert(Layer::Sunk);
            caught.push(ball);
            cup.wait = saucer.hold;
            switches.fire(part, Some(ball));
        } else if cup.owed > 0 && cup.wait == 0.0 {
            (cup.wait, cup.owed) = (RELOAD, cup.owed - 1);
            let at = saucer.at;
            commands.queue(move |world: &mut World| {
                spawn_ball(world, Origin::Plunger).insert((Position(at), Layer::Sunk));
            });
        }
    }
}

impl Draw for Saucer {
    fn inset(&self, part: &Part, picture: &mut Picture) {
        let Self { at: centre, radius, .. } = *self;
        picture.halo(centre, radius * 2.6, 0.4, part.color.with_alpha(0.3));
        picture.dome(centre, radius + 6.0, part.color);
        let stops =
            vec![(0.0, darker(STEEL, 0.7)), (0.7, darker(STEEL, 0.92)), (1.0, Srgba::BLACK)];
        let hollow = Ink::Glow { centre: centre + 3.0, radius: radius + 4.0, stops };
        picture.disc(centre, radius + 2.0, hollow);
        if let Some(exit) = self.exit.filter(|&exit| exit != centre) {
            picture.dome(exit, 16.0, darker(part.color, 0.3));
            picture.disc(exit, 13.0, darker(STEEL, 0.9));
            let ahead = self.kick.normalize_or_zero() * 6.0;
            let arrow = [-ahead + ahead.perp(), ahead, -ahead - ahead.perp()].map(|it| exit + it);
            picture.line(&Polyline::new(arrow.into(), false), 2.0, part.color);
        }
    }

    fn body(&self, part: &Part, picture: &mut Picture) {
        for &at in &self.park {
            picture.dome(at, 15.5, part.color);
            picture.disc(at, 13.5, darker(part.color, 0.9));
        }
    }

    fn light(&self, part: &Part) -> Option<Picture> {
        Some(paint::round_light(self.at, self.radius, part.color, 0.7))
    }

    fn colliders(&self) -> Vec<(Collider, Polyline)> {
        let exit = self.exit.map(|exit| Polyline::new(vec![self.at, exit], false));
        [self.tripwire().outline()]
            .into_iter()
            .chain(exit)
            .map(|it| (Collider::Sensor, it))
            .collect()
    }
}
