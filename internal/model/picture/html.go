package picture

import (
	"slices"

	"widgetlint/internal/model/markup"
	"widgetlint/internal/model/style"
	"widgetlint/spec"
)

func holdsOwnText(n *markup.Node) bool {
	return n.Space == markup.HTML && !n.Is("option", "canvas") && n.OwnsWords()
}

func (p *Picture) isShown(n *markup.Node) bool {
	return slices.ContainsFunc(p.Themes, func(theme spec.Theme) bool { return p.Styles().In(n, theme).Shown() })
}

func (p *Picture) appendText(marks []Mark, n *markup.Node, latent bool) []Mark {
	styles, m := p.Styles(), Mark{Kind: Text, Element: n, Latent: latent}
	for around := n; around != nil && styles.MayDeclare("text-fill-color"); around = around.Parent {
		if styles.Value(around, "text-fill-color") != nil { // its letters have neither its colour nor its background behind them
			return marks
		}
	}
	for i, theme := range p.Themes {
		if c := styles.In(n, theme); (latent || c.Shown()) && c.FontSize != 0 {
			m.Views[i] = View{Paint: c.Color, Opacity: opacityOnceShown(c), Behind: styles.Behind(n, theme)}
		}
	}
	return append(marks, m)
}

// Placeholders visits the prompts in empty fields that the widget gives a colour.
func (p *Picture) Placeholders(visit func(*Mark)) {
	styles := p.Styles()
	for _, n := range p.Doc.ByName("input", "textarea") {
		if !markup.HasWords(n.Get("placeholder")) || n.Attr("disabled") != nil || !p.isShown(n) && !p.showsAsItIs(n) {
			continue
		}
		m := Mark{Kind: Text, Element: n, Words: n.Get("placeholder")}
		for i, theme := range p.Themes {
			if c := styles.Placeholder(n, theme); c != nil && c.Opacity > 0 {
				m.Views[i] = View{Paint: c.Color, Opacity: c.Opacity, Behind: styles.Behind(n, theme).Painted(c.Background, 1)}
			}
		}
		visit(&m)
	}
}

// ReadsByOutline reports whether a line around the letters makes a text readable in the i-th theme.
func (p *Picture) ReadsByOutline(m *Mark, i int) bool {
	outline := m.Views[i]
	outline.Paint = p.Styles().TextOutline(m.Element, p.Themes[i])
	return outline.Paint.Kind == style.Unknown || outline.Contrast() >= Readable
}

// Composited returns a text's view in the i-th theme as a browser shows it: in HTML, opacity dims an element's background
// along with its letters. The mark's own view dims the letters alone, since it has to keep the colours as they are written.
func (p *Picture) Composited(m *Mark, i int) View {
	v, styles, theme := m.Views[i], p.Styles(), p.Themes[i]
	if v.Opacity == 1 || m.Words != "" || m.Element.Space != markup.HTML {
		return v
	}
	v.Paint.Color, v.Opacity = v.Paint.Color.Over(v.Behind.Color, 1), 1
	for n := m.Element; n.Parent != nil; n = n.Parent {
		if own := styles.In(n, theme).Opacity / styles.In(n.Parent, theme).Opacity; own < 1 {
			outside := styles.Behind(n.Parent, theme)
			v.Paint.Color, v.Behind.Color = v.Paint.Color.Over(outside.Color, own), v.Behind.Color.Over(outside.Color, own)
			v.Behind.Known = v.Behind.Known && outside.Known
		}
	}
	return v
}

func opacityOnceShown(c *style.Computed) float64 {
	if c.Opacity > .05 {
		return c.Opacity
	}
	return 1
}

// appendBoxes adds the backgrounds of a document's elements, and their latent text.
func (p *Picture) appendBoxes(marks []Mark, doc *markup.Document) []Mark {
	styles := p.Styles()
	for _, n := range doc.Elements[1:] {
		if n.Space != markup.HTML && n.Name != "svg" || n.Metadata() || doc.Piece && n.Index <= doc.Root.Index {
			continue
		}
		latent := doc.Piece || !p.isShown(n)
		if styles.Of(n).Background.Shows() {
			marks = append(marks, p.boxOf(n, latent))
		}
		if own := holdsOwnText(n); own && latent || !own && n.Space == markup.HTML && p.mayShowText(n) {
			marks = p.appendText(marks, n, true)
		}
	}
	return marks
}

// mayShowText reports whether an element without words shows something in its text
// colour: a sign, an icon, what a reader types, or what a script puts there.
func (p *Picture) mayShowText(n *markup.Node) bool {
	if n.Is("input", "textarea", "select") {
		return !slices.Contains([]string{"range", "checkbox", "radio", "color", "hidden"}, n.Get("type"))
	}
	if slices.ContainsFunc(n.Children, func(c *markup.Node) bool { return c.Kind == markup.Text && !c.Blank() }) || n.HasClass("ti") {
		return !n.Is("option", "canvas")
	}
	sized := p.Styles().Winner(n, p.Themes[0], "height").Exists() // a bar or a dot
	return len(n.Descendants()) == 0 && !sized && len(p.Scripts().All) > 0 && (n.Attr("id") != nil || p.Named(n))
}

func (p *Picture) boxOf(n *markup.Node, latent bool) Mark {
	m := Mark{Kind: Fill, Element: n, Latent: latent, Outlined: p.Styles().Bordered(n) || !latent && p.Surrounds(n)}
	for i, theme := range p.Themes {
		c := p.Styles().In(n, theme)
		m.Views[i] = View{Paint: c.Source(c.Background), Opacity: 1, Behind: p.Styles().Behind(n.Parent, theme)}
	}
	return m
}
