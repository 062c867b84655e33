// The two things that every sound is made of: a tone that dies away, and a breath of noise.

const NOISE_SECONDS = 1;
const SILENT = 0.001; // of a sound's peak

let noise;

export const between = (least, most) => least + Math.random() * (most - least);

function fading(out, at, { level, rise = 0.001, length }) {
  const node = new GainNode(out.context, { gain: 0 });
  node.gain.setValueAtTime(0, at);
  node.gain.linearRampToValueAtTime(level, at + rise);
  node.gain.exponentialRampToValueAtTime(level * SILENT, at + length);
  node.connect(out);
  return node;
}

export function tone(out, at, { pitch, type = "sine", ...shape }) {
  const source = new OscillatorNode(out.context, { frequency: pitch, type });
  source.connect(fading(out, at, shape));
  source.start(at);
  source.stop(at + shape.length);
}

function whiteNoise(context) {
  const { sampleRate } = context;
  const buffer = context.createBuffer(1, NOISE_SECONDS * sampleRate, sampleRate);
  const samples = buffer.getChannelData(0);
  for (let index = 0; index < samples.length; index++) samples[index] = between(-1, 1);
  return buffer;
}

// A band of noise around `pitch`, which slides `to` another.
export function hiss(out, at, { pitch, to = pitch, narrowness = 1, ...shape }) {
  noise ??= whiteNoise(out.context);
  const source = new AudioBufferSourceNode(out.context, { buffer: noise });
  const band = new BiquadFilterNode(out.context, { type: "bandpass", Q: narrowness });
  band.frequency.setValueAtTime(pitch, at);
  band.frequency.exponentialRampToValueAtTime(to, at + shape.length);
  // Cloth swallows the highest part, which is also what tires the ear.
  const cloth = new BiquadFilterNode(out.context, { type: "lowpass", frequency: 7500 });
  source
    .connect(band)
    .connect(cloth)
    .connect(fading(out, at, shape));
  source.start(at, between(0, NOISE_SECONDS - shape.length), shape.length);
}
