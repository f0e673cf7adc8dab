//! The keys of the things that are only seen.

use bevy::color::Srgba;

use crate::{
    format::{Entry, keys, numbers::*, values::*},
    media::drawing::{Fill, Typeface},
    parts::kind::{Common, Line},
};

keys! {
    struct ArtLists {
        paint: Vec<Entry<Paint>>,
        text: Vec<Entry<Text>>,
        picture: Vec<Entry<Picture>>,
        figure: Vec<Entry<Figure>>,
    }

    struct Printed {
        /// Prints it on a plastic just over the walls, which the ball passes under.
        above: bool = false,
        /// Prints it on a plastic at this height instead, above the playfield or the deck that it is on.
        height: Option<Length>,
        /// The figure, toy, deck, bumper, post or flipper that it is on. Draw it where that rests. Any
        /// further ones get copies.
        part_of: Ids => "{figure toy deck bumper post flipper}",
        /// Prints it on the backglass, which is 400 wide and 300 tall, and not on the table.
        backglass: bool = false,
    }

    /// A picture from a file, under the paint.
    struct Picture(printed: Printed) {
        /// A name of its own.
        id: Option<Id>,
        /// A PNG, JPEG, WebP or SVG file in the level's folder.
        file: FileName,
        /// Its middle: that of the table, unless given.
        at: Option<Point>,
        /// What it is stretched to: the table's size, unless given.
        size: Option<Size>,
        /// How far it is turned.
        angle: Turn = 0,
    }

    /// Art that moves, by itself or in a show. Paint, text and pictures are `part_of` it. The ball never
    /// meets it.
    struct Figure {
        /// Its name, for its art and for shows.
        id: Id,
        /// What it turns and swells about.
        at: Point,
        /// How fast it turns clockwise.
        spin: TurnRate = 0,
        /// How far it swings either way.
        swing: Turn = 0,
        /// How far it drifts either way.
        bob: Offset = [0, 0],
        /// How long a swing or a drift there and back takes.
        period: Period = 3,
        /// Whether it is seen only while a show moves it.
        hidden: bool = false,
        /// How high it is. Unless given, it lies on the playfield, or on the plastic that is over `at`.
        height: Option<Length>,
        /// Whether it stands up on its lowest edge, to face the player. From above it still lies flat.
        stands: bool = false,
    }

    /// Paint on the playfield, which the ball rolls over. Later paint covers earlier.
    struct Paint(line: Line, printed: Printed, common: Common) {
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
    }

    /// Lettering on the playfield, in any script that the system has a font for.
    struct Text(printed: Printed, common: Common) {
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
        /// `plain`, the capitals of `block`, `chisel`, `deco`, `gothic`, `marquee`, `neon` or `slab`, or a
        /// TrueType or OpenType file in the level's folder.
        typeface: Typeface = "plain",
        /// Whether it slants.
        italic: bool = false,
        /// A colour, or a list that blends downwards.
        fill: Fill = "#ffffff",
        /// The colour of an edge round its letters.
        outline: Option<Srgba>,
    }
}
