// The record in this page's localStorage, in format 1. Each attempt is an item of its own, which
// holds its time. So no tab ever writes over what another tab has added.
const StoredRecord = (() => {
  const FAMILY = "bayes-workbook-progress ";
  const PREFIX = `${FAMILY}1 `;

  function attemptAt(key) {
    try {
      const [problem, status, misconception] = JSON.parse(key.slice(PREFIX.length));
      const time = Date.parse(localStorage.getItem(key));
      const isSound = [problem, status, misconception].every((word) => typeof word === "string");
      return isSound && !Number.isNaN(time) ? [{ time, problem, status, misconception }] : [];
    } catch {
      return [];
    }
  }

  function keep({ time, problem, status, misconception }) {
    const key = PREFIX + JSON.stringify([problem, status, misconception]);
    if (!(Date.parse(localStorage.getItem(key)) <= time)) localStorage.setItem(key, new Date(time).toISOString());
  }

  // Returns all the attempts, and whether the storage has taken the new ones.
  function update({ add, clear }) {
    const keys = (prefix) => Object.keys(localStorage).filter((key) => key.startsWith(prefix));
    let isKept = true;
    try {
      if (clear) keys(FAMILY).forEach((key) => localStorage.removeItem(key));
      add.forEach(keep);
    } catch {
      // The storage is full, or is turned off. What it holds may still be read.
      isKept = false;
    }
    try {
      return { attempts: keys(PREFIX).flatMap(attemptAt), isKept };
    } catch {
      return { attempts: [], isKept: false };
    }
  }

  const onChange = (listener) => addEventListener("storage", ({ key }) => (key ?? FAMILY).startsWith(FAMILY) && listener());

  return { update, onChange };
})();
