//! The list of tables, and the card of the one that is selected. A wide window shows both.

use bevy::prelude::*;

use super::{Canvas, back, rules, way_out};
use crate::{
    format::{numerals::grouped, terminal::cut},
    level::{Level, LevelSource},
    player::{
        menu::{
            form::cut_bars,
            item::{Item, Look, PADDING, ROW},
            model::{Choice, Page},
        },
        ui::{Cut, Mark, Subject},
    },
};

/// How many high scores the card shows.
const BEST: usize = 3;
/// The card's words are in two columns where they have more room than this.
const TWO_COLUMNS: f32 = 420.0;

impl Canvas<'_, '_> {
    pub(super) fn chooser(&mut self) {
        let list = self.options.layout.list.map(|list| list.scaled(1.0 / self.unit));
        let is_on_card = self.menu.page == Page::Table;
        if list.is_some() || !is_on_card {
            self.form.is_aside = is_on_card;
            self.tables(list.unwrap_or(self.area));
        }
        if list.is_some() || is_on_card {
            self.form.is_aside = !is_on_card;
            self.card();
        }
    }

    fn tables(&mut self, area: Rect) {
        let hint = self.hint("Up and Down select. Space goes on.", "A goes on to Play");
        let mut body = self.form.panel(area, "Choose a table", None, hint);
        let (foot, selected) = (body.cut_bottom(ROW), self.options.selected());
        let (mut items, mut group) = (Vec::new(), None);
        for (place, entry) in self.options.playlist.entries.iter().enumerate() {
            let (heading, file) = match &entry.source {
                LevelSource::BuiltIn(level) => (level.is_example.then_some("Examples"), default()),
                LevelSource::File(path) => {
                    (Some("Your tables"), path.file_name().unwrap_or_default().to_string_lossy())
                }
            };
            items.extend(heading.filter(|_| heading != group).map(Item::heading));
            group = heading;
            let look =
                Look::Table { source: entry.source.clone(), is_selected: selected == Some(place) };
            items.push(
                Item::new(look, &entry.title)
                    .detailed(both_ends(&file))
                    .choosing(Choice::Table(place)),
            );
        }
        self.form.list(body, &items);
        let (label, way_out) = way_out();
        let buttons = [
            ("Replays", Choice::Go(Page::Replays)),
            ("Settings", Choice::Go(Page::Settings)),
            (label, way_out),
        ];
        self.form.bar(foot, buttons.map(|(label, choice)| Item::button(label, choice)));
        if !self.form.is_aside {
            self.form.preferred = selected.map(Choice::Table);
        }
    }

    fn card(&mut self) {
        let options = self.options;
        let title = options.selected().map_or("", |place| &options.playlist.entries[place].title);
        let back = options.layout.list.is_none().then(back);
        let mut body = self.form.panel(self.area, title, back, self.usual_hint());
        if options.current.as_ref().is_some_and(|current| current.error().is_some()) {
            let foot = body.cut_bottom(ROW);
            self.form
                .flow([body], &[Item::note("This table has mistakes, so it cannot be played.")]);
            return self
                .form
                .bar(foot, options.may_edit().then(|| Item::primary("Edit", Choice::Edit)));
        }
        let bars = cut_bars(&mut body);
        let (mut upper, mut lower) = (Vec::new(), Vec::new());
        if let Some(level) = options.level() {
            if !self.form.is_aside {
                self.form.say(&cut(level.about(), 140));
            }
            if options.layout.is_covered() {
                let size = level.size().as_vec2();
                let size =
                    size * ((body.size() - PADDING) * Vec2::new(0.42, 1.0) / size).min_element();
                let mut picture = body.cut_left(size.x + PADDING);
                self.form
                    .marks
                    .push(Mark::Picture(picture.cut_right(size.x).cut_top(size.y), Subject::Plan));
            }
            self.form.flow(
                body.columns(if body.width() > TWO_COLUMNS { 2 } else { 1 }),
                &self.description(level),
            );
        }
        if options.level().is_none_or(Level::is_game) {
            upper.push(Item::button("Rules and goals", Choice::Go(Page::Rules)));
            upper.push(Item::button("High scores", Choice::Go(Page::Scores)));
            lower.push(Item::button("Game mode", Choice::Mode).valued(options.next_list().mode()));
            lower.push(Item::button("Players", Choice::Players).valued(options.next.players));
        }
        lower.push(Item::primary("Play", Choice::Play));
        self.form.bars(bars, upper, lower);
    }

    /// All that the card says of a table, the most wanted first.
    fn description(&self, level: &Level) -> Vec<Item> {
        let (options, list) = (self.options, self.options.next_list());
        let mut items = Vec::from_iter(
            (!level.about().is_empty()).then(|| Item::note(cut(level.about(), 140))),
        );
        if !level.is_game() {
            return items;
        }
        if let Some(game) = options.suspended.on(level) {
            let score = game.scores.iter().copied().max().unwrap_or(0);
            items.push(Item::heading("Your game is waiting"));
            items.push(Item::new(Look::Fact, game.list.mode()).valued(grouped(score)));
        }
        let best = options.scores.on(level, list);
        items.push(Item::heading(match list.speed.is_true() {
            true => "Best scores".into(),
            false => format!("Best at {} speed", list.speed),
        }));
        items.extend(best.is_empty().then(|| Item::new(Look::Fact, "None yet")));
        items.extend((1..).zip(best).take(BEST).map(|(place, entry)| {
            Item::new(Look::Fact, format!("{place}. {}", cut(&entry.initials, 3)))
                .valued(grouped(entry.score))
        }));
        items.extend(rules::goals(&options.goals.of(level)));
        items.extend((!level.card().is_empty()).then(|| Item::heading("Rules")));
        items.extend(rules::card(level));
        items
    }
}

/// A file's name, without its middle if it is long. Names most often differ at their ends.
fn both_ends(name: &str) -> String {
    const EACH_END: usize = 19;
    let mut letters = Vec::from_iter(name.chars());
    if letters.len() > 2 * EACH_END + 1 {
        letters.splice(EACH_END..letters.len() - EACH_END, ['…']);
    }
    letters.into_iter().collect()
}
