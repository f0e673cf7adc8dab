//! Draws the open menu.

use bevy::{image::ImageSampler, prelude::*, text::LineBreak};

use super::style::{self, AMBER, BRIGHT, DIM, EDGE, Fonts, PANEL, WELL, column, cut, row};
use crate::{
    disk,
    level::{Level, LevelSource},
    numerals::grouped,
    picture,
    player::{
        HighScore, HighScores, Menu, Page, View,
        layout::{MENU_HEADING, MENU_PADDING, MENU_ROW, MENU_ROWS, MENU_STEPPER},
        menu::{Row, Signing, TouchKey},
    },
    table::Table,
    view::SpriteBaker,
};

/// The side of the square that a table's preview fits in, as designed.
const PREVIEW: f32 = 48.0;
/// A level whose text is longer than this many bytes would hold the menu up, and gets none.
const LARGEST_PREVIEWED: u64 = 200_000;

#[derive(Component)]
pub(super) struct Panel;

/// A table's own name and its picture, if it loads.
type Preview = (LevelSource, Option<(String, Handle<Image>, Vec2)>);

#[derive(Default)]
pub(super) struct Drawn {
    of: Option<(Menu, View, Option<Level>)>,
    previews: Vec<Preview>,
}

pub(super) fn build(
    (menu, table, view): (Option<Res<Menu>>, Option<Res<Table>>, Res<View>),
    (scores, fonts): (Res<HighScores>, Res<Fonts>),
    old: Query<Entity, With<Panel>>,
    mut drawn: Local<Drawn>,
    mut baker: SpriteBaker,
    mut commands: Commands,
) {
    let view = *view;
    let wanted = menu.map(|menu| (menu.clone(), view, table.map(|table| table.level().clone())));
    let shown = || {
        wanted.iter().flat_map(|(menu, ..)| {
            menu.rows.iter().enumerate().skip(menu.first_shown).take(view.menu_rows())
        })
    };
    // One preview is painted in each frame but the first, so that the menu comes at once.
    let mut sources =
        shown().filter_map(|(_, row)| row.table.as_ref()).filter(|_| drawn.of.is_some());
    if let Some(source) =
        sources.find(|source| drawn.previews.iter().all(|(known, _)| known != *source))
    {
        drawn.previews.push((source.clone(), preview(source, &view, &mut baker)));
    } else if drawn.of == wanted {
        return;
    }
    old.iter().for_each(|panel| commands.entity(panel).despawn());
    let Some((menu, _, level)) = &wanted else {
        return *drawn = default();
    };
    // The rest of the interface is scaled for the backglass, and the menu may be larger.
    let (area, scale) = view.menu();
    let unit = scale / view.glass_scale;
    let frame = Node {
        overflow: Overflow::clip(),
        flex_direction: FlexDirection::Column,
        ..style::covering(area, view.glass_scale)
    };
    commands.spawn((Panel, frame, GlobalZIndex(1), BackgroundColor(PANEL))).with_children(
        |panel| {
            let title = match menu.page() {
                Page::Tables => "Choose a table",
                Page::Paused => "Paused",
                Page::Settings => "Settings",
                Page::Keys => "Keys",
                Page::Initials => "High score",
            };
            panel.spawn((
                band(MENU_HEADING, unit),
                children![fonts.bold(title, 32.0 * unit, AMBER)],
            ));
            for (index, row) in shown() {
                let preview =
                    drawn.previews.iter().find(|(source, _)| row.table.as_ref() == Some(source));
                line(panel, &fonts, unit, row, index == menu.cursor, preview);
            }
            menu.signing.iter().for_each(|signing| initials(panel, &fonts, unit, signing));
            match menu.page() {
                Page::Initials if view.is_touch => keyboard(panel, &fonts, unit, &view),
                _ => foot(
                    panel,
                    &fonts,
                    unit,
                    (menu, &view),
                    level.as_ref().map(|it| (it, scores.of(it))),
                ),
            }
        },
    );
    drawn.of = wanted;
}

/// A table's description and its high scores, if there is room for them, and a hint.
fn foot(
    panel: &mut ChildSpawnerCommands,
    fonts: &Fonts,
    unit: f32,
    (menu, view): (&Menu, &View),
    table: Option<(&Level, &[HighScore])>,
) {
    let is_roomy = view.menu_rows() == MENU_ROWS;
    let foot = Node {
        flex_grow: 1.0,
        justify_content: JustifyContent::End,
        padding: UiRect::axes(
            px(MENU_PADDING * unit),
            px(if is_roomy { 14.0 } else { 6.0 } * unit),
        ),
        ..column(4.0 * unit)
    };
    panel.spawn(foot).with_children(|foot| {
        let places = match menu.page() {
            Page::Tables => 1,
            Page::Paused => 5,
            Page::Initials => 10,
            _ => 0,
        };
        let table = table.filter(|_| is_roomy);
        if let (Some((level, _)), Page::Tables) = (table, menu.page()) {
            foot.spawn((
                fonts.regular(cut(level.about(), 100), 16.0 * unit, BRIGHT),
                TextLayout::linebreak(LineBreak::WordOrCharacter),
            ));
        }
        for (place, it) in (1..).zip(table.iter().flat_map(|(_, scores)| *scores).take(places)) {
            let color = if place == 1 { AMBER } else { BRIGHT };
            let [name, score] = [format!("{place}.  {}", cut(&it.initials, 3)), grouped(it.score)]
                .map(|words| fonts.bold(words, 16.0 * unit, color));
            foot.spawn((
                Node { justify_content: JustifyContent::SpaceBetween, ..row(0.0) },
                children![name, score],
            ));
        }
        let has_more = menu.rows.len() > menu.first_shown + view.menu_rows();
        let hint = match menu.page() {
            _ if view.is_touch && has_more => "Slide up for more",
            Page::Tables if view.is_touch => "Touch a table to play it",
            _ if view.is_touch => "",
            Page::Initials => "Type them, or use the flippers and Space",
            _ if has_more => "Arrows or flippers to move, and more below",
            Page::Tables => "Arrows or flippers to move, Space to play",
            _ => "Arrows to move, Space to choose, Esc to go back",
        };
        foot.spawn(fonts.regular(hint, 14.0 * unit, DIM));
    });
}

fn keyboard(panel: &mut ChildSpawnerCommands, fonts: &Fonts, unit: f32, view: &View) {
    let corner = view.menu().0.min;
    for (key, place) in TouchKey::all(view) {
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
            ..style::covering(place, view.glass_scale)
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
    preview: Option<&Preview>,
) {
    let (color, back) = if is_chosen { (AMBER, EDGE) } else { (BRIGHT, Color::NONE) };
    panel.spawn((band(MENU_ROW, unit), BackgroundColor(back))).with_children(|line| {
        let preview = preview.and_then(|(_, preview)| preview.as_ref());
        if item.table.is_some() {
            let slot = Node {
                width: px(PREVIEW * unit),
                justify_content: JustifyContent::Center,
                ..row(0.0)
            };
            line.spawn(slot).with_children(|slot| {
                if let Some((_, image, size)) = preview {
                    slot.spawn((
                        ImageNode::new(image.clone()),
                        Node { width: px(size.x * unit), height: px(size.y * unit), ..default() },
                    ));
                }
            });
        }
        let name = preview
            .map(|(name, ..)| name)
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
            Some(LevelSource::File(_)) if preview.is_some() => {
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

fn preview(
    source: &LevelSource,
    view: &View,
    baker: &mut SpriteBaker,
) -> Option<(String, Handle<Image>, Vec2)> {
    if matches!(source, LevelSource::File(path) if disk::read(path, LARGEST_PREVIEWED + 1).ok()?.len() as u64 > LARGEST_PREVIEWED)
    {
        return None;
    }
    let level = source.load().ok()?;
    let size = level.size().as_vec2() * PREVIEW / level.size().max_element() as f32;
    let pixels = 2.0 * f64::from(PREVIEW * view.menu().1) * baker.density();
    let image = baker.interface_image(
        picture::at_rest(&level),
        pixels / level.size().max_element(),
        ImageSampler::linear(),
    );
    Some((level.name().into(), image, size))
}
