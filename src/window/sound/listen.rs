//! Turns what happens on the table into sounds, as loud as the impact and placed as on the table.
//!
//! A frame's ticks all run at its start. Each sound is delayed by its tick's place in the frame, so
//! that sounds are spaced as their ticks were. The player's own flips and nudges are not delayed.

use std::time::Duration;

use bevy::prelude::*;

use super::{Voice, gains};
use crate::{
    format::ids::ClipId,
    game::{Cue, Game, Phase, RuleSet},
    media::audio::{Effect, Jingle},
    parts::cabinet::ButtonEdges,
    physics::{Ball, Flipper, Hit, Layer, Position, Stage, Tick, Velocity, Wall, clock::TickClock},
    table::{BallLost, Fired, PartIndex, Plunger, Table},
};

/// The most sounds in one frame.
const MOST: usize = 16;
/// The speed of a hit that is at full loudness, in mm/s.
const LOUDEST: f64 = 2500.0;
/// A hit that is slower than this is not heard, in mm/s.
const SOFTEST: f64 = 90.0;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Sound {
    pub voice: Voice,
    /// The gains on the left and on the right.
    pub gains: [f32; 2],
}

/// The frame's sounds, each with its delay from the start of the frame.
#[derive(Resource, Default)]
pub(super) struct Heard(pub Vec<(Sound, Duration)>);

/// The delay of the tick that is running, and that of each message that the frame's ticks wrote.
#[derive(Resource, Default)]
struct Delays {
    tick: Duration,
    hits: Vec<Duration>,
    fired: Vec<Duration>,
    lost: Vec<Duration>,
    cues: Vec<Duration>,
}

/// The systems in `Update` that fill [`Heard`].
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Listening;

pub(super) fn plugin(app: &mut App) {
    // The coils write no messages, so they are watched in each tick.
    let in_tick = (note_delays, hear_coils).chain().in_set(Stage::Rules).after(RuleSet::Flush);
    let in_frame = (hear_game, hear_balls).chain().run_if(resource_exists::<Table>);
    app.init_resource::<Heard>()
        .init_resource::<Delays>()
        .add_systems(Tick, in_tick)
        .add_systems(Update, in_frame.in_set(Listening));
}

impl Heard {
    fn add(
        &mut self,
        table: &Table,
        voice: impl Into<Voice>,
        loudness: f64,
        (x, delay): (f64, Duration),
    ) {
        if self.0.len() < MOST {
            let sound =
                Sound { voice: voice.into(), gains: gains(loudness, x / table.level().size().x) };
            self.0.push((sound, delay));
        }
    }
}

fn note_delays(
    (time, clock): (Res<Time<Virtual>>, Res<TickClock>),
    (hits, fired): (Res<Messages<Hit>>, Res<Messages<Fired>>),
    (lost, cues): (Res<Messages<BallLost>>, Res<Messages<Cue>>),
    delays: ResMut<Delays>,
) {
    let (delays, delay) = (delays.into_inner(), clock.since_first_tick(&time));
    delays.tick = delay;
    for (list, more) in [
        (&mut delays.hits, hits.len()),
        (&mut delays.fired, fired.len()),
        (&mut delays.lost, lost.len()),
        (&mut delays.cues, cues.len()),
    ] {
        list.resize(list.len() + more, delay);
    }
}

fn hear_balls(
    (table, mut heard, mut delays): (Res<Table>, ResMut<Heard>, ResMut<Delays>),
    mut hits: MessageReader<Hit>,
    (mut fired, mut lost): (MessageReader<Fired>, MessageReader<BallLost>),
    (parts, others): (Query<&PartIndex>, Query<(Option<&Wall>, Has<Ball>)>),
) {
    let hits: Vec<_> = hits.read().collect();
    for (fired, delay) in fired.read().zip(delays.fired.drain(..)) {
        let Some(part) = parts.get(fired.part).ok().map(|index| &table.level().parts()[index.0])
        else {
            continue;
        };
        let Some((effect, loudness)) =
            part.kind.sound().map(|effect| (effect, loudness_of(effect)))
        else {
            continue;
        };
        let impact = hits
            .iter()
            .rfind(|hit| hit.other == fired.part)
            .map(|hit| (hit.speed / LOUDEST).min(1.0));
        heard.add(
            &table,
            effect,
            loudness * impact.map_or(1.0, |share| 0.65 + 0.55 * share),
            (part.middle().x, delay),
        );
    }
    for (hit, delay) in
        hits.iter().zip(delays.hits.drain(..)).filter(|(hit, _)| hit.speed > SOFTEST)
    {
        let effect = match others.get(hit.other) {
            Ok((_, true)) => Effect::Clack,
            Ok((Some(wall), _)) if wall.surface().restitution < 0.6 => Effect::Metal,
            _ => Effect::Rubber,
        };
        heard.add(&table, effect, 0.5 * (hit.speed / LOUDEST).min(1.0), (hit.point.x, delay));
    }
    for (lost, delay) in lost.read().zip(delays.lost.drain(..)) {
        heard.add(&table, Effect::Drain, 0.7, (lost.at.x, delay));
    }
}

fn loudness_of(effect: Effect) -> f64 {
    match effect {
        Effect::Kick => 1.0,
        Effect::Bumper | Effect::Slingshot => 0.8,
        Effect::Target | Effect::Ramp => 0.55,
        Effect::Lane | Effect::Spinner => 0.35,
        _ => 0.7,
    }
}

/// A plunger or a saucer is heard when a ball that lay still in it is suddenly moving.
fn hear_coils(
    (table, mut heard, buttons): (If<Res<Table>>, ResMut<Heard>, Res<ButtonEdges>),
    (delays, flippers): (Res<Delays>, Query<&Flipper>),
    (balls, plungers): (Query<(Entity, &Ball, &Layer, &Position, &Velocity)>, Query<&Plunger>),
    mut seated: Local<Vec<(Entity, Effect)>>,
) {
    let mut hear = |effect, loudness, x| heard.add(&table, effect, loudness, (x, Duration::ZERO));
    for flipper in flippers.iter().filter(|flipper| flipper.strength > 0.0) {
        if buttons.just_pressed(flipper.button) {
            hear(Effect::FlipperUp, 0.6, flipper.pivot.x);
        } else if buttons.just_released(flipper.button) {
            hear(Effect::FlipperDown, 0.22, flipper.pivot.x);
        }
    }
    if let Some(way) = buttons.nudge() {
        hear(Effect::Nudge, 0.9, (1.0 - way.x) * table.level().size().x / 2.0);
    }
    for (ball, effect) in seated.drain(..) {
        if let Ok((_, _, Layer::Playfield, at, velocity)) = balls.get(ball)
            && velocity.length() > SOFTEST
        {
            heard.add(
                &table,
                effect,
                0.35 + 0.6 * velocity.length() / LOUDEST,
                (at.x, delays.tick),
            );
        }
    }
    for (entity, ball, layer, at, velocity) in &balls {
        let is_waiting =
            velocity.length() < 1.0 && plungers.iter().any(|plunger| plunger.holds(ball, at.0));
        let effect = (*layer == Layer::Sunk)
            .then_some(Effect::Kick)
            .or(is_waiting.then_some(Effect::Plunger));
        seated.extend(effect.map(|effect| (entity, effect)));
    }
}

/// Hears the game's clips, and the last jingle of the frame.
fn hear_game(
    (table, mut heard, mut delays): (Res<Table>, ResMut<Heard>, ResMut<Delays>),
    game: If<Res<Game>>,
    mut cues: MessageReader<Cue>,
) {
    let (cues, middle) =
        (Vec::from_iter(cues.read().zip(delays.cues.drain(..))), table.level().size().x / 2.0);
    for (cue, delay) in &cues {
        if let Cue::Clip(id) = cue {
            heard.add(&table, Voice::Clip(ClipId(id.clone())), 1.0, (middle, *delay));
        }
    }
    let mut jingles = cues.into_iter().filter_map(|(cue, delay)| match cue {
        Cue::Play(jingle) => Some((*jingle, delay)),
        Cue::TurnOver if game.phase == Phase::Over => Some((Jingle::Lament, delay)),
        _ => None,
    });
    if let Some((jingle, delay)) = jingles.next_back() {
        heard.add(&table, Effect::Jingle(jingle), 0.6, (middle, delay));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        game::{self, GamePlugin},
        level::Level,
        physics::TickPlugin,
    };

    /// The sounds of one frame, in which balls at these x fall these mm to a floor at these speeds.
    fn thrown_at_floor(balls: &[(f64, f64, f64)]) -> Vec<(Sound, Duration)> {
        let mut level = "format = 1\nname = ''\nsize = [500, 500]\n\
                         wall = [{ points = [[0, 200], [500, 200]] }]\n"
            .to_owned();
        for (x, fall, speed) in balls {
            level += &format!("[[ball]]\nat = [{x}, {}]\nvelocity = [0, {speed}]\n", 186.5 - fall);
        }
        let mut app = App::new();
        app.add_plugins((GamePlugin, TickPlugin, plugin)).init_resource::<Time<Virtual>>();
        app.world_mut().resource_mut::<Time<Virtual>>().advance_by(Duration::from_millis(16));
        game::start(app.world_mut(), &Level::parse(level).unwrap());
        app.update();
        app.world().resource::<Heard>().0.clone()
    }

    #[test]
    fn a_harder_hit_is_louder() {
        let [soft, hard] = [(50.0, 1.5, 500.0), (450.0, 1.5, 2000.0)]
            .map(|ball| thrown_at_floor(&[ball])[0].0.gains);
        assert!((Vec2::from(hard).length() / Vec2::from(soft).length() - 4.0).abs() < 0.1);
    }

    #[test]
    fn a_hit_comes_from_its_side_of_the_table() {
        let [soft, hard] = [(50.0, 1.5, 500.0), (450.0, 1.5, 2000.0)]
            .map(|ball| thrown_at_floor(&[ball])[0].0.gains);
        assert!(soft[0] > 1.75 * soft[1] && hard[1] > 1.75 * hard[0]);
    }

    #[test]
    fn the_sounds_of_one_frame_are_spaced_as_their_ticks_were() {
        let heard = thrown_at_floor(&[(50.0, 1.0, 2000.0), (450.0, 23.0, 2000.0)]);
        assert_eq!(Vec::from_iter(heard.iter().map(|(_, delay)| delay.as_millis())), [0, 11]);
    }
}
