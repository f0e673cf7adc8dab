//! Upper playfields. Each is a layer of its own, which a ball leaves by rolling off its edge.

use crate::parts::kind::prelude::*;

keys! {
    /// An upper playfield, whose line is its edge. A ramp or a saucer leads `onto` it, and a part is
    /// on it if that is its `layer`. A ball drops off the edge once it is over a place where it could be.
    struct Keys(line: Line, common: Common) {
        /// Whether it bears a ball when a game starts.
        on: bool = true,
        /// The colour of its floor. The playfield shows through one that is not opaque.
        color: Srgba = "#28406ee0",
        /// How high it is drawn: 3 ball radii, unless given. It is drawn higher over an earlier deck.
        height: Option<Length>,
    }
}

#[derive(Component, Clone, Debug, PartialEq, Reflect)]
#[reflect(Component)]
pub(crate) struct Deck {
    pub edge: Polyline,
}

impl PartKeys for Keys {
    type Kind = Deck;

    fn common(&self) -> &Common {
        &self.common
    }

    fn build(&self, builder: &mut Builder, table: Range<usize>) -> Built<Deck> {
        let line = builder.one_line(&self.line, true, table.clone());
        Built::new([Deck { edge: builder.enclosing(line, table) }], self.color)
            .with_height(self.height)
            .switched(self.on)
    }
}

impl Kind for Deck {
    fn mirrored(&self, mirror: Mirror) -> Self {
        Self { edge: mirror.line(&self.edge) }
    }

    fn middle(&self) -> DVec2 {
        self.edge.halfway()
    }

    fn wall(&self) -> Option<&Wall> {
        None
    }

    fn trigger(&self) -> Trigger {
        Trigger::Nothing
    }

    fn switching(&self) -> Switching {
        Switching::Idles
    }

    fn sound(&self) -> Option<Effect> {
        None
    }

    /// Its sensors only wake the parts in the very tick in which a ball leaves.
    fn spawn(&self, entity: &mut EntityWorldMut) {
        let (part, own) = (entity.id(), Layers::of(entity).own);
        let sensors =
            Tripwire::round(&self.edge, false).map(|wire| Sensor::new(part, own, wire, None));
        entity.insert(self.clone()).resource_mut::<Sensors>().all.extend(sensors);
    }

    fn saved_state(&self) -> Option<StateCodec> {
        None
    }
}

impl Draw for Deck {
    fn wears_art_on_top(&self) -> bool {
        true
    }

    fn usual_height(&self) -> f64 {
        3.0
    }

    fn body(&self, &Part { color, height, .. }: &Part, model: &mut Model) {
        let mut floor = Picture::blank();
        floor.area(
            std::slice::from_ref(&self.edge),
            &Fill(vec![lighter(color, 0.1), darker(color, 0.15)]),
        );
        model.sheet(floor.fitted(), height, Finish::Gloss);
        model.wall(
            &self.edge,
            1.0,
            [0.86 * height, height + 0.2],
            Finish::Gloss.of(lighter(color, 0.45)),
        );
    }

    fn colliders(&self) -> Vec<(Collider, Polyline)> {
        vec![(Collider::Sensor, self.edge.clone())]
    }
}
