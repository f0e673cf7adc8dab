//! Pictures that are laid over the playfield, in whichever view it is seen.

use bevy::math::DVec2;

use crate::{level::Level, media::drawing::Picture, view::TableView};

/// What `draw` puts on a level's playfield, moved to where the `view` shows it.
pub(super) fn over(level: &Level, view: &TableView, draw: impl FnOnce(&mut Picture)) -> Picture {
    let (size, mut picture) = (level.size(), Picture::new(DVec2::ZERO, level.size()));
    draw(&mut picture);
    picture.warp(|place| view.to_plane(place));
    let corners = [DVec2::ZERO, size, size.with_x(0.0), size.with_y(0.0)];
    Picture {
        marks: picture.marks,
        ..Picture::around(corners.into_iter().map(|corner| view.to_plane(corner)), 0.0)
    }
}
