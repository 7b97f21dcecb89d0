import { extname } from "node:path";
import { padded } from "../../shared/formats/rows/numbers.ts";

/** The files of a folder that count as frames: lower case, with no dot. */
export const IMAGE_EXTENSIONS = ["jpg", "jpeg", "png", "bmp", "webp", "tif", "tiff", "pgm", "ppm"];

/** For finding and choosing files only: a video is opened by its contents. */
export const VIDEO_EXTENSIONS =
  "mp4 m4v mov mkv webm avi ts mts m2ts mpg mpeg vob wmv asf flv 3gp ogv mxf dv gif mjpeg mjpg h264 264 h265 hevc y4m".split(
    " ",
  );

export const extensionOf = (name: string): string => extname(name).slice(1).toLowerCase();
export const isImageName = (name: string): boolean => IMAGE_EXTENSIONS.includes(extensionOf(name));
export const isVideoName = (name: string): boolean => VIDEO_EXTENSIONS.includes(extensionOf(name));
export const withoutExtension = (name: string): string => name.slice(0, name.length - extname(name).length);

/** 000007.png and so on. */
export const imageName = (frame: number, extension: string): string => `${padded(frame)}.${extension}`;
