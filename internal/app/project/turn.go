package project

// inode identifies a file under all of its names. The zero value is one that cannot be told.
type inode struct{ device, number uint64 }

// TakeTurns orders the names that symlinks and hard links give to one file, so that [File.AwaitTurn] lets them rewrite it one by one.
func (s *Search) TakeTurns() {
	last := map[inode]*File{}
	for i := range s.Files {
		f := &s.Files[i]
		id, _ := inodeOf(f.Path)
		if id == (inode{}) || f.Path == Stdin {
			continue
		}
		if earlier := last[id]; earlier != nil {
			earlier.done = make(chan struct{})
			f.after = earlier.done
		}
		last[id] = f
	}
}

// AwaitTurn waits until the file is done with under its earlier names. Call it before opening the file, and done after rewriting it.
func (f File) AwaitTurn() (done func()) {
	if f.after != nil {
		<-f.after
	}
	return func() {
		if f.done != nil {
			close(f.done)
		}
	}
}
