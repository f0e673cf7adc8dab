//! The keys of music and of recorded sounds.

use crate::{
    format::{At, Entry, keys, numbers::*, values::*},
    media::audio::{Effect, Instrument, Jingle, Kit},
};

keys! {
    /// How the table sounds.
    struct Sound {
        /// The `[[music]]` that plays unless a mode has its own.
        music: Option<Id> => "{music}",
        /// The set of built-in effects.
        effects: Choice<Kit> = "electronic",
    }

    struct SoundLists {
        music: Vec<Entry<Music>>,
        clip: Vec<Entry<Clip>>,
    }

    /// A piece that loops: `tracks` for the synthesiser, or a `file`. One piece gives way to another on
    /// its next beat.
    struct Music {
        /// Its name, for `[sound]` and for modes.
        id: Id,
        /// How fast it goes.
        tempo: Tempo = 120,
        /// A WAV, Ogg Vorbis, MP3 or FLAC file in the level's folder.
        file: Option<FileName>,
        tracks: Vec<Entry<Track>>,
    }

    /// One instrument's part. One that is shorter than the longest repeats, and must fit it evenly.
    struct Track {
        /// What plays it. Those from `kick` on are drums.
        instrument: Choice<Instrument>,
        /// Its steps: `c4` or `c4+e4` is played, `-` holds, and `.` rests. A drum takes `x`, or `o` for
        /// a soft hit. `|` ends a bar, and a bar of `%` repeats the last.
        notes: At<String>,
        /// How many steps make a beat.
        steps: Count = 2,
        /// How loud it is, against the others.
        volume: Share = 0.7,
        /// Where it is, from -1 at the left to 1 at the right.
        pan: Balance = 0,
        /// How loud its echo is.
        echo: Share = 0,
    }

    /// A recorded sound, for a rule's `play` or in place of built-in ones.
    struct Clip {
        /// Its name, for rules.
        id: Option<Id>,
        /// A WAV, Ogg Vorbis, MP3 or FLAC file in the level's folder.
        file: FileName,
        /// The effects and jingles that it is played in place of.
        replaces: Option<Several<Choice<Effect>>>,
    }
}

impl Named for Kit {
    const NAMES: &[(&str, Self)] = &[("electronic", Self::Electronic), ("chimes", Self::Chimes)];
}

impl Named for Instrument {
    const NAMES: &[(&str, Self)] = &[
        ("bass", Self::Bass),
        ("lead", Self::Lead),
        ("pad", Self::Pad),
        ("pluck", Self::Pluck),
        ("brass", Self::Brass),
        ("keys", Self::Keys),
        ("bell", Self::Bell),
        ("organ", Self::Organ),
        ("flute", Self::Flute),
        ("kick", Self::Kick),
        ("snare", Self::Snare),
        ("hat", Self::Hat),
        ("crash", Self::Crash),
        ("tom", Self::Tom),
        ("block", Self::Block),
    ];
}

impl Named for Effect {
    const NAMES: &[(&str, Self)] = &[
        ("flipper_up", Self::FlipperUp),
        ("flipper_down", Self::FlipperDown),
        ("bumper", Self::Bumper),
        ("slingshot", Self::Slingshot),
        ("plunger", Self::Plunger),
        ("target", Self::Target),
        ("drop_target", Self::DropTarget),
        ("lane", Self::Lane),
        ("spinner", Self::Spinner),
        ("saucer", Self::Saucer),
        ("kick", Self::Kick),
        ("ramp", Self::Ramp),
        ("rubber", Self::Rubber),
        ("metal", Self::Metal),
        ("clack", Self::Clack),
        ("nudge", Self::Nudge),
        ("drain", Self::Drain),
        ("chime", Self::Jingle(Jingle::Chime)),
        ("award", Self::Jingle(Jingle::Award)),
        ("jackpot", Self::Jingle(Jingle::Jackpot)),
        ("fanfare", Self::Jingle(Jingle::Fanfare)),
        ("alarm", Self::Jingle(Jingle::Alarm)),
        ("lament", Self::Jingle(Jingle::Lament)),
    ];
}
