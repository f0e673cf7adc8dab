//! The shots from one flipper and feed, drawn over a table.

use bevy::{
    color::{Alpha, Hsla, Srgba},
    math::DVec2,
};

use super::overlays::{INK, dashes, small};
use crate::{
    geometry::Polyline,
    media::drawing::{Fill, Picture},
};

/// The width of the key beside the table, in heights of its lettering.
const KEY_WIDTH: f64 = 21.0;
/// The golden angle, in degrees. Hues that are this far apart stay distinct.
const HUE_STEP: f32 = 137.5;

/// One shot's lines and words.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct DrawnShot {
    pub name: String,
    pub window_ms: u64,
    /// Where it usually comes back, in words.
    pub outcome: String,
    /// The ball's path to the part.
    pub out: Polyline,
    /// Its path back, which is empty if that is a matter of luck.
    pub back: Polyline,
}

impl DrawnShot {
    /// Where the shot meets its part.
    pub fn end(&self) -> DVec2 {
        self.out.points.last().copied().unwrap_or_default()
    }
}

/// The colour of the shot that has this place in a list.
pub(crate) fn color(place: usize) -> Srgba {
    Hsla::hsl((50.0 + HUE_STEP * place as f32) % 360.0, 1.0, 0.68).into()
}

/// Draws the `feed` in white, each shot in a colour and its return dashed, and a key on the right.
pub(crate) fn draw(picture: &mut Picture, title: [&str; 2], feed: &Polyline, shots: &[DrawnShot]) {
    let (size, table) = (1.7 * small(picture), picture.max);
    picture.line(feed, size / 5.0, Srgba::WHITE);
    for (place, shot) in shots.iter().enumerate() {
        dashes(picture, &shot.back, size / 8.0, color(place).with_alpha(0.8));
        picture.line(&shot.out, size / 5.0, color(place));
    }
    picture.max.x += KEY_WIDTH * size;
    let key = vec![table.with_y(0.0), picture.max.with_y(0.0), picture.max, table];
    picture.area(&[Polyline::new(key, true)], &Fill(vec![INK.with_alpha(1.0)]));
    let pitch = (3.4 * size).min((table.y - 7.0 * size) / shots.len().max(1) as f64);
    let middle = table.x + KEY_WIDTH * size / 2.0;
    for (line, words) in [2.0, 3.6].into_iter().zip(title) {
        picture.words(
            words,
            DVec2::new(middle, line * size),
            1.2 * size,
            Fill(vec![Srgba::WHITE]),
            None,
        );
    }
    let mut marked: Vec<DVec2> = Vec::new();
    for (place, shot) in shots.iter().enumerate() {
        let row = DVec2::new(middle + size, 7.0 * size + pitch * place as f64);
        // A number that would hide another goes back along its own path.
        let is_free = |at: &DVec2| marked.iter().all(|other| other.distance(*at) > 1.6 * size);
        marked.push(shot.out.points.iter().rev().copied().find(is_free).unwrap_or(shot.end()));
        for at in [marked[place], DVec2::new(table.x + 1.6 * size, row.y + 0.6 * size)] {
            picture.disc(at, 0.8 * size, color(place));
            picture.words(&(place + 1).to_string(), at, size, Fill(vec![INK]), None);
        }
        let words = format!("{}  {} ms", shot.name, shot.window_ms);
        picture.words(&words, row, 1.1 * size, Fill(vec![color(place)]), None);
        picture.words(
            &shot.outcome,
            row + DVec2::Y * 1.3 * size,
            0.9 * size,
            Fill(vec![Srgba::rgb(0.8, 0.8, 0.8)]),
            None,
        );
    }
}
