//! Numbers the decks and the ramps, and finds the layer that each `layer` and `onto` key names.

use std::sync::Arc;

use super::{Deck, Lane, Ramp, Saucer, ramp::heights};
use crate::parts::kind::{LayerLink, prelude::*, twin_name};

const SURFACE: Wanted =
    Wanted::Parts("deck or ramp", |part| part.is::<Deck>() || part.is::<Ramp>());

const DECK: Wanted = Wanted::Parts("deck", |part| part.is::<Deck>());

/// The most sections of ramps.
const MOST_SECTIONS: usize = 4000;

pub(super) fn resolve(builder: &mut Builder) {
    let (mut decks, mut sections, mut extra) = (0, 0, None);
    for part in &mut builder.parts {
        if part.is::<Deck>() {
            (part.layers.own, decks) = (Layer::Deck(decks), decks + 1);
        } else if let Some(count) = part.get().map(Ramp::sections) {
            part.layers.own = Layer::Ramp(sections.min(MOST_SECTIONS) as u16);
            sections += count;
            extra = extra.or((sections > MOST_SECTIONS).then(|| part.span.0.clone()));
        }
    }
    if let Some(span) = extra {
        let cause = "the ramps that cross themselves make too many turns";
        builder.note(Problem::at(span, cause).with_help("remove `crosses` where it is not needed"));
    }
    let mut failed = None;
    for link in std::mem::take(&mut builder.layer_links) {
        // The parts of a row or a pair share a key, which is reported once.
        let known = builder.problems_so_far();
        if failed != Some(link.id.span.start) {
            follow(builder, &link);
        }
        failed = (builder.problems_so_far() > known).then_some(link.id.span.start).or(failed);
    }
    heights::resolve(&mut builder.parts);
}

/// Where a ramp, a saucer or a lane leaves a ball, if it moves one.
pub(crate) fn exit_of(part: &Part) -> Option<DVec2> {
    let crossover = || part.get::<Lane>()?.leads.then(|| part.middle());
    part.get().map(Ramp::end).or_else(|| part.get::<Saucer>()?.exit).or_else(crossover)
}

fn follow(builder: &mut Builder, LayerLink { part, id, is_twin, is_exit }: &LayerLink) {
    let is_crossover = *is_exit && builder.parts[*part].is::<Lane>();
    if is_crossover && id.value == "playfield" && builder.parts_named(id).is_empty() {
        return;
    }
    builder.refer(id, if is_crossover { DECK } else { SURFACE });
    let placed = &builder.parts[*part];
    let at = exit_of(placed).filter(|_| *is_exit).unwrap_or(placed.middle());
    // A twin may be on the twin of a surface, so the nearer is taken.
    let twin = twin_name(id).filter(|_| *is_twin).unwrap_or_default();
    let named = [builder.parts_named(id), builder.parts_named(&twin)].concat();
    let surfaces = named.iter().filter(|&other| other != part);
    let nearest = surfaces.filter_map(|&other| locate(&builder.parts[other], at));
    let Some((layer, distance, room)) = nearest.min_by(|a, b| a.1.total_cmp(&b.1)) else {
        if named == [*part] {
            let problem =
                Problem::at(id.span.clone(), "a ramp cannot lead from itself or onto itself");
            builder.note(problem.with_help("name another ramp, or a deck"));
        }
        return;
    };
    // A ball that changes layer here must find room. Any other part need only be near a ramp.
    let allowed = match layer {
        Layer::Ramp(_) if *is_exit || placed.is::<Ramp>() => room - builder.ball_radius + 1.0,
        Layer::Ramp(_) => 2.0 * room,
        _ if *is_exit || placed.is::<Ramp>() => 0.0,
        _ => f64::INFINITY,
    };
    if distance > allowed {
        let cause = format!("({:.0}, {:.0}) is not on `{}`", at.x, at.y, id.value);
        let help = format!("move it {:.0} mm further in", (distance - allowed).ceil());
        return builder.note(Problem::at(id.span.clone(), cause).with_help(help));
    }
    let placed = &mut builder.parts[*part];
    *(if *is_exit { &mut placed.layers.exit } else { &mut placed.layers.on }) = layer;
    if let (Some(ramp), Layer::Ramp(_), false) = (placed.get::<Ramp>(), layer, is_exit) {
        placed.kind = Arc::new(ramp.as_branch());
    }
}

/// The layer of a deck or a ramp that is nearest to a place, with the distance to the deck or to
/// the ramp's middle, and half the ramp's width.
fn locate(surface: &Part, at: DVec2) -> Option<(Layer, f64, f64)> {
    let on_deck = surface.get().map(|Deck { edge }| {
        let distance = if edge.surrounds(at) { 0.0 } else { edge.nearest_segment(at).1 };
        (surface.layers.own, distance, 0.0)
    });
    on_deck.or_else(|| {
        let ramp = surface.get::<Ramp>()?;
        let (segment, distance) = ramp.middle.nearest_segment(at);
        Some((ramp.layer_of(surface.layers.own, segment), distance, ramp.width / 2.0))
    })
}
