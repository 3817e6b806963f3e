// One widget on the page: its header, and a card for the version that the reader looks at.

const VERSIONS = ['written', 'safe', 'unsafe'] as const;
type Version = typeof VERSIONS[number];

const VERSION_NAMES: Record<Version, string> = { written: 'As written', safe: '--fix', unsafe: '--unsafe-fixes' };

/** Returns a card's file, and its line if the file holds more than the widget. */
function placeOf({ file, line = 1, title }: CardRecord): string {
  return title || line > 1 ? `${file}:${line}` : file;
}

class Section {
  readonly element = html('section', { class: 'card unbuilt' });
  readonly entries: EntryRecord[];
  readonly model: string;
  readonly searchText: string;
  version: Version = 'written';

  private readonly header = html('header');
  private readonly tallies = html('span', { class: 'tallies' });
  private readonly switches = new Map<Version, HTMLButtonElement>();
  private readonly cards = new Map<Version, Card>();
  private readonly previews = new Map<Version, FixPreview>();
  private passing: EntryRecord[] = [];
  private near = false;
  /** Whether the filters or the version changed since the card was last brought up to date. */
  private stale = true;
  /** The number of the entry that was chosen when the reader switched to a preview. */
  private followed: number | undefined;

  constructor(readonly record: CardRecord, readonly id: string, readonly report: ReportPage) {
    const { file, title, model, status, widget, failures = [] } = record;
    this.entries = record.entries ?? [];
    this.model = model ?? NO_MODEL;
    const skips = (record.skipped ?? []).map(skip => `skipped: ${skip.reason}`);
    this.searchText = [placeOf(record), title, model, ...failures, ...skips].join('\n').toLowerCase();

    const name = file.split(/[\\/]/).pop() ?? file;
    const place = placeOf(record) === file ? file.slice(0, file.length - name.length) : placeOf(record);
    const host = widget && `${report.hosts[widget.host]?.name} host`;
    this.header.append(
      html('span', { class: `dot ${status ?? 'unchecked'}`, title: STATUS_NAMES[status ?? 'unchecked'] }),
      html('h2', { title: title ?? name }, html('a', { href: `#${encodeAddress({ widget: id })}` }, title ?? name)),
      html('span', { class: 'place', title: place }, place),
      html('span', { class: 'note' }, model, host && html('span', { class: 'host' }, model && ' · ', host)),
      this.tallies);
    this.element.append(this.header);
  }

  /** The card of the shown version. It is built, and follows the filters, when it is next used. */
  get card(): Card {
    let card = this.cards.get(this.version);
    if (!card) {
      if (this.cards.size === 0) this.finishHeader();
      card = this.version === 'written' ? new Card(this.record, this) : this.buildPreview(this.version);
      card.element.querySelector('.findings')?.append(...(this.record.skipped ?? []).map(({ rules, reason }) =>
        html('p', { class: 'skipped' }, html('b', {}, 'Skipped: '), `${reason}. `, html('span', { class: 'note' }, rules.join(', ')))));
      this.cards.set(this.version, card);
      this.element.append(card.element);
    }
    if (this.stale) this.refresh(card);
    return card;
  }

  get mayHaveEntries(): boolean {
    return this.passing.length > 0 || this.version !== 'written';
  }

  has(version: string): version is Version {
    return version === 'written' || (version === 'safe' || version === 'unsafe') && Boolean(this.record.previews?.[version]);
  }

  get hasUnsafeChanges(): boolean {
    return this.has('unsafe') && this.record.previews?.unsafe !== this.record.previews?.safe;
  }

  /** The version that the switch for all widgets asks for, if the widget has it. */
  get commonVersion(): Version {
    const { view } = this.report.listing;
    return this.has(view) ? view : 'written';
  }

  /** Follows the switch for all widgets. A section that is far from the window builds nothing yet. */
  showCommonVersion(): void {
    if (this.version === this.commonVersion) return;
    this.version = this.commonVersion;
    this.stale = true;
    this.followed = undefined;
    if (this.near) this.setNear(true);
  }

  private finishHeader(): void {
    this.element.classList.remove('unbuilt');
    if (!this.has('safe') && !this.has('unsafe')) return;
    for (const version of VERSIONS) {
      const same = version === 'unsafe' && !this.hasUnsafeChanges;
      const control = button({ 'data-version': version }, () => this.show(version), `${VERSION_NAMES[version]} `,
        same ? 'same' : html('b'), !same && version !== 'written' && html('span', { class: 'wide' }, ' left'));
      control.disabled = !this.has(version);
      if (same) {
        control.title = SAME_AS_SAFE;
      } else if (version !== 'written') {
        control.title = control.disabled ? `${FIX_COMMANDS[version]} would change nothing` : `After ${FIX_COMMANDS[version]}`;
      }
      this.switches.set(version, control);
    }
    this.header.append(
      html('div', { class: 'segments', role: 'group', 'aria-label': 'Before and after' }, ...this.switches.values()));
  }

  private buildPreview(kind: FixKind): Card {
    const preview = new FixPreview(this, kind, this.report.listing.preview(this.record.previews?.[kind] ?? 0));
    this.previews.set(kind, preview);
    // The drawing takes a moment. Until then it has the room of the one that it replaces.
    preview.card.panes.forEach((pane, i) => {
      pane.view.style.aspectRatio = this.cards.get('written')?.panes[i]?.view.style.aspectRatio ?? '';
    });
    return preview.card;
  }

  /** Takes the entries, as written, that pass the filters. */
  showEntries(passing: EntryRecord[]): void {
    this.passing = passing;
    this.stale = true;
    const card = this.cards.get(this.version);
    if (card && (this.near || this.report.chosen?.card.section === this)) this.refresh(card);
  }

  private refresh(card: Card): void {
    this.stale = false;
    card.filter(entryTest(this, this.report.listing.filter));
    this.previews.get(this.version)?.showFixed(this.passing);
    for (const other of this.cards.values()) other.element.hidden = other !== card;

    const { error, warning, broken } = new Tally(card.entries.filter(entry => entry.shown));
    this.tallies.replaceChildren(html('span', {},
      error > 0 && html('span', { class: 'tally error' },
        count(error, 'error'), broken > 0 && ` (${formatNumber(broken)} broken)`),
      warning > 0 && html('span', { class: 'tally warning' }, count(warning, 'warning'))));
    const written = new Tally(this.passing);
    for (const [version, control] of this.switches) {
      control.ariaPressed = String(version === this.version);
      const change = version === 'written' ? 0 : (this.record.revealed?.[version] ?? 0) - written.fixed[version];
      control.querySelector('b')?.replaceChildren(formatNumber(written.findings + change));
    }
  }

  /** Near the window a section has frames. It keeps those of every version, so that switching back is instant. */
  setNear(near: boolean): void {
    this.near = near;
    if (!near) {
      for (const card of this.cards.values()) for (const pane of card.panes) pane.close();
      return;
    }
    for (const pane of this.card.panes) pane.open();
  }

  onChosen(): void {
    this.report.listing.active = this;
    this.report.listing.closed = undefined;
    if (!this.near) this.setNear(true);
    this.report.listing.address.save();
  }

  /** Puts the section's top at a distance below the bar, and keeps it there while others are drawn. */
  scrollTo(distance = SCROLL_GAP): void {
    this.setNear(true);
    this.report.listing.anchor.hold(this.element, barHeight() + distance);
  }

  /** The height of the header if it stays in view, as it does in all but small windows. */
  get stickyHeight(): number {
    return stickyHeight(this.header);
  }

  /** Switches to a version. A preview shows what becomes of the chosen finding, which is chosen again on the way back. */
  show(version: Version): void {
    if (version === this.version) return;
    const { report } = this, { listing } = report;
    const chosen = report.chosen?.card.section === this ? report.chosen : undefined;
    if (chosen || this.version === 'written') this.followed = chosen?.number;
    const top = this.element.getBoundingClientRect().top;
    report.choose(undefined);
    listing.active = this;
    this.version = version;
    this.stale = true;
    this.setNear(true);
    listing.anchor.hold(this.element, top);
    if (!isOnScreen(this.card.element, barHeight() + this.stickyHeight + 100)) this.scrollTo(); // this version is much shorter
    if (this.followed === undefined) return;
    if (version === 'written') report.choose(this.card.entries.find(entry => entry.number === this.followed && entry.shown));
    else this.previews.get(version)?.seek(this.followed);
  }

  showFix(kind: FixKind, number: number): void {
    this.show(kind);
    this.previews.get(kind)?.showChange(number);
  }

  showNext(): void {
    const order: Version[] = ['written', 'safe', 'unsafe', 'written'];
    this.show(order.slice(order.indexOf(this.version) + 1).find(version => this.has(version)) ?? 'written');
  }
}
