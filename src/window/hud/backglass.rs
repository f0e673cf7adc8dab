//! The panel by the table: its art, its display, and the words that change, which are [`Readout`]s.

use bevy::{image::ImageSampler, prelude::*, text::LineBreak};

use super::{
    keys::{self, Activity},
    readouts::Readout,
    style::{self, BRIGHT, DIM, Fonts, column, row},
};
use crate::{
    game::Game,
    level::{Level, look::Scoreboard, picture},
    media::drawing::darker,
    player::{Layout, Menu, Preferences, Session, bindings::Bindings, layout::Glass},
    table::Table,
    view::sprites::SpriteBaker,
    window::{
        display::Bezel,
        pinned::{GLASS, around, pinned},
    },
};

/// The size of the art at the top of the tall form, before it is scaled.
const ART: Vec2 = Vec2::new(440.0, 330.0);

#[derive(Component)]
pub(super) struct Backglass;

#[derive(PartialEq)]
pub(super) struct Shown {
    layout: Layout,
    level: Level,
    players: usize,
    activity: Activity,
    keys: Bindings,
    density: f64,
    /// Whether a menu lies over the panel.
    is_covered: bool,
}

pub(super) fn build(
    (table, game, session): (If<Res<Table>>, Option<Res<Game>>, Res<State<Session>>),
    (menu, preferences, fonts): (Option<Res<Menu>>, Res<Preferences>, Res<Fonts>),
    old: Query<Entity, With<Backglass>>,
    (layout, mut scale, mut baker): (Res<Layout>, ResMut<UiScale>, SpriteBaker),
    (mut last, mut art): (Local<Option<Shown>>, Local<Option<(Level, Handle<Image>)>>),
    mut commands: Commands,
) {
    let (layout, Layout { glass, glass_scale, glass_form, .. }) = (*layout, *layout);
    scale.reborrow().map_unchanged(|scale| &mut scale.0).set_if_neq(glass_scale);
    let is_covered = menu.is_some() && layout.menu().0.union(glass) == layout.menu().0;
    let shown = Some(Shown {
        is_covered,
        layout,
        level: table.level().clone(),
        players: game.as_ref().map_or(0, |game| game.players().len()),
        activity: match game {
            _ if *session == Session::Replay => Activity::Replay,
            Some(_) => Activity::Game,
            None => Activity::Sandbox,
        },
        keys: preferences.keys.clone(),
        density: baker.density(),
    });
    if *last == shown {
        return;
    }
    old.iter().for_each(|panel| commands.entity(panel).despawn());
    *last = shown;
    let Some(shown @ Shown { level, .. }) = last.as_ref() else {
        return;
    };
    if let Some(display) = layout.display {
        commands.spawn((Backglass, pinned(baker.solid(Srgba::BLACK), display, GLASS)));
        commands.spawn((Backglass, Bezel(display)));
    }
    if is_covered {
        return;
    }
    let place = |area: Rect| {
        Rect::from_corners(glass.min + area.min * glass_scale, glass.min + area.max * glass_scale)
    };
    // Above the table the panel must hide what passes under it. Beside it, the window's background
    // will do.
    if matches!(glass_form, Glass::Wide | Glass::Strip) {
        commands
            .spawn((Backglass, pinned(baker.solid(picture::cabinet_color(level)), glass, GLASS)));
    }
    if layout.display.is_none() {
        let display = place(display_area(&layout));
        let trim = baker.solid(darker(level.look().accent.with_alpha(1.0), 0.6));
        for edge in around(display.inflate(2.0 * glass_scale), display) {
            commands.spawn((Backglass, pinned(trim.clone(), edge, GLASS + 0.5)));
        }
        commands.spawn((Backglass, Bezel(display)));
    }
    if glass_form == Glass::Tall {
        let pixels = f64::from(glass.width()) * shown.density;
        art.take_if(|(painted, _)| painted != level);
        let (_, image) = art.get_or_insert_with(|| {
            let art = picture::backglass(level);
            (level.clone(), baker.sprite_image(art, pixels, ImageSampler::nearest()))
        });
        baker.resize(image, pixels);
        let area = place(Rect::from_corners(Vec2::ZERO, ART));
        commands.spawn((Backglass, pinned(image.clone().into(), area, GLASS)));
    }
    let panel = Node { overflow: Overflow::clip(), ..style::covering(glass, glass_scale) };
    commands.spawn((Backglass, panel)).with_children(|panel| words(panel, &fonts, shown));
}

/// Where the display is in each form, before it is scaled. One that is in the backbox takes no room.
fn display_area(layout: &Layout) -> Rect {
    match layout.glass_form {
        Glass::Tall if layout.display.is_some() => Rect::new(12.0, 338.0, 428.0, 338.0),
        Glass::Tall => Rect::new(12.0, 334.0, 428.0, 446.0),
        Glass::Short => Rect::new(8.0, 44.0, 312.0, 120.0),
        Glass::Wide => Rect::new(14.0, 42.0, 414.0, 142.0),
        Glass::Strip => Rect::new(3.0, 3.0, 187.0, 49.0),
    }
}

fn words(panel: &mut ChildSpawnerCommands, fonts: &Fonts, shown: &Shown) {
    let (form, display) = (shown.layout.glass_form, display_area(&shown.layout));
    let size = shown.layout.glass.size() / shown.layout.glass_scale;
    let within = |area: Rect| Node {
        flex_direction: FlexDirection::Column,
        row_gap: px(4),
        overflow: Overflow::clip(),
        ..style::covering(area, 1.0)
    };
    let under =
        Rect::new(display.min.x + 4.0, display.max.y + 6.0, display.max.x - 4.0, size.y - 6.0);
    if form == Glass::Strip {
        let button = if shown.layout.is_touch { size.y } else { 4.0 };
        let rest = within(Rect::new(display.max.x + 8.0, 0.0, size.x - button, size.y));
        let centred = Node { justify_content: JustifyContent::Center, row_gap: px(0), ..rest };
        panel.spawn(centred).with_children(|rest| strip(rest, fonts, shown));
        return;
    }
    if form != Glass::Tall {
        let title = fonts.bold(style::cut(shown.level.name(), 24), 20.0, BRIGHT);
        panel.spawn((
            within(Rect::new(under.min.x, 8.0, under.max.x, 38.0)),
            children![(title, TextLayout::no_wrap())],
        ));
    }
    let hint =
        fonts.regular(if shown.layout.is_touch { "" } else { "Esc opens the menu" }, 14.0, DIM);
    if form == Glass::Wide {
        panel.spawn(within(under)).with_children(|under| scores(under, fonts, shown));
        let right = within(Rect::new(display.max.x + 12.0, 8.0, size.x - 10.0, size.y - 6.0));
        panel
            .spawn(right)
            .with_children(|right| objective(right, fonts, shown, 0.8))
            .with_child(hint);
        return;
    }
    panel.spawn(within(under)).with_children(|body| {
        scores(body, fonts, shown);
        objective(body, fonts, shown, 1.0);
        if form == Glass::Short {
            body.spawn(hint);
        } else if !shown.layout.is_touch {
            let list =
                Node { flex_wrap: FlexWrap::Wrap, flex_shrink: 0.0, row_gap: px(4), ..row(26.0) };
            body.spawn(list)
                .with_children(|list| keys::list(list, fonts, &shown.keys, shown.activity));
        }
    });
}

fn accent(shown: &Shown) -> Color {
    style::ink(shown.level.look().accent.with_alpha(1.0))
}

fn has_reels(shown: &Shown) -> bool {
    shown.level.look().display == Scoreboard::Reels
}

fn strip(parent: &mut ChildSpawnerCommands, fonts: &Fonts, shown: &Shown) {
    if has_reels(shown) {
        parent.spawn((
            row(6.0),
            children![
                (Readout::Ball, fonts.bold("", 11.0, BRIGHT), TextLayout::no_wrap()),
                (Readout::Headline, fonts.bold("", 11.0, accent(shown)), TextLayout::no_wrap()),
            ],
        ));
    }
    let wrapped = TextLayout::linebreak(LineBreak::WordOrCharacter);
    parent.spawn((Readout::Hint, fonts.regular("", 12.0, BRIGHT), wrapped));
}

fn scores(parent: &mut ChildSpawnerCommands, fonts: &Fonts, shown: &Shown) {
    let between =
        Node { justify_content: JustifyContent::SpaceBetween, flex_shrink: 0.0, ..row(8.0) };
    if shown.players > 1 {
        parent.spawn(Node { flex_wrap: FlexWrap::Wrap, ..between.clone() }).with_children(|line| {
            for player in 0..shown.players {
                line.spawn((Readout::Player(player), fonts.bold("", 13.0, DIM)));
            }
        });
    }
    let ball = (Readout::Ball, fonts.bold("", 16.0, BRIGHT));
    parent.spawn((between, children![ball, (Readout::Bonus, fonts.regular("", 15.0, DIM))]));
}

/// Spawns the headline, the hint and the high score, at `size` times their usual size.
fn objective(parent: &mut ChildSpawnerCommands, fonts: &Fonts, shown: &Shown, size: f32) {
    let middle = Node {
        flex_grow: 1.0,
        min_height: px(0),
        align_items: AlignItems::Center,
        justify_content: JustifyContent::Center,
        overflow: Overflow::clip(),
        ..column(1.0)
    };
    let centred = TextLayout::new(Justify::Center, LineBreak::WordOrCharacter);
    parent.spawn(middle).with_children(|middle| {
        middle.spawn((Readout::Headline, fonts.bold("", 22.0 * size, accent(shown)), centred));
        middle.spawn((Readout::Hint, fonts.regular("", 18.0 * size, BRIGHT), centred));
        middle.spawn((Readout::Modes, fonts.regular("", 14.0 * size, accent(shown)), centred));
        if has_reels(shown) {
            middle.spawn((Readout::Timer, fonts.bold("", 20.0 * size, accent(shown))));
        }
    });
    parent.spawn((Readout::Best, fonts.regular("", 14.0 * size, DIM), centred));
}
