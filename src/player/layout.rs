//! Where the table and the backglass are in the window.

use bevy::{math::DVec2, prelude::*, window::PrimaryWindow};

use crate::table::Table;

/// The empty border, as a share of the window's shorter side.
const MARGIN: f32 = 0.015;

/// The backglass as it is designed, beside the table and above it. It is scaled to fit.
const GLASS_BESIDE: Vec2 = Vec2::new(440.0, 700.0);
const GLASS_ABOVE: Vec2 = Vec2::new(640.0, 190.0);

/// The most of the window's width, or of its height, that the backglass takes from the table.
const GLASS_SHARE: Vec2 = Vec2::new(0.44, 0.22);

/// A menu as it is designed: the height of its heading and of a row, and the rows that it shows.
pub(crate) const MENU_HEADING: f32 = 84.0;
pub(crate) const MENU_ROW: f32 = 54.0;
pub(crate) const MENU_ROWS: usize = 9;

/// The layout of the window, in logical pixels from its top left corner. The pointer is reported
/// in the same pixels, so it finds the ball at any scale factor.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct View {
    pub(crate) window: Vec2,
    pub(crate) table: Rect,
    pub(crate) glass: Rect,
    pub(crate) glass_scale: f32,
    pub(crate) pixels_per_mm: f32,
}

impl Default for View {
    fn default() -> Self {
        Self::fit(Vec2::new(1280.0, 720.0), Vec2::new(500.0, 1050.0))
    }
}

impl View {
    /// The place on the table, in mm, that is under a point of the window.
    pub fn to_table(&self, pixel: Vec2) -> DVec2 {
        ((pixel - self.table.min) / self.pixels_per_mm).as_dvec2()
    }

    /// The point of the window that shows a place on the table.
    pub fn to_window(&self, place: DVec2) -> Vec2 {
        self.table.min + place.as_vec2() * self.pixels_per_mm
    }

    /// Where a menu is, and how it is scaled: on the backglass if that is beside the table.
    pub(crate) fn menu(&self) -> (Rect, f32) {
        if self.glass.height() > self.glass.width() {
            return (self.glass, self.glass_scale);
        }
        let scale = (0.92 * self.table.size() / GLASS_BESIDE).min_element();
        (Rect::from_center_size(self.table.center(), GLASS_BESIDE * scale), scale)
    }

    /// The place in the window of the menu row that is shown this far down.
    pub fn menu_row(&self, shown: usize) -> Rect {
        let (menu, scale) = self.menu();
        let top = |row: usize| menu.min.y + (MENU_HEADING + MENU_ROW * row as f32) * scale;
        Rect::new(menu.min.x, top(shown), menu.max.x, top(shown + 1))
    }

    /// The layout, of the two, that shows the table larger.
    fn fit(window: Vec2, table: Vec2) -> Self {
        let beside = Self::arrange(window, table, Vec2::X, GLASS_BESIDE);
        let above = Self::arrange(window, table, Vec2::Y, GLASS_ABOVE);
        if beside.pixels_per_mm >= above.pixels_per_mm { beside } else { above }
    }

    /// Lays the table and the backglass out in a centred row along `axis`.
    fn arrange(window: Vec2, table: Vec2, axis: Vec2, glass: Vec2) -> Self {
        let margin = MARGIN * window.min_element();
        let room = window - 2.0 * margin;
        let glass_scale = (room * GLASS_SHARE.max(Vec2::ONE - axis) / glass).min_element();
        let glass = glass * glass_scale;
        let pixels_per_mm = ((room - axis * (glass + margin)) / table).min_element();
        let table = table * pixels_per_mm;
        // The backglass is to the right of the table, or above it.
        let side = Vec2::new(axis.x, -axis.y) / 2.0;
        Self {
            window,
            table: Rect::from_center_size(window / 2.0 - side * (glass + margin), table),
            glass: Rect::from_center_size(window / 2.0 + side * (table + margin), glass),
            glass_scale,
            pixels_per_mm,
        }
    }
}

pub(super) fn fit_to_window(
    window: Single<&Window, With<PrimaryWindow>>,
    table: Option<Res<Table>>,
    mut view: ResMut<View>,
) {
    // A minimised window has no size.
    if let Some(table) = table.filter(|_| window.size().min_element() > 0.0) {
        view.set_if_neq(View::fit(window.size(), table.level().size().as_vec2()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_and_the_backglass_fit_any_window_without_overlapping() {
        let sizes = [1.0, 90.0, 480.0, 720.0, 1280.0, 7680.0];
        for window in sizes.into_iter().flat_map(|x| sizes.map(|y| Vec2::new(x, y))) {
            for size in [Vec2::new(520.0, 1080.0), Vec2::new(550.0, 400.0), Vec2::new(2e5, 1.0)] {
                let View { table, glass, .. } = View::fit(window, size);
                let whole = Rect::from_corners(Vec2::ZERO, window);
                assert_eq!(whole.union(table).union(glass), whole);
                assert!(table.intersect(glass).is_empty());
                assert!(table.width() > 0.5 * window.x || table.height() > 0.5 * window.y);
            }
        }
    }
}
