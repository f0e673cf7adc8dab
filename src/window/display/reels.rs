//! The score reels of an electromechanical machine.

use bevy::{math::DVec2, prelude::*};

use super::Bezel;
use crate::{
    game::Game,
    level::look::Scoreboard,
    media::drawing::{Fill, Picture},
    table::Table,
    view::sprites::{SpriteBaker, smooth},
    window::pinned::{GLASS, pinned},
};

/// The number of reels. A score with more digits rolls over, as it does on a real machine.
const REELS: u32 = 7;

/// The size of a digit's face, before it is scaled.
const FACE: DVec2 = DVec2::new(40.0, 66.0);
/// The faces on a reel's strip: 0 to 9, and 0 again.
const FACES: f32 = 11.0;

/// The digits that go by in a second.
const SPEED: f32 = 16.0;

/// A reel: the power of ten whose digit it shows, and how many digits it has turned from 0.
#[derive(Component)]
pub(super) struct Reel(u32, Option<f32>);

pub(super) fn build(
    table: If<Res<Table>>,
    bezels: Query<(Entity, &Bezel), Added<Bezel>>,
    mut images: Local<Option<[Handle<Image>; 2]>>,
    mut baker: SpriteBaker,
    mut commands: Commands,
) {
    for (entity, &Bezel(area)) in
        bezels.iter().filter(|_| table.level().look().display == Scoreboard::Reels)
    {
        let pitch = area.width() / REELS as f32;
        let size = FACE.as_vec2()
            * (Vec2::new(pitch, area.height()) * 0.88 / FACE.as_vec2()).min_element();
        let width = f64::from(size.x) * baker.density();
        let paint = |picture| baker.sprite_image(picture, width, smooth());
        let [digits, shade] = images.get_or_insert_with(|| [digits(), shade()].map(paint));
        baker.resize(digits, width);
        for power in 0..REELS {
            let middle = area.center().with_x(area.max.x - pitch * (power as f32 + 0.5));
            let window = Rect::from_center_size(middle, size);
            (commands.entity(entity))
                .with_child((Reel(power, None), pinned(digits.clone().into(), window, GLASS + 1.0)))
                .with_child(pinned(shade.clone().into(), window, GLASS + 2.0));
        }
    }
}

fn digits() -> Picture {
    let mut strip = Picture::new(DVec2::ZERO, FACE * DVec2::new(1.0, FACES.into()));
    strip.flood(&Fill(vec![Srgba::rgb(0.97, 0.94, 0.85)]));
    for face in 0..FACES as u32 {
        let (at, ink) =
            (FACE * DVec2::new(0.5, f64::from(face) + 0.5), Srgba::rgb(0.1, 0.07, 0.08));
        strip.words(&(face % 10).to_string(), at, 54.0, Fill(vec![ink]), None);
    }
    strip
}

/// The shadows that make a strip look like a drum.
fn shade() -> Picture {
    let mut shade = Picture::new(DVec2::ZERO, FACE);
    shade.flood(&Fill(
        [0.7, 0.1, 0.0, 0.0, 0.15, 0.7].map(|alpha| Srgba::BLACK.with_alpha(alpha)).into(),
    ));
    shade
}

pub(super) fn turn(
    (game, time, images): (Option<Res<Game>>, Res<Time>, Res<Assets<Image>>),
    mut reels: Query<(&mut Reel, &mut Sprite)>,
) {
    let score = game.map_or(0, |game| game.score());
    for (mut reel, mut sprite) in &mut reels {
        let digit = (score / 10_u64.pow(reel.0) % 10) as f32;
        let (now, step) = (reel.1.unwrap_or(digit), SPEED * time.delta_secs());
        let turned =
            if (digit - now).rem_euclid(10.0) <= step { digit } else { (now + step) % 10.0 };
        let face =
            images.get(&sprite.image).map_or(Vec2::ONE, Image::size_f32) / Vec2::new(1.0, FACES);
        sprite.rect = Some(Rect::new(0.0, turned * face.y, face.x, (turned + 1.0) * face.y));
        reel.1 = Some(turned);
    }
}
