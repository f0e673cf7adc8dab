//! The connection to the audio device. A thread of its own opens it with the shortest buffer that
//! works, and opens it again whenever it fails.

use std::{
    sync::{
        Arc, Mutex, PoisonError,
        mpsc::{self, Receiver, SyncSender},
    },
    thread,
    time::{Duration, Instant},
};

use bevy::prelude::*;
use rodio::{
    ChannelCount, DeviceSinkBuilder, DeviceSinkError, SampleRate, Source,
    cpal::{BufferSize, StreamError},
};

use super::{Ambience, mixer::Mixer};
use crate::audio::{Clip, RATE};

/// The frames in each of the device's two buffers, in the order that they are tried. The first is
/// 2.7 ms at 48 kHz.
const PERIODS: [u32; 5] = [128, 256, 512, 1024, 2048];

/// So many underruns within so long show that the buffer is too short, and so does any other
/// failure that soon after opening.
const UNDERRUNS: usize = 10;
const TRIAL: Duration = Duration::from_secs(2);

/// The pause before a failed connection is opened again, and before looking again for a device.
const REOPEN: Duration = Duration::from_millis(100);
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
        let mut shortest = 0;
        loop {
            // ALSA writes its errors to the terminal unless they are collected.
            #[cfg(target_os = "linux")]
            let _errors = alsa::Output::local_error_handler();
            let served = (shortest..PERIODS.len())
                .find_map(|index| Some((index, self.serve(PERIODS[index]).ok()?)));
            shortest = match served {
                Some((index, End::BufferTooShort)) => (index + 1).min(PERIODS.len() - 1),
                Some((index, End::DeviceLost)) => index,
                None => 0,
            };
            thread::sleep(if served.is_some() { REOPEN } else { SEARCH });
        }
    }

    /// Opens the default device, and plays on it until it fails.
    fn serve(&self, period: u32) -> Result<End, DeviceSinkError> {
        let (report, errors) = mpsc::sync_channel(UNDERRUNS);
        let mut sink = DeviceSinkBuilder::from_default_device()?
            .with_buffer_size(BufferSize::Fixed(period))
            .with_error_callback(move |error| drop(report.try_send(error)))
            .open_stream()?;
        sink.log_on_drop(false);
        let opened = Instant::now();
        sink.mixer().add(self.samples());
        Ok(End::after(errors.iter().map(|error| (error, opened.elapsed()))))
    }

    /// The stream of all that is played from now on.
    fn samples(&self) -> Samples {
        let (sender, queue) = mpsc::sync_channel(QUEUE);
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Some(sender);
        Samples { queue, mixer: Mixer::default(), right: None }
    }
}

/// Why a connection was closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum End {
    BufferTooShort,
    DeviceLost,
}

impl End {
    /// Waits for the error that ends a connection. Each comes with its time since the opening.
    fn after(errors: impl Iterator<Item = (StreamError, Duration)>) -> Self {
        let mut underruns = Vec::new();
        for (error, time) in errors {
            match error {
                StreamError::BufferUnderrun => underruns.push(time),
                // ALSA reports an underrun of a sound card as a failure of this kind.
                StreamError::BackendSpecific { .. } if time < TRIAL => return Self::BufferTooShort,
                _ => return Self::DeviceLost,
            }
            underruns.retain(|&then| time - then < TRIAL);
            if underruns.len() >= UNDERRUNS {
                return Self::BufferTooShort;
            }
        }
        Self::DeviceLost
    }
}

/// The mixer's output, left and right in turn.
struct Samples {
    queue: Receiver<Order>,
    mixer: Mixer,
    right: Option<f32>,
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
        assert_eq!(End::after(std::iter::repeat_with(|| at(failure(), 60))), End::DeviceLost);
        assert_eq!(End::after(std::iter::repeat_with(|| at(failure(), 0))), End::BufferTooShort);
    }

    #[test]
    fn only_frequent_underruns_lengthen_the_buffer() {
        let underruns =
            |apart: u32| (0..100).map(move |it| at(StreamError::BufferUnderrun, it * apart));
        assert_eq!(End::after(underruns(1)), End::DeviceLost);
        assert_eq!(End::after(underruns(0)), End::BufferTooShort);
    }

    #[test]
    fn sounds_played_with_no_device_are_not_saved_up_for_the_next() {
        let (speaker, sound) = (Speaker::default(), Speaker::load(Clip::new(RATE, [[0.5; 2]; 99])));
        speaker.play(&sound, [1.0; 2], Instant::now());
        drop(speaker.samples());
        speaker.play(&sound, [1.0; 2], Instant::now());

        let mut samples = speaker.samples();
        assert!(samples.by_ref().take(1000).all(|it| it == 0.0));
        speaker.play(&sound, [1.0; 2], Instant::now());
        assert!(samples.take(1000).any(|it| it != 0.0));
    }
}
