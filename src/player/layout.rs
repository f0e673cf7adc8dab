//! Where the table, the backglass and the menu are in the window.

use bevy::{math::DVec2, prelude::*, window::PrimaryWindow};

use super::input::Touchscreen;
use crate::table::Table;

/// The empty border, as a share of the window's shorter side.
const MARGIN: f32 = 0.015;

/// The most of the window's width, or of its height, that the backglass takes from the table.
const GLASS_SHARE: Vec2 = Vec2::new(0.44, 0.22);

/// A window with a side shorter than this is laid out as a phone's is.
const PHONE: f32 = 500.0;

/// The side of the menu's button, which is about that of a fingertip.
const BUTTON: f32 = 48.0;

/// A menu as it is designed: its size, the height of its heading, of a row and of its hint, and the
/// most rows that it shows.
const MENU: Vec2 = Vec2::new(440.0, 700.0);
pub(crate) const MENU_HEADING: f32 = 84.0;
pub(crate) const MENU_ROW: f32 = 54.0;
const MENU_HINT: f32 = 30.0;
pub(crate) const MENU_ROWS: usize = 9;
/// The room beside its words, and the width of a value with its two arrows.
pub(crate) const MENU_PADDING: f32 = 24.0;
pub(crate) const MENU_STEPPER: f32 = 130.0;

/// The forms of the backglass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Glass {
    /// To the right of the table, with its art and the keys.
    Tall,
    /// There, with only the scores and the goal.
    Short,
    /// Above the table.
    Wide,
    /// A slim band across the top of the window.
    Strip,
}

impl Glass {
    /// Its size as it is designed. It is scaled to fit.
    fn size(self) -> Vec2 {
        match self {
            Self::Tall => MENU,
            Self::Short => Vec2::new(320.0, 350.0),
            Self::Wide => Vec2::new(640.0, 190.0),
            Self::Strip => Vec2::new(380.0, 52.0),
        }
    }
}

/// The layout of the window, in logical pixels from its top left corner. The pointer is reported
/// in the same pixels, so it finds the ball at any scale factor.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct View {
    pub(crate) window: Vec2,
    pub(crate) table: Rect,
    pub(crate) glass: Rect,
    pub(crate) glass_form: Glass,
    pub(crate) glass_scale: f32,
    pub(crate) pixels_per_mm: f32,
    /// Whether it is laid out for fingers.
    pub(crate) is_touch: bool,
}

impl Default for View {
    fn default() -> Self {
        Self::fit(Vec2::new(1280.0, 720.0), Vec2::new(500.0, 1050.0), false)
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

    /// The place in the window of the menu row that is shown this far down.
    pub fn menu_row(&self, shown: usize) -> Rect {
        let (menu, scale) = self.menu();
        let top = |row: usize| menu.min.y + (MENU_HEADING + MENU_ROW * row as f32) * scale;
        Rect::new(menu.min.x, top(shown), menu.max.x, top(shown + 1))
    }

    /// Where the rules debugger is. It covers the backglass, or else the top of the window.
    pub(crate) fn debugger(&self) -> Rect {
        match self.glass_form {
            Glass::Tall | Glass::Short => self.glass,
            Glass::Wide | Glass::Strip => Rect::new(0.0, 0.0, self.window.x, 0.4 * self.window.y),
        }
    }

    /// Where a menu is, and how it is scaled.
    pub(crate) fn menu(&self) -> (Rect, f32) {
        match self.glass_form {
            _ if self.window.min_element() < PHONE => {
                (Rect::from_corners(Vec2::ZERO, self.window), self.window.min_element() / MENU.x)
            }
            Glass::Tall | Glass::Short => (self.glass, self.glass_scale),
            Glass::Wide | Glass::Strip => {
                let scale = (0.92 * self.table.size() / MENU).min_element();
                (Rect::from_center_size(self.table.center(), MENU * scale), scale)
            }
        }
    }

    /// How many rows a menu has room for.
    pub(crate) fn menu_rows(&self) -> usize {
        let (menu, scale) = self.menu();
        let rows = (menu.height() / scale - MENU_HEADING - MENU_HINT) / MENU_ROW;
        (rows as usize).clamp(1, MENU_ROWS)
    }

    /// The places of `count` keys along the bottom of a menu. The last takes the rest of its row.
    pub(crate) fn menu_keys(&self, count: usize) -> impl Iterator<Item = Rect> + use<> {
        let (menu, scale) = self.menu();
        let across = ((menu.width() / scale / MENU_ROW) as usize).max(1);
        let size = Vec2::new(menu.width() / across as f32, MENU_ROW * scale);
        let first = Vec2::new(menu.min.x, menu.max.y - size.y * count.div_ceil(across) as f32);
        (0..count).map(move |key| {
            let min = first + size * Vec2::new((key % across) as f32, (key / across) as f32);
            let right = if key + 1 == count { menu.max.x } else { min.x + size.x };
            Rect::new(min.x, min.y, right, min.y + size.y)
        })
    }

    /// The button that opens the menu for a finger.
    pub(crate) fn menu_button(&self) -> Rect {
        let side = if self.glass_form == Glass::Strip { self.glass.height() } else { BUTTON };
        Rect::new(self.window.x - side, 0.0, self.window.x, side)
    }

    /// The layout that shows the table larger: with the backglass beside it, or above it.
    fn fit(window: Vec2, table: Vec2, is_touch: bool) -> Self {
        let beside = if window.y < PHONE { Glass::Short } else { Glass::Tall };
        let beside = Self::in_row(window, table, Vec2::X, beside);
        let above = match is_touch || window.min_element() < PHONE {
            true => Self::under_strip(window, table),
            false => Self::in_row(window, table, Vec2::Y, Glass::Wide),
        };
        let larger = if beside.pixels_per_mm >= above.pixels_per_mm { beside } else { above };
        Self { is_touch, ..larger }
    }

    /// Lays the table and the backglass out in a centred row along `axis`.
    fn in_row(window: Vec2, table: Vec2, axis: Vec2, glass_form: Glass) -> Self {
        let margin = MARGIN * window.min_element();
        let room = window - 2.0 * margin;
        let glass_scale =
            (room * GLASS_SHARE.max(Vec2::ONE - axis) / glass_form.size()).min_element();
        let glass = glass_form.size() * glass_scale;
        let pixels_per_mm = ((room - axis * (glass + margin)) / table).min_element();
        let table = table * pixels_per_mm;
        // The backglass is to the right of the table, or above it.
        let side = Vec2::new(axis.x, -axis.y) / 2.0;
        Self {
            window,
            table: Rect::from_center_size(window / 2.0 - side * (glass + margin), table),
            glass: Rect::from_center_size(window / 2.0 + side * (table + margin), glass),
            glass_form,
            glass_scale,
            pixels_per_mm,
            is_touch: false,
        }
    }

    /// Gives the table all of the window but a strip, with no margin.
    fn under_strip(window: Vec2, table: Vec2) -> Self {
        const LARGEST: f32 = 1.4;
        let strip = Glass::Strip.size();
        let glass_scale = (window * Vec2::new(1.0, 0.13) / strip).min_element().min(LARGEST);
        let glass = Rect::new(0.0, 0.0, window.x, strip.y * glass_scale);
        let room = Rect::from_corners(Vec2::Y * glass.max.y, window);
        let pixels_per_mm = (room.size() / table).min_element();
        Self {
            window,
            table: Rect::from_center_size(room.center(), table * pixels_per_mm).intersect(room),
            glass,
            glass_form: Glass::Strip,
            glass_scale,
            pixels_per_mm,
            is_touch: false,
        }
    }
}

pub(super) fn fit_to_window(
    window: Single<&Window, With<PrimaryWindow>>,
    (table, touchscreen): (Option<Res<Table>>, Res<Touchscreen>),
    mut view: ResMut<View>,
) {
    // A minimised window has no size.
    if let Some(table) = table.filter(|_| window.size().min_element() > 0.0) {
        let size = table.level().size().as_vec2();
        view.set_if_neq(View::fit(window.size(), size, touchscreen.is_in_use));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TABLE: Vec2 = Vec2::new(520.0, 1080.0);

    #[test]
    fn the_table_and_the_backglass_fit_any_window_without_overlapping() {
        let sizes = [1.0, 90.0, 480.0, 720.0, 1280.0, 7680.0];
        for window in sizes.into_iter().flat_map(|x| sizes.map(|y| Vec2::new(x, y))) {
            let tables = [TABLE, Vec2::new(550.0, 400.0), Vec2::new(2e5, 1.0)];
            for (size, is_touch) in tables.into_iter().flat_map(|it| [(it, false), (it, true)]) {
                let View { table, glass, .. } = View::fit(window, size, is_touch);
                let whole = Rect::from_corners(Vec2::ZERO, window);
                assert_eq!(whole.union(table).union(glass), whole);
                assert!(table.intersect(glass).is_empty());
                assert!(table.width() > 0.5 * window.x || table.height() > 0.5 * window.y);
            }
        }
    }

    #[test]
    fn on_a_phone_the_table_takes_nine_tenths_of_the_height_and_every_target_suits_a_thumb() {
        for upright in [Vec2::new(360.0, 640.0), Vec2::new(390.0, 844.0), Vec2::new(820.0, 1180.0)]
        {
            for window in [upright, upright.yx()] {
                let view = View::fit(window, TABLE, true);
                assert!(view.table.height() > 0.9 * window.y, "{window}");
                let targets = view.menu_keys(38).chain([view.menu_row(0), view.menu_button()]);
                assert!(targets.into_iter().all(|it| it.size().min_element() >= 44.0), "{window}");
                assert!(view.menu_row(view.menu_rows() - 1).max.y <= window.y);
            }
        }
    }
}
