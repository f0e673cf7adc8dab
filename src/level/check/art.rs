//! Lamps, paint and lettering, from their keys.

use bevy::{color::Srgba, math::DVec2};

use super::{
    Checker,
    checker::{Made, heading},
    names::Wanted,
};
use crate::{
    geometry::Polyline,
    level::{
        file::{self, Entry},
        ids::CounterId,
        parts::{Lamp, Lettering, Paint, Shape},
    },
};

impl Checker {
    pub(super) fn lamps(&mut self, lamps: &[Entry<file::Lamp>]) {
        self.add(
            "lamp",
            lamps,
            |it| &it.common,
            |check, keys, _| {
                let shows = keys.shows.0.iter();
                let lamp = Lamp {
                    at: keys.at.0,
                    shape: keys.shape.0,
                    radius: keys.radius.0,
                    direction: heading(keys.direction.0),
                    label: keys.label.clone().unwrap_or_default(),
                    shows: shows
                        .map(|(id, least)| (CounterId(check.refer(id, Wanted::Counter)), least.0))
                        .collect(),
                };
                Made::new([Shape::Lamp(lamp)], keys.color).switched(keys.on)
            },
        );
    }

    pub(super) fn paint(&mut self, paint: &[Entry<file::Paint>]) -> Vec<Paint> {
        let coats = self.each("paint", paint, |check, index, Entry { keys, span, .. }| {
            check.plain_id("paint", index, keys.common.id.as_ref());
            let mut lines = check.lines(&keys.line, keys.closed, span.clone());
            let first = lines.first().and_then(|line| line.points.first()).copied();
            let centre = keys.centre.map(|it| it.0).or(first).unwrap_or_default();
            if let Some(radius) = keys.radius {
                let centres: Vec<_> = lines.drain(..).flat_map(|line| line.points).collect();
                for at in centres {
                    if check.room.is_some() {
                        lines.push(Polyline::circle(at, radius.0));
                        check.admit(&lines[lines.len() - 1..], span.clone());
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
                let sides = [None, Some(check.mirror)];
                for mirror in sides.into_iter().take(1 + usize::from(keys.common.mirror)) {
                    if check.room.is_none() || check.is_full() {
                        return coats;
                    }
                    let placed = |point| mirror.map_or(moved(point), |it| it.point(moved(point)));
                    let lines: Vec<_> = lines.iter().map(|line| line.mapped(placed)).collect();
                    if !coats.is_empty() {
                        check.admit(&lines, span.clone());
                    }
                    coats.push(coat(lines));
                }
                scale *= keys.grow.0;
            }
            coats
        });
        coats.into_iter().flatten().collect()
    }

    pub(super) fn lettering(&mut self, text: &[Entry<file::Text>]) -> Vec<Lettering> {
        let lettering = self.each("text", text, |check, index, Entry { keys, .. }| {
            check.plain_id("text", index, keys.common.id.as_ref());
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
                || Lettering { at: check.mirror.point(own.at), angle: -own.angle, ..own.clone() };
            [keys.common.mirror.then(twin), Some(own)]
        });
        lettering.into_iter().flatten().flatten().collect()
    }
}
