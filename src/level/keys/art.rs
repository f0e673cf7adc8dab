//! The keys of the things that are only seen.

use bevy::color::Srgba;

use crate::{
    drawing::Fill,
    format::{Entry, keys, numbers::*},
    part::{Common, Line},
};

keys! {
    struct ArtLists {
        paint: Vec<Entry<Paint>>,
        text: Vec<Entry<Text>>,
    }

    /// Paint on the playfield, which the ball rolls over. Later paint covers earlier.
    struct Paint(line: Line, common: Common) {
        /// Joins the last point to the first.
        closed: bool = false,
        /// Makes each of its points a circle of this radius.
        radius: Option<Length>,
        /// The colour of its line: white, unless given.
        color: Option<Srgba>,
        /// How thick its line is: 2 unless given, or 0 if it has only a `fill`.
        thickness: Option<Thickness>,
        /// Colours the inside: a colour, or a list that blends downwards.
        fill: Option<Fill>,
        /// Blends the fill from the middle outwards instead.
        radial: bool = false,
        /// Paints it so many times, each moved on from the last by `step`, `turn` and `grow`.
        copies: Count = 1,
        /// How far each copy is moved.
        step: Offset = [0, 0],
        /// How far each copy is turned round `centre`.
        turn: Turn = 0,
        /// How many times larger each copy is, about `centre`.
        grow: Factor = 1,
        /// What copies turn and grow about: the first point, unless given.
        centre: Option<Point>,
        /// Paints it over the walls, as a real table's plastics are.
        above: bool = false,
    }

    /// Lettering on the playfield, in any script that the system has a font for.
    struct Text(common: Common) {
        /// What it says, on one line.
        words: String,
        /// Its middle.
        at: Point,
        /// The size of its font.
        size: Radius = 14,
        /// How far it is turned.
        angle: Turn = 0,
        /// The room added between letters.
        spacing: Thickness = 0,
        /// Whether it slants.
        italic: bool = false,
        /// A colour, or a list that blends downwards.
        fill: Fill = "#ffffff",
        /// The colour of an edge round its letters.
        outline: Option<Srgba>,
        /// Prints it over the walls.
        above: bool = false,
    }
}
