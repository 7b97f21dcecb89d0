/** Why a checkpoint cannot be read, as a clause. Whoever knows the file's name makes it a message. */
export class Unreadable extends Error {}
