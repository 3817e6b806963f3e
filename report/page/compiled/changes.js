"use strict";
const CHANGE_CONTEXT = 80;
const LONGEST_BLOCK = 400;
function changeBlocks({ text, edits, line }) {
    const blocks = [];
    let block, counted = 0;
    for (const edit of edits) {
        const context = inLongLine(text, edit.start) ? CHANGE_CONTEXT : LONGEST_BLOCK;
        if (block && edit.start < block.to && edit.start - block.from < LONGEST_BLOCK) {
            block.edits.push(edit);
        }
        else {
            const reach = Math.max(edit.start - context, block?.edits.at(-1)?.end ?? 0);
            const from = reach + text.slice(reach, edit.start).lastIndexOf('\n') + 1;
            if (block)
                block.to = Math.min(block.to, from);
            line += text.slice(counted, from).split('\n').length - 1;
            counted = from;
            blocks.push(block = { line, from, to: from, edits: [edit] });
        }
        const takesWholeLines = startsLine(text, edit.end) && (edit.text ? edit.text.endsWith('\n') : startsLine(text, edit.start));
        const rest = text.slice(edit.end, edit.end + context);
        block.to = takesWholeLines ? edit.end : edit.end + (rest.indexOf('\n') + 1 || rest.length);
    }
    return blocks;
}
function inLongLine(text, offset) {
    const before = text.slice(Math.max(0, offset - LONGEST_BLOCK), offset), after = text.slice(offset, offset + LONGEST_BLOCK);
    return before.length - before.lastIndexOf('\n') + (after.indexOf('\n') + 1 || after.length) > LONGEST_BLOCK;
}
function startsLine(text, offset) {
    return offset === 0 || text[offset - 1] === '\n';
}
function changeRows(text, block, side) {
    const rows = [];
    let row;
    const write = (piece, changed) => {
        for (const line of piece.match(/[^\n]*\n|[^\n]+/g) ?? []) {
            if (!row)
                rows.push(row = html('div', { class: side, 'data-line': side === 'del' ? block.line + rows.length : '' }));
            const words = line.replace(/\r?\n$/, '');
            if (words)
                row.append(changed ? html(side, {}, words) : words);
            if (line.endsWith('\n'))
                row = undefined;
        }
    };
    let copied = block.from;
    if (!startsLine(text, block.from))
        write('…', false);
    for (const edit of block.edits) {
        write(text.slice(copied, edit.start), false);
        write(side === 'del' ? text.slice(edit.start, edit.end) : edit.text, true);
        copied = edit.end;
    }
    write(text.slice(copied, block.to), false);
    if (block.to < text.length && !startsLine(text, block.to))
        write('…', false);
    return rows;
}
function editsAmong(passages, others, among) {
    const keyOf = (line, { start, end, text }) => `${line} ${start} ${end} ${text}`;
    const keys = new Set(others.flatMap(({ line, edits }) => edits.map(edit => keyOf(line, edit))));
    return passages.map(passage => ({ ...passage, edits: passage.edits.filter(edit => keys.has(keyOf(passage.line, edit)) === among) }));
}
class Changes {
    kind;
    element;
    total;
    code = html('div', { class: 'code', tabindex: 0, role: 'group', 'aria-label': 'Changed lines' });
    note = html('span', { role: 'status' });
    rows = new Map();
    constructor(passages, kind, numberedIn) {
        this.kind = kind;
        for (const passage of passages) {
            for (const block of changeBlocks(passage)) {
                const rows = [...changeRows(passage.text, block, 'del'), ...changeRows(passage.text, block, 'ins')];
                this.rows.set(block, rows);
                for (const row of rows)
                    this.code.append(row);
            }
        }
        this.total = passages.reduce((sum, passage) => sum + passage.edits.length, 0);
        this.element = html('details', { class: 'changes', 'data-kind': kind }, html('summary', {}, html('b', {}, this.total > 0 ? count(this.total, `${kind} change`) : 'The changed line is too long to show'), numberedIn === 'widget' && html('span', {}, ", by the widget's own lines: the file holds it as a string"), this.note), this.code);
    }
    get blocks() {
        return [...this.rows.keys()];
    }
    mark(blocks, note) {
        for (const [block, rows] of this.rows) {
            for (const row of rows)
                row.classList.toggle('sought', blocks.has(block));
        }
        const first = this.code.querySelector('.sought');
        this.note.textContent = first ? note : '';
        if (!first)
            return;
        this.element.open = true;
        this.code.scrollTop = first.offsetTop - SCROLL_GAP;
    }
}
