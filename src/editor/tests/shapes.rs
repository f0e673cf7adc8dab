//! The editing operations.

use bevy::math::{DVec2, dvec2};

use super::*;
use crate::{
    editor::{
        schema::SCHEMA,
        shapes::{self, Figure, Grip, Pick, Piece, Route},
        text::Refusal,
    },
    parts::{Captive, Ramp, kind::Part},
};

const CURVES: [&str; 5] = [
    "M 100 700 L 100 300 A 150 150 0 0 1 400 300 V 700 Z",
    "m100,100 50-5.5 20.5.5h10v10c10 20 30 40 50 60s10 20 30 40q10 30 20 20t25 5z",
    "M10 10a90 40 30 11200 90",
    "M 10 10 A 1 1 0 0 0 210 10 M 5 5 H 9e1",
    "\n M 0 0\n C 100 0, 100 100, 200 100\n S 300 0 400 0\n",
];

fn wall(path: &str) -> Snapshot {
    table(&format!("[[wall]]\npath = '''{path}'''\nthickness = 1\n"))
}

fn path(snapshot: &Snapshot) -> &str {
    keys(snapshot, "wall#1").node.get("path").unwrap().text().unwrap()
}

fn figure(snapshot: &Snapshot) -> Figure {
    Figure::of(keys(snapshot, "wall#1"))
}

/// The furthest that the first wall of `a`, once mapped, is from that of `b`.
fn apart(a: &Snapshot, map: impl Fn(DVec2) -> DVec2, b: &Snapshot) -> f64 {
    let (a, b) = (figure(a), figure(b));
    assert!(!a.lines.is_empty());
    a.lines
        .iter()
        .flat_map(|line| &line.points)
        .map(|&point| b.distance(map(point)))
        .fold(0.0, f64::max)
}

#[test]
fn a_path_that_is_not_changed_keeps_its_letters() {
    let own = BuiltIn::ALL.iter().map(|level| snapshot(level.text)).flat_map(|snapshot| {
        let paths = snapshot
            .items()
            .filter_map(|item| Some(snapshot.node(item)?.get("path")?.text()?.to_owned()));
        paths.collect::<Vec<_>>()
    });
    for text in own.chain(CURVES.map(String::from)) {
        assert_eq!(Route::read(&text).unwrap().text(), text);
    }
}

#[test]
fn a_moved_or_mirrored_path_keeps_its_shape() {
    for snapshot in CURVES.map(wall) {
        let (item, by) = (named(&snapshot, "wall#1"), dvec2(12.5, -7.0));
        let moved = shapes::shift(&snapshot, &[item.into()], by).unwrap();
        assert!(apart(&snapshot, |point| point + by, &moved) < 1e-4, "{}", path(&moved));
        let mirrored = shapes::mirror(&snapshot, &[item]).unwrap();
        assert!(
            apart(&snapshot, |point| point.with_x(500.0 - point.x), &mirrored) < 1e-4,
            "{}",
            path(&mirrored)
        );
    }
}

#[test]
fn a_level_line_becomes_a_slanting_one_only_if_it_must() {
    let snapshot = wall("M 0 0 H 50 V 40 h 5");
    let dragged = |to| shapes::drag(keys(&snapshot, "wall#1"), Grip::Corner(1), to).unwrap();
    assert_eq!(path(&dragged(dvec2(50.0, 9.0))), "M 0 0 L 50 9 V 40 h 5");
    assert_eq!(path(&dragged(dvec2(60.0, 0.0))), "M 0 0 H 60 L 50 40 h 5");
}

#[test]
fn a_corner_takes_its_handles_along() {
    let snapshot = wall("M 0 0 C 10 0 20 0 30 0 S 50 10 60 10");
    let dragged = |grip| shapes::drag(keys(&snapshot, "wall#1"), grip, dvec2(30.0, 5.0)).unwrap();
    assert_eq!(path(&dragged(Grip::Corner(1))), "M 0 0 C 10 0 20 5 30 5 S 50 10 60 10");
}

#[test]
fn a_handle_moves_alone() {
    let snapshot = wall("M 0 0 C 10 0 20 0 30 0 S 50 10 60 10");
    let dragged = |grip| shapes::drag(keys(&snapshot, "wall#1"), grip, dvec2(30.0, 5.0)).unwrap();
    assert_eq!(path(&dragged(Grip::Control(1, 1))), "M 0 0 C 10 0 30 5 30 0 C 40 0 50 10 60 10");
}

#[test]
fn an_arc_is_bent_through_the_pointer() {
    for snapshot in ["M 0 0 A 60 60 0 0 1 100 0", "M 0 0 A 90 30 20 0 1 100 0"].map(wall) {
        for to in [dvec2(50.0, -10.0), dvec2(30.0, 25.0), dvec2(50.0, 200.0), dvec2(-40.0, -90.0)] {
            let bent = shapes::drag(keys(&snapshot, "wall#1"), Grip::Bulge(1), to).unwrap();
            assert!(figure(&bent).distance(to) < 0.02, "{}", path(&bent));
        }
    }
}

#[test]
fn an_added_point_leaves_the_line_as_it_was() {
    let corners = table("[[wall]]\npoints = [[0, 0], [90, 0], [90, 90]]\nclosed = true\n");
    for snapshot in CURVES.map(wall).into_iter().chain([corners]) {
        let before = figure(&snapshot);
        let segments = before.lines.iter().flat_map(|line| line.segments());
        for near in segments
            .map(|(a, b)| a.midpoint(b))
            .step_by(if before.lines[0].points.len() > 9 { 23 } else { 1 })
        {
            let added = shapes::add_point(keys(&snapshot, "wall#1"), near).unwrap();
            let corners = figure(&added).corners;
            assert_eq!(corners.len(), before.corners.len() + 1);
            assert!(
                corners.iter().any(|corner| corner.distance(near) < 1.5),
                "{near} {}",
                added.text()
            );
            assert!(apart(&added, |point| point, &snapshot) < 0.03, "{}", added.text());
        }
    }
}

#[test]
fn points_come_and_go_in_the_manner_of_their_list() {
    let tall = table("[[wall]]\npoints = [\n  [0, 0], # start\n  [90, 0],\n]\n");
    let added = shapes::add_point(keys(&tall, "wall#1"), dvec2(30.0, 4.0)).unwrap();
    assert_eq!(
        parts(&added),
        "[[wall]]\npoints = [\n  [0, 0], # start\n  [30, 0],\n  [90, 0],\n]\n"
    );
    assert_eq!(
        shapes::remove_point(keys(&added, "wall#1"), Grip::Place("points", 1)).unwrap(),
        tall
    );
}

#[test]
fn a_line_keeps_its_last_point() {
    let wide = table("[[wall]]\npoints = [[0, 0], [90, 0]]\n");
    let one = shapes::remove_point(keys(&wide, "wall#1"), Grip::Place("points", 1)).unwrap();
    assert_eq!(parts(&one), "[[wall]]\npoints = [[0, 0]]\n");
    assert_eq!(
        shapes::remove_point(keys(&one, "wall#1"), Grip::Place("points", 0)),
        Err(Refusal::LastPoint)
    );
}

#[test]
fn a_path_goes_on_from_its_next_point_when_one_is_removed() {
    let snapshot = wall("m 10 10 l 20 0 l 0 20 Q 0 50 0 30");
    let without = |grip| shapes::remove_point(keys(&snapshot, "wall#1"), grip).unwrap();
    assert_eq!(path(&without(Grip::Corner(0))), "m 30 10 l 0 20 Q 0 50 0 30");
    assert_eq!(path(&without(Grip::Corner(1))), "m 10 10 l 20 20 Q 0 50 0 30");
    assert_eq!(path(&without(Grip::Control(3, 0))), "m 10 10 l 20 0 l 0 20 L 0 30");
}

#[test]
fn every_kind_of_part_can_be_placed_and_then_has_a_figure_there() {
    let (mut snapshot, at) = (table(""), dvec2(120.0, 300.0));
    let line = [Piece::Move(at), Piece::Line(at + 200.0), Piece::Line(at + dvec2(250.0, 300.0))];
    for kind in SCHEMA.kinds().filter(|kind| kind.is_placed()) {
        for _ in 0..2 {
            let item;
            (snapshot, item) = match kind.is_drawn() {
                true => shapes::draw(&snapshot, kind, &line).unwrap(),
                false if kind.needs_file() => {
                    shapes::add_with(&snapshot, kind, at, vec![("file".into(), "a.png".into())])
                        .unwrap()
                }
                false => shapes::add(&snapshot, kind, at, &[]).unwrap(),
            };
            assert!(
                Figure::of(Keyed::new(&snapshot, item).unwrap()).is_near(at, 0.0),
                "{}",
                kind.name()
            );
        }
    }
    // All but the balls and the four kinds of art are parts.
    assert_eq!(level(&snapshot).parts().len(), snapshot.items().count() - 10);
    assert_eq!(snapshot.items().count(), 2 * 26);
}

#[test]
fn a_flipper_takes_the_side_that_it_is_put_on() {
    let placed = |x| {
        parts(&shapes::add(&table(""), kind("flipper"), dvec2(x, 900.0), &[]).unwrap().0).to_owned()
    };
    assert_eq!(placed(150.0), "\n[[flipper]]\nbutton = \"left\"\npivot = [150, 900]\n");
    assert_eq!(placed(350.0), "\n[[flipper]]\nbutton = \"right\"\npivot = [350, 900]\n");
}

#[test]
fn a_flippers_tip_turns_it_the_short_way() {
    let snapshot = table("[[flipper]]\nbutton = 'right'\npivot = [300, 900]\n");
    let turned = shapes::drag(
        keys(&snapshot, "flipper#1"),
        Grip::Angle("raised_angle"),
        dvec2(250.0, 850.0),
    );
    assert!(parts(&turned.unwrap()).ends_with("raised_angle = 225\n"));
}

/// What a ball would meet of a part.
fn form(part: &Part) -> Vec<f64> {
    // The reflection of its lane runs the other way round.
    if let Some(captive) = part.get::<Captive>() {
        return [captive.rest, captive.end].map(|place| place.to_array()).concat();
    }
    let text = format!("{:?}", part.kind).replace("Left", "1").replace("Right", "2");
    text.split(|letter: char| !letter.is_ascii_digit() && !".-e".contains(letter))
        .filter_map(|digits| digits.parse().ok())
        .collect()
}

#[test]
fn mirroring_a_part_gives_what_its_mirror_key_would() {
    for built_in in BuiltIn::ALL {
        let snapshot = snapshot(built_in.text);
        let is_alone = |&item: &Item| {
            item.kind.field("mirror").is_some()
                && !Keyed::new(&snapshot, item).unwrap().flag("mirror")
        };
        // The plunger would be off the table, and a deck would leave its parts behind.
        let can_move = |item: &Item| ![kind("plunger"), kind("deck")].contains(&item.kind);
        for item in snapshot.items().filter(is_alone).filter(can_move) {
            let node = snapshot.node(item).unwrap();
            let yes = crate::format::literal::Literal::Flag(true);
            let twinned = crate::editor::text::Patch::make(&snapshot, |patch| {
                patch.set(node, &["mirror"], &yes)
            })
            .unwrap();
            // Its twin's id may be another part's, and its twin's exit may miss its deck.
            let Ok(twinned_level) = Level::parse(twinned.text()) else { continue };
            let mirrored = shapes::mirror(&snapshot, &[item]).unwrap();
            let of = |snapshot: &Snapshot, level: &Level| -> Vec<_> {
                let own = level
                    .parts()
                    .iter()
                    .filter(|part| snapshot.item_at(part.span.0.start) == Some(item));
                own.cloned().collect()
            };
            let (own, both) = (of(&mirrored, &level(&mirrored)), of(&twinned, &twinned_level));
            for (own, twin) in own.iter().zip(&both[own.len()..]) {
                // A reflected ramp's rails change places.
                let (own, twin) = match own.get::<Ramp>().zip(twin.get::<Ramp>()) {
                    Some((own, twin)) => {
                        [own, twin].map(|ramp| ramp.middle.halfway().to_array().to_vec()).into()
                    }
                    None => (form(own), form(twin)),
                };
                let is_same = own.len() == twin.len()
                    && own.iter().zip(&twin).all(|(a, b)| (a - b).abs() < 1e-4);
                assert!(is_same, "{} of {}: {own:?} {twin:?}", snapshot.name(item), built_in.name);
            }
        }
    }
}

#[test]
fn a_twin_follows_the_pointer_and_its_original_goes_the_other_way() {
    let snapshot = table("[[post]]\nat = [100, 50]\nmirror = true\n");
    let twin = Pick { item: named(&snapshot, "post#1"), is_twin: true };
    assert!(
        parts(&shapes::shift(&snapshot, &[twin], dvec2(10.0, 5.0)).unwrap()).contains("[90, 55]")
    );
}

#[test]
fn copies_get_ids_of_their_own_and_follow_their_kind() {
    let snapshot = table("[[post]]\nid = 'left-post'\nat = [100, 50]\n\n[[ball]]\nat = [9, 9]\n");
    let item = named(&snapshot, "left-post");
    let (once, _) = shapes::duplicate(&snapshot, &[item], DVec2::X).unwrap();
    let (twice, _) = shapes::duplicate(&once, &[item], DVec2::X).unwrap();
    let (thrice, copies) = shapes::mirrored_copy(&twice, &[item]).unwrap();
    let names: Vec<_> = thrice.items().map(|item| thrice.name(item)).collect();
    assert_eq!(names, ["left-post", "left-post-copy", "left-post-copy2", "right-post", "ball#1"]);
    assert_eq!(thrice.source(copies[0]), "[[post]]\nid = \"right-post\"\nat = [400, 50]");
}

#[test]
fn a_copy_of_a_whole_table_is_still_a_level() {
    for snapshot in BuiltIn::ALL.iter().map(|level| snapshot(level.text)) {
        let (doubled, _) =
            shapes::duplicate(&snapshot, &Vec::from_iter(snapshot.items()), DVec2::ONE).unwrap();
        assert_eq!(level(&doubled).parts().len(), 2 * level(&snapshot).parts().len());
    }
}
