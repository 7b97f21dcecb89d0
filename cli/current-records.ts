import type { EngineCalls } from "../shared/contract.ts";
import { RecordSet, type RecordReader } from "../shared/project/record-set.ts";

/** The open project's records, as they are now. */
export async function currentRecords(engine: EngineCalls): Promise<RecordReader> {
  const records = new RecordSet();
  records.apply((await engine.currentProject())!.records);
  return records;
}
