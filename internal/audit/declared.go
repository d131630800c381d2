package audit

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/call"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/check"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/report"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/reportfile"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/value"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/describe"
)

// declaredTypes has the types that this process has listed in each report file. A test suite starts a
// server for each command, and each would list them again.
var declaredTypes sync.Map // of [2]string: a report file and a place

// Declared lists the checks of each type.
func Declared(s *call.Session, types []Type) []report.Diagnostic {
	var lines []reportfile.Line
	for _, t := range types {
		_, again := declaredTypes.LoadOrStore([2]string{s.Settings.Report, t.Place + fmt.Sprint(t.ByPath)}, true)
		if again || t.Place == check.ProviderPlace || t.Program() == nil || writtenInHCL(t.Tree) {
			continue
		}
		line, key := reportfile.Line{Event: reportfile.Declared}, describe.KeyAt(t.Place)
		call.SetType(&line, key.Name, key.Class)
		uses, warn := usesOf(t.Program()), s.Settings.Warn.For(key.Class)
		for _, name := range t.Program().Judging {
			d := declare(name, uses[name], warn)
			d.Warns = d.Warns || warn.Covers(key.Name, name)
			line.Declarations = append(line.Declarations, d)
		}
		for c := range t.Tree.All() {
			if c.Op == check.OpProvide {
				line.Provides = append(line.Provides, c.Name)
			}
		}
		slices.Sort(line.Provides)
		line.Provides = slices.Compact(line.Provides)
		lines = append(lines, line)
	}
	return s.Write(lines...)
}

// writtenInHCL reports whether the configuration says what is checked, as in the validation resource.
func writtenInHCL(tree *check.Check) bool {
	for c := range tree.All() {
		if c.Op == check.OpExpand {
			return true
		}
	}
	return false
}

func declare(name string, uses []use, warn settings.Skips) reportfile.Declaration {
	d := reportfile.Declaration{Check: name, Warns: len(uses) > 0}
	for _, u := range uses {
		d.Kinds = append(d.Kinds, u.Name)
		switch {
		case u.isCondition:
			d.Warns = false
		case u.Op == check.OpExists:
			d.Exists = true
			d.Warns = d.Warns && (u.Names.WarnIfMissing || slices.Contains(warn, string(outcome.Missing)))
		default:
			d.Available = true
			d.Warns = d.Warns && slices.Contains(warn, string(outcome.Taken))
		}
	}
	slices.Sort(d.Kinds)
	d.Kinds = slices.Compact(d.Kinds)
	return d
}

// use is an Exists or an Available.
type use struct {
	*check.Check
	// isCondition means that it is inside Not, or in the condition of When.
	isCondition bool
}

// usesOf returns a program's uses of kinds, by the name of the check that they are part of. A check is
// called after the value at which its first part that judges sits.
func usesOf(p *check.Program) map[string][]use {
	all := map[string][]use{}
	var visit func(c *check.Check, s *value.Shape)
	visit = func(c *check.Check, s *value.Shape) {
		switch {
		case !c.Structural():
			all[s.Address] = appendUses(all[s.Address], c, false)
			return
		case c.Op == check.OpField && s.Type == value.Object:
			s = s.Field(c.Name)
		case c.Op != check.OpAll:
			s = cmp.Or(s.Elements(), s)
		}
		for _, part := range c.Parts {
			visit(part, s)
		}
	}
	visit(p.Root, p.Shape)
	return all
}

func appendUses(uses []use, c *check.Check, isCondition bool) []use {
	if c.Names != nil {
		return append(uses, use{c, isCondition})
	}
	for i, part := range c.Parts {
		uses = appendUses(uses, part, isCondition || i == 0 && (c.Op == check.OpNot || c.Op == check.OpWhen))
	}
	return uses
}
