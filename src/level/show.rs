//! Light shows, and the rule card.

use bevy::{color::Srgba, math::DVec2};

use super::Jingle;
use crate::format::{
    ids::{FigureId, PartId, ShowId},
    values::Named,
};

/// Each show of a level, and after those the built-in ones.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Shows(pub Vec<Show>);

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Show {
    /// Its id. A built-in show has none.
    pub id: Option<ShowId>,
    pub occasions: Vec<Occasion>,
    pub seconds: f64,
    pub priority: u8,
    pub animation: Option<Animation>,
    /// Pictures for the display. Each is rows of text, and is shown for `frame_time` seconds.
    pub frames: Vec<String>,
    pub frame_time: f64,
    pub dim: f64,
    pub rumble: f64,
    pub lights: Vec<Lights>,
    pub moves: Vec<Move>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Occasion {
    Jingle(Jingle),
    Attract,
}

/// When in its show something starts and ends, in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Interval {
    pub start: f64,
    pub end: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Lights {
    pub during: Interval,
    /// The parts that it lights. An empty list stands for every part that has a light.
    pub lamps: Vec<PartId>,
    pub pattern: Pattern,
    pub period: f64,
    /// The unit vector of a sweep.
    pub direction: DVec2,
    pub color: Option<Srgba>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pattern {
    Flash,
    Chase,
    Sweep,
    Burst,
    Sparkle,
    Glow,
    On,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Move {
    pub during: Interval,
    pub figures: Vec<FigureId>,
    pub gesture: Gesture,
    pub by: DVec2,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gesture {
    Shake,
    Spin,
    Swell,
    Open,
    Slide,
    Appear,
}

/// A moving background for a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Animation {
    Rays,
    Rings,
    Stars,
    Waves,
    Chevrons,
    Flames,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct CardLine {
    pub words: String,
    pub shots: Vec<PartId>,
}

impl Shows {
    /// The place in the list of the show with this id.
    pub fn named(&self, id: &str) -> Option<usize> {
        self.0.iter().position(|show| show.id.as_ref().is_some_and(|own| own.0 == id))
    }

    pub fn for_occasion(&self, occasion: Occasion) -> Option<usize> {
        self.0.iter().position(|show| show.occasions.contains(&occasion))
    }
}

impl Show {
    /// The show of a level that has none of its own for an occasion.
    pub fn built_in(occasion: Occasion) -> Self {
        use {Animation::*, Pattern::*};
        let (seconds, priority, animation, [dim, rumble], patterns): (f64, _, _, _, &[_]) =
            match occasion {
                Occasion::Attract => {
                    (12.0, 0, None, [0.0; 2], &[(Sweep, 2.0), (Sparkle, 1.5), (Burst, 2.0)])
                }
                Occasion::Jingle(Jingle::Chime) => (0.5, 1, None, [0.0; 2], &[]),
                Occasion::Jingle(Jingle::Award) => {
                    (0.6, 3, Some(Stars), [0.0, 0.2], &[(Sweep, 0.6)])
                }
                Occasion::Jingle(Jingle::Fanfare) => {
                    (1.6, 5, Some(Chevrons), [0.35, 0.4], &[(Sweep, 0.8)])
                }
                Occasion::Jingle(Jingle::Jackpot) => {
                    (2.0, 7, Some(Rays), [0.45, 1.0], &[(Burst, 0.5), (Sparkle, 0.5)])
                }
                Occasion::Jingle(Jingle::Alarm) => (0.6, 9, Some(Rings), [0.25, 0.5], &[]),
                Occasion::Jingle(Jingle::Lament) => (2.0, 9, None, [0.5, 0.6], &[]),
            };
        let each = seconds / patterns.len() as f64;
        let lights = (0..).map(f64::from).zip(patterns).map(|(turn, &(pattern, period))| Lights {
            during: Interval { start: turn * each, end: (turn + 1.0) * each },
            lamps: Vec::new(),
            pattern,
            period,
            direction: DVec2::NEG_Y,
            color: None,
        });
        Self {
            id: None,
            occasions: vec![occasion],
            seconds,
            priority,
            animation,
            frames: Vec::new(),
            frame_time: seconds,
            dim,
            rumble,
            lights: lights.collect(),
            moves: Vec::new(),
        }
    }
}

impl Interval {
    /// The seconds since it started, while it lasts.
    pub fn elapsed(self, time: f64) -> Option<f64> {
        (self.start..self.end).contains(&time).then_some(time - self.start)
    }

    /// A smooth curve that rises from 0 to 1 in the first `fade` seconds, and falls back in the
    /// last.
    pub fn envelope(self, time: f64, fade: f64) -> f64 {
        let fade = fade.min((self.end - self.start) / 2.0);
        let share = ((time - self.start).min(self.end - time) / fade).clamp(0.0, 1.0);
        share * share * (3.0 - 2.0 * share)
    }
}

impl Named for Occasion {
    const NAMES: &[(&str, Self)] = &[
        ("chime", Self::Jingle(Jingle::Chime)),
        ("award", Self::Jingle(Jingle::Award)),
        ("jackpot", Self::Jingle(Jingle::Jackpot)),
        ("fanfare", Self::Jingle(Jingle::Fanfare)),
        ("alarm", Self::Jingle(Jingle::Alarm)),
        ("lament", Self::Jingle(Jingle::Lament)),
        ("attract", Self::Attract),
    ];
}
