//! One-way gates.

use crate::parts::kind::prelude::*;

keys! {
    /// A one-way gate. It is solid only to a ball that has passed right through.
    struct Keys(line: Line, solid: Solid, placed: Placed, common: Common) {
        /// Whether it is up when a game starts. One that is off lets a ball through both ways.
        on: bool = true,
        /// The way that a ball may pass.
        direction: Heading,
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Gate {
    pub wall: Wall,
}

impl PartKeys for Keys {
    type Kind = Gate;

    fn common(&self) -> &Common {
        &self.common
    }

    fn build(&self, builder: &mut Builder, table: Range<usize>) -> Built<Gate> {
        let material = builder.material(&self.solid, Some("metal"));
        let lines = builder.lines(&self.line, false, table.clone());
        if lines.iter().any(|line| line.points.len() == 1) {
            let problem = Problem::at(table, "a gate needs two different points");
            builder.note_if_sound(problem.with_help("add a second, or move one"));
        }
        let gate =
            |line| Gate { wall: material.wall(line, 0.0).one_way(heading(self.direction.0)) };
        Built::of(lines.into_iter().map(gate), material).switched(self.on).placed(&self.placed)
    }
}

impl Kind for Gate {
    fn mirrored(&self, mirror: Mirror) -> Self {
        Self { wall: mirror.wall(&self.wall) }
    }

    fn middle(&self) -> DVec2 {
        self.wall.line.halfway()
    }

    fn wall(&self) -> Option<&Wall> {
        Some(&self.wall)
    }

    fn trigger(&self) -> Trigger {
        Trigger::Nothing
    }

    fn switching(&self) -> Switching {
        Switching::Sinks
    }

    fn sound(&self) -> Option<Effect> {
        None
    }

    fn spawn(&self, _: &mut EntityWorldMut) {}

    fn saved_state(&self) -> Option<StateCodec> {
        None
    }
}

impl Draw for Gate {
    fn sinks(&self) -> bool {
        true
    }

    fn usual_height(&self) -> f64 {
        2.2
    }

    /// A bar between two posts, and the loop of wire that hangs from it.
    fn body(&self, part: &Part, model: &mut Model) {
        let (points, height) = (self.wall.points(), part.height);
        let (&[first, ..], &[.., last]) = (points, points) else { return };
        [first, last]
            .into_iter()
            .for_each(|end| model.pillar(end, 2.4, [0.0, height + 2.0], part.skin()));
        model.wire(points.iter().map(|point| point.extend(height)), 1.4, part.skin());
        for (a, b) in self.wall.line.segments().take(8) {
            let corners = [(0.15, 1.0), (0.22, 0.35), (0.78, 0.35), (0.85, 1.0)];
            let corners = corners.map(|(along, up)| a.lerp(b, along).extend(up * height));
            model.wire(corners, 0.9, CHROME.faded(part.color.alpha));
        }
    }
}
