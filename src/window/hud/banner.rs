//! A card over the table when play has stopped or slowed, or a shot is being practised.

use bevy::prelude::*;

use super::style::{self, AMBER, BRIGHT, Fonts, WELL, column};
use crate::{
    format::{numerals::grouped, terminal::cut},
    game::{Game, Phase},
    lab::Playback,
    player::{DebugAids, Layout, Menu, Pace, Practice, Preferences, Session, bindings::Action},
};

#[derive(Component)]
pub(super) struct Banner;

#[derive(Clone, PartialEq)]
pub(super) struct Card {
    title: String,
    words: String,
    /// Whether the card fills the middle. That of a pause is small, since an author's game is
    /// paused whenever they are in their text editor.
    is_large: bool,
    layout: Layout,
}

pub(super) fn show(
    (pace, aids, game): (Option<Res<State<Pace>>>, Res<DebugAids>, Option<Res<Game>>),
    (session, playback, practice): (
        Res<State<Session>>,
        Option<Res<Playback>>,
        Option<Res<Practice>>,
    ),
    (menu, preferences, layout, fonts): (
        Option<Res<Menu>>,
        Res<Preferences>,
        Res<Layout>,
        Res<Fonts>,
    ),
    old: Query<Entity, With<Banner>>,
    mut last: Local<Option<Card>>,
    mut commands: Commands,
) {
    let key = |action| preferences.keys.caps(action).next().unwrap_or_default();
    let is_paused = pace.is_some_and(|pace| *pace == Pace::Paused);
    let again = match layout.is_touch {
        true => "Pull down".into(),
        false => format!("Press {}", key(Action::NewGame)),
    };
    let card = |title: &str, words, is_large| {
        Some(Card { title: title.into(), words, is_large, layout: *layout })
    };
    // A single step would stop a game from ranking, so it is not offered in one that still does.
    let may_rank = *session == Session::Play && game.as_ref().is_some_and(|game| game.ranks);
    let shown = match (session.get(), game.filter(|game| game.phase == Phase::Over)) {
        _ if menu.is_some() => None,
        (Session::Replay, _) if playback.is_some_and(|playback| playback.is_over()) => {
            card("End of replay", format!("{again} to watch it again"), false)
        }
        (Session::Play, Some(game)) => {
            let scores = Vec::from_iter(game.players().iter().map(|player| player.score));
            let words = format!("{}\n{again} for a new game", result(&scores));
            card("Game over", words, true)
        }
        _ if is_paused && layout.is_touch => card("Paused", "Touch to resume".into(), false),
        _ if is_paused && may_rank => {
            card("Paused", format!("{} resumes", key(Action::Pause)), false)
        }
        _ if is_paused => card(
            "Paused",
            format!("{} resumes, {} steps a tick", key(Action::Pause), key(Action::Step)),
            false,
        ),
        _ if let Some(practice) = practice => card(
            &practice.verdict().unwrap_or("Practice".into()),
            cut(&practice.summary(), 60),
            false,
        ),
        _ if aids.slow_motion => {
            card("Slow motion", format!("{} for full speed", key(Action::SlowMotion)), false)
        }
        _ => None,
    };
    if std::mem::replace(&mut *last, shown.clone()) == shown {
        return;
    }
    old.iter().for_each(|banner| commands.entity(banner).despawn());
    let Some(Card { title, words, is_large, .. }) = shown else {
        return;
    };
    let frame = Node {
        align_items: if is_large { AlignItems::Center } else { AlignItems::Start },
        justify_content: JustifyContent::Center,
        padding: UiRect::all(px(10)),
        ..style::covering(layout.table, layout.glass_scale)
    };
    let card = Node {
        align_items: AlignItems::Center,
        padding: UiRect::axes(px(22), px(9)),
        border_radius: BorderRadius::all(px(10)),
        ..column(2.0)
    };
    let title =
        if is_large { fonts.bold(title, 36.0, AMBER) } else { fonts.bold(title, 20.0, BRIGHT) };
    let words = (fonts.regular(words, 15.0, BRIGHT), TextLayout::justify(Justify::Center));
    commands.spawn((
        Banner,
        frame,
        children![(card, BackgroundColor(WELL.with_alpha(0.95)), children![title, words])],
    ));
}

/// Who has won a game that ended with these scores.
fn result(scores: &[u64]) -> String {
    let best = scores.iter().copied().max().unwrap_or(0);
    let winners = Vec::from_iter((1..).zip(scores).filter(|(_, score)| **score == best));
    match winners[..] {
        _ if scores.len() < 2 => format!("{} points", grouped(best)),
        [(number, _)] => format!("Player {number} wins with {} points", grouped(best)),
        _ => format!("A draw, at {} points", grouped(best)),
    }
}

#[cfg(test)]
mod tests {
    use super::result;

    #[test]
    fn a_tie_for_the_best_score_is_a_draw() {
        assert_eq!(result(&[500, 2000, 2000]), "A draw, at 2,000 points");
        assert_eq!(result(&[500, 500, 2000]), "Player 3 wins with 2,000 points");
    }
}
