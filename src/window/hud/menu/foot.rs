//! What a menu says below its rows: a table's description, its rules, its goals or its high scores.

use bevy::{prelude::*, text::LineBreak};

use super::previews::WHOLE;
use crate::{
    format::numerals::grouped,
    level::Level,
    player::{
        HighScore, Layout, Menu, Page,
        layout::{MENU_PADDING, MENU_ROWS},
    },
    window::hud::style::{AMBER, BRIGHT, DIM, Fonts, column, cut, row},
};

pub(super) struct Foot<'a> {
    pub fonts: &'a Fonts,
    /// The menu's scale, relative to the rest of the interface.
    pub unit: f32,
    pub level: &'a Level,
    pub scores: &'a [HighScore],
    pub goals: Vec<(&'a str, bool)>,
    /// The day of the last score, if these are an earlier edition's.
    pub last_played: Option<String>,
    pub picture: Option<Handle<Image>>,
}

impl Foot<'_> {
    pub fn spawn(&self, panel: &mut ChildSpawnerCommands, menu: &Menu, layout: &Layout) {
        let (unit, page) = (self.unit, menu.page());
        let body = Node {
            flex_grow: 1.0,
            min_height: px(0),
            align_items: if matches!(page, Page::Rules | Page::Editions) {
                AlignItems::Start
            } else {
                AlignItems::End
            },
            overflow: Overflow::clip(),
            padding: UiRect::horizontal(px(MENU_PADDING * unit)).with_top(px(8.0 * unit)),
            ..row(14.0 * unit)
        };
        panel.spawn(body).with_children(|body| {
            if let Some(image) = self.picture.clone() {
                let size = self.level.size().as_vec2();
                let height = (WHOLE / size).min_element() * size.y * unit;
                let aspect_ratio = Some(size.x / size.y);
                let node = Node {
                    height: percent(100),
                    max_height: px(height),
                    aspect_ratio,
                    flex_shrink: 0.0,
                    ..default()
                };
                body.spawn((ImageNode::new(image), node));
            }
            let words =
                Node { flex_grow: 1.0, flex_basis: px(0), min_width: px(0), ..column(4.0 * unit) };
            body.spawn(words).with_children(|words| match page {
                Page::Rules => self.card(words),
                Page::Editions => self.edition(words),
                _ if layout.menu_rows() < MENU_ROWS => {}
                Page::Tables => {
                    words.spawn(self.paragraph(&cut(self.level.about(), 100), 16.0, BRIGHT));
                    self.high_scores(words, 1);
                }
                Page::Paused => self.high_scores(words, 3),
                Page::Initials => self.high_scores(words, 10),
                Page::Settings | Page::Keys | Page::Practice => {}
            });
        });
        let has_more = menu.rows.len() > menu.first_shown + layout.menu_rows();
        let hint = match page {
            _ if layout.is_touch && has_more => "Slide up for more",
            Page::Tables if layout.is_touch => "Touch a table to play it",
            _ if layout.is_touch => "",
            Page::Initials => "Type them, or use the flippers and Space",
            Page::Tables if has_more => "Arrows to move, Space to play. Options are below.",
            _ if has_more => "Arrows or flippers to move, and more below",
            Page::Tables => "Arrows or flippers to move, Space to play",
            _ => "Arrows to move, Space to select, Esc to go back",
        };
        let margin = UiRect::axes(px(MENU_PADDING * unit), px(6.0 * unit));
        panel.spawn((self.fonts.regular(hint, 14.0 * unit, DIM), Node { margin, ..default() }));
    }

    fn paragraph(&self, words: &str, size: f32, color: Color) -> impl Bundle {
        let text = self.fonts.regular(words, size * self.unit, color);
        (text, TextLayout::linebreak(LineBreak::WordOrCharacter))
    }

    fn high_scores(&self, parent: &mut ChildSpawnerCommands, places: usize) {
        for (place, entry) in (1..).zip(self.scores.iter().take(places)) {
            let color = if place == 1 { AMBER } else { BRIGHT };
            let [name, score] =
                [format!("{place}.  {}", cut(&entry.initials, 3)), grouped(entry.score)]
                    .map(|words| self.fonts.bold(words, 16.0 * self.unit, color));
            let line = Node { justify_content: JustifyContent::SpaceBetween, ..row(0.0) };
            parent.spawn((line, children![name, score]));
        }
    }

    fn edition(&self, parent: &mut ChildSpawnerCommands) {
        let until =
            self.last_played.as_ref().map(|day| format!(", up to {day}")).unwrap_or_default();
        let about = format!("From before a change to how this table plays{until}");
        parent.spawn(self.paragraph(&about, 14.0, DIM));
        self.high_scores(parent, 10);
        if !self.goals.is_empty() {
            let titles = Vec::from_iter(self.goals.iter().map(|(title, _)| cut(title, 50)));
            parent.spawn(self.paragraph(
                &format!("Goals met: {}", titles.join(" · ")),
                14.0,
                BRIGHT,
            ));
        }
    }

    fn card(&self, parent: &mut ChildSpawnerCommands) {
        let (unit, card) = (self.unit, self.level.card());
        // Most of the card's lines wrap, and a long card is set smaller to fit the page.
        let lines = (2 * card.len() + self.goals.len()).max(1) as f32;
        let size = (340.0 / lines).min(if self.picture.is_some() { 14.0 } else { 16.0 });
        if card.is_empty() {
            parent.spawn(self.paragraph(&cut(self.level.about(), 200), size, BRIGHT));
        }
        for (number, line) in (1..).zip(card) {
            let number = self.fonts.bold(number.to_string(), size * unit, AMBER);
            let words = self.paragraph(&cut(&line.words, 110), size, BRIGHT);
            parent.spawn((
                Node { align_items: AlignItems::Start, ..row(10.0 * unit) },
                children![number, words],
            ));
        }
        if !self.goals.is_empty() {
            let met = self.goals.iter().filter(|(_, is_met)| *is_met).count();
            let heading = self.fonts.bold(
                format!("Goals: {met} of {}", self.goals.len()),
                18.0 * unit,
                AMBER,
            );
            parent.spawn((heading, Node { margin: UiRect::top(px(8.0 * unit)), ..default() }));
        }
        for &(title, is_met) in &self.goals {
            let ring = Node {
                width: px(12.0 * unit),
                height: px(12.0 * unit),
                flex_shrink: 0.0,
                border: UiRect::all(px(if is_met { 6.0 } else { 1.5 } * unit)),
                border_radius: BorderRadius::MAX,
                ..default()
            };
            let color = if is_met { AMBER } else { DIM };
            let title = self.paragraph(&cut(title, 50), size, if is_met { BRIGHT } else { DIM });
            parent.spawn((row(8.0 * unit), children![(ring, BorderColor::all(color)), title]));
        }
    }
}
