// One section of the page: a widget with its findings, or all else about a file.

class Card {
  #awaitsReveal = false;
  #previewed;

  constructor({ file, widget, entries = [], failures = [] }, report) {
    Object.assign(this, { file, widget, report, host: widget && report.hosts[widget.host] });
    this.failed = failures.length > 0 || Boolean(widget?.failed);
    this.entries = entries.map((record, i) => new Entry(record, this, i + 1));
    this.panes = widget && !widget.undrawn ? this.host.themes.map(theme => new Pane(this, theme)) : [];
    this.source = html('div', { class: 'source', hidden: '' });

    const list = html('ol');
    for (const entry of this.entries) list.append(entry.element);
    const problems = html('div', { class: 'findings' }, list, this.clean && html('p', { class: 'clean' }, 'No findings'));
    for (const failure of failures) problems.append(html('p', { class: 'failure' }, html('b', {}, 'Not linted: '), failure));
    this.element = html('section', { class: this.panes.length > 0 ? 'card pictured' : 'card' },
      this.#header(),
      html('div', { class: 'body' }, problems, html('div', { class: 'stage' }, this.#picture(failures), this.source)));
  }

  get clean() {
    return this.entries.length === 0 && !this.failed;
  }

  // spotlight is the entry that is marked alone, if any.
  get spotlight() {
    return this.entries.find(entry => entry.chosen) ?? this.#previewed;
  }

  // preview marks the entry under the pointer, or none.
  preview(entry) {
    this.#previewed = entry;
    for (const pane of this.panes) pane.mark();
  }

  #header() {
    const { file, widget } = this;
    const name = file.split(/[\\/]/).pop();
    const place = widget?.title || widget?.line > 1 ? `${file}:${widget.line}` : file.slice(0, file.length - name.length);
    const tally = severity => {
      const n = this.entries.reduce((sum, entry) => sum + (entry.severity === severity ? entry.occurrences.length : 0), 0);
      return n > 0 && html('span', { class: `tally ${severity}` }, count(n, severity));
    };
    return html('header', {},
      html('h2', {}, widget?.title || name),
      html('span', { class: 'place' }, place),
      widget && html('span', { class: 'note' }, `${this.host.name} host`),
      tally('error'), tally('warning'));
  }

  #picture(failures) {
    const reason = this.widget?.undrawn;
    if (reason && !failures.includes(reason)) return html('p', { class: 'undrawn' }, `No picture: ${reason}.`);
    return this.panes.length > 0 && html('div', { class: 'panes' }, ...this.panes.map(pane => pane.element));
  }

  // filter shows the entries that pass, and hides the card if it has nothing to show.
  filter({ severity, rule }) {
    for (const entry of this.entries) {
      entry.element.hidden = Boolean(severity && entry.severity !== severity || rule && entry.rule !== rule);
    }
    // What could not be linted counts among the errors.
    const passesAsWhole = !rule && (!severity || severity === 'clean' && this.clean || severity === 'error' && this.failed);
    this.element.hidden = !passesAsWhole && !this.entries.some(entry => entry.shown);
    for (const pane of this.panes) pane.mark();
  }

  // show highlights an entry's chosen occurrence and its source, or nothing.
  show(entry) {
    this.element.classList.toggle('current', Boolean(entry));
    this.source.hidden = !entry;
    this.source.className = `source ${entry?.severity ?? ''}`;
    this.source.replaceChildren();
    if (entry) showSource(this.source, this, entry.occurrence);
    for (const pane of this.panes) pane.mark();
    this.#awaitsReveal = Boolean(entry);
    this.onDrawn();
  }

  // onDrawn scrolls the highlight into view, clear of the bar and the source, once there is one.
  onDrawn() {
    if (!this.#awaitsReveal || !this.panes.every(pane => pane.drawn)) return;
    this.#awaitsReveal = false;
    const number = this.element.querySelector('.marks:has(.chosen) .number:not(.dim)');
    if (number) {
      number.style.scrollMargin = `32px 0 ${this.source.offsetHeight + 64}px`;
      number.scrollIntoView({ block: 'nearest' });
    } else if (this.panes.length > 0) {
      this.source.firstChild.append(html('span', {}, 'Nothing to mark in the picture'));
    }
  }
}
