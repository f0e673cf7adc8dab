//! Where a point of the table lies in its picture.

use bevy::math::{IRect, Rect, Vec2, Vec3, Vec3A};

/// The playfield is drawn this many times as long as its near end is wide, if it can be.
const SHAPE: f32 = 0.965;
/// The least and the most that a length along it is drawn as: the sine of the player's downward look.
const FORESHORTENING: [f32; 2] = [0.54, 0.72];
/// The foreshortening of a table that is too long to be seen at once.
const STOREYS: f32 = 0.66;
/// The most times as long as wide that a table can be, and be seen at once.
const LONGEST: f32 = 2.45;
/// How tall upright things are drawn. A camera would give 0.78, and hide more of the ball.
const UPRIGHT: f32 = 0.66;

/// The logarithm of how much smaller things get, over a length that equals the table's width.
const TAPER: f32 = 0.25;
/// The most that they get smaller over the whole table, as a logarithm.
const MOST_TAPER: f32 = 0.9;

/// A projection onto the picture plane, which is measured in mm too.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Eye {
    /// Parallel rays. A point is moved by `lean` for each mm of its height.
    Parallel { lean: Vec2 },
    /// A view from behind the flippers, in which the `foot` of the table has its true size.
    ///
    /// Sizes fall off exponentially up the table, where a camera's would fall as one over the
    /// distance. So the far end is seen as steeply as the near one, and moving up a tall table is
    /// only a zoom of one picture about its vanishing point.
    Player { foot: Vec2, taper: f32, foreshortening: f32 },
}

impl Eye {
    pub const ABOVE: Self = Self::Parallel { lean: Vec2::ZERO };

    /// The player's view of a table of this size.
    pub fn of_player(table: Vec2) -> Self {
        let taper = (TAPER / table.x).min(MOST_TAPER / table.y);
        let length = (1.0 - libm::expf(-taper * table.y)) / taper;
        let foreshortening = match Self::is_too_long(table) {
            true => STOREYS,
            false => (SHAPE * table.x / length).clamp(FORESHORTENING[0], FORESHORTENING[1]),
        };
        Self::Player { foot: table * Vec2::new(0.5, 1.0), taper, foreshortening }
    }

    /// Whether a player sees a table of this size storey by storey.
    pub fn is_too_long(table: Vec2) -> bool {
        table.y > LONGEST * table.x
    }

    /// How large things are drawn at this `y`.
    #[inline]
    pub fn scale_at(self, y: f32) -> f32 {
        match self {
            Self::Parallel { .. } => 1.0,
            Self::Player { foot, taper, .. } => libm::expf((taper * (y - foot.y)).clamp(-3.0, 1.0)),
        }
    }

    /// The ratio of a round insert's height to its width, as it is drawn.
    pub fn foreshortening(self) -> f32 {
        match self {
            Self::Parallel { .. } => 1.0,
            Self::Player { foreshortening, .. } => foreshortening,
        }
    }

    #[inline]
    pub fn project(self, point: Vec3) -> Vec2 {
        match self {
            Self::Parallel { lean } => point.truncate() + lean * point.z,
            Self::Player { foot, taper, foreshortening } => {
                let horizon = foreshortening / taper;
                let from_horizon = Vec2::new(point.x - foot.x, horizon - UPRIGHT * point.z);
                foot + from_horizon * self.scale_at(point.y) - Vec2::Y * horizon
            }
        }
    }

    /// The place at this `height` that is drawn at a point of the picture.
    pub fn unproject(self, point: Vec2, height: f32) -> Vec2 {
        match self {
            Self::Parallel { lean } => point - lean * height,
            Self::Player { foot, taper, foreshortening } => {
                let horizon = foreshortening / taper;
                let scale = (point.y - foot.y + horizon) / (horizon - UPRIGHT * height).max(1e-3);
                let scale = scale.max(0.05);
                foot + Vec2::new((point.x - foot.x) / scale, libm::logf(scale) / taper)
            }
        }
    }

    /// The unit vector from a point towards the eye.
    #[inline]
    pub(super) fn toward(self, point: Vec3A) -> Vec3A {
        match self {
            Self::Parallel { lean } => Vec3A::new(-lean.x, -lean.y, 1.0),
            Self::Player { foot, taper, foreshortening } => {
                Vec3A::new((foot.x - point.x) * taper, 1.0, foreshortening / UPRIGHT)
            }
        }
        .normalize()
    }

    /// What is seen of the picture by a player who has walked up the table to `y`, given what is seen
    /// from its foot.
    pub fn moved_up(self, seen: Rect, y: f32) -> Rect {
        let Self::Player { foot, taper, foreshortening } = self else { return seen };
        let vanishing = foot - Vec2::Y * foreshortening / taper;
        let zoomed = |corner: Vec2| vanishing.lerp(corner, self.scale_at(y));
        Rect::from_corners(zoomed(seen.min), zoomed(seen.max))
    }
}

/// A projection onto pixels.
#[derive(Clone, Copy)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Projection {
    pub eye: Eye,
    pub pixels_per_mm: f32,
}

impl Projection {
    #[inline]
    pub fn pixel(self, point: Vec3) -> Vec2 {
        self.eye.project(point) * self.pixels_per_mm
    }

    /// The pixels that some points cover, with a `margin` of pixels round them.
    pub fn covering(self, points: impl Iterator<Item = Vec3>, margin: f32) -> IRect {
        let area = points.fold(Rect::EMPTY, |area, point| area.union_point(self.pixel(point)));
        // The limit keeps the sizes of rectangles within an `i32`.
        let whole = |corner: Vec2| corner.clamp(Vec2::splat(-1e9), Vec2::splat(1e9)).as_ivec2();
        IRect { min: whole((area.min - margin).floor()), max: whole((area.max + margin).ceil()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TABLE: Vec2 = Vec2::new(520.0, 2300.0);

    #[test]
    fn a_point_of_the_picture_leads_back_to_its_place_at_any_height() {
        for eye in [Eye::ABOVE, Eye::of_player(TABLE)] {
            for point in [[0.0, 0.0, 0.0], [491.0, 2200.0, 13.5], [30.0, 900.0, 70.0]] {
                let point = Vec3::from(point);
                let place = eye.unproject(eye.project(point), point.z);
                assert!(place.distance(point.truncate()) < 0.01, "{point} came back as {place}");
            }
        }
    }

    #[test]
    fn moving_up_the_table_is_a_zoom_of_the_same_picture() {
        let eye = Eye::of_player(TABLE);
        let seen = |y: f32| {
            let corners = [Vec3::new(0.0, y, 0.0), Vec3::new(520.0, y - 800.0, 50.0)];
            Rect::from_corners(eye.project(corners[0]), eye.project(corners[1]))
        };
        let (zoomed, direct) = (eye.moved_up(seen(TABLE.y), 900.0), seen(900.0));
        assert!(zoomed.min.distance(direct.min) + zoomed.max.distance(direct.max) < 0.01);
    }
}
