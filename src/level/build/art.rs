//! Paint and lettering, from their keys.

use bevy::{color::Srgba, math::DVec2};

use crate::{
    drawing::Lettering,
    format::Entry,
    geometry::Polyline,
    level::{keys, look::Paint},
    part::{Builder, heading},
};

impl Builder {
    pub(super) fn paint(&mut self, paint: &[Entry<keys::Paint>]) -> Vec<Paint> {
        let coats = self.each("paint", paint, |builder, index, Entry { keys, span, .. }| {
            builder.plain_id("paint", index, keys.common.id.as_ref());
            let mut lines = builder.lines(&keys.line, keys.closed, span.clone());
            let first = lines.first().and_then(|line| line.points.first()).copied();
            let centre = keys.centre.map(|it| it.0).or(first).unwrap_or_default();
            if let Some(radius) = keys.radius {
                let centres: Vec<_> = lines.drain(..).flat_map(|line| line.points).collect();
                for at in centres {
                    if builder.room.is_some() {
                        lines.push(Polyline::circle(at, radius.0));
                        builder.admit(&lines[lines.len() - 1..], span.clone());
                    }
                }
            }
            let usual = if keys.fill.is_some() && keys.color.is_none() { 0.0 } else { 2.0 };
            let coat = |lines| Paint {
                lines,
                thickness: keys.thickness.map_or(usual, |it| it.0),
                color: keys.color.unwrap_or(Srgba::WHITE),
                fill: keys.fill.clone(),
                radial: keys.radial,
                above: keys.above,
            };
            let (mut coats, mut scale) = (Vec::new(), 1.0);
            for copy in (0..keys.copies.0).map(|copy| copy as f64) {
                let turn = heading(copy * keys.turn.0) * scale;
                let moved =
                    |point: DVec2| centre + turn.rotate(point - centre) + keys.step.0 * copy;
                let sides = [None, Some(builder.mirror)];
                for mirror in sides.into_iter().take(1 + usize::from(keys.common.mirror)) {
                    if builder.room.is_none() || builder.is_full() {
                        return coats;
                    }
                    let placed = |point| mirror.map_or(moved(point), |it| it.point(moved(point)));
                    let lines: Vec<_> = lines.iter().map(|line| line.mapped(placed)).collect();
                    if !coats.is_empty() {
                        builder.admit(&lines, span.clone());
                    }
                    coats.push(coat(lines));
                }
                scale *= keys.grow.0;
            }
            coats
        });
        coats.into_iter().flatten().collect()
    }

    pub(super) fn lettering(&mut self, text: &[Entry<keys::Text>]) -> Vec<Lettering> {
        let lettering = self.each("text", text, |builder, index, Entry { keys, .. }| {
            builder.plain_id("text", index, keys.common.id.as_ref());
            let own = Lettering {
                words: keys.words.clone(),
                at: keys.at.0,
                size: keys.size.0,
                angle: keys.angle.0,
                spacing: keys.spacing.0,
                italic: keys.italic,
                fill: keys.fill.clone(),
                outline: keys.outline,
                above: keys.above,
            };
            let twin =
                || Lettering { at: builder.mirror.point(own.at), angle: -own.angle, ..own.clone() };
            [keys.common.mirror.then(twin), Some(own)]
        });
        lettering.into_iter().flatten().flatten().collect()
    }
}
