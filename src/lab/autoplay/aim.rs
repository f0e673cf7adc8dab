//! What the autoplayer knows of a flipper's shots, and how it chooses one.

use bevy::math::DVec2;

use super::Moment;
use crate::{
    lab::{Fan, Shot},
    level::{Level, Light, PartId, rules::Event},
    physics::{Button, Flipper, Layer},
};

pub(super) struct Aims {
    pub flipper: Flipper,
    pub layer: Layer,
    /// The unit vector along the face of the resting bat, towards the tip.
    pub downhill: DVec2,
    /// The unit vector out of that face.
    pub normal: DVec2,
    /// Each part that the flipper can hit, with the place on the bat at the middle of the widest
    /// run of shots at it.
    targets: Vec<(PartId, f64)>,
}

impl Aims {
    /// The aims of each flipper that a button raises.
    pub fn of(level: &Level, fans: &[Fan], button: Button) -> Vec<Self> {
        let own = level.parts_of::<Flipper>().filter(|(_, flipper)| flipper.button == button);
        let aims = own.map(|(part, &flipper)| {
            let fan = fans.iter().find(|fan| fan.flipper == part.id);
            Self::new(flipper, part.layers.on, fan.map_or(&[], |fan| &fan.shots))
        });
        aims.collect()
    }

    fn new(flipper: Flipper, layer: Layer, shots: &[Shot]) -> Self {
        let mut targets: Vec<(PartId, f64)> = Vec::new();
        for part in shots.iter().flat_map(|shot| shot.hits.iter().take(2)) {
            if targets.iter().all(|(known, _)| known != part) {
                let runs = shots.split(|shot| !shot.hits.iter().take(2).any(|hit| hit == part));
                let widest = runs.max_by_key(|run| run.len()).unwrap_or_default();
                targets.extend(widest.get(widest.len() / 2).map(|shot| (part.clone(), shot.along)));
            }
        }
        let (normal, downhill) = flipper.resting_face();
        Self { flipper, layer, downhill, normal, targets }
    }

    /// Where on the bat to flip the next ball. Shots that the rules are asking for are likelier.
    pub fn choose(&self, moment: &mut Moment) -> f64 {
        let weights: Vec<_> = self.targets.iter().map(|(part, _)| worth(part, moment)).collect();
        let mut left = moment.rng.f64() * weights.iter().sum::<f64>();
        let chosen = self.targets.iter().zip(weights).find(|(_, weight)| {
            left -= weight;
            left < 0.0
        });
        chosen
            .map_or(self.flipper.length * (0.45 + 0.4 * moment.rng.f64()), |((_, along), _)| *along)
    }
}

fn worth(part: &PartId, Moment { level, game, .. }: &Moment) -> f64 {
    let Some(game) = game else {
        return 1.0;
    };
    let (rules, hit) = (level.rules(), Event::Hit(part.clone()));
    let is_special = rules.list.iter().any(|rule| {
        !rule.conditions.is_empty()
            && rule.events.contains(&hit)
            && game.unmet(rule, &hit, level).is_none()
    });
    match game.light(level, part) {
        Light::Blinking => 12.0,
        _ if is_special => 6.0,
        Light::Off if rules.bank_of(part).is_some() => 2.0,
        Light::Off | Light::On => 1.0,
    }
}
