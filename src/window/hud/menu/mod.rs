//! Draws the open menu.

mod foot;
mod previews;

use bevy::prelude::*;

use self::{
    foot::Foot,
    previews::{Banner, Previews},
};
use super::style::{self, AMBER, BRIGHT, DIM, EDGE, Fonts, WELL, cut, row};
use crate::{
    format::numerals::grouped,
    level::{Level, LevelSource, picture},
    player::{
        Goals, HighScores, Layout, Menu, Page,
        layout::{MENU_HEADING, MENU_PADDING, MENU_ROW, MENU_STEPPER},
        menu::{Row, Signing, TouchKey},
        session::NextGame,
    },
    table::Table,
    view::sprites::SpriteBaker,
    window::pinned::{GLASS, pinned},
};

#[derive(Component)]
pub(super) struct Panel;

#[derive(Default)]
pub(super) struct Drawn {
    of: Option<(Menu, Layout, Option<Level>)>,
    previews: Previews,
}

pub(super) fn build(
    (menu, table, layout): (Option<Res<Menu>>, Option<Res<Table>>, Res<Layout>),
    (scores, goals, next): (Res<HighScores>, Res<Goals>, Res<NextGame>),
    fonts: Res<Fonts>,
    old: Query<Entity, With<Panel>>,
    mut drawn: Local<Drawn>,
    mut baker: SpriteBaker,
    mut commands: Commands,
) {
    let layout = *layout;
    let wanted = menu.map(|menu| (menu.clone(), layout, table.map(|table| table.level().clone())));
    let shown = || {
        wanted.iter().flat_map(|(menu, ..)| {
            menu.rows.iter().enumerate().skip(menu.first_shown).take(layout.menu_rows())
        })
    };
    // One banner is painted in each frame but the first, so that the menu comes at once.
    let sources = shown().filter_map(|(_, row)| row.table.as_ref());
    let has_painted = drawn.of.is_some() && drawn.previews.paint_next(sources, &layout, &mut baker);
    if !has_painted && drawn.of == wanted {
        return;
    }
    old.iter().for_each(|panel| commands.entity(panel).despawn());
    let Some((menu, _, level)) = &wanted else {
        return *drawn = default();
    };
    // The rest of the interface is scaled for the backglass, and the menu may be larger.
    let ((area, scale), page) = (layout.menu(), menu.page());
    let unit = scale / layout.glass_scale;
    let back = level.as_ref().map_or(Srgba::BLACK, picture::cabinet_color);
    commands.spawn((Panel, pinned(baker.solid(back), area, GLASS + 5.0)));

    let hides_table = area.contains(layout.table.center());
    let has_picture = hides_table
        && (page == Page::Rules || page == Page::Tables && area.height() > area.width());
    let challenge = menu.signing.as_ref().map_or(next.challenge, |signing| signing.list.1);
    let edition = menu.edition.as_deref().filter(|_| page == Page::Editions);
    let foot = level.as_ref().map(|level| Foot {
        fonts: &fonts,
        unit,
        level,
        scores: edition
            .map_or_else(|| scores.of(level, challenge), |key| scores.under(key, challenge)),
        goals: edition.map_or_else(|| goals.of(level), |key| goals.under(key, level)),
        last_played: edition.and_then(|key| scores.last_played(key)),
        picture: has_picture.then(|| drawn.previews.whole(level, page, &layout, &mut baker)),
    });
    let title = match page {
        Page::Tables => "Choose a table",
        Page::Paused => "Paused",
        Page::Settings => "Settings",
        Page::Keys => "Keys",
        Page::Initials => "High score",
        Page::Rules => "Rules and goals",
        Page::Editions => "Earlier scores",
        Page::Practice => "Practise a shot",
    };
    let frame = Node {
        overflow: Overflow::clip(),
        flex_direction: FlexDirection::Column,
        ..style::covering(area, layout.glass_scale)
    };
    commands.spawn((Panel, frame, GlobalZIndex(1))).with_children(|panel| {
        panel.spawn((band(MENU_HEADING, unit), children![fonts.bold(title, 32.0 * unit, AMBER)]));
        for (index, row) in shown() {
            let banner = row.table.as_ref().and_then(|source| drawn.previews.banner(source));
            line(panel, &fonts, unit, row, index == menu.cursor, banner);
        }
        menu.signing.iter().for_each(|signing| initials(panel, &fonts, unit, signing));
        match page {
            Page::Initials if layout.is_touch => keyboard(panel, &fonts, unit, &layout),
            _ => foot.iter().for_each(|foot| foot.spawn(panel, menu, &layout)),
        }
    });
    drawn.of = wanted;
}

fn keyboard(panel: &mut ChildSpawnerCommands, fonts: &Fonts, unit: f32, layout: &Layout) {
    let corner = layout.menu().0.min;
    for (key, place) in TouchKey::all(layout) {
        let (words, color, back) = match key {
            TouchKey::Letter(letter) => (letter.into(), BRIGHT, EDGE),
            TouchKey::Back => ("‹".to_owned(), AMBER, EDGE),
            TouchKey::Done => ("Done".to_owned(), WELL, AMBER),
        };
        let place = Rect::from_corners(place.min - corner, place.max - corner).inflate(-2.0);
        let node = Node {
            align_items: AlignItems::Center,
            justify_content: JustifyContent::Center,
            border_radius: BorderRadius::all(px(8.0 * unit)),
            ..style::covering(place, layout.glass_scale)
        };
        panel.spawn((
            node,
            BackgroundColor(back),
            children![fonts.bold(words, 22.0 * unit, color)],
        ));
    }
}

fn band(height: f32, unit: f32) -> Node {
    Node {
        height: px(height * unit),
        flex_shrink: 0.0,
        padding: UiRect::horizontal(px(MENU_PADDING * unit)),
        ..row(14.0 * unit)
    }
}

fn line(
    panel: &mut ChildSpawnerCommands,
    fonts: &Fonts,
    unit: f32,
    item: &Row,
    is_chosen: bool,
    banner: Option<&Banner>,
) {
    let (color, back) = if is_chosen { (AMBER, EDGE) } else { (BRIGHT, Color::NONE) };
    panel.spawn((band(MENU_ROW, unit), BackgroundColor(back))).with_children(|line| {
        if let Some(Banner { image, .. }) = banner {
            let [left, right, top, bottom] = [px(0), px(0), px(unit), px(unit)];
            let whole = Node {
                position_type: PositionType::Absolute,
                left,
                right,
                top,
                bottom,
                ..default()
            };
            let shade = style::ink(Srgba::gray(if is_chosen { 1.0 } else { 0.6 }));
            let art =
                ImageNode::new(image.clone()).with_mode(NodeImageMode::Stretch).with_color(shade);
            line.spawn((art, whole.clone()));
            line.spawn((
                Node { right: auto(), width: px(8.0 * unit), ..whole },
                BackgroundColor(AMBER.with_alpha(is_chosen.into())),
            ));
        }
        let name = banner
            .map(|banner| &banner.name)
            .filter(|name| !name.trim().is_empty())
            .unwrap_or(&item.label);
        line.spawn((
            fonts.bold(cut(name, 24), 20.0 * unit, color),
            TextLayout::no_wrap(),
            Node { flex_grow: 1.0, ..default() },
        ));
        let words = |words: &str| {
            let color = if is_chosen { BRIGHT } else { DIM };
            (fonts.regular(words, 17.0 * unit, color), TextLayout::no_wrap())
        };
        match &item.table {
            Some(LevelSource::File(_)) if banner.is_some() => {
                line.spawn(words(&cut(&item.label, 14)))
            }
            _ if item.is_stepped() => {
                let justify_content = JustifyContent::SpaceAround;
                let stepper = Node { width: px(MENU_STEPPER * unit), justify_content, ..row(0.0) };
                let arrow = |arrow| fonts.bold(arrow, 26.0 * unit, AMBER);
                line.spawn((stepper, children![arrow("‹"), words(&item.value), arrow("›")]))
            }
            _ => line.spawn(words(&item.value)),
        };
    });
}

fn initials(panel: &mut ChildSpawnerCommands, fonts: &Fonts, unit: f32, signing: &Signing) {
    let centred = |height| Node { justify_content: JustifyContent::Center, ..band(height, unit) };
    if let Some(entry) = signing.entries.first() {
        let words = format!("Player {}:  {}", entry.player, grouped(entry.score));
        panel.spawn((centred(50.0), children![fonts.bold(words, 26.0 * unit, BRIGHT)]));
    }
    panel.spawn(centred(130.0)).with_children(|line| {
        for (place, letter) in signing.letters.into_iter().enumerate() {
            let node = Node {
                width: px(84.0 * unit),
                height: px(100.0 * unit),
                justify_content: JustifyContent::Center,
                ..style::well(row(0.0))
            };
            let color = if place == signing.place { AMBER } else { DIM };
            line.spawn((
                node,
                BackgroundColor(WELL),
                BorderColor::all(color),
                children![fonts.bold(letter, 56.0 * unit, color)],
            ));
        }
    });
}
