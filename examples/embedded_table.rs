//! A table inside another Bevy app, which has its own window, camera, keys and text.

use bevy::{camera::CompositingSpace, prelude::*};
use pinball::{
    game::{self, Cue, Game},
    level::Level,
    physics::{Button, Controls, TickPlugin},
    table::{FireSwitch, ServeBall, Table},
    view::{TableView, TableViewPlugin},
};

const HELP: &str = "Left, Right: flippers\nSpace: plunger\nB: serve a ball\nF: fire every bumper";

fn main() -> Result {
    let mut app = App::new();
    app.add_plugins((DefaultPlugins, TickPlugin, TableViewPlugin))
        .add_systems(Startup, spawn)
        .add_systems(Update, (lay_out, press_keys, show_score));
    game::start(app.world_mut(), &Level::load("abyss")?);
    app.run();
    Ok(())
}

fn spawn(mut commands: Commands, assets: Res<AssetServer>) {
    let font = assets.add(Font::from_bytes(notosans::REGULAR_TTF.to_vec()));
    let margin = Node { margin: UiRect::all(px(40)), ..default() };
    commands.spawn((Camera2d, CompositingSpace::Srgb, Msaa::Off));
    commands.spawn((Text::new(HELP), TextFont { font: font.into(), ..default() }, margin));
}

/// The table gets the right half of the window.
fn lay_out(window: Single<&Window>, mut view: ResMut<TableView>) {
    view.area = Some(Rect::new(window.width() / 2.0, 0.0, window.width(), window.height()));
}

fn press_keys(
    (keys, table): (Res<ButtonInput<KeyCode>>, Res<Table>),
    mut controls: ResMut<Controls>,
    (mut serves, mut fires): (MessageWriter<ServeBall>, MessageWriter<FireSwitch>),
) {
    controls.set(Button::Left, keys.pressed(KeyCode::ArrowLeft));
    controls.set(Button::Right, keys.pressed(KeyCode::ArrowRight));
    controls.set(Button::Plunger, keys.pressed(KeyCode::Space));
    if keys.just_pressed(KeyCode::KeyB) {
        serves.write(ServeBall::Plunger);
    }
    if keys.just_pressed(KeyCode::KeyF) {
        let bumpers = table.parts().filter(|part| part.kind == "bumper");
        fires.write_batch(bumpers.map(|part| FireSwitch::new(part.entity)));
    }
}

fn show_score(game: Res<Game>, mut cues: MessageReader<Cue>, mut text: Single<&mut Text>) {
    for cue in cues.read() {
        if let Cue::Scored { points, .. } = cue {
            text.0 = format!("{HELP}\n\nScore: {} (+{points})", game.score());
        }
    }
}
