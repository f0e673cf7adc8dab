//! Places a page's items: in a list that scrolls, in bars of buttons, or one by one.

use bevy::prelude::*;

use super::{
    item::{Item, Look, PADDING, ROW},
    model::{Choice, Scroll, Widget},
};
use crate::player::ui::{Align, Cut, Mark, Plate, TextStyle, Tone};

/// The height of a page's title.
const TITLE: f32 = 52.0;
/// The height of the line that tells of the keys, and of the one that tells of a list's hidden rows.
const SMALL_PRINT: f32 = 22.0;

/// A page as it is being laid out, in a menu's own units.
#[derive(Default)]
pub(super) struct Form {
    pub marks: Vec<Mark>,
    pub widgets: Vec<Widget>,
    pub summary: String,
    pub focus: Option<Choice>,
    /// The widget that has the focus as the page opens, if not the first.
    pub preferred: Option<Choice>,
    pub scroll: Scroll,
    /// Whether the widgets that are added now are only for the pointer.
    pub is_aside: bool,
    lines: usize,
    /// The buttons beside titles, which come last among the widgets.
    corners: Vec<(Item, Rect, bool)>,
}

impl Form {
    pub fn new(focus: Option<Choice>, scroll: Scroll) -> Self {
        Self { focus, scroll: Scroll { most: 0, ..scroll }, ..default() }
    }

    /// Starts a panel, with a button in its `corner` and a `hint` at its foot. Returns the room between.
    pub fn panel(&mut self, area: Rect, title: &str, corner: Option<Item>, hint: &str) -> Rect {
        self.marks.push(Mark::Plate(area, Plate::Backdrop));
        let mut body = area.inset(6.0, 4.0);
        let mut top = body.cut_top(TITLE).inset(0.0, (TITLE - ROW) / 2.0);
        self.corners.extend(corner.map(|button| (button, top.cut_right(80.0), self.is_aside)));
        self.write(TextStyle::bold(28.0).toned(Tone::Amber), title, top.inset(PADDING, 0.0));
        if !self.is_aside {
            self.summary = title.into();
        }
        if !hint.is_empty() {
            let foot = body.cut_bottom(SMALL_PRINT).inset(PADDING, 0.0);
            if !self.is_aside {
                self.write(TextStyle::regular(13.0).toned(Tone::Dim), hint, foot);
            }
        }
        body
    }

    /// Adds what must come after the rest.
    pub fn finish(&mut self) {
        for (button, area, is_aside) in std::mem::take(&mut self.corners) {
            self.is_aside = is_aside;
            self.bar(area, [button]);
        }
    }

    pub fn write(&mut self, style: TextStyle, words: &str, area: Rect) {
        self.marks.push(Mark::Words(style.fit(words, area)));
    }

    /// Adds a sentence to what a screen reader says as the page opens.
    pub fn say(&mut self, words: &str) {
        self.summary = format!("{}. {words}", self.summary);
    }

    /// Adds an item on the current line. One with no `area` is out of sight.
    pub fn put(&mut self, item: &Item, area: Option<Rect>, row: Option<usize>) {
        area.into_iter().for_each(|area| item.draw(area, &mut self.marks));
        self.widgets.extend(item.choice.map(|choice| Widget {
            label: item.label.clone(),
            value: item.spoken_value(),
            step_back: item.step_back(area.unwrap_or_default()),
            line: (!self.is_aside).then_some(self.lines),
            choice,
            area,
            row,
        }));
    }

    /// Adds a place that only the pointer can choose, and that has no look of its own.
    pub fn hotspot(&mut self, label: String, choice: Choice, area: Rect) {
        let (value, area) = (String::new(), Some(area));
        self.widgets.push(Widget {
            label,
            value,
            choice,
            area,
            step_back: None,
            line: None,
            row: None,
        });
    }

    /// Adds a line of buttons of equal width.
    pub fn bar(&mut self, area: Rect, items: impl IntoIterator<Item = Item>) {
        let items = Vec::from_iter(items);
        for (item, area) in items.iter().zip(area.columns(items.len())) {
            if item.look == Look::Primary && !self.is_aside {
                self.preferred = self.preferred.or(item.choice);
            }
            self.put(item, Some(area), None);
        }
        self.lines += 1;
    }

    /// Adds two bars in the `area` that [`cut_bars`] has cut, or one if that has room for no more.
    pub fn bars(&mut self, mut area: Rect, mut upper: Vec<Item>, mut lower: Vec<Item>) {
        if area.height() > 1.5 * ROW {
            self.bar(area.cut_top(ROW), std::mem::take(&mut upper));
        }
        upper.append(&mut lower);
        self.bar(area, upper);
    }

    /// Adds the first of the `items` to some columns, until those are full.
    pub fn flow(&mut self, columns: impl IntoIterator<Item = Rect>, items: &[Item]) {
        let mut items = items;
        for mut column in columns {
            let width = column.width();
            while let [item, rest @ ..] = items {
                let led = rest.first().filter(|_| item.look == Look::Heading);
                if item.height(width) + led.map_or(0.0, |led| led.height(width)) > column.height() {
                    break;
                }
                self.put(item, Some(column.cut_top(item.height(width))), None);
                items = rest;
            }
        }
    }

    /// Adds the page's list. It shows whole rows only, and scrolls to the one that has the focus.
    pub fn list(&mut self, mut area: Rect, items: &[Item]) {
        let heights = Vec::from_iter(items.iter().map(|item| item.height(area.width())));
        let foot =
            (heights.iter().sum::<f32>() > area.height()).then(|| area.cut_bottom(SMALL_PRINT));
        let heights = Vec::from_iter(heights.iter().map(|height| height.min(area.height())));
        let fits = |rows: &[f32]| rows.iter().sum::<f32>() <= area.height();
        let first_showing =
            |end: usize| (0..end).find(|&first| fits(&heights[first..end])).unwrap_or(0);
        let most = first_showing(items.len());
        let focused =
            items.iter().position(|item| item.choice.is_some() && item.choice == self.focus);
        let mut first = self.scroll.first.min(most);
        if let Some(row) = focused.filter(|_| !self.scroll.leads) {
            // The headings and the notes that lead a row come into view with it.
            let led_from = items[..row]
                .iter()
                .rposition(|item| item.choice.is_some())
                .map_or(0, |row| row + 1);
            first = first.min(led_from).max(first_showing(row + 1));
        }
        let leaves_heading = |end: usize| {
            (first + 2..items.len()).contains(&end) && items[end - 1].look == Look::Heading
        };
        let end = (first..=items.len())
            .rfind(|&end| fits(&heights[first..end]) && !leaves_heading(end))
            .unwrap_or(first);
        for (row, (item, &height)) in items.iter().zip(&heights).enumerate() {
            self.put(item, (first..end).contains(&row).then(|| area.cut_top(height)), Some(row));
            self.lines += 1;
        }
        (self.scroll.first, self.scroll.most) = (first, most);
        if let Some(foot) = foot {
            let (words, to) =
                match items[end..].iter().filter(|item| item.look != Look::Heading).count() {
                    0 => (format!("{first} more above"), 0),
                    hidden => (format!("{hidden} more below"), end),
                };
            self.write(TextStyle::bold(13.0).toned(Tone::Dim).aligned(Align::Centre), &words, foot);
            self.hotspot(words, Choice::ScrollTo(to), foot);
        }
    }
}

/// Takes the room for [`Form::bars`] off the foot of a `body`.
pub(super) fn cut_bars(body: &mut Rect) -> Rect {
    body.cut_bottom(if is_wide(*body) { ROW } else { 2.0 * ROW })
}

/// Whether a body is laid out in two columns.
pub(super) fn is_wide(body: Rect) -> bool {
    body.width() > 520.0 && body.width() > body.height()
}

/// Gives each note of a list a choice that does nothing, so that the keys can scroll to it.
pub(super) fn readable(items: impl IntoIterator<Item = Item>) -> Vec<Item> {
    let read = |(row, item): (usize, Item)| match item.choice {
        None if item.look != Look::Heading => item.choosing(Choice::Read(row)),
        _ => item,
    };
    items.into_iter().enumerate().map(read).collect()
}
