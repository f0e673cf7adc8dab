//! Actions: what a rule does.
//!
//! An action is declared here, carried out in `game/rules.rs`, and followed by `check` in
//! `lab/check/rules/possible.rs`. The compiler asks for a new one in each.

use super::{
    Counter, Light, Message,
    references::{PART, SAUCER},
};
use crate::{
    format::{
        Problem,
        ids::{ClipId, CounterId, FeatureId, GoalId, ModeId, PartId, ShowId},
        keys,
        numbers::{Amount, Change, Count, Few, Score, Seconds},
        values::*,
    },
    media::audio::Jingle,
    parts::kind::{Builder, Wanted},
};

keys! {
    /// What a rule does, in the order of these keys.
    struct Do {
        /// Adds to the score.
        score: Option<Score>,
        /// Multiplies that by this counter.
        times: Option<Id>,
        /// Scores the number in this counter, as for a jackpot. A hurry-up scores only if it is
        /// running, and then stops.
        collect: Option<Id>,
        /// Adds to the bonus, which is paid when the ball drains.
        bonus: Option<Score>,
        /// Adds to the bonus's multiplier, which starts each ball at 1.
        multiplier: Option<Few>,
        /// Multiplies every later score of this ball by so much, but for the bonus.
        playfield: Option<Count>,
        /// Sets counters, as in `{ locks = 0 }`.
        set: ByCounter<Amount>,
        /// Adds to counters, as in `{ locks = 1 }`.
        add: ByCounter<Change>,
        /// Turns parts off.
        off: Ids,
        /// Turns them on.
        on: Ids,
        /// Turns them on, blinking.
        blink: Ids,
        /// Resets banks, and darkens groups.
        reset: Ids,
        /// Lights groups afresh.
        light: Ids,
        /// Stops modes.
        stop: Ids,
        /// Starts modes. One that is running gets its full time again.
        start: Ids,
        /// Gives a prize of each of these awards.
        award: Ids,
        /// Keeps the ball that is in this saucer until a rule ejects it, or for 30 s.
        hold: Option<Id>,
        /// Kicks the ball out of this saucer now.
        eject: Option<Id>,
        /// Locks the ball that is in this saucer, and serves another.
        lock: Option<Id>,
        /// Sets free the balls that are locked in this saucer.
        release: Option<Id>,
        /// Shoots so many more balls into play.
        add_balls: Option<Few>,
        /// Gives back the balls that drain in this time.
        ball_save: Option<Seconds>,
        /// Lets the player shoot again.
        extra_ball: bool = false,
        /// Shows a message on the backglass. A counter's id in braces shows its number, and
        /// `{points}` what this rule has scored.
        say: Option<Words>,
        /// Plays a jingle.
        sound: Option<Choice<Jingle>>,
        /// Plays a `[[clip]]`.
        play: Option<Id>,
        /// Plays a show, in place of the jingle's.
        show: Option<Id>,
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Action {
    Score { points: u64, times: Option<CounterId> },
    Collect(CounterId),
    Bonus(u64),
    Multiplier(u32),
    Playfield(u64),
    Set(CounterId, u64),
    Add(CounterId, i64),
    Switch(PartId, Light),
    Reset(FeatureId),
    Light(FeatureId),
    Stop(ModeId),
    Start(ModeId),
    Award(CounterId),
    Hold(PartId),
    Eject(PartId),
    Lock(PartId),
    Release(PartId),
    AddBalls(u32),
    BallSave(f64),
    ExtraBall,
    Say(Message),
    Sound(Jingle),
    Play(ClipId),
    Show(ShowId),
    MeetGoal(GoalId),
}

impl Builder {
    pub(super) fn actions(&mut self, keys: &Do) -> Vec<Action> {
        if let (Some(times), None) = (&keys.times, keys.score) {
            let problem = Problem::at(times.span.clone(), "`times` has no `score` to multiply");
            self.note_if_sound(problem.with_help("add `do.score = 1000`"));
        }
        let times = keys.times.as_ref().map(|id| self.counter_id(id));
        let mut all =
            Vec::from_iter(keys.score.map(|score| Action::Score { points: score.0, times }));
        all.extend(keys.collect.as_ref().map(|id| Action::Collect(self.counter_id(id))));
        all.extend(keys.bonus.map(|bonus| Action::Bonus(bonus.0)));
        all.extend(keys.multiplier.map(|more| Action::Multiplier(more.0 as u32)));
        all.extend(keys.playfield.map(|times| Action::Playfield(times.0)));
        all.extend(
            keys.set.0.iter().map(|(id, number)| Action::Set(self.counter_id(id), number.0)),
        );
        all.extend(
            keys.add.0.iter().map(|(id, change)| Action::Add(self.counter_id(id), change.0)),
        );
        for (parts, light) in
            [(&keys.off, Light::Off), (&keys.on, Light::On), (&keys.blink, Light::Blinking)]
        {
            all.extend(
                self.parts_in(parts, PART).into_iter().map(|part| Action::Switch(part, light)),
            );
        }
        all.extend(self.ids_in(&keys.reset, Wanted::BankOrGroup).map(FeatureId).map(Action::Reset));
        all.extend(self.ids_in(&keys.light, Wanted::Group).map(FeatureId).map(Action::Light));
        all.extend(self.modes_in(&keys.stop).map(Action::Stop));
        all.extend(self.modes_in(&keys.start).map(Action::Start));
        all.extend(self.ids_in(&keys.award, Wanted::Award).map(CounterId).map(Action::Award));
        let of_saucers = [Action::Hold, Action::Eject, Action::Lock, Action::Release];
        for (id, action) in
            [&keys.hold, &keys.eject, &keys.lock, &keys.release].iter().zip(of_saucers)
        {
            all.extend(id.iter().flat_map(|id| self.refer_to_parts(id, SAUCER)).map(action));
        }
        all.extend(keys.add_balls.map(|balls| Action::AddBalls(balls.0 as u32)));
        all.extend(keys.ball_save.map(|seconds| Action::BallSave(seconds.0)));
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
        matches!(
            self,
            Self::Bonus(_)
                | Self::Multiplier(_)
                | Self::Add(_, 1..)
                | Self::Award(_)
                | Self::MeetGoal(_)
        ) || matches!(self, Self::Set(..)) && !self.resets_counter(counters)
    }

    /// Whether it sets a counter to 0, or to what that starts at.
    fn resets_counter(&self, counters: &[Counter]) -> bool {
        let Self::Set(id, number) = self else { return false };
        *number == 0 || counters.iter().any(|counter| counter.id == *id && counter.start == *number)
    }

    /// Whether it only undoes something, as a delayed rule may still do when it is cut short.
    pub fn only_undoes(&self, counters: &[Counter]) -> bool {
        matches!(self, Self::Reset(_) | Self::Stop(_) | Self::Eject(_) | Self::Playfield(1))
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
