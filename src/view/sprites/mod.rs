//! The table as sprites, in any Bevy window.

mod baker;
mod balls;
mod blows;
mod colors;
mod figures;
mod lights;
mod markers;
mod patches;
mod patterns;
mod pieces;
mod pose;
mod shows;
mod sparks;
mod stage;
#[cfg(test)]
mod tests;

use bevy::{asset::AssetEventSystems, camera::visibility::VisibilitySystems, prelude::*};

#[cfg(target_family = "wasm")]
pub(crate) use self::baker::Repaint;
pub(crate) use self::{
    baker::{SpriteBaker, smooth},
    colors::Colors,
    lights::{Lamps, patterns},
    pose::{Depth, Pose},
    shows::{Announcement, Announcing, RUMBLE},
};
use super::viewport::{self, TableView};
use crate::game::GamePlugin;

/// Draws the [`Table`](crate::table::Table), with its balls, flippers, lamps and shows, in the primary
/// window. [`TableView`] says where. It adds a [`GamePlugin`] if there is none.
///
/// It needs Bevy's `DefaultPlugins` and a `Camera2d` at the origin, and its sprites have a z from 0
/// to 10. With `CompositingSpace::Srgb` on the camera, the colours are those of `pinball render --view`.
#[derive(Debug, Default)]
pub struct TableViewPlugin;

impl Plugin for TableViewPlugin {
    fn build(&self, app: &mut App) {
        let drawing = (
            lights::switch,
            (lights::show, pieces::pose),
            pieces::draw,
            (balls::follow, sparks::fly),
            (balls::draw, markers::follow),
            (patches::filter, pose::place_sprites),
        );
        let drawing = (drawing.chain())
            .before(TransformSystems::Propagate)
            .before(VisibilitySystems::VisibilityPropagate)
            .before(VisibilitySystems::CalculateBounds)
            .before(AssetEventSystems);
        app.add_plugins((GamePlugin, viewport::plugin, baker::plugin, shows::plugin))
            .add_plugins((balls::plugin, pieces::plugin))
            .init_resource::<Lamps>()
            .init_resource::<blows::Blows>()
            .add_systems(
                Update,
                (stage::bake, balls::spawn, markers::spawn, blows::note, sparks::throw)
                    .chain()
                    .after(shows::run_shows),
            )
            .add_systems(PostUpdate, drawing);
    }
}
