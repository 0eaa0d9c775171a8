// Keeps the screen on in a match. The Wake Lock API needs HTTPS, but a phone also stays awake
// while it shows a live video, as in a call. So this plays one of a single dot.

import { h } from "../common/dom.js";

const canvas = h("canvas", { width: 2, height: 2 });
const video = h("video.awake", { playsinline: "", "aria-hidden": "true" });
let timer = 0;

function frame() {
  canvas.getContext("2d").fillRect(0, 0, 2, 2);
  if (video.paused) video.play().catch(() => {}); // a phone that saves power allows it only after a touch
}

export function stayAwake(wanted) {
  if (Boolean(wanted) === Boolean(timer)) return;
  clearInterval(timer);
  timer = wanted ? setInterval(frame, 1000) : 0;
  if (!wanted) return video.pause();
  canvas.getContext("2d");
  video.muted = true;
  video.srcObject ??= canvas.captureStream();
  document.body.append(video);
  frame();
}

addEventListener("pointerup", () => timer && frame());
