//! The machine round the playfield: its measures, and what each view shows of it.

mod backbox;
mod body;

use bevy::math::{DVec2, DVec3, Rect, Vec2};

use crate::{
    level::{Level, look::BACKGLASS},
    media::model::Eye,
};

// These lengths are in mm on a table that is 520 wide, and are scaled for any other.
/// The thickness of the cabinet's sides.
const SIDE: f64 = 20.0;
/// The thickness that is seen of them from above.
const OVERHEAD_SIDE: f64 = 11.0;
/// Their height.
const SIDE_HEIGHT: f64 = 48.0;
/// How far the apron reaches in front of the playfield.
const APRON: f64 = 50.0;
const APRON_HEIGHT: f64 = 26.0;
/// The distance between the bulbs along the sides.
const BULB_PITCH: f64 = 175.0;
/// The size of the display in the picture plane.
const DISPLAY: DVec2 = DVec2::new(344.0, 86.0);
/// The backbox's frame round the display: a speaker to each side, and a strip above and below.
const FRAME: DVec2 = DVec2::new(42.0, 5.0);
/// How far the machine's light falls into the room.
const SPILL: f64 = 60.0;
/// How much of a long table's picture is seen at once, in the picture plane.
const STOREY: f64 = 545.0;

/// Where a table is seen from, and with what round it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Vantage {
    /// From above, with nothing round the playfield.
    Playfield,
    /// From above, between the side rails.
    Overhead,
    /// From behind the flippers, in its cabinet.
    Player,
}

#[derive(Clone, Copy)]
pub(crate) struct Cabinet {
    size: DVec2,
    /// The table's width, as a share of the usual one.
    unit: f64,
    /// The same for the backbox, which is drawn smaller at the far end of a long table.
    far_unit: f64,
    vantage: Vantage,
    pub eye: Eye,
}

impl Cabinet {
    pub fn new(level: &Level, vantage: Vantage) -> Self {
        let size = level.size();
        let eye =
            if vantage == Vantage::Player { Eye::of_player(size.as_vec2()) } else { Eye::ABOVE };
        let (unit, far) = (size.x / 520.0, f64::from(eye.scale_at(0.0)));
        let far_unit = if Eye::is_too_long(size.as_vec2()) { unit * far / 0.6 } else { unit };
        Self { size, unit, far_unit, vantage, eye }
    }

    /// Whether the player sees its table storey by storey.
    pub fn has_storeys(&self) -> bool {
        Eye::is_too_long(self.size.as_vec2())
    }

    /// All that is drawn, in the picture plane.
    pub fn whole(&self) -> Rect {
        let playfield = Rect::from_corners(Vec2::ZERO, self.size.as_vec2());
        let wider = |area: Rect, by: Vec2| {
            Rect::from_center_half_size(area.center(), area.half_size() + by * self.unit as f32)
        };
        match self.vantage {
            Vantage::Playfield => playfield,
            Vantage::Overhead => wider(playfield, Vec2::X * OVERHEAD_SIDE as f32),
            Vantage::Player => {
                let spill = if self.has_storeys() { 0.0 } else { SPILL as f32 };
                wider(self.machine(), Vec2::new(spill, 8.0))
            }
        }
    }

    /// The machine from its front to the top of its backbox, in the picture plane.
    pub fn machine(&self) -> Rect {
        let front = self.at(self.size.x / 2.0, self.size.y + (APRON + 34.0) * self.unit, 0.0);
        self.playfield().union(self.backbox()).union_point(front.as_vec2())
    }

    /// What the player must see from the foot of the table: all of the playfield, or a storey of it.
    pub fn playfield(&self) -> Rect {
        let (side, front) = (SIDE * self.unit, self.size.y + (APRON + 12.0) * self.unit);
        let [left, right] =
            [-side, self.size.x + side].map(|x| self.at(x, front, APRON_HEIGHT * self.unit));
        let top = if self.has_storeys() { left.y - STOREY * self.unit } else { self.back().y };
        Rect::from_corners(left.with_y(top).as_vec2(), right.as_vec2())
    }

    /// The display in the backbox, in the picture plane.
    pub fn display(&self) -> Rect {
        let middle = self.back() - DVec2::Y * (FRAME.y + DISPLAY.y / 2.0) * self.far_unit;
        Rect::from_center_size(middle.as_vec2(), (DISPLAY * self.far_unit).as_vec2())
    }

    /// The playfield with the display above it.
    pub fn playfield_and_display(&self) -> Rect {
        self.playfield().union(self.display().inflate((FRAME.y * self.far_unit) as f32))
    }

    fn at(&self, x: f64, y: f64, z: f64) -> DVec2 {
        self.eye.project(DVec3::new(x, y, z).as_vec3()).as_dvec2()
    }

    /// The middle of the top of the back wall, in the picture plane.
    fn back(&self) -> DVec2 {
        self.at(self.size.x / 2.0, 0.0, SIDE_HEIGHT * self.unit)
    }

    fn backbox(&self) -> Rect {
        let width = DISPLAY.x + 2.0 * FRAME.x;
        let height = DISPLAY.y + 2.0 * FRAME.y + (width - 20.0) * BACKGLASS.y / BACKGLASS.x + 12.0;
        let half = DVec2::new(width, height) * self.far_unit / 2.0;
        Rect::from_center_half_size((self.back() - DVec2::Y * half.y).as_vec2(), half.as_vec2())
    }
}
