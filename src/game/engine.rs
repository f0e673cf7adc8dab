//! The rules engine, which answers what the table did in a tick.

use std::{collections::VecDeque, fmt::Display};

use bevy::{ecs::system::SystemParam, math::DVec2, prelude::*};

use super::{Cue, Game, Journal, Phase, Tone};
use crate::{
    format::values::Named,
    level::{
        Jingle, Level,
        rules::{Event, Light, Press, Rules},
    },
    parts::{
        cabinet::{Beat, ButtonEdges},
        kind::{Part, Switching},
    },
    physics::{Button, Position},
    table::{Assisted, BallLost, Fired, PartIndex, Table, TableCommands},
};

/// The game and the table, in one tick. The other files of this module give it its methods.
pub(super) struct RulesEngine<'a, 'w, 's> {
    pub game: &'a mut Game,
    pub level: &'a Level,
    pub rules: &'a Rules,
    pub table: &'a mut TableCommands<'w, 's>,
    cues: &'a mut Messages<Cue>,
    pub journal: Option<&'a mut Journal>,
    /// The events that the rules have not yet answered.
    pub events: VecDeque<Event>,
    /// How much the rules have done in this tick.
    pub work: usize,
    /// Whether the event that is being answered is the tilt itself.
    pub is_answering_tilt: bool,
}

/// All that a [`RulesEngine`] borrows.
#[derive(SystemParam)]
pub(super) struct GameAndTable<'w, 's> {
    game: Option<ResMut<'w, Game>>,
    table: Res<'w, Table>,
    cues: ResMut<'w, Messages<Cue>>,
    journal: Option<ResMut<'w, Journal>>,
    commands: TableCommands<'w, 's>,
}

impl GameAndTable<'_, '_> {
    /// Gives the engine some `work`, unless no game is going on, and then makes the table agree.
    pub fn run(&mut self, work: impl FnOnce(&mut RulesEngine)) {
        let Some(game) = self.game.as_deref_mut().filter(|game| game.phase != Phase::Over) else {
            return;
        };
        let level = self.table.level();
        let mut engine = RulesEngine {
            game,
            level,
            rules: level.rules(),
            table: &mut self.commands,
            cues: &mut self.cues,
            journal: self.journal.as_deref_mut(),
            events: VecDeque::new(),
            work: 0,
            is_answering_tilt: false,
        };
        engine.begin_turn();
        work(&mut engine);
        engine.count_balls();
        if engine.work > 0 {
            self.commands.switch_parts(level, |part| game.is_powered(part));
        }
        self.commands.finish(level);
    }
}

pub(super) fn run_rules(
    mut game: GameAndTable,
    (beat, buttons, assisted): (Res<Beat>, Res<ButtonEdges>, Res<Assisted>),
    (mut fired, mut lost): (MessageReader<Fired>, MessageReader<BallLost>),
    (parts, balls): (Query<&PartIndex>, Query<&Position>),
) {
    game.run(|engine| {
        let level = engine.level;
        engine.game.ranks &= !assisted.0;
        for fired in fired.read() {
            match parts.get(fired.part) {
                Ok(index) => engine.hit(&level.parts()[index.0], fired),
                Err(_) => {
                    let ball = fired.ball.and_then(|ball| balls.get(ball).ok());
                    engine.hit_hosts_part(fired.score, ball.map_or(level.size() / 2.0, |at| at.0));
                }
            }
        }
        for &(_, press) in Press::NAMES.iter().filter(|(_, press)| buttons.just_pressed(press.0)) {
            engine.press(press);
        }
        if buttons.nudge().is_some() {
            engine.nudge();
        }
        lost.read().for_each(|lost| engine.lose(lost));
        if let Some(seconds) = beat.seconds() {
            engine.steady(seconds);
            engine.run_modes(seconds);
            engine.run_banks_and_sequences(seconds);
            engine.run_shots(seconds);
            engine.run_timers(seconds);
            engine.run_clock(seconds);
            engine.run_turn(seconds);
        }
    });
}

/// Makes a table that has just been built agree with the game.
pub(super) fn switch_parts(game: Res<Game>, table: Res<Table>, mut table_commands: TableCommands) {
    table_commands.switch_parts(table.level(), |part| game.is_powered(part));
    table_commands.raise_parts(table.level());
}

impl RulesEngine<'_, '_, '_> {
    fn hit(&mut self, part: &Part, &Fired { score, is_coasting, .. }: &Fired) {
        // A spinner may still be turning from the last turn's ball.
        if !self.game.is_live() || is_coasting && !self.game.turn.is_launched {
            return;
        }
        let before = self.game.score();
        self.table.note_hit(self.level);
        self.score(score, &part.id);
        if part.kind.switching() == Switching::OffWhenFired {
            self.game.player_mut().switched.insert(part.id.clone(), Light::Off);
        }
        self.events.push_back(Event::Hit(part.id.clone()));
        if !is_coasting {
            self.launch(part);
            self.mark(part);
            self.advance_sequences(part);
            self.make_shot(part);
            self.extend_combos(part);
        }
        self.apply_rules();
        let points = self.game.score() - before;
        if points > 0 {
            self.cue(Cue::Scored { points, at: part.middle() });
        }
    }

    /// Scores a part that a host has added. No rule can name it.
    fn hit_hosts_part(&mut self, points: u64, at: DVec2) {
        if self.game.is_live() && points > 0 {
            let points = points.saturating_mul(self.game.playfield(self.rules));
            self.pay(points, &"other parts");
            self.cue(Cue::Scored { points, at });
        }
    }

    fn press(&mut self, press: Press) {
        let shifts = self.game.is_live() || self.table.behaviour.dead_flippers_shift_lanes();
        if shifts && press.0 != Button::Plunger {
            self.change_lanes(press.0);
            self.rotate_groups(press.0);
        }
        if self.rules.hears_buttons && self.game.is_live() {
            self.raise(Event::Pressed(press));
        }
    }

    /// Scores at the playfield's multiplier. The journal credits the points to `source`.
    pub fn score(&mut self, points: u64, source: &dyn Display) {
        if !self.is_forfeit() {
            self.pay(points.saturating_mul(self.game.playfield(self.rules)), source);
        }
    }

    /// Whether the turn has tilted or run out of time, after which nothing counts.
    pub fn is_forfeit(&self) -> bool {
        let turn = &self.game.turn;
        (turn.is_tilted || turn.is_out_of_time) && !self.table.behaviour.play_outlasts_tilt()
    }

    /// Whether the clocks of modes and of repeating rules are running.
    pub fn is_timing(&self) -> bool {
        self.game.is_timing() && !self.is_forfeit()
    }

    /// Scores `points` with no multiplier.
    pub fn pay(&mut self, points: u64, source: &dyn Display) {
        if !self.game.turn.is_tilted && points > 0 {
            self.game.player_mut().score = self.game.score().saturating_add(points);
            self.journal
                .iter_mut()
                .for_each(|journal| journal.count_points(source.to_string(), points));
        }
    }

    pub fn log(&mut self, tone: Tone, words: impl FnOnce(&Game) -> String) {
        if let Some(journal) = &mut self.journal {
            journal.write(tone, || words(self.game));
        }
    }

    pub fn cue(&mut self, cue: Cue) {
        if let Cue::Say(words) = &cue {
            self.log(Tone::Said, |_| format!("“{words}”"));
        }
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
