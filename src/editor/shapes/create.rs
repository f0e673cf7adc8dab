//! New items, each with the keys that it must have.

use bevy::math::DVec2;

use super::{
    Keyed, Mirror, Pick, Piece, Route, fits,
    ids::{free_id, taken_ids},
    naming::named,
    references::{id_of, names},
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

/// The keys that a new item of a kind starts with, besides those that it must have.
fn first_keys(kind: Kind) -> &'static str {
    match kind.name() {
        // These make it flare, rattle, slow its ball and drop it through a hole. The defaults are the
        // ramps that older levels have.
        "ramp" => "mouth = 60\nfriction = 0.04\nrestitution = 0.4\nend = 'hole'",
        "rule" => "when.event = 'ball_start'\ndo.score = 1000",
        "goal" => "title = 'A goal'\nwhen.event = 'ball_start'",
        "mode" => "title = 'Frenzy'\nseconds = 30",
        "award" => "prizes = [{ score = 5000 }, { score = 25000 }]",
        "test" => "name = 'A test'\nsteps = [{ expect.equal.ball = 1 }]",
        "music" => "tracks = [{ instrument = 'bass', notes = 'c2 . c2 . g2 . a#2 .' }]",
        "show" => "lights = [{ pattern = 'sweep' }]",
        "card" => "words = 'What to shoot, and what that wins'",
        _ => "",
    }
}

/// The keys of a new table in the list that has this `key`, such as a mode's rules. A move has none
/// until there is something to move.
pub(crate) fn first_entry(snapshot: &Snapshot, key: &str) -> Option<Literal> {
    let first = |sorts: &[&str]| {
        let mut all = snapshot.items().filter_map(|item| Keyed::new(snapshot, item));
        all.find_map(|keys| {
            Some(Literal::Text(
                names(keys, id_of(keys).filter(|_| fits(keys, sorts))?).swap_remove(0),
            ))
        })
    };
    let text = match key {
        "rule" => match best_shot(snapshot).and_then(id_of).map(Literal::from) {
            Some(part) => format!("when.hit = {part}\ndo.score = 1000"),
            None => "when.every = 1\ndo.score = 1000".into(),
        },
        "prizes" => "score = 5000".into(),
        "tracks" => "instrument = 'kick'\nnotes = 'x .'".into(),
        "lights" => "pattern = 'flash'".into(),
        "moves" => format!("figure = {}", first(&["figure", "toy"])?),
        _ => return None,
    };
    Some(Snapshot::of_text(text).root().literal())
}

/// Adds an item at a place. On the right of the table, a part with a side is the right one. A rule or a
/// bank is about those of the `selected` parts that score.
pub(crate) fn add(
    snapshot: &Snapshot,
    kind: Kind,
    at: DVec2,
    selected: &[Pick],
) -> Result<(Snapshot, Item), Refusal> {
    if kind.field("parts").is_some() || kind.field("when").is_some() {
        return add_about(snapshot, kind, selected);
    }
    let is_right = at.x > Mirror::of(snapshot).0;
    let corners = if kind.is_loop() { &LOOP[..] } else { &LINE };
    let corners =
        corners.iter().map(|&corner| (at + Mirror(0.0).reflect_if(is_right, corner)).map(tidy));
    let line = kind.field("points").map(|field| (field.key.clone(), corners.collect()));
    add_with(snapshot, kind, at, line.into_iter().collect())
}

/// Adds an item that names some scoring parts: those that are `selected`, or else the best shot. A rule
/// about a bank or the like waits for it to be completed.
fn add_about(
    snapshot: &Snapshot,
    kind: Kind,
    selected: &[Pick],
) -> Result<(Snapshot, Item), Refusal> {
    let completed = selected
        .iter()
        .filter_map(|pick| Keyed::new(snapshot, pick.item))
        .find(|keys| keys.item.kind.field("parts").is_some());
    if let Some(id) = completed.and_then(id_of).filter(|_| kind.field("when").is_some()) {
        let when = Literal::Table(vec![("complete".into(), id.into())]);
        return add_with(snapshot, kind, DVec2::ZERO, vec![("when".into(), when)]);
    }
    let scores =
        |pick: &Pick| Keyed::new(snapshot, pick.item).is_some_and(|keys| fits(keys, &["scoring"]));
    let mut picks = Vec::from_iter(selected.iter().copied().filter(scores));
    let any = || snapshot.items().map(Pick::from).find(scores);
    picks.extend(
        best_shot(snapshot).map(|keys| keys.item.into()).or_else(any).filter(|_| picks.is_empty()),
    );
    let (mut snapshot, mut ids) = (snapshot.clone(), Vec::new());
    for pick in picks {
        let id;
        (snapshot, id) = named(&snapshot, pick)?;
        ids.push(Literal::Text(id));
    }
    let parts = if ids.len() > 1 { Some(Literal::List(ids)) } else { ids.pop() };
    let keys = match (kind.field("parts"), parts) {
        (Some(_), parts) => Some(("parts".into(), parts.ok_or(Refusal::NothingScores)?)),
        (None, parts) => {
            parts.map(|parts| ("when".into(), Literal::Table(vec![("hit".into(), parts)])))
        }
    };
    add_with(&snapshot, kind, DVec2::ZERO, keys.into_iter().collect())
}

/// The scoring part with an id that is worth most.
fn best_shot(snapshot: &Snapshot) -> Option<Keyed<'_>> {
    let all = snapshot.items().filter_map(|item| Keyed::new(snapshot, item));
    let shots = all.filter(|&keys| id_of(keys).is_some() && fits(keys, &["scoring"]));
    shots.max_by_key(|keys| keys.number("score").map_or(u64::MAX, |score| score as u64))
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
    add_with(snapshot, kind, corners().next().unwrap_or_default(), line)
}

/// Adds an item with these keys, and with what else it needs.
pub(crate) fn add_with(
    snapshot: &Snapshot,
    kind: Kind,
    at: DVec2,
    given: Keys,
) -> Result<(Snapshot, Item), Refusal> {
    let side = usize::from(at.x > Mirror::of(snapshot).0);
    let first = |field: &Field| -> Option<Literal> {
        Some(match (&field.sort, field.role) {
            (Sort::Number(_), _)
                if field.key == "thickness" && field.default == Some(0.0.into()) =>
            {
                THICKNESS.into()
            }
            (Sort::Pair(_), _) if field.key == "at" && !kind.is_drawn() => at.into(),
            _ if !field.is_required || field.key == "id" => return None,
            (Sort::Pair(_), _) => at.into(),
            (Sort::Number(_), Some(Role::Heading)) => (-90.0).into(),
            (Sort::Number(scale), _) => (*scale.limits.start()).into(),
            (Sort::Choice(names), _) => names.get(side).or(names.first())?[..].into(),
            (Sort::Text(_), _) => "Text".into(),
            _ => return None,
        })
    };
    // Rules name the parts that score or light up.
    let is_named = kind.field("id").is_some_and(|field| field.is_required)
        || kind
            .field("score")
            .and_then(|field| field.default.as_ref())
            .is_some_and(|score| *score != 0.0.into())
        || matches!(kind.name(), "deck" | "clip")
        || kind.field("shows").is_some();
    let id = is_named.then(|| Literal::Text(free_id(kind.name(), &mut taken_ids(snapshot))));
    let others = kind.fields().iter().filter_map(|field| Some((field.key.clone(), first(field)?)));
    let usual = Snapshot::of_text(first_keys(kind).into());
    let usual = Vec::from_iter(
        usual.root().members().iter().map(|(key, node)| (key.clone(), node.literal())),
    );
    let has_file = given.iter().any(|(key, _)| key == "file");
    let is_new = |keys: &Keys, key: &String| keys.iter().all(|(own, _)| own != key);
    let others = others.filter(|(key, _)| is_new(&usual, key));
    let mut keys = Keys::from_iter(id.map(|id| ("id".into(), id)));
    for (key, value) in
        given.into_iter().chain(others).chain(usual.iter().filter(|_| !has_file).cloned())
    {
        keys.extend(is_new(&keys, &key).then_some((key, value)));
    }
    let item = Item { kind, index: snapshot.count(kind) };
    Ok((Patch::make(snapshot, |patch| drop(patch.add(kind, vec![keys])))?, item))
}
