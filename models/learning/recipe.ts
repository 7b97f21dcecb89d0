/** How a model is trained. Pixels are the network's. */
export const RECIPE = {
  /** Videos are scaled so that the median object has this √(width × height). Larger places boxes better, and is slower. */
  objectSide: 50,
  /** They are scaled further where the smallest tenth of the objects would fall below this. */
  smallObjectSide: 28,
  /** Large videos are scaled down for speed, but not so far that the median object falls below this. */
  leastObjectSide: 18,

  /** Pixels of whole frames and of mosaics that the trunk is run on. More fits the labelled frames less closely, and is slower. */
  wholePixels: 4e6,
  mosaicPixels: 7e6,
  /** The greatest change of size and of contrast in a view, as a factor. */
  zoom: 1.25,
  contrast: 1.25,

  /** The hidden layer's channels. */
  width: 128,
  /** The share of the features that is hidden from each cell. More copes better with new surroundings, and fits boxes less closely. */
  dropout: 0.45,
  steps: 240,
  /** The share of the steps for which one frame is left out, to be scored. */
  leftOutShare: 0.6,
  learningRate: 4e-3,
  weightDecay: 0.3,
  warmUpSteps: 20,
  /** The cells of a batch: at centres, around them, anywhere, and where the model is most wrong. */
  batch: { centres: 128, near: 768, anywhere: 320, hard: 320 },
};
