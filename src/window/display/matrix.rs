//! The dot-matrix display, as a sprite whose pixels are written in each frame that changes it.
//! On a table with reels, it lights up in front of them only for a show's frames.

use bevy::{
    asset::RenderAssetUsages,
    image::ImageSampler,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension},
    window::PrimaryWindow,
};

use super::{Bezel, Messages, Report, dots::Dots, font::Font, scenes::Screen};
use crate::{
    format::limits::DOTS,
    game::Game,
    level::look::Scoreboard,
    table::Table,
    view::{
        TableView,
        sprites::{Colors, smooth},
    },
    window::pinned::{GLASS, pinned, snapped},
};

/// The dots that are shown, and the device pixels across each.
#[derive(Component)]
pub(super) struct Matrix(Dots, usize);

pub(super) fn build(
    (colors, window): (Res<Colors>, Single<&Window, With<PrimaryWindow>>),
    bezels: Query<(Entity, &Bezel), Added<Bezel>>,
    mut images: ResMut<Assets<Image>>,
    mut commands: Commands,
) {
    for (entity, &Bezel(area)) in &bezels {
        let (least, density) = (Vec2::from(DOTS.map(|count| count as f32)), window.scale_factor());
        let pitch = (area.size() * density / least).min_element().floor();
        // Dots that stand apart must lie on whole pixels, so the grid grows to fill the bezel.
        let (grid, pitch, area) = match pitch {
            3.0.. => {
                let (grid, pitch) = ((area.size() * density / pitch).floor(), pitch);
                let corner =
                    snapped(Rect::from_center_size(area.center(), grid * pitch / density), density)
                        .min;
                (grid, pitch, Rect::from_corners(corner, corner + grid * pitch / density))
            }
            _ => (least, 2.0, area),
        };
        let UVec2 { x: width, y: height } = (grid * pitch).as_uvec2();
        let size = Extent3d { width, height, depth_or_array_layers: 1 };
        let black = Image::new_fill(
            size,
            TextureDimension::D2,
            &[0, 0, 0, 255],
            colors.format(),
            RenderAssetUsages::default(),
        );
        let sampler = if pitch < 3.0 { smooth() } else { ImageSampler::nearest() };
        let sprite = images.add(Image { sampler, ..black }).into();
        let matrix = Matrix(Dots::new(grid.x as i32, grid.y as i32), pitch as usize);
        commands.entity(entity).with_child((matrix, pinned(sprite, area, GLASS + 3.0)));
    }
}

pub(super) fn draw(
    (table, game, view): (If<Res<Table>>, Option<Res<Game>>, Res<TableView>),
    (messages, report): (Res<Messages>, Res<Report>),
    matrix: Single<(&mut Matrix, &Sprite, &mut Visibility)>,
    mut font: Local<Font>,
    mut images: ResMut<Assets<Image>>,
) {
    let ((mut matrix, sprite, mut visibility), level) = (matrix.into_inner(), table.level());
    if level.look().display == Scoreboard::Reels && !messages.has_frames(level) {
        visibility.set_if_neq(Visibility::Hidden);
        return;
    }
    visibility.set_if_neq(Visibility::Inherited);
    let dots = Dots::new(matrix.0.columns, matrix.0.rows);
    let mut screen = Screen { dots, font: &mut font, level, is_calm: view.reduced_flashing };
    match (game, messages.current(), &report.page) {
        (None, ..) => screen.three("", "Sandbox", ""),
        (_, Some(message), _) => screen.message(message),
        (_, _, Some((name, value))) => screen.three("Status report", value, name),
        (Some(game), ..) => screen.score(&game),
    }
    if screen.dots != matrix.0
        && let Some(mut image) = images.get_mut(&sprite.image)
    {
        image.data = Some(screen.dots.pixels(matrix.1, level.look().accent));
        matrix.0 = screen.dots;
    }
}
