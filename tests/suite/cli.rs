//! The `pinball` program, with no display.

use std::{
    io::Read,
    process::{Command, Stdio},
};

use crate::seat::Scratch;

pub fn pinball(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pinball"));
    command.args(arguments.split_whitespace()).current_dir(std::env::temp_dir());
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
    command
}

/// The status, the output and the messages.
pub fn outcome(command: &mut Command) -> (i32, String, String) {
    let output = command.output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

fn rows(command: &mut Command) -> Vec<Vec<f64>> {
    let (status, csv, messages) = outcome(command);
    assert_eq!(
        (status, messages.as_str(), csv.lines().next()),
        (0, "", Some("tick,ball,x,y,vx,vy"))
    );
    csv.lines()
        .skip(1)
        .map(|row| row.split(',').map(|value| value.parse().unwrap()).collect())
        .collect()
}

#[test]
fn list_names_each_built_in_level_first_on_its_line() {
    let (status, list, _) = outcome(&mut pinball("list"));
    let names: Vec<_> = list.lines().filter_map(|line| line.split(' ').next()).collect();
    assert_eq!(
        (status, names),
        (
            0,
            vec![
                "sunny-pier",
                "minotaur",
                "abyss",
                "caldera",
                "clockwork",
                "night-train",
                "spire",
                "starter",
                "pachinko",
                "classic"
            ]
        )
    );
}

#[test]
fn trace_prints_tick_zero_and_then_every_nth() {
    let rows = rows(&mut pinball("trace classic --seconds 0.4 --every 10"));
    assert_eq!(
        rows[..2],
        [[0.0, 0.0, 150.0, 50.0, 0.0, 0.0], [10.0, 0.0, 150.0, 66.5, 0.0, 180.0]]
    );
    assert_eq!(rows.len(), 3);
}

#[test]
fn trace_numbers_balls_in_file_order_and_drops_a_drained_one() {
    let file = Scratch::level("[[ball]]\nat = [100, 990]\n[[ball]]\nat = [0.1234567890123456, 0]");
    let rows = rows(pinball("trace --seconds 1 --every 500").arg(&file.path));
    let ticks_and_balls: Vec<_> = rows.iter().map(|row| (row[0], row[1])).collect();
    assert_eq!(ticks_and_balls, [(0.0, 0.0), (0.0, 1.0), (500.0, 1.0), (1000.0, 1.0)]);
    assert_eq!(rows[3][2], 0.1234567890123456);
}

#[test]
fn trace_holds_a_button_for_its_exact_ticks() {
    let file =
        Scratch::level("[physics]\ngravity = [0, 0]\n[[plunger]]\nat = [100, 900]\nspeed = 1000");
    let rows = rows(pinball("trace --seconds 0.02 --hold plunger:1e-2-0.013").arg(&file.path));
    assert_eq!((rows[13][5], rows[14][5]), (0.0, -3.0));
}

#[test]
fn trace_ends_quietly_when_its_reader_has_had_enough() {
    let mut child = pinball("trace starter --seconds 1e9")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[test]
fn a_bad_file_is_status_1_with_its_place() {
    let file = Scratch::level("sise = 1");
    for arguments in ["", "trace --seconds 1"] {
        let (status, output, message) = outcome(pinball(arguments).arg(&file.path));
        assert_eq!((status, output.as_str()), (1, ""));
        assert!(message.contains("mine.toml:4:1: unknown key `sise`"), "{message}");
    }
}

#[test]
fn bad_usage_is_status_2() {
    let after_level = [
        "",
        "--seconds -1",
        "--seconds nan",
        "--seconds 1 --every 0",
        "--seconds 1 --hold up:0-1",
        "--seconds 1 --hold left:2-1",
    ];
    for arguments in after_level {
        assert_eq!(
            outcome(&mut pinball(&format!("trace classic {arguments}"))).0,
            2,
            "{arguments}"
        );
    }
}

#[cfg(all(feature = "window", target_os = "linux"))]
#[test]
fn with_no_display_or_no_driver_it_says_what_to_get() {
    let (status, _, message) = outcome(&mut pinball(""));
    assert!(status == 1 && message.contains("no display") && message.contains("xvfb"), "{message}");

    let no_drivers =
        [("DISPLAY", ":0"), ("VK_DRIVER_FILES", "/none"), ("VK_ICD_FILENAMES", "/none")];
    let (status, _, message) = outcome(pinball("").envs(no_drivers));
    assert!(
        status == 1 && message.contains("no GPU driver") && message.contains("mesa-vulkan-drivers"),
        "{message}"
    );
}

#[test]
fn a_trace_can_nudge_take_turns_and_log_its_events() {
    let file = Scratch::level(&format!(
        "[game]\nballs = 1\ntilt_warnings = 0\n{}\n[[lane]]\nid = 'a, b'\npoints = [[10, 700], [45, 700]]\nscore = 7\n\
         [[mode]]\nid = 'm'\n[[rule]]\nwhen.hit = 'a, b'\ndo.start = 'm'",
        crate::rig::LANES
    ));
    let nudges = "--nudge up:6 --nudge left:6.2 --nudge right:6.4";
    let options = format!("trace --seconds 20 --players 2 --events --hold plunger:0-1 {nudges}");
    let (status, log, _) = outcome(pinball(&options).arg(&file.path));
    let rows: Vec<_> = log.lines().map(|row| row.split_once(',').unwrap().1).collect();
    assert_eq!((status, rows[0]), (0, "player,score,event,ball,what"));
    let mut rest = rows.iter();
    for row in [
        "1,0,serve,0,",
        "1,7,hit,0,\"a, b\"",
        "1,7,start,,m",
        "1,7,drain,0,",
        "1,7,stop,,m",
        "2,0,turn,,",
        "2,0,tilt,,",
    ] {
        assert!(rest.any(|logged| *logged == row), "{row} in {log}");
    }
}

#[test]
fn a_misspelt_command_is_suggested() {
    for line in ["chek x", "chek"] {
        let (status, _, messages) = outcome(&mut pinball(line));
        assert!(status == 2 && messages.contains("did you mean `check`"), "{messages}");
    }
}

#[test]
fn advice_for_a_file_that_is_named_like_a_level_or_a_command_opens_that_file() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["starter", "check"] {
        let messages = outcome(pinball("new").arg(name).current_dir(&folder)).2;
        assert!(messages.contains(&format!("`pinball ./{name}`")), "{messages}");
    }
}

#[test]
fn no_control_character_of_a_level_or_a_files_name_reaches_the_terminal() {
    let text = "format = 1\nname = '\u{9b}2J'\nsize = [500, 1000]\n[[plunger]]\nat = [9, 9]\n[[bumper]]\nat = [99, 99]\nid = '\u{9b}1m'\n";
    let [good, bad] =
        [text, &format!("{text}'\u{9b}' = 1")].map(|text| Scratch::named("\u{9b}31m.toml", text));
    for command in [
        "check",
        "check --json",
        "simulate --games 1",
        "simulate --games 1 --json",
        "new",
        "replay",
        "list",
    ] {
        for file in [&good, &bad] {
            let (_, output, messages) = outcome(pinball(command).arg(&file.path));
            let all = output + &messages;
            assert!(!all.is_empty() && !all.contains('\u{9b}'), "{command}: {all:?}");
        }
    }
}

#[test]
fn link_prints_a_short_address_for_a_built_in_table() {
    let link = |arguments: &str| outcome(pinball(arguments).env("PINBALL_SITE", ""));
    let (status, printed, _) = link("link abyss --site https://example.org/play/");
    assert_eq!((status, printed.as_str()), (0, "https://example.org/play/#abyss\n"));
}

#[test]
fn link_needs_the_address_of_a_site() {
    let link = |arguments: &str| outcome(pinball(arguments).env("PINBALL_SITE", ""));
    for usage in ["link abyss", "link abyss --site example.org"] {
        let (status, _, message) = link(usage);
        assert!(status == 2 && message.contains("--site"), "{message}");
    }
}

#[test]
fn link_refuses_a_level_with_mistakes() {
    let broken = Scratch::level("[[wal]]");
    let (status, printed, message) =
        outcome(pinball("link --site https://example.org").arg(&broken.path));
    assert!(status == 1 && printed.is_empty() && message.contains("wall"), "{message}");
}

#[test]
fn a_files_link_turns_back_into_that_file() {
    let sent = Scratch::level("# Ünï <b>\n[[post]]\nat = [5, 5]\n");
    let (_, link, _) = outcome(pinball("link --site https://example.org").arg(&sent.path));
    let copy = sent.path.with_file_name("copy.toml");
    let (status, _, message) =
        outcome(pinball("new --from").arg(&link[..link.len() - 9]).arg(&copy));
    assert!(status == 1 && message.contains("cut short"), "{message}");
    assert_eq!(outcome(pinball("new --from").arg(link).arg(&copy)).0, 0);
    let [sent, copy] = [&sent.path, &copy].map(|path| std::fs::read_to_string(path).unwrap());
    assert!(copy.ends_with(&sent));
}

const STORMY: &str = "plunger = [{ at = [100, 900] }]\nmode = [{ id = 'storm' }]\n\
    rule = [{ id = 'thunder', when.start = 'storm', do.score = 70 }]\n";

#[test]
fn test_gives_the_line_of_a_failure_and_status_1() {
    let steps =
        |score| format!("[\n{{ do.start = 'storm' }},\n{{ expect.equal.score = {score} }}]");
    let run = |score: u32| {
        let file =
            Scratch::level(&format!("{STORMY}[[test]]\nname = 'Loud'\nsteps = {}", steps(score)));
        outcome(pinball("test").arg(&file.path))
    };
    let (status, output, _) = run(70);
    assert!(status == 0 && output.contains("1 passed, 0 failed"), "{output}");
    let (status, output, _) = run(71);
    assert_eq!(status, 1);
    assert!(
        ["mine.toml:11:", "71", "found 70"].iter().all(|words| output.contains(words)),
        "{output}"
    );
}

#[test]
fn simulate_starts_in_a_mode_that_the_level_has() {
    let file = Scratch::level(STORMY);
    let (status, json, _) =
        outcome(pinball("simulate --games 2 --json --mode storm").arg(&file.path));
    let report: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert_eq!((status, &report["rules"]["thunder"]), (0, &2.into()));
    assert_eq!(report["points"]["thunder"], 140);

    let (status, _, message) = outcome(pinball("simulate --mode strom").arg(&file.path));
    assert!(status != 0 && message.contains("storm"), "{message}");
}

#[test]
fn simulate_repeats_one_shot_of_the_level() {
    let aimed = |options: &str| {
        let json =
            outcome(&mut pinball(&format!("simulate minotaur --games 4 --json {options}"))).1;
        let report: serde_json::Value = serde_json::from_str(&json).unwrap();
        let attempts = |shot: &serde_json::Value| shot["attempts"].as_f64().unwrap();
        let all: f64 = report["shots"].as_object().unwrap().values().map(attempts).sum();
        attempts(&report["shots"]["left-ramp"]) / all
    };
    let (usual, repeated) = (aimed(""), aimed("--repeat left-ramp"));
    assert!(repeated > 2.0 * usual, "{repeated} against {usual}");

    let (status, _, message) = outcome(&mut pinball("simulate minotaur --repeat left-rmap"));
    assert!(status != 0 && message.contains("`left-ramp`"), "{message}");
}

#[test]
fn a_new_level_has_a_ball_that_rolls() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("mine.toml");
    assert_eq!(outcome(pinball("new").arg(&file)).0, 0);
    assert!(std::fs::read_to_string(&file).unwrap().contains("\nslope = 6.5"));
}

#[test]
fn a_new_level_passes_its_checks() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("mine.toml");
    assert_eq!(outcome(pinball("new").arg(&file)).0, 0);
    for command in ["check", "test"] {
        assert_eq!(outcome(pinball(command).arg(&file)).0, 0);
    }
}
