export async function fetchFile(src: string, signal?: AbortSignal): Promise<ArrayBuffer> {
  const response = await fetch(src, { signal }).catch(() => null);
  if (!response?.ok) throw new Error(`src: ${src} could not be fetched${response ? ` (${response.status})` : ""}`);
  return response.arrayBuffer();
}

/** It blocks the page, so it is only for a browser that is about to print, which waits for nothing else. */
export function fetchFileNow(src: string | URL): Uint8Array<ArrayBuffer> {
  const request = new XMLHttpRequest();
  request.open("GET", src, false);
  // Such a request can give only text. In this encoding each character's low byte is a byte of the file.
  request.overrideMimeType("text/plain; charset=x-user-defined");
  request.send();
  if (request.status >= 400) throw new Error(`${src} could not be fetched (${request.status})`);
  return Uint8Array.from(request.responseText, (character) => character.charCodeAt(0));
}
