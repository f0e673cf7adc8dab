//! The outline of an item, to point at and to highlight. It comes from the text and not from the
//! level, so a table with errors can still be edited.

use std::{collections::HashMap, sync::Arc};

use bevy::math::DVec2;

use super::{Keyed, Mirror, Pick, handles, keys::ball_radius};
use crate::{
    editor::{
        schema::Role,
        text::{Item, Snapshot},
    },
    geometry::{Polyline, direction, flatten_path},
    media::drawing::bounds,
};

/// A path with more points than this has no outline.
const MOST_POINTS: usize = 200_000;

#[derive(Debug, Default)]
pub(crate) struct Figure {
    pub lines: Vec<Polyline>,
    /// How far the outline reaches either side of its lines.
    pub reach: f64,
    pub is_filled: bool,
    pub has_twin: bool,
    /// Whether it is art for the backglass, which cannot be pointed at on the table.
    pub is_elsewhere: bool,
    /// The corners of the rectangle round it.
    pub bounds: [DVec2; 2],
    /// The points that others snap to.
    pub corners: Vec<DVec2>,
}

impl Figure {
    pub fn of(keys: Keyed) -> Self {
        let half = |key| keys.number(key).map(|whole| whole / 2.0);
        let mut reach = (keys.number("radius").or(half("width")).or(half("thickness")))
            .or(keys.number("tip_radius"))
            .unwrap_or(if keys.centre().is_some() { ball_radius(keys.snapshot) } else { 0.0 });
        let points: Vec<_> = keys.places("points").into_iter().map(|(place, _)| place).collect();
        let path = keys.with_role(Role::Path).find_map(|field| keys.node.get(&field.key)?.text());
        let mut lines =
            path.and_then(|path| flatten_path(path, MOST_POINTS).ok()).unwrap_or_default();
        lines.extend((!points.is_empty()).then(|| Polyline::new(points, false)));
        lines.iter_mut().for_each(|line| line.closed |= keys.is_closed());
        // A toy's radius is that of what runs along its line.
        if keys.number("radius").is_some() && keys.item.kind.field("at").is_none() {
            let dots = lines
                .drain(..)
                .flat_map(|line| line.points)
                .map(|point| Polyline::new(vec![point], false));
            lines = dots.collect();
        }
        if let Some(centre) = keys.centre() {
            let along = |key| direction(keys.number(key).unwrap_or(0.0).to_radians());
            let words = keys.node.get("words").and_then(|node| node.text());
            let ends = match (keys.number("length"), words.zip(keys.number("size"))) {
                (Some(length), _) => {
                    let ahead = along(if keys.number("tail").is_some() {
                        "direction"
                    } else {
                        "rest_angle"
                    });
                    vec![
                        centre - ahead * keys.number("tail").unwrap_or(0.0),
                        centre + ahead * length,
                    ]
                }
                (_, Some((words, size))) => {
                    let letter = 0.62 * size + keys.number("spacing").unwrap_or(0.0);
                    let half = (letter * words.chars().count() as f64 - size).max(0.0) / 2.0;
                    reach = 0.6 * size;
                    vec![centre - along("angle") * half, centre + along("angle") * half]
                }
                _ => vec![centre],
            };
            lines.push(Polyline::new(ends, false));
        }
        lines.retain(|line| line.points.iter().all(|point| point.abs().max_element() < 1e9));

        Self {
            bounds: bounds(lines.iter().flat_map(|line| &line.points).copied(), reach).into(),
            reach: reach.max(0.0),
            is_filled: keys.node.get("fill").is_some() || keys.item.kind.is_loop(),
            has_twin: keys.flag("mirror"),
            is_elsewhere: keys.flag("backglass"),
            corners: handles(keys)
                .iter()
                .filter(|handle| handle.is_corner())
                .map(|handle| handle.at)
                .collect(),
            lines,
        }
    }

    /// The distance from a place to the nearest of its lines.
    pub fn distance(&self, place: DVec2) -> f64 {
        self.lines.iter().map(|line| line.nearest_segment(place).1).fold(f64::INFINITY, f64::min)
    }

    pub fn surrounds(&self, place: DVec2) -> bool {
        self.is_filled && self.lines.iter().filter(|line| line.surrounds(place)).count() % 2 == 1
    }

    pub fn is_within(&self, [min, max]: [DVec2; 2]) -> bool {
        !self.lines.is_empty() && self.bounds[0].cmpge(min).all() && self.bounds[1].cmple(max).all()
    }

    pub fn is_near(&self, place: DVec2, margin: f64) -> bool {
        (self.bounds[0] - margin).cmple(place).all() && place.cmple(self.bounds[1] + margin).all()
    }
}

/// The figures of a snapshot. Only those whose text has changed are worked out again.
#[derive(Default)]
pub(crate) struct Figures {
    snapshot: Option<Snapshot>,
    by_item: HashMap<Item, Arc<Figure>>,
}

impl Figures {
    pub fn follow(&mut self, snapshot: &Snapshot) {
        let old = self.snapshot.replace(snapshot.clone());
        if old.as_ref() == Some(snapshot) {
            return;
        }
        let old = old.filter(|old| ball_radius(old) == ball_radius(snapshot));
        let figure = |item: Item| {
            let is_same = old.as_ref().is_some_and(|old| old.source(item) == snapshot.source(item));
            let kept = self.by_item.get(&item).filter(|_| is_same).cloned();
            Some((item, kept.or_else(|| Some(Arc::new(Figure::of(Keyed::new(snapshot, item)?))))?))
        };
        self.by_item =
            snapshot.items().filter(|item| item.kind.is_placed()).filter_map(figure).collect();
    }

    pub fn get(&self, item: Item) -> Option<&Figure> {
        self.by_item.get(&item).map(Arc::as_ref)
    }

    /// Every figure on the table, and its twin's after it, in the order of the text.
    pub fn picks(&self) -> impl Iterator<Item = (Pick, &Figure)> {
        let figures =
            self.snapshot.iter().flat_map(Snapshot::items).filter_map(|item| {
                Some((item, self.get(item).filter(|figure| !figure.is_elsewhere)?))
            });
        figures.flat_map(|(item, figure)| {
            let sides = [false, true].into_iter().take(1 + usize::from(figure.has_twin));
            sides.map(move |is_twin| (Pick { item, is_twin }, figure))
        })
    }

    pub fn mirror(&self) -> Mirror {
        self.snapshot.as_ref().map_or(Mirror(0.0), Mirror::of)
    }
}
