//! The game in a web page. `web/site` has the page, and `docs/web.md` describes the two.

mod report;
mod requests;
mod sharing;
mod timestamps;
mod webgl;
mod worker;

use bevy::{
    prelude::*,
    render::error_handler::{RenderError, RenderErrorHandler, RenderErrorPolicy},
};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{
    editor,
    level::CurrentLevel,
    platform::page,
    player::{Device, Home, Opening, Preferences},
    window,
};

/// Starts the game on the page's canvas, and returns at once. If the visitor `was_choosing` before a
/// reload, the address's table is only selected.
#[wasm_bindgen]
pub fn play(fragment: &str, was_choosing: bool) {
    let linked = Some(fragment).filter(|fragment| !fragment.is_empty()).map(requests::follow_link);
    let source = linked.transpose().unwrap_or_else(|refusal| {
        page::alert(&refusal);
        None
    });
    let canvas = Window {
        canvas: Some("canvas".into()),
        fit_canvas_to_parent: true,
        // The page chooses, so that the browser's shortcuts still work.
        prevent_default_event_handling: false,
        ..default()
    };
    let mut app = App::new();
    window::connect(&mut app, canvas);
    let opening = match source {
        Some(source) if was_choosing => {
            app.insert_resource(CurrentLevel::new(source));
            Opening::Chooser
        }
        source => source.map_or(Opening::Chooser, Opening::Level),
    };
    window::add_game(&mut app, opening);
    editor::plugin(&mut app, None);
    app.insert_resource(Home::at(""))
        .insert_resource(if page::is_handheld() { Device::Touch } else { Device::Keyboard })
        .insert_resource(RenderErrorHandler(stop_drawing))
        .add_plugins((
            webgl::plugin,
            timestamps::plugin,
            sharing::plugin,
            requests::plugin,
            report::plugin,
        ))
        .add_systems(Update, (fill_screen, watch_motion.run_if(resource_changed::<Preferences>)))
        .run();
}

/// Follows the setting. A browser fills the screen only just after a key or a touch, so a stored
/// choice waits for one.
fn fill_screen(preferences: Res<Preferences>, mut was_on: Local<bool>) {
    if std::mem::replace(&mut *was_on, preferences.full_screen) != preferences.full_screen {
        page::fill_screen(preferences.full_screen);
    }
}

fn watch_motion(preferences: Res<Preferences>) {
    page::watch_motion(preferences.motion_nudge);
}

/// Tells the visitor that drawing has failed. Bevy would quit, and leave its last picture with no
/// word.
fn stop_drawing(_: &RenderError, game: &mut World, _: &mut World) -> RenderErrorPolicy {
    page::stop(
        "The game can no longer be drawn. Your scores and tables are kept. Reload the page to go on.",
    );
    game.write_message(AppExit::error());
    RenderErrorPolicy::StopRendering
}
