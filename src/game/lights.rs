//! What the state of a game shows: its lamps, its hint, its music, and the parts that are up.

use bevy::color::{ColorToPacked, Srgba};

use super::Game;
use crate::{
    format::ids::MusicId,
    level::{Level, Light, PartId},
    parts::{Lamp, kind::Part},
};

impl Game {
    /// How a lamp or a scoring part of `level` is lit.
    pub fn light(&self, level: &Level, id: &PartId) -> Light {
        let (Some(part), rules, player) = (level.part(id), level.rules(), self.player()) else {
            return Light::Off;
        };
        let modes = || player.modes.iter().filter_map(|(mode, _)| rules.mode(mode));
        let flashing =
            rules.bank_of(id).is_some_and(|bank| self.turn.resets.contains_key(&bank.id));
        let lamp = part.get::<Lamp>();
        let counted = |numbers: &[_], passes: fn(&u64, &u64) -> bool| {
            !numbers.is_empty()
                && numbers.iter().all(|(id, number)| passes(&player.count(id), number))
        };
        let switch = match self.switch_of(part) {
            Light::On if !part.is_lit_while_on() => Light::Off,
            light @ (Light::Off | Light::On | Light::Blinking) => light,
        };
        match (switch, lamp) {
            _ if self.turn.is_tilted => Light::Off,
            _ if flashing || self.turn.skill_shot.as_ref() == Some(id) => Light::Blinking,
            _ if modes().any(|mode| mode.blink.contains(id)) => Light::Blinking,
            _ if self.is_lit_shot(rules, id) => Light::Blinking,
            (_, Some(lamp)) if counted(&lamp.blinks_at, u64::eq) => Light::Blinking,
            (Light::Off, Some(lamp)) if counted(&lamp.shows, u64::ge) => Light::On,
            (Light::Off, _) if player.marked.contains(id) => Light::On,
            (light, _) => light,
        }
    }

    /// The colours that a lamp shines in, in place of its own: that of each running mode that lights
    /// it, from the oldest, or else the one that a rule has given it.
    pub fn colors(&self, level: &Level, id: &PartId) -> Vec<Srgba> {
        let (rules, player) = (level.rules(), self.player());
        if !rules.colored.contains(id) {
            return Vec::new();
        }
        let modes = player.modes.iter().filter_map(|(mode, _)| rules.mode(mode));
        let lighting = modes.filter(|mode| {
            mode.blink.contains(id)
                || mode.groups.iter().any(|group| self.is_lit_in(rules, group, id))
        });
        let mut colors = Vec::from_iter(lighting.filter_map(|mode| mode.color));
        let given = player.colors.get(id).filter(|_| colors.is_empty());
        colors.extend(given.copied().map(Srgba::from_u8_array));
        colors
    }

    /// What the player should do now, and the seconds that are left for it. It is the `goal` of the
    /// newest mode, and one with a title comes before one without.
    pub fn hint(&self, level: &Level) -> Option<(String, Option<f64>)> {
        let modes = self.player().modes.iter().filter_map(|(id, _)| level.rules().mode(id));
        let mode =
            modes.filter(|mode| mode.hint.is_some()).max_by_key(|mode| mode.title.is_some())?;
        Some((self.fill_in(mode.hint.as_ref()?, 0), self.seconds_left(&mode.id)))
    }

    /// The title of the newest mode that has one.
    pub fn title<'a>(&self, level: &'a Level) -> Option<&'a str> {
        self.titles(level).last().map(|(title, _)| title)
    }

    /// The title of each running mode that has one, from the oldest, and the seconds that it has left.
    pub fn titles<'a>(&self, level: &'a Level) -> impl Iterator<Item = (&'a str, Option<f64>)> {
        let modes = self.player().modes.iter();
        modes.filter_map(|(id, _)| {
            Some((level.rules().mode(id)?.title.as_deref()?, self.seconds_left(id)))
        })
    }

    /// The music of the newest mode that has any, or else the level's own.
    pub(crate) fn music<'a>(&self, level: &'a Level) -> Option<&'a MusicId> {
        let mut modes =
            self.player().modes.iter().rev().filter_map(|(id, _)| level.rules().mode(id));
        modes.find_map(|mode| mode.music.as_ref()).or(level.soundtrack().theme.as_ref())
    }

    /// A part's state as the level and its rules have left it.
    pub(super) fn switch_of(&self, part: &Part) -> Light {
        self.player().switched.get(&part.id).copied().unwrap_or(Light::on_if(part.on))
    }

    pub(crate) fn is_powered(&self, part: &Part) -> bool {
        let has_dropped = part.drops() && self.player().marked.contains(&part.id);
        !has_dropped && self.switch_of(part) != Light::Off
    }
}
