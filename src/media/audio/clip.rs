//! A stretch of stereo sound.

const FULL_SCALE: f32 = 32_768.0;

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Clip {
    /// Frames a second.
    pub rate: u32,
    /// Left and right samples in turn, each of 16 bits and little-endian.
    #[cfg_attr(target_family = "wasm", serde(with = "serde_bytes"))]
    pub bytes: Vec<u8>,
}

impl Clip {
    /// Makes a clip from samples that run from -1 to 1.
    pub fn new(rate: u32, frames: impl IntoIterator<Item = [f32; 2]>) -> Self {
        let mut clip = Self { rate, bytes: Vec::new() };
        clip.extend(frames);
        clip
    }

    pub fn extend(&mut self, frames: impl IntoIterator<Item = [f32; 2]>) {
        let samples =
            frames.into_iter().flatten().map(|sample| (sample * FULL_SCALE).round() as i16);
        self.bytes.extend(samples.flat_map(i16::to_le_bytes));
    }

    pub fn len(&self) -> usize {
        self.bytes.len() / 4
    }

    pub fn seconds(&self) -> f64 {
        self.len() as f64 / f64::from(self.rate)
    }

    /// One frame. Past the end of the clip it is silent.
    pub fn frame(&self, index: usize) -> [f32; 2] {
        let sample = |bytes| f32::from(i16::from_le_bytes(bytes)) / FULL_SCALE;
        match self.bytes.as_chunks().0.get(index) {
            Some(&[a, b, c, d]) => [sample([a, b]), sample([c, d])],
            None => [0.0; 2],
        }
    }

    pub fn frames(&self) -> impl Iterator<Item = [f32; 2]> {
        (0..self.len()).map(|index| self.frame(index))
    }

    /// The root mean square of its samples and the largest of them, in dB below full scale.
    pub fn levels(&self) -> [f64; 2] {
        let squares = || self.frames().flatten().map(|sample| f64::from(sample * sample));
        let mean = squares().sum::<f64>() / (2 * self.len()).max(1) as f64;
        [mean, squares().fold(0.0, f64::max)].map(|power| 10.0 * libm::log10(power))
    }

    /// Encodes the clip as a WAV file.
    pub fn to_wav(&self) -> Result<Vec<u8>, hound::Error> {
        let spec = hound::WavSpec {
            channels: 2,
            sample_rate: self.rate,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        let mut file = std::io::Cursor::new(Vec::new());
        let mut writer = hound::WavWriter::new(&mut file, spec)?;
        for &bytes in self.bytes.as_chunks().0 {
            writer.write_sample(i16::from_le_bytes(bytes))?;
        }
        writer.finalize()?;
        Ok(file.into_inner())
    }
}
