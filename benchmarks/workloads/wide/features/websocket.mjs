// 100 short messages from a WebSocket, which a server in the same program echoes.
import { hash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { check } from '../data.mjs';

const HEAD = 'HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: upgrade\r\nSec-WebSocket-Accept: ';

/** Only a few short frames are ever on their way, so each read holds whole ones. */
function echo({ headers }, peer) {
  const accept = hash('sha1', `${headers['sec-websocket-key']}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`, 'base64');
  peer.write(`${HEAD}${accept}\r\n\r\n`);
  peer.on('data', (frames) => {
    const reply = Buffer.allocUnsafe(frames.length);
    let end = 0;
    for (let start = 0; start < frames.length;) {
      const size = frames[start + 1] & 127;
      reply[end++] = frames[start];
      reply[end++] = size;
      for (let index = 0; index < size; index++)
        reply[end++] = frames[start + 6 + index] ^ frames[start + 2 + (index & 3)];
      start += 6 + size;
    }
    peer.write(reply.subarray(0, end));
  });
}

async function connect() {
  const server = createServer().on('upgrade', echo);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const socket = new WebSocket(`ws://127.0.0.1:${server.address().port}`);
  await once(socket, 'open');
  return socket;
}

/** JSON, each sent when the last has come back. */
export default async function (scale) {
  const socket = await connect();
  return async () => {
    for (let id = 0; id < 100 * scale; id++) {
      socket.send(JSON.stringify({ id, kind: 'order' }));
      check(JSON.parse((await once(socket, 'message'))[0].data).id, id);
    }
  };
}

/** Bytes, ten at a time, to a handler. */
export async function bursts(scale) {
  const socket = await connect();
  const bytes = new Uint8Array(100);
  socket.binaryType = 'arraybuffer';
  const burst = (resolve) => {
    let received = 0;
    socket.onmessage = ({ data }) => {
      check(data.byteLength, bytes.length);
      if (++received === 10) resolve();
    };
    for (let sent = 0; sent < 10; sent++) socket.send(bytes);
  };
  return async () => {
    for (let count = 0; count < 10 * scale; count++) await new Promise(burst);
  };
}
