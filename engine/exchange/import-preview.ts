import type { FramePreview, ImportPreview, Reading } from "../../shared/calls/exchange.ts";
import { UserError } from "../../shared/user-error.ts";
import type { EngineParts } from "../engine-parts.ts";
import { planImport, type Plan } from "./plan-import.ts";

/** Enough to see a shift of one pixel in most footage. */
const PICTURE_SIDE = 1280;

const keyOf = ({ path, format, video, likelyVideo, videoFolder, pixelOrigin, frameOffset, scale }: Reading) =>
  JSON.stringify([path, format, video, likelyVideo, videoFolder, pixelOrigin, frameOffset, scale]);

/** Holds the import that the user is looking at, so that it is read only once. */
export class Previewer {
  private held: { key: string; plan: Promise<Plan>; control: AbortController } | null = null;

  constructor(private readonly parts: EngineParts) {}

  async start(reading: Reading): Promise<ImportPreview> {
    const { current: project, decoder } = this.parts;
    this.end();
    const control = new AbortController();
    this.held = { key: keyOf(reading), plan: planImport(project, decoder, reading, control.signal), control };
    const { format, pixelOrigin, notes, steps, targets } = await this.held.plan;
    const parts = steps.map(({ part: { tracks, boxes, extent, ids }, video }) => {
      const { name, frames, width, height, pixelAspect } = video;
      const key = targets.added.has(video) ? null : video.key;
      const present = key === null ? [] : project!.session.file.ofVideo("track", key);
      const colliding = present.filter(({ id }) => ids.has(id)).length;
      return {
        video: { key, name, frames, width, height, pixelAspect },
        tracks,
        boxes,
        extent,
        present: present.length,
        colliding,
      };
    });
    return { format, pixelOrigin, notes, parts };
  }

  async frame(index: number, frame: number): Promise<FramePreview> {
    const plan = await this.held?.plan;
    const step = plan?.steps[index];
    if (!step) throw new UserError("That import is no longer being previewed.");
    const { part, video } = step;
    const boxes = part.boxesAt(frame);
    if (video.path === null) return { picture: null, boxes };
    const path = plan.targets.added.has(video)
      ? video.path
      : await this.parts.project().files.locate(video.key);
    const { width, height } = video;
    const share = Math.min(1, PICTURE_SIDE / Math.max(width, height));
    const size = { width: Math.round(width * share), height: Math.round(height * share) };
    const pictures = await this.parts.decoder.crops(path, [{ frame, x: 0, y: 0, width, height }], size);
    return { picture: pictures?.[0] ?? null, boxes };
  }

  /** The plan that was previewed for this reading, if any. It stays held, in case the import is refused. */
  planFor(reading: Reading): Promise<Plan> | undefined {
    return this.held?.key === keyOf(reading) ? this.held.plan : undefined;
  }

  end(): void {
    this.held?.control.abort();
    this.held?.plan.then(
      (plan) => plan.close(),
      () => undefined,
    );
    this.held = null;
  }
}
