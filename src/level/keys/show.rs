//! The keys of light shows, and of the rule card.

use bevy::color::Srgba;

use crate::{
    format::{At, Entry, keys, numbers::*, values::*},
    level::show::{Animation, Gesture, Occasion, Pattern},
};

keys! {
    struct ShowLists {
        show: Vec<Entry<Show>>,
        card: Vec<Entry<Card>>,
    }

    /// What the lamps, the figures and the display do for a time. A rule's `show` plays it once, and
    /// a mode's repeats it. It changes nothing in the game.
    struct Show {
        /// Its name, for rules and modes.
        id: Id,
        /// It also plays with these jingles, or in attract mode, in place of the built-in show.
        with: Option<Several<Choice<Occasion>>>,
        /// How long it lasts.
        seconds: Moment = 2,
        /// A message that comes with it interrupts those of a lower priority. A plain one has 0.
        priority: Few = 5,
        /// What the display shows behind that message.
        animation: Option<Choice<Animation>>,
        /// Pictures that the display shows in turn, beside that message. Each line is a row of dots:
        /// `#` is bright, `+` is dim, and anything else is dark.
        frames: Option<Several<At<String>>>,
        /// How long each of its `frames` is shown.
        frame_time: Moment = 0.2,
        /// How far the general lighting dims.
        dim: Share = 0,
        /// How hard the gamepad and the picture shake as it starts.
        rumble: Share = 0,
        lights: Vec<Entry<Lights>>,
        moves: Vec<Entry<Move>>,
    }

    /// A pattern over some lamps. A later one shows over an earlier.
    struct Lights(timing: Timing) {
        /// The lamps and scoring parts, in order. It takes them all, unless this is given.
        lamps: Ids => "{lamp scoring}",
        /// `chase` runs along the list, `sweep` crosses the table, and `burst` spreads from the middle.
        pattern: Choice<Pattern> = "flash",
        /// How long the pattern takes to repeat.
        period: Period = 0.6,
        /// The way that a sweep goes.
        direction: Heading = -90,
        /// What the lamps shine in, in place of their own colours.
        color: Option<Srgba>,
    }

    /// A movement of a figure or a toy. A toy's is only seen, and a ball does not meet it.
    struct Move(timing: Timing) {
        /// The figures or the toys.
        figure: Several<Id> => "{figure toy}",
        /// What it does before it comes back to rest. `open` flattens it to its pivot, as an eyelid.
        motion: Choice<Gesture> = "shake",
        /// How far a `slide` goes.
        by: Offset = [0, -20],
    }

    struct Timing {
        /// When in the show it starts.
        from: Seconds = 0,
        /// How long it lasts: to the end of the show, unless given.
        seconds: Option<Moment>,
    }

    /// A line of the rule card. Its number marks its shots on the playfield.
    struct Card {
        /// What to do, and what that wins.
        words: String,
        /// The parts to mark.
        shots: Ids => "{part}",
    }
}

impl Named for Pattern {
    const NAMES: &[(&str, Self)] = &[
        ("flash", Self::Flash),
        ("chase", Self::Chase),
        ("sweep", Self::Sweep),
        ("burst", Self::Burst),
        ("sparkle", Self::Sparkle),
        ("glow", Self::Glow),
        ("on", Self::On),
    ];
}

impl Named for Gesture {
    const NAMES: &[(&str, Self)] = &[
        ("shake", Self::Shake),
        ("spin", Self::Spin),
        ("swell", Self::Swell),
        ("open", Self::Open),
        ("slide", Self::Slide),
        ("appear", Self::Appear),
    ];
}

impl Named for Animation {
    const NAMES: &[(&str, Self)] = &[
        ("rays", Self::Rays),
        ("rings", Self::Rings),
        ("stars", Self::Stars),
        ("waves", Self::Waves),
        ("chevrons", Self::Chevrons),
        ("flames", Self::Flames),
    ];
}
