'use strict';
// GET /FUNCTION/VISITOR/NUMBER gives the function's result.
const app = require('./app.cjs');

const server = require('node:http').createServer({ keepAliveTimeout: 600_000 }, (request, response) => {
  const [, name, visitor, number] = request.url.split('/');
  response.end(app[name](visitor, Number(number)));
});
server.listen(0, '127.0.0.1', () => console.log(server.address().port));
