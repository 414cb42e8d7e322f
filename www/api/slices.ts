// Long work in slices, between which the page can breathe.
import type { RawInquiry } from "../../target/bindings/clew.js";
import type * as T from "../types.js";

export type Watching = { signal?: AbortSignal; onProgress?: (percent: number) => void };

/** In milliseconds. */
const SLICE = 12;

/** @internal Unlike a timer, a message is not delayed, nor throttled in a background tab. */
export function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

/** @internal Advances some work to its end, or frees it if that fails or is cancelled. */
export async function inSlices(
  work: { advance(): number | undefined; free(): void },
  { signal, onProgress }: Watching,
): Promise<void> {
  try {
    let due = performance.now() + SLICE;
    for (let percent = work.advance(); percent !== undefined; percent = work.advance()) {
      if (performance.now() < due) continue;
      onProgress?.(percent);
      await nextTask();
      signal?.throwIfAborted();
      due = performance.now() + SLICE;
    }
    signal?.throwIfAborted();
  } catch (error) {
    work.free();
    throw error;
  }
}

/** @internal */
export async function inquire<Result>(
  begin: (options: string) => RawInquiry,
  { signal, onProgress, ...options }: T.ProofOptions & Watching,
): Promise<Result> {
  const inquiry = begin(JSON.stringify(options));
  await inSlices(inquiry, { signal, onProgress });
  return inquiry.finish();
}
