//! The places where a ball fits and that it can get to, and the nearest of them to any point.

use std::{collections::HashSet, sync::Arc};

use bevy::math::DVec2;

use super::{
    Capsule, Grid, HalfPlane, nearest_allowed,
    regions::{Region, Regions, overlapping},
    tolerance::{CONTACT_MARGIN, FLUSH, GRAZE},
};

/// Where the centre of a ball can be, among walls and inside a table's edges.
pub(crate) struct FreeSpace {
    size: DVec2,
    ball_radius: f64,
    /// How many of the obstacles are walls.
    walls: usize,
    /// The walls and the four edges, grown by the ball's radius.
    obstacles: Vec<Capsule>,
    grid: Grid,
}

impl FreeSpace {
    pub fn new(walls: impl Iterator<Item = Capsule>, size: DVec2, ball_radius: f64) -> Self {
        let corners = [DVec2::ZERO, size.with_y(0.0), size, size.with_x(0.0)];
        let edges = (0..4).map(|side| Capsule::new(corners[side], corners[(side + 1) % 4], 0.0));
        let grown = |wall: Capsule| Capsule { radius: wall.radius + ball_radius, ..wall };
        let obstacles: Vec<_> = walls.chain(edges).map(grown).collect();
        let mut grid = Grid::default();
        grid.rebuild(obstacles.iter().copied(), 2.0 * ball_radius);
        Self { size, ball_radius, walls: obstacles.len() - corners.len(), obstacles, grid }
    }

    /// The nearest place to `point` where the ball fits.
    fn nearest_clear(&self, point: DVec2) -> Option<DVec2> {
        // A bounded search looks only at the walls nearby.
        self.clear_within(point, 2.0 * self.ball_radius)
            .or_else(|| self.clear_within(point, f64::INFINITY))
    }

    /// The nearest place to `point` where the ball fits, if that is nearer than `within` mm.
    pub fn clear_within(&self, point: DVec2, within: f64) -> Option<DVec2> {
        self.nearest(point, within, |_| true)
    }

    /// The nearest place to `point` that the ball can get to from one of `starts`.
    pub fn nearest_reachable(self, point: DVec2, starts: &[DVec2]) -> Option<DVec2> {
        let space = Arc::new(self);
        let Some(mut reach) = space.reach() else {
            return space.nearest_clear(point);
        };
        starts.iter().for_each(|&start| reach.add_start(start));
        reach.nearest(point).or_else(|| space.nearest_clear(point))
    }

    /// An empty [`Reach`], or `None` if the walls are too dense to examine.
    pub fn reach(self: &Arc<Self>) -> Option<Reach> {
        let regions = Regions::new(&self.obstacles, &self.grid)?.into();
        Some(Reach { space: self.clone(), regions, open: HashSet::new() })
    }

    /// Visits each place where the ball fits and touches two walls, with the indices of those
    /// walls.
    pub fn corners(&self, mut visit: impl FnMut(DVec2, [usize; 2])) {
        for index in 0..self.walls {
            let mine = Outline::around(&self.obstacles[index]);
            for other in
                overlapping(&self.obstacles, &self.grid, index).filter(|&other| other < index)
            {
                let touches = |place: &DVec2| {
                    [index, other].iter().all(|&wall| {
                        self.obstacles[wall]
                            .proximity(*place, 0.0, 2.0 * GRAZE)
                            .is_some_and(|touch| touch.gap > 0.0)
                    })
                };
                for theirs in Outline::around(&self.obstacles[other]) {
                    let places = mine.iter().filter_map(|piece| piece.crossings(theirs)).flatten();
                    places
                        .filter(touches)
                        .filter(|&place| self.is_clear(place))
                        .for_each(|place| visit(place, [index, other]));
                }
            }
        }
    }

    /// Where to put a ball that is walled in so tightly that it cannot be depenetrated: it would
    /// have to go deeper into one wall to leave another.
    pub fn way_out(&self, point: DVec2) -> Option<DVec2> {
        let mut limits = Vec::new();
        self.grid.visit(point, point, CONTACT_MARGIN, |index| {
            let touch = self.obstacles[..self.walls]
                .get(index)
                .and_then(|wall| wall.proximity(point, 0.0, CONTACT_MARGIN));
            limits.extend(
                touch.map(|touch| HalfPlane { normal: touch.normal, least: -touch.gap - FLUSH }),
            );
        });
        if nearest_allowed(DVec2::ZERO, &limits)
            .is_some_and(|shift| self.is_clear_of_walls(point + shift))
        {
            return None;
        }
        self.nearest_clear(point)
    }

    pub fn is_clear_of_walls(&self, point: DVec2) -> bool {
        let mut clear = true;
        self.grid.visit(point, point, 0.0, |index| {
            clear = clear
                && (index >= self.walls
                    || self.obstacles[index].proximity(point, 0.0, -GRAZE).is_none());
        });
        clear
    }

    pub fn is_clear(&self, point: DVec2) -> bool {
        point.cmpge(DVec2::splat(self.ball_radius)).all()
            && point.cmple(self.size - self.ball_radius).all()
            && self.is_clear_of_walls(point)
    }

    /// The nearest clear place that is `wanted`. Unless that is `point` itself, it lies on an
    /// obstacle's outline: straight out from `point`, or where two outlines cross.
    fn nearest(&self, point: DVec2, within: f64, wanted: impl Fn(DVec2) -> bool) -> Option<DVec2> {
        if self.is_clear(point) && wanted(point) {
            return Some(point);
        }
        let gap = |index: usize| {
            let obstacle = &self.obstacles[index];
            obstacle.nearest(point).distance(point) - obstacle.radius
        };
        let mut near = Vec::new();
        match within.is_finite() {
            true => self.grid.visit(point, point, within, |index| near.push(index)),
            false => near.extend(0..self.obstacles.len()),
        }
        let near = near.into_iter().map(|index| (gap(index), index));
        let mut order: Vec<_> = near.filter(|&(gap, _)| gap <= within).collect();
        order.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        order.dedup();

        let (mut best, mut best_distance) = (None, within);
        let mut places = Vec::new();
        for (own_gap, index) in order {
            if own_gap > best_distance {
                break;
            }
            let outline = Outline::around(&self.obstacles[index]);
            places.extend(outline.map(|piece| piece.nearest(point)));
            for other in overlapping(&self.obstacles, &self.grid, index)
                .filter(|&other| gap(other) <= own_gap)
            {
                for theirs in Outline::around(&self.obstacles[other]) {
                    places.extend(
                        outline.iter().filter_map(|piece| piece.crossings(theirs)).flatten(),
                    );
                }
            }
            for place in places.drain(..) {
                if place.distance(point) < best_distance && self.is_clear(place) && wanted(place) {
                    (best, best_distance) = (Some(place), place.distance(point));
                }
            }
        }
        best
    }
}

/// The part of a [`FreeSpace`] that a ball can get to.
#[derive(Clone)]
pub(crate) struct Reach {
    space: Arc<FreeSpace>,
    regions: Arc<Regions>,
    open: HashSet<Region>,
}

impl Reach {
    pub fn add_start(&mut self, start: DVec2) {
        self.open.extend(self.space.nearest_clear(start).map(|start| self.regions.at(start)));
    }

    /// Whether a ball fits at about this place, whether or not it can get there.
    pub fn has_room_at(&self, place: DVec2) -> bool {
        self.space.clear_within(place, self.space.ball_radius / 4.0).is_some()
    }

    /// Adds the region of each of `places` where the ball fits.
    pub fn add_along(&mut self, places: impl IntoIterator<Item = DVec2>) {
        self.open.extend(Vec::from_iter(self.regions_along(places)));
    }

    /// Whether a ball can get to any of `places`, which lie along a line.
    pub fn holds_any(&self, places: impl IntoIterator<Item = DVec2>) -> bool {
        self.regions_along(places).any(|region| self.open.contains(&region))
    }

    /// The region of each run of clear places. They must lie less than a ball's width apart.
    fn regions_along(
        &self,
        places: impl IntoIterator<Item = DVec2>,
    ) -> impl Iterator<Item = Region> {
        let mut was_clear = false;
        let starts_run = move |&place: &DVec2| {
            !std::mem::replace(&mut was_clear, self.space.is_clear(place)) && was_clear
        };
        places.into_iter().filter(starts_run).map(|place| self.regions.at(place))
    }

    /// Whether a ball can get nearer to `point` than `within` mm. The search goes no further than
    /// that.
    pub fn comes_near(&self, point: DVec2, within: f64) -> bool {
        self.space.nearest(point, within, |place| self.holds_any([place])).is_some()
    }

    /// The nearest place to `point` that a ball can get to.
    pub fn nearest(&self, point: DVec2) -> Option<DVec2> {
        self.space.nearest(point, f64::INFINITY, |place| self.holds_any([place]))
    }
}

/// A whole line or circle, part of which runs just outside a capsule.
#[derive(Clone, Copy)]
enum Outline {
    Line { through: DVec2, axis: DVec2 },
    Circle { centre: DVec2, radius: f64 },
}

impl Outline {
    fn around(capsule: &Capsule) -> [Self; 4] {
        let (radius, axis) = (capsule.radius + GRAZE, capsule.axis);
        [
            Self::Line { through: capsule.start - axis.perp() * radius, axis },
            Self::Line { through: capsule.start + axis.perp() * radius, axis },
            Self::Circle { centre: capsule.start, radius },
            Self::Circle { centre: capsule.end(), radius },
        ]
    }

    fn nearest(self, point: DVec2) -> DVec2 {
        match self {
            Self::Line { through, axis } => through + axis * (point - through).dot(axis),
            Self::Circle { centre, radius } => {
                centre + (point - centre).normalize_or(DVec2::NEG_Y) * radius
            }
        }
    }

    fn crossings(self, other: Self) -> Option<[DVec2; 2]> {
        let places = match (self, other) {
            (Self::Line { through, axis }, Self::Line { through: theirs, axis: across }) => {
                [through + axis * (theirs - through).perp_dot(across) / axis.perp_dot(across); 2]
            }
            (Self::Line { axis, .. }, Self::Circle { centre, radius }) => {
                let foot = self.nearest(centre);
                let half_chord = axis * (radius * radius - foot.distance_squared(centre)).sqrt();
                [foot - half_chord, foot + half_chord]
            }
            (Self::Circle { .. }, Self::Line { .. }) => return other.crossings(self),
            (
                Self::Circle { centre, radius },
                Self::Circle { centre: theirs, radius: other_radius },
            ) => {
                let apart = theirs - centre;
                let share = 0.5
                    + (radius * radius - other_radius * other_radius)
                        / (2.0 * apart.length_squared());
                let chord = Self::Line {
                    through: centre + apart * share,
                    axis: apart.try_normalize()?.perp(),
                };
                return chord.crossings(self);
            }
        };
        places[0].is_finite().then_some(places)
    }
}
