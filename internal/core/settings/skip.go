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
// "type.name=value". Names are in lower case.
type Skips []string

var (
	// Commas and spaces separate entries, except for spaces next to a dot or an equals sign,
	// and for either in a quoted value.
	skipEntry = regexp.MustCompile(`((?:[^,\s=.]|[ \t]*\.[ \t]*)*)([ \t]*=[ \t]*("(?:\\.|[^"\\])*"|[^,\s]*))?`)
	skipName  = regexp.MustCompile(`^[a-z0-9_-]+(\.[a-z0-9_-]+)*$`)
)

func parseSkips(text string) (skips Skips, malformed []string) {
	for _, m := range skipEntry.FindAllStringSubmatch(text, -1) {
		name, hasValue, value := strings.TrimPrefix(normal(m[1]), "data."), m[2] != "", m[3] // users copy "data.type" from addresses
		var err error
		if strings.HasPrefix(value, `"`) {
			value, err = strconv.Unquote(value)
		}
		switch {
		case m[0] == "":
		case !skipName.MatchString(name) || err != nil || hasValue && (m[3] == "" || !strings.Contains(name, ".")):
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
