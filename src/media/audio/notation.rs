//! Music as text. A track is a row of steps, which `docs/shows.md` describes.

use super::Instrument;

/// The most steps in a track, with its repeated bars written out.
const MOST_STEPS: usize = 4096;

/// The most notes in a chord.
const LARGEST_CHORD: usize = 6;

/// The MIDI number of middle C, which is also what a drum is given.
const C4: u8 = 60;

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Note {
    /// Its MIDI number: 69 is the A at 440 Hz.
    pub pitch: u8,
    /// The step at which it starts.
    pub start: usize,
    /// The steps that it is held for.
    pub length: usize,
    pub is_soft: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Phrase {
    pub notes: Vec<Note>,
    pub steps: usize,
}

/// What is wrong with a track, and how to put it right.
#[derive(Debug, PartialEq)]
pub(crate) struct Misprint {
    pub cause: String,
    pub help: &'static str,
}

pub(crate) fn read(text: &str, instrument: Instrument) -> Result<Phrase, Misprint> {
    let (mut phrase, mut first_length, mut last_bar) = (Phrase::default(), None, "");
    // The notes that a `-` would hold on.
    let mut sounding = 0;
    for (number, bar) in (1..).zip(text.split('|').map(str::trim).filter(|part| !part.is_empty())) {
        let before = phrase.steps;
        last_bar = if bar == "%" && number > 1 { last_bar } else { bar };
        for step in last_bar.split_whitespace() {
            let (start, held) = (phrase.steps, phrase.notes.len() - sounding);
            match step {
                _ if start == MOST_STEPS => {
                    let cause = format!("a track may have at most {MOST_STEPS} steps");
                    return Err(Misprint { cause, help: "shorten it" });
                }
                "-" => phrase.notes[held..].iter_mut().for_each(|note| note.length += 1),
                "." => sounding = 0,
                _ => {
                    let pitches =
                        chord(step, instrument).ok_or_else(|| unknown(step, number, instrument))?;
                    let note = |&pitch| Note { pitch, start, length: 1, is_soft: step == "o" };
                    phrase.notes.extend(pitches.iter().map(note));
                    sounding = pitches.len();
                }
            }
            phrase.steps += 1;
        }
        let length = phrase.steps - before;
        if let Some(first) = first_length.replace(length).filter(|&first| first != length) {
            let cause = format!("bar {number} has {length} steps, and the first has {first}");
            return Err(Misprint { cause, help: "fill it with `.` for a rest or `-` to hold" });
        }
    }
    let help = "write some, as in \"c4 e4 g4 -\"";
    let empty = || Misprint { cause: "this track has no notes".into(), help };
    Some(phrase).filter(|phrase| !phrase.notes.is_empty()).ok_or_else(empty)
}

fn chord(step: &str, instrument: Instrument) -> Option<Vec<u8>> {
    match instrument.is_drum() {
        true => matches!(step, "x" | "o").then(|| vec![C4]),
        false => {
            let pitches: Vec<_> = step.split('+').map(pitch).collect::<Option<_>>()?;
            Some(pitches).filter(|pitches| pitches.len() <= LARGEST_CHORD)
        }
    }
}

fn pitch(name: &str) -> Option<u8> {
    let (letter, shift, octave) = match *name.as_bytes() {
        [letter, octave] => (letter, 0, octave),
        [letter, b'#', octave] => (letter, 1, octave),
        [letter, b'b', octave] => (letter, -1, octave),
        _ => return None,
    };
    let semitones =
        b"c d ef g a b".iter().position(|&known| known == letter.to_ascii_lowercase())?;
    let octave = (b'1'..=b'7').contains(&octave).then(|| octave - b'1')?;
    (24 + 12 * octave + semitones as u8).checked_add_signed(shift)
}

fn unknown(step: &str, bar: usize, instrument: Instrument) -> Misprint {
    let help = match instrument.is_drum() {
        true => "a drum takes `x` for a hit, `o` for a soft one and `.` for a rest",
        false => "write `c1` to `b7`, as in `f#3` or `bb2`, and join up to six with `+`",
    };
    Misprint { cause: format!("`{step}`, in bar {bar}, is not a step of this track"), help }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn notes_are_held_joined_and_repeated() {
        let phrase = read("a4 - c#4+Eb5 . | % |", Instrument::Keys).unwrap();
        let notes =
            Vec::from_iter(phrase.notes.iter().map(|note| (note.pitch, note.start, note.length)));
        let expected = [(69, 0, 2), (61, 2, 1), (75, 2, 1), (69, 4, 2), (61, 6, 1), (75, 6, 1)];
        assert_eq!((&notes[..], phrase.steps), (&expected[..], 8));
    }

    #[test]
    fn a_misprint_is_named_with_its_bar() {
        let cause = |text| read(text, Instrument::Bass).unwrap_err().cause;
        assert_eq!(cause("c2 . | h2 ."), "`h2`, in bar 2, is not a step of this track");
        assert_eq!(cause("c2 . | c2 . | c2"), "bar 3 has 1 steps, and the first has 2");
        assert_eq!(cause("- . |"), "this track has no notes");
        assert!(cause(&"c2 ".repeat(MOST_STEPS + 1)).contains("at most"));
    }
}
