//! The editing operations. Each is a plain function from one snapshot to the next.

mod arrange;
mod clipboard;
mod create;
mod figure;
mod handles;
mod ids;
mod keys;
mod mending;
mod naming;
mod path;
mod path_text;
mod references;
mod spline;
mod transform;
mod written;

use bevy::math::DVec2;

pub(super) use self::{
    arrange::{Pick, delete, duplicate, mirror, mirrored_copy, shift},
    clipboard::{Assembly, copied, paste},
    create::{add, add_with, draw, first_entry},
    figure::{Figure, Figures},
    handles::{Grip, Handle, add_point, drag, handles, remove_point},
    keys::{Keyed, Mirror, table_size},
    mending::{delete_with_mentions, without_mistakes},
    naming::{Blank, Filling, fits},
    path::{Piece, Route, arc_through},
    references::{rename, users},
    spline::smooth,
    transform::{Axis, Similarity, align, distribute, transform},
};
use crate::format::literal::rounded;

/// Rounds away the noise in a sum's last bits. An author's own decimals are kept.
fn tidy(number: f64) -> f64 {
    rounded(number, 6)
}

/// Rounds a computed place to a thousandth of a mm.
fn short(place: DVec2) -> DVec2 {
    place.map(|coordinate| rounded(coordinate, 3))
}
