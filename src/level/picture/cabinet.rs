//! The machine round the playfield: its sides, its apron and its backbox, and what each view shows of it.

use std::f64::consts::FRAC_PI_2;

use bevy::{
    color::{Alpha, Gray, Mix, Srgba},
    math::{DVec2, DVec3, Rect, Vec2},
};

use super::backglass::{backglass, cabinet_color, title};
use crate::{
    geometry::Polyline,
    level::{Level, look::BACKGLASS},
    media::{
        drawing::{Fill, Picture, STEEL, darker, lighter},
        model::{Eye, Finish, Model},
    },
    parts::kind::fittings::{CHROME, NYLON},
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

    /// The places of the bulbs along the sides and the back.
    fn bulbs(&self) -> impl Iterator<Item = DVec3> + use<> {
        let (size, height) = (self.size, 0.86 * SIDE_HEIGHT * self.unit);
        let count = (size.y / (BULB_PITCH * self.unit)).round().clamp(1.0, 40.0);
        let along = (0..count as u32).map(move |bulb| (f64::from(bulb) + 0.5) / count * size.y);
        let sides = along.flat_map(move |y| [0.0, size.x].map(|x| DVec2::new(x, y)));
        sides
            .chain([0.3, 0.7].map(|share| DVec2::X * share * size.x))
            .map(move |at| at.extend(height))
    }

    /// Adds the general lighting that belongs to no part.
    pub(super) fn light(&self, level: &Level, table: &mut Model) {
        let (color, radius) = (level.look().lighting, level.settings().ball_radius);
        let high =
            self.bulbs().map(|at| (at.with_z(3.6 * radius), color.with_alpha(0.6 * color.alpha)));
        table.bulbs.splice(0..0, high);
        for &at in &level.look().bulbs {
            table.bulbs.push((at.extend(radius / 2.0), color));
            table.band(
                &Polyline::dot(at),
                0.25 * radius,
                [0.0, 0.6 * radius],
                Finish::Backlit.of(lighter(color, 0.6)),
            );
        }
    }

    pub(super) fn model(&self, level: &Level) -> Model {
        let (mut model, DVec2 { x: width, y: length }, unit) =
            (Model::default(), self.size, self.unit);
        let side = match self.vantage {
            Vantage::Playfield => return model,
            Vantage::Overhead => OVERHEAD_SIDE * unit,
            Vantage::Player => SIDE * unit,
        };
        let (height, front) = (SIDE_HEIGHT * unit, length + APRON * unit);
        let (paint, accent) = (cabinet_color(level), level.look().accent.with_alpha(1.0));
        let line = |a: [f64; 2], b: [f64; 2]| Polyline::new(vec![a.into(), b.into()], false);
        for x in [-side / 2.0, width + side / 2.0] {
            let along = line([x, 0.0], [x, front + side]);
            model.wall(
                &along,
                side / 2.0,
                [-height, height - unit],
                Finish::Metal.of(lighter(paint, 0.3)),
            );
            let rail = [[1.04, -3.0], [1.04, 1.0], [0.75, 3.4], [0.0, 4.2]]
                .map(|[out, up]| [out, height + up * unit]);
            model.sweep(
                &along,
                side / 2.0,
                &rail,
                Finish::Metal.of(darker(STEEL.mix(&accent, 0.15), 0.2)),
            );
        }
        if self.vantage == Vantage::Overhead {
            return model;
        }
        let mut back = Picture::new(DVec2::new(0.0, -height), DVec2::new(width, 0.0));
        back.flood(&Fill(vec![lighter(paint, 0.04), darker(paint, 0.5)]));
        let bulb = lighter(level.look().lighting, 0.6);
        for at in self.bulbs() {
            model.band(
                &Polyline::dot(at.truncate()),
                3.2 * unit,
                [at.z - 4.0 * unit, at.z + 4.0 * unit],
                Finish::Backlit.of(bulb),
            );
            if at.y == 0.0 {
                back.halo(
                    DVec2::new(at.x, -at.z),
                    70.0 * unit,
                    0.05,
                    level.look().lighting.with_alpha(0.5),
                );
            }
        }
        model.stand(back, DVec3::ZERO, [FRAC_PI_2, 0.0], Finish::Backlit);
        model.sheet(self.apron(level), APRON_HEIGHT * unit, Finish::Gloss);
        let lip = [0.0, width].map(|x| DVec3::new(x, length - 2.0 * unit, APRON_HEIGHT * unit));
        model.wire(lip, 1.6 * unit, CHROME);
        let bar = line([0.0, front + side], [width, front + side]);
        model.wall(&bar, 0.98 * side, [-2.0 * height, 0.5 * height], Finish::Matte.of(paint));
        let top = [[1.0, -24.0], [1.04, -14.0], [0.9, -4.0], [0.5, 3.0], [0.0, 5.0]];
        model.sweep(
            &bar,
            side,
            &top.map(|[out, up]| [out, 0.8 * height + up * unit]),
            Finish::Metal.of(darker(STEEL, 0.1)),
        );
        model
    }

    /// The plate in front of the playfield, with the table's name between two cards.
    fn apron(&self, level: &Level) -> Picture {
        let (unit, accent) = (self.unit, level.look().accent.with_alpha(1.0));
        let at = |x: f64, y: f64| DVec2::new(self.size.x / 2.0 + x * unit, self.size.y + y * unit);
        let mut apron = Picture::new(at(-260.0, -2.0), at(260.0, APRON + 8.0));
        apron.flood(&Fill(vec![lighter(cabinet_color(level), 0.08), cabinet_color(level)]));
        apron.segment(at(-260.0, 3.0), at(260.0, 3.0), 1.5 * unit, darker(accent, 0.25));
        for (side, words) in [(-1.0, "FREE PLAY"), (1.0, "TILT ENDS THE BALL")] {
            let middle = at(180.0 * side, 22.0);
            let half = DVec2::new(62.0, 12.0) * unit;
            apron.rectangle(middle - half, middle + half, &Fill(vec![darker(NYLON, 0.22)]));
            apron.words(words, middle, 11.0 * unit, Fill(vec![darker(NYLON, 0.88)]), None);
        }
        title(&mut apron, level, at(0.0, 22.0), DVec2::new(200.0, 26.0) * unit, Fill(vec![accent]));
        apron
    }

    /// The backbox, and the machine's light on the room, in the picture plane.
    pub(super) fn background(&self, level: &Level) -> Option<Picture> {
        if self.vantage != Vantage::Player {
            return None;
        }
        let (mut picture, unit) = (Picture::blank(), self.far_unit);
        let (paint, accent) = (cabinet_color(level), level.look().accent.with_alpha(1.0));
        let corners = |area: Rect| (area.min.as_dvec2(), area.max.as_dvec2());
        let ((min, max), (near, far)) = (corners(self.backbox()), corners(self.display()));
        let Fill(colors) = &level.look().playfield;
        let glow = colors[0].mix(&accent, 0.25).with_alpha(0.022);
        for x in [0.0, self.size.x].into_iter().filter(|_| !self.has_storeys()) {
            let ends = [0.04, 0.93].map(|share| self.at(x, share * self.size.y, 0.0));
            for step in 1..=14 {
                picture.segment(
                    ends[0],
                    ends[1],
                    (SIDE + SPILL * f64::from(step) / 14.0) * 2.0 * unit,
                    glow,
                );
            }
        }
        picture.rectangle(min, max + DVec2::Y * 6.0 * unit, &Fill(vec![darker(paint, 0.55)]));
        let glass =
            [min + 10.0 * unit, DVec2::new(max.x - 10.0 * unit, near.y - (FRAME.y + 2.0) * unit)];
        picture.rectangle(
            glass[0] - 1.5 * unit,
            glass[1] + 1.5 * unit,
            &Fill(vec![STEEL, darker(STEEL, 0.6)]),
        );
        picture.frame(backglass(level), glass[0], glass[1]);
        let edge = vec![
            min.with_y(max.y + 5.0 * unit),
            min,
            max.with_y(min.y),
            max + DVec2::Y * 5.0 * unit,
        ];
        picture.line(&Polyline::new(edge, false), 2.5 * unit, darker(STEEL, 0.45));

        picture.rectangle(
            near - 1.6 * unit,
            far + 1.6 * unit,
            &Fill(vec![darker(accent, 0.45), darker(accent, 0.7)]),
        );
        picture.rectangle(near, far, &Fill(vec![Srgba::BLACK]));
        let middle = near.midpoint(far);
        title(
            &mut picture,
            level,
            middle,
            0.8 * (far - near) * DVec2::new(1.0, 0.6),
            Fill(vec![accent]),
        );
        for (x, y) in [near.x.midpoint(min.x), far.x.midpoint(max.x)]
            .into_iter()
            .flat_map(|x| [(x, -20.0), (x, 20.0)])
        {
            let centre = DVec2::new(x, middle.y + y * unit);
            picture.dome(centre, 16.0 * unit, darker(STEEL, 0.6));
            picture.disc(centre, 14.0 * unit, Srgba::gray(0.03));
            picture.line(&Polyline::circle(centre, 10.0 * unit), 1.2 * unit, Srgba::gray(0.11));
            picture.dome(centre, 4.5 * unit, Srgba::gray(0.14));
        }
        Some(picture)
    }
}
