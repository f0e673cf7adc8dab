//! The game in a window of its own. Everything here only shows what the player's modules decide.

mod fit;
mod hud;
mod requirements;
mod room;
mod sound;
mod study;

use bevy::{
    camera::CompositingSpace,
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    log::LogPlugin,
    prelude::*,
    window::{PrimaryWindow, WindowCloseRequested, WindowMode},
};

pub(crate) use self::hud::quoted;
use self::requirements::Missing;
use crate::{
    level::LevelSourcePlugin,
    player::{Opening, PlayerPlugin, Preferences},
    storage::Home,
    view::TableViewPlugin,
};

/// Level errors are shown in our own words, and the rest is noise on a working machine.
const LOG_FILTER: &str = "bevy_asset=off,wgpu=error,wgpu_hal=off,naga=error,winit=error,bevy_winit=error,bevy_render=error,bevy_gilrs=off,gilrs=off,usvg=off,fontdb=off";

/// Opens the window and plays until it is closed. `more` adds to the app before it runs.
pub(crate) fn play(opening: Opening, more: impl FnOnce(&mut App)) -> Result<(), Missing> {
    let window = Window {
        title: "Pinball".into(),
        name: Some("pinball".into()),
        // One frame in flight, because each more delays the flippers.
        desired_maximum_frame_latency: std::num::NonZero::new(1),
        ..default()
    };
    let bevy = DefaultPlugins
        .set(WindowPlugin {
            primary_window: Some(window),
            close_when_requested: false,
            ..default()
        })
        .set(LogPlugin { level: bevy::log::Level::WARN, filter: LOG_FILTER.into(), ..default() });

    let mut app = App::new();
    app.init_resource::<hud::Meter>();
    requirements::check(|| {
        app.add_plugins((LevelSourcePlugin, bevy));
    })?;
    if let Some(home) = Home::of_user() {
        app.insert_resource(home);
    }
    app.add_plugins((PlayerPlugin(opening), TableViewPlugin))
        .add_plugins((fit::plugin, room::plugin, study::plugin, hud::plugin, sound::plugin))
        .add_systems(Startup, spawn_camera)
        .add_systems(Update, fill_screen.run_if(resource_changed::<Preferences>))
        .add_systems(Update, quit.run_if(on_message::<WindowCloseRequested>));
    more(&mut app);
    match app.run() {
        // Ctrl+C is a way to quit, not a failure.
        AppExit::Error(code) if code.get() != 130 => Err(Missing::Graphics),
        _ => Ok(()),
    }
}

/// The pictures come with smooth edges and final colours, so the GPU only has to place them. It
/// blends them as an SVG is blended, so that `render` shows the same colours.
fn spawn_camera(mut commands: Commands) {
    commands.spawn((
        Camera2d,
        IsDefaultUiCamera,
        CompositingSpace::Srgb,
        Msaa::Off,
        Tonemapping::None,
        DebandDither::Disabled,
    ));
}

/// The window stays until the program ends, so that unsaved work can be asked about first.
fn quit(mut exit: MessageWriter<AppExit>) {
    exit.write(AppExit::Success);
}

fn fill_screen(
    preferences: Res<Preferences>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
) {
    window.mode = match preferences.full_screen {
        true => WindowMode::BorderlessFullscreen(MonitorSelection::Current),
        false => WindowMode::Windowed,
    };
}
