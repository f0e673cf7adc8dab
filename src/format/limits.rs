//! The most that a level may hold. The limits of single numbers are in `numbers.rs`.

use std::ops::Range;

use super::error::Problem;

/// The version of the level format that this program writes, and the newest that it reads.
pub(crate) const FORMAT: u32 = 1;

pub(crate) const FILE_BYTES: usize = 16 << 20;
/// How deeply lists and tables may be nested.
pub(crate) const NESTING: usize = 32;
/// The segments after curves are flattened, counting mirrored and copied ones.
pub(crate) const SEGMENTS: usize = 1_000_000;
pub(crate) const BALLS: usize = 10_000;
/// The pairs of balls that may start inside each other. The largest heap has as many contacts.
pub(crate) const OVERLAPS: usize = 3 * BALLS;
/// The most of each kind of part but walls and posts, and of each kind of table in the rules.
pub(crate) const OF_A_KIND: usize = 2_000;
/// How many parts the rules may name in all, counting each of a row.
pub(crate) const MENTIONS: usize = 100_000;
/// How many bytes of keys and values the tables that have `each` may come to, once they are repeated.
pub(crate) const REPEATED_BYTES: usize = 4 << 20;

/// The bytes of one media file.
pub(crate) const MEDIUM_BYTES: usize = 256 << 20;
/// The bytes of all of a level's media files.
pub(crate) const MEDIA_BYTES: usize = 512 << 20;
/// The pixels of all of a level's pictures.
pub(crate) const PIXELS: u64 = 500_000_000;
/// The pictures on a table. Each is decoded whenever the table is painted.
pub(crate) const PICTURES: usize = 64;
/// How long a level's recordings may last in all.
pub(crate) const RECORDED_SECONDS: f64 = 1200.0;
/// How long a level's pieces for the synthesiser may last in all.
pub(crate) const SOUND_SECONDS: f64 = 600.0;
/// How long all the notes of those pieces may sound.
pub(crate) const NOTE_SECONDS: f64 = 10_000.0;
pub(crate) const TRACKS: usize = 16;

pub(crate) const SHOWS: usize = 100;
/// The entries of one show's `lights`, and likewise of its `moves`.
pub(crate) const SHOW_STEPS: usize = 32;
pub(crate) const FIGURES: usize = 100;
/// The columns and the rows of the display.
pub(crate) const DOTS: [usize; 2] = [128, 32];
/// The lines of the rule card, which shares one page of the menu with the goals.
pub(crate) const CARD_LINES: usize = 16;
pub(crate) const GOALS: usize = 16;

/// How long a level's tests may wait in all.
pub(crate) const TEST_SECONDS: f64 = 3600.0;

/// How many shots a level's tests may make in all. Each takes some hundreds of flips to find.
pub(crate) const TEST_SHOTS: usize = 1000;
/// The largest coordinate, in mm either side of zero.
pub(crate) const COORDINATE: f64 = 100_000.0;
/// The largest coordinate on a curve, which may bulge past its ends.
pub(crate) const ON_CURVE: f64 = 3.0 * COORDINATE;

pub(crate) fn too_many_balls(span: Range<usize>) -> Problem {
    Problem::at(span, format!("a level may have at most {BALLS} balls")).with_help("remove some")
}

pub(crate) fn too_many_overlaps(span: Range<usize>) -> Problem {
    let cause =
        format!("too many balls start inside each other: at most {OVERLAPS} pairs may overlap");
    Problem::at(span, cause).with_help("spread them out, a ball's width apart")
}

pub(crate) fn too_many_segments(span: Range<usize>) -> Problem {
    let cause = format!("a level may have at most {SEGMENTS} segments, with its curves flattened");
    Problem::at(span, cause).with_help("use fewer points, or smaller curves")
}
