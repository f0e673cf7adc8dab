//! The menus, as rows with a cursor. The window only draws them.

mod initials;
mod pages;

use bevy::prelude::*;

pub(super) use self::initials::ask as ask_initials;
use self::pages::Choice;
pub(crate) use self::{initials::Signing, pages::Row};
use super::{
    Pace, Preferences, View,
    bindings::{Action, Key},
    levels, preferences,
    session::{self, Session},
    view::MENU_ROWS,
};

/// The open menu. While there is none, this resource is absent.
#[derive(Resource, Clone, Debug, PartialEq)]
pub struct Menu {
    page: Page,
    /// The pages that lead here, each with its cursor.
    trail: Vec<(Page, usize)>,
    pub(crate) rows: Vec<Row>,
    pub(crate) cursor: usize,
    pub(crate) first_shown: usize,
    /// The action that the next key will be bound to.
    pub(crate) binding: Option<Action>,
    pub(crate) signing: Option<Signing>,
}

/// The pages of the menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Page {
    /// The table chooser.
    Tables,
    /// What can be done with a paused game.
    Paused,
    /// Volume, full screen and reduced flashing.
    Settings,
    /// The key bindings.
    Keys,
    /// The initials for a high score.
    Initials,
}

/// What a key means in any menu.
#[derive(Clone, Copy, PartialEq)]
enum Move {
    Up,
    Down,
    Left,
    Right,
    Confirm,
    Back,
}

impl Menu {
    fn new(page: Page) -> Self {
        Self {
            page,
            trail: Vec::new(),
            rows: Vec::new(),
            cursor: 0,
            first_shown: 0,
            binding: None,
            signing: None,
        }
    }

    /// The page that is shown.
    pub fn page(&self) -> Page {
        self.page
    }

    /// The words of each of its rows.
    pub fn labels(&self) -> impl Iterator<Item = &str> {
        self.rows.iter().map(|row| row.label.as_str())
    }

    /// Whether the chooser is open, perhaps under another page.
    pub(super) fn is_choosing(&self) -> bool {
        self.trail.first().map_or(self.page, |&(page, _)| page) == Page::Tables
    }
}

/// The chooser gives up the game on the table. The other pages leave it be.
pub(super) fn open(world: &mut World, page: Page) {
    world.insert_resource(Menu::new(page));
    if page == Page::Tables {
        levels::list(world);
        let place = levels::current(world).unwrap_or(0);
        world.resource_mut::<Menu>().cursor = place;
        world.insert_resource(Pace::Running);
        levels::go_to(world, place);
    }
    lay_out(world);
}

/// Brings the rows up to date, and scrolls to the cursor.
pub(super) fn lay_out(world: &mut World) {
    let Some(mut menu) = world.get_resource::<Menu>().cloned() else {
        return;
    };
    menu.rows = pages::rows(world, &menu);
    menu.cursor = menu.cursor.min(menu.rows.len().saturating_sub(1));
    menu.first_shown =
        menu.first_shown.clamp(menu.cursor.saturating_sub(MENU_ROWS - 1), menu.cursor);
    world.resource_mut::<Menu>().set_if_neq(menu);
}

pub(super) fn press(world: &mut World, key: Key, letter: Option<char>) {
    let mut menu = world.resource_mut::<Menu>();
    if let Some(action) = menu.binding.take() {
        if !Key::MENU.contains(&key) {
            preferences::change(world, |it| it.keys.bind(action, key));
        }
    } else if menu.page == Page::Initials {
        initials::press(world, meaning(world, key), letter);
    } else if let Some(meant) = meaning(world, key) {
        make(world, meant);
    }
    lay_out(world);
}

/// The pointer chooses a row, and a click confirms it. On a row with a value to step through, a
/// click on the left half steps back.
pub(super) fn point(world: &mut World, pixel: Vec2, is_click: bool) {
    let (Some(menu), view) = (world.get_resource::<Menu>(), *world.resource::<View>()) else {
        return;
    };
    if menu.page == Page::Initials {
        return if is_click {
            initials::finish(world)
        };
    }
    let shown = (0..MENU_ROWS).find(|&shown| view.menu_row(shown).contains(pixel));
    let Some(row) = shown
        .map(|it| it + menu.first_shown)
        .filter(|&it| it < menu.rows.len() && menu.binding.is_none())
    else {
        return;
    };
    let steps_back = menu.rows[row].is_stepped() && pixel.x < view.menu_row(0).center().x;
    move_to(world, row);
    if is_click {
        make(world, if steps_back { Move::Left } else { Move::Confirm });
    }
    lay_out(world);
}

pub(super) fn scroll(world: &mut World, is_down: bool) {
    if world
        .get_resource::<Menu>()
        .is_some_and(|menu| !menu.rows.is_empty() && menu.binding.is_none())
    {
        make(world, if is_down { Move::Down } else { Move::Up });
        lay_out(world);
    }
}

fn meaning(world: &World, key: Key) -> Option<Move> {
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
        _ => match world.resource::<Preferences>().keys.action(key)? {
            Action::LeftFlipper => Move::Up,
            Action::RightFlipper => Move::Down,
            Action::Plunger | Action::NewGame => Move::Confirm,
            _ => return None,
        },
    })
}

fn make(world: &mut World, meant: Move) {
    let mut menu = world.resource_mut::<Menu>();
    let (cursor, count) = (menu.cursor, menu.rows.len());
    match meant {
        Move::Up => move_to(world, (cursor + count - 1) % count),
        Move::Down => move_to(world, (cursor + 1) % count),
        Move::Back => back(world),
        Move::Left | Move::Right if !menu.rows[cursor].is_stepped() => {}
        _ => match menu.rows[cursor].choice {
            Choice::Go(page @ (Page::Settings | Page::Keys)) => {
                let from =
                    (std::mem::replace(&mut menu.page, page), std::mem::take(&mut menu.cursor));
                menu.trail.push(from);
            }
            Choice::Go(page) => open(world, page),
            Choice::Bind(action) => menu.binding = Some(action),
            Choice::Back => back(world),
            choice => pages::choose(world, choice, meant == Move::Left),
        },
    }
}

/// A table is shown as soon as the cursor is on it.
fn move_to(world: &mut World, row: usize) {
    let mut menu = world.resource_mut::<Menu>();
    if menu.cursor != row {
        menu.cursor = row;
        if let Choice::Table(place) = menu.rows[row].choice {
            levels::go_to(world, place);
        }
    }
}

fn back(world: &mut World) {
    let mut menu = world.resource_mut::<Menu>();
    match menu.trail.pop() {
        Some(from) => (menu.page, menu.cursor) = from,
        None if menu.page == Page::Tables => {}
        None => close(world),
    }
}

fn close(world: &mut World) {
    world.remove_resource::<Menu>();
    world.insert_resource(Pace::Running);
    if matches!(world.resource(), Session::Attract(_)) {
        session::restart(world);
    }
}
