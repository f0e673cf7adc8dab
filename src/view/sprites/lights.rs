//! How bright each lamp is, and the sprites that show that.

use bevy::prelude::*;

use super::{
    TableView,
    colors::Colors,
    patterns::{Member, brightness, wave},
    shows::Playing,
};
use crate::{
    game::Game,
    level::{self, Level, picture::LampId, show::Show},
    physics::{Layer, Settings},
    table::{Switch, Table, TickCount},
};

/// The seconds that a part's flash takes to fade.
const FLASH: f64 = 0.22;
/// Blinks a second. Three or more can bring on a seizure.
const BLINKS: f64 = 2.5;
/// The blinks for which a lamp that has several colours shows each.
const BLINKS_PER_COLOR: f64 = 2.0;
/// How much of a lit lamp's own light stays while a pattern has it dark.
const UNDER_A_SHOW: f64 = 0.55;

/// A light that is fainter than this is not drawn.
const FAINT: f32 = 0.02;

/// The sprite of a lamp's light.
#[derive(Component)]
pub(super) struct Light(pub LampId);

/// Marks the sprite of all that is still, which the general lighting falls on.
#[derive(Component)]
pub(super) struct Backdrop;

/// How each part of the level is lit in this frame.
#[derive(Resource, Default)]
pub(crate) struct Lamps(Vec<Brightness>);

#[derive(Clone, Copy, Default)]
struct Brightness {
    own: f32,
    /// The colour that a show or a rule is lighting it in, whose alpha is its brightness.
    colored: Option<Srgba>,
}

impl Lamps {
    /// How bright the own light of the part with this number is, from 0 to 1.
    pub fn of_part(&self, part: usize) -> f32 {
        self.0.get(part).map_or(0.0, |brightness| brightness.own)
    }

    /// What a lamp's light is multiplied by, unless it is dark.
    pub(super) fn tint(&self, lamp: LampId) -> Option<Srgba> {
        let Brightness { own, colored } = *self.0.get(lamp.part)?;
        let tint = if lamp.is_white { colored? } else { Srgba::WHITE.with_alpha(own) };
        (tint.alpha > FAINT).then_some(tint)
    }
}

pub(super) fn switch(
    (table, game, playing): (If<Res<Table>>, Option<Res<Game>>, Res<Playing>),
    (now, settings, view): (Res<TickCount>, Res<Settings>, Res<TableView>),
    parts: Query<(Option<&Switch>, Option<&Layer>)>,
    mut lamps: ResMut<Lamps>,
) {
    let (level, is_calm) = (table.level(), view.reduced_flashing);
    let all = level.parts().iter().zip(&table.entities).zip(patterns(
        level,
        playing.shows(level),
        is_calm,
    ));
    let brightness = all.map(|((part, &entity), pattern)| {
        let is_dark = part.wall().is_some() && part.score.is_none();
        let Some((switch, None | Some(Layer::Playfield | Layer::Deck(_) | Layer::Ramp(_)))) =
            (!is_dark).then(|| parts.get(entity).ok()).flatten()
        else {
            return Brightness::default();
        };
        let usual = level::Light::on_if(part.starts_lit());
        let steady = match game.as_ref().map_or(usual, |game| game.light(level, &part.id)) {
            level::Light::Off => 0.0,
            level::Light::On => 1.0,
            level::Light::Blinking if is_calm => 0.55 + 0.45 * wave(0.5 * playing.now),
            level::Light::Blinking => (4.0 * wave(BLINKS * playing.now) - 1.3).clamp(0.0, 1.0),
        };
        let steady = match pattern {
            Some((bright, Some(_))) => steady * (1.0 - bright),
            Some((bright, None)) if is_calm => bright.max(steady),
            Some((bright, None)) => bright.max(UNDER_A_SHOW * steady),
            None => steady,
        };
        let ago = switch.and_then(Switch::last_fired).map(|then| now.0.wrapping_sub(then.0));
        let flash =
            ago.map_or(0.0, |ticks| 1.0 - ticks as f64 / settings.tick_rate / FLASH).max(0.0);
        let steady = if part.wall().is_some() { 0.75 * steady } else { steady };
        let own = steady.max(flash * flash * if is_calm { 0.25 } else { 1.0 }) as f32;
        let by_show = pattern.and_then(|(bright, color)| Some(color?.with_alpha(bright as f32)));
        let colors = game.as_ref().map(|game| game.colors(level, &part.id)).unwrap_or_default();
        // The colour changes while the lamp is at its darkest.
        let turn = playing.now * if is_calm { 0.5 } else { BLINKS / BLINKS_PER_COLOR };
        match (turn as usize).checked_rem(colors.len()) {
            Some(place) => {
                let by_rules = colors[place].with_alpha(own);
                Brightness {
                    own: 0.0,
                    colored: by_show.filter(|color| color.alpha > own).or(Some(by_rules)),
                }
            }
            None => Brightness { own, colored: by_show },
        }
    });
    lamps.0 = brightness.collect();
}

pub(super) fn show(
    (lamps, playing, colors): (Res<Lamps>, Res<Playing>, Res<Colors>),
    mut lights: Query<(&Light, &mut Sprite, &mut Visibility)>,
    mut backdrop: Query<&mut Sprite, (With<Backdrop>, Without<Light>)>,
) {
    for (&Light(lamp), sprite, mut visibility) in &mut lights {
        let tint = lamps.tint(lamp);
        visibility.set_if_neq(tint.map_or(Visibility::Hidden, |_| Visibility::Inherited));
        if let Some(tint) = tint {
            colors.paint(sprite, tint);
        }
    }
    backdrop.iter_mut().for_each(|sprite| colors.paint(sprite, Srgba::gray(playing.lighting())));
}

/// The brightness and the colour of each part that a pattern is lighting. Each of the `shows` comes with
/// the seconds into it.
pub(crate) fn patterns<'a>(
    level: &Level,
    shows: impl Iterator<Item = (&'a Show, f64)>,
    is_calm: bool,
) -> Vec<Option<(f64, Option<Srgba>)>> {
    let (parts, size) = (level.parts(), level.size());
    let mut all = vec![None; parts.len()];
    for (show, time) in shows {
        for lights in show.lights.iter().filter(|lights| lights.during.elapsed(time).is_some()) {
            let listed = lights.lamps.iter().filter_map(|id| level.part_index(id));
            let members =
                Vec::from_iter(listed.chain((0..parts.len()).filter(|_| lights.lamps.is_empty())));
            for (place, &index) in members.iter().enumerate() {
                let at = (parts[index].middle() - size / 2.0) / size.max_element();
                let lamp = Member { place, of: members.len(), at };
                all[index] =
                    brightness(lights, lamp, time, is_calm).map(|bright| (bright, lights.color));
            }
        }
    }
    all
}
