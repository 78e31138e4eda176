// Tokens signed with a shared secret.
const jwt = require('jsonwebtoken');

const token = jwt.sign({ name: 'Zoë', iat: 1000 }, 'secret', { expiresIn: '1h' });
console.log(token, jwt.verify(token, 'secret', { clockTimestamp: 2000 }));
for (const secret of ['secret', 'other']) jwt.verify(token, secret, (error) => console.log(error.name, error.message));
jwt.sign({ iat: 1 }, Buffer.from('key'), { algorithm: 'HS512' }, console.log);
