import type { Size } from "../../../shared/box.ts";
import type { StagePicture } from "../../../shared/video.ts";
import { Converter } from "../ffmpeg/converter.ts";
import { share, type Decoded } from "../ffmpeg/decoded.ts";
import { refuseMissingFrame, type Cursor, type Footage } from "../footage.ts";
import { FrameWindow } from "./frame-window.ts";

/** A longer move is a jump, which says nothing about the way that the user is going. */
const LONGEST_STEP = 30;
/** After this long on one frame, both of its sides are made ready. */
const REST_MS = 150;

interface Request {
  frame: number;
  resolve(decoded: Decoded | null): void;
  reject(error: unknown): void;
}

/** The largest size of the picture's proportions that fits, and no larger than the picture. */
function fitted(picture: Size, fit: Size): Size {
  const scale = Math.min(fit.width / picture.width, fit.height / picture.height);
  if (scale >= 1) return { width: picture.width, height: picture.height };
  // FFmpeg scales to an even size about four times as fast.
  const side = (length: number, most: number) =>
    Math.max(1, Math.min(2 * Math.round((length * scale) / 2), most & ~1));
  return { width: side(picture.width, fit.width), height: side(picture.height, fit.height) };
}

/** Serves the stage: the frame asked for first, and then those that will be asked for next. */
export class Viewer {
  private readonly cursor: Cursor;
  private readonly converter = new Converter();
  private readonly window: FrameWindow;
  /** The latest request, for as long as its frame has yet to be decoded. */
  private waiting: Request | null = null;
  private direction = 0;
  private resting = false;
  private restTimer?: NodeJS.Timeout;
  /** The frames being decoded ahead of need. */
  private run: { next: number; last: number } | null = null;
  private working: Promise<void> | null = null;
  private closed = false;

  constructor(readonly footage: Footage) {
    this.cursor = footage.openCursor();
    this.window = new FrameWindow(footage.info);
  }

  /** Null where a later request came before the frame was decoded. */
  async picture(frame: number, fit: Size): Promise<StagePicture | null> {
    refuseMissingFrame(frame, this.footage, this.footage.exact);
    const size = fitted(this.footage.info, fit);
    this.moveTo(frame, size);
    const kept = this.window.get(frame);
    const coming = kept
      ? share(kept)
      : new Promise<Decoded | null>((resolve, reject) => (this.waiting = { frame, resolve, reject }));
    this.wake();
    const decoded = await coming;
    if (!decoded) return null;
    return {
      frame,
      ...(await this.converter.stagePicture(decoded, size).finally(() => decoded.pixels.free())),
    };
  }

  async close(): Promise<void> {
    this.closed = true;
    clearTimeout(this.restTimer);
    this.answer(null);
    await this.working;
    this.cursor.close();
    await this.window.close();
    await this.converter.close();
  }

  private moveTo(frame: number, size: Size): void {
    this.answer(null);
    const step = frame - this.window.frame;
    const direction = Math.abs(step) > LONGEST_STEP ? 0 : Math.sign(step);
    if (step !== 0) {
      if (direction === 0 || direction !== this.direction || this.resting) this.run = null;
      this.direction = direction;
    }
    this.window.moveTo(frame, size);
    this.resting = false;
    clearTimeout(this.restTimer);
    this.restTimer = setTimeout(() => {
      this.resting = true;
      this.wake();
    }, REST_MS);
  }

  private answer(decoded: Decoded | null): void {
    this.waiting?.resolve(decoded);
    this.waiting = null;
  }

  private wake(): void {
    this.working ??= Promise.resolve().then(() => this.work());
  }

  private async work(): Promise<void> {
    for (let frame = this.nextFrame(); frame !== null; frame = this.nextFrame()) {
      try {
        const decoded = await this.cursor.decode(frame, () => this.nextFrame() !== frame);
        if (!decoded) continue;
        const kept = await this.window.add(frame, decoded);
        if (this.waiting?.frame === frame && this.window.get(frame)) this.answer(kept);
        else kept.pixels.free();
        if (this.run?.next === frame) this.run.next++;
      } catch (error) {
        // A frame that fails ahead of need is left until it is asked for.
        this.run = null;
        if (this.waiting?.frame === frame) {
          this.waiting.reject(error);
          this.waiting = null;
        }
        if (!this.waiting) break;
      }
    }
    this.working = null;
  }

  private nextFrame(): number | null {
    if (this.closed) return null;
    const { waiting, run, window } = this;
    const goesOn = run && run.next <= run.last && window.covers(run.next);
    if (goesOn && (!waiting || (waiting.frame >= run.next && waiting.frame <= run.last))) return run.next;
    this.run = this.planRun();
    return this.run?.next ?? null;
  }

  private planRun() {
    const { window, footage, direction, resting } = this;
    // Frames can only be decoded forward, so those behind are decoded in runs that end where they are needed.
    const runUpTo = (last: number) => {
      let next = Math.max(footage.startOf(last), window.first);
      while (next < last && window.get(next)) next++;
      return { next, last };
    };
    if (this.waiting)
      return direction < 0 ? runUpTo(window.frame) : { next: window.frame, last: window.frame };

    const ahead = direction > 0 || resting ? window.gapAhead() : null;
    if (ahead) return { next: ahead, last: ahead };
    const behind = direction < 0 || resting ? window.gapBehind(direction < 0) : null;
    return behind && footage.exact ? runUpTo(behind) : null;
  }
}
