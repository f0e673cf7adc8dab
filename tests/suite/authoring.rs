//! The commands for authors, run as they would run them.

use std::fs;

use pinball::level::{BuiltIn, Level};
use serde_json::Value;

use crate::{
    cli::{outcome, pinball},
    seat::Scratch,
};

const ALL_OVERLAYS: &str = "--ids --grid --findings --shots --colliders";

fn starter_with(parts: &str) -> Scratch {
    Scratch::named("mine.toml", format!("{}\n{parts}", BuiltIn::STARTER.text))
}

#[test]
fn check_passes_a_level_that_has_only_warnings() {
    let trap = starter_with("[[wall]]\npoints = [[200, 600], [280, 600]]");
    let (status, findings, _) = outcome(pinball("check starter").arg(&trap.path));
    assert!(
        status == 0 && findings.starts_with("warning: ") && findings.contains("(240, 586) mm"),
        "{findings}"
    );
}

#[test]
fn check_goes_on_past_a_file_with_an_error() {
    let trap = starter_with("[[wall]]\npoints = [[200, 600], [280, 600]]");
    let broken = Scratch::level("sise = 1");
    let (status, json, messages) =
        outcome(pinball("check --json").args([&broken.path, &trap.path]));
    let json: Value = json.parse().unwrap();
    assert_eq!((status, messages.as_str(), json.as_array().unwrap().len()), (1, "", 2));
    assert_eq!([&json[0]["line"], &json[0]["column"]], [4, 1]);
    assert_eq!(
        [&json[0]["severity"], &json[1]["severity"], &json[1]["kind"]],
        ["error", "warning", "pocket"]
    );
}

#[test]
fn simulate_prints_json_beside_its_heat_map() {
    let map = Scratch::named("heat.svg", "");
    let mut command =
        pinball("simulate starter --games 2 --seed 9 --longest-game 0.2 --json --heatmap");
    let (status, json, messages) = outcome(command.arg(&map.path));
    let json: Value = json.parse().unwrap();
    assert_eq!((status, messages.as_str()), (0, ""));
    assert_eq!([&json["games"], &json["escapes"], &json["stuck_balls"]], [2, 0, 0]);
    assert!(
        json["median_ball_seconds"].is_f64()
            && json["median_score"].is_u64()
            && json["hits"]["top-lane-2"].is_u64()
    );
    assert!(fs::read_to_string(&map.path).unwrap().contains(">often<"));
}

fn simulated_game() -> Scratch {
    let replay = Scratch::named("game.replay", "");
    let mut command = pinball("simulate starter --games 2 --seed 9 --longest-game 0.2 --replay");
    assert_eq!(outcome(command.arg(&replay.path)).0, 0);
    replay
}

#[test]
fn a_game_that_simulate_saves_verifies() {
    let file = simulated_game();
    let replay = &file.path;
    let (status, result, _) = outcome(pinball("replay --verify").arg(replay));
    assert!(status == 0 && result.contains("exactly as recorded"), "{result}");
}

#[test]
fn verify_says_where_a_game_under_other_physics_differs() {
    let file = simulated_game();
    let replay = &file.path;
    let text = fs::read_to_string(replay).unwrap();
    fs::write(
        replay,
        text.replace("speed = 2600", "speed = 2599").replace("\"physics\": \"", "\"physics\": \"x"),
    )
    .unwrap();
    let (status, result, messages) = outcome(pinball("replay --verify").arg(replay));
    assert!(
        status == 1
            && result.contains("points")
            && messages.contains("other physics")
            && messages.contains("first differs")
    );
}

#[test]
fn simulate_refuses_a_sandbox() {
    let (status, _, message) = outcome(&mut pinball("simulate pachinko"));
    assert!(status == 1 && message.contains("sandbox"), "{message}");
}

#[test]
fn an_authors_text_stays_text_in_the_svg() {
    let words = "</text><script>&amp; \"台\" ]]>";
    let file = starter_with(&format!(
        "[[text]]\nwords = '{words}'\nat = [9, 9]\n[[post]]\nid = '{words}'\nat = [240, 600]\n[[text]]\nwords = \"a\\u0001b\"\nat = [9, 9]"
    ));
    let svg = file.path.with_extension("SVG");
    assert_eq!(
        outcome(pinball(&format!("render {ALL_OVERLAYS} -o")).arg(&svg).arg(&file.path)).0,
        0
    );
    let text = fs::read_to_string(svg).unwrap();
    let document = resvg::usvg::roxmltree::Document::parse(&text).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    assert_eq!(texts.filter(|text| text.text() == Some(words)).count(), 2);
    assert!(!document.descendants().any(|node| node.has_tag_name("script")));
}

#[test]
fn the_png_and_the_svg_are_the_same_picture() {
    use resvg::{tiny_skia, usvg};
    let png = Scratch::named("table.png", "");
    let svg = png.path.with_extension("svg");
    for file in [&png.path, &svg] {
        assert_eq!(outcome(pinball("render starter --scale 0.5 -o").arg(file)).0, 0);
    }
    let ours = tiny_skia::Pixmap::load_png(&png.path).unwrap();
    let tree = usvg::Tree::from_data(&fs::read(svg).unwrap(), &Default::default()).unwrap();
    let (mut theirs, scale) =
        (tiny_skia::Pixmap::new(260, 540).unwrap(), 260.0 / tree.size().width());
    resvg::render(&tree, tiny_skia::Transform::from_scale(scale, scale), &mut theirs.as_mut());
    let unlike =
        ours.data().iter().zip(theirs.data()).filter(|(a, b)| a.abs_diff(**b) > 40).count();
    assert!(ours.width() == 260 && unlike < ours.data().len() / 1000, "{unlike}");
}

#[test]
fn render_names_what_is_wrong_with_its_output() {
    for (arguments, status, cause) in [
        ("-o table.gif", 2, ".svg or .png"),
        ("-o no-such-folder/table.svg", 1, "folder does not exist"),
        ("-o table.png --scale 1000", 1, "too large"),
    ] {
        let (found, _, message) = outcome(&mut pinball(&format!("render classic {arguments}")));
        assert!(found == status && message.contains(cause), "{message}");
    }
}

#[test]
fn new_never_overwrites() {
    let taken = Scratch::named("taken.toml", "my work");
    let (status, _, message) = outcome(pinball("new").arg(&taken.path));
    assert!(status == 1 && message.contains("already exists"), "{message}");
    assert_eq!(fs::read_to_string(&taken.path).unwrap(), "my work");
}

#[test]
fn new_writes_a_playable_level_beside_its_schema() {
    let taken = Scratch::named("taken.toml", "my work");
    for (from, name) in [("", "Starter"), ("--from classic", "Classic")] {
        let file = taken.path.with_file_name(name);
        assert_eq!(outcome(pinball(&format!("new {from}")).arg(&file)).0, 0);
        let level = Level::load(&file).unwrap();
        let schema = level.text().lines().next().unwrap().strip_prefix("#:schema ").unwrap();
        assert_eq!((level.name(), level.text().matches("#:schema").count()), (name, 1));
        assert_eq!(
            fs::read_to_string(file.with_file_name(schema)).unwrap(),
            outcome(&mut pinball("schema")).1
        );
    }
}
