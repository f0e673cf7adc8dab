//! What the keys and the buttons do to the selection.

use bevy::math::DVec2;

use super::{Tool, ToolState};
use crate::editor::{
    schema::Kind,
    shapes::{self, Assembly, Axis, Keyed, Similarity},
    text::{Document, Refusal, Snapshot},
};

/// How far a copy is from its original, in mm.
const BESIDE: DVec2 = DVec2::splat(20.0);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Command {
    Undo,
    Redo,
    SelectAll,
    /// Deletes the selected point if there is one, and otherwise the selection.
    Delete,
    Nudge(DVec2),
    Duplicate,
    Mirror,
    MirroredCopy,
    Transform(Similarity),
    /// Lines the selection up, by the edges or the middles that are this share of the way along.
    Align(Axis, f64),
    Distribute(Axis),
    /// Takes up the tool that makes this kind, or adds one at once if it has no place.
    Add(Kind),
    Assemble(&'static Assembly),
    /// Ends the line that is being drawn.
    Finish,
    /// Gives up a drag, or else a tool, or else the selection and the test ball.
    Cancel,
}

impl Command {
    pub const fn turn(degrees: f64) -> Self {
        Self::Transform(Similarity { degrees, scale: 1.0 })
    }

    pub const fn scale(scale: f64) -> Self {
        Self::Transform(Similarity { degrees: 0.0, scale })
    }
}

impl ToolState {
    /// Whether [`Command::Delete`] would delete whole items, and not a point.
    pub fn deletes_items(&self, snapshot: &Snapshot) -> bool {
        let keys = self.selection.first().and_then(|pick| Keyed::new(snapshot, pick.item));
        let has_point = self.grip.is_some() && keys.is_some_and(|keys| keys.centre().is_none());
        !self.is_pressed() && !self.is_drawing() && !has_point
    }

    pub fn paste(&mut self, document: &mut Document, text: &str) -> Result<(), Refusal> {
        if !self.is_pressed() {
            let (snapshot, items) = shapes::paste(document.snapshot(), text)?;
            self.adopt(document, snapshot, items);
        }
        Ok(())
    }

    pub fn execute(&mut self, document: &mut Document, command: Command) -> Result<(), Refusal> {
        self.follow(document.snapshot());
        let (snapshot, items) = (document.snapshot().clone(), self.items());
        let keys = items.first().and_then(|&item| Keyed::new(&snapshot, item));
        let handle =
            self.handles(&snapshot).into_iter().find(|handle| Some(handle.grip) == self.grip);
        match (command, keys.zip(handle)) {
            (Command::Cancel | Command::Undo, _) if self.press.take().is_some() => {
                document.cancel()
            }
            _ if self.is_pressed() => {}
            (Command::Undo | Command::Delete, _) if self.is_drawing() => drop(self.pieces.pop()),
            (Command::Undo, _) => document.undo(),
            (Command::Redo, _) => document.redo(),
            (Command::SelectAll, _) => {
                self.selection =
                    self.shown().map(|(pick, _)| pick).filter(|pick| !pick.is_twin).collect()
            }
            (Command::Delete, Some((keys, handle))) if keys.centre().is_none() => {
                document.step(shapes::remove_point(keys, handle.grip)?);
                self.grip = None;
            }
            (Command::Delete, _) => self.adopt(document, shapes::delete(&snapshot, &items)?, []),
            (Command::Nudge(by), Some((keys, handle))) => {
                let to =
                    self.figures.mirror().reflect_if(self.selection[0].is_twin, handle.at + by);
                document.step(shapes::drag(keys, handle.grip, to)?)
            }
            (Command::Nudge(by), None) => {
                document.step(shapes::shift(&snapshot, &self.selection, by)?)
            }
            (Command::Mirror, _) => document.step(shapes::mirror(&snapshot, &items)?),
            (Command::Transform(by), _) => {
                document.step(shapes::transform(&snapshot, &self.selection, by)?)
            }
            (Command::Align(axis, share), _) => {
                document.step(shapes::align(&snapshot, &self.selection, axis, share)?)
            }
            (Command::Distribute(axis), _) => {
                document.step(shapes::distribute(&snapshot, &self.selection, axis)?)
            }
            (Command::Duplicate, _) => {
                let (snapshot, copies) = shapes::duplicate(&snapshot, &items, BESIDE)?;
                self.adopt(document, snapshot, copies)
            }
            (Command::MirroredCopy, _) => {
                let (snapshot, copies) = shapes::mirrored_copy(&snapshot, &items)?;
                self.adopt(document, snapshot, copies)
            }
            (Command::Add(kind), _) if kind.is_drawn() => self.take_up(Tool::Pen(kind)),
            (Command::Add(kind), _) if kind.is_placed() => self.take_up(Tool::Place(kind)),
            (Command::Add(kind), _) => {
                let (snapshot, item) = shapes::add(&snapshot, kind, DVec2::ZERO, &self.selection)?;
                self.adopt(document, snapshot, [item])
            }
            (Command::Assemble(assembly), _) => {
                let (snapshot, items) = assembly.add(&snapshot)?;
                self.adopt(document, snapshot, items)
            }
            (Command::Finish, _) => self.finish_line(document)?,
            (Command::Cancel, _) if self.tool != Tool::Select => self.take_up(Tool::Select),
            (Command::Cancel, _) if items.is_empty() => self.throw = None,
            (Command::Cancel, _) => self.select([]),
        }
        Ok(())
    }
}
