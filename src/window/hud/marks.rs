//! Draws the [`Mark`]s of the backglass, the banner and the menu. A mark keeps its entity for as long as it
//! is unchanged.

use bevy::prelude::*;

use super::{
    pictures::Pictures,
    style::{self, AMBER, BRIGHT, DIM, EDGE, Fonts, WELL, ink},
};
use crate::{
    level::{Level, picture},
    player::{
        Layout, Menu,
        ui::{Align, Label, Mark, Plate, Subject, Tone},
    },
    table::Table,
    view::sprites::SpriteBaker,
    window::pinned::{GLASS, pinned},
};

/// What is to be drawn in this frame, besides the menu. Systems add to it, and drawing empties it.
#[derive(Resource, Default, Deref, DerefMut)]
pub(super) struct Marks(Vec<Mark>);

#[derive(Default)]
pub(super) struct Drawn {
    marks: Vec<(Mark, Entity)>,
    /// The interface's scale and the level that they were drawn for.
    of: Option<(f32, Option<Level>)>,
    pictures: Pictures,
}

pub(super) fn draw(
    (menu, table, layout): (Option<Res<Menu>>, Option<Res<Table>>, Res<Layout>),
    (mut marks, fonts, mut scale): (ResMut<Marks>, Res<Fonts>, ResMut<UiScale>),
    mut drawn: Local<Drawn>,
    mut baker: SpriteBaker,
    mut commands: Commands,
) {
    let (drawn, level) = (&mut *drawn, table.as_deref().map(Table::level));
    scale.reborrow().map_unchanged(|scale| &mut scale.0).set_if_neq(layout.glass_scale);
    let mut wanted = std::mem::take(&mut marks.0);
    wanted.extend(menu.iter().flat_map(|menu| menu.marks.iter().cloned()));
    let of = Some((scale.0, level.cloned()));
    let is_current = std::mem::replace(&mut drawn.of, of.clone()) == of;
    for (_, entity) in drawn.marks.extract_if(.., |(mark, _)| !is_current || !wanted.contains(mark))
    {
        commands.entity(entity).despawn();
    }
    wanted.retain(|mark| drawn.marks.iter().all(|(old, _)| old != mark));
    drawn.pictures.begin_frame(menu.is_some());
    for mark in wanted {
        let entity = match &mark {
            Mark::Words(label) => commands.spawn(words(label, &fonts, scale.0)),
            &Mark::Plate(area, Plate::Backdrop) => {
                let color = level.map_or(Srgba::BLACK, picture::cabinet_color);
                commands.spawn(pinned(baker.solid(color), area, GLASS + 5.0))
            }
            &Mark::Plate(area, look) => commands.spawn(plate(area, look, scale.0)),
            Mark::Picture(area, subject) => {
                // One that is still to be painted is asked for again in the next frame.
                let Some((image, whole)) = drawn.pictures.get(subject, *area, level, &mut baker)
                else {
                    continue;
                };
                let shade = if matches!(subject, Subject::Banner { is_lit: false, .. }) {
                    0.55
                } else {
                    1.0
                };
                let image = ImageNode::new(image)
                    .with_mode(NodeImageMode::Stretch)
                    .with_color(ink(Srgba::gray(shade)));
                let within = Rect { min: whole.min - area.min, max: whole.max - area.min };
                let frame = Node { overflow: Overflow::clip(), ..style::covering(*area, scale.0) };
                commands.spawn((
                    frame,
                    GlobalZIndex(Z),
                    children![(image, style::covering(within, scale.0))],
                ))
            }
        }
        .id();
        drawn.marks.push((mark, entity));
    }
}

/// The z of pictures. Plates and words follow, and all are under the notices and the debugger.
const Z: i32 = -4;

fn plate(area: Rect, look: Plate, scale: f32) -> impl Bundle {
    let (fill, (edge, width), radius) = match look {
        Plate::Backdrop | Plate::Card => (WELL.with_alpha(0.93), (Color::NONE, 0.0), 10.0),
        Plate::Button => (EDGE, (Color::NONE, 0.0), 8.0),
        Plate::Primary | Plate::Dot { is_filled: true } => (AMBER, (Color::NONE, 0.0), 8.0),
        Plate::Dot { is_filled: false } => (Color::NONE, (DIM, 2.0), 99.0),
        Plate::Focus => (Color::NONE, (BRIGHT, 2.0), 10.0),
    };
    let node = Node {
        border: UiRect::all(px(width / scale)),
        border_radius: BorderRadius::all(px(radius / scale.min(1.0))),
        ..style::covering(area, scale)
    };
    let z = if look == Plate::Card { Z + 1 } else { Z + 2 };
    (node, BackgroundColor(fill), BorderColor::all(edge), GlobalZIndex(z))
}

fn words(Label { lines, style, area, .. }: &Label, fonts: &Fonts, scale: f32) -> impl Bundle {
    let color = match style.tone {
        Tone::Bright => BRIGHT,
        Tone::Dim => DIM,
        Tone::Amber => AMBER,
        Tone::Dark => WELL,
        Tone::Own(color) => ink(color),
    };
    let (justify_content, justify) = match style.align {
        Align::Left => (JustifyContent::Start, Justify::Left),
        Align::Centre => (JustifyContent::Center, Justify::Center),
        Align::Right => (JustifyContent::End, Justify::Right),
    };
    let (words, size) = (lines.join("\n"), style.size / scale);
    let text = if style.is_bold {
        fonts.bold(words, size, color)
    } else {
        fonts.regular(words, size, color)
    };
    let node =
        Node { justify_content, align_items: AlignItems::Center, ..style::covering(*area, scale) };
    (node, GlobalZIndex(Z + 3), children![(text, TextLayout::new(justify, LineBreak::NoWrap))])
}
