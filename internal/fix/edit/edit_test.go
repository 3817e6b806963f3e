package edit_test

import (
	"testing"

	"widgetlint/internal/base/span"
	"widgetlint/internal/fix/edit"
	"widgetlint/internal/input"
	"widgetlint/internal/model"
	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/style"
	"widgetlint/spec"
)

// refused stands for the result of a change that cannot be written safely.
const refused = "(refused)"

func parse(t *testing.T, code string) *model.Widget {
	t.Helper()
	host := style.NewHost(&spec.Host{Themes: []spec.Theme{spec.Light}})
	w, err := model.New(code, &input.Widget{Carrier: input.File}, false, host.Env(), nil)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func check(t *testing.T, code string, edits edit.Edits, want string) {
	t.Helper()
	got := refused
	if edits != nil {
		got = edits.Sorted().Apply(code)
	}
	if got != want {
		t.Errorf("%q becomes %q, want %q", code, got, want)
	}
}

func TestCombining(t *testing.T) {
	first, last := edit.Replace(span.Span{Start: 0, End: 2}, "x"), edit.Insert(4, "y")
	check(t, "abcd", edit.All(last, edit.Nothing, first, first), "xcdy")
	check(t, "abcd", edit.All(edit.Insert(1, "2"), edit.Insert(1, "1")), "a21bcd")
	check(t, "abcd", edit.All(first, nil, last), refused)
	if !edit.All(first, edit.Insert(1, "y")).Overlap() || edit.All(first, edit.Insert(2, "y")).Overlap() {
		t.Error("an insertion overlaps the inside of a replacement, and not its end")
	}
}

func TestElementEdits(t *testing.T) {
	type change = func(*markup.Node) edit.Edits
	var (
		setFill    change = func(n *markup.Node) edit.Edits { return edit.SetAttr(n, "fill", "none") }
		removeFill change = func(n *markup.Node) edit.Edits { return edit.RemoveAttr(n, "fill") }
		addClass   change = func(n *markup.Node) edit.Edits { return edit.AddClass(n, "t") }
		addStyle   change = func(n *markup.Node) edit.Edits { return edit.AddStyle(n, "top:0") }
		rename     change = func(n *markup.Node) edit.Edits { return edit.Rename(n, "em") }
		wrap       change = func(n *markup.Node) edit.Edits { return edit.Wrap(n, n.Next, "g", "c") }
		moveFirst  change = func(n *markup.Node) edit.Edits { return edit.Move(n, 0) }
	)
	for _, c := range []struct {
		change     change // of the first <a>
		code, want string
	}{
		{setFill, `<a fill="red">`, `<a fill="none">`},
		{setFill, `<a x='1'>`, `<a fill='none' x='1'>`},
		{setFill, `<a FILL=red x=1>`, `<a fill="none" x=1>`},
		{setFill, `<script>b.innerHTML = '<a fill="red">a</a>'</script>`, refused},
		{removeFill, `<a x="1" fill="red"/>`, `<a x="1"/>`},
		{removeFill, `<a x=1 fill="red"/>`, `<a x=1 />`},
		{removeFill, `<a fill="red"x="1">`, `<a x="1">`},
		{removeFill, `<a>`, `<a>`},
		{addClass, `<a class="b">`, `<a class="b t">`},
		{addClass, `<a class=b>`, `<a class="b t">`},
		{addClass, `<a class="t">`, `<a class="t">`},
		{addStyle, `<a style="left:0">`, `<a style="top:0;left:0">`},
		{addStyle, `<a style=left:0>`, refused},
		{rename, `<A x="1">b</A >`, `<em x="1">b</em>`},
		{wrap, `<a></a> <b></b><i></i>`, `<g class="c"><a></a> <b></b></g><i></i>`},
		{edit.RemoveElement, "<hr>\r\n  <a>b</a>\r\n<hr>", "<hr>\r\n<hr>"},
		{edit.RemoveElement, "<hr> <a>b</a>\n<hr>", "<hr> \n<hr>"},
		{moveFirst, "<hr>\r\n<a>b</a>\r\n<br>", "<a>b</a>\r\n<hr>\r\n<br>"},
	} {
		var link *markup.Node
		for n := range parse(t, c.code).Elements() {
			if link == nil && n.Name == "a" {
				link = n
			}
		}
		check(t, c.code, c.change(link), c.want)
	}
}

func TestDeclarationEdits(t *testing.T) {
	type change = func(style.Declaration) edit.Edits
	var (
		setFirst    change = func(d style.Declaration) edit.Edits { return edit.Value(d, &d.Values[0], "500") }
		setAll      change = func(d style.Declaration) edit.Edits { return edit.Values(d, "0 0") }
		replace     change = func(d style.Declaration) edit.Edits { return edit.Declaration(d, "top:0") }
		removeFirst change = func(d style.Declaration) edit.Edits { return edit.RemoveFunction(d, &d.Values[0]) }
	)
	for _, c := range []struct {
		change     change // of the first declaration
		code, want string
	}{
		{setFirst, `<a style="font:var(--w)14px serif">`, `<a style="font:500 14px serif">`},
		{setFirst, `<a style="font:bold 9px &quot;A&quot;">`, `<a style="font:500 9px &quot;A&quot;">`},
		{setAll, `<style>a{margin: 1px 2px !important}</style>`, `<style>a{margin: 0 0 !important}</style>`},
		{setAll, `<a style=margin:1px>`, refused},
		{replace, `<a style="left:1px!important">`, `<a style="top:0!important">`},
		{replace, `<svg fill="red">`, refused},
		{removeFirst, `<a style="filter:blur(1px) invert(1)">`, `<a style="filter:invert(1)">`},
		{removeFirst, `<a style="filter:blur(1px); top:0">`, `<a style="top:0">`},
		{edit.Unset, `<a style="filter:blur(1px);" id="b">`, `<a id="b">`},
		{edit.Unset, `<a style="--f:blur(1px)">`, `<a style="--f:none">`},
		{edit.Unset, "<style>a{\n  filter: blur(1px);\n  top: 0\n}</style>", "<style>a{\n  top: 0\n}</style>"},
		{edit.Unset, `<script>a.style.filter = "blur(1px)"</script>`, `<script>a.style.filter = "none"</script>`},
	} {
		check(t, c.code, c.change(parse(t, c.code).Styles().All[0]), c.want)
	}
}
