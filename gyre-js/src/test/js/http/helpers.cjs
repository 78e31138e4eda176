'use strict';
const { once } = require('node:events');
const net = require('node:net');

/** Listens, gives the port to `use`, and closes. */
async function serving(server, use) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  try {
    return await use(server.address().port);
  } finally {
    server.closeAllConnections?.();
    server.close();
  }
}

/** Sends text, and gives all that comes back before the server closes, less its dates. */
async function raw(port, text) {
  const socket = net.connect(port, '127.0.0.1').setEncoding('latin1');
  let reply = '';
  socket.on('data', (data) => (reply += data)).on('error', () => {});
  socket.write(text, 'latin1');
  await new Promise((resolve) => socket.on('close', resolve));
  return reply.replace(/Date: .*\r\n/g, '');
}

module.exports = { raw, serving };
