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
        Built::new(lines.into_iter().map(gate), material.color)
            .switched(self.on)
            .placed(&self.placed)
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
    fn body(&self, part: &Part, picture: &mut Picture) {
        picture.line(&self.wall.line, paint::HAIRLINE, lighter(part.color, 0.4));
        let points = self.wall.points();
        let ends = points.first().into_iter().chain(points.last());
        ends.for_each(|&end| picture.dome(end, 3.5, part.color));
    }
}
