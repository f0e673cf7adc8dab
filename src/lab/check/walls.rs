//! A level's walls as capsules that know their parts, and the necks between them.

use bevy::math::DVec2;

use crate::{
    geometry::{Capsule, Grid, direction, tolerance::CONTACT_MARGIN},
    level::Level,
    parts::{Gate, Toy, kind::Part},
    physics::{Flipper, Layer},
};

pub(super) struct Walls<'a> {
    pub all: Vec<(Capsule, &'a Part)>,
    grid: Grid,
}

/// The narrowest place between two walls, with nothing else in the way.
#[derive(Clone, Copy)]
pub(super) struct Neck<'a> {
    /// Its ends, on the two surfaces.
    pub ends: [DVec2; 2],
    pub parts: [&'a Part; 2],
}

impl Neck<'_> {
    pub fn width(&self) -> f64 {
        self.ends[0].distance(self.ends[1])
    }

    pub fn middle(&self) -> DVec2 {
        self.ends[0].midpoint(self.ends[1])
    }
}

impl<'a> Walls<'a> {
    /// The walls that are always in the ball's way. Gates and what the game switches count as open.
    pub fn fixed(level: &'a Level, layer: Layer) -> Self {
        Self::new(level, layer, |part| level.rules().is_fixed(part), false)
    }

    /// Every wall but the gates.
    pub fn solid(level: &'a Level, layer: Layer) -> Self {
        Self::new(level, layer, |part| !part.is::<Gate>(), false)
    }

    /// The walls of the `wanted` parts on a layer, with what never moves of each toy. `at_rest` is for
    /// a ball that lies still: it adds the flippers, and leaves out the hubs of toys that turn.
    pub fn new(
        level: &'a Level,
        layer: Layer,
        wanted: impl Fn(&Part) -> bool,
        at_rest: bool,
    ) -> Self {
        let mut all = Vec::new();
        for part in level.parts().iter().filter(|part| part.layers.on == layer && wanted(part)) {
            all.extend(
                part.wall()
                    .into_iter()
                    .flat_map(|wall| wall.capsules())
                    .map(|capsule| (capsule, part)),
            );
            if let (Some(flipper), true) = (part.get::<Flipper>(), at_rest) {
                all.extend(bat(flipper, flipper.rest_angle).map(|capsule| (capsule, part)));
            }
            let hub = || part.get().and_then(Toy::hub).filter(|_| !at_rest);
            all.extend(still_toy(level, part).or_else(hub).map(|capsule| (capsule, part)));
        }
        let mut grid = Grid::default();
        grid.rebuild(
            all.iter().map(|&(capsule, _)| capsule),
            2.0 * level.settings().ball_radius.max(2.0),
        );
        Self { all, grid }
    }

    pub fn capsules(&self) -> impl Iterator<Item = Capsule> {
        self.all.iter().map(|&(capsule, _)| capsule)
    }

    /// The numbers of the capsules that may come within `reach` of a segment, each once.
    pub fn near(&self, from: DVec2, to: DVec2, reach: f64) -> Vec<usize> {
        let mut near = Vec::new();
        self.grid.visit(from, to, reach, |index| near.push(index));
        near.sort_unstable();
        near.dedup();
        near
    }

    pub fn gap(&self, index: usize, point: DVec2) -> f64 {
        let (capsule, _) = &self.all[index];
        capsule.nearest(point).distance(point) - capsule.radius
    }

    /// Whether no wall comes within `radius` of `point`.
    pub fn is_clear(&self, point: DVec2, radius: f64) -> bool {
        let mut is_clear = true;
        self.grid.visit(point, point, radius, |index| {
            is_clear = is_clear && self.gap(index, point) >= radius
        });
        is_clear
    }

    /// The ways across from the ends of one capsule to another. The narrowest place between two
    /// segments is always at an end of one.
    pub fn spans(&self, from: usize, to: usize) -> impl Iterator<Item = Neck<'a>> {
        let ((mine, part), (theirs, other)) = (self.all[from], self.all[to]);
        [mine.start, mine.end()].into_iter().filter_map(move |end| {
            let (way, distance) = (theirs.nearest(end) - end).normalize_and_length();
            let ends = [end + way * mine.radius, end + way * (distance - theirs.radius)];
            (distance > mine.radius + theirs.radius).then_some(Neck { ends, parts: [part, other] })
        })
    }

    /// Whether a span is a true neck: a ball as wide as it fits in it.
    pub fn is_neck(&self, span: &Neck) -> bool {
        self.is_clear(span.middle(), span.width() / 2.0 - CONTACT_MARGIN)
    }
}

/// The body of a part that is a toy and never moves.
pub(super) fn still_toy(level: &Level, part: &Part) -> Option<Capsule> {
    part.get::<Toy>()?.still_body(part.on || level.rules().switched.contains(&part.id))
}

/// A bat as its base, its tip and its two faces.
pub(super) fn bat(flipper: &Flipper, angle: f64) -> [Capsule; 4] {
    let (axis, face) = (direction(angle), flipper.bat().face());
    let (base, tip) = (flipper.pivot, flipper.pivot + axis * flipper.length);
    let thinner = flipper.base_radius.min(flipper.tip_radius);
    let side = |face: DVec2| {
        let out = axis.rotate(face);
        Capsule::new(
            base + out * (flipper.base_radius - thinner),
            tip + out * (flipper.tip_radius - thinner),
            thinner,
        )
    };
    [
        Capsule::new(base, base, flipper.base_radius),
        Capsule::new(tip, tip, flipper.tip_radius),
        side(face),
        side(face.with_y(-face.y)),
    ]
}
