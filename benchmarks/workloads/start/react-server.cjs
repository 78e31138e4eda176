'use strict';
const { createServer } = require('node:http');
const { page } = require('../embed/app.cjs');

const server = createServer((request, response) => response.end(page('Ada', 100)));
server.listen(0, '127.0.0.1', () => console.log(server.address().port));
