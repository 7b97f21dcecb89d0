/** A kind of delimited file with one box to a line. */
export interface Dialect {
  /** A line of it in words, for messages. */
  shape: string;
  /** In the order of a file with no header. `headers` are in lower case, letters and digits only, likeliest first. */
  fields: { name: string; headers: string[]; text?: boolean }[];
  /** How many of the first fields every line has. */
  required: number;
  /** Whether the other fields may be empty, and a line may have more cells than fields. */
  ragged?: boolean;
}

const field = (name: string, headers: string) => ({ name, headers: headers.split(" ") });
const text = (name: string, headers: string) => ({ ...field(name, headers), text: true });
const unnamed = (name: string) => ({ name, headers: [] });

const FRAME = field("frame", "frame frameid framenumber frameno framenum frameidx frameindex fn");
const ID = field("ID", "trackid trackerid objectid objid targetid identity track id");
const LEFT = field("left", "bbleft bboxleft left xmin x1 xtl tlx bboxx x");
const TOP = field("top", "bbtop bboxtop top ymin y1 ytl tly bboxy y");
const WIDTH = field("width", "bbwidth bboxwidth width bboxw w");
const HEIGHT = field("height", "bbheight bboxheight height bboxh h");
const RIGHT = field("right", "bbright bboxright right xmax x2 xbr brx");
const BOTTOM = field("bottom", "bbbottom bboxbottom bottom ymax y2 ybr bry");
const LABEL = text("label", "label classname cname labelname type species category class name");
const SCORE = field("confidence", "score confidence conf");
const VISIBILITY = field("visibility", "visibility vis visibilityratio");

export const MOT: Dialect = {
  shape: "frame,id,left,top,width,height",
  fields: [
    ...[FRAME, ID, LEFT, TOP, WIDTH, HEIGHT],
    field("flag or confidence", "flag notignored consider active conf confidence score"),
    field("class", "class classid cls category categoryid"),
    VISIBILITY,
    field("last world coordinate", "z"),
  ],
  required: 6,
};

export const DARKLABEL: Dialect = {
  shape: "frame,label,id,left,top,width,height",
  fields: [FRAME, LABEL, ID, LEFT, TOP, WIDTH, HEIGHT],
  required: 7,
};

export const KITTI: Dialect = {
  shape: "frame id type truncated occluded alpha left top right bottom",
  fields: [
    ...[FRAME, ID, LABEL],
    field("truncated", "truncated truncation"),
    field("occluded", "occluded occlusion"),
    field("alpha", "alpha"),
    ...[LEFT, TOP, RIGHT, BOTTOM],
    ...["height", "width", "length", "x", "y", "z", "rotation"].map((name) => unnamed(`3D ${name}`)),
    SCORE,
  ],
  required: 10,
};

/** Its header is a comment, whose cells do not name the columns one by one. */
export const VIAME: Dialect = {
  shape: "id,image,frame,left,top,right,bottom,confidence,length",
  fields: [
    unnamed("ID"),
    { ...unnamed("image"), text: true },
    ...["frame", "left", "top", "right", "bottom", "confidence", "length"].map(unnamed),
  ],
  required: 7,
  ragged: true,
};

/** What the columns mean differs by the tool, and only the values tell. */
export const YOLO: Dialect = {
  shape: "class centre-x centre-y width height id",
  fields: [
    field("class", "class"),
    ...["centre", "centre", "size", "size", "ID or confidence", "ID", "polygon"].map(unnamed),
  ],
  required: 5,
  ragged: true,
};

const csv = (shape: string, extent: Dialect["fields"]): Dialect => ({
  shape,
  fields: [
    ...[FRAME, ID, LEFT, TOP, ...extent, SCORE, VISIBILITY],
    field("MOT class", "motclass"),
    LABEL,
    text("ignore", "ignore ignored"),
    text("occluded", "occluded"),
    text("video", "video videoname sequence"),
    text("time", "time timestamp times timeseconds seconds timems"),
  ],
  required: 6,
  ragged: true,
});

/** These two are read by their header. */
export const CSV = csv("frame,id,x,y,width,height", [WIDTH, HEIGHT]);
export const CSV_OF_CORNERS = csv("frame,id,x1,y1,x2,y2", [RIGHT, BOTTOM]);

/** Headers of the far corner or the centre, which would pass for a size or a near corner unnoticed. */
export const OTHER_GEOMETRY =
  /^(bb|bbox)?(x2|y2|xmax|ymax|right|bottom|c[xy]|[xy]c|[xy]cent(er|re)|cent(er|re)[xy])$/;
