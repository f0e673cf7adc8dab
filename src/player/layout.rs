//! Where the table, the backglass and the menu are in the window.

use bevy::prelude::*;

use super::{rotation::Rotation, ui::Cut};

/// The empty border, as a share of the window's shorter side.
const MARGIN: f32 = 0.015;

/// The most of the window's width, or of its height, that the backglass takes from the table.
const GLASS_SHARE: Vec2 = Vec2::new(0.44, 0.22);

/// The least share of the window's width that the backglass shrinks to, when the camera follows the
/// ball.
const LEAST_GLASS: f32 = 0.27;

/// A window with a side shorter than this is laid out as a phone's is.
const PHONE: f32 = 500.0;

/// The side of the menu's button, which is about that of a fingertip.
const BUTTON: f32 = 48.0;

/// The least room that a menu is designed for, upright or on its side.
const SMALLEST_MENU: Vec2 = Vec2::new(360.0, 548.0);
/// A menu that fills a window grows once the window is larger than this.
const ROOMY_MENU: Vec2 = Vec2::new(520.0, 820.0);

/// The widths of the chooser's list and of its card, and the least and the most that the machine between
/// them gets, before they are scaled.
const CHOOSER: [f32; 4] = [300.0, 420.0, 440.0, 640.0];

/// The forms of the backglass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Glass {
    /// To the right of the table, with its art and the keys.
    Tall,
    /// To the right of the table, with only the scores and the hint.
    Short,
    /// Above the table.
    Wide,
    /// A slim band across the top of the window.
    Strip,
}

impl Glass {
    /// Its size as it is designed. It is scaled to fit.
    pub fn size(self) -> Vec2 {
        match self {
            Self::Tall => Vec2::new(440.0, 700.0),
            Self::Short => Vec2::new(320.0, 350.0),
            Self::Wide => Vec2::new(640.0, 190.0),
            Self::Strip => Vec2::new(380.0, 64.0),
        }
    }
}

/// The layout of the picture, in logical pixels from its top left corner. It stays still while the
/// camera moves.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub(crate) struct Layout {
    pub window: Vec2,
    pub rotation: Rotation,
    /// The area that the table is seen through.
    pub table: Rect,
    /// Whether a camera that looks from above moves the table within that area.
    pub is_following: bool,
    /// Where the display is, if it is in the machine's backbox and not on the backglass beside it.
    pub display: Option<Rect>,
    pub glass: Rect,
    pub glass_form: Glass,
    pub glass_scale: f32,
    /// The scale of the table's picture, when a following camera is closest.
    pub pixels_per_mm: f32,
    /// Whether it is laid out for fingers.
    pub is_touch: bool,
    /// Where the chooser's list is, if that is beside the machine. Its card then has the backglass's place.
    pub list: Option<Rect>,
}

impl Default for Layout {
    fn default() -> Self {
        Self::fit(Vec2::new(1280.0, 720.0), Vec2::new(500.0, 1050.0), None, false)
    }
}

impl Layout {
    const EMPTY: Self = Self {
        window: Vec2::ZERO,
        rotation: Rotation::None,
        table: Rect::EMPTY,
        is_following: false,
        display: None,
        glass: Rect::EMPTY,
        glass_form: Glass::Tall,
        glass_scale: 1.0,
        pixels_per_mm: 1.0,
        is_touch: false,
        list: None,
    };

    /// Where the rules debugger is. It covers the backglass, or else the top of the window.
    pub fn debugger(&self) -> Rect {
        match self.glass_form {
            Glass::Tall | Glass::Short => self.glass,
            Glass::Wide | Glass::Strip => Rect::new(0.0, 0.0, self.window.x, 0.4 * self.window.y),
        }
    }

    /// Where a menu is, and how it is scaled. It takes the backglass's place where it can be read there,
    /// and else fills the window.
    pub fn menu(&self) -> (Rect, f32) {
        if self.glass_form == Glass::Tall && self.glass_scale >= Self::least_scale(self.is_touch) {
            return (self.glass, self.glass_scale);
        }
        let upright = Vec2::new(self.window.min_element(), self.window.max_element());
        let [least, roomy] = [SMALLEST_MENU, ROOMY_MENU].map(|size| (upright / size).min_element());
        (Rect::from_corners(Vec2::ZERO, self.window), least.min(1.0).max(roomy))
    }

    /// Whether a menu hides the table.
    pub fn is_covered(&self) -> bool {
        self.menu().0.size() == self.window
    }

    /// The smallest scale at which a menu can be read, and its rows can be touched.
    fn least_scale(is_touch: bool) -> f32 {
        if is_touch { 0.96 } else { 0.8 }
    }

    /// The part of the window that has the table, and nothing of the backglass.
    pub fn clear_area(&self) -> Rect {
        match self.glass_form {
            Glass::Tall | Glass::Short => Rect::new(0.0, 0.0, self.glass.min.x, self.window.y),
            Glass::Wide | Glass::Strip => {
                Rect::from_corners(Vec2::Y * self.glass.max.y, self.window)
            }
        }
    }

    /// The button that opens the menu for a finger.
    pub fn menu_button(&self) -> Rect {
        Rect::new(self.window.x - BUTTON, 0.0, self.window.x, BUTTON)
    }

    /// The layout that shows the table larger: with the backglass beside it, or above it. A camera that
    /// follows shows a `framed` length of the table.
    pub fn fit(window: Vec2, whole: Vec2, framed: Option<f32>, is_touch: bool) -> Self {
        let table = whole.with_y(framed.unwrap_or(whole.y));
        let beside = if window.y < PHONE { Glass::Short } else { Glass::Tall };
        let beside = Self::in_row(window, table, Vec2::X, beside, framed.is_some());
        let above = match is_touch || window.min_element() < PHONE {
            true => Self::under_strip(window, table),
            false => Self::in_row(window, table, Vec2::Y, Glass::Wide, false),
        };
        let larger = if beside.pixels_per_mm >= above.pixels_per_mm { beside } else { above };
        let layout = Self { is_touch, ..larger };
        if framed.is_some() { layout.opened(whole.y) } else { layout }
    }

    /// The layout of the chooser, for a picture of a table that has this `size`. It is the same for every
    /// table, so the menu stays under the pointer.
    pub(super) fn choosing(window: Vec2, size: Vec2, is_touch: bool) -> Self {
        let [list, card, least, most] = CHOOSER;
        let unit = (window / Vec2::new(list + card + least, Glass::Tall.size().y)).min_element();
        if unit < Self::least_scale(is_touch) || !Self::is_wide(window) {
            return Self { is_touch, ..Self::under_strip(window, size) };
        }
        let whole = window.min(Vec2::new(list + card + most, ROOMY_MENU.y) * unit);
        let mut table = Rect::from_center_size(window / 2.0, whole);
        let (list, glass) = (Some(table.cut_left(list * unit)), table.cut_right(card * unit));
        let pixels_per_mm = (table.size() / size).min_element();
        Self {
            window,
            table,
            glass,
            glass_scale: unit,
            pixels_per_mm,
            is_touch,
            list,
            ..Self::EMPTY
        }
    }

    /// Whether the window is wide enough for the player's view.
    pub(super) fn is_wide(window: Vec2) -> bool {
        window.x >= window.y
    }

    /// The layout of the player's view, in which a `machine` of this size has the window's whole height,
    /// and the backglass is to its right.
    pub fn of_machine(window: Vec2, machine: Vec2, is_touch: bool) -> Self {
        let form = if window.y < PHONE { Glass::Short } else { Glass::Tall };
        let row = Self::in_row(window, machine, Vec2::X, form, true);
        let room =
            window.with_x(window.x - row.glass.width() - 3.0 * MARGIN * window.min_element());
        let pixels_per_mm = (room / machine).min_element();
        let width = machine.x * pixels_per_mm;
        let spare = window.x - width - row.glass.width();
        let gap = (0.25 * spare).min(0.08 * window.y);
        let left = ((spare - gap) * 0.6).min(spare - gap - MARGIN * window.y);
        let glass = Vec2::new(left + width + gap + row.glass.width() / 2.0, window.y / 2.0);
        let table = Rect::new(left, 0.0, left + width, window.y);
        Self {
            table,
            glass: Rect::from_center_size(glass, row.glass.size()),
            pixels_per_mm,
            is_touch,
            ..row
        }
    }

    /// Lets a table of this `length` be seen in all the room above and below its frame.
    fn opened(mut self, length: f32) -> Self {
        let top = if matches!(self.glass_form, Glass::Wide | Glass::Strip) {
            // The backglass goes to the top, and hides what passes under it.
            self.glass = Rect::new(self.glass.min.x, 0.0, self.glass.max.x, self.glass.height());
            self.glass.max.y
        } else {
            0.0
        };
        let spare = (self.window.y - top - length * self.pixels_per_mm).max(0.0) / 2.0;
        (self.table.min.y, self.table.max.y) = (top + spare, self.window.y - spare);
        Self { is_following: true, ..self }
    }

    /// Lays the table and the backglass out in a centred row along `axis`.
    fn in_row(window: Vec2, table: Vec2, axis: Vec2, glass_form: Glass, gives_way: bool) -> Self {
        let margin = MARGIN * window.min_element();
        let room = window - 2.0 * margin;
        let left_over = 1.0 - (margin + room.y * table.x / table.y) / room.x;
        let width =
            if gives_way { left_over.clamp(LEAST_GLASS, GLASS_SHARE.x) } else { GLASS_SHARE.x };
        let share = GLASS_SHARE.with_x(width).max(Vec2::ONE - axis);
        let glass_scale = (room * share / glass_form.size()).min_element();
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
            ..Self::EMPTY
        }
    }

    /// Gives the table all of the window but a strip, with no margin.
    fn under_strip(window: Vec2, table: Vec2) -> Self {
        const LARGEST: f32 = 1.4;
        let strip = Glass::Strip.size();
        let glass_scale = (window * Vec2::new(1.0, 0.17) / strip).min_element().min(LARGEST);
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
            ..Self::EMPTY
        }
    }
}

/// The windows that everything is tested to fit: from the smallest phone to a tablet, either way up.
#[cfg(test)]
pub(crate) fn screens() -> impl Iterator<Item = Vec2> {
    let upright = [
        [360, 548],
        [360, 640],
        [390, 844],
        [480, 900],
        [600, 960],
        [720, 1280],
        [768, 1024],
        [820, 1180],
    ];
    upright.into_iter().map(|size| IVec2::from(size).as_vec2()).flat_map(|size| [size, size.yx()])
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
            for (size, is_touch) in
                tables.into_iter().flat_map(|size| [(size, false), (size, true)])
            {
                let Layout { table, glass, .. } = Layout::fit(window, size, None, is_touch);
                let whole = Rect::from_corners(Vec2::ZERO, window);
                assert_eq!(whole.union(table).union(glass), whole);
                assert!(table.intersect(glass).is_empty());
                assert!(table.width() > 0.5 * window.x || table.height() > 0.5 * window.y);
            }
        }
    }

    #[test]
    fn in_a_wide_window_a_following_camera_shows_the_table_twice_as_large() {
        for window in [[1280.0, 720.0], [1440.0, 900.0], [1500.0, 1000.0], [3440.0, 1440.0]] {
            let [whole, close] = [None, Some(TABLE.y / 2.05)]
                .map(|framed| Layout::fit(window.into(), TABLE, framed, false));
            assert!(close.pixels_per_mm >= 2.0 * whole.pixels_per_mm, "{window:?}");
            assert!(close.table.height() == window[1] && close.table.max.x < close.glass.min.x);
        }
    }

    #[test]
    fn on_a_phone_the_table_takes_nine_tenths_of_the_height() {
        for upright in [Vec2::new(360.0, 640.0), Vec2::new(390.0, 844.0), Vec2::new(820.0, 1180.0)]
        {
            for window in [upright, upright.yx()] {
                let layout = Layout::fit(window, TABLE, None, true);
                assert!(layout.table.height() > 0.9 * window.y, "{window}");
            }
        }
    }
}
