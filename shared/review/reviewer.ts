import { LRUCache } from "lru-cache";
import type { Queue } from "../calls/review.ts";
import { markedFrames, type ProjectState } from "../project/record-set.ts";
import type { Track, Video } from "../project/records.ts";
import { intersect } from "../range.ts";
import { doubtOf } from "./cards/card.ts";
import { ColourBook } from "./scene/colour-book.ts";
import type { Doubt } from "./doubt.ts";
import { relinkCard } from "./cards/identity-cards.ts";
import type { Networks } from "./cues/network.ts";
import fitted from "./cues/networks.json" with { type: "json" };
import type { Context } from "./cards/plan-link.ts";
import { allowed, rank, type Ranked } from "./cards/rank.ts";
import { rankCounts } from "./cards/roster-cards.ts";
import type { Setting } from "./scene/scene.ts";
import { saidOf, stretchesOf } from "./scene/stretches.ts";
import { studyOf, suspicionsOf, type Study } from "./suspicions/study.ts";
import type { Link, Suspicion } from "./suspicions/suspicion.ts";
import { Verdicts } from "./suspicions/verdicts.ts";
import type { Work } from "./work.ts";

/** A study takes about 2 KB a glimpse. With one at hand, an answer that changes no track costs next to nothing. */
const KEPT_GLIMPSES = 40_000;

interface Examined {
  suspicions: Suspicion[];
  tracks: Track[];
}

export const contextOf = (project: ProjectState, video: Video): Context => ({
  records: project,
  read: project.read,
  video,
});

/** Finds one video's doubts. It remembers each stretch, so that after an edit it examines only those that changed. */
export class Reviewer {
  private readonly examined = new Map<number, { state: string; colours: number; suspicions: Suspicion[] }>();
  private readonly studies = new LRUCache<string, Study>({
    maxSize: KEPT_GLIMPSES,
    sizeCalculation: ({ scene }) => scene.looks.reduce((sum, look) => sum + look.length + 1, 0),
  });

  constructor(
    readonly colours = new ColourBook(),
    private readonly networks: Networks = fitted,
  ) {}

  settingOf(project: ProjectState, video: Video): Setting {
    const regions = project.ofVideo("region", video.key);
    return { video, read: project.read, regions, coloursOf: this.colours.get };
  }

  /**
   * Each stretch's suspicions, with the tracks that their lanes stand for. The project must not change meanwhile.
   * Once `hasTime` says no, stretches that would need work are left for a later call; `share` is that of those up to date.
   */
  *examineAll(
    project: ProjectState,
    video: Video,
    hasTime = () => true,
  ): Work<{ all: Examined[]; share: number }> {
    const setting = this.settingOf(project, video);
    const [decisions, answers] = [
      project.ofVideo("decision", video.key),
      project.ofVideo("answer", video.key),
    ];
    const all: Examined[] = [];
    let current = 0;
    const stretches = stretchesOf(video, project.ofVideo("track", video.key));
    for (const stretch of stretches) {
      const { core, range, tracks, content } = stretch;
      const said = { decisions: saidOf(decisions, range), answers: saidOf(answers, range) };
      const boxes = JSON.stringify([content, range, video.fps, video.width, video.height, setting.regions]);
      const state = `${boxes} ${[...said.decisions, ...said.answers]
        .map(({ key }) => key)
        .sort()
        .join()}`;
      const colours = this.colours.countIn(range);
      let known = this.examined.get(core.first);
      // Colours come in parts, and a stretch is examined again only for the last.
      const isStale =
        known?.state !== state ||
        (known.colours !== colours && intersect(this.colours.awaited, [range]).length === 0);
      if (isStale && hasTime()) {
        const seen = `${boxes} ${colours}`;
        const study = this.studies.get(seen) ?? (yield* studyOf(stretch, setting, this.networks));
        this.studies.set(seen, study);
        const verdicts = new Verdicts(study.scene, project.read, said.decisions, said.answers);
        known = { state, colours, suspicions: yield* suspicionsOf(study, verdicts, this.networks) };
        this.examined.set(core.first, known);
      }
      if (known?.state !== state) continue;
      all.push({ suspicions: known.suspicions, tracks });
      if (known.colours === colours) current++;
      yield;
    }
    return { all, share: stretches.length === 0 ? 1 : current / stretches.length };
  }

  /** Every doubt, most doubtful first. */
  *rank(
    project: ProjectState,
    video: Video,
    hasTime?: () => boolean,
  ): Work<{ ranked: Ranked[]; share: number }> {
    const context = contextOf(project, video);
    const checked = markedFrames(project, video.key, "checked");
    const ranked: Ranked[] = [];
    const taught: { link: Link; tracks: Track[] }[] = [];
    const { all, share } = yield* this.examineAll(project, video, hasTime);
    for (const { suspicions, tracks } of all) {
      for (const suspicion of allowed(suspicions, tracks, checked)) {
        ranked.push(rank(suspicion, tracks, context));
        if (suspicion.kind === "identity" && suspicion.taught)
          taught.push({ link: suspicion.links[0]!, tracks });
      }
      yield;
    }
    taught.sort((a, b) => b.link.likelihood - a.link.likelihood);
    const relink = taught
      .slice(0, 1)
      .map(({ link }) => ({ score: 1, frame: link.to.box.frame, card: () => relinkCard(taught, context) }));
    return {
      ranked: [...relink, ...ranked, ...rankCounts(context, checked)].sort((a, b) => b.score - a.score),
      share,
    };
  }

  *queue(project: ProjectState, video: Video, limit: number, hasTime?: () => boolean): Work<Queue> {
    const { ranked, share } = yield* this.rank(project, video, hasTime);
    const doubts: Doubt[] = [];
    for (const { card, score } of ranked.slice(0, limit)) {
      doubts.push(doubtOf(card(), score, contextOf(project, video)));
      yield;
    }
    return { doubts, total: ranked.length, looked: share };
  }
}
