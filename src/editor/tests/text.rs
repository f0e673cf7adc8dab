//! Only what is edited changes.

use bevy::math::{DVec2, dvec2};

use super::*;
use crate::{
    editor::{
        schema::{SCHEMA, Sort},
        shapes,
        text::{Document, Patch, Refusal},
    },
    format::literal::Literal,
};

/// Every way that TOML lets a level be written.
const ODD: &str = r#"# é and €
format=1
name   =   'Odd'   # named
size = [ 500.0 , 1_000 ]
physics.gravity = [0, 1e3]
game = { balls = 0x3 }
post = [ { at = [1, 2] }, {at=[30,40],radius=9} ,
  # the last
  { at = [50, 60], id = "p" },
]
physics . rolling_drag = 0.040

  [[ wall ]]   # indented
  "points" = [
    [0, 400], # first
    [250, 450],
    [500, 400]
  ]
[[lamp]]
at = [9, 9]
[[wall]]
path = """\
  m10,10 20-5.5.5.5 h10v10 \
  c1 2 3 4 5 6s1 2 3 4q1 1 2 2t5 5a9 9 0 019 9z"""
[lamp.shows]
locks = 2
[[counter]]
id = "locks"
[[rule]]
when.event = "drain"
do.score = 5
when.change = "locks"
if = { at_least.locks = 1, multiball = false }
[rule.do.add]
locks = 1"#;

/// A text as different editors save it.
fn savings(text: &str) -> Vec<Vec<u8>> {
    let crlf = text.replace('\n', "\r\n");
    let ends = ["\n", "\r\n", "\r\n", "\r\r\n"].into_iter().cycle();
    let mixed: String = text.split('\n').zip(ends).flat_map(|(line, end)| [line, end]).collect();
    let wide =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    vec![
        text.into(),
        format!("\u{feff}{crlf}").into(),
        format!("\u{feff}\u{feff}{text}\u{1a}\0").into(),
        text.replace('\n', "\r").into(),
        mixed.into(),
        wide(&format!("\u{feff}{crlf}"), u16::to_le_bytes),
        wide(text, u16::to_be_bytes),
        yore::code_pages::CP1252.encode_lossy(&crlf, b'?').into(),
    ]
}

fn set(snapshot: &Snapshot, name: &str, key: &[&str], value: impl Into<Literal>) -> Snapshot {
    let table = if name.is_empty() { snapshot.root() } else { keys(snapshot, name).node };
    Patch::make(snapshot, |patch| patch.set(table, key, &value.into())).unwrap()
}

#[test]
fn what_is_opened_is_spelt_with_the_same_bytes() {
    for text in BuiltIn::ALL.iter().map(|level| level.text).chain([ODD, "", "not [toml"]) {
        for bytes in savings(text) {
            assert_eq!(snapshot(&bytes).bytes(), (bytes, false));
        }
    }
}

#[test]
fn an_edit_keeps_the_encoding_and_every_line_end() {
    let expected = savings(&ODD.replace("[250, 450]", "[250, 455.5]"));
    for (bytes, expected) in savings(ODD).into_iter().zip(expected) {
        let snapshot = snapshot(bytes);
        let grip = shapes::Grip::Place("points", 1);
        let moved = shapes::drag(keys(&snapshot, "wall#1"), grip, dvec2(250.0, 455.5)).unwrap();
        assert_eq!(moved.bytes(), (expected, false));
    }
}

#[test]
fn a_new_line_ends_as_most_do() {
    let snapshot = snapshot("format = 1\r\nname = ''\nsize = [9, 9]\r\n");
    let (bytes, _) = set(&snapshot, "", &["about"], "it").bytes();
    assert_eq!(bytes, b"format = 1\r\nname = ''\nsize = [9, 9]\r\nabout = \"it\"\r\n");
}

#[test]
fn a_letter_that_the_encoding_lacks_makes_the_file_utf_8() {
    let renamed = set(&snapshot(b"# caf\xe9\r\nname = \"a\"\r\n"), "", &["name"], "弹球");
    assert_eq!(renamed.bytes(), ("# café\r\nname = \"弹球\"\r\n".into(), true));
}

#[test]
fn moving_any_point_of_a_table_changes_one_line() {
    let mut moved = 0;
    for snapshot in BuiltIn::ALL.iter().map(|level| snapshot(level.text)).chain([snapshot(ODD)]) {
        for keys in snapshot.items().filter_map(|item| Keyed::new(&snapshot, item)) {
            for handle in shapes::handles(keys).into_iter().filter(|handle| handle.is_corner()) {
                let to = handle.at + dvec2(3.0, -2.5);
                let after = shapes::drag(keys, handle.grip, to).unwrap();
                let lines = changed_lines(snapshot.text(), after.text());
                // The next command may be measured from the point, and be on the next line.
                let is_broken_path = keys
                    .node
                    .get("path")
                    .is_some_and(|node| snapshot.text()[node.span.clone()].contains('\n'));
                assert!(lines.len() == 1 || (is_broken_path && lines.len() == 2), "{lines:?}");
                let now = shapes::handles(Keyed::new(&after, keys.item).unwrap());
                assert!(
                    now.iter()
                        .any(|moved| moved.grip == handle.grip && moved.at.abs_diff_eq(to, 1e-6))
                );
                moved += 1;
            }
        }
    }
    assert!(moved > 300, "{moved}");
}

#[test]
fn a_key_is_written_in_the_manner_of_its_table() {
    let odd = snapshot(ODD);
    let cases: [(_, &[_], Literal, _, _); _] = [
        ("", &["name"], "New".into(), "'Odd'   #", "'New'   #"),
        ("", &["size"], dvec2(500.0, 900.0).into(), "[ 500.0 , 1_000 ]", "[ 500.0 , 900 ]"),
        ("", &["game", "ball_save"], 5.0.into(), "0x3 }", "0x3, ball_save = 5 }"),
        ("", &["physics", "max_speed"], 9.0.into(), "0.040\n", "0.040\nphysics.max_speed = 9\n"),
        ("", &["look", "accent"], "#fff".into(), "0.040\n", "0.040\n\n[look]\naccent = \"#fff\"\n"),
        ("post#2", &["score"], 10.0.into(), "radius=9}", "radius=9, score = 10}"),
        ("wall#1", &["thickness"], 0.1.into(), "400]\n  ]\n", "400]\n  ]\n  thickness = 0.1\n"),
        ("rule#1", &["do", "say"], "a \"b\"".into(), "= 5\n", "= 5\ndo.say = 'a \"b\"'\n"),
        ("rule#1", &["if", "during"], "m".into(), "false }", "false, during = \"m\" }"),
    ];
    for (name, key, value, old, new) in cases {
        assert_eq!(set(&odd, name, key, value).text(), ODD.replacen(old, new, 1));
    }
}

#[test]
fn numbers_are_written_short() {
    let snapshot = table("[[post]]\nat = [0.1, 100.0]\n");
    let moved = shapes::shift(&snapshot, &[named(&snapshot, "post#1").into()], dvec2(0.2, -100.0));
    assert_eq!(parts(&moved.unwrap()), "[[post]]\nat = [0.3, 0]\n");
}

#[test]
fn an_authors_words_stay_words() {
    for words in ["\"", "'''\"\"\"", "a\nb = 1", "\\n", "\r\t\u{7f}\u{1b}[2J", "# [x]", ""] {
        for start in ["name = \"a\"", "name = 'a'", "name = '''\na'''", "name = \"\\u0061\""] {
            let renamed = set(&snapshot(start), "", &["name"], words);
            assert_eq!(snapshot(renamed.bytes().0).root().get("name").unwrap().text(), Some(words));
        }
    }
}

#[test]
fn deleting_takes_only_the_parts_own_lines() {
    let snapshot = table(
        "\n# Posts\n[[post]]\nat = [1, 1] # gone\n\n[[post]]\nat = [2, 2]\n\n[[post]]\nat = [3, 3]\n",
    );
    let without =
        |name| parts(&shapes::delete(&snapshot, &[named(&snapshot, name)]).unwrap()).to_owned();
    assert_eq!(without("post#1"), "\n# Posts\n\n[[post]]\nat = [2, 2]\n\n[[post]]\nat = [3, 3]\n");
    assert_eq!(
        without("post#2"),
        "\n# Posts\n[[post]]\nat = [1, 1] # gone\n\n[[post]]\nat = [3, 3]\n"
    );
    assert_eq!(
        without("post#3"),
        "\n# Posts\n[[post]]\nat = [1, 1] # gone\n\n[[post]]\nat = [2, 2]\n"
    );
}

#[test]
fn a_text_with_a_syntax_error_is_changed_only_by_typing() {
    let broken = table("[[post]]\nat = [1, 1]\n[[wall\n");
    assert_eq!(shapes::add(&broken, kind("post"), DVec2::ZERO, &[]).unwrap_err(), Refusal::NotToml);
    let mended = broken.retyped(&broken.text().replace("[[wall\n", "# gone\r\n"));
    assert_eq!(parts(&mended), "[[post]]\nat = [1, 1]\n# gone\n");
    assert!(mended.is_toml());
}

#[test]
fn a_step_may_be_many_changes_and_a_new_one_ends_the_future() {
    let mut document = Document::new(snapshot("a"));
    ["b", "c"].into_iter().for_each(|text| document.change(snapshot(text)));
    document.step(snapshot("d"));
    let mut after = |go: fn(&mut Document)| {
        go(&mut document);
        document.snapshot().text().to_owned()
    };
    let (undo, redo) = (Document::undo, Document::redo);
    assert_eq!([undo, undo, undo, redo].map(&mut after), ["c", "a", "a", "c"]);
    assert_eq!(
        [|document: &mut Document| document.step(snapshot("e")), redo, undo].map(after),
        ["e", "e", "c"]
    );
}

/// One edit of any sort. What it sets must read back.
fn random_edit(snapshot: &Snapshot, rng: &mut fastrand::Rng) -> Result<Snapshot, Refusal> {
    let place = dvec2(f64::from(rng.i32(-100..6000)) / 10.0, f64::from(rng.i32(0..1000)));
    let any_kind = rng.choice(Vec::from_iter(SCHEMA.kinds())).unwrap();
    let Some(keys) =
        rng.choice(Vec::from_iter(snapshot.items())).and_then(|item| Keyed::new(snapshot, item))
    else {
        return Ok(shapes::add(snapshot, any_kind, place, &[])?.0);
    };
    let several: Vec<_> =
        snapshot.items().filter(|&item| item == keys.item || rng.u8(..8) == 0).collect();
    let grip = rng.choice(shapes::handles(keys)).map(|handle| handle.grip);
    let (table, fields) = match rng.u8(..4) {
        // The first is `format`, and a level of another format is not edited.
        0 => (snapshot.root(), &SCHEMA.settings[1..]),
        _ => (keys.node, keys.item.kind.fields()),
    };
    let field = rng.choice(fields).unwrap();
    let inner = if let Sort::Table(inner) = &field.sort { rng.choice(inner) } else { None };
    let key: Vec<_> = [field].into_iter().chain(inner).map(|field| field.key.as_str()).collect();
    let locks = Literal::Table(vec![("lo cks".into(), 2.0.into())]);
    let value = rng
        .choice([place.into(), place.x.into(), "é\n\"".into(), Literal::Flag(true), locks])
        .unwrap();
    let found = |after: &Snapshot| {
        let table = if std::ptr::eq(table, snapshot.root()) {
            after.root()
        } else {
            after.node(keys.item).unwrap()
        };
        table.find(&key).map(|node| node.literal())
    };
    Ok(match (rng.u8(..11), grip) {
        (0, _) => shapes::shift(
            snapshot,
            &Vec::from_iter(several.into_iter().map(Into::into)),
            place / 50.0,
        )?,
        (1, _) => shapes::mirror(snapshot, &several)?,
        (2, _) => shapes::duplicate(snapshot, &several, DVec2::ONE)?.0,
        (3, _) => {
            let after = shapes::delete(snapshot, &several)?;
            assert_eq!(after.items().count() + several.len(), snapshot.items().count());
            after
        }
        (4, _) => shapes::add(snapshot, any_kind, place, &[])?.0,
        (5, _) => shapes::add_point(keys, place)?,
        (6, Some(grip)) => shapes::drag(keys, grip, place)?,
        (7, Some(grip)) => shapes::remove_point(keys, grip)?,
        (8, _) => {
            let after = Patch::make(snapshot, |patch| patch.unset(table, &key))?;
            assert_eq!(found(&after), None);
            after
        }
        _ => {
            let after = Patch::make(snapshot, |patch| patch.set(table, &key, &value))?;
            assert_eq!(
                found(&after),
                Some(value),
                "{key:?} in\n{}\ngave\n{}",
                snapshot.text(),
                after.text()
            );
            after
        }
    })
}

#[test]
fn random_edits_all_undone_give_the_same_bytes() {
    let rounds = std::env::var("PINBALL_ROUNDS").map_or(3, |rounds| rounds.parse().unwrap());
    let files = [ODD, ODD, ODD, STARTER, BuiltIn::ALL[3].text].into_iter().flat_map(savings);
    for (seed, bytes) in (0..).zip(Vec::from_iter(files).iter().cycle().take(40 * rounds)) {
        let (mut rng, mut document) =
            (fastrand::Rng::with_seed(seed), Document::new(snapshot(bytes)));
        let mut versions = vec![bytes.clone()];
        for _ in 0..40 {
            match random_edit(document.snapshot(), &mut rng) {
                Ok(edited) if edited == *document.snapshot() => {}
                Ok(edited) => {
                    versions.push(edited.bytes().0);
                    assert_eq!(snapshot(edited.bytes().0).text(), edited.text(), "seed {seed}");
                    document.step(edited);
                }
                Err(Refusal::LastPoint | Refusal::NothingScores) => {}
                Err(refusal) => panic!("seed {seed}: {refusal}\n{}", document.snapshot().text()),
            }
        }
        assert!(versions.len() > 10, "seed {seed}");
        for version in versions.iter().rev().skip(1) {
            document.undo();
            assert!(document.snapshot().bytes().0 == *version, "seed {seed}");
        }
        assert!(!document.can_undo());
        for version in &versions[1..] {
            document.redo();
            assert!(document.snapshot().bytes().0 == *version, "seed {seed}");
        }
    }
}
