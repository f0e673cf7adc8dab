//! Where in the window the table is.

use bevy::{math::DVec2, prelude::*, window::PrimaryWindow};

use crate::{
    level::{
        Level,
        picture::{Cabinet, Vantage},
    },
    media::model::Eye,
    physics::TickSystems,
    table::Table,
};

/// Where a table is seen from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Viewpoint {
    /// From straight above, with nothing round the playfield.
    #[default]
    Above,
    /// From behind the flippers, in perspective, with the cabinet and the backbox.
    Player,
}

/// Where the table is shown, and how. Its points are in logical
/// pixels from the window's top left corner, as the cursor's are.
///
/// A [`PlayerPlugin`](crate::player::PlayerPlugin), if there is one, sets this for its own layout
/// and camera.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TableView {
    /// The table is as large as fits in this, and centred. With none it has the whole window.
    pub area: Option<Rect>,
    /// Where the table is seen from.
    pub viewpoint: Viewpoint,
    /// Whether lamps glow gently instead of blinking, and nothing flashes or shakes.
    pub reduced_flashing: bool,
    /// Whether a bright ring marks each ball, even one that is under a ramp.
    pub marked_ball: bool,
    /// Whether the player's camera places the table.
    pub(crate) has_camera: bool,
    /// Whether the attract show plays.
    pub(crate) is_attracting: bool,
    /// The size of the picture, which is the window's unless that is turned.
    pub(crate) screen: Vec2,
    pub(crate) eye: Eye,
    /// The height of a ball's centre. Places on the table are taken to be that high.
    pub(crate) ball_height: f32,
    /// Where the origin of the eye's picture plane is.
    pub(crate) corner: Vec2,
    /// The pixels for each mm of that plane.
    pub(crate) pixels_per_mm: f32,
    /// The scale that the table is drawn for, if the camera is not always at it.
    pub(crate) closest: Option<f32>,
}

impl Default for TableView {
    fn default() -> Self {
        Self {
            area: None,
            viewpoint: Viewpoint::Above,
            eye: Eye::ABOVE,
            ball_height: 0.0,
            reduced_flashing: false,
            marked_ball: false,
            has_camera: false,
            is_attracting: false,
            screen: Vec2::ZERO,
            corner: Vec2::ZERO,
            pixels_per_mm: 1.0,
            closest: None,
        }
    }
}

impl TableView {
    /// The place on the table, in mm, at which a ball would be under a point of the window.
    pub fn to_table(&self, pixel: Vec2) -> DVec2 {
        self.to_floor(pixel, 0.0)
    }

    /// The point of the window that shows the centre of a ball at a place on the table.
    pub fn to_window(&self, place: DVec2) -> Vec2 {
        self.plane_to_window(self.to_plane(place).as_vec2())
    }

    /// The place at which a ball on a `floor` of this height would be under a point of the window.
    pub(crate) fn to_floor(self, pixel: Vec2, floor: f64) -> DVec2 {
        let point = (pixel - self.corner) / self.pixels_per_mm;
        self.eye.unproject(point, floor as f32 + self.ball_height).as_dvec2()
    }

    /// The point of the picture plane that shows the centre of a ball at a place on the table.
    pub(crate) fn to_plane(self, place: DVec2) -> DVec2 {
        self.eye.project(place.as_vec2().extend(self.ball_height)).as_dvec2()
    }

    pub(crate) fn plane_to_window(self, point: Vec2) -> Vec2 {
        self.corner + point * self.pixels_per_mm
    }

    pub(crate) fn vantage(self) -> Vantage {
        match self.viewpoint {
            Viewpoint::Player => Vantage::Player,
            Viewpoint::Above if self.has_camera => Vantage::Overhead,
            Viewpoint::Above => Vantage::Playfield,
        }
    }

    /// The same view of a `level`, with the eye that its viewpoint calls for.
    pub(crate) fn of(self, level: &Level) -> Self {
        let (eye, ball_height) =
            (Cabinet::new(level, self.vantage()).eye, level.settings().ball_radius as f32);
        Self { eye, ball_height, ..self }
    }

    /// A point of the window in Bevy's world, whose y points up from the middle.
    pub(crate) fn to_world(self, pixel: Vec2) -> Vec2 {
        (pixel - self.screen / 2.0) * Vec2::new(1.0, -1.0)
    }
}

pub(super) fn plugin(app: &mut App) {
    let is_fixed = |view: Res<TableView>| !view.has_camera;
    app.init_resource::<TableView>()
        .add_systems(RunFixedMainLoop, fit.run_if(is_fixed).after(TickSystems));
}

fn fit(
    window: Single<&Window, With<PrimaryWindow>>,
    table: If<Res<Table>>,
    mut view: ResMut<TableView>,
) {
    let area = view.area.unwrap_or(Rect::from_corners(Vec2::ZERO, window.size()));
    let shown = Cabinet::new(table.level(), view.vantage()).whole();
    let pixels_per_mm = (area.size() / shown.size()).min_element();
    // A minimised window has no size.
    if pixels_per_mm.is_normal() && pixels_per_mm > 0.0 {
        let corner = area.center() - shown.center() * pixels_per_mm;
        view.set_if_neq(TableView {
            screen: window.size(),
            corner,
            pixels_per_mm,
            ..view.of(table.level())
        });
    }
}
