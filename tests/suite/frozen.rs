//! What releases wrote still opens, and their games still play out to the bit.

use std::{collections::BTreeMap, fmt::Write, fs, path::Path};

use pinball::{
    lab::{Machine, Replay},
    level::{BuiltIn, Level},
};

const FOLDER: &str = "tests/formats";
const LIST: &str = "tests/formats.sum";

/// Every sample, by its path within the folder.
fn samples() -> BTreeMap<String, Vec<u8>> {
    let files = ["", "games/", "rolling-games/"].into_iter().flat_map(|folder| {
        let entries = fs::read_dir(Path::new(FOLDER).join(folder)).unwrap().map(Result::unwrap);
        entries.filter(|entry| entry.path().is_file()).map(move |entry| {
            (format!("{folder}{}", entry.file_name().display()), fs::read(entry.path()).unwrap())
        })
    });
    files.collect()
}

fn games_named(prefix: &str) -> Vec<Replay> {
    let names =
        samples().into_keys().filter(|name| name.starts_with(prefix) && name.ends_with(".replay"));
    let verified = |name: String| {
        let replay = Replay::load(Path::new(FOLDER).join(&name)).unwrap();
        assert_eq!(replay.verify(), Ok(()), "{name}");
        replay
    };
    names.map(verified).collect()
}

/// `prefix` is a folder and a table's name.
fn verify_whole_games_of(prefix: &str) {
    let games = games_named(&format!("{prefix}-"));
    assert!(games.iter().filter(|game| game.is_finished()).count() >= 4);
    assert!(games.iter().any(|game| game.scores().len() > 1));
}

#[test]
fn no_sample_has_changed_or_gone() {
    // FNV-1a, without the carriage returns that a checkout may add.
    let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    let hash = |bytes: &[u8]| {
        bytes.iter().copied().filter(|&byte| byte != b'\r').fold(0xcbf2_9ce4_8422_2325, mix)
    };
    let mut found = String::new();
    samples()
        .iter()
        .for_each(|(name, text)| writeln!(found, "{:016x}  {name}", hash(text)).unwrap());
    assert!(
        fs::read_to_string(LIST).unwrap().lines().eq(found.lines()),
        "a sample is never edited or removed, and a new one gets its line in {LIST}:\n{found}"
    );
}

#[test]
fn released_games_of_starter_verify() {
    verify_whole_games_of("games/starter");
}

#[test]
fn released_games_of_abyss_verify() {
    verify_whole_games_of("games/abyss");
}

#[test]
fn released_games_of_caldera_verify() {
    verify_whole_games_of("games/caldera");
}

#[test]
fn released_games_of_clockwork_verify() {
    verify_whole_games_of("games/clockwork");
}

#[test]
fn released_rolling_games_of_sunny_pier_verify() {
    verify_whole_games_of("rolling-games/sunny-pier");
}

#[test]
fn released_rolling_games_of_abyss_verify() {
    verify_whole_games_of("rolling-games/abyss");
}

#[test]
fn released_rolling_games_of_caldera_verify() {
    verify_whole_games_of("rolling-games/caldera");
}

#[test]
fn released_rolling_games_of_clockwork_verify() {
    verify_whole_games_of("rolling-games/clockwork");
}

#[test]
fn released_rolling_games_of_night_train_verify() {
    verify_whole_games_of("rolling-games/night-train");
}

#[test]
fn released_rolling_games_of_spire_verify() {
    verify_whole_games_of("rolling-games/spire");
}

#[test]
fn a_released_game_with_every_part_drags_and_a_reload_verifies() {
    assert_eq!(games_named("games/every-key-").len(), 2);
}

#[test]
fn a_game_plunged_by_a_finger_in_a_browser_verifies() {
    assert_eq!(games_named("replay-2.").len(), 1);
}

#[test]
fn the_games_of_format_3_verify() {
    assert_eq!(games_named("replay-3").len(), 2);
}

#[test]
fn a_challenge_verifies() {
    assert_eq!(games_named("replay-2-challenge").len(), 1);
}

/// A sandbox has no replay, so its sample is what `pinball trace` printed.
#[test]
fn the_sandboxes_move_as_they_did_when_released() {
    let levels = BuiltIn::ALL.iter().map(|level| (level.name, Level::parse(level.text).unwrap()));
    for (name, level) in levels.filter(|(_, level)| !level.is_game()) {
        let (mut machine, samples) = (Machine::new(&level), samples());
        for row in str::from_utf8(&samples[&format!("games/{name}.csv")]).unwrap().lines().skip(1) {
            let row: Vec<f64> = row.split(',').map(|number| number.parse().unwrap()).collect();
            (machine.ticks()..row[0] as u64).for_each(|_| machine.tick());
            let ball = machine.balls().into_iter().find(|ball| ball.id.0 == row[1] as u64).unwrap();
            assert_eq!([ball.position.to_array(), ball.velocity.to_array()].concat(), row[2..]);
        }
    }
}
