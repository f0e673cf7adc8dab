//! Ends the program at SIGTERM and SIGHUP as Bevy does at SIGINT, so that everything is saved.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use bevy::prelude::*;
use signal_hook::{
    consts::{SIGHUP, SIGTERM},
    flag,
};

pub(super) fn plugin(app: &mut App) {
    let is_signalled = Arc::new(AtomicBool::new(false));
    // A terminal that closes may send several, so a second one does not cut the saving short.
    for signal in [SIGTERM, SIGHUP] {
        // It fails only for a signal that cannot be caught.
        let _ = flag::register(signal, is_signalled.clone());
    }
    app.add_systems(Update, move |mut exit: MessageWriter<AppExit>| {
        if is_signalled.load(Ordering::Relaxed) {
            exit.write(AppExit::from_code(super::INTERRUPTED));
        }
    });
}
