import { statfsSync } from "node:fs";
import { describeSize } from "../core/describe-size.js";
import { isoTime } from "../core/time.js";
import type { Database } from "./database.js";
import type { Table } from "./table.js";

const MB = 2 ** 20;

/** The room below which each state begins, and the room that ends it. On a small disk the share applies. */
const LIMITS = {
  low: { bytes: 1024 * MB, share: 0.25, timesToEnd: 1.25 },
  full: { bytes: 64 * MB, share: 0.1, timesToEnd: 2 },
};

export type DiskState = "ok" | "low" | "full";

/** The last state that an event told of. */
export interface DiskRecord {
  state: DiskState;
  since: number;
  /** Why a write was refused, such as a quota, which the disk's figures do not show. */
  refusal?: string;
}

export interface Room {
  /** Free on the disk. */
  free: number;
  /** Free inside the store's file, such as what retention has removed. */
  spare: number;
  total: number;
}

export interface DiskStatus {
  /** `watch` pauses while it is full. */
  state: DiskState;
  /** What the store can still take in: the disk's free room, and that inside its own file. */
  roomBytes: number;
  /** When `watch` announced this state. */
  since?: string;
  /** The cause and the remedy, unless all is well. */
  message?: string;
}

/** The state of the store's disk, for any process. Undefined while there is no store. */
export function diskStatus(database: Database, usedBytes?: number): DiskStatus | undefined {
  if (database.sizeInBytes === 0) return undefined;
  const room = measureRoom(database, usedBytes);
  const record = diskRecords(database).get("disk");
  const state = record?.refusal ? "full" : stateOf(room, record?.state ?? "ok");
  return {
    state,
    roomBytes: room.free + room.spare,
    since: record?.state === state ? isoTime(record.since) : undefined,
    message: state === "ok" ? undefined : describeShortage(state, room, record?.refusal),
  };
}

export function diskRecords(database: Database): Table<"disk", DiskRecord> {
  return database.table("meta");
}

/** To find the used bytes takes a look at every table, so a caller that knows them passes them on. */
export function measureRoom(database: Database, usedBytes = database.usedBytes): Room {
  const { bavail, blocks, bsize } = statfsSync(database.path);
  return { free: bavail * bsize, spare: Math.max(0, database.sizeInBytes - usedBytes), total: blocks * bsize };
}

/** It takes more room to leave a state than to stay out of it, so a disk that hovers at a limit is told of once. */
export function stateOf(room: Room, before: DiskState): DiskState {
  const left = room.free + room.spare;
  if (left < limitOf("full", room, before === "full")) return "full";
  return left < limitOf("low", room, before !== "ok") ? "low" : "ok";
}

export function describeShortage(state: "low" | "full", room: Room, refusal?: string): string {
  const remedy = "Free some room on the disk, or set a retention.";
  const left = `The store has room for ${describeSize(room.free + room.spare)} more`;
  if (state === "low")
    return `${left}, and watching pauses at ${describeSize(limitOf("full", room, false))}. ${remedy}`;
  const cause = refusal ? `The store cannot grow: ${refusal}` : left;
  const goal = refusal ? "room" : describeSize(limitOf("full", room, true));
  return `${cause}. Watching is paused, and resumes by itself once there is ${goal}. ${remedy}`;
}

function limitOf(state: "low" | "full", { total }: Room, isInIt: boolean): number {
  const { bytes, share, timesToEnd } = LIMITS[state];
  return Math.min(bytes, share * total) * (isInIt ? timesToEnd : 1);
}
