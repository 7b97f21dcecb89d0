// Tracks a video, drops tracks of under a second, and prints how far each object moved.
//   node distance-moved.mjs VIDEO [MODEL]
import { ALL_FRAMES, centre, openProject } from "trackbench";

const [path = "", model] = process.argv.slice(2);
const project = await openProject(null);
try {
  const { key: video } = await project.addVideo({ path });
  await project.autoTrack({ video, model });
  const fps = project.records.get("video", video)?.fps ?? 1;

  for (const { key, id } of project.records.all("track")) {
    const points = (await project.boxesOf(key)).map(centre);
    if (points.length < fps) {
      await project.edit({ type: "delete", tracks: [key], range: ALL_FRAMES });
      continue;
    }
    const steps = points
      .slice(1)
      .map(({ x, y }, index) => Math.hypot(x - points[index].x, y - points[index].y));
    console.log(`Track ${id}: ${Math.round(steps.reduce((sum, step) => sum + step, 0))} pixels`);
  }
  await project.exportFiles({ format: "mot-results", out: "tracks.txt", force: false });
} finally {
  await project.close();
}
