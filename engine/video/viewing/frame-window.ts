import { area, type Size } from "../../../shared/box.ts";
import type { VideoInfo } from "../../../shared/video.ts";
import { Converter } from "../ffmpeg/converter.ts";
import { bytesOf, NO_TURN, share, type Decoded } from "../ffmpeg/decoded.ts";

/** About 80 frames of 1080p: more than a usual group of pictures. */
const WINDOW_BYTES = 240 * 2 ** 20;
/** Small frames would otherwise be decoded by the thousand for one step back. */
const MOST_FRAMES = 150;
/** Half a second, which covers a seek when the user turns round. */
const MOST_AHEAD = 16;
/** Larger frames are kept near the size shown, or too few would fit to step backward smoothly. */
const LARGEST_KEPT_WHOLE = 2048 * 1152;
/** The scales that they are kept at: few, because a change of scale means decoding them again. */
const SCALES = [1 / 3, 1 / 2, 2 / 3];

/** The decoded frames around the one shown, in their compact form, within a fixed number of bytes. */
export class FrameWindow {
  /** The frame shown. */
  frame = -Infinity;
  private readonly kept = new Map<number, Decoded>();
  private readonly converter = new Converter();
  private scale = 1;
  private capacity = 1;

  constructor(private readonly info: VideoInfo) {}

  private get ahead(): number {
    return Math.min(MOST_AHEAD, Math.floor(this.capacity / 4));
  }

  private get behind(): number {
    return this.capacity - this.ahead - 1;
  }

  get first(): number {
    return Math.max(1, this.frame - this.behind);
  }

  covers = (frame: number): boolean => frame >= this.first && frame <= this.frame + this.ahead;

  get = (frame: number): Decoded | undefined => this.kept.get(frame);

  moveTo(frame: number, shown: Size): void {
    this.frame = frame;
    const scales = area(this.info) > LARGEST_KEPT_WHOLE ? SCALES : [];
    const scale = scales.find((share) => share * this.info.width >= shown.width) ?? 1;
    if (scale === this.scale) return;
    this.scale = scale;
    this.clear();
  }

  /** Takes the frame over, and gives a hold on it as it is kept. */
  async add(frame: number, decoded: Decoded): Promise<Decoded> {
    const { scale } = this;
    const compact = scale < 1 ? await this.reduce(decoded, scale) : decoded;
    if (scale !== this.scale) return compact;

    this.capacity = Math.max(1, Math.min(MOST_FRAMES, Math.floor(WINDOW_BYTES / bytesOf(compact))));
    this.drop(frame);
    this.kept.set(frame, share(compact));
    const distance = (other: number) => Math.max(this.first - other, other - this.frame - this.ahead);
    while (this.kept.size > this.capacity)
      this.drop([...this.kept.keys()].reduce((a, b) => (distance(a) > distance(b) ? a : b)));
    return compact;
  }

  /** The nearest frame after the one shown that should be here and is not. */
  gapAhead(): number | null {
    const last = Math.min(this.frame + this.ahead, this.info.frames);
    for (let frame = this.frame + 1; frame <= last; frame++) if (!this.kept.has(frame)) return frame;
    return null;
  }

  /** The same before it. A gap counts only once it is near, so that filling it takes a long run and few seeks. */
  gapBehind(travelling: boolean): number | null {
    const first = Math.max(1, this.frame - (travelling ? Math.floor(this.behind / 2) : this.ahead));
    for (let frame = this.frame - 1; frame >= first; frame--) if (!this.kept.has(frame)) return frame;
    return null;
  }

  close(): Promise<void> {
    this.clear();
    return this.converter.close();
  }

  private async reduce(decoded: Decoded, scale: number): Promise<Decoded> {
    const even = (length: number) => 2 * Math.ceil((length * scale) / 2);
    const size = { width: even(this.info.width), height: even(this.info.height) };
    const pixels = await this.converter
      .convert(decoded, size, "yuv420p")
      .finally(() => decoded.pixels.free());
    return { pixels, turn: NO_TURN };
  }

  private drop(frame: number): void {
    this.kept.get(frame)?.pixels.free();
    this.kept.delete(frame);
  }

  private clear(): void {
    for (const frame of this.kept.keys()) this.drop(frame);
  }
}
