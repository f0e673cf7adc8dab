//! The connection to the audio device. A thread of its own opens it with the shortest buffer that
//! works, and opens it again whenever it fails or another becomes the default.

use std::{
    sync::{
        Arc, Mutex, PoisonError,
        mpsc::{self, Receiver, RecvTimeoutError, SyncSender},
    },
    thread,
    time::{Duration, Instant},
};

use bevy::prelude::*;
use rodio::{
    ChannelCount, DeviceSinkBuilder, DeviceSinkError, SampleRate, Source,
    cpal::{
        self, BufferSize, DeviceId, StreamError,
        traits::{DeviceTrait, HostTrait},
    },
};

use super::{Ambience, mixer::Mixer};
use crate::media::audio::{Clip, RATE};

/// The frames in each of the device's two buffers, in the order that they are tried. The first is
/// 2.7 ms at 48 kHz.
const PERIODS: [u32; 5] = [128, 256, 512, 1024, 2048];

/// The buffer is lengthened after this many underruns within [`TRIAL`].
const UNDERRUNS: usize = 10;
const TRIAL: Duration = Duration::from_secs(2);

/// The buffer is also lengthened when the stream breaks twice within this time.
const BREAKS_APART: Duration = Duration::from_secs(120);

/// The pause before a connection that has failed at once is opened again.
const REOPEN: Duration = Duration::from_millis(100);
/// The time between two looks at which device is the default.
const SEARCH: Duration = Duration::from_secs(2);

/// The most sounds that wait for the mixer.
const QUEUE: usize = 32;

/// A clip that the speaker can play.
pub(super) type Sample = Arc<Clip>;

enum Order {
    /// A clip, its gains, and when it is due.
    Play(Sample, [f32; 2], Instant),
    Set(Ambience),
}

/// Takes sounds for the device. While there is none they are dropped.
#[derive(Resource, Clone, Default)]
pub(super) struct Speaker(Arc<Mutex<Option<SyncSender<Order>>>>);

impl Speaker {
    pub fn connect() -> Self {
        let speaker = Self::default();
        let supervised = speaker.clone();
        // With no thread there is no sound, and the game goes on.
        let _ = thread::Builder::new().name("speaker".into()).spawn(move || supervised.supervise());
        speaker
    }

    pub fn load(clip: Clip) -> Sample {
        Arc::new(clip)
    }

    /// Plays a sound at the time `due`, or at once if that has passed.
    pub fn play(&self, sample: &Sample, gains: [f32; 2], due: Instant) {
        self.send(Order::Play(sample.clone(), gains, due));
    }

    pub fn set(&self, ambience: Ambience) {
        self.send(Order::Set(ambience));
    }

    fn send(&self, order: Order) {
        if let Some(queue) = &*self.0.lock().unwrap_or_else(PoisonError::into_inner) {
            let _ = queue.try_send(order);
        }
    }

    fn supervise(&self) {
        let (mut buffer, began) = (Buffer::default(), Instant::now());
        let mut mixer = ParkedMixer::default();
        loop {
            // ALSA writes its errors to the terminal unless they are collected.
            #[cfg(target_os = "linux")]
            let _errors = alsa::Output::local_error_handler();
            let opened = Instant::now();
            let served = (buffer.shortest..PERIODS.len())
                .find_map(|index| Some((index, self.serve(PERIODS[index], &mixer).ok()?)));
            match served {
                Some((index, end)) => {
                    buffer.note(index, end, began.elapsed());
                    thread::sleep(REOPEN.saturating_sub(opened.elapsed()));
                }
                None => {
                    (buffer, mixer) = default();
                    thread::sleep(SEARCH);
                }
            }
        }
    }

    /// Opens the default device, and plays on it until it fails or is no longer the default.
    fn serve(&self, period: u32, mixer: &ParkedMixer) -> Result<End, DeviceSinkError> {
        let ((report, errors), device) = (mpsc::sync_channel(UNDERRUNS), default_device());
        let mut sink = DeviceSinkBuilder::from_default_device()?
            .with_buffer_size(BufferSize::Fixed(period))
            .with_error_callback(move |error| drop(report.try_send(error)))
            .open_stream()?;
        sink.log_on_drop(false);
        let opened = Instant::now();
        sink.mixer().add(self.samples(mixer));
        let next_error = || loop {
            match errors.recv_timeout(SEARCH) {
                Ok(error) => return Some((error, opened.elapsed())),
                Err(RecvTimeoutError::Timeout) if default_device() == device => {}
                Err(_) => return None,
            }
        };
        Ok(End::after(std::iter::from_fn(next_error)))
    }

    /// The stream of all that is played from now on, after what the last stream was playing.
    fn samples(&self, parked: &ParkedMixer) -> Samples {
        let (sender, queue) = mpsc::sync_channel(QUEUE);
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Some(sender);
        let mixer = std::mem::take(&mut *parked.lock().unwrap_or_else(PoisonError::into_inner));
        Samples { queue, mixer, parked: parked.clone(), right: None }
    }
}

/// A stream stays on the device that it was opened on, even after headphones are connected.
fn default_device() -> Option<DeviceId> {
    cpal::default_host().default_output_device()?.id().ok()
}

/// Why a connection was closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum End {
    FrequentUnderruns,
    /// cpal reports an underrun of an ALSA card as a failure, and does not recover from it.
    Broken,
    /// The device has gone, or is no longer the default.
    Replaced,
}

impl End {
    /// Waits for the error that ends a connection. Each comes with its time since the opening.
    fn after(errors: impl Iterator<Item = (StreamError, Duration)>) -> Self {
        let mut underruns = Vec::new();
        for (error, time) in errors {
            match error {
                StreamError::BufferUnderrun => underruns.push(time),
                StreamError::BackendSpecific { .. } => return Self::Broken,
                _ => return Self::Replaced,
            }
            underruns.retain(|&then| time - then < TRIAL);
            if underruns.len() >= UNDERRUNS {
                return Self::FrequentUnderruns;
            }
        }
        Self::Replaced
    }
}

/// What has been learnt of the buffer that the device needs.
#[derive(Default)]
struct Buffer {
    /// The index in [`PERIODS`] of the shortest buffer that may work.
    shortest: usize,
    last_break: Option<Duration>,
}

impl Buffer {
    /// Notes how a connection with the period at this `index` has ended.
    fn note(&mut self, index: usize, end: End, now: Duration) {
        let is_too_short = match end {
            End::FrequentUnderruns => true,
            End::Broken => {
                self.last_break.replace(now).is_some_and(|then| now - then < BREAKS_APART)
            }
            End::Replaced => return *self = default(),
        };
        self.shortest = (index + usize::from(is_too_short)).min(PERIODS.len() - 1);
    }
}

/// Where the mixer waits between two streams, so that the music goes on from where it was.
type ParkedMixer = Arc<Mutex<Mixer>>;

/// The mixer's output, left and right in turn.
struct Samples {
    queue: Receiver<Order>,
    mixer: Mixer,
    parked: ParkedMixer,
    right: Option<f32>,
}

impl Drop for Samples {
    fn drop(&mut self) {
        *self.parked.lock().unwrap_or_else(PoisonError::into_inner) =
            std::mem::take(&mut self.mixer);
    }
}

impl Iterator for Samples {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        self.right.take().or_else(|| {
            for order in self.queue.try_iter() {
                match order {
                    Order::Play(clip, gains, due) => {
                        self.mixer.start(
                            clip,
                            gains,
                            due.saturating_duration_since(Instant::now()),
                        );
                    }
                    Order::Set(ambience) => self.mixer.set(ambience),
                }
            }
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
        const { SampleRate::new(RATE).unwrap() }
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}

#[cfg(test)]
mod tests {
    use rodio::cpal::BackendSpecificError;

    use super::*;

    fn at(error: StreamError, seconds: u32) -> (StreamError, Duration) {
        (error, Duration::from_secs(seconds.into()))
    }

    #[test]
    fn a_device_that_fails_for_ever_is_closed_at_its_first_error() {
        let failure = || BackendSpecificError { description: "POLLERR".into() }.into();
        assert_eq!(End::after(std::iter::repeat_with(|| at(failure(), 60))), End::Broken);
    }

    #[test]
    fn a_stream_that_keeps_breaking_gets_a_longer_buffer() {
        let mut buffer = Buffer::default();
        let lengths = [600, 1200, 1230, 1260].map(|seconds| {
            buffer.note(buffer.shortest, End::Broken, Duration::from_secs(seconds));
            PERIODS[buffer.shortest]
        });
        assert_eq!(lengths, [128, 128, 256, 512]);
    }

    #[test]
    fn a_sound_goes_on_in_the_next_stream() {
        let (speaker, mixer) = (Speaker::default(), ParkedMixer::default());
        let mut samples = speaker.samples(&mixer);
        speaker.play(&Speaker::load(Clip::new(RATE, [[0.5; 2]; 99])), [1.0; 2], Instant::now());
        let before = samples.by_ref().take(100).filter(|&sample| sample != 0.0).count();
        drop(samples);
        let after = speaker.samples(&mixer).take(1000).filter(|&sample| sample != 0.0).count();
        assert_eq!((before, before + after), (100, 2 * 99));
    }

    #[test]
    fn only_frequent_underruns_lengthen_the_buffer() {
        let underruns =
            |apart: u32| (0..100).map(move |count| at(StreamError::BufferUnderrun, count * apart));
        assert_eq!(End::after(underruns(1)), End::Replaced);
        assert_eq!(End::after(underruns(0)), End::FrequentUnderruns);
    }

    #[test]
    fn sounds_played_with_no_device_are_not_saved_up_for_the_next() {
        let (speaker, sound) = (Speaker::default(), Speaker::load(Clip::new(RATE, [[0.5; 2]; 99])));
        speaker.play(&sound, [1.0; 2], Instant::now());
        drop(speaker.samples(&default()));
        speaker.play(&sound, [1.0; 2], Instant::now());

        let mut samples = speaker.samples(&default());
        assert!(samples.by_ref().take(1000).all(|sample| sample == 0.0));
        speaker.play(&sound, [1.0; 2], Instant::now());
        assert!(samples.take(1000).any(|sample| sample != 0.0));
    }
}
