//! What choosing a widget does.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    model::{Choice, Menu, Move, OpenMenu, Page, Setting},
    options::Options,
    pages,
    signing::Signing,
};
use crate::{
    lab::{GameSpeed, Replay},
    player::{
        camera::View,
        editor_link::ToggleEditor,
        games::{index::ReplayIndex, suspended::Slot},
        notices::Tell,
        opening,
        platform_request::PlatformRequest,
        practice,
        preferences::Preferences,
        rotation::Rotation,
        scores::ScoreList,
        session::{self, Seek},
        state::{Screen, Session},
        user_files::UserFiles,
    },
};

#[derive(SystemParam)]
pub(super) struct Navigator<'w, 's> {
    pub menu: ResMut<'w, Menu>,
    pub options: Options<'w>,
    pub time: Res<'w, Time<Real>>,
    files: UserFiles<'w>,
    pub commands: Commands<'w, 's>,
}

impl Navigator<'_, '_> {
    pub fn lay_out(&mut self) {
        *self.menu = pages::laid_out(self.menu.clone(), &self.options);
    }

    pub fn scroll_to(&mut self, first: usize) {
        (self.menu.scroll.first, self.menu.scroll.leads) = (first, true);
    }

    /// Puts a table of the list on show.
    pub fn select(&mut self, place: usize) {
        if self.options.selected() != Some(place) {
            self.commands.insert_resource(self.options.playlist.level(place));
        }
    }

    /// `is_back` says which way a value is stepped.
    pub fn choose(&mut self, choice: Choice, is_back: bool) {
        match choice {
            Choice::Table(place) => {
                self.select(place);
                self.menu.trail = vec![(Page::Tables, Some(choice))];
                self.menu.turn_to(Page::Table, None);
            }
            Choice::Go(page) => self.go(page),
            Choice::Back => self.back(),
            Choice::ScrollTo(first) => self.scroll_to(first),
            Choice::Read(_) => {}
            Choice::Resume => self.close(),
            Choice::Play => self.play(),
            Choice::GoOn => self.commands.queue(session::go_on),
            Choice::GiveUp => {
                if let Some(level) = self.options.level().cloned() {
                    self.options.suspended.take(&level).into_iter().for_each(Slot::empty);
                }
                match self.options.session.get() {
                    Session::Attract => self.go(Page::Tables),
                    _ => self.close(),
                }
            }
            Choice::Watch { replay, .. } => {
                match Replay::load(&self.options.replays.0[replay].path) {
                    Ok(replay) => self.watch(replay),
                    Err(error) => self.commands.trigger(Tell(error.to_string())),
                }
            }
            Choice::WatchLastGame => {
                let replay = self.options.ending.as_ref().and_then(|ending| ending.replay.clone());
                replay.into_iter().for_each(|replay| self.watch(replay));
            }
            Choice::WatchAgain => {
                self.commands.queue(Seek(f64::NEG_INFINITY));
                self.close();
            }
            Choice::Drill(place) => {
                if let Some(aim) = self.options.drills().and_then(|aims| aims.get(place)).cloned() {
                    self.close();
                    self.commands.queue(|world: &mut World| practice::start(world, aim));
                }
            }
            Choice::Edit => self.commands.trigger(ToggleEditor),
            Choice::PlatformRequest(kind) => {
                if let Some(level) = self.options.level() {
                    self.commands.trigger(PlatformRequest::about(level, kind));
                }
            }
            Choice::Quit => drop(self.commands.write_message(AppExit::Success)),
            Choice::Players => step(&mut self.options.next.players, &[1, 2, 3, 4], is_back),
            Choice::Mode => step(&mut self.options.next.challenge, &ScoreList::MODES, is_back),
            Choice::ListMode => step(&mut self.menu.list.challenge, &ScoreList::MODES, is_back),
            Choice::ListSpeed => step(&mut self.menu.list.speed, &GameSpeed::ALL, is_back),
            Choice::Edition => {
                let earlier = self.options.earlier_editions().into_iter().map(Some);
                step(
                    &mut self.menu.edition,
                    &Vec::from_iter([None].into_iter().chain(earlier)),
                    is_back,
                );
            }
            Choice::Set(setting) => self.set(setting, is_back),
            Choice::Bind(action) => (self.menu.binding, self.menu.displaced) = (Some(action), None),
            Choice::DefaultKeys => {
                self.menu.displaced = None;
                self.change(|settings| settings.keys = default());
            }
            Choice::Type(letter) => {
                self.menu.signing.iter_mut().for_each(|field| field.type_letter(letter))
            }
            Choice::Erase => {
                self.menu.signing.iter_mut().for_each(|field| _ = field.make(Move::Erase))
            }
            Choice::Caret(place) => {
                self.menu.signing.iter_mut().for_each(|field| field.put_caret(place))
            }
            Choice::Sign => self.sign(),
        }
    }

    fn go(&mut self, page: Page) {
        match page {
            Page::Tables => return self.commands.trigger(OpenMenu(page)),
            Page::Scores | Page::Replays => {
                *self.options.replays =
                    self.files.home.as_deref().map(ReplayIndex::of).unwrap_or_default();
                (self.menu.list, self.menu.edition) = (self.options.list_on_table(), None);
            }
            Page::Initials => {
                if self.menu.page == Page::GameOver {
                    self.menu.list = self.options.list_on_table();
                }
                let list = self
                    .options
                    .level()
                    .map_or(&[][..], |level| self.options.scores.on(level, self.menu.list));
                let newest = list.iter().map(|entry| entry.time.as_str()).max();
                self.menu.signing = newest.and_then(|time| Signing::of(list, time));
            }
            _ => {}
        }
        self.menu.go(page);
    }

    pub fn back(&mut self) {
        self.menu.signing = None;
        match (self.menu.trail.pop(), self.menu.page) {
            (Some((page, focus)), _) => self.menu.turn_to(page, focus),
            (None, Page::Tables) => self.menu.focus = None,
            (None, Page::Suspended) => self.go(Page::Tables),
            (None, _) => self.close(),
        }
    }

    fn close(&mut self) {
        self.commands.set_state(Screen::Playfield);
    }

    fn play(&mut self) {
        let is_broken =
            self.options.current.as_ref().is_some_and(|current| current.error().is_some());
        if !(is_broken && *self.options.session == Session::Attract) {
            self.commands.queue(session::new_game);
            self.close();
        }
    }

    fn watch(&mut self, replay: Replay) {
        self.commands.queue(|world: &mut World| opening::watch(world, replay));
    }

    fn set(&mut self, setting: Setting, is_back: bool) {
        let Preferences {
            mut speed,
            mut rotation,
            marked_ball,
            reduced_flashing,
            vibration,
            motion_nudge,
            touch_guide,
            full_screen,
            ..
        } = *self.options.preferences;
        let louder =
            |volume: u8| if is_back { volume.saturating_sub(1) } else { volume.min(9) + 1 };
        let [music, effects] = self.options.preferences.volumes().map(louder);
        step(&mut speed, &GameSpeed::ALL, is_back);
        step(&mut rotation, &[Rotation::None, Rotation::Left, Rotation::Right], is_back);
        let camera = View::step(&self.options.preferences, &self.options.layout, is_back);
        // Each change gives a value, and not a step, since it is also made to what is in the file.
        self.change(move |settings| match setting {
            Setting::Volume => settings.volume = effects,
            Setting::MusicVolume => settings.music_volume = music,
            Setting::Camera => camera(settings),
            Setting::Speed => settings.speed = speed,
            Setting::MarkedBall => settings.marked_ball = !marked_ball,
            Setting::ReducedFlashing => settings.reduced_flashing = !reduced_flashing,
            Setting::Vibration => settings.vibration = !vibration,
            Setting::MotionNudge => settings.motion_nudge = !motion_nudge,
            Setting::TouchGuide => settings.touch_guide = !touch_guide,
            Setting::Rotation => settings.rotation = rotation,
            Setting::FullScreen => settings.full_screen = !full_screen,
        });
    }

    pub fn change(&mut self, change: impl Fn(&mut Preferences) + Send + Sync + 'static) {
        self.options.preferences.change(&mut self.files, change);
    }

    /// Signs one high score, and goes on to the next.
    fn sign(&mut self) {
        if let Some((signing, level)) = self.menu.signing.take().zip(self.options.level().cloned())
        {
            let initials = signing.initials();
            self.options.scores.sign(
                &mut self.files,
                (&level, self.menu.list),
                &signing.entries[0],
                &initials,
            );
            self.change(move |settings| settings.initials.clone_from(&initials));
            self.menu.signing = signing.next();
        }
        if self.menu.signing.is_none() {
            self.back();
        }
    }
}

/// Changes a value to the next of `all`, or to the one before, and goes round at the ends.
fn step<T: Clone + PartialEq>(value: &mut T, all: &[T], is_back: bool) {
    let place = all.iter().position(|other| other == value).unwrap_or(0);
    *value = all[(place + if is_back { all.len() - 1 } else { 1 }) % all.len()].clone();
}
