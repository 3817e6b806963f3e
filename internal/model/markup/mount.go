package markup

// Mount puts the first element of a piece where an element of another document stands, for selectors and inheritance.
// It returns that first element, or nil if the parser has made something else of it. The other document stays as it is.
func (d *Document) Mount(in *Node) *Node {
	first := d.First()
	if first == nil || first.Name != in.Name {
		return nil
	}
	first.Parent, first.Prev, first.Next, first.Nth = in.Parent, in.Prev, in.Next, in.Nth
	return first
}
