//! The panel by the table: its art and its display.

use bevy::{image::ImageSampler, prelude::*};

use crate::{
    level::{Level, picture},
    media::drawing::darker,
    player::{Layout, Menu, layout::Glass},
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
    density: f64,
    /// Whether a menu lies over the panel.
    is_covered: bool,
}

pub(super) fn build(
    (table, menu): (If<Res<Table>>, Option<Res<Menu>>),
    old: Query<Entity, With<Backglass>>,
    (layout, mut baker): (Res<Layout>, SpriteBaker),
    (mut last, mut art): (Local<Option<Shown>>, Local<Option<(Level, Handle<Image>)>>),
    mut commands: Commands,
) {
    let (layout, Layout { glass, glass_scale, glass_form, .. }) = (*layout, *layout);
    let is_covered = menu.is_some();
    let shown =
        Some(Shown { is_covered, layout, level: table.level().clone(), density: baker.density() });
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
    // Above the table the panel must hide what passes under it. Beside it, the window's background
    // will do.
    if matches!(glass_form, Glass::Wide | Glass::Strip) {
        commands
            .spawn((Backglass, pinned(baker.solid(picture::cabinet_color(level)), glass, GLASS)));
    }
    if layout.display.is_none() {
        let display = display_area(&layout);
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
        let area = Rect::from_corners(glass.min, glass.min + ART * glass_scale);
        commands.spawn((Backglass, pinned(image.clone().into(), area, GLASS)));
    }
}

/// Where the backglass's display is in the window. One that is in the backbox takes no room there.
pub(super) fn display_area(layout: &Layout) -> Rect {
    let area = match layout.glass_form {
        Glass::Tall if layout.display.is_some() => Rect::new(12.0, 338.0, 428.0, 338.0),
        Glass::Tall => Rect::new(12.0, 334.0, 428.0, 446.0),
        Glass::Short => Rect::new(8.0, 44.0, 312.0, 120.0),
        Glass::Wide => Rect::new(14.0, 42.0, 414.0, 142.0),
        Glass::Strip => Rect::new(3.0, 2.0, 143.0, 37.0),
    };
    let place = |point: Vec2| layout.glass.min + point * layout.glass_scale;
    Rect { min: place(area.min), max: place(area.max) }
}
