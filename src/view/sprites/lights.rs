//! The sprites that come and go with the state of the game: lights, raised walls and locked balls.

use bevy::prelude::*;

use super::{
    TableView,
    colors::Colors,
    patterns::{Member, brightness, wave},
    shows::Playing,
};
use crate::{
    game::Game,
    level::{Level, Light},
    physics::{Layer, Settings},
    table::{PartIndex, Switch, Table, TickCount},
};

/// The seconds that a part's flash takes to fade.
const FLASH: f64 = 0.22;
/// Blinks a second. Three or more can bring on a seizure.
const BLINKS: f64 = 2.5;
/// How much of a lit lamp's own light stays while a pattern has it dark.
const UNDER_A_SHOW: f64 = 0.55;

#[derive(Component, Clone, Copy)]
pub(super) enum Shows {
    Light(PartIndex),
    /// A white copy of a light, which a show colours.
    Colored(PartIndex),
    Raised(PartIndex),
    /// The ball that is locked in a saucer after this many others.
    Locked(PartIndex, u32),
}

/// Marks the sprites that the general lighting falls on.
#[derive(Component)]
pub(super) struct Dimmable;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PostUpdate,
        (show, dim).before(bevy::camera::visibility::VisibilitySystems::VisibilityPropagate),
    );
}

fn dim(
    playing: Res<Playing>,
    colors: Res<Colors>,
    mut sprites: Query<&mut Sprite, With<Dimmable>>,
) {
    let light = colors.tint(Srgba::gray(1.0 - playing.dim as f32));
    for mut sprite in &mut sprites {
        let color = light.with_alpha(sprite.color.alpha());
        sprite.reborrow().map_unchanged(|sprite| &mut sprite.color).set_if_neq(color);
    }
}

fn show(
    (table, game, playing): (If<Res<Table>>, Option<Res<Game>>, Res<Playing>),
    (now, settings, view, colors): (Res<TickCount>, Res<Settings>, Res<TableView>, Res<Colors>),
    parts: Query<(Option<&Switch>, Option<&Layer>)>,
    mut sprites: Query<(&Shows, &mut Sprite, &mut Visibility)>,
) {
    let (level, is_calm) = (table.level(), view.reduced_flashing);
    let patterns = patterns(level, &playing, is_calm);
    for (&shows, mut sprite, mut visibility) in &mut sprites {
        let (Shows::Light(PartIndex(index))
        | Shows::Colored(PartIndex(index))
        | Shows::Raised(PartIndex(index))
        | Shows::Locked(PartIndex(index), _)) = shows;
        let Some((part, Ok((switch, layer)))) = level
            .parts()
            .get(index)
            .zip(table.entities.get(index).map(|&entity| parts.get(entity)))
        else {
            continue;
        };
        let is_up = layer != Some(&Layer::Sunk);
        let pattern = patterns[index].filter(|_| is_up);
        let (opacity, tint) = match (shows, pattern) {
            (Shows::Raised(_), _) => (f64::from(is_up), None),
            (Shows::Locked(_, place), _) => {
                let locked = game.as_ref().map_or(0, |game| game.player().locked_in(&part.id));
                (f64::from(locked > place), None)
            }
            (Shows::Colored(_), Some((bright, Some(color)))) => (bright, Some(color)),
            (Shows::Colored(_), _) => (0.0, None),
            (Shows::Light(_), _) => {
                let usual = Light::on_if(part.starts_lit());
                let steady = match game.as_ref().map_or(usual, |game| game.light(level, &part.id)) {
                    _ if !is_up => 0.0,
                    Light::Off => 0.0,
                    Light::On => 1.0,
                    Light::Blinking if is_calm => 0.55 + 0.45 * wave(0.5 * playing.now),
                    Light::Blinking => (4.0 * wave(BLINKS * playing.now) - 1.3).clamp(0.0, 1.0),
                };
                let steady = match pattern {
                    Some((bright, Some(_))) => steady * (1.0 - bright),
                    Some((bright, None)) if is_calm => bright.max(steady),
                    Some((bright, None)) => bright.max(UNDER_A_SHOW * steady),
                    None => steady,
                };
                let ago =
                    switch.and_then(Switch::last_fired).map(|then| now.0.wrapping_sub(then.0));
                let flash = ago
                    .map_or(0.0, |ticks| 1.0 - ticks as f64 / settings.tick_rate / FLASH)
                    .max(0.0);
                let steady = if part.wall().is_some() { 0.75 * steady } else { steady };
                (steady.max(flash * flash * if is_calm { 0.25 } else { 1.0 }), None)
            }
        };
        let is_seen = opacity > 0.02;
        visibility.set_if_neq(if is_seen { Visibility::Inherited } else { Visibility::Hidden });
        let color = colors.tint(tint.unwrap_or(Srgba::WHITE).with_alpha(opacity as f32));
        sprite.reborrow().map_unchanged(|sprite| &mut sprite.color).set_if_neq(color);
    }
}

/// The brightness and the colour of each part that a show's pattern is lighting.
fn patterns(level: &Level, playing: &Playing, is_calm: bool) -> Vec<Option<(f64, Option<Srgba>)>> {
    let (parts, size) = (level.parts(), level.size());
    let mut all = vec![None; parts.len()];
    for (show, time) in playing.shows(level) {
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
