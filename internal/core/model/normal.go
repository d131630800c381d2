package model

import (
	"slices"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/words"
)

// Names are compared in the form that the kind's Normalize gives them. That is the author's code,
// and Provides does not know of it, so the model learns of it with the first check of the kind.

// lock takes the model's lock, once the normal form of each name in the objects is known. It lets
// the lock go while Normalize runs.
func (m *Model) lock(objects ...Object) {
	for {
		m.mu.Lock()
		missing := m.names.learn(objects)
		if len(missing) == 0 {
			m.names.refile()
			return
		}
		m.mu.Unlock()
		for i := range missing {
			missing[i].compute()
		}
		m.mu.Lock()
		m.names.learnt = append(m.names.learnt, missing...)
		m.mu.Unlock()
	}
}

// normalForm is a name, and what its kind's Normalize makes of it.
type normalForm struct {
	kind         *kindIndex
	normalize    func(string) string
	text, normal string
}

func (f *normalForm) compute() {
	f.normal = f.text
	done := make(chan struct{})
	go func() { // so that runtime.Goexit ends only this goroutine
		defer close(done)
		defer func() { _ = recover() }() // the check of the name reports a panic
		f.normal = f.normalize(f.text)
	}()
	<-done
}

// learn notes what the objects say of their kinds, and returns the forms that are yet to be computed.
func (x *nameIndex) learn(objects []Object) (missing []normalForm) {
	for _, o := range objects {
		k := x.kind(o.Kind.Name)
		if k.normalize == nil && o.Kind.Normalize != nil {
			for _, other := range x.kinds {
				if other == k || slices.Contains(other.parents, k) {
					x.unfileAll(other)
				}
			}
			k.normalize = o.Kind.Normalize
		}
		for i, name := range o.Kind.Parents {
			if i == len(k.parents) || k.parents[i] == nil && name != "" {
				x.unfileAll(k)
				k.parents = append(k.parents, make([]*kindIndex, max(i+1-len(k.parents), 0))...)
				if name != "" {
					k.parents[i] = x.kind(name)
				}
			}
		}
	}
	for _, f := range x.learnt {
		if _, known := f.kind.normalForms[f.text]; !known { // entries are filed by the first answer
			f.kind.normalForms[f.text] = f.normal
		}
	}
	x.learnt = nil

	for _, o := range objects {
		missing = x.kind(o.Kind.Name).appendMissingOf(missing, &o)
	}
	for k := range x.stale {
		for _, e := range k.entries {
			missing = k.appendMissing(missing, *e.Name)
		}
		for _, l := range k.catalog.all {
			if l.role == changer || l.Names == nil { // the others have entries
				missing = k.appendMissingOf(missing, l.Object)
			}
		}
	}
	return missing
}

func (k *kindIndex) appendMissingOf(missing []normalForm, o *Object) []normalForm {
	for _, name := range o.spellings() {
		missing = k.appendMissing(missing, name)
	}
	return missing
}

func (k *kindIndex) appendMissing(missing []normalForm, n Name) []normalForm {
	add := func(k *kindIndex, text string) {
		if k == nil || k.normalize == nil || text == "" {
			return
		}
		if _, known := k.normalForms[text]; !known {
			missing = append(missing, normalForm{kind: k, normalize: k.normalize, text: text})
		}
	}
	add(k, n.Own.Reveal())
	for i, parent := range n.Parents[:min(len(n.Parents), len(k.parents))] {
		add(k.parents[i], parent.Reveal())
	}
	return missing
}

// unfileAll empties a kind's slots, which are about to change.
func (x *nameIndex) unfileAll(k *kindIndex) {
	for _, e := range k.entries {
		e.unfile()
	}
	clear(k.near)
	k.catalog.shelves = nil
	x.stale[k] = true
}

func (x *nameIndex) refile() {
	for k := range x.stale {
		for _, e := range k.entries {
			e.file()
		}
	}
	clear(x.stale)
}

// normal returns the form in which the API compares a name. k may be nil.
func (k *kindIndex) normal(text string) string {
	if k != nil {
		if normal, ok := k.normalForms[text]; ok {
			return normal
		}
	}
	return text
}

// normalParents returns a normal form for each of the kind's parents, with "" for those that the
// name does not give.
func (k *kindIndex) normalParents(n Name) []string {
	parents := make([]string, len(k.parents))
	for i := range min(len(parents), len(n.Parents)) {
		parents[i] = k.parents[i].normal(n.Parents[i].Reveal())
	}
	return parents
}

// WithNormalForms returns the object's names, and those normal forms of them that differ.
func (m *Model) WithNormalForms(o Object) []Name {
	m.lock(o)
	defer m.mu.Unlock()
	all := slices.Clip(o.Names)
	for _, name := range o.Names {
		if normal := m.names.kind(o.Kind.Name).normal(name.Own.Reveal()); normal != name.Own.Reveal() {
			name.Own = words.Public(normal).AsSecretAs(name.Own)
			all = append(all, name)
		}
	}
	return all
}
