//! The posts, bands, plastics and screws that several kinds of part are built from.

use bevy::{
    color::{Alpha, Srgba},
    math::{DVec2, DVec3},
};

use crate::{
    geometry::Polyline,
    media::{
        drawing::{Fill, Picture, STEEL, lighter},
        model::{Finish, Model, Skin},
    },
    physics::Wall,
};

/// The usual height of a wall, in ball radii.
pub(crate) const WALL: f64 = 1.55;
/// The height of a plastic, as a share of that of the wall beneath it. A ball just passes under.
pub(crate) const PLASTIC: f64 = 1.35;

/// A wall of no thickness is drawn this wide, in mm.
const HAIRLINE: f64 = 2.0;

/// The dark edge of a hole in the playfield.
pub(crate) const RIM: Srgba = Srgba::new(0.01, 0.01, 0.03, 0.85);
pub(crate) const CHROME: Skin = Finish::Metal.of(Srgba::rgb(0.9, 0.92, 0.96));
pub(crate) const NYLON: Srgba = Srgba::rgb(0.96, 0.94, 0.9);
/// The light of a bare bulb.
pub(crate) const TUNGSTEN: Srgba = Srgba::rgb(1.0, 0.9, 0.74);

/// Half the width that a wall is drawn with, in mm.
pub(crate) fn radius(wall: &Wall) -> f64 {
    wall.thickness.max(HAIRLINE) / 2.0
}

/// Adds a domed nut.
pub(crate) fn nut(model: &mut Model, at: DVec3, radius: f64, skin: Skin) {
    let dome = [[1.0, 0.0], [1.0, 0.5], [0.8, 1.1], [0.42, 1.45], [0.0, 1.55]];
    model.turn(at.truncate(), radius, &dome.map(|[out, up]| [out, at.z + up * radius]), skin);
}

/// Adds a plastic post with a waist for a rubber ring, and a nut on top.
pub(crate) fn post(model: &mut Model, at: DVec2, radius: f64, height: f64, color: Srgba) {
    let section =
        [[1.0, 0.0], [0.95, 0.2], [0.62, 0.45], [0.62, 0.75], [0.85, 0.92], [0.7, 1.0], [0.0, 1.0]];
    model.turn(at, radius, &section.map(|[out, up]| [out, up * height]), Finish::Lens.of(color));
    nut(model, at.extend(height), (0.42 * radius).min(0.2 * height), CHROME.faded(color.alpha));
}

/// Adds a rubber band along a wall, at the height of a ball's middle. It has points enough to bend.
pub(crate) fn band(model: &mut Model, wall: &Wall, height: f64, color: Srgba) {
    let steps = if wall.points().len() > 16 { 1 } else { 8 };
    let along = |(a, b): (DVec2, DVec2)| {
        (0..=steps).map(move |step| a.lerp(b, f64::from(step) / f64::from(steps)))
    };
    let line = Polyline::new(wall.line.segments().flat_map(along).collect(), wall.line.closed);
    model.band(&line, radius(wall), [0.4 * height, 0.8 * height], Finish::Matte.of(color));
}

/// Adds a sheet of printed plastic over an outline, which it overhangs by a clear `margin`.
pub(crate) fn plastic(
    model: &mut Model,
    outline: &Polyline,
    margin: f64,
    height: f64,
    print: Picture,
) {
    let mut sheet = Picture::blank();
    sheet.line(outline, 2.0 * margin + 1.6, lighter(STEEL, 0.8).with_alpha(0.55));
    sheet.cover(Some(print));
    model.sheet(sheet.fitted(), height, Finish::Lens);
}

/// The print of a plastic of one fill, with a keyline round its edge.
pub(crate) fn print(outline: &Polyline, margin: f64, fill: &Fill, keyline: Srgba) -> Picture {
    let mut print = Picture::blank();
    print.line(outline, 2.0 * margin, keyline);
    print.area(std::slice::from_ref(outline), fill);
    print
}
