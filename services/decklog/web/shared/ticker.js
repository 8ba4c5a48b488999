// A worker that only keeps time. A hidden tab's own timers may be slowed to one a minute; a worker's are not.
setInterval(() => postMessage(null), 1000);
