export interface Renewal {
  /** How many templates are kept beside the first. More remember more looks, and cost a little time. */
  capacity: number;
  /** Frames between updates. Fewer keep up with a changing object, and drift sooner. */
  interval: number;
  /** What is left of the best score after each frame. Less favours later frames. */
  decay: number;
}

/** Above this score, the box is taken to hold the object. */
export const CONFIDENT = 0.5;

/** MixFormer's memory: the most confident frame of each interval, or else the first template again. */
export class OnlineTemplates<Template> {
  readonly online: Template[];
  private best: { template: Template; score: number };
  private frames = 0;

  constructor(
    readonly first: Template,
    private readonly renewal: Renewal,
  ) {
    this.online = [first];
    this.best = { template: first, score: 0 };
  }

  /** Call it after each frame. Returns whether `online` was updated. */
  offer(score: number, cut: () => Template): boolean {
    const { capacity, interval, decay } = this.renewal;
    this.best.score *= decay;
    if (score > CONFIDENT && score > this.best.score) this.best = { template: cut(), score };
    if (++this.frames % interval) return false;
    this.online[(this.frames / interval) % capacity] = this.best.template;
    this.best = { template: this.first, score: 0 };
    return true;
  }
}
