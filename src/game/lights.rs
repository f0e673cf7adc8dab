//! What the state of a game shows: its lamps, its goal, and the parts that are up.

use super::Game;
use crate::{
    level::{Level, Light, PartId},
    part::Part,
    parts::Lamp,
};

impl Game {
    /// How a lamp or a scoring part of `level` is lit.
    pub fn light(&self, level: &Level, id: &PartId) -> Light {
        let (Some(part), rules, player) = (level.part(id), level.rules(), self.player()) else {
            return Light::Off;
        };
        let modes = || player.modes.iter().filter_map(|(mode, _)| rules.mode(mode));
        let flashing = rules.bank_of(id).is_some_and(|it| self.turn.resets.contains_key(&it.id));
        let counted = |shows: &[_]| {
            !shows.is_empty()
                && shows.iter().all(|(counter, least)| player.count(counter) >= *least)
        };
        match (self.switch_of(part), part.get::<Lamp>()) {
            _ if self.turn.is_tilted => Light::Off,
            _ if flashing || self.turn.skill_shot.as_ref() == Some(id) => Light::Blinking,
            _ if modes().any(|mode| mode.blink.contains(id)) => Light::Blinking,
            (Light::Off, Some(lamp)) if counted(&lamp.shows) => Light::On,
            (Light::Off, _) if player.marked.contains(id) => Light::On,
            (light, _) => light,
        }
    }

    /// What the player should do now, and the seconds that are left for it. It is the goal of the
    /// newest mode, and one with a title comes before one without.
    pub fn goal(&self, level: &Level) -> Option<(String, Option<f64>)> {
        let modes = self
            .player()
            .modes
            .iter()
            .filter_map(|(id, left)| Some((level.rules().mode(id)?, *left)));
        let (mode, left) = modes
            .filter(|(mode, _)| mode.goal.is_some())
            .max_by_key(|(mode, _)| mode.title.is_some())?;
        Some((self.fill_in(mode.goal.as_ref()?), left))
    }

    /// The title of the newest mode that has one.
    pub fn title<'a>(&self, level: &'a Level) -> Option<&'a str> {
        self.player()
            .modes
            .iter()
            .rev()
            .find_map(|(id, _)| level.rules().mode(id)?.title.as_deref())
    }

    /// A part's state as the level and its rules have left it.
    pub(super) fn switch_of(&self, part: &Part) -> Light {
        self.player().switched.get(&part.id).copied().unwrap_or(Light::at_start(part))
    }

    pub(super) fn is_powered(&self, part: &Part) -> bool {
        if part.drops() {
            !self.player().marked.contains(&part.id)
        } else {
            self.switch_of(part) != Light::Off
        }
    }

    /// `words` with each `{counter}` replaced by its number.
    pub(super) fn fill_in(&self, words: &str) -> String {
        let mut pieces = words.split('{');
        let start = pieces.next().unwrap_or_default().to_owned();
        pieces.fold(start, |text, piece| match piece.split_once('}') {
            Some((id, rest)) => format!("{text}{}{rest}", self.player().counter(id)),
            None => format!("{text}{{{piece}"),
        })
    }
}
