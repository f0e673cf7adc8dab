//! The panels and the canvas.

use std::fs;

use bevy::math::dvec2;
use bevy_egui::egui::{Event, Key, Modifiers, PointerButton, vec2};

use super::{rig::Screen, *};
use crate::{
    editor::{
        schema::{SCHEMA, Sort},
        state::{Leaving, Tab},
        tools::Tool,
    },
    lab::{ShotSurvey, aimed_parts},
};

#[test]
fn every_key_of_every_kind_has_a_row_and_looking_changes_nothing() {
    let text = include_str!("../../../tests/levels/every-key.toml");
    let (mut screen, snapshot) = (Screen::of(text), snapshot(text));
    for kind in SCHEMA.kinds() {
        screen.editor.go_to(snapshot.items().find(|item| item.kind == kind).unwrap());
        screen.frame(Vec::new());
        // A rule shows only what it uses, and the tables of a list have a caption.
        let rows = kind
            .fields()
            .iter()
            .filter(|field| kind.field("when").is_none() && !matches!(field.sort, Sort::Tables(_)));
        let absent = rows
            .map(|field| &field.key[..])
            .filter(|key| screen.words.iter().all(|(shown, _)| shown != key));
        assert!(matches!(Vec::from_iter(absent)[..], [] | ["path" | "points"]), "{}", kind.name());
    }
    for tab in ["Table", "Text"] {
        screen.click(tab);
    }
    assert!(!screen.editor.work.document.can_undo());
}

#[test]
fn each_value_that_the_panel_edits_is_one_step() {
    let mut screen = Screen::of(&format!("{HEAD}\n[[bumper]]\nat = [100, 100]\n"));
    screen.on_table(&[(100.0, 100.0)]);
    assert!(screen.shows("mm/s") && screen.shows("A pop bumper"));
    for (key, text) in
        [("id", "pop"), ("at", "120.25"), ("kick", "950"), ("friction", "0"), ("score", "1,5")]
    {
        screen.fill(key, text);
    }
    screen.key(Modifiers::COMMAND, Key::Z);
    screen.drag(&[screen.beside("mirror")]);
    screen.drag(&[screen.beside("material")]);
    screen.click("wood");
    let expected = "\n[[bumper]]\nat = [120.25, 100]\nid = \"pop\"\nkick = 950\nfriction = 0\nmirror = true\nmaterial = \"wood\"\n";
    assert_eq!(parts(screen.editor.snapshot()), expected);
    (0..6).for_each(|_| screen.key(Modifiers::COMMAND, Key::Z));
    assert!(!screen.editor.work.is_unsaved() && !screen.editor.work.document.can_undo());
}

#[test]
fn a_finding_appears_as_the_table_changes_and_a_click_goes_to_its_part() {
    let mut screen = Screen::of(STARTER);
    assert!(screen.shows("No leaks"));
    screen.on_table(&[(240.0, 340.0), (200.0, 340.0), (-200.0, 340.0)]);
    screen.key(Modifiers::NONE, Key::Escape);
    assert!(screen.shows("unreachable") && screen.editor.tools.selection.is_empty());
    screen.click("Line ");
    assert_eq!(screen.editor.tools.items(), [named(screen.editor.snapshot(), "low-bumper")]);
}

#[test]
fn a_file_with_an_unknown_key_can_still_be_edited() {
    let mut screen = Screen::of(&format!("{HEAD}[[post]]\nat = [100, 100]\nradus = 9\n"));
    assert!(screen.shows("Line 6: unknown key ‘radus’"));
    screen.on_table(&[(100.0, 100.0), (100.0, 200.0)]);
    assert!(screen.text().contains("[100, 200]"));
}

#[test]
fn an_error_in_one_place_leaves_the_rest_live() {
    let mut screen =
        Screen::of(&format!("{TESTED}[[wall]]\npoints = [[1]]\n[[rule]]\nwhen.hit = 'gone'\n"));
    assert!(screen.shows("ERRORS") && !screen.editor.analysis.is_stale());
    let before = screen.picture.clone();
    screen.on_table(&[(250.0, 300.0), (250.0, 500.0)]);
    assert!(!before.is_empty() && screen.picture != before);
    screen.choose(&["Rules", "storm"]);
    screen.on_table(&[(250.0, 500.0)]);
    assert!(screen.shows("reward fires"), "{:?}", screen.words);
}

#[test]
fn the_list_of_parts_has_room_in_a_small_window() {
    let mut screen = Screen::of(&format!("{HEAD}{}", "[[post]]\nat = [9, 9]\n".repeat(40)));
    for size in [vec2(1280.0, 720.0), vec2(800.0, 560.0)] {
        screen.size = size;
        screen.settle();
        let rows = screen
            .words
            .iter()
            .filter(|(words, place)| words.starts_with("post#") && place.bottom() < size.y - 20.0);
        assert!(rows.count() >= 9, "{size}");
    }
}

#[test]
fn a_selection_is_turned_by_typing_as_one_step() {
    let mut screen = Screen::of(&format!("{HEAD}[[wall]]\npoints = [[100, 100], [200, 100]]\n"));
    screen.on_table(&[(150.0, 100.0)]);
    screen.drag(&[screen.find("Turn by").right_center() + vec2(20.0, 0.0)]);
    "90".chars().for_each(|letter| screen.frame(vec![Event::Text(letter.into())]));
    screen.key(Modifiers::NONE, Key::Enter);
    assert!(screen.text().contains("[[150, 50], [150, 150]]"), "{}", screen.text());
    screen.key(Modifiers::COMMAND, Key::Z);
    assert!(!screen.editor.work.is_unsaved());
}

#[test]
fn a_file_that_is_not_toml_is_mended_in_the_text_tab() {
    let mut screen = Screen::of(&format!("{HEAD}[post]]\nat = [100, 100]\n"));
    assert!(screen.shows("Line 4") && screen.editor.tab == Tab::Text);
    screen.click("Line 4");
    screen.frame(vec![
        Event::Key {
            key: Key::Home,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers: Modifiers::NONE,
        },
        Event::Text("[".into()),
    ]);
    screen.settle();
    assert_eq!(level(screen.editor.snapshot()).parts().len(), 1);
}

#[test]
fn a_thrown_ball_shows_its_path_again_when_a_wall_moves() {
    let mut screen = Screen::of(&format!("{HEAD}[[wall]]\npoints = [[0, 500], [500, 500]]\n"));
    screen.key(Modifiers::NONE, Key::T);
    screen.on_table(&[(100.0, 100.0), (100.0, 150.0)]);
    let lowest = |screen: &Screen| {
        screen
            .editor
            .analysis
            .flight()
            .unwrap()
            .path
            .iter()
            .map(|step| step.1.y)
            .fold(0.0, f64::max)
    };
    assert!((lowest(&screen) - 486.5).abs() < 0.01);
    screen.key(Modifiers::NONE, Key::V);
    assert_eq!(screen.editor.tools.tool(), Tool::Select);
    screen.on_table(&[(400.0, 500.0), (400.0, 700.0)]);
    assert!((lowest(&screen) - 686.5).abs() < 0.01);
}

#[test]
fn the_heat_map_and_the_layers_each_change_the_picture() {
    // A short game, as the heat map plays many.
    let mut screen = Screen::of(&format!(
        "{}[game]\nballs = 1\n",
        STARTER.replace("[physics]", "[physics]\ntick_rate = 200")
    ));
    screen.size = vec2(900.0, 600.0);
    screen.settle();
    let mut seen = Vec::new();
    for switch in [
        &["Fit"][..],
        &["View…", "Art"],
        &["View…", "Lamps"],
        &["View…", "Heat map"],
        &["Player's view"],
    ] {
        screen.choose(switch);
        assert!(!seen.contains(&screen.picture), "{switch:?}");
        seen.push(screen.picture.clone());
    }
}

#[test]
fn a_parts_shots_stay_on_show_and_follow_a_wall_that_is_dragged_across_them() {
    let parts = "[[target]]\nid = 'wide'\npoints = [[200, 600], [330, 600]]\n\
                 [[wall]]\npoints = [[150, 550], [380, 550]]\nthickness = 8";
    let mut screen = Screen::of(&format!("{STARTER}\n{parts}"));
    screen.on_table(&[(250.0, 600.0)]);
    assert!(screen.shows("Shots at wide") && screen.shows("left-flipper from cradle"));
    screen.on_table(&[(250.0, 550.0), (250.0, 630.0)]);
    assert!(screen.shows("No shot was found at wide"));
}

#[test]
fn a_selected_flipper_shows_the_shots_of_the_feed_that_is_chosen() {
    let level = crate::lab::first_edition("abyss");
    let mut screen = Screen::of(level.text());
    screen.on_table(&[(182.0, 968.0)]);
    let windows = |screen: &Screen| {
        Vec::from_iter(
            screen.editor.analysis.shots().unwrap().shots.iter().map(|shot| shot.window_ms),
        )
    };
    let from_cradle = windows(&screen);
    assert!(screen.shows("Shots of left-flipper from") && !from_cradle.is_empty());
    screen.click("left-inlane");
    let survey = ShotSurvey {
        flipper: Some("left-flipper".into()),
        feed: Some("left-inlane".into()),
        ..ShotSurvey::default()
    };
    let map = survey.run(&level, |_, _| {}).unwrap();
    let wide = |ms: &u64| *ms >= 6;
    let mapped = aimed_parts(&map.shots, &level).map(|window| window.window_ms).filter(wide);
    assert_eq!(Vec::from_iter(windows(&screen).into_iter().filter(wide)), Vec::from_iter(mapped));
}

#[test]
fn closing_with_unsaved_work_asks_first() {
    for (answer, leaves, saves) in
        [("Cancel", false, false), ("Don't save", true, false), ("Save", true, true)]
    {
        let mut screen = Screen::of(HEAD);
        screen.click("post");
        screen.on_table(&[(100.0, 100.0)]);
        screen.editor.leave(Leaving::Quit);
        screen.settle();
        assert_eq!(screen.editor.leaving, None);
        screen.click(answer);
        assert_eq!(screen.editor.leaving, leaves.then_some(Leaving::Quit));
        assert_eq!(fs::read_to_string(screen.editor.work.path()).unwrap() != HEAD, saves);
    }
}

#[test]
fn a_drag_that_a_question_interrupts_is_given_up() {
    let mut screen = Screen::of(STARTER);
    let [pos, to] = [340.0, 500.0].map(|y| screen.editor.viewport.to_screen(dvec2(240.0, y)));
    let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
    screen.frame(vec![Event::PointerButton { pos, button, pressed: true, modifiers }]);
    screen.frame(vec![Event::PointerMoved(to)]);
    screen.editor.leave(Leaving::Quit);
    screen.settle();
    screen.click("Cancel");
    assert!(!screen.editor.tools.is_pressed() && screen.text() == STARTER);
}

#[test]
fn any_window_and_any_values_can_be_shown() {
    let wild = "format = 9\nsize = [nan, -1e300]\nmirror_x = inf\npost = [1, {}, { at = [1e300, 0] }]\nlook = 3\n\
        [[wall]]\npoints = [[1], 'a', [0, inf]]\npath = 'M 0 0 A 1e-300 1e9 0 1 1 1e9 5 Q'\nfill = [1]\nclosed = 1979-05-27\n\
        [[flipper]]\npivot = [0, 0]\nlength = -1e5\nrest_angle = 1e99\nbutton = 7\n[[text]]\nat = [0, 0]\nwords = ''\nsize = -5\n\
        [[rule]]\nwhen = 5\ndo.add = [1]\n";
    for text in [wild, "", STARTER] {
        let mut screen = Screen::of(text);
        for size in [vec2(1.0, 1.0), vec2(300.0, 90.0), vec2(1280.0, 720.0), vec2(3840.0, 2160.0)] {
            screen.size = size;
            for item in Vec::from_iter(screen.editor.snapshot().items()) {
                screen.editor.go_to(item);
                screen.frame(Vec::new());
            }
            screen.editor.tab = Tab::Table;
            screen.settle();
        }
        assert_eq!(screen.text(), text);
    }
}

#[test]
fn in_a_narrow_window_no_button_of_the_toolbar_covers_another() {
    let mut screen = Screen::of(STARTER);
    screen.size = vec2(800.0, 600.0);
    screen.settle();
    let names = ["Save", "Undo", "Throw", "Duplicate", "Arrange…", "Fit", "table.toml", "Play  F4"];
    let places = names.map(|name| screen.find(name));
    for (index, place) in places.iter().enumerate() {
        assert!(
            place.right() < 800.0 && !places[..index].iter().any(|other| other.intersects(*place)),
            "{places:?}"
        );
    }
}

const TESTED: &str = "format = 1\nname = ''\nsize = [500, 1000]\n[[plunger]]\nat = [480, 900]\n\
    [[bumper]]\nid = 'pop'\nat = [250, 300]\n[[counter]]\nid = 'laps'\n[[mode]]\nid = 'storm'\n\
    [[rule]]\nid = 'reward'\nwhen.hit = 'pop'\nif.during = 'storm'\ndo.add.laps = 41\n\
    [[test]]\nname = 'Laps'\nsteps = [{ hit = 'pop' }, { expect.equal.laps = 41 }]\n";

#[test]
fn the_rules_tab_says_why_a_rule_did_not_fire() {
    let mut screen = Screen::of(TESTED);
    screen.click("Rules");
    screen.on_table(&[(250.0, 300.0)]);
    assert!(screen.shows("reward needs") && !screen.shows("reward fires"), "{:?}", screen.words);

    screen.click("storm");
    screen.on_table(&[(250.0, 300.0)]);
    assert!(screen.shows("reward fires"), "{:?}", screen.words);
    assert!(screen.shows("laps") && screen.words.iter().any(|(words, _)| words == "41"));
    assert_eq!(screen.text(), TESTED);
}

#[test]
fn the_results_of_the_tests_follow_the_table() {
    let mut screen = Screen::of(&TESTED.replace("if.during = 'storm'\n", ""));
    assert!(screen.shows("Tests: 1 of 1 pass"));

    screen.on_table(&[(250.0, 300.0)]);
    screen.drag(&[screen.beside("on")]);
    assert!(screen.text().contains("on = false") && screen.shows("Tests: 0 of 1 pass"));
}

#[test]
fn a_part_lists_what_uses_it() {
    let mut screen = Screen::of(TESTED);
    screen.on_table(&[(250.0, 300.0)]);
    assert!(screen.shows("Used by"));
}

#[test]
fn a_part_is_renamed_in_its_rules_as_one_step() {
    let mut screen = Screen::of(TESTED);
    screen.on_table(&[(250.0, 300.0)]);
    screen.fill("id", "lapsed");
    assert_eq!(screen.text().replace('"', "'"), TESTED.replace("'pop'", "'lapsed'"));
    screen.key(Modifiers::COMMAND, Key::Z);
    assert_eq!(screen.text(), TESTED);
}

#[test]
fn a_part_is_pasted_from_toml() {
    let mut screen = Screen::of(TESTED);
    screen.frame(vec![Event::Paste("[[saucer]]\nid = 'hole'\nat = [90, 90]\n".into())]);
    screen.settle();
    assert!(screen.text().contains("hole"));
}

#[test]
fn a_pasted_part_can_be_cut() {
    let mut screen = Screen::of(TESTED);
    screen.frame(vec![Event::Paste("[[saucer]]\nid = 'hole'\nat = [90, 90]\n".into())]);
    screen.settle();
    screen.frame(vec![Event::Cut]);
    screen.settle();
    assert!(!screen.text().contains("saucer"));
}
