//! No command replaces one of its inputs, or a file of another kind than it writes.

use std::{collections::BTreeMap, fs, path::Path, process::Stdio};

use crate::{
    cli::pinball,
    media::{run, with_media},
    seat::Scratch,
};

const DRAWING: &str = "<svg xmlns='http://www.w3.org/2000/svg' width='300mm' height='100mm' \
                       viewBox='0 0 300 100'><path d='M 200 90 H 290' stroke='#fff'/></svg>";
/// A zip file with nothing in it.
const ZIP: &[u8] = b"PK\x05\x06\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0";
const SIMULATE: &str = "simulate --games 1 --longest-game 0.01";

fn tune(id: &str) -> String {
    format!("[[music]]\nid = '{id}'\ntracks = [{{ instrument = 'kick', notes = 'x .' }}]\n")
}

/// A game with media, its pack, a drawing, and files that are not what their names say.
fn folder() -> Scratch {
    let level = with_media();
    level.save(
        fs::read_to_string(&level.path).unwrap() + "[[plunger]]\nat = [280, 50]\n" + &tune("a"),
    );
    assert_eq!(run(&level.path, "pack level.toml -o mine.pinball").0, 0);
    let beside = |name| level.path.with_file_name(name);
    for name in ["notes.png", "notes.svg", "notes.toml", "notes.replay", "1-a.wav"] {
        fs::write(beside(name), "My notes").unwrap();
    }
    fs::write(beside("drawing.svg"), DRAWING).unwrap();
    fs::write(beside("photos.zip"), ZIP).unwrap();
    fs::hard_link(beside("red.png"), beside("linked.png")).unwrap();
    level
}

fn contents(beside: &Path) -> BTreeMap<String, Vec<u8>> {
    let files = fs::read_dir(beside.parent().unwrap()).unwrap().map(|entry| entry.unwrap().path());
    files.map(|path| (path.display().to_string(), fs::read(path).unwrap())).collect()
}

#[test]
fn a_refusal_names_its_cause_and_changes_no_file() {
    let level = folder();
    let before = contents(&level.path);
    for (command, cause) in [
        ("render level.toml -o red.png", "is an input"),
        ("render level.toml -o ./blue.svg", "is an input"),
        ("render level.toml -o linked.png", "is an input"),
        ("render level.toml -o notes.png", "is not a PNG"),
        ("render level.toml -o notes.svg", "is not an SVG"),
        ("pack level.toml -o red.png", "is an input"),
        ("pack level.toml -o level.toml", "is an input"),
        ("pack mine.pinball -o mine.pinball", "is an input"),
        ("pack level.toml -o photos.zip", "is not a pack"),
        ("music level.toml -o .", "is not a WAV"),
        ("import drawing.svg -o notes.toml --force", "is not a level"),
        ("import drawing.svg -o mine.pinball --force", "is not a level"),
        (&format!("{SIMULATE} mine.pinball --replay mine.pinball"), "is an input"),
        (&format!("{SIMULATE} level.toml --replay mine.pinball"), "is not a replay"),
        (&format!("{SIMULATE} level.toml --replay notes.replay"), "is not a replay"),
        (&format!("{SIMULATE} level.toml --heatmap red.png"), "is an input"),
        (&format!("{SIMULATE} level.toml --heatmap a.png --replay a.png"), "two outputs"),
    ] {
        let (status, _, said) = run(&level.path, command);
        assert!(status == 1 && said.contains(cause), "{command}: {said}");
        assert!(contents(&level.path) == before, "{command}");
    }
}

#[test]
fn a_command_replaces_what_it_wrote_before() {
    let level = folder();
    for command in [
        "render level.toml -o out.png",
        "render level.toml -o out.svg",
        "pack level.toml -o mine.pinball",
        "music level.toml -o out",
        "import drawing.svg -o out.toml --force",
        &format!("{SIMULATE} level.toml --heatmap out.png --replay out.replay"),
    ] {
        assert_eq!([(); 2].map(|()| run(&level.path, command).0), [0; 2], "{command}");
    }
}

#[test]
fn music_writes_every_file_though_nobody_reads_its_output() {
    let level = Scratch::level(&(tune("a") + &tune("b")));
    let (folder, (reader, writer)) = (level.path.parent().unwrap(), std::io::pipe().unwrap());
    drop(reader);
    let mut music = pinball("music mine.toml -o .");
    assert!(music.current_dir(folder).stdout(Stdio::from(writer)).status().unwrap().success());
    assert!(folder.join("1-a.wav").exists() && folder.join("2-b.wav").exists());
}
