//! Working a menu with the mouse or a finger.

use std::time::Duration;

use bevy::{input::touch::TouchPhase, prelude::*};

use super::{
    choices::Navigator,
    item::ROW,
    model::{Choice, Menu, Move},
};
use crate::player::input::{FingerInput, PointerAction, PointerInput};

/// A finger that has moved this many logical pixels is scrolling, and chooses nothing.
const TAP_SLOP: f32 = 16.0;

/// The second click of a double click comes within this time. It is not meant for the page that the first
/// has opened.
const DOUBLE_CLICK: Duration = Duration::from_millis(400);

/// The finger that last came down on the menu.
pub(super) struct Stroke {
    id: u64,
    start: Vec2,
    first_shown: usize,
    is_tap: bool,
}

pub(super) fn point(input: On<PointerInput>, mut navigator: Navigator) {
    let (scroll, now) = (navigator.menu.scroll, navigator.time.elapsed());
    let is_busy = navigator.menu.binding.is_some() || navigator.menu.signing.is_some();
    match input.action {
        PointerAction::Press if !navigator.menu.deafness.swallows(now, false) => {
            navigator.point(input.pixel, true)
        }
        PointerAction::Move if !is_busy => navigator.point(input.pixel, false),
        PointerAction::ScrollUp | PointerAction::ScrollDown if !is_busy => {
            let is_up = input.action == PointerAction::ScrollUp;
            match scroll.most {
                0 => navigator.make(if is_up { Move::Up } else { Move::Down }),
                _ => navigator.scroll_to(scroll.first.saturating_add_signed(if is_up {
                    -1
                } else {
                    1
                })),
            }
        }
        // A pointer that merely lies where the window opens must not take the focus.
        _ => return,
    }
    navigator.lay_out();
}

pub(super) fn touch(
    input: On<FingerInput>,
    mut stroke: Local<Option<Stroke>>,
    mut navigator: Navigator,
) {
    let (FingerInput { id, phase, pixel }, now) = (*input, navigator.time.elapsed());
    if phase == TouchPhase::Started {
        let first_shown = navigator.menu.scroll.first;
        let is_heard = !navigator.menu.deafness.swallows(now, true);
        *stroke = is_heard.then_some(Stroke { id, start: pixel, first_shown, is_tap: true });
    } else if let Some(own) = stroke.as_mut().filter(|stroke| stroke.id == id) {
        own.is_tap &= pixel.distance(own.start) < TAP_SLOP;
        match phase {
            TouchPhase::Moved if !own.is_tap => {
                let rows = (own.start.y - pixel.y) / (ROW * navigator.options.layout.menu().1);
                navigator.scroll_to(own.first_shown.saturating_add_signed(rows.round() as isize));
            }
            TouchPhase::Ended if own.is_tap => navigator.point(own.start, true),
            _ => {}
        }
        stroke.take_if(|_| phase != TouchPhase::Moved);
    }
    navigator.lay_out();
}

impl Navigator<'_, '_> {
    /// The pointer gives a widget the focus, and a click chooses it.
    fn point(&mut self, pixel: Vec2, is_click: bool) {
        let now = self.time.elapsed();
        let is_double = |(then, at): (Duration, Vec2)| {
            now < then + DOUBLE_CLICK && at.distance(pixel) < TAP_SLOP
        };
        if is_click
            && (self.menu.turned_by.is_some_and(is_double) || self.menu.binding.take().is_some())
        {
            return;
        }
        let has_pixel = |area: Option<Rect>| area.is_some_and(|area| area.contains(pixel));
        let Some(widget) = self.menu.widgets.iter().find(|widget| has_pixel(widget.area)).cloned()
        else {
            return;
        };
        if widget.line.is_some() && !matches!((widget.choice, is_click), (Choice::Table(_), false))
        {
            self.menu.focus = Some(widget.choice);
            // The rows must stay under the pointer.
            self.menu.scroll.leads = true;
        }
        if is_click {
            self.choose(widget.choice, has_pixel(widget.step_back));
        }
        if is_click
            && matches!(
                widget.choice,
                Choice::Table(_) | Choice::Go(_) | Choice::Back | Choice::GiveUp | Choice::Sign
            )
        {
            // The chooser is a new menu, which is not there yet.
            self.commands.queue(move |world: &mut World| {
                world
                    .get_resource_mut::<Menu>()
                    .into_iter()
                    .for_each(|mut menu| menu.turned_by = Some((now, pixel)))
            });
        }
    }
}
