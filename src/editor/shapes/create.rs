//! New items, each with the keys that it must have.

use bevy::math::DVec2;

use super::{
    Mirror, Piece, Route,
    ids::{free_id, taken_ids},
    tidy,
};
use crate::{
    editor::{
        schema::{Field, Kind, Role, Sort},
        text::{Item, Patch, Refusal, Snapshot},
    },
    format::literal::{Keys, Literal},
};

/// The points of a new part, from where it is put. The line slopes, so that no ball rests on it.
const LINE: [DVec2; 2] = [DVec2::new(-15.0, 5.0), DVec2::new(15.0, -5.0)];
const LOOP: [DVec2; 3] =
    [DVec2::new(-20.0, -60.0), DVec2::new(25.0, 60.0), DVec2::new(-20.0, 30.0)];

/// The thickness of a new wall. The default of zero is a hairline, which is hard to see.
const THICKNESS: f64 = 6.0;

/// The keys that make a new ramp flare, rattle, slow its ball and drop it through a hole. They are not
/// the defaults, as those are the ramps that older levels have.
fn ramp_keys() -> Keys {
    let numbers = [("mouth", 60.0), ("friction", 0.04), ("restitution", 0.4)];
    let numbers = numbers.map(|(key, number)| (key.into(), number.into()));
    numbers.into_iter().chain([("end".into(), "hole".into())]).collect()
}

/// Adds an item at a place. On the right of the table, a part with a side is the right one.
pub(crate) fn add(snapshot: &Snapshot, kind: Kind, at: DVec2) -> Result<(Snapshot, Item), Refusal> {
    let is_right = at.x > Mirror::of(snapshot).0;
    let corners = if kind.is_loop() { &LOOP[..] } else { &LINE };
    let corners =
        corners.iter().map(|&corner| (at + Mirror(0.0).reflect_if(is_right, corner)).map(tidy));
    let line = kind.field("points").map(|field| (field.key.clone(), corners.collect()));
    create(snapshot, kind, at, line.into_iter().collect())
}

/// Adds a part whose line is `pieces`. Only curves need a path.
pub(crate) fn draw(
    snapshot: &Snapshot,
    kind: Kind,
    pieces: &[Piece],
) -> Result<(Snapshot, Item), Refusal> {
    let corners = || pieces.iter().filter_map(|piece| piece.end());
    let is_closed = pieces.last() == Some(&Piece::Close);
    let is_plain =
        pieces.iter().all(|piece| matches!(piece, Piece::Move(_) | Piece::Line(_) | Piece::Close));
    let mut line = Keys::new();
    if let ([Piece::Move(at)], Some(field)) = (pieces, kind.field("at")) {
        line.push((field.key.clone(), (*at).into()));
    } else if is_plain && (!is_closed || kind.field("closed").is_some()) {
        line.push(("points".into(), corners().collect()));
        line.extend(is_closed.then(|| ("closed".into(), Literal::Flag(true))));
    } else {
        line.push(("path".into(), Literal::Text(Route::from_iter(pieces.to_vec()).text())));
    }
    create(snapshot, kind, corners().next().unwrap_or_default(), line)
}

fn create(
    snapshot: &Snapshot,
    kind: Kind,
    at: DVec2,
    line: Keys,
) -> Result<(Snapshot, Item), Refusal> {
    let side = usize::from(at.x > Mirror::of(snapshot).0);
    let first = |field: &Field| -> Option<Literal> {
        Some(match (&field.sort, field.role) {
            (Sort::Number(_), _)
                if field.key == "thickness" && field.default == Some(0.0.into()) =>
            {
                THICKNESS.into()
            }
            (Sort::Pair(_), Some(Role::Place)) if !kind.is_drawn() => at.into(),
            _ if !field.is_required || field.key == "id" => return None,
            (Sort::Pair(_), _) => at.into(),
            (Sort::Number(_), Some(Role::Heading)) => (-90.0).into(),
            (Sort::Number(scale), _) => (*scale.limits.start()).into(),
            (Sort::Choice(names), _) => names.get(side).or(names.first())?[..].into(),
            (Sort::Text(_), _) => "Text".into(),
            // A reference is left out, and the level's error then asks the author for it.
            _ => return None,
        })
    };
    // Rules name the parts that score or light up.
    let is_named = kind.field("id").is_some_and(|field| field.is_required)
        || kind
            .field("score")
            .and_then(|field| field.default.as_ref())
            .is_some_and(|score| *score != 0.0.into())
        || kind.name() == "deck"
        || kind.field("shows").is_some();
    let id = is_named.then(|| Literal::Text(free_id(kind.name(), &mut taken_ids(snapshot))));
    let others = kind.fields().iter().filter_map(|field| Some((field.key.clone(), first(field)?)));
    let more = if kind.name() == "ramp" { ramp_keys() } else { Keys::new() };
    let keys =
        id.map(|id| ("id".into(), id)).into_iter().chain(line).chain(others).chain(more).collect();
    let item = Item { kind, index: snapshot.count(kind) };
    Ok((Patch::make(snapshot, |patch| drop(patch.add(kind, vec![keys])))?, item))
}
