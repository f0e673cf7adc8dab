//! New items, deleted ones, layouts and media leave a level valid.

use std::fs;

use bevy::math::dvec2;
use tempfile::TempDir;

use super::{rig::Screen, *};
use crate::{
    editor::{
        files::{Layout, Note},
        schema::SCHEMA,
        shapes::{self, Piece, delete_with_mentions, first_entry},
        state::{Editor, Leaving},
        text::{Address, Change, Refusal, change},
    },
    lab::{Simulation, examine, run_tests},
    level::LevelSource,
    platform::bytes::Bytes,
};

#[test]
fn nothing_from_the_palette_starts_as_an_error() {
    for kind in SCHEMA.kinds().filter(|kind| !kind.needs_file()) {
        for before in [snapshot(STARTER), table("")] {
            let corners = [
                Piece::Move(dvec2(200.0, 700.0)),
                Piece::Line(dvec2(260.0, 600.0)),
                Piece::Line(dvec2(320.0, 640.0)),
            ];
            let added = match kind.is_drawn() {
                true => shapes::draw(&before, kind, &corners),
                false => shapes::add(&before, kind, dvec2(200.0, 700.0), &[]),
            };
            let (mut after, item) = match added {
                Err(Refusal::NothingScores) if before.items().count() == 0 => continue,
                added => added.unwrap(),
            };
            for field in kind.fields() {
                let entry = first_entry(&after, &field.key).map(Change::Append);
                after = entry.map_or(after.clone(), |entry| {
                    change(&after, &[Address::from(item).key(&field.key)], &entry).unwrap()
                });
            }
            level(&after);
        }
    }
}

#[test]
fn any_item_of_a_whole_table_can_be_deleted_with_its_mentions() {
    let train = BuiltIn::ALL.iter().find(|level| level.name == "night-train").unwrap();
    let before = snapshot(train.text);
    for item in
        before.items().filter(|&item| !shapes::users(&before, &[item]).is_empty()).step_by(3)
    {
        level(&delete_with_mentions(&before, &[item]).unwrap());
    }
}

#[test]
fn a_repair_takes_out_only_what_has_lost_its_sense() {
    let kept = "[[lane]]\nid = 'b'\npoints = [[0, 9], [9, 9]]\n[[lamp]]\nid = 'l'\nat = [9, 9]\ncount = 2\n";
    let before = table(&format!(
        "{kept}[[ramp]]\nid = 'a'\npoints = [[250, 900], [250, 100]]\n[[sensor]]\nat = [250, 500]\nlayer = 'a'\n\
         [[group]]\nid = 'g'\nparts = ['a', 'b']\nlamps = ['l-1', 'l-2']\n[[bank]]\nid = 'k'\nparts = 'a'\n\
         [[rule]]\nwhen.complete = 'k'\ndo.score = 1\n[[rule]]\nwhen.hit = 'b'\ndo.off = 'a'\n\
         [[rule]]\nwhen.hit = ['a', 'b']\ndo = {{ score = 2, on = 'a' }}\n"
    ));
    let after = delete_with_mentions(&before, &[named(&before, "a")]).unwrap();
    assert_eq!(
        parts(&after),
        format!(
            "{kept}[[group]]\nid = 'g'\nparts = ['b']\nlamps = ['l-2']\n[[rule]]\nwhen.hit = ['b']\ndo = {{ score = 2 }}\n"
        )
    );
}

#[test]
fn deleting_a_part_that_is_named_asks_what_to_do() {
    for (answer, has_part, has_errors) in
        [("Cancel", true, false), ("Only delete", false, true), ("Delete and repair", false, false)]
    {
        let mut screen = Screen::of(&format!(
            "{HEAD}[[bumper]]\nid = 'pop'\nat = [250, 300]\n[[rule]]\nwhen.hit = 'pop'\ndo.score = 5000\n"
        ));
        screen.on_table(&[(250.0, 300.0)]);
        screen.choose(&["Delete", answer]);
        assert_eq!(
            (screen.text().contains("bumper"), screen.editor.analysis.has_errors()),
            (has_part, has_errors)
        );
    }
}

#[test]
fn every_layout_is_sound_and_its_shots_can_be_made() {
    for layout in Layout::ALL {
        let level = level(&snapshot(layout.text));
        assert_eq!(examine(&level), [], "{}", layout.name);
        assert_eq!(
            Vec::from_iter(run_tests(&level).into_iter().map(|outcome| outcome.failure)),
            [None]
        );
        let report = Simulation::new(2).run(&level, || {}).unwrap();
        assert_eq!((report.escapes, report.stuck_balls), (0, 0), "{}", layout.name);
    }
}

#[test]
fn a_new_table_is_one_of_the_layouts() {
    let (folder, mut screen) = (TempDir::new().unwrap(), Screen::of(HEAD));
    screen.choose(&["New…", "Bumpers"]);
    assert_eq!(screen.editor.leaving, Some(Leaving::New(&Layout::ALL[1])));

    screen.editor = Editor::open(&LevelSource::File(folder.path().join("new.toml")), None).unwrap();
    screen.settle();
    screen.choose(&["Open", "Start"]);
    assert!(screen.text() == Layout::ALL[2].text && !screen.editor.is_asking());
}

fn medium(name: &str) -> Bytes {
    Bytes(fs::read(format!("tests/media/{name}")).unwrap().into())
}

#[test]
fn media_are_kept_with_a_level_or_in_its_pack_and_replace_no_other_file() {
    for file in ["mine.toml", "mine.pinball"] {
        let folder = TempDir::new().unwrap();
        let (path, pack) = (folder.path().join(file), level(&table("")).to_pack().unwrap());
        fs::write(&path, if file.ends_with("toml") { HEAD.into() } else { pack }).unwrap();
        let mut editor = Editor::open(&LevelSource::File(path.clone()), None).unwrap();
        for (name, contents) in [
            ("My: Art.PNG", "red.png"),
            ("my-art.png", "green.jpg"),
            ("my-art.png", "red.png"),
            ("bell.wav", "a440.wav"),
        ] {
            editor.add_medium(name, &medium(contents));
        }
        editor.save(None);
        let saved = Level::load(&path).unwrap();
        assert_eq!(saved.file_names(), ["bell.wav", "my-art-2.png", "my-art.png"]);
        assert_eq!((saved.files().len(), saved.refused_files().count()), (4, 0));
        assert_eq!(saved.folder().read("my-art.png").unwrap(), medium("red.png").to_vec());
    }
}

#[test]
fn a_file_that_is_no_picture_is_refused_and_not_kept() {
    let mut screen = Screen::of(HEAD);
    screen.click("picture");
    screen.editor.add_medium("notes.png", &Bytes(b"words".to_vec().into()));
    assert!(
        matches!(&screen.editor.work.note, Some(Note::Trouble(words)) if words.starts_with("notes.png "))
    );
    assert!(
        screen.text() == HEAD && !screen.editor.work.path().with_file_name("notes.png").exists()
    );
}

#[test]
fn a_picked_file_goes_to_the_key_that_asked_for_it() {
    let mut screen = Screen::of(HEAD);
    screen.choose(&["Table", "Choose a file…"]);
    screen.editor.add_medium("red.png", &medium("red.png"));
    assert_eq!(parts(screen.editor.snapshot()), "\n[look]\nbackglass = \"red.png\"\n");
}

#[test]
fn a_slash_in_a_name_makes_no_folder() {
    let screen = Screen::of(HEAD);
    assert_eq!(
        screen.editor.work.path_for("AC/DC"),
        screen.editor.work.path().with_file_name("AC-DC.toml")
    );
}
