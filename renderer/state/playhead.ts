import { getState, setState, watch } from "./store.ts";

/** Above this many pictures a second, playing skips frames. Below it, it slows down rather than skip. */
const MOST_PICTURES_PER_SECOND = 32;

export const clamp = (value: number, low: number, high: number): number =>
  Math.max(low, Math.min(value, high));

export function goTo(frame: number): void {
  const { scene } = getState();
  if (scene) setState({ frame: clamp(Math.round(frame), 1, scene.video.frames), playing: false });
}

export function togglePlay(): void {
  const { scene, playing, frame, shown } = getState();
  if (playing) setState({ playing: false, frame: shown?.frame ?? frame });
  else setState({ playing: true, frame: frame === scene?.video.frames ? 1 : frame });
}

/** Advances the frame while `playing` is on, round and round in a spotlight or a selected range. */
export function keepPlaying(): void {
  let [due, request] = [0, 0];
  function tick(now: number) {
    const { scene, playing, frame, shown, speed, spotlight, ...state } = getState();
    const range = spotlight?.loop ?? state.range;
    if (!scene || !playing) return;
    request = requestAnimationFrame(tick);
    const rate = scene.video.fps * speed;
    const stride = Math.ceil(rate / MOST_PICTURES_PER_SECOND);
    const interval = (1000 * stride) / rate;
    // Half a display frame of slack, or a rate that divides the display's would stutter.
    if (now < due - 8 || shown?.frame !== frame) return;
    due = Math.max(due, now - interval) + interval;
    if (range && frame <= range.last && frame + stride > range.last) setState({ frame: range.first });
    else if (frame === scene.video.frames) setState({ playing: false });
    else setState({ frame: Math.min(frame + stride, scene.video.frames) });
  }
  watch(["playing"], ({ playing }) => {
    cancelAnimationFrame(request);
    due = performance.now();
    if (playing) request = requestAnimationFrame(tick);
  });
}

/** Such as 0:21.4, or 1:02:03.4 past the hour. From the mean rate, so only a guide where the rate varies. */
export function formatTime(seconds: number, decimals = 1): string {
  const whole = Math.floor(seconds);
  const two = (part: number) => String(part % 60).padStart(2, "0");
  const minutes = Math.floor(whole / 60);
  const start = minutes >= 60 ? `${Math.floor(minutes / 60)}:${two(minutes)}` : minutes;
  return `${start}:${two(whole)}${decimals > 0 ? `.${Math.floor((seconds - whole) * 10)}` : ""}`;
}
