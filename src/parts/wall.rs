//! Plain walls, and the diverters that rules raise and lower.

use crate::parts::kind::prelude::*;

keys! {
    /// A wall, solid from both sides, with round ends. One that rules turn on and off is a diverter.
    struct Keys(line: Line, solid: Solid, placed: Placed, common: Common) {
        /// Joins the last point to the first.
        closed: bool = false,
        /// How thick it is. One point with a thickness is a round post.
        thickness: Thickness = 0,
        /// Colours the inside, which stays hollow: a colour, or a list that blends downwards.
        fill: Option<Fill>,
        /// Whether it is up when a game starts.
        on: bool = true,
        /// The speed that it adds after a hit of 50 mm/s or more.
        kick: Speed = 0,
        /// Makes it a scoring part, and says what such a hit is worth.
        score: Option<Score>,
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PlainWall {
    pub wall: Wall,
    fill: Option<Fill>,
    /// The speed that it adds, if it has a switch.
    kick: Option<f64>,
}

impl PartKeys for Keys {
    type Kind = PlainWall;

    fn common(&self) -> &Common {
        &self.common
    }

    fn build(&self, builder: &mut Builder, table: Range<usize>) -> Built<PlainWall> {
        let material = builder.material(&self.solid, None);
        let lines = builder.lines(&self.line, self.closed, table.clone());
        if self.thickness.0 == 0.0 && lines.iter().any(|line| line.points.len() == 1) {
            let Line { points, path } = &self.line;
            let span =
                points.as_ref().map(|points| &points.span).or(path.as_ref().map(|path| &path.span));
            let problem =
                Problem::at(span.cloned().unwrap_or(table), "a wall of one point has no thickness");
            let help = "add `thickness = 10` to make a post, or add a second point";
            builder.note_if_sound(problem.with_help(help));
        }
        let score = self.score.map(|score| score.0).or((self.kick.0 > 0.0).then_some(0));
        let wall = |line| PlainWall {
            kick: score.map(|_| self.kick.0),
            wall: material.wall(line, self.thickness.0),
            fill: self.fill.clone(),
        };
        let built = Built::of(lines.into_iter().map(wall), material);
        score.into_iter().fold(built, Built::scoring).switched(self.on).placed(&self.placed)
    }
}

impl Kind for PlainWall {
    fn mirrored(&self, mirror: Mirror) -> Self {
        Self { wall: mirror.wall(&self.wall), ..self.clone() }
    }

    fn middle(&self) -> DVec2 {
        self.wall.line.halfway()
    }

    fn wall(&self) -> Option<&Wall> {
        Some(&self.wall)
    }

    fn trigger(&self) -> Trigger {
        self.kick.map_or(Trigger::Nothing, |_| Trigger::Impact)
    }

    fn switching(&self) -> Switching {
        Switching::Sinks
    }

    fn sound(&self) -> Option<Effect> {
        self.kick.map(|kick| if kick > 0.0 { Effect::Slingshot } else { Effect::Target })
    }

    fn spawn(&self, entity: &mut EntityWorldMut) {
        if let Some(kick) = self.kick {
            entity.insert(ImpactSwitch::all_over(kick));
        }
    }

    fn saved_state(&self) -> Option<StateCodec> {
        None
    }
}

impl PlainWall {
    pub fn is_filled(&self) -> bool {
        self.fill.is_some()
    }

    /// Prints its fill on the floor, for a ball to roll over.
    pub fn print_fill(&self, picture: &mut Picture) {
        self.fill.iter().for_each(|fill| picture.area(std::slice::from_ref(&self.wall.line), fill));
    }

    /// Makes its fill a plastic that covers it, with bulbs beneath.
    pub fn cover(&self, part: &Part, model: &mut Model) {
        let Some(fill) = &self.fill else { return };
        let (outline, radius) =
            (Polyline { closed: true, ..self.wall.line.clone() }, fittings::radius(&self.wall));
        let (height, keyline) = (fittings::PLASTIC * part.height, darker(fill.0[0], 0.6));
        let mut print = fittings::print(&outline, 0.4 * radius, fill, keyline);
        print.line(
            &outline,
            0.12 * part.height,
            lighter(part.color, 0.15).with_alpha(0.9 * fill.0[0].alpha),
        );
        fittings::plastic(model, &outline, radius, height, print);
        let spaced = |places: Vec<DVec2>, gap: f64| {
            places.into_iter().fold(Vec::<DVec2>::new(), |mut kept, at| {
                let is_apart = kept.len() < 12 && kept.iter().all(|other| other.distance(at) > gap);
                kept.extend(is_apart.then_some(at));
                kept
            })
        };
        for at in spaced(outline.points.clone(), 4.0 * part.height) {
            let (steel, radius) = (CHROME.faded(part.color.alpha), 0.11 * part.height);
            model.pillar(at, 0.8 * radius, [part.height - 1.0, height], steel);
            fittings::nut(model, at.extend(height), radius, steel);
        }
        // A bulb is tried halfway from the middle to each corner.
        let corners = outline.points.iter().step_by(1 + outline.points.len() / 32);
        let places = corners.map(|corner| corner.lerp(part.middle(), 0.6));
        let places = [part.middle()].into_iter().chain(places).filter(|&at| outline.surrounds(at));
        let bulb = |at: DVec2| (at.extend(part.height / 2.0), fittings::TUNGSTEN);
        model.bulbs.extend(spaced(places.collect(), 4.0 * part.height).into_iter().map(bulb));
    }
}

impl Draw for PlainWall {
    fn sinks(&self) -> bool {
        true
    }

    fn body(&self, part: &Part, model: &mut Model) {
        let heights = [0.0, part.height];
        model.wall(&self.wall.line, fittings::radius(&self.wall), heights, part.skin());
    }
}
