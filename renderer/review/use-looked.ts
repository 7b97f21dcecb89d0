import { useCallback, useEffect, useState } from "react";
import { useLoaded } from "../controls/use-loaded.ts";

/** As `useLoaded`, and asks again until the engine has read every picture that it needs. */
export function useLooked<T extends { looked: number }>(
  load: () => Promise<T>,
): { value?: T; failure?: string } {
  const [round, setRound] = useState(0);
  const result = useLoaded(useCallback(() => load().then((value) => ({ ...value, round })), [load, round]));
  useEffect(() => {
    if (result.value && result.value.looked < 1) setRound((last) => last + 1);
  }, [result.value]);
  return result;
}
