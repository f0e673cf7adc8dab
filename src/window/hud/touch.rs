//! The menu's button, and the guide to playing with fingers.

use bevy::prelude::*;

use super::marks::Marks;
use crate::{
    game::Game,
    player::{
        Layout, Pace, Preferences, Session,
        ui::{Align, Cut, Mark, Plate, TextStyle, Tone},
    },
};

/// Each gesture, and how it is made.
const GESTURES: [(&str, &str); 3] = [
    ("Pull down to launch", "The further, the harder"),
    ("Touch to flip", "The left or the right half of the screen"),
    ("Swipe to nudge", "Left, right or up"),
];

pub(super) fn show(
    (layout, preferences, game): (Res<Layout>, Res<Preferences>, Option<Res<Game>>),
    (pace, session): (Option<Res<State<Pace>>>, Res<State<Session>>),
    mut marks: ResMut<Marks>,
) {
    if !layout.is_touch || pace.is_none() {
        return;
    }
    let button = layout.menu_button().inset(4.0, 4.0);
    marks.push(Mark::Plate(button, Plate::Card));
    marks.extend([-7.0, 0.0, 7.0].map(|y| {
        Mark::Plate(
            Rect::from_center_size(button.center() + Vec2::Y * y, Vec2::new(22.0, 3.0)),
            Plate::Primary,
        )
    }));
    if preferences.touch_guide
        && *session == Session::Play
        && game.is_some_and(|game| !game.is_under_way())
    {
        guide(&layout, &mut marks);
    }
}

/// One card in the middle of the table, clear of the backglass and of the plunger.
pub(super) fn guide(layout: &Layout, marks: &mut Vec<Mark>) {
    const LINE: f32 = 50.0;
    let room = layout.clear_area();
    let size = Vec2::new(270.0, LINE * GESTURES.len() as f32 + 12.0).min(room.size());
    let middle = layout
        .table
        .center()
        .with_y(room.center().y)
        .min(room.max - size / 2.0)
        .max(room.min + size / 2.0);
    let card = Rect::from_center_size(middle, size);
    marks.push(Mark::Plate(card, Plate::Card));
    let mut rest = card.inset(8.0, 6.0);
    for (title, words) in GESTURES {
        let mut line = rest.cut_top(LINE).inset(0.0, 4.0);
        let heading = TextStyle::bold(18.0).toned(Tone::Amber).aligned(Align::Centre);
        marks.push(Mark::Words(heading.fit(title, line.cut_top(24.0))));
        marks.push(Mark::Words(TextStyle::regular(14.0).aligned(Align::Centre).fit(words, line)));
    }
}
