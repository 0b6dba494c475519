import { checkRooms } from './rooms.js';

const problems = checkRooms('src');
for (const problem of problems) console.error(`src/${problem}`);
if (problems.length > 0) process.exitCode = 1;
