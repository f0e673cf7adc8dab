//! Turning, scaling, aligning and spacing, and the smooth curve.

use bevy::math::{DVec2, dvec2};

use super::*;
use crate::editor::shapes::{
    Axis, Pick, Piece, Route, Similarity, align, distribute, smooth, transform,
};

fn all(snapshot: &Snapshot) -> Vec<Pick> {
    snapshot.items().map(Pick::from).collect()
}

fn transformed(snapshot: &Snapshot, degrees: f64, scale: f64) -> Snapshot {
    transform(snapshot, &all(snapshot), Similarity { degrees, scale }).unwrap()
}

#[test]
fn a_turn_takes_places_arcs_and_directions_along() {
    let before = table(
        "[[wall]]\npath = 'M 100 100 A 50 25 0 0 1 200 100 V 200'\n[[saucer]]\nat = [120, 186]\n",
    );
    let after = transformed(&before, 90.0, 1.0);
    let [wall, saucer] = [0, 1].map(|place| level(&after).parts()[place].middle());
    let [old_wall, old_saucer] = [0, 1].map(|place| level(&before).parts()[place].middle());
    assert!((saucer - wall).distance((old_saucer - old_wall).perp()) < 0.01, "{}", after.text());
    assert!(after.text().contains("A 50 25 90 0 1") && after.text().contains("direction = 180"));
}

#[test]
fn one_part_turns_and_grows_about_its_own_centre() {
    let flipper =
        transformed(&table("[[flipper]]\nbutton = 'left'\npivot = [150, 950]\n"), 10.0, 1.5);
    let [length, rest, raised] = ["length", "rest_angle", "raised_angle"]
        .map(|key| keys(&flipper, "flipper#1").number(key).unwrap());
    assert_eq!(
        (keys(&flipper, "flipper#1").centre(), [length, rest, raised]),
        (Some(dvec2(150.0, 950.0)), [105.0, 41.0, -10.0])
    );
}

#[test]
fn a_twin_turns_the_way_that_is_asked() {
    let before = table("[[wall]]\npoints = [[100, 100], [200, 100]]\nmirror = true\n");
    let twin = Pick { item: named(&before, "wall#1"), is_twin: true };
    let after = transform(&before, &[twin], Similarity { degrees: 90.0, scale: 1.0 }).unwrap();
    assert_eq!(
        level(&after).parts()[1].wall().unwrap().points(),
        [dvec2(350.0, 150.0), dvec2(350.0, 50.0)]
    );
}

#[test]
fn every_kind_can_be_turned_and_scaled() {
    let text = include_str!("../../../tests/levels/every-key.toml");
    let text =
        &text.replace("size = [400, 700]\nmirror_x = 180", "size = [4000, 4000]\nmirror_x = 1180");
    let moved =
        crate::editor::shapes::shift(&snapshot(text), &all(&snapshot(text)), DVec2::splat(1000.0))
            .unwrap();
    let text = moved.text();
    let (before, after) =
        (level(&snapshot(text)), level(&transformed(&snapshot(text), 30.0, 1.25)));
    let gap =
        |level: &Level, a: usize| level.parts()[a].middle().distance(level.parts()[0].middle());
    // A twin is reflected in a line that has not turned.
    let own = (0..before.parts().len())
        .filter(|&place| before.parts()[place].kind_name == "bumper")
        .take(1);
    own.for_each(|place| assert!((gap(&after, place) / gap(&before, place) - 1.25).abs() < 0.01));
}

#[test]
fn parts_are_lined_up_and_spaced() {
    let posts = table(
        "post = [{ at = [10, 10], radius = 5 }, { at = [100, 40], radius = 10 }, { at = [30, 90], radius = 5 }]",
    );
    let places = |snapshot: Snapshot| {
        Vec::from_iter(level(&snapshot).parts().iter().map(|part| part.middle().to_array()))
    };
    assert_eq!(
        places(align(&posts, &all(&posts), Axis::Across, 0.0).unwrap()),
        [[10.0, 10.0], [15.0, 40.0], [10.0, 90.0]]
    );
    assert_eq!(
        places(align(&posts, &all(&posts), Axis::Down, 0.5).unwrap()),
        [[10.0, 50.0], [100.0, 50.0], [30.0, 50.0]]
    );
    assert_eq!(
        places(distribute(&posts, &all(&posts), Axis::Across).unwrap()),
        [[10.0, 10.0], [100.0, 40.0], [55.0, 90.0]]
    );
}

/// Places along the smooth curve through some points.
fn curve(points: &[DVec2]) -> Vec<DVec2> {
    let mut pieces = vec![Piece::Move(points[0])];
    pieces.extend(points[1..].iter().map(|&point| Piece::Cubic([point; 3])));
    smooth(&mut pieces);
    let route = Route::from_iter(pieces);
    route
        .legs()
        .skip(1)
        .flat_map(|(piece, ends)| (1..=40).map(move |step| piece.at(ends, f64::from(step) / 40.0)))
        .collect()
}

#[test]
fn the_smooth_curve_passes_through_its_points_with_no_kink_and_does_not_snake() {
    let points = [(140, 520), (125, 420), (150, 300), (100, 230), (45, 300), (50, 560), (70, 760)]
        .map(|(x, y)| dvec2(x.into(), y.into()));
    let places = curve(&points);
    assert!(
        points[1..].iter().all(|point| places.iter().any(|place| place.distance(*point) < 1e-9))
    );
    assert!(places.iter().all(|place| (25.0..160.0).contains(&place.x) && place.y > 220.0));
    assert!(places.windows(3).all(|three| {
        (three[1] - three[0]).normalize().dot((three[2] - three[1]).normalize()) > 0.99
    }));
}
