//! Practice: ball after ball is fed for one shot, and the player is told how well each flip was timed.

use bevy::prelude::*;

use super::{Menu, Page, Preferences, games::recordings, state::Session};
use crate::{
    game::{self, practice::act},
    lab::{Aim, Feed, Finder, Situation, Window, aimed_parts},
    level::{Level, Light, rules::Action},
    physics::{Controls, Flipper, Layer, Position, Velocity},
    platform::background::{Effort, Job, Work},
    table::{Switch, Table, TickCount},
};

/// The ms between the flips that look for a table's shots.
const SCAN_MS: f64 = 4.0;
/// The seconds that each ball is shown for before it sets off.
const READY: f64 = 1.0;
/// The seconds from the end of the window until the next ball, unless this one is on a ramp.
const FOLLOW_THROUGH: f64 = 1.5;

/// The shots of the table that can be practised, found in the background while their page is open.
#[derive(Resource, Default)]
pub(super) struct Drills(Job<Level, FindDrills>);

/// Finds the widest windows at each part of the level that has this text: one from a cradle, and one
/// for a running ball.
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct FindDrills(String);

/// The shot that is being practised. This resource exists only while one is.
#[derive(Resource)]
pub struct Practice {
    aim: Aim,
    situation: Situation,
    /// The ball, and the count of ticks at which it sets off.
    feed: Option<(Entity, TickCount)>,
    was_held: bool,
    /// The flip at this ball, and then that at the last until this one sets off.
    flip: Option<Flip>,
    tries: u32,
    makes: u32,
}

#[derive(Clone, Copy)]
struct Flip {
    /// From the middle of the window.
    late_ms: i64,
    is_made: bool,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Drills>()
        .add_systems(Update, find_drills)
        .add_systems(OnExit(Session::Practice), |mut commands: Commands| {
            commands.remove_resource::<Practice>()
        });
}

fn find_drills(table: If<Res<Table>>, menu: Option<Res<Menu>>, mut drills: ResMut<Drills>) {
    let wanted = menu.filter(|menu| menu.page() == Page::Practice).map(|_| table.level().clone());
    drills.0.want(wanted, Effort::Full, |level| FindDrills(level.text().into()));
}

impl Drills {
    /// A level's shots, once they have been found.
    pub fn of(&self, level: &Level) -> Option<&[Aim]> {
        self.0.latest().filter(|(of, _)| *of == level).map(|(_, aims)| &aims[..])
    }
}

impl Work for FindDrills {
    type Output = Vec<Aim>;

    fn run(self) -> Vec<Aim> {
        let Ok(level) = Level::parse(self.0) else { return Vec::new() };
        let mut finder = Finder::new(&Situation::at_start(&level, |_| {}));
        let scans =
            Vec::from_iter((0..finder.deliveries.len()).map(|index| finder.scan(index, SCAN_MS)));
        let mut rough = Vec::new();
        for (index, (delivery, scan)) in finder.deliveries.iter().zip(&scans).enumerate() {
            let windows = Window::all(&delivery.flipper, scan, &level.settings());
            let drill = |window: &Window| (window.part.clone(), window.feed != Feed::Cradle);
            rough.extend(
                aimed_parts(&windows, &level)
                    .map(|window| (drill(window), window.window_ms, index)),
            );
        }
        rough.sort_by(|a, b| a.0.cmp(&b.0).then(b.1.cmp(&a.1)));
        rough.dedup_by(|a, b| a.0 == b.0);
        let aims = rough.into_iter().filter_map(|((part, _), _, index)| {
            let (window, _) = finder.measure((index, &scans[index]), &part, false)?;
            Some(Aim::new(&finder.deliveries[index], &window))
        });
        aims.collect()
    }
}

/// Leaves the game on the table, and practises a shot.
pub(super) fn start(world: &mut World, aim: Aim) {
    recordings::suspend(world);
    world.insert_resource(world.resource::<Preferences>().speed);
    let level = world.resource::<Table>().level().clone();
    game::start(world, &level);
    // Acting from outside the rules also stops the game from ranking.
    act(world, vec![Action::Switch(aim.part.clone(), Light::Blinking)]);
    let situation = Situation::of(world);
    world.insert_resource(Practice {
        aim,
        situation,
        feed: None,
        was_held: false,
        flip: None,
        tries: 0,
        makes: 0,
    });
    world.resource_mut::<NextState<Session>>().into_inner().set_if_neq(Session::Practice);
}

/// Runs before each tick, once its controls are set.
pub(super) fn feed(world: &mut World) {
    world.resource_scope(|world, mut practice: Mut<Practice>| {
        if practice.watch(world).is_none() {
            practice.next_ball(world);
        }
    });
}

impl Practice {
    /// How the last flip was timed, such as "12 ms early". It is `None` until the ball has been flipped.
    pub fn verdict(&self) -> Option<String> {
        let Flip { late_ms, is_made } = self.flip?;
        let timing = match late_ms {
            0 => "On time".into(),
            ..0 => format!("{} ms early", -late_ms),
            _ => format!("{late_ms} ms late"),
        };
        Some(if is_made { format!("Made it! {timing}") } else { timing })
    }

    /// The shot, and how many tries have made it.
    pub fn summary(&self) -> String {
        let Self { aim: Aim { part, delivery, .. }, tries, makes, .. } = self;
        format!("{part} with {}: {makes} of {tries}", delivery.flipper)
    }

    fn next_ball(&mut self, world: &mut World) {
        self.situation.enter(world);
        self.aim.set_toys(world, READY);
        let sets_off =
            world.resource::<TickCount>().0 + self.situation.level.settings().ticks_in(READY);
        self.feed = Some((self.aim.delivery.start.spawn_held(world), TickCount(sets_off)));
    }

    /// Follows the ball for a tick. Returns `None` when it is time for another.
    fn watch(&mut self, world: &mut World) -> Option<()> {
        let (level, (ball, sets_off)) = (&self.situation.level, self.feed?);
        let (settings, flipper) =
            (level.settings(), *level.part(&self.aim.delivery.flipper)?.get::<Flipper>()?);
        let is_held = world.resource::<Controls>().is_held(flipper.button);
        let is_pressed = !std::mem::replace(&mut self.was_held, is_held) && is_held;
        let Some(tick) = world.resource::<TickCount>().0.checked_sub(sets_off.0) else {
            // Gravity would add to the velocity of a ball that cannot move.
            *world.get_mut::<Velocity>(ball)? = default();
            return Some(());
        };
        if tick == 0 {
            self.aim.delivery.start.release(world, ball);
            self.flip = None;
        }
        if is_pressed && self.flip.is_none() {
            let late = (tick as f64 - self.aim.best_press() as f64) * settings.tick_seconds();
            (self.flip, self.tries) = (
                Some(Flip { late_ms: (1000.0 * late).round() as i64, is_made: false }),
                self.tries + 1,
            );
        }
        let part = world.resource::<Table>().part(self.aim.part.as_str())?.entity;
        let fired = world.get::<Switch>(part)?.last_fired();
        if let Some(flip) = self.flip.as_mut().filter(|flip| {
            !flip.is_made
                && fired.is_some_and(|at| at.0 > sets_off.0 + self.aim.delivery.presses.start)
        }) {
            (flip.is_made, self.makes) = (true, self.makes + 1);
        }
        let is_over = tick > self.aim.presses.end + settings.ticks_in(FOLLOW_THROUGH)
            && !matches!(world.get(ball)?, Layer::Ramp(_));
        let has_passed = world.get::<Position>(ball)?.y > flipper.pivot.y + flipper.length
            && tick > self.aim.presses.end;
        (!is_over && !has_passed).then_some(())
    }
}
