//! Moving through a menu with a keyboard or a gamepad.

use bevy::prelude::*;

use super::{
    choices::Navigator,
    model::{Choice, Move, Page, Widget},
};
use crate::player::{
    bindings::{Action, Key},
    input::KeyInput,
};

pub(super) fn press_key(input: On<KeyInput>, mut navigator: Navigator) {
    let KeyInput { key, is_pressed, is_repeat, letter } = *input;
    let may_repeat = matches!(key, Key::Keyboard(KeyCode::ArrowUp | KeyCode::ArrowDown));
    if is_pressed && (may_repeat || !is_repeat) {
        navigator.press(key, letter);
        navigator.lay_out();
    }
}

fn meaning(key: Key, action: Option<Action>) -> Option<Move> {
    use {GamepadButton as Pad, Key::*, KeyCode::*};
    Some(match key {
        Keyboard(ArrowUp) | Gamepad(Pad::DPadUp) => Move::Up,
        Keyboard(ArrowDown) | Gamepad(Pad::DPadDown) => Move::Down,
        Keyboard(ArrowLeft) | Gamepad(Pad::DPadLeft) => Move::Left,
        Keyboard(ArrowRight) | Gamepad(Pad::DPadRight) => Move::Right,
        Keyboard(Tab) => Move::Next,
        Keyboard(Enter | NumpadEnter | Space) | Gamepad(Pad::South) => Move::Confirm,
        Keyboard(Backspace) | Gamepad(Pad::East) => Move::Erase,
        Keyboard(Escape) | Gamepad(Pad::Start) => Move::Back,
        // Shift is for capitals.
        Keyboard(ShiftLeft | ShiftRight) => return None,
        _ => match action? {
            Action::LeftFlipper => Move::Previous,
            Action::RightFlipper => Move::Next,
            Action::Plunger => Move::Confirm,
            _ => return None,
        },
    })
}

impl Navigator<'_, '_> {
    fn press(&mut self, key: Key, letter: Option<char>) {
        let (action, now) = (self.options.preferences.keys.action(key), self.time.elapsed());
        let is_flip = matches!(action, Some(Action::LeftFlipper | Action::RightFlipper));
        let meant = meaning(key, action);
        if self.menu.deafness.swallows(now, is_flip) {
            return;
        }
        if let Some(action) = self.menu.binding.take() {
            if !Key::MENU.contains(&key) {
                self.menu.displaced = self.options.preferences.keys.clone().bind(action, key);
                self.change(move |settings| _ = settings.keys.bind(action, key));
            }
        } else if let Some(signing) = &mut self.menu.signing {
            match letter.filter(|letter| letter.is_alphanumeric()) {
                Some(letter) => signing.type_letter(letter),
                None if meant.is_some_and(|meant| signing.make(meant)) => {
                    self.choose(Choice::Sign, false)
                }
                None => {}
            }
        } else if let Some(meant) = meant {
            self.make(meant);
        } else if action == Some(Action::Edit) {
            self.choose(Choice::Edit, false);
        } else if action == Some(Action::NewGame)
            && matches!(self.menu.page, Page::GameOver | Page::Tables | Page::Table)
        {
            self.choose(Choice::Play, false);
        }
    }

    pub(super) fn make(&mut self, meant: Move) {
        let widgets = Vec::from_iter(
            self.menu.widgets.iter().filter(|widget| widget.line.is_some()).cloned(),
        );
        let place = widgets.iter().position(|widget| Some(widget.choice) == self.menu.focus);
        let (Some(place), false) = (place, matches!(meant, Move::Back | Move::Erase)) else {
            return self.back();
        };
        let (own, count, is_back) = (
            &widgets[place],
            widgets.len(),
            matches!(meant, Move::Up | Move::Left | Move::Previous),
        );
        let mut onwards = (1..=count)
            .map(|step| &widgets[(place + if is_back { count - step } else { step }) % count]);
        let across = |widget: &Widget| widget.area.map_or(0.0, |area| area.center().x);
        let target = match (meant, own.choice) {
            (Move::Confirm, choice) | (Move::Right, choice @ Choice::Table(_)) => {
                return self.choose(choice, false);
            }
            (Move::Left | Move::Right, choice) if own.step_back.is_some() => {
                return self.choose(choice, is_back);
            }
            // From a list, sideways is the short way to the buttons, which passes no other row.
            (Move::Left | Move::Right, _) if own.row.is_some() => {
                widgets[place..].iter().find(|widget| widget.row.is_none())
            }
            (Move::Left | Move::Right, _) => {
                let beside = onwards.next().filter(|widget| widget.line == own.line);
                if beside.is_none() && is_back && self.menu.page == Page::Table {
                    return self.back();
                }
                beside
            }
            (Move::Up | Move::Down, _) => {
                let line =
                    onwards.find(|widget| widget.line != own.line).and_then(|widget| widget.line);
                let apart = |widget: &Widget| (across(widget) - across(own)).abs();
                let on_line = widgets.iter().filter(|widget| widget.line == line);
                on_line.min_by(|a, b| apart(a).total_cmp(&apart(b)))
            }
            _ => onwards.next(),
        };
        if let Some(&Widget { choice, .. }) = target {
            self.menu.focus = Some(choice);
            if let Choice::Table(place) = choice {
                self.select(place);
            }
        }
    }
}
