// Plays the game's clips on Web Audio's own thread.

import { toast } from "./dialogs.js";

/** A new sound is dropped while this many play, as on a desktop. */
const MOST_PLAYING = 24;

/** The largest sum that the limiter is shaped for. */
const RANGE = 8;

/** The time constant of a change of gain, in seconds. */
const GLIDE = 0.02;

/** @typedef {{ source: AudioBufferSourceNode, gains: AudioParam[], levels: number[] }} Channel */

/** @type {Map<number, AudioBuffer>} */
const clips = new Map();
/** @type {AudioContext} */
let context;
/** @type {ChannelMergerNode} */
let mixer;
/** @type {{ clip: number, beat: number, start: number, channel: Channel } | undefined} */
let music;
/** @type {Channel | undefined} */
let rolling;
let [added, playing] = [0, 0];

/** A browser starts sound only during a key press or a touch. */
function wake() {
  if (!context && navigator.userActivation?.hasBeenActive !== false) {
    // Otherwise an iPhone's ring switch silences it.
    if (navigator.audioSession) navigator.audioSession.type = "playback";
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

/** The ms between two looks at the gamepads. */
const POLL = 100;
let hasHinted = false;

// A gamepad's buttons make no events. Some browsers take them for a touch, and others do not.
setInterval(() => {
  if (context?.state === "running" || document.hidden) return;
  const isAllowed = document.featurePolicy?.allowsFeature("gamepad") ?? true;
  const pads = isAllowed ? (navigator.getGamepads?.() ?? []) : [];
  if (!pads.some((pad) => pad?.buttons.some((button) => button.pressed))) return;
  wake();
  setTimeout(() => {
    if (context?.state === "running" || hasHinted) return;
    hasHinted = true;
    toast("For sound, press a key or touch the screen once.");
  }, 5 * POLL);
}, POLL);

// A hidden page gets no frames in which to stop its loops.
document.addEventListener("visibilitychange", () =>
  document.hidden ? context?.suspend() : context?.resume(),
);

/**
 * @param {Uint8Array} bytes
 * @param {number} sampleRate
 */
export function addClip(bytes, sampleRate) {
  const samples = new Int16Array(bytes.slice().buffer);
  const buffer = new AudioBuffer({ length: samples.length / 2, numberOfChannels: 2, sampleRate });
  for (const side of [0, 1]) {
    const channel = buffer.getChannelData(side);
    for (let frame = 0; frame < channel.length; frame++) {
      channel[frame] = samples[2 * frame + side] / 32768;
    }
  }
  clips.set(++added, buffer);
  return added;
}

export const removeClip = (/** @type {number} */ clip) => void clips.delete(clip);

/**
 * @param {number} clip
 * @param {number[]} levels The gains on the left and the right.
 * @param {number} when
 * @returns {Channel}
 */
function start(clip, levels, when, loop = false) {
  const source = new AudioBufferSourceNode(context, { buffer: clips.get(clip), loop });
  const sides = source.connect(new ChannelSplitterNode(context, { numberOfOutputs: 2 }));
  const gains = levels.map((level, side) => {
    const node = new GainNode(context, { gain: level / RANGE });
    sides.connect(node, side).connect(mixer, 0, side);
    return node.gain;
  });
  source.start(when);
  return { source, gains, levels };
}

/**
 * @param {Channel} channel
 * @param {number[]} levels
 */
function glide(channel, levels, when = context.currentTime) {
  levels.forEach((level, side) => {
    if (level !== channel.levels[side]) {
      channel.gains[side].setTargetAtTime(level / RANGE, when, GLIDE);
    }
  });
  channel.levels = levels;
}

/**
 * @param {number} clip
 * @param {number} left
 * @param {number} right
 * @param {number} delay
 */
export function playClip(clip, left, right, delay) {
  if (!context || playing >= MOST_PLAYING) return;
  playing += 1;
  start(clip, [left, right], context.currentTime + delay).source.onended = () => (playing -= 1);
}

/**
 * @param {number | undefined} clip
 * @param {number} beat
 * @param {number} gain
 */
export function setMusic(clip, beat, gain) {
  if (!context) return;
  if (clip !== music?.clip) {
    let when = context.currentTime;
    if (music) {
      const played = Math.max(0, when - music.start);
      const place = played % (music.channel.source.buffer?.duration ?? 1);
      when = music.start + played - place + Math.ceil(place / music.beat) * music.beat;
      glide(music.channel, [0, 0], when);
      music.channel.source.stop(when + 10 * GLIDE);
    }
    music = clip
      ? { clip, beat, start: when, channel: start(clip, [gain, gain], when, true) }
      : undefined;
  }
  if (music) glide(music.channel, [gain, gain]);
}

/**
 * @param {number} clip
 * @param {number} left
 * @param {number} right
 * @param {number} speed
 */
export function setRolling(clip, left, right, speed) {
  if (!context) return;
  rolling ??= start(clip, [0, 0], 0, true);
  glide(rolling, [left, right]);
  rolling.source.playbackRate.value = speed;
}
