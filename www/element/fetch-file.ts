export async function fetchFile(src: string, signal?: AbortSignal): Promise<ArrayBuffer> {
  const response = await fetch(src, { signal }).catch(() => null);
  if (!response?.ok) throw new Error(`src: ${src} could not be fetched${response ? ` (${response.status})` : ""}`);
  return response.arrayBuffer();
}
