//! Turns pictures into sprites, painted for the very pixels that they cover.

use bevy::{
    asset::RenderAssetUsages,
    ecs::system::SystemParam,
    image::ImageSampler,
    prelude::*,
    render::{
        render_resource::{Extent3d, TextureDimension, TextureFormat},
        renderer::RenderAdapterInfo,
    },
    sprite::Anchor,
    window::PrimaryWindow,
};

use super::{
    pose::{Depth, Pose},
    viewport::TableView,
};
use crate::{
    drawing::{Picture, Pixels},
    table::Table,
};

/// The longest side of a picture, in pixels. Every adapter takes the first. The second keeps parts
/// that are far larger than their table from filling the memory.
const LARGEST_SHEET: f64 = 8192.0;
const LARGEST_PART: f64 = 2048.0;

/// The parts of a table that has very many are painted smaller, to share this many pixels.
const ALL_PARTS: f64 = 150e6;

/// The glow in the room is so soft that this many pixels across will do.
const ROOM_PIXELS: f64 = 512.0;

/// How much the adapter can afford. On a software renderer every blended pixel counts, so the
/// table throws no glow on the room, and a crowd of balls has no trails.
#[derive(Resource, Clone, Copy, PartialEq)]
pub(crate) enum Quality {
    Software,
    Hardware,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PreStartup,
        |adapter: Option<Res<RenderAdapterInfo>>, mut commands: Commands| {
            let is_software = adapter.is_none_or(|it| it.device_type == wgpu::DeviceType::Cpu)
                && std::env::var_os("PINBALL_FULL_QUALITY").is_none();
            commands.insert_resource(if is_software {
                Quality::Software
            } else {
                Quality::Hardware
            });
        },
    );
}

pub(crate) type BakedSprite = (Sprite, Anchor, Transform, Pose);

#[derive(SystemParam)]
pub(crate) struct SpriteBaker<'w, 's> {
    images: ResMut<'w, Assets<Image>>,
    view: Res<'w, TableView>,
    table: Option<Res<'w, Table>>,
    window: Single<'w, 's, &'static Window, With<PrimaryWindow>>,
}

impl SpriteBaker<'_, '_> {
    /// The screen's own pixels for each logical one.
    pub fn density(&self) -> f64 {
        self.window.scale_factor().into()
    }

    pub fn pixels_per_mm(&self) -> f64 {
        f64::from(self.view.pixels_per_mm) * self.density()
    }

    /// An image for Bevy's UI. Its sRGB values are labelled as linear, as the UI's colours are.
    pub fn interface_image(
        &mut self,
        picture: &Picture,
        pixels_per_mm: f64,
        sampler: ImageSampler,
    ) -> Handle<Image> {
        self.image(picture, pixels_per_mm, sampler, TextureFormat::Rgba8Unorm)
    }

    fn image(
        &mut self,
        picture: &Picture,
        pixels_per_mm: f64,
        sampler: ImageSampler,
        format: TextureFormat,
    ) -> Handle<Image> {
        let longest = (picture.max - picture.min).max_element();
        let Pixels { size, rgba } = picture.paint(pixels_per_mm.min(LARGEST_SHEET / longest));
        let size = Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 };
        let usage = RenderAssetUsages::default();
        self.images
            .add(Image { sampler, ..Image::new(size, TextureDimension::D2, rgba, format, usage) })
    }

    /// A sprite measured in mm and anchored at the picture's origin.
    pub fn sprite(&mut self, picture: &Picture, depth: Depth) -> BakedSprite {
        let extent = picture.max - picture.min;
        let parts = self.table.as_ref().map_or(1, |table| table.level().parts().len().max(1));
        let largest = LARGEST_PART.min((ALL_PARTS / parts as f64).sqrt()) / extent.max_element();
        let (scale, sampler) = match depth {
            Depth::Room => (ROOM_PIXELS / extent.max_element(), ImageSampler::linear()),
            // It lies on whole pixels, and a software renderer is quicker if it need not blend them.
            Depth::Table | Depth::Study => (self.pixels_per_mm(), ImageSampler::nearest()),
            // These land between pixels, so they are painted finer.
            _ => (largest.min(2.0 * self.pixels_per_mm()), ImageSampler::linear()),
        };
        let image = self.image(picture, scale, sampler, TextureFormat::Rgba8UnormSrgb);
        let origin = (-picture.min.midpoint(picture.max) / extent).as_vec2();
        (
            Sprite { image, custom_size: Some(extent.as_vec2()), ..default() },
            Anchor(Vec2::new(origin.x, -origin.y)),
            Transform::from_xyz(0.0, 0.0, depth.z()),
            Pose::default(),
        )
    }
}
