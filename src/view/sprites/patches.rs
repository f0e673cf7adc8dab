//! Sprites that show patches of the table's picture.

use bevy::{ecs::system::SystemParam, image::ImageSampler, prelude::*, window::PrimaryWindow};

use super::{
    TableView,
    baker::{image_of, smooth},
    colors::Colors,
    pose::Pose,
};
use crate::media::{drawing::Pixels, model::Patch};

/// The pixels for each mm of the patch that a sprite shows.
#[derive(Component, Default)]
#[require(Sprite, Pose)]
pub(super) struct ShowsPatch(f32);

/// The components that [`Patches::show`] sets.
pub(super) type PatchSprite = (&'static mut ShowsPatch, &'static mut Sprite, &'static mut Pose);

#[derive(SystemParam)]
pub(super) struct Patches<'w> {
    images: ResMut<'w, Assets<Image>>,
    pub colors: Res<'w, Colors>,
}

impl Patches<'_> {
    /// A new sprite of a patch.
    pub fn sprite(&mut self, patch: Patch, z: f32) -> (ShowsPatch, Sprite, Pose, Transform) {
        let mut sprite = (
            ShowsPatch::default(),
            Sprite::default(),
            Pose::default(),
            Transform::from_xyz(0.0, 0.0, z),
        );
        self.show(patch, (&mut sprite.0, &mut sprite.1, &mut sprite.2));
        sprite
    }

    /// Has a sprite show a patch, in the image that it has already if that is its own.
    pub fn show(
        &mut self,
        patch: Patch,
        (shown, sprite, pose): (&mut ShowsPatch, &mut Sprite, &mut Pose),
    ) {
        let (place, pixels_per_mm) = (patch.place(), patch.pixels_per_mm());
        let pixels = if patch.is_empty() {
            Pixels { size: UVec2::ONE, rgba: vec![0; 4] }
        } else {
            patch.into_pixels()
        };
        let image = |sampler| image_of(pixels, sampler, self.colors.format());
        if shown.0 == 0.0 {
            sprite.image = self.images.add(image(smooth()));
        } else if let Some(mut old) = self.images.get_mut(&sprite.image) {
            *old = image(old.sampler.clone());
        }
        (shown.0, sprite.custom_size, pose.at) =
            (pixels_per_mm, Some(place.size()), place.center().as_dvec2());
    }
}

/// A patch that lies on the window's own pixels is sharpest, and quickest to draw, with no filter.
pub(super) fn filter(
    (view, window): (Res<TableView>, Single<&Window, With<PrimaryWindow>>),
    sprites: Query<(&ShowsPatch, &Sprite)>,
    mut images: ResMut<Assets<Image>>,
) {
    let on_screen = view.pixels_per_mm * window.scale_factor();
    for (shown, sprite) in sprites.iter().filter(|(shown, _)| shown.0 > 0.0) {
        let sampler = if shown.0 == on_screen { ImageSampler::nearest() } else { smooth() };
        if images.get(&sprite.image).is_some_and(|image| image.sampler != sampler)
            && let Some(mut image) = images.get_mut(&sprite.image)
        {
            image.sampler = sampler;
        }
    }
}
