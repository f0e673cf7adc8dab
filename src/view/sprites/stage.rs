//! Bakes the table's picture, and spawns its sprites. A new table is shown at once as a rough draft,
//! and is baked for the window's own pixels in the background.

use bevy::{prelude::*, render::renderer::RenderDevice, window::PrimaryWindow};

use super::{
    TableView,
    baker::Quality,
    balls::{BallSprite, Holder},
    lights::{Backdrop, Light},
    patches::{Patches, ShowsPatch},
    pieces::PieceSprite,
    pose::Depth,
};
use crate::{
    level::{
        Level,
        picture::{Cabinet, LampId, Staging, Vantage},
    },
    media::model::{Bake, Baked, Compositor, NearbyLight},
    platform::background::{Effort, Job, Work},
    table::Table,
};

/// The pixels of a draft.
const DRAFT: f32 = 110e3;
/// The most pixels of the table's picture, which bounds its memory and the time that it takes.
const MOST_PIXELS: f32 = if cfg!(target_family = "wasm") { 3e6 } else { 6e6 };
/// The most on a software renderer, whose textures are in the program's own memory.
const MOST_IN_SOFTWARE: f32 = 2.4e6;
/// The longest side of that picture, in pixels, unless the adapter allows less.
const LONGEST_SIDE: u32 = 8192;

/// What the moving sprites are drawn with. It is replaced whenever the table is baked.
#[derive(Resource)]
pub(super) struct Stage {
    pub compositor: Compositor,
    /// Each light of the table, with what a ball needs in order to mirror it.
    pub lights: Vec<(LampId, NearbyLight)>,
}

/// Marks the sprites that are spawned afresh whenever the table is baked.
#[derive(Component)]
pub(super) struct Scenery;

/// The table that is shown.
pub(super) struct Staged {
    level: Level,
    vantage: Vantage,
    staging: Staging,
    /// How many tables have been shown before it.
    number: u32,
    pixels_per_mm: f32,
}

pub(super) fn bake(
    (table, view, device): (If<Res<Table>>, Res<TableView>, Option<Res<RenderDevice>>),
    (window, quality): (Single<&Window, With<PrimaryWindow>>, Res<Quality>),
    (mut staged, mut job): (Local<Option<Staged>>, Local<Job<(u32, f32), Bake>>),
    old: Query<Entity, With<Scenery>>,
    mut patches: Patches,
    mut commands: Commands,
) {
    let (level, vantage) = (table.level(), view.vantage());
    let cabinet = Cabinet::new(level, vantage);
    let (eye, frame) = (cabinet.eye, cabinet.whole());
    let of_pixels = |pixels: f32| (pixels / frame.size().element_product()).sqrt();
    let longest = device
        .map_or(LONGEST_SIDE, |device| device.limits().max_texture_dimension_2d.min(LONGEST_SIDE));
    let wanted = (view.closest.unwrap_or(view.pixels_per_mm) * window.scale_factor())
        .min(of_pixels(if *quality == Quality::Software { MOST_IN_SOFTWARE } else { MOST_PIXELS }))
        .min((longest - 2) as f32 / frame.size().max_element());
    let order = |staging: &Staging, pixels_per_mm| Bake {
        scene: staging.scene.clone(),
        eye,
        frame,
        pixels_per_mm,
    };

    let replaced = staged.take_if(|staged| (&staged.level, staged.vantage) != (level, vantage));
    let mut baked = None;
    let staged = staged.get_or_insert_with(|| {
        let (staging, pixels_per_mm) = (Staging::new(level, vantage), wanted.min(of_pixels(DRAFT)));
        baked = Some(order(&staging, pixels_per_mm).run());
        let number = replaced.map_or(0, |replaced| replaced.number + 1);
        Staged { level: level.clone(), vantage, staging, number, pixels_per_mm }
    });
    // An equal level that was read again is slow to compare, until this shares its contents.
    staged.level.clone_from(level);
    if let Some((&(_, pixels_per_mm), finished)) =
        job.take().filter(|((number, _), _)| *number == staged.number)
    {
        (baked, staged.pixels_per_mm) = (Some(finished), pixels_per_mm);
    }
    let key = (staged.pixels_per_mm != wanted).then_some((staged.number, wanted));
    job.want(key, Effort::Full, |_| order(&staged.staging, wanted));
    if let Some(baked) = baked {
        old.iter().for_each(|sprite| commands.entity(sprite).despawn());
        spawn(&staged.staging, baked, &mut patches, &mut commands);
    }
}

fn spawn(
    staging: &Staging,
    Baked { backdrop, glows, compositor }: Baked,
    patches: &mut Patches,
    commands: &mut Commands,
) {
    commands.spawn((Scenery, Backdrop, patches.sprite(backdrop, Depth::Table.z())));
    let glows = glows.into_iter().zip(&staging.lamps).zip(&staging.scene.glows);
    for ((patch, &lamp), glow) in glows.filter(|((patch, _), _)| !patch.is_empty()) {
        // An insert's own face goes over the light that a flasher throws on it.
        let z = Depth::Lights.z_within(1.0 / (1.0 + glow.reach as f32 / 100.0));
        commands.spawn((Scenery, Light(lamp), patches.sprite(patch, z)));
    }
    for (number, piece) in staging.pieces.iter().enumerate() {
        let z = match piece.order() {
            order @ ..0.0 => Depth::Figures.z_within(1.0 + order),
            order => Depth::Pieces.z_within(order),
        };
        commands.spawn((
            Scenery,
            PieceSprite::new(number, *piece),
            Transform::from_xyz(0.0, 0.0, z),
        ));
    }
    for &(saucer, place, at) in &staging.parks {
        commands.spawn((
            Scenery,
            BallSprite::new(Holder::Lock { saucer, place, at }),
            ShowsPatch::default(),
        ));
    }
    let lights = staging.lamps.iter().copied().zip(staging.scene.glows.iter().map(NearbyLight::of));
    commands.insert_resource(Stage { compositor, lights: lights.collect() });
}
