//! The whole game but its drawing, played frame by frame through the messages that a window sends.

use std::{fs, path::PathBuf, time::Duration};

use bevy::{
    input::{
        ButtonState,
        gamepad::GamepadButtonStateChangedEvent,
        keyboard::{Key, KeyboardInput, NativeKey},
        mouse::MouseButtonInput,
    },
    math::DVec2,
    prelude::*,
    time::TimeUpdateStrategy,
    window::{PrimaryWindow, WindowEvent, WindowFocused},
};
use pinball::{
    level::{CurrentLevel, LevelError, LevelSource, LevelSourcePlugin},
    physics::{Dragging, Position, Velocity},
    player::{Home, Menu, Opening, Pace, Page, PlayerPlugin, Preferences},
    table::{Table, TickCount},
    view::TableView,
};
use tempfile::TempDir;

pub struct Seat {
    pub app: App,
    pub window: Entity,
    fps: f64,
}

impl Seat {
    /// Returns once the level is on the table.
    pub fn at(level: impl AsRef<std::path::Path>, fps: f64) -> Self {
        Self::opening(Opening::Level(LevelSource::find(level)), None, fps)
    }

    /// Unless `home` has settings, the camera shows the whole table from above, so the pointer stays on its place.
    pub fn opening(opening: Opening, home: Option<&Home>, fps: f64) -> Self {
        let has_settings = home.is_some_and(|home| home.settings().exists());
        let mut app = App::new();
        if let Some(home) = home {
            app.insert_resource(home.clone());
        }
        app.add_plugins((MinimalPlugins, bevy::input::InputPlugin, WindowPlugin::default()))
            .add_plugins((LevelSourcePlugin, AssetPlugin::default(), PlayerPlugin(opening)))
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
        let mut windows = app.world_mut().query_filtered::<Entity, With<PrimaryWindow>>();
        let window = windows.single(app.world()).unwrap();
        let mut seat = Self { app, window, fps };
        assert!(
            seat.within(1.0, |seat| seat.app.world().contains_resource::<Table>()),
            "{:?}",
            seat.error()
        );
        if !has_settings {
            let mut preferences = seat.app.world_mut().resource_mut::<Preferences>();
            (preferences.perspective, preferences.follows_ball) = (false, false);
            seat.frame();
        }
        seat.set_fps(fps);
        seat.focus(true);
        seat
    }

    /// The same seat with the settings of a new player.
    pub fn with_default_settings(mut self) -> Self {
        self.app.insert_resource(Preferences::default());
        self.frame();
        self
    }

    pub fn set_fps(&mut self, fps: f64) {
        self.fps = fps;
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(
            1.0 / fps,
        )));
    }

    pub fn frame(&mut self) {
        self.app.update();
    }

    pub fn frames_in(&self, seconds: f64) -> u32 {
        (seconds * self.fps - 1e-9).ceil() as u32
    }

    pub fn wait(&mut self, seconds: f64) {
        (0..self.frames_in(seconds)).for_each(|_| self.frame());
    }

    #[must_use]
    pub fn within(&mut self, seconds: f64, mut done: impl FnMut(&mut Self) -> bool) -> bool {
        (0..self.frames_in(seconds)).any(|_| {
            self.frame();
            done(self)
        })
    }

    pub fn send(&mut self, event: impl Into<WindowEvent>) {
        self.app.world_mut().write_message(event.into());
    }

    pub fn key(&mut self, key_code: KeyCode, down: bool) {
        self.send_key(key_code, Key::Unidentified(NativeKey::Unidentified), down);
    }

    /// Types with the key that is the left flipper's, as on some layout it may be.
    pub fn type_letter(&mut self, letter: char) {
        self.send_key(KeyCode::KeyZ, Key::Character(letter.to_string().as_str().into()), true);
    }

    fn send_key(&mut self, key_code: KeyCode, logical_key: Key, down: bool) {
        self.send(KeyboardInput {
            key_code,
            logical_key,
            state: state(down),
            text: None,
            repeat: false,
            window: self.window,
        });
    }

    /// A press and a release within one frame.
    pub fn tap(&mut self, key: KeyCode) {
        self.key(key, true);
        self.key(key, false);
        self.frame();
    }

    /// Holds a key for a second, as one that ends a game or its rank must be.
    pub fn hold(&mut self, key: KeyCode) {
        self.key(key, true);
        self.wait(1.0);
        self.key(key, false);
        self.frame();
    }

    /// Pulls the plunger all the way, and lets the ball go.
    pub fn plunge(&mut self) {
        self.hold(KeyCode::Space);
        self.wait(0.2);
    }

    /// Presses a gamepad's button, and lets go of it.
    pub fn press(&mut self, button: GamepadButton) {
        for down in [true, false] {
            self.app.world_mut().write_message(GamepadButtonStateChangedEvent::new(
                self.window,
                button,
                state(down),
            ));
        }
        self.frame();
    }

    pub fn page(&self) -> Option<Page> {
        self.app.world().get_resource::<Menu>().map(Menu::page)
    }

    /// Gives a row or a button of the menu the focus, with the keys.
    #[track_caller]
    pub fn move_to(&mut self, label: &str) {
        for _ in 0..=self.get::<Menu>().labels().count() {
            if self.get::<Menu>().selected() == Some(label) {
                return;
            }
            self.tap(KeyCode::Tab);
        }
        panic!("{label} is not in {:?}", Vec::from_iter(self.get::<Menu>().labels()));
    }

    #[track_caller]
    pub fn choose(&mut self, label: &str) {
        self.move_to(label);
        self.tap(KeyCode::Enter);
    }

    /// Clicks a row or a button of the menu.
    #[track_caller]
    pub fn click(&mut self, label: &str) {
        let position = self.get::<Menu>().area_of(label).expect(label).center();
        self.send(CursorMoved { window: self.window, position, delta: None });
        self.mouse(true);
        self.mouse(false);
        self.frame();
    }

    pub fn point_at(&mut self, place: impl Into<DVec2>) {
        let position = self.get::<TableView>().to_window(place.into());
        self.send(CursorMoved { window: self.window, position, delta: None });
    }

    pub fn mouse(&mut self, down: bool) {
        self.send(MouseButtonInput {
            button: MouseButton::Left,
            state: state(down),
            window: self.window,
        });
    }

    /// Presses on the first ball.
    pub fn press_ball(&mut self) {
        let (at, _) = self.ball();
        self.point_at(at);
        self.mouse(true);
        self.frame();
    }

    /// Presses on the first ball until it is picked up.
    pub fn grab(&mut self) {
        self.press_ball();
        assert!(
            !self.all::<Dragging>().is_empty()
                || self.within(1.0, |seat| !seat.all::<Dragging>().is_empty())
        );
    }

    pub fn focus(&mut self, focused: bool) {
        self.send(WindowFocused { window: self.window, focused });
    }

    pub fn get<R: Resource>(&self) -> &R {
        self.app.world().resource()
    }

    pub fn all<C: Component + Clone>(&mut self) -> Vec<C> {
        self.app.world_mut().query::<&C>().iter(self.app.world()).cloned().collect()
    }

    /// The position and velocity of the first ball.
    pub fn ball(&mut self) -> (DVec2, DVec2) {
        (self.all::<Position>()[0].0, self.all::<Velocity>()[0].0)
    }

    /// The pace on the playfield. Any other screen counts as a pause.
    pub fn pace(&self) -> Pace {
        self.app.world().get_resource::<State<Pace>>().map_or(Pace::Paused, |pace| *pace.get())
    }

    pub fn ticks(&self) -> u64 {
        self.get::<TickCount>().0
    }

    pub fn level_name(&self) -> &str {
        self.get::<Table>().level().name()
    }

    pub fn error(&self) -> Option<&LevelError> {
        self.get::<CurrentLevel>().error()
    }
}

fn state(down: bool) -> ButtonState {
    if down { ButtonState::Pressed } else { ButtonState::Released }
}

/// A user's folders, which go when this does.
pub struct Homestead {
    pub home: Home,
    _folder: TempDir,
}

impl Homestead {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { home: Home::at(folder.path()), _folder: folder }
    }

    pub fn seat(&self, level: impl AsRef<std::path::Path>) -> Seat {
        Seat::opening(Opening::Level(LevelSource::find(level)), Some(&self.home), 30.0)
    }
}

/// A file in a folder that goes when this does.
pub struct Scratch {
    pub path: PathBuf,
    _folder: TempDir,
}

impl Scratch {
    pub fn named(name: impl AsRef<std::path::Path>, contents: impl AsRef<[u8]>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let scratch = Self { path: folder.path().join(name), _folder: folder };
        scratch.save(contents);
        scratch
    }

    pub fn level(parts: &str) -> Self {
        Self::named("mine.toml", crate::rig::level_text(parts))
    }

    pub fn save(&self, contents: impl AsRef<[u8]>) {
        fs::write(&self.path, contents).unwrap();
    }
}
