//! Bevy's cameras. For a monitor on its side the game is drawn upright to an image, which a second
//! camera shows turned.

use bevy::{
    camera::{CompositingSpace, ImageRenderTarget, RenderTarget, visibility::RenderLayers},
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    image::ImageSampler,
    prelude::*,
    window::PrimaryWindow,
};

use crate::{
    player::{Layout, Rotation},
    view::sprites::Colors,
};

/// Marks the second camera, and the sprite that only it sees.
#[derive(Component)]
struct Turned;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, turn);
}

fn spawn(mut commands: Commands) {
    commands.spawn((plain_camera(), IsDefaultUiCamera));
}

/// The pictures come with smooth edges and final colours, so the GPU only has to place them. It
/// blends them as an SVG is blended, so that `render` shows the same colours.
fn plain_camera() -> impl Bundle {
    (Camera2d, CompositingSpace::Srgb, Msaa::Off, Tonemapping::None, DebandDither::Disabled)
}

fn turn(
    (layout, colors, window): (Res<Layout>, Res<Colors>, Single<&Window, With<PrimaryWindow>>),
    game: Single<(&Camera, &mut RenderTarget, &mut Projection), With<IsDefaultUiCamera>>,
    old: Query<Entity, With<Turned>>,
    mut last: Local<Option<(Rotation, UVec2, f32)>>,
    mut images: ResMut<Assets<Image>>,
    mut commands: Commands,
) {
    let (camera, mut target, mut projection) = game.into_inner();
    let is_turned = layout.rotation != Rotation::None && camera.is_active;
    let size = window.physical_size().yx().max(UVec2::ONE);
    let wanted = is_turned.then_some((layout.rotation, size, window.scale_factor()));
    if std::mem::replace(&mut *last, wanted) == wanted {
        return;
    }
    old.iter().for_each(|entity| commands.entity(entity).despawn());
    // Bevy measures a camera's target again when its projection changes.
    projection.set_changed();
    let Some((rotation, size, scale_factor)) = wanted else { return *target = default() };
    let image = Image::new_target_texture(size.x, size.y, colors.format(), None);
    let handle = images.add(Image { sampler: ImageSampler::nearest(), ..image });
    *target = RenderTarget::Image(ImageRenderTarget { handle: handle.clone(), scale_factor });
    let (layer, custom_size) = (RenderLayers::layer(1), Some(size.as_vec2() / scale_factor));
    commands.spawn((Turned, plain_camera(), Camera { order: 2, ..default() }, layer.clone()));
    let turned = Transform::from_rotation(Quat::from_rotation_z(rotation.angle()));
    commands.spawn((Turned, Sprite { custom_size, ..handle.into() }, turned, layer));
}
