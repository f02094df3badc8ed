const PATIENCE_MS = 8000;

// Posts a form's values. Status 0 means that no answer came, so the outcome is not known.
export async function post(address, values, csrf) {
  try {
    const response = await fetch(address, {
      method: "POST",
      headers: { Accept: "application/json", "X-CSRFToken": csrf },
      body: new URLSearchParams(values),
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    return { ...(await response.json()), status: response.status };
  } catch {
    return { status: 0 };
  }
}

export function get(address) {
  return fetch(address, { signal: AbortSignal.timeout(PATIENCE_MS) });
}
