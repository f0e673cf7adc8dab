//! How a file spells its text in bytes: its encoding, its marks and each of its line ends.

use crate::format::{encoding::Encoding, text::tidied};

/// The line ends, longest first because they are looked for in this order.
const LINE_ENDS: [&str; 4] = ["\r\r\n", "\r\n", "\r", "\n"];

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Spelling {
    encoding: Encoding,
    /// The byte order marks before the text.
    before: String,
    /// The padding after the text.
    after: String,
    /// Each line's end, as an index into `LINE_ENDS`.
    ends: Vec<u8>,
    /// The end that new lines get.
    usual_end: u8,
}

impl Spelling {
    pub fn of(bytes: &[u8]) -> Self {
        let encoding = Encoding::of(bytes);
        let whole = encoding.decode(bytes);
        let unmarked = whole.trim_start_matches('\u{feff}');
        let text = unmarked.trim_end_matches(['\0', '\u{1a}']);
        let (mut ends, mut rest) = (Vec::new(), text);
        while let Some(at) = rest.find(['\r', '\n'])
            && let Some((place, end)) =
                (0..).zip(LINE_ENDS).find(|(_, end)| rest[at..].starts_with(end))
        {
            ends.push(place);
            rest = &rest[at + end.len()..];
        }
        let uses = |end: &u8| ends.iter().filter(|used| *used == end).count();
        Self {
            encoding,
            before: whole[..whole.len() - unmarked.len()].into(),
            after: unmarked[text.len()..].into(),
            usual_end: (0..LINE_ENDS.len() as u8).max_by_key(uses).unwrap_or_default(),
            ends,
        }
    }

    /// Records that `added` line ends replace `removed` ones, after the first `kept`.
    pub fn splice(&mut self, kept: usize, removed: usize, added: usize) {
        let same = kept + removed.min(added);
        let new = std::iter::repeat_n(self.usual_end, added.saturating_sub(removed));
        self.ends.splice(same..kept + removed, new);
    }

    /// The bytes that read back as `text`, if its encoding has every letter.
    pub fn spell(&self, text: &str) -> Option<Vec<u8>> {
        let mut whole = self.before.clone();
        let mut ends = self.ends.iter().map(|&place| LINE_ENDS[usize::from(place)]);
        for line in text.split('\n') {
            // After a lone CR, an empty line's LF would read as part of the same line end.
            let is_ambiguous = line.is_empty() && whole.ends_with('\r');
            whole.extend([
                line,
                ends.next().map_or("", |end| if is_ambiguous { "\r" } else { end }),
            ]);
        }
        whole.push_str(&self.after);
        self.encoding.encode(&whole).filter(|bytes| tidied(bytes) == text)
    }

    pub fn in_utf_8(&self) -> Self {
        Self { encoding: Encoding::Utf8, ..self.clone() }
    }
}
