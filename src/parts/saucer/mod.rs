//! Saucers. The ball in one is sunk exactly at its seat, which is how it is recognised.

pub(super) mod cup;

use std::sync::Arc;

pub(crate) use self::cup::{Cup, put_in_saucer};
use super::Ramp;
use crate::{
    geometry::{FreeSpace, tolerance::LINEAR_SLOP},
    parts::kind::prelude::*,
};

/// The section of the ring round its hole, in shares of the hole's radius and mm of height.
pub(crate) const BEZEL: [[f64; 2]; 5] =
    [[1.32, 0.0], [1.26, 2.0], [1.12, 2.8], [1.0, 1.6], [0.96, -1.0]];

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
        onto: Option<Id> => "{deck ramp}",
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
    /// Where it holds a ball: at its centre, or beside that if a wall is too near.
    pub seat: DVec2,
    pub radius: f64,
    pub exit: Option<DVec2>,
    /// The velocity that it kicks a ball out with.
    kick: DVec2,
    catch_speed: f64,
    /// The seconds that it holds a ball for.
    hold: f64,
    /// Where locked balls are shown.
    pub park: Vec<DVec2>,
}

impl Saucer {
    pub fn holds(&self, layer: &Layer, position: &Position) -> bool {
        *layer == Layer::Sunk && position.0 == self.seat
    }

    fn tripwire(&self) -> Tripwire {
        Tripwire::Circle { centre: self.at, radius: self.radius }
    }
}

/// Moves the seat of each saucer clear of the parts that are `fixed`, as far as a ball there still
/// covers its centre. One that has no such place catches nothing.
pub(crate) fn seat_saucers(
    parts: &mut [Part],
    fixed: impl Fn(&Part) -> bool,
    size: DVec2,
    ball_radius: f64,
) {
    let mut spaces: Vec<(Layer, FreeSpace)> = Vec::new();
    for index in 0..parts.len() {
        let (Some(saucer), layer) = (parts[index].get::<Saucer>(), parts[index].layers.on) else {
            continue;
        };
        let known = spaces.iter().position(|(on, _)| *on == layer).unwrap_or_else(|| {
            let on_layer = parts.iter().filter(|part| part.layers.on == layer && fixed(part));
            let ramps = parts.iter().filter_map(|part| {
                part.get::<Ramp>().filter(|ramp| ramp.has(part.layers.own, layer))
            });
            let walls = on_layer.filter_map(Part::wall).chain(ramps.flat_map(|ramp| &ramp.rails));
            let radius = ball_radius - LINEAR_SLOP / 2.0;
            spaces.push((layer, FreeSpace::new(walls.flat_map(Wall::capsules), size, radius)));
            spaces.len() - 1
        });
        let space = &spaces[known].1;
        if !space.is_clear_of_walls(saucer.at)
            && let Some(seat) = space.clear_within(saucer.at, ball_radius)
        {
            parts[index].kind = Arc::new(Saucer { seat, ..saucer.clone() });
        }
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
            seat: self.at.0,
            radius: self.radius.0,
            exit: self.exit.map(|exit| exit.0).or(self.onto.as_ref().map(|_| self.at.0)),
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
        let park = self.park.iter().map(|&place| mirror.point(place)).collect();
        let (at, exit) = (mirror.point(self.at), self.exit.map(|exit| mirror.point(exit)));
        Self { at, seat: at, exit, kick: mirror.vector(self.kick), park, ..*self }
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

    fn sound(&self) -> Option<Effect> {
        Some(Effect::Saucer)
    }

    fn spawn(&self, entity: &mut EntityWorldMut) {
        Sensor::add_to(entity.insert(self.clone()), self.tripwire());
    }

    fn saved_state(&self) -> Option<StateCodec> {
        Some(StateCodec::of::<Cup>())
    }
}

impl Draw for Saucer {
    fn inset(&self, part: &Part, picture: &mut Picture) {
        picture.halo(self.at, self.radius * 2.4, 0.5, darker(part.color, 0.4).with_alpha(0.5));
    }

    fn body(&self, part: &Part, model: &mut Model) {
        let exit = self.exit.filter(|&exit| exit != self.at).map(|exit| (exit, 14.0));
        for (at, radius) in [(self.at, self.radius + 1.0)].into_iter().chain(exit) {
            model.holes.push(at.extend(0.0).extend(radius));
            let cup = [[1.02, 0.0], [0.95, -0.5], [0.72, -0.95], [0.0, -1.1]];
            let dark = Finish::Gloss.of(darker(part.color, 0.84));
            model.turn(at, radius, &cup.map(|[out, down]| [out, down * radius]), dark);
            model.turn(at, radius, &BEZEL, Finish::Lens.of(part.color));
        }
    }

    fn light(&self, part: &Part) -> Option<Glow> {
        Some(Glow { power: 3.0, ..Glow::new(self.at.extend(4.0), self.radius, part.color) })
    }

    fn colliders(&self) -> Vec<(Collider, Polyline)> {
        let exit = self.exit.map(|exit| Polyline::new(vec![self.at, exit], false));
        [self.tripwire().outline()]
            .into_iter()
            .chain(exit)
            .map(|line| (Collider::Sensor, line))
            .collect()
    }
}
