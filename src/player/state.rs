//! The states of the program: who is playing, what has the keys, and whether time passes.

use bevy::{prelude::*, state::app::StatesPlugin};

/// Who is working the controls. Entering a state, even from itself, starts a new game.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Session {
    /// A person plays, and is recorded.
    #[default]
    Play,
    /// The autoplayer plays behind the table chooser.
    Attract,
    /// A recorded game is shown.
    Replay,
    /// A person is fed ball after ball for one shot.
    Practice,
}

impl Session {
    /// The session in which another level is started. A replay has only its own.
    pub(super) fn on_another_level(self) -> Self {
        match self {
            Self::Attract => Self::Attract,
            Self::Play | Self::Replay | Self::Practice => Self::Play,
        }
    }
}

/// What the keys and the pointer go to.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Screen {
    /// The table.
    #[default]
    Playfield,
    /// The [`Menu`](super::Menu). Setting this state opens the menu of a paused game.
    Menu,
    /// The level editor, in the `pinball` program.
    Editor,
}

/// Whether time passes on [`Screen::Playfield`]. Coming back to that screen resumes the game.
#[derive(SubStates, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[source(Screen = Screen::Playfield)]
#[non_exhaustive]
pub enum Pace {
    /// Ticks run in step with the clock.
    #[default]
    Running,
    /// Ticks run only one at a time, until the player presses something.
    Paused,
}

pub(super) fn plugin(app: &mut App) {
    // `MinimalPlugins` lacks it. It is built but not added, so that a host can still add it later.
    if app.get_schedule(StateTransition).is_none() {
        StatesPlugin.build(app);
    }
    app.init_state::<Session>().init_state::<Screen>().add_sub_state::<Pace>();
}

/// Makes the pending changes of state at once, so that the next key of the same frame finds them.
pub(super) fn apply_transitions(world: &mut World) {
    let is_settled = matches!(world.resource(), NextState::<Session>::Unchanged)
        && matches!(world.resource(), NextState::<Screen>::Unchanged)
        && matches!(world.resource(), NextState::<Pace>::Unchanged);
    if !is_settled {
        world.run_schedule(StateTransition);
    }
}
