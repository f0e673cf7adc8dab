//! Sound: our own synthesis and mixing, played as one endless stream.
//!
//! With no device nothing reads the stream, its queue stays full, and each sound is dropped.

mod listen;
mod mixer;
mod synth;

use std::{
    env,
    path::Path,
    sync::{
        Mutex, PoisonError,
        mpsc::{self, Receiver, SyncSender},
    },
    time::Duration,
};

use bevy::{
    audio::{AddAudioSource, AudioPlugin, ChannelCount, SampleRate, Source},
    prelude::*,
};

use self::{
    listen::Heard,
    mixer::{Mixer, Sound},
};
use crate::player::{Preferences, Session};

/// The most sounds that wait for the mixer.
const QUEUE: usize = 32;

/// On Linux with no sound card and no sound server, merely asking ALSA fills the terminal with errors.
pub(super) fn may_have_device() -> bool {
    let under =
        |variable, name| env::var_os(variable).is_some_and(|it| Path::new(&it).join(name).exists());
    !cfg!(target_os = "linux")
        || ["/dev/snd", "/etc/asound.conf"].iter().any(|path| Path::new(path).exists())
        || ["PULSE_SERVER", "ALSA_CONFIG_PATH"].iter().any(|name| env::var_os(name).is_some())
        || [("XDG_RUNTIME_DIR", "pipewire-0"), ("XDG_RUNTIME_DIR", "pulse"), ("HOME", ".asoundrc")]
            .into_iter()
            .any(|(variable, name)| under(variable, name))
}

pub(super) fn plugin(app: &mut App) {
    let (sender, receiver) = mpsc::sync_channel(QUEUE);
    app.add_plugins(listen::plugin).insert_resource(Speaker(sender)).add_systems(PostUpdate, play);
    if app.is_plugin_added::<AudioPlugin>() {
        let world = app.add_audio_source::<Stream>().world_mut();
        let stream: Handle<Stream> = world.add_asset(Stream(Mutex::new(Some(receiver))));
        world.spawn(AudioPlayer(stream));
    }
}

#[derive(Resource)]
struct Speaker(SyncSender<Sound>);

fn play(
    mut heard: ResMut<Heard>,
    speaker: Res<Speaker>,
    preferences: Res<Preferences>,
    session: Res<State<Session>>,
) {
    // The ear hears ratios, so the steps of the volume are not even.
    let share = f32::from(preferences.volume.min(10)) / 10.0;
    let volume = share * share * if *session == Session::Attract { 0.3 } else { 1.0 };
    for sound in heard.0.drain(..).filter(|_| volume > 0.0) {
        let _ = speaker.0.try_send(Sound { loudness: sound.loudness * volume, ..sound });
    }
}

#[derive(Asset, TypePath)]
struct Stream(Mutex<Option<Receiver<Sound>>>);

struct Samples {
    queue: Option<Receiver<Sound>>,
    mixer: Mixer,
    right: Option<f32>,
}

impl Decodable for Stream {
    type Decoder = Samples;

    fn decoder(&self) -> Samples {
        let queue = self.0.lock().unwrap_or_else(PoisonError::into_inner).take();
        Samples { queue, mixer: Mixer::new(), right: None }
    }
}

impl Iterator for Samples {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        self.right.take().or_else(|| {
            self.queue
                .iter()
                .flat_map(Receiver::try_iter)
                .for_each(|sound| self.mixer.start(sound));
            let [left, right] = self.mixer.frame();
            self.right = Some(right);
            Some(left)
        })
    }
}

impl Source for Samples {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        const { ChannelCount::new(2).unwrap() }
    }

    fn sample_rate(&self) -> SampleRate {
        const { SampleRate::new(synth::RATE).unwrap() }
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
