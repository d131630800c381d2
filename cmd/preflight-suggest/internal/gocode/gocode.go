// Package gocode tells what the Read and Create of each type do, from the syntax of a provider's
// Go files. It checks no types, so the provider need not compile, and it follows calls by name.
package gocode

import (
	"go/ast"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/provider"
)

// Code is what the Go files show.
type Code struct {
	// Types has the resources and data sources whose Read was found.
	Types map[*provider.Type]*Type
	// DryRuns has the methods that may validate a request without making a change.
	DryRuns []string
}

// Type is what the code of one resource or data source shows.
type Type struct {
	// Read names the function, with its file. Types that share it may manage one kind of object.
	Read string
	// Asks has the attributes that Read gets from the state before it knows of the object.
	Asks []*provider.Attribute
	// AsksLate has those that it gets only after its last look at an error, and so for no request.
	AsksLate []*provider.Attribute
	// Alternatives has those by which it chooses how to search, as in "by id, or else by name".
	Alternatives []*provider.Attribute
	// ChoosesByBlock means that Read has a case for each block that a Framework state may have.
	ChoosesByBlock bool
	// NumericID means that Read parses a number before it asks the API.
	NumericID bool
	// Forgets means that Read returns no object if the API says "not found".
	Forgets bool
	// ForgetsOnAnyError means that it does so after any error.
	ForgetsOnAnyError bool
	// RetriesMissing means that it retries the error of a missing object, as it does any other.
	RetriesMissing bool
	// Missing has regular expressions for the errors by which Read says "not found".
	Missing []string
	// FindsSeveral means that Read has an error for a name that several objects have.
	FindsSeveral bool
	// GetsByName means that Read calls a method such as GetByName.
	GetsByName bool
	// Writes is a call in Read, or in what it calls, that may change something, or "".
	Writes string

	// ID is what Create makes the id of. It is nil unless that is attributes and fixed text.
	ID []Part
	// RefusesName means that Create has an error for a name that is in use.
	RefusesName bool
	// KeepsObject means that Delete removes nothing, as for settings that always exist.
	KeepsObject bool
	// ImportsByID means that the importer takes the import id for the id.
	ImportsByID bool
	// SameAsID has the computed attributes that get the same value as the id.
	SameAsID []*provider.Attribute
}

// Part is a piece of an id: the value of an attribute or, if that is nil, fixed text.
type Part struct {
	Attribute *provider.Attribute
	Text      string
}

// Analyze reads the files, which are keyed by their paths in the checkout.
func Analyze(files map[string]*ast.File, p *provider.Provider) *Code {
	x := newIndex(files)
	code := &Code{Types: map[*provider.Type]*Type{}}
	for _, f := range x.files {
		code.DryRuns = append(code.DryRuns, DryRuns(f.syntax)...)
	}
	for t, entry := range x.entryPoints(p) {
		read := follow(t, entry.read, map[*ast.BlockStmt]bool{})
		read.Writes = x.writeIn(entry.read)
		read.ImportsByID = entry.importsByID
		create := follow(t, entry.create, read.seen)
		read.RefusesName = create.RefusesName
		read.KeepsObject = entry.delete != nil && !removes(entry.delete, map[*ast.BlockStmt]bool{})
		read.ID, read.SameAsID = idOf(t, create, read)
		code.Types[t] = &read.Type
	}
	return code
}
