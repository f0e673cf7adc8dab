//! What is under the pointer.

use std::collections::HashSet;

use bevy::math::DVec2;

use super::{Hold, Pointer, ToolState};
use crate::editor::{
    layers::Layer,
    shapes::{self, Blank, Figure, Handle, Keyed, Pick},
    text::{Document, Item, Refusal, Snapshot},
};

/// How near the pointer must come to a line, in pixels.
const LINE: f64 = 4.0;
/// How near the pointer must come to a handle, in pixels.
const HANDLE: f64 = 7.0;

impl ToolState {
    pub fn shown(&self) -> impl Iterator<Item = (Pick, &Figure)> {
        self.figures.picks().filter(|(pick, _)| self.hidden.shows(pick.item.kind))
    }

    /// The handles of the one part that is selected, on the side that it was selected on.
    pub fn handles(&self, snapshot: &Snapshot) -> Vec<Handle> {
        let &[Pick { item, is_twin }] = &self.selection[..] else { return Vec::new() };
        let keys = Keyed::new(snapshot, item).filter(|_| self.hidden.shows(item.kind));
        let side = |place| self.figures.mirror().reflect_if(is_twin, place);
        let handles = keys.into_iter().flat_map(shapes::handles);
        handles
            .map(|handle| Handle { at: side(handle.at), stem: handle.stem.map(side), ..handle })
            .collect()
    }

    pub fn handle_under(&self, snapshot: &Snapshot, pointer: Pointer) -> Option<Handle> {
        // Of two handles in one place, the corner is taken.
        let distance = |handle: &Handle| {
            handle.at.distance(pointer.at) / pointer.pixel + f64::from(!handle.is_corner())
        };
        let handles =
            self.handles(snapshot).into_iter().filter(|handle| distance(handle) <= HANDLE);
        handles.min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// What a click would select, and whether the pointer is squarely on it. Art and the insides of
    /// shapes cover most of a table, so they are dragged only once they are selected.
    pub fn pick_under(&self, pointer: Pointer) -> Option<(Pick, bool)> {
        self.pick_among(pointer, LINE, |_| true)
    }

    /// The part under the pointer that can fill a blank. It need not be hit so squarely.
    pub fn pick_for(&self, blank: &Blank, snapshot: &Snapshot, pointer: Pointer) -> Option<Pick> {
        let fits =
            |item| Keyed::new(snapshot, item).is_some_and(|keys| shapes::fits(keys, blank.names));
        self.pick_among(pointer, 3.0 * LINE, fits).map(|(pick, _)| pick)
    }

    fn pick_among(
        &self,
        pointer: Pointer,
        pixels: f64,
        is_wanted: impl Fn(Item) -> bool,
    ) -> Option<(Pick, bool)> {
        let margin = pixels * pointer.pixel;
        let found =
            self.shown().filter(|(pick, _)| is_wanted(pick.item)).filter_map(|(pick, figure)| {
                let place = self.figures.mirror().reflect_if(pick.is_twin, pointer.at);
                let distance =
                    Some(figure).filter(|figure| figure.is_near(place, margin))?.distance(place);
                let is_on_line = distance <= figure.reach + margin;
                let is_art = Layer::of(pick.item.kind) == Layer::Art;
                let is_selected = self.selection.contains(&pick);
                // A selected part is a little nearer, so that it can be dragged from under another.
                let distance = distance - if is_selected { margin } else { 0.0 };
                let is_square = is_selected || (is_on_line && !is_art);
                (is_on_line || figure.surrounds(place)).then_some((
                    (is_art, !is_on_line),
                    distance,
                    pick,
                    is_square,
                ))
            });
        let nearest = found.min_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        nearest.map(|(.., pick, is_square)| (pick, is_square))
    }

    pub(super) fn within(&self, [min, max]: [DVec2; 2]) -> Vec<Pick> {
        let (mut items, mirror) = (HashSet::new(), self.figures.mirror());
        let inside = self.shown().filter(|(pick, figure)| {
            let [a, b] = [min, max].map(|corner| mirror.reflect_if(pick.is_twin, corner));
            figure.is_within([a.min(b), a.max(b)]) && items.insert(pick.item)
        });
        inside.map(|(pick, _)| pick).collect()
    }

    pub(super) fn take_hold(&mut self, snapshot: &Snapshot, pointer: Pointer) -> Hold {
        let handle = self.handle_under(snapshot, pointer).filter(|_| !pointer.shift);
        self.grip = handle.map(|handle| handle.grip);
        let pick = match (handle, self.pick_under(pointer)) {
            (Some(handle), _) => return Hold::Handle(self.selection[0], handle.grip, handle.at),
            (None, Some((pick, true))) => pick,
            (None, behind) => return Hold::Ground(behind.map(|(pick, _)| pick)),
        };
        match self.selection.iter_mut().find(|own| own.item == pick.item) {
            _ if pointer.shift => self.toggle(pick),
            Some(selected) => *selected = pick,
            None => self.selection = vec![pick],
        }
        let corners = self.figures.get(pick.item).into_iter().flat_map(|figure| &figure.corners);
        let corners = corners.map(|&corner| self.figures.mirror().reflect_if(pick.is_twin, corner));
        let nearest =
            corners.min_by(|a, b| a.distance(pointer.at).total_cmp(&b.distance(pointer.at)));
        Hold::Selection(nearest.unwrap_or(pointer.at), pick)
    }

    /// Removes the point that is under the pointer, or adds one on the line there.
    pub(super) fn double_click(
        &mut self,
        document: &mut Document,
        pointer: Pointer,
    ) -> Result<(), Refusal> {
        let (snapshot, Pick { item, is_twin }) = (document.snapshot().clone(), self.selection[0]);
        let Some(keys) = Keyed::new(&snapshot, item).filter(|keys| keys.centre().is_none()) else {
            return Ok(());
        };
        let place = self.figures.mirror().reflect_if(is_twin, pointer.at);
        let is_on_line =
            |figure: &Figure| figure.distance(place) <= figure.reach + LINE * pointer.pixel;
        match self.handle_under(&snapshot, pointer).filter(Handle::is_corner) {
            Some(handle) => document.step(shapes::remove_point(keys, handle.grip)?),
            None if self.figures.get(item).is_some_and(is_on_line) => {
                document.step(shapes::add_point(keys, place)?)
            }
            None => {}
        }
        self.grip = None;
        Ok(())
    }
}
