//! What the pointer and the keys do to a document. Nothing here knows of the screen.

mod commands;
mod pen;
mod pointing;
mod snap;

use std::time::Duration;

use bevy::math::DVec2;

pub(super) use self::{
    commands::Command,
    snap::{Snaps, grid_pitch},
};
use super::{
    layers::Hidden,
    schema::Kind,
    shapes::{self, Figures, Grip, Pick, Piece},
    text::{Document, Item, Refusal, Snapshot},
};

/// A press that has moved this many pixels is a drag.
const DRAG: f64 = 3.0;
const DOUBLE_CLICK: Duration = Duration::from_millis(400);

/// A test ball's speed in mm/s, for each mm that it is dragged.
pub(super) const THROW: f64 = 10.0;

#[derive(Default)]
pub(super) struct ToolState {
    pub selection: Vec<Pick>,
    /// The one point of the selection that the keys act on.
    pub grip: Option<Grip>,
    pub figures: Figures,
    pub hidden: Hidden,
    pub snaps: Snaps,
    pub throw: Option<Throw>,
    /// Whether the pen curves. Shift makes it do the opposite.
    pub is_smooth: bool,
    tool: Tool,
    /// The line that is being drawn.
    pieces: Vec<Piece>,
    press: Option<Press>,
    last_click: Option<Pointer>,
    /// The snapshot that the selection is of.
    seen: Option<Snapshot>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Tool {
    #[default]
    Select,
    Place(Kind),
    /// A line, a click for each point.
    Pen(Kind),
    /// One arc of a wall: its two ends, and then a point on it.
    Arc,
    Throw,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Pointer {
    pub at: DVec2,
    /// The mm in a pixel.
    pub pixel: f64,
    pub shift: bool,
    /// Whether the key is held that turns snapping off.
    pub is_free: bool,
    pub time: Duration,
}

/// A test ball.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Throw {
    pub at: DVec2,
    pub velocity: DVec2,
}

struct Press {
    from: Pointer,
    /// The text before the drag. Each move starts again from it, so that rounding does not add up.
    snapshot: Snapshot,
    is_drag: bool,
    hold: Hold,
}

#[derive(Clone, Copy)]
enum Hold {
    /// A handle is dragged, from the place that it had.
    Handle(Pick, Grip, DVec2),
    /// The selection is dragged. It holds the corner that snaps, and the item that was pressed.
    Selection(DVec2, Pick),
    /// A drag selects what is in its rectangle, and a click what is behind the pointer.
    Ground(Option<Pick>),
    Ball,
}

impl ToolState {
    pub fn tool(&self) -> Tool {
        self.tool
    }

    pub fn take_up(&mut self, tool: Tool) {
        (self.tool, self.pieces) = (tool, Vec::new());
        // A ball stalls at a ramp's corner.
        self.is_smooth = matches!(tool, Tool::Pen(kind) if kind.name() == "ramp");
    }

    pub fn is_pressed(&self) -> bool {
        self.press.is_some()
    }

    pub fn items(&self) -> Vec<Item> {
        self.selection.iter().map(|pick| pick.item).collect()
    }

    pub fn select(&mut self, items: impl IntoIterator<Item = Item>) {
        (self.selection, self.grip) = (items.into_iter().map(Pick::from).collect(), None);
    }

    /// Adds an item to the selection, or takes it out.
    pub fn toggle(&mut self, pick: Pick) {
        if self.selection.extract_if(.., |own| own.item == pick.item).count() == 0 {
            self.selection.push(pick);
        }
        self.grip = None;
    }

    /// Keeps up with changes from elsewhere. An item is known by its number, which may be another's
    /// once its kind has gained or lost one.
    pub fn follow(&mut self, snapshot: &Snapshot) {
        if let Some(seen) = self.seen.replace(snapshot.clone()).filter(|seen| seen != snapshot) {
            self.selection
                .retain(|pick| seen.count(pick.item.kind) == snapshot.count(pick.item.kind));
        }
        self.figures.follow(snapshot);
        let has_twin = |item| self.figures.get(item).is_some_and(|figure| figure.has_twin);
        self.selection.iter_mut().for_each(|pick| pick.is_twin &= has_twin(pick.item));
        self.grip = self.grip.filter(|_| self.selection.len() == 1);
    }

    /// The corners of the rectangle that is being dragged out.
    pub fn band(&self, pointer: DVec2) -> Option<[DVec2; 2]> {
        let press = self
            .press
            .as_ref()
            .filter(|press| press.is_drag && matches!(press.hold, Hold::Ground(_)))?;
        Some([press.from.at.min(pointer), press.from.at.max(pointer)])
    }

    pub fn press(&mut self, document: &mut Document, pointer: Pointer) -> Result<(), Refusal> {
        document.settle();
        self.follow(document.snapshot());
        let hold = match self.tool {
            Tool::Select => match self.last_click.take() {
                Some(last) if is_double(last, pointer) && self.selection.len() == 1 => {
                    return self.double_click(document, pointer);
                }
                _ => self.take_hold(document.snapshot(), pointer),
            },
            Tool::Place(kind) => {
                let (snapshot, item) =
                    shapes::add(document.snapshot(), kind, self.snap(pointer, &[]), &[])?;
                self.adopt(document, snapshot, [item]);
                // With Shift, another can be placed.
                self.tool = if pointer.shift { self.tool } else { Tool::Select };
                return Ok(());
            }
            Tool::Pen(_) | Tool::Arc => return self.draw(document, pointer),
            Tool::Throw => {
                self.throw = Some(Throw { at: pointer.at, velocity: DVec2::ZERO });
                Hold::Ball
            }
        };
        self.press = Some(Press {
            from: pointer,
            snapshot: document.snapshot().clone(),
            is_drag: false,
            hold,
        });
        Ok(())
    }

    pub fn drag(&mut self, document: &mut Document, pointer: Pointer) -> Result<(), Refusal> {
        let Some(press) = &mut self.press else { return Ok(()) };
        let by = pointer.at - press.from.at;
        press.is_drag |= by.length() > DRAG * pointer.pixel;
        let (snapshot, hold, is_drag) = (press.snapshot.clone(), press.hold, press.is_drag);
        // Where something lands that was at `from`, however far from it the press was.
        let lands = |from: DVec2| self.snap(Pointer { at: from + by, ..pointer }, &self.selection);
        match hold {
            _ if !is_drag => {}
            Hold::Handle(pick, grip, from) => {
                let to = if matches!(grip, Grip::Radius | Grip::Angle(_)) {
                    from + by
                } else {
                    lands(from)
                };
                let to = self.figures.mirror().reflect_if(pick.is_twin, to);
                let keys = shapes::Keyed::new(&snapshot, pick.item).ok_or(Refusal::Unwritable)?;
                document.change(shapes::drag(keys, grip, to)?);
            }
            Hold::Selection(corner, _) => {
                document.change(shapes::shift(&snapshot, &self.selection, lands(corner) - corner)?)
            }
            Hold::Ground(_) => {}
            Hold::Ball => self.throw.iter_mut().for_each(|throw| throw.velocity = by * THROW),
        }
        Ok(())
    }

    pub fn release(&mut self, document: &mut Document, pointer: Pointer) -> Result<(), Refusal> {
        let (dragged, band) = (self.drag(document, pointer), self.band(pointer.at));
        let Some(Press { is_drag, hold, .. }) = self.press.take() else { return dragged };
        document.settle();
        self.follow(document.snapshot());
        match hold {
            Hold::Ground(behind) => {
                let found = band.map_or(Vec::from_iter(behind), |band| self.within(band));
                self.selection
                    .retain(|old| pointer.shift && found.iter().all(|new| new.item != old.item));
                self.selection.extend(found);
            }
            Hold::Selection(_, pick) if !is_drag && !pointer.shift => self.selection = vec![pick],
            _ => {}
        }
        self.last_click = Some(pointer).filter(|_| !is_drag && !pointer.shift);
        dragged
    }

    /// Makes an undo step of a snapshot that has gained or lost items, and selects `items`.
    pub fn adopt(
        &mut self,
        document: &mut Document,
        snapshot: Snapshot,
        items: impl IntoIterator<Item = Item>,
    ) {
        self.select(items);
        for pick in &self.selection {
            self.hidden.set(super::layers::Layer::of(pick.item.kind), false);
        }
        self.seen = Some(snapshot.clone());
        document.step(snapshot);
    }
}

fn is_double(first: Pointer, second: Pointer) -> bool {
    second.time.saturating_sub(first.time) < DOUBLE_CLICK
        && first.at.distance(second.at) <= DRAG * second.pixel
}
