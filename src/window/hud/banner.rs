//! A card over the table: when play has stopped or slowed, when a control must be held, and in
//! a replay or in practice.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::marks::Marks;
use crate::{
    format::{
        numerals::{clock, grouped},
        terminal::cut,
    },
    game::{Game, Phase},
    lab::Playback,
    player::{
        DebugAids, Device, Layout, Pace, Practice, Preferences, Session,
        bindings::Action,
        holds::{Hold, Purpose},
        ui::{Align, Cut, Mark, Plate, TextStyle},
    },
};

#[derive(SystemParam)]
pub(super) struct Situation<'w> {
    pace: Option<Res<'w, State<Pace>>>,
    session: Res<'w, State<Session>>,
    game: Option<Res<'w, Game>>,
    playback: Option<Res<'w, Playback>>,
    practice: Option<Res<'w, Practice>>,
    aids: Res<'w, DebugAids>,
    preferences: Res<'w, Preferences>,
    device: Res<'w, Device>,
}

pub(super) fn show(
    situation: Situation,
    (hold, time): (Res<Hold>, Res<Time<Real>>),
    (layout, mut marks): (Res<Layout>, ResMut<Marks>),
) {
    let held = hold.progress(time.elapsed());
    let words = held.map(|(purpose, _)| situation.of_hold(purpose)).or_else(|| situation.words());
    if let Some((title, words)) = words.filter(|_| situation.pace.is_some()) {
        let mut card = card(&layout, &title, &words, &mut marks);
        if let Some((_, share @ 0.01..)) = held {
            let mut bar = card.cut_bottom(6.0).inset(10.0, 1.5);
            marks.push(Mark::Plate(bar.cut_left(share * bar.width()), Plate::Primary));
        }
    }
}

/// Adds a card with a title and some words under it, and returns its place.
pub(super) fn card(layout: &Layout, title: &str, words: &str, marks: &mut Vec<Mark>) -> Rect {
    let (unit, room) = (layout.glass_scale.max(0.85), layout.clear_area().inset(6.0, 6.0));
    let styles = [TextStyle::bold(18.0), TextStyle::regular(14.0)]
        .map(|style| style.scaled(unit).aligned(Align::Centre));
    let texts = styles.into_iter().zip([title, words]).filter(|(_, words)| !words.is_empty());
    let (margin, widest) = (
        Vec2::new(16.0, 7.0) * unit,
        texts.clone().map(|(style, words)| style.width(words)).fold(0.0, f32::max),
    );
    let width = (widest + 1.0).min(room.width() - 2.0 * margin.x);
    let size =
        Vec2::new(width, texts.clone().map(|(style, words)| style.height(words, width)).sum())
            + 2.0 * margin;
    let left = (layout.table.center().x - size.x / 2.0).min(room.max.x - size.x).max(room.min.x);
    // Where the display is at the top of the machine, the card lies on the apron.
    let top = if layout.display.is_some() {
        room.max.y - size.y
    } else {
        room.min.y.max(layout.table.min.y + 6.0)
    };
    let corner = Vec2::new(left, top);
    let card = Rect::from_corners(corner, corner + size);
    let mut rest = card.inset(margin.x - 0.5, margin.y);
    marks.push(Mark::Plate(card, Plate::Card));
    marks.extend(texts.map(|(style, words)| {
        Mark::Words(style.fit(words, rest.cut_top(style.height(words, width))))
    }));
    card
}

impl Situation<'_> {
    fn key(&self, action: Action) -> String {
        self.preferences.caps(action, *self.device).next().unwrap_or_default()
    }

    /// How to work an action that a finger works by pulling down.
    fn press(&self, action: Action) -> String {
        if *self.device == Device::Touch {
            "Pull down".into()
        } else {
            format!("Press {}", self.key(action))
        }
    }

    fn of_hold(&self, purpose: Purpose) -> (String, String) {
        let Purpose::Act(action) = purpose else {
            return ("Hold or drag to take the ball".into(), "The game will then not rank".into());
        };
        let (aim, cost) = match action {
            Action::NewGame => ("a new game", "It ends this one"),
            Action::NextLevel => ("the next table", ""),
            Action::SlowMotion => ("slow motion", "The game will then not rank"),
            _ => ("single steps", "The game will then not rank"),
        };
        (format!("Hold {} for {aim}", self.key(action)), cost.into())
    }

    fn words(&self) -> Option<(String, String)> {
        let is_paused = self.pace.as_ref().is_some_and(|pace| **pace == Pace::Paused);
        if let Some(playback) = &self.playback {
            return Some(self.of_replay(playback, is_paused));
        }
        let game = self.game.as_ref().filter(|_| *self.session == Session::Play);
        // A single step would stop a game from ranking, so it is not offered in one that still does.
        let may_step = *self.device == Device::Keyboard && !game.is_some_and(|game| game.ranks);
        Some(match &self.practice {
            _ if game.is_some_and(|game| game.phase == Phase::Over) => {
                ("Game over".into(), format!("{} for a new game", self.press(Action::NewGame)))
            }
            _ if is_paused && *self.device == Device::Touch => {
                ("Paused".into(), "Touch to resume".into())
            }
            _ if is_paused && may_step => (
                "Paused".into(),
                format!(
                    "{} resumes, {} steps a tick",
                    self.key(Action::Pause),
                    self.key(Action::Step)
                ),
            ),
            _ if is_paused => ("Paused".into(), "A flipper resumes".into()),
            Some(practice) => {
                (practice.verdict().unwrap_or("Practice".into()), cut(&practice.summary(), 60))
            }
            None if self.aids.slow_motion => {
                ("Slow motion".into(), format!("{} for full speed", self.key(Action::SlowMotion)))
            }
            None => return None,
        })
    }

    fn of_replay(&self, playback: &Playback, is_paused: bool) -> (String, String) {
        let replay = &playback.replay;
        let title = match playback.is_over() {
            true => "End of replay".into(),
            false => format!(
                "Replay {} of {}",
                clock(playback.seconds().floor()),
                clock(replay.seconds())
            ),
        };
        let words = match playback.difference() {
            Some(_) if !replay.has_same_physics() => {
                let result = Vec::from_iter(replay.scores().iter().copied().map(grouped));
                format!(
                    "Its game met a fault here that has been corrected. It scored {}.",
                    result.join(" and ")
                )
            }
            Some(difference) => {
                format!("It has differed from its recording since {:.1} s", difference.seconds)
            }
            None if playback.is_over() => {
                format!("{} to watch it again", self.press(Action::Plunger))
            }
            None if is_paused => "Paused".into(),
            None if self.aids.slow_motion => "Slow motion".into(),
            None => String::new(),
        };
        (title, words)
    }
}
