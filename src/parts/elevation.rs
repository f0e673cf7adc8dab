//! How high the decks and the ramps are drawn, and with them all that is on them. None of this reaches
//! a tick.

use std::sync::Arc;

use bevy::math::Vec4Swizzles;

use super::{
    Deck, Ramp,
    ramp::course::{Ends, HEADROOM},
};
use crate::parts::kind::prelude::*;

/// A deck or a ramp is raised over at most this many earlier ones.
const MOST_CROSSED: usize = 24;

pub(super) fn resolve(parts: &mut [Part], ball_radius: f64) {
    let numbers = |is_wanted: fn(&Part) -> bool| {
        Vec::from_iter((0..parts.len()).filter(|&n| is_wanted(&parts[n])))
    };
    let (decks, ramps) = (numbers(Part::is::<Deck>), numbers(Part::is::<Ramp>));
    for (place, &deck) in decks.iter().enumerate().take(MOST_CROSSED) {
        let below = decks[..place]
            .iter()
            .map(|&other| &parts[other])
            .filter(|other| overlap(other, &parts[deck]));
        parts[deck].height = below
            .map(|other| other.height + HEADROOM * ball_radius)
            .fold(parts[deck].height, f64::max);
    }
    // A ramp may join a later one, whose course is known only in the second pass.
    for (place, &number) in ramps.iter().enumerate().chain(ramps.iter().enumerate()) {
        let (part, layers) = (&parts[number], parts[number].layers);
        let Some(ramp) = part.get::<Ramp>() else { continue };
        let surfaces = || decks.iter().chain(&ramps).map(|&other| &parts[other]);
        let ends = Ends {
            start: height_of(surfaces(), layers.on, ramp.middle()),
            end: (layers.exit != Layer::Playfield)
                .then(|| height_of(surfaces(), layers.exit, ramp.end())),
        };
        let joins = |a: &Part, b: &Part| {
            [a.layers.on, a.layers.exit].iter().any(|&layer| section_of(b, layer).is_some())
        };
        let earlier = decks.iter().chain(&ramps[..place]).map(|&other| &parts[other]);
        let crossed = earlier.take(if place < MOST_CROSSED { MOST_CROSSED } else { 0 });
        let crossed =
            Vec::from_iter(crossed.filter(|other| !joins(part, other) && !joins(other, part)));
        let course = ramp.lay_course(ends, part.height, |point| {
            let heights = crossed.iter().filter_map(|other| match other.get::<Deck>() {
                Some(deck) => deck.edge.surrounds(point.xy()).then_some(other.height),
                None => other.get::<Ramp>()?.course.under(point),
            });
            heights.reduce(f64::max)
        });
        parts[number].kind = Arc::new(ramp.along(course));
    }
    let surfaces = Vec::from_iter(decks.iter().chain(&ramps).map(|&number| parts[number].clone()));
    for part in parts.iter_mut().filter(|part| part.layers.on != Layer::Playfield) {
        part.floor = height_of(&surfaces, part.layers.on, part.middle());
    }
}

/// The height at which a `layer` of these `parts` is drawn near a place, in mm.
pub(crate) fn height_of<'a>(
    parts: impl IntoIterator<Item = &'a Part>,
    layer: Layer,
    at: DVec2,
) -> f64 {
    let height = |part: &Part| {
        let section = section_of(part, layer)?;
        Some(part.get::<Ramp>().map_or(part.height, |ramp| ramp.course.height_at(at, section)))
    };
    match layer {
        Layer::Playfield | Layer::Sunk => 0.0,
        Layer::Deck(_) | Layer::Ramp(_) => parts.into_iter().find_map(height).unwrap_or(0.0),
    }
}

/// Which section of a deck or a ramp a layer is, if it is one.
fn section_of(surface: &Part, layer: Layer) -> Option<usize> {
    match (surface.layers.own, layer) {
        (Layer::Deck(own), Layer::Deck(wanted)) => (own == wanted).then_some(0),
        (own @ Layer::Ramp(first), Layer::Ramp(wanted)) => {
            surface.get::<Ramp>()?.has(own, layer).then(|| usize::from(wanted - first))
        }
        _ => None,
    }
}

fn overlap(a: &Part, b: &Part) -> bool {
    let is_over =
        |a: &Part, b: &Part| b.get::<Deck>().is_some_and(|deck| deck.edge.surrounds(a.middle()));
    is_over(a, b) || is_over(b, a)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::Level;

    const BALL: f64 = 27.0;

    fn level(parts: &str) -> Level {
        Level::parse(format!("format = 1\nname = ''\nsize = [500, 1000]\n{parts}")).unwrap()
    }

    fn height(level: &Level, layer: Layer, at: [f64; 2]) -> f64 {
        height_of(level.parts(), layer, at.into())
    }

    #[test]
    fn a_ramp_starts_on_the_playfield_and_ends_high_enough_for_a_ball_to_pass_beneath() {
        let level = level("[[ramp]]\npoints = [[250, 900], [250, 100]]\nrise = 10");
        assert_eq!(height(&level, Layer::Ramp(0), [250.0, 900.0]), 0.0);
        assert!(height(&level, Layer::Ramp(0), [250.0, 100.0]) > BALL);
    }

    #[test]
    fn a_ramp_clears_a_ball_on_an_earlier_one() {
        let level = level(
            "[[ramp]]\npoints = [[250, 900], [250, 100]]\n[[ramp]]\npoints = [[0, 400], [500, 400]]",
        );
        let [lower, upper] = [0, 1].map(|ramp| height(&level, Layer::Ramp(ramp), [250.0, 400.0]));
        assert!(upper > lower + BALL, "{lower} and {upper}");
    }

    #[test]
    fn a_ramp_meets_the_deck_that_it_leads_onto() {
        let deck =
            "[[deck]]\nid = 'top'\npoints = [[0, 0], [500, 0], [500, 200], [0, 200]]\nheight = 70";
        let level =
            level(&format!("{deck}\n[[ramp]]\npoints = [[250, 900], [250, 180]]\nonto = 'top'"));
        assert!((height(&level, Layer::Ramp(0), [250.0, 180.0]) - 70.0).abs() < 1e-6);
    }
}
