//! Which of a level's shows are playing. They keep the time of the ticks, so a pause stops them.

use bevy::{math::DVec2, prelude::*};

use super::TableView;
use crate::{
    game::{Cue, Game, Phase},
    geometry::direction,
    level::{
        Level,
        show::{Interval, Occasion, Show},
    },
    physics::Settings,
    table::{Table, TickCount},
};

/// The most shows that play at once, besides those that repeat.
const MOST: usize = 4;

/// The seconds that a rumble lasts.
pub(crate) const RUMBLE: f64 = 0.4;
/// How far a rumble shakes the table, in mm.
const SHAKE: f64 = 2.5;
/// The shakes of a rumble in one second.
const SHAKE_RATE: f64 = 11.0;

/// The seconds in which the general lighting dims.
const DIMMING: f64 = 0.15;
/// The share by which a tilt dims the general lighting.
const TILTED: f64 = 0.5;

/// With reduced flashing, everything fades over this many seconds.
pub(super) const CALM_FADE: f64 = 0.6;

/// A message, a show, or the two together.
#[derive(Message, Clone, Debug, Default, PartialEq)]
pub(crate) struct Announcement {
    pub words: Option<String>,
    /// The show's index among the level's shows.
    pub show: Option<usize>,
    /// The bonus that has just been paid, and its multiplier.
    pub bonus: Option<(u64, u32)>,
}

/// The shows that are playing, each as its index in the level and the time at which it started.
#[derive(Resource, Default)]
pub(super) struct Playing {
    repeating: Vec<(usize, f64)>,
    once: Vec<(usize, f64)>,
    pub now: f64,
    /// The share by which the general lighting is dimmed.
    dim: f64,
    /// How far the table is shaken from its place, in mm.
    pub shake: DVec2,
}

/// The systems in `Update` that write each [`Announcement`].
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Announcing;

impl Playing {
    /// The share of the general lighting that is on.
    pub fn lighting(&self) -> f32 {
        1.0 - self.dim as f32
    }

    /// Each show that is playing and the seconds into it, in order of rising priority.
    pub fn shows<'a>(&self, level: &'a Level) -> impl Iterator<Item = (&'a Show, f64)> {
        let playing = self.repeating.iter().chain(&self.once).filter_map(|&(index, start)| {
            let show = level.shows().0.get(index)?;
            Some((show, (self.now - start) % show.seconds))
        });
        let mut playing = Vec::from_iter(playing);
        playing.sort_by_key(|(show, _)| show.priority);
        playing.into_iter()
    }

    /// Starts these shows, and ends those that are over. If too many are playing, those of the
    /// lowest priority end.
    fn play_once(&mut self, level: &Level, starting: impl Iterator<Item = usize>) {
        let (shows, now) = (&level.shows().0, self.now);
        for show in starting {
            // A show that restarted while it plays could flash faster than its own pattern.
            if self.once.iter().all(|&(other, _)| other != show) {
                self.once.push((show, now));
            }
        }
        self.once.retain(|&(index, start)| {
            shows.get(index).is_some_and(|show| now < start + show.seconds)
        });
        self.once.sort_by_key(|&(index, _)| shows[index].priority);
        self.once.drain(..self.once.len().saturating_sub(MOST));
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Playing>()
        .add_message::<Announcement>()
        .add_systems(Update, (announce.in_set(Announcing), run_shows).chain());
}

fn announce(
    (table, game): (If<Res<Table>>, If<Res<Game>>),
    mut cues: MessageReader<Cue>,
    mut announcements: MessageWriter<Announcement>,
) {
    announcements.write_batch(paired(cues.read(), table.level(), &game));
}

/// Puts each message with the show that follows it: a rule's own, or else its jingle's.
fn paired<'a>(
    cues: impl Iterator<Item = &'a Cue>,
    level: &Level,
    game: &Game,
) -> Vec<Announcement> {
    let (mut all, mut follows_jingle) = (Vec::<Announcement>::new(), false);
    for cue in cues {
        let show = match cue {
            Cue::Play(jingle) => level.shows().for_occasion(Occasion::Jingle(*jingle)),
            Cue::Show(id) => level.shows().named(id),
            Cue::Say(words) => {
                all.push(Announcement { words: Some(words.clone()), ..default() });
                continue;
            }
            Cue::TurnOver => {
                let bonus = Some(game.bonus()).filter(|&(bonus, _)| bonus > 0 && !game.is_tilted());
                all.last_mut().into_iter().for_each(|last| last.bonus = bonus);
                continue;
            }
            _ => continue,
        };
        let replaces = std::mem::replace(&mut follows_jingle, matches!(cue, Cue::Play(_)));
        match all.last_mut().filter(|last| last.show.is_none() || replaces) {
            Some(last) => last.show = show,
            None => all.push(Announcement { show, ..default() }),
        }
    }
    all
}

pub(super) fn run_shows(
    (table, game, view): (If<Res<Table>>, Option<Res<Game>>, Res<TableView>),
    (ticks, settings): (Res<TickCount>, Res<Settings>),
    mut announcements: MessageReader<Announcement>,
    playing: ResMut<Playing>,
) {
    let (playing, level, now) =
        (playing.into_inner(), table.level(), ticks.0 as f64 / settings.tick_rate);
    let (shows, game) = (level.shows(), game.as_deref());
    if table.is_changed() || now < playing.now {
        *playing = default();
    }
    playing.now = now;
    playing.play_once(level, announcements.read().filter_map(|announcement| announcement.show));

    let modes = level.rules().modes.iter();
    let running =
        modes.filter(|mode| game.is_some_and(|game| game.player().is_running(&mode.id.0)));
    let is_idle = view.is_attracting || game.is_some_and(|game| game.phase == Phase::Over);
    let attract = shows.for_occasion(Occasion::Attract).filter(|_| is_idle);
    let wanted =
        attract.into_iter().chain(running.filter_map(|mode| shows.named(&mode.show.as_ref()?.0)));
    let old = |show| playing.repeating.iter().copied().find(|&(index, _)| index == show);
    playing.repeating = wanted.map(|show| old(show).unwrap_or((show, now))).collect();

    let (fade, depth) = if view.reduced_flashing { (CALM_FADE, 0.4) } else { (DIMMING, 1.0) };
    let once = playing.once.iter().map(|&(index, start)| (&shows.0[index], start));
    let passing = once.clone().map(|(show, start)| {
        show.dim * Interval { start, end: start + show.seconds }.envelope(now, fade)
    });
    let lasting = playing.repeating.iter().map(|&(index, start)| {
        shows.0[index].dim * Interval { start, end: f64::INFINITY }.envelope(now, fade)
    });
    let tilt = if game.is_some_and(Game::is_tilted) { TILTED } else { 0.0 };
    playing.dim = depth * passing.chain(lasting).fold(tilt, f64::max);
    let rumble = once.map(|(show, start)| show.rumble * (1.0 - (now - start) / RUMBLE));
    let reach = if view.reduced_flashing { 0.0 } else { SHAKE * rumble.fold(0.0, f64::max) };
    playing.shake = reach * direction(std::f64::consts::TAU * (SHAKE_RATE * now).fract());
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{lab::Machine, level::Jingle};

    /// A level whose first shows have these priorities.
    fn with_priorities(priorities: &[u8]) -> Level {
        let shows = priorities
            .iter()
            .enumerate()
            .map(|(place, priority)| format!("[[show]]\nid = 's{place}'\npriority = {priority}\n"));
        Level::parse(format!("format = 1\nname = ''\nsize = [9, 9]\n{}", String::from_iter(shows)))
            .unwrap()
    }

    fn priorities(playing: &Playing, level: &Level) -> Vec<String> {
        playing.shows(level).map(|(show, _)| show.priority.to_string()).collect()
    }

    #[test]
    fn the_highest_show_is_on_top_whether_it_repeats_or_not() {
        let level = with_priorities(&[9, 1, 5]);
        let mut playing = Playing { repeating: vec![(0, 0.0), (1, 0.0)], ..default() };
        playing.play_once(&level, [2].into_iter());
        assert_eq!(priorities(&playing, &level), ["1", "5", "9"]);
    }

    #[test]
    fn a_fifth_show_takes_the_place_of_the_lowest() {
        let (level, mut playing) = (with_priorities(&[2, 1, 3, 4, 9]), Playing::default());
        playing.play_once(&level, 0..5);
        assert_eq!(priorities(&playing, &level), ["2", "3", "4", "9"]);
    }

    #[test]
    fn a_message_takes_its_rules_own_show_or_else_its_jingles() {
        let text = "format = 1\nname = ''\nsize = [99, 99]\nplunger = [{ at = [9, 9] }]\nshow = [{ id = 'own' }]";
        let level = Level::parse(text).unwrap();
        let (say, jackpot) = (|words: &str| Cue::Say(words.into()), Cue::Play(Jingle::Jackpot));
        let cues =
            [say("a"), say("b"), jackpot.clone(), say("c"), jackpot, Cue::Show("own".into())];
        let all = paired(cues.iter(), &level, Machine::new(&level).world().resource());
        let built_in = level.shows().for_occasion(Occasion::Jingle(Jingle::Jackpot));
        assert_eq!(
            Vec::from_iter(all.iter().map(|announcement| announcement.show)),
            [None, built_in, Some(0)]
        );
    }
}
