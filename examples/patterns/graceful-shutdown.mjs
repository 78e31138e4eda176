// Graceful shutdown: stop accepting, finish the requests under way, and let the loop empty by itself.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';

const server = createServer(async (request, response) => {
  await sleep(50);
  // A connection that is kept alive would hold the shutdown up.
  if (!server.listening) response.setHeader('connection', 'close');
  response.end('the whole reply');
});

function shutDown() {
  console.log('shutting down');
  server.close();
  // The deadline must not itself keep the program alive.
  setTimeout(() => {
    process.exitCode = 1;
    server.closeAllConnections();
  }, 10_000).unref();
}
process.once('SIGTERM', shutDown).once('SIGINT', shutDown);
process.on('exit', (status) => console.log(`exit status ${status}`));
await once(server.listen(0, '127.0.0.1'), 'listening');

// To show it, act as if the signal came in the middle of a request.
server.once('request', () => process.emit('SIGTERM'));
const reply = await fetch(`http://127.0.0.1:${server.address().port}`);
console.log(`the client got ${await reply.text()}`);

// Prints:
// shutting down
// the client got the whole reply
// exit status 0
