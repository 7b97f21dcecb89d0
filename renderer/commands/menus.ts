import { addLabel } from "./add-label.ts";
import { addNote } from "./add-note.ts";
import { addImageFolder, addVideoFile } from "./add-video.ts";
import { acceptFix, leaveUnchanged, pickFixes } from "./answer-doubt.ts";
import { assignIdentities } from "./assign-identity.ts";
import { autoTrack, retrackRange } from "./auto-track.ts";
import { cancelJob } from "./cancel-job.ts";
import { cancel } from "./cancel.ts";
import { markChecked } from "./check.ts";
import { chooseReference } from "./choose-reference.ts";
import { closeProject } from "./close-project.ts";
import { clickToBox, tightenBox } from "./click-to-box.ts";
import type { Command } from "./command.ts";
import { deleteBox, deleteFromHere, deleteTracks, deleteUpToHere } from "./delete.ts";
import { drawArena, drawIgnoredRegion } from "./draw-region.ts";
import { dropPoorTracks } from "./drop-poor-tracks.ts";
import { editRoster } from "./edit-roster.ts";
import { exportTracks } from "./export.ts";
import { fillGap } from "./fill-gap.ts";
import { toggleIgnore, toggleOccluded } from "./flag.ts";
import { findTrack, goToFrame } from "./focus-field.ts";
import { followBackward, followForward, followGap, followWithOptions, retrack } from "./follow.ts";
import { nextDoubt, previousDoubt } from "./go-to-doubt.ts";
import { goToEnd, goToStart } from "./go-to-end.ts";
import { nextKeyframe, previousKeyframe } from "./go-to-keyframe.ts";
import { help } from "./help.ts";
import { showAll, toggleHidden } from "./hide.ts";
import { importFile, importFolder } from "./import-tracks.ts";
import { keyframe } from "./keyframe.ts";
import { completeAndNext, showLearning } from "./learn.ts";
import { locateVideo } from "./locate-video.ts";
import { toggleLock } from "./lock.ts";
import { showLookAlikes, showSimilarity } from "./look-alikes.ts";
import { manageModels } from "./manage-models.ts";
import { markComplete } from "./mark-complete.ts";
import { endRange, startRange } from "./mark-range.ts";
import { merge } from "./merge.ts";
import { newTrack } from "./new-track.ts";
import { nextTrack, previousTrack } from "./next-track.ts";
import { nextUnchecked, previousUnchecked } from "./next-unchecked.ts";
import { nudges } from "./nudge.ts";
import { openFile, openFolder } from "./open.ts";
import { outside } from "./outside.ts";
import { palette } from "./palette.ts";
import { play } from "./play.ts";
import { redraw } from "./redraw.ts";
import { removeVideo } from "./remove-video.ts";
import { saveCopy } from "./save-copy.ts";
import { setId } from "./set-id.ts";
import { faster, slower } from "./speed.ts";
import { split } from "./split.ts";
import { spotCheck, spotIsRight, spotIsWrong } from "./spot-check.ts";
import { jumpBack, jumpForward, stepBack, stepForward } from "./step.ts";
import { swap } from "./swap.ts";
import { trySample } from "./try-sample.ts";
import { redo, undo } from "./undo.ts";
import {
  toggleCropStrip,
  toggleDimming,
  toggleFollowing,
  toggleNearPlayhead,
  toggleRetracking,
  toggleTrails,
} from "./view-switches.ts";
import { fitPicture, zoomIn, zoomOut, zoomToSelection } from "./zoom-stage.ts";
import { timelineIn, timelineOut, wholeTimeline } from "./zoom-timeline.ts";

/** The one list that menus, palette, help sheet and keys are made from. Each inner list is a group. */
export const MENUS: Record<string, Command[][]> = {
  File: [
    [openFile, openFolder, trySample],
    [addVideoFile, addImageFolder, locateVideo, removeVideo],
    [importFile, importFolder, exportTracks, saveCopy],
    [closeProject],
  ],
  Edit: [
    [undo, redo],
    [newTrack, clickToBox, redraw, tightenBox, keyframe, fillGap, outside],
    [toggleOccluded, toggleIgnore],
    [deleteBox, deleteFromHere, deleteUpToHere, deleteTracks],
    nudges,
  ],
  Track: [
    [autoTrack, retrackRange, showLearning, cancelJob, manageModels],
    [followForward, followBackward, followWithOptions, retrack, followGap, toggleRetracking],
    [swap, split, merge, setId],
    [toggleLock, toggleHidden, showAll, markChecked, dropPoorTracks],
  ],
  Review: [
    [nextDoubt, previousDoubt, acceptFix, leaveUnchanged],
    [showLookAlikes, showSimilarity],
    [spotCheck, spotIsRight, spotIsWrong, chooseReference],
    pickFixes,
  ],
  Video: [
    [markComplete, completeAndNext, addNote, addLabel],
    [drawArena, drawIgnoredRegion],
    [editRoster, ...assignIdentities],
  ],
  Go: [
    [play, slower, faster],
    [
      stepBack,
      stepForward,
      jumpBack,
      jumpForward,
      previousKeyframe,
      nextKeyframe,
      goToStart,
      goToEnd,
      goToFrame,
    ],
    [nextTrack, previousTrack, nextUnchecked, previousUnchecked, findTrack],
    [startRange, endRange, cancel],
  ],
  View: [
    [zoomIn, zoomOut, fitPicture, zoomToSelection, toggleFollowing],
    [toggleTrails, toggleDimming],
    [timelineIn, timelineOut, wholeTimeline, toggleNearPlayhead, toggleCropStrip],
  ],
  Help: [[palette, help]],
};

export const COMMANDS = Object.values(MENUS).flat(2);
