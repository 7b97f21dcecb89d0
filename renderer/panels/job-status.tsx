import { Square } from "lucide-react";
import { useRef } from "react";
import type { Job } from "../../shared/contract.ts";
import { cancelJob } from "../commands/cancel-job.ts";
import { CommandButton } from "../controls/command-button.tsx";
import { formatTime } from "../state/playhead.ts";
import { useApp } from "../state/store.ts";

/** Speed is left unsaid until it has been watched this long. */
const SETTLE_SECONDS = 1;

function Pace({ job: { done, total, unit } }: { job: Job }) {
  const start = useRef({ done, time: performance.now() }).current;
  const seconds = (performance.now() - start.time) / 1000;
  const rate = (done - start.done) / seconds;
  if (seconds < SETTLE_SECONDS || rate <= 0) return null;
  const speed =
    unit === "bytes" ? `${(rate / 1e6).toFixed(1)} MB/s` : `${rate.toFixed(rate < 10 ? 1 : 0)} ${unit}/s`;
  return (
    <span className="quiet">
      {speed}
      {total > 0 && ` · ${formatTime((total - done) / rate, 0)} left`}
    </span>
  );
}

export function JobStatus() {
  const job = useApp((state) => state.job);
  if (!job) return null;
  return (
    <div className="job" role="group" aria-label={job.title}>
      <div className="grow">
        <div className="job-words">
          <span className="truncate">{job.stage}</span>
          <Pace key={job.stage} job={job} />
        </div>
        <progress
          aria-label={job.title}
          max={job.total || undefined}
          value={job.total > 0 ? job.done : undefined}
        />
      </div>
      <CommandButton command={cancelJob} icon={Square} className="outlined">
        Stop
      </CommandButton>
    </div>
  );
}
