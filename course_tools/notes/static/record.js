// The student's record of attempts, and its file. The rules are those of course_utils/exercises/history.py.
const StudentRecord = (() => {
  const PATIENCE = 10_000; // Milliseconds
  const listeners = [];
  let stored = [];
  let waiting = []; // Not yet in the storage. If there is no storage, these are the whole record.
  let isKept = true;

  const exerciseOf = (problem) => problem.replace(/(.)-\d{7}$/, "$1");
  const parsed = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
  const storage = location.protocol === "file:" ? parsed.then(storageOfFrame) : parsed.then(ownStorage);

  function ownStorage() {
    StoredRecord.onChange(update);
    return StoredRecord.update;
  }

  // record.html says why there is a frame.
  async function storageOfFrame() {
    const frame = Object.assign(document.createElement("iframe"), { hidden: true, src: Workbook.recordFrame });
    await new Promise((resolve) => document.body.appendChild(frame).addEventListener("load", resolve));
    addEventListener("message", ({ source }) => source === frame.contentWindow && update());
    return (request) => new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data }) => resolve(data);
      frame.contentWindow.postMessage(request, "*", [port2]);
    });
  }

  async function update({ clear = false } = {}) {
    const add = waiting;
    const reply = await new Promise((resolve) => {
      storage.then((ask) => ask({ add, clear })).then(resolve);
      setTimeout(() => resolve({ attempts: stored, isKept: false }), PATIENCE);
    });
    ({ attempts: stored, isKept } = reply);
    if (isKept) waiting = waiting.filter((attempt) => !add.includes(attempt));
    listeners.forEach((listener) => listener());
  }

  // In order of time. Of attempts that differ only in their time, the earliest counts.
  function inOrder(all) {
    const first = new Map();
    for (const attempt of [...all].sort((one, other) => one.time - other.time)) {
      const key = JSON.stringify([attempt.problem, attempt.status, attempt.misconception]);
      if (!first.has(key)) first.set(key, { ...attempt, exercise: exerciseOf(attempt.problem) });
    }
    return [...first.values()];
  }

  const attempts = () => inOrder([...stored, ...waiting]);

  function add(more) {
    waiting = waiting.concat(more);
    return update();
  }

  const remember = (problem, status, misconception = "") => add([{ time: Date.now(), problem, status, misconception }]);

  function clear() {
    waiting = [];
    return update({ clear: true });
  }

  function asFile() {
    // A notebook starts each line with its line break. So does this, and files can be joined end to end.
    return attempts().map(({ time, problem, status, misconception }) => `\n${JSON.stringify({
      format: Workbook.format, time: new Date(time).toISOString(), problem, status, misconception,
    })}`).join("");
  }

  function readLine(line) {
    try {
      const { format, time, problem, status, misconception } = JSON.parse(line);
      const isSound = format === Workbook.format
        && [time, problem, status, misconception].every((word) => typeof word === "string")
        && /^\d{4}-\d\d-\d\d/.test(time) && !Number.isNaN(Date.parse(time));
      return isSound ? [{ time: Date.parse(time), problem, status, misconception }] : [];
    } catch {
      return [];
    }
  }

  // The file's attempts, and how many of its lines are damaged or of a later format.
  function readFile(text) {
    const lines = text.split(/[\r\n]/).filter((line) => line.trim());
    const sound = lines.flatMap(readLine);
    const found = inOrder(sound);
    // A notebook's times are in whole seconds, and the storage keeps no order but that of time.
    found.forEach((attempt, place) => {
      if (place) attempt.time = Math.max(attempt.time, found[place - 1].time + 1);
    });
    return { found, unread: lines.length - sound.length };
  }

  // How each exercise that was tried stands. A drawn problem counts for its exercise.
  function standings(all) {
    const found = new Map();
    const solutionsSeen = new Set();
    for (const { problem, exercise, status } of all) {
      if (status === "solution") solutionsSeen.add(problem);
      else if (status !== "right") found.set(exercise, found.get(exercise) ?? "not yet right");
      else if (!solutionsSeen.has(problem)) found.set(exercise, "right");
      else if (found.get(exercise) !== "right") found.set(exercise, "right after solution");
    }
    return found;
  }

  // How often each misconception was shown, with the commonest first.
  function mistakesMade(all) {
    const made = new Map();
    for (const { problem, misconception } of all) {
      if (misconception && problem !== Workbook.wrongOnPurpose) made.set(misconception, (made.get(misconception) ?? 0) + 1);
    }
    return new Map([...made].sort(([, one], [, other]) => other - one));
  }

  // A page that was out of sight, or that Back brings back, may have missed a change.
  document.addEventListener("visibilitychange", () => document.hidden || update());

  return {
    ready: parsed.then(() => update()),
    onChange: (listener) => listeners.push(listener),
    isKept: () => isKept,
    attempts, add, remember, clear, update, asFile, readFile, standings, mistakesMade,
  };
})();
