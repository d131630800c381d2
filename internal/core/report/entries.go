package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/near"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/settings"
)

// Types tells which types of a provider have which checks.
type Types interface {
	// Checks returns those of a type, in the classes that an entry with the prefix is for. ours is false if
	// the type is not known.
	Checks(prefix, typeName string) (checks TypeChecks, ours bool)
	// Names yields the types that have checks. It can be slow.
	Names(yield func(string) bool)
}

// TypeChecks are the checks of a type.
type TypeChecks struct {
	Names []string
	// Hidden means that there may be more, inside a function of the author's.
	Hidden bool
}

// offeredCodes are the codes that a message may offer for a warn list. A guard's finding has none of them,
// so following the advice cannot let a protected object be deleted.
var offeredCodes = []string{string(outcome.Missing), string(outcome.Taken), string(outcome.Duplicate), string(outcome.OverQuota), string(outcome.Invalid)}

// IdleEntries warns of the entries of the skip and warn lists that can have no effect. All providers
// read the same variables, so it says nothing of an entry that looks like another provider's.
func IdleEntries(s settings.Settings, types Types) []Diagnostic {
	names := sync.OnceValue(func() []string { return slices.Collect(types.Names) })
	skip := entryList{types: types, typeNames: names, summary: "No such check to skip"}
	warn := entryList{types: types, typeNames: names, summary: "No such check to warn of", takesCodes: true}
	return append(skip.idle(s.Skip), warn.idle(s.Warn)...)
}

// entryList is the skip list or the warn list.
type entryList struct {
	types      Types
	typeNames  func() []string
	summary    string
	takesCodes bool
}

func (l entryList) idle(entries settings.Skips) (diags []Diagnostic) {
	afterOurValue := false
	for _, entry := range entries {
		name, _, hasValue := strings.Cut(entry, "=")
		prefix, path := settings.CutPrefix(name)
		typeName, _, _ := strings.Cut(path, ".")
		checks, ours := l.types.Checks(prefix, typeName)
		var cause string
		if ours {
			cause = noSuchCheck(checks, prefix, path)
		} else {
			cause = l.noSuchType(typeName, typeName == entry, afterOurValue && !hasValue)
		}
		if cause != "" {
			diags = append(diags, Diagnostic{Summary: l.summary, Detail: fmt.Sprintf("The entry %q %s", name, cause)})
		}
		afterOurValue = hasValue && (ours || typeName == "*" || typeName == settings.ProviderType)
	}
	return diags
}

// noSuchCheck says why a path, which starts with a type of this provider, has no effect. It returns "" if
// it has one.
func noSuchCheck(checks TypeChecks, prefix, path string) string {
	typeName, check, _ := strings.Cut(path, ".")
	covers := func(name string) bool { return settings.Covers(path, typeName+"."+name) }
	if checks.Hidden || slices.ContainsFunc(checks.Names, covers) {
		return ""
	}
	if len(checks.Names) == 0 {
		return fmt.Sprintf("matches nothing: %s has no checks.", prefix+typeName)
	}
	names := slices.Compact(slices.Sorted(slices.Values(checks.Names)))
	hint := near.Hint(near.Name(check, slices.Values(names)))
	return fmt.Sprintf("matches no check of %s%s\nIts checks are: %s",
		prefix+typeName, cmp.Or(hint, ". The type is followed by a check, not by a resource's name."), strings.Join(names, ", "))
}

// noSuchType says why an entry that starts with no type of this provider is a mistake. It returns "" if it may
// be none. alone means that the entry has no other part, and afterValue that the one before it has a value.
func (l entryList) noSuchType(word string, alone, afterValue bool) string {
	const noType = "matches no type that this provider checks"
	isCode := alone && slices.Contains(outcome.ShownCodes, word)
	// A type's name starts with its provider's name and an underscore.
	provider, _, looksLikeType := strings.Cut(word, "_")
	switch {
	case word == "*" || word == settings.ProviderType || isCode && l.takesCodes:
		return ""
	case isCode && slices.Contains(offeredCodes, word):
		return "is a code, and only checks can be skipped. To make its errors warnings, put it in " + settings.EnvWarn + "."
	case isCode:
		return "is a code, and only checks can be skipped. Name the check, as type.attribute or type.rule."
	case afterValue && (alone || !looksLikeType):
		return noType + ". " + settings.OneValueEach + "."
	case !looksLikeType && alone && l.takesCodes:
		return "matches no code, and no type that this provider checks" + cmp.Or(near.Hint(near.Name(word, slices.Values(offeredCodes))), ".")
	case !looksLikeType:
		return noType + ". An entry starts with a type, as in type.attribute."
	}
	meant := near.Name(word, slices.Values(l.typeNames()))
	if strings.HasPrefix(meant, provider+"_") {
		return noType + near.Hint(meant)
	}
	return ""
}
