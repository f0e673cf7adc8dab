//! The menu's button, and the first game's guide to playing with fingers.

use bevy::prelude::*;

use super::style::{self, AMBER, BRIGHT, EDGE, Fonts, WELL, column, row};
use crate::{
    game::Game,
    player::{Layout, Screen, Session, Touchscreen},
};

#[derive(Component)]
pub(super) struct TouchControls;

pub(super) fn show(
    (layout, touchscreen, fonts): (Res<Layout>, Res<Touchscreen>, Res<Fonts>),
    (screen, session, game): (Res<State<Screen>>, Res<State<Session>>, Option<Res<Game>>),
    old: Query<Entity, With<TouchControls>>,
    mut last: Local<Option<(Layout, bool)>>,
    mut commands: Commands,
) {
    let has_guide = !touchscreen.has_plunged && game.is_some() && *session == Session::Play;
    let shown = (layout.is_touch && *screen == Screen::Playfield).then_some((*layout, has_guide));
    if std::mem::replace(&mut *last, shown) == shown {
        return;
    }
    old.iter().for_each(|controls| commands.entity(controls).despawn());
    // The interface is scaled for the backglass, and these keep their size.
    let unit = 1.0 / layout.glass_scale;
    if shown.is_some() {
        commands.spawn(menu_button(&layout, unit));
    }
    if shown.is_some() && has_guide {
        commands.spawn(guide(&layout, &fonts, unit));
    }
}

fn menu_button(layout: &Layout, unit: f32) -> impl Bundle {
    let bar = || {
        let border_radius = BorderRadius::all(px(2.0 * unit));
        let node =
            Node { width: px(22.0 * unit), height: px(3.0 * unit), border_radius, ..default() };
        (node, BackgroundColor(BRIGHT))
    };
    let node = Node {
        flex_direction: FlexDirection::Column,
        align_items: AlignItems::Center,
        justify_content: JustifyContent::Center,
        row_gap: px(4.0 * unit),
        border_radius: BorderRadius::all(px(8.0 * unit)),
        ..style::covering(layout.menu_button().inflate(-4.0), layout.glass_scale)
    };
    (TouchControls, node, GlobalZIndex(1), BackgroundColor(EDGE), children![bar(), bar(), bar()])
}

fn guide(layout: &Layout, fonts: &Fonts, unit: f32) -> impl Bundle {
    let card = |title: &str, words: &str| {
        let node = Node {
            align_items: AlignItems::Center,
            padding: UiRect::axes(px(14.0 * unit), px(8.0 * unit)),
            border_radius: BorderRadius::all(px(10.0 * unit)),
            ..column(0.0)
        };
        let (title, words) =
            (fonts.bold(title, 18.0 * unit, AMBER), fonts.regular(words, 14.0 * unit, BRIGHT));
        (node, BackgroundColor(WELL.with_alpha(0.9)), children![title, words])
    };
    let half = |title| {
        let node = Node {
            flex_grow: 1.0,
            flex_basis: px(0),
            height: percent(100),
            justify_content: JustifyContent::Center,
            border: UiRect::all(px(2.0 * unit)),
            border_radius: BorderRadius::all(px(14.0 * unit)),
            ..row(0.0)
        };
        (node, BorderColor::all(AMBER.with_alpha(0.7)), children![card(title, "Touch this half")])
    };
    let whole = Node {
        flex_direction: FlexDirection::Column,
        align_items: AlignItems::Center,
        justify_content: JustifyContent::End,
        row_gap: px(12.0 * unit),
        padding: UiRect::all(px(8.0 * unit)),
        ..style::covering(Rect::from_corners(Vec2::ZERO, layout.window), layout.glass_scale)
    };
    let halves = Node { width: percent(100), height: percent(42), ..row(8.0 * unit) };
    (
        TouchControls,
        whole,
        GlobalZIndex(1),
        children![
            card("Pull down to launch", "The further, the harder"),
            card("Swipe to nudge", "Left, right or up"),
            (halves, children![half("Left flipper"), half("Right flipper")]),
        ],
    )
}
