export const HEADER_WIDTH = 148;
export const RIGHT_MARGIN = 6;
export const RULER_HEIGHT = 24;
export const LANE_HEIGHT = 20;
export const DOUBT_RADIUS = 7;
