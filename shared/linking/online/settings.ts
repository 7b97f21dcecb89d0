/** Where the authors of FairMOT and of CSTrack run the same tracker differently. */
export interface OnlineSettings {
  /** Only detections above this score are tracked. */
  threshold: number;
  /** Whether the tracks of the first frame show at once. All others show from their second frame. */
  trustsFirstFrame: boolean;
}
