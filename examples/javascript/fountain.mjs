// Puts a wounded footman beside a fountain and watches him heal, over WebSocket with JSON:
//
//     build/aurasim serve --empty &
//     node examples/javascript/fountain.mjs ws://127.0.0.1:7451/ws
//
// Node.js 20 needs --experimental-websocket. If the server wants a token, put an admin's in AURASIM_TOKEN.

const url = new URL(process.argv[2] ?? 'ws://127.0.0.1:7451/ws');
const token = process.env.AURASIM_TOKEN;
if (token && url.protocol !== 'wss:' && !/^(localhost|127(\.\d+){3}|\[::1\])$/.test(url.hostname)) {
  fail(`${url.hostname} is not loopback, so the token would travel in the clear; use wss://`);
}

const socket = new WebSocket(url.href);
/** @type {Map<number, (response: any) => void>} */
const waiting = new Map();
let lastId = 0;
/** @type {((tick: number) => void) | undefined} */
let onTick;

/** @param {string} message */
function fail(message) {
  console.error(`error: ${message}`);
  process.exit(1);
}

/**
 * @param {object} request A Request of proto/aurasim/v1/protocol.proto, in its JSON form.
 * @returns {Promise<any>} Its Response.
 */
function ask(request) {
  socket.send(JSON.stringify({ id: ++lastId, ...request }));
  return new Promise((resolve) => waiting.set(lastId, resolve));
}

socket.onerror = socket.onclose = () => fail('there is no connection to the server');
socket.onmessage = (/** @type {{data: string}} */ { data }) => {
  const response = JSON.parse(data);
  if (response.error) fail(response.error.message);
  waiting.get(response.id)?.(response);
  waiting.delete(response.id);

  if (!response.frame) return;
  for (const { buff_add } of response.frame.events) {
    if (buff_add) console.log(`tick ${response.frame.tick}: unit ${buff_add.unit} gains ${buff_add.buff}`);
  }
  onTick?.(response.frame.tick);
};
await new Promise((resolve) => (socket.onopen = resolve));

await ask({ hello: { protocol: 1, token } });
await ask({ subscribe: {} });
await ask({ command: { spawn: { type: 'nfoh', owner: 15 } } });
const { ok: footman } = await ask({ command: { spawn: { type: 'hfoo', x: 100, life: 100 } } });

await new Promise((resolve) => (onTick = (tick) => tick >= footman.tick + 30 && resolve(tick)));

const { unit_state: state } = await ask({ query: { inspect: { unit: footman.unit } } });
console.log(`unit ${state.unit} has ${state.life} life, and gains ${state.life_regen} a second`);
socket.onerror = socket.onclose = null;
socket.close();
