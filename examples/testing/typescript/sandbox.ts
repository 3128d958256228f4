// A light Twinbook sandbox for tests. It needs only Node's own modules.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

interface Addresses {
  token: string;
  control: string;
  cities: { local: { http: [string] } };
}

/** Starts `twinbook up --light` in a temporary folder, and resolves once it takes commands. */
export async function startSandbox() {
  const program = process.env.TWINBOOK ?? "twinbook";
  const folder = await mkdtemp(join(tmpdir(), "twinbook-light-"));
  const up = spawn(program, ["up", "--light", "--dir", folder], { stdio: ["ignore", "pipe", "inherit"] });
  const ended = once(up, "exit").finally(() => rm(folder, { recursive: true }));
  const [output] = await Promise.race([once(up.stdout, "data"), ended]);
  if (!String(output).startsWith("ready")) throw new Error(`${program} did not start a sandbox`);

  const { token, control, cities }: Addresses = JSON.parse(await readFile(join(folder, "sandbox.json"), "utf8"));
  const [url] = cities.local.http;

  async function call<Answer>(address: string, body?: object): Promise<Answer> {
    const headers = { Authorization: `Bearer ${token}`, "Content-Type": "application/json" };
    const answer = await fetch(address, body ? { method: "POST", headers, body: JSON.stringify(body) } : { headers });
    if (!answer.ok) throw new Error(await answer.text());
    return (await answer.json()) as Answer;
  }

  return {
    url,
    token,
    send: (command: object) => call<{ status: string }>(`${url}/v1/commands`, command),
    get: <Answer>(path: string) => call<Answer>(`${url}/v1/${path}`),
    /** Moves the ledger's clock on, and resolves once all that fell due has happened. */
    advance: (duration: string) => call<{ time: string }>(`${control}/advance`, { duration }),
    reset: () => call<{ time: string }>(`${control}/reset`, {}),
    async close() {
      up.kill();
      await ended;
    },
  };
}
