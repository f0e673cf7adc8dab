//! An author's sound file: WAV, Ogg Vorbis, MP3 or FLAC.

use std::io::{Cursor, ErrorKind};

use symphonia::core::{
    audio::{Channels, Position},
    codecs::audio::AudioDecoder,
    errors::Error,
    formats::{FormatReader, TrackType, probe::Hint},
    io::MediaSourceStream,
    packet::Packet,
};

use super::Clip;
use crate::platform::bytes::Bytes;

const FORMATS: &str = "WAV, Ogg Vorbis, MP3 or FLAC";

/// The least and the greatest rate of a clip, in frames a second. Every browser plays those
/// between.
const RATES: [u32; 2] = [8_000, 48_000];

/// A WAV file that was written to a pipe states that it has no samples, or at least this many bytes.
const UNKNOWN_LENGTH: u32 = 0x7000_0000;
/// The length that the decoder takes to mean "until the file ends".
const ENDLESS: [u8; 4] = [0xff; 4];
/// The samples of a WAV file that was written to a pipe start within this many bytes.
const LONGEST_HEADER: usize = 1024;

/// The offset at which an Ogg file names its codec.
const OGG_FIRST_PACKET: usize = 28;
/// The names of the codecs that can be read from an Ogg file.
const OGG_CODECS: [&[u8]; 2] = [b"\x01vorbis", b"\x7fFLAC"];

/// An MP3 file that was cut from a stream starts with up to this many packets that cannot be decoded.
const MOST_BAD_PACKETS: u32 = 10;

/// A file whose packets have been counted. It is decoded only to be played or checked.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Recording {
    bytes: Bytes,
    /// The rate of its clip.
    rate: u32,
    seconds: f64,
}

/// One stream of a file. A chained Ogg file has several, one after another.
struct Stream {
    track: u32,
    rate: u32,
    decoder: Box<dyn AudioDecoder>,
}

impl Recording {
    /// # Errors
    ///
    /// With the cause, written to follow the file's name.
    pub fn open(bytes: Bytes) -> Result<Self, String> {
        let bytes = marked_as_endless(&bytes).unwrap_or(bytes);
        let (mut first_rate, mut seconds) = (None, 0.0);
        read_packets(&bytes, |stream, packet| {
            first_rate.get_or_insert(stream.rate);
            seconds += packet.dur.get() as f64 / f64::from(stream.rate);
            Ok(())
        })?;
        let rate = first_rate.filter(|_| seconds > 0.0).ok_or("has no sound in it")?;
        let rate = (rate / rate.div_ceil(RATES[1])) * RATES[0].div_ceil(rate);
        Ok(Self { bytes, rate, seconds })
    }

    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    /// Decodes the recording, up to the length that its packets stated.
    pub fn decode(&self) -> Result<Clip, String> {
        let most = (self.seconds * f64::from(self.rate)).ceil() as usize + 1;
        let mut clip = Clip { rate: self.rate, bytes: Vec::with_capacity(4 * most) };
        let (mut resampler, mut samples, mut bad_packets) = (Resampler::default(), Vec::new(), 0);
        read_packets(&self.bytes, |stream, packet| {
            let decoded = match stream.decoder.decode(packet) {
                Err(Error::DecodeError(_)) if bad_packets < MOST_BAD_PACKETS => {
                    bad_packets += 1;
                    return Ok(());
                }
                decoded => decoded?,
            };
            decoded.copy_to_vec_interleaved::<f32>(&mut samples);
            let gains = downmix(decoded.spec().channels());
            for frame in samples.chunks_exact(gains.len().max(1)) {
                let mixed = |side: usize| {
                    frame.iter().zip(&gains).map(|(sample, by)| sample * by[side]).sum()
                };
                resampler.add([mixed(0), mixed(1)], [stream.rate, self.rate], |frame| {
                    clip.extend((clip.len() < most).then_some(frame));
                });
            }
            Ok(())
        })?;
        if clip.len() == 0 { Err("is damaged: none of it can be decoded".into()) } else { Ok(clip) }
    }
}

/// A copy of a WAV file that was written to a pipe, with the lengths that the decoder expects of one.
fn marked_as_endless(file: &[u8]) -> Option<Bytes> {
    let data = file.windows(4).take(LONGEST_HEADER).position(|name| name == b"data")?;
    let stated = u32::from_le_bytes(*file.get(4..)?.first_chunk()?);
    let is_unknown = stated >= UNKNOWN_LENGTH || stated as usize <= data;
    (infer::audio::is_wav(file) && is_unknown).then_some(())?;
    let pieces = [&file[..4], &ENDLESS, file.get(8..data + 4)?, &ENDLESS, file.get(data + 8..)?];
    Some(Bytes(pieces.concat().into()))
}

/// Gives each packet of sound to `take`, in order.
fn read_packets(
    bytes: &Bytes,
    mut take: impl FnMut(&mut Stream, &Packet) -> Result<(), Error>,
) -> Result<(), String> {
    let format = infer::get(bytes).map(|format| format.extension());
    if !matches!(format, None | Some("wav" | "ogg" | "mp3" | "flac")) {
        return Err(bytes.not_one_of(FORMATS));
    }
    let source = MediaSourceStream::new(Box::new(Cursor::new(bytes.0.clone())), Default::default());
    let codec = bytes.get(OGG_FIRST_PACKET..).unwrap_or_default();
    let probe = symphonia::default::get_probe();
    let mut reader = match probe.probe(&Hint::new(), source, Default::default(), Default::default())
    {
        Err(_) if format.is_none() => return Err(bytes.not_one_of(FORMATS)),
        Err(_)
            if format == Some("ogg") && !OGG_CODECS.iter().any(|name| codec.starts_with(name)) =>
        {
            return Err(format!(
                "is Ogg, but with no Vorbis or FLAC in it: convert it to {FORMATS}"
            ));
        }
        reader => reader.map_err(explain)?,
    };
    let is_endless = format == Some("wav") && bytes[4..8] == ENDLESS;
    let mut stream = Stream::of(&*reader).map_err(explain)?;
    loop {
        match reader.next_packet() {
            Ok(Some(packet)) if packet.track_id == stream.track => {
                take(&mut stream, &packet).map_err(explain)?;
            }
            Ok(Some(_)) => {}
            Ok(None) => return Ok(()),
            Err(Error::ResetRequired) => stream = Stream::of(&*reader).map_err(explain)?,
            Err(Error::IoError(_)) if is_endless => return Ok(()),
            Err(error) => return Err(explain(error)),
        }
    }
}

impl Stream {
    fn of(reader: &dyn FormatReader) -> Result<Self, Error> {
        let track = reader.default_track(TrackType::Audio);
        let (track, codec) = track
            .and_then(|track| Some((track.id, track.codec_params.as_ref()?.audio()?)))
            .ok_or(Error::Unsupported("no known kind of sound"))?;
        let rate = codec.sample_rate.filter(|&rate| rate > 0);
        Ok(Self {
            track,
            rate: rate.ok_or(Error::DecodeError("it has no sample rate"))?,
            decoder: symphonia::default::get_codecs()
                .make_audio_decoder(codec, &Default::default())?,
        })
    }
}

fn explain(error: Error) -> String {
    match error {
        Error::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => {
            "is damaged: it is cut short".into()
        }
        Error::Unsupported(what) | Error::LimitError(what) => {
            format!("has an encoding that cannot be read ({what}): convert it to PCM {FORMATS}")
        }
        error => format!("is damaged: {error}"),
    }
}

/// The gain of each channel on the left and on the right.
fn downmix(channels: &Channels) -> Vec<[f32; 2]> {
    let (left, right) = (
        Position::FRONT_LEFT | Position::REAR_LEFT | Position::SIDE_LEFT,
        Position::FRONT_RIGHT | Position::REAR_RIGHT | Position::SIDE_RIGHT,
    );
    let gains: Vec<[f32; 2]> = match channels {
        _ if channels.count() == 1 => vec![[1.0; 2]],
        Channels::Positioned(positions) if channels.count() > 2 => {
            let sides =
                |position| [!right.contains(position), !left.contains(position)].map(f32::from);
            positions.iter().map(sides).collect()
        }
        _ => [[1.0, 0.0], [0.0, 1.0]].into_iter().cycle().take(channels.count()).collect(),
    };
    let sums = [0, 1].map(|side| gains.iter().map(|gain| gain[side]).sum::<f32>().max(1.0));
    gains.into_iter().map(|gain| [gain[0] / sums[0], gain[1] / sums[1]]).collect()
}

/// Makes each new frame the mean of the old ones that it spans.
#[derive(Default)]
struct Resampler {
    sum: [f32; 2],
    /// The share of the next new frame that `sum` covers.
    covered: f64,
}

impl Resampler {
    fn add(&mut self, frame: [f32; 2], [from, to]: [u32; 2], mut emit: impl FnMut([f32; 2])) {
        let mut left = f64::from(to) / f64::from(from);
        while left > 0.0 {
            let share = left.min(1.0 - self.covered);
            self.sum = [0, 1].map(|side| self.sum[side] + frame[side] * share as f32);
            (self.covered, left) = (self.covered + share, left - share);
            if self.covered >= 1.0 - 1e-9 {
                emit(std::mem::take(self).sum);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each sample is a quarter of a second of 440 Hz.
    fn sample(name: &str) -> Vec<u8> {
        std::fs::read(format!("tests/sounds/{name}")).unwrap()
    }

    #[track_caller]
    fn assert_is_the_tone(name: &str, bytes: Vec<u8>) {
        let clip = Recording::open(Bytes(bytes.into()))
            .and_then(|recording| recording.decode())
            .expect(name);
        // Some encodings pad their last block, and a codec's first frames may be quiet.
        assert!((0.24..0.29).contains(&clip.seconds()), "{name}: {} s", clip.seconds());
        let rate = clip.rate as usize;
        let part = Vec::from_iter((rate / 50..rate * 6 / 50).map(|at| clip.frame(at)[0] > 0.0));
        let crossings = part.windows(2).filter(|pair| pair[0] != pair[1]).count();
        assert!(crossings.abs_diff(88) <= 1, "{name}: {crossings}");
    }

    #[test]
    fn every_usual_encoding_has_its_length_and_its_pitch() {
        for name in [
            "float.wav",
            "mu-law.wav",
            "adpcm.wav",
            "piped.wav",
            "tone.mp3",
            "tone.flac",
            "flac.ogg",
            "chained.ogg",
            "surround.ogg",
        ] {
            assert_is_the_tone(name, sample(name));
        }
    }

    #[test]
    fn a_wav_from_a_pipe_may_state_any_of_the_usual_lengths() {
        for [whole, data] in [[0, 0], [36, 0], [0x7fff_ffff; 2], [0x8000_0024_u32, 0x8000_0000]] {
            let mut file = sample("piped.wav");
            file[4..8].copy_from_slice(&whole.to_le_bytes());
            file[40..44].copy_from_slice(&data.to_le_bytes());
            assert_is_the_tone("piped", file);
        }
    }

    #[test]
    fn a_wav_may_have_a_chunk_of_odd_length() {
        let mut file = sample("mu-law.wav");
        file.splice(12..12, *b"note\x03\0\0\0abc\0");
        let length = file.len() as u32 - 8;
        file[4..8].copy_from_slice(&length.to_le_bytes());
        assert_is_the_tone("odd", file);
    }

    #[test]
    fn a_valid_file_that_cannot_be_read_is_named_and_not_called_damaged() {
        let rf64 = [b"RF64", &sample("float.wav")[4..]].concat();
        for (bytes, words) in [
            (sample("opus.ogg"), "it is Opus"),
            (sample("speex.ogg"), "is Ogg, but with no Vorbis or FLAC"),
            (sample("gsm.wav"), "has an encoding that cannot be read"),
            (rf64, "it is RF64"),
        ] {
            let cause = Recording::open(Bytes(bytes.into())).unwrap_err();
            assert!(cause.contains(words) && cause.contains(FORMATS), "{cause}");
        }
    }
}
