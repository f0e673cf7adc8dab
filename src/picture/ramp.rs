//! A ramp: tinted plastic between two steel rails, through which the playfield shows.

use bevy::color::{Alpha, Srgba};

use super::{
    shape::{Picture, STEEL, darker, lighter},
    solids::rail,
};
use crate::{
    geometry::Polyline,
    level::parts::{Fill, Part, Shape},
};

/// The distance between its ribs, in mm, and the most that are drawn.
const RIB_PITCH: f64 = 46.0;
const MOST_RIBS: u32 = 200;

pub(crate) fn ramp(part: &Part) -> Option<Picture> {
    let Shape::Ramp(ramp) = &part.shape else {
        return None;
    };
    let [left, right] = ramp.rails.each_ref().map(|rail| rail.points());
    let mut picture = Picture::around(left.iter().chain(right).copied(), 6.0);
    let track = |line: &Polyline, width: f64| {
        let [left, right] = [-0.5, 0.5].map(|side| line.offset(side * width).points);
        [Polyline::new(left.into_iter().chain(right.into_iter().rev()).collect(), true)]
    };
    let tint = |color: Srgba, opacity| Fill(vec![color.with_alpha(opacity)]);
    picture.area(&track(&ramp.middle, ramp.width), &tint(darker(part.color, 0.25), 0.36));
    picture.area(&track(&ramp.middle, ramp.width * 0.55), &tint(lighter(part.color, 0.3), 0.12));
    // The steel flap that lifts the ball, and the lip that it drops from.
    picture.area(&track(&ramp.middle.up_to(16.0), ramp.width), &tint(STEEL, 0.75));
    picture.segment(left[left.len() - 1], right[right.len() - 1], 2.0, lighter(part.color, 0.5));

    let length = ramp.middle.length();
    for along in
        (1..MOST_RIBS).map(|rib| f64::from(rib) * RIB_PITCH).take_while(|&it| it < length - 10.0)
    {
        if let [.., before, at] = ramp.middle.up_to(along).points[..] {
            let ahead = (at - before).normalize_or_zero() * ramp.width * 0.2;
            let chevron =
                vec![at - ahead + ahead.perp() * 1.3, at, at - ahead - ahead.perp() * 1.3];
            picture.line(
                &Polyline::new(chevron, false),
                2.2,
                lighter(part.color, 0.65).with_alpha(0.55),
            );
        }
    }
    for wall in &ramp.rails {
        picture.line(&wall.line, 8.0, part.color.with_alpha(0.22));
        rail(&mut picture, wall, lighter(part.color, 0.45));
    }
    Some(picture)
}
