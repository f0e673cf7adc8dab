//! The rules engine, which answers what the table did in a tick.

use std::collections::VecDeque;

use bevy::{math::DVec2, prelude::*};

use super::{Cue, Game, Phase};
use crate::{
    cabinet::{Beat, ButtonEdges},
    level::{
        Jingle, Level,
        rules::{Event, Light, Rules},
    },
    part::{Part, Switching},
    physics::{Button, Position},
    table::{BallHandled, BallLost, Fired, PartIndex, Table, TableCommands},
};

/// The game and the table, in one tick. The other files of this module give it its methods.
pub(super) struct RulesEngine<'a, 'w, 's> {
    pub game: &'a mut Game,
    pub level: &'a Level,
    pub rules: &'a Rules,
    pub table: &'a mut TableCommands<'w, 's>,
    cues: &'a mut Messages<Cue>,
    /// The events that the rules have not yet answered.
    pub events: VecDeque<Event>,
    /// How much the rules have done in this tick.
    pub work: usize,
}

pub(super) fn run_rules(
    (game, table): (Option<ResMut<Game>>, Res<Table>),
    (beat, buttons, handled): (Res<Beat>, Res<ButtonEdges>, Res<BallHandled>),
    (mut fired, mut lost): (MessageReader<Fired>, MessageReader<BallLost>),
    mut cues: ResMut<Messages<Cue>>,
    (parts, balls): (Query<&PartIndex>, Query<&Position>),
    mut table_commands: TableCommands,
) {
    let Some(mut game) = game.filter(|game| game.phase != Phase::Over) else {
        return;
    };
    let level = table.level();
    game.ranks &= !handled.0;
    let mut engine = RulesEngine {
        game: &mut game,
        level,
        rules: level.rules(),
        table: &mut table_commands,
        cues: &mut cues,
        events: VecDeque::new(),
        work: 0,
    };
    engine.begin_turn();
    for fired in fired.read() {
        match parts.get(fired.part) {
            Ok(index) => engine.hit(&level.parts()[index.0], fired.score),
            Err(_) => {
                let ball = fired.ball.and_then(|ball| balls.get(ball).ok());
                engine.hit_hosts_part(fired.score, ball.map_or(level.size() / 2.0, |at| at.0));
            }
        }
    }
    for button in [Button::Left, Button::Right].into_iter().filter(|&it| buttons.just_pressed(it)) {
        engine.change_lanes(button);
    }
    if buttons.nudge().is_some() {
        engine.nudge();
    }
    lost.read().for_each(|lost| engine.lose(lost));
    if let Some(seconds) = beat.seconds() {
        engine.steady(seconds);
        engine.run_modes(seconds);
        engine.run_goals(seconds);
        engine.run_turn(seconds);
    }
    engine.count_balls();

    if engine.work > 0 {
        table_commands.switch_parts(level, |part| game.is_powered(part));
    }
    table_commands.finish(level);
}

/// Makes a table that has just been built agree with the game.
pub(super) fn switch_parts(game: Res<Game>, table: Res<Table>, mut table_commands: TableCommands) {
    table_commands.switch_parts(table.level(), |part| game.is_powered(part));
    table_commands.raise_parts(table.level());
}

impl RulesEngine<'_, '_, '_> {
    fn hit(&mut self, part: &Part, score: u64) {
        if !self.game.is_live() {
            return;
        }
        let before = self.game.score();
        self.table.note_hit(self.level);
        self.score(score);
        if part.kind.switching() == Switching::OffWhenFired {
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

    /// A part that is not in the level scores, but no rule can name it.
    fn hit_hosts_part(&mut self, points: u64, at: DVec2) {
        if self.game.is_live() && points > 0 {
            self.score(points);
            self.cue(Cue::Scored { points, at });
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
