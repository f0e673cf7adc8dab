//! Carries a script's questions about the window, and their answers, through two files.

use std::{env, fs, path::PathBuf};

use bevy::prelude::*;

use crate::{
    format::terminal::tell,
    platform::disk,
    window::locate::{Located, Sought},
};

pub(super) fn plugin(app: &mut App) {
    let Some(folder) = env::var_os("PINBALL_LOCATE").map(PathBuf::from) else { return };
    let (question, answer) = (folder.join("question"), folder.join("answer"));
    app.add_systems(First, move |mut commands: Commands| {
        let Ok(json) = fs::read(&question) else { return };
        match fs::remove_file(&question).and_then(|()| Ok(serde_json::from_slice::<Sought>(&json)?))
        {
            Ok(sought) => commands.insert_resource(sought),
            Err(error) => tell(format!("error: {}: {error}", question.display())),
        }
    });
    app.add_observer(move |located: On<Located>| {
        let point = located.0.map(|Vec2 { x, y }| format!("{x:.0} {y:.0}\n"));
        if let Err(error) = disk::write_atomically(&answer, point.unwrap_or_default().as_bytes()) {
            tell(format!("error: {}: {error}", answer.display()));
        }
    });
}
