//! The field in which initials are put to high scores that have already been written.

use super::model::Move;
use crate::player::scores::HighScore;

/// The letters of the on-screen keyboard. The arrows step through these and a space, and any other letter
/// can be typed.
pub(super) const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Signing {
    /// The high scores that are still to be signed, starting with the current one.
    pub entries: Vec<HighScore>,
    pub letters: [char; 3],
    pub caret: usize,
    /// Whether the last key typed or erased a letter, after which confirming finishes.
    is_typing: bool,
    /// Whether the letters are still those that were offered, which typing replaces.
    is_untouched: bool,
}

impl Signing {
    /// The signing of those of a `list`'s entries that come from the game that ended at this `time`.
    pub fn of(list: &[HighScore], time: &str) -> Option<Self> {
        let mut entries = Vec::from_iter(list.iter().filter(|entry| entry.time == time).cloned());
        entries.sort_by_key(|entry| entry.player);
        Self::of_first(entries)
    }

    fn of_first(entries: Vec<HighScore>) -> Option<Self> {
        let mut offered = entries.first()?.initials.chars();
        let letters = [(); 3].map(|()| offered.next().unwrap_or(' '));
        Some(Self { entries, letters, caret: 0, is_typing: false, is_untouched: true })
    }

    /// The signing of the next player's score.
    pub fn next(mut self) -> Option<Self> {
        Self::of_first(self.entries.split_off(1))
    }

    pub fn is_of(&self, entry: &HighScore) -> bool {
        self.entries.first() == Some(entry)
    }

    pub fn initials(&self) -> String {
        String::from_iter(self.letters).trim_end().into()
    }

    pub fn put_caret(&mut self, place: usize) {
        (self.caret, self.is_typing, self.is_untouched) = (place.min(2), false, false);
    }

    pub fn type_letter(&mut self, letter: char) {
        if self.is_untouched {
            self.letters = [' '; 3];
        }
        self.letters[self.caret] = letter.to_uppercase().next().unwrap_or(letter);
        self.put_caret(self.caret + 1);
        self.is_typing = true;
    }

    /// Handles a key that types nothing. Returns whether the initials are finished.
    pub fn make(&mut self, meant: Move) -> bool {
        let caret = self.caret;
        match meant {
            Move::Back => return true,
            Move::Confirm if self.is_typing || caret == 2 => return true,
            Move::Right | Move::Confirm => self.put_caret(caret + 1),
            Move::Left => self.put_caret(caret.saturating_sub(1)),
            Move::Up | Move::Previous => self.turn(LETTERS.len()),
            Move::Down | Move::Next => self.turn(1),
            Move::Erase => {
                self.put_caret(self.letters.iter().rposition(|&letter| letter != ' ').unwrap_or(0));
                (self.letters[self.caret], self.is_typing) = (' ', true);
            }
        }
        false
    }

    /// Turns the letter at the caret on by so many places, round a wheel of the letters and a space.
    fn turn(&mut self, places: usize) {
        let place = LETTERS.find(self.letters[self.caret]).unwrap_or(LETTERS.len());
        self.letters[self.caret] =
            LETTERS.chars().nth((place + places) % (LETTERS.len() + 1)).unwrap_or(' ');
        self.put_caret(self.caret);
    }
}
