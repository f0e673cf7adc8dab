//! The sprites of flippers, targets, toys, figures and all else that moves. Each is drawn again when
//! its posture has changed.

use bevy::prelude::*;

use super::{
    TableView,
    blows::Blows,
    figures,
    lights::Lamps,
    patches::{PatchSprite, Patches, ShowsPatch},
    shows::Playing,
    stage::Stage,
};
use crate::{
    level::picture::{Owner, Piece},
    media::model::{Patch, Posture},
    parts::{
        Toy,
        kind::{Motion, Part},
    },
    physics::{
        Flipper, Layer,
        clock::{Paced, PacedTick, TickClock, is_last_tick},
    },
    table::{PartIndex, Table},
};

/// The seconds that a part takes to sink, or to rise.
const SINKING: f32 = 0.07;
/// The pixels that a part's piece, and a figure, must move before it is drawn again.
const NOTICEABLE: [f32; 2] = [0.25, 0.7];
/// The steps in which a lens gets brighter.
const SHADES: f32 = 6.0;
/// The most pixels of one piece. A larger one is drawn more coarsely.
const MOST_PIXELS: f32 = 90e3;
/// Once this many pixels have been drawn in a frame, figures take turns.
const FRAME_PIXELS: f32 = 12e3;
/// The most frames that a figure waits for its turn.
const PATIENCE: u8 = 2;

#[derive(Component)]
#[require(ShowsPatch)]
pub(super) struct PieceSprite {
    /// Its number among the scene's pieces.
    number: usize,
    piece: Piece,
    before_last_tick: Option<Posture>,
    /// How far down it is from 0 to 1, and the time at which it was so.
    sunk: Option<(f32, f64)>,
    look: Look,
    /// What the sprite shows, and the look that this was drawn with.
    drawn: Option<(Patch, Look)>,
    frames_waited: u8,
}

#[derive(Clone, Copy)]
struct Look {
    posture: Posture,
    lit: f32,
    /// The share of a show's dimming that it takes.
    dims: f32,
    opacity: f32,
}

impl PieceSprite {
    pub fn new(number: usize, piece: Piece) -> Self {
        let look = Look { posture: piece.rest, lit: 0.0, dims: 1.0, opacity: 0.0 };
        Self {
            number,
            piece,
            before_last_tick: None,
            sunk: None,
            look,
            drawn: None,
            frames_waited: 0,
        }
    }

    /// Its patch, if it can hide a ball.
    pub fn obstacle(&self) -> Option<&Patch> {
        let is_solid = self.look.opacity > 0.5 && self.piece.order() >= 0.0;
        self.drawn.as_ref().filter(|_| is_solid).map(|(patch, _)| patch)
    }

    #[cfg(test)]
    pub fn distance_from_rest(&self) -> f32 {
        self.look.posture.distance(&self.piece.rest, 0.0)
    }

    /// Whether its sprite is out of date, anywhere in the part of the picture plane that is `seen`.
    fn is_stale(&self, seen: Rect) -> bool {
        self.drawn.as_ref().is_none_or(|(patch, drawn)| {
            let place = patch.place();
            let moved =
                drawn.posture.distance(&self.look.posture, 0.6 * place.size().max_element());
            let least = NOTICEABLE[usize::from(matches!(self.piece.owner, Owner::Figure(_)))];
            let has_changed = drawn.lit != self.look.lit || moved * patch.pixels_per_mm() > least;
            has_changed && (patch.is_empty() || !place.inflate(moved).intersect(seen).is_empty())
        })
    }
}

type Parts<'w, 's> = Query<'w, 's, EntityRef<'static>, (With<PartIndex>, Without<PieceSprite>)>;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PacedTick, remember.run_if(is_last_tick).in_set(Paced::Before));
}

/// The posture that its part's entity gives a piece.
fn driven(piece: &Piece, table: &Table, parts: &Parts) -> Option<Posture> {
    let Owner::Part(part, Some(Motion::Driven(motion))) = piece.owner else { return None };
    motion(parts.get(*table.entities.get(part)?).ok()?, piece.rest)
}

fn remember(table: If<Res<Table>>, parts: Parts, mut sprites: Query<&mut PieceSprite>) {
    for mut sprite in &mut sprites {
        sprite.before_last_tick = driven(&sprite.piece, &table, &parts);
    }
}

/// Finds each piece's posture, between the last two ticks.
pub(super) fn pose(
    (table, clock, parts): (If<Res<Table>>, Option<Res<TickClock>>, Parts),
    (playing, blows, lamps, view): (Res<Playing>, Res<Blows>, Res<Lamps>, Res<TableView>),
    mut sprites: Query<&mut PieceSprite>,
) {
    let (level, now) = (table.level(), playing.now);
    let share = clock.map_or(1.0, |clock| clock.overstep_fraction()) as f32;
    let act = |id: &str, posture: &mut Posture| {
        figures::act(id, level, &playing, view.reduced_flashing, posture)
    };
    for mut sprite in &mut sprites {
        let (Piece { owner, rest, .. }, mut lit, mut opacity) = (sprite.piece, 0.0, 0.0);
        let mut posture = driven(&sprite.piece, &table, &parts).map_or(rest, |posture| {
            posture.since(&sprite.before_last_tick.unwrap_or(posture), share)
        });
        match owner {
            Owner::Figure(number) if let Some(figure) = level.look().figures.get(number) => {
                posture = figures::drifted(figure, rest, now);
                opacity = act(&figure.id.0, &mut posture).max(f32::from(!figure.is_hidden));
            }
            Owner::Part(number, motion) if let Some(part) = level.parts().get(number) => {
                if let (Some(Motion::Recoils(recoil)), Some(blow)) = (motion, blows.on(number, now))
                {
                    posture = recoil(part, blow, rest);
                }
                if part.is::<Toy>() {
                    act(part.id.as_str(), &mut posture);
                }
                let entity = table.entities.get(number).and_then(|&entity| parts.get(entity).ok());
                let goal = f32::from(entity.and_then(|entity| entity.get()) == Some(&Layer::Sunk));
                let sunk = sprite.sunk.map_or(goal, |(sunk, then)| {
                    let step = (now - then).abs() as f32 / SINKING;
                    goal.clamp(sunk - step, sunk + step)
                });
                sprite.sunk = Some((sunk, now));
                posture.at.z -= 1.4 * part.height as f32 * sunk;
                (lit, opacity) =
                    ((lamps.of_part(number) * SHADES).round() / SHADES, f32::from(sunk < 1.0));
            }
            Owner::Figure(_) | Owner::Part(..) => {}
        }
        // The player must still see the flippers when the table is dark.
        let is_flipper = |number: usize| level.parts().get(number).is_some_and(Part::is::<Flipper>);
        let dims = if matches!(owner, Owner::Part(number, _) if is_flipper(number)) {
            0.4
        } else {
            1.0 - lit
        };
        sprite.look = Look { posture, lit, dims, opacity };
    }
}

pub(super) fn draw(
    (stage, playing, view): (If<Res<Stage>>, Res<Playing>, Res<TableView>),
    mut sprites: Query<(&mut PieceSprite, PatchSprite, &mut Visibility)>,
    mut patches: Patches,
) {
    let [min, max] =
        [Vec2::ZERO, view.screen].map(|pixel| (pixel - view.corner) / view.pixels_per_mm);
    let (seen, mut pixels) = (Rect { min, max }, 0.0);
    for (mut own, (mut shown, mut sprite, mut pose), mut visibility) in &mut sprites {
        let Look { posture, lit, dims, opacity } = own.look;
        visibility.set_if_neq(if opacity > 0.0 {
            Visibility::Inherited
        } else {
            Visibility::Hidden
        });
        let may_wait = matches!(own.piece.owner, Owner::Figure(_)) && own.frames_waited < PATIENCE;
        if may_wait && pixels > FRAME_PIXELS {
            own.frames_waited += 1;
        } else if opacity > 0.0 && own.is_stale(seen) {
            let patch =
                stage.compositor.piece(own.number, &posture, own.piece.floor, lit, MOST_PIXELS);
            patches.show(patch.clone(), (&mut shown, &mut sprite, &mut pose));
            pixels += (patch.place().size() * patch.pixels_per_mm()).element_product();
            (own.drawn, own.frames_waited) = (Some((patch, own.look)), 0);
        }
        patches
            .colors
            .paint(sprite, Srgba::gray(1.0.lerp(playing.lighting(), dims)).with_alpha(opacity));
    }
}
