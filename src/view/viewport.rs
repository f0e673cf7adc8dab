//! Where in the window the table is.

use bevy::{math::DVec2, prelude::*, window::PrimaryWindow};

use crate::{physics::TickSystems, table::Table};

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
    /// Whether lamps glow gently instead of blinking, and nothing flashes or shakes.
    pub reduced_flashing: bool,
    /// Whether the player's camera places the table.
    pub(crate) has_camera: bool,
    /// Whether the attract show plays.
    pub(crate) is_attracting: bool,
    /// The size of the picture, which is the window's unless that is turned.
    pub(crate) screen: Vec2,
    pub(crate) corner: Vec2,
    pub(crate) pixels_per_mm: f32,
    /// The scale of a camera that follows the ball, at its closest.
    pub(crate) closest: Option<f32>,
}

impl Default for TableView {
    fn default() -> Self {
        Self {
            area: None,
            reduced_flashing: false,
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
    /// The place on the table, in mm, that is under a point of the window.
    pub fn to_table(&self, pixel: Vec2) -> DVec2 {
        ((pixel - self.corner) / self.pixels_per_mm).as_dvec2()
    }

    /// The point of the window that shows a place on the table.
    pub fn to_window(&self, place: DVec2) -> Vec2 {
        self.corner + place.as_vec2() * self.pixels_per_mm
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
    let size = table.level().size().as_vec2();
    let pixels_per_mm = (area.size() / size).min_element();
    // A minimised window has no size.
    if pixels_per_mm.is_normal() && pixels_per_mm > 0.0 {
        let corner = area.center() - size * pixels_per_mm / 2.0;
        view.set_if_neq(TableView { screen: window.size(), corner, pixels_per_mm, ..*view });
    }
}
