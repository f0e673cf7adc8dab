//! Turns pictures into sprites, painted for the very pixels that they cover. When the window
//! changes they are painted again in the background, and stretched until then.

use bevy::{
    asset::RenderAssetUsages,
    ecs::system::SystemParam,
    image::{ImageFilterMode, ImageSampler, ImageSamplerDescriptor},
    prelude::*,
    render::{
        render_resource::{Extent3d, TextureDimension, TextureFormat},
        renderer::{RenderAdapterInfo, RenderDevice},
    },
    sprite::Anchor,
    window::PrimaryWindow,
};

use super::{
    TableView,
    colors::Colors,
    pose::{Depth, Pose},
};
use crate::{
    media::drawing::{Picture, Pixels},
    platform::background::{Effort, Job, Work},
};

/// The longest side of any picture, in pixels, unless the adapter allows less.
const LARGEST_SHEET: u32 = 8192;

/// The longest side of a new picture until it has been painted again. A browser paints slowly.
const LARGEST_AT_ONCE: f64 = if cfg!(target_family = "wasm") { 400.0 } else { f64::INFINITY };

/// How much the graphics adapter can afford. On a software renderer every blended pixel counts, so
/// a crowd of balls has no trails.
#[derive(Resource, Clone, Copy, PartialEq)]
pub(super) enum Quality {
    Software,
    Hardware,
}

/// The pictures that images were painted from.
#[derive(Resource, Default)]
pub(crate) struct Originals(Vec<Original>);

struct Original {
    image: AssetId<Image>,
    picture: Picture,
    wanted: Resolution,
    pixels_per_mm: f64,
}

#[derive(Clone, Copy)]
enum Resolution {
    /// The resolution at which the table is shown.
    Table,
    /// A fixed number of pixels for each mm.
    Fixed(f64),
}

/// Pictures to be painted again, each with its pixels for each mm.
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Repaint(Vec<(Picture, f64)>);

impl Work for Repaint {
    type Output = Vec<Pixels>;

    fn run(self) -> Vec<Pixels> {
        self.0.iter().map(|(picture, pixels_per_mm)| picture.paint(*pixels_per_mm)).collect()
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Originals>()
        .init_resource::<Colors>()
        .add_systems(PreStartup, choose_quality)
        .add_systems(PostUpdate, repaint.before(bevy::asset::AssetEventSystems));
}

fn choose_quality(adapter: Option<Res<RenderAdapterInfo>>, mut commands: Commands) {
    let is_software = adapter.is_none_or(|adapter| adapter.device_type == wgpu::DeviceType::Cpu)
        && std::env::var_os("PINBALL_FULL_QUALITY").is_none();
    commands.insert_resource(if is_software { Quality::Software } else { Quality::Hardware });
}

fn repaint(mut baker: SpriteBaker, mut job: Local<Job<Vec<(AssetId<Image>, f64)>, Repaint>>) {
    baker.originals.0.retain(|original| baker.images.contains(original.image));
    if let Some((painted, pixels)) = job.take() {
        let mut painted: bevy::platform::collections::HashMap<_, _> = painted
            .iter()
            .zip(pixels)
            .map(|(&(id, scale), pixels)| (id, (scale, pixels)))
            .collect();
        for original in &mut baker.originals.0 {
            if let Some((scale, pixels)) = painted.remove(&original.image)
                && let Some(mut image) = baker.images.get_mut(original.image)
            {
                *image = image_of(pixels, image.sampler.clone(), image.texture_descriptor.format);
                original.pixels_per_mm = scale;
            }
        }
    }
    let scaled = baker
        .originals
        .0
        .iter()
        .map(|original| (original, baker.scale(&original.picture, original.wanted)));
    let stale: Vec<_> =
        scaled.filter(|(original, scale)| original.pixels_per_mm != *scale).collect();
    let key = Vec::from_iter(stale.iter().map(|&(original, scale)| (original.image, scale)));
    job.want(Some(key).filter(|key| !key.is_empty()), Effort::Full, |_| {
        Repaint(stale.iter().map(|&(original, scale)| (original.picture.clone(), scale)).collect())
    });
}

/// Bilinear filtering. No image has mipmaps, and a software renderer would still blend two levels.
pub(crate) fn smooth() -> ImageSampler {
    let mipmap_filter = ImageFilterMode::Nearest;
    ImageSampler::Descriptor(ImageSamplerDescriptor {
        mipmap_filter,
        ..ImageSamplerDescriptor::linear()
    })
}

pub(super) fn image_of(
    Pixels { size, rgba }: Pixels,
    sampler: ImageSampler,
    format: TextureFormat,
) -> Image {
    let size = Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 };
    let usage = RenderAssetUsages::default();
    Image { sampler, ..Image::new(size, TextureDimension::D2, rgba, format, usage) }
}

pub(crate) type BakedSprite = (Sprite, Anchor, Transform, Pose);

#[derive(SystemParam)]
pub(crate) struct SpriteBaker<'w, 's> {
    images: ResMut<'w, Assets<Image>>,
    originals: ResMut<'w, Originals>,
    view: Res<'w, TableView>,
    colors: Res<'w, Colors>,
    device: Option<Res<'w, RenderDevice>>,
    window: Single<'w, 's, &'static Window, With<PrimaryWindow>>,
}

impl SpriteBaker<'_, '_> {
    /// The screen's own pixels for each logical one.
    pub fn density(&self) -> f64 {
        self.window.scale_factor().into()
    }

    /// An image for Bevy's UI. Its sRGB values are labelled as linear, as the UI's colours are.
    pub fn interface_image(
        &mut self,
        picture: Picture,
        pixels_per_mm: f64,
        sampler: ImageSampler,
    ) -> Handle<Image> {
        self.image(picture, Resolution::Fixed(pixels_per_mm), sampler, Colors::Raw.format())
    }

    /// An image for a sprite that is not on the table. `width` is in pixels.
    pub fn sprite_image(
        &mut self,
        picture: Picture,
        width: f64,
        sampler: ImageSampler,
    ) -> Handle<Image> {
        let wanted = Resolution::Fixed(width / (picture.max.x - picture.min.x));
        self.image(picture, wanted, sampler, self.colors.format())
    }

    /// A sprite of one colour. Bevy's own is filtered, which is slow on a software renderer.
    pub fn solid(&mut self, color: Srgba) -> Sprite {
        let pixel = Pixels { size: UVec2::ONE, rgba: color.to_u8_array().into() };
        self.images.add(image_of(pixel, ImageSampler::nearest(), self.colors.format())).into()
    }

    /// Has an image from [`Self::sprite_image`] painted again at a new `width`.
    pub fn resize(&mut self, image: &Handle<Image>, width: f64) {
        for original in self.originals.0.iter_mut().filter(|original| original.image == image.id())
        {
            original.wanted =
                Resolution::Fixed(width / (original.picture.max.x - original.picture.min.x));
        }
    }

    /// A sprite measured in mm of the table's picture plane, and anchored at the picture's origin.
    pub fn sprite(&mut self, picture: Picture, depth: Depth) -> BakedSprite {
        let extent = picture.max - picture.min;
        let origin = (-picture.min.midpoint(picture.max) / extent).as_vec2();
        let image = self.image(picture, Resolution::Table, smooth(), self.colors.format());
        (
            Sprite { image, custom_size: Some(extent.as_vec2()), ..default() },
            Anchor(Vec2::new(origin.x, -origin.y)),
            Transform::from_xyz(0.0, 0.0, depth.z()),
            Pose::default(),
        )
    }

    fn image(
        &mut self,
        picture: Picture,
        wanted: Resolution,
        sampler: ImageSampler,
        format: TextureFormat,
    ) -> Handle<Image> {
        let at_once = LARGEST_AT_ONCE / (picture.max - picture.min).max_element();
        let pixels_per_mm = self.scale(&picture, wanted).min(at_once);
        let image = self.images.add(image_of(picture.paint(pixels_per_mm), sampler, format));
        self.originals.0.push(Original { image: image.id(), picture, wanted, pixels_per_mm });
        image
    }

    /// The pixels for each mm that a picture should have now.
    fn scale(&self, picture: &Picture, wanted: Resolution) -> f64 {
        let longest = (picture.max - picture.min).max_element();
        let on_screen =
            f64::from(self.view.closest.unwrap_or(self.view.pixels_per_mm)) * self.density();
        let scale = match wanted {
            Resolution::Fixed(scale) => scale,
            Resolution::Table => on_screen,
        };
        let allowed = self.device.as_ref().map(|device| device.limits().max_texture_dimension_2d);
        scale.min(f64::from(allowed.unwrap_or(u32::MAX).min(LARGEST_SHEET)) / longest)
    }
}
