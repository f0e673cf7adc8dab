//! Where in the window the table is.

use bevy::{math::DVec2, prelude::*, window::PrimaryWindow};

use crate::{
    physics::TickSystems,
    player::{Preferences, Session, View},
    table::Table,
};

/// Where and how a [`TableViewPlugin`](super::TableViewPlugin) draws. Its points are in logical
/// pixels from the window's top left corner, as the cursor's are.
///
/// A [`PlayerPlugin`](crate::player::PlayerPlugin), if there is one, sets this for its own layout.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TableView {
    /// The table is as large as fits in this, and centred. With none it has the whole window.
    pub area: Option<Rect>,
    /// Whether lamps glow gently instead of blinking, and nothing flashes or shakes.
    pub reduced_flashing: bool,
    /// Whether the dark lamps put on a show.
    pub(super) is_attracting: bool,
    pub(super) corner: Vec2,
    pub(crate) pixels_per_mm: f32,
}

impl Default for TableView {
    fn default() -> Self {
        Self {
            area: None,
            reduced_flashing: false,
            is_attracting: false,
            corner: Vec2::ZERO,
            pixels_per_mm: 1.0,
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
}

pub(super) fn plugin(app: &mut App) {
    let systems = (follow_player.run_if(resource_exists::<View>), fit);
    app.init_resource::<TableView>()
        .add_systems(RunFixedMainLoop, systems.chain().after(TickSystems));
}

fn follow_player(
    (layout, preferences, session): (Res<View>, Res<Preferences>, Res<State<Session>>),
    mut view: ResMut<TableView>,
) {
    view.set_if_neq(TableView {
        area: Some(layout.table),
        reduced_flashing: preferences.reduced_flashing,
        is_attracting: *session == Session::Attract,
        ..*view
    });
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
        view.set_if_neq(TableView { corner, pixels_per_mm, ..*view });
    }
}
