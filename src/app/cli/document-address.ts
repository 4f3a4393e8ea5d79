import { existsSync, statSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { wholeAddress } from "../../core/address-forms.js";
import { sourceAddress } from "../../core/settings/address.js";

/** A document's address as it is typed. An ingested file goes by its path, even one that reads like a host: report.pdf. */
export function documentAddress(typed: string): string | undefined {
  return isFile(typed) ? pathToFileURL(typed).href : (wholeAddress(typed) ?? sourceAddress(typed, "."));
}

export function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}
