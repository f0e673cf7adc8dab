//! Lamps. The ball never meets one.

use crate::{
    format::ids::CounterId,
    media::drawing::{Ink, Mark, star},
    parts::kind::prelude::*,
};

/// The distance between the lamps of a row, in radii, unless its keys say.
const ROW_PITCH: f64 = 2.7;
/// The size of a caption's letters, in mm.
const CAPTION: f64 = 10.5;

keys! {
    /// A lamp set in the playfield. Rules and modes light it, and it shows what to shoot.
    struct Keys(placed: Placed, common: Common) {
        /// Its centre.
        at: Point,
        /// Its shape. A `flasher` is a dome whose light floods the playfield round it.
        shape: Choice<LampShape> = "round",
        /// About how far it reaches from its centre.
        radius: Radius = 10,
        /// The way that it points. Upright is -90.
        direction: Heading = -90,
        /// Its colour when lit.
        color: Srgba = "#ffd86b",
        /// A few letters printed on it. A row shares out its words, or else its letters, if there is one for
        /// each lamp.
        label: Option<String>,
        /// Words printed on the floor behind it, which say what it is for.
        caption: Option<String>,
        /// Makes a row of so many, whose ids end in `-1`, `-2` and so on.
        count: Count = 1,
        /// How far each lamp of a row is from the last. The row goes the way that it points, unless given.
        step: Option<Offset>,
        /// The counter that its row shows: the first lamp is lit at 1, the second at 2, and so on.
        progress: Option<Id> => "{counter combo award}",
        /// Whether it is lit when a game starts.
        on: bool = false,
        /// It is also lit while these counters are at least these numbers, as in `{ locks = 2 }`.
        shows: ById<Amount> => "{counter combo award}",
        /// It blinks while these counters are exactly these numbers, as in `{ choice = 1 }`.
        blinks_at: ById<Amount> => "{counter combo award}",
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Lamp {
    at: DVec2,
    shape: LampShape,
    radius: f64,
    /// The unit vector that it points along.
    direction: DVec2,
    label: String,
    caption: String,
    /// It is lit while every one of these counters has reached its number.
    pub shows: Vec<(CounterId, u64)>,
    pub blinks_at: Vec<(CounterId, u64)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LampShape {
    Round,
    Arrow,
    Diamond,
    Star,
    Bar,
    /// A dome whose light floods the playfield round it.
    Flasher,
}

impl Named for LampShape {
    const NAMES: &[(&str, Self)] = &[
        ("round", Self::Round),
        ("arrow", Self::Arrow),
        ("diamond", Self::Diamond),
        ("star", Self::Star),
        ("bar", Self::Bar),
        ("flasher", Self::Flasher),
    ];
}

impl Lamp {
    /// The lamp that comes with another kind of part.
    pub fn plain(at: DVec2, shape: LampShape, radius: f64, direction: DVec2) -> Self {
        let (label, caption, shows, blinks_at) = default();
        Self { at, shape, radius, direction, label, caption, shows, blinks_at }
    }
}

impl PartKeys for Keys {
    type Kind = Lamp;

    fn common(&self) -> &Common {
        &self.common
    }

    fn build(&self, builder: &mut Builder, _: Range<usize>) -> Built<Lamp> {
        let mut shown =
            |(id, least): &(Id, Amount)| (CounterId(builder.refer(id, Wanted::Counter)), least.0);
        let lamp = Lamp {
            shows: self.shows.0.iter().map(&mut shown).collect(),
            blinks_at: self.blinks_at.0.iter().map(shown).collect(),
            ..Lamp::plain(self.at.0, self.shape.0, self.radius.0, heading(self.direction.0))
        };
        let progress =
            self.progress.as_ref().map(|id| CounterId(builder.refer(id, Wanted::Counter)));
        let step = self.step.map_or(lamp.direction * ROW_PITCH * lamp.radius, |step| step.0);
        let labels = shared_out(self.label.as_deref().unwrap_or_default(), self.count.0 as usize);
        let row = (0..).zip(labels).map(|(place, label): (u64, _)| {
            let mut own = Lamp { at: lamp.at + step * place as f64, label, ..lamp.clone() };
            own.shows.extend(progress.clone().map(|counter| (counter, place + 1)));
            own.caption.extend(self.caption.as_deref().filter(|_| place == 0));
            own
        });
        Built::new(row, self.color).in_a_row().switched(self.on).placed(&self.placed)
    }
}

/// The label of each lamp of a row.
fn shared_out(label: &str, lamps: usize) -> Vec<String> {
    let words = Vec::from_iter(label.split_whitespace().map(String::from));
    let letters = Vec::from_iter(label.chars().map(String::from));
    let fitting = [words, letters].into_iter().find(|pieces| lamps > 1 && pieces.len() == lamps);
    fitting.unwrap_or_else(|| vec![label.into(); lamps])
}

impl Kind for Lamp {
    fn mirrored(&self, mirror: Mirror) -> Self {
        Self { at: mirror.point(self.at), direction: mirror.vector(self.direction), ..self.clone() }
    }

    fn middle(&self) -> DVec2 {
        self.at
    }

    fn wall(&self) -> Option<&Wall> {
        None
    }

    fn trigger(&self) -> Trigger {
        Trigger::Nothing
    }

    fn switching(&self) -> Switching {
        Switching::Lights
    }

    fn sound(&self) -> Option<Effect> {
        None
    }

    fn spawn(&self, _: &mut EntityWorldMut) {}

    fn saved_state(&self) -> Option<StateCodec> {
        None
    }
}

impl Draw for Lamp {
    fn inset(&self, &Part { color, .. }: &Part, picture: &mut Picture) {
        let outline = outline(self);
        picture.line(&outline, 4.4, lighter(color, 0.55).with_alpha(0.4 * color.alpha));
        picture.line(&outline, 3.0, RIM);
        let stops = vec![(0.0, darker(color, 0.52)), (1.0, darker(color, 0.76))];
        picture.marks.push(Mark::Area(vec![outline], glow(self, stops)));
        label(picture, self, lighter(color, 0.4).with_alpha(0.7));
        for (row, line) in (0..).map(f64::from).zip(self.caption.lines()) {
            let mut words = Picture::blank();
            let at = DVec2::Y * (1.1 * self.radius + CAPTION * (0.9 + 1.1 * row));
            words.words(line, at, CAPTION, Fill(vec![lighter(color, 0.7)]), Some(RIM));
            picture.place(words, self.at, libm::atan2(self.direction.x, -self.direction.y));
        }
    }

    fn body(&self, &Part { color, .. }: &Part, model: &mut Model) {
        if self.shape == LampShape::Flasher {
            let dome = [[1.0, 0.3], [0.98, 1.0], [0.85, 1.45], [0.5, 1.8], [0.0, 1.9]];
            let dome = dome.map(|[out, up]| [out, up * self.radius]);
            model.pillar(self.at, 1.25 * self.radius, [0.0, 0.4 * self.radius], CHROME);
            model.turn(self.at, self.radius, &dome, Finish::Lens.of(darker(color, 0.2)));
        }
    }

    fn light(&self, &Part { color, .. }: &Part) -> Option<Glow> {
        if self.shape == LampShape::Flasher {
            let glow = Glow::new(self.at.extend(1.5 * self.radius), 1.3 * self.radius, color);
            return Some(Glow {
                reach: 11.0 * self.radius + 90.0,
                power: 8.0,
                clearance: 5.0 * self.radius,
                ..glow
            });
        }
        let (outline, mut face) = (outline(self), Picture::blank());
        let stops = vec![(0.0, lighter(color, 0.95)), (0.5, lighter(color, 0.45)), (1.0, color)];
        face.line(&outline, 3.0, darker(color, 0.4));
        face.marks.push(Mark::Area(vec![outline], glow(self, stops)));
        label(&mut face, self, darker(color, 0.88));
        let radius = if self.shape == LampShape::Bar { 0.6 * self.radius } else { self.radius };
        Some(Glow { face: Some(face.fitted()), ..Glow::new(self.at.extend(0.0), radius, color) })
    }
}

fn outline(lamp: &Lamp) -> Polyline {
    let ahead = lamp.direction * lamp.radius;
    // Each corner is how far ahead it is, and how far to the right.
    let corners = |corners: &[[f64; 2]]| {
        Polyline::new(
            corners.iter().map(|&corner| lamp.at + ahead.rotate(corner.into())).collect(),
            true,
        )
    };
    match lamp.shape {
        LampShape::Round | LampShape::Flasher => Polyline::circle(lamp.at, lamp.radius),
        LampShape::Star => star(lamp.at, ahead * 1.2, 5, 0.5),
        LampShape::Arrow => corners(&[[1.3, 0.0], [-0.9, 0.8], [-0.55, 0.0], [-0.9, -0.8]]),
        LampShape::Diamond => corners(&[[1.25, 0.0], [0.0, 0.9], [-1.25, 0.0], [0.0, -0.9]]),
        LampShape::Bar => corners(&[
            [0.26, -0.85],
            [0.26, 0.85],
            [0.0, 1.0],
            [-0.26, 0.85],
            [-0.26, -0.85],
            [0.0, -1.0],
        ]),
    }
}

fn glow(lamp: &Lamp, stops: Vec<(f32, Srgba)>) -> Ink {
    Ink::Glow { centre: lamp.at, radius: lamp.radius * 1.2, stops }
}

fn label(picture: &mut Picture, lamp: &Lamp, color: Srgba) {
    let letters = lamp.label.chars().count() as f64;
    let (tallest, room) = match lamp.shape {
        LampShape::Bar => (0.42, 2.6),
        LampShape::Round => (1.25, 2.5),
        _ => (0.8, 1.5),
    };
    if letters > 0.0 {
        let mut words = Picture::blank();
        words.words(
            &lamp.label,
            DVec2::ZERO,
            lamp.radius * f64::min(tallest, room / letters),
            Fill(vec![color]),
            None,
        );
        picture.place(words, lamp.at, libm::atan2(lamp.direction.x, -lamp.direction.y));
    }
}
