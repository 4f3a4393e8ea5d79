// For `node --import`. The process is killed within the first transaction at whose end the journal has reached a revision.
import { Database } from "../../dist/src/store/database.js";

const { write } = Database.prototype;

Database.prototype.write = function (change) {
  const meta = this.table("meta");
  return write.call(this, (tx) => {
    const result = change(tx);
    if (meta.get("last-revision") >= Number(process.env.DIE_AT_REVISION)) process.kill(process.pid, "SIGKILL");
    return result;
  });
};
