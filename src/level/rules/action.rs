//! Actions: what a rule does.
//!
//! An action is declared here, carried out in `game/rules.rs`, and followed by `check` in
//! `lab/check/rules/possible.rs`. The compiler asks for a new one in each.

use bevy::color::Srgba;

use super::{
    Counter, Light, Message, Operand, Quantity,
    references::{BLINKABLE, SAUCER},
};
use crate::{
    format::{
        Problem,
        ids::{ClipId, CounterId, FeatureId, GoalId, ModeId, PartId, ShowId},
        keys,
        numbers::{Amount, Change, Count, Few, MoreSeconds, OrCounter, Score, Seconds},
        values::*,
    },
    media::audio::Jingle,
    parts::kind::{Builder, Wanted},
};

keys! {
    /// What a rule does, in the order of these keys. A counter's id can stand for any of the numbers.
    struct Do {
        /// Adds to the score.
        score: Option<OrCounter<Score>> => "score #",
        /// Multiplies that by this counter.
        times: Option<Id> => "multiply that by {number}",
        /// Scores the number in this counter, as for a jackpot. A hurry-up scores only if it is
        /// running, and then stops.
        collect: Option<Id> => "collect {counter combo award}",
        /// Adds to the bonus, which is paid when the ball drains.
        bonus: Option<OrCounter<Score>> => "add # to the bonus",
        /// Adds to the bonus's multiplier, which starts each ball at 1.
        multiplier: Option<OrCounter<Few>> => "add # to the bonus multiplier",
        /// Multiplies every later score of this ball by so much, but for the bonus.
        playfield: Option<OrCounter<Count>> => "multiply this ball's scores by #",
        /// Sets counters, as in `{ locks = 0 }`.
        set: ById<OrCounter<Amount>> => "set {counter} to #",
        /// Adds to counters, as in `{ locks = 1 }`. A minus sign before an id takes its number away.
        add: ById<OrCounter<Change>> => "add # to {counter}",
        /// Turns parts off. A bank's id stands for its parts.
        off: Ids => "turn {part bank} off",
        /// Turns them on.
        on: Ids => "turn {part bank} on",
        /// Turns them on, blinking.
        blink: Ids => "blink {lamp scoring}",
        /// Gives lamps the colours that they shine in, as in `{ arrow = "#ff0000" }`.
        color: ById<Srgba> => "colour {lamp scoring} #",
        /// Resets banks, and darkens groups.
        reset: Ids => "reset {bank group}",
        /// Lights groups afresh.
        light: Ids => "light {group}",
        /// Stops modes.
        stop: Ids => "stop {mode}",
        /// Starts modes. One that is running gets its full time again.
        start: Ids => "start {mode}",
        /// Adds seconds to the clocks of running modes, as in `{ storm = 5 }`.
        add_time: ById<OrCounter<MoreSeconds>> => "add # to the clock of {timed}",
        /// Stops the clocks of running modes.
        pause: Ids => "pause {timed}",
        /// Lets them go on.
        resume: Ids => "resume {timed}",
        /// Gives a prize of each of these awards.
        award: Ids => "give a prize of {award}",
        /// Keeps the ball that is in this saucer until a rule ejects it, or for 30 s.
        hold: Option<Id> => "hold the ball in {saucer}",
        /// Kicks the ball out of this saucer now.
        eject: Option<Id> => "eject the ball from {saucer}",
        /// Locks the ball that is in this saucer, and serves another.
        lock: Option<Id> => "lock the ball in {saucer}",
        /// Sets free the balls that are locked in this saucer.
        release: Option<Id> => "release the balls in {saucer}",
        /// Shoots so many more balls into play.
        add_balls: Option<OrCounter<Few>> => "add # more balls",
        /// Gives back the balls that drain in this time.
        ball_save: Option<OrCounter<Seconds>> => "save the ball for #",
        /// Lets the player shoot again.
        extra_ball: bool = false => "give an extra ball",
        /// Shows a message on the backglass. A counter's id in braces shows its number, and
        /// `{points}` what this rule has scored.
        say: Option<Words> => "say #",
        /// Plays a jingle.
        sound: Option<Choice<Jingle>> => "play the jingle #",
        /// Plays a `[[clip]]`, or a `[[music]]` once through.
        play: Option<Id> => "play the clip {clip}",
        /// Plays a show, in place of the jingle's.
        show: Option<Id> => "play the show {show}",
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Action {
    Score {
        points: Operand,
        times: Option<Quantity>,
    },
    Collect(CounterId),
    Bonus(Operand),
    Multiplier(Operand),
    Playfield(Operand),
    Set(CounterId, Operand),
    Add(CounterId, Operand),
    Switch(PartId, Light),
    Color(PartId, Srgba),
    Reset(FeatureId),
    Light(FeatureId),
    Stop(ModeId),
    Start(ModeId),
    AddTime(ModeId, Operand),
    /// Stops a mode's clock (true), or lets it go on.
    Pause(ModeId, bool),
    Award(CounterId),
    Hold(PartId),
    Eject(PartId),
    Lock(PartId),
    Release(PartId),
    AddBalls(Operand),
    BallSave(Operand),
    ExtraBall,
    Say(Message),
    Sound(Jingle),
    Play(ClipId),
    Show(ShowId),
    MeetGoal(GoalId),
}

impl Builder {
    pub(super) fn actions(&mut self, keys: &Do) -> Vec<Action> {
        if let (Some(times), None) = (&keys.times, &keys.score) {
            let problem = Problem::at(times.span.clone(), "`times` has no `score` to multiply");
            self.note_if_sound(problem.with_help("add `do.score = 1000`"));
        }
        let times = keys.times.as_ref().map(|id| self.quantity(id));
        let points = keys.score.as_ref().map(|score| self.operand(score));
        let mut all = Vec::from_iter(points.map(|points| Action::Score { points, times }));
        all.extend(keys.collect.as_ref().map(|id| Action::Collect(self.counter_id(id))));
        all.extend(keys.bonus.as_ref().map(|bonus| Action::Bonus(self.operand(bonus))));
        all.extend(keys.multiplier.as_ref().map(|more| Action::Multiplier(self.operand(more))));
        all.extend(keys.playfield.as_ref().map(|times| Action::Playfield(self.operand(times))));
        for (id, number) in &keys.set.0 {
            all.push(Action::Set(self.counter_id(id), self.operand(number)));
        }
        for (id, change) in &keys.add.0 {
            all.push(Action::Add(self.counter_id(id), self.change(change)));
        }
        for (parts, light) in
            [(&keys.off, Light::Off), (&keys.on, Light::On), (&keys.blink, Light::Blinking)]
        {
            all.extend(
                self.parts_in(parts, Wanted::Switchable)
                    .into_iter()
                    .map(|part| Action::Switch(part, light)),
            );
        }
        for (id, color) in &keys.color.0 {
            let lamps = self.refer_to_parts(id, BLINKABLE);
            all.extend(lamps.into_iter().map(|lamp| Action::Color(lamp, *color)));
        }
        all.extend(self.ids_in(&keys.reset, Wanted::BankOrGroup).map(FeatureId).map(Action::Reset));
        all.extend(self.ids_in(&keys.light, Wanted::Group).map(FeatureId).map(Action::Light));
        all.extend(self.modes_in(&keys.stop).map(Action::Stop));
        all.extend(self.modes_in(&keys.start).map(Action::Start));
        for (id, seconds) in &keys.add_time.0 {
            all.push(Action::AddTime(
                ModeId(self.refer(id, Wanted::TimedMode)),
                self.change(seconds),
            ));
        }
        for (modes, is_paused) in [(&keys.pause, true), (&keys.resume, false)] {
            all.extend(
                self.ids_in(modes, Wanted::TimedMode)
                    .map(|id| Action::Pause(ModeId(id), is_paused)),
            );
        }
        all.extend(self.ids_in(&keys.award, Wanted::Award).map(CounterId).map(Action::Award));
        let of_saucers = [Action::Hold, Action::Eject, Action::Lock, Action::Release];
        for (id, action) in
            [&keys.hold, &keys.eject, &keys.lock, &keys.release].iter().zip(of_saucers)
        {
            all.extend(id.iter().flat_map(|id| self.refer_to_parts(id, SAUCER)).map(action));
        }
        all.extend(keys.add_balls.as_ref().map(|balls| Action::AddBalls(self.operand(balls))));
        all.extend(keys.ball_save.as_ref().map(|seconds| Action::BallSave(self.operand(seconds))));
        all.extend(keys.extra_ball.then_some(Action::ExtraBall));
        all.extend(keys.say.as_ref().map(|words| Action::Say(self.message(words, true))));
        all.extend(keys.sound.map(|jingle| Action::Sound(jingle.0)));
        all.extend(keys.play.as_ref().map(|id| Action::Play(ClipId(self.refer(id, Wanted::Clip)))));
        all.extend(keys.show.as_ref().map(|id| Action::Show(ShowId(self.refer(id, Wanted::Show)))));
        all
    }
}

impl Action {
    /// Whether it earns the player something, which a turn that has tilted cannot. The other actions
    /// still work then, so that rules can tidy up as their modes end.
    pub fn is_progress(&self, counters: &[Counter]) -> bool {
        matches!(self, Self::Bonus(_) | Self::Multiplier(_) | Self::Award(_) | Self::MeetGoal(_))
            || matches!(self, Self::Add(_, more) if more.may_be_positive())
            || matches!(self, Self::Set(..)) && !self.resets_counter(counters)
    }

    /// Whether it sets a counter to 0, or to what that starts at.
    fn resets_counter(&self, counters: &[Counter]) -> bool {
        let Self::Set(id, Operand::Fixed(number)) = self else { return false };
        let number = *number as u64;
        number == 0 || counters.iter().any(|counter| counter.id == *id && counter.start == number)
    }

    /// Whether it only undoes something, as a delayed rule may still do when it is cut short.
    pub fn only_undoes(&self, counters: &[Counter]) -> bool {
        matches!(self, Self::Reset(_) | Self::Stop(_) | Self::Eject(_) | Self::Pause(_, false))
            || *self == Self::Playfield(Operand::Fixed(1.0))
            || self.resets_counter(counters)
    }

    /// The key of an action that gives balls, which a turn that has tilted or ended cannot have.
    pub fn key_that_gives_balls(&self) -> Option<&'static str> {
        match self {
            Self::Lock(_) => Some("lock"),
            Self::Release(_) => Some("release"),
            Self::AddBalls(_) => Some("add_balls"),
            Self::BallSave(_) => Some("ball_save"),
            Self::ExtraBall => Some("extra_ball"),
            Self::Score { .. }
            | Self::Collect(_)
            | Self::Playfield(_)
            | Self::Light(_)
            | Self::Award(_)
            | Self::Hold(_)
            | Self::Eject(_)
            | Self::Bonus(_)
            | Self::Multiplier(_)
            | Self::Set(..)
            | Self::Add(..)
            | Self::Switch(..)
            | Self::Color(..)
            | Self::AddTime(..)
            | Self::Pause(..)
            | Self::Reset(_)
            | Self::Stop(_)
            | Self::Start(_)
            | Self::Say(_)
            | Self::Play(_)
            | Self::Show(_)
            | Self::MeetGoal(_)
            | Self::Sound(_) => None,
        }
    }
}
