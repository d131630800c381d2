package ledger

// The protocol does not say that a delete is half of a replacement, nor which
// later plan is the other half. So every delete counts as one.

// NoteDelete records that a resource of the type was destroyed.
func (l *Ledger) NoteDelete(typeName string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.destroyed == nil {
		l.destroyed = map[string]int{}
	}
	l.destroyed[typeName]++
}

// NoteCreate records that a resource of the type was created.
func (l *Ledger) NoteCreate(typeName string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.destroyed[typeName] > 0 {
		l.destroyed[typeName]--
	}
}

// MayStrand reports whether failing now could leave a destroyed object without
// its successor: this may be the successor, or something that it depends on.
func (l *Ledger) MayStrand(typeName string, creating bool) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	for destroyedType, waiting := range l.destroyed {
		if waiting > 0 || creating && destroyedType == typeName {
			return true
		}
	}
	return false
}
