/** The files of a folder that count as frames: lower case, with no dot. */
export const IMAGE_EXTENSIONS = ["jpg", "jpeg", "png", "bmp", "webp", "tif", "tiff", "pgm", "ppm"];

/** For file choosers only: a video is recognised by its contents. */
export const VIDEO_EXTENSIONS =
  "mp4 m4v mov mkv webm avi ts mts m2ts mpg mpeg vob wmv asf flv 3gp ogv mxf dv gif mjpeg mjpg h264 264 h265 hevc y4m".split(
    " ",
  );

/** 000007.png and so on. */
export const imageName = (frame: number, extension: string): string =>
  `${String(frame).padStart(6, "0")}.${extension}`;
