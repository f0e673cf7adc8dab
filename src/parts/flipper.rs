//! Flippers as parts of a level. How one moves is in [`physics`](crate::physics::Flipper).

use std::f64::consts::PI;

use bevy::math::DVec4;

use crate::{
    geometry::{Bat, direction},
    media::model,
    parts::kind::prelude::*,
    physics::{Button, Flipper, Swing},
};

keys! {
    /// A flipper. A table may have any number, anywhere.
    struct Keys(solid: Solid, placed: Placed, common: Common) {
        /// The button that raises it.
        button: Choice<Button>,
        /// What it turns about.
        pivot: Point,
        /// From the pivot to the centre of the tip.
        length: Length = Flipper::LENGTH,
        /// Its radius at the pivot.
        base_radius: Radius = Flipper::BASE_RADIUS,
        /// Its radius at the tip.
        tip_radius: Radius = Flipper::TIP_RADIUS,
        /// Where it points at rest: 31 for a left flipper and 149 for a right one, unless given.
        rest_angle: Option<Stop>,
        /// Where it points when raised: -20 or 200, unless given. It turns through every angle
        /// between the two, so write 200 and not -160.
        raised_angle: Option<Stop>,
        /// Whether its coil works when a game starts.
        on: bool = true,
        /// The coil's torque, where 1 is a real machine's.
        strength: Factor = Flipper::STRENGTH,
        /// The style of its bat. Art that is `part_of` it takes the place of the bat's print.
        look: Choice<BatLook> = "classic",
    }
}

impl Named for Button {
    const NAMES: &[(&str, Self)] = &[("left", Self::Left), ("right", Self::Right)];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BatLook {
    Classic,
    Lightning,
    Chrome,
    Solid,
}

impl Named for BatLook {
    const NAMES: &[(&str, Self)] = &[
        ("classic", Self::Classic),
        ("lightning", Self::Lightning),
        ("chrome", Self::Chrome),
        ("solid", Self::Solid),
    ];
}

impl PartKeys for Keys {
    type Kind = Flipper;

    fn common(&self) -> &Common {
        &self.common
    }

    fn build(&self, builder: &mut Builder, table: Range<usize>) -> Built<Flipper> {
        let usual = Flipper::new(self.button.0, self.pivot.0);
        let material = builder.material(&self.solid, Some("flipper"));
        let flipper = Flipper {
            rest_angle: self.rest_angle.map_or(usual.rest_angle, |stop| stop.0.to_radians()),
            raised_angle: self.raised_angle.map_or(usual.raised_angle, |stop| stop.0.to_radians()),
            length: self.length.0,
            base_radius: self.base_radius.0,
            tip_radius: self.tip_radius.0,
            strength: self.strength.0,
            surface: material.surface,
            ..usual
        };
        if flipper.length <= (flipper.base_radius - flipper.tip_radius).abs() {
            let problem = Problem::at(table, "one end of this flipper lies inside the other");
            let help = "make `length` more than the difference between the two radii";
            builder.note_if_sound(problem.with_help(help));
        }
        Built::of([flipper], material).looking(self.look.0).switched(self.on).placed(&self.placed)
    }
}

impl Kind for Flipper {
    fn mirrored(&self, mirror: Mirror) -> Self {
        Self {
            button: if self.button == Button::Left { Button::Right } else { Button::Left },
            pivot: mirror.point(self.pivot),
            rest_angle: PI - self.rest_angle,
            raised_angle: PI - self.raised_angle,
            ..*self
        }
    }

    fn middle(&self) -> DVec2 {
        self.pivot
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

    fn spawn(&self, entity: &mut EntityWorldMut) {
        let is_off = entity.get() == Some(&Powered(false));
        entity.insert(Self { strength: if is_off { 0.0 } else { self.strength }, ..*self });
    }

    fn saved_state(&self) -> Option<StateCodec> {
        Some(StateCodec::of::<Swing>())
    }
}

impl Saved for Swing {
    const KEY: &str = "flippers";
    type State = Self;

    fn save(&self) -> Self {
        *self
    }

    fn load(&mut self, state: Self) {
        *self = state;
    }

    fn is_plausible(state: &Self) -> bool {
        Swing::is_plausible(state)
    }
}

impl Draw for Flipper {
    fn moving(&self, part: &Part, _: f64) -> Option<Moving> {
        Some(Moving {
            model: in_rubber(self.bat(), part),
            rest: Posture::STILL.placed(self.pivot, self.rest_angle),
            motion: Motion::Driven(|entity, rest| {
                Some(Posture {
                    angle: entity.get::<Self>()?.drawn_angle(entity.get()?) as f32,
                    ..rest
                })
            }),
        })
    }

    fn colliders(&self) -> Vec<(Collider, Polyline)> {
        let at_stop = |angle| {
            outline(self.bat(), 0.0).mapped(|point| self.pivot + direction(angle).rotate(point))
        };
        [self.rest_angle, self.raised_angle].map(|angle| (Collider::Moving, at_stop(angle))).into()
    }
}

/// A flipper that points along +x from its pivot: a bat in a ring of rubber.
fn in_rubber(bat: Bat, part: &Part) -> Model {
    let (color, height, look) = (part.color, part.height, part.look());
    let (rubber, mut model) = (bat.base_radius.min(bat.tip_radius) * 0.36, Model::default());
    let mut sweep = |inset: f64, section, skin| {
        let ends = [(bat.heel, bat.base_radius), (bat.length, bat.tip_radius)];
        let spine = ends.map(|(x, radius)| DVec4::new(x, 0.0, 0.0, radius - inset)).into();
        model.solids.push(model::Solid { spine, section, has_round_ends: true, skin });
    };
    let (body, ring) = match look {
        BatLook::Classic | BatLook::Lightning => (Finish::Gloss.of(NYLON), color),
        BatLook::Chrome => (CHROME, color),
        BatLook::Solid => (Finish::Gloss.of(color), darker(color, 0.8)),
    };
    sweep(
        rubber,
        model::Solid::block(bat.base_radius, [0.08 * height, height]),
        body.faded(color.alpha),
    );
    let section = [[0.96, 0.2], [1.0, 0.28], [1.0, 0.7], [0.95, 0.8], [0.5, 0.8]];
    sweep(0.0, section.map(|[out, up]| [out, up * height]).into(), Finish::Gloss.of(ring));
    let mut print = Picture::blank();
    let at = |[along, across]: [f64; 2]| DVec2::new(along * bat.length, across * bat.base_radius);
    let emblem: &[_] = match look {
        BatLook::Classic => &[[0.16, -0.2], [0.95, 0.0], [0.16, 0.2]],
        BatLook::Lightning => &[
            [0.12, -0.4],
            [0.58, -0.34],
            [0.5, -0.08],
            [1.0, 0.0],
            [0.32, 0.36],
            [0.4, 0.06],
            [0.12, 0.1],
        ],
        BatLook::Chrome | BatLook::Solid => &[],
    };
    print
        .area(&[Polyline::new(emblem.iter().copied().map(at).collect(), true)], &Fill(vec![color]));
    model.sheet(print.fitted(), height + 0.1, Finish::Gloss);
    fittings::nut(
        &mut model,
        DVec3::Z * (height - 2.0),
        bat.base_radius * 0.3,
        CHROME.faded(color.alpha),
    );
    model
}

pub(super) fn outline(bat: Bat, growth: f64) -> Polyline {
    const STEPS: u32 = 32;
    let face = libm::acos(bat.face().x);
    let arc = |centre: DVec2, radius: f64, from: f64, to: f64| {
        (0..=STEPS).map(move |step| {
            centre
                + direction(from + (to - from) * f64::from(step) / f64::from(STEPS))
                    * (radius + growth)
        })
    };
    let tip = arc(DVec2::X * bat.length, bat.tip_radius, -face, face);
    Polyline::new(
        tip.chain(arc(DVec2::X * bat.heel, bat.base_radius, face, 2.0 * PI - face)).collect(),
        true,
    )
}
