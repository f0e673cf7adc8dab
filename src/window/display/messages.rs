//! The messages that wait for the display. One of a higher priority interrupts.

use crate::{level::Level, view::Announcement};

/// The seconds that a message is shown for at least, and if another is waiting.
const USUAL: f32 = 2.0;
const HURRIED: f32 = 0.9;

/// One that is interrupted sooner than this has not been read, and is shown again.
const GLIMPSE: f32 = 0.5;

const MOST_WAITING: usize = 3;

/// Only a warning outranks the count of the bonus.
const BONUS_PRIORITY: u8 = 8;

pub(crate) struct Message {
    pub announcement: Announcement,
    priority: u8,
    seconds: f32,
    /// The seconds that it has been shown for.
    pub age: f32,
}

/// The first is being shown.
#[derive(bevy::prelude::Resource, Default)]
pub(crate) struct Messages(Vec<Message>);

impl Messages {
    pub fn current(&self) -> Option<&Message> {
        self.0.first()
    }

    pub(super) fn add(&mut self, announcement: Announcement, level: &Level) {
        let show = announcement.show.and_then(|it| level.shows().0.get(it));
        let has_picture = show
            .is_some_and(|it| it.id.is_some() && (it.animation.is_some() || !it.frames.is_empty()));
        let is_new = self.0.iter().all(|it| it.announcement != announcement);
        if !is_new || (announcement.words.is_none() && !has_picture) {
            return;
        }
        let (priority, seconds) = match announcement.bonus {
            Some(_) => (BONUS_PRIORITY, USUAL),
            None => show.map_or((0, USUAL), |it| (it.priority, USUAL.max(it.seconds as f32))),
        };
        let place = self.0.iter().take_while(|it| it.priority >= priority).count();
        if place == 0 {
            self.0.retain(|it| it.age < GLIMPSE);
        }
        self.0.insert(place, Message { announcement, priority, seconds, age: 0.0 });
        self.0.truncate(1 + MOST_WAITING);
    }

    pub(super) fn advance(&mut self, seconds: f32) {
        let next = self.0.get(1).map(|it| it.priority);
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
