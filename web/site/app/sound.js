// Plays the game's clips on Web Audio's own thread.

/** A new sound is dropped while this many play, as on a desktop. */
const MOST_PLAYING = 24;

/** The largest sum that the limiter is shaped for. */
const RANGE = 8;

/** @type {AudioBuffer[]} */
const clips = [];
/** @type {AudioContext} */
let context;
/** @type {ChannelMergerNode} */
let mixer;
let playing = 0;

/** A browser starts sound only during a key press or a touch. */
function wake() {
  if (!context && navigator.userActivation?.hasBeenActive !== false) {
    context = new AudioContext({ latencyHint: "interactive" });
    // The desktop's mixer bends a loud sum towards 1 by the same curve.
    const curve = Float32Array.from({ length: 4097 }, (_, step) => {
      const sum = RANGE * (step / 2048 - 1);
      return sum / Math.hypot(1, sum);
    });
    mixer = new ChannelMergerNode(context, { numberOfInputs: 2 });
    mixer.connect(new WaveShaperNode(context, { curve })).connect(context.destination);
  }
  if (context && context.state !== "running") context.resume();
}
for (const type of ["keydown", "pointerdown", "pointerup", "touchend"]) {
  addEventListener(type, wake, { capture: true });
}

/**
 * @param {Float32Array<ArrayBuffer>} samples
 * @param {number} sampleRate
 */
export function addClip(samples, sampleRate) {
  const buffer = new AudioBuffer({ length: samples.length, sampleRate });
  buffer.copyToChannel(samples, 0);
  clips.push(buffer);
}

/**
 * @param {number} clip
 * @param {number} left
 * @param {number} right
 * @param {number} delay
 */
export function playClip(clip, left, right, delay) {
  if (!context || playing >= MOST_PLAYING) return;
  const source = new AudioBufferSourceNode(context, { buffer: clips[clip] });
  [left, right].forEach((gain, side) => {
    source.connect(new GainNode(context, { gain: gain / RANGE })).connect(mixer, 0, side);
  });
  playing += 1;
  source.onended = () => (playing -= 1);
  source.start(context.currentTime + delay);
}
