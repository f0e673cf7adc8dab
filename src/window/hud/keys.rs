//! The keys that the backglass lists.

use bevy::prelude::*;

use crate::player::{
    Device, Preferences,
    bindings::Action,
    ui::{Align, Cut, Mark, Plate, TextStyle, Tone},
};

/// The list has this many rows, of two entries each.
const ROWS: usize = 3;

const CAP: TextStyle = TextStyle::bold(13.0).aligned(Align::Centre);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Activity {
    Game,
    Sandbox,
    Replay,
}

pub(super) fn height(unit: f32) -> f32 {
    ROWS as f32 * (CAP.scaled(unit).line_height() + 7.0 * unit)
}

pub(super) fn list(
    mut area: Rect,
    unit: f32,
    (preferences, device): (&Preferences, Device),
    activity: Activity,
    marks: &mut Vec<Mark>,
) {
    use Action::*;
    let entries: &[(&str, &[Action])] = match activity {
        Activity::Replay => &[
            ("Rewind, skip", &[LeftFlipper, RightFlipper]),
            ("Pause", &[Plunger]),
            ("Slow, step", &[SlowMotion, Step]),
            ("New game", &[NewGame]),
            ("Camera, colliders", &[Camera, Colliders]),
        ],
        Activity::Sandbox => &[
            ("Flippers", &[LeftFlipper, RightFlipper]),
            ("Start again", &[NewGame]),
            ("Colliders", &[Colliders]),
            ("Edit", &[Edit]),
            ("Next table", &[NextLevel]),
        ],
        Activity::Game => &[
            ("Flippers", &[LeftFlipper, RightFlipper]),
            ("Plunger (hold)", &[Plunger]),
            ("Nudge", &[NudgeLeft, NudgeUp, NudgeRight]),
            ("New game, table", &[NewGame, NextLevel]),
            (if device == Device::Gamepad { "Camera" } else { "Camera, edit" }, &[Camera, Edit]),
        ],
    };
    let caps = |actions: &[Action]| {
        Vec::from_iter(actions.iter().filter_map(|&action| preferences.caps(action, device).next()))
    };
    let entries = entries.iter().map(|&(words, actions)| (words, caps(actions)));
    let menu = ("Menu", vec![if device == Device::Gamepad { "Start" } else { "Esc" }.to_owned()]);
    let cells = (0..ROWS).flat_map(|_| area.cut_top(height(unit) / ROWS as f32).columns(2));
    for ((words, caps), cell) in
        entries.filter(|(_, caps)| !caps.is_empty()).chain([menu]).zip(cells)
    {
        let (mut cell, style) = (cell.inset(6.0 * unit, 2.0 * unit), CAP.scaled(unit));
        for cap in caps.iter().rev() {
            let plate = cell.cut_right(style.width(cap) + 14.0 * unit).inset(2.0 * unit, 0.0);
            marks.extend([Mark::Plate(plate, Plate::Button), Mark::Words(style.fit(cap, plate))]);
        }
        marks.push(Mark::Words(
            TextStyle::regular(14.0).toned(Tone::Dim).scaled(unit).fit(words, cell),
        ));
    }
}
