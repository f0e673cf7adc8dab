//! Moving through the menu with keys and the pointer, and what choosing a row does.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    model::{Choice, Menu, Move, OpenMenu, Page, Signing},
    pages::Options,
};
use crate::player::{
    bindings::{Action, Key},
    editor_link::ToggleEditor,
    input::{KeyInput, PointerAction, PointerInput},
    layout::{MENU_ROWS, View},
    notice::UserFiles,
    pace::Pace,
    preferences::Preferences,
    scores::HighScores,
    session::Restart,
    state::Session,
};

#[derive(SystemParam)]
pub(super) struct Navigator<'w, 's> {
    menu: ResMut<'w, Menu>,
    options: Options<'w>,
    scores: ResMut<'w, HighScores>,
    files: UserFiles<'w>,
    time: Res<'w, Time<Real>>,
    session: Res<'w, State<Session>>,
    commands: Commands<'w, 's>,
}

pub(super) fn press_key(input: On<KeyInput>, mut navigator: Navigator) {
    let KeyInput { key, is_pressed, is_repeat, letter } = *input;
    let may_repeat = matches!(key, Key::Keyboard(KeyCode::ArrowUp | KeyCode::ArrowDown));
    if is_pressed && (may_repeat || !is_repeat) {
        navigator.press(key, letter);
        navigator.lay_out();
    }
}

pub(super) fn point(input: On<PointerInput>, view: Res<View>, mut navigator: Navigator) {
    let is_click = input.action == PointerAction::Press;
    if navigator.menu.page == Page::Initials && is_click {
        navigator.sign();
    } else if navigator.menu.binding.is_none() && !navigator.menu.rows.is_empty() {
        match input.action {
            PointerAction::Move | PointerAction::Press => {
                navigator.point(&view, input.pixel, is_click)
            }
            PointerAction::ScrollUp => navigator.make(Move::Up),
            PointerAction::ScrollDown => navigator.make(Move::Down),
            // A pointer that merely lies where the window opens must not choose a row.
            PointerAction::Rest | PointerAction::Release => {}
        }
    }
    navigator.lay_out();
}

impl Navigator<'_, '_> {
    fn lay_out(&mut self) {
        *self.menu = self.options.laid_out(self.menu.clone());
    }

    fn press(&mut self, key: Key, letter: Option<char>) {
        let (meant, now) = (self.meaning(key), self.time.elapsed());
        if let Some(action) = self.menu.binding.take() {
            if !Key::MENU.contains(&key) {
                self.change(|it| it.keys.bind(action, key));
            }
        } else if let Some(signing) = &mut self.menu.signing {
            if signing.press(now, meant, letter) {
                self.sign();
            }
        } else if self.options.preferences.keys.action(key) == Some(Action::Edit) {
            self.commands.trigger(ToggleEditor);
        } else if let Some(meant) = meant {
            self.make(meant);
        }
    }

    /// The pointer chooses a row, and a click confirms it. On a row with a value to step through, a
    /// click on the left half steps back.
    fn point(&mut self, view: &View, pixel: Vec2, is_click: bool) {
        let shown = (0..MENU_ROWS).find(|&shown| view.menu_row(shown).contains(pixel));
        let Some(row) =
            shown.map(|it| it + self.menu.first_shown).filter(|&it| it < self.menu.rows.len())
        else {
            return;
        };
        let steps_back = self.menu.rows[row].is_stepped() && pixel.x < view.menu_row(0).center().x;
        self.move_to(row);
        if is_click {
            self.make(if steps_back { Move::Left } else { Move::Confirm });
        }
    }

    fn meaning(&self, key: Key) -> Option<Move> {
        use {GamepadButton as Pad, Key::*, KeyCode::*};
        Some(match key {
            Keyboard(ArrowUp) | Gamepad(Pad::DPadUp) => Move::Up,
            Keyboard(ArrowDown) | Gamepad(Pad::DPadDown) => Move::Down,
            Keyboard(ArrowLeft) | Gamepad(Pad::DPadLeft) => Move::Left,
            Keyboard(ArrowRight) | Gamepad(Pad::DPadRight) => Move::Right,
            Keyboard(Enter | NumpadEnter | Space) | Gamepad(Pad::South) => Move::Confirm,
            Keyboard(Escape | Backspace) | Gamepad(Pad::East | Pad::Start) => Move::Back,
            // Shift is for capitals.
            Keyboard(ShiftLeft | ShiftRight) => return None,
            _ => match self.options.preferences.keys.action(key)? {
                Action::LeftFlipper => Move::Up,
                Action::RightFlipper => Move::Down,
                Action::Plunger | Action::NewGame => Move::Confirm,
                _ => return None,
            },
        })
    }

    fn make(&mut self, meant: Move) {
        let (cursor, count) = (self.menu.cursor, self.menu.rows.len());
        match meant {
            Move::Up => self.move_to((cursor + count - 1) % count),
            Move::Down => self.move_to((cursor + 1) % count),
            Move::Back => self.back(),
            Move::Left | Move::Right if !self.menu.rows[cursor].is_stepped() => {}
            Move::Left | Move::Right | Move::Confirm => {
                self.choose(self.menu.rows[cursor].choice, meant == Move::Left);
            }
        }
    }

    /// A table is shown as soon as the cursor is on it.
    fn move_to(&mut self, row: usize) {
        if self.menu.cursor != row {
            self.menu.cursor = row;
            if let Choice::Table(place) = self.menu.rows[row].choice {
                self.commands.insert_resource(self.options.playlist.level(place));
            }
        }
    }

    fn choose(&mut self, choice: Choice, steps_back: bool) {
        let Preferences { volume, full_screen, reduced_flashing, .. } = *self.options.preferences;
        match choice {
            Choice::Table(place) => {
                let current = self.options.current.as_deref();
                let is_broken = current.is_some_and(|it| it.error().is_some());
                if !(is_broken && self.options.playlist.place_of(current) == Some(place)) {
                    self.close();
                }
            }
            Choice::Go(Page::Tables) => self.commands.trigger(OpenMenu(Page::Tables)),
            Choice::Go(page) => {
                let menu = &mut *self.menu;
                menu.trail.push((menu.page, menu.cursor));
                (menu.page, menu.cursor) = (page, 0);
            }
            Choice::Back => self.back(),
            Choice::NewGame => {
                self.close();
                self.commands.trigger(Restart);
            }
            Choice::Edit => self.commands.trigger(ToggleEditor),
            Choice::Players => {
                let players = &mut self.options.players.0;
                *players = (*players + if steps_back { 2 } else { 0 }) % 4 + 1;
            }
            Choice::Volume => {
                let volume =
                    if steps_back { volume.min(10).saturating_sub(1) } else { volume.min(9) + 1 };
                self.change(|it| it.volume = volume);
            }
            Choice::FullScreen => self.change(|it| it.full_screen = !full_screen),
            Choice::ReducedFlashing => self.change(|it| it.reduced_flashing = !reduced_flashing),
            Choice::Bind(action) => self.menu.binding = Some(action),
            Choice::DefaultKeys => self.change(|it| it.keys = default()),
            Choice::Quit => drop(self.commands.write_message(AppExit::Success)),
        }
    }

    fn change(&mut self, change: impl Fn(&mut Preferences)) {
        self.options.preferences.change(&mut self.files, change);
    }

    /// Signs one high score, and goes on to the next.
    fn sign(&mut self) {
        let Some(Signing { level, mut entries, letters, .. }) = self.menu.signing.take() else {
            return;
        };
        let initials = String::from_iter(letters).trim_end().to_owned();
        self.scores.sign(&mut self.files, &level, &entries.remove(0), &initials);
        self.change(|it| it.initials.clone_from(&initials));
        if entries.is_empty() {
            self.close();
        } else {
            self.menu.signing = Some(Signing::new(level, entries, &initials, self.time.elapsed()));
        }
    }

    fn back(&mut self) {
        match self.menu.trail.pop() {
            Some(from) => (self.menu.page, self.menu.cursor) = from,
            None if self.menu.page == Page::Tables => {}
            None => self.close(),
        }
    }

    fn close(&mut self) {
        self.commands.remove_resource::<Menu>();
        self.commands.insert_resource(Pace::Running);
        if *self.session == Session::Attract {
            self.commands.set_state(Session::Play);
        }
    }
}
