//! A replay's file. `docs/replays.md` describes the format.

use std::{io, num::NonZeroU8, path::Path};

use bevy::math::DVec2;
use serde::{Deserialize, Serialize};
use serde_json::Serializer;

use super::{
    Bookmark, GameSpeed, Replay, Start, member_per_line::MemberPerLine, ticks_per_checksum,
};
use crate::{
    format::{limits, text::tidied},
    game::Challenge,
    level::Level,
    physics::Controls,
    platform::disk,
};

/// The version that this program records in, and the newest that it reads.
pub(super) const FORMAT: u64 = 3;

/// Room for the largest level, with its escapes, and for hours of dragging.
const MOST_BYTES: u64 = 8 * limits::FILE_BYTES as u64;

/// A replay file that could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("error: {file}: {cause}")]
pub struct ReplayError {
    file: String,
    cause: String,
}

#[derive(Deserialize)]
struct Header {
    pinball_replay: Option<u64>,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    pinball_replay: u64,
    physics: String,
    scores: Vec<u64>,
    finished: bool,
    ticks: u64,
    #[serde(default, skip_serializing_if = "GameSpeed::is_true")]
    speed: GameSpeed,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    bookmark: Option<Bookmark>,
    start: Start,
    level: String,
    inputs: Vec<Input>,
    checksums: String,
}

/// The ticks since the last input, the controls' bits, the pointer if it has moved, and how far
/// the plunger is pulled by hand if it is.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Input {
    Buttons(u64, u8),
    WithPointer(u64, u8, f64, f64),
    WithPull(u64, u8, f64, f64, NonZeroU8),
}

/// What a replay's file says of its game. It is quick to read, as its level is not built.
pub(crate) struct Summary {
    pub level: String,
    pub scores: Vec<u64>,
    pub is_finished: bool,
    /// Whether it starts with its game, and not at an edit.
    pub is_from_start: bool,
    pub challenge: Option<Challenge>,
    pub speed: GameSpeed,
    pub bookmark: Option<Bookmark>,
}

impl Summary {
    /// Reads a summary. Returns `None` for a file that is damaged, or is in a newer format.
    pub fn load(path: &Path) -> Option<Self> {
        #[derive(Deserialize)]
        struct Head {
            pinball_replay: u64,
            scores: Vec<u64>,
            finished: bool,
            #[serde(default)]
            speed: GameSpeed,
            bookmark: Option<Bookmark>,
            start: Start,
            level: String,
        }
        let head: Head = serde_json::from_str(&tidied(&disk::read(path, MOST_BYTES).ok()?)).ok()?;
        (head.pinball_replay <= FORMAT).then(|| Self {
            level: head.level,
            scores: head.scores,
            is_finished: head.finished,
            is_from_start: matches!(head.start, Start::NewGame(_)),
            challenge: match &head.start {
                Start::NewGame(setup) => setup.challenge,
                Start::State(snapshot) => snapshot.challenge(),
            },
            speed: head.speed,
            bookmark: head.bookmark,
        })
    }
}

pub(super) fn text(replay: &Replay) -> io::Result<String> {
    let mut last = (0, DVec2::ZERO);
    let inputs = replay.inputs.iter().map(|&(tick, controls)| {
        let (before, pointer) = std::mem::replace(&mut last, (tick, controls.pointer));
        let (gap, bits, DVec2 { x, y }) = (tick - before, controls.bits(), controls.pointer);
        match controls.pull {
            Some(pull) => Input::WithPull(gap, bits, x, y, pull),
            None if controls.pointer == pointer => Input::Buttons(gap, bits),
            None => Input::WithPointer(gap, bits, x, y),
        }
    });
    let stored = Stored {
        pinball_replay: replay.format,
        physics: replay.physics.clone(),
        scores: replay.scores.clone(),
        finished: replay.is_finished,
        ticks: replay.ticks,
        speed: replay.speed,
        bookmark: replay.bookmark.clone(),
        start: replay.start.clone(),
        level: replay.level.text().into(),
        inputs: inputs.collect(),
        checksums: replay.checksums.iter().map(|checksum| format!("{checksum:04x}")).collect(),
    };
    let mut json = Serializer::with_formatter(Vec::new(), MemberPerLine { depth: 0 });
    stored.serialize(&mut json)?;
    String::from_utf8(json.into_inner()).map_err(io::Error::other)
}

pub(super) fn load(path: &Path) -> Result<Replay, ReplayError> {
    let replay = match disk::read(path, MOST_BYTES + 1) {
        Ok(bytes) if bytes.len() as u64 > MOST_BYTES => {
            Err(format!("a replay may be at most {} MB", MOST_BYTES >> 20))
        }
        Ok(bytes) => parse(&tidied(&bytes)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            Err("there is no such file".into())
        }
        Err(error) => Err(format!("the file cannot be read: {error}")),
    };
    replay.map_err(|cause| ReplayError {
        file: path.display().to_string(),
        cause: cause.replace(|letter: char| letter.is_control() && letter != '\n', " "),
    })
}

fn parse(text: &str) -> Result<Replay, String> {
    let damaged = |how: &dyn std::fmt::Display| format!("this replay is damaged: {how}");
    let explain = |error: serde_json::Error| {
        if error.is_eof() { damaged(&"it is cut short") } else { damaged(&error) }
    };
    if text.trim().is_empty() {
        return Err("the file is empty".into());
    }
    let is_json = text.trim_start().starts_with('{');
    match is_json.then(|| serde_json::from_str::<Header>(text)).transpose().map_err(explain)? {
        Some(Header { pinball_replay: Some(1..=FORMAT) }) => {}
        Some(Header { pinball_replay: Some(format) }) if format > FORMAT => {
            return Err(format!(
                "this replay is in format {format}, which is newer than this program's {FORMAT}"
            ));
        }
        _ => return Err("this is not a pinball replay".into()),
    }
    let stored: Stored = serde_json::from_str(text).map_err(explain)?;
    // Levels gain keys within a format, so a mistake here may be a newer program's key.
    let level = Level::parse(&stored.level).map_err(|error| {
        format!("a newer version of pinball made this replay, or its level has mistakes\n\n{error}")
    })?;

    let digits = stored.checksums.as_bytes().chunks(4);
    let checksums: Option<Vec<_>> =
        digits.map(|digits| u16::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()).collect();
    // This also bounds the time that a replay takes by the size of its file.
    let expected = stored.ticks / ticks_per_checksum(&level.settings()) + 1;
    let checksums = checksums.filter(|checksums| checksums.len() as u64 == expected);
    let is_plausible = match &stored.start {
        Start::NewGame(setup) => setup.players.get() <= 4,
        Start::State(snapshot) => snapshot.is_plausible(&level),
    };
    if !is_plausible || !level.is_game() {
        return Err(damaged(&"no game can start as it does"));
    }
    Ok(Replay {
        inputs: inputs(&stored)
            .ok_or_else(|| damaged(&"its inputs are out of order or out of range"))?,
        checksums: checksums.ok_or_else(|| damaged(&"its checksums do not match its length"))?,
        physics: stored.physics,
        format: stored.pinball_replay,
        level,
        start: stored.start,
        ticks: stored.ticks,
        scores: stored.scores,
        is_finished: stored.finished,
        speed: stored.speed,
        bookmark: stored.bookmark,
    })
}

fn inputs(stored: &Stored) -> Option<Vec<(u64, Controls)>> {
    let (mut tick, mut pointer) = (0_u64, DVec2::ZERO);
    let inputs = stored.inputs.iter().enumerate().map(|(index, input)| {
        let (gap, bits, pull);
        (gap, bits, pointer, pull) = match *input {
            Input::Buttons(gap, bits) => (gap, bits, pointer, None),
            Input::WithPointer(gap, bits, x, y) => (gap, bits, DVec2::new(x, y), None),
            Input::WithPull(gap, bits, x, y, pull) => (gap, bits, DVec2::new(x, y), Some(pull)),
        };
        let mut controls = Controls::from_bits(bits, pointer);
        controls.pull = pull;
        tick = tick.checked_add(gap)?;
        let is_sound = (gap > 0 || index == 0) && tick < stored.ticks && pointer.length() < 1e12;
        is_sound.then_some((tick, controls))
    });
    inputs.collect()
}
