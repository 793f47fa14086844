/** Taking part in saves and restores, whoever starts them. The Rust layer has the same rules. */

import { POLL_INTERVAL, toNumber } from "./clock.js";
import { HlaError, ignoring } from "./error.js";
import type { ObjectState } from "./objects.js";
import type { Orders } from "./orders.js";
import { platform } from "./platform.js";
import type { ManagedRegion } from "./regions.js";
import type { Scopes } from "./scopes.js";
import type { Callback } from "./services.js";
import type { FederateState } from "./state.js";
import type { OwnUpdates } from "./updates.js";

const VERSION = 2;
/** Below what file systems allow. A longer name ends in its hash. */
const NAME_BYTES = 200;

/** A federate's part of a save, as its file stores it. Version 1 has `stale`, and none of the other optional fields. */
interface Saved {
  version: number;
  /** The id that the RTI gave the save. It is empty if the RTI gave none. */
  saveId?: string;
  now: number;
  requested: number | undefined;
  announced: Set<string>;
  published: Map<string, readonly string[]>;
  objects: ObjectState[];
  regions: Map<string, ManagedRegion>;
  spareRegions: ManagedRegion[];
  ownUpdates?: OwnUpdates["histories"];
  orders?: Orders["objects"];
  scopes?: Pick<Scopes, "objects" | "hidesAdvisories">;
  /** The attributes whose values were still to be requested, by object. */
  stale?: { objects: Map<string, { attributes: string[] }>; hidesAdvisories: boolean };
  /** Events that were taken from the RTI, but not yet given to the program. */
  events: Callback[];
  state: object;
}

function failure(doing: string, cause: unknown): HlaError {
  return new HlaError("RTIinternalError", `this federate could not ${doing}: ${(cause as Error).message}`);
}

export class Saves {
  /** The program's own state. */
  readonly state: Record<string, unknown> = {};
  /** A save or restore is running. The RTI refuses most calls, so no wait returns to the program. */
  isSuspended = false;
  /** How many restores have succeeded, and how many have failed after they had begun. */
  restores = 0;
  failedRestores = 0;
  /** Why this federate's part failed. The wait that met the save or the restore throws it. */
  failure: HlaError | undefined;
  /** The label of a save that this federate has asked for, until its outcome. */
  requested: string | undefined;
  /** The federate joined with its own federate type, so it can restore the part of any federate of that type. */
  hasOwnType = false;
  /** The running save's file. It is a draft until the save succeeds, so a failed save replaces no earlier one. */
  #draft: string | undefined;
  /** The name that the running restore gives this federate, and the files that may belong to it. */
  #restoring: { name: string; files: Saved[] } | undefined;

  constructor(
    readonly federate: FederateState,
    readonly folder: string | undefined,
  ) {}

  /** The path of a save's file, without the extension. */
  pathOf(label: string, name: string): string {
    if (this.folder === undefined) {
      throw new HlaError("RTIinternalError", "to take part in saves and restores, join with a folder for `saves`");
    }
    const parts = [this.federate.federation, label, name].map((part) =>
      encodeURIComponent(part).replaceAll(".", "%2E"),
    );
    const whole = parts.join(".");
    const hash = whole.length > NAME_BYTES ? (platform.store.hash?.(whole) ?? "") : "";
    return `${this.folder}/${whole.slice(0, NAME_BYTES - hash.length)}${hash}`;
  }

  /** Closing or restoring would drop a save that has only been asked for. */
  checkSaved(): void {
    if (this.requested === undefined) return;
    const remedy = "advance or take events until its outcome has come";
    throw new HlaError("SaveInProgress", `the save "${this.requested}" has not been made; ${remedy}`);
  }

  /** Every federate requests the restore, so that each learns of a refusal. Later ones wait for the first's outcome. */
  async restore(label: string): Promise<void> {
    const { federate, restores, failedRestores } = this;
    const refusal = (cause: string): HlaError =>
      new HlaError("RTIinternalError", `the save "${label}" was not restored: ${cause}`);
    while (this.restores === restores) {
      if (this.failedRestores !== failedRestores) throw refusal("another federate failed in its part, or left");
      const answer = await federate
        .request(() => federate.rti.requestFederationRestore({ label }), "requestFederationRestore")
        .catch(ignoring("RestoreInProgress"));
      if (answer?.callback === "requestFederationRestoreFailed") {
        throw refusal("there is none, or other federates have joined than it has; the RTI's log says which");
      }
      const isOver = (): boolean => this.restores !== restores || this.failedRestores !== failedRestores;
      await federate.until(isOver, answer ? Infinity : POLL_INTERVAL);
    }
  }

  /** Does this federate's part, if the callback is about a save or a restore. It queues the outcomes as events. */
  takePart(callback: Callback): Promise<void> | undefined {
    switch (callback.callback) {
      case "initiateFederateSave":
        return this.#save(...this.#split(callback.label));
      case "federationSaved":
      case "federationNotSaved":
        return this.#finishSave(callback);
      case "federationRestoreBegun":
        this.isSuspended = true;
        return Promise.resolve();
      case "initiateFederateRestore":
        return this.#prepare(...this.#split(callback.label), callback.name);
      case "federationRestored":
        return this.#applyRestore(callback).catch((cause: unknown) => {
          // The others have gone back, so this federate cannot go on as it was, and stays suspended.
          this.federate.end = failure("be restored", cause);
        });
      case "federationNotRestored":
        [this.#restoring, this.isSuspended] = [undefined, false];
        this.failedRestores++;
    }
    return undefined;
  }

  /** Parts a callback's label into the save's id, which is empty if the RTI gives none, and the label itself. */
  #split(label: string): [id: string, label: string] {
    const end = this.federate.extensions.saveIds ? label.indexOf(":") : -1;
    return [label.slice(0, Math.max(end, 0)), label.slice(end + 1)];
  }

  /** Returns whether the part succeeded. A federate without a folder declines, and records no failure. */
  async #attempt(doing: string, part: () => Promise<void>): Promise<boolean> {
    if (this.folder === undefined) return false;
    try {
      await part();
      return true;
    } catch (cause) {
      this.failure = failure(doing, cause);
      return false;
    }
  }

  /** Refused calls are ignored: they mean that the save has failed meanwhile, and a callback will say so. */
  async #save(saveId: string, label: string): Promise<void> {
    const { rti, clock, regions, ...federate } = this.federate;
    this.isSuspended = true;
    // Once this is answered, so are all earlier updates, and their values are in `objects`.
    await Promise.allSettled([rti.federateSaveBegun()]);
    const isDone = await this.#attempt("save", async () => {
      const stem = this.pathOf(label, federate.name);
      await platform.store.write(`${stem}.draft`, {
        version: VERSION,
        saveId,
        now: clock.now,
        requested: clock.requested,
        announced: federate.announced,
        published: federate.published.objects,
        objects: [...federate.objects.values()],
        regions: regions.used,
        spareRegions: regions.spare,
        ownUpdates: federate.ownUpdates.histories,
        orders: federate.orders.objects,
        scopes: { objects: federate.scopes.objects, hidesAdvisories: federate.scopes.hidesAdvisories },
        events: federate.backlog,
        state: this.state,
      } satisfies Saved);
      this.#draft = stem;
    });
    await Promise.allSettled([isDone ? rti.federateSaveComplete() : rti.federateSaveNotComplete()]);
  }

  async #finishSave(outcome: Callback): Promise<void> {
    const stem = this.#draft;
    const path = outcome.callback === "federationSaved" ? `${stem}.save` : undefined;
    if (stem !== undefined) await this.#attempt("save", () => platform.store.finishSave(`${stem}.draft`, path));
    [this.#draft, this.requested, this.isSuspended] = [undefined, undefined, false];
    this.federate.backlog.push(outcome);
  }

  async #prepare(saveId: string, label: string, name: string): Promise<void> {
    const { rti } = this.federate;
    const isDone = await this.#attempt("read its part of the save", async () => {
      if (!this.hasOwnType && name !== this.federate.name) {
        throw new Error("it is another's; join with the same name, or with a federate type");
      }
      const read = async (ending: string): Promise<Saved> => {
        const saved = (await platform.store.read(`${this.pathOf(label, name)}.${ending}`)) as Saved;
        if (saved.version <= VERSION) return saved;
        throw new Error(`its format has the version ${saved.version}, from a later release`);
      };
      // The draft counts too, since a crash may have come between the RTI's save and its `federationSaved`.
      const found = await Promise.allSettled([read("save"), read("draft")]);
      const files = found.flatMap((one) => (one.status === "fulfilled" ? [one.value] : []));
      if (files.length === 0) throw (found[0] as PromiseRejectedResult).reason;
      const matching = files.filter((saved) => (saved.saveId ?? "") === saveId || !this.federate.extensions.saveIds);
      if (matching.length === 0) {
        const remedy =
          "put back the file that was written with the RTI's, and give each server's saves their own folder";
        throw new Error(`${this.pathOf(label, name)}.save is of another save with this label; ${remedy}`);
      }
      this.#restoring = { name, files: matching };
    });
    await Promise.allSettled([isDone ? rti.federateRestoreComplete() : rti.federateRestoreNotComplete()]);
  }

  async #applyRestore(outcome: Callback): Promise<void> {
    const { federate } = this;
    const { clock, objects, regions, published, announced } = federate;
    // The RTI may hold a grant back.
    const time = toNumber(await federate.rti.queryLogicalTime());
    const files = this.#restoring?.files ?? [];
    const [saved, other] = files.filter(({ now, requested }) => now <= time && time <= (requested ?? Infinity));
    if (other) {
      const remedy = "if that save succeeded, delete the .save file, and otherwise the .draft";
      throw new Error(`it stopped during a later save with this label; ${remedy}`);
    }
    if (!saved) throw new Error(`its file is of another save than the RTI's, at ${time}`);
    [regions.used, regions.spare] = [saved.regions, saved.spareRegions];
    federate.ownUpdates.restore(saved.ownUpdates);
    federate.orders.objects = new Map(saved.orders);
    const classes = new Set([...saved.published.keys(), ...saved.objects.map((entry) => entry.class)]);
    await Promise.allSettled([...classes].map((path) => federate.loadOrders(path)));
    Object.assign(
      federate.scopes,
      saved.scopes ?? { objects: new Map(), hidesAdvisories: saved.stale?.hidesAdvisories },
    );
    saved.stale?.objects.forEach(({ attributes }, object) => federate.requests.ask(object, attributes));
    await regions.fetchBounds();

    const before = new Map(objects);
    objects.clear();
    before.forEach((entry) => (entry.exists = false));
    for (const entry of saved.objects) {
      // The program may hold the object, which then stays valid.
      objects.set(
        entry.name,
        Object.assign(before.get(entry.name) ?? {}, { ...entry, inScope: entry.inScope !== false }),
      );
    }
    federate.name = this.#restoring!.name;
    federate.backlog = [outcome, ...saved.events];
    published.objects = saved.published;
    [published.interactions, announced].forEach((set) => set.clear());
    saved.announced.forEach((label) => announced.add(label));
    [clock.now, clock.requested, clock.hasPendingStep] = [saved.now, saved.requested, saved.requested !== undefined];
    for (const key of Object.keys(this.state)) delete this.state[key];
    Object.assign(this.state, saved.state);
    [this.#restoring, this.requested, this.isSuspended] = [undefined, undefined, false];
    this.restores++;
  }
}
