//! The table as sprites, in any Bevy window.

mod baker;
mod colors;
mod figures;
mod lights;
mod motion;
mod patterns;
mod pose;
mod scene;
mod shows;

use bevy::prelude::*;

#[cfg(target_family = "wasm")]
pub(crate) use self::baker::Repaint;
pub(crate) use self::{
    baker::{SpriteBaker, smooth},
    colors::Colors,
    pose::{Depth, Pose},
    shows::{Announcement, Announcing, RUMBLE},
};
use super::viewport::{self, TableView};
use crate::game::GamePlugin;

/// Draws the [`Table`](crate::table::Table), with its balls, flippers, lamps and shows, in the primary
/// window. [`TableView`] says where. It adds a [`GamePlugin`] if there is none.
///
/// It needs Bevy's `DefaultPlugins` and a `Camera2d` at the origin, and its sprites have a z from 0
/// to 10. With `CompositingSpace::Srgb` on the camera, the colours are those of `pinball render`.
#[derive(Debug, Default)]
pub struct TableViewPlugin;

impl Plugin for TableViewPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((GamePlugin, viewport::plugin, baker::plugin)).add_plugins((
            scene::plugin,
            motion::plugin,
            shows::plugin,
            lights::plugin,
        ));
    }
}
