package settings

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// ProviderType stands for the provider block in a list of checks to skip.
const ProviderType = "provider"

// Skips lists checks to leave out, as "type" or "type.name", and values to excuse, as
// "type.name=value". Names are in lower case. An entry that starts with "resource." or "data." is only
// for that one of a resource and a data source of one name.
type Skips []string

var (
	// Commas and spaces separate entries, except for spaces next to a dot or an equals sign,
	// and for either in a quoted value.
	skipEntry = regexp.MustCompile(`((?:[^,\s=.]|[ \t]*\.[ \t]*)*)([ \t]*=[ \t]*("(?:\\.|[^"\\])*"|[^,\s]*))?`)
	skipName  = regexp.MustCompile(`^[a-z0-9_-]+(\.[a-z0-9_-]+)*$`)
)

func parseSkips(text string) (skips Skips, malformed []string) {
	for _, m := range skipEntry.FindAllStringSubmatch(text, -1) {
		name, hasValue, value := normal(m[1]), m[2] != "", m[3]
		_, bare := CutPrefix(name)
		var err error
		if strings.HasPrefix(value, `"`) {
			value, err = strconv.Unquote(value)
		}
		switch {
		case m[0] == "":
		case !skipName.MatchString(name) || err != nil || hasValue && (m[3] == "" || !strings.Contains(bare, ".")):
			malformed = append(malformed, strings.TrimSpace(m[0]))
		case hasValue:
			skips = append(skips, name+"="+value)
		default:
			skips = append(skips, name)
		}
	}
	return skips, malformed
}

// OneEntry quotes the value in an element of a list, where commas and spaces separate nothing.
func OneEntry(element string) string {
	name, value, _ := strings.Cut(element, "=")
	if value = strings.TrimSpace(value); value == "" || strings.HasPrefix(value, `"`) {
		return element
	}
	return name + "=" + strconv.Quote(value)
}

// The prefixes of entries for only a resource, or only a data source.
const (
	resourcePrefix   = "resource."
	dataSourcePrefix = "data."
)

// CutPrefix splits an entry into such a prefix, which may be empty, and the rest.
func CutPrefix(entry string) (prefix, rest string) {
	for _, prefix := range []string{resourcePrefix, dataSourcePrefix} {
		if rest, ok := strings.CutPrefix(entry, prefix); ok {
			return prefix, rest
		}
	}
	return "", entry
}

// Applies reports whether an entry with the prefix is for a resource, or for a data source.
func Applies(prefix string, dataSource bool) bool {
	return prefix == "" || dataSource == (prefix == dataSourcePrefix)
}

// For returns the entries for resources or for data sources, without their prefixes. The other
// methods are for such a list.
func (s Skips) For(dataSource bool) (own Skips) {
	for _, entry := range s {
		if prefix, rest := CutPrefix(entry); Applies(prefix, dataSource) {
			own = append(own, rest)
		}
	}
	return own
}

// Covers reports whether an entry names the check, its type or a block around it.
func (s Skips) Covers(typeName, check string) bool {
	return slices.ContainsFunc(s, func(entry string) bool { return Covers(entry, typeName+"."+check) })
}

// Excuses reports whether an entry has that very value for the check or a block around it.
func (s Skips) Excuses(typeName, check, value string) bool {
	return slices.ContainsFunc(s, func(entry string) bool {
		name, excused, ok := strings.Cut(entry, "=")
		return ok && excused == value && Covers(name, typeName+"."+check)
	})
}

// Covers reports whether entry is the dotted name or one of its prefixes.
func Covers(entry, name string) bool {
	rest, ok := strings.CutPrefix(strings.ToLower(name), entry)
	return ok && (rest == "" || rest[0] == '.')
}
