//! Shows and the rule card, from their keys.

use super::art::FIGURE;
use crate::{
    format::{Entry, Problem, ids::ShowId, limits, values::Named},
    level::{
        keys,
        rules::BLINKABLE,
        show::{CardLine, Interval, Lights, Move, Occasion, Show, Shows},
    },
    parts::kind::{Builder, Wanted, heading},
};

impl Builder {
    pub(super) fn shows(&mut self, entries: &[Entry<keys::Show>]) -> Shows {
        self.limit("shows", entries, limits::SHOWS);
        let mut shows = self.each("show", entries, |builder, _, entry| builder.show(&entry.keys));
        shows.extend(Occasion::NAMES.iter().map(|&(_, occasion)| Show::built_in(occasion)));
        Shows(shows)
    }

    fn show(&mut self, keys: &keys::Show) -> Show {
        self.limit("`lights` in a show", &keys.lights, limits::SHOW_STEPS);
        self.limit("`moves` in a show", &keys.moves, limits::SHOW_STEPS);
        let (frames, [columns, rows]) =
            (keys.frames.iter().flat_map(|several| &several.0), limits::DOTS);
        for frame in frames.clone() {
            if frame.lines().count() > rows
                || frame.lines().any(|row| row.chars().count() > columns)
            {
                let cause = format!("a frame may have {rows} rows of {columns} dots");
                self.note(Problem::at(frame.span.clone(), cause).with_help("draw it smaller"));
            }
        }
        let whole = keys.seconds.0;
        let lights = self.each("show.lights", &keys.lights, |builder, _, entry| Lights {
            during: builder.interval(entry, &entry.keys.timing, whole),
            lamps: builder.parts_in(&entry.keys.lamps, BLINKABLE),
            pattern: entry.keys.pattern.0,
            period: entry.keys.period.0,
            direction: heading(entry.keys.direction.0),
            color: entry.keys.color,
        });
        let moves = self.each("show.moves", &keys.moves, |builder, _, entry| Move {
            during: builder.interval(entry, &entry.keys.timing, whole),
            figures: builder.figures_in(&entry.keys.figure.0, FIGURE),
            gesture: entry.keys.motion.0,
            by: entry.keys.by.0,
        });
        Show {
            id: Some(ShowId(keys.id.value.clone())),
            occasions: keys
                .with
                .iter()
                .flat_map(|several| &several.0)
                .map(|choice| choice.0)
                .collect(),
            seconds: whole,
            priority: keys.priority.0 as u8,
            animation: keys.animation.map(|choice| choice.0),
            frames: frames.map(|frame| frame.value.clone()).collect(),
            frame_time: keys.frame_time.0,
            dim: keys.dim.0,
            rumble: keys.rumble.0,
            lights,
            moves,
        }
    }

    fn interval<T>(&mut self, entry: &Entry<T>, timing: &keys::Timing, whole: f64) -> Interval {
        let start = timing.from.0;
        if start >= whole && whole > 0.0 {
            let problem = Problem::at(entry.span.clone(), "this starts after its show has ended");
            self.note_if_sound(
                problem.with_help("lower its `from`, or raise the show's `seconds`"),
            );
        }
        Interval {
            start,
            end: timing.seconds.map_or(whole, |seconds| whole.min(start + seconds.0)),
        }
    }

    pub(super) fn card(&mut self, entries: &[Entry<keys::Card>]) -> Vec<CardLine> {
        self.limit("lines on its rule card", entries, limits::CARD_LINES);
        self.each("card", entries, |builder, _, Entry { keys, .. }| CardLine {
            words: keys.words.clone(),
            shots: builder.parts_in(&keys.shots, Wanted::Parts("part", |_| true)),
        })
    }
}
