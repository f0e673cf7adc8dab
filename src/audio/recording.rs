//! An author's sound file: WAV, or Ogg Vorbis.

use std::io::Cursor;

use lewton::inside_ogg::OggStreamReader;

use super::Clip;
use crate::bytes::Bytes;

/// The rates that every browser plays, in frames a second.
const RATES: std::ops::RangeInclusive<u32> = 8_000..=96_000;

/// A file whose header has been read. It is decoded only to be played or checked.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Recording {
    bytes: Bytes,
    rate: u32,
    frames: u64,
}

impl Recording {
    /// # Errors
    ///
    /// With the cause, as words that follow the file's name.
    pub fn open(bytes: Bytes) -> Result<Self, String> {
        let (rate, channels, frames) = if bytes.starts_with(b"RIFF") {
            let wav = hound::WavReader::new(&bytes[..]).map_err(damaged)?;
            (wav.spec().sample_rate, wav.spec().channels, wav.duration().into())
        } else if bytes.starts_with(b"OggS") {
            let header = OggStreamReader::new(Cursor::new(&bytes[..])).map_err(damaged)?.ident_hdr;
            (header.audio_sample_rate, header.audio_channels.into(), ogg_frames(&bytes)?)
        } else {
            return Err("is not a WAV or an Ogg Vorbis file".into());
        };
        if !RATES.contains(&rate) || !(1..=2).contains(&channels) {
            let (least, most) = RATES.into_inner();
            return Err(format!("must be mono or stereo, at {least} to {most} Hz"));
        } else if frames == 0 {
            return Err("has no sound in it".into());
        }
        Ok(Self { bytes, rate, frames })
    }

    pub fn seconds(&self) -> f64 {
        self.frames as f64 / f64::from(self.rate)
    }

    /// It decodes no more than its header stated.
    pub fn decode(&self) -> Result<Clip, String> {
        if self.bytes.starts_with(b"RIFF") { self.decode_wav() } else { self.decode_ogg() }
    }

    fn decode_wav(&self) -> Result<Clip, String> {
        let wav = hound::WavReader::new(&self.bytes[..]).map_err(damaged)?;
        let spec = wav.spec();
        let full = libm::exp2f(f32::from(spec.bits_per_sample) - 1.0);
        let samples: Result<Vec<f32>, _> = match spec.sample_format {
            hound::SampleFormat::Float => wav.into_samples().collect(),
            hound::SampleFormat::Int => {
                wav.into_samples().map(|it| it.map(|it: i32| it as f32 / full)).collect()
            }
        };
        let samples = samples.map_err(damaged)?;
        let frames = samples.chunks_exact(spec.channels.into());
        Ok(Clip::new(self.rate, frames.map(|it| [it[0], it[it.len() - 1]])))
    }

    fn decode_ogg(&self) -> Result<Clip, String> {
        let mut ogg = OggStreamReader::new(Cursor::new(&self.bytes[..])).map_err(damaged)?;
        let mut clip = Clip::new(self.rate, []);
        while (clip.len() as u64) < self.frames
            && let Some(channels) = ogg.read_dec_packet().map_err(damaged)?
        {
            let (left, right) = channels.first().zip(channels.last()).ok_or("has no channel")?;
            let samples = left.iter().zip(right).flat_map(|(left, right)| [left, right]);
            clip.bytes.extend(samples.flat_map(|it| it.to_le_bytes()));
        }
        Ok(clip)
    }
}

/// An Ogg file's length is the position that its last page states.
fn ogg_frames(bytes: &[u8]) -> Result<u64, String> {
    let (mut packets, mut frames) = (ogg::PacketReader::new(Cursor::new(bytes)), None);
    while let Some(packet) = packets.read_packet().map_err(damaged)? {
        frames = packet.last_in_stream().then(|| packet.absgp_page());
    }
    frames.ok_or_else(|| damaged("it is cut short"))
}

fn damaged(error: impl std::fmt::Display) -> String {
    format!("is damaged: {error}")
}
