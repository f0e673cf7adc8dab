//! The keys that the backglass lists.

use bevy::prelude::*;

use super::style::{BRIGHT, DIM, EDGE, Fonts, row};
use crate::player::bindings::{Action, Bindings};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Activity {
    Game,
    Sandbox,
    Replay,
}

pub(super) fn list(
    parent: &mut ChildSpawnerCommands,
    fonts: &Fonts,
    keys: &Bindings,
    activity: Activity,
) {
    use Action::*;
    let lines: &[(&str, &[Action])] = match activity {
        Activity::Replay => &[
            ("Rewind, skip", &[LeftFlipper, RightFlipper]),
            ("Pause", &[Pause]),
            ("Slow, step", &[SlowMotion, Step]),
            ("Start again", &[NewGame]),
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
            ("Camera, edit", &[Camera, Edit]),
        ],
    };
    let caps = |actions: &[Action]| {
        actions.iter().filter_map(|&action| keys.caps(action).next()).collect()
    };
    let lines = lines.iter().map(|&(words, actions)| (words, caps(actions)));
    for (words, caps) in lines.chain([("Menu", vec!["Esc".to_owned()])]) {
        parent.spawn(Node { width: px(190), ..row(4.0) }).with_children(|line| {
            line.spawn((fonts.regular(words, 14.0, DIM), Node { flex_grow: 1.0, ..default() }));
            for cap in caps {
                let node = Node {
                    padding: UiRect::axes(px(7), px(1)),
                    border_radius: BorderRadius::all(px(5)),
                    ..default()
                };
                line.spawn((node, BackgroundColor(EDGE), children![fonts.bold(cap, 13.0, BRIGHT)]));
            }
        });
    }
}
