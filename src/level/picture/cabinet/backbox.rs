//! What is seen behind the cabinet. It faces the player squarely, so it is drawn flat.

use bevy::{
    color::{Alpha, Gray, Mix, Srgba},
    math::{DVec2, Rect},
};

use super::{Cabinet, FRAME, SIDE, SPILL, Vantage};
use crate::{
    geometry::Polyline,
    level::{
        Level,
        picture::backglass::{backglass, cabinet_color, title},
    },
    media::drawing::{Fill, Picture, STEEL, darker},
};

impl Cabinet {
    /// The backbox, and the machine's light on the room, in the picture plane.
    pub fn background(&self, level: &Level) -> Option<Picture> {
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
