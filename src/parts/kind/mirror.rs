//! A part's reflection in an upright line.

use bevy::math::DVec2;

use crate::{geometry::Polyline, physics::Wall};

/// A vertical mirror, by its x.
#[derive(Clone, Copy)]
pub(crate) struct Mirror(pub f64);

/// The name with its side swapped, if it has one as a word of its own.
pub(crate) fn twin_name(name: &str) -> Option<String> {
    let swap = |piece: &str| {
        let word = piece.trim_end_matches(|letter: char| !letter.is_alphabetic());
        let other = match word {
            "left" => "right",
            "right" => "left",
            "Left" => "Right",
            "Right" => "Left",
            _ => word,
        };
        format!("{other}{}", &piece[word.len()..])
    };
    let twin: String =
        name.split_inclusive(|letter: char| !letter.is_alphabetic()).map(swap).collect();
    (twin != name).then_some(twin)
}

impl Mirror {
    pub fn point(self, point: DVec2) -> DVec2 {
        point.with_x(2.0 * self.0 - point.x)
    }

    pub fn line(self, line: &Polyline) -> Polyline {
        line.mapped(|point| self.point(point))
    }

    /// Mirrors a direction or a velocity. It subtracts from zero, which never makes a negative
    /// zero.
    pub fn vector(self, vector: DVec2) -> DVec2 {
        vector.with_x(0.0 - vector.x)
    }

    pub fn wall(self, wall: &Wall) -> Wall {
        Wall {
            line: self.line(&wall.line),
            passes: wall.passes.map(|way| self.vector(way)),
            ..*wall
        }
    }
}
