//! Hears what the table did in a tick, and has the game answer it.

use std::collections::VecDeque;

use bevy::prelude::*;

use super::{Cue, Game, Phase};
use crate::{
    level::{
        Jingle, Level,
        parts::{Part, Shape},
        rules::{Event, Light, Rules},
    },
    physics::Button,
    table::{BallLost, Fired, PartIndex, Pulse, Service, Table},
};

/// The game and the table, in one tick. The other files of this module give it its methods.
pub(super) struct Umpire<'a, 'w, 's> {
    pub game: &'a mut Game,
    pub level: &'a Level,
    pub rules: &'a Rules,
    pub table: &'a mut Service<'w, 's>,
    cues: &'a mut Messages<Cue>,
    /// What has happened that the rules have not yet heard of.
    pub events: VecDeque<Event>,
    /// How much the rules have done in this tick.
    pub work: usize,
}

pub(super) fn judge(
    (game, table): (Option<ResMut<Game>>, Res<Table>),
    (fired, lost): (Res<Messages<Fired>>, Res<Messages<BallLost>>),
    (mut pulse, mut cues): (ResMut<Pulse>, ResMut<Messages<Cue>>),
    parts: Query<&PartIndex>,
    mut service: Service,
) {
    let Some(mut game) = game.filter(|game| game.phase != Phase::Over) else {
        return;
    };
    let level = table.level();
    game.ranks &= !service.cabinet.handled;
    let mut umpire = Umpire {
        game: &mut game,
        level,
        rules: level.rules(),
        table: &mut service,
        cues: &mut cues,
        events: VecDeque::new(),
        work: 0,
    };
    umpire.begin_turn();
    for fired in fired.iter_current_update_messages() {
        if let Ok(index) = parts.get(fired.part) {
            umpire.hit(&level.parts()[index.0], fired.score);
        }
    }
    for button in [Button::Left, Button::Right].into_iter().filter(|&it| pulse.pressed(it)) {
        umpire.change_lanes(button);
    }
    if pulse.nudge().is_some() {
        umpire.nudge();
    }
    lost.iter_current_update_messages().for_each(|lost| umpire.lose(lost));
    if let Some(seconds) = pulse.beat() {
        umpire.steady(seconds);
        umpire.run_modes(seconds);
        umpire.run_goals(seconds);
        umpire.run_turn(seconds);
    }
    umpire.count_balls();

    if umpire.work > 0 {
        service.switch_parts(level, |part| game.is_powered(part));
    }
    service.finish(level);
    pulse.has_news |= !cues.is_empty();
}

/// Makes a table that has just been built agree with the game.
pub(super) fn switch_parts(game: Res<Game>, table: Res<Table>, mut service: Service) {
    service.switch_parts(table.level(), |part| game.is_powered(part));
}

impl Umpire<'_, '_, '_> {
    fn hit(&mut self, part: &Part, score: u64) {
        if self.game.turn.is_tilted || self.game.phase != Phase::Playing {
            return;
        }
        let before = self.game.score();
        self.score(score);
        if matches!(part.shape, Shape::Kickback(_)) {
            self.game.player_mut().switched.insert(part.id.clone(), Light::Off);
        }
        self.events.push_back(Event::Hit(part.id.clone()));
        self.launch(part);
        self.mark(part);
        self.advance_sequences(part);
        self.apply_rules();
        let points = self.game.score() - before;
        if points > 0 {
            self.cue(Cue::Scored { points, at: part.middle() });
        }
    }

    pub fn score(&mut self, points: u64) {
        if !self.game.turn.is_tilted {
            self.game.player_mut().score = self.game.score().saturating_add(points);
        }
    }

    pub fn cue(&mut self, cue: Cue) {
        self.cues.write(cue);
    }

    pub fn announce(&mut self, words: impl Into<String>, jingle: Jingle) {
        self.cue(Cue::Say(words.into()));
        self.cue(Cue::Play(jingle));
    }

    /// Lets the rules answer an event at once.
    pub fn raise(&mut self, event: Event) {
        self.events.push_back(event);
        self.apply_rules();
    }
}
