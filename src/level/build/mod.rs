//! Turns a file's keys into a level, and checks them against each other. It goes on past a
//! mistake, to find them all.

mod art;
mod show;
mod sound;

use std::collections::HashMap;

use bevy::math::{DVec2, I64Vec2};

use super::{
    Contents,
    keys::{self, File},
    look::{Look, LooseBall},
};
use crate::{
    format::{Entry, Problem, ids::Span, limits, values::FileName},
    media::Medium,
    parts::{
        Captive,
        kind::{Builder, Meaning},
        seat_saucers,
    },
    physics::{Layer, Settings},
};

/// Builds a level's contents. `problems` are those that reading the file has already found.
pub(super) fn level(file: &File, problems: Vec<Problem>) -> Result<Contents, Vec<Problem>> {
    let size = file.size.0;
    let (settings, mirror_x) =
        (settings(&file.physics), file.mirror_x.map_or(size.x / 2.0, |x| x.0));
    let mut builder = Builder::new(problems, size, &settings, mirror_x);
    if let Some(slope) = file.physics.slope.as_ref().filter(|_| file.physics.gravity.is_given()) {
        let problem = Problem::at(slope.span.clone(), "`[physics]` has both `slope` and `gravity`");
        builder.note(problem.with_help("remove `gravity`, which the slope decides"));
    }
    file.material.iter().for_each(|material| builder.define_material(&material.keys));
    builder.declare_rules(&file.rules);
    builder.declare_show(file);

    let mut balls = builder.balls(&file.ball);
    file.parts.build(&mut builder);
    let look = Look {
        playfield: file.look.playfield.clone(),
        accent: file.look.accent,
        middle_x: builder.mirror.0,
        backglass_y: file.look.backglass_y.map_or(0.55 * size.y, |y| y.0),
        backglass: file.look.backglass.clone(),
        display: file.look.display.0,
        typeface: file.look.typeface.clone(),
        lighting: file.look.lighting,
        bulbs: file.look.bulbs.iter().flatten().map(|at| at.0).collect(),
        art: builder.art(&file.art),
        figures: builder.figures(&file.art.figure),
    };
    let (rules, tests) = builder.rules(&file.rules, &file.game);
    let (shows, card) = (builder.shows(&file.shows.show), builder.card(&file.shows.card));
    let (soundtrack, files) = (builder.soundtrack(&file.sound, &file.sounds), files(file));

    let mut parts = builder.finish()?;
    seat_saucers(&mut parts, |part| rules.is_fixed(part), size, settings.ball_radius);
    balls.extend(parts.iter().filter_map(|part| {
        let (id, at) = (part.id.captive(), part.get::<Captive>()?.rest);
        Some(LooseBall {
            id,
            span: part.span.clone(),
            at,
            layer: part.layers.on,
            velocity: DVec2::ZERO,
        })
    }));
    let mut by_id = HashMap::new();
    for (index, part) in parts.iter().enumerate() {
        by_id.entry(part.id.clone()).or_insert(index);
    }
    let (name, about) = (file.name.clone(), file.about.clone().unwrap_or_default());
    debug_assert_eq!(file.format.0, u64::from(limits::FORMAT));
    Ok(Contents {
        name,
        about,
        size,
        settings,
        look,
        balls,
        parts,
        by_id,
        rules,
        tests,
        shows,
        card,
        soundtrack,
        files,
    })
}

fn files(file: &File) -> Vec<(FileName, Medium)> {
    let pictures =
        file.look.backglass.iter().chain(file.art.picture.iter().map(|entry| &entry.keys.file));
    let music = file.sounds.music.iter().filter_map(|entry| entry.keys.file.as_ref());
    let sounds = music.chain(file.sounds.clip.iter().map(|entry| &entry.keys.file));
    let pictures = pictures.map(|name| (name.clone(), Medium::Picture));
    let typefaces =
        file.art.text.iter().map(|entry| &entry.keys.typeface).chain([&file.look.typeface]);
    let fonts = typefaces.filter_map(|typeface| Some((typeface.file()?.clone(), Medium::Font)));
    pictures.chain(fonts).chain(sounds.map(|name| (name.clone(), Medium::Sound))).collect()
}

fn settings(keys: &keys::Physics) -> Settings {
    let sliding = Settings {
        playfield_grip: 0.0,
        gravity: keys.gravity.0,
        max_speed: keys.max_speed.0,
        tick_rate: keys.tick_rate.0,
        ball_radius: keys.ball_radius.0,
        ball_restitution: keys.ball_restitution.0,
        rolling_drag: keys.rolling_drag.0,
    };
    let sloped = |degrees: f64| sliding.sloped(degrees.to_radians(), keys.playfield_friction.0);
    keys.slope.as_ref().map_or(sliding, |slope| sloped(slope.0))
}

impl Builder {
    /// Makes the ids known, so that anything in the file can refer to them.
    fn declare_show(&mut self, file: &File) {
        let clips = file.sounds.clip.iter().filter_map(|entry| entry.keys.id.as_ref());
        let ids = (file.shows.show.iter().map(|entry| (&entry.keys.id, Meaning::Show)))
            .chain(file.sounds.music.iter().map(|entry| (&entry.keys.id, Meaning::Music)))
            .chain(clips.map(|id| (id, Meaning::Clip)))
            .chain(file.art.figure.iter().map(|entry| (&entry.keys.id, Meaning::Figure)));
        ids.for_each(|(id, meaning)| self.name(id, meaning, &id.span));
    }

    fn balls(&mut self, balls: &[Entry<keys::Ball>]) -> Vec<LooseBall> {
        if let Some(extra) = balls.get(limits::BALLS) {
            self.note(limits::too_many_balls(extra.span.clone()));
        }
        let ball = |(index, Entry { keys, .. }): (usize, &Entry<keys::Ball>)| LooseBall {
            id: self.plain_id("ball", index, keys.id.as_ref()),
            span: Span(keys.at.span.clone()),
            at: keys.at.0,
            layer: Layer::Playfield,
            velocity: keys.velocity.0,
        };
        let balls: Vec<_> = balls.iter().enumerate().map(ball).collect();
        if let Some(ball) = past_most_overlaps(&balls, self.ball_radius)
            && balls.len() <= limits::BALLS
        {
            self.note_if_sound(limits::too_many_overlaps(ball.span.0.clone()));
        }
        balls
    }
}

/// The first ball that takes the number of overlapping pairs past the limit.
fn past_most_overlaps(balls: &[LooseBall], radius: f64) -> Option<&LooseBall> {
    let (mut cells, mut overlaps) = (HashMap::<I64Vec2, Vec<DVec2>>::new(), 0);
    balls.iter().take(limits::BALLS).find(|ball| {
        let cell = (ball.at / (2.0 * radius)).floor().as_i64vec2();
        let around =
            (0..9).map(|index| cell.wrapping_add(I64Vec2::new(index % 3 - 1, index / 3 - 1)));
        let near = around.filter_map(|cell| cells.get(&cell)).flatten();
        overlaps += near.filter(|at| at.distance(ball.at) < 2.0 * radius).count();
        cells.entry(cell).or_default().push(ball.at);
        overlaps > limits::OVERLAPS
    })
}
