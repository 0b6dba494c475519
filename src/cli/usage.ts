export const APP_PORT = 7379;

export const USAGE = `Redscope: a working Redis that can be paused, stepped and rewound.

Usage:
  redscope [--port N] [--no-open] [--host]   Serve the app (port ${APP_PORT}; --host opens it to the network)
  redscope run FILE [options]                Run a script in virtual time; - is standard input
  redscope run LESSON.md                     Check a lesson: play its pages, predictions and solutions
  redscope mark ASSIGNMENT FILES...          Mark homework, from files, folders or zips; --csv NAME.csv saves the table
  redscope server [--port P] [options]       Listen on 127.0.0.1 for redis-cli and other clients (port 6379)
  redscope --help | --version

Options of run and server:
  --seed N            Decides hash order, skiplist heights and every other draw (run: 1; server: random)
  --redis VERSION     6.2, 7.0, 7.2, 8.6 or valkey-9.1. The default is 7.0, or the one that wrote
                      the data of --load
  --topology NAME     single (the default), replicas, sentinel or cluster. Data nodes use ports P, P+1, ...
                      and Sentinels P+20000, P+20001, ...; they watch mymaster
  --load PATH         Start from an RDB file, an AOF, a redis.conf, or a folder or zip of them; may be repeated
  --logfile ''        Make run print the servers' log to standard error, as server does
  --SETTING VALUE     A Redis setting, as in --hash-max-listpack-entries 4

Port 0 picks a free port. The exit status is 1 if a script had a line that could not run, if a lesson has a
problem, if a hand-in was not marked, or if a port or file could not be used, and 2 for a wrong option. In a
script, a Redis error reply is output like any other.
`;
