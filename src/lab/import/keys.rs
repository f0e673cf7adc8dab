//! The `[[wall]]`s and `[[paint]]`s that a drawing's shapes become.
//!
//! A wall's own fill covers the walls after it, and has no holes. Where that would show, the fill
//! becomes paint, which lies under every wall.

use bevy::math::DVec2;

use super::{
    outline::{Outline, written},
    shapes::Shape,
};
use crate::{
    format::literal::{Keys, Literal},
    media::drawing::bounds,
};

/// The keys of each wall, and of each paint.
pub(super) fn tables(shapes: &[Shape], size: DVec2) -> (Vec<Keys>, Vec<Keys>) {
    let (mut walls, mut paints, mut later) = (Vec::new(), Vec::new(), Covered::new(size));
    for shape in shapes.iter().rev() {
        let mut own = Covered::new(size);
        let has_holes = shape.may_have_holes
            && shape.area.iter().fold(false, |has, line| own.add(line.points(), 0.0) | has);
        let hides = later.add(shape.lines.iter().flat_map(Outline::points), shape.thickness / 2.0);

        let mut wall = Keys::from_iter(shape.id.clone().map(|id| ("id".into(), Literal::Text(id))));
        wall.extend(line_keys(&shape.lines));
        wall.extend((shape.thickness > 0.0).then(|| ("thickness".into(), shape.thickness.into())));
        wall.push(("color".into(), shape.color.into()));
        let fill = match shape.fill[..] {
            [] => None,
            [only] => Some(only.into()),
            _ => Some(shape.fill.iter().copied().collect()),
        };
        if let Some(fill) = fill.map(|fill| ("fill".into(), fill)) {
            if has_holes || hides {
                let together = if has_holes { shape.area.len() } else { 1 };
                let paint = |lines| line_keys(lines).into_iter().chain([fill.clone()]).collect();
                paints.extend(shape.area.chunks(together).map(paint));
            } else {
                wall.push(fill);
            }
        }
        walls.push(wall);
    }
    walls.reverse();
    paints.reverse();
    (walls, paints)
}

fn line_keys(lines: &[Outline]) -> Keys {
    match lines {
        [line] if line.is_straight() => {
            let closed = line.is_closed.then(|| ("closed".into(), Literal::Flag(true)));
            [("points".into(), line.points().collect())].into_iter().chain(closed).collect()
        }
        _ => vec![("path".into(), Literal::Text(written(lines)))],
    }
}

/// The page as a coarse bitmap, of the boxes round some shapes.
struct Covered {
    cell: DVec2,
    rows: [u128; u128::BITS as usize],
}

impl Covered {
    fn new(size: DVec2) -> Self {
        Self { cell: size / f64::from(u128::BITS), rows: [0; _] }
    }

    /// Adds the box round some points. Returns whether any of it was covered already.
    fn add(&mut self, points: impl Iterator<Item = DVec2>, margin: f64) -> bool {
        let (min, max) = bounds(points, margin);
        let [min, max] = [min, max]
            .map(|corner| (corner / self.cell).as_uvec2().map(|index| index.min(u128::BITS - 1)));
        let columns = (u128::MAX << min.x) & (u128::MAX >> (u128::BITS - 1 - max.x));
        let rows = self.rows[min.y as usize..=max.y as usize].iter_mut();
        rows.fold(false, |was, row| (std::mem::replace(row, *row | columns) & columns != 0) | was)
    }
}
