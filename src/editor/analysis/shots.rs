//! The shots of a flipper, or the shots at a part.

use std::cmp::Reverse;

use super::source::Source;
use crate::{
    editor::shapes::{Keyed, Pick},
    geometry::Polyline,
    lab::{Feed, Finder, Situation, Window, aimed_parts, drawn},
    level::{Level, PartId, picture::shots::DrawnShot},
    parts::kind::Part,
    physics::Flipper,
    platform::background::Work,
};

/// What the shots are shown of. It stays while walls are selected, so that they can be dragged.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Subject {
    pub pick: Pick,
    /// The feed of a flipper, if it is not the first.
    pub feed: Option<Feed>,
}

#[derive(Default)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Shots {
    pub title: String,
    /// The feeds of a flipper, and the one that is shown.
    pub feeds: Vec<Feed>,
    pub feed: Option<Feed>,
    /// The path of the ball on its way to the flipper.
    pub approach: Polyline,
    pub shots: Vec<DrawnShot>,
}

#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct FindShots(pub Source, pub Subject);

impl Work for FindShots {
    type Output = Option<Shots>;

    fn run(self) -> Self::Output {
        let (Self(source, Subject { pick, feed }), (level, text)) = (&self, self.0.sound()?);
        // An item is known by its number, which is another's if one of its kind has been left out.
        if text.count(pick.item.kind) != source.snapshot.count(pick.item.kind) {
            return None;
        }
        let own =
            level.parts().iter().filter(|part| text.item_at(part.span.0.start) == Some(pick.item));
        // The twins come after their originals.
        let own = Vec::from_iter(own);
        let has_twins = Keyed::new(&source.snapshot, pick.item)?.flag("mirror");
        let own = own
            .chunks((own.len() / (1 + usize::from(has_twins))).max(1))
            .nth(usize::from(pick.is_twin))?;
        let mut finder = Finder::new(&Situation::at_start(level, |_| {}));
        Some(match own {
            [flipper, ..] if flipper.is::<Flipper>() => {
                from_flipper(&mut finder, level, &flipper.id, feed.as_ref())
            }
            parts => at_parts(&finder, level, parts),
        })
    }
}

fn from_flipper(
    finder: &mut Finder,
    level: &Level,
    flipper: &PartId,
    feed: Option<&Feed>,
) -> Shots {
    let own = Vec::from_iter(
        finder
            .deliveries
            .iter()
            .cloned()
            .enumerate()
            .filter(|(_, delivery)| delivery.flipper == *flipper),
    );
    let chosen = own.iter().find(|(_, delivery)| Some(&delivery.feed) == feed).or(own.first());
    let Some((index, delivery)) = chosen else {
        return Shots { title: format!("No ball comes to {flipper}"), ..Shots::default() };
    };
    let sweep = finder.sweep(*index);
    let windows = Window::all(flipper, &sweep, &level.settings());
    Shots {
        title: format!("Shots of {flipper} from"),
        feeds: own.iter().map(|(_, delivery)| delivery.feed.clone()).collect(),
        feed: Some(delivery.feed.clone()),
        approach: Polyline::new(delivery.path.clone(), false),
        shots: aimed_parts(&windows, level).filter_map(|window| drawn(window, &sweep)).collect(),
    }
}

fn at_parts(finder: &Finder, level: &Level, parts: &[&Part]) -> Shots {
    let (ids, mut shots) = (Vec::from_iter(parts.iter().map(|part| part.id.clone())), Vec::new());
    for (delivery, sweep) in finder.deliveries.iter().zip(finder.sweeps_at(&ids)) {
        let window = |id| Window::of(&delivery.flipper, id, &sweep, &level.settings());
        for window in ids.iter().filter_map(window) {
            let which = if ids.len() > 1 { format!("{}: ", window.part) } else { String::new() };
            let name = format!("{which}{} from {}", window.flipper, window.feed);
            shots.extend(drawn(&window, &sweep).map(|shot| (window, DrawnShot { name, ..shot })));
        }
    }
    // Every feed of every part of a row would hide the table, so each flipper shows its widest.
    if ids.len() > 1 {
        shots.sort_by_key(|(own, _)| {
            (own.part.clone(), own.flipper.clone(), Reverse(own.window_ms))
        });
        shots.dedup_by_key(|(own, _)| (own.part.clone(), own.flipper.clone()));
    }
    let shots = Vec::from_iter(shots.into_iter().map(|(_, shot)| shot));
    let names = Vec::from_iter(ids.iter().map(PartId::as_str)).join(", ");
    let title = if shots.is_empty() {
        format!("No shot was found at {names}")
    } else {
        format!("Shots at {names}")
    };
    Shots { title, shots, ..Shots::default() }
}
