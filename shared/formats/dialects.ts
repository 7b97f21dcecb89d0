/** A kind of delimited file with one box to a line. */
export interface Dialect {
  /** A line of it in words, for messages. */
  shape: string;
  /** In the order of a file with no header. `headers` are in lower case, letters and digits only, likeliest first. */
  fields: { name: string; headers: string[] }[];
  /** How many of the first fields every line has. */
  required: number;
}

const field = (name: string, headers: string) => ({ name, headers: headers.split(" ") });

export const MOT: Dialect = {
  shape: "frame,id,left,top,width,height",
  fields: [
    field("frame", "frame frameid framenumber frameno framenum frameidx frameindex fn"),
    field("ID", "trackid trackerid objectid objid targetid identity track id"),
    field("left", "bbleft bboxleft left xmin x1 bboxx x"),
    field("top", "bbtop bboxtop top ymin y1 bboxy y"),
    field("width", "bbwidth bboxwidth width bboxw w"),
    field("height", "bbheight bboxheight height bboxh h"),
    field("flag or confidence", "flag notignored consider active conf confidence score"),
    field("class", "class classid cls category categoryid"),
    field("visibility", "visibility vis visibilityratio"),
    field("last world coordinate", "z"),
  ],
  required: 6,
};

/** Headers of the far corner or the centre, which would pass for a size or a near corner unnoticed. */
export const OTHER_GEOMETRY =
  /^(bb|bbox)?(x2|y2|xmax|ymax|right|bottom|c[xy]|[xy]c|[xy]cent(er|re)|cent(er|re)[xy])$/;
