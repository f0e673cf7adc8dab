//! Renaming, the clipboard and the assemblies.

use crate::{
    editor::{
        shapes::{Assembly, copied, paste, rename, users},
        text::{Item, Refusal, Snapshot},
    },
    lab::{examine, run_tests},
    level::{BuiltIn, Level},
};

const CABINET: &str = include_str!("../../../tests/levels/cabinet.toml");

fn named(snapshot: &Snapshot, id: &str) -> Item {
    snapshot.items().find(|&item| snapshot.name(item) == id).unwrap()
}

fn level(snapshot: &Snapshot) -> Level {
    Level::parse(snapshot.text()).unwrap_or_else(|error| panic!("{error}"))
}

#[test]
fn every_id_can_be_renamed_and_renamed_back() {
    let train = BuiltIn::ALL.iter().find(|level| level.name == "night-train").unwrap();
    for text in [train.text, include_str!("../../../tests/levels/every-key.toml")] {
        let first = Snapshot::of_text(text.into());
        let ids =
            first.items().map(|item| (item, first.name(item))).filter(|(_, id)| !id.contains('#'));
        let mut all_renamed = first.clone();
        for (item, id) in ids {
            let renamed = rename(&first, item, &format!("x-{id}")).unwrap();
            assert_eq!(rename(&renamed, item, &id).unwrap().text(), text, "{id}");
            all_renamed = rename(&all_renamed, item, &format!("a.b {id}")).unwrap();
        }
        assert!(run_tests(&level(&all_renamed)).iter().all(|outcome| outcome.failure.is_none()));
    }
}

/// A level with a mirrored row of lanes and a counter, which a rule names in every way.
fn with_ids(lane: &str, twin: &str, counter: &str) -> String {
    format!(
        "lane = [{{ id = '{lane}', count = 2, mirror = true }}]\ncounter = [{{ id = '{counter}' }}]\n\
             [[mode]]\ntitle = 'n'\n[[mode.rule]]\nwhen.hit = ['{lane}', '{twin}-2']\nwhen.button = 'left'\n\
             do = {{ add.{counter} = 1, say = 'n {{{counter}}} {{{counter}}}' }}\n"
    )
}

#[test]
fn renaming_changes_every_reference_but_no_other_word() {
    let first = Snapshot::of_text(with_ids("left", "right", "n"));
    let second = rename(&first, named(&first, "left"), "left-in").unwrap();
    let third = rename(&second, named(&second, "n"), "laps").unwrap();
    assert_eq!(third.text(), with_ids("left-in", "right-in", "laps"));
}

#[test]
fn an_id_in_a_twins_row_is_taken() {
    let first = Snapshot::of_text(with_ids("left", "right", "n"));
    assert_eq!(rename(&first, named(&first, "n"), "right-1").unwrap_err(), Refusal::IdTaken);
}

#[test]
fn a_mode_uses_the_parts_that_its_rules_name() {
    let first = Snapshot::of_text(with_ids("left", "right", "n"));
    assert_eq!(users(&first, &[named(&first, "left")]), [named(&first, "mode#1")]);
}

#[test]
fn pasted_parts_bring_their_material_under_free_ids() {
    let from = Snapshot::of_text(
        "[[material]]\nid = 'felt'\n[[post]]\nid = 'cabinet'\nat = [99, 300]\nmaterial = 'felt'\nscore = 5\n\
         [[rule]]\nwhen.hit = 'cabinet'\n"
            .into(),
    );
    let clip = copied(&from, &[named(&from, "cabinet"), named(&from, "rule#1")]);
    let (once, items) = paste(&Snapshot::of_text(CABINET.into()), &clip).unwrap();
    let (twice, _) = paste(&once, &clip.replace('\n', "\r\n")).unwrap();
    assert_eq!((items.len(), level(&twice).rules().list.len()), (3, 2));
    assert!(
        twice.text().contains("when.hit = \"cabinet3\"")
            && twice.text().contains(CABINET.trim_end())
    );
}

#[test]
fn text_with_no_parts_is_not_pasted() {
    assert_eq!(
        paste(&Snapshot::of_text(CABINET.into()), "no\nparts").unwrap_err(),
        Refusal::NothingToPaste
    );
}

#[test]
fn the_assemblies_together_make_a_sound_table() {
    let mut table = Snapshot::of_text(CABINET.into());
    let lower = ["left-apron", "left-guide", "left-flipper"].map(|id| named(&table, id));
    table = crate::editor::shapes::delete(&table, &lower).unwrap();
    for assembly in Assembly::ALL {
        table = assembly.add(&table).unwrap().0;
    }
    assert_eq!(examine(&level(&table)), []);
}
