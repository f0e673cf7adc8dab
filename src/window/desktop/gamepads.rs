//! The times of a gamepad's presses. Bevy drops them, so a second reader of the same devices takes them.

use bevy::{input::InputSystems, platform::time::Instant, prelude::*};
use gilrs::{EventType, Gilrs};

use crate::player::{Control, PlayerSystems, Timestamp, bindings::Key};

pub(super) fn plugin(app: &mut App) {
    // Where this fails, Bevy's own reader has failed too.
    if let Ok(gilrs) = Gilrs::new() {
        // It reads after Bevy does, so that no press comes before its time.
        app.insert_non_send(gilrs)
            .add_systems(PreUpdate, stamp.after(InputSystems).before(PlayerSystems));
    }
}

fn stamp(mut gilrs: NonSendMut<Gilrs>, mut timestamps: MessageWriter<Timestamp>) {
    let events = std::iter::from_fn(|| gilrs.next_event());
    timestamps.write_batch(events.filter_map(|event| {
        let (button, is_pressed) = match event.event {
            EventType::ButtonPressed(button, _) => (button, true),
            EventType::ButtonReleased(button, _) => (button, false),
            _ => return None,
        };
        // Bevy's buttons have the same names as gilrs's.
        let control = Control::from(Key::try_from(format!("Pad{button:?}")).ok()?);
        let at = Instant::now().checked_sub(event.time.elapsed().unwrap_or_default())?;
        Some(Timestamp::new(control, is_pressed, at))
    }));
}
