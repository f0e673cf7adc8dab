//! Groups of lit shots, and combos.

use super::{
    Game,
    engine::RulesEngine,
    timers::{ELAPSED, count_down},
};
use crate::{
    format::ids::{FeatureId, PartId},
    level::rules::{Event, Group, Lasts, Rules},
    parts::kind::Part,
    physics::Button,
};

impl Game {
    /// Whether a part is a lit shot of a group, or its lamp.
    pub(super) fn is_lit_shot(&self, rules: &Rules, id: &PartId) -> bool {
        self.player().groups.keys().any(|group| self.is_lit_in(rules, group, id))
    }

    pub(super) fn is_lit_in(&self, rules: &Rules, group: &FeatureId, id: &PartId) -> bool {
        let Some((lit, group)) = self.player().groups.get(group).zip(rules.group(group)) else {
            return false;
        };
        let mut lights =
            [&group.shots, &group.lamps].into_iter().flat_map(|parts| parts.iter().zip(lit));
        lights.any(|(part, &is_lit)| is_lit && part == id)
    }

    /// Whether a running mode has this group in its `light`.
    pub(super) fn is_lit_by_mode(&self, rules: &Rules, group: &FeatureId) -> bool {
        let mut running = self.player().modes.iter().filter_map(|(id, _)| rules.mode(id));
        running.any(|mode| mode.groups.contains(group))
    }
}

impl RulesEngine<'_, '_, '_> {
    pub fn light_group(&mut self, id: &FeatureId) {
        if let Some(Group { shots, lit, .. }) = self.rules.group(id) {
            let lights = (0..shots.len()).map(|place| place < *lit).collect();
            self.game.player_mut().groups.insert(id.clone(), lights);
            self.game.turn.rotations.remove(id);
        }
    }

    /// Puts the groups that last no longer than this back as a game starts. One that a running mode
    /// has lit stays lit.
    pub fn restart_groups(&mut self, longest: Lasts) {
        for group in self.rules.groups.iter().filter(|group| group.lasts <= longest) {
            let was_lit = self.game.player_mut().groups.remove(&group.id).is_some();
            if group.starts_lit || was_lit && self.game.is_lit_by_mode(self.rules, &group.id) {
                self.light_group(&group.id);
            }
        }
    }

    pub fn make_shot(&mut self, part: &Part) {
        for group in &self.rules.groups {
            let groups = &mut self.game.player_mut().groups;
            let Some(lights) = groups.get_mut(&group.id) else { continue };
            let mut shots = group.shots.iter().zip(lights.iter_mut());
            let Some((_, is_lit)) = shots.find(|(shot, is_lit)| **is_lit && **shot == part.id)
            else {
                continue;
            };
            *is_lit = false;
            self.events.push_back(Event::Shot(group.id.clone()));
            if !lights.contains(&true) {
                groups.remove(&group.id);
                self.events.push_back(Event::Completed(group.id.clone()));
                if group.repeats {
                    self.light_group(&group.id);
                }
            }
            self.score(group.score, &group.id);
        }
    }

    pub fn extend_combos(&mut self, part: &Part) {
        for combo in self.rules.combos.iter().filter(|combo| combo.parts.contains(&part.id)) {
            self.game.turn.combos.insert(combo.id.clone(), combo.within);
            self.count(&combo.id, |length| length + 1);
            if let length @ 2.. = self.game.player().count(&combo.id) {
                self.score(combo.score.saturating_mul(length), &combo.id);
                self.events.push_back(Event::Completed(FeatureId(combo.id.0.clone())));
            }
        }
    }

    pub fn rotate_groups(&mut self, button: Button) {
        for group in self.rules.groups.iter().filter(|group| group.lane_change) {
            let lights = self.game.player_mut().groups.get_mut(&group.id);
            lights.into_iter().for_each(|lights| rotate(lights, button));
        }
    }

    pub fn run_shots(&mut self, seconds: f64) {
        let (player, turn) = self.game.player_and_turn();
        for group in &self.rules.groups {
            if let Some((every, lights)) = group.every.zip(player.groups.get_mut(&group.id))
                && count_down(
                    turn.rotations.entry(group.id.clone()).or_insert(every),
                    seconds,
                    every,
                )
            {
                rotate(lights, Button::Right);
            }
        }
        turn.combos.values_mut().for_each(|left| *left -= seconds);
        for (id, _) in Vec::from_iter(turn.combos.extract_if(.., |_, left| *left <= ELAPSED)) {
            self.count(&id, |_| 0);
            self.apply_rules();
        }
    }
}

/// Shifts a row of lights one place towards a flipper button.
pub(super) fn rotate(lights: &mut [bool], button: Button) {
    let places = lights.len().min(1);
    if button == Button::Left { lights.rotate_left(places) } else { lights.rotate_right(places) }
}
