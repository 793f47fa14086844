/**
 * The values that a subscriber has missed while an object was outside its region.
 *
 * The RTI's scope advisories say which attributes have come into scope. A value is requested only if no update brings
 * it first, so a value that is sent at every step never comes twice.
 */

import type { Ambassador } from "./ambassador.js";
import type { AttributesInScope, AttributesOutOfScope } from "./services.js";

export class StaleValues {
  /** By object name. An entry is overdue after a grant, since every update for that step arrives before the grant. */
  objects = new Map<string, { attributes: readonly string[]; isOverdue: boolean }>();
  /** This layer has turned the advisories on, so they do not become events. */
  hidesAdvisories = false;

  constructor(readonly rti: Ambassador) {}

  async enableAdvisories(): Promise<void> {
    if (await this.rti.getAttributeScopeAdvisorySwitch()) return;
    this.hidesAdvisories = true;
    await this.rti.setAttributeScopeAdvisorySwitch({ value: true });
  }

  note({ callback, object, attributes }: AttributesInScope | AttributesOutOfScope): void {
    if (callback === "attributesOutOfScope") return this.remove(object, (name) => attributes.includes(name));
    const missed = this.objects.get(object) ?? { attributes: [], isOverdue: false };
    this.objects.set(object, { ...missed, attributes: [...missed.attributes, ...attributes] });
  }

  noteGrant(): void {
    this.objects.forEach((missed) => (missed.isOverdue = true));
  }

  remove(object: string, isSettled: (attribute: string) => boolean): void {
    const missed = this.objects.get(object);
    if (missed) missed.attributes = missed.attributes.filter((name) => !isSettled(name));
    if (missed?.attributes.length === 0) this.objects.delete(object);
  }

  /** Calls run in order, so it need not wait. A request is refused only if its object has been deleted meanwhile. */
  request(which: "all" | "overdue"): void {
    for (const [object, { attributes, isOverdue }] of this.objects) {
      if (which === "overdue" && !isOverdue) continue;
      this.objects.delete(object);
      this.rti.requestInstanceAttributeValueUpdate({ object, attributes }).catch(() => undefined);
    }
  }
}
