//! Nothing on the backglass is cut off.

use super::*;
use crate::{
    level::{BuiltIn, Level},
    player::{layout::screens, ui::Label},
    window::hud::{banner, touch},
};

/// The layout of each camera in each window, for a finger and for keys.
fn layouts() -> impl Iterator<Item = Layout> {
    let table = Vec2::new(520.0, 1080.0);
    screens().flat_map(|window| [(window, true), (window, false)]).flat_map(
        move |(window, is_touch)| {
            let in_perspective = (window.x > window.y)
                .then(|| Layout::of_machine(window, Vec2::new(640.0, 700.0), is_touch));
            [None, Some(527.0)]
                .map(|framed| Layout::fit(window, table, framed, is_touch))
                .into_iter()
                .chain(in_perspective)
        },
    )
}

/// The longest words that a table's modes can put on the backglass, in a game for so many `players`.
fn longest(level: &Level, players: usize) -> Status {
    let (modes, status) = (&level.rules().modes, Status::of(level, None));
    let wider = |words: &String| TextStyle::regular(100.0).width(words) as u32;
    let title =
        modes.iter().filter_map(|mode| mode.title.clone()).max_by_key(wider).unwrap_or_default();
    let game = crate::lab::Machine::new(level).game().unwrap().clone();
    let hints = modes.iter().filter_map(|mode| Some(game.fill_in(mode.hint.as_ref()?, 888_888)));
    Status {
        players: (1..=players)
            .filter(|_| players > 1)
            .map(|player| format!("{player}: 88,888,888"))
            .collect(),
        ball: "Ball 5 of 5 + 1".into(),
        bonus: "Bonus 888,880 × 8".into(),
        headline: format!("{title} 88"),
        hint: hints.chain([level.about().into()]).max_by_key(wider).unwrap(),
        best: "High score 88,888,888 WWW".into(),
        ..status
    }
}

fn labels(status: &Status, layout: &Layout, page: usize) -> Vec<Label> {
    let mut marks = Vec::new();
    if let Some(area) = (Readouts { status, layout, page, marks: &mut marks }).place() {
        keys::list(
            area,
            layout.glass_scale,
            (&default(), Device::Keyboard),
            Activity::Game,
            &mut marks,
        );
    }
    marks
        .into_iter()
        .filter_map(|mark| if let Mark::Words(label) = mark { Some(label) } else { None })
        .collect()
}

fn assert_in_place(labels: &[Label], layout: &Layout) {
    let button = layout.is_touch.then(|| layout.menu_button());
    for (place, label) in labels.iter().enumerate() {
        let others = labels[..place]
            .iter()
            .map(|other| other.area)
            .chain([display_area(layout)])
            .chain(button);
        let (area, style) = (label.area.inflate(-0.1), label.style);
        assert!(
            others.into_iter().all(|other| other.intersect(area).is_empty()),
            "{label:?} in {layout:?}"
        );
        assert!(
            layout.glass.union(area) == layout.glass && style.size >= 10.0,
            "{label:?} in {layout:?}"
        );
        assert!(
            label.lines.iter().all(|line| style.width(line) <= label.area.width()),
            "{label:?} in {layout:?}"
        );
        assert!(
            label.lines.len() as f32 * style.line_height() <= label.area.height() + 0.2,
            "{label:?} in {layout:?}"
        );
    }
}

#[test]
fn the_longest_words_of_each_table_are_all_in_view_at_once() {
    let levels = BuiltIn::ALL.iter().map(|table| Level::parse(table.text).unwrap());
    for level in levels.filter(Level::is_game) {
        for (layout, players) in
            layouts().flat_map(|layout| [1, 2, 4].map(|players| (layout, players)))
        {
            let status = longest(&level, players);
            let labels = labels(&status, &layout, 0);
            assert_in_place(&labels, &layout);
            assert_eq!(
                labels.iter().find(|label| !label.is_whole),
                None,
                "{} in {layout:?}",
                level.name()
            );
            let shown = Vec::from_iter(labels.iter().map(|label| label.lines.join(" "))).join("\n");
            let with_reels =
                [&status.headline, &status.ball].into_iter().filter(|_| status.has_reels);
            for words in status.players.iter().chain([&status.hint]).chain(with_reels) {
                assert!(shown.contains(words), "{words} is not in {shown} in {layout:?}");
            }
        }
    }
}

#[test]
fn the_longest_words_that_any_table_may_have_take_turns_in_their_places() {
    let (headline, hint) = ("Wow ".repeat(19) + "HEAD", "Wow ".repeat(34) + "HINT");
    let status =
        Status { headline, hint, has_reels: true, ..longest(&Level::load("abyss").unwrap(), 4) };
    for layout in layouts() {
        let pages = Vec::from_iter((0..12).map(|page| labels(&status, &layout, page)));
        pages.iter().for_each(|labels| assert_in_place(labels, &layout));
        let shown = String::from_iter(pages.into_iter().flatten().flat_map(|label| label.lines));
        assert!(shown.contains("HEAD") && shown.contains("HINT"), "{layout:?}");
    }
}

#[test]
fn neither_the_guide_nor_a_banner_covers_the_backglass() {
    for layout in layouts() {
        let mut marks = Vec::new();
        touch::guide(&layout, &mut marks);
        banner::card(
            &layout,
            "Hold or drag to take the ball",
            &"The game will then not rank. ".repeat(3),
            &mut marks,
        );
        for mark in marks {
            let (Mark::Words(Label { area, is_whole: true, .. }) | Mark::Plate(area, _)) = mark
            else {
                panic!("{mark:?} in {layout:?}")
            };
            let window = Rect::from_corners(Vec2::ZERO, layout.window).inflate(0.1);
            assert!(
                area.inflate(-0.1).intersect(layout.glass).is_empty()
                    && window.union(area) == window,
                "{area:?} in {layout:?}"
            );
        }
    }
}
