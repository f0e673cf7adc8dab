//! Acting on a game from outside its rules, as the debugger and a level's tests do. Such a game does
//! not rank.

use bevy::{math::DVec2, prelude::*};

use super::{
    Game,
    engine::{GameAndTable, switch_parts},
};
use crate::{
    format::ids::{ModeId, PartId},
    level::{
        Level,
        rules::{Action, Lasts, Operand},
    },
    parts::{
        Ramp, Saucer, Toy,
        cabinet::{Origin, Powered},
        kind::Part,
        put_in_saucer,
    },
    physics::{Layer, Position, all_balls},
    table::{FireSwitch, Table},
};

/// A click this many mm from a part is on it.
const NEAR: f64 = 24.0;

/// The scoring part that a click at a place means.
pub(crate) fn part_near(level: &Level, at: DVec2) -> Option<&PartId> {
    let gap = |part: &Part| {
        let wall = part.wall().map(|wall| wall.line.nearest_segment(at).1 - wall.thickness / 2.0);
        let others = part.kind.colliders().into_iter().map(|(_, line)| line.nearest_segment(at).1);
        others.chain(wall).fold(part.middle().distance(at), f64::min)
    };
    // A ramp's rails pass over other parts, which come first.
    let rank = |part: &Part| gap(part) + if part.is::<Ramp>() { NEAR / 2.0 } else { 0.0 };
    let near = level.parts().iter().filter(|part| part.score.is_some() && gap(part) < NEAR);
    near.min_by(|a, b| rank(a).total_cmp(&rank(b))).map(|part| &part.id)
}

/// Answers the start of the game now, and not at the first beat.
pub(crate) fn begin(world: &mut World) {
    // It fails only where there is no table.
    let _ =
        world.run_system_cached(|mut game: GameAndTable| game.run(|engine| engine.apply_rules()));
}

/// Carries out some actions as a rule would. That counts as the turn's first hit, so timers run.
pub(crate) fn act(world: &mut World, actions: Vec<Action>) {
    let act = |In(actions): In<Vec<Action>>, mut game: GameAndTable| {
        game.run(|engine| {
            (engine.game.ranks, engine.game.turn.is_launched) = (false, true);
            engine.act(&actions, &"practice");
            engine.apply_rules();
        });
    };
    // It fails only where there is no table.
    let _ = world.run_system_cached_with(act, actions);
}

/// Starts a mode. One that lasts for a multiball gets two more balls, unless it has them.
pub(crate) fn start_mode(world: &mut World, id: &ModeId) {
    let Some((game, table)) = world.get_resource::<Game>().zip(world.get_resource::<Table>())
    else {
        return;
    };
    let lasts = table.level().rules().mode(id).map(|mode| mode.lasts);
    let balls = lasts == Some(Lasts::Multiball) && !game.turn.is_multiball;
    let actions = balls.then_some(Action::AddBalls(Operand::Fixed(2.0))).into_iter();
    act(world, actions.chain([Action::Start(id.clone())]).collect());
}

/// Starts a mode that is not running, and stops one that is.
pub(crate) fn toggle_mode(world: &mut World, id: &ModeId) {
    match world.get_resource::<Game>().is_some_and(|game| game.player().is_running(&id.0)) {
        true => act(world, vec![Action::Stop(id.clone())]),
        false => start_mode(world, id),
    }
}

/// Sets a part off in the next tick, unless it is off or down. A saucer takes one of the balls.
pub(crate) fn hit(world: &mut World, id: &PartId) {
    let part = world.get_resource::<Table>().and_then(|table| table.part(id.as_str()));
    let Some(part) = part.map(|part| part.entity) else { return };
    world.get_resource_mut::<Game>().into_iter().for_each(|mut game| game.ranks = false);
    // A toy that is off only stands still, unless it retracts.
    if world.get(part) == Some(&Powered(false))
        && world.get::<Toy>(part).is_none_or(|toy| toy.retracts)
    {
        return;
    }
    if let Some(saucer) = world.get::<Saucer>(part) {
        let saucers = || world.resource::<Table>().level().parts_of::<Saucer>();
        // It takes the ball that it has, or else one that no other saucer has.
        let rank = |&ball: &Entity| {
            let (layer, at) = world.get::<Layer>(ball).zip(world.get::<Position>(ball))?;
            Some((!saucer.holds(layer, at), saucers().any(|(_, other)| other.holds(layer, at))))
        };
        let own = all_balls(world).filter(|&ball| world.get(ball) == Some(&Origin::Plunger));
        own.min_by_key(rank).into_iter().for_each(|ball| put_in_saucer(world, part, ball));
    }
    world.write_message(FireSwitch::new(part));
}

/// Puts back a game that the table has had since it was built, with the parts that it had switched.
pub(crate) fn put_back(world: &mut World, game: &Game) {
    world.insert_resource(game.clone());
    // It fails only where there is no table.
    let _ = world.run_system_cached(switch_parts);
}
