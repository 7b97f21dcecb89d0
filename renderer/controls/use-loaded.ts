import { useEffect, useState } from "react";
import { describeError } from "../../shared/user-error.ts";

/** The result of `load`, which runs again whenever it is a new function. The old value stays until then. */
export function useLoaded<T>(load: () => Promise<T>): { value?: T; failure?: string } {
  const [result, setResult] = useState<{ value?: T; failure?: string }>({});
  useEffect(() => {
    let wanted = true;
    load().then(
      (value) => wanted && setResult({ value }),
      (error: unknown) => wanted && setResult(({ value }) => ({ value, failure: describeError(error) })),
    );
    return () => void (wanted = false);
  }, [load]);
  return result;
}
