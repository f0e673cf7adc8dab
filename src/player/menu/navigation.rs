//! Moving through the menu with keys, the pointer and fingers, and what choosing a row does.

use bevy::{ecs::system::SystemParam, input::touch::TouchPhase, prelude::*};

use super::{
    initials::TouchKey,
    model::{Choice, Menu, Move, OpenMenu, Page, Signing},
    pages::Options,
};
use crate::player::{
    bindings::{Action, Key},
    camera::View,
    editor_link::ToggleEditor,
    input::{FingerInput, KeyInput, PointerAction, PointerInput},
    layout::{MENU_PADDING, MENU_STEPPER},
    platform_request::PlatformRequest,
    practice,
    preferences::Preferences,
    rotation::Rotation,
    session::Restart,
    state::{Screen, Session},
    user_files::UserFiles,
};
use crate::{game::Challenge, table::Table};

/// A finger that has moved this many logical pixels is scrolling, and chooses nothing.
const TAP_SLOP: f32 = 16.0;

/// The finger that last came down on the menu.
pub(super) struct Stroke {
    id: u64,
    start: Vec2,
    first_shown: usize,
    is_tap: bool,
}

#[derive(SystemParam)]
pub(super) struct Navigator<'w, 's> {
    menu: ResMut<'w, Menu>,
    options: Options<'w>,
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

pub(super) fn point(input: On<PointerInput>, mut navigator: Navigator) {
    let is_click = input.action == PointerAction::Press;
    if navigator.menu.page == Page::Initials && is_click {
        navigator.sign();
    } else if navigator.menu.binding.is_none() && !navigator.menu.rows.is_empty() {
        match input.action {
            PointerAction::Move | PointerAction::Press => navigator.point(input.pixel, is_click),
            PointerAction::ScrollUp => navigator.make(Move::Up),
            PointerAction::ScrollDown => navigator.make(Move::Down),
            // A pointer that merely lies where the window opens must not choose a row.
            PointerAction::Rest | PointerAction::Release => {}
        }
    }
    navigator.lay_out();
}

pub(super) fn touch(
    input: On<FingerInput>,
    mut stroke: Local<Option<Stroke>>,
    mut navigator: Navigator,
) {
    let FingerInput { id, phase, pixel } = *input;
    if phase == TouchPhase::Started {
        let first_shown = navigator.menu.first_shown;
        *stroke = Some(Stroke { id, start: pixel, first_shown, is_tap: true });
    } else if let Some(own) = stroke.as_mut().filter(|stroke| stroke.id == id) {
        own.is_tap &= pixel.distance(own.start) < TAP_SLOP;
        match phase {
            TouchPhase::Moved if !own.is_tap => {
                let rows = (own.start.y - pixel.y) / navigator.options.layout.menu_row(0).height();
                navigator.scroll_to(own.first_shown.saturating_add_signed(rows.round() as isize));
            }
            TouchPhase::Ended if own.is_tap => navigator.tap(pixel),
            _ => {}
        }
        stroke.take_if(|_| phase != TouchPhase::Moved);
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
                self.change(move |settings| settings.keys.bind(action, key));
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

    fn tap(&mut self, pixel: Vec2) {
        let now = self.time.elapsed();
        let key = TouchKey::all(&self.options.layout).find(|(_, place)| place.contains(pixel));
        match &mut self.menu.signing {
            Some(signing) => {
                if key.is_some_and(|(key, _)| signing.tap(now, key)) {
                    self.sign();
                }
            }
            None => {
                self.menu.binding = None;
                self.point(pixel, true);
            }
        }
    }

    /// Scrolls the rows, and keeps the cursor among those that are shown.
    fn scroll_to(&mut self, first: usize) {
        let shown = self.options.layout.menu_rows();
        let first = first.min(self.menu.rows.len().saturating_sub(shown));
        self.menu.first_shown = first;
        self.move_to(self.menu.cursor.clamp(first, first + shown - 1));
    }

    /// The pointer chooses a row, and a click confirms it. On a row with a value to step through, a
    /// click on the left half or on the left arrow steps back.
    fn point(&mut self, pixel: Vec2, is_click: bool) {
        let layout = *self.options.layout;
        let shown = (0..layout.menu_rows()).find(|&shown| layout.menu_row(shown).contains(pixel));
        let Some(row) = shown
            .map(|shown| shown + self.menu.first_shown)
            .filter(|&row| row < self.menu.rows.len())
        else {
            return;
        };
        let (area, scale) = layout.menu();
        let across_stepper = ((area.max.x - pixel.x) / scale - MENU_PADDING) / MENU_STEPPER;
        let is_back = pixel.x < area.center().x || (0.5..1.2).contains(&across_stepper);
        let steps_back = self.menu.rows[row].is_stepped() && is_back;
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
            Keyboard(Backspace) => Move::Erase,
            Keyboard(Escape) | Gamepad(Pad::East | Pad::Start) => Move::Back,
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
            Move::Back | Move::Erase => self.back(),
            Move::Left | Move::Right if !self.menu.rows[cursor].is_stepped() => {}
            Move::Left | Move::Right | Move::Confirm => {
                self.choose(self.menu.rows[cursor].choice, meant == Move::Left);
            }
        }
    }

    /// Moves the cursor. A table is shown as soon as the cursor is on it.
    fn move_to(&mut self, row: usize) {
        if self.menu.cursor != row {
            self.menu.cursor = row;
            if let Choice::Table(place) = self.menu.rows[row].choice {
                self.commands.insert_resource(self.options.playlist.level(place));
            }
        }
    }

    fn choose(&mut self, choice: Choice, steps_back: bool) {
        let Preferences { full_screen, reduced_flashing, rotation, .. } = *self.options.preferences;
        let [music, effects] = self.options.preferences.volumes();
        let louder =
            move |volume: u8| if steps_back { volume.saturating_sub(1) } else { volume.min(9) + 1 };
        match choice {
            Choice::Table(place) => {
                let current = self.options.current.as_deref();
                let is_broken = current.is_some_and(|level| level.error().is_some());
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
            Choice::Drill(place) => {
                if let Some(aim) = self.options.drills().and_then(|aims| aims.get(place)).cloned() {
                    self.close();
                    self.commands.queue(|world: &mut World| practice::start(world, aim));
                }
            }
            Choice::Nothing => {}
            Choice::Edit => self.commands.trigger(ToggleEditor),
            Choice::PlatformRequest(kind) => {
                if let Some(level) = self.options.table.as_deref().map(Table::level) {
                    self.commands.trigger(PlatformRequest::about(level, kind));
                }
            }
            Choice::Edition => {
                let all = Vec::from_iter(self.options.earlier_editions().into_iter().map(Some));
                if !all.is_empty() {
                    step(&mut self.menu.edition, &all, steps_back);
                }
            }
            Choice::Players => step(&mut self.options.next.players, &[1, 2, 3, 4], steps_back),
            Choice::Challenge => {
                let all = [None, Some(Challenge::OneBall), Some(Challenge::ThreeMinutes)];
                step(&mut self.options.next.challenge, &all, steps_back);
            }
            Choice::MusicVolume => {
                self.change(move |settings| settings.music_volume = louder(music))
            }
            Choice::Volume => self.change(move |settings| settings.volume = louder(effects)),
            Choice::Camera => {
                self.change(View::step(&self.options.preferences, &self.options.layout, steps_back))
            }
            Choice::Rotation => self.change(move |settings| {
                settings.rotation = rotation;
                step(
                    &mut settings.rotation,
                    &[Rotation::None, Rotation::Left, Rotation::Right],
                    steps_back,
                );
            }),
            Choice::FullScreen => self.change(move |settings| settings.full_screen = !full_screen),
            Choice::ReducedFlashing => {
                self.change(move |settings| settings.reduced_flashing = !reduced_flashing)
            }
            Choice::Bind(action) => self.menu.binding = Some(action),
            Choice::DefaultKeys => self.change(move |settings| settings.keys = default()),
            Choice::Quit => drop(self.commands.write_message(AppExit::Success)),
        }
    }

    fn change(&mut self, change: impl Fn(&mut Preferences) + Send + Sync + 'static) {
        self.options.preferences.change(&mut self.files, change);
    }

    /// Signs one high score, and goes on to the next.
    fn sign(&mut self) {
        let Some(Signing { list, mut entries, letters, .. }) = self.menu.signing.take() else {
            return;
        };
        let initials = String::from_iter(letters).trim_end().to_owned();
        self.options.scores.sign(&mut self.files, (&list.0, list.1), &entries.remove(0), &initials);
        let last = initials.clone();
        self.change(move |settings| settings.initials.clone_from(&last));
        if entries.is_empty() {
            self.close();
        } else {
            self.menu.signing = Some(Signing::new(list, entries, &initials, self.time.elapsed()));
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
        self.commands.set_state(Screen::Playfield);
        if *self.session == Session::Attract {
            self.commands.set_state(Session::Play);
        }
    }
}

/// Changes a value to the next of `all`, or to the one before, and goes round at the ends.
fn step<T: Clone + PartialEq>(value: &mut T, all: &[T], back: bool) {
    let place = all.iter().position(|other| other == value).unwrap_or(0);
    *value = all[(place + if back { all.len() - 1 } else { 1 }) % all.len()].clone();
}
