//! An author's work is never lost.

use std::{fs, path::PathBuf, time::Duration};

use tempfile::TempDir;

use super::*;
use crate::{
    editor::files::{Note, OpenFile, Unsaved},
    lab::examine,
    level::LevelSource,
    player::Home,
};

struct Folder {
    folder: TempDir,
    clock: Duration,
}

impl Folder {
    fn with(contents: impl AsRef<[u8]>) -> Self {
        let folder = Self { folder: TempDir::new().unwrap(), clock: Duration::ZERO };
        fs::write(folder.file(), contents).unwrap();
        folder
    }

    fn at(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn file(&self) -> PathBuf {
        self.at("my table.toml")
    }

    fn on_disk(&self) -> String {
        fs::read_to_string(self.file()).unwrap()
    }

    fn open_as(&self, source: &LevelSource) -> OpenFile {
        OpenFile::open(source, Some(Home::at(self.at("home")))).unwrap()
    }

    fn open(&self) -> OpenFile {
        self.open_as(&LevelSource::File(self.file()))
    }

    fn wait(&mut self, work: &mut OpenFile) {
        for _ in 0..3 {
            self.clock += Duration::from_secs(1);
            work.poll(self.clock);
        }
    }

    fn drafts(&self) -> usize {
        fs::read_dir(self.at("home/drafts")).map_or(0, Iterator::count)
    }
}

fn retype(work: &mut OpenFile, text: &str) {
    work.document.step(work.document.snapshot().retyped(text));
}

fn text(work: &OpenFile) -> &str {
    work.document.snapshot().text()
}

#[test]
fn opening_and_saving_gives_the_same_bytes_even_if_they_are_not_valid() {
    for bytes in [STARTER.as_bytes(), b"\xef\xbb\xbf# caf\xe9\r\nformat = ", b"\xff\xfea\0\0\xd8b"]
    {
        let folder = Folder::with(bytes);
        let mut work = folder.open();
        work.save().unwrap();
        retype(&mut work, "other");
        work.save().unwrap();
        work.document.undo();
        work.save().unwrap();
        assert_eq!(fs::read(folder.file()).unwrap(), bytes);
    }
}

#[cfg(unix)]
#[test]
fn a_save_follows_links_and_keeps_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::with("old");
    fs::set_permissions(folder.file(), fs::Permissions::from_mode(0o640)).unwrap();
    for (link, target) in [("link.toml", "my table.toml"), ("dangling.toml", "not yet.toml")] {
        symlink(target, folder.at(link)).unwrap();
        let mut work = folder.open_as(&LevelSource::File(folder.at(link)));
        retype(&mut work, "new");
        work.save().unwrap();
        assert!(folder.at(link).is_symlink());
        assert_eq!(fs::read(folder.at(target)).unwrap(), b"new");
    }
    assert_eq!(fs::metadata(folder.file()).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_failed_save_says_why() {
    let folder = Folder::with("old");
    let mut work = folder.open();
    retype(&mut work, "new");
    let failure = work.save_as(&folder.at("nowhere/a.toml"), false).unwrap_err().to_string();
    assert!(failure.contains("a.toml cannot be written: its folder does not exist"), "{failure}");
}

#[test]
fn save_as_refuses_a_file_that_is_no_level() {
    let folder = Folder::with("old");
    let mut work = folder.open();
    retype(&mut work, "new");
    fs::write(folder.at("notes.toml"), "theirs").unwrap();
    assert!(matches!(work.save_as(&folder.at("notes.toml"), true), Err(Unsaved::Refused(_))));
}

#[test]
fn work_that_is_not_saved_keeps_its_draft_until_it_replaces_another_level() {
    let mut folder = Folder::with("old");
    let mut work = folder.open();
    retype(&mut work, "new");
    fs::write(folder.at("other.toml"), STARTER).unwrap();
    assert_eq!(work.save_as(&folder.at("other.toml"), false), Err(Unsaved::Exists));
    folder.wait(&mut work);
    assert!(work.is_unsaved() && folder.drafts() > 0);

    work.save_as(&folder.at("other.toml"), true).unwrap();
    assert_eq!(
        (fs::read_to_string(work.path()).unwrap(), folder.on_disk()),
        ("new".into(), "old".into())
    );
    assert_eq!(folder.drafts(), 0);
}

#[test]
fn a_change_on_disk_is_picked_up_when_nothing_is_unsaved() {
    let mut folder = Folder::with("old");
    let mut work = folder.open();
    fs::write(folder.file(), "theirs\r\n").unwrap();
    folder.wait(&mut work);
    assert_eq!((text(&work), work.is_unsaved(), work.has_conflict()), ("theirs\n", false, false));
    work.document.undo();
    assert_eq!((text(&work), work.is_unsaved()), ("old", true));
}

#[test]
fn a_conflict_is_resolved_by_the_author_in_a_step_that_can_be_undone() {
    for (keeps_own, chosen, other) in [(true, "mine", "theirs"), (false, "theirs", "mine")] {
        let mut folder = Folder::with("old");
        let mut work = folder.open();
        retype(&mut work, "mine");
        fs::write(folder.file(), "theirs").unwrap();
        // Even before the change has been noticed.
        assert_eq!(work.save(), Err(Unsaved::Conflict));
        folder.wait(&mut work);
        assert_eq!(
            (text(&work), &folder.on_disk()[..], work.has_conflict()),
            ("mine", "theirs", true)
        );
        work.answer_conflict(keeps_own);
        work.save().unwrap();
        assert_eq!(folder.on_disk(), chosen);
        work.document.undo();
        assert_eq!(text(&work), other);
    }
}

#[test]
fn a_file_that_goes_leaves_its_text_unsaved_until_it_is_back() {
    let mut folder = Folder::with("old");
    let mut work = folder.open();
    fs::remove_file(folder.file()).unwrap();
    folder.wait(&mut work);
    assert!(work.is_unsaved() && matches!(work.note, Some(Note::Trouble(_))));
    work.save().unwrap();
    assert_eq!((folder.on_disk(), work.is_unsaved()), ("old".into(), false));
}

#[test]
fn after_a_kill_the_work_is_offered_back() {
    let mut folder = Folder::with("old\r\n");
    let mut killed = folder.open();
    retype(&mut killed, "old\nnew\n");
    folder.wait(&mut killed);
    assert!(folder.open().offer().is_none(), "its editor is still running");
    drop(killed);
    assert!(folder.open_as(&LevelSource::default()).offer().is_none(), "it is of another level");

    // It outlives an editor that is closed with no answer, and one that takes it and is killed.
    drop(folder.open());
    folder.open().answer_offer(true);
    let mut work = folder.open();
    work.answer_offer(true);
    work.save().unwrap();
    assert_eq!((&folder.on_disk()[..], folder.drafts()), ("old\r\nnew\r\n", 0));
}

#[test]
fn work_that_is_let_go_is_not_offered_again() {
    let mut folder = Folder::with("old");
    for is_killed in [true, false] {
        let mut work = folder.open();
        retype(&mut work, "new");
        folder.wait(&mut work);
        if !is_killed {
            work.abandon();
        }
        drop(work);
        let mut work = folder.open();
        assert_eq!(work.offer().is_some(), is_killed);
        work.answer_offer(false);
        assert_eq!((text(&work), folder.drafts()), ("old", 0));
    }
}

#[test]
fn a_draft_of_format_1_is_offered_and_others_are_left_alone() {
    let folder = Folder::with("");
    let sample = include_str!("../../../tests/formats/draft-1.json");
    fs::create_dir_all(folder.at("home/drafts")).unwrap();
    let newer =
        sample.replace("\"pinball_draft\": 1", "\"pinball_draft\": 2").replace("Drafted", "Newer");
    for (name, contents) in [("a", sample), ("b", &newer), ("c", &sample[..40])] {
        fs::write(folder.at(&format!("home/drafts/{name}.json")), contents).unwrap();
    }
    let mut work = folder.open_as(&LevelSource::find("classic"));
    work.answer_offer(true);
    assert_eq!(level(work.document.snapshot()).name(), "Drafted");
    work.abandon();
    assert_eq!(folder.drafts(), 2);
}

#[test]
fn a_built_in_level_is_edited_as_a_copy() {
    let folder = Folder::with("");
    for name in ["starter-copy.toml", "starter-copy-2.toml"] {
        let mut work = folder.open_as(&LevelSource::default());
        assert!(!work.is_unsaved());
        work.save().unwrap();
        assert_eq!(*work.source(), LevelSource::File(folder.at("home/levels").join(name)));
        assert_eq!(work.source().load().unwrap(), Level::load("starter").unwrap());
    }
}

#[test]
fn a_file_that_does_not_exist_is_a_new_game_with_no_faults() {
    let folder = Folder::with("");
    let work = folder.open_as(&LevelSource::File(folder.at("new.toml")));
    let level = level(work.document.snapshot());
    assert!(level.is_game() && !folder.at("new.toml").exists());
    assert_eq!(examine(&level), []);
}

#[test]
fn two_unsaved_copies_do_not_take_one_name() {
    let folder = Folder::with("");
    let mut copies = [(); 2].map(|()| folder.open_as(&LevelSource::default()));
    for (work, words) in copies.iter_mut().zip(["one", "two"]) {
        retype(work, words);
        work.save().unwrap();
    }
    assert_eq!(copies.map(|work| fs::read_to_string(work.path()).unwrap()), ["one", "two"]);
}

#[test]
fn a_pack_is_edited_with_its_media_and_saved_as_a_pack() {
    let folder = Folder::with(include_bytes!("../../../tests/formats/pack-1.pinball"));
    let mut work = folder.open();
    let edited = text(&work).replace("Media", "Edited");
    retype(&mut work, &edited);
    assert_eq!(examine(&Level::parse_in(text(&work).as_bytes(), work.folder()).unwrap()), []);
    work.save().unwrap();
    let copy = work.path_for(&folder.at("copy.toml").to_string_lossy());
    work.save_as(&copy, false).unwrap();
    for path in [folder.file(), folder.at("copy.pinball")] {
        let saved = Level::load(path).unwrap();
        assert_eq!((saved.name(), examine(&saved)), ("Edited", vec![]));
    }
}
