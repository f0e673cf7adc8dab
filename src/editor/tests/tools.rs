//! The pointer and the keys.

use std::time::Duration;

use bevy::math::{DVec2, dvec2};

use super::*;
use crate::editor::{
    layers::Layer,
    text::Document,
    tools::{Command, Pointer, Tool, ToolState},
};

const PARTS: &str = "[[wall]]\npoints = [[103, 103], [203, 103]]\n\n[[post]]\nat = [73, 333]\nmirror = true\n\n\
    [[paint]]\npoints = [[20, 20], [480, 20], [480, 600], [20, 600]]\nfill = '#123'\n";

/// At a mm to the pixel, where the grid has a line every 5 mm.
struct Hand {
    tools: ToolState,
    document: Document,
    pointer: Pointer,
}

impl Hand {
    fn on(parts: &str) -> Self {
        let pointer = Pointer {
            at: DVec2::ZERO,
            pixel: 1.0,
            shift: false,
            is_free: false,
            time: Duration::ZERO,
        };
        Self { tools: ToolState::default(), document: Document::new(table(parts)), pointer }
    }

    fn drag(&mut self, way: &[(i32, i32)]) {
        self.pointer.time += Duration::from_secs(1);
        self.again(way);
    }

    /// With no time since the last.
    fn again(&mut self, way: &[(i32, i32)]) {
        let at = |&(x, y): &(i32, i32)| Pointer { at: dvec2(x.into(), y.into()), ..self.pointer };
        self.tools.press(&mut self.document, at(&way[0])).unwrap();
        way.iter().for_each(|place| self.tools.drag(&mut self.document, at(place)).unwrap());
        self.tools.release(&mut self.document, at(way.last().unwrap())).unwrap();
    }

    fn clicks(&mut self, places: &[(i32, i32)]) {
        places.iter().for_each(|&place| self.drag(&[place]));
    }

    fn execute(&mut self, command: Command) {
        self.tools.execute(&mut self.document, command).unwrap();
    }

    fn selected(&self) -> Vec<String> {
        self.tools.items().into_iter().map(|item| self.document.snapshot().name(item)).collect()
    }

    fn changes(&self) -> Vec<&str> {
        changed_lines(PARTS, parts(self.document.snapshot()))
    }
}

#[test]
fn a_click_selects_and_changes_nothing() {
    let mut hand = Hand::on(PARTS);
    for (place, expected) in
        [((150, 105), "wall#1"), ((427, 335), "post#1"), ((300, 500), "paint#1")]
    {
        hand.drag(&[place, (place.0 + 2, place.1)]);
        assert_eq!(hand.selected(), [expected]);
    }
    hand.clicks(&[(300, 800)]);
    assert!(hand.selected().is_empty() && !hand.document.can_undo());
}

#[test]
fn a_rectangle_or_shift_selects_several_even_over_paint() {
    let mut hand = Hand::on(PARTS);
    hand.drag(&[(50, 50), (250, 400)]);
    assert_eq!(hand.selected(), ["wall#1", "post#1"]);
    hand.pointer.shift = true;
    hand.clicks(&[(150, 103)]);
    assert_eq!(hand.selected(), ["post#1"]);
    hand.clicks(&[(150, 103)]);
    hand.execute(Command::Nudge(DVec2::Y));
    assert_eq!(hand.changes(), ["points = [[103, 104], [203, 104]]", "at = [73, 334]"]);
    hand.execute(Command::Delete);
    assert_eq!(hand.document.snapshot().items().count(), 1);
}

#[test]
fn art_for_the_backglass_is_not_picked_on_the_table() {
    let paint = "[[paint]]\npoints = [[100, 100], [200, 100]]\n";
    let mut hand = Hand::on(&format!("{paint}{paint}backglass = true\n"));
    hand.drag(&[(50, 50), (250, 400)]);
    assert_eq!(hand.selected(), ["paint#1"]);
}

#[test]
fn one_drag_is_one_step() {
    let mut hand = Hand::on(PARTS);
    hand.drag(&[(130, 103), (140, 120), (90, 180), (149, 151)]);
    assert_eq!(hand.changes(), ["points = [[120, 150], [220, 150]]"]);
    hand.execute(Command::Undo);
    assert!(hand.changes().is_empty() && !hand.document.can_undo());
    assert_eq!(hand.selected(), ["wall#1"]);
}

#[test]
fn escape_gives_up_a_drag() {
    let mut hand = Hand::on(PARTS);
    let at = |x| Pointer { at: dvec2(x, 103.0), ..Hand::on("").pointer };
    hand.tools.press(&mut hand.document, at(130.0)).unwrap();
    hand.tools.drag(&mut hand.document, at(180.0)).unwrap();
    assert_eq!(hand.changes().len(), 1);
    hand.execute(Command::Cancel);
    hand.tools.release(&mut hand.document, at(190.0)).unwrap();
    assert!(hand.changes().is_empty() && !hand.document.can_undo());
}

#[test]
fn a_point_snaps_to_points_to_the_centre_line_and_to_the_grid() {
    let cases = [
        ((76, 336), false, "[73, 333]"),
        ((424, 336), false, "[427, 333]"),
        ((245, 402), false, "[250, 400]"),
        ((312, 403), false, "[310, 405]"),
        ((76, 336), true, "[76, 336]"),
    ];
    for (to, is_free, expected) in cases {
        let mut hand = Hand::on(PARTS);
        hand.pointer.is_free = is_free;
        hand.clicks(&[(150, 103)]);
        hand.drag(&[(203, 103), to]);
        assert_eq!(hand.changes(), [format!("points = [[103, 103], {expected}]")]);
    }
}

#[test]
fn a_double_click_adds_a_point_or_removes_one() {
    let mut hand = Hand::on(PARTS);
    for expected in [&["points = [[103, 103], [150, 103], [203, 103]]"][..], &[]] {
        hand.drag(&[(150, 104)]);
        hand.again(&[(150, 104)]);
        assert_eq!(hand.changes(), expected);
    }
}

#[test]
fn a_hidden_layer_cannot_be_selected() {
    let mut hand = Hand::on(PARTS);
    hand.tools.hidden.set(Layer::Walls, true);
    hand.clicks(&[(150, 103)]);
    assert_eq!(hand.selected(), ["paint#1"]);
    hand.execute(Command::SelectAll);
    assert_eq!(hand.selected(), ["paint#1"]);
}

#[test]
fn the_pen_draws_lines_smooth_curves_and_closed_shapes() {
    let mut hand = Hand::on("");
    hand.execute(Command::Add(kind("wall")));
    hand.clicks(&[(10, 10), (90, 10), (60, 60), (11, 9)]);
    hand.execute(Command::Add(kind("ramp")));
    hand.pointer.shift = true;
    hand.clicks(&[(100, 700), (100, 300)]);
    hand.pointer.shift = false;
    hand.clicks(&[(250, 150), (400, 300), (400, 300)]);
    hand.tools.take_up(Tool::Arc);
    hand.clicks(&[(100, 900), (160, 900), (130, 890)]);
    let expected = "\n[[wall]]\npoints = [[10, 10], [90, 10], [60, 60]]\nclosed = true\nthickness = 6\n\n\
        [[wall]]\npath = \"M 100 900 A 50 50 0 0 1 160 900\"\nthickness = 6\n\n\
        [[ramp]]\nid = \"ramp\"\npath = \"M 100 700 L 100 300 C 100 217.2 167.2 150 250 150 C 332.8 150 366.2 236.1 400 300\"\n\
        mouth = 60\nfriction = 0.04\nrestitution = 0.4\nend = \"hole\"\n";
    assert_eq!(parts(hand.document.snapshot()), expected);
    assert_eq!((hand.tools.tool(), hand.selected()), (Tool::Select, vec!["wall#2".into()]));
}

#[test]
fn a_selection_never_passes_to_another_part() {
    let mut hand = Hand::on("[[post]]\nat = [10, 10]\n[[post]]\nat = [90, 90]\n");
    hand.clicks(&[(10, 10)]);
    hand.execute(Command::Delete);
    hand.clicks(&[(90, 90)]);
    hand.execute(Command::Undo);
    hand.execute(Command::Delete);
    assert_eq!(hand.document.snapshot().items().count(), 2);
}
