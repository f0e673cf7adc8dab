//! Pictures, paint, lettering and figures, from their keys.

use std::sync::Arc;

use bevy::{color::Srgba, math::DVec2};

use crate::{
    format::{Entry, Problem, ids::FigureId, limits, values::Id},
    geometry::Polyline,
    level::{
        keys,
        look::{Art, BACKGLASS, Figure, Paint, Print, Substrate},
    },
    media::drawing::Lettering,
    parts::{
        Bumper, Deck, Rubber, Toy,
        kind::{Builder, Mirror, Wanted, heading},
    },
    physics::Flipper,
};

pub(super) const FIGURE: Wanted = Wanted::FigureOr("figure or toy", |part| part.is::<Toy>());
const CARRIER: Wanted = Wanted::FigureOr("figure, toy, deck, bumper, post or flipper", |part| {
    part.is::<Toy>()
        || part.is::<Deck>()
        || part.is::<Bumper>()
        || part.is::<Rubber>()
        || part.is::<Flipper>()
});

impl Builder {
    pub(super) fn art(&mut self, lists: &keys::ArtLists) -> Vec<Art> {
        [self.pictures(&lists.picture), self.paint(&lists.paint), self.lettering(&lists.text)]
            .concat()
    }

    pub(super) fn figures(&mut self, entries: &[Entry<keys::Figure>]) -> Vec<Figure> {
        self.limit("figures", entries, limits::FIGURES);
        self.each("figure", entries, |_, _, Entry { keys, .. }| Figure {
            id: FigureId(keys.id.value.clone()),
            at: keys.at.0,
            spin: keys.spin.0.to_radians(),
            swing: keys.swing.0.to_radians(),
            bob: keys.bob.0,
            period: keys.period.0,
            is_hidden: keys.hidden,
            height: keys.height.map(|height| height.0),
            stands: keys.stands,
        })
    }

    pub(super) fn figures_in(&mut self, ids: &[Id], wanted: Wanted) -> Vec<FigureId> {
        let named = |id: &Id| match self.refer_to_parts(id, wanted) {
            parts if parts.is_empty() => vec![id.value.clone()],
            parts => parts.into_iter().map(|part| part.0).collect(),
        };
        ids.iter().take(limits::FIGURES).flat_map(named).map(FigureId).collect()
    }

    /// Returns a function that turns a print into art, placed as these keys say.
    fn printer(&mut self, keys: &keys::Printed) -> impl Fn(Print) -> Art + use<> {
        let ids = keys.part_of.as_ref().map_or(&[][..], |several| &several.0);
        if let Some(id) = ids.first().filter(|_| keys.backglass) {
            let problem =
                Problem::at(id.span.clone(), "art on the backglass cannot be `part_of` anything");
            self.note(problem.with_help("remove `part_of`, or `backglass`"));
        }
        let sheet = match keys.height {
            _ if keys.backglass => Substrate::Backglass,
            Some(height) => Substrate::Raised(height.0),
            None if keys.above && ids.is_empty() => Substrate::Above,
            None => Substrate::Surface,
        };
        let carriers = self.figures_in(ids, CARRIER).into();
        move |print| Art { print, sheet, carriers: Arc::clone(&carriers) }
    }

    fn mirror_of(&self, keys: &keys::Printed) -> Mirror {
        if keys.backglass { Mirror(BACKGLASS.x / 2.0) } else { self.mirror }
    }

    fn pictures(&mut self, entries: &[Entry<keys::Picture>]) -> Vec<Art> {
        self.limit("pictures", entries, limits::PICTURES);
        self.each("picture", entries, |builder, index, Entry { keys, .. }| {
            builder.plain_id("picture", index, keys.id.as_ref());
            let whole = if keys.printed.backglass { BACKGLASS } else { builder.size };
            builder.printer(&keys.printed)(Print::Picture {
                file: keys.file.clone(),
                at: keys.at.map_or(whole / 2.0, |at| at.0),
                size: keys.size.map_or(whole, |size| size.0),
                angle: keys.angle.0.to_radians(),
            })
        })
    }

    fn paint(&mut self, paint: &[Entry<keys::Paint>]) -> Vec<Art> {
        let coats = self.each("paint", paint, |builder, index, Entry { keys, span, .. }| {
            builder.plain_id("paint", index, keys.common.id.as_ref());
            let mut lines = builder.lines(&keys.line, keys.closed, span.clone());
            let first = lines.first().and_then(|line| line.points.first()).copied();
            let centre = keys.centre.map(|centre| centre.0).or(first).unwrap_or_default();
            if let Some(radius) = keys.radius {
                let centres: Vec<_> = lines.drain(..).flat_map(|line| line.points).collect();
                for at in centres {
                    if builder.room.is_some() {
                        lines.push(Polyline::circle(at, radius.0));
                        builder.admit(&lines[lines.len() - 1..], span.clone());
                    }
                }
            }
            let usual = if keys.fill.is_some() && keys.color.is_none() { 0.0 } else { 2.0 };
            let print = builder.printer(&keys.printed);
            let coat = |lines| Paint {
                lines,
                thickness: keys.thickness.map_or(usual, |thickness| thickness.0),
                color: keys.color.unwrap_or(Srgba::WHITE),
                fill: keys.fill.clone(),
                radial: keys.radial,
            };
            let (mut coats, mut scale) = (Vec::new(), 1.0);
            for copy in (0..keys.copies.0).map(|copy| copy as f64) {
                let turn = heading(copy * keys.turn.0) * scale;
                let moved =
                    |point: DVec2| centre + turn.rotate(point - centre) + keys.step.0 * copy;
                let sides = [None, Some(builder.mirror_of(&keys.printed))];
                for mirror in sides.into_iter().take(1 + usize::from(keys.common.mirror)) {
                    if builder.room.is_none() || builder.is_full() {
                        return coats;
                    }
                    let placed =
                        |point| mirror.map_or(moved(point), |side| side.point(moved(point)));
                    let lines: Vec<_> = lines.iter().map(|line| line.mapped(placed)).collect();
                    if !coats.is_empty() {
                        builder.admit(&lines, span.clone());
                    }
                    coats.push(print(Print::Paint(coat(lines))));
                }
                scale *= keys.grow.0;
            }
            coats
        });
        coats.into_iter().flatten().collect()
    }

    fn lettering(&mut self, text: &[Entry<keys::Text>]) -> Vec<Art> {
        let lettering = self.each("text", text, |builder, index, Entry { keys, .. }| {
            builder.plain_id("text", index, keys.common.id.as_ref());
            let print = builder.printer(&keys.printed);
            let own = Lettering {
                words: keys.words.clone(),
                at: keys.at.0,
                size: keys.size.0,
                angle: keys.angle.0,
                spacing: keys.spacing.0,
                italic: keys.italic,
                fill: keys.fill.clone(),
                outline: keys.outline,
            };
            let twin = || Lettering {
                at: builder.mirror_of(&keys.printed).point(own.at),
                angle: -own.angle,
                ..own.clone()
            };
            [keys.common.mirror.then(twin), Some(own)].map(|lettering| {
                lettering.map(|words| Print::Lettering(words, keys.typeface.clone())).map(&print)
            })
        });
        lettering.into_iter().flatten().flatten().collect()
    }
}
