//! The messages that wait for the display. One of a higher priority interrupts.

use crate::{level::Level, view::sprites::Announcement};

/// The seconds that a message is shown for, unless its show is longer.
const USUAL: f32 = 2.0;
/// The seconds that a message is shown for while another of its priority is waiting.
const HURRIED: f32 = 0.9;

/// A message that is interrupted within this many seconds has not been read, and is shown again.
const GLIMPSE: f32 = 0.5;

const MOST_WAITING: usize = 3;

/// Only a warning outranks the count of the bonus.
const BONUS_PRIORITY: u8 = 8;

pub(crate) struct Message {
    pub announcement: Announcement,
    priority: u8,
    seconds: f32,
    /// The seconds that the message has been shown for.
    pub age: f32,
}

/// The message that is being shown, and then those that are waiting.
#[derive(bevy::prelude::Resource, Default)]
pub(crate) struct Messages(Vec<Message>);

impl Messages {
    pub fn current(&self) -> Option<&Message> {
        self.0.first()
    }

    /// Whether the message that is being shown has a show with frames.
    pub(super) fn has_frames(&self, level: &Level) -> bool {
        let show =
            self.current().and_then(|message| level.shows().0.get(message.announcement.show?));
        show.is_some_and(|show| !show.frames.is_empty())
    }

    pub(super) fn add(&mut self, announcement: Announcement, level: &Level) {
        let show = announcement.show.and_then(|index| level.shows().0.get(index));
        let has_picture = show.is_some_and(|show| {
            show.id.is_some() && (show.animation.is_some() || !show.frames.is_empty())
        });
        let is_new = self.0.iter().all(|message| message.announcement != announcement);
        if !is_new || (announcement.words.is_none() && !has_picture) {
            return;
        }
        let (priority, seconds) = match announcement.bonus {
            Some(_) => (BONUS_PRIORITY, USUAL),
            None => show.map_or((0, USUAL), |show| (show.priority, USUAL.max(show.seconds as f32))),
        };
        let place = self.0.iter().take_while(|message| message.priority >= priority).count();
        if place == 0 {
            self.0.retain(|message| message.age < GLIMPSE);
        }
        self.0.insert(place, Message { announcement, priority, seconds, age: 0.0 });
        self.0.truncate(1 + MOST_WAITING);
    }

    pub(super) fn advance(&mut self, seconds: f32) {
        let next = self.0.get(1).map(|message| message.priority);
        if let Some(current) = self.0.first_mut() {
            current.age += seconds;
            if current.age > if next == Some(current.priority) { HURRIED } else { current.seconds }
            {
                self.0.remove(0);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_higher_priority_interrupts_and_a_lower_one_waits() {
        let shows = "show = [{ id = 'low', priority = 2 }, { id = 'high', priority = 6 }]";
        let level = Level::parse(format!("format = 1\nname = ''\nsize = [9, 9]\n{shows}")).unwrap();
        let mut messages = Messages::default();
        for (words, show) in [("low", Some(0)), ("plain", None), ("high", Some(1))] {
            messages.add(Announcement { words: Some(words.into()), show, bonus: None }, &level);
            messages.advance(0.1);
        }
        let mut shown = Vec::new();
        while let Some(message) = messages.current() {
            shown.extend(message.announcement.words.clone());
            messages.advance(3.0);
        }
        assert_eq!(shown, ["high", "low", "plain"]);
    }
}
