// Runs once, before the workers start.
async function setup({ db }) {
  await redis('SET', 'likes', 0);
  await db.set('likes', 0);
}

// One job. Every worker runs it again and again.
async function worker({ me, db }) {
  const likes = Number(await redis('GET', 'likes'));
  await redis('SET', 'likes', likes + 1);
  await db.add('likes', 1);
}

// Checked after every line. Return true, or what is wrong.
function invariant({ key, row, busy }) {
  if (busy || Number(key('likes')) === row('likes')) return true;
  return `Redis has ${key('likes')} likes, not ${row('likes')}.`;
}
