// What the pages with a table share: making elements, and asking the server.

export function element(tag, className = "", text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

// The server's refusals are sentences for the visitor, so they become the error's message.
export async function ask(url, options = {}) {
  const token = document.querySelector("[name=csrfmiddlewaretoken]")?.value ?? "";
  const response = await fetch(url, { ...options, headers: { "X-CSRFToken": token, ...options.headers } })
    .catch(() => { throw new Error("The arena cannot be reached. Check your connection."); });
  const answer = await response.json().catch(() => ({ detail: "The arena is not answering. Try again." }));
  if (!response.ok) throw Object.assign(new Error(Object.values(answer).flat().join(" ")), { status: response.status, answer });
  return answer;
}

export function showProblem(notice, error) {
  notice.textContent = error?.message ?? "";
  notice.hidden = !error;
}
