//! The game in a window. Everything here only shows what the modules above it decide.

mod hud;
mod motion;
mod requirements;
mod scene;

use bevy::{
    audio::AudioPlugin,
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    log::LogPlugin,
    prelude::*,
};

use self::requirements::Missing;
use crate::{
    level::{LevelSource, LevelSourcePlugin},
    player::PlayerPlugin,
};

/// Level errors are shown in our own words, and the rest is noise on a working machine.
const LOG_FILTER: &str = "bevy_asset=off,wgpu=error,wgpu_hal=off,naga=error,winit=error,bevy_winit=error,bevy_render=error,bevy_gilrs=off,gilrs=off";

/// Opens the window and plays until it is closed.
pub(crate) fn play(level: LevelSource) -> Result<(), Missing> {
    let window = Window {
        title: "Pinball".into(),
        name: Some("pinball".into()),
        // One frame in flight, because each more delays the flippers.
        desired_maximum_frame_latency: std::num::NonZero::new(1),
        ..default()
    };
    let bevy = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        .set(LogPlugin { level: bevy::log::Level::WARN, filter: LOG_FILTER.into(), ..default() })
        .disable::<AudioPlugin>();

    let mut app = App::new();
    requirements::check(|| {
        app.add_plugins((LevelSourcePlugin, bevy));
    })?;
    app.add_plugins((PlayerPlugin(level), scene::plugin, motion::plugin, hud::plugin))
        .insert_resource(ClearColor(Color::srgb(0.02, 0.02, 0.045)))
        .add_systems(Startup, spawn_camera);
    match app.run() {
        // Ctrl+C is a way to quit, not a failure.
        AppExit::Error(code) if code.get() != 130 => Err(Missing::Graphics),
        _ => Ok(()),
    }
}

/// The pictures come with smooth edges and final colours, so the GPU only has to place them.
fn spawn_camera(mut commands: Commands) {
    commands.spawn((Camera2d, Msaa::Off, Tonemapping::None, DebandDither::Disabled));
}
