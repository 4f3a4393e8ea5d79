import { digest } from "../common/hash.js";
import type { Context } from "../knowledge/context.js";
import { REVISIONS_A_STEP } from "../knowledge/stage.js";
import type { Database } from "../store/database.js";
import type { Table } from "../store/table.js";

/** A new topic's inbox starts with what it matches among this many of the latest revisions. */
const REACH = 5000;

/** What is left to judge: the revisions above `after`, up to and including `through`. */
export interface LookBack {
  topics: string[];
  after: number;
  through: number;
}

/** The look back that is due for the topics that are new or reworded since the last call. Belongs inside a write. */
export function lookBackDue({ knowledge, settings }: Context, through: number): LookBack | undefined {
  const wordings = wordingsIn(knowledge.database);
  const topics: string[] = [];
  for (const [name, { query, examples, labels, threshold }] of Object.entries(settings.topics)) {
    const wording = digest(JSON.stringify([query, examples, labels, threshold]));
    if (wordings.get(["topic-wording", name]) === wording) continue;
    wordings.put(["topic-wording", name], wording);
    topics.push(name);
  }
  return topics.length > 0 && through > 0 ? { topics, after: Math.max(0, through - REACH), through } : undefined;
}

/** The topics that the config no longer names are about to miss a document, so they come back as new. Belongs inside a write. */
export function forgetAbsentTopics({ knowledge, settings }: Context): void {
  const wordings = wordingsIn(knowledge.database);
  for (const key of [...wordings.keys({ prefix: ["topic-wording"] })]) {
    if (!Object.hasOwn(settings.topics, key[1])) wordings.remove(key);
  }
}

/** Cuts off as much as one short transaction can judge, the newest first. */
export function splitLookBack(whole: LookBack): [step: LookBack, rest?: LookBack] {
  const cut = whole.through - REVISIONS_A_STEP;
  return cut > whole.after
    ? [
        { ...whole, after: cut },
        { ...whole, through: cut },
      ]
    : [whole];
}

function wordingsIn(database: Database): Table<["topic-wording", topic: string], string> {
  return database.table("meta");
}
