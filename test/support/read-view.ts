/** Asks for a view as the viewers do, until it is no longer 202. Gives the Response, and the progress heard of. */
export async function readView(client, id, name, query = {}) {
  const progress = [];
  for (;;) {
    const response = await client.request(`/api/artifacts/${id}/views/${name}?${new URLSearchParams(query)}`);
    if (response.status !== 202) return Object.assign(response, { progress });
    progress.push((await response.json()).progress);
  }
}
