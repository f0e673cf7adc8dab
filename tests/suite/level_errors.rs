//! Bad level files get a message with the place and the cause.

use pinball::{lab::Machine, level::Level};

use crate::{rig::level_text, seat::Scratch};

#[track_caller]
fn assert_refused(text: &str, place: &str, words: &[&str]) {
    let message = Level::parse(text).unwrap_err().to_string();
    assert!(message.starts_with(&format!("error: level:{place}: ")), "{message}");
    assert!(words.iter().all(|words| message.contains(words)), "{message}");
}

#[test]
fn each_mistake_is_named_at_its_place() {
    let wall = "[[wall]]\npoints = [[0, 0], [9, 9]]";
    for (parts, place, words) in [
        (
            &*format!("{wall}\nthicknes = 2"),
            "6:1",
            &["unknown key `thicknes`", "did you mean `thickness`?"][..],
        ),
        (
            &format!("{wall}\nmaterial = 'ruber'"),
            "6:12",
            &["unknown material `ruber`", "`rubber`?"],
        ),
        (
            &format!("{wall}\nrestitution = 1.5"),
            "6:15",
            &["`restitution` must be from 0 to 1, not 1.5"],
        ),
        (&format!("{wall}\nrestitution = 0,5"), "6:16", &["decimals with a point"]),
        (&format!("{wall}\nfriction = nan"), "6:12", &["finite"]),
        (&format!("{wall}\nthickness = '6'"), "6:13", &["expected a number"]),
        (&format!("{wall}\nid = “top”"), "6:6", &["straight quotes"]),
        (&format!("{wall}\ncolor = '#ффф'"), "6:9", &["not a colour"]),
        (&format!("{wall}\npath = 'M 0 0 H 9'"), "6:8", &["both `points` and `path`"]),
        (
            &format!("{wall}\nid = 'a'\n[[ball]]\nid = 'a'\nat = [0, 0]"),
            "8:6",
            &["`a` is used twice"],
        ),
        ("```", "4:1", &["Markdown"]),
        ("[game]\nballs\u{a0}= 3", "5:6", &["U+00A0"]),
        ("[[walls]]", "4:3", &["did you mean `wall`?"]),
        ("[wall]\npoints = [[0, 0], [9, 9]]", "4:1", &["double brackets: [[wall]]"]),
        ("[[wall]]\nthickness = 1", "4:1", &["neither `points` nor `path`"]),
        ("[[wall]]\npoints = []", "5:10", &["`points` is empty"]),
        ("[[wall]]\npoints = [[1, 1], [1, 1]]", "5:10", &["one point has no thickness"]),
        ("[[wall]]\npoints = [[0, 0], [1,5, 2]]", "5:19", &["two numbers", "found 3"]),
        ("[[wall]]\npoints = [[0, 0], [1e9, 2]]", "5:20", &["from -100000 to 100000"]),
        ("[[wall]]\npath = 'M 0 0 L 5 x'", "5:19", &["cannot be read"]),
        ("[[wall]]\npath = 'M 0 0 L 5'", "5:8", &["ends in the middle"]),
        ("[[wall]]\npath = 'L 5 5'", "5:8", &["must start with"]),
        ("[[wall]]\npath = 'M 0 0 A 1e15 1e15 0 1 1 9 9'", "5:8", &["at most 1000000 segments"]),
        ("[[ball]]\nvelocity = [0, 0]", "4:1", &["`at` is missing"]),
        ("[[ball]]\nat = [1, 2", "5:11", &["`]`"]),
        ("[[flipper]]\nbutton = 'Left'\npivot = [0, 0]", "5:10", &["did you mean `left`?"]),
        ("[[flipper]]\nbutton = 'left'\npivot = [0, 0]\nlength = 2", "4:1", &["inside the other"]),
        ("[[plunger]]\nat = [600, 900]", "5:6", &["outside the table"]),
        ("[physics]\ntick_rate = 0", "5:13", &["from 30 to 10000"]),
        ("[game]\nballs = 2.5", "5:9", &["whole number"]),
        ("[[bumpr]]", "4:3", &["did you mean `bumper`?"]),
        ("[[lamp]]\nat = [0, 0]\ncolor = #fff", "6:9", &["colour in quotes"]),
        ("[[post]]\nat = [0, 0]\nradius = 6mm", "6:10", &["without its unit"]),
        (
            "[[post]]\nid = 'peg'\nat = [0, 0]\nscore = 1\n[[rule]]\nwhen.hit = 'pge'",
            "9:12",
            &["no scoring part", "`peg`?"],
        ),
        (
            "[[post]]\nid = 'peg'\nat = [0, 0]\n[[rule]]\nwhen.start = 'peg'",
            "8:14",
            &["`peg` is not a mode"],
        ),
        ("[[rule]]\ndo.score = 1", "4:1", &["no `when`"]),
        (
            "[[mode]]\nid = 'm'\ngoal = 'Hit {lokcs}'\n[[counter]]\nid = 'locks'",
            "6:8",
            &["`locks`?"],
        ),
        (
            "[[post]]\nid = 'left'\nat = [0, 0]\nmirror = true\n[[counter]]\nid = 'right'",
            "9:6",
            &["used twice"],
        ),
        ("[[ramp]]\npoints = [[0, 0], [0, 50]]", "4:1", &["too short"]),
        ("[[ramp]]\npath = 'M 0 0 V 200 a 9 9 0 0 0 18 0 V 0'", "4:1", &["too tightly"]),
    ] {
        assert_refused(&level_text(parts), place, words);
    }
}

#[test]
fn all_of_a_files_mistakes_come_at_once() {
    let text = level_text(
        "[[wall]]\npionts = [[0, 0], [9, 9]]\n[[wall]]\nid = 'a'\npoints = [[0, 0], [9, 9]]\nfriction = 0,5\nmaterial = 'ruber'\n\
         [[bumper]]\nid = 'a'\nat = 'here'\nradius = -1\n[[flipper]]\nbutton = 'left'\npivto = [0, 0]\nlength = 1,5",
    );
    let error = Level::parse(text).unwrap_err();
    let lines: Vec<_> =
        error.problems().iter().map(|problem| problem.place.as_ref().unwrap().line).collect();
    assert_eq!(lines, [5, 9, 10, 12, 13, 14, 17, 18], "{error}");
    assert!(error.problems().iter().all(|problem| problem.help.is_some()));
}

#[test]
fn the_list_of_mistakes_is_cut_off_after_fifty() {
    let error = Level::parse(level_text(&"[[ball]]\n".repeat(5000))).unwrap_err();
    assert_eq!(error.problems().len(), 51);
}

#[test]
fn a_file_past_a_limit_is_refused_for_that_alone() {
    for (parts, limit) in [
        ("[[ball]]\nat = [0, 0]\n".repeat(10_001), "at most 10000 balls"),
        (format!("ball = [{}]", "{ at = [0, 0] }, ".repeat(10_001)), "at most 10000 balls"),
        (format!("[[wall]]\npoints = [{}]", "0,".repeat(1_200_000)), "at most 1000000 segments"),
        (format!("[[wall]]\npoints = {}", "[".repeat(100_000)), "nested at most 32"),
        (format!("{}a = 1", "a.".repeat(100_000)), "nested at most 32"),
        (
            format!("[[paint]]\npath = 'M 0 0 {}'\ncopies = 99", "h 1 v 1 ".repeat(9000)),
            "at most 1000000 segments",
        ),
        ("[[lamp]]\nat = [0, 0]\n".repeat(2001), "at most 2000 of `[[lamp]]`"),
    ] {
        let error = Level::parse(level_text(&parts)).unwrap_err();
        assert!(matches!(error.problems(), [only] if only.cause.contains(limit)), "{error}");
    }
}

#[test]
fn the_format_is_required() {
    assert_refused("", "1:1", &["empty"]);
    assert_refused("name = 'x'", "1:1", &["`format` is missing"]);
}

#[test]
fn a_newer_format_is_reported_before_anything_else() {
    assert_refused("warp = 9\nformat = 2\n= = =", "2:10", &["format 2", "newer"]);
}

#[test]
fn the_place_counts_characters_and_survives_any_encoding() {
    let text = "\u{feff}format = 1\r\nname = ''\r\nsize = [1, 1]\r\nball = [{ id = '台台', at = [inf, 0] }]\r\n";
    let error = Level::parse(text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>())
        .unwrap_err();
    let place = error.problems()[0].place.as_ref().unwrap();
    assert_eq!((place.line, place.column), (4, 28));
}

#[test]
fn a_long_line_is_cut() {
    let points = "[1, 2], ".repeat(5000);
    let message =
        Level::parse(level_text(&format!("[[wall]]\npoints = [{points}[nan, 0], {points}]")))
            .unwrap_err()
            .to_string();
    assert!(message.len() < 400 && message.contains("[nan, 0]"), "{message}");
}

#[test]
fn control_characters_are_not_passed_on() {
    let message = Level::parse(level_text("\"\\u001b[2J\" = 1")).unwrap_err().to_string();
    assert!(!message.contains('\u{1b}'), "{message:?}");
}

#[test]
fn a_file_that_cannot_be_a_level_is_named() {
    let picture = Scratch::named("picture.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR");
    let huge = Scratch::named("huge.toml", vec![b' '; (16 << 20) + 1]);
    for (path, cause) in [
        (picture.path.clone(), "not a text file"),
        (huge.path.clone(), "at most 16 MB"),
        (picture.path.with_file_name("absent.toml"), "no such file"),
        ("startr".into(), "did you mean `starter`?"),
    ] {
        let message = Level::load(&path).unwrap_err().to_string();
        assert!(message.contains(cause) && message.contains(path.to_str().unwrap()), "{message}");
    }
}

#[test]
fn no_mutation_of_a_good_level_panics() {
    let good = include_str!("../levels/every-key.toml");
    let scraps = [
        "0", "-", "1e5", "1e-300", "99999", ".1", "nan", "[", "]", "\"", "\n", "é", ",", "Z", "A",
        "=", "\r", "\t",
    ];
    let mut loaded = 0;
    let seeds = std::env::var("PINBALL_MUTATIONS").map_or(600, |seeds| seeds.parse().unwrap());
    for seed in 0..seeds {
        let (mut rng, mut text) = (fastrand::Rng::with_seed(seed), good.to_owned());
        for _ in 0..rng.usize(1..3) {
            let digits: Vec<_> = text
                .match_indices(|letter: char| letter.is_ascii_digit() || seed % 3 == 0)
                .map(|found| found.0)
                .collect();
            let at = digits[rng.usize(..digits.len())];
            text.replace_range(
                at..text.floor_char_boundary(at + rng.usize(..4)),
                scraps[rng.usize(..scraps.len())],
            );
        }
        match Level::parse(&text) {
            Ok(level) => {
                let mut machine = Machine::new(&level);
                machine.hold(pinball::physics::Button::Plunger, 0.05);
                machine.run(0.15);
                if seed % 10 == 0 {
                    pinball::lab::examine(&level);
                }
                assert!(
                    machine.balls().iter().all(|ball| ball.position.is_finite()),
                    "seed {seed}"
                );
                loaded += 1;
            }
            Err(error) => assert!(error.to_string().starts_with("error: level"), "seed {seed}"),
        }
    }
    assert!(loaded > 20);
}

#[test]
fn a_thousand_balls_on_one_spot_are_refused() {
    let balls =
        |count| Level::parse(crate::rig::level_text(&"[[ball]]\nat = [9, 9]\n".repeat(count)));
    assert!(balls(1000).unwrap_err().to_string().contains("start inside each other"));
}

#[test]
fn a_hundred_balls_on_one_spot_are_allowed() {
    let balls =
        |count| Level::parse(crate::rig::level_text(&"[[ball]]\nat = [9, 9]\n".repeat(count)));
    assert!(balls(100).is_ok());
}

#[test]
fn a_level_may_have_exactly_as_many_segments_as_the_limit() {
    let parse = |last: &str| {
        let path = "h1h-1".repeat(500_000) + last;
        Level::parse(crate::rig::level_text(&format!("[[wall]]\npath = 'M 0 0 {path}'")))
    };
    assert!(parse("").is_ok() && parse("h1").is_err());
}

#[test]
fn a_mistake_is_named_for_what_it_is_and_causes_no_others() {
    for (parts, cause) in [
        (
            "[[mode]]\nid = 'storm'\nseconds = 5\n[[rule]]\nwhen.event = 'drain'\ndo.add.storm = 1",
            "is a mode",
        ),
        (
            "ramp = [{ id = 'r', path = 'M 125 470 V 280 A 9 9 0 0 0 107 280 V 470' }]\n\
             sensor = [{ id = 's', at = [300, 300] }]\nlamp = [{ id = 'a', at = [9, 9] }, { id = 'b', at = [9, 99] }]\n\
             group = [{ id = 'g', parts = ['r', 's'], lamps = ['a', 'b'] }]",
            "turns too tightly",
        ),
    ] {
        let text = crate::rig::level_text(&format!("{parts}\n[[plunger]]\nat = [480, 900]"));
        let error = Level::parse(text).unwrap_err();
        assert!(error.problems().len() == 1 && error.to_string().contains(cause), "{error}");
    }
}
