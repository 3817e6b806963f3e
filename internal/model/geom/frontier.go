package geom

// arrival is a way to a state of the route search.
type arrival struct {
	state   int // 4 × cell + heading
	cost    float64
	atLeast float64 // what a whole route through it must cost
}

// gap returns the length of the shortest orthogonal way from p to b.
func (b Box) gap(p Point) float64 {
	return max(b.Left-p.X, p.X-b.Right, 0) + max(b.Top-p.Y, p.Y-b.Bottom, 0)
}

// frontier is a heap of arrivals, the most promising first. container/heap would allocate for each.
type frontier []arrival

func (f *frontier) push(a arrival) {
	h := append(*f, a)
	for i := len(h) - 1; i > 0 && h[i].atLeast < h[(i-1)/2].atLeast; i = (i - 1) / 2 {
		h[i], h[(i-1)/2] = h[(i-1)/2], h[i]
	}
	*f = h
}

func (f *frontier) pop() arrival {
	h := *f
	best := h[0]
	h[0], h = h[len(h)-1], h[:len(h)-1]
	for i, child := 0, 1; child < len(h); i, child = child, 2*child+1 {
		if child+1 < len(h) && h[child+1].atLeast < h[child].atLeast {
			child++
		}
		if h[i].atLeast <= h[child].atLeast {
			break
		}
		h[i], h[child] = h[child], h[i]
	}
	*f = h
	return best
}
