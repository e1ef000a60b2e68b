// One way to ask the server: bounded in time, and null for "no answer at all".

const TIMEOUT = 10_000;

export async function get(url, options) {
  try {
    const response = await fetch(url, { ...options, signal: AbortSignal.timeout(TIMEOUT) });
    const { ok, status, headers } = response;
    return { ok, status, headers, text: await response.text() };
  } catch {
    return null;
  }
}

/** Turn "static=1, slow=2" into {static: 1, slow: 2}. */
export function parseVersions(text) {
  return Object.fromEntries([...text.matchAll(/(\w+)=(\d+)/g)].map(([, name, n]) => [name, Number(n)]));
}
