// A widget as its fixes would leave it: the drawing, the changed lines, and the findings that remain and that are gone.

class FixPreview {
  readonly card: Card;
  /** The unsafe ones come first. */
  private readonly changes: Changes[];
  private readonly verdict = html('p', { class: 'verdict' });
  private readonly gone = html('div', { class: 'gone' });

  constructor(private readonly section: Section, private readonly kind: FixKind, private readonly preview: PreviewRecord) {
    const { record, entries: before } = section, { edits, widget: fixed } = preview, written = record.widget;
    const widget = fixed && { ...fixed, code: codeOf(preview, written) ?? '' };
    const entries = (preview.entries ?? []).map(entry => {
      const { message = '', hint = '' } = entry.message ? entry : before[entry.number - 1] ?? entry;
      return { ...entry, message, hint };
    });
    this.card = new Card({ ...record, widget, entries }, section);
    const numberedIn = edits && written?.encoded ? 'widget' : 'file', passages = passagesOf(preview, written);
    if (kind === 'unsafe' && section.hasUnsafeChanges) {
      const safe = section.report.listing.preview(record.previews?.safe ?? 0), safePassages = passagesOf(safe, written);
      this.changes = [
        new Changes(editsAmong(passages, safePassages, false), 'unsafe', numberedIn),
        new Changes(editsAmong(passages, safePassages, true), 'safe', numberedIn),
      ].filter((changes, i) => i === 0 || changes.total > 0);
      void markMoves(this.card, codeOf(safe, written) ?? written?.code ?? '');
    } else {
      this.changes = [new Changes(passages, 'safe', numberedIn)];
    }
    this.changes[0]?.element.setAttribute('open', '');

    const findings = partOf(this.card.element, '.findings');
    findings.prepend(this.verdict);
    findings.append(this.gone);
    findings.querySelector('.clean')?.remove(); // the verdict says it
    partOf(this.card.element, '.stage').append(...this.changes.map(changes => changes.element));
  }

  /** Lists which of the entries that pass the filters are fixed. */
  showFixed(passing: EntryRecord[]): void {
    const { kind, preview: { unlisted = 0 } } = this;
    const { findings, fixed } = new Tally(passing), left = new Tally(this.card.entries.filter(entry => entry.shown)).findings;
    this.verdict.replaceChildren(html('span', {},
      html('code', {}, FIX_COMMANDS[kind]), ` would fix ${formatNumber(fixed[kind])} of ${count(findings, 'finding')}`,
      left > 0 ? `. ${formatNumber(left)} would remain:` : '.',
      kind === 'unsafe' && !this.section.hasUnsafeChanges && html('span', { class: 'aside' }, SAME_AS_SAFE),
      unlisted > 0 && html('span', { class: 'aside' }, `Not counted: ${count(unlisted, 'finding')} that the report omits.`)));

    const rowOf = (entry: EntryRecord) => {
      const ended = entry.fixed?.[kind] ?? 0, places = entry.occurrences.length;
      return html('li', {}, button({ 'data-number': String(entry.number) }, () => this.showChange(entry.number),
        html('span', { class: 'number good', 'aria-hidden': 'true' }, '✓'),
        html('span', { class: 'was' }, entry.message),
        html('span', { class: 'facts' }, html('span', {}, entry.rule),
          places > 1 && html('span', {}, (ended < places ? `${ended} of ` : '') + count(places, 'place')))));
    };
    const byKind = Map.groupBy(passing.filter(entry => entry.fixed?.[kind]), entry => this.kindOfFix(entry));
    this.gone.replaceChildren(...(['unsafe', 'safe'] as const).flatMap(by => {
      const rows = byKind.get(by)?.map(rowOf);
      return rows ? [html('h3', {}, `Fixed by ${by} changes`), html('ol', {}, ...rows)] : [];
    }));
  }

  private kindOfFix({ fixed }: EntryRecord): FixKind {
    return this.kind === 'unsafe' && fixed && fixed.unsafe > fixed.safe ? 'unsafe' : 'safe';
  }

  /** Scrolls the page to the lines that fix an entry. */
  showChange(number: number): void {
    this.section.report.choose(undefined);
    this.seek(number);
    const marked = this.changes.find(({ element }) => element.querySelector('.sought'));
    if (marked) revealBox(this.section, marked.element.getBoundingClientRect());
  }

  /** Marks an entry among those that remain or are fixed, and scrolls the changed lines to where it was. */
  seek(number: number): void {
    const rows = new Map<HTMLElement, number>(this.card.entries.map(entry => [entry.element, entry.number]));
    for (const row of this.gone.querySelectorAll('button')) rows.set(row, Number(row.dataset.number));
    for (const [row, its] of rows) {
      row.classList.toggle('sought', its === number);
      if (its === number) scrollWithin(partOf(this.card.element, '.findings'), row);
    }
    const entry = this.section.entries[number - 1];
    if (!entry) return;
    const ofKind = this.changes.find(({ kind }) => kind === this.kindOfFix(entry)) ?? this.changes[0], blocks = ofKind?.blocks ?? [];
    const isAt = (block: ChangeBlock, { occurrences }: EntryRecord) =>
      occurrences.some(o => this.preview.edits ? o.start < block.to && o.end > block.from : o.line === block.line);
    let marked = blocks.filter(block => isAt(block, entry)), note = '';
    // A label is fixed by widening its box, and a contrast in a stylesheet. Those lines are ones that no finding of another rule explains.
    if (marked.length === 0 && entry.fixed?.[this.kind]) {
      const others = this.section.entries.filter(other => other.rule !== entry.rule && other.fixed?.[this.kind]);
      const unexplained = blocks.filter(block => !others.some(other => isAt(block, other)));
      marked = unexplained.length > 0 ? unexplained : blocks;
      note = '. Its own line stays: the fix is among the marked ones.';
    }
    for (const changes of this.changes) changes.mark(new Set(marked), note);
  }
}

const SAME_AS_SAFE = 'The same as --fix: no unsafe fix changes this widget.';

function passagesOf({ edits, passages = [] }: PreviewRecord, written: WidgetRecord | undefined): Passage[] {
  return written && edits ? [{ line: written.encoded ? 1 : written.line, text: written.code, edits }] : passages;
}

function codeOf({ edits, widget }: PreviewRecord, written: WidgetRecord | undefined): string | undefined {
  return written && edits ? applyEdits(written.code, edits) : widget?.code;
}

function applyEdits(text: string, edits: Edit[]): string {
  let fixed = '', copied = 0;
  for (const edit of edits) {
    fixed += text.slice(copied, edit.start) + edit.text;
    copied = edit.end;
  }
  return fixed + text.slice(copied);
}

/** Says which fix ends an entry, and offers to show it. */
function fixNote(entry: Entry): Child {
  const { section } = entry.card, { fixed } = entry;
  if (!fixed?.safe && !fixed?.unsafe) {
    return entry.withheld !== undefined && html('p', { class: 'aside' }, `Not fixed: ${entry.withheld}.`);
  }
  const kind = fixed.safe >= fixed.unsafe ? 'safe' : 'unsafe';
  const where = fixed[kind] < entry.occurrences.length ? `${fixed[kind]} of these` : 'this';
  const command = html('code', {}, FIX_COMMANDS[kind]);
  if (!section.has(kind)) return html('p', { class: 'aside' }, command, ` may fix ${where}.`);
  return html('p', { class: 'aside' }, command, ` fixes ${where}. `,
    button({ class: 'link see-fix' }, () => section.showFix(kind, entry.number), 'See the fix'));
}
