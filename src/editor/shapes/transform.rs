//! Turns, scales, aligns and spaces whole items.

use bevy::math::DVec2;

use super::{Figure, Keyed, Mirror, Pick, arrange::shift_each, short, tidy};
use crate::{
    editor::{
        schema::{Role, Sort},
        text::{Patch, Refusal, Snapshot},
    },
    format::literal::{Literal, rounded},
    geometry::direction,
    media::drawing::bounds,
};

/// The keys that grow with a part. Its thickness and a ramp's width are made for the ball, and stay.
const SIZES: [&str; 4] = ["radius", "length", "tail", "size"];

/// A turn clockwise in degrees, and a change of size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Similarity {
    pub degrees: f64,
    pub scale: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Axis {
    Across,
    Down,
}

/// Turns and scales items about their middle. One alone turns about its own centre, if it has one.
pub(crate) fn transform(
    snapshot: &Snapshot,
    picks: &[Pick],
    by: Similarity,
) -> Result<Snapshot, Refusal> {
    let (mirror, boxes) = (Mirror::of(snapshot), boxes(snapshot, picks));
    let (min, max) = bounds(boxes.iter().flat_map(|(_, corners)| *corners), 0.0);
    let own = |pick: &Pick| {
        Some(mirror.reflect_if(pick.is_twin, Keyed::new(snapshot, pick.item)?.centre()?))
    };
    let middle =
        picks.first().filter(|_| picks.len() == 1).and_then(own).unwrap_or(min.midpoint(max));
    Patch::make(snapshot, |patch| {
        for (pick, keys) in
            boxes.iter().filter_map(|(pick, _)| Some((pick, Keyed::new(snapshot, pick.item)?)))
        {
            let degrees = if pick.is_twin { -by.degrees } else { by.degrees };
            transform_item(
                patch,
                keys,
                mirror.reflect_if(pick.is_twin, middle),
                Similarity { degrees, ..by },
            );
        }
    })
}

fn transform_item(
    patch: &mut Patch,
    keys: Keyed,
    about: DVec2,
    Similarity { degrees, scale }: Similarity,
) {
    let turned = |vector: DVec2| (direction(degrees.to_radians()) * scale).rotate(vector);
    let moved = |place: DVec2| short(about + turned(place - about));
    if let Some((mut route, node)) = keys.route() {
        route.map(moved, false);
        route.reshape_arcs(degrees, scale);
        patch.replace(node, &Literal::Text(route.text()));
    }
    for field in keys.item.kind.fields() {
        let (key, given) = (field.key.as_str(), keys.node.get(&field.key));
        let new: Option<Literal> = match (field.role, keys.number(key)) {
            (Some(Role::Place), _) => {
                keys.places(key)
                    .into_iter()
                    .for_each(|(place, node)| patch.replace(node, &moved(place).into()));
                None
            }
            (Some(Role::Vector), _) => {
                given.and_then(|node| node.pair()).map(|vector| short(turned(vector)).into())
            }
            (Some(Role::Heading), Some(old)) => Some(half_turn(old + degrees).into()),
            (Some(Role::Turn), Some(old)) if key == "angle" => {
                Some(half_turn(old + degrees).into())
            }
            (Some(Role::Stop), Some(old)) => Some(tidy(old + half_turn(degrees)).into()),
            (_, Some(old)) if SIZES.contains(&key) => Some(rounded(old * scale, 3).into()),
            _ if SIZES.contains(&key) && matches!(field.sort, Sort::Pair(_)) => {
                given.and_then(|node| node.pair()).map(|size| short(size * scale).into())
            }
            _ => None,
        };
        let is_turn = matches!(field.role, Some(Role::Heading | Role::Turn | Role::Stop));
        let new =
            new.filter(|new| keys.value(key).as_ref() != Some(new) && (degrees != 0.0 || !is_turn));
        new.iter().for_each(|new| patch.set(keys.node, &[key], new));
    }
}

/// The same angle, within half a turn of zero.
fn half_turn(degrees: f64) -> f64 {
    tidy(180.0 - (180.0 - degrees).rem_euclid(360.0))
}

/// Lines items up along an `axis`: by their first edges with a `share` of 0, their middles with 0.5, and
/// their last edges with 1.
pub(crate) fn align(
    snapshot: &Snapshot,
    picks: &[Pick],
    axis: Axis,
    share: f64,
) -> Result<Snapshot, Refusal> {
    let (boxes, unit) = (boxes(snapshot, picks), DVec2::AXES[axis as usize]);
    let (min, max) = bounds(boxes.iter().flat_map(|(_, corners)| *corners), 0.0);
    let moves = boxes.iter().map(|&(pick, [from, to])| {
        (pick, short((min.lerp(max, share) - from.lerp(to, share)) * unit))
    });
    shift_each(snapshot, moves)
}

/// Spaces the middles of items evenly along an `axis`, between the first and the last.
pub(crate) fn distribute(
    snapshot: &Snapshot,
    picks: &[Pick],
    axis: Axis,
) -> Result<Snapshot, Refusal> {
    let middle = |(pick, [from, to]): (Pick, [DVec2; 2])| (pick, from.midpoint(to)[axis as usize]);
    let mut middles = Vec::from_iter(boxes(snapshot, picks).into_iter().map(middle));
    middles.sort_by(|a, b| a.1.total_cmp(&b.1));
    let [(_, first), .., (_, last)] = middles[..] else { return Ok(snapshot.clone()) };
    let pitch = (last - first) / (middles.len() - 1) as f64;
    let moves = middles.iter().enumerate().map(|(place, &(pick, at))| {
        (pick, short(DVec2::AXES[axis as usize] * (first + pitch * place as f64 - at)))
    });
    shift_each(snapshot, moves)
}

/// The corners of the box round each pick that is on the table, on the side where it was picked.
fn boxes(snapshot: &Snapshot, picks: &[Pick]) -> Vec<(Pick, [DVec2; 2])> {
    let mirror = Mirror::of(snapshot);
    let boxed = picks.iter().filter_map(|&pick| {
        let figure = Some(Figure::of(Keyed::new(snapshot, pick.item)?))
            .filter(|figure| !figure.lines.is_empty())?;
        let [a, b] = figure.bounds.map(|corner| mirror.reflect_if(pick.is_twin, corner));
        Some((pick, [a.min(b), a.max(b)]))
    });
    boxed.collect()
}
