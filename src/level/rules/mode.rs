//! Modes: states that rules start and stop.

use bevy::color::Srgba;

use super::{
    Lasts, Message,
    references::BLINKABLE,
    rule::{Each, RuleKeys},
};
use crate::{
    format::{
        At, Problem, Repeated,
        ids::{CounterId, FeatureId, ModeId, MusicId, PartId, ShowId, Span},
        keys,
        numbers::{Count, Score, Seconds},
        values::*,
    },
    parts::kind::{Builder, Wanted},
};

keys! {
    /// A state that rules start and stop. Any number run at once. One with `seconds` and no `goal` is
    /// a plain timer. Each `[[mode.rule]]` under it acts only while it runs, and as it ends.
    struct ModeKeys(_repeats: Each) {
        /// Its name, for rules.
        id: Id,
        /// Announced when it starts, and shown while it runs.
        title: Option<String>,
        /// What the backglass tells the player to do, unless a newer mode or one with a title says.
        /// A counter's id in braces, as in `{locks}`, shows its number.
        goal: Option<Words>,
        /// It times out after so long. Its id is then also a number: the seconds on its clock.
        seconds: Option<Seconds>,
        /// How much longer it runs once its clock shows 0, so that a shot on its way still counts.
        grace: Seconds = 0,
        /// Whether its clock waits while the only ball is held or on the plunger. It follows
        /// `clocks_wait` in `[game]`, unless this is given or the mode's end ejects a ball.
        waits: Option<bool>,
        /// The longest that it runs.
        lasts: Choice<Lasts> = "ball",
        /// Lamps and scoring parts that blink while it runs.
        blink: Ids => "{lamp scoring}",
        /// What those, and the lamps of its groups, shine in. A lamp that several modes blink shows each
        /// one's colour in turn.
        color: Option<Srgba>,
        /// Groups that light as it starts, and go dark as it ends.
        light: Ids => "{group}",
        /// Makes it a hurry-up. Its id is then also a counter, which falls from this as its
        /// `seconds` pass.
        worth: Option<At<Score>>,
        /// What a hurry-up has fallen to when it times out.
        falls_to: Score = 0,
        /// Multiplies every score but the bonus while it runs.
        playfield: Count = 1,
        /// The `[[music]]` that plays while it is the newest mode with any.
        music: Option<Id> => "{music}",
        /// A show that repeats while it runs.
        show: Option<Id> => "{show}",
        rule: Repeated<RuleKeys>,
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Mode {
    pub id: ModeId,
    pub span: Span,
    pub title: Option<String>,
    /// What the player is told to do. Its key is `goal`.
    pub hint: Option<Message>,
    pub seconds: Option<f64>,
    pub grace: f64,
    /// Whether its clock waits while the only ball is held or on the plunger.
    pub waits: bool,
    pub lasts: Lasts,
    pub blink: Vec<PartId>,
    pub color: Option<Srgba>,
    /// The groups that are lit while it runs.
    pub groups: Vec<FeatureId>,
    /// A hurry-up's worth as it starts, and as it times out.
    pub worth: Option<[u64; 2]>,
    pub playfield: u64,
    pub music: Option<MusicId>,
    pub show: Option<ShowId>,
}

impl Mode {
    /// The counter that holds a hurry-up's worth.
    pub fn counter(&self) -> CounterId {
        CounterId(self.id.0.clone())
    }
}

impl Builder {
    pub(super) fn mode(&mut self, keys: &ModeKeys, usually_waits: bool) -> Mode {
        if let (Some(worth), None) = (&keys.worth, keys.seconds) {
            let problem = Problem::at(worth.span.clone(), "a hurry-up needs `seconds` to fall in");
            self.note_if_sound(problem.with_help("add `seconds = 15`"));
        }
        Mode {
            id: ModeId(keys.id.value.clone()),
            span: Span(keys.id.span.clone()),
            title: keys.title.clone(),
            hint: keys.goal.as_ref().map(|words| self.message(words, false)),
            seconds: keys.seconds.map(|seconds| seconds.0),
            grace: keys.grace.0,
            waits: keys.seconds.is_some() && keys.waits.unwrap_or(usually_waits),
            color: keys.color,
            lasts: keys.lasts.0,
            blink: self.parts_in(&keys.blink, BLINKABLE),
            groups: self.ids_in(&keys.light, Wanted::Group).map(FeatureId).collect(),
            worth: keys.worth.as_ref().map(|first| [first.0, keys.falls_to.0]),
            playfield: keys.playfield.0,
            music: keys.music.as_ref().map(|id| MusicId(self.refer(id, Wanted::Music))),
            show: keys.show.as_ref().map(|id| ShowId(self.refer(id, Wanted::Show))),
        }
    }
}
