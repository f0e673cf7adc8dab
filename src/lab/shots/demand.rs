//! Finds a shot that is all that a level's test asks for.

use super::{
    flip::Return,
    search::{Aim, Finder},
    situation::Situation,
    window::Window,
};
use crate::level::rules::ShotDemand;

/// The ms between flips in each search. The second is made only if the first finds no shot that will do.
const SEARCHES: [f64; 2] = [5.0, 1.0];
/// The least share of the made shots that must come back to the flippers that a test names.
const RETURNING: f64 = 0.9;

/// # Errors
///
/// With what was expected, and the best that was found.
pub(crate) fn meet(demand: &ShotDemand, situation: &Situation) -> Result<Aim, [String; 2]> {
    let mut finder = Finder::new(situation);
    let is_allowed = |&index: &usize| {
        let delivery = &finder.deliveries[index];
        (demand.flippers.is_empty() || demand.flippers.contains(&delivery.flipper))
            && demand.feed.as_ref().is_none_or(|feed| *feed == delivery.feed.to_string())
    };
    let allowed = Vec::from_iter((0..finder.deliveries.len()).filter(is_allowed));
    let (wants_returns, mut short) =
        (!demand.returns.is_empty() || demand.most_drains.is_some(), Vec::new());
    for (ms, &index) in
        SEARCHES.into_iter().flat_map(|ms| allowed.iter().map(move |index| (ms, index)))
    {
        let scan = finder.scan(index, ms);
        let Some((window, _)) = finder.measure((index, &scan), &demand.part, wants_returns) else {
            continue;
        };
        match shortfall(demand, &window) {
            Some(words) => short.push((window, words)),
            None => return Ok(Aim::new(&finder.deliveries[index], &window)),
        }
    }
    let expected = format!("a shot at `{}`", demand.part);
    Err(match short.into_iter().max_by_key(|(window, _)| window.window_ms) {
        Some((Window { flipper, feed, .. }, [wanted, found])) => {
            [format!("{expected} {wanted}"), format!("{found}, from `{flipper}` and `{feed}`")]
        }
        None if allowed.is_empty() => [expected, "no ball that comes to a flipper that way".into()],
        None => [expected, "no flip that makes it".into()],
    })
}

/// What a window lacks, and what it has instead.
fn shortfall(demand: &ShotDemand, window: &Window) -> Option<[String; 2]> {
    let share = |to: Return| window.returns.get(&to).copied().unwrap_or(0.0);
    let (back, drains) = (
        demand.returns.iter().cloned().map(Return::Flipper).map(share).sum::<f64>(),
        share(Return::Drain),
    );
    if window.window_ms < demand.least_window_ms {
        Some([
            format!("with a window of {} ms", demand.least_window_ms),
            format!("one of {} ms", window.window_ms),
        ])
    } else if !demand.returns.is_empty() && back < RETURNING {
        let flippers =
            Vec::from_iter(demand.returns.iter().map(|id| format!("`{id}`"))).join(" or ");
        Some([
            format!("that returns to {flippers} 9 times in 10"),
            format!("one that does so {:.0}% of the time", 100.0 * back),
        ])
    } else {
        let most = demand.most_drains.filter(|&most| drains > most)?;
        Some([
            format!("that drains at most {:.0}% of the time", 100.0 * most),
            format!("one that drains {:.0}%", 100.0 * drains),
        ])
    }
}
