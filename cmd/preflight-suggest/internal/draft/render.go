package draft

import (
	"fmt"
	goformat "go/format"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/cmd/preflight-suggest/internal/provider"
)

const module = "github.com/terraformpluginpreflight/terraform-plugin-preflight/"

var configFields = map[provider.Mode]string{provider.Resource: "Resources", provider.DataSource: "DataSources", provider.Ephemeral: "EphemeralResources"}

// Package is the Go package that the draft becomes a part of.
type Package struct {
	Name string
	// Declared has the names that its other files declare.
	Declared []string
	// HasTests means that some tests are in the package itself.
	HasTests bool
}

// File is a draft as Go code.
type File struct {
	Source []byte
	// Config is the name of its preflight.Config.
	Config string
}

// renderer holds the names in one file.
type renderer struct {
	*Draft
	taken      map[string]bool
	validators string // the alias of []schema.NetworkValidator
	variables  []*variable
	byForm     map[form]*variable
	// These say which imports the code needs that is not commented out.
	usesValidation, usesFmt bool
}

// entry is the checks of one attribute.
type entry struct {
	found, doubt string
	fields       string
	// checks is false if it only provides a name.
	checks bool
}

// Render returns the draft as a Go file.
func (d *Draft) Render(pkg Package) (File, error) {
	r := &renderer{Draft: d, taken: map[string]bool{}, byForm: map[form]*variable{}}
	for _, name := range pkg.Declared {
		r.taken[name] = true
	}
	config := "Config"
	if pkg.Declared != nil {
		config = "PreflightConfig"
	}
	config, r.validators = r.declare(config), r.declare("validators")

	entries := map[*provider.Attribute]entry{}
	for _, k := range d.allKinds() {
		for _, key := range append([]*provider.Attribute{k.key}, k.others...) {
			entries[key] = r.providing(k, key)
		}
	}
	for _, l := range d.allLinks() {
		entries[l.from] = r.referring(l)
	}

	var body strings.Builder
	r.writeKinds(&body)
	r.writeConfig(&body, config, entries)

	var b strings.Builder
	fmt.Fprintf(&b, "// This file began as a draft by preflight-suggest. It is yours to edit, and is never rewritten.\n\npackage %s\n\nimport (\n", pkg.Name)
	if r.usesFmt {
		b.WriteString("\"fmt\"\n\n")
	}
	fmt.Fprintf(&b, "%q\n%q\n", module+"helper/preflight", module+"helper/schema")
	if r.usesValidation {
		fmt.Fprintf(&b, "%q\n", module+"validation")
	}
	fmt.Fprintf(&b, ")\n\ntype %s = []schema.NetworkValidator\n\n%s", r.validators, body.String())
	source, err := goformat.Source([]byte(b.String()))
	if err != nil {
		return File{}, fmt.Errorf("the draft is not valid Go, which is a bug in preflight-suggest: %w", err)
	}
	return File{source, config}, nil
}

// declare returns a name like the one given that the package does not have yet.
func (r *renderer) declare(name string) string {
	for base, n := name, 2; r.taken[name]; n++ {
		name = base + strconv.Itoa(n)
	}
	r.taken[name] = true
	return name
}

func (r *renderer) providing(k *kind, key *provider.Attribute) entry {
	e := entry{found: fmt.Sprintf("Names the %s.", k.name), fields: fmt.Sprintf("Provides: %q", k.name)}
	if k.doubt != "" && k.isParent {
		e.found = fmt.Sprintf("Names the %s, which is a parent of another kind.", k.name)
		return e
	}
	if k.doubt != "" {
		e.doubt = "its kind is commented out"
	}
	if k.parents != nil {
		e.fields += ", ProvidesIn: []string{" + quoteAll(k.parentNames()) + "}"
	}
	if key.Configurable && key.Scalar() {
		e.checks = true
		e.fields += fmt.Sprintf(", NetworkValidators: %s{%s.Available()}", r.validators, r.variableFor(k, key.Holds, k.parentNames(), e.doubt == ""))
	}
	return e
}

func (r *renderer) referring(l *link) entry {
	var checks []string
	for i, k := range l.kinds {
		checks = append(checks, r.variableFor(k, l.from.Holds, l.parents[i], l.doubt == "")+".Exists()")
	}
	check := checks[0]
	if len(checks) > 1 {
		check = "validation.AnyOf(" + strings.Join(checks, ", ") + ")"
	}
	if l.from.List {
		check = "validation.Each(" + check + ")"
	}
	return entry{found: l.found, doubt: l.doubt, fields: fmt.Sprintf("NetworkValidators: %s{%s}", r.validators, check), checks: true}
}

func (r *renderer) writeConfig(b *strings.Builder, name string, entries map[*provider.Attribute]entry) {
	byType := map[*provider.Type][]*provider.Attribute{}
	warned := map[string]bool{}
	for _, a := range slices.SortedFunc(maps.Keys(entries), provider.Compare) {
		byType[a.Owner] = append(byType[a.Owner], a)
		if entries[a].doubt == "" && entries[a].checks {
			warned[a.Owner.Name] = true
		}
	}

	fmt.Fprintf(b, "// %s has the checks of the provider.\nvar %[1]s = preflight.Config{\n", name)
	b.WriteString("// The checks of these types only warn. Take a type out once an audit shows that they are ready to be errors.\n")
	b.WriteString("Settings: schema.Settings{Warn: []string{\n")
	for _, typeName := range slices.Sorted(maps.Keys(warned)) {
		fmt.Fprintf(b, "%q,\n", typeName)
	}
	b.WriteString("}},\n")

	for _, mode := range provider.Modes {
		types := slices.DeleteFunc(r.provider.Types(), func(t *provider.Type) bool { return t.Mode != mode || byType[t] == nil })
		if len(types) == 0 {
			continue
		}
		fmt.Fprintf(b, "\n%s: map[string]preflight.Checks{\n", configFields[mode])
		for _, t := range types {
			fmt.Fprintf(b, "%q: {Attributes: map[string]preflight.Attribute{\n", t.Name)
			for _, a := range byType[t] {
				e := entries[a]
				writeEntry(b, []string{e.found}, e.doubt, fmt.Sprintf("%q: {%s},\n", a.Path, e.fields))
			}
			b.WriteString("}},\n")
		}
		b.WriteString("},\n")
	}
	b.WriteString("}\n")
}

// writeEntry writes code under its evidence. With a doubt, the code is a comment too.
func writeEntry(b *strings.Builder, found []string, doubt, code string) {
	for _, line := range found {
		fmt.Fprintf(b, "// %s\n", Printable(line))
	}
	if doubt == "" {
		b.WriteString(code)
		return
	}
	fmt.Fprintf(b, "// TODO: %s.\n", Printable(doubt))
	for line := range strings.Lines(code) {
		b.WriteString("// " + line)
	}
}

// Printable escapes what could end a comment or control a terminal.
func Printable(text string) string {
	var b strings.Builder
	for _, r := range text {
		if strconv.IsPrint(r) {
			b.WriteRune(r)
		} else {
			b.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return b.String()
}

func quoteAll(texts []string) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = strconv.Quote(text)
	}
	return strings.Join(quoted, ", ")
}
