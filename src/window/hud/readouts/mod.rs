//! Places the words of each form of the backglass. Words that do not fit their place take turns in it, so
//! nothing is ever cut off.

use bevy::prelude::*;

use super::{
    backglass::display_area,
    keys::{self, Activity},
    marks::Marks,
    status::Status,
};
use crate::{
    format::{numerals::grouped, terminal::cut},
    game::Game,
    lab::{GameSpeed, Playback},
    player::{
        Device, HighScores, Layout, Menu, Preferences, ScoreList,
        layout::Glass,
        ui::{Align, Cut, Mark, TextStyle, Tone},
    },
    table::Table,
    window::display::{Messages, Report},
};

/// The seconds for which each page of a long text is shown.
const PAGE: f32 = 2.5;

pub(super) fn show(
    (table, game, playback): (If<Res<Table>>, Option<Res<Game>>, Option<Res<Playback>>),
    (scores, speed, preferences, device): (
        Res<HighScores>,
        Res<GameSpeed>,
        Res<Preferences>,
        Res<Device>,
    ),
    (messages, report, time): (Res<Messages>, Res<Report>, Res<Time<Real>>),
    (layout, menu, mut marks): (Res<Layout>, Option<Res<Menu>>, ResMut<Marks>),
) {
    // A menu takes the backglass's place.
    if menu.is_some() {
        return;
    }
    let mut status = Status::of(table.level(), game.as_deref());
    let message = messages.current().and_then(|message| message.announcement.words.clone());
    let page = report.page.as_ref().map(|(name, value)| format!("{name}: {value}"));
    if let Some(news) = message.or(page).filter(|_| status.has_reels) {
        status.headline = news;
    }
    let activity = match (&game, playback) {
        (_, Some(playback)) => {
            let result = Vec::from_iter(playback.replay.scores().iter().copied().map(grouped));
            status.best = format!("Recorded result: {}", result.join(" and "));
            Activity::Replay
        }
        (Some(game), None) if !game.ranks => {
            (status.best, status.caveat) = ("This game will not rank".into(), "Unranked".into());
            Activity::Game
        }
        (Some(game), None) => {
            let best = scores
                .on(table.level(), ScoreList { challenge: game.challenge, speed: *speed })
                .first();
            let best = best.map(|best| {
                format!("High score {} {}", grouped(best.score), cut(&best.initials, 3))
            });
            status.caveat = if speed.is_true() { default() } else { format!("{} speed", *speed) };
            status.best = joined([&status.caveat, &best.unwrap_or_default()]);
            Activity::Game
        }
        (None, None) => Activity::Sandbox,
    };
    let mut readouts = Readouts {
        status: &status,
        layout: &layout,
        page: (time.elapsed_secs() / PAGE) as usize,
        marks: &mut marks,
    };
    if let Some(area) = readouts.place() {
        keys::list(area, layout.glass_scale, (&preferences, *device), activity, &mut marks);
    }
}

fn joined<const COUNT: usize>(parts: [&String; COUNT]) -> String {
    Vec::from_iter(parts.into_iter().map(String::as_str).filter(|part| !part.is_empty()))
        .join(" · ")
}

struct Readouts<'a> {
    status: &'a Status,
    layout: &'a Layout,
    page: usize,
    marks: &'a mut Vec<Mark>,
}

impl Readouts<'_> {
    /// Adds the marks, and returns the room for the list of keys if there is any.
    fn place(&mut self) -> Option<Rect> {
        let (Layout { glass, glass_scale: unit, glass_form, is_touch, .. }, display) =
            (*self.layout, display_area(self.layout));
        if glass_form == Glass::Strip {
            self.strip(display);
            return None;
        }
        let mut under = Rect::new(display.min.x, display.max.y, display.max.x, glass.max.y)
            .inset(2.0 * unit, 4.0 * unit);
        if glass_form != Glass::Tall {
            let mut title = Rect::new(under.min.x, glass.min.y, under.max.x, display.min.y);
            title.max.x = title.max.x.min(self.right_edge(title.min.y));
            self.write(TextStyle::bold(20.0), &self.status.name, title);
        }
        let keys =
            (glass_form == Glass::Tall && !is_touch).then(|| under.cut_bottom(keys::height(unit)));
        self.scores(&mut under, if glass_form == Glass::Wide { 4 } else { 2 });
        let mut objective = match glass_form {
            Glass::Wide => {
                Rect { min: glass.min.with_x(display.max.x), ..glass }.inset(8.0 * unit, 6.0 * unit)
            }
            _ => under,
        };
        let small = TextStyle::regular(14.0).toned(Tone::Dim).aligned(Align::Centre);
        if keys.is_none() && !is_touch {
            self.write(small, "Esc opens the menu", objective.cut_bottom(self.line(small)));
        }
        self.write(small, &self.status.best, objective.cut_bottom(self.line(small)));
        self.objective(objective);
        keys
    }

    fn scores(&mut self, area: &mut Rect, across: usize) {
        let style = TextStyle::bold(14.0);
        self.players(area, across, style);
        let mut line = area.cut_top(self.line(style) + 2.0);
        self.write(TextStyle::bold(16.0), &self.status.ball, line.cut_left(0.42 * line.width()));
        self.write(
            TextStyle::regular(15.0).toned(Tone::Dim).aligned(Align::Right),
            &self.status.bonus,
            line,
        );
    }

    fn players(&mut self, area: &mut Rect, across: usize, style: TextStyle) {
        for (row, players) in self.status.players.chunks(across).enumerate() {
            let cells = area.cut_top(self.line(style)).columns(across);
            for (number, (words, cell)) in (row * across..).zip(players.iter().zip(cells)) {
                self.write(
                    style.toned(if number == self.status.up { Tone::Amber } else { Tone::Dim }),
                    words,
                    cell,
                );
            }
        }
    }

    /// Shares an `area` among the headline, the hint and the other modes, and centres them in it.
    fn objective(&mut self, area: Rect) {
        let accent = Tone::Own(self.status.accent);
        let texts = [
            (TextStyle::bold(22.0).toned(accent), &self.status.headline),
            (TextStyle::regular(18.0), &self.status.hint),
            (TextStyle::regular(14.0).toned(accent), &self.status.modes),
        ];
        let texts = texts.into_iter().filter(|(_, words)| !words.is_empty());
        let height = |unit: f32, (style, words): (TextStyle, &String)| {
            style.scaled(unit).height(words, area.width())
        };
        let mut units = (0..=12).map(|step| self.layout.glass_scale * (1.0 - 0.05 * step as f32));
        let total = |unit| texts.clone().map(|text| height(unit, text)).sum::<f32>();
        let unit = units.find(|&unit| total(unit) <= area.height()).unwrap_or(0.0);
        let (mut rest, share) = (
            area.inset(0.0, (area.height() - total(unit)).max(0.0) / 2.0),
            (area.height() / total(unit)).min(1.0),
        );
        for (style, words) in texts.clone() {
            let cell = rest.cut_top(share * height(unit, (style, words)));
            self.marks.push(Mark::Words(
                style.scaled(unit).aligned(Align::Centre).page(words, cell, self.page),
            ));
        }
    }

    /// The hint has a band under the display, and the rest is beside that.
    fn strip(&mut self, display: Rect) {
        let (status, glass, gap) = (self.status, self.layout.glass, 3.0 * self.layout.glass_scale);
        let right = self.right_edge(0.0) - gap;
        let band = Rect::new(display.min.x, display.max.y + 1.0, right, glass.max.y);
        self.write(TextStyle::regular(14.0), &status.hint, band);

        let mut beside = Rect::new(display.max.x + 2.0 * gap, glass.min.y, right, band.min.y);
        let accent = TextStyle::bold(13.0).toned(Tone::Own(status.accent));
        // A dot matrix shows the ball itself.
        let first =
            joined([if status.has_reels { &status.ball } else { &status.bonus }, &status.caveat]);
        let second = joined([&status.headline, &status.modes]);
        let mut scores = beside
            .cut_bottom(status.players.len().div_ceil(2) as f32 * self.line(TextStyle::bold(10.5)));
        self.players(&mut scores, 2, TextStyle::bold(10.5));
        if beside.height() < 2.0 * self.line(TextStyle::bold(10.5)) || second.is_empty() {
            let style = if second.is_empty() { TextStyle::bold(13.0) } else { accent };
            // Where one line is too short for both, the more urgent has it.
            let both = joined([&first, &second]);
            let fits = style.scaled(self.layout.glass_scale).fit(&both, beside).is_whole;
            return self.write(
                style,
                if fits || second.is_empty() { &both } else { &second },
                beside,
            );
        }
        if !first.is_empty() {
            self.write(
                TextStyle::bold(12.0),
                &first,
                beside.cut_top(self.line(TextStyle::bold(10.5))),
            );
        }
        self.write(accent, &second, beside);
    }

    /// How far to the right words at this height may go, before they meet the menu's button.
    fn right_edge(&self, y: f32) -> f32 {
        let button = self.layout.menu_button();
        if self.layout.is_touch && y < button.max.y {
            button.min.x
        } else {
            self.layout.glass.max.x
        }
    }

    fn line(&self, style: TextStyle) -> f32 {
        style.scaled(self.layout.glass_scale).line_height()
    }

    fn write(&mut self, style: TextStyle, words: &str, area: Rect) {
        let label = || style.scaled(self.layout.glass_scale).page(words, area, self.page);
        self.marks.extend((!words.is_empty()).then(label).map(Mark::Words));
    }
}

#[cfg(test)]
mod tests;
