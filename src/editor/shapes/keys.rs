//! An item's values, with the defaults of those that it does not give.

use bevy::math::DVec2;

use super::{Route, tidy};
use crate::{
    editor::{
        schema::{Field, Role},
        text::{Item, Node, Snapshot},
    },
    format::{limits::COORDINATE, literal::Literal},
    physics::{Button, Flipper, Settings},
};

#[derive(Clone, Copy)]
pub(crate) struct Keyed<'a> {
    pub snapshot: &'a Snapshot,
    pub item: Item,
    pub node: &'a Node,
}

impl<'a> Keyed<'a> {
    pub fn new(snapshot: &'a Snapshot, item: Item) -> Option<Self> {
        Some(Self { snapshot, item, node: snapshot.node(item)? })
    }

    pub fn value(&self, key: &str) -> Option<Literal> {
        let field = self.item.kind.field(key)?;
        let stop = || {
            let flipper = self.usual_flipper()?;
            let radians =
                if key == "rest_angle" { flipper.rest_angle } else { flipper.raised_angle };
            (field.role == Some(Role::Stop)).then(|| tidy(radians.to_degrees()).into())
        };
        self.node.get(key).map(Node::literal).or_else(|| field.default.clone()).or_else(stop)
    }

    pub fn number(&self, key: &str) -> Option<f64> {
        let is_sane = |number: &f64| number.abs() <= COORDINATE;
        if let Literal::Number(number) = self.value(key)? {
            Some(number).filter(is_sane)
        } else {
            None
        }
    }

    pub fn flag(&self, key: &str) -> bool {
        self.value(key) == Some(Literal::Flag(true))
    }

    pub fn with_role(&self, role: Role) -> impl Iterator<Item = &'static Field> + use<> {
        self.item.kind.fields().iter().filter(move |field| field.role == Some(role))
    }

    /// The pairs of a key, whether it has one or a list, each with its node.
    pub fn places(&self, key: &str) -> Vec<(DVec2, &'a Node)> {
        let Some(node) = self.node.get(key) else { return Vec::new() };
        let nodes = if node.pair().is_some() { std::slice::from_ref(node) } else { node.items() };
        let is_sane = |place: &DVec2| place.abs().max_element() <= 100.0 * COORDINATE;
        nodes.iter().filter_map(|node| Some((node.pair().filter(is_sane)?, node))).collect()
    }

    /// The one place of a part that has no line.
    pub fn centre(&self) -> Option<DVec2> {
        let first =
            self.with_role(Role::Place).find(|field| field.key == "at" || field.key == "pivot");
        self.places(&first?.key).first().map(|(place, _)| *place)
    }

    pub fn route(&self) -> Option<(Route, &'a Node)> {
        let node = self.node.get(&self.with_role(Role::Path).next()?.key)?;
        Some((Route::read(node.text()?)?, node))
    }

    pub fn is_closed(&self) -> bool {
        self.item.kind.is_loop() || self.flag("closed")
    }

    /// The flipper that this item would be if it gave only its button and its pivot.
    fn usual_flipper(&self) -> Option<Flipper> {
        let is_right = self.node.get("button")?.text()? == "right";
        Some(Flipper::new(if is_right { Button::Right } else { Button::Left }, DVec2::ZERO))
    }
}

/// The upright line at this x.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Mirror(pub f64);

impl Mirror {
    /// A table's centre line.
    pub fn of(snapshot: &Snapshot) -> Self {
        let given = snapshot.root().get("mirror_x").and_then(Node::number);
        Self(given.filter(|x| x.abs() <= COORDINATE).unwrap_or(table_size(snapshot).x / 2.0))
    }

    pub fn reflect(self, place: DVec2) -> DVec2 {
        place.with_x(tidy(2.0 * self.0 - place.x))
    }

    pub fn reflect_if(self, is_twin: bool, place: DVec2) -> DVec2 {
        if is_twin { self.reflect(place) } else { place }
    }
}

/// The table's size, or a real machine's while the text gives none.
pub(crate) fn table_size(snapshot: &Snapshot) -> DVec2 {
    let given = snapshot.root().get("size").and_then(Node::pair);
    given.unwrap_or(DVec2::new(520.0, 1080.0)).clamp(DVec2::ONE, DVec2::splat(2.0 * COORDINATE))
}

pub(super) fn ball_radius(snapshot: &Snapshot) -> f64 {
    let given = snapshot.root().find(&["physics", "ball_radius"]).and_then(Node::number);
    given.unwrap_or(Settings::default().ball_radius).clamp(0.0, COORDINATE)
}
