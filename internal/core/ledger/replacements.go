package ledger

// Successor recognises the new object of a replacement by its configuration, since
// the plan at apply gets nothing from the saved one.
type Successor struct {
	Attributes string // those that were known when it was planned
	Hash       string // of their values
}

// replacements holds those whose old object has been destroyed: by type, then by
// Attributes and Hash, how many still wait for the new object.
type replacements struct {
	byType  map[string]map[string]map[string]int
	waiting int
}

// AwaitSuccessor records that the old object of a replacement is destroyed, or with
// n = -1 that this failed after all.
func (l *Ledger) AwaitSuccessor(typeName string, s Successor, n int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	r := &l.replacements
	hashes := r.byType[typeName][s.Attributes]
	r.byType = with(r.byType, typeName, with(r.byType[typeName], s.Attributes, with(hashes, s.Hash, hashes[s.Hash]+n)))
	r.waiting += n
}

// FindSuccessor returns the Successor that a new resource may be, or the zero one. hash
// returns the hash of its attributes. created ends that replacement.
func (l *Ledger) FindSuccessor(typeName string, hash func(attributes string) string, created bool) (s Successor) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for attributes, hashes := range l.replacements.byType[typeName] {
		h := hash(attributes)
		n, ok := hashes[h]
		if ok {
			s = Successor{attributes, h}
		}
		if n > 0 && created {
			hashes[h]--
			l.replacements.waiting--
			break
		}
	}
	return s
}

// ReplacementInProgress reports whether a destroyed object waits for its successor.
func (l *Ledger) ReplacementInProgress() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.replacements.waiting > 0
}
