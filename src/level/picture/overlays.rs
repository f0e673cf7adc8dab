//! What an author's tools draw over a table.

use bevy::{
    color::{Alpha, Hsla, Srgba},
    math::DVec2,
};

use crate::{
    geometry::Polyline,
    level::{Level, Severity},
    media::drawing::{Fill, Mark, Picture},
    parts::kind::Collider,
};

pub(super) const INK: Srgba = Srgba::new(0.0, 0.0, 0.03, 0.9);

/// The most parts that are labelled.
const MOST_LABELS: usize = 2000;

/// The height of small lettering on a table, in mm.
pub(super) fn small(picture: &Picture) -> f64 {
    (picture.max - picture.min).max_element() / 135.0
}

fn note(picture: &mut Picture, words: &str, at: DVec2, color: Srgba) {
    let size = small(picture);
    let half = DVec2::new(0.3 * words.chars().count() as f64 + 0.3, 0.7) * size;
    let at = at.min(picture.max - half).max(picture.min + half);
    picture.words(words, at, size, Fill(vec![color]), Some(INK));
}

/// Darkens the table, so that what is drawn next stands out.
pub(crate) fn dim(picture: &mut Picture, share: f32) {
    picture.flood(&Fill(vec![INK.with_alpha(share)]));
}

/// Lines every 10 mm, or every 100 or more on a large table, with every fifth one numbered.
pub(crate) fn grid(picture: &mut Picture) {
    let size = picture.max;
    let mut pitch = 10.0;
    while size.max_element() / pitch > 300.0 {
        pitch *= 10.0;
    }
    for axis in [DVec2::X, DVec2::Y] {
        for step in 1..=(size.dot(axis) / pitch) as u32 {
            let (along, is_major) = (f64::from(step) * pitch, step % 5 == 0);
            let color = Srgba::WHITE.with_alpha(if is_major { 0.45 } else { 0.16 });
            picture.segment(axis * along, axis * along + size * (1.0 - axis), pitch / 25.0, color);
            if is_major {
                note(picture, &along.to_string(), axis * along, Srgba::WHITE);
            }
        }
    }
}

pub(crate) fn ids(picture: &mut Picture, level: &Level) {
    let mut taken: Vec<(DVec2, f64)> = Vec::new();
    let size = small(picture);
    for part in level.parts().iter().take(MOST_LABELS) {
        let (mut at, half) = (part.middle(), 0.3 * size * part.id.as_str().chars().count() as f64);
        let clashes = |at: DVec2| {
            taken.iter().any(|(other, its)| {
                (other.y - at.y).abs() < size && (other.x - at.x).abs() < half + its
            })
        };
        for _ in 0..3 {
            at.y += if clashes(at) { size } else { 0.0 };
        }
        taken.push((at, half));
        note(picture, part.id.as_str(), at, Srgba::rgb(1.0, 1.0, 0.6));
    }
}

/// A ring round the place of one of `check`'s findings.
pub(crate) fn finding(picture: &mut Picture, at: DVec2, severity: Severity, words: &str) {
    let color = match severity {
        Severity::Error => Srgba::rgb(1.0, 0.25, 0.25),
        Severity::Warning => Srgba::rgb(1.0, 0.85, 0.1),
    };
    let size = small(picture);
    let ring = Polyline::circle(at, 2.5 * size);
    picture.line(&ring, 0.6 * size, INK);
    picture.line(&ring, 0.3 * size, color);
    note(picture, words, at + DVec2::Y * 3.7 * size, color);
}

/// Square cells of `side` mm in rows of `columns`, coloured by their rank among the `counts`.
pub(crate) fn heat(picture: &mut Picture, counts: &[u64], columns: usize, side: f64) {
    const SHADES: usize = 16;
    let mut sorted: Vec<_> = counts.iter().copied().filter(|&count| count > 0).collect();
    sorted.sort_unstable();
    let mut shades = vec![Vec::new(); SHADES];
    for (cell, count) in counts.iter().enumerate().filter(|(_, count)| **count > 0) {
        // Squared, so that most shades go to the busiest places.
        let rank = sorted.partition_point(|other| other < count) as f64 / sorted.len() as f64;
        let corner = DVec2::new((cell % columns) as f64, (cell / columns) as f64);
        let square =
            [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y].map(|offset| (corner + offset) * side);
        shades[(rank * rank * SHADES as f64) as usize].push(Polyline::new(square.into(), true));
    }
    let shade = |index: usize| {
        let share = index as f32 / (SHADES - 1) as f32;
        Srgba::from(Hsla::new(
            (250.0 + 170.0 * share) % 360.0,
            0.95,
            0.3 + 0.42 * share,
            0.45 + 0.5 * share,
        ))
    };
    for (index, squares) in
        shades.into_iter().enumerate().filter(|(_, squares)| !squares.is_empty())
    {
        picture.marks.push(Mark::Area(squares, shade(index).into()));
    }
    let size = small(picture);
    let place = |index: f64| DVec2::new(5.5 + 0.6 * index, 1.5) * size;
    for index in 0..SHADES {
        picture.segment(
            place(index as f64),
            place(index as f64 + 1.0),
            size,
            shade(index).with_alpha(1.0),
        );
    }
    note(picture, "seldom", place(-5.0), Srgba::WHITE);
    note(picture, "often", place(SHADES as f64 + 4.5), Srgba::WHITE);
}

/// Draws the shapes that the physics uses: walls in green, gates and ramps' rails in blue, sensors
/// in yellow, and each flipper's two stops in pink. A wall that starts off is grey and dashed.
pub(crate) fn colliders(picture: &mut Picture, level: &Level) {
    let [green, blue, yellow, pink] =
        [130.0, 205.0, 55.0, 320.0].map(|hue| Srgba::from(Hsla::hsl(hue, 1.0, 0.65)));
    let (thin, grey) = (small(picture) / 6.0, Srgba::rgb(0.8, 0.8, 0.8));
    for part in level.parts() {
        if let Some(wall) = part.wall().filter(|_| !part.on && level.rules().can_sink(part)) {
            picture.line(&wall.line, wall.thickness, grey.with_alpha(0.15));
            dashes(picture, &wall.line, thin, grey);
        } else if let Some(wall) = part.wall() {
            let color = if wall.is_gate() { blue } else { green };
            picture.line(&wall.line, wall.thickness, color.with_alpha(0.35));
            picture.line(&wall.line, thin, color);
        }
        for (collider, line) in part.kind.colliders() {
            let color = match collider {
                Collider::Moving => pink,
                Collider::Raised => blue,
                Collider::Sensor => yellow,
            };
            picture.line(&line, thin, color);
        }
    }
}

pub(super) fn dashes(picture: &mut Picture, line: &Polyline, width: f64, color: Srgba) {
    const MOST: f64 = 200.0;
    let (dash, mut along) = ((4.0 * width).max(line.length() / MOST), 0.0);
    for (a, b) in line.segments() {
        let end = along + a.distance(b);
        for index in ((along / dash) as u32..=(end / dash) as u32).filter(|index| index % 2 == 0) {
            let [from, to] =
                [index, index + 1].map(|count| (f64::from(count) * dash - along).max(0.0));
            picture.segment(a.move_towards(b, from), a.move_towards(b, to), width, color);
        }
        along = end;
    }
}

/// Marks the shots of each line of the rule card with that line's number.
pub(crate) fn card(picture: &mut Picture, level: &Level) {
    let radius = 1.25 * level.settings().ball_radius * (level.size().y / 1000.0).max(1.0).sqrt();
    for (number, line) in (1..).zip(level.card()) {
        let mut marked: Vec<DVec2> = Vec::new();
        for at in line.shots.iter().filter_map(|id| level.part(id)).map(|part| part.middle()) {
            if marked.iter().all(|other| other.distance(at) > 3.0 * radius) {
                picture.disc(at, 1.2 * radius, INK);
                picture.disc(at, radius, Srgba::rgb(1.0, 0.76, 0.28));
                picture.words(&number.to_string(), at, 1.5 * radius, Fill(vec![INK]), None);
                marked.push(at);
            }
        }
    }
}
