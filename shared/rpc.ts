import { createBirpc, type BirpcReturn } from "birpc";
import { describeError, UserError } from "./user-error.ts";

/** A two-way pipe for plain data and typed arrays: a message port, a WebSocket or a child process. */
export interface Channel {
  send(message: unknown): void;
  onMessage(listener: (message: unknown) => void): void;
  /** Fires once, when either end closes or dies. */
  onClose(listener: () => void): void;
  close(): void;
}

export type Remote<Calls extends object> = BirpcReturn<Calls, object>;

/**
 * Answers the other end's calls with `local`, and returns its functions. A failure arrives as a UserError
 * with its message. When the channel closes, every open call fails with `closedMessage`.
 */
export function connect<Calls extends object>(
  channel: Channel,
  local: object,
  closedMessage: string,
): Remote<Calls> {
  const remote = createBirpc<Calls, object>(local, {
    post: (message) => channel.send(message),
    on: (listener) => channel.onMessage(listener),
    // Errors cross as text, because not every channel can carry an Error.
    serialize: (message: { e?: unknown }) =>
      message.e ? { ...message, e: describeError(message.e) } : message,
    deserialize: (message: { e?: string }) =>
      message.e ? { ...message, e: new UserError(message.e) } : message,
    timeout: -1,
  });
  channel.onClose(() => remote.$close(new UserError(closedMessage)));
  return remote;
}
