//! The page's own times for each frame and for each press.

use std::time::Duration;

use bevy::{
    platform::time::Instant,
    prelude::*,
    time::{TimeSystems, TimeUpdateStrategy},
};
use serde::Deserialize;

use crate::{
    platform::page,
    player::{Control, Timestamp, bindings::Key},
};

/// A finger's id, or the name of a key or of a gamepad's button.
#[derive(Deserialize)]
#[serde(untagged)]
enum Pressed {
    Finger(u64),
    Key(String),
}

pub(super) fn plugin(app: &mut App) {
    // The same moment on the page's clock, in ms, and on Bevy's.
    let (zero, epoch) = (page::now(), Instant::now());
    let instant = move |ms: f64| epoch + Duration::from_secs_f64((ms - zero).max(0.0) / 1000.0);
    let read = move |mut time: ResMut<TimeUpdateStrategy>,
                     mut timestamps: MessageWriter<Timestamp>| {
        let (frame, presses): (f64, Vec<(Pressed, bool, f64)>) =
            serde_json::from_str(&page::take_times()).unwrap_or_default();
        *time = TimeUpdateStrategy::ManualInstant(instant(frame));
        timestamps.write_batch(presses.into_iter().filter_map(|(pressed, is_pressed, ms)| {
            let control = match pressed {
                Pressed::Finger(id) => Control::Finger(id),
                Pressed::Key(name) => Key::try_from(name).ok()?.into(),
            };
            Some(Timestamp::new(control, is_pressed, instant(ms)))
        }));
    };
    app.add_systems(First, read.before(TimeSystems));
}
