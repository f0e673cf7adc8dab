//! Upper playfields. Each is a layer of its own, which a ball leaves by rolling off its edge.

use crate::{media::drawing::shifted, parts::kind::prelude::*};

keys! {
    /// An upper playfield, whose line is its edge. A ramp or a saucer leads `onto` it, and a part is
    /// on it if that is its `layer`. A ball drops off the edge once it is over a place where it could be.
    struct Keys(line: Line, common: Common) {
        /// Whether it bears a ball when a game starts.
        on: bool = true,
        /// The colour of its floor. The playfield shows through one that is not opaque.
        color: Srgba = "#28406ee0",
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
        Built::new([Deck { edge: builder.enclosing(line, table) }], self.color).switched(self.on)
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
    fn shadow(&self, part: &Part, picture: &mut Picture) {
        for drop in [0.6, 1.0] {
            let shadow = shifted(&self.edge, DVec2::new(7.0, 12.0) * drop);
            picture.area(&[shadow], &Fill(vec![paint::SHADOW.with_alpha(0.2 * part.color.alpha)]));
        }
    }

    fn overhead(&self, &Part { color, .. }: &Part) -> Option<Picture> {
        let mut picture = Picture::around(self.edge.points.iter().copied(), 2.0);
        let floor = Fill(vec![lighter(color, 0.08), darker(color, 0.3)]);
        picture.area(std::slice::from_ref(&self.edge), &floor);
        picture.line(&self.edge, 2.0, lighter(color, 0.5));
        Some(picture)
    }

    fn colliders(&self) -> Vec<(Collider, Polyline)> {
        vec![(Collider::Sensor, self.edge.clone())]
    }
}
