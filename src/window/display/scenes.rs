//! What the dot-matrix display shows: the score, a message, the bonus count or the status report.

use super::{
    animations,
    dots::Dots,
    font::{Font, HEIGHT, Size},
    messages::Message,
};
use crate::{
    format::numerals::{clock, grouped},
    game::{Game, Phase},
    level::Level,
};

/// The seconds into the bonus count at which the bonus is reached, and at which its product is.
const COUNT: [f32; 2] = [0.6, 1.3];

/// The seconds that a message takes to open out from the middle.
const WIPE: f32 = 0.14;

/// The speed at which words that do not fit scroll, in dots a second.
const SCROLL: f32 = 45.0;

/// How bright the lines above and below the large one are.
const LESSER: f32 = 0.75;

pub(super) struct Screen<'a> {
    pub dots: Dots,
    pub font: &'a mut Font,
    pub level: &'a Level,
    pub is_calm: bool,
}

impl Screen<'_> {
    pub fn score(&mut self, game: &Game) {
        let (level, score) = (self.level, grouped(game.score()));
        let timed = level
            .rules()
            .modes
            .iter()
            .filter(|mode| mode.title.is_some())
            .filter_map(|mode| Some((mode, game.seconds_left(&mode.id)?)));
        let urgent = timed.max_by_key(|(mode, _)| mode.worth.is_some());
        match urgent.filter(|_| game.phase == Phase::Playing) {
            Some((mode, left)) => {
                let worth = mode.worth.map(|_| grouped(game.player().counter(&mode.id.0)));
                let seconds = format!("{:.0}", left.ceil());
                self.ends(mode.title.as_deref().unwrap_or_default(), &seconds, -16);
                self.large(&worth.unwrap_or(score));
                self.bar(left / mode.seconds.unwrap_or(left));
            }
            None if game.phase == Phase::Over => self.three("Game over", &score, ""),
            None => {
                self.three(game.title(level).unwrap_or_default(), &score, "");
                let ball = game.time_left().map_or(format!("Ball {}", game.ball()), clock);
                let player = format!("Player {}", game.up() + 1);
                let note = match game.playfield(level.rules()) {
                    _ if game.is_tilted() => "Tilt".into(),
                    _ if game.ball_save() > 0.0 && game.players().len() == 1 => "Ball save".into(),
                    times @ 2.. => format!("{times}× scores"),
                    _ => player,
                };
                self.ends(&ball, &note, 9);
            }
        }
    }

    pub fn message(&mut self, Message { announcement, age, .. }: &Message) {
        if let Some((bonus, multiplier)) = announcement.bonus {
            return self.bonus(bonus, multiplier, *age);
        }
        let show = announcement.show.and_then(|index| self.level.shows().0.get(index));
        let Dots { columns, rows, .. } = self.dots;
        if let Some(animation) = show.and_then(|show| show.animation) {
            self.dots =
                animations::frame(animation, columns, rows, if self.is_calm { 0.0 } else { *age });
        }
        let mut left = 0;
        if let Some(show) = show.filter(|show| !show.frames.is_empty()) {
            let turn = if self.is_calm { 0.0 } else { f64::from(*age) / show.frame_time };
            let frame = Dots::drawn(&show.frames[turn as usize % show.frames.len()]);
            let room = if announcement.words.is_some() { columns / 3 } else { columns };
            let first = Dots::drawn(&show.frames[0]);
            let is_small = 2 * first.columns <= room && 2 * first.rows <= rows;
            let frame = if is_small { frame.doubled() } else { frame };
            let x = if announcement.words.is_some() { 2 } else { (columns - frame.columns) / 2 };
            self.dots.stamp(&frame, x, (rows - frame.rows) / 2, 1.0);
            left = (x + frame.columns + 1).min(columns / 2);
        }
        self.paragraph(announcement.words.as_deref().unwrap_or_default(), left, *age);
        let open = if self.is_calm { rows } else { (*age / WIPE * rows as f32 / 2.0) as i32 };
        let shut = (0..rows).filter(|y| (y - rows / 2).abs() > open);
        shut.for_each(|y| (0..columns).for_each(|x| self.dots.set(x, y, 0.0)));
    }

    fn bonus(&mut self, bonus: u64, multiplier: u32, age: f32) {
        let counted = |whole: u64, share: f32| match share {
            1.0.. => whole,
            _ => (whole as f64 * f64::from(share) / 10.0) as u64 * 10,
        };
        let more = bonus.saturating_mul(multiplier.into()).saturating_sub(bonus);
        let (first, then) = (age / COUNT[0], (age - COUNT[0]) / (COUNT[1] - COUNT[0]));
        let total = counted(bonus, first) + counted(more, then.max(0.0));
        let sum =
            if then > 0.0 { format!("{} × {multiplier}", grouped(bonus)) } else { String::new() };
        self.three("Bonus", &grouped(total), &sum);
    }

    /// Draws one large line between two small ones.
    pub fn three(&mut self, above: &str, middle: &str, below: &str) {
        for (words, y) in [(above, -16), (below, 9)] {
            let line = self.font.line(words, Size::Small);
            self.centred(&line, y, LESSER);
        }
        self.large(middle);
    }

    fn large(&mut self, words: &str) {
        let large = self.font.line(words, Size::Large);
        let line = if large.columns <= self.dots.columns {
            large
        } else {
            self.font.line(words, Size::Small)
        };
        self.centred(&line, -line.rows / 2, 1.0);
    }

    /// Draws a centred line, `y` rows below the middle.
    fn centred(&mut self, line: &Dots, y: i32, brightness: f32) {
        let x = ((self.dots.columns - line.columns) / 2).max(0);
        self.dots.stamp(line, x, self.dots.rows / 2 + y, brightness);
    }

    fn ends(&mut self, left: &str, right: &str, y: i32) {
        let [left, right] = [left, right].map(|words| self.font.line(words, Size::Small));
        let (y, x) = (self.dots.rows / 2 + y, self.dots.columns - 2 - right.columns);
        self.dots.stamp(&left, 2, y, LESSER);
        (0..HEIGHT).for_each(|row| {
            (x - 3..self.dots.columns).for_each(|column| self.dots.set(column, y + row, 0.0))
        });
        self.dots.stamp(&right, x, y, LESSER);
    }

    fn bar(&mut self, share: f64) {
        let (length, top) = (self.dots.columns - 4, self.dots.rows / 2 + 11);
        let level = |x: i32, _| if f64::from(x) < share * f64::from(length) { 1.0 } else { 0.15 };
        self.dots.stamp(&Dots::from_fn(length, 3, level), 2, top, 1.0);
    }

    /// Draws the words as large as they fit, to the right of the column `left`.
    fn paragraph(&mut self, words: &str, left: i32, age: f32) {
        let (width, rows) = (self.dots.columns - left, self.dots.rows);
        let height = |lines: &[Dots]| lines.iter().map(|line| line.rows + 2).sum::<i32>() - 2;
        let fits = |lines: &Vec<Dots>| {
            height(lines) <= rows && lines.iter().all(|line| line.columns <= width)
        };
        let mut sizes = [Size::Large, Size::Small].into_iter();
        let fitting =
            sizes.find_map(|size| Some(self.font.wrapped(words, size, width)).filter(fits));
        let lines = fitting.unwrap_or_else(|| vec![self.font.line(words, Size::Small)]);
        let mut y = (rows - height(&lines)) / 2;
        for line in &lines {
            let spare = width - line.columns;
            let x = if spare >= 0 { spare / 2 } else { spare.max(-(SCROLL * age) as i32) };
            self.dots.stamp(line, left + x, y, 1.0);
            y += line.rows + 2;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{lab::Machine, view::sprites::Announcement, window::display::Messages};

    fn shown(level: &Level, draw: impl Fn(&mut Screen)) -> Dots {
        let (dots, font) = (Dots::new(128, 32), &mut Font::default());
        let mut screen = Screen { dots, font, level, is_calm: false };
        draw(&mut screen);
        screen.dots
    }

    #[test]
    fn the_bonus_counts_up_to_its_product() {
        let level = Level::load("starter").unwrap();
        let at = |age| shown(&level, |screen| screen.bonus(4000, 3, age));
        assert_eq!(at(0.3), shown(&level, |screen| screen.three("Bonus", "2,000", "")));
        assert_eq!(at(1.5), shown(&level, |screen| screen.three("Bonus", "12,000", "4,000 × 3")));
    }

    #[test]
    fn any_words_light_some_dots() {
        let (level, dark) = (Level::load("starter").unwrap(), Dots::new(128, 32));
        for words in
            ["Jackpot", "Überraschung", "Джекпот", &"x".repeat(140), &"long words ".repeat(12)]
        {
            assert_ne!(shown(&level, |screen| screen.paragraph(words, 0, 1.0)), dark, "{words}");
        }
    }

    #[test]
    fn a_frame_is_doubled_if_it_then_fits() {
        let lit = |rows: usize| {
            let show = format!("show = [{{ id = 'bar', frames = {:?} }}]", "#\n".repeat(rows));
            let level =
                Level::parse(format!("format = 1\nname = ''\nsize = [9, 9]\n{show}")).unwrap();
            let mut messages = Messages::default();
            messages.add(Announcement { words: None, show: Some(0), bonus: None }, &level);
            messages.advance(1.0);
            let dots = shown(&level, |screen| screen.message(messages.current().unwrap()));
            (0..128 * 32).filter(|dot| dots.get(dot % 128, dot / 128) > 0.0).count()
        };
        assert_eq!([lit(16), lit(17)], [4 * 16, 17]);
    }

    #[test]
    fn any_score_lights_some_dots() {
        let (level, dark) = (Level::load("starter").unwrap(), Dots::new(128, 32));
        let mut game = Machine::new(&level).world().resource::<Game>().clone();
        game.player_mut().score = u64::MAX;
        assert_ne!(shown(&level, |screen| screen.score(&game)), dark);
    }
}
