//! Ramps: a raised track between two rails, with a mouth on the playfield.

pub(super) mod course;
mod draw;
mod flare;
pub(super) mod heights;
mod rolling;
pub(super) mod track;

use self::{course::Course, flare::Flare};
use crate::{geometry::angle_between, parts::kind::prelude::*, physics::Surface};

/// How far in from the front the mouth is closed, in ball radii. A ball that goes further than this
/// in the tick in which it enters is turned away: at 1,000 ticks a second that is over 30 m/s.
const MOUTH_RADII: f64 = 3.4;

/// A flared mouth narrows to the ramp's width over this many ball radii.
const FLARE_RADII: f64 = 6.0;
/// The pad at the end of a ramp that has a hole. It is dead, so that the ball stays over the hole.
const STOP: Surface = Surface::frictionless(0.05);
/// The most `heights` of one ramp.
const MOST_HEIGHTS: usize = 64;
const RAIL_THICKNESS: f64 = 3.0;

/// A ramp that may cross itself is cut into sections that each turn by about this many radians.
const SECTION_TURN: f64 = 1.5;

keys! {
    /// A raised track that crosses over the playfield, and over earlier ramps. Its line runs along
    /// its middle, from the mouth to where the ball drops off. One whose `layer` is another ramp is a
    /// branch of that, which takes every ball while it is on.
    struct Keys(line: Line, placed: Placed, common: Common) {
        /// The room between its rails.
        width: Length = 40,
        /// The room between its rails at the front, if its mouth flares. They close to `width` over three
        /// balls' lengths.
        mouth: Option<At<Length>>,
        /// How high it climbs. A ball needs about 120 × √rise mm/s just for that.
        rise: Thickness = 50,
        /// Its heights at even steps along it, in place of `rise`. The start is not listed, and the last is
        /// at its end.
        heights: Option<At<Several<Thickness>>>,
        /// The share of its speed that a ball loses in each 100 mm, and in each radian that it is turned.
        friction: Share = 0,
        /// The restitution of its rails. With more, a ball that comes in askew rattles.
        restitution: Share = 0.1,
        /// How it ends. At a `hole` the ball strikes a pad and drops straight down. From an `open` end it
        /// runs on. A `brake` cuts its speed to `exit_speed`.
        end: Choice<End> = "brake",
        /// The most speed that a ball keeps at a `brake`.
        exit_speed: Speed = 300,
        /// The deck that it ends on, or the ramp that it joins.
        onto: Option<Id> => "{deck ramp}",
        /// Whether it may cross itself.
        crosses: bool = false,
        /// Whether it is drawn as wire, and not as plastic.
        wire: bool = false,
        /// The least height at which it is drawn, once it has climbed: 2.9 ball radii, unless given.
        height: Option<Length>,
        /// Its colour.
        color: Srgba = "#54beeb",
        /// Whether a ball can enter it when a game starts. A branch that is off is passed by.
        on: bool = true,
        /// What a ball that gets to the end is worth.
        score: Score = 2500,
    }
}

/// What a ball meets at the end of a ramp.
#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
pub(crate) enum End {
    Brake,
    Hole,
    Open,
}

impl Named for End {
    const NAMES: &[(&str, Self)] =
        &[("brake", Self::Brake), ("hole", Self::Hole), ("open", Self::Open)];
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Ramp {
    /// The line along its middle, from its mouth to its end.
    pub middle: Polyline,
    pub width: f64,
    rise: f64,
    /// The heights of its start and its end above the floor, in mm.
    heights: [f64; 2],
    /// The heights that the author has given it, in mm.
    shape: Vec<f64>,
    friction: f64,
    ending: End,
    exit_speed: f64,
    ball_radius: f64,
    /// The sides of the raised track, point for point beside `middle`.
    pub rails: [Wall; 2],
    /// The low end, as a ball below meets it: a box that is open at the front. A branch has none.
    mouth: Option<Wall>,
    /// The points of `middle` at which one section ends and the next begins. Each has its own layer.
    cuts: Vec<usize>,
    pub may_cross: bool,
    is_wire: bool,
    /// Its middle as it is drawn.
    pub course: Course,
}

impl PartKeys for Keys {
    type Kind = Ramp;

    fn common(&self) -> &Common {
        &self.common
    }

    fn build(&self, builder: &mut Builder, table: Range<usize>) -> Built<Ramp> {
        Built::new(self.ramp(builder, table), self.color)
            .with_height(self.height)
            .scoring(self.score.0)
            .switched(self.on)
            .placed(&self.placed)
            .leading_onto(self.onto.as_ref())
    }
}

impl Keys {
    fn ramp(&self, builder: &mut Builder, table: Range<usize>) -> Option<Ramp> {
        let ball_radius = builder.ball_radius;
        let lines = builder.lines(&self.line, false, table.clone());
        let (width, depth) = (self.width.0, MOUTH_RADII * ball_radius);
        let flare = Flare {
            extra: self.mouth.as_ref().map_or(0.0, |mouth| mouth.0 - width),
            length: FLARE_RADII * ball_radius,
        };
        let middle = &flare.subdivided(lines.first()?);
        let beside = |line: &Polyline, side: f64| flare.rail(line, side, width + RAIL_THICKNESS);
        let sides = [-1.0, 1.0].map(|side| beside(middle, side));
        let shape = Vec::from_iter(
            self.heights.iter().flat_map(|heights| &heights.value.0).map(|height| height.0),
        );
        let backwards = |side: &Polyline| {
            let mut pairs = middle.segments().zip(side.segments());
            pairs.find(|((a, b), (c, d))| (b - a).dot(d - c) <= 0.0).map(|((at, _), _)| at)
        };
        let (cause, help) = if lines.len() > 1 || middle.closed {
            ("a ramp is one line with two ends".into(), "use one `M` and no `Z`".into())
        } else if middle.length() <= 2.0 * depth {
            ("this ramp is too short".into(), format!("make it over {:.0} mm long", 2.0 * depth))
        } else if width <= 2.0 * ball_radius {
            (
                "this ramp is narrower than the ball".into(),
                format!("make `width` over {}", 2.0 * ball_radius),
            )
        } else if flare.extra < 0.0 {
            (
                "this ramp's `mouth` is narrower than the ramp".into(),
                format!("make `mouth` {width} or more"),
            )
        } else if shape.len() > MOST_HEIGHTS {
            (format!("a ramp may have at most {MOST_HEIGHTS} `heights`"), "remove some".into())
        } else if let Some(at) = sides.iter().find_map(backwards) {
            (
                format!("this ramp turns too tightly at ({:.0}, {:.0})", at.x, at.y),
                "make its curves meet smoothly, with radii of over half its `width`".into(),
            )
        } else {
            builder.admit(&sides, table);
            let low_end = middle.up_to(depth);
            let [left, right] = [-1.0, 1.0].map(|side| beside(&low_end, side).points);
            let mouth =
                Polyline::new(left.into_iter().chain(right.into_iter().rev()).collect(), false);
            let surface =
                Surface { friction: self.friction.0, ..Surface::frictionless(self.restitution.0) };
            let rail =
                |line| Wall::along(line).with_thickness(RAIL_THICKNESS).with_surface(surface);
            return Some(Ramp {
                middle: middle.clone(),
                width,
                rise: self.rise.0,
                heights: [0.0; 2],
                shape,
                friction: self.friction.0,
                ending: self.end.0,
                exit_speed: self.exit_speed.0,
                ball_radius,
                rails: sides.map(rail),
                mouth: Some(rail(mouth)),
                cuts: if self.crosses { cuts(middle) } else { Vec::new() },
                may_cross: self.crosses,
                is_wire: self.wire,
                course: Course::default(),
            });
        };
        let (cause, help): (String, String) = (cause, help);
        builder.note_if_sound(Problem::at(table, cause).with_help(help));
        None
    }
}

fn cuts(middle: &Polyline) -> Vec<usize> {
    let mut turned = 0.0;
    let ends_section = |&index: &usize| {
        let [before, at, after] = [index - 1, index, index + 1].map(|point| middle.points[point]);
        turned += angle_between(at - before, after - at).abs();
        let is_cut = turned > SECTION_TURN;
        turned = if is_cut { 0.0 } else { turned };
        is_cut
    };
    (1..middle.points.len() - 1).filter(ends_section).collect()
}

impl Ramp {
    pub fn end(&self) -> DVec2 {
        self.middle.points[self.middle.points.len() - 1]
    }

    /// The pad that stops a ball over its hole, if it ends in one. The rails run on to meet it.
    fn stop(&self) -> Option<Wall> {
        let [.., before, end] = self.middle.points[..] else { return None };
        let beyond = (end - before).normalize_or_zero() * (self.ball_radius + RAIL_THICKNESS / 2.0);
        let [left, right] =
            self.rails.each_ref().map(|rail| rail.points()[rail.points().len() - 1]);
        let pad = Wall::new([left, left + beyond, right + beyond, right]);
        (self.ending == End::Hole).then(|| pad.with_thickness(RAIL_THICKNESS).with_surface(STOP))
    }

    /// A place where its `heights` fall and then rise again.
    pub fn dip(&self) -> Option<DVec2> {
        let falls = self.shape.windows(2).position(|pair| pair[1] < pair[0])?;
        let rises = falls + self.shape[falls..].windows(2).position(|pair| pair[1] > pair[0])?;
        self.middle
            .up_to(self.middle.length() * (rises + 1) as f64 / self.shape.len() as f64)
            .points
            .last()
            .copied()
    }

    pub fn sections(&self) -> usize {
        self.cuts.len() + 1
    }

    /// The layer of one segment of its middle, given the layer of its `first` section.
    pub fn layer_of(&self, first: Layer, segment: usize) -> Layer {
        let Layer::Ramp(first) = first else { return first };
        Layer::Ramp(first.saturating_add(self.cuts.partition_point(|&cut| cut <= segment) as u16))
    }

    /// Whether `layer` is one of its sections, given the layer of its `first` section.
    pub fn has(&self, first: Layer, layer: Layer) -> bool {
        let (Layer::Ramp(first), Layer::Ramp(section)) = (first, layer) else { return false };
        section.checked_sub(first).is_some_and(|place| usize::from(place) < self.sections())
    }

    pub fn along(&self, course: Course) -> Self {
        Self { course, ..self.clone() }
    }

    pub fn as_branch(&self) -> Self {
        Self { mouth: None, ..self.clone() }
    }

    /// The line across it at one point of its middle, tripped in its own direction or against that.
    fn across(&self, index: usize, onward: f64) -> Tripwire {
        let ends = self.rails.each_ref().map(|rail| rail.points()[index]);
        let next = index.max(1);
        let along = self.middle.points[next] - self.middle.points[next - 1];
        Tripwire::Line { ends, way: Some(along * onward) }
    }
}

impl Kind for Ramp {
    fn mirrored(&self, mirror: Mirror) -> Self {
        Self {
            middle: mirror.line(&self.middle),
            rails: self.rails.each_ref().map(|rail| mirror.wall(rail)),
            mouth: self.mouth.as_ref().map(|mouth| mirror.wall(mouth)),
            cuts: self.cuts.clone(),
            shape: self.shape.clone(),
            course: Course::default(),
            ..*self
        }
    }

    fn middle(&self) -> DVec2 {
        self.middle.points[0]
    }

    fn wall(&self) -> Option<&Wall> {
        self.mouth.as_ref()
    }

    fn trigger(&self) -> Trigger {
        Trigger::Tripwire(self.across(0, 1.0))
    }

    fn switching(&self) -> Switching {
        Switching::Idles
    }

    fn sound(&self) -> Option<Effect> {
        Some(Effect::Ramp)
    }

    fn spawn(&self, entity: &mut EntityWorldMut) {
        track::spawn(self, entity);
    }

    fn saved_state(&self) -> Option<StateCodec> {
        None
    }
}
