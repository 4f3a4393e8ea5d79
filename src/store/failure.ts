import { constants } from "node:os";
import { dirname } from "node:path";
import { CrosscurrentError, messageOf } from "../common/errors.js";

const { ENOSPC, EDQUOT, EFBIG, EIO } = constants.errno;

/** LMDB reports a write that was cut short, as the first one on a full disk often is, as an I/O error. */
const CAUSES = new Map<unknown, string>([
  [ENOSPC, "the disk is full"],
  [EDQUOT, "the disk quota is used up"],
  [EFBIG, "the file has reached its size limit"],
  [EIO, "the disk is full or failing, or the file has reached a limit"],
]);

/** MDB_PAGE_NOTFOUND and MDB_CORRUPTED. */
const DAMAGE: unknown[] = [-30797, -30796];

/** The error in the user's terms, if it is the disk's refusal of one of LMDB's writes, or damage that LMDB has met. */
export function explainFailure(cause: unknown, path: string): CrosscurrentError | undefined {
  const code = (cause as { code?: unknown } | undefined)?.code;
  if (DAMAGE.includes(code)) {
    const message = `the store in ${dirname(path)} is damaged (${messageOf(cause)}). Restore it from a backup`;
    return new CrosscurrentError("store-damaged", message, { cause });
  }
  const reason = CAUSES.get(code);
  if (!reason) return undefined;
  const [detail] = messageOf(cause).split(":");
  const advice = "All that was committed is safe. Make room, or set a retention, and start again";
  return new CrosscurrentError("disk-full", `cannot write to ${path}: ${reason} (${detail}). ${advice}`, { cause });
}
