//! The game in a window of its own. Everything here only shows what the `player` module decides.

mod camera;
mod card;
mod colliders;
#[cfg(not(target_family = "wasm"))]
mod desktop;
mod display;
mod hud;
pub(crate) mod locate;
mod overlay;
mod pinned;
mod pointers;
mod room;
mod rumble;
pub(crate) mod sound;

use bevy::{
    log::LogPlugin,
    prelude::*,
    render::{
        RenderPlugin,
        settings::{MemoryHints, WgpuSettings},
    },
};

#[cfg(not(target_family = "wasm"))]
pub(crate) use self::desktop::play;
pub(crate) use self::hud::quoted;
#[cfg(target_family = "wasm")]
pub(crate) use self::sound::Render;
use crate::{
    level::LevelSourcePlugin,
    player::{Opening, PlayerPlugin},
    view::TableViewPlugin,
};

/// Level errors are shown in our own words, and the rest is noise on a working machine.
const LOG_FILTER: &str = "bevy_asset=off,wgpu=error,wgpu_hal=off,naga=error,winit=error,bevy_winit=error,bevy_render=error,bevy_gilrs=off,gilrs=off,usvg=off,fontdb=off";

/// Adds Bevy's plugins, which connect to the display.
pub(crate) fn connect(app: &mut App, window: Window) {
    // One frame in flight, because each more delays the flippers.
    let desired_maximum_frame_latency = std::num::NonZero::new(1);
    let window = Window { title: "Pinball".into(), desired_maximum_frame_latency, ..window };
    // The GPU allocator frees a memory block only when it is empty, which small ones soon are.
    let memory_hints =
        MemoryHints::Manual { suballocated_device_memory_block_size: 4 << 20..8 << 20 };
    let render_creation = WgpuSettings { memory_hints, ..default() }.into();
    let bevy = DefaultPlugins
        .set(RenderPlugin { render_creation, ..default() })
        .set(WindowPlugin {
            primary_window: Some(window),
            close_when_requested: false,
            ..default()
        })
        .set(LogPlugin { level: bevy::log::Level::WARN, filter: LOG_FILTER.into(), ..default() });
    app.init_resource::<hud::Meter>().add_plugins((LevelSourcePlugin, bevy));
}

/// Adds the game to an app that has been connected.
pub(crate) fn add_game(app: &mut App, opening: Opening) {
    app.add_plugins((PlayerPlugin(opening), TableViewPlugin))
        .add_plugins((
            camera::plugin,
            pinned::plugin,
            room::plugin,
            card::plugin,
            pointers::plugin,
            colliders::plugin,
        ))
        .add_plugins((display::plugin, hud::plugin, sound::plugin, rumble::plugin, locate::plugin));
}
