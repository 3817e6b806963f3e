// The filters: their form, and which widgets and findings pass them.

const FILTER_NAMES = ['search', 'severity', 'status', 'rule', 'model', 'fixes', 'sort'] as const;
type FilterName = typeof FILTER_NAMES[number];
/** An empty value lets everything pass; for sort it means worst first. */
type Filter = Record<FilterName, string>;

const STATUS_NAMES: Record<Status, string> = {
  broken: 'Broken', 'off-guideline': 'Off-guideline', unchecked: 'Not linted', clean: 'Clean',
};
/** Stands for the model of a widget whose file names none. */
const NO_MODEL = '(not named)';

/** A section that passes, with those of its entries that do. */
interface Match {
  section: Section;
  entries: EntryRecord[];
}

function filterControl(name: FilterName): HTMLInputElement | HTMLSelectElement | RadioNodeList {
  const control = (byId('filters') as HTMLFormElement).elements.namedItem(name);
  return control as HTMLInputElement | HTMLSelectElement | RadioNodeList;
}

function readFilter(): Filter {
  return Object.fromEntries(FILTER_NAMES.map(name => [name, filterControl(name).value])) as Filter;
}

/** Sets a filter's control. A value that it does not offer resets it. */
function setFilter(name: FilterName, value: string): void {
  const control = filterControl(name);
  control.value = value;
  if (control.value !== value) control.value = '';
}

const entryTexts = new WeakMap<EntryRecord, string>();

function searchTextOf(entry: EntryRecord): string {
  let text = entryTexts.get(entry);
  if (text === undefined) entryTexts.set(entry, text = `${entry.rule}\n${entry.message}\n${entry.hint ?? ''}`.toLowerCase());
  return text;
}

/** Returns the words of the search that a section's own names lack, which its findings must then have. */
function wordsLeft(section: Section, filter: Filter): string[] {
  return filter.search.toLowerCase().split(/\s+/).filter(word => !section.searchText.includes(word));
}

function entryTest(section: Section, filter: Filter): (entry: EntryRecord) => boolean {
  const words = wordsLeft(section, filter);
  return entry => (!filter.severity || entry.severity === filter.severity) && (!filter.rule || entry.rule === filter.rule) &&
    words.every(word => searchTextOf(entry).includes(word));
}

function matching(sections: Section[], filter: Filter): Match[] {
  const matches: Match[] = [];
  for (const section of sections) {
    if (filter.status && filter.status !== (section.record.status ?? 'unchecked')) continue;
    if (filter.model && filter.model !== section.model) continue;
    if (filter.fixes && !section.hasUnsafeChanges) continue;
    const entries = section.entries.filter(entryTest(section, filter));
    // What could not be linted counts among the errors.
    const passesSeverity = !filter.severity || filter.severity === 'error' && section.record.failed;
    const passesAsWhole = passesSeverity && !filter.rule && wordsLeft(section, filter).length === 0;
    if (passesAsWhole || entries.length > 0) matches.push({ section, entries });
  }
  return matches;
}

/** Sorts by the findings that pass: broken errors, then errors, then warnings. What was not linted comes before them all. */
function worstFirst(matches: Match[]): Match[] {
  const failed = (match: Match) => Number(Boolean(match.section.record.failed));
  return matches
    .map(match => ({ match, tally: new Tally(match.entries) }))
    .sort((a, b) => failed(b.match) - failed(a.match) || b.tally.broken - a.tally.broken ||
      b.tally.error - a.tally.error || b.tally.warning - a.tally.warning)
    .map(({ match }) => match);
}

/** Fills the menus with all that the report has. */
function offerFilters(sections: Section[]): void {
  const offer = (name: FilterName, values: Iterable<string>) => {
    const menu = filterControl(name) as HTMLSelectElement;
    for (const value of values) menu.append(new Option(value, value));
    return menu;
  };
  const all = new Statistics(sections.map(section => ({ section, entries: section.entries })));
  offer('status', shownStatuses(sections));
  offer('rule', [...all.rules.keys()].sort());
  offer('model', [...all.models.keys()].sort()).hidden = sections.every(section => !section.record.model);
  offer('fixes', ['unsafe']).hidden = sections.every(section => !section.has('unsafe'));
}

function shownStatuses(sections: Section[]): Status[] {
  const anyUnchecked = sections.some(section => section.record.status === 'unchecked');
  return anyUnchecked ? ['broken', 'off-guideline', 'clean', 'unchecked'] : ['broken', 'off-guideline', 'clean'];
}

/** Puts beside each choice what it would show, given the other filters. */
function showCounts(without: (name: FilterName) => Statistics): void {
  const label = (name: FilterName, text: (value: string) => string) => {
    for (const option of (filterControl(name) as HTMLSelectElement).options) {
      if (option.value) option.textContent = text(option.value);
    }
  };
  const { statuses } = without('status').total, { rules } = without('rule'), { models } = without('model');
  label('status', status => `${STATUS_NAMES[status as Status]} (${formatNumber(statuses[status as Status])})`);
  label('rule', rule => `${rule} (${formatNumber(rules.get(rule)?.tally.findings ?? 0)})`);
  label('model', model => `${model} (${formatNumber(models.get(model)?.widgets ?? 0)})`);
  label('fixes', () => `With unsafe changes (${formatNumber(without('fixes').withUnsafeChanges)})`);
  const { tally } = without('severity').total;
  byId('error-count').textContent = formatNumber(tally.error);
  byId('warning-count').textContent = formatNumber(tally.warning);
}
