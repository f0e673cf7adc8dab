//! The most that a level may hold. The limits of single numbers are in `file/numbers.rs`.

use std::ops::Range;

use super::error::Mistake;

/// The version of the level format that this program writes, and the newest that it reads.
pub(crate) const FORMAT: u32 = 1;

pub(crate) const FILE_BYTES: usize = 16 << 20;
/// Of lists and tables in each other.
pub(super) const NESTING: usize = 32;
/// After curves are flattened, and with the mirrored and copied ones.
pub(crate) const SEGMENTS: usize = 1_000_000;
pub(crate) const BALLS: usize = 10_000;
/// Of each kind of part but walls and posts, and of each kind of table in the rules.
pub(super) const OF_A_KIND: usize = 2_000;
/// How many parts the rules may name in all, counting each of a row.
pub(super) const MENTIONS: usize = 100_000;

/// In mm, either way.
pub(crate) const COORDINATE: f64 = 100_000.0;
/// A curve may bulge past the coordinates of its ends.
pub(super) const ON_CURVE: f64 = 3.0 * COORDINATE;

pub(super) fn too_many_balls(span: Range<usize>) -> Mistake {
    Mistake::new(span, format!("a level may have at most {BALLS} balls")).help("remove some")
}

pub(super) fn too_many_segments(span: Range<usize>) -> Mistake {
    let cause = format!("a level may have at most {SEGMENTS} segments, with its curves flattened");
    Mistake::new(span, cause).help("use fewer points, or smaller curves")
}
