// Counting widgets and findings, in all, by rule and by model.

/** Counts findings: each occurrence of an entry is one. */
class Tally {
  error = 0;
  warning = 0;
  /** The errors whose impact is broken. */
  broken = 0;
  readonly fixed: ByFix = { safe: 0, unsafe: 0 };

  constructor(entries: EntryRecord[] = []) {
    this.add(entries);
  }

  get findings(): number {
    return this.error + this.warning;
  }

  add(entries: EntryRecord[]): void {
    for (const entry of entries) {
      this[entry.severity] += entry.occurrences.length;
      if (breaks(entry)) this.broken += entry.occurrences.length;
      this.fixed.safe += entry.fixed?.safe ?? 0;
      this.fixed.unsafe += entry.fixed?.unsafe ?? 0;
    }
  }
}

function breaks(entry: EntryRecord): boolean {
  return entry.severity === 'error' && entry.impact === 'broken';
}

/** Some widgets and their findings. */
class Group {
  widgets = 0;
  readonly statuses: Record<Status, number> = { broken: 0, 'off-guideline': 0, unchecked: 0, clean: 0 };
  readonly tally = new Tally();

  add(status: Status, entries: EntryRecord[]): void {
    this.widgets++;
    this.statuses[status]++;
    this.tally.add(entries);
  }
}

class Statistics {
  readonly total = new Group();
  readonly rules = new Map<string, Group>();
  readonly models = new Map<string, Group>();
  /** The broken widgets that would no longer be so once the findings that pass the filters are fixed. */
  repaired = 0;
  withUnsafeChanges = 0;

  constructor(matches: Match[]) {
    for (const { section, entries } of matches) {
      const { status, revealed } = section.record;
      if (!status) continue;
      this.total.add(status, entries);
      if (section.hasUnsafeChanges) this.withUnsafeChanges++;
      groupOf(this.models, section.model).add(status, entries);
      for (const [rule, ofRule] of Map.groupBy(entries, entry => entry.rule)) groupOf(this.rules, rule).add(status, ofRule);
      const passing = new Set(entries);
      const staysBroken = (entry: EntryRecord) => breaks(entry) && (entry.fixed?.unsafe !== entry.occurrences.length || !passing.has(entry));
      if (status === 'broken' && !revealed?.unsafe && !section.entries.some(staysBroken)) this.repaired++;
    }
  }
}

function groupOf(groups: Map<string, Group>, key: string): Group {
  let group = groups.get(key);
  if (!group) groups.set(key, group = new Group());
  return group;
}
