//! The points by which a part is reshaped.

use bevy::math::DVec2;

use super::{Keyed, Piece, short, tidy};
use crate::{
    editor::{
        schema::{Role, Sort},
        text::{Patch, Refusal, Snapshot},
    },
    format::literal::{Literal, rounded},
    geometry::{Capsule, angle_between, direction},
};

/// How far beyond a part's edge the handle of its heading is, in mm.
const ARROW: f64 = 28.0;

/// The number of steps in which a curve is searched for its nearest point.
const STEPS: u32 = 400;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Grip {
    /// One of the pairs of a key.
    Place(&'static str, usize),
    /// The end of a piece of the path.
    Corner(usize),
    /// One of the handles of a curve of the path.
    Control(usize, usize),
    /// The middle of an arc of the path.
    Bulge(usize),
    Radius,
    /// The tip of an arrow, or of a flipper at one of its stops.
    Angle(&'static str),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Handle {
    pub grip: Grip,
    pub at: DVec2,
    /// The point that the handle is drawn joined to.
    pub stem: Option<DVec2>,
}

impl Handle {
    pub fn is_corner(&self) -> bool {
        matches!(self.grip, Grip::Place(..) | Grip::Corner(_))
    }
}

pub(crate) fn handles(keys: Keyed) -> Vec<Handle> {
    let mut list = Vec::new();
    let mut add = |grip, at, stem| list.push(Handle { grip, at, stem });
    for field in keys.with_role(Role::Place) {
        let places = keys.places(&field.key).into_iter().enumerate();
        places.for_each(|(index, (at, _))| add(Grip::Place(&field.key, index), at, None));
    }
    let route = keys.route().map(|(route, _)| route).unwrap_or_default();
    for (index, (mut piece, ends @ [from, to])) in route.legs().enumerate() {
        if let Piece::Arc { .. } = piece {
            add(Grip::Bulge(index), piece.at(ends, 0.5), None);
        }
        if let Some((_, controls)) = piece.points().split_last() {
            add(Grip::Corner(index), to, None);
            for ((number, &at), stem) in controls.iter().enumerate().zip([from, to]) {
                add(Grip::Control(index, number), at, Some(stem));
            }
        }
    }
    let corners = list.iter().filter(|handle| handle.is_corner()).map(|handle| handle.at);
    let middle = corners.clone().sum::<DVec2>() / corners.count().max(1) as f64;
    let (centre, radius) = (keys.centre().unwrap_or(middle), keys.number("radius"));
    if let Some((centre, radius)) = keys.centre().zip(radius) {
        let at = centre + direction(45_f64.to_radians()) * radius;
        list.push(Handle { grip: Grip::Radius, at, stem: None });
    }
    let arrow = keys.number("length").unwrap_or(radius.unwrap_or(0.0) + ARROW);
    for field in keys.with_role(Role::Heading).chain(keys.with_role(Role::Stop)) {
        list.extend(keys.number(&field.key).map(|degrees| Handle {
            grip: Grip::Angle(&field.key),
            at: centre + direction(degrees.to_radians()) * arrow,
            stem: Some(centre),
        }));
    }
    list
}

/// Puts a handle at a place.
pub(crate) fn drag(keys: Keyed, grip: Grip, to: DVec2) -> Result<Snapshot, Refusal> {
    let stem =
        handles(keys).iter().find(|handle| handle.grip == grip).and_then(|handle| handle.stem);
    let arm = to - stem.or(keys.centre()).unwrap_or(to);
    Patch::make(keys.snapshot, |patch| match (grip, keys.route()) {
        (Grip::Place(key, index), _) => {
            keys.places(key).get(index).iter().for_each(|(_, node)| patch.replace(node, &to.into()))
        }
        (Grip::Radius, _) => {
            patch.set(keys.node, &["radius"], &rounded(arm.length(), 1).max(0.1).into())
        }
        (Grip::Angle(key), _) => {
            // The nearest angle that points there, so that a flipper keeps the sense of its swing.
            let old = keys.number(key).unwrap_or_default();
            let turn = angle_between(direction(old.to_radians()), arm).to_degrees();
            patch.set(keys.node, &[key], &(old + turn).round().into());
        }
        (
            Grip::Corner(index) | Grip::Control(index, _) | Grip::Bulge(index),
            Some((mut route, node)),
        ) => {
            let Some((mut piece, [from, _])) = route.legs().nth(index) else { return };
            match grip {
                Grip::Bulge(_) => route.pieces[index].0 = piece.bent(from, to),
                Grip::Control(_, number) => route.drag(index, number, to),
                _ => route.drag(index, piece.points().len().saturating_sub(1), to),
            }
            patch.replace(node, &Literal::Text(route.text()));
        }
        (_, None) => {}
    })
}

/// Adds a point on a part's line, as near to a place as it comes. The line keeps its shape.
pub(crate) fn add_point(keys: Keyed, near: DVec2) -> Result<Snapshot, Refusal> {
    let nearer = |a: &(f64, usize, f64), b: &(f64, usize, f64)| a.0.total_cmp(&b.0);
    Patch::make(keys.snapshot, |patch| {
        if let Some((mut route, node)) = keys.route() {
            let legs =
                route.legs().enumerate().filter(|(_, (piece, _))| !matches!(piece, Piece::Move(_)));
            let tries = legs.flat_map(|(index, (piece, ends))| {
                let shares = (1..STEPS).map(|step| f64::from(step) / f64::from(STEPS));
                shares.map(move |share| (piece.at(ends, share).distance(near), index, share))
            });
            let Some((_, index, share)) = tries.min_by(nearer) else { return };
            route.split(index, share);
            return patch.replace(node, &Literal::Text(route.text()));
        }
        let points: Vec<_> = keys.places("points").into_iter().map(|(at, _)| at).collect();
        let nearest = |index: usize| {
            Capsule::new(points[index], points[(index + 1) % points.len()], 0.0).nearest(near)
        };
        let segments = 0..points.len().saturating_sub(usize::from(!keys.is_closed()));
        let best = segments.map(|index| (nearest(index).distance(near), index, 0.0)).min_by(nearer);
        if let Some(((_, index, _), list)) = best.zip(keys.node.get("points")) {
            patch.insert(list, index + 1, &short(nearest(index)).into());
        }
    })
}

pub(crate) fn remove_point(keys: Keyed, grip: Grip) -> Result<Snapshot, Refusal> {
    match (grip, keys.route()) {
        (Grip::Place(key, index), _) => {
            let (places, field) = (keys.places(key), keys.item.kind.field(key));
            let is_list = field.is_some_and(|field| matches!(field.sort, Sort::Pairs(_)));
            let is_spare = is_list && (places.len() > 1 || key != "points");
            let (_, node) = places.get(index).filter(|_| is_spare).ok_or(Refusal::LastPoint)?;
            Patch::make(keys.snapshot, |patch| patch.remove(node))
        }
        (
            Grip::Corner(index) | Grip::Control(index, _) | Grip::Bulge(index),
            Some((mut route, node)),
        ) => {
            let (_, [_, to]) = route.legs().nth(index).ok_or(Refusal::Unwritable)?;
            match grip {
                Grip::Corner(_) if !route.remove(index) => return Err(Refusal::LastPoint),
                Grip::Corner(_) => {}
                // Without its handles a curve is straight.
                _ => route.pieces[index].0 = Piece::Line(to.map(tidy)),
            }
            Patch::make(keys.snapshot, |patch| patch.replace(node, &Literal::Text(route.text())))
        }
        _ => Err(Refusal::LastPoint),
    }
}
