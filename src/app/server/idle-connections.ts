import type { Socket } from "node:net";

/**
 * For a kept connection whose time has run out. After a long step, such as a reload of the config, Node runs its timers
 * before it reads its sockets, and would cut off a request that came in time. So the socket is read once more first.
 */
export function closeIfIdle(socket: Socket): void {
  const { bytesRead } = socket;
  setImmediate(() => socket.bytesRead === bytesRead && socket.destroy());
}
