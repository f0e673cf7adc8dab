//! The keys of one rule.

use crate::{
    format::{
        keys,
        numbers::{self, Amount, Change, Count, Few, Score, Seconds},
        values::*,
    },
    level::rules::{Jingle, Moment, Press},
};

keys! {
    /// When this happens, if that holds, do these. All the rules for one event test their
    /// conditions before any of them acts.
    struct Rule {
        /// A name of its own, for the debugger and reports.
        id: Option<Id>,
        /// It acts this long after its event. If its mode or its turn ends first, it only puts things
        /// back, at once.
        after: Option<numbers::Moment>,
        when: When = {},
        r#if: If = {},
        r#do: Do = {},
    }

    /// The events that set a rule off. Any one will do.
    struct When {
        /// One of these scoring parts is hit.
        hit: Ids,
        /// One of these banks, sequences, combos or groups is completed.
        complete: Ids,
        /// A lit shot of one of these groups is made.
        shot: Ids,
        /// One of these modes starts.
        start: Ids,
        /// One of these modes ends, for any reason.
        stop: Ids,
        /// The time of one of these modes runs out.
        timeout: Ids,
        /// One of these counters changes.
        change: Ids,
        /// The player presses one of these buttons.
        button: Option<Several<Choice<Press>>>,
        /// Its conditions have held for this long again.
        every: Option<numbers::Moment>,
        /// The game reaches one of these points. `drain` is the end of a turn, before its bonus.
        event: Option<Several<Choice<Moment>>>,
    }

    /// What must hold for a rule to act. All of it must. `score`, `ball`, `player` and
    /// `balls_in_play` can be tested as counters are.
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
        /// Counters are exactly these numbers.
        equal: ByCounter<Amount>,
        /// Whether more than one ball is in play.
        multiball: Option<bool>,
    }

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

    /// Something to achieve, which the game remembers for each table.
    struct Goal {
        /// What it is remembered by.
        id: Id,
        /// What the player reads, as in "Wake the kraken".
        title: String,
        when: When = {},
        r#if: If = {},
    }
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
