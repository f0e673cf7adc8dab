//! Turns what happens on the table into sounds, as loud as the impact and placed as on the table.

use bevy::prelude::*;

use super::{mixer::Sound, synth::Voice};
use crate::{
    cabinet::ButtonEdges,
    game::{Cue, Game, Phase},
    level::Jingle,
    part::Noise,
    physics::{Ball, Flipper, Hit, Layer, Position, Stage, Tick, Velocity, Wall},
    table::{BallLost, Fired, PartIndex, Plunger, Table},
};

/// The most sounds in one frame.
const MOST: usize = 16;
/// A hit of this many mm/s is at full loudness, and one under the second is not heard.
const LOUDEST: f64 = 2500.0;
const SOFTEST: f64 = 90.0;
/// How far to one side the table's edge sounds.
const WIDTH: f64 = 0.7;

#[derive(Resource, Default)]
pub(super) struct Heard(pub Vec<Sound>);

pub(super) fn plugin(app: &mut App) {
    // The coils write no messages, so they are watched in each tick.
    app.init_resource::<Heard>()
        .add_systems(Tick, hear_coils.in_set(Stage::Rules))
        .add_systems(Update, (hear_game, hear_balls).chain().run_if(resource_exists::<Table>));
}

impl Heard {
    fn add(&mut self, table: &Table, voice: Voice, loudness: f64, x: f64) {
        let pan = WIDTH * (2.0 * x / table.level().size().x - 1.0).clamp(-1.0, 1.0);
        if self.0.len() < MOST {
            self.0.push(Sound { voice, loudness: loudness.min(1.0) as f32, pan: pan as f32 });
        }
    }
}

fn hear_balls(
    (table, mut heard): (Res<Table>, ResMut<Heard>),
    mut hits: MessageReader<Hit>,
    (mut fired, mut lost): (MessageReader<Fired>, MessageReader<BallLost>),
    (parts, others): (Query<&PartIndex>, Query<(Option<&Wall>, Has<Ball>)>),
) {
    let hits: Vec<_> = hits.read().collect();
    for fired in fired.read() {
        let Some(part) = parts.get(fired.part).ok().map(|index| &table.level().parts()[index.0])
        else {
            continue;
        };
        let Some((voice, loudness)) = part.kind.noise().map(voice_of) else {
            continue;
        };
        let impact = hits
            .iter()
            .rfind(|hit| hit.other == fired.part)
            .map(|hit| (hit.speed / LOUDEST).min(1.0));
        heard.add(
            &table,
            voice,
            loudness * impact.map_or(1.0, |it| 0.65 + 0.55 * it),
            part.middle().x,
        );
    }
    for hit in hits.iter().filter(|hit| hit.speed > SOFTEST) {
        let voice = match others.get(hit.other) {
            Ok((_, true)) => Voice::Clack,
            Ok((Some(wall), _)) if wall.surface().restitution < 0.6 => Voice::Metal,
            _ => Voice::Rubber,
        };
        heard.add(&table, voice, 0.5 * (hit.speed / LOUDEST).min(1.0), hit.point.x);
    }
    lost.read().for_each(|lost| heard.add(&table, Voice::Drain, 0.7, lost.at.x));
}

/// The voice of a part's noise, and its loudness.
fn voice_of(noise: Noise) -> (Voice, f64) {
    match noise {
        Noise::Bumper => (Voice::Bumper, 0.8),
        Noise::Slingshot => (Voice::Slingshot, 0.8),
        Noise::DropTarget => (Voice::DropTarget, 0.7),
        Noise::Target => (Voice::Target, 0.55),
        Noise::Lane => (Voice::Lane, 0.35),
        Noise::Spinner => (Voice::Spinner, 0.35),
        Noise::Saucer => (Voice::Saucer, 0.7),
        Noise::Kick => (Voice::Kick, 1.0),
        Noise::Ramp => (Voice::Ramp, 0.5),
    }
}

/// A plunger or a saucer is heard when a ball that lay still in it is suddenly moving.
fn hear_coils(
    (table, mut heard, buttons): (If<Res<Table>>, ResMut<Heard>, Res<ButtonEdges>),
    flippers: Query<&Flipper>,
    (balls, plungers): (Query<(Entity, &Ball, &Layer, &Position, &Velocity)>, Query<&Plunger>),
    mut seated: Local<Vec<(Entity, Voice)>>,
) {
    for flipper in flippers.iter().filter(|flipper| flipper.strength > 0.0) {
        if buttons.just_pressed(flipper.button) {
            heard.add(&table, Voice::FlipperUp, 0.6, flipper.pivot.x);
        } else if buttons.just_released(flipper.button) {
            heard.add(&table, Voice::FlipperDown, 0.22, flipper.pivot.x);
        }
    }
    if let Some(way) = buttons.nudge() {
        heard.add(&table, Voice::Nudge, 0.9, (1.0 - way.x) * table.level().size().x / 2.0);
    }
    for (ball, voice) in seated.drain(..) {
        if let Ok((_, _, Layer::Playfield, at, velocity)) = balls.get(ball)
            && velocity.length() > SOFTEST
        {
            heard.add(&table, voice, 0.35 + 0.6 * velocity.length() / LOUDEST, at.x);
        }
    }
    for (entity, ball, layer, at, velocity) in &balls {
        let is_waiting = velocity.length() < 1.0 && plungers.iter().any(|it| it.holds(ball, at.0));
        let voice =
            (*layer == Layer::Sunk).then_some(Voice::Kick).or(is_waiting.then_some(Voice::Plunger));
        seated.extend(voice.map(|voice| (entity, voice)));
    }
}

/// Of the jingles of one frame, only the last is played.
fn hear_game(
    (table, mut heard): (Res<Table>, ResMut<Heard>),
    game: If<Res<Game>>,
    mut cues: MessageReader<Cue>,
) {
    let jingles = cues.read().filter_map(|cue| match cue {
        Cue::Play(jingle) => Some(*jingle),
        Cue::TurnOver if game.phase == Phase::Over => Some(Jingle::Lament),
        _ => None,
    });
    if let Some(jingle) = jingles.last() {
        heard.add(&table, Voice::Jingle(jingle), 0.6, table.level().size().x / 2.0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        game::{self, GamePlugin},
        level::Level,
        physics::TickPlugin,
        player::{Preferences, Session},
    };

    /// It has no audio plugin, as on a machine with no device.
    fn thrown_at_floor(x: f64, speed: f64) -> App {
        let level = format!(
            "format = 1\nname = ''\nsize = [500, 500]\nwall = [{{ points = [[0, 200], [500, 200]] }}]\n\
             ball = [{{ at = [{x}, 185], velocity = [0, {speed}] }}]"
        );
        let mut app = App::new();
        app.add_plugins((GamePlugin, TickPlugin, super::super::plugin))
            .init_resource::<Preferences>()
            .insert_resource(State::new(Session::Play));
        game::start(app.world_mut(), &Level::parse(level).unwrap());
        app.world_mut().run_schedule(RunFixedMainLoop);
        app.world_mut().run_schedule(Update);
        app
    }

    #[test]
    fn a_harder_hit_is_louder_and_comes_from_its_side_of_the_table() {
        let [soft, hard] = [(50.0, 500.0), (450.0, 2000.0)]
            .map(|(x, speed)| thrown_at_floor(x, speed).world().resource::<Heard>().0[0]);
        assert!((hard.loudness / soft.loudness - 4.0).abs() < 0.1);
        assert!(soft.pan < -0.5 && hard.pan > 0.5);
    }

    #[test]
    fn with_no_audio_device_sounds_are_dropped_and_the_game_goes_on() {
        let mut app = thrown_at_floor(50.0, 500.0);
        assert_eq!(app.world().resource::<Heard>().0.len(), 1);
        app.update();
        assert_eq!(app.world().resource::<Heard>().0, []);
    }
}
