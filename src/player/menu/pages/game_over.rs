//! The results of the game that has just ended.

use std::cmp::Reverse;

use super::{Canvas, rules};
use crate::{
    format::{numerals::grouped, terminal::cut},
    player::menu::{
        form::{cut_bars, readable},
        item::{Item, Look},
        model::{Choice, Page},
    },
};

/// The most kinds of shot that are listed.
const MOST_SHOTS: usize = 12;

impl Canvas<'_, '_> {
    pub(super) fn game_over(&mut self) {
        let options = self.options;
        let (Some(level), Some(game), Some(ending)) =
            (options.level(), &options.game, &options.ending)
        else {
            return self.paused();
        };
        let scores = Vec::from_iter(game.players().iter().map(|player| player.score));
        let more = Item::button("Menu", Choice::Go(Page::Paused));
        let hint = self.hint("Arrows move, and Space selects", "A selects");
        let mut body = self.form.panel(self.area, &outcome(&scores), Some(more), hint);
        let bars = cut_bars(&mut body);

        let list = options.scores.on(level, ending.list);
        let mut items = Vec::new();
        for (player, &score) in (1..).zip(&scores) {
            let entry = (1..)
                .zip(list)
                .find(|(_, entry)| (&entry.time, entry.player) == (&ending.time, player));
            let place = match entry {
                Some((place, entry)) => {
                    format!(
                        "{} place for {} in {}",
                        ordinal(place),
                        cut(&entry.initials, 3),
                        ending.list.title()
                    )
                }
                None if game.ranks => "Not among the ten best".into(),
                None => "This game did not rank".into(),
            };
            let name =
                if scores.len() == 1 { "Your score".into() } else { format!("Player {player}") };
            self.form.say(&format!("{name}: {}. {place}", grouped(score)));
            items.push(Item::new(Look::Score, name).valued(grouped(score)).detailed(place));
        }
        let is_met = |id: &String| options.tally.goals.contains(id);
        let met = Vec::from_iter(level.rules().goals.iter().filter(|(id, _)| is_met(&id.0)));
        if !level.rules().goals.is_empty() {
            items.push(Item::heading(format!(
                "Goals met: {} of {}",
                met.len(),
                level.rules().goals.len()
            )));
        }
        items.extend(met.iter().map(|(_, title)| rules::goal(title, true)));
        let mut shots = Vec::from_iter(&options.tally.shots);
        shots.sort_by_key(|(_, count)| Reverse(**count));
        items.push(Item::heading(format!(
            "Shots made: {}",
            shots.iter().map(|(_, count)| **count).sum::<u32>()
        )));
        items.extend(
            shots
                .iter()
                .take(MOST_SHOTS)
                .map(|(id, count)| Item::new(Look::Fact, in_words(id)).valued(count)),
        );
        self.form.list(body, &readable(items));

        let has_entry = list.iter().any(|entry| entry.time == ending.time);
        let upper = [
            Some(Item::button("Choose a table", Choice::Go(Page::Tables))),
            Some(Item::button("High scores", Choice::Go(Page::Scores))),
            has_entry.then(|| Item::button("Change initials", Choice::Go(Page::Initials))),
        ];
        let watch = ending.replay.as_ref().map(|_| Item::button("Watch", Choice::WatchLastGame));
        let lower = watch.into_iter().chain([Item::primary("Play again", Choice::Play)]);
        self.form.bars(bars, upper.into_iter().flatten().collect(), lower.collect());
    }
}

/// The title for a game that ended with these scores.
fn outcome(scores: &[u64]) -> String {
    let best = scores.iter().max();
    match Vec::from_iter((1..).zip(scores).filter(|(_, score)| Some(*score) == best))[..] {
        _ if scores.len() < 2 => "Game over".into(),
        [(number, _)] => format!("Player {number} wins"),
        _ => "A draw".into(),
    }
}

/// A place in a list of ten.
pub(super) fn ordinal(place: usize) -> String {
    format!("{place}{}", ["st", "nd", "rd"].get(place - 1).unwrap_or(&"th"))
}

/// An id such as `left-ramp` as "Left ramp".
fn in_words(id: &str) -> String {
    let words = id.replace(['-', '_'], " ");
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

#[cfg(test)]
mod tests {
    use super::outcome;

    #[test]
    fn a_tie_for_the_best_score_is_a_draw() {
        assert_eq!(outcome(&[500, 2000, 2000]), "A draw");
        assert_eq!(outcome(&[500, 500, 2000]), "Player 3 wins");
    }
}
