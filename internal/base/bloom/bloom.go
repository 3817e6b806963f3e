// Package bloom has a Bloom filter of names. Most rules look for names that a widget lacks, and it spares them the search.
package bloom

// Filter is a set of names that may answer yes wrongly, but never no. The zero value is empty.
type Filter [32]uint64

func (f *Filter) place(name string) (word *uint64, bit uint64) {
	var hash uint32
	if name != "" {
		hash = uint32(len(name)) | uint32(name[0])<<8 | uint32(name[len(name)/2])<<16 | uint32(name[len(name)-1])<<24
	}
	hash = hash * 0x9e3779b1 >> 21 // Fibonacci hashing, to eleven bits
	return &f[hash/64], 1 << (hash % 64)
}

// Add puts a name into the set.
func (f *Filter) Add(name string) {
	word, bit := f.place(name)
	*word |= bit
}

// MayHave reports false only if the name was never added.
func (f *Filter) MayHave(name string) bool {
	word, bit := f.place(name)
	return *word&bit != 0
}
