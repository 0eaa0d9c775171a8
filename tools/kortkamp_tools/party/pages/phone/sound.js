// The firmware's tunes, and a buzz with each that is more than a click.

let audio = null;
let voice = null;

// Browsers allow sound and vibration only after a touch.
export function wakeSound() {
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume();
}

// A tune has hertz, then milliseconds, for each note. A new one cuts off the last, as on a board.
export function sound(tune, volume) {
  if (!volume || !audio) return;
  const length = tune.reduce((sum, number, at) => sum + (at % 2) * number, 0);
  if (length > 20) navigator.vibrate?.(Math.min(length, 250) / 2);
  if (audio.state !== "running") return;
  voice?.stop();
  voice = new OscillatorNode(audio, { type: "triangle" });
  voice.connect(new GainNode(audio, { gain: 0.12 * volume })).connect(audio.destination);
  let time = audio.currentTime;
  for (let at = 0; at < tune.length; at += 2) {
    voice.frequency.setValueAtTime(tune[at], time);
    time += tune[at + 1] / 1000;
  }
  voice.start();
  voice.stop(time);
}
