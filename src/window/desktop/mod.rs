//! The window on a desktop.

mod fit;
mod gamepads;
#[cfg(target_os = "linux")]
mod key_caps;
mod listening;
mod pacing;
mod questions;
mod requirements;
mod sharing;
#[cfg(unix)]
mod signals;

use bevy::{
    prelude::*,
    window::{PrimaryWindow, WindowCloseRequested, WindowMode},
};

use self::requirements::Missing;
use crate::player::{Home, Opening, Preferences};

/// The code of the exit that Bevy makes at Ctrl+C.
const INTERRUPTED: u8 = 130;

/// Opens the window and plays until it is closed. `more` adds to the app before it runs.
pub(crate) fn play(opening: Opening, more: impl FnOnce(&mut App)) -> Result<(), Missing> {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    return_freed_pictures();
    let (mut app, window) = (App::new(), Window { name: Some("pinball".into()), ..default() });
    requirements::check(|| super::connect(&mut app, window))?;
    if let Some(home) = Home::of_user() {
        app.insert_resource(home);
    }
    super::add_game(&mut app, opening);
    app.add_plugins((
        fit::plugin,
        gamepads::plugin,
        listening::plugin,
        questions::plugin,
        sharing::plugin,
    ))
    .add_systems(Update, fill_screen.run_if(resource_changed::<Preferences>))
    .add_systems(Update, quit.run_if(on_message::<WindowCloseRequested>));
    #[cfg(unix)]
    app.add_plugins(signals::plugin);
    #[cfg(target_os = "linux")]
    app.add_plugins(key_caps::plugin);
    more(&mut app);
    match app.run() {
        // A signal is a way to quit, not a failure.
        AppExit::Error(code) if code.get() != INTERRUPTED => Err(Missing::Graphics),
        _ => Ok(()),
    }
}

/// Has glibc map each large block by itself. Otherwise its heap keeps the memory of old pictures.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn return_freed_pictures() {
    #[expect(unsafe_code, reason = "it sets a number, before any other thread has started")]
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 512 << 10);
    }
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
