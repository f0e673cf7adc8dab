//! The keys of a table's rules.

use crate::{
    format::{
        At, Entry, keys,
        numbers::{Amount, Change, Few, Score, Seconds},
        values::*,
    },
    level::rules::{Jingle, Lasts, Moment},
};

keys! {
    struct RuleLists {
        bank: Vec<Entry<Bank>>,
        sequence: Vec<Entry<Sequence>>,
        counter: Vec<Entry<Counter>>,
        mode: Vec<Entry<Mode>>,
        rule: Vec<Entry<Rule>>,
    }

    /// Parts to be hit in any order. Each lights up or drops when hit, and the last completes it.
    struct Bank {
        /// Its name, for rules.
        id: Id,
        /// Its scoring parts.
        parts: Several<Id>,
        /// Whether the flipper buttons shift its lights along.
        lane_change: bool = false,
        /// Whether it resets itself when complete. If not, a rule must.
        resets: bool = true,
        /// How long its progress is kept.
        lasts: Choice<Lasts> = "game",
        /// What completing it is worth.
        score: Score = 0,
    }

    /// Parts to be hit in order, such as a loop or a combination. Other hits may come between.
    struct Sequence {
        /// Its name, for rules.
        id: Id,
        /// Its steps.
        parts: Several<Id>,
        /// The most time from one step to the next.
        within: Seconds = 4,
        /// What completing it is worth.
        score: Score = 0,
    }

    /// A whole number that each player has. It starts at 0, and never goes below.
    struct Counter {
        /// Its name, for rules and lamps.
        id: Id,
        /// When it goes back to 0.
        lasts: Choice<Lasts> = "game",
    }

    /// A state that rules start and stop. One with `seconds` and no `goal` is a plain timer.
    struct Mode {
        /// Its name, for rules.
        id: Id,
        /// Announced when it starts, and shown while it runs.
        title: Option<String>,
        /// What the backglass tells the player to do, unless a newer mode or one with a title says.
        /// A counter's id in braces, as in `{locks}`, shows its number.
        goal: Option<At<String>>,
        /// It times out after so long.
        seconds: Option<Seconds>,
        /// The longest that it runs.
        lasts: Choice<Lasts> = "ball",
        /// Lamps and scoring parts that blink while it runs.
        blink: Ids,
    }

    /// When this happens, if that holds, do these. All the rules for one event test their
    /// conditions before any of them acts.
    struct Rule {
        when: When = {},
        r#if: If = {},
        r#do: Do = {},
    }

    /// The events that set a rule off. Any one will do.
    struct When {
        /// One of these scoring parts is hit.
        hit: Ids,
        /// One of these banks or sequences is completed.
        complete: Ids,
        /// One of these modes starts.
        start: Ids,
        /// One of these modes ends, for any reason.
        stop: Ids,
        /// The time of one of these modes runs out.
        timeout: Ids,
        /// One of these counters changes.
        change: Ids,
        /// The game reaches one of these points. `drain` is the end of a turn, before its bonus.
        event: Option<Several<Choice<Moment>>>,
    }

    /// What must hold for a rule to act. All of it must.
    struct If {
        /// These modes are running.
        during: Ids,
        /// These modes are not.
        outside: Ids,
        /// Rules have left these parts on or blinking.
        on: Ids,
        /// These parts are off.
        off: Ids,
        /// Counters are at least these numbers, as in `{ locks = 2 }`.
        at_least: ByCounter<Amount>,
        /// Counters are under these numbers.
        below: ByCounter<Amount>,
        /// Whether more than one ball is in play.
        multiball: Option<bool>,
    }

    /// What a rule does, in the order of these keys.
    struct Do {
        /// Adds to the score.
        score: Option<Score>,
        /// Multiplies that by this counter.
        times: Option<Id>,
        /// Adds to the bonus, which is paid when the ball drains.
        bonus: Option<Score>,
        /// Adds to the bonus's multiplier, which starts each ball at 1.
        multiplier: Option<Few>,
        /// Sets counters, as in `{ locks = 0 }`.
        set: ByCounter<Amount>,
        /// Adds to counters, as in `{ locks = 1 }`.
        add: ByCounter<Change>,
        /// Turns off lamps, walls, magnets and kickbacks.
        off: Ids,
        /// Turns them on.
        on: Ids,
        /// Turns them on, blinking.
        blink: Ids,
        /// Resets banks.
        reset: Ids,
        /// Stops modes.
        stop: Ids,
        /// Starts modes. One that is running gets its full time again.
        start: Ids,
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
        /// Shows a message on the backglass. A counter's id in braces shows its number.
        say: Option<At<String>>,
        /// Plays a jingle.
        sound: Option<Choice<Jingle>>,
    }
}

impl Named for Lasts {
    const NAMES: &[(&str, Self)] =
        &[("game", Self::Game), ("ball", Self::Ball), ("multiball", Self::Multiball)];
}

impl Named for Moment {
    const NAMES: &[(&str, Self)] = &[
        ("game_start", Self::GameStart),
        ("ball_start", Self::BallStart),
        ("skill_shot", Self::SkillShot),
        ("multiball_end", Self::MultiballEnd),
        ("tilt", Self::Tilt),
        ("drain", Self::Drain),
    ];
}

impl Named for Jingle {
    const NAMES: &[(&str, Self)] = &[
        ("chime", Self::Chime),
        ("award", Self::Award),
        ("jackpot", Self::Jackpot),
        ("fanfare", Self::Fanfare),
        ("alarm", Self::Alarm),
        ("lament", Self::Lament),
    ];
}
