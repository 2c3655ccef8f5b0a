// Checks the objects that calls take, where a misspelt name would quietly give the default.
import { refuse, typeOf } from "./errors.js";

/** The `typeof` of each member, with a question mark if it may be left out. */
type Members = Record<string, `${"number" | "boolean" | "string" | "object"}${"" | "?"}`>;

/** @internal `given` must have only these members. */
export function checkOptions(what: string, given: unknown, members: Members): void {
  const names = Object.keys(members);
  if (typeOf(given) !== "Object") {
    refuse(`${what} must be an object with ${names.join(", ")}, not ${typeOf(given)}`);
  }
  const stranger = Object.keys(given as object).find((name) => !names.includes(name));
  if (stranger !== undefined) {
    refuse(`${what} can have no "${stranger}", but only ${names.join(", ")}`);
  }
  checkTypes(given, members);
}

/** @internal The same, but an object of a class, such as a canvas or a vector, may have others. */
export function checkPlace(what: string, given: unknown, members: Members): void {
  if (typeof given === "object" && given?.constructor && given.constructor.name !== "Object") {
    checkTypes(given, members);
  } else {
    checkOptions(what, given, members);
  }
}

function checkTypes(given: unknown, members: Members): void {
  for (const [name, type] of Object.entries(members)) {
    const found = typeof (given as Record<string, unknown>)[name];
    if (found === "undefined" ? !type.endsWith("?") : !type.startsWith(found)) {
      const wanted = type.replace("?", "");
      refuse(`${name} must be ${wanted === "object" ? "an" : "a"} ${wanted}, not ${found}`);
    }
  }
}
