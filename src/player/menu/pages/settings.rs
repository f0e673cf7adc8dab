//! The settings, and the key bindings.

use super::Canvas;
use crate::player::{
    bindings::Action,
    camera::View,
    menu::{
        item::Item,
        model::{Choice, Page, Setting},
    },
    rotation::Rotation,
    ui::{Cut, TextStyle, Tone},
};

impl Canvas<'_, '_> {
    pub(super) fn settings(&mut self) {
        let body = self.panel("Settings");
        let (preferences, layout) = (&self.options.preferences, &self.options.layout);
        let stepper = |label, value: &dyn ToString, setting| {
            Some(Item::stepper(label, value.to_string(), Choice::Set(setting)))
        };
        let toggle = |label, is_on: bool, setting| {
            Some(Item::row(label, Choice::Set(setting)).valued(if is_on { "On" } else { "Off" }))
        };
        let [music, effects] = preferences.volumes();
        let rotation = match preferences.rotation {
            Rotation::None => "Off",
            Rotation::Left => "Left",
            Rotation::Right => "Right",
        };
        let is_handheld = cfg!(target_family = "wasm") && layout.is_touch;
        let items = [
            stepper("Effects volume", &effects, Setting::Volume),
            stepper("Music volume", &music, Setting::MusicVolume),
            stepper("Camera", &View::chosen(preferences, layout).name(), Setting::Camera),
            stepper("Game speed", &preferences.speed, Setting::Speed)
                .map(|item| item.detailed("From the next game")),
            toggle("Ring round the ball", preferences.marked_ball, Setting::MarkedBall),
            toggle("Reduced flashing", preferences.reduced_flashing, Setting::ReducedFlashing),
            toggle("Vibration", preferences.vibration, Setting::Vibration),
            toggle("Nudge by moving the phone", preferences.motion_nudge, Setting::MotionNudge)
                .filter(|_| is_handheld),
            toggle("Guide to the gestures", preferences.touch_guide, Setting::TouchGuide)
                .filter(|_| layout.is_touch),
            stepper("Rotate screen", &rotation, Setting::Rotation),
            toggle("Full screen", preferences.full_screen, Setting::FullScreen)
                .filter(|_| can_fill_screen()),
            (!layout.is_touch).then(|| Item::row("Keys", Choice::Go(Page::Keys))),
        ];
        self.form.list(body, &Vec::from_iter(items.into_iter().flatten()));
    }

    pub(super) fn keys(&mut self) {
        let mut body = self.panel("Keys");
        let (preferences, device) = (&self.options.preferences, *self.options.device);
        let caps = |action| Vec::from_iter(preferences.caps(action, device)).join(", ");
        let news = self.menu.displaced.map(|action| match caps(action) {
            keys if keys.is_empty() => {
                format!("That key was for “{}”, which now has none.", action.words())
            }
            keys => format!("That key was for “{}”, which now has {keys}.", action.words()),
        });
        // The line is always there, so that the rows stay under the pointer.
        let (words, tone) =
            news.as_deref().map_or(("Select a row, and press its new key.", Tone::Dim), |news| {
                (news, Tone::Amber)
            });
        self.form.write(
            TextStyle::regular(14.0).toned(tone),
            words,
            body.cut_top(36.0).inset(10.0, 0.0),
        );
        news.iter().for_each(|news| self.form.say(news));
        let row = |&action: &Action| {
            let value = match caps(action) {
                _ if self.menu.binding == Some(action) => "Press a key or a button".into(),
                keys if keys.is_empty() => "None".into(),
                keys => keys,
            };
            Item::row(action.words(), Choice::Bind(action)).valued(value)
        };
        let rows = preferences
            .keys
            .0
            .keys()
            .map(row)
            .chain([Item::row("Restore defaults", Choice::DefaultKeys)]);
        self.form.list(body, &Vec::from_iter(rows));
    }
}

/// Whether the window can fill the screen. An iPhone's browser cannot, and nor can a frame that is
/// not allowed to.
fn can_fill_screen() -> bool {
    #[cfg(target_family = "wasm")]
    return crate::platform::page::can_fill_screen();
    #[cfg(not(target_family = "wasm"))]
    true
}
