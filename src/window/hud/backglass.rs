//! The layout of the panel by the table. Its changing words are [`Readout`]s.

use bevy::{image::ImageSampler, prelude::*, text::LineBreak};

use super::{
    readouts::Readout,
    style::{self, BRIGHT, DIM, EDGE, Fonts, PANEL, WELL, column, row},
};
use crate::{
    game::Game,
    level::Level,
    picture,
    player::{
        Menu, Preferences, Session, View,
        bindings::{Action, Bindings},
        layout::Glass,
    },
    table::Table,
    view::SpriteBaker,
};

/// The art at its top, as designed.
const ART: Vec2 = Vec2::new(440.0, 300.0);

#[derive(Component)]
pub(super) struct Backglass;

#[derive(PartialEq)]
pub(super) struct Shown {
    view: View,
    level: Level,
    players: usize,
    is_replay: bool,
    keys: Bindings,
}

pub(super) fn build(
    (table, game, session): (If<Res<Table>>, Option<Res<Game>>, Res<State<Session>>),
    (menu, preferences, fonts): (Option<Res<Menu>>, Res<Preferences>, Res<Fonts>),
    old: Query<Entity, With<Backglass>>,
    (view, mut scale, mut baker): (Res<View>, ResMut<UiScale>, SpriteBaker),
    (mut last, mut art): (Local<Option<Shown>>, Local<Option<(Level, Handle<Image>)>>),
    mut commands: Commands,
) {
    let view = *view;
    scale.reborrow().map_unchanged(|scale| &mut scale.0).set_if_neq(view.glass_scale);
    let shown = (menu.is_none() || view.menu().0 != view.glass).then(|| Shown {
        view,
        level: table.level().clone(),
        players: game.map_or(0, |game| game.players().len()),
        is_replay: *session == Session::Replay,
        keys: preferences.keys.clone(),
    });
    if *last == shown {
        return;
    }
    old.iter().for_each(|panel| commands.entity(panel).despawn());
    *last = shown;
    let Some(shown) = last.as_ref() else {
        return;
    };
    let is_wide = matches!(view.glass_form, Glass::Wide | Glass::Strip);
    let panel = Node {
        flex_direction: if is_wide { FlexDirection::Row } else { FlexDirection::Column },
        overflow: Overflow::clip(),
        ..style::covering(view.glass, view.glass_scale)
    };
    let pad = |node: Node| Node {
        padding: UiRect::axes(px(18), px(if is_wide { 10 } else { 5 })),
        ..node
    };
    let title =
        || (fonts.bold(style::cut(shown.level.name(), 24), 20.0, BRIGHT), TextLayout::no_wrap());
    let menu_hint = fonts.regular(if view.is_touch { "" } else { "Esc opens the menu" }, 14.0, DIM);
    let mut panel = commands.spawn((Backglass, panel, BackgroundColor(PANEL)));
    panel.with_children(|panel| match view.glass_form {
        Glass::Strip => strip(panel, &fonts, shown),
        Glass::Wide => {
            let half = pad(Node { width: percent(50), ..column(5.0) });
            panel.spawn(half.clone()).with_children(|half| {
                half.spawn(title());
                scores(half, &fonts, shown);
            });
            panel.spawn(half).with_children(|half| {
                goal(half, &fonts, shown);
                half.spawn(menu_hint);
            });
        }
        Glass::Short => {
            panel.spawn(pad(Node { height: percent(100), ..column(6.0) })).with_children(|body| {
                body.spawn(title());
                scores(body, &fonts, shown);
                goal(body, &fonts, shown);
                body.spawn(menu_hint);
            });
        }
        Glass::Tall => {
            let pixels = f64::from(view.glass.width()) * baker.density();
            art.take_if(|(level, _)| *level != shown.level);
            let (_, image) = art.get_or_insert_with(|| {
                let art =
                    picture::backglass(&shown.level, f64::from(ART.y / ART.x), style::PANEL_SRGB);
                let scale = pixels / (art.max.x - art.min.x);
                (shown.level.clone(), baker.interface_image(art, scale, ImageSampler::nearest()))
            });
            baker.resize(image, pixels);
            panel.spawn((
                ImageNode::new(image.clone()),
                Node { width: px(ART.x), height: px(ART.y), flex_shrink: 0.0, ..default() },
            ));
            panel.spawn(pad(Node { flex_grow: 1.0, ..column(8.0) })).with_children(|body| {
                scores(body, &fonts, shown);
                goal(body, &fonts, shown);
            });
            let keys = Node {
                flex_wrap: FlexWrap::Wrap,
                row_gap: px(5),
                margin: UiRect::bottom(px(10)),
                ..row(20.0)
            };
            let mut keys = panel.spawn(pad(keys));
            if !view.is_touch {
                keys.with_children(|keys| help(keys, &fonts, shown));
            }
        }
    });
}

/// The score and the ball, then the goal, and then room for the menu's button.
fn strip(parent: &mut ChildSpawnerCommands, fonts: &Fonts, shown: &Shown) {
    let (view, accent) = (shown.view, style::ink(shown.level.look().accent.with_alpha(1.0)));
    let middle = Node { justify_content: JustifyContent::Center, ..column(0.0) };
    let padding = UiRect::left(px(10));
    if shown.players > 0 {
        parent.spawn((
            Node { width: px(130), flex_shrink: 0.0, padding, ..middle.clone() },
            children![
                (Readout::Score, fonts.bold("", 24.0, accent), TextLayout::no_wrap()),
                (Readout::Ball, fonts.regular("", 12.0, DIM), TextLayout::no_wrap()),
            ],
        ));
    }
    let button = if view.is_touch { view.menu_button().width() / view.glass_scale } else { 6.0 };
    let words = Node {
        flex_grow: 1.0,
        flex_basis: px(0),
        min_width: px(0),
        overflow: Overflow::clip(),
        padding,
        ..middle
    };
    parent.spawn((
        words,
        children![
            (
                row(8.0),
                children![
                    (Readout::Headline, fonts.bold("", 14.0, accent), TextLayout::no_wrap()),
                    (Readout::Modes, fonts.regular("", 11.0, accent), TextLayout::no_wrap()),
                ],
            ),
            (
                Readout::Goal,
                fonts.regular("", 12.0, BRIGHT),
                TextLayout::linebreak(LineBreak::WordOrCharacter),
                Node { max_height: px(29), ..default() },
            ),
        ],
    ));
    parent.spawn((
        Node { margin: UiRect::right(px(button)), flex_shrink: 0.0, ..row(0.0) },
        children![(Readout::Timer, fonts.bold("", 20.0, accent))],
    ));
}

fn scores(parent: &mut ChildSpawnerCommands, fonts: &Fonts, shown: &Shown) {
    if shown.players == 0 {
        return;
    }
    let (accent, between) =
        (style::ink(shown.level.look().accent.with_alpha(1.0)), JustifyContent::SpaceBetween);
    let display =
        Node { height: px(76), justify_content: JustifyContent::Center, ..style::well(row(0.0)) };
    let score = (Readout::Score, fonts.bold("", 50.0, accent), TextLayout::no_wrap());
    parent.spawn((display, BackgroundColor(WELL), BorderColor::all(EDGE), children![score]));
    if shown.players > 1 {
        parent
            .spawn(Node { justify_content: between, flex_wrap: FlexWrap::Wrap, ..row(8.0) })
            .with_children(|line| {
                for player in 0..shown.players {
                    line.spawn((Readout::Player(player), fonts.bold("", 14.0, DIM)));
                }
            });
    }
    let (ball, bonus) = (
        (Readout::Ball, fonts.bold("", 17.0, BRIGHT)),
        (Readout::Bonus, fonts.regular("", 16.0, DIM)),
    );
    parent.spawn((Node { justify_content: between, ..row(8.0) }, children![ball, bonus]));
}

fn goal(parent: &mut ChildSpawnerCommands, fonts: &Fonts, shown: &Shown) {
    let accent: Color = style::ink(shown.level.look().accent.with_alpha(1.0));
    let display = Node {
        flex_grow: 1.0,
        align_items: AlignItems::Center,
        justify_content: JustifyContent::Center,
        overflow: Overflow::clip(),
        ..style::well(column(3.0))
    };
    let centred = TextLayout::new(Justify::Center, LineBreak::WordOrCharacter);
    parent.spawn((
        display,
        BackgroundColor(WELL),
        BorderColor::all(EDGE),
        children![
            (Readout::Headline, fonts.bold("", 27.0, accent), centred),
            (Readout::Goal, fonts.regular("", 18.0, BRIGHT), centred),
            (Readout::Timer, fonts.bold("", 24.0, accent)),
            (Readout::Modes, fonts.regular("", 15.0, accent), centred),
        ],
    ));
    parent.spawn((Readout::Best, fonts.regular("", 15.0, DIM), centred));
}

fn help(parent: &mut ChildSpawnerCommands, fonts: &Fonts, shown: &Shown) {
    use Action::*;
    let lines: &[(&str, &[Action])] = match shown.players {
        _ if shown.is_replay => &[
            ("Rewind, skip", &[LeftFlipper, RightFlipper]),
            ("Pause", &[Pause]),
            ("Slow, step", &[SlowMotion, Step]),
            ("Start again", &[NewGame]),
            ("Colliders", &[Colliders]),
        ],
        0 => &[
            ("Flippers", &[LeftFlipper, RightFlipper]),
            ("Start again", &[NewGame]),
            ("Colliders", &[Colliders]),
            ("Edit", &[Edit]),
            ("Next table", &[NextLevel]),
        ],
        _ => &[
            ("Flippers", &[LeftFlipper, RightFlipper]),
            ("Plunger (hold)", &[Plunger]),
            ("Nudge", &[NudgeLeft, NudgeUp, NudgeRight]),
            ("New game, table", &[NewGame, NextLevel]),
            ("Edit", &[Edit]),
        ],
    };
    let caps = |actions: &[Action]| {
        actions.iter().filter_map(|&action| shown.keys.caps(action).next()).collect()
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
